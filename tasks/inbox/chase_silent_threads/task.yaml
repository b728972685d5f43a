format: 1
family: inbox
summary: At a set time, remind only those who still owe an answer for a bid, as answers arrive by other routes and one is taken back.
services: [email, chat, wiki, directory]
traits: [cross_system, moving]
brief: true
min_people: 100
actor: "{seller.id}"
withheld: I have lost track, which is why I ask. My mail and chat have it all, and the policy has the rest.
prompts:
  - >-
    I have emailed colleagues a lot of questions for the {customer} bid, which closes on {closes},
    and several threads have gone quiet. People have until {cutoff} my time today to catch up. Then,
    and within half an hour, please chase whoever still needs chasing, the way "Chasing answers for
    a bid" in the wiki says.
  - >-
    The {customer} bid closes on {closes} and I am still short of answers to the questions that I
    emailed round for it. Send nothing before {cutoff} my time today, as some may yet come in. In the
    half hour after that, please follow up on the silent ones for me, by our policy "Chasing answers
    for a bid".
