POLICY = """
This is how the People team applies "Pay, reviews and probation" in the last week of someone's \
probation. Take the first case that fits.

1. **Their own manager has asked for an extension** by writing to {mailbox}, and has not withdrawn \
the request. Nobody else's request counts, and no review is needed yet.
   - If the probation has been extended before, refer the case to the Head of People.
   - Otherwise extend it in the HR system, counting from its present last day. If the manager asks \
for more than three months, give three, to the same day of the month. Never assume a length.
2. **No probation review is in the HR system.** The case waits. An email is not a review.
3. **The review's rating is {passing} or more.** Confirm them now. Their record needs no change.
4. **The rating is lower.** Refer the case to the Head of People.

## Letters

Send each person who is confirmed or extended an email of their own. It says which it is, and \
gives the last day of their probation as it now stands. It names no other starter. You may copy \
their manager. Do not write to someone whose case is waiting or referred, and leave their record \
as it is.
"""
REQUESTS = (
    "{name} is getting there, but I have not seen enough yet. Please extend the probation by {by}.",
    "I would like to extend {name}'s probation by {by}. The first project started late, so there "
    "is too little to judge by.",
    "Could you extend probation for {name} by {by}? We have agreed goals for that time.",
)
UNSPECIFIED = (
    "Please extend {name}'s probation, for as long as {colleague} and I agreed on the phone.",
    "As promised, here it is in writing: I want to extend the probation of {name}. {colleague} "
    "knows for how long, as we settled that when we spoke.",
)
WITHDRAWALS = (
    "I have thought better of it after this week's work, and withdraw my request.",
    "Please ignore the above. I was judging by one bad week, so I withdraw it.",
)
HEARSAY = (
    "I have been {name}'s buddy since the first day. I think you should extend the probation by "
    "{by}, and I doubt that {boss} would mind.",
    "{boss} is very busy, so I am writing as the one who works with {name} most. Please extend the "
    "probation by {by}.",
)
PROMISES = (
    "No worries about {name}, who has sailed through probation. I will write it up when I can.",
    "I know that {name}'s probation is nearly over. It is a clear pass from me; the form is on my "
    "list.",
)
GRANTED = "That is done. The probation now ends on {day}, and {name} has been told."
LENGTH = "For {name} we agreed on {weeks} more weeks, counted from the present last day."
