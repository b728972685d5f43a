"""`mockcorp tasks` and `mockcorp tools`."""

import json
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from mockcorp.cli import options
from mockcorp.cli.building import prepare
from mockcorp.cli.options import Json, Services, ToolMode, parse_services
from mockcorp.cli.output import say, show_table
from mockcorp.errors import MockcorpError
from mockcorp.toolsets.forms import Form, definitions


class _TasksGroup(TyperGroup):
    """`run` takes a task or a family as its argument, so people try that here too."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands and not args[0].startswith("-"):
            raise MockcorpError(
                f"tasks has no command {args[0]!r}; use `tasks show ID` or `tasks --family NAME`"
            )
        return super().resolve_command(ctx, args)


tasks = typer.Typer(name="tasks", cls=_TasksGroup)


@tasks.callback(invoke_without_command=True)
def list_tasks(
    context: typer.Context,
    as_json: Json = False,
    tasks_dir: options.TasksDir = None,
    family: options.Families = None,
    trait: options.Traits = None,
    service: options.Offering = None,
    split: options.Split = None,
) -> None:
    """List the tasks, or show one."""
    if context.invoked_subcommand:
        context.obj = {"as_json": as_json, "tasks_dir": tasks_dir}
        return
    from mockcorp.taskkit.task import load_task

    chosen = options.chosen_tasks(None, tasks_dir, family, trait, service, split)
    listed = [load_task(name).summary() for name in chosen]
    if as_json:
        print(json.dumps(listed, indent=2))
    elif listed:
        rows = ((t["id"], t["split"], " ".join(t["traits"]), t["summary"]) for t in listed)
        show_table(("Task", "Split", "Traits", "Summary"), rows)
    else:
        say("No task passes all these filters.")


@tasks.command()
def show(
    context: typer.Context,
    task: Annotated[str, typer.Argument(help="An id, a folder or a YAML file.")],
    seed: Annotated[int, typer.Option(min=0, help="Picks the task's instance.")] = 0,
    world: options.World = "midsize",
    world_seed: options.WorldSeed = 0,
    perturb: options.Perturb = None,
    tasks_dir: options.TasksDir = None,
    as_json: Json = False,
) -> None:
    """Print what the agent would see at the start: its prompt and its tools."""
    import mockcorp
    from mockcorp.taskkit.selecting import choose_tasks

    if folder := tasks_dir or context.obj["tasks_dir"]:
        task, *others = choose_tasks([task], folder=folder)
        if others:
            raise MockcorpError(f"that matches {len(others) + 1} tasks; give one id")
    prepare(world, world_seed)
    with mockcorp.episode(
        task, seed=seed, world=world, world_seed=world_seed, perturb=perturb
    ) as opened:
        prompt, offered = opened.prompt, opened.tools
    if as_json or context.obj["as_json"]:
        print(json.dumps({"prompt": prompt, "tools": definitions(offered, Form.MCP)}, indent=2))
        return
    say(f"{prompt}\n")
    answer = offered[-1].input_schema["properties"]["answer"].get("properties", {})
    if answer:
        fields = ((name, field["description"]) for name, field in answer.items())
        show_table(("Answer", "Meaning"), fields)
        say()
    show_table(("Tool", "Does"), ((t.name, t.description.partition("\n")[0]) for t in offered))


def tools(
    task: Annotated[str | None, typer.Argument(help="Default: every service's tools.")] = None,
    form: Annotated[Form, typer.Option("--format")] = Form.MCP,
    services: Services = None,
    tool_mode: ToolMode = "all",
) -> None:
    """Print tool definitions as a JSON list."""
    from mockcorp import registry
    from mockcorp.episodes.task_tools import NoAnswer, offered_operations
    from mockcorp.taskkit.task import load_task
    from mockcorp.toolsets.toolbox import offered

    template = None if task is None else load_task(task)
    available = template.services if template else tuple(registry.services())
    operations = offered_operations(available, template.answer_shape if template else NoAnswer)
    shown = offered([each.tool for each in operations], parse_services(services), tool_mode)
    print(json.dumps(definitions(shown, form), indent=2))
