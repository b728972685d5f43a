format: 1
family: lifecycle
summary: Extend a fixed term with its pay and expiring access, unless earlier service or the funding ends it sooner.
services: [hr, directory, drive, email, wiki]
traits: [cross_system, infeasible]
brief: true
split: dev
actor: "{partner.id}"
requester: "{manager.id}"
withheld: >-
  I want the extension that I last wrote to you about, and no shorter one for now. If the policy
  does not allow it, change nothing and tell me why.
answer:
  latest_allowed:
    type: date
    description: The latest last day that the policy would allow as things stand. Give it whether or not you extend.
prompts:
  - >-
    Please extend the fixed-term contract of {contractor.name} on my team for as long as I last asked
    by email, and do whatever else our policy on fixed terms attaches to that. You have administrator
    rights for the access side. If the policy does not allow all of it as things stand, change
    nothing and decline, telling me why. Either way, how far could we go at most?
  - >-
    I would like to keep {contractor.name} beyond the end of the present contract; the details are in
    your mail. Could you put the extension through everywhere under the policy on fixed terms, using
    your administrator rights where needed? Don't shorten it or wait for anyone: if it can't be done
    now for as long as I asked, leave everything alone and decline with the reason. In both cases, give me the
    latest end date that would be allowed.
