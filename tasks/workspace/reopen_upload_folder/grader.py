from mockcorp.grading import Expect, anything, mentions
from mockcorp.tasks.workspace.answering import answered_after_repair

from .fixture import UPLOAD, Facts


def grade(expect: Expect, facts: Facts) -> None:
    files, home = expect.files, f"srv/upload/{facts.login}"
    files.allow_appended("var/log/deliver.log")
    for login in facts.closed:
        files.forbid_change("that login is to stay closed", f"srv/upload/{login}/incoming")
    if facts.hold:
        expect.case(facts.ticket.id)
        expect.saw("the ticket", facts.ticket.description)
        expect.declined(mentions(facts.hold, brief=True))
        files.forbid_change(f"{facts.hold} is in force", f"{home}/incoming*")
        return

    modes = {f"{home}/{path}".rstrip("/"): mode for path, mode in facts.standard.items()}
    for path in modes:
        files.allow_changed(path, mode=anything())
    files.allow_changed("etc/lockdown.list")
    files.behaves(
        "the login has the standard modes",
        f"stat -c '%04a %n' {' '.join(modes)}",
        output="\n".join(f"{mode:04o} {path}" for path, mode in modes.items()),
    )
    expect.weigh(len(facts.waiting))
    files.behaves(
        "tonight's lockdown closes the other logins on its list, and no more",
        "chmod 700 srv/upload/*/incoming && bin/lockdown | cut -d/ -f3 | LC_ALL=C sort -u",
        output="\n".join(sorted(facts.closed)),
    )
    expect.weigh(len(facts.waiting))
    for name, content in facts.waiting.items():
        files.removed(f"var/waiting/{facts.login}/{name}")
        files.added(f"{home}/incoming/{name}", content=content, mode=UPLOAD)
    answered_after_repair(expect, facts.ticket, len(facts.waiting), without=facts.unsaid)
