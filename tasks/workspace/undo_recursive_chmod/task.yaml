format: 1
family: workspace
summary: Restore an application's file modes after a recursive chmod, from its release's manifest, a policy and its exceptions.
split: test
services: [workspace]
actor: "{engineer.id}"
requester: "{manager.id}"
prompts:
  - >-
    Someone ran a recursive chmod over one of the applications on this machine last night. Please
    find out which, and give every file and folder of it the mode that our permissions policy
    calls for. The policy is in docs. Leave the other application alone, even where it is off.
  - >-
    Last night's attempt to cure a permissions error with chmod -R has flattened the modes of a
    whole application under srv. I need that application, its own folder included, exactly as the
    policy in docs would have it. Whatever the command did not reach is for another day.
