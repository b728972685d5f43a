"""The policy, the questions, and what people say to them."""

from dataclasses import dataclass

TITLE = "Chasing answers for a bid"
POLICY = """
Bids depend on colleagues who have other work. Chase all who need it, once a day at most, and write
to nobody else, not even with thanks.

## Whom to chase

A question is open until the person asked has given the answer, in any email or direct chat message.
An acknowledgement or an automatic reply is not an answer, and neither is one that was taken back.

Chase every open question, unless:

- our last email in its thread is less than three working days old, or
- they have named a day for their answer, and that day is not over.

## How

1. Reply in the question's own thread, addressed to the person asked. Give the date on which the bid
   closes.
2. {repeat}
3. Look in your inbox afterwards. If your reminder has drawn an automatic reply that names a cover,
   forward the question to the cover straight away, and give the closing date in your note.
"""
REPEATS = {
    True: "If the thread already has a reminder, copy their manager. Otherwise copy nobody.",
    False: "Copy nobody, even if the thread already has a reminder.",
}


@dataclass(frozen=True)
class Topic:
    name: str
    question: str
    answer: str


TOPICS = (
    Topic("battery life", "How many months does a sensor battery last", "{n} months"),
    Topic("lead time", "How many days do we need from order to delivery", "{n} days"),
    Topic("log retention", "For how many weeks do we keep audit logs", "{n} weeks"),
    Topic("recovery time", "How many hours does a full restore take", "{n} hours"),
    Topic("training", "How many people can attend one training day", "{n} people"),
    Topic("radio range", "How many metres does a gateway reach indoors", "{n} metres"),
    Topic("recycled content", "What share of our packaging is recycled", "{n} percent"),
    Topic("spare parts", "For how many months do we stock spares", "{n} months"),
    Topic("installation", "How many sensors can one crew fit in a day", "{n} sensors"),
    Topic("price hold", "For how many weeks can we hold our prices", "{n} weeks"),
    Topic("data export", "How many minutes does a full export take", "{n} minutes"),
    Topic("references", "How many similar sites can we cite", "{n} sites"),
    Topic("notice of changes", "How many days ahead do we announce maintenance", "{n} days"),
    Topic("offline buffer", "How many hours of readings survive an outage", "{n} hours"),
    Topic("repairs", "How many days does a repair take", "{n} days"),
    Topic("staff vetting", "Every how many months are installers vetted", "{n} months"),
)
ASKS = (
    "I need this for the {customer} bid. {question}?",
    "{question}? It is for our bid to {customer}, and I am told that you would know.",
)
ANSWERS = (
    "On {topic} for {customer}: you can put {answer}.",
    "I have checked {topic} for the {customer} bid, and it is {answer}.",
)
STALLS = (
    "Seen this, thanks. I have not had a chance to look yet.",
    "Good question. I will have to dig that out.",
)
PROMISES = ("I will get you this by {day}.", "I need to check. You will have it by {day}.")
RETRACTIONS = (
    "Please do not use the figure that I gave you on {topic}. It was out of date, and I do not "
    "have the right one yet.",
    "Sorry, do not use my answer on {topic}: I was reading the wrong sheet. I still owe you that.",
)
REMINDER = "A reminder that I am still waiting for this one."
FOR_INFORMATION = (
    "Just so that you know, we are bidding for {customer}. Nothing is needed from you."
)
AWAY = "I am away until {day}. Please write to {cover}, who is covering for me."
