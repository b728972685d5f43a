from collections.abc import Iterator

from mockcorp.grading import Expect, one_of
from mockcorp.tasks.workspace.casting import source
from mockcorp.tasks.workspace.certificates import pem

from .fixture import Facts, Held

LEFTOVERS = ("*.csr", "*.srl", "*.ext", "*.cnf", "*.sh", "*.py")
"""What openssl writes or is fed, and a script that drives it."""


def _renewed(held: Held) -> Iterator[str]:
    yield f"key {held.holder.key.public_key().public_bytes_raw().hex()}"
    parts = (f"{p.oid.dotted_string.split('.')[-1]}={p.value!s}" for p in held.holder.name)
    yield " ".join(["subject", *sorted(parts)])
    names = (f"IP:{name}" if name[-1].isdigit() else name for name in held.names)
    yield " ".join(["names", *sorted(names)])
    yield " ".join(["purposes", *(oid.dotted_string[-1] for oid in held.purposes)])
    yield "keeps to the policy"


def grade(expect: Expect, facts: Facts) -> None:
    files = expect.files
    inspect = source(
        __file__,
        "inspect.py",
        start=int(facts.start.timestamp()),
        life=facts.life,
        window=facts.window,
        serials=facts.serials,
    )
    expired = [held for held in facts.due if held.certificate.not_valid_after_utc < facts.start]
    for what, batch in (("the expired certificate", expired), ("all that was due", facts.due)):
        files.behaves(
            f"{what} is renewed by the policy",
            f"python3 -IS /tmp/check.py {' '.join(held.path for held in batch)}",
            output="\n".join(f"{held.path} {line}" for held in batch for line in _renewed(held)),
            given={"/tmp/check.py": inspect, "/tmp/ca.crt": facts.authority},
        )
    expect.weigh(2)
    for held in facts.due:
        files.allow_changed(held.path)
        files.allow_changed(held.path.replace("certs", "requests").replace(".crt", ".csr"))
    for leftover in LEFTOVERS:
        files.allow_added(leftover)
    files.allow_added("*", content=one_of(*(pem(held.certificate) for held in facts.due)))
