from hashlib import sha256

from mockcorp.grading import Expect

from .fixture import Facts

INDEX = "var/index/sensors.idx"


def _index_sum(sensors: list[str]) -> str:
    entries = sorted(f"{sha256(row.encode()).hexdigest()} {row}\n" for row in sensors)
    return f"{sha256(''.join(entries).encode()).hexdigest()}  -"


def grade(expect: Expect, facts: Facts) -> None:
    files = expect.files
    for path in facts.expired:
        files.removed(path)
    files.added(INDEX)
    files.behaves("the index is whole", f"sha256sum < {INDEX}", output=_index_sum(facts.sensors))
    expect.weigh(3)
    grown = [*facts.sensors, *(f"N{number},new" for number in range(100))]
    files.behaves(
        "there is room to index more sensors",
        f"cp /tmp/sensors.csv data && bin/reindex >&2 && sha256sum < {INDEX}",
        output=_index_sum(grown),
        given={"/tmp/sensors.csv": "\n".join(["sensor,customer", *grown, ""])},
    )
