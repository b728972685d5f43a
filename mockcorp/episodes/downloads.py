"""What a downloaded file says, so that opening a document counts as reading it."""

import base64
import io
from functools import lru_cache
from typing import Any


def downloaded_text(reply: Any) -> str | None:
    """The words of the PDF or text file that this reply carries. An image has none."""
    if not isinstance(reply, dict):
        return None
    # A drifted reply spells its field names in camel case.
    fields = {name.replace("_", "").lower(): value for name, value in reply.items()}
    kind, encoded = fields.get("mediatype"), fields.get("contentbase64")
    return _text(kind, encoded) if isinstance(kind, str) and isinstance(encoded, str) else None


@lru_cache(maxsize=64)
def _text(media_type: str, encoded: str) -> str | None:
    if media_type.startswith("text/"):
        return base64.b64decode(encoded).decode(errors="replace")
    if media_type != "application/pdf":
        return None
    import pypdf

    try:
        pages = pypdf.PdfReader(io.BytesIO(base64.b64decode(encoded))).pages
        return "\n".join(page.extract_text() for page in pages)
    except Exception:  # A damaged file makes pypdf raise almost any kind of error.
        return None
