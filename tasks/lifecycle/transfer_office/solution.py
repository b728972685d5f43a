import re
from datetime import timedelta
from fractions import Fraction
from math import ceil

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.lifecycle.reading import figure
from mockcorp.tasks.reading import letters, named, read_page

MISTAKES = {
    "first_manager": "Goes by the first mail about the new manager, which a later one corrects.",
    "newest_pay": "Converts the newest salary on record, which is not in force yet.",
    "leaves_the_raise": "Leaves the coming raise in the old currency.",
    "keeps_old_group": "Leaves them in the old office's group, as they ask.",
    "drops_calls": "Also takes them off the series that they can join by its call link.",
    "skips_series": "Looks only at events that begin after today, and so misses a running series.",
    "keeps_commuter": "Leaves the commuter plan running.",
}
OCCASIONAL = {"keeps_commuter"}


def solve(desk: Desk) -> None:
    step = figure(r"multiple of (\d+)", read_page(desk, "Moving between offices"))
    (mover,) = named(desk, "hr_list_employees", desk.params["mover.name"])
    key, origin, destination = mover["person_id"], mover["office"], desk.params["destination"]
    _transfer(desk, mover, destination, step)

    plans = desk.all("hr_list_benefits", person_id=key, plan="commuter")
    if plans and not desk.slips("keeps_commuter"):
        ending = {"cover": "none", "effective_on": str(desk.now.date())}
        desk.call("hr_choose_benefit", person_id=key, plan="commuter", **ending)

    groups = {group["name"]: group["id"] for group in desk.all("directory_list_groups", q="office")}
    if not desk.slips("keeps_old_group"):
        desk.call("directory_remove_member", group_id=groups[f"{origin} office"], person_id=key)
    desk.call("directory_add_member", group_id=groups[f"{destination} office"], person_id=key)
    _meetings(desk, mover, destination)
    desk.finish()


def _new_manager(desk: Desk, mover: Row) -> str:
    former = desk.call("directory_get_person", person_id=mover["manager_id"])
    mail = letters(desk, f'from:{former["email"]} subject:"{mover["name"]}"')
    body = mail[0 if desk.slips("first_manager") else -1]["body"]
    (name,) = re.findall(r"will report to (.+?)(?: \(|\.\n)", body)
    people = named(desk, "directory_list_people", name)
    return str(max(people, key=lambda person: person["email"] in body)["id"])


def _transfer(desk: Desk, mover: Row, destination: str, step: int) -> None:
    jobs = desk.all("hr_list_positions", title=mover["title"], department=mover["department"])
    old, new = (next(j for j in jobs if j["office"] == o) for o in (mover["office"], destination))

    def converted(pay: Row) -> str:
        (low, high), (bottom, top) = (
            (Fraction(job["salary_min"]), Fraction(job["salary_max"])) for job in (old, new)
        )
        exact = bottom + (Fraction(pay["salary"]) - low) / (high - low) * (top - bottom)
        return str(ceil(exact / step) * step)

    history = desk.all("hr_list_pay_changes", person_id=mover["person_id"])
    coming = [pay for pay in history if pay["effective_on"] > str(desk.now.date())]
    desk.call(
        "hr_transfer_employee",
        employee_id=mover["id"],
        position_id=new["id"],
        manager_id=_new_manager(desk, mover),
        salary=converted(history[0 if desk.slips("newest_pay") else len(coming)]),
    )
    # Pay is entered in the currency of the office on record, so see that it has changed.
    desk.call("hr_get_employee", employee_id=mover["id"])
    for pay in [] if desk.slips("leaves_the_raise") else coming:
        same = {name: pay[name] for name in ("person_id", "effective_on", "reason")}
        desk.call("hr_change_pay", salary=converted(pay), **same)


def _meetings(desk: Desk, mover: Row, destination: str) -> None:
    key, today = mover["person_id"], desk.now.date()
    year = {"since": str(today), "until": str(today + timedelta(days=360))}
    rooms = {room["id"] for room in desk.all("calendar_list_rooms", office=mover["office"])}
    agenda = desk.all("calendar_list_occurrences", person_id=key, **year)
    for event_id in dict.fromkeys(each["event_id"] for each in agenda):
        event = desk.call("calendar_get_event", event_id=event_id)
        if event["room_id"] not in rooms or (event["location"] and not desk.slips("drops_calls")):
            continue
        if event["organizer_id"] == key:
            desk.call("calendar_update_event", event_id=event_id, organizer_id=mover["manager_id"])
        elif event["starts_at"] > str(today) or not desk.slips("skips_series"):
            desk.call("calendar_remove_attendees", event_id=event_id, attendee_ids=[key])
    for series in desk.all("calendar_list_events", q=f"{destination} newcomers coffee"):
        if desk.all("calendar_list_occurrences", event_id=series["id"], **year):
            desk.call("calendar_add_attendees", event_id=series["id"], attendee_ids=[key])
