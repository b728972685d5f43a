POLICY = """
A milestone's blockers are the unfinished tasks that it waits for, directly or through other \
unfinished tasks. Chase those that were due before today, and trouble nobody about the rest.

1. Ask the assignee when it will be done, in a one-to-one chat message that gives the task's id. \
If it has no assignee, ask the lead of its project, and leave it unassigned.
2. Give each person {minutes} minutes from your message. They may answer in chat or on the task, \
and may correct themselves in that time: their last word counts.
3. If they say that a colleague has it now, ask that colleague in the same way, and assign it to \
them once they give a date.
4. Set the task's due date to the day that you were given. If it has been finished meanwhile, \
leave it as it is.
5. If the time is up, the task is still unfinished and you have neither a day nor another name, \
tell that person's line manager in a direct message, with the task's id. Never do so sooner, and \
do not guess a date.

Change nothing else, the milestone included, and keep the chase out of channels.
"""
WORK = (
    "Rotate the signing keys", "Open the firewall for the new hosts", "Approve the privacy notice",
    "Load-test the sign-in service", "Translate the store listing", "Migrate the staging database",
    "Publish the rate limits", "Renew the push certificate", "Review the data retention settings",
    "Set up the error dashboards", "Record the demo video", "Update the price list",
    "Sign off the accessibility report", "Provision the support sandbox",
)  # fmt: skip
HOMES = ("Shared infrastructure", "Compliance backlog", "Launch services", "Developer tooling")
DATED = (
    "Sorry, {task} got buried. You will have it on {day}.",
    "{task}: I am halfway there. Put me down for {day}.",
    "Realistically {day} for {task}.",
)
CORRECTED = (
    "Scratch that, I had forgotten the audit. {task} will be {day}.",
    "I have just looked at {task} properly, and it is bigger than I thought. Make it {day}.",
)
PASSED_ON = (
    "I handed {task} to {name} last week and never updated it. I would have guessed {day}, but "
    "ask them.",
    "{name} has {task} now. My own plan was {day}, but I cannot speak for them.",
)
VAGUE = (
    "{task} is on my list. Soon, I hope!",
    "Hard to say for {task}, there is a lot going on. I will get to it when I can.",
)
