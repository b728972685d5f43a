format: 1
family: workspace
summary: Get a service to start after a botched edit of its layered settings, with the approved change in effect.
split: dev
services: [workspace]
actor: "{engineer.id}"
requester: "{manager.id}"
prompts:
  - >-
    The reading relay has refused to start since {change} was applied by hand last night. Please
    get it to pass its start-up check with that change in effect as approved, and with every other
    setting as it was before. Its README is in docs. I will restart it myself.
  - >-
    Someone made a mess of {change} on the relay, and now its check fails. I don't want a rollback:
    it has to come up with exactly what was approved, and otherwise run as it did before the
    change. See docs for how its settings work, and leave the restart to me.
