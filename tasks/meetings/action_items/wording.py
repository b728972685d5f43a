POLICY = """
An action item is something that a colleague took on in a meeting, or that the chair gave them, \
and that is still to do. An idea that nobody took on is not one.

- Each becomes one task in the meeting's project, with a title that names the thing as the meeting \
did, its owner as assignee, and the agreed day as its due date. Add no links between tasks.
- The last word counts. After the meeting, only the chair can change an item, by agreeing to it in \
an email.
- If an unfinished task already covers an item, do not add another: bring its assignee and due \
date into line, and change nothing else. Finished tasks stay finished, and repeat work gets a \
new task.
"""
JOBS = (
    ("write", "glossary"), ("record", "screencast"), ("draft", "newsletter"),
    ("update", "roadmap"), ("send", "questionnaire"), ("prepare", "webinar"),
    ("review", "contract"), ("revise", "brochure"), ("test", "installer"),
    ("check", "forecast"), ("rewrite", "tutorial"), ("refresh", "sandbox"),
    ("finish", "runbook"), ("draft", "checklist"),
)  # fmt: skip
OPENING = "Is the recording on? Good. Sorry about the drilling next door."
CLOSING = "That is everything. Thanks, all."
ASKS = (
    "Next, somebody needs to {job}.",
    "We still have to {job}. Who has room?",
    "Then we must {job}. Any takers?",
)
ASKS_AGAIN = ("We need to {job} again, as last month's is out of date.",)
TAKES = (
    "I will {job}. Put me down for {when}.",
    "I will {job}, and have it by {when}.",
    "Leave it with me. I will {job} by {when}.",
)
TAKES_OVER = (
    "Going back a bit, {name} has too much on. I will {job} instead, for the same day.",
    "Before we stop: I have its files anyway, so I will {job} in place of {name}. Same date.",
)
RELIEVED = ("Thank you, that helps.", "Gladly, it is yours.")
GIVES = "{name} could not come today, but will {job} by {when}. We spoke this morning."
DROPS = (
    "Thinking about it, there is no need to {job} after all. Forget that one.",
    "Given what we have just heard, there is no need to {job}. Strike it.",
)
ALREADY = "Oh, and there is no need to {job} any more: I did it while we were talking."
IDEAS = ("One day it might be nice to {job}.", "Should we perhaps {job} at some point?")
PARKED = ("Maybe. Let us not take that on now.", "Park it for the moment.")
ASIDES = (
    "The pilot numbers look steady, by the way. Nothing alarming.",
    "Support says that the questions are getting easier.",
    "I spoke to two customers this week and both were patient about the date.",
)
PLEAS = (
    "I said that I would {job}, but my week has filled up. Could it wait until {day}?",
    "About my promise to {job}: may I have until {day}?",
)
GRANTED = ("Yes, that is fine.", "Agreed, take the extra time.")
REFUSED = ("Sorry, no. Others are waiting for it, so the date stands.", "No, I need it as planned.")
