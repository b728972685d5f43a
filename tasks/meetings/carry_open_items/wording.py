LABEL = "follow-up"
POLICY = f"""
A standing meeting's items are the tasks in its project that have the label `{LABEL}`. After a \
meeting, an item is open if it is unfinished and was due on or before the day of that meeting.

- If the meeting heard that an open item is completely finished, mark it as done. The transcript \
is the record of that.
- Carry every other open item forward: make it due on the day of the next meeting, as the calendar \
has it after any move or cancellation.
- Change nothing else about a task, and leave the calendar alone. Nobody needs to be told.

A chair may make exceptions for their own meeting.
"""
EXEMPTIONS = {
    "bug": "Leave any item of the kind bug entirely alone, as those are dealt with in triage.",
    "urgent": "Leave any item of urgent priority entirely alone, as I chase those myself.",
    "customer": "Leave any item that is also labelled customer entirely alone, as I handle those.",
}
JOBS = ("Build", "Rework", "Polish", "Simplify")
OPENING = "Good afternoon. We will go round the list quickly, as the room is wanted after us."
CLOSING = "Thank you. I will have the list tidied up."
ASKS = ("Where are we with {thing}?", "Next is {thing}.", "Any news on {thing}?")
FINISHED = (
    "The work on {thing} is all finished. I just have not ticked it off.",
    "I wrapped up {thing} this morning, so that is all finished, whatever the board says.",
)
NEARLY = (
    "I would call {thing} as good as done, but the last test still fails, so I need a few days.",
    "I thought that {thing} was done, but a case turned up that I have yet to handle.",
)
UNFINISHED = (
    "I have not got far with {thing}, sorry.",
    "Still working on {thing}.",
    "Other things got in the way of {thing}.",
)
