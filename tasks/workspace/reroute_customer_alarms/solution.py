import json
import re

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.workspace.reading import answer_ticket, read_ticket

MISTAKES = {
    "misses_the_correction": "Uses the addresses in the ticket's first message.",
    "takes_the_namesake": "Reroutes the other customer of that name.",
    "edits_in_place": "Changes the site's own rules, which an earlier rule hides.",
    "puts_them_first": "Moves the site's rules to the top, where they catch self-tests too.",
    "names_only_the_site": "Matches on a site's name, which another customer has too.",
    "drops_the_duty_desk": "Sends critical alarms to the customer alone.",
    "quotes_the_namesake": "Looks up the missed alarm by its site, and not by its customer.",
}
ALTERNATIVES = {"one_kind_at_a_time": "Adds narrow rules at the top, and rewrites the file whole."}
ROUTES = "etc/alarms/routes.json"
ADDRESS = r"[\w.-]+@[\w.-]+\w"


def solve(desk: Desk) -> None:
    ticket = read_ticket(desk)
    wanted = _addresses(desk, ticket)
    (duty,) = re.findall(ADDRESS, desk.read("docs/README.md"))
    site = re.findall("at our (.+?) site", ticket["description"])[0].lower().replace(" ", "-")
    domain = ticket["requester_email"].partition("@")[2]
    (key,) = (
        key
        for key, customer in json.loads(desk.read("etc/alarms/customers.json")).items()
        if site in customer["sites"]
        if (customer["domain"] == domain) != desk.slips("takes_the_namesake")
    )

    rules, own = json.loads(desk.read(ROUTES)), {"customer": key, "site": site}
    when = {"site": site} if desk.slips("names_only_the_site") else own
    copied = [] if desk.slips("drops_the_duty_desk") else [duty]
    new: list[Row] = [
        {"when": when | {"severity": "critical"}, "to": [wanted["critical"], *copied]},
        {"when": when, "to": [wanted["warning"]]},
    ]
    if desk.takes("one_kind_at_a_time"):
        kinds = ("temperature", "door")
        narrow = [rule | {"when": rule["when"] | {"kind": k}} for rule in new for k in kinds]
        desk.write(ROUTES, json.dumps(narrow + rules, indent=4).replace("\n", "\r\n"))
    else:
        place = sum("kind" in rule["when"] for rule in rules)
        if desk.slips("puts_them_first"):
            place = 0
        elif desk.slips("edits_in_place"):
            place = next(n for n, rule in enumerate(rules) if own.items() <= rule["when"].items())
        rules[place:place] = new
        lines = ",\n".join(f"  {json.dumps(rule, ensure_ascii=False)}" for rule in rules)
        desk.write(ROUTES, f"[\n{lines}\n]\n")
    owner = r"\S+" if desk.slips("quotes_the_namesake") else key
    raised = desk.read("var/log/raised.log")
    reference = re.findall(rf"(\S+) {owner} {site} temperature critical", raised)[-1]
    answer_ticket(
        desk,
        f"That is mended. The site's critical alarms now go to {wanted['critical']}, and its "
        f"warnings to {wanted['warning']}. The alarm that you missed is {reference}.",
    )
    desk.finish()


def _addresses(desk: Desk, ticket: Row) -> dict[str, str]:
    comments = [] if desk.slips("misses_the_correction") else ticket["comments"]
    thread = " ".join([ticket["description"], *(comment["body"] for comment in comments)])
    return dict(re.findall(rf"(critical|warning)(?: alarms|s) to ({ADDRESS})", thread))
