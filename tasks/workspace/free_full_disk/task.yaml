format: 1
family: workspace
summary: Clear a full disk of exactly what the retention policy lets go, and run the job that had no room.
split: test
services: [workspace]
actor: "{engineer.id}"
requester: "{manager.id}"
prompts:
  - >-
    The disk on this machine is full, and last night's bin/reindex failed because of it. Nobody has
    applied the retention policy in docs for months. Please remove everything that it says must go
    as of today, and nothing else, and then build the index.
  - >-
    We have no space left here, so bin/reindex cannot write its index. Don't just make enough room:
    carry out the whole retention policy (see docs) as it stands today, keeping all that it does not
    tell you to delete. Once that is done, run the job again.
