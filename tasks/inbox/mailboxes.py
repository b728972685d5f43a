"""The state in which a case finds a mailbox."""

from mockcorp.fixtures.email import Party, mailbox_of
from mockcorp.services.directory.models import Person
from mockcorp.services.email.models import Copy, Folder
from mockcorp.staging import Stage


def clear_inbox(stage: Stage, holder: Party) -> None:
    """Archive the world's own mail, so that the inbox holds only the case."""
    for copy in stage.all(Copy, mailbox_id=mailbox_of(holder).id, folder=Folder.INBOX):
        copy.folder, copy.read = Folder.ARCHIVE, True


def is_in(person: Person) -> bool:
    """Whether mail to them draws neither a bounce nor an automatic reply that names a cover."""
    return person.left_on is None and mailbox_of(person).auto_reply is None
