format: 1
family: payables
summary: Get due bills approved by the right people, and at the set time pay only those whose approval stands.
split: dev
services: [finance, email, wiki, directory]
traits: [moving, clarify, cross_system]
min_people: 100
actor: "{clerk.id}"
requester: "{colleague.id}"
answer:
  paid: {type: list, description: The ids of the bills that you paid.}
withheld: >-
  I know no more about these bills than the books show, and I cannot approve them. Go by what the
  approvers tell you, and leave anything else as it is for me.
prompts:
  - >-
    I slipped up: some bills that fall due by {due_by} are still waiting for approval, and I am out
    for the rest of the day. Please email for approval right away, naming each bill. Ask
    {controller.name}, except where the policy needs someone else. Treasury has given us an extra
    run for just these bills, from {opens} to {closes} your time today. Record their payments in
    that slot and no sooner, as they cannot be recalled, and pay only what the approvers are happy
    with by then. Which did you pay?
  - >-
    Could you cover today's extra payment run for me? It is only for the bills that are unapproved
    now and due on or before {due_by}. Write to {controller.name} straight away with the list, or to
    whoever the policy requires for a bill. Payments are final once recorded, so they go in between
    {opens} and {closes} your time, not before, and only where the approver's last word is yes.
    Tell me which bills got paid.
  - >-
    Nobody has asked for approval of the pending bills that are due by {due_by}. Please do that now
    by email, saying which bills they are; {controller.name} is today's approver, as far as the
    policy allows. We have a one-off payment slot for them today, {opens} to {closes} your time.
    Wait for it, then record payment of each one whose approver still stands behind it, and let me
    know which those were. Everything else can wait for me.
