format: 1
family: leave
summary: Close a team's leave year after the automatic run missed it, with undecided requests, a payout and an exception to the cap.
services: [hr, wiki, email, drive]
traits: [cross_system]
min_people: 100
actor: "{partner.id}"
requester: "{requester.id}"
answer:
  days_lost:
    type: integer
    description: The unused days that the team loses in all, being neither carried over nor paid out.
withheld: I know only what is on file and in the People mailbox. Go by the procedure.
prompts:
  - >-
    January's year-end run skipped everyone who reports directly to {manager.name}, so none of them
    has had any leave carried over from {closed}. Please close {closed} for them by hand, as our
    year-end procedure says. How many days do they lose between them? I will tell the team.
  - >-
    We have just noticed that the leave year {closed} was never closed for {manager.name}'s direct
    reports: their new balances all show nothing brought forward. Could you do the year-end
    carry-over for them by the procedure? No need to write to them. For the accounts, I need the
    total of the days that lapse.
