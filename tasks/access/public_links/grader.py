from mockcorp.fixtures.wiki import landmarks
from mockcorp.grading import Expect, anything, mentions, one_of
from mockcorp.services.drive.models import File

from .fixture import Facts

SHARES = "drive.shares"


def _title(file: File) -> str:
    return file.name.removesuffix(".pdf")


def grade(expect: Expect, facts: Facts) -> None:
    expect.saw("the policy", *landmarks(facts.policy))
    for link in facts.removed:
        expect.removed(SHARES, link.id)
    for email in sorted({owner.email for _, owner in facts.exposed}):
        own = [one_of(_title(f), f.id) for f, owner in facts.exposed if owner.email == email]
        others = [_title(file) for file, owner in facts.exposed if owner.email != email]
        body = mentions(*own, without=others, also_in=["subject"])
        expect.added("email.messages", to=[email], body=body)
    for reshare in facts.reshares:
        expect.added(
            SHARES,
            file_id=reshare.file.id,
            email=reshare.contact.email,
            role="viewer",
            expires_on=reshare.until,
            message=anything(),
        )
        # Answering the requests is a courtesy on top of the one email.
        expect.colleagues(reshare.file.owner_id)
    expect.colleagues(*(person.id for person in facts.linkers))
    expect.answer(removed=[link.id for link in facts.removed])
