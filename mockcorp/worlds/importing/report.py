"""What an import has to say: problems, which stop it, and notices, which do not."""

from collections.abc import Sequence
from dataclasses import dataclass

from mockcorp.counting import counted
from mockcorp.errors import MockcorpError
from mockcorp.text import quote

SHOWN = 20
SET = "--set "
"""Begins the header of a column that only the option fills."""


@dataclass(frozen=True)
class Problem:
    row: int | None
    """As a spreadsheet numbers it. In JSON it is the position in the list, or the line."""
    column: str | None
    """The header, as the file spells it."""
    message: str

    def __str__(self) -> str:
        row = f"row {self.row}" if self.row else ""
        column = f"column {quote(self.column, 60)}" if self.column else ""
        place = ", ".join(filter(None, (row, column)))
        return f"{place}: {self.message}" if place else self.message


class ImportRefused(MockcorpError):
    """The file is wrong or ambiguous. `problems` has every problem, the message the first 20."""

    def __init__(self, file: str, problems: Sequence[Problem]) -> None:
        self.file, self.problems = file, list(problems)
        # Each column's first problem comes before any second one, so that the cap hides no column.
        firsts = {problem.column: problem for problem in reversed(self.problems)}
        by_rank = sorted(self.problems, key=lambda problem: firsts[problem.column] is not problem)
        lines = [f"  {one}" for one in sorted(by_rank[:SHOWN], key=lambda one: one.row or 0)]
        if len(problems) > SHOWN:
            lines.append(f"  and {len(problems) - SHOWN:,} more")
        heading = f"nothing was imported: {file} has {counted(len(problems), 'problem')}"
        super().__init__("\n".join([heading, *lines]))


class Report:
    def __init__(self, file: str, *, has_options: bool = True) -> None:
        self.file = file
        self.has_options = has_options
        """Whether the command has --encoding and --sheet, so that a message may offer them."""
        self.problems: list[Problem] = []
        self.notices: list[str] = []

    def problem(self, row: int | None, column: str | None, message: str) -> None:
        self.problems.append(Problem(row, column, message))

    def notice(self, text: str) -> None:
        if text not in self.notices:
            self.notices.append(text)

    def refusal(self, message: str, row: int | None = None) -> ImportRefused:
        """For a problem after which nothing more can be read."""
        self.problem(row, None, message)
        return ImportRefused(self.file, self.problems)

    def stop_on_problems(self) -> None:
        distinct: dict[object, Problem] = {}
        for number, one in enumerate(sorted(self.problems, key=lambda one: one.row or 0)):
            # A wrong option is one mistake, however many rows it would have filled.
            is_set = (one.column or "").startswith(SET)
            distinct.setdefault((one.column, one.message) if is_set else number, one)
        if distinct:
            raise ImportRefused(self.file, list(distinct.values()))
