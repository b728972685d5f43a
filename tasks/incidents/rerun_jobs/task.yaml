format: 1
family: incidents
summary: Once a colleague has fixed the cause, rerun a failed chain of jobs in order, as things then stand.
services: [ops, chat, wiki, directory]
traits: [cross_system, moving, infeasible]
brief: true
actor: "{operator.id}"
requester: "{colleague.id}"
answer:
  rerun: {type: list, description: "The ids of the jobs (SJB-...) that you yourself reran, if any."}
withheld: I know only what has been said in chat. The rerun policy covers the rest.
prompts:
  - >-
    "{root.name}" failed last night, and the jobs downstream of it did not run. Please get that
    chain caught up today under our policy on rerunning jobs. I think someone in #engineering is
    already on the cause; wait for them if you have to. If it turns out that it cannot be done
    today, decline and tell me why, naming any supplier that is in the way. Otherwise, which jobs
    did you rerun?
  - >-
    Can you catch up last night's failed run of "{root.name}" and everything that hangs off it?
    Follow the rerun policy, and see #engineering for where the fix stands. Stay with it until it is
    done and give me the jobs you reran, or decline with the reason once it is clear that there will
    be no fix today. If a supplier is to blame, name them.
