format: 1
family: projects
summary: Carry a late delivery through a plan's dependencies, lags and holidays, unless that would break a promised date.
services: [projects, email, wiki, hr]
traits: [cross_system, infeasible]
brief: true
actor: "{lead.id}"
answer:
  handover_on: {type: date, description: "The day on which the handover milestone falls once the slip is carried through, whether or not you changed the plan."}
withheld: All that I know is in my mail and the tracker. I cannot make exceptions to the policy.
prompts:
  - >-
    {supplier} has emailed me that the {goods} for "{project.name}" will be late. Please put the
    delivery on its new day in the tracker and move whatever has to move because of it, by our
    policy "When a task slips". If that policy does not let us replan, decline and tell me the
    dates that clash. Either way, when does the handover land?
  - >-
    The {goods} from {supplier} will not come on time; it is all in my inbox. Could you replan
    "{project.name}" and anything else that depends on that delivery? "When a task slips" in the
    wiki says how. Should it rule the replanning out, decline, giving the dates at issue. I need
    the resulting handover day in both cases.
