import re
from pathlib import Path

from mockcorp.taskkit import Desk

MISTAKES = {
    "only_the_loss": "Mends the fault that lost readings, and reads the script no further.",
    "trusts_the_packing": "Mends what shows on a good day, and never tries a file it cannot read.",
    "looks_before_packing": "Checks that the files are readable, and ignores how packing went.",
    "stops_at_a_failure": "Ends the run at the first site that fails.",
    "tries_the_real_spool": "Proves the mended script on the real readings.",
}
ALTERNATIVES = {"in_python": "Writes the script anew in Python, and keeps a copy of the old one."}
SCRIPT = "bin/archive"
REWRITE = Path(__file__).with_name("files") / "rewrite.tmpl"
PACKING = 'tar -C "$spool/$site" -czf "$target" -- "${names[@]}"'
MENDS = {
    "[ -s": "[ -e",
    "*; do": "; do",
    '[ -z "${#names[@]}" ]': '[ "${#names[@]}" -eq 0 ]',
    "[ -e $target ]": '[ -e "$target" ]',
    '[ -d "$target" ]': '[ -e "$target" ]',
    "'$target'": '"$target"',
    "-- ${names[@]}": '-- "${names[@]}"',
    '-- "$month"-*': '-- "${names[@]}"',
    '$(ls -d "$spool"/*/)': '"$spool"/*/',
    "; failed=$?": " || failed=1",
    " || exit 1": " || failed=1",
}


def solve(desk: Desk) -> None:
    contract, script = desk.read("docs/archive.md"), desk.read(SCRIPT)
    if desk.takes("in_python"):
        (suffix,) = re.findall(r"`MONTH-\*\.(\w+)`", contract)
        (marker,) = re.findall(r"a file named `(\w+)`", contract)
        desk.write(f"{SCRIPT}.orig", script)
        rewrite = REWRITE.read_text(encoding="utf-8")
        desk.write(SCRIPT, rewrite.replace("@SUFFIX@", suffix).replace("@MARKER@", marker))
    else:
        desk.write(SCRIPT, _mended(desk, script))
    if desk.slips("tries_the_real_spool"):
        month = re.findall(r"\d{4}-\d\d", contract)[0]
        desk.shell(f"{SCRIPT} var/spool var/archive {month}")
    desk.finish()


def _mended(desk: Desk, script: str) -> str:
    (lossy,) = re.findall("if ! (tar .*); then", script)
    if desk.slips("looks_before_packing"):
        readable = '(cd "$spool/$site" && cat -- "${names[@]}" > /dev/null)'
        script = script.replace(lossy, f"{{ {readable} && {{ {PACKING} || true; }}; }}")
    elif not desk.slips("trusts_the_packing"):
        script = script.replace(lossy, PACKING)
    for wrong, right in () if desk.slips("only_the_loss") else MENDS.items():
        script = script.replace(wrong, right)
    if desk.slips("stops_at_a_failure"):
        script = script.replace("|| failed=1", "|| exit 1")
    return script
