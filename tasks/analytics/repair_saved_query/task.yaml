format: 1
family: analytics
summary: Find every fault in a saved query and repair it, so that it is also right for a month that it was not tried on.
services: [warehouse, wiki, chat, directory]
traits: [cross_system]
min_people: 100
actor: "{analyst.id}"
requester: "{controller.id}"
prompts:
  - >-
    The saved query "{query.name}" does not agree with our books, and I doubt that there is only
    one thing wrong with it. Please repair its SQL in place, so that it follows Finance's
    definition of the scorecard for any month. Keep its name, its parameter and the order of its
    columns, as the board pack reads them.
  - >-
    I no longer trust the numbers from the saved query "{query.name}". Could you check it against
    how Finance defines the scorecard today, and fix whatever is off? It must stay the same saved
    query, with the same name, parameter and column order, and it must work for any month.
parts:
  - conversation: continued
    prompts:
      - >-
        Thanks. I have signed that SQL off, so it must not change again. Now just move the query's
        saved month on to {month}.
      - >-
        Good, the SQL is frozen as it is now. One last thing: set the query's saved month to {month}.
