from collections.abc import Mapping

from mockcorp.grading import Expect
from mockcorp.tasks.workspace.answering import answered_after_repair

from .access import Call
from .fixture import Facts


def _answers(expect: Expect, what: str, verdicts: Mapping[Call, str]) -> None:
    expect.files.behaves(
        what,
        "bin/admit - < /tmp/calls",
        output="\n".join(f"{' '.join(call)} {verdict}" for call, verdict in verdicts.items()),
        given={"/tmp/calls": "".join(f"{' '.join(call)}\n" for call in verdicts)},
    )


def grade(expect: Expect, facts: Facts) -> None:
    for name in ("gateways.csv", "keys.csv", f"networks/{facts.customer}.txt"):
        expect.files.allow_changed(f"etc/ingest/{name}")
    _answers(expect, "the silent gateways get in", dict.fromkeys(facts.silent, "ok"))
    expect.weigh(3)
    _answers(expect, "what was rightly refused still is", facts.kept_out)
    expect.files.behaves(
        "nothing else is opened or closed",
        "bin/admit --list",
        output="\n".join(sorted(facts.right.admitted())),
    )
    serials = (call.serial for call in facts.silent)
    answered_after_repair(expect, facts.ticket, *serials, without=facts.unmentionable)
