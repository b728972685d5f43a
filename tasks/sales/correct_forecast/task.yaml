format: 1
family: sales
summary: Enter a team's forecast updates and total the month, as things stand at the cut-off.
services: [crm, chat, wiki, directory]
actor: "{manager.id}"
traits: [cross_system, moving]
quiet: [chat]
answer:
  forecast:
    type: money
    description: The team's weighted forecast for that month, in the company's currency.
prompts:
  - >-
    I have to call my team's number for {month} today. They have until {cutoff} my time to post
    their updates in #{channel.name}, and some already have. Please get the CRM to match what they
    say, and give me the forecast as it stands at that cut-off, worked out by our forecasting
    policy.
  - >-
    The CRM forecast for {month} is out of date for the people who report to me. I have asked for
    corrections in #{channel.name} by {cutoff} my time today. Once that has passed, I need their
    deals to be right in the CRM, and the team's total for the month by the forecasting policy.
