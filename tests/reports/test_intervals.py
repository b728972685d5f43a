from random import Random

import pytest
from pytest import approx

from mockcorp.reports.intervals import difference_interval, rate_interval, student_t


@pytest.mark.parametrize(
    ("passed", "tasks", "published"),
    [
        (81, 263, [0.2553, 0.3662]),
        (15, 148, [0.0624, 0.1605]),
        (0, 20, [0, 0.1611]),
        (1, 29, [0.0061, 0.1718]),
        (29, 29, [0.8830, 1]),
    ],
)
def test_one_trial_of_each_task_gives_wilsons_interval(
    figures_of, trials, passed, tasks, published
):
    """The examples of Newcombe, Statistics in Medicine 17 (1998), for the score method."""
    rows = [row for n in range(tasks) for row in trials(f"t{n}", "P" if n < passed else "F")]
    assert figures_of(rows)["pass_rate_ci"] == approx(published, abs=5e-5)


@pytest.mark.parametrize(
    ("freedom", "tabled"), [(1, 12.7062), (6, 2.4469), (7, 2.3646), (10, 2.2281), (100, 1.9840)]
)
def test_students_t_is_that_of_the_tables(freedom, tabled):
    assert student_t(freedom) == approx(tabled, abs=1e-4)


def test_repeats_that_always_agree_are_worth_one_trial_whatever_their_seeds(figures_of, trials):
    rows = [
        row
        for task in range(10)
        for seed in range(20)
        for row in trials(f"t{task}", "PF"[task % 2], seed=seed)
    ]
    # Wilson's interval for 5 of 10. For 100 of 200 it would be 0.43 to 0.57.
    assert figures_of(rows)["pass_rate_ci"] == approx([0.2366, 0.7634], abs=5e-5)


def test_trials_that_are_partly_alike_are_worth_a_number_in_between():
    # Ten tasks pass 8 of 10 and ten pass 2. The variance is 20/19 × 20 × 3² / 200² = 0.09/19,
    # and with two parts of the worst case it is (0.09 + 2 × 0.25/20) / 21 = 0.005476.
    # So they are worth 0.25 / 0.005476 × (1.960/2.093)² = 40.03 trials.
    # At one half, Wilson's half-width is 1.96 / (2 × √(40.03 + 1.96²)) = 0.1480.
    assert rate_interval([(8, 10), (2, 10)] * 10) == approx([0.3520, 0.6480], abs=1e-4)


def test_the_interval_widens_as_the_trials_of_a_task_grow_alike():
    intervals = [rate_interval([(5 + lean, 10), (5 - lean, 10)] * 10) for lean in (0, 2, 3, 4, 5)]
    lows = [low for low, _ in intervals]
    assert lows == sorted(set(lows), reverse=True)


def test_one_task_is_one_trial_however_often_it_is_run():
    # Wilson's lower end for n of n is n / (n + 1.96²).
    assert rate_interval([(500, 500)]) == approx([1 / 4.8415, 1], abs=1e-4)


@pytest.mark.parametrize("tasks", [8, 40])
@pytest.mark.parametrize("shape", [(0.3, 0.3), (4, 1), (0.2, 1.8)])
def test_the_interval_covers_the_true_rate(tasks, shape):
    rng, truth, covered = Random(1), shape[0] / sum(shape), 0
    for _ in range(1000):
        drawn = [(rng.betavariate(*shape), rng.randint(3, 10)) for _ in range(tasks)]
        low, high = rate_interval([(sum(rng.random() < p for _ in range(n)), n) for p, n in drawn])
        covered += low <= truth <= high
    # Three standard errors below 950.
    assert 930 <= covered < 1000


def test_a_paired_difference_gets_students_interval():
    # 40 tasks gain, 20 lose and 41 stay. The squares about the mean are 60 − 20²/101 = 56.04,
    # so the half-width is 1.984 × √(56.04 / 100 / 101) = 0.1478 about 0.1980.
    tasks = [(1, 1)] * 40 + [(-1, 1)] * 20 + [(0, 1)] * 41
    assert difference_interval(tasks) == approx([0.0502, 0.3458], abs=1e-4)


def test_tasks_that_all_agree_do_not_prove_that_there_is_no_difference():
    # The exact upper limit for 0 events in 10 is 0.3085.
    assert difference_interval([(0, 1)] * 10) == approx([-0.3085, 0.3085], abs=1e-4)
    assert difference_interval([(3, 5)]) == [-1, 1]


@pytest.mark.parametrize("tasks", [10, 80])
@pytest.mark.parametrize(("gain", "loss"), [(0.3, 0.2), (0.05, 0)])
def test_the_paired_interval_covers_the_true_difference(tasks, gain, loss):
    rng, covered = Random(1), 0
    for _ in range(1000):
        moves = rng.choices((1, -1, 0), (gain, loss, 1 - gain - loss), k=tasks)
        low, high = difference_interval([(move * 3, 3) for move in moves])
        covered += low <= gain - loss <= high
    assert covered >= 930
