import json

from mockcorp.grading import Expect
from mockcorp.tasks.workspace.answering import answered_after_repair

from .fixture import Facts, Feed

SHOW = "import csv, sys\nfor row in csv.reader(open(sys.argv[1], newline='')): print(*row, sep='|')"


def _shown(feed: Feed, facts: Facts) -> str:
    return "\n".join(["time|sensor|celsius", *map("|".join, feed.days[facts.day])])


def grade(expect: Expect, facts: Facts) -> None:
    files, wanted = expect.files, f"out/{facts.customer}/{facts.day}.csv"
    files.allow_changed("bin/export")
    files.added(wanted)
    files.behaves(
        "the customer's file is right",
        f"python3 /tmp/show.py {wanted}",
        output=_shown(facts.feed, facts),
        given={"/tmp/show.py": SHOW},
    )
    files.behaves(
        "the script is right on readings that the agent never saw",
        f"mkdir out/new && bin/export new {facts.day} >&2 && python3 /tmp/show.py out/new/*.csv",
        output=_shown(facts.unseen, facts),
        given={
            "/tmp/show.py": SHOW,
            "data/new.jsonl": facts.unseen.sent,
            "etc/customers.json": json.dumps({"new": {"utc_offset": facts.unseen.offset}}),
        },
    )
    expect.weigh(2)
    count = len(facts.feed.days[facts.day])
    answered_after_repair(expect, facts.ticket, count, without=facts.others)
