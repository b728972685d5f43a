# What `mockcorp demo` shows. With no `mistake`, the careless agent retries blindly.
scenes:
  - {task: support/emails_to_tickets}
  - {task: leave/approve_backlog, mistake: superseded_policy}
  - {task: receivables/chase_overdue, mistake: quotes_the_total}
# The trials of the report that it ends with. These tasks are among the quickest to set up.
report:
  tasks: [leave/approve_backlog, payables/changed_bank_account, procurement/handle_recall]
  seeds: [0, 1]
