format: 1
family: leave
summary: Find the days on which a team is short, ask the stand-ins, and book them by the rota rules once the week's leave has stopped changing.
services: [hr, calendar, email, wiki]
traits: [cross_system, moving]
min_people: 100
actor: "{partner.id}"
requester: "{manager.id}"
withheld: >-
  I cannot speak for the stand-ins, and I will decide my team's requests myself. The cover page has
  the rest.
prompts:
  - >-
    My team may be too thin on some days in the week of {monday}. Please arrange stand-ins as the
    wiki page "{title}" says. People can still change their leave for that week until {freeze} your
    time today, so ask around now, but send the invitations only after that, for the days that are
    short by then. Leave the requests themselves to me.
  - >-
    Could you make sure that we keep our minimum cover in the week of {monday}? The rules and the
    stand-ins are on the page "{title}". Sound them out straight away. Leave for that week is frozen
    at {freeze} your time today: book nobody before then, and afterwards go by how it stands. I
    decide the team's leave, so don't touch that.
