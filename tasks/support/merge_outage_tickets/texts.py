"""What the procedure, the customers and the colleagues say."""

PROCEDURE = """
A ticket belongs to an incident when it is unresolved and reports the incident's symptom, and the
commander has confirmed that the customer's relay is affected. Suspected is not confirmed. A ticket
does not belong if it turns out to have a cause of its own. Colleagues keep adding to tickets,
so read the comments afresh just before you act.

1. Keep one ticket for each customer: the {kept} of those that belong. Merge their others into it.
   Never merge the tickets of different customers.
2. On the incident, list the tickets that you kept, and no others, and their customers' accounts.
3. Send no reply until the incident is mitigated. Then reply once on each ticket that you kept,
   after merging, so that every requester gets it. Give the incident's id, and say within how many
   hours the missing readings will be back. Do not mention the cause before the review.

Do not triage, assign or resolve these tickets, which is done after the review. Leave the tickets
that do not belong exactly as they are, duplicates included.
"""
REPORTS = (
    ("No readings from {city}", 'Every chart has stopped. The gateway says "no route to {relay}".'),
    ("Gateway offline?", "Nothing is coming in from {city}. It shows relay {relay} in red."),
    ("Site has gone quiet", "All our sensors dropped off at once. The error mentions {relay}."),
    ("Urgent: cold rooms not reporting", "We are blind in {city}. Status page: {relay} timed out."),
)
VAGUE = (
    ("Is something down?", "We have had no readings for a little while. What should I look at?"),
    ("Dashboard is empty", "No new readings from {city}. I will go and see what the gateway says."),
)
DETAIL = "I have been down to the gateway. It says that it cannot reach {relay}."
ECHOES = (
    ("Flat lines", "My colleague may have written already, but we have no readings in {city}."),
    ("Please call us", "Still no readings in {city}. We are taking temperatures by hand."),
    ("Cannot see our fridges", "No readings since earlier today. The gateway shows {relay}."),
)
UNRELATED = (
    ("Add a user", "Separately, could you give our new night supervisor a login?"),
    ("Monthly report", "Could last month's report be sent in Celsius rather than Fahrenheit?"),
)
OWN_FAULTS = (
    "They rang: an electrician had cut the line to their router. That explains both of their "
    "tickets, and it is nothing to do with our relays.",
    "Spoke to them. Their own firewall change blocked the gateway, so neither of their tickets is "
    "down to our relays.",
)
CAUSES = ("certificate", "firmware", "failover")
ALL_CLEAR = (
    "Gateways are reconnecting. The cause was a {cause} mistake on our side. Missing readings "
    "will be back within {hours} hours."
)
