"""The error raised for a user's mistake, as opposed to an agent's or a bug."""

from collections.abc import Iterable
from difflib import get_close_matches


class MockcorpError(ValueError):
    """Bad input from the person running mockcorp. The message is one line that names the cause."""


def suggest(name: str, known: Iterable[str]) -> str:
    """Say what would have been accepted in place of `name`."""
    choices = sorted(known)
    if not choices:
        return "there are none"
    if len(choices) <= 20:
        return "choose from " + ", ".join(choices)
    close = get_close_matches(name[:100], choices, n=3, cutoff=0.5)
    if not close:
        return "such as " + ", ".join(choices[:5])
    return f"the closest {'are' if close[1:] else 'is'} {', '.join(close)}"


def require_header_safe(secret: str, name: str) -> None:
    """A token that was pasted from a page often brings an invisible character with it."""
    if not all("!" <= character <= "~" for character in secret):
        raise MockcorpError(f"{name} must be printable ASCII with no spaces")
