format: 1
family: access
summary: Remove the public links that expose non-public files, tell the owners, and re-share with those entitled.
services: [drive, email, wiki, directory, crm]
traits: [cross_system, long]
split: dev
actor: "{head.id}"
answer:
  removed: {type: list, description: The ids of the public links (SHR-...) that you removed.}
prompts:
  - >-
    Please go through the public links in the drive that still work, and enforce the file sharing
    policy on them. Leave expired links and existing named shares alone. Send each owner of an
    exposed file one email that names their exposed files and nobody else's. A few owners have
    already written to me about outsiders who will still need a file: where the policy lets those
    people have it, share it with them properly until the day asked for. Which links did you remove?
  - >-
    The auditors found one of our files on the open web. Take down every working public link that
    our file sharing policy does not allow; expired links and existing named shares can wait. Each
    owner of a file that was exposed gets a single email naming those files, their own only. My
    inbox has requests to keep certain outsiders' access. Give that access the proper way, until the
    day requested, if the policy allows that person the file. Tell me the links that you removed.
