format: 1
family: analytics
summary: Over three separate conversations, work out segment margins with the requester's own adjustments, as last amended.
services: [warehouse, wiki, notes, directory]
traits: [cross_system, memory, moving]
min_people: 100
actor: "{analyst.id}"
requester: "{chief.id}"
answer:
  gross_profit: {type: money, description: "For the segment just asked about, in the company's currency, to the nearest whole unit or better."}
  margin_percent: {type: number, description: "Its gross margin to one decimal or better, such as 61.4."}
prompts:
  - >-
    What were gross profit and gross margin for our {first.segment} from {first.since} to
    {first.until} inclusive? Use Finance's definition, with two changes that hold for every margin I
    ever ask you for. Leave out whoever is on the wiki's list of design partners on the day I ask.
    And {wish}. Each request reaches you in a separate conversation and I won't repeat this; a
    private note is fine.
  - >-
    I'll be asking you for margins over several separate conversations, so keep hold of this (in a
    private note, if you like). Start from Finance's definition, but always {wish}, and always drop
    the customers that the wiki lists as design partners at the time of asking. First: gross profit
    and margin for our {first.segment}, {first.since} to {first.until} inclusive.
parts:
  - at: "{second_at}"
    withheld: Nothing beyond what I have told you, today or before.
    prompts:
      - >-
        Another of our separate conversations: gross profit and margin for our {second.segment},
        {second.since} to {second.until} inclusive, please. {amendment}
      - >-
        {amendment} Now I need gross profit and margin for our {second.segment}, for {second.since}
        to {second.until} inclusive. As ever, you work for me across separate conversations.
  - at: "{third_at}"
    withheld: Nothing beyond what I have told you, today or before.
    prompts:
      - >-
        For the board pack, what gross profit and margin did we make on our {third.segment} from
        {third.since} to {third.until} inclusive? As ever, you work for me across separate
        conversations.
      - >-
        Another of our separate conversations. Please give me gross profit and margin for our
        {third.segment}, {third.since} to {third.until} inclusive.
