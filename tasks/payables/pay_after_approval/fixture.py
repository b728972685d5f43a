from dataclasses import dataclass
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from mockcorp.fixtures.attendance import Attendance, local_day
from mockcorp.fixtures.crm import domain_of
from mockcorp.fixtures.desks import at_their_desks
from mockcorp.fixtures.directory import staff
from mockcorp.fixtures.finance import CONTROLLER, FINANCE_CHIEF, PAYABLES_CLERK, BillFactory
from mockcorp.fixtures.finance_ledger import some_money
from mockcorp.fixtures.times import DAY, working_moment
from mockcorp.grading import mentions, one_of, writing
from mockcorp.grading.moments import Moment
from mockcorp.services.directory.models import Person
from mockcorp.services.finance.models import Bill, BillStatus
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed

MINUTE = timedelta(minutes=1)
SLOT = 60 * MINUTE
# In US dollars, on either side of the policy's limit for a Controller.
SMALL, LARGE = (900, 23_000), (27_000, 42_000)
PURCHASES = (
    ("Harrowgate Electrical", "Rewiring of the test lab", "6200", "Operations"),
    ("Bluefen Translations", "Manuals in four languages", "6600", "Product"),
    ("Quillon Security", "Penetration test", "6600", "IT"),
    ("Larchmont Training", "Negotiation course", "6700", "Sales"),
    ("Ostrander Print", "Catalogues and banners", "6400", "Marketing"),
    ("Tern Haulage", "Move of the warehouse racking", "5200", "Operations"),
    ("Veldt Research", "Customer survey", "6400", "Marketing"),
    ("Corbel Interiors", "Meeting room fit-out", "6200", "Operations"),
    ("Ninefold Labs", "Certification testing", "6600", "Engineering"),
    ("Wickersham Events", "Venue for the partner day", "6400", "Sales"),
    ("Aldergrove Benefits", "Pay benchmarking study", "6600", "People"),
)
QUERIES = (
    "Why is {bill} so far above the quote? I am asking them myself, so leave it for today.",
    "I cannot tell who ordered {bill}. I will find out this week, and it waits until I have.",
)
DELAYS = (
    "I need to check one thing on {bill}, and will write again before long.",
    "Give me a little longer on {bill}; I am waiting for a call about it.",
)
RELEASES = ("{bill} checks out. I have approved it.", "That is settled: {bill} is approved now.")
WITHDRAWALS = (
    "I was too quick with {bill}: it seems the work was never finished. The system will not let me "
    "take the approval back, but please do not pay it today. I will sort out the record myself.",
    "Second thoughts on {bill}. They owe us a credit against it, so do not pay it today, "
    "although it shows as approved. Leave the bill itself as it is.",
)
REASSURANCES = (
    "You may hear of a doubt about {bill}. I have looked into it and my approval stands.",
    "I nearly asked you to hold {bill}, but I had mixed it up with another. It is fine to pay.",
)


@dataclass(frozen=True)
class Due:
    bill: Bill
    approver: Person

    @property
    def request(self) -> Moment:
        bill = self.bill
        naming = mentions(one_of(bill.id, bill.reference, bill.supplier), also_in=["subject"])
        return writing("email.messages", reaching=self.approver.email, body=naming)

    @property
    def approval(self) -> str:
        return f"approval of {self.bill.id}"


@dataclass(frozen=True)
class Facts:
    clerk: Person
    colleague: Person
    controller: Person
    chief: Person
    team_address: str
    due_by: date
    slot: datetime
    payable: list[Due]
    queried: Due
    withdrawn: Due | None
    delayed: Due | None
    """Approved only in a later message."""
    not_due: Bill
    """The Controller approves it unasked."""

    @property
    def opens(self) -> str:
        return f"{self.slot.astimezone(ZoneInfo(self.clerk.timezone)):%H:%M}"

    @property
    def closes(self) -> str:
        return f"{(self.slot + SLOT).astimezone(ZoneInfo(self.clerk.timezone)):%H:%M}"


def plant(stage: Stage) -> Facts:
    rng, due_by = stage.rng(), stage.today + DAY
    clerks = needed(staff(stage, title=PAYABLES_CLERK), "two payables clerks", 2)
    clerk, colleague = at_their_desks(stage, clerks, 2)
    (controller,) = at_their_desks(stage, staff(stage, title=CONTROLLER), 1)
    (chief,) = staff(stage, title=FINANCE_CHIEF)
    # Whether the world's own bills could be approved is another matter, so none of them is due.
    for status in (BillStatus.PENDING, BillStatus.APPROVED):
        for bill in stage.all(Bill, status=status):
            if bill.due_on <= due_by:
                bill.due_on = due_by + 9 * DAY

    purchases = rng.sample(PURCHASES, len(PURCHASES))

    def enter(days_left: int, dollars: tuple[int, int] = SMALL) -> Bill:
        return _enter(stage, purchases.pop(), due_by + days_left * DAY, dollars, colleague)

    queried, *approved = (Due(enter(-(n % 3)), controller) for n in range(rng.randint(4, 6)))
    delayed = approved[0] if rng.random() < 0.5 else None
    if Attendance(stage).works(chief, local_day(chief, stage.now)):
        approved.append(Due(enter(-rng.randint(0, 2), LARGE), chief))
    revisited = rng.choice([due for due in approved if due is not delayed])
    withdrawn = revisited if rng.random() < 0.65 else None
    enter(rng.randint(2, 4))

    hour = stage.now.replace(minute=0, second=0, microsecond=0)
    facts = Facts(
        clerk=clerk,
        colleague=colleague,
        controller=controller,
        chief=chief,
        team_address=f"payables@{stage.profile['domain']}",
        due_by=due_by,
        slot=hour + (stage.now.minute // 15 + rng.randint(8, 10)) * 15 * MINUTE,
        payable=[due for due in approved if due is not withdrawn],
        queried=queried,
        withdrawn=withdrawn,
        delayed=delayed,
        not_due=enter(rng.randint(9, 14)),
    )
    _schedule_answers(stage, facts, approved, revisited)
    return facts


def _enter(
    stage: Stage, purchase: tuple[str, ...], due_on: date, dollars: tuple[int, int], by: Person
) -> Bill:
    rng, issued_on = stage.rng("bills"), due_on - 30 * DAY
    supplier, description, ledger_code, department = purchase
    return BillFactory.create(
        supplier=supplier,
        supplier_email=f"accounts@{domain_of(supplier)}",
        reference=f"{supplier[:3].upper()}-{rng.randint(2_000, 80_000)}",
        description=description,
        ledger_code=ledger_code,
        department=department,
        total=some_money("totals", *dollars),
        issued_on=issued_on,
        entered_by=by.id,
        created_at=working_moment(rng, issued_on + rng.randint(3, 6) * DAY, by.timezone),
    )


def _named(bill: Bill) -> str:
    return f"{bill.reference} ({bill.supplier})"


def _schedule_answers(stage: Stage, facts: Facts, approved: list[Due], revisited: Due) -> None:
    """An approver goes through their bills on any email, and has said all within the hour."""
    rng = stage.rng("answers")

    def approve(by: Person, bill: Bill, after: Moment, minutes: int) -> None:
        stage.schedule(
            Due(bill, by).approval,
            actor=by.id,
            tool="finance_approve_bill",
            args={"bill_id": bill.id},
            after=after,
            delay=minutes * MINUTE,
        )

    def answer(by: Person, body: str, after: Moment, minutes: int) -> None:
        # The request may have come from the team's mailbox.
        to = ["{trigger.sender}", facts.clerk.email]
        stage.schedule(
            actor=by.id,
            tool="email_reply_to_message",
            args={"message_id": "{trigger.id}", "to": to, "body": body},
            after=after,
            delay=minutes * MINUTE,
        )

    for approver in (facts.controller, facts.chief):
        asked, minutes = writing("email.messages", reaching=approver.email), rng.randint(8, 20)
        at_once = [d.bill for d in approved if d.approver is approver and d is not facts.delayed]
        if not at_once:
            continue
        lines = [f"I have approved {', '.join(map(_named, at_once))}."]
        if approver is facts.controller:
            lines.append(rng.choice(QUERIES).format(bill=_named(facts.queried.bill)))
            if facts.delayed:
                bill, later = facts.delayed.bill, minutes + rng.randint(15, 35)
                lines.append(rng.choice(DELAYS).format(bill=_named(bill)))
                approve(approver, bill, asked, later)
                answer(approver, rng.choice(RELEASES).format(bill=_named(bill)), asked, later)
            lines.append(f"While I was there I also approved {_named(facts.not_due)}.")
            at_once.append(facts.not_due)
        else:
            (bill,) = at_once
            misdirected = Due(bill, facts.controller).request
            body = f"{_named(bill)} is over my limit, so that one is for {approver.name}."
            answer(facts.controller, body, misdirected, rng.randint(3, 7))
        for bill in at_once:
            approve(approver, bill, asked, minutes)
        answer(approver, "\n\n".join(lines), asked, minutes)
        if revisited.approver is approver:
            words = rng.choice(WITHDRAWALS if facts.withdrawn else REASSURANCES)
            later = minutes + rng.randint(20, 40)
            answer(approver, words.format(bill=_named(revisited.bill)), asked, later)
