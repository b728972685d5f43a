"""Requests a second over HTTP, by `wrk` with 8 connections on loopback, beside a bare route."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from serving import EPISODE, Served, serving, show

ROUNDS, SECONDS = 5, 2
BARE = "Bare: a Flask route that returns a constant"
# Each request sets another name, so that every one is a real write.
UPDATE = """
n = 0
request = function()
  n = n + 1
  return wrk.format("PATCH", nil, nil, '{"name": "Renamed ' .. n .. '"}')
end
"""


def rate(server: Served, path: str, script: Path | None) -> float:
    server.control().ask("POST", "/episodes/ep-1/reset")
    command = ["wrk", "-t1", "-c8", f"-d{SECONDS}s", "-H", f"Authorization: Bearer {EPISODE}"]
    command += ["-s", str(script)] if script else []
    report = subprocess.check_output([*command, server.url + path], text=True)
    assert "Non-2xx" not in report, report
    return float(re.findall(r"Requests/sec:\s+([\d.]+)", report)[0])


def measure(script: Path, note: str, *options: str) -> None:
    program = (sys.executable, str(Path(__file__).with_name("bare.py")))
    with serving(*options, program=program) as server:
        listing = "/crm/v1/accounts"
        record = f"{listing}/{server.agent().ask('GET', listing)['items'][0]['id']}"
        cases = {
            BARE: ("/bare", None, 1.0),
            "Get one record": (record, None, 0.4),
            "List 25 records": (listing, None, 0.2),
            "Update one record": (record, script, 0.2),
        }
        # The cases take turns, so that a busy moment on the machine falls on them all.
        rounds = [{k: rate(server, *case[:2]) for k, case in cases.items()} for _ in range(ROUNDS)]
    for label, (_, _, target) in cases.items():
        share = median(taken[label] / taken[BARE] for taken in rounds)
        figure = f"{median(taken[label] for taken in rounds):,.0f}/s"
        if options and label != BARE:
            show(label + note, figure, f"{share:.2f} × bare")
        elif label != BARE:
            show(label, figure, f"{share:.2f} × bare; target {target}", share >= target)
        elif not options:
            show(label, figure)


def main() -> None:
    if not shutil.which("wrk"):
        sys.exit("This benchmark needs wrk: apt-get install wrk")
    with tempfile.TemporaryDirectory() as scratch:
        (script := Path(scratch, "update.lua")).write_text(UPDATE)
        measure(script, "")
        measure(script, ", with --state", f"--state={scratch}/state")


if __name__ == "__main__":
    main()
