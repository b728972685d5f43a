"""The policy on moving a first day."""

TITLE = "Moving a first day"
POLICY = """
When a hire cannot start as planned, their manager agrees with them from when they are free. The \
People team does the rest.

## The new first day
It is the earliest weekday, from the one on which they are free, that is not a public holiday in \
their office and on which their manager is not on approved leave.

## HR
- Cancel any leave of theirs that would now begin before the first day. Later leave stands.
- Move the first day. Probation, starting pay and the checklist follow by themselves.
- A fixed term keeps its length: its end moves by the same number of calendar days, whatever day \
of the week that gives.

## Calendar
- Move each meeting that was arranged for them alone, and do not book it anew. It keeps its place \
in their first days, so that one on their third working day stays on their third. Weekends and \
their office's public holidays are not working days. It also keeps its length, and its time on \
their office's clock. Hosts sort out any clash of their own.
- The induction is shared with other starters, and does not move. Take them off theirs, and \
invite them to the first one in their office that is held on or after the new first day.

## Telling people
- A welcome is waiting to be posted in chat. Keep that message, and set it for the new first day, \
at the same time on their office's clock.
- Email the hire their new first day. They cannot open their company mailbox yet, so use the \
personal address from which they last wrote.

The calendar tells the hosts, and nobody else needs an announcement.
"""
