format: 1
family: incidents
summary: Group a burst of alerts by cause, open incidents at the right severity and component, and page.
services: [ops, chat, wiki, directory]
traits: [cross_system]
fresh: [ops.alerts, ops.incidents]
min_people: 100
actor: "{responder.id}"
requester: "{colleague.id}"
answer:
  left_alone: {type: list, description: The ids of the unresolved alerts that you put under no incident.}
prompts:
  - >-
    A lot of alerts are firing that are under no incident. People have been digging into them in
    #incidents over the past hour, but nobody has done the paperwork. Please put them under
    incidents as our on-call policy says, filing each new one under the component where its cause
    lies, and send the first pages for those. I will
    watch for answers and escalate, and Support will link tickets and customers. Do not acknowledge
    or resolve anything. Which alerts needed no incident?
  - >-
    Could you sort out the firing alerts that belong to no incident yet? What we know about causes
    and customers is in today's threads in #incidents. Group them by the incidents policy, with the
    right severity and the component where the cause lies, and page on-call about each new
    incident. Stop there:
    acknowledging, resolving, escalating and linking tickets or accounts are for the rest of us.
    Tell me which alerts you left without an incident.
