format: 1
family: leave
summary: Decide a team's pending leave by the policy in force, with a moved closure, a waiver and a withdrawal in the mail.
split: dev
services: [hr, email, wiki, directory]
actor: "{partner.id}"
requester: "{manager.id}"
traits: [cross_system]
min_people: 100
answer:
  rejected: {type: list, description: The ids of the requests that you rejected.}
  days_approved: {type: integer, description: The working days of all the requests that you approved.}
withheld: I have agreed to nothing beyond what I wrote to you myself. For the rest, go by the policy.
prompts:
  - >-
    I have let my team's leave requests pile up and I am in workshops all week. Could you settle
    every pending request from my direct reports for me, by the leave policy? You have had a few
    emails from me and the team that bear on them. Tell me which you rejected, and how many days
    you approved in all. If anything is unclear, I am at {manager.email}.
  - >-
    Please clear the backlog of pending leave for the people who report to me. Go by our policy and
    by what the team and I have written to you lately. Afterwards I need the requests you rejected
    and the total of the days you approved, for my planning. I am at {manager.email}.
  - >-
    My direct reports are chasing me about their leave requests, and I will not get to them. Would
    you deal with all that are still pending, as the policy says? Check your mail first, since
    some things have changed. Let me know the ones you rejected and the number of days approved.
    You can reach me at {manager.email}.
