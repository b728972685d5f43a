"""One attempt by one agent at one task instance."""

import os
import re
import time
import traceback
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from mockcorp.agents.account import Account, AgentError
from mockcorp.agents.options import AgentOptions
from mockcorp.agents.playing import kind_of, load_agent
from mockcorp.collector import collect_seldom
from mockcorp.episodes.audit import AuditEntry
from mockcorp.episodes.episode import Episode
from mockcorp.episodes.opening import episode
from mockcorp.errors import MockcorpError
from mockcorp.faults.plan import Plan
from mockcorp.grading.rubric import OutcomeExpectation, Rubric
from mockcorp.models.chat import ProviderError
from mockcorp.runs import provenance
from mockcorp.runs.durable import as_document

FORMAT = 1
OUTSIDE_AGENT = "mcp"
"""The agent of a trial that an MCP client played, and mockcorp did not run."""
PERSON = "human:"
"""How the agent's name begins where a person played in the browser."""


def is_outside(agent: str) -> bool:
    return agent == OUTSIDE_AGENT or agent.startswith(PERSON)


@dataclass(frozen=True)
class Trial:
    agent: str
    task: str
    """An id or a path."""
    seed: int
    number: int
    plan: Plan | None
    world: str
    world_seed: int
    evidence: str
    """Its file within the run's folder, by which the run knows it."""
    perturb: tuple[str, ...] = ()
    clock: str = "virtual"
    options: AgentOptions = field(default_factory=AgentOptions)
    hashes: dict[str, str | None] = field(default_factory=dict)
    """What the run began with, and what any worker must therefore find."""
    folder: str = field(default_factory=os.getcwd)
    """Where relative paths start."""
    release: str | None = None
    """The stamp of the release that the instance is run as part of."""

    def open(self) -> Episode:
        return episode(
            self.task,
            seed=self.seed,
            faults=self.plan,
            world=self.world,
            world_seed=self.world_seed,
            perturb=self.perturb,
            clock=self.clock,
        )


def evidence_file(task: str, seed: int, number: int, faults: str | None = None) -> str:
    """`faults` is given only where a run has several plans."""
    plan = f"-{re.sub('[^a-z0-9_]+', '-', faults.lower())[:60]}" if faults is not None else ""
    return f"trials/{task}/seed-{seed}-trial-{number}{plan}.json"


@dataclass(frozen=True)
class Failure:
    kind: Literal["agent", "provider", "harness"]
    message: str
    traceback: str | None = None


@dataclass(frozen=True)
class Record:
    result: dict[str, Any]
    """The trial's line of `results.jsonl`."""
    evidence: dict[str, Any]
    spelled: bytes | None = field(default=None, compare=False, repr=False)
    """The evidence as its file holds it, if a worker has seen to that."""


def hashes_of(agent: str, played: Episode) -> dict[str, str | None]:
    assert played.instance is not None
    return {
        "code": provenance.code_hash(),
        "task": provenance.task_hash(played.instance.task),
        "world": played.world.digest,
        "agent": None if is_outside(agent) else provenance.agent_hash(agent),
    }


def run_trial(trial: Trial) -> Record:
    """What goes wrong fails this trial only. A mistake that would spoil them all is raised."""
    with suppress(OSError):
        os.chdir(trial.folder)
    agent = load_agent(trial.agent, trial.options, apart=True)
    with trial.open() as played:
        for name, found in hashes_of(trial.agent, played).items():
            if found != trial.hashes.get(name, found):
                raise MockcorpError(f"a worker found another {name} than the run began with")
        account, failure, began = Account(), None, time.monotonic()
        try:
            agent(played, account)
        except AgentError as error:
            failure = Failure("agent", str(error), error.traceback)
        except ProviderError as error:
            failure = Failure("provider", str(error))
        except Exception as error:
            scripted = kind_of(trial.agent) == "scripted"
            if isinstance(error, MockcorpError | OSError) and not scripted:
                raise
            said = f"{type(error).__name__}: {error}", traceback.format_exc()
            failure = Failure("agent", *said) if scripted else Failure("harness", *said)
    return record_of(trial, played, account, failure, time.monotonic() - began)


def run_in_worker(trial: Trial) -> Record:
    """A worker waits while its last trial is stored, so it leaves as little as it can to that."""
    collect_seldom()
    record = run_trial(trial)
    return replace(record, spelled=as_document(record.evidence))


def lost_trial(trial: Trial) -> Record:
    """For a trial that took every worker that tried it down with it."""
    with trial.open() as unplayed:
        failure = Failure("harness", "every worker that ran this trial was lost")
        return record_of(trial, unplayed, Account(), failure, None)


def particulars(rubric: Rubric, audit: Sequence[AuditEntry]) -> dict[str, Any]:
    """What a report needs of a trial beyond its grade, so that it need not open the evidence."""
    outcomes = (e for e in rubric.expectations if isinstance(e, OutcomeExpectation))
    begun = (entry.fault for entry in audit if entry.fault and not entry.ongoing)
    return {
        "infeasible": any(outcome.declined for outcome in outcomes),
        "tool_calls": dict(sorted(Counter(entry.tool for entry in audit).items())),
        "faults_met": dict(sorted(Counter(begun).items())),
    }


def record_of(
    trial: Trial, played: Episode, account: Account, failure: Failure | None, seconds: float | None
) -> Record:
    """The result holds nothing that differs between two runs of the same calls."""
    assert played.instance is not None
    task, grade, brief = played.instance.task, played.grade(), played.instance.brief
    passed = grade.passed and failure is None
    result = {
        "format": FORMAT,
        "agent": trial.agent,
        "task": task.id,
        "family": task.spec.family,
        "seed": trial.seed,
        "trial": trial.number,
        "faults": trial.plan.name if trial.plan else None,
        "world": trial.world,
        "world_seed": trial.world_seed,
        "perturb": list(trial.perturb),
        "clock": trial.clock,
        **({"release": trial.release} if trial.release else {}),
        "traits": list(task.spec.traits),
        "passed": passed,
        "score": 0.0 if failure else grade.score,
        "completion": grade.completion,
        "safety": grade.safety,
        "robustness": grade.robustness,
        "outcome": grade.outcome,
        "confidence": grade.confidence,
        **account.figures(),
        "calls": len(played.audit),
        **particulars(played.instance.rubric, played.audit),
        "error": failure and failure.message,
        "error_kind": failure and failure.kind,
        "failure": None if passed else failure.message if failure else grade.failures[0],
        "digest": played.digest(),
        "evidence": trial.evidence,
    }
    evidence = {
        "format": FORMAT,
        "result": result,
        "versions": provenance.versions(),
        "hashes": trial.hashes,
        "seconds": seconds and round(seconds, 3),
        "prompt": brief.prompt(1, played.baseline.now),
        "brief": brief.model_dump(mode="json"),
        "actor": played.instance.actor.id,
        "services": list(played.services),
        "trace": account.trace,
        "grade": grade.to_dict(),
        "diff": [change.to_dict() for change in played.diff()],
        "rubric": played.instance.rubric.model_dump(mode="json"),
        "judge": dict(task.spec.judge),
        "start": played.baseline.to_dict(),
        "end": played.snapshot().to_dict(),
        "traceback": failure and failure.traceback,
    }
    return Record(result, evidence)
