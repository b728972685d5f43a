"""How a guest words what goes wrong."""

from pydantic import ValidationError

from mockcorp.episodes.audit import Reply
from mockcorp.formats import place
from mockcorp.kit.errors import ApiError


class Dialect:
    """As it stands it speaks as mockcorp's own services do. Override what differs."""

    def invalid(self, error: ValidationError) -> Reply:
        """The reply to arguments that do not fit the operation."""
        fields = {place(found["loc"]) or "arguments": found["msg"] for found in error.errors()}
        summary = "; ".join(f"{name}: {problem}" for name, problem in fields.items())
        return Reply(422, ApiError(422, "invalid", summary, fields).body())

    def injected(self, reply: Reply) -> Reply:
        """What stands for the error that a fault answers with."""
        return reply


class Refusal(ApiError):
    """Carries a guest's own reply along the call path."""

    def __init__(self, reply: Reply) -> None:
        super().__init__(reply.status, "invalid", "The guest refused the request.")
        self.told = reply.body

    def body(self) -> dict[str, object]:
        return dict(self.told)
