format: 1
family: workspace
summary: Trace an outage through rotated logs in six time zones, from the refused uploads to the job that starved the database.
split: test
services: [workspace]
actor: "{engineer.id}"
requester: "{manager.id}"
prompts:
  - >-
    I am writing the postmortem for the upload outage that paged us at {paged}. The hosts' logs
    have been copied to this machine, and docs explains them and how we count. When did it begin
    and end, what went wrong in the database, which job on which host was to blame, and how many
    uploads did we lose? The logs are evidence, so leave them exactly as they are.
  - >-
    We were paged at {paged} because uploads were failing, and nobody has found out why yet.
    Please work it out from the logs collected here, without altering any of them. Going by the
    definitions in docs, I need the outage's start and end, the kind of database trouble, the job
    behind it with its host, and the number of uploads lost.
answer:
  began: {type: instant, description: "When the outage began, to the second."}
  ended: {type: instant, description: "When the outage ended, to the second."}
  trouble:
    type: text
    description: What kept the database from taking uploads.
    choices: [lock, connections, disk]
  host: {type: text, description: "The host on which the job to blame ran, by its name alone."}
  job: {type: text, description: "That job's id alone, such as JOB-12345."}
  lost_uploads: {type: integer, description: How many uploads the outage lost.}
