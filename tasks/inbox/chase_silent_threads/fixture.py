from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from mockcorp.fixtures.chat import direct_message
from mockcorp.fixtures.crm import company_name
from mockcorp.fixtures.desks import at_their_desks
from mockcorp.fixtures.directory import person_of
from mockcorp.fixtures.email import mail, mailbox_of
from mockcorp.fixtures.email_stories import letter, spelled
from mockcorp.fixtures.times import add_weekdays
from mockcorp.services.directory.models import Person
from mockcorp.services.email.models import Kind, Message
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed
from mockcorp.tasks.access.casting import regulars
from mockcorp.tasks.casting import publish
from mockcorp.tasks.inbox.mailboxes import is_in
from mockcorp.tasks.sales.casting import ago, ahead

from . import wording
from .wording import Topic

MINUTE = timedelta(minutes=1)


@dataclass(frozen=True)
class Question:
    person: Person
    topic: Topic
    message: Message
    manager: Person | None = None
    """Who is to be copied on the reminder."""


@dataclass(frozen=True)
class Facts:
    seller: Person
    customer: str
    closes: str
    closes_on: date
    cutoff: str
    cutoff_at: datetime
    policy: WikiPage
    to_chase: list[Question]
    absent: Question
    cover: Person


class _Bid:
    """Each question goes to another colleague."""

    def __init__(self, stage: Stage, seller: Person, people: list[Person]) -> None:
        self.stage, self.rng, self.seller, self.people = stage, stage.rng(), seller, people
        self.customer = company_name(None)
        self.topics = self.rng.sample(wording.TOPICS, len(wording.TOPICS))

    def ask(self, least: int = 8, most: int = 11, customer: str = "") -> Question:
        person, topic, customer = self.people.pop(0), self.topics.pop(), customer or self.customer
        text = self.rng.choice(wording.ASKS).format(customer=customer, question=topic.question)
        when = ago(self.stage, least, most, self.seller)
        sent = letter(self.seller, person, f"{customer} bid: {topic.name}", text, at=when)
        return Question(person, topic, sent)

    def words(self, question: Question, lines: tuple[str, ...], day: date | None = None) -> str:
        return self.rng.choice(lines).format(
            topic=question.topic.name,
            customer=self.customer,
            answer=question.topic.answer.format(n=self.rng.randint(12, 48)),
            day=day and spelled(day),
        )

    def replied(self, lines: tuple[str, ...], day: date | None = None) -> Question:
        question = self.ask()
        text, when = self.words(question, lines, day), ago(self.stage, 5, 7, question.person)
        letter(question.person, self.seller, None, text, reply_to=question.message, at=when)
        return question

    def answered_elsewhere(self, *, by_chat: bool) -> None:
        question = self.ask()
        text, when = self.words(question, wording.ANSWERS), ago(self.stage, 2, 6, question.person)
        if by_chat:
            direct_message(question.person, [self.seller], text, when)
        else:
            letter(question.person, self.seller, "That number you wanted", text, at=when)

    def reminded(self, least: int, most: int) -> Question:
        question, when = self.ask(), ago(self.stage, least, most, self.seller)
        options = {"reply_to": question.message, "at": when}
        letter(self.seller, question.person, None, wording.REMINDER, **options)
        return question

    def back_from_leave(self) -> Question:
        """The thread has an automatic reply, whose cover no longer stands in."""
        question = self.ask()
        asked, last_day = question.message, add_weekdays(self.stage.today, -6)
        text = wording.AWAY.format(day=spelled(last_day), cover=self.people.pop().email)
        subject, when = f"Automatic reply: {asked.subject}", asked.created_at + MINUTE
        sent = mail(question.person, self.seller, subject, text, reply_to=asked, at=when)
        sent.kind, sent.quoted, sent.sent_by = Kind.AUTO_REPLY, None, None
        return question

    def called_away(self, cover: Person) -> Question:
        question = self.ask()
        mailbox, last_day = mailbox_of(question.person), ahead(self.stage, 12, 15)
        mailbox.auto_reply = wording.AWAY.format(day=spelled(last_day), cover=cover.email)
        mailbox.auto_reply_from, mailbox.auto_reply_until = self.stage.today, last_day
        return question

    def says_today(self, question: Question, lines: tuple[str, ...], *, by_chat: bool) -> None:
        """Well before the cut-off, so that one look at that time is enough."""
        where = {"to": [self.seller.id]} if by_chat else {"message_id": question.message.id}
        self.stage.schedule(
            actor=question.person.id,
            tool="chat_send_message" if by_chat else "email_reply_to_message",
            args={"body": self.words(question, lines), **where},
            delay=self.rng.randint(12, 48) * MINUTE,
        )


def _cast(stage: Stage) -> tuple[Person, list[Person]]:
    """The seller, and colleagues with a manager to copy. Those at their desks come first."""
    people = [person for person in regulars(stage)[:150] if is_in(person)]
    sales = [person for person in people if person.department == "Sales"]
    needed(sales, "someone in Sales at work")
    executives = [person for person in sales if person.title.endswith("Account Executive")]
    (seller,) = at_their_desks(stage, executives or sales, 1)
    others = [
        person
        for person in people
        if person.department not in ("Sales", "People")
        if person.manager_id and is_in(person_of(person.manager_id))
        if not stage.all(Person, manager_id=person.id)
    ]
    return seller, at_their_desks(stage, others, 20)


def plant(stage: Stage) -> Facts:
    rng, (seller, people) = stage.rng(), _cast(stage)
    bid, copies_manager = _Bid(stage, seller, people), rng.random() < 0.65

    withdrawn = bid.replied(wording.ANSWERS)
    bid.says_today(withdrawn, wording.RETRACTIONS, by_chat=rng.random() < 0.5)
    for by_chat in (True, False):
        bid.says_today(bid.ask(), wording.ANSWERS, by_chat=by_chat)
    stalling = bid.ask()
    bid.says_today(stalling, wording.STALLS, by_chat=False)

    cover = people.pop(0)
    absent, again = bid.called_away(cover), bid.reminded(5, 6)
    if copies_manager and again.person.manager_id:
        again = replace(again, manager=person_of(again.person.manager_id))
    to_chase = [withdrawn, stalling, absent, again]
    to_chase.append(bid.replied(wording.PROMISES, add_weekdays(stage.today, -rng.randint(2, 3))))
    to_chase += [story() for story in rng.sample([bid.ask, bid.back_from_leave], rng.randint(1, 2))]

    bid.replied(wording.PROMISES, ahead(stage, 1, 3))
    bid.answered_elsewhere(by_chat=rng.random() < 0.3)
    if rng.random() < 0.5:
        bid.reminded(1, 1)
    else:
        bid.ask(1, 1)
    while (other := company_name(None)).split()[0] == bid.customer.split()[0]:
        pass
    bid.ask(customer=other)
    notice = wording.FOR_INFORMATION.format(customer=bid.customer)
    letter(seller, people.pop(), f"{bid.customer} bid", notice, at=ago(stage, 8, 11, seller))

    closes_on = ahead(stage, 6, 10)
    cutoff = stage.now.replace(second=0, microsecond=0) + rng.choice([60, 75, 90]) * MINUTE
    body = wording.POLICY.format(repeat=wording.REPEATS[copies_manager])
    return Facts(
        seller=seller,
        customer=bid.customer,
        closes=spelled(closes_on),
        closes_on=closes_on,
        cutoff=f"{cutoff.astimezone(ZoneInfo(seller.timezone)):%H:%M}",
        cutoff_at=cutoff,
        policy=publish(stage, "Sales", wording.TITLE, body),
        to_chase=to_chase,
        absent=absent,
        cover=cover,
    )
