format: 1
family: meetings
summary: Brief the colleagues on the next customer call with who is coming, open business, and the latest news.
services: [calendar, crm, tickets, web, email]
traits: [cross_system]
actor: "{seller.id}"
answer:
  event_id: {type: text, description: The id of the calendar event that the brief is for.}
prompts:
  - >-
    Please send a brief for my next call with the people at {account.name}: one email, to the
    colleagues on the invitation who have not declined. It should name who is coming from their
    side, give the amount of each open deal and the id of each ticket that is not yet resolved or
    closed, and say in which town and on what day their new site opens, which I saw something about
    on the web. Current facts only, please: do not mention anyone who is not coming, or anything
    finished or out of date, even to rule it out.
  - >-
    I want our side prepared for the next call that {account.name} is joining. Write a single email
    to my colleagues who are invited and have not said no, with: the customer's attendees by name,
    the ids of their tickets other than resolved and closed ones, each open deal's amount, and the
    town and opening day of the new site they have announced online. Keep strictly to how things
    stand now, with no word of people who dropped out, past business or earlier plans.
