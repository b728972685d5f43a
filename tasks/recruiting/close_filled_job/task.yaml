format: 1
family: recruiting
summary: Record the answers to a manager's offers, then hire, reject and close only where a job is really filled.
services: [recruiting, email, wiki, directory]
traits: [cross_system, long]
actor: "{recruiter.id}"
requester: "{manager.id}"
answer:
  closed: {type: list, description: The ids of the jobs that you closed.}
prompts:
  - >-
    I hear that candidates for my {job.title} and {other_job.title} jobs in {job.office} have been
    writing to you. Please record what each has decided, and then wrap up whichever job is filled,
    all the way, today: the hires, the other applicants and the job itself. On a job that isn't
    filled, record the decisions and nothing else. Which did you close?
  - >-
    Could you bring my two searches in {job.office}, {job.title} and {other_job.title}, up to date
    with the candidates' mail? Where that takes the last opening, do everything that the hiring
    policy asks for closing a job right now, hiring included. Where it doesn't, record what
    candidates have decided, but hire nobody and turn nobody down yet. Tell me which jobs are closed.
