"""Serving a page. Its files hold no data, so they need no token."""

from pathlib import Path

from flask import Flask, Response, abort, request

from mockcorp.kit.errors import Forbidden
from mockcorp.web.assets import SERVED_POLICY, SHARED

PAGE_ENDPOINTS = ("page", "asset")
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": SERVED_POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def add_page(app: Flask, path: str, own: Path) -> None:
    """Serve `own/index.html` at a path, and its files and the shared ones below it."""
    files = {
        f"{name}/{file.name}": file
        for name, folder in (("web", SHARED), ("own", own))
        for file in folder.iterdir()
        if file.suffix in _TYPES
    }

    def asset(name: str) -> Response:
        file = files.get(name) or abort(404)
        return Response(file.read_bytes(), mimetype=_TYPES[file.suffix])

    app.add_url_rule(path, "page", lambda: asset("own/index.html"))
    app.add_url_rule(f"{path.rstrip('/')}/static/<path:name>", "asset", asset)

    @app.before_request
    def refuse_other_sites() -> None:
        """They have no token to send. This keeps them out even if one leaks."""
        site = request.headers.get("Sec-Fetch-Site")
        if site in ("cross-site", "same-site") and request.endpoint != "page":
            raise Forbidden("Pages of other sites cannot call this route.")

    @app.after_request
    def confine(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response


def page_link(url: str, path: str, token: str, printed: str) -> str:
    """It signs in by itself if the token may be printed. Browsers send no fragment to a server."""
    reachable = url.replace("//0.0.0.0:", "//127.0.0.1:").replace("//[::]:", "//[::1]:")
    return f"{reachable}{path}#token={token}" if printed == token else f"{reachable}{path}"
