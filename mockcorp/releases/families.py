"""Which family a signal asks for, by the words that it uses."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from mockcorp.extensions import packages
from mockcorp.formats import Document, parse, read_document
from mockcorp.releases.documents import FORMAT, Signal
from mockcorp.releases.words import stems_of, telling
from mockcorp.taskkit.task import Task

NONE = "none"
"""Stands in for a family where demand is of a kind that none covers."""
OWN, SURE, HINT = 6, 3, 1
"""What a phrase adds: one of the user's own, one that decides alone, and one that only helps."""
ENOUGH = SURE
_FILE = "vocabulary.yaml"

Phrase = tuple[str, ...]


class _Phrases(Document):
    sure: list[str] = []
    hints: list[str] = []


class _Vocabulary(Document):
    format: int = FORMAT
    families: dict[str, _Phrases]


def _written() -> Iterator[tuple[str, _Phrases]]:
    folders = filter(None, (package.folder("tasks") for package in packages()))
    for path in (Path(__file__).with_name(_FILE), *(folder / _FILE for folder in folders)):
        if path.is_file():
            yield from parse(_Vocabulary, read_document(path), str(path), FORMAT).families.items()


def _gleaned(task: Task) -> _Phrases:
    """For a family that no vocabulary describes."""
    family, _, name = task.id.partition("/")
    return _Phrases(sure=[family, name], hints=telling(f"{name} {task.spec.summary}"))


class Vocabulary:
    def __init__(self, tasks: Sequence[Task], own: Mapping[str, Sequence[str]]) -> None:
        self.families = sorted({task.spec.family for task in tasks})
        self._points: dict[Phrase, dict[str, int]] = {}
        self._spelling: dict[Phrase, str] = {}
        entries = list(_written())
        described = {family for family, _ in entries}
        entries += [(t.spec.family, _gleaned(t)) for t in tasks if t.spec.family not in described]
        for family, phrases in entries:
            self._learn(family, phrases.hints, HINT)
            self._learn(family, phrases.sure, SURE)
        for family, texts in own.items():
            self._learn(family, texts, OWN)
        self._longest = max(map(len, self._points))

    def _learn(self, family: str, texts: Sequence[str], points: int) -> None:
        for text in texts:
            if phrase := stems_of(text):
                known = self._points.setdefault(phrase, {})
                known[family] = max(known.get(family, 0), points)
                self._spelling.setdefault(phrase, text)

    def _phrases_in(self, text: str) -> Iterator[Phrase]:
        """The longest phrase takes its words, so `stock level` is not also `stock`."""
        stems, at = stems_of(text), 0
        while at < len(stems):
            options = (stems[at : at + length] for length in range(self._longest, 0, -1))
            phrase = next((option for option in options if option in self._points), ())
            if phrase:
                yield phrase
            at += len(phrase) or 1

    def family_of(self, signal: Signal) -> tuple[str | None, list[str]]:
        """The family with the most points if it has enough, and the phrases that earned them."""
        named = dict.fromkeys(self._phrases_in(signal.name), 2 if signal.description else 1)
        described = dict.fromkeys(self._phrases_in(signal.description), 1)
        found, scores = named | described | named, Counter[str]()
        for phrase, emphasis in found.items():
            for family, points in self._points[phrase].items():
                scores[family] += points * emphasis
        # Of equals, the one that is mentioned first.
        best = max(scores, key=scores.__getitem__, default=NONE)
        if scores[best] < ENOUGH:
            return None, []
        because = [self._spelling[phrase] for phrase in found if best in self._points[phrase]]
        return best if best in self.families and best != NONE else None, because
