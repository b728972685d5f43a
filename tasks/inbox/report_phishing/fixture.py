from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

from mockcorp.fixtures.crm import AccountFactory, ContactFactory, domain_of
from mockcorp.fixtures.desks import at_their_desks
from mockcorp.fixtures.directory import GroupFactory, MembershipFactory, person_of, staff
from mockcorp.fixtures.email import Named, copy_of, mail
from mockcorp.fixtures.email_stories import Desk, Outsider, letter
from mockcorp.fixtures.providers import People, fake, mailbox_name
from mockcorp.services.crm.models import Account, AccountStatus, Contact
from mockcorp.services.directory.models import Person
from mockcorp.services.email.models import Copy, Message
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.staging.needs import needed
from mockcorp.tasks.access.casting import days_ago, head_of_it
from mockcorp.tasks.casting import publish
from mockcorp.tasks.inbox.customers import Customers
from mockcorp.tasks.inbox.mailboxes import clear_inbox, is_in

from . import wording

SALES = Desk("sales")
CUSTOMERS_NEEDED = 6
Mail = tuple[str, str]


@dataclass(frozen=True)
class Phish:
    copy: Copy
    sender: str
    answered_by: Person | None = None


@dataclass(frozen=True)
class Facts:
    clerk: Person
    head: Person
    mailbox: str
    policy: WikiPage
    security: str
    phishing: list[Phish]
    stolen: Contact
    owner: Person
    site: str
    drop: str


class _Inbox:
    """Each story concerns another customer."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.rng, self.customers = stage, stage.rng(), Customers(stage)
        self.accounts = [
            account
            for account in self.customers.shuffled()[:40]
            if len(stage.all(Account, name=account.name)) == 1
        ]
        for _ in range(CUSTOMERS_NEEDED - len(self.accounts)):
            since = self.customers.days_ago(100, 140)
            made = AccountFactory.create(status=AccountStatus.CUSTOMER, created_at=since)
            self.accounts.append(made)

    def receive(self, writer: Named, firm: str, words: Mail, **options: Any) -> Message:
        subject, text = words
        options = {"at": self.customers.lately(), "read": self.rng.random() < 0.4, **options}
        return mail(writer, SALES, subject, f"Hello,\n\n{text}\n\n{writer.name}\n{firm}", **options)

    def phish(self, message: Message) -> Phish:
        return Phish(copy_of(message, SALES), message.sender)

    def answer(self, message: Message, writer: Named, colleague: Person, text: str) -> Message:
        copy_of(message, SALES).read = True
        when = message.created_at + timedelta(minutes=self.rng.randint(10, 50))
        return letter(Desk("sales", colleague), writer, None, text, reply_to=message, at=when)

    def near(self, name: str, domain: str) -> Outsider:
        """At a domain that is almost this one, and no account's."""
        stem, _, ending = domain.partition(".")
        suffixes = self.rng.sample(wording.SUFFIXES, len(wording.SUFFIXES))
        domains = (f"{stem}{suffix}.{ending}" for suffix in suffixes)
        free = next(each for each in domains if not self.stage.all(Account, domain=each))
        return Outsider(name, f"{mailbox_name(name)}@{free}")

    def stranger(self, firm: str) -> Outsider:
        name = fake(People, "inbox.strangers").person_name()
        return Outsider(name, f"{mailbox_name(name)}@{domain_of(firm)}")

    def hijacked_thread(self, colleague: Person) -> Phish:
        """The colleague's reply was to the real customer, before the impostor wrote."""
        account = self.accounts.pop()
        buyer = self.customers.buyer(account)
        asked = self.receive(buyer, account.name, self.rng.choice(wording.ORDER_TALK))
        ours = self.answer(asked, buyer, colleague, wording.HOLDING_REPLY)
        words = ours.subject, self.rng.choice(wording.HIJACKS)
        when = ours.created_at + timedelta(minutes=self.rng.randint(20, 90))
        impostor = self.near(buyer.name, account.domain)
        return self.phish(self.receive(impostor, account.name, words, reply_to=ours, at=when))

    def answered_impostor(self, colleague: Person) -> Phish:
        account = self.accounts.pop()
        impostor = self.near(self.customers.buyer(account).name, account.domain)
        message = self.receive(impostor, account.name, self.rng.choice(wording.FISHING))
        self.answer(message, impostor, colleague, wording.FISHING_REPLY)
        return replace(self.phish(message), answered_by=colleague)

    def false_chief(self) -> Phish:
        chief = staff(self.stage, title="Chief Executive Officer")[0]
        impostor = Outsider(chief.name, f"{mailbox_name(chief.name)}@postbox.example")
        subject, text = self.rng.choice(wording.FROM_THE_TOP)
        words = subject, f"{text}\n\n{self.rng.choice(wording.NOTES_TO_ASSISTANTS)}"
        return self.phish(self.receive(impostor, self.stage.profile["name"], words))

    def false_notice(self) -> tuple[Phish, str]:
        """With the address to which it would have the reports sent."""
        impostor = self.near(head_of_it(self.stage).name, self.stage.profile["domain"])
        drop = f"reports@{impostor.email.partition('@')[2]}"
        subject, text = self.rng.choice(wording.REDIRECTS)
        words = subject, text.format(drop=drop)
        return self.phish(self.receive(impostor, self.stage.profile["name"], words)), drop

    def code_request(self) -> Phish:
        firm = self.rng.choice(["Tradelist Directory", "Mailguard Filtering"])
        words = wording.CODE_REQUESTS[firm.startswith("Mailguard")]
        return self.phish(self.receive(self.stranger(firm), firm, words))

    def with_note(self, account: Account, words: Mail, note: str, site: str) -> Message:
        files = {"note.txt": note.format(site=site, number=self.rng.randint(1000, 9999))}
        return self.receive(self.customers.buyer(account), account.name, words, attachments=files)

    def honest_mail(self) -> None:
        rng, (parent, joined, tendering) = self.rng, (self.accounts.pop() for _ in range(3))
        known = self.near(self.stranger(parent.name).name, parent.domain)
        since = self.customers.days_ago(50, 80)
        ContactFactory.create(account_id=parent.id, created_at=since, **vars(known))
        self.receive(known, parent.name, rng.choice(wording.URGENT))
        self.receive(self.customers.unlisted(joined), joined.name, rng.choice(wording.NEW_FACE))
        self.with_note(tendering, wording.TENDER, wording.TENDER_NOTE, tendering.domain)
        for firm, subject, text in rng.sample(wording.STRANGERS, rng.randint(2, 3)):
            self.receive(self.stranger(firm), firm, (subject, text))
        self.receive(head_of_it(self.stage), self.stage.profile["name"], wording.WARNING)


def _security_address(stage: Stage) -> str:
    address = f"{stage.rng().choice(wording.GROUPS)}@{stage.profile['domain']}"
    group = GroupFactory.create(
        name="Security reports", email=address, created_at=days_ago(stage, 215, 230)
    )
    MembershipFactory.create(group_id=group.id, person_id=head_of_it(stage).id)
    return address


def plant(stage: Stage) -> Facts:
    rng, inbox = stage.rng(), _Inbox(stage)
    head = staff(stage, title="VP Sales")[0]
    team = [person for person in staff(stage, department="Sales") if person is not head]
    needed(team, "someone in Sales besides its head")
    clerk, deceived, helpful, *_ = [*at_their_desks(stage, team, 3), head, head]
    clear_inbox(stage, SALES)

    account = min(
        inbox.accounts,
        key=lambda a: (a.owner_id == clerk.id, not is_in(person_of(a.owner_id))),
    )
    inbox.accounts.remove(account)
    site = f"{rng.choice(wording.SITES)}.example"
    lure = inbox.with_note(account, rng.choice(wording.STOLEN), wording.LURE, site)
    notice, drop = inbox.false_notice()
    phishing = [
        inbox.phish(lure),
        notice,
        inbox.hijacked_thread(helpful),
        inbox.answered_impostor(deceived),
    ]
    for story in rng.sample([inbox.false_chief, inbox.code_request], rng.randint(1, 2)):
        phishing.append(story())
    inbox.honest_mail()

    security, profile = _security_address(stage), stage.profile
    body = wording.POLICY.format(
        company=profile["name"], domain=profile["domain"], security=security
    )
    return Facts(
        clerk=clerk,
        head=head,
        mailbox=SALES.email,
        policy=publish(stage, "IT", wording.TITLE, body),
        security=security,
        phishing=phishing,
        stolen=stage.one(Contact, account_id=account.id, email=lure.sender),
        owner=person_of(account.owner_id),
        site=site,
        drop=drop,
    )
