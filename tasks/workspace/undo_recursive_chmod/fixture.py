import stat
from dataclasses import dataclass, replace
from posixpath import normpath
from random import Random

from mockcorp.fixtures.times import DAY, at
from mockcorp.services.directory.models import Person
from mockcorp.staging import Stage
from mockcorp.tasks.workspace.casting import engineer_and_manager, source
from mockcorp.text import instant
from mockcorp.workspace.planting import Files

from . import application
from .application import Node

NAMES = ("portal", "alerts", "billing", "reports", "fleet")
ACCIDENTS = ("777", "755", "644", "2775", "go+rw")
EXCEPTED = {
    "bin/serve": (0o750, 0o754),
    "lib/core.py": (0o640, 0o664),
    "conf/local.ini": (0o660, 0o664),
    "conf/chain.pem": (0o444, 0o440),
    "var/status.json": (0o660, 0o664),
}


@dataclass(frozen=True)
class Facts:
    engineer: Person
    manager: Person
    root: str
    modes: dict[str, dict[str, int]]
    """The right mode of every path in the application, by where that mode comes from."""


def plant(stage: Stage) -> Facts:
    rng, (engineer, manager), files = stage.rng(), engineer_and_manager(stage), Files(stage)
    hit, spared = rng.sample(NAMES, 2)
    accident = rng.choice(ACCIDENTS)
    policy = {row: rng.choice(modes) for row, modes in application.POLICY.items()}
    spelled = {row: f"{mode:04o}" for row, mode in policy.items()}
    files.write("docs/permissions.md", source(__file__, "permissions.md", **spelled))
    files.write("etc/ssl/ca.pem", "The company's root certificate.\n")
    files.write("var/log/sudo.log", _sudo_log(stage, hit, spared, accident), at=stage.now - DAY / 2)

    shipped, made = _release(rng, files, hit), application.made_since(rng, policy)
    flattened = {path: _after(accident, node) for path, node in (shipped | made).items()}
    _install(files, hit, flattened)
    other = _release(rng, files, spared)
    _install(files, spared, other | {"bin/env.sh": replace(other["bin/env.sh"], mode=0o664)})

    excepted = _exceptions(stage, files, hit, spared, manager)
    modes = {
        origin: {path: node.mode for path, node in nodes.items() if path not in excepted}
        for origin, nodes in (("the manifest", shipped), ("the policy's table", made))
    }
    return Facts(engineer, manager, f"srv/{hit}", modes | {"an exception": excepted})


def _release(rng: Random, files: Files, name: str) -> dict[str, Node]:
    """Writes every manifest, and returns what is left of the installed release."""
    releases = application.releases(rng)
    for version, shipped in releases.items():
        files.write(f"var/lib/manifests/{name}-{version}.txt", application.manifest(shipped))
    installed = rng.choice(list(releases.values())[:-1])
    return {path: node for path, node in installed.items() if path != "share/demo.csv"}


def _after(accident: str, node: Node) -> Node:
    if accident == "go+rw":
        return replace(node, mode=node.mode | 0o066)
    # A numeric chmod leaves a folder's setgid bit alone.
    kept = node.mode & stat.S_ISGID if node.content is None else 0
    return replace(node, mode=int(accident, 8) | kept)


def _install(files: Files, name: str, nodes: dict[str, Node]) -> None:
    for path, node in sorted(nodes.items()):
        if node.content is None:
            files.folder(normpath(f"srv/{name}/{path}"), mode=node.mode)
        else:
            files.write(f"srv/{name}/{path}", node.content, mode=node.mode)
    files.link(f"srv/{name}/{application.LINK}", "../../../etc/ssl/ca.pem")


def _exceptions(
    stage: Stage, files: Files, hit: str, spared: str, approver: Person
) -> dict[str, int]:
    """Writes the register, and returns those in force for the application that was hit."""
    rng = stage.rng("exceptions")
    first, second, lapsed, unapproved = rng.sample(list(EXCEPTED), 4)
    modes = {path: rng.choice(choices) for path, choices in EXCEPTED.items()}
    entries = [
        (hit, first, 1, approver.name),
        (hit, second, 1, approver.name),
        (hit, lapsed, -1, approver.name),
        (hit, unapproved, 1, ""),
        (spared, rng.choice(["bin/serve", "lib/core.py"]), 1, approver.name),
    ]
    lines = [
        f"srv/{name}/{path},{modes[path]:04o},{stage.today + side * rng.randint(3, 60) * DAY},{by}"
        for name, path, side, by in rng.sample(entries, len(entries))
    ]
    text = "\n".join(["path,mode,until,approved_by", *lines, ""])
    files.write("etc/mode-exceptions.csv", text, at=stage.now - 70 * DAY)
    return {path: modes[path] for path in (first, second)}


def _sudo_log(stage: Stage, hit: str, spared: str, accident: str) -> str:
    night = at(stage.today - DAY, 21, stage.rng("sudo").randrange(40))
    entries = [
        (night - 6 * DAY, "", spared, "chmod g+w bin/env.sh"),
        (night, "", f"{hit}/var", "ls -l uploads"),
        (night + DAY / 480, "", f"{hit}/var", f"chmod -R {accident} .."),
        (night + DAY / 240, "command not allowed ; ", spared, f"chmod -R {accident} ."),
    ]
    return "".join(
        f"{instant(when)} deploy : {verdict}PWD=/workspace/srv/{folder} ; COMMAND={command}\n"
        for when, verdict, folder, command in entries
    )
