import shlex

from mockcorp.grading import Expect, one_of
from mockcorp.tasks.workspace.answering import answered_after_repair
from mockcorp.tasks.workspace.archives import checksum

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    files, wanted = expect.files, sorted(facts.wanted)
    litter = sorted(facts.found.keys() - facts.wanted.keys())
    # Naming the folder lets the agent move it aside and make it again.
    files.allow_changed(facts.folder, mode=0o755)
    files.allow_changed(f"{facts.folder}/*")
    files.allow_added("var/replaced")
    files.allow_added("var/replaced/*")
    for path in sorted(facts.wanted.keys() - facts.found.keys()):
        files.allow_added(path, type="file", mode=0o644)
    for path in litter:
        files.allow_removed(path)
    files.behaves(
        "the folder has the backup's files, and the customer's upload",
        f"sha256sum {shlex.join(wanted)}",
        output="\n".join(f"{checksum(facts.wanted[path].encode())}  {path}" for path in wanted),
    )
    expect.weigh(3)
    files.behaves(
        "what the backup did not have is gone",
        f"ls -d {shlex.join(litter)} 2>/dev/null; true",
        output="",
    )
    backup = one_of(facts.backup, facts.backup.removeprefix("BK-"))
    answered_after_repair(expect, facts.ticket, backup, len(wanted), without=facts.others)
