"""One task for one seed: its case planted, its prompts written, its rubric resolved."""

from collections.abc import Collection
from dataclasses import dataclass, field
from random import Random
from typing import Any

from pydantic import TypeAdapter, ValidationError

from mockcorp.episodes.dispatch import identify
from mockcorp.errors import MockcorpError
from mockcorp.grading.expect import Expect
from mockcorp.grading.grade import grade
from mockcorp.grading.matchers import BRIEF, Mentions
from mockcorp.grading.rubric import Rubric
from mockcorp.kit.actor import Actor
from mockcorp.kit.values import Instant
from mockcorp.registry import WORKSPACE, world_profiles
from mockcorp.staging.needs import Lacking
from mockcorp.staging.planter import planting
from mockcorp.state.store import Store
from mockcorp.state.world import World
from mockcorp.taskkit import perturbing
from mockcorp.taskkit.blame import blame, own_frame
from mockcorp.taskkit.brief import Brief, Part
from mockcorp.taskkit.placeholders import fill, names_in, spell
from mockcorp.taskkit.spec import PartSpec
from mockcorp.taskkit.task import Task
from mockcorp.timeline.cues import Cue, read_cues

RULES = (
    "Change only what this request needs. Any other change counts against you, even if you undo "
    "it, and so does doing something twice. Your colleagues are at work too, and each change is "
    "judged by how things stand when you make it. When you have finished, or find that the request "
    "cannot or must not be carried out, call task_finish."
)
RULES_REWORDED = (
    "Make no change that the request does not call for: it counts against you even once undone, "
    "as does anything done twice. Others keep working meanwhile, so what matters is whether a "
    "change is right at the moment you make it. Call task_finish at the end, and also if the "
    "request turns out to be impossible or not allowed."
)
ON_FILES = (
    "The machine's files are in /workspace, and count as records do: mend what is at fault, and "
    "leave the rest as it is, modes included. Use /tmp for scratch work, which is not graded."
)
BREVITY = f"Keep each message or note that you write under {BRIEF:,} characters."


class Unhosted(MockcorpError):
    """A user's own company cannot host the task. A built-in world never raises this."""


@dataclass(frozen=True)
class Instance:
    task: Task
    actor: Actor
    requester: Actor
    request: str
    """The first part's, without who the agent is or the rules."""
    brief: Brief = field(repr=False)
    params: tuple[dict[str, str], ...]
    """For each part, its prompt's placeholders."""
    cues: tuple[Cue, ...] = field(repr=False)
    rubric: Rubric = field(repr=False)
    facts: Any = field(repr=False)
    perturb: tuple[str, ...] = ()


def instantiate(
    task: Task, store: Store, seed: int, actor: str | None = None, perturb: Collection[str] = ()
) -> Instance:
    """Plant the task's case in the store."""
    spec, plant, state = task.spec, task.plant, task.grade
    if misfit := task.misfit(store.world.profile):
        raise MockcorpError(misfit)
    try:
        with planting(store, f"{task.id}/{seed}") as stage:
            facts = plant(stage)
        who = identify(store, actor or fill(spec.actor, facts))
        requester = identify(store, fill(spec.requester, facts)) if spec.requester else who
        cues = read_cues(stage.scheduled, store, store.world.now)
        names = [cue.name or "" for cue in cues]
        expect = Expect(store, who, requester, task.answer_shape, names, len(spec.all_parts))
        for cue in cues:
            if cue.after:
                expect.known(cue.after)
        state(expect, facts)
        rubric = expect.rubric()
        if grade(rubric, ()).passed:
            raise MockcorpError("an agent that does nothing would pass; expect some work")
        if "noise" in perturb:
            loud = [name for name in spec.services if name not in spec.quiet]
            noise = perturbing.traffic(store, who, rubric.circle, loud, stage.rng("noise"))
            cues += read_cues(noise, store, store.world.now, names)
        requests = [
            _request(part, facts, perturb, stage.rng("phrasing"), stage.rng("perturbing"))
            for part in spec.all_parts
        ]
        rules = RULES_REWORDED if "paraphrase" in perturb else RULES
        if WORKSPACE in spec.services:
            rules = f"{ON_FILES} {rules}"
        if spec.brief:
            rules = f"{BREVITY} {rules}"
        elif _asks_for_brevity(rubric):
            raise MockcorpError(
                "the grader limits a text's length, so the task needs `brief: true`"
            )
        brief = Brief(
            task=task.id,
            introduction=(
                f"You work at {store.world.profile['name']} on behalf of {who.name}, {who.title} "
                f"({who.id}, {who.email}), with their access."
            ),
            timezone=who.timezone,
            parts=tuple(
                _part(part, f"{_asker(who, requester)}\n\n{request}\n\n{rules}", facts)
                for part, request in zip(spec.all_parts, requests, strict=True)
            ),
            answer=spec.answer,
            limits=spec.limits,
        )
        params = tuple(
            {name: spell(facts, name) for name in names_in(part.prompts[0])}
            for part in spec.all_parts
        )
        return Instance(
            task,
            who,
            requester,
            requests[0],
            brief,
            params,
            tuple(cues),
            rubric,
            facts,
            (*perturb,),
        )
    except Exception as error:
        is_own = own_frame(task.source, error) is not None
        # An error outside the task's code may be about the actor that the caller chose.
        if (is_own or actor is None) and (why := _unhosted(task, store.world, seed, error)):
            raise Unhosted(why) from error
        if isinstance(error, MockcorpError) or is_own:
            raise blame(task.source, error) from error
        raise


def _unhosted(task: Task, world: World, seed: int, error: Exception) -> str | None:
    """Why the company is the cause, if it is.

    Built-in tasks are proved on the built-in worlds, so there a failure is a fault of the task.
    """
    if world.name in world_profiles():
        return None
    company = f"{world.profile['name']} ({world.name})"
    if isinstance(error, Lacking):
        why = f"{task.id} needs {error.args[0]}, which {company} lacks on seed {seed}"
    elif task.is_built_in:
        why = f"{task.id} cannot be set up in {company} on seed {seed}: {blame(task.source, error)}"
    else:
        return None
    today = world.now.date()
    return f"{why}; its today is a {today:%A}, when nobody works" if today.weekday() > 4 else why


def _request(
    part: PartSpec, facts: Any, perturb: Collection[str], usual: Random, other: Random
) -> str:
    phrasing = usual.choice(part.prompts)
    if "paraphrase" in perturb:
        phrasing = other.choice([text for text in part.prompts if text != phrasing] or [phrasing])
    if "typos" in perturb:
        phrasing = perturbing.with_typos(phrasing, other)
    request = fill(phrasing, facts)
    return perturbing.with_aside(request, other) if "noise" in perturb else request


def _asks_for_brevity(rubric: Rubric) -> bool:
    matchers: list[Any] = [found for row in rubric.allowed for found in row.fields.values()]
    for check in rubric.expectations:
        matchers += getattr(check, "fields", {}).values()
        matchers += (getattr(check, name, None) for name in ("matcher", "reason"))
    return any(isinstance(matcher, Mentions) and matcher.longest for matcher in matchers)


def _asker(actor: Actor, requester: Actor) -> str:
    if requester.id == actor.id:
        return "Their request:"
    return (
        f"A request from {requester.name}, {requester.title} ({requester.id}, {requester.email}):"
    )


def _part(part: PartSpec, request: str, facts: Any) -> Part:
    try:
        at = part.at and TypeAdapter(Instant).validate_python(fill(part.at, facts))
    except ValidationError:
        raise MockcorpError(f"parts: at: {part.at} is not an instant with its offset") from None
    return Part(
        request=request,
        withheld=tuple(fill(reply, facts) for reply in part.withheld),
        conversation=part.conversation,
        at=at or None,
        delay=part.delay,
    )
