format: 1
family: workspace
summary: Bring a bash script that deletes readings it failed to archive back to its written contract, failure paths included.
split: test
services: [workspace]
actor: "{engineer.id}"
requester: "{manager.id}"
prompts:
  - >-
    The last monthly run of bin/archive deleted readings that never made it into an archive, and
    I no longer trust the rest of it either. Please make it keep every promise in docs/archive.md.
    Don't run it on the real spool or archive: the scheduled job will, once you are done.
  - >-
    We lost a customer's readings to bin/archive last month, so its job is paused. Before I turn
    that back on, the script has to do all that docs/archive.md says, on bad days as well as good
    ones. Can you see to it? The real spool and archive are to stay just as they are for now.
