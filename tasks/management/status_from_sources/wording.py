POLICY = """
A programme is the projects whose descriptions say that they are part of it.

## The forecast

A project's forecast is the latest of the days on which its unfinished tasks are expected. For \
each task, use the first of these that exists:

1. If its description says that a supplier does the work, the last day that the supplier gave.
2. The last day that its assignee gave, on the task, in chat or by email.
3. Its due date in the tracker.

Nobody else's opinion counts, not even that of the project's lead.

## Health

| Forecast, against the project's due date | Health |
|---|---|
| On or before it | on_track |
| Up to {margin} calendar days after it | at_risk |
| Later | off_track |

## The report

Set each project's health, and replace its status note with one that gives the forecast day. Then \
send one email that names every project with its health and forecast day. Move no dates in the \
tracker, and do not chase people or post in their channels: the report goes by what they have said.
"""
PROGRAMMES = ("Harbour", "Meridian", "Juniper", "Compass", "Tideway")
WORK = (
    "the data migration", "the penetration test", "the load test", "the translations",
    "the payment integration", "the accessibility fixes", "the user manual", "the pilot rollout",
    "the backup drill", "the licence audit", "the sign-on change", "the archive import",
    "the training videos", "the network upgrade", "the price tables",
)  # fmt: skip
SUPPLIERS = ("Ashgrove Digital", "Corvid Labs", "Penhallow Services", "Stannard Consulting")
EXPECTS = (
    "I now expect to finish {work} on {day}.",
    "Where I am with {work}: it will be done on {day}.",
    "Having gone through what is left of {work}, my date is {day}.",
)
SUPPLIES = (
    "We have had to reschedule, and will complete {work} on {day}.",
    "Our team will now deliver {work} on {day}.",
)
HOPES = (
    "I am sure that we can talk them into finishing {work} by {day}.",
    "Whatever they wrote, I reckon that {work} will be in by {day}.",
)
CHEERS = (
    "All green from my side. I am telling everyone that {work} lands on {day}.",
    "No worries here: count on {day} for {work}.",
)
GLOOM = (
    "I have a bad feeling about {work}. I would not be surprised by {day}.",
    "Between us, I doubt that we will see {work} before {day}.",
)
PENDING = (
    "Still {day} for {work}, but a big trial is running. I will post here when it "
    "ends, later today.",
    "For now my date for {work} is {day}. I will know more in an hour or so, and will say here.",
)
NOTES = ("No concerns.", "Going to plan.", "A few things to watch, nothing serious.")
