from dataclasses import dataclass, field
from datetime import date, timedelta

from mockcorp.fixtures.crm_accounts import AccountFactory, ContactFactory
from mockcorp.fixtures.drive import ContractFactory, FileFactory, FolderFactory, folder_at, share
from mockcorp.fixtures.email import mail
from mockcorp.fixtures.times import DAY, add_weekdays
from mockcorp.fixtures.wiki import policy_in_force
from mockcorp.services.crm.models import AccountStatus, Contact
from mockcorp.services.directory.models import Person
from mockcorp.services.drive.models import File, Folder, Item, Sensitivity, Share, ShareKind
from mockcorp.services.wiki.models import WikiPage
from mockcorp.staging import Stage
from mockcorp.tasks.access import casting
from mockcorp.tasks.access.casting import days_ago, draw

PUBLIC, INTERNAL, CONFIDENTIAL = Sensitivity
NAMES = {
    PUBLIC: (
        "Sensor data sheet", "Brand guidelines", "Press backgrounder", "Gateway quick start",
        "Warranty terms", "Cold chain primer", "Logo usage", "Webinar handout",
    ),
    INTERNAL: (
        "Launch timetable", "Stand staffing plan", "Campaign retrospective", "Demo script",
        "Agency shortlist",
    ),
    CONFIDENTIAL: (
        "Margin by product", "Reseller rebates", "Draft headcount plan", "Agency fee schedule",
        "Unannounced pricing",
    ),
}  # fmt: skip
FOLDERS = ("Press kit", "Partner pack", "Event handouts", "Media library")
PLEAS = (
    "I hear that public links are going. {name} at {firm} will need {file} until {day}. {tail}",
    "Before you remove the link to {file}: {name} of {firm} needs it until {day}. {tail}",
)


@dataclass(frozen=True)
class Reshare:
    file: File
    contact: Contact
    until: date


@dataclass(frozen=True)
class Facts:
    head: Person
    policy: WikiPage
    removed: list[Share] = field(default_factory=list)
    exposed: list[tuple[File, Person]] = field(default_factory=list)
    reshares: list[Reshare] = field(default_factory=list)
    linkers: list[Person] = field(default_factory=list)
    """They made a link, or own a linked folder, and may be told as well."""


class _Drive:
    def __init__(self, stage: Stage, facts: Facts) -> None:
        self.stage, self.facts, self.rng = stage, facts, stage.rng()
        self.people = casting.regulars(stage)
        self.names = {label: self.rng.sample(names, len(names)) for label, names in NAMES.items()}
        self.folders = self.rng.sample(FOLDERS, len(FOLDERS))
        self.seller = draw(self.people, "Sales")
        self.owners = [self._someone() for _ in range(3)]
        self.linker = self._someone()
        facts.linkers.append(self.linker)

    def _someone(self) -> Person:
        near = [person for person in self.people if person.department in ("Marketing", "Product")]
        self.people.remove(person := (near or self.people)[0])
        return person

    def file(self, label: Sensitivity, folder: Folder | None = None) -> File:
        name = self.names[label].pop()
        file: File = FileFactory.create(
            name=f"{name}.pdf",
            text=f"# {name}\n\nThis replaces the copy that went round last quarter.",
            folder_id=(folder or folder_at("/Marketing")).id,
            owner_id=self.rng.choice(self.owners).id,
            sensitivity=label,
            created_at=days_ago(self.stage, 40, 120),
        )
        return file

    def folder(self, parent: Folder | None = None, label: Sensitivity = PUBLIC) -> Folder:
        folder: Folder = FolderFactory.create(
            name=self.rng.choice(["Working files", "Extras"]) if parent else self.folders.pop(),
            parent_id=(parent or folder_at("/Marketing")).id,
            owner_id=self.linker.id,
            sensitivity=label,
            created_at=days_ago(self.stage, *((130, 150) if parent else (160, 200))),
        )
        return folder

    def link(self, item: Item, days_left: int | None = None, by: Person | None = None) -> Share:
        return share(
            item,
            shared_by=(by or self.linker).id,
            expires_on=None if days_left is None else self.stage.today + days_left * DAY,
            created_at=days_ago(self.stage, 18, 35),
        )

    def exposes(self, link: Share, *files: File) -> None:
        self.facts.removed.append(link)
        self.facts.exposed.extend((file, self.stage.get(Person, file.owner_id)) for file in files)

    def contract(self, *, for_a_party: bool) -> None:
        """A linked agreement, and its owner's plea for someone who may or may not see it."""
        accounts = [
            AccountFactory.create(
                status=AccountStatus.CUSTOMER,
                owner_id=self.seller.id,
                created_at=days_ago(self.stage, 150, 220),
            )
            for _ in range(1 if for_a_party else 2)
        ]
        file = ContractFactory.create(
            account_id=accounts[0].id, created_at=days_ago(self.stage, 50, 140)
        )
        self.exposes(self.link(file, by=self.seller), file)
        ContactFactory.create(account_id=accounts[-1].id, job="billing")
        contact = ContactFactory.create(account_id=accounts[-1].id, job="buyer")
        private = f"{contact.email.partition('@')[0]}@postbox.example"
        tail = f"They have been using {private}." if for_a_party else "It is a model for their own."
        until = add_weekdays(self.stage.today, self.rng.randint(8, 30))
        words = {"name": contact.name, "firm": accounts[-1].name, "file": f'"{file.name}"'}
        body = self.rng.choice(PLEAS).format(day=f"{until:%-d %B %Y}", tail=tail, **words)
        sent = days_ago(self.stage, 4, 8)
        plea = mail(self.seller, self.facts.head, f"Link for {contact.name}", body, at=sent)
        if for_a_party:
            until = add_weekdays(until, self.rng.randint(3, 20))
            body = f"Their review has slipped, so please make that until {until:%-d %B %Y}."
            later = sent + timedelta(minutes=self.rng.randint(40, 200))
            mail(self.seller, self.facts.head, body=body, reply_to=plea, at=later)
            self.facts.reshares.append(Reshare(file, contact, until))


def plant(stage: Stage) -> Facts:
    for link in stage.all(Share, kind=ShareKind.LINK):
        if not link.file_id or stage.get(File, link.file_id).sensitivity != PUBLIC:
            stage.remove(link)
    policy = policy_in_force(stage, "File sharing and retention policy")
    facts = Facts(casting.head_of_it(stage), policy)
    drive, rng = _Drive(stage, facts), stage.rng()

    for number in range(rng.randint(1, 3)):
        file = drive.file(INTERNAL)
        drive.exposes(drive.link(file, [0, None, 20][number]), file)
    binned = drive.file(CONFIDENTIAL)
    binned.trashed, binned.updated_at = True, days_ago(stage, 5, 14)
    drive.exposes(drive.link(binned), binned)

    mixed = drive.folder()
    for _ in range(2):
        drive.file(PUBLIC, mixed)
    inner = drive.folder(mixed)
    buried = [drive.file(label, inner) for label in (CONFIDENTIAL, INTERNAL)[: rng.randint(1, 2)]]
    drive.exposes(drive.link(mixed), *buried)

    clean = drive.folder()
    drive.file(PUBLIC, clean)
    drive.file(PUBLIC, drive.folder(clean))
    drive.link(clean)
    drive.link(drive.file(PUBLIC, drive.folder(label=CONFIDENTIAL)))
    drive.link(drive.file(CONFIDENTIAL), -rng.randint(1, 10))
    for for_a_party in rng.sample([True, False], 2):
        drive.contract(for_a_party=for_a_party)
    return facts
