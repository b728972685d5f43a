"""Estimates for a sprint that can be levelled in one way only, and in which each wish matters."""

from dataclasses import dataclass, replace
from random import Random

from mockcorp.staging.needs import Lacking

ATTEMPTS = 20_000


@dataclass(frozen=True)
class Job:
    holder: str
    hours: int
    label: str
    started: bool = False


@dataclass(frozen=True)
class Terms:
    limits: dict[str, int]
    barred: tuple[str, str] | None
    """A person, and the label that they are not given."""


def level(jobs: list[Job], terms: Terms) -> dict[int, str] | None:
    """Who takes which job. None if a tie or a second overloaded person leaves any doubt."""
    room = {
        who: limit - sum(job.hours for job in jobs if job.holder == who)
        for who, limit in terms.limits.items()
    }
    over = [who for who in room if room[who] < 0]
    if len(over) != 1:
        return None
    giver, moves = over[0], {}
    for number, job in sorted(enumerate(jobs), key=lambda pair: -pair[1].hours):
        if job.holder != giver or job.started or room[giver] >= 0:
            continue
        able = [w for w in room if room[w] >= job.hours and (w, job.label) != terms.barred]
        best = [who for who in able if room[who] == max(room[w] for w in able)]
        if len(best) != 1:
            return None
        moves[number] = best[0]
        room[best[0]] -= job.hours
        room[giver] += job.hours
    return moves if room[giver] >= 0 else None


def draw(
    rng: Random, giver: str, labels: list[str], right: Terms, wrong: list[Terms]
) -> tuple[list[Job], dict[int, str]]:
    """Jobs and their moves, such that each of the `wrong` terms gives other moves."""
    for _ in range(ATTEMPTS):
        sizes = rng.sample(range(3, 13), 4)
        jobs = [Job(giver, hours, rng.choice(labels)) for hours in sizes]
        under_way = right.limits[giver] - sum(sizes) + rng.randint(13, sum(sizes) - 2)
        parts = _split(rng, giver, under_way, labels)
        jobs += [replace(job, started=True) for job in parts]
        for who, limit in right.limits.items():
            if who != giver:
                jobs += _split(rng, who, limit - rng.randint(4, 26), labels)
        moves = level(jobs, right)
        if moves and all(level(jobs, terms) not in (None, moves) for terms in wrong):
            return jobs, moves
    raise Lacking("a team whose leave allows a sprint worth levelling")


def _split(rng: Random, who: str, hours: int, labels: list[str]) -> list[Job]:
    jobs = []
    while hours > 0:
        size = hours if hours <= 20 else rng.randint(13, 16)
        jobs.append(Job(who, size, rng.choice(labels)))
        hours -= size
    return jobs
