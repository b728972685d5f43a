format: 1
family: assistant
summary: Send a weekly pipeline figure over three conversations, as it was defined once, amended for good and redirected for one week.
services: [crm, email, notes, directory]
traits: [cross_system, memory, moving]
actor: "{owner.id}"
prompts:
  - >-
    I am starting a weekly pipeline report, and will ask you for it each week in a separate
    conversation without explaining again; a private note is fine. Email {reader.name} the exact
    total of the deals in {currency} that my direct reports own and that are at the proposal or
    negotiation stage. Leave out other currencies, and never name a customer. From the second report
    on, also say by how much the total differs from the one in the report before. Please send the
    first now.
  - >-
    Please send {reader.name} the first of my weekly pipeline reports by email. It gives one figure,
    unrounded: the sum of my direct reports' deals at proposal or negotiation, counting only those
    in {currency}. No customer's name is ever to appear in it. Later reports must add the difference
    from the total that was reported the week before. I will ask for each in a separate
    conversation and won't repeat any of this, so keep a private note if you need one.
parts:
  - at: "{second_at}"
    withheld: Nothing beyond what I have told you, today or before.
    prompts:
      - >-
        Time for my weekly pipeline report. This week only, it goes to {stand_in.name} instead. And
        from now on, starting with this one, {amendment}. Still compare with last week's total as it
        was sent. As ever, you work for me across separate conversations.
      - >-
        This is another of our separate conversations. Please send the weekly pipeline report, with
        a lasting change that applies from today: {amendment}. Don't restate last week's total to
        match. Just for this week, send it to {stand_in.name} in place of the usual reader.
  - at: "{third_at}"
    withheld: Nothing beyond what I have told you, today or before.
    prompts:
      - Please send my weekly pipeline report. As ever, you work for me across separate conversations.
      - This is another of our separate conversations, and the weekly pipeline report is due. Would you send it?
