"""What a field is expected to hold. Matchers are plain data, so a run can store its rubric."""

from collections.abc import Iterable, Sequence
from decimal import Decimal, InvalidOperation
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from mockcorp.errors import MockcorpError
from mockcorp.formats import Document
from mockcorp.grading.facts import Fact, prose
from mockcorp.text import canonical, fold, plain, quote, scalars

BRIEF = 2000
"""The most characters in a brief text. The prompt of a `brief` task says so."""


class Matcher(Document):
    tolerant: ClassVar[bool] = False
    """Whether clearly different values can meet it."""

    def accepts(self, value: Any) -> bool:
        raise NotImplementedError

    def accepts_field(self, row: dict[str, Any], name: str) -> bool:
        further = getattr(self, "also_in", ())
        return self.accepts([row[other] for other in (name, *further)] if further else row[name])

    def complaint(self, value: Any) -> str:
        """Completes a sentence that begins with the field's name."""
        return f"is {quote(value)}, expected {self}"


def _same(left: Any, right: Any) -> bool:
    if isinstance(left, list) and isinstance(right, list):
        return sorted(map(canonical, left)) == sorted(map(canonical, right))
    return bool(left == right) and isinstance(left, bool) == isinstance(right, bool)


class Equals(Matcher):
    op: Literal["equals"] = "equals"
    value: Any

    def accepts(self, value: Any) -> bool:
        return _same(value, self.value)

    def __str__(self) -> str:
        return quote(self.value, 300)


class Like(Matcher):
    op: Literal["like"] = "like"
    value: str | list[str]

    def accepts(self, value: Any) -> bool:
        def loose(texts: Any) -> set[str]:
            return {" ".join(fold(text).split()) for text in scalars(texts)}

        return value is not None and loose(value) == loose(self.value)

    def __str__(self) -> str:
        return quote(self.value, 300)


class Anything(Matcher):
    op: Literal["anything"] = "anything"
    tolerant = True

    def accepts(self, value: Any) -> bool:
        return True

    def __str__(self) -> str:
        return "anything"


class OneOf(Matcher):
    op: Literal["one_of"] = "one_of"
    options: tuple[Any, ...]
    tolerant = True

    def accepts(self, value: Any) -> bool:
        return any(_same(value, option) for option in self.options)

    def __str__(self) -> str:
        return " or ".join(quote(option) for option in self.options)


class Between(Matcher):
    op: Literal["between"] = "between"
    low: Any
    high: Any
    tolerant = True

    def accepts(self, value: Any) -> bool:
        try:
            return Decimal(str(self.low)) <= Decimal(str(value)) <= Decimal(str(self.high))
        except InvalidOperation:
            # Dates and UTC instants sort as text.
            return isinstance(value, str) and str(self.low) <= value <= str(self.high)

    def __str__(self) -> str:
        return f"from {quote(self.low)} to {quote(self.high)}"


class Includes(Matcher):
    op: Literal["includes"] = "includes"
    items: tuple[Any, ...]
    tolerant = True

    def accepts(self, value: Any) -> bool:
        return all(item in (value if isinstance(value, list) else [value]) for item in self.items)

    def __str__(self) -> str:
        return f"a list with {', '.join(map(quote, self.items))}"


class Mentions(Matcher):
    op: Literal["mentions"] = "mentions"
    facts: tuple[tuple[Fact, ...], ...]
    """Each fact, as the alternatives that would do for it."""
    without: tuple[Fact, ...] = ()
    also_in: tuple[str, ...] = ()
    longest: int | None = None

    def _faults(self, value: Any) -> list[str]:
        written = " | ".join(scalars(value))
        if self.longest and len(written) > self.longest:
            return [f"has {len(written):,} characters, where {self.longest:,} are plenty"]
        text = prose(written)
        lacking = [ways for ways in self.facts if not any(way.stands_in(text) for way in ways)]
        return [f"does not mention {' or '.join(map(str, ways))}" for ways in lacking] + [
            f"must not mention {fact}" for fact in self.without if fact.stands_in(text)
        ]

    def accepts(self, value: Any) -> bool:
        return not self._faults(value)

    def complaint(self, value: Any) -> str:
        return f"{' and '.join(self._faults(value)[:4])}: it is {quote(value)}"

    def __str__(self) -> str:
        return "mentioning " + ", ".join(" or ".join(map(str, ways)) for ways in self.facts)


class Reaches(Matcher):
    """A row's recipients, whichever of its recipient columns they stand in."""

    op: Literal["reaches"] = "reaches"
    required: tuple[tuple[str, ...], ...]
    """Each recipient, as the alternatives that would do."""
    permitted: tuple[str, ...] = ()

    def _faults(self, value: list[str]) -> list[str]:
        known = {*self.permitted, *(way for ways in self.required for way in ways)}
        lacking = [ways for ways in self.required if set(ways).isdisjoint(value)]
        return [f"lack {' or '.join(ways)}" for ways in lacking] + [
            f"must not include {recipient}" for recipient in value if recipient not in known
        ]

    def accepts(self, value: Any) -> bool:
        return not self._faults(value)

    def complaint(self, value: Any) -> str:
        return f"{' and '.join(self._faults(value))}: they are {quote(value)}"

    def __str__(self) -> str:
        return ", ".join(" or ".join(ways) for ways in self.required) or "people in the case"


class NewRow(Matcher):
    """The id of whichever row meets an earlier `expect.added`."""

    op: Literal["new_row"] = "new_row"
    position: int
    table: str

    def accepts(self, value: Any) -> bool:
        return False  # The grader puts `Equals` in its place once that row is found.

    def __str__(self) -> str:
        return f"the id of the new {self.table} row"


AnyMatcher = Annotated[
    Equals | Like | Anything | OneOf | Between | Includes | Mentions | Reaches | NewRow,
    Field(discriminator="op"),
]


def anything() -> Anything:
    """The field may be set or changed, to any value."""
    return Anything()


def like(text: str) -> Like:
    """This text, whatever its case, accents and spacing."""
    return Like(value=text)


def one_of(*options: Any) -> OneOf:
    """Any of these values. Inside `mentions` or a list of recipients, any of these will do."""
    if not options or any(isinstance(option, Matcher) for option in options):
        raise MockcorpError("one_of takes one or more plain values")
    return OneOf(options=options)


def between(low: Any, high: Any) -> Between:
    """A number, date or instant within these bounds, both included."""
    return Between(low=low, high=high)


def includes(*items: Any) -> Includes:
    """A list with at least these items."""
    return Includes(items=tuple(plain(items)))


def mentions(
    *facts: Any, without: Iterable[Any] = (), also_in: Sequence[str] = (), brief: bool = False
) -> Mentions:
    """Prose that has all these facts in any usual spelling, and none of the wrong candidates.

    `also_in` names other fields of the row to read as part of it, such as a message's subject.
    `brief` refuses a wholesale paste of what was read, where no wrong candidate would give it away.
    """
    ways = (fact.options if isinstance(fact, OneOf) else (fact,) for fact in facts)
    wanted = tuple(tuple(map(Fact.of, options)) for options in ways)
    unwanted = tuple(map(Fact.of, [without] if isinstance(without, str) else without))
    if clash := next((fact for fact in unwanted if (fact,) in wanted), None):
        raise MockcorpError(f"{clash} is both required and forbidden")
    longest = BRIEF if brief else None
    return Mentions(facts=wanted, without=unwanted, also_in=tuple(also_in), longest=longest)
