"""How often the 95% interval of a pass rate holds the true rate, on simulated tasks."""

from random import Random

from mockcorp.reports.intervals import rate_interval

ROUNDS = 10_000
TASKS = (5, 8, 20, 40, 100)
SHAPES = ((20, 20), (1, 1), (0.3, 0.3), (4, 1), (0.2, 1.8), (0.1, 0.9), (0.1, 4))
"""The beta distributions of a task's chance to pass, from all alike to very skewed."""


def coverage(shape: tuple[float, float], tasks: int) -> float:
    rng, truth, covered = Random(2), shape[0] / sum(shape), 0
    for _ in range(ROUNDS):
        drawn = [(rng.betavariate(*shape), rng.randint(3, 10)) for _ in range(tasks)]
        low, high = rate_interval([(sum(rng.random() < p for _ in range(n)), n) for p, n in drawn])
        covered += low <= truth <= high
    return covered / ROUNDS


def main() -> None:
    print(f"{'Coverage, by number of tasks':<30}", *(f"{tasks:>7}" for tasks in TASKS))
    for shape in SHAPES:
        print(f"{f'Beta{shape}':<30}", *(f"{coverage(shape, tasks):>7.1%}" for tasks in TASKS))


if __name__ == "__main__":
    main()
