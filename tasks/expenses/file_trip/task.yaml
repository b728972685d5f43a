format: 1
family: expenses
summary: File one trip's report from mixed card charges, the calendar and a hotel bill, asking for what only the traveller knows.
services: [expenses, calendar, crm, drive, wiki]
traits: [clarify, visual, cross_system]
brief: true
actor: "{traveller.id}"
withheld: >-
  The cash taxi was {cab}, {fare} {currency}, on {fare_day}, and I got no receipt. {dinner_news}
  Everything else is as my calendar, my card and my files have it.
prompts:
  - >-
    Please file and submit my expenses for my recent visit to {customer}, as the policy wants them,
    with the customer named in the purpose. Nearly everything went on my company card, among other
    things that should stay off this report. My calendar has the trip and the hotel bill is in my
    drive. I also paid for one taxi in cash and want that back; ask me whatever you need.
  - >-
    I still have not claimed for the trip to see {customer}. Could you put together a report that
    meets our policy, for that trip only, and send it to my manager? Mention them in the purpose.
    Work from my card charges, my calendar and the hotel's bill in my drive, and include the cab
    that I paid for out of my own pocket. I am around if you have questions.
