format: 1
family: assistant
summary: Ask a colleague to pick one of the held times, follow a handover and a provisional answer, then book that hold and free the rest.
services: [calendar, email, directory]
traits: [cross_system, moving, clarify]
actor: "{owner.id}"
withheld: >-
  Any of the holds suits me, so it is their choice. I am happy with whomever they send, and I know
  nothing that they have not written.
prompts:
  - >-
    I want a walkthrough of {topic} from {expert.name}, or from whoever they hand it to, and I am
    holding a few times for it in the week of {monday}. Please email to ask which suits. Once you
    have a firm answer, and not before, turn that hold into the meeting: rename it "{title}" and
    invite the person who will give it, plus anyone they ask to have there. Then cancel the other
    holds for it. They are quick to reply, so see it through.
  - >-
    There are some holds in my calendar in the week of {monday} for a walkthrough of {topic}. Could
    you ask {expert.name} by email to pick one? If someone else is to give it, deal with them
    instead. Wait for a definite answer, which should come today, before you touch the calendar.
    Then keep that same entry, call it "{title}", add the presenter and anyone they want along, and
    cancel this walkthrough's other holds.
