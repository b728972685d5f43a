"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Tasks = Annotated[
    list[str] | None,
    typer.Argument(help="Ids, families, globs such as 'crm/*', or task folders. Default: all."),
]
TasksDir = Annotated[
    Path | None, typer.Option(help="A folder of your own tasks, to use instead of the suite.")
]
Families = Annotated[list[str] | None, typer.Option("--family", help="Only these families.")]
Traits = Annotated[list[str] | None, typer.Option("--trait", help="Only tasks with all these.")]
Offering = Annotated[
    list[str] | None, typer.Option("--service", help="Only tasks that offer all these.")
]
Split = Annotated[str | None, typer.Option(help="Only dev, or only test.")]
Seeds = Annotated[str, typer.Option(help="Such as 7, 0-4 or 0,3,10-12.")]
Faults = Annotated[
    str | None, typer.Option(help="flaky, slow, throttled, outage, hostile, or a plan's file.")
]
World = Annotated[str, typer.Option(help="A world's name, a profile's file or a world's folder.")]
WorldSeed = Annotated[int, typer.Option(min=0, help="Picks the company's people and records.")]
Clock = Annotated[str, typer.Option(help="virtual, real, or a speed such as 60.")]
Perturb = Annotated[str | None, typer.Option(help="Any of typos,paraphrase,noise.")]
Services = Annotated[str | None, typer.Option(help="Such as crm,email. Default: all.")]
ToolMode = Annotated[
    str, typer.Option(help="all, or search for three tools that find, describe and call the rest.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]


def parse_services(text: str | None) -> list[str] | None:
    return [name.strip() for name in text.split(",")] if text else None


def chosen_tasks(
    patterns: list[str] | None,
    folder: Path | None,
    families: list[str] | None,
    traits: list[str] | None,
    services: list[str] | None,
    split: str | None,
) -> list[str]:
    from mockcorp.taskkit.selecting import choose_tasks

    def names(given: list[str] | None) -> list[str]:
        return [name for text in given or () for name in parse_services(text) or ()]

    return choose_tasks(
        patterns or (),
        folder=folder,
        families=names(families),
        traits=names(traits),
        services=names(services),
        split=split,
    )
