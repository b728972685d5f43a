"""What every Flask app here shares: JSON in, JSON out, and errors in one shape."""

import json
from typing import Any

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from mockcorp.errors import MockcorpError
from mockcorp.formats import check_extent, unique_keys
from mockcorp.kit.errors import ApiError

MAX_BODY = 4 * 1024 * 1024


def respond(body: Any, status: int = 200, headers: dict[str, str] | None = None) -> Response:
    content = json.dumps(body, ensure_ascii=False).encode(errors="replace")
    return Response(content + b"\n", status, headers, mimetype="application/json")


def bearer_token() -> str:
    scheme, _, token = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def json_body() -> dict[str, Any]:
    """The body as a JSON object, whatever its content type says. No body is an empty object."""
    content = request.get_data()
    try:
        body = json.loads(content, object_pairs_hook=unique_keys) if content.strip() else {}
        check_extent(body)
    except (ValueError, RecursionError) as error:
        raise ApiError(400, "malformed", f"The body is not valid JSON: {error}") from None
    if not isinstance(body, dict):
        raise ApiError(400, "malformed", "The body must be a JSON object.")
    return body


def json_app(name: str) -> Flask:
    app = Flask(name, static_folder=None)
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY

    @app.get("/health")
    def health() -> Response:
        return respond({"status": "ok"})

    @app.errorhandler(ApiError)
    def refused(error: ApiError) -> Response:
        challenge = {"WWW-Authenticate": "Bearer"} if error.status == 401 else None
        return respond(error.body(), error.status, challenge)

    @app.errorhandler(MockcorpError)
    def mistaken(error: MockcorpError) -> Response:
        return refused(ApiError(422, "invalid", str(error)))

    @app.errorhandler(HTTPException)
    def unrouted(error: HTTPException) -> Response:
        message, headers = f"{error.name}: {request.method} {request.path[:200]}.", {}
        if error.code == 404:
            message += app.config.get("WHERE_TO_LOOK", "")
        elif error.code == 413:
            message = f"The body is larger than {request.max_content_length} bytes."
        elif isinstance(error, MethodNotAllowed):
            headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
        code = error.name.lower().replace(" ", "_")
        return respond(ApiError(0, code, message).body(), error.code or 500, headers)

    return app
