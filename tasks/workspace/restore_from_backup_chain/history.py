"""How the customers' files changed from run to run."""

from dataclasses import dataclass
from random import Random

from mockcorp.tasks.workspace.archives import Contents

FOLDERS = ("calibration", "audits", "inspections", "thresholds")
UNITS = ("Freezer", "Chiller", "Cold room", "Van", "Ice store", "Lab fridge")
HEADER = "probe,reference,measured\n"


@dataclass(frozen=True)
class History:
    states: list[Contents]
    """The files at each run, and lastly now."""
    lasting: list[str]
    """For each run before the mishap, a file that was new in the folder and then left alone."""
    upload: str


def live_through(rng: Random, folders: list[str], runs: int, mishap: int, failed: int) -> History:
    """The first folder is wrecked just before the run numbered `mishap`."""
    names = iter(rng.sample([f"{unit} {n}.csv" for unit in UNITS for n in range(1, 13)], 60))
    folder, *others = folders

    def new(parent: str) -> str:
        return f"{parent}/{next(names)}"

    busy = [new(folder) for _ in range(rng.randint(11, 19))]
    elsewhere = [new(other) for other in others for _ in range(3)]
    state = {path: _sheet(rng) for path in [*busy, *elsewhere]}
    returning, passing, upload = busy.pop(), new(folder), new(folder)
    states, lasting = [], []
    for run in range(runs + 1):
        state = state | {path: _sheet(rng) for path in rng.sample(elsewhere, 2)}
        state.pop(passing, None)
        if run < mishap:
            lasting.append(new(folder))
            state |= {path: _sheet(rng) for path in [lasting[-1], *rng.sample(busy, 2)]}
            if run == 1:
                del state[returning], state[busy.pop()]
            elif run == 4:
                state[returning] = _sheet(rng)
            elif run and rng.random() < 1 / 2:
                del state[busy.pop()]
            if run == failed:
                state[passing] = _sheet(rng)
        elif run == mishap:
            state = _wrecked(rng, state, folder)
        elif run == mishap + 2:
            state[upload] = _sheet(rng)
        states.append(state)
    return History(states, lasting, upload)


def _wrecked(rng: Random, state: Contents, folder: str) -> Contents:
    """Spares no file, so nothing there is newer than the backup and also worth keeping."""
    inside = [path for path in state if path.startswith(f"{folder}/")]
    emptied = rng.sample(inside, len(inside) // 2)
    litter = [path.replace(".csv", " (conflict).csv") for path in emptied[:2]]
    outside = {path: text for path, text in state.items() if path not in inside}
    return outside | dict.fromkeys([*emptied, *litter], HEADER)


def _sheet(rng: Random) -> str:
    marks = rng.sample(range(-30, 10), 4)
    rows = (f"P{rng.randint(100, 999)},{m}.0,{m + rng.randint(-9, 9) / 10:.1f}\n" for m in marks)
    return HEADER + "".join(rows)
