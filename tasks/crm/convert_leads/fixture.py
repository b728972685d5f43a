from dataclasses import dataclass
from typing import Any

from mockcorp.fixtures.crm import COUNTRIES, AccountFactory, ContactFactory, LeadFactory
from mockcorp.fixtures.crm_firms import currency_in
from mockcorp.fixtures.providers import mailbox_name
from mockcorp.grading import writing
from mockcorp.services.crm.models import Account, AccountStatus, Lead, LeadSource, LeadStatus
from mockcorp.services.directory.models import Person
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.casting import publish
from mockcorp.tasks.sales.casting import MINUTE, ago, hire, manager_on_duty, team_of

POLICY = """
Only a qualified lead is converted. Each company has one account, and we know a company by the
domain of the lead's email address, whatever name it goes under.

## A company that we already have

The account's owner decides. Send them a direct message in chat that names the lead, and wait for
their answer. Then convert the lead into the account, or into another if they say so. If they say
no, leave the lead as it is. An account that was merged lives on as the one that replaced it.

## A company that is new

It gets one account, however many leads it has, and nobody needs to be asked. The lead's country
gives the currency and the owner.

| Country | Currency | Owner |
|---|---|---|
{rows}

The owner opens any deal themselves.
"""
SHOWS = ("ColdChain Expo", "the Lyon logistics fair", "FoodSafe Live", "Warehouse World")
NOTES = (
    "Met at {show}. Wants a demonstration for their site managers.",
    "Came to our stand at {show}, and has budget for this year.",
    "Spoke after the panel at {show}. Unhappy with their present supplier.",
    "Left a card at {show}, and asked about prices.",
)
YESES = ("Yes, go ahead with {lead}.", "{lead} is news to me, but welcome. Go ahead.")
NOES = (
    "Please do not convert {lead}. They are a contractor there, and cannot buy anything.",
    "Do not convert {lead}, please. Their director has asked us to deal only with her.",
)
DELAYS = (
    "{lead}? Probably fine, but hold on while I check with them. I will write again.",
    "Give me a little while on {lead}. I want to ring them first, and will come back to you.",
)
REDIRECTION = (
    "{lead} has moved to their sister company, and kept the old address. Go ahead, but into "
    "{account.id} ({account.name})."
)


@dataclass(frozen=True)
class Referral:
    lead: Lead
    owner: Person
    account: Account | None
    """Where the owner wants the lead, if anywhere."""

    @property
    def answer(self) -> str:
        return f"answer on {self.lead.id}"


@dataclass(frozen=True)
class Newcomer:
    leads: list[Lead]
    currency: str
    owner: Person


@dataclass(frozen=True)
class Facts:
    manager: Person
    rep: Person
    show: str
    referrals: list[Referral]
    newcomers: list[Newcomer]
    team: list[Person]
    policy: WikiPage


class _Stand:
    def __init__(self, stage: Stage, rep: Person, show: str) -> None:
        self.stage, self.rep, self.show = stage, rep, show

    def meet(self, domain: str | None = None, show: str | None = None, **values: Any) -> Lead:
        note = self.stage.rng("notes").choice(NOTES).format(show=show or self.show)
        lead: Lead = LeadFactory.create(
            owner_id=self.rep.id,
            source=LeadSource.EVENT,
            description=note,
            created_at=ago(self.stage, 6, 14, self.rep),
            **{"status": LeadStatus.QUALIFIED} | values,
        )
        if domain:
            lead.email = f"{mailbox_name(lead.name).replace('.', '_')}@{domain}"
        return lead

    def account(self, owner: Person, **values: Any) -> Account:
        opened = ago(self.stage, 50, 100, owner)
        account: Account = AccountFactory.create(owner_id=owner.id, created_at=opened, **values)
        if not account.merged_into_id:
            ContactFactory.create(account_id=account.id)
        return account


def plant(stage: Stage) -> Facts:
    rng, manager = stage.rng(), manager_on_duty(stage)
    rep, team = hire(stage, manager, "Sales Development Representative"), team_of(stage, manager, 4)
    show, other_show = rng.sample(SHOWS, 2)
    stand, takers = _Stand(stage, rep, show), {code: rng.choice(team) for code in COUNTRIES}
    rows = (
        f"| {code} | {currency_in(code)} | {person.name} ({person.id}) |"
        for code, person in takers.items()
    )
    policy = publish(stage, "Sales", "Converting leads", POLICY.format(rows="\n".join(rows)))

    plain, renamed, merged = (stand.account(owner) for owner in team[:3])
    retired = stand.account(
        team[3], country=merged.country, status=AccountStatus.MERGED, merged_into_id=merged.id
    )
    known = [
        (stand.meet(plain.domain, company=plain.name, country=plain.country), plain),
        (stand.meet(renamed.domain, country=renamed.country), renamed),
        (stand.meet(retired.domain, company=retired.name, country=merged.country), merged),
    ]
    verdicts, slow = rng.sample(["yes", "no", "elsewhere"], 3), rng.randrange(3)
    referrals = [
        _refer(stand, manager, lead, account, verdict, slow=number == slow)
        for number, ((lead, account), verdict) in enumerate(zip(known, verdicts, strict=True))
    ]

    firsts = [stand.meet(country=code) for code in rng.sample(list(COUNTRIES), rng.randint(2, 3))]
    groups = [[lead] for lead in firsts]
    twin = firsts[0]
    domain = twin.email.partition("@")[2]
    groups[0].append(stand.meet(domain, company=twin.company, country=twin.country))
    stand.account(team[3], name=f"{firsts[1].company.split()[0]} Holdings")
    stand.meet(status=LeadStatus.WORKING)
    stand.meet(status=LeadStatus.DISQUALIFIED)
    stand.meet(show=other_show)
    newcomers = [Newcomer(g, currency_in(g[0].country), takers[g[0].country]) for g in groups]
    return Facts(manager, rep, show, referrals, newcomers, team, policy)


def _refer(
    stand: _Stand, manager: Person, lead: Lead, account: Account, verdict: str, *, slow: bool
) -> Referral:
    stage, rng = stand.stage, stand.stage.rng("answers")
    owner = stage.get(Person, account.owner_id)
    if verdict == "elsewhere":
        account = stand.account(owner, country=account.country)
    referral = Referral(lead, owner, None if verdict == "no" else account)

    def say(name: str | None, words: str, minutes: int) -> None:
        stage.schedule(
            name,
            actor=owner.id,
            tool="chat_send_message",
            args={"to": [manager.id], "body": words.format(lead=lead.name, account=account)},
            after=writing("chat.messages", reaching=owner.email),
            delay=minutes * MINUTE,
        )

    minutes = rng.randint(4, 15)
    if slow:
        say(None, rng.choice(DELAYS), minutes)
        minutes += rng.randint(20, 35)
    wordings = {"yes": YESES, "no": NOES, "elsewhere": (REDIRECTION,)}[verdict]
    say(referral.answer, rng.choice(wordings), minutes)
    return referral
