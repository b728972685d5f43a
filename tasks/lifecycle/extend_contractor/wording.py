"""The policy on fixed terms, and the papers in a contractor's file."""

TITLE = "Extending a fixed term"
EXPIRY = "Account expires"
POLICY = """
Contractors are employed on fixed terms, which end on the last day of a month. Their manager asks \
for an extension by email, and it is made only if it meets both conditions.

## Conditions
1. **Length of service.** Service on fixed terms may not come to more than {limit} months, the \
extension included. Each calendar month in which they are employed for even a day counts as one. \
An earlier term counts too, unless {gap} or more whole calendar months lie between it and the \
present one. The HR record shows the present term only: earlier ones are in the drive, under \
/People/Employee files. A term counts as far as it was actually worked.
2. **Funding.** The Chief Financial Officer must have agreed by email to fund it up to its last \
day. Only their own latest word counts, and not someone's account of it.

## Making the extension
- **HR record.** Set the new end of the contract. Probation does not start again.
- **Pay.** Any raise is the one that the Chief Financial Officer agreed, on the present salary \
and not rounded. Enter it with the reason market, from the day after the old end of the contract.
- **Account.** Set the custom field "Account expires" of their directory entry to the new last \
day, as YYYY-MM-DD.
- **Drive.** Each share made to them that expires on the old last day gets the new one. A share \
with another expiry, or with none, was meant that way. Confidential files are the exception: \
leave those shares to run out, as only the owner may renew them.

Payroll sends the letter for signature afterwards, so there is nothing to write or file.
"""
CONTRACT = """# Fixed-term contract

Name\t{name}
Date of birth\t{born}
Position\t{title}
First day\t{first}
Last day\t{last}

Signed by both parties. Either may end it early with two weeks' notice.
"""
RELEASE = """# Early end of a fixed term

Name\t{name}
Date of birth\t{born}

The project having finished ahead of time, we have agreed that the contract which was to run \
until {planned} ends early. The last day worked is {last}.

Signed by both parties.
"""
WORK = (
    "Rollout checklist",
    "Test results",
    "Handbook draft",
    "Open issues",
    "Site survey",
    "Review notes",
    "Migration plan",
    "Weekly summary",
)
