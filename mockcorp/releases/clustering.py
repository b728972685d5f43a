"""Stage 2: signals grouped into workflow patterns, each with its family or with none."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import fsum, log, sqrt
from pathlib import Path

from pydantic import ConfigDict

from mockcorp.counting import some
from mockcorp.errors import MockcorpError, suggest
from mockcorp.formats import Document, parse, read_document
from mockcorp.releases.documents import FORMAT, Member, Pattern, Patterns, Signal, Signals
from mockcorp.releases.families import NONE, Vocabulary
from mockcorp.releases.progress import Track, untracked
from mockcorp.releases.words import stem, telling
from mockcorp.taskkit.task import Task
from mockcorp.text import fold, quote

ALIKE = 0.25
"""The cosine from which a signal joins a pattern."""
TERMS = 12
"""Only a signal's heaviest terms are compared."""
RIVALS = 100
"""A term leads to no more patterns than this, which keeps a long log's time linear."""
KEYWORDS = 4
CORRECTED = "the mapping file"

Vector = dict[str, float]


class Corrections(Document):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    format: int = FORMAT
    words: dict[str, list[str]] = {}
    """By family, more phrases that point to it."""
    patterns: dict[str, str | None] = {}
    signals: dict[str, str | None] = {}


def read_corrections(path: Path, tasks: Sequence[Task]) -> Corrections:
    document = read_document(path)
    corrections = parse(Corrections, {} if document is None else document, str(path), FORMAT)
    known = {NONE, *(task.spec.family for task in tasks)}
    for family in (
        *corrections.words,
        *corrections.patterns.values(),
        *corrections.signals.values(),
    ):
        if family is not None and family not in known:
            raise MockcorpError(f"{path}: no family named {family!r}; {suggest(family, known)}")
    return corrections


@dataclass
class _Group:
    family: str | None
    members: list[Member] = field(default_factory=list)
    terms: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))


def cluster(
    snapshot: Signals,
    tasks: Sequence[Task],
    notes: list[str],
    corrections: Corrections | None = None,
    track: Track = untracked,
) -> Patterns:
    """Each signal, the strongest first, joins the most alike pattern of its family or starts one.

    So likeness alone never draws a signal into a family that its own words do not ask for.
    """
    corrections = corrections or Corrections()
    vocabulary = Vocabulary(tasks, corrections.words)
    signals = sorted(snapshot.signals, key=lambda s: (-s.count, s.name, s.source))
    by_signal = _by_name(corrections.signals, "signal", (s.name for s in signals), notes)
    rarity, spelling = _survey(signals)
    groups: list[_Group] = []
    leaders: defaultdict[tuple[str | None, str], list[tuple[int, float]]] = defaultdict(list)
    for signal in track(signals, len(signals), "Clustering"):
        family, because = vocabulary.family_of(signal)
        if (name := fold(signal.name)) in by_signal:
            family, because = by_signal[name], [CORRECTED]
        vector, likeness = _vector(signal, rarity), defaultdict[int, float](float)
        for term, weight in vector.items():
            for number, theirs in leaders[family, term]:
                likeness[number] += weight * theirs
        number = max(likeness, key=lambda n: (round(likeness[n], 9), -n), default=-1)
        if round(likeness[number], 9) < ALIKE:
            number = len(groups)
            groups.append(_Group(family))
            for term, weight in vector.items():
                if len(leaders[family, term]) < RIVALS:
                    leaders[family, term].append((number, weight))
        member = Member(name=signal.name, count=signal.count, source=signal.source, because=because)
        groups[number].members.append(member)
        for term, weight in vector.items():
            groups[number].terms[term] += weight
    names = (group.members[0].name for group in groups)
    by_pattern = _by_name(corrections.patterns, "pattern", names, notes)
    patterns = [made for group in groups for made in _patterns(group, by_pattern, spelling)]
    return Patterns(
        date=snapshot.date,
        credit=snapshot.credit,
        families=vocabulary.families,
        patterns=sorted(patterns, key=lambda pattern: (-pattern.count, pattern.name)),
    )


def _by_name(
    given: dict[str, str | None], what: str, names: Iterable[str], notes: list[str]
) -> dict[str, str | None]:
    """A mapping file outlives a snapshot, so a name that is gone is no error."""
    present = set(map(fold, names))
    if absent := [quote(name, 40) for name in given if fold(name) not in present]:
        notes.append(f"The mapping names no {what} of this snapshot with {some(absent)}.")
    return {fold(name): None if family == NONE else family for name, family in given.items()}


def _survey(signals: Sequence[Signal]) -> tuple[Vector, dict[str, str]]:
    """Each stem's inverse document frequency, and its commonest spelling."""
    used, spelled = Counter[str](), Counter[str]()
    for signal in signals:
        words = telling(f"{signal.name} {signal.description}")
        spelled.update(words)
        used.update(set(map(stem, words)))
    # A word of one signal alone, such as a product's name, says nothing of what is alike.
    rarity = {t: log(1 + len(signals) / n) * (1 if n > 1 else 0.5) for t, n in used.items()}
    return rarity, {stem(word): word for word, _ in reversed(spelled.most_common())}


def _vector(signal: Signal, rarity: Vector) -> Vector:
    times = Counter(map(stem, telling(f"{signal.name} {signal.name} {signal.description}")))
    weights = {term: (1 + log(count)) * rarity[term] for term, count in times.items()}
    heaviest = _heaviest(weights, TERMS)
    length = sqrt(fsum(weights[term] ** 2 for term in heaviest))
    return {term: weights[term] / length for term in heaviest}


def _heaviest(weights: Vector, limit: int) -> list[str]:
    return sorted(weights, key=lambda term: (-round(weights[term], 9), term))[:limit]


def _patterns(
    group: _Group, corrected: dict[str, str | None], spelling: dict[str, str]
) -> Iterable[Pattern]:
    """One, unless the user moves the pattern and has put some of its signals where they are."""
    keywords = [spelling[term] for term in _heaviest(group.terms, KEYWORDS)]
    parts: dict[str | None, list[Member]] = {}
    name = fold(group.members[0].name)
    for member in group.members:
        if name in corrected and member.because != [CORRECTED]:
            moved = member.model_copy(update={"because": [CORRECTED]})
            parts.setdefault(corrected[name], []).append(moved)
        else:
            parts.setdefault(group.family, []).append(member)
    for family, members in parts.items():
        yield Pattern(name=members[0].name, keywords=keywords, family=family, signals=members)
