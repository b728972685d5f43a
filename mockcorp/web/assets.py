"""The pages' files, and the rules under which a browser runs them."""

import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

SHARED = Path(__file__).parent / "static"

# Trusted Types with no policy makes the browser refuse every way of turning text into markup.
_ALWAYS = "default-src 'none'; base-uri 'none'; form-action 'none'; "
_NO_MARKUP = "require-trusted-types-for 'script'; trusted-types 'none'"
SERVED_POLICY = (
    f"{_ALWAYS}script-src 'self'; style-src 'self'; connect-src 'self'; "
    f"img-src 'self' blob:; frame-ancestors 'none'; {_NO_MARKUP}"
)

_IMPORT = re.compile(r'^import \{[^}]*\} from "(?:\.\./web|\.)/([\w-]+\.js)";\n', re.MULTILINE)


def inline_policy(script: str, style: str) -> str:
    """For a page that carries one script and one style sheet, and may load nothing."""
    hashes = [
        f"'sha256-{b64encode(sha256(t.encode()).digest()).decode()}'" for t in (script, style)
    ]
    return f"{_ALWAYS}script-src {hashes[0]}; style-src {hashes[1]}; img-src data:; {_NO_MARKUP}"


def bundle(entry: Path) -> str:
    """A module and all that it imports, as one. Their top-level names must therefore differ."""
    sources: dict[Path, str] = {}

    def add(path: Path) -> None:
        text = path.read_text(encoding="utf-8")
        for found in _IMPORT.finditer(text):
            needed = (SHARED if "../web/" in found[0] else path.parent) / found[1]
            if needed not in sources:
                add(needed)
        sources[path] = re.sub("^export ", "", _IMPORT.sub("", text), flags=re.MULTILINE)

    add(entry)
    return "\n".join(sources.values())
