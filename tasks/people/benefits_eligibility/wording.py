POLICY = """
We offer four plans: health, dental, pension and commuter. Ask for a change by writing to \
{mailbox}. Your latest word counts. Each plan in a request is decided on its own, and as of the \
day on which you first wrote, however long we take.

## Health and dental

You join these, or change who is covered, in your first 30 days or in November's open enrolment. \
At other times it takes a life event: your marriage, or the birth of your child.

- Write no later than {window} calendar days after the event, and send the certificate. The date \
on the certificate is the one that counts.
- A life event lets you widen the cover of a plan that you are in. It does not let you join one.
- Cover is `self`, `partner` (you and your partner) or `family` (children too).

## Pension

It is for permanent staff, who may join at any time. Fixed-term staff cannot join.

## Commuter

Anyone may join or leave at any time.

## When a change applies

| Change | From |
|---|---|
| Wider cover after a birth | The day of the birth |
| Joining the pension, if you wrote during probation | The first of the month after probation ends |
| Anything else | The first of the month after the day on which you wrote |
"""
BIRTHS = (
    "Our daughter is here, and we are all well. Please move my {plans} to family cover. The "
    "certificate is attached.",
    "We have had a little boy! Could you change my {plans} to family cover? I enclose the "
    "certificate.",
    "Between feeds, a quick one: I need family cover on my {plans} now that the baby has come. "
    "Certificate attached.",
)
WEDDINGS = (
    "I got married a little while ago, and would like partner cover on my {plans}. Here is the "
    "certificate.",
    "We are just back from our honeymoon. Please add my spouse, so partner cover on my {plans}. "
    "The certificate is attached.",
    "Newly married, and catching up on paperwork. Can I have partner cover on my {plans}? I have "
    "attached what the registry gave us.",
)
WISHES = (
    "My partner's employer has put its prices up, so I would like partner cover on my {plans}.",
    "We are engaged, with the wedding next year. Please give me partner cover on my {plans}.",
)
PENSIONS = (
    "I would like to join the pension plan, as soon as I can.",
    "Please sign me up for the pension plan. I should have done it before.",
    "Could you put me in the pension plan from next month?",
)
LEAVING = (
    "I cycle in these days, so please take me out of the commuter plan.",
    "I have moved to within walking distance. Take me out of the commuter plan, please.",
)
RETRACTIONS = (
    "Never mind, I have done the sums again. Please leave things as they are.",
    "Sorry, I was too quick. Leave things as they are for now.",
)
SUBJECTS = ("Benefits", "A change to my benefits", "My plans", "Benefit request", "A request")
CERTIFICATE = (
    "{heading}\n\n{role}: {name}\nDate of {event}: {day}\nIssued: {issued}\nRegister no. {number}"
)
