format: 1
family: crm
summary: Update a salesperson's stages and close dates from recorded calls and the mail that followed.
services: [crm, notes, email, wiki, directory]
actor: "{rep.id}"
traits: [cross_system, long]
brief: true
quiet: [email]
prompts:
  - >-
    I have been on calls solidly since {since} and have not touched the CRM. They were all recorded,
    and a few customers have emailed since. Please bring my open deals up to date for the pipeline
    review, following our rules on keeping deals current.
  - >-
    Pipeline review is tomorrow and my opportunities are stale. Can you go through my call
    recordings from {since} on, and whatever the customers wrote afterwards, and update the deals
    the way the policy on keeping deals current wants?
