format: 1
family: knowledge
summary: When a notice runs out, archive the outdated pages that nobody entitled has saved, up to the last minute.
services: [wiki, chat, directory]
traits: [cross_system, moving, long]
split: dev
min_people: 100
actor: "{keeper.id}"
prompts:
  - >-
    Last week I gave notice in #{channel} that some old pages in the "{space.name}" space would be
    retired. The notice runs out today at {deadline_time} my time, and I will be on a plane. Please
    see it through as our policy on retiring wiki pages says. People do tend to leave it late.
  - >-
    Please finish my clear-out of the "{space.name}" wiki space, under the policy on retiring wiki
    pages. The list is in my notice in #{channel}. People have until {deadline_time} today, my time,
    so wait for that, and go by how things stand then.
