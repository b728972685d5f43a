"""What the old pages say, and what people say about them."""

POLICY = """
A space's owner retires its outdated pages by giving notice in chat, with a list and a deadline.

## At the deadline

Archive each page on the list, no sooner than the deadline, unless one of these saves it:

- Its text has been edited since the notice, by anyone. A change of labels is not an edit.
- {who} has asked to keep it, in a comment under the page or in the
  notice's thread, and has not taken that back in either place. Nobody else's wish counts.
- A policy that is in force refers to it by its id.

Leave a saved page as it is, and likewise any page that was not on the list, however old.
"""
ENTITLED = {False: "The page's own owner", True: "The page's owner, or that owner's manager,"}
PAGES = {
    "Mounting a gateway in a cold room": "Fix it outside the door, and run the aerial through.",
    "Site survey checklist": "Count the rooms, find the sockets, and photograph each ceiling.",
    "Booking a cherry picker": "Ring the hire firm a week ahead, and confirm the floor loading.",
    "Van stock list": "Carry spare batteries, brackets, cable ties and one gateway.",
    "Labelling sensors": "Print the room's name and the serial number, and wipe the case first.",
    "Working in a clean room": "Gown up, bag the tools, and sign the visitors' log.",
    "Handover to the site lead": "Show them one test alarm, and have the form signed.",
    "Signal test with the old meter": "Hold it at head height, and note the weakest corner.",
    "Parking at city sites": "Ask for a permit the day before, and keep the ticket.",
    "Replacing a probe cable": "Switch off, cut back to clean wire, and seal the gland.",
    "Night work in supermarkets": "Report to the duty manager, and keep the aisles clear.",
    "Returning hired tools": "Clean them, photograph them, and get a receipt.",
    "Freezer battery swaps": "Warm the sensor in a bag, so that no frost forms inside.",
    "Drilling through panels": "Ask where the pipes run, and seal both faces afterwards.",
    "Packing for an overseas install": "List every serial number for customs.",
    "Ladder inspections": "Check the feet and the rungs, and renew the tag.",
}
KEEP = (
    "Please keep {page}, the new starters still use it.",
    "I would like to keep {page}. It is old, but it is still right.",
    "Let's keep {page}: I sent someone to it only last month.",
)
LET_GO = (
    "On second thoughts, {page} can go. I have copied out what I needed.",
    "Forget what I said: {page} can go after all.",
)
AGREED = ("No objection from me, {page} can go.", "I had forgotten that {page} existed. It can go.")
REFERRING = "Before any work at a customer's site, read {title} ({key}), and wear your badge."
