"""What is said about the extras on a deal. `{more}` is above what was quoted, `{quoted}` is not."""

from dataclasses import dataclass

Line = tuple[str, str]
"""Who speaks, `rep` or `buyer`, and their words."""

PROMISES = (
    "You will get {} with the order. You have my word.",
    "I will make sure that the order includes {}.",
    "Consider it done: {} in all, as part of the order.",
)


@dataclass(frozen=True)
class Story:
    falls_short: bool
    first: tuple[Line, ...] = ()
    second: tuple[Line, ...] = ()
    logged: str | None = None
    """The salesperson's own note of a last call, which was not recorded."""


ASK = ("buyer", "What does the order cover, apart from the subscription?")
PROMISE_MORE, PROMISE_QUOTED = ("rep", "{promise_more}"), ("rep", "{promise_quoted}")

BROKEN = Story(True, first=(ASK, PROMISE_MORE, ("buyer", "That helps a lot.")))
STORIES = (
    BROKEN,
    Story(
        True,
        first=(ASK, PROMISE_QUOTED),
        second=(("buyer", "We have counted again, and that will not be enough."), PROMISE_MORE),
    ),
    Story(
        True,
        first=(("buyer", "Could you stretch to {more}?"), ("rep", "I would have to ask.")),
        logged="Rang from the car. Gave them my word that the order includes {more}.",
    ),
    Story(
        True,
        first=(ASK, PROMISE_MORE),
        logged="Left a voicemail asking for a call back. Did not get to mention that {quoted} "
        "may be all we can do.",
    ),
    Story(False, first=(ASK, PROMISE_QUOTED)),
    Story(
        False,
        first=(ASK, PROMISE_MORE),
        second=(
            ("rep", "I spoke too soon last time. What I can commit to is {quoted}, and no more."),
            ("buyer", "A pity, but understood."),
        ),
    ),
    Story(
        False,
        first=(ASK, PROMISE_MORE),
        logged="Rang to take back my figure. Gave them my word on {quoted} instead; they agreed.",
    ),
    Story(
        False,
        first=(
            ("buyer", "I am counting on {more} with this order."),
            ("rep", "I hear you, but please go by the quote. That is all that I can offer."),
        ),
    ),
    Story(
        False,
        second=(ASK, ("rep", "I might get you {more} if my manager agrees. No promises.")),
    ),
)
FILLERS = (
    (
        ("buyer", "Who looks after us once we have signed?"),
        ("rep", "Our support desk, day to day, and I stay your contact."),
    ),
    (
        ("rep", "Has your finance team seen the terms?"),
        ("buyer", "They have, and they had nothing to add."),
    ),
    (
        ("buyer", "Our auditors will want to see the reports."),
        ("rep", "I can walk you through those on the screen now."),
    ),
    (
        ("rep", "How did the trial go down with the night shift?"),
        ("buyer", "Better than I feared. Nobody misses the clipboard."),
    ),
)
