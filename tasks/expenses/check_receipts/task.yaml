format: 1
family: expenses
summary: Compare approved claims with the pictures of their receipts, and send back those that are not borne out.
services: [expenses, drive, wiki, directory]
traits: [visual, cross_system]
min_people: 100
split: dev
actor: "{clerk.id}"
requester: "{controller.id}"
answer:
  items: {type: list, description: "The ids of the expense items that failed the check, such as EXI-1001."}
prompts:
  - >-
    Please do this week's receipt check on the expense reports that are approved and not yet paid.
    Our procedure is in the wiki. Send back whatever fails, and pay nothing: the run is on Friday.
    Which items failed?
  - >-
    Managers have been approving expenses without looking at the scans. Before Friday's run, put
    every approved report through Finance's receipt check, as the wiki describes it, and reject the
    ones that do not pass. Leave the rest for the run, and give me the items at fault.
