format: 1
family: recruiting
summary: Chase only the late scorecards, wait for them, and move on the candidates whom the policy then allows.
services: [recruiting, chat, wiki, calendar, directory]
traits: [cross_system, moving]
brief: true
min_people: 100
actor: "{recruiter.id}"
requester: "{manager.id}"
answer:
  advanced: {type: list, description: The ids of the applications that you moved to offer.}
  waiting: {type: list, description: "The ids of the job's active applications that, at the end, still lack a scorecard for an interview that has taken place, late or not."}
prompts:
  - >-
    I want to get to offers for {job.title} in {job.office}. Please chase the scorecards that are
    late under the hiring policy, for people still in the running: one direct chat message to each
    interviewer, naming all the candidates they are late on. Don't bother anyone who is out of
    office today. Give it two hours, then move to the offer stage everyone who has had a panel and
    whom the policy allows. Reject nobody and draft nothing. Who moved, and who is still waiting?
  - >-
    Missing scorecards are holding up my {job.title} search in {job.office}. For its active
    applications, send each interviewer who is overdue by our policy a single direct message in
    chat that names the candidates concerned, unless their calendar has them away today. Two hours
    after that, advance to offer all who have had their panel and may go forward. The others stay as
    they are, and I will see to the offers. Tell me who advanced and who still lacks a scorecard.
