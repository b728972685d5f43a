format: 1
family: scheduling
summary: Decline, cancel or hand over each meeting in someone's leave, as far as it is approved.
services: [calendar, directory, email, hr, wiki]
actor: "{person.id}"
traits: [cross_system, long]
prompts:
  - >-
    My leave starts on {first_day} and my calendar is still full. Please deal with the meetings
    that fall in it, as our policy on meetings during leave says. {manager.name} emailed me about
    cover. Just the calendar, please: I'll do the rest of the handover myself.
  - >-
    Could you clear my calendar for the leave that I begin on {first_day}? Follow the policy on
    meetings during leave; who stands in for me is in my mail from {manager.name}. Nothing outside
    the calendar needs doing.
