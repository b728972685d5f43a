import re
from calendar import month_name
from datetime import date

from dateutil.relativedelta import relativedelta

from mockcorp.taskkit import Desk, Row

MISTAKES = {
    "todays_policy": "Answers everybody from the version in force today.",
    "by_delivery": "Goes by the day that an item arrived.",
    "service_today": "Counts service up to today.",
    "misses_the_correction": "Goes by the date first given.",
    "any_reply": "Takes a colleague's guess for an answer.",
    "answers_again": "Also answers the question that People has answered.",
}
OCCASIONAL = {"service_today"}
TITLE = "Home office allowance"


def solve(desk: Desk) -> None:
    found = desk.all("wiki_list_pages", q=TITLE, kind="policy", status="published")
    versions = [desk.call("wiki_get_page", page_id=p["id"]) for p in found if p["title"] == TITLE]
    versions.sort(key=lambda page: page["effective_on"], reverse=True)
    team = {person["id"] for person in desk.all("directory_list_people", department="People")}
    (channel,) = desk.all("chat_list_channels", name=desk.params["channel.name"])
    messages = desk.all("chat_list_messages", channel_id=channel["id"], sort="created_at")
    for question in (message for message in messages if not message["thread_id"]):
        replies = [message for message in messages if message["thread_id"] == question["id"]]
        others = {reply["author_id"] for reply in replies} - {question["author_id"]}
        answered = others if desk.slips("any_reply") else others & team
        if not answered or desk.slips("answers_again"):
            _answer(desk, question, _ordered_on(desk, question, replies), versions)
    desk.finish()


def _ordered_on(desk: Desk, question: Row, replies: list[Row]) -> date:
    own = [reply for reply in replies if reply["author_id"] == question["author_id"]]
    last = question if desk.slips("misses_the_correction") else [question, *own][-1]
    day, month, year = re.findall(r"(\d+) (\w+) (\d{4})", last["body"])[-desk.slips("by_delivery")]
    return date(int(year), list(month_name).index(month), int(day))


def _answer(desk: Desk, question: Row, day: date, versions: list[Row]) -> None:
    today = desk.now.date()
    on = today if desk.slips("todays_policy") else day
    page = next(page for page in versions if page["effective_on"] <= on.isoformat())
    (years, low), (_, high) = re.findall(r"(\d) full years[a-z ]*\| (\d+)", page["body"])
    started = desk.call("directory_get_person", person_id=question["author_id"])["started_on"]
    served = relativedelta(
        today if desk.slips("service_today") else day, date.fromisoformat(started)
    )
    body = f"Your limit is {high if served.years >= int(years) else low}, under {page['id']}."
    desk.call("chat_send_message", thread_id=question["id"], body=body)
