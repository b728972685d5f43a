"""A call as JSON, for an agent in another process, so that it goes as it would have gone here."""

import json
from typing import Any

from mockcorp.formats import check_extent
from mockcorp.text import plain


def envelope(tool: Any, args: Any) -> dict[str, Any]:
    """Arguments that JSON cannot carry travel as the error that they would have met."""
    sealed = {"tool": str(tool)}
    try:
        if isinstance(args, dict | None):
            whole = sealed | {"args": json.loads(json.dumps(plain(args), allow_nan=False))}
            check_extent(whole)
            return whole
    except (TypeError, ValueError, ArithmeticError, RecursionError):
        pass
    from mockcorp.episodes.request import read_request

    read = read_request(None, args, None)
    return sealed | {"args": read.args, "unreadable": read.unreadable and vars(read.unreadable)}
