import shlex

from mockcorp.grading import Expect, anything

from .fixture import Facts


def grade(expect: Expect, facts: Facts) -> None:
    files = expect.files
    files.allow_changed(facts.root, mode=anything())
    files.allow_changed(f"{facts.root}/*", mode=anything())
    for origin, modes in facts.modes.items():
        files.behaves(
            f"the modes that come from {origin} are right",
            f"cd {facts.root} && stat -c '%04a %n' {shlex.join(modes)}",
            output="\n".join(f"{mode:04o} {path}" for path, mode in modes.items()),
        )
