"""What each call says, and what follows from it. `{day}` and `{other}` are days to sign on."""

from dataclasses import dataclass

from mockcorp.services.crm.models import DealStage

DISCOVERY, EVALUATION = DealStage.DISCOVERY, DealStage.EVALUATION
PROPOSAL, NEGOTIATION, LOST = DealStage.PROPOSAL, DealStage.NEGOTIATION, DealStage.LOST


@dataclass(frozen=True)
class Story:
    before: DealStage
    after: DealStage
    lines: tuple[tuple[str, str], ...]
    """Who speaks, `rep` or `buyer`, and their words."""
    signs: str | None = None
    """Which day is the right close date, if it changes: `day`, `other` or `slipped`."""
    email: str | None = None
    """What the buyer writes afterwards."""


STORIES = (
    Story(
        DISCOVERY,
        EVALUATION,
        (
            ("rep", "Would it help to try it in one of your buildings?"),
            ("buyer", "It would. We agree to a trial, and all being well we would sign on {day}."),
        ),
        signs="day",
    ),
    Story(
        DISCOVERY,
        DISCOVERY,
        (
            ("rep", "I would love to get a trial going, and have you signed by {other}."),
            ("buyer", "You are well ahead of me. I cannot say yes to any of that yet."),
        ),
    ),
    Story(
        EVALUATION,
        PROPOSAL,
        (
            ("buyer", "The results were good. Please send me a quote."),
            ("rep", "With pleasure. Could we have it wrapped up on {other}?"),
            ("buyer", "No, our board does not meet in time. We would sign on {day}."),
        ),
        signs="day",
    ),
    Story(
        PROPOSAL,
        NEGOTIATION,
        (
            ("buyer", "It is a yes from us. Our lawyers are going through your terms now."),
            ("rep", "Wonderful, I will call that won. Does the date we discussed still hold?"),
            ("buyer", "It does. The order form will come once they have finished."),
        ),
    ),
    Story(
        PROPOSAL,
        PROPOSAL,
        (
            ("rep", "Are we still on for the date that I have down?"),
            ("buyer", "I am afraid not. Make it exactly {weeks} weeks later than that."),
        ),
        signs="slipped",
    ),
    Story(
        NEGOTIATION,
        LOST,
        (
            ("rep", "I see that {decoy} have been calling on you."),
            ("buyer", "They have, but we have signed with {rival}. I am sorry. It is final."),
        ),
    ),
    Story(
        PROPOSAL,
        PROPOSAL,
        (
            ("buyer", "I should tell you that {rival} are cheaper, and we may go with them."),
            ("rep", "That sounds as though I have lost this one."),
            ("buyer", "Nothing is decided. If it is you, we would sign on {day}."),
        ),
        signs="day",
    ),
    Story(
        EVALUATION,
        PROPOSAL,
        (("buyer", "We have seen enough. Please send me a quote, and we would sign on {day}."),),
        signs="other",
        email="I gave you the wrong date when we spoke. We would sign on {other}.",
    ),
    Story(
        NEGOTIATION,
        LOST,
        (("buyer", "Our lawyers are nearly done. I do not foresee any trouble."),),
        email="This is awkward after our call. Head office overruled me, and we have signed with "
        "{rival}.",
    ),
    Story(
        PROPOSAL,
        NEGOTIATION,
        (("buyer", "I am still reading what you sent. Give me a few days."),),
        email="Thanks for your patience. Our purchasing team is going through your terms now.",
    ),
)
RIVALS = ("Thermalink", "Sentrivo", "Polarwatch", "Gaugeworks", "Nordsense")
FILLERS = (
    (("rep", "How are things at your end?"), ("buyer", "Busy. We have an audit coming.")),
    (("buyer", "Did you get the floor plans?"), ("rep", "I did, thank you. Very clear.")),
    (("rep", "Is anyone else joining us?"), ("buyer", "No, my colleague was called away.")),
    (("buyer", "Our IT people liked your answers."), ("rep", "I am glad to hear it.")),
)
