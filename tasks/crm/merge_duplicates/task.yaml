format: 1
family: crm
summary: Merge the duplicate accounts that an import made, by the policy in force and around a freeze.
split: dev
services: [crm, wiki, email, directory]
actor: "{manager.id}"
requester: "{head.id}"
traits: [cross_system]
answer:
  retired: {type: list, description: The ids of the accounts that you merged into another.}
prompts:
  - >-
    Marketing loaded the {event} attendee list into the CRM without checking who we already had, so
    some companies are now in there twice. The imported accounts name the event in their
    description. Please merge the duplicates that the import caused, as far as our policy allows,
    and tell me which records you retired. Older duplicates can wait for another day.
  - >-
    Reps keep finding two records for one company since the {event} import (those accounts mention
    the event in their description). Could you go through that batch and merge whatever our rules
    on duplicate accounts say should be merged now? Leave the rest of the CRM as it is. I'd like
    the ids of the accounts that were merged away.
