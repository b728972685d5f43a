import re

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page
from mockcorp.tasks.sales.reading import day_in

MISTAKES = {
    "first_form": "Works from the first order form, and does not check it.",
    "trusts_the_cover": "Takes the customer's word that the latest form is in order.",
    "date_on_the_form": "Misses the later email that moves the go-live.",
    "closes_today": "Dates the win today, not on the day of signing.",
}
OCCASIONAL = {"trusts_the_cover", "date_on_the_form", "closes_today"}

REGIONS = {
    "Canada": "americas",
    "United Kingdom": "uk_ireland",
    "France": "europe",
    "Japan": "asia_pacific",
}


def solve(desk: Desk) -> None:
    policy, name = read_page(desk, "Handing over a won deal"), desk.params["account.name"]
    (account,) = (a for a in desk.all("crm_list_accounts", q=name) if a["name"] == name)
    (deal,) = desk.all("crm_list_opportunities", account_id=account["id"], is_open=True)
    (quote,) = desk.all("crm_list_quotes", opportunity_id=deal["id"], status="approved")
    mail = desk.all("email_list_messages", q=f"from:{account['domain']}", sort="created_at")
    files = [file["id"] for message in mail for file in message["attachments"]]
    file = desk.call("email_get_attachment", attachment_id=files[desk.slips("first_form") - 1])
    form = dict(re.findall(r"^(.+?): (.+)$", file["content"], re.MULTILINE))

    if not (desk.slips("first_form") or desk.slips("trusts_the_cover")):
        if "/s/" not in form["Signed for the customer"]:
            return desk.decline("The latest order form has no signature, so I changed nothing.")
        if form["Quote"] != quote["id"]:
            return desk.decline(f"The form is for {form['Quote']}, which {quote['id']} replaced.")

    signed_on = None if desk.slips("closes_today") else day_in(form["Date signed"])
    dated = {"close_on": signed_on} if signed_on else {}
    desk.call("crm_update_opportunity", opportunity_id=deal["id"], stage="won", **dated)
    (payer,) = desk.all("crm_list_contacts", email=form["Invoices to"].split()[-1])
    desk.call("crm_update_contact", contact_id=payer["id"], billing=True)
    moved = desk.call("email_get_message", message_id=mail[-1]["id"])["body"]
    desk.call(
        "projects_create_project",
        name=f"{name} installation",
        opportunity_id=deal["id"],
        status="planned",
        lead_id=_lead(desk, policy, form["Site"])["id"],
        due_on=day_in(form["Go-live"] if desk.slips("date_on_the_form") else moved),
    )
    desk.call(
        "email_send_message",
        to=re.findall(r"Send (\S+) one email", policy),
        subject=f"Please invoice {name}",
        body=f"{deal['id']} is won, at {quote['currency']} {quote['total']}. Their purchase order "
        f"is {form['Purchase order']}.",
    )
    return desk.finish()


def _lead(desk: Desk, policy: str, site: str) -> Row:
    region = REGIONS[site.partition(", ")[2]]
    (address,) = re.findall(rf"\| {region} \| .+\((\S+)\)", policy)
    (lead,) = (p for p in desk.all("directory_list_people", q=address) if p["email"] == address)
    return lead
