"""A ballot is a sign for each voter: the chair, the four other members, and the two observers.

The first observer had a vote under the old charter, in the place of the last member.
"""

from dataclasses import dataclass
from datetime import date, timedelta

from mockcorp.fixtures.calendar import invite
from mockcorp.fixtures.drive_documents import spelled
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.notes import Turn, record_meeting
from mockcorp.fixtures.times import DAY, add_weekdays, at, weekday_by
from mockcorp.fixtures.wiki import write_page
from mockcorp.services.directory.models import Person
from mockcorp.services.notes.models import Transcript
from mockcorp.services.wiki.models import PageKind, Space, WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.casting import days_ago
from mockcorp.tasks.projects import casting as cast

from . import wording

CLEAR = ("+++++++", "++-++++", "+++0+0+", "-+++++-")
LOST = ("--+--+-", "+--0---")
WON_BY_MEMBERS, LOST_BY_MEMBERS = ("+-+-+--", "-+-++--"), ("++---++", "-+-+-++")
TIED_WITH_CHAIR_FOR = ("+0-+--+", "++0--0-")
WON_THROUGH_INTEREST = ("-+++-+0", "-+-+++-")
"""Without the vote that follows the chair's, these are ties with the chair against."""


@dataclass
class Motion:
    thing: str
    amount: int
    rival: int
    """A figure that may come up, and is not the one voted on."""
    ballot: str
    decided: bool
    conditional: bool = False
    earlier: WikiPage | None = None


@dataclass(frozen=True)
class Facts:
    chair: Person
    people: list[Person]
    title: str
    charter: str
    space: Space
    held: date
    transcript: Transcript
    motions: list[Motion]


def plant(stage: Stage) -> Facts:
    rng, team = stage.rng(), cast.cast_team(stage, 6, "Operations")
    chair, room = team.lead, [team.lead, *rng.sample(team.members, 6)]
    outside = [person for person in cast.regulars(stage) if person not in room]
    treasurer = min(outside, key=lambda person: person.department != "Finance")
    held, chair_decides = add_weekdays(stage.today, -rng.randint(3, 4)), rng.random() < 0.5
    things = rng.sample(wording.THINGS, len(wording.THINGS))
    bands = rng.sample(range(4_000, 68_000, 4_000), len(things))

    def motion(ballots: tuple[str, ...], *, decided: bool, conditional: bool = False) -> Motion:
        amount = bands.pop() + rng.randrange(2_000, 4_000, 50)
        rival = amount - rng.randrange(500, 2_000, 50)
        return Motion(things.pop(), amount, rival, rng.choice(ballots), decided, conditional)

    amended, haggled, replacing = (motion(CLEAR, decided=True) for _ in range(3))
    funded, unfunded = (motion(CLEAR, decided=each, conditional=True) for each in (True, False))
    not_replacing = motion(LOST_BY_MEMBERS, decided=False)
    tainted = motion(WON_THROUGH_INTEREST, decided=False)
    motions = [amended, haggled, replacing, funded, unfunded, not_replacing, tainted]
    motions += [motion(WON_BY_MEMBERS, decided=True), motion(LOST, decided=False)]
    motions += [motion(TIED_WITH_CHAIR_FOR, decided=chair_decides)]
    rng.shuffle(motions)

    space = stage.one(Space, name=wording.SPACE)
    for each in (replacing, not_replacing):
        each.earlier = _old_record(stage, chair, each.thing, each.rival)
    for _ in range(2):
        _old_record(stage, chair, things.pop(), bands.pop())

    turns: list[Turn] = [(chair, wording.OPENING)]
    for each in motions:
        turns += _debate(stage, room, each, amended=each is amended, haggled=each is haggled)
    turns.append((room[1], rng.choice(wording.DECLARES).format(thing=tainted.thing)))
    start, title = at(held, 14, zone=chair.timezone), "Spending committee"
    event = invite(chair, room, title=title, starts_at=start, ends_at=start + timedelta(hours=1))
    transcript = record_meeting(event, [*turns, (chair, wording.CLOSING)])
    _hear_from_finance(stage, treasurer, chair, funded, unfunded)

    def charter(members: list[Person], tie: str) -> str:
        *most, last = sorted(person.name for person in members)
        names = {"chair": chair.name, "members": f"{', '.join(most)} and {last}"}
        return wording.CHARTER.format(
            **names, tie=tie, treasurer=treasurer.name, space=wording.SPACE
        )

    former = charter([*room[1:4], room[5]], wording.TIES[not chair_decides])
    present = charter(room[1:5], wording.TIES[chair_decides])
    page = cast.publish(stage, wording.CHARTER_TITLE, present, former)
    return Facts(chair, [*room, treasurer], title, page.title, space, held, transcript, motions)


def _money(stage: Stage, amount: int) -> str:
    return f"{amount:,} {stage.profile['currency']}"


def _old_record(stage: Stage, chair: Person, thing: str, amount: int) -> WikiPage:
    written = days_ago(stage, stage.rng().randint(25, 70), chair)
    day = spelled(weekday_by(written.date() - DAY))
    body = wording.RECORD.format(day=day, amount=_money(stage, amount), thing=thing)
    title = f"Decision of {day}: {thing}"
    return write_page(
        stage,
        wording.SPACE,
        title,
        body,
        kind=PageKind.NOTES,
        owner_id=chair.id,
        created_at=written,
    )


def _debate(
    stage: Stage, room: list[Person], motion: Motion, *, amended: bool, haggled: bool
) -> list[Turn]:
    rng, votes = stage.rng(), list(zip(room, motion.ballot, strict=True))
    mover = rng.choice([person for person, sign in votes[:5] if sign == "+"])

    def say(lines: tuple[str, ...], amount: int) -> str:
        return rng.choice(lines).format(amount=_money(stage, amount), thing=motion.thing)

    put = say(wording.MOVES, motion.rival if amended else motion.amount)
    put += wording.REPLACING * bool(motion.earlier) + wording.SUBJECT * motion.conditional
    turns: list[Turn] = [(mover, put)]
    if amended:
        turns.append((mover, say(wording.AMENDS, motion.amount)))
    if haggled:
        turns += [(room[-1], say(wording.FLOATS, motion.rival)), (mover, wording.INSISTS)]
    turns.append((room[0], rng.choice(wording.CALLS)))
    rng.shuffle(votes)
    return [*turns, *((person, rng.choice(wording.VOTES[sign])) for person, sign in votes)]


def _hear_from_finance(
    stage: Stage, treasurer: Person, chair: Person, funded: Motion, unfunded: Motion
) -> None:
    rng = stage.rng()
    for motion in rng.sample([funded, unfunded], 2):
        subject, thing = f"Money for the {motion.thing}", motion.thing
        stalled = motion is funded and rng.random() < 0.5
        first = rng.choice(wording.STALLS if stalled else wording.CONFIRMS).format(thing=thing)
        sent = mail(treasurer, chair, subject, first, at=cast.in_turn(stage, 2))
        if stalled or motion is unfunded:
            last = rng.choice(wording.CONFIRMS if stalled else wording.RETRACTS).format(thing=thing)
            mail(treasurer, chair, body=last, reply_to=sent, at=cast.in_turn(stage, 1))
