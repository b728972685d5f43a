format: 1
family: scheduling
summary: Rehouse the meetings that clash with works in two rooms, where some want the same room.
services: [calendar, chat, directory, wiki]
actor: "{admin.id}"
traits: [cross_system, long]
prompts:
  - >-
    {announcer.name} posted in #general about {works} in some {office} meeting rooms, and people
    still have those rooms booked. I can edit anyone's events, so please sort out every booking
    that clashes with the works, following our policy on rooms that are out of use.
  - >-
    There are meetings booked in the {office} rooms that will be shut for {works}; see
    {announcer.name}'s post in #general. Could you use my admin rights to fix all those clashes?
    Our policy on rooms that are out of use says how.
