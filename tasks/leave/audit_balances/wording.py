POLICY = """
Take none of a balance's stored figures on trust, nor the day count on a request, except the days \
carried over, which are checked at the year end.

## What should remain

1. **The allowance.** The leave days of the person's position, times the days a week that they \
work, over five. For someone who started this year it is also pro rata to the calendar days from \
their first day to 31 December. Round up once, at the end.
2. **Plus the days carried over.**
3. **Plus extra days.** These are this year's rows of "{register}" in the drive, and any grant for \
this year that the Head of People has emailed to {mailbox}. Nobody else can grant days.
4. **Less the days taken or booked.** Count this year's approved annual leave again from its \
dates, past and future. Leave out weekends, regular days off, the office's public holidays, and \
days that are also approved sick leave.

## Correcting a balance

Change only the adjustment, so that the days remaining come out right. You may explain it in the \
balance's note. Never cancel or rebook a request, change someone's terms, or touch a balance whose \
days remaining are right.
"""
REASONS = ("Weekend work", "Long service", "Moving house", "Cover over the holidays", "Jury duty")
GRANTS = (
    "I am granting {name} {days} extra days of leave this year. It is not in the register, as I "
    "cannot open it from here.",
    "For the record, since I have not added it to the register: {name} gets {days} extra days this "
    "year for the launch weekend.",
)
PROMISES = (
    "I have told {name} to take {days} extra days this year for all the late nights. Please add "
    "them.",
    "{name} has earned {days} extra days, in my view, and I have said so. Could the balance show "
    "that?",
)
