POLICY = """
This adds detail to "Tracking project work". Take the steps in this order.

## 1. Make the old sprint true

Read its unfinished tasks' comments and the project's channel. A person's last word counts, \
wherever they said it.

- Mark a task as done if its assignee says that it is live for customers. Merged, or on staging, \
is not done, and nobody can say it for them.
- Cancel a task, with the reason, if the project's product owner has dropped it. Nobody else can.
- Every other status stays as it is.

## 2. Close it

What is still unfinished rolls over to the next sprint.

## 3. Make the next sprint fit

Keep {reserve} hours of its capacity free for bugs. The full estimates of its unfinished tasks, \
rolled over or not, must fit in the rest. Until they do, move tasks to the backlog one at a time: \
the lowest priority first and, among equals, the one that is due latest. Pass over any task that \
has been started, and any that another task in the sprint waits for. Stop as soon as it fits, and \
put nothing back.

## 4. Start it

Keep its planned dates. Tasks keep their assignees, estimates and dates, in the backlog too. No \
announcement is needed: the team sees the board, so post nothing in the channel.
"""
RELEASED = (
    "Good news: {it} is live for all customers.",
    "I shipped {it} first thing today, and it is live in production. Forgot to move the card.",
    "For the record, {it} went out with today's release and is live for everyone.",
)
REVERTED = (
    "I had to roll back {it}; customers do not have it until I find the leak.",
    "Sorry, I spoke too soon about {it}. It is switched off again and needs another fix.",
)
MERGED = (
    "All done on my side: {it} is merged and on staging, waiting for a release slot.",
    "I have merged {it}. It goes to customers once the migration has run.",
)
HEARSAY = (
    "I think {it} is live already? Not mine, but I thought I saw it in a demo.",
    "Someone told me that {it} is live, so that card can probably be closed.",
)
DROPPED = (
    "I am dropping {it}: the customer who asked has found another way.",
    "After the roadmap review I am dropping {it}. Nobody would use it.",
)
REPRIEVED = (
    "Change of plan on {it}: Sales has two deals that need it, so it stays after all.",
    "I take back what I said about {it}. We do want it, so please keep it.",
)
DISLIKED = (
    "Honestly, I would be for dropping {it}. Any objections?",
    "If it were up to me we would be dropping {it}; I cannot see who needs it.",
)
CHATTER = (
    "Staging is slow today, I am looking into it.",
    "Could someone review my open pull request before lunch?",
    "The demo is moving to the small room this week.",
    "The flaky login test is fixed, so rebase if it bites you.",
    "I have put the retro notes in the usual place.",
)
