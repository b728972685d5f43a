"""A mixed-integer program over which items to take, solved by HiGHS."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf

from mockcorp.errors import MockcorpError
from mockcorp.extras import import_extra

NODES = 20_000
"""The search is bounded by its steps and not by time, so that a slow machine chooses the same."""
_OPTIONS = {
    "output_flag": False,
    "random_seed": 0,
    # With it, HiGHS 1.16 calls some programs infeasible that brute force solves.
    "presolve": "off",
    "mip_rel_gap": 0.0,
    "mip_abs_gap": 1e-9,
    "mip_feasibility_tolerance": 1e-9,
    "mip_max_nodes": NODES,
}


@dataclass(frozen=True)
class Constraint:
    terms: Mapping[int, float]
    """By variable, its coefficient."""
    low: float
    high: float = inf


@dataclass(frozen=True)
class Solution:
    values: list[float]
    optimal: bool


def maximise(
    gains: Sequence[float], constraints: Sequence[Constraint], binaries: int
) -> Solution | None:
    """The first `binaries` variables are 0 or 1, and the rest any number from 0. None if none."""
    highspy = import_extra("highspy", "release")
    solver, count = highspy.Highs(), len(gains)
    for name, value in _OPTIONS.items():
        solver.setOptionValue(name, value)
    solver.addVars(count, [0.0] * count, [1.0] * binaries + [inf] * (count - binaries))
    solver.changeColsCost(count, list(range(count)), [-gain for gain in gains])
    whole = [int(highspy.HighsVarType.kInteger)] * binaries
    solver.changeColsIntegrality(binaries, list(range(binaries)), whole)
    for constraint in constraints:
        terms = {variable: factor for variable, factor in constraint.terms.items() if factor}
        solver.addRow(constraint.low, constraint.high, len(terms), [*terms], [*terms.values()])
    solver.run()
    status = solver.getModelStatus()
    if status == highspy.HighsModelStatus.kInfeasible:
        return None
    if solver.getInfo().primal_solution_status != highspy.kSolutionStatusFeasible:
        raise MockcorpError(
            f"HiGHS found no selection in {NODES:,} steps ({solver.modelStatusToString(status)}); "
            "the order constraint is the hard one, and --order-slack eases it"
        )
    optimal = status == highspy.HighsModelStatus.kOptimal
    return Solution(list(solver.getSolution().col_value), optimal)
