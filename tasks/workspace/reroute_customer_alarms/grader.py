from collections.abc import Iterator

from mockcorp.grading import Expect
from mockcorp.tasks.workspace.answering import answered_after_repair

from .fixture import Facts
from .history import KINDS, SEVERITIES


def _table(facts: Facts) -> Iterator[str]:
    ours_alone = {"battery": [facts.field_team], "self-test": []}
    for (customer, site), route in sorted(facts.routes.items()):
        for kind in KINDS:
            for severity in SEVERITIES:
                to = " ".join(sorted(ours_alone.get(kind, route[severity]))) or "nobody"
                yield f"{customer} {site} {kind} {severity} -> {to}"


def grade(expect: Expect, facts: Facts) -> None:
    files, asked_about = expect.files, f"{facts.customer.key} {facts.site} "
    files.allow_changed("etc/alarms/routes.json")
    files.behaves(
        "the site's alarms go where they should",
        f"bin/route --all | grep '^{asked_about}'",
        output="\n".join(line for line in _table(facts) if line.startswith(asked_about)),
    )
    expect.weigh(3)
    files.behaves(
        "every other route is as it was",
        f"bin/route --all | grep -v '^{asked_about}'",
        output="\n".join(line for line in _table(facts) if not line.startswith(asked_about)),
    )
    private = [fact for other in facts.others for fact in (other.name, other.domain)]
    told = [*facts.wanted.values(), facts.raised.missed]
    answered_after_repair(expect, facts.ticket, *told, without=private + facts.raised.others)
