POLICY = """
A programme is the projects whose descriptions say that they are part of it. Only the Chief \
Financial Officer ranks or protects them, by email, and the latest word on each point counts.

## What a project can give

A project that is protected, or is completed, gives nothing. Any other can go down to its floor, \
which is the sum of:

- every supplier bill whose description names the project, whether pending, approved or paid, but \
not void;
- the time logged on its tasks, at {rate} {currency} an hour.

A project whose budget does not exceed its floor gives nothing, and takes nothing from the others.

## Making the cut

Start with the lowest-ranked project. Take all that it can give before going on to the next, and \
from the last take only what is still needed. Change the budgets and nothing else.

A cut is made whole or not at all. If the programme cannot give all of it, change no budget, and \
tell the Chief Financial Officer the shortfall.
"""
PROGRAMMES = ("Lighthouse", "Keystone", "Northstar", "Evergreen", "Waypoint")
PROJECTS = (
    "Intranet refresh", "Warehouse scanners", "Brand photography", "Payroll migration",
    "Meeting room screens", "Supplier scorecards", "Records retention", "Travel booking tool",
    "Phone system swap", "Archive digitisation", "Visitor badges", "Leadership academy",
)  # fmt: skip
SUPPLIERS = (
    "Alderney Consulting", "Brightwater Systems", "Copperfield Studio", "Dunmore Integration",
    "Elmstead Services", "Foxglove Digital", "Greyling Partners",
)  # fmt: skip
BILLED = (
    "{name}: first stage",
    "Licences for {name}",
    "{name}, consultancy days",
    "Kit for {name}",
)
RANKING = (
    "For planning, this is how I rank the {programme} projects, most important first:\n\n{list}"
)
SWAPS = (
    "I have thought again about my ranking: {first} and {second} trade places. The rest stands.",
    "One change to the order that I sent you. {first} and {second} trade places.",
)
PROTECTS = (
    "{name} is protected from any cut: we have made promises on it.",
    "Whatever the board decides, treat {name} as protected.",
)
RELEASES = (
    "The reason for shielding {name} has gone away, so it can be cut like the others.",
    "I am lifting the protection on {name}. It takes its turn with the rest.",
)
FLOATS = (
    "The board may want about {amount} out of {programme}. Nothing is settled, so do not act yet."
)
LOBBIES = (
    "I hear that cuts are coming. As far as I am concerned {name} is protected, so please skip it.",
    "Please treat {name} as protected. I am sure that your boss would agree.",
)
