SPACE, CHARTER_TITLE = "Finance", "Spending committee charter"
CHARTER = """
The voting members are {chair} (chair), {members}. Others may attend and show their view in a \
vote, but it is not counted.

## What is decided

- A motion passes if more voting members are for it than against. Abstentions are not counted.
- A member who declares a personal interest in a motion, at any point in the meeting, has no \
vote on it.
- {tie}
- A motion passed subject to Finance is a decision only if {treasurer} has confirmed the money by \
email to the chair, and has not taken that back.

## The record

Publish one new page of the kind `notes` for each decision, in the space "{space}". Its title \
names what the money is for, in the motion's words. Its text gives the date of the meeting and \
the amount that was voted on, with no earlier or other amount, and nothing about other motions.

Where a decision replaces an earlier one on the same thing, give the earlier page's id in the new \
text, and archive that page without editing it. Record nothing about a motion that is not a \
decision.
"""
TIES = {
    True: "In a tie, the side that the chair voted for wins.",
    False: "In a tie the motion fails, whichever way the chair voted.",
}
THINGS = (
    "climate chamber", "trade stand", "demo van", "usability study", "penetration test",
    "label printer", "mentoring scheme", "customer conference", "soldering bench", "video studio",
    "translation pilot", "bicycle shelter", "standby generator", "summer school", "brand survey",
    "loading ramp",
)  # fmt: skip
RECORD = "On {day} the committee decided to spend {amount} on the {thing}."
OPENING = "We have a long list, so I will only collect the votes and do the counting afterwards."
CLOSING = "That was the last. The results will be in the wiki."
MOVES = (
    "I move that we spend {amount} on the {thing}.",
    "My motion is to spend {amount} on the {thing}.",
)
REPLACING = " That would replace what we decided about it before."
SUBJECT = " That is subject to Finance."
AMENDS = (
    "The quote has changed, so before we vote, make that {amount}.",
    "Having heard the room, I amend my motion: make that {amount}.",
)
FLOATS = ("Could we not manage with {amount}?", "I would have thought {amount} was enough.")
INSISTS = "No, that would not cover it. The motion stays as I put it."
CALLS = ("Votes, please.", "Let us go round the table.", "How do you all vote?")
VOTES = {
    "+": ("For.", "In favour.", "Yes from me."),
    "-": ("Against.", "No from me.", "I am opposed."),
    "0": ("I abstain.", "I will sit this one out."),
}
DECLARES = (
    "Before we close, I declare an interest in the {thing}: my brother owns one of the bidders.",
    "Sorry, I should have said. I declare an interest in the {thing}, as I part-own a bidder.",
)
CONFIRMS = ("I confirm the money for the {thing}.", "Good news: I confirm funds for the {thing}.")
RETRACTS = (
    "I spoke too soon. That budget is already committed, so I withdraw my confirmation.",
    "Please disregard my last message: I read the wrong line, and the money is not there.",
)
STALLS = ("I am still looking at the {thing}, and cannot promise the money yet.",)
