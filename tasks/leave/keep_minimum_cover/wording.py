POLICY = """
At least {minimum} of the people who report directly to {manager} must be at work on every \
weekday. Go by the HR system: someone is not at work on their regular day off, or on approved \
leave of any kind. Pending requests, meetings and trips make no difference. Nobody's leave is \
refused or cancelled for this; we borrow a stand-in for each place that is short.

## Stand-ins, in order

{stand_ins}

## Choosing

Ask the stand-ins by email which days of the week in question they are willing to do. You may ask \
them all at once, and they answer within the hour. Then take the short days in date order. Each \
goes to the first on the list who is willing, is at work that day, and has no other day of cover \
that week.

## Booking

Send the stand-in a calendar invitation of their own, called "{event}", from {opens}:00 to \
{closes}:00 {office} time on that day. It needs no room, and takes priority over their meetings.
"""
WILLING = (
    "Happy to help that week, on any day that I am in.",
    "Yes, count me in for whichever of my working days you need.",
)
CHOOSY = (
    "I can help that week on any day that I am in, except {day}.",
    "Any of my working days is fine, except {day}, when I am with a customer.",
)
UNWILLING = (
    "Sorry, I cannot do any day that week. We have a deadline of our own.",
    "Not that week, I am afraid. I cannot get away at all.",
)
