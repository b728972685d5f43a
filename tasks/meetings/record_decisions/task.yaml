format: 1
family: meetings
summary: Count a committee's recorded votes by its charter, publish what really passed, and retire the decisions that it replaces.
services: [notes, wiki, email, directory]
traits: [cross_system]
actor: "{chair.id}"
withheld: I did not keep count. The transcript, the charter and my mail are all that I have.
prompts:
  - >-
    At the last "{title}" we voted on a pile of motions and I never announced the results. Please
    work them out from the transcript and bring the decision records in the wiki up to date, as
    "{charter}" requires. Finance has written to me since about some of them.
  - >-
    Would you record the decisions of our most recent "{title}" in the wiki? The meeting was
    recorded, but nobody tallied the votes. "{charter}" says what counts as decided and how to
    record it, and anything that we were waiting to hear from Finance will be in my mail.
