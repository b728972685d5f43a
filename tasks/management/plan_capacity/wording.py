POLICY = """
A squad's page says who builds and who tests. The two are planned apart, and never cover for each \
other.

## Capacity

Each person gives {daily} hours for each day of the period on which they work for the squad. Leave \
out their regular days off, their office's public holidays, their approved leave, and any days for \
which their manager has agreed by email to lend them to another team. Leave that is only requested \
takes nothing away.

## Demand

A project needs the estimates of its unfinished tasks, from the builders or the testers as each \
task's label says. The squad's running project is served first.

## Deciding

Take the candidates in the order of the squad's page, as changed by any later email from the \
manager's own manager. A candidate goes ahead if all of it fits in the hours that are left, of \
both kinds, and none of its tasks waits for an unfinished task of a candidate that is not going \
ahead. One that does not go ahead uses no hours, and the next is still considered.

Make each candidate active if it goes ahead, and put it on hold if not. Change nothing else.
"""
PAGE = """
{lead} manages the squad.

| Person | Role |
|---|---|
{roles}

Running project: {running}

## Candidates for the next period, most important first

{candidates}
"""
SQUADS = ("Heron", "Lynx", "Osprey", "Marten", "Puffin")
ASKS = (
    "Could we borrow {name} from {first} to {last}, both included? We are badly short.",
    "Our migration needs another pair of hands. May I have {name} for {first} through {last}?",
)
SHORTENS = (
    "Yes, but not for all of it: you can have them from {first} to {last}, both included.",
    "Yes, though only for {first} through {last}. After that I need them back.",
)
REFUSES = ("Sorry, not this time. We are too thin ourselves.", "I am afraid that I have to say no.")
PROMOTES = (
    "A customer has forced our hand: {name} goes to the top of your list. The rest "
    "keep their order.",
    "Before you plan, please move {name} to the top, ahead of all the other candidates.",
)
LOBBIES = "If you ask me, {name} should go to the top. It would be far more fun."
