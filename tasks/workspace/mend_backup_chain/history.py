"""How the data changed from night to night."""

from random import Random

from mockcorp.tasks.workspace.archives import Contents

NIGHTS, FULL = 9, (0, 5)
FOLDERS = ("invoices", "orders", "shipments")


def live_through(rng: Random, lost: int) -> list[Contents]:
    """The files on each night, and lastly now.

    What was written on the night `lost` survives in the next full backup, one file of it under
    another name. After that backup the rest changes, so today's data cannot stand in for it.
    """
    paths = iter(f"{rng.choice(FOLDERS)}/batch-{n}.csv" for n in rng.sample(range(100, 999), 30))
    state = {next(paths): _batch(rng) for _ in range(rng.randint(9, 12))}
    states: list[Contents] = [state]
    spared: list[str] = []
    for night in range(1, NIGHTS + 1):
        gone, *written = rng.sample([path for path in state if path not in spared], 3)
        written.append(next(paths))
        state = state | {path: _batch(rng) for path in written}
        del state[gone]
        if night == lost:
            spared = written
        elif night == lost + 1:
            moved = f"closed/{spared[0].partition('/')[2]}"
            state[moved], spared[0] = state.pop(spared[0]), moved
        elif night == FULL[1] + 1:
            state |= {path: _batch(rng) for path in spared[1:]}
        states.append(state)
    return states


def _batch(rng: Random) -> str:
    rows = (f"{rng.randint(10_000, 99_999)},{rng.randint(500, 900_000)}\n" for _ in range(4))
    return "number,cents\n" + "".join(rows)
