format: 1
family: workspace
summary: Find how far a killed SQLite migration got, and finish it with no step done twice and no row lost.
split: test
services: [workspace]
actor: "{engineer.id}"
requester: "{manager.id}"
prompts:
  - >-
    Last night's migration of the fleet database was killed part of the way through, and now it
    won't run again. The service has been stopped ever since. Please bring var/fleet.db up to the
    latest migration, just as if the run had gone through, and lose none of what it held. Go by
    docs/database.md, and don't edit the migrations or their runner. I will start the service.
  - >-
    The fleet service is down because var/fleet.db is stuck in the middle of a migration. I need
    every migration applied to it exactly once and recorded, with all the data that it had when the
    service was stopped. The rules are in docs/database.md. The runner and the migration files must
    stay as they are, and starting the service again is my job.
