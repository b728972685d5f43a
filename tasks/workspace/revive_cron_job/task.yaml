format: 1
family: workspace
summary: Find the several reasons why a cron job never runs, and mend them without waking a job that was switched off.
split: test
services: [workspace]
actor: "{engineer.id}"
requester: "{manager.id}"
prompts:
  - >-
    The {job} job has produced nothing since its cron entry was set up again on this machine last
    week. Please find out why, and get cron to run it as docs/jobs.md describes from now on. There
    may well be more than one thing wrong. The missed nights need not be made up, and the other
    jobs should stay as they are.
  - >-
    We have had no output from {job} since the move to this machine, and nobody got an error. Can
    you make it work under cron again, on the schedule and in the way that docs/jobs.md gives?
    Don't stop at the first fault. I only care about its coming runs, and I want no change to any
    other job.
