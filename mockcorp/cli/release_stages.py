"""The stages of `mockcorp release`, one command each, and `build`, which goes through them all."""

import json
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mockcorp.cli import options
from mockcorp.cli import release_options as flags
from mockcorp.cli.building import prepare
from mockcorp.cli.options import Json, TasksDir
from mockcorp.cli.output import say, with_progress
from mockcorp.errors import MockcorpError
from mockcorp.runs.seeds import parse_seeds

if TYPE_CHECKING:
    from mockcorp.releases.documents import Patterns, Rules, Signals, Weights
    from mockcorp.releases.examining import Examiner
    from mockcorp.releases.panel import Panel
    from mockcorp.releases.screening import Screen

_SIGNALS = "Tables of name, description and count, or logs with a request to a line."

stages = typer.Typer()


@stages.command()
def build(
    signals: Annotated[list[Path], flags.option("FILE", _SIGNALS)],
    pilot: flags.Pilot,
    size: flags.Size,
    out: Annotated[Path, flags.option("FILE", "Where to write the release.")],
    name: flags.Name = None,
    date: flags.Date = None,
    credit: flags.Credit = None,
    columns: flags.Columns = None,
    mapping: flags.Mapping = None,
    exponent: flags.Exponent = 1,
    threshold: flags.Threshold = None,
    seeds: flags.Seeds = "0",
    counts: flags.Counts = None,
    tolerance: flags.Tolerance = None,
    order_slack: flags.OrderSlack = 0,
    quick: flags.Quick = False,
    workers: flags.Workers = flags.CPUS,
    world: flags.World = None,
    world_seed: flags.WorldSeed = None,
    tasks_dir: TasksDir = None,
    as_json: Json = False,
) -> None:
    """Go through all five stages, from signals and pilots' results to a release."""
    from mockcorp.cli.release_output import deliver, drop_notes
    from mockcorp.releases import freezing
    from mockcorp.releases.examining import Examiner
    from mockcorp.releases.panel import Panel
    from mockcorp.releases.storing import require_replaceable
    from mockcorp.releases.weighting import weigh

    notes: list[str] = []
    rules = flags.parse_rules(size, counts, tolerance, order_slack)
    require_replaceable(out, "release")
    snapshot = _collect(signals, date, credit, columns, notes)
    weights = weigh(_cluster(snapshot, mapping, tasks_dir, notes), exponent)
    panel, examiner = Panel(pilot, threshold, notes), Examiner(quick, workers, with_progress)
    screening = _screen(weights, panel, examiner, seeds, world, world_seed, tasks_dir)
    built = freezing.build(screening, rules, name, notes)
    deliver(built, out, as_json, notes + drop_notes(screening.dropped))


@stages.command()
def collect(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help=_SIGNALS)],
    date: flags.Date = None,
    credit: flags.Credit = None,
    columns: flags.Columns = None,
    out: flags.Out = None,
    as_json: Json = False,
) -> None:
    """Stage 1: take a dated snapshot of demand."""
    from mockcorp.cli.release_output import deliver

    notes: list[str] = []
    deliver(_collect(files, date, credit, columns, notes), out, as_json, notes)


@stages.command()
def cluster(
    signals: Annotated[Path, typer.Argument(help="What collect wrote, or a file that it reads.")],
    mapping: flags.Mapping = None,
    tasks_dir: TasksDir = None,
    out: flags.Out = None,
    as_json: Json = False,
) -> None:
    """Stage 2: group signals into patterns, and map those to families."""
    from mockcorp.cli.release_output import deliver

    notes: list[str] = []
    snapshot = _collect([signals], None, None, None, notes)
    deliver(_cluster(snapshot, mapping, tasks_dir, notes), out, as_json, notes)


@stages.command()
def weight(
    patterns: Annotated[Path, typer.Argument(help="What cluster wrote.")],
    exponent: flags.Exponent = 1,
    out: flags.Out = None,
    as_json: Json = False,
) -> None:
    """Stage 3: weight the families by the strength of their signals."""
    from mockcorp.cli.release_output import deliver
    from mockcorp.releases.documents import Patterns
    from mockcorp.releases.storing import read_stage
    from mockcorp.releases.weighting import weigh

    deliver(weigh(read_stage(Patterns, patterns), exponent), out, as_json)


@stages.command()
def screen(
    weights: Annotated[Path, typer.Argument(help="What weight wrote.")],
    pilot: flags.Pilot,
    threshold: flags.Threshold = None,
    seeds: flags.Seeds = "0",
    quick: flags.Quick = False,
    workers: flags.Workers = flags.CPUS,
    world: flags.World = None,
    world_seed: flags.WorldSeed = None,
    tasks_dir: TasksDir = None,
    out: flags.Out = None,
    as_json: Json = False,
) -> None:
    """Stage 4: keep the instances that separate the pilots, run, reproduce and pass verify."""
    from mockcorp.cli.release_output import deliver
    from mockcorp.releases.documents import Weights
    from mockcorp.releases.examining import Examiner
    from mockcorp.releases.panel import Panel
    from mockcorp.releases.storing import read_stage, require_replaceable

    notes: list[str] = []
    if out:
        require_replaceable(out, "candidates")
    demand = read_stage(Weights, weights)
    panel, examiner = Panel(pilot, threshold, notes), Examiner(quick, workers, with_progress)
    screening = _screen(demand, panel, examiner, seeds, world, world_seed, tasks_dir)
    screening.examine(screening.standing)
    deliver(screening.candidates(), out, as_json, notes)


@stages.command()
def select(
    results: Annotated[
        list[Path],
        typer.Argument(
            metavar="RESULTS...", help="What screen wrote; or anyone's results, as report reads."
        ),
    ],
    size: flags.Size,
    threshold: flags.Threshold = None,
    weights: Annotated[
        Path | None, flags.option("FILE", "What weight wrote, or a number for each family.")
    ] = None,
    counts: flags.Counts = None,
    tolerance: flags.Tolerance = None,
    order_slack: flags.OrderSlack = 0,
    name: flags.Name = None,
    out: flags.Out = None,
    as_json: Json = False,
) -> None:
    """Stage 5: select what separates the pilots best, and freeze screened instances."""
    from mockcorp.cli.release_output import deliver
    from mockcorp.releases.documents import Candidates
    from mockcorp.releases.freezing import freeze
    from mockcorp.releases.storing import kind_of, read_stage

    rules = flags.parse_rules(size, counts, tolerance, order_slack)
    if not (staged := [path for path in results if kind_of(path)]):
        if out or name:
            raise MockcorpError("--out and --name make a release, which takes what screen wrote")
        return _select_tasks(results, rules, threshold, weights, as_json)
    screened = read_stage(Candidates, staged[0])
    if len(results) > 1 or weights or threshold is not None:
        raise MockcorpError(f"{staged[0]} has its own results, threshold and weights; give no more")
    notes: list[str] = []
    deliver(freeze(screened, rules, name, notes), out, as_json, notes)


@stages.command()
def pilot(
    out: Annotated[Path, flags.option("FILE", "Where to write the results, as JSON lines.")],
    tasks: options.Tasks = None,
    seeds: options.Seeds = "0-4",
    workers: flags.Workers = flags.CPUS,
    world: options.World = "midsize",
    world_seed: options.WorldSeed = 0,
    tasks_dir: TasksDir = None,
) -> None:
    """Run the five scripted pilots, for want of real agents' results."""
    from mockcorp.releases.piloting import cases_for, run_pilots
    from mockcorp.taskkit.selecting import choose_tasks, fitting, unhosted

    chosen, numbers = choose_tasks(tasks or (), folder=tasks_dir), parse_seeds(seeds)
    company = prepare(world, world_seed)
    chosen = fitting(chosen, company.profile, unhosted(chosen, company, numbers))
    cases = cases_for(dict.fromkeys(chosen, numbers), world, world_seed)
    passes = Counter[str]()
    for line in run_pilots(cases, out, workers, with_progress):
        passes[line["agent"]] += line["passed"]
    for agent, count in passes.items():
        say(f"{agent} passes {count:,} of {len(cases):,}")
    say(f"Wrote {out}")


def _collect(
    files: list[Path],
    date: str | None,
    credit: str | None,
    columns: list[str] | None,
    notes: list[str],
) -> "Signals":
    from mockcorp.releases import collecting

    headers = flags.parse_pairs("--column", columns, "count=Downloads")
    day = flags.parse_date(date)
    return collecting.collect(files, notes, date=day, credit=credit, columns=headers)


def _cluster(
    snapshot: "Signals", mapping: Path | None, folder: Path | None, notes: list[str]
) -> "Patterns":
    from mockcorp.releases import clustering
    from mockcorp.releases.suite import tasks_of

    tasks = tasks_of(folder)
    corrections = clustering.read_corrections(mapping, tasks) if mapping else None
    return clustering.cluster(snapshot, tasks, notes, corrections, with_progress)


def _screen(
    weights: "Weights",
    panel: "Panel",
    examiner: "Examiner",
    seeds: str,
    world: str | None,
    world_seed: int | None,
    folder: Path | None,
) -> "Screen":
    from mockcorp.releases.screening import Screen, piloted_world
    from mockcorp.releases.suite import sources_of

    numbers, where = parse_seeds(seeds), piloted_world(panel, world, world_seed)
    prepare(*where)
    return Screen(weights, panel, sources_of(folder), where, examiner, numbers)


def _select_tasks(
    results: list[Path], rules: "Rules", threshold: float | None, file: Path | None, as_json: bool
) -> None:
    from mockcorp.cli.release_output import show_selection, tell
    from mockcorp.releases import selecting
    from mockcorp.releases.panel import Order, Panel, means_of
    from mockcorp.releases.weighting import read_shares
    from mockcorp.reports.layout import printable

    notes: list[str] = []
    items = Panel(results, threshold, notes).tasks(notes)
    weights = read_shares(file, {item.family for item in items}, notes) if file else None
    order = Order(means_of([item.marks for item in items]))
    selection = selecting.select(items, order, rules, weights)
    tasks = [item.task for item in selection.items]
    if as_json:
        print(json.dumps({"tasks": tasks}, indent=2))
    else:
        say("\n".join(map(printable, tasks)) + "\n")
        counts = Counter(item.family for item in selection.items)
        show_selection(counts, weights, order.means, selection.outcome)
    tell(notes)
