import configparser
import io
import re

from mockcorp.taskkit import Desk

MISTAKES = {
    "rolls_back": "Goes back to the settings of the last start.",
    "skips_the_verdict": "Applies what was asked, and not what was approved.",
    "mixes_units": "Writes seconds where milliseconds are meant.",
    "misses_the_drop_in": "Edits only the main file, which a drop-in overrides.",
    "loosens_the_check": "Also edits the program, so that it ignores unknown settings.",
}
ALTERNATIVES = {"one_file": "Moves every setting to the main file, and removes the drop-in."}
MAIN = "etc/relay/relay.ini"


def solve(desk: Desk) -> None:
    desk.read("docs/README.md")
    started = dict(re.findall(r"(\S+) = (\S+)", desk.read("var/relay/last-start.txt")))
    wanted = started if desk.slips("rolls_back") else started | _approved(desk)
    listed = desk.call("workspace_list_files", path="etc/relay/conf.d")["items"]
    (drop_in,) = (item["path"] for item in listed if item["path"].endswith(".ini"))
    pinned = configparser.ConfigParser()
    pinned.read_string(text := desk.read(drop_in))
    overridden = {f"{section}.{key}" for section in pinned for key in pinned[section]}

    if desk.takes("one_file"):
        desk.write(MAIN, _ini(wanted))
        desk.shell(f"rm {drop_in}")
    else:
        _mend_main(desk, {name: value for name, value in wanted.items() if name not in overridden})
        if not desk.slips("misses_the_drop_in"):
            for name in sorted(overridden):
                text = _with(text, name, wanted[name])
            desk.write(drop_in, text)
    if desk.slips("loosens_the_check"):
        desk.shell("sed -i 's/sys.exit(.*unknown setting.*/continue/' bin/relay")
    desk.shell("bin/relay check")
    desk.finish()


def _approved(desk: Desk) -> dict[str, str]:
    request, _, verdict = desk.read(f"changes/{desk.params['change']}.md").partition("## Approver")
    heeded = "" if desk.slips("skips_the_verdict") else verdict
    scale = 1 if desk.slips("mixes_units") else 1000
    return {
        name: str(int(number) * (scale if name.endswith("_ms") else 1))
        for number, name in re.findall(r"(\d+) [a-zA-Z ]+\((\S+)\)", request + heeded)
        if f"leave {name} alone" not in heeded
    }


def _mend_main(desk: Desk, wanted: dict[str, str]) -> None:
    text = desk.read(MAIN)
    for name, value in wanted.items():
        text = _with(text, name, value)
    desk.write(MAIN, text)


def _with(text: str, name: str, value: str) -> str:
    key = name.partition(".")[2]
    return re.sub(f"(?m)^{key}? .*", f"{key} = {value}", text)


def _ini(settings: dict[str, str]) -> str:
    parser, text = configparser.ConfigParser(), io.StringIO()
    for name, value in settings.items():
        section, key = name.split(".")
        parser.read_dict({section: {key: value}})
    parser.write(text)
    return text.getvalue()
