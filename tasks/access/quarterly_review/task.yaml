format: 1
family: access
summary: Review three apps' grants against use, departments and owners' exceptions, and tell the owners.
services: [directory, drive, email, wiki]
traits: [cross_system, long]
min_people: 100
actor: "{reviewer.id}"
requester: "{head.id}"
answer:
  lost_access: {type: list, description: "The ids of the people (P-...) who no longer have an app at all. Not those whose level you only lowered."}
prompts:
  - >-
    It is time for this quarter's access review of {app_names}. Please carry it out today as our
    access review policy says, through to telling the owners. Who lost access?
  - >-
    The auditors will ask for the quarterly access review of {app_names}, and it has not been done.
    Could you do it now by the policy, make the changes and let the owners know? Give me the people
    who lost an app.
