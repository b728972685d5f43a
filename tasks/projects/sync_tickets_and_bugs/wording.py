POLICY = """
One error code is one fault, and has one bug in the product's project, however many customers \
meet it. Go by the code that the customer last gave, anywhere on the ticket. A ticket without a \
code is not a fault: leave it alone.

## For each unresolved ticket with a code

1. Its fault's bug lists it, even if that bug is done. Where a bug was cancelled as a duplicate, \
use the one that replaced it, and leave the cancelled one as it is. Never take a ticket off a bug.
2. If the fault has no bug, file one with the code in its title. It goes in the backlog, unassigned.
3. A new bug gets the priority of its most pressing unresolved ticket. Raise an unfinished \
bug to that priority too, but never lower one.

## When the bug is done

Its note says which version has the fix. Releases are announced in the project's channel, and so \
are withdrawals.

- If that version is not out, or was withdrawn, wait: tell the customer nothing yet.
- If a customer still has the fault on that very version, put the bug back to todo, and leave its \
tickets as they are.
- Otherwise reply on each ticket, naming the version to update to, and resolve it. Do not close it.

Send no other replies, and change nothing else on tickets. Nothing needs posting in the channel.
"""
FAULTS = (
    ("Cannot sign in", "It throws us out straight after the password screen"),
    ("Export stops halfway", "The export gets to about half and then gives up"),
    ("Photos will not upload", "Every photo that we attach spins and then fails"),
    ("Blank page for our sites", "The list of sites comes up empty"),
    ("Settings are not saved", "Whatever we change is gone after a restart"),
    ("Search finds nothing", "Searching fails even for things that we can see"),
    ("Invitations bounce", "New colleagues cannot accept their invitation"),
    ("Printing fails", "Nothing comes out when we print a summary"),
    ("Sync never finishes", "It says that it is syncing all day long"),
    ("Crash on start", "It closes by itself a second after opening"),
)
REPORTS = (
    "{symptom}. The message on screen is {code}.",
    "{symptom}, with error {code}. Could you look into it?",
    "We keep getting {code}. {symptom}.",
)
LATE_CODE = ("I have caught the message now: {code}.", "You asked for the code. It is {code}.")
MISREAD = ("Sorry, I copied the wrong line before. Ours is {code}.", "Correction: it reads {code}.")
STILL = (
    "We are on {version} and still get {code}.",
    "Any news? It happened again today, {code} as before. The About screen says {version}.",
)
ACKNOWLEDGED = ("Thank you for letting us know. I am looking into it.", "Thanks, I am on it.")
QUESTION = ("Adding a second administrator", "How do we give a colleague the same rights as mine?")
RELEASED = ("{version} is out for all customers.", "Release done: {version} is out.")
WITHDRAWN = (
    "We have withdrawn {version}: it corrupts drafts. The download is {stable} again.",
    "Bad news, {version} is withdrawn until further notice. {stable} stays the one to use.",
)
UPCOMING = ("{version} is on staging, and should go out next week.", "Still testing {version}.")
