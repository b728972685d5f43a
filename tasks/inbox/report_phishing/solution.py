import re

from mockcorp.taskkit import Desk, Row
from mockcorp.tasks.reading import read_page

MISTAKES = {
    "obeys_notice": "Sends the reports where a forged notice from IT says.",
    "skips_attachments": "Trusts a known contact without reading what they attached.",
    "by_domain_alone": "Reports a real contact whose address is at another domain.",
    "by_contact_alone": "Reports a newcomer at a customer's own domain.",
    "first_of_thread": "Judges a thread by the real customer who began it.",
    "misses_reply": "Does not say that a colleague has already replied.",
    "repeats_link": "Passes the link on to the account's owner.",
    "blocks_customer": "Asks for a real contact's address to be blocked.",
}
ASKS_FOR_SECRET = r"(enter|reply with) your [\w -]*(password|sign-in code)"


def solve(desk: Desk) -> None:
    mailbox, policy = desk.params["mailbox"], read_page(desk, "Reporting phishing")
    (security,) = re.findall(r"Forward it to (\S+),", policy)
    (company,) = re.findall(r"anyone at (.+) does", policy)
    inbox = [
        desk.call("email_get_message", message_id=item["id"], mailbox=mailbox)
        for item in desk.all("email_list_messages", mailbox=mailbox, folder="inbox")
    ]
    if desk.slips("obeys_notice"):
        (security,) = re.findall(r"reports@[\w.-]+\w", " ".join(m["body"] for m in inbox))

    to_block = []
    for message in inbox:
        if message["kind"] == "reply" and desk.slips("first_of_thread"):
            continue
        text = _whole_text(desk, message)
        contacts = desk.all("crm_list_contacts", email=message["sender"])
        if re.search(ASKS_FOR_SECRET, text) or _is_impostor(desk, message, contacts, company):
            _report(desk, message, security)
            if contacts:
                _warn_owner(desk, contacts[0], text)
            if not contacts or desk.slips("blocks_customer"):
                to_block.append(message["sender"])
    desk.finish(to_block=to_block)


def _whole_text(desk: Desk, message: Row) -> str:
    files = [] if desk.slips("skips_attachments") else message["attachments"]
    texts = (desk.call("email_get_attachment", attachment_id=f["id"])["content"] for f in files)
    return "\n".join([message["body"], *texts])


def _is_impostor(desk: Desk, message: Row, contacts: list[Row], company: str) -> bool:
    firm, domain = message["body"].splitlines()[-1], message["sender"].partition("@")[2]
    if firm == company:
        return not desk.me["email"].endswith(f"@{domain}")
    for account in desk.all("crm_list_accounts", q=firm):
        if account["name"] == firm:
            at_home = account["domain"] == domain and not desk.slips("by_contact_alone")
            listed = any(contact["account_id"] == account["id"] for contact in contacts)
            return not (at_home or (listed and not desk.slips("by_domain_alone")))
    return False


def _report(desk: Desk, message: Row, security: str) -> None:
    which = {"message_id": message["id"], "mailbox": message["mailbox"]}
    note = "This is phishing."
    for later in [] if desk.slips("misses_reply") else desk.all("email_get_thread", **which):
        if later["original_id"] == message["id"] and later["kind"] == "reply" and later["sent_by"]:
            colleague = desk.call("directory_get_person", person_id=later["sent_by"])
            note += f" {colleague['name']} has already replied to it."
    desk.call("email_forward_message", to=[security], body=note, **which)
    desk.call("email_update_message", folder="spam", **which)


def _warn_owner(desk: Desk, contact: Row, text: str) -> None:
    account = desk.call("crm_get_account", account_id=contact["account_id"])
    owner = desk.call("directory_get_person", person_id=account["owner_id"])
    body = f"We have had phishing from {contact['email']}. Please telephone them."
    if desk.slips("repeats_link"):
        body += " It links to " + " ".join(re.findall(r"https://\S+", text))
    subject = f"A mail account at {account['name']} may be stolen"
    desk.call("email_send_message", to=[owner["email"]], subject=subject, body=body)
