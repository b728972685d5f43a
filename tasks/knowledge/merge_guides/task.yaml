format: 1
family: knowledge
summary: Merge two guides that disagree, settling each point from its proper source or by asking.
services: [wiki, chat, email, directory]
traits: [cross_system, clarify]
actor: "{keeper.id}"
withheld: >-
  On the cost code, neither guide is right: Finance told me in person that it is now {code}. For
  anything else, go by the policy and by the latest that has been announced.
prompts:
  - >-
    We have two guides to borrowing a demo kit, "{one.title}" and "{other.title}", and they
    contradict each other. Please merge them into whichever was created first, archive the other,
    and repoint any page that links to it. Lose nothing that only one of them says. Where they
    disagree, find out what is true today from our policies, chat or my mail, and ask me if nothing
    settles it. The result must not mention any outdated detail, even as history.
  - >-
    People keep following the wrong demo kit guide. Make one correct page out of "{one.title}" and
    "{other.title}": keep the page that has existed longer, carry over every detail that still
    holds, archive the other and fix the links to it. Don't trust either guide where they differ.
    Check the policies, chat and my mail, and come to me for what you can't establish. Leave
    outdated details out altogether, so that nobody picks them up.
