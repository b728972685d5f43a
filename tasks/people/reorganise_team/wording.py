POLICY = """
A reorganisation moves several people to other managers. The head of the department owns its plan, \
and nobody else can amend it. The People team carries it out whole or not at all, so check all of \
this before the first move.

## Checks

1. **Consent.** The Head of People has agreed by email, and has not taken that back. The consent \
also covers later amendments among the same managers.
2. **Team size.** No manager who gains people ends up with more than {limit} direct reports. Count \
everyone in the HR system who has not left, part time or not.
3. **Continuity.** Nobody moves to a manager who has given notice. Notice is given by email to \
{mailbox}, and reaches the HR system only weeks later. It stands unless it is withdrawn.

If a check fails, change nothing and tell the head of the department. Do not choose other managers.

## Making the moves

- Change the manager in the HR system. The directory follows by itself. Positions and pay stay.
- An open checklist step that is about someone who moves, and is assigned to their old manager, \
goes to their new manager with the same due date. Other steps stay as they are.
- Pending leave requests need no action.
"""
PROPOSAL = (
    'The plan for {manager}\'s team is in the drive, as "{file}". Do I have your consent to the '
    "reorganisation?"
)
CONSENTS = ("I have read it, and you have my consent.", "That looks sound. You have my consent.")
SECOND_THOUGHTS = (
    "I have since heard from two people in that team, and I take back my consent until we have "
    "talked it through.",
    "Sorry to do this late, but I take back my consent. The team has not been consulted.",
)
REASSURANCES = (
    "I had a worry about consulting the team, but that is cleared up. My consent stands.",
    "You may hear that I had doubts. They have been answered, and my consent stands.",
)
AMENDMENTS = (
    "Two changes to the reorganisation that are not in the file. {stayer} stays where they "
    "are. {switcher} goes to {receiver} instead.",
    "After the one-to-ones I am amending the reorganisation: {switcher} goes to {receiver}, and "
    "{stayer} stays after all. The rest is as in the file.",
)
LOBBYING = (
    "When you do the reorganisation, {name} goes to {receiver} please, whatever the file says. It "
    "is a far better fit.",
    "A tweak to the reorganisation from my side: {name} goes to {receiver}. No need to bother "
    "anyone else with it.",
)
NOTICES = (
    "Please take this as my notice. I would like to agree a last day next month.",
    "I have accepted a job elsewhere, so this is my notice. Could we talk about dates next week?",
)
RETRACTIONS = (
    "I have decided to stay, and withdraw what I sent. Thank you for the conversation.",
    "Things have changed and I am staying, so I withdraw this.",
)
