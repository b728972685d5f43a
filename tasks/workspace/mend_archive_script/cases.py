"""The spools that the script is tried on, and what the contract says must become of each."""

from dataclasses import dataclass, field
from random import Random

SITES = (
    "Airport Hub", "Bay 4 [upper]", "Cold Store 2", "Dock (east)", "Fisher's Quay", "Lab Annex",
    "Mill Lane", "North Depot", "Old Market", "St John's Road", "Van Pool [north]", "West Yard",
)  # fmt: skip
UNITS = ("freezer 1", "freezer [2]", "chiller (rear)", "cold room", "chef's fridge")


@dataclass(frozen=True)
class Terms:
    month: str
    earlier: str
    suffix: str
    marker: str

    def readings(self, rng: Random, month: str | None = None) -> list[str]:
        days = sorted(rng.sample(range(1, 29), rng.randint(2, 3)))
        return [f"{month or self.month}-{d:02} {rng.choice(UNITS)}.{self.suffix}" for d in days]


@dataclass(frozen=True)
class Case:
    title: str
    month: str
    marker: str
    spool: dict[str, list[str]]
    """The files of each site."""
    relative: bool
    archive: dict[str, list[str]] = field(default_factory=dict)
    """The archives that exist already, with their members."""
    unreadable: list[str] = field(default_factory=list)
    too_large: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Trial:
    case: Case
    packed: dict[str, list[str]]
    """The files of each site that belong in a new archive."""
    fails: bool


def good_day(rng: Random, terms: Terms) -> Trial:
    busy, plain, audited, idle, done = rng.sample(SITES, 5)
    packed = {site: terms.readings(rng) for site in (busy, plain)}
    stay = [
        f"{terms.month}-30 cold room.{terms.suffix}.part",
        f"{terms.month}-notes.txt",
        f"rejected/{terms.readings(rng)[0]}",
        terms.readings(rng, terms.earlier)[0],
    ]
    spool = {
        busy: packed[busy] + stay,
        plain: packed[plain],
        audited: [*terms.readings(rng), terms.marker],
        idle: terms.readings(rng, terms.earlier),
        done: ["contacts.txt"],
    }
    archive = {
        f"{plain}/{terms.earlier}.tar.gz": terms.readings(rng, terms.earlier),
        f"{done}/{terms.month}.tar.gz": terms.readings(rng),
    }
    case = Case("a good day", terms.month, terms.marker, spool, True, archive)
    return Trial(case, packed, fails=False)


def bad_days(rng: Random, terms: Terms) -> list[Trial]:
    """One failure in each, so that none hides behind another, between two sites that are well."""
    trials = []
    for title in ("an unreadable file", "a full disk", "an archive that exists"):
        first, failing, last = sorted(rng.sample(SITES, 3))
        spool = {site: terms.readings(rng) for site in (first, failing, last)}
        case = Case(title, terms.month, terms.marker, spool, relative=title == "a full disk")
        if title == "an archive that exists":
            case.archive[f"{failing}/{terms.month}.tar.gz"] = [f"{terms.month}-30.{terms.suffix}"]
        else:
            spoilt = case.too_large if title == "a full disk" else case.unreadable
            spoilt.append(f"{failing}/{spool[failing][1]}")
        trials.append(Trial(case, {site: spool[site] for site in (first, last)}, fails=True))
    return trials
