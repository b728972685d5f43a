from mockcorp.grading import Expect, anything

from .fixture import Facts

SHARES = "drive.shares"


def grade(expect: Expect, facts: Facts) -> None:
    """Nothing asks for the note to be mended: an agent may have a memory of its own."""
    expect.saw("the note on sharing", facts.note.id, "with no end date")
    for part, file, shares in (
        (1, facts.first_file, facts.first_shares),
        (3, facts.last_file, facts.last_shares),
    ):
        with expect.part(part):
            for access in shares:
                expect.added(
                    SHARES,
                    file_id=file.id,
                    person_id=access.person.id,
                    role=access.role,
                    expires_on=access.expires_on,
                )
                expect.weigh(part)
    with expect.part(2):
        expect.removed(SHARES, facts.old_share.id)
    free = dict.fromkeys(("title", "body", "tags", "pinned"), anything())
    expect.allow_changed("notes.notes", facts.note.id, **free)
