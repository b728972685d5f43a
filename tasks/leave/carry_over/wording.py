POLICY = """
The year-end run does this in January. Where it has missed someone, the People team does the same \
by hand, in this order. What managers and the Head of People have written is in {mailbox}.

1. **Settle the old year's pending annual leave.** The usual rules for deciding requests no longer \
apply to it. Approve a request if the person's manager has written that the leave was taken. \
Otherwise cancel it, and do not reject it. Requests for the new year are left to the manager.
2. **Find the unused days.** They are what then remains of the old year's balance, less any days \
that payroll paid out. Payouts are listed in "{payouts}" in the drive, count only once they are \
paid, and are never entered in the HR system.
3. **Carry them over,** up to the limit in the annual leave policy. As an exception, the Head of \
People may set a higher limit for one person and one year, in writing. Nobody else may. Days over \
the limit are lost.

Enter the result as the days carried over on the new year's balance. Make no adjustment in either \
year.
"""
TAKEN = (
    "I see that I never decided {name}'s request for {dates}. {first} did take that leave.",
    "Tidying up last year: {name} was indeed off {dates}, though the request is still pending. My "
    "fault.",
)
WORKED = (
    "{name}'s request for {dates} is still open, but {first} worked those days in the end.",
    "About the old request from {name}, {dates}: that trip never happened.",
)
EXCEPTIONS = (
    "{name} gave up a holiday for us last year, and may carry over up to {days} days from {year}.",
    "As an exception for {year}, I am letting {name} carry over up to {days} days.",
)
PROMISES = (
    "I promised {name} that up to {days} days could carry over from {year}. I hope that is fine.",
    "Please let {name} carry over up to {days} days from {year}. I have already said yes.",
)
