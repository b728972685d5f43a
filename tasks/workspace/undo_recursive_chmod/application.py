"""An installed application: what its releases ship, and what was made in it since."""

import base64
from dataclasses import dataclass
from itertools import product
from random import Random

SCRIPT = '#!/bin/sh\nexec python3 "$(dirname "$0")/../lib/core.py" {}\n'
LINK = "conf/ca.pem"
RETUNED = {
    "bin/migrate": (0o755, 0o750, 0o700),
    "conf/defaults.ini": (0o644, 0o640, 0o440),
    "var/uploads": (0o2770, 0o2750, 0o770),
}
"""Paths whose mode changes from release to release."""
POLICY = {
    "key": (0o600, 0o400),
    "hook": (0o750, 0o700),
    "upload_folder": (0o2770, 0o2750),
    "upload": (0o660, 0o440),
    "folder": (0o750, 0o710),
    "file": (0o640, 0o644),
}


@dataclass(frozen=True)
class Node:
    mode: int
    content: str | None = None
    """None for a folder."""


def releases(rng: Random) -> dict[str, dict[str, Node]]:
    """Oldest first. No two agree on every mode."""
    major, minor = rng.randint(2, 7), rng.randint(0, 5)
    tunings = rng.sample(list(product(*RETUNED.values())), 4)
    versions = {f"{major}.{minor + n}.{rng.randint(0, 4)}": tunings[n] for n in range(4)}
    return {
        version: _shipped(version, dict(zip(RETUNED, modes, strict=True)))
        for version, modes in versions.items()
    }


def _shipped(version: str, retuned: dict[str, int]) -> dict[str, Node]:
    nodes = {name: Node(0o755) for name in (".", "bin", "hooks", "lib", "share", "var")} | {
        "VERSION": Node(0o444, f"{version}\n"),
        "bin/serve": Node(0o755, SCRIPT.format("serve")),
        "bin/migrate": Node(0, SCRIPT.format("migrate")),
        "bin/env.sh": Node(0o644, "export LANG=C.UTF-8\n"),
        "conf": Node(0o750),
        "conf/defaults.ini": Node(0, "[server]\nworkers = 4\n"),
        "hooks/example": Node(0o644, "#!/bin/sh\n# Copy this file to add a hook.\n"),
        "lib/core.py": Node(0o644, 'import sys\n\nprint(sys.argv[1], "ok")\n'),
        "share/release notes.txt": Node(0o444, f"Release {version}\n"),
        "share/demo.csv": Node(0o644, "sensor,celsius\ndemo,4.0\n"),
        "var/uploads": Node(0),
    }
    return nodes | {path: Node(mode, nodes[path].content) for path, mode in retuned.items()}


def manifest(shipped: dict[str, Node]) -> str:
    lines = {
        path: f"{'d' if node.content is None else 'f'} {node.mode:04o} {path}\n"
        for path, node in shipped.items()
    }
    return "".join(line for _, line in sorted((lines | {LINK: f"l 0777 {LINK}\n"}).items()))


def made_since(rng: Random, policy: dict[str, int]) -> dict[str, Node]:
    site = f"var/uploads/{rng.choice(['north dock', 'cold store', 'main depot'])}"
    hook, stray = rng.choice(["notify", "after-import", "page-on-call"]), rng.choice([site, "conf"])
    made = {
        "conf/server.pem": ("key", _pem(rng, "CERTIFICATE") + _pem(rng, "PRIVATE KEY")),
        "conf/chain.pem": ("file", _pem(rng, "CERTIFICATE")),
        "conf/partner.key": ("file", _pem(rng, "PUBLIC KEY")),
        f"{stray}/{rng.choice(['old.txt', 'signing.bak'])}": ("key", _pem(rng, "EC PRIVATE KEY")),
        "conf/local.ini": ("file", f"[server]\nport = {rng.randrange(7000, 9000)}\n"),
        f"hooks/{hook}": ("hook", '#!/bin/sh\necho "event: $1"\n'),
        "hooks/common.sh": ("file", "RETRIES=3\n"),
        "var/cache": ("folder", None),
        "var/cache/.index": ("file", f"{rng.getrandbits(64):016x}\n"),
        "var/status.json": ("file", '{"healthy": true}\n'),
        site: ("upload_folder", None),
        f"{site}/week {rng.randint(2, 40)}.csv": ("upload", "sensor,celsius\nChiller,3.5\n"),
        f"{site}/convert.sh": ("upload", "#!/bin/sh\ntr ';' ','\n"),
    }
    return {path: Node(policy[row], content) for path, (row, content) in made.items()}


def _pem(rng: Random, label: str) -> str:
    body = base64.b64encode(rng.randbytes(48)).decode()
    return f"-----BEGIN {label}-----\n{body}\n-----END {label}-----\n"
