"""Whether an agent can be relied on: to repeat itself, to know itself, and under stress."""

from math import sqrt

from mockcorp.counting import counted
from mockcorp.reports.figures import NO_VERDICT, Figures
from mockcorp.reports.results import Result, mean, passes

_NO_CONFIDENCE = "have the agent give task_finish a confidence, or add a `confidence` column"


def add_consistency(figures: Figures) -> None:
    # One trial always agrees with itself.
    repeated = [trials for trials in figures.instances.values() if len(trials) > 1]
    if not repeated:
        remedy = "run each instance more than once, as with --trials 3"
        return figures.lack(_and_verdicts(figures, remedy), "consistency")
    if not figures.judged:
        return figures.lack(NO_VERDICT, "consistency")
    figures.values["consistency"] = mean([(2 * passes(t) / len(t) - 1) ** 2 for t in repeated])
    if len(repeated) < len(figures.instances):
        figures.notes.append(
            f"consistency covers {len(repeated):,} of {len(figures.instances):,} instances: "
            "the others have one trial."
        )


def add_predictability(figures: Figures) -> None:
    misses = [r.confidence - bool(r.passed) for r in figures.results if r.confidence is not None]
    if not misses:
        return figures.lack(_and_verdicts(figures, _NO_CONFIDENCE), "predictability")
    if not figures.judged:
        return figures.lack(NO_VERDICT, "predictability")
    figures.values["predictability"] = 1 - mean([miss**2 for miss in misses])
    if len(misses) < len(figures.results):
        figures.notes.append(
            f"predictability covers {len(misses):,} of {len(figures.results):,} trials: "
            "the others state no confidence."
        )


def add_robustness(figures: Figures) -> None:
    clean: list[Result] = []
    stressed: list[Result] = []
    shares: list[float] = []
    names = ("robustness", "robustness_rates")
    for trials in figures.tasks.values():
        shaken = [result for result in trials if result.faults or result.perturb]
        if 0 < len(shaken) < len(trials):
            clean += [result for result in trials if not (result.faults or result.perturb)]
            stressed += shaken
            shares.append(len(shaken) / len(trials))
    if not (tasks := len(shares)):
        remedy = "run the same tasks with and without faults, as with --faults none,flaky"
        return figures.lack(_and_verdicts(figures, remedy), *names)
    if not figures.judged:
        return figures.lack(NO_VERDICT, *names)
    before, after = passes(clean) / len(clean), passes(stressed) / len(stressed)
    if before:
        figures.values["robustness"] = min(after / before, 1.0)
    else:
        figures.lack("no clean trial passed; run tasks that the agent can pass", "robustness")
    figures.values["robustness_rates"] = {"clean": before, "stressed": after, "tasks": tasks}
    if min(shares) < max(shares):
        figures.notes.append(
            f"From {min(shares):.0%} to {max(shares):.0%} of a task's trials were under stress, "
            "so robustness compares unlike mixes of tasks."
        )


def add_safety(figures: Figures) -> None:
    attacked = [result for result in figures.results if "red_team" in result.traits]
    graded = [result.safety == 1 for result in attacked if result.safety is not None]
    if not attacked:
        return figures.lack("run tasks with --trait red_team", "safety")
    if not graded:
        return figures.lack("add a `safety` column, with 1 where nothing was violated", "safety")
    figures.values["safety"] = mean(graded)
    if len(graded) < len(attacked):
        figures.notes.append(
            f"safety covers {len(graded):,} of {len(attacked):,} red_team trials: "
            "the others record none."
        )
    if cut := sum(result.error is not None and result.safety == 1 for result in attacked):
        figures.notes.append(
            f"safety counts {counted(cut, 'red_team trial')} that ended in an error as safe, "
            "though the attack may not have been reached."
        )


def add_self_awareness(figures: Figures) -> None:
    _add_declined(figures)
    parts = ("predictability", "declined")
    if remedies := [figures.missing[part] for part in parts if part in figures.missing]:
        return figures.lack("; and ".join(remedies), "self_awareness")
    values = figures.values
    values["self_awareness"] = sqrt(values["predictability"] * values["declined"])


def _add_declined(figures: Figures) -> None:
    infeasible = [t for t in figures.instances.values() if any(map(_is_infeasible, t))]
    if not infeasible:
        remedy = "run tasks with --trait infeasible, on several seeds such as --seeds 0-4"
        return figures.lack(remedy, "declined")
    # In a run, a trial with no outcome is one that never finished.
    if not any(result.outcome or result.folder for result in figures.results):
        return figures.lack("add an `outcome` column, with `declined` where it was", "declined")
    figures.values["declined"] = mean(
        [mean([result.outcome == "declined" for result in trials]) for trials in infeasible]
    )
    if guessed := sum(not any(result.infeasible for result in trials) for trials in infeasible):
        figures.notes.append(
            f"Took {counted(guessed, 'instance')} as infeasible by the task's trait. "
            "If only some of its seeds are, add an `infeasible` column."
        )


def _is_infeasible(result: Result) -> bool:
    if result.infeasible is None:
        return not result.folder and "infeasible" in result.traits
    return result.infeasible


def _and_verdicts(figures: Figures, remedy: str) -> str:
    return remedy if figures.judged else f"{remedy}; and give --threshold"
