POLICY = """
Managers review their goals late in each calendar quarter, in the tracker.

## The figure

Count what the goal's metric says, in the system that holds it, whatever its owner has entered or \
told you. Only for a metric that is reported by its owner, take their latest figure by email.

## Changes

A target changes, or a goal is dropped, only if the reviewing manager's own manager has agreed to \
it by email. Enter such a change at the review. A dropped goal gets that status and keeps its \
figures.

## The status

Progress is the share of the way from the start value to the target, which may be downwards.

| Progress | Status |
|---|---|
| 100% or more | achieved |
| From {good}% | on_track |
| From {fair}% | at_risk |
| Less | off_track |

Nothing is missed until the quarter is over. Review a goal after the goals that serve it. Leave \
titles as they are, and correct no records in the sources.
"""
RELEASES = "tasks in its project labelled release that were done this quarter"
BUGS = "unfinished bugs in its project"
RESEARCH = "hours logged this quarter on its project's tasks labelled research"
TICKETS = "tickets tagged {tag} that were opened this quarter and are resolved or closed"
INTERVIEWS = "customer interviews held, as reported by its owner"
PARTNERS = "partners trained, as reported by its owner"
ROLL_UP = "goals directly under this one that are on track or achieved"

FAULTS = ("Crash in {}", "Wrong totals in {}", "Slow loading of {}", "Layout broken in {}")
STUDIES = ("Watch customers at work", "Analyse the survey", "Test the prototype")
QUESTIONS = (
    "Where did the export button go?", "Cannot find our second site", "Invitation has expired",
    "How do we change the language?", "Report shows the wrong week", "Need a second login",
)  # fmt: skip
COUNTED = (
    "Quick update: I am at {count} interviews.",
    "For your review, I make it {count} so far.",
)
RECOUNTED = (
    "I had counted some no-shows, sorry. The true number is {count}.",
    "My last figure had a few people in it twice. It should be {count}.",
)
BOASTS = (
    "No need to count for this one, we are at {count} by my reckoning.",
    "You can put down {count} for this. It has been a good quarter.",
)
PLEAS = (
    "We lost weeks to the outage. Could the target for this goal be {target} instead?",
    "The target was set before the team shrank. May we change it to {target}?",
)
AGREED = ("Agreed, {target} it is.", "Agreed. Please put {target} in at the review.")
COUNTERED = (
    "Not that far. Agreed at {target}, and no easier.",
    "Agreed in part: make it {target}.",
)
REFUSED = ("No, I would rather see an honest miss. It stays.", "Sorry, that target stays as set.")
DROPS = (
    "We are pausing the partner scheme, so please drop this goal at your review.",
    "This no longer fits the plan for the year. Please drop this goal.",
)
