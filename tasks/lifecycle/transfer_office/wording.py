"""The policy on moving between offices."""

TITLE = "Moving between offices"
POLICY = """
The People team puts an approved move through on the day itself, in every system. Nobody can ask \
for an exception by email.

## Position and manager
They take the position with the same title and department in the new office. They report to \
whomever their former manager last named to us in writing.

## Pay
They keep their place in the band. Take how far up the old office's band their salary is on the \
day, as a fraction of the distance from bottom to top, and go the same fraction up the new \
office's band. Round up to a multiple of {step}. Exchange rates play no part.

A pay change that is already entered for a later date is in the old currency, and would overwrite \
the new salary. Convert it in the same way and enter it again, with the same date and reason.

## Benefits
The commuter plan belongs to the old city, so they leave it as of the day of the move. Other \
plans carry on.

## Groups
They leave the group of the old office and join that of the new one. Other groups and their apps \
stay.

## Meetings
A meeting or series is local if it has a room in the old office and no call link as its location. \
For each local one that is not yet over:

- If they are invited, take them off it.
- If they organise it, make their former manager the organiser, and change nothing else.

Leave their other meetings alone. Invite them to the new office's newcomers' coffee, for the \
whole of the series that is now running. Team meetings and one-to-ones are for the new manager to \
arrange.

## What needs no action
Leave is recounted by the HR system. They keep their laptop, and update their own phone number \
and working hours.
"""
