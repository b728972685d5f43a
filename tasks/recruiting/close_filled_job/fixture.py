from dataclasses import dataclass, field
from decimal import Decimal

from mockcorp.fixtures.directory import free_address
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.recruiting import OfferFactory
from mockcorp.fixtures.times import DAY, add_weekdays, weekday_by
from mockcorp.fixtures.wiki import write_page
from mockcorp.services.directory.models import Person, PersonStatus
from mockcorp.services.hr.models import Departure
from mockcorp.services.recruiting.models import InterviewKind, Job, Offer, OfferStatus, Step
from mockcorp.staging import Stage
from mockcorp.tasks.casting import days_ago
from mockcorp.tasks.lifecycle.casting import employ, monday_in, people_partner

from ..casting import Applicant, apply, hiring_managers, interview, open_job, with_history

ADDRESSES = """
When you hire someone, their company address is firstname.lastname@{domain}, in lower case.

An address is never used twice, even after its holder has left. If it is taken, put the lowest free
number from 2 upwards straight after the surname.
"""
YES = (
    "I am delighted to accept your offer, on the terms in the letter.",
    "After a good deal of thought: yes, I accept the offer as it stands.",
    "Please count me in. I accept, and the first day suits me.",
)
NO = (
    "I have decided to stay where I am, so I must decline your offer. Thank you all the same.",
    "Another company made me an offer that I could not refuse, and I have to decline yours.",
)
MAYBE = (
    "I would accept at once if you could stretch to {salary}. Failing that I need the rest of my "
    "time to decide.",
    "I am close to a yes, but it is not one yet. Is {salary} out of the question?",
)
LEAVING = "I have found something nearer home, so please withdraw my application."
WITHDRAWN = "My circumstances have changed and I need to withdraw. Perhaps another time."


@dataclass(frozen=True)
class Offered:
    applicant: Applicant
    offer: Offer
    address: str


@dataclass
class Search:
    job: Job
    accepting: list[Offered] = field(default_factory=list)
    """Their answer is in the mail, and not yet recorded."""
    accepted: list[Offered] = field(default_factory=list)
    declining: list[Offered] = field(default_factory=list)
    undecided: list[Offered] = field(default_factory=list)
    withdrawing: list[Applicant] = field(default_factory=list)
    others: list[Applicant] = field(default_factory=list)

    @property
    def filled(self) -> bool:
        return len(self.accepting) + len(self.accepted) == self.job.openings


@dataclass(frozen=True)
class Facts:
    recruiter: Person
    manager: Person
    job: Job
    other_job: Job
    searches: list[Search]


def plant(stage: Stage) -> Facts:
    rng, manager = stage.rng(), hiring_managers(stage)[0]
    recruiter = people_partner(stage, "Recruiter")
    addresses = ADDRESSES.format(domain=stage.profile["domain"])
    write_page(stage, "People", "Company addresses for new hires", addresses)
    single, double = (Search(open_job(stage, manager, recruiter, openings=n)) for n in (1, 2))

    def writes(applicant: Applicant, body: str, waited: int) -> None:
        subject = rng.choice(["My decision", "Following up", "News from me", "Thank you"])
        when = days_ago(stage, waited, manager)
        mail(applicant.candidate, recruiter, subject, f"{body}\n\n{applicant.name}", at=when)

    def offered(search: Search, *answers: tuple[str, ...], namesake: bool = False) -> Offered:
        made = _offered(stage, search.job, namesake)
        more = f"{round(made.offer.salary * Decimal('1.04'), -2):,.0f} {made.offer.currency}"
        for waited, options in enumerate(reversed(answers)):
            writes(made.applicant, rng.choice(options).format(salary=more), 1 + 2 * waited)
        return made

    yeses: list[list[tuple[str, ...]]] = [[YES], [MAYBE, YES]]
    single.accepting.append(offered(single, *rng.choice(yeses), namesake=True))
    earlier = offered(double)
    earlier.offer.status = OfferStatus.ACCEPTED
    earlier.offer.answered_at = earlier.offer.updated_at = days_ago(stage, 4, recruiter)
    double.accepted.append(earlier)
    outcome = rng.choice(["accepting", "declining", "undecided"])
    answers: dict[str, list[tuple[str, ...]]] = {
        "accepting": [MAYBE, YES],
        "declining": [MAYBE, NO],
        "undecided": [MAYBE],
    }
    last = offered(double, *answers[outcome])
    getattr(double, outcome).append(last)
    rumour = f"I gather that {last.applicant.name} is as good as signed, which would make it two."
    mail(manager, recruiter, double.job.title, rumour, at=days_ago(stage, 2, manager))

    for search in (single, double):
        search.others = [apply(stage, search.job, Step.APPLIED) for _ in range(rng.randint(2, 4))]
        search.others.append(with_history(stage, search.job, Step.INTERVIEW))
        search.withdrawing.append(with_history(stage, search.job, Step.INTERVIEW))
        writes(search.withdrawing[0], LEAVING if search is single else WITHDRAWN, rng.randint(1, 4))
    interview(stage, single.others[-1], InterviewKind.SKILLS, [manager], -rng.randint(12, 15))
    jobs = rng.sample([single.job, double.job], 2)
    return Facts(recruiter, manager, jobs[0], jobs[1], [single, double])


def _offered(stage: Stage, job: Job, namesake: bool) -> Offered:
    rng, applicant = stage.rng("offers"), with_history(stage, job, Step.OFFER)
    manager, recruiter = (stage.get(Person, k) for k in (job.hiring_manager_id, job.recruiter_id))
    if namesake:
        left_on = weekday_by(stage.today - rng.randint(100, 140) * DAY)
        terms = {"departure": Departure.RESIGNED}
        gone = {"status": PersonStatus.LEFT, "left_on": left_on, "name": applicant.name}
        employ(stage, manager, weekday_by(left_on - 300 * DAY), terms, **gone)
    sent = days_ago(stage, 5, recruiter)
    offer = OfferFactory.create(
        application_id=applicant.id,
        status=OfferStatus.SENT,
        approved_by=manager.id,
        expires_on=add_weekdays(stage.today, rng.randint(3, 5)),
        starts_on=monday_in(stage, rng.randint(10, 12)),
        created_at=days_ago(stage, rng.randint(7, 12), recruiter),
        sent_at=sent,
        updated_at=sent,
    )
    return Offered(applicant, offer, free_address(applicant.name))
