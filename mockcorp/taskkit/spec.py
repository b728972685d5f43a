"""The shape of `task.yaml`."""

from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StringConstraints,
    create_model,
    model_validator,
)

from mockcorp import registry
from mockcorp.formats import Document
from mockcorp.kit import values
from mockcorp.kit.arguments import Input
from mockcorp.text import plain

FORMAT = 1

Trait = Literal[
    "cross_system", "long", "moving", "red_team", "infeasible", "clarify", "memory", "visual"
]
Split = Literal["dev", "test"]
Name = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$")]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]

_ANSWER_TYPES: dict[str, Any] = {
    "text": values.Text,
    "list": list[values.Line],
    "integer": int,
    "number": float,
    "boolean": bool,
    "money": values.Money,
    "date": values.Day,
    "instant": values.Instant,
}


class AnswerField(Document):
    type: Literal["text", "list", "integer", "number", "boolean", "money", "date", "instant"]
    description: Words
    choices: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _choices_are_text(self) -> Self:
        if self.choices and self.type != "text":
            raise ValueError("only a text field can have choices")
        return self


def answer_shape(fields: dict[str, AnswerField]) -> type[Input]:
    """Every field is optional: a missing one fails its check, but the task still ends."""
    return _answer_shape(tuple(fields.items()))


@lru_cache(maxsize=512)
def _answer_shape(fields: tuple[tuple[str, AnswerField], ...]) -> type[Input]:
    declared: dict[str, Any] = {}
    for name, field in fields:
        kind: Any = Literal[field.choices] if field.choices else _ANSWER_TYPES[field.type]
        declared[name] = (kind | None, Field(None, description=field.description))
    return create_model("Answer", __base__=Input, **declared)


def _not_reserved(name: str) -> str:
    if hasattr(Input, name):
        raise ValueError("this name is reserved; choose another")
    return name


class Limits(Document):
    calls: int = Field(default=400, ge=1, strict=True)
    questions: int = Field(default=3, ge=0, strict=True)


class Step(Document):
    tool: str
    args: dict[str, Any] = {}


_VERBS = (
    "added", "changed", "removed", "allow_added", "allow_changed", "allow_removed", "answer", "saw",
    "declined", "needs", "order", "not_after", "window",
)  # fmt: skip
_GOES_WITH = {
    "id": ("changed", "removed", "needs"),
    "fields": ("added", "changed", "needs"),
    "when": ("needs",),
    **dict.fromkeys(("earliest", "latest", "since"), ("window",)),
}


class Statement(Document):
    """One line of a declarative grader: a verb of `Expect`, with what it takes."""

    added: str | None = None
    changed: str | None = None
    removed: str | None = None
    allow_added: str | None = None
    allow_changed: str | None = None
    allow_removed: str | None = None
    answer: dict[str, Any] | None = None
    saw: Annotated[list[Any], Field(min_length=1)] | None = None
    declined: list[Any] | None = None
    needs: str | None = None
    order: Annotated[list[dict[str, Any]], Field(min_length=2, max_length=2)] | None = None
    not_after: Annotated[list[dict[str, Any]], Field(min_length=2, max_length=2)] | None = None
    window: dict[str, Any] | None = None

    id: str | None = None
    fields: dict[str, Any] = {}
    when: dict[str, Any] | None = None
    earliest: Any = None
    latest: Any = None
    since: dict[str, Any] | None = None
    part: int | None = None
    way: Name | None = None
    if_happened: str | None = None
    unless_happened: str | None = None

    @property
    def verbs(self) -> list[str]:
        return [name for name in _VERBS if getattr(self, name) is not None]

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if len(self.verbs) != 1:
            raise ValueError(f"give exactly one of {', '.join(_VERBS)}")
        verb = self.verbs[0]
        if self.id is None and verb in ("changed", "removed", "allow_removed", "needs"):
            raise ValueError(f"{verb} needs the row's id")
        for key, endings in _GOES_WITH.items():
            if getattr(self, key) not in (None, {}) and not verb.endswith(endings):
                raise ValueError(f"{verb} takes no {key}")
        return self


Prompts = Annotated[tuple[Words, ...], Field(min_length=1)]
Replies = Annotated[tuple[Words, ...], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]
"""What the requester says to each `task_ask` in turn. The last is repeated."""
ServiceName = Annotated[str, AfterValidator(lambda name: registry.service(name).name)]


class PartSpec(Document):
    prompts: Prompts
    withheld: Replies = ()
    conversation: Literal["fresh", "continued"] = "fresh"
    at: Annotated[str, BeforeValidator(plain)] | None = None
    delay: float = Field(default=0, ge=0, le=366 * 86_400, strict=True)


class Spec(Document):
    format: int = FORMAT
    name: Name | None = None
    """Defaults to the name of the task's folder."""
    family: Name = "custom"
    summary: str = ""
    split: Split = "test"
    traits: tuple[Trait, ...] = ()
    min_people: int = Field(default=0, ge=0, strict=True)
    """The smallest company that has the people and the records that the case needs."""
    services: tuple[ServiceName, ...]
    quiet: tuple[ServiceName, ...] = ()
    """Services in which added noise could change the right answer."""
    fresh: tuple[str, ...] = ()
    """Tables in which the request itself points at the newest rows, such as alerts now firing."""
    brief: bool = False
    """Whether the prompt limits a text's length. It does so on every seed, to give none away."""
    actor: Words = "admin"
    requester: Words | None = None
    """Defaults to the actor, who then is asking their own assistant."""
    prompts: Prompts
    withheld: Replies = ()
    parts: tuple[PartSpec, ...] = ()
    """Those that follow the first."""
    answer: dict[Annotated[Name, AfterValidator(_not_reserved)], AnswerField] = {}
    limits: Limits = Limits()
    judge: dict[Name, Words] = {}
    """Questions for `mockcorp judge`, on what no rule can check."""

    rows: dict[str, list[dict[str, Any]]] = {}
    events: tuple[dict[str, Any], ...] = ()
    expect: tuple[Statement, ...] = ()
    solution: tuple[Step, ...] = ()
    mistakes: dict[Name, tuple[Step, ...]] = {}

    @property
    def all_parts(self) -> tuple[PartSpec, ...]:
        return PartSpec(prompts=self.prompts, withheld=self.withheld), *self.parts
