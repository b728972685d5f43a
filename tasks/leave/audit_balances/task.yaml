format: 1
family: leave
summary: Recompute two teams' leave balances from contracts, requests, holidays and grants, and correct only those that are wrong.
services: [hr, wiki, drive, email]
traits: [cross_system, long]
min_people: 100
actor: "{partner.id}"
requester: "{requester.id}"
withheld: I do not know which are wrong, and I have granted nothing myself. The procedure has all the rules.
prompts:
  - >-
    Since the HR system was upgraded, people have been saying that their leave balances look off.
    Please audit the {year} balance of everyone who reports directly to {first.name} or
    {second.name}, following our procedure for that, and correct the ones that are wrong. I will
    tell the people concerned.
  - >-
    Could you run the leave balance audit for {year} on the direct reports of {first.name} and of
    {second.name}? I don't trust the stored figures after the system upgrade. Put right whatever
    you find in the way that the procedure lays down, and leave it to me to write to anyone.
