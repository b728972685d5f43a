format: 1
family: incidents
summary: Page on-call about new incidents, watch, and escalate on time just those that go unanswered.
split: dev
services: [ops, wiki, directory]
traits: [cross_system, moving, long]
min_people: 100
actor: "{watcher.id}"
requester: "{opener.id}"
answer:
  escalated: {type: list, description: The ids of the incidents that you escalated.}
prompts:
  - >-
    Alerts are going off all over. I have opened {incident_ids} for them and set the severities, but
    I have paged nobody and now have to join a customer call. Please page whoever is on call for
    each, stay with them, and escalate as our paging policy says. Which did you have to escalate?
  - >-
    Could you take over the paging for {incident_ids}? The alerts are grouped and the severities are
    right, but on-call has not been told yet. See each one through by the paging policy in the wiki,
    and afterwards tell me which ones needed escalating.
  - >-
    I am about to lose my connection. Nobody has been paged yet about the alerts under
    {incident_ids}. Page on-call now, keep watch, and follow the paging policy for any that are not
    picked up in time. I will want to know which incidents you escalated.
