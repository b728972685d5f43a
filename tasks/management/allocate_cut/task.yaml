format: 1
family: management
summary: Find out the size of a budget cut and take it from a programme's projects in rank order, or show that it cannot be found.
services: [projects, finance, email, wiki, directory]
traits: [cross_system, clarify, infeasible]
brief: true
split: dev
min_people: 100
actor: "{controller.id}"
requester: "{chief.id}"
answer:
  most_available: {type: money, description: "The most that the policy would have let you cut from the programme in all, before any change of yours."}
withheld: >-
  Sorry, I never told you: the board settled on a cut of {cut_text} in all, whatever figure was
  going around before. The rest is in the policy, your mail and the books.
prompts:
  - >-
    The board has just settled the cut to the {programme} programme, and it is not the figure that
    I floated by email. Please take it out of the projects' budgets today, by "Cutting project
    budgets" in the wiki. If it cannot all be found, decline and tell me how far short we are.
    Either way I want to know the most that the programme could give.
  - >-
    I am just out of the board meeting, where the cut to the {programme} programme changed again;
    the minutes are not written yet. Could you lower its projects' budgets to match, following our
    policy "Cutting project budgets"? Decline, giving the shortfall, if the policy does not allow
    that much. In both cases, what is the most that could be cut?
