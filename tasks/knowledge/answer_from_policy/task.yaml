format: 1
family: knowledge
summary: Answer each open question about an allowance from the version of the policy that applies to that person's date.
services: [chat, wiki, directory]
traits: [cross_system]
min_people: 100
actor: "{partner.id}"
requester: "{head.id}"
prompts:
  - >-
    Questions about the home office allowance are piling up in #{channel.name}. Please answer each
    one that nobody from the People department has answered yet, with one reply in its thread. Give
    the limit that applies to that purchase and the id of the policy page that it comes from. Quote
    no other amount, as people only remember the biggest.
  - >-
    Could you clear #{channel.name}? Everyone who asked about the home office allowance and has had
    no answer from the People department should get one reply in their thread, with their limit and
    the id of the policy page behind it. Just that one amount, please: comparisons with other limits
    caused a row last time.
