"""`mockcorp`, with one more app on the agent's port: a Flask route that returns a constant."""

from typing import Any

from flask import Flask

from mockcorp.cli import main
from mockcorp.server import wire
from mockcorp.server.agent_port import AgentPort

app = Flask("bare")
app.add_url_rule("/bare", view_func=lambda: {"status": "ok"})


class WithBare(AgentPort):
    def __call__(self, environ: dict[str, Any], start: Any) -> Any:
        return (app if environ["PATH_INFO"] == "/bare" else super().__call__)(environ, start)


if __name__ == "__main__":
    vars(wire)["AgentPort"] = WithBare
    main()
