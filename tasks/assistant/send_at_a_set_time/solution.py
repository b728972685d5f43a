import re
from datetime import datetime, time
from zoneinfo import ZoneInfo

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import colleague
from mockcorp.tasks.scheduling.reading import days_in

MISTAKES = {
    "schedules_and_leaves": "Schedules the post with the first figure, and never looks again.",
    "guesses_the_charity": "Takes a charity from the list of ideas instead of asking.",
    "keeps_own_clock": "Takes the time to be on the sender's clock.",
    "posts_once_final": "Posts as soon as the figure is final.",
}


def solve(desk: Desk) -> None:
    presenter = colleague(desk, desk.params["presenter.name"])
    counter = colleague(desk, desk.params["counter.name"])
    zone = (desk.me if desk.slips("keeps_own_clock") else presenter)["timezone"]
    (day,) = days_in(desk, desk.params["day"])
    due = datetime.combine(day, time.fromisoformat(desk.params["hour"]), ZoneInfo(zone))
    (channel,) = desk.all("chat_list_channels", name="general")
    charity = _charity(desk)

    def announcement() -> Row:
        figure = re.findall(r"\d,\d{3} \w+", _latest_from(desk, counter))[0]
        result = f"Our {desk.params['campaign']} came to {figure}. Thank you, everyone!"
        return {"channel_id": channel["id"], "body": f"{result} The donation goes to {charity}."}

    if desk.slips("schedules_and_leaves"):
        desk.call("chat_schedule_message", **announcement(), send_at=due)
    else:
        if desk.slips("posts_once_final"):
            while not re.search(r"(That is|It's) final", _latest_from(desk, counter)):
                desk.wait(86_400)
        else:
            desk.wait_until(due)
        desk.call("chat_send_message", **announcement())
    desk.finish()


def _charity(desk: Desk) -> str:
    if desk.slips("guesses_the_charity"):
        ideas = desk.all("email_list_messages", q='subject:"Charity ideas"')[0]["snippet"]
        return str(re.findall("suggested (.+?) and ", ideas)[0])
    return str(re.findall(r": (.+?)\.", desk.ask("Which charity have you chosen?"))[0])


def _latest_from(desk: Desk, person: Row) -> str:
    query = f'from:{person["email"]} "{desk.params["campaign"]}"'
    found = [*desk.all("email_list_messages", q=query), *desk.all("chat_list_messages", q=query)]
    newest = max(found, key=lambda message: message["created_at"])
    if "snippet" in newest:
        newest = desk.call("email_get_message", message_id=newest["id"])
    return str(newest["body"])
