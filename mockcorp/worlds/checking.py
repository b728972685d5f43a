"""Tests a company's references and invariants."""

import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from mockcorp import registry
from mockcorp.kit.records import Record
from mockcorp.state.store import Store
from mockcorp.state.world import World
from mockcorp.text import scalars
from mockcorp.worlds.company import Company, Invariant, Problems


@dataclass(frozen=True)
class Finding:
    name: str
    claim: str
    problems: list[str]


def invariants() -> dict[str, Invariant]:
    """By `<service>.<name>`. Each says in its docstring what it claims."""
    found: dict[str, Invariant] = {}
    for service in registry.services().values():
        for check in (references_resolve, nothing_predates_its_cause):
            found[f"{service.name}.{check.__name__}"] = partial(check, service.models)
    for name, module in registry.check_modules().items():
        for member, function in vars(module).items():
            own = inspect.isfunction(function) and function.__module__ == module.__name__
            if own and not member.startswith("_"):
                found[f"{name}.{member}"] = function
    return found


def company_of(world: World) -> Company:
    return Company(Store(world).rows, world.profile, world.now)


def check(company: Company, *prefixes: str) -> Iterator[Finding]:
    """One finding per invariant, or per invariant whose name begins with one of the prefixes."""
    for name, invariant in sorted(invariants().items()):
        if name.startswith(prefixes or ""):
            problems: list[str] = []
            try:
                problems.extend(invariant(company))
            except KeyError as missing:
                problems.append(f"cannot be checked, since nothing has the id {missing}")
            except Exception as error:
                problems.append(f"the check crashed: {type(error).__name__}: {error}")
            claim = inspect.getdoc(getattr(invariant, "func", invariant)) or name
            yield Finding(name, claim.partition("\n")[0], problems)


def _references(models: list[type[Record]]) -> Iterator[tuple[str, str, str]]:
    for model in models:
        for name, field in model.fields.items():
            if field.ref:
                yield model.qualified_name, name, field.ref


def references_resolve(models: list[type[Record]], company: Company) -> Problems:
    """Every id that a row holds is in the table that it refers to."""
    for table, name, target in _references(models):
        known = company.by_id(target)
        for row in company.rows(table):
            for key in scalars(row[name]):
                if key not in known:
                    yield f"{row['id']}: {name} is {key}, which is not in {target}"


def nothing_predates_its_cause(models: list[type[Record]], company: Company) -> Problems:
    """No row was written in the future, or refers to one that did not yet exist."""
    for model in models:
        for row in company.rows(model.qualified_name):
            if not row["created_at"] <= row["updated_at"] <= company.now:
                yield f"{row['id']}: created {row['created_at']}, updated {row['updated_at']}"
    for table, name, target in _references(models):
        known = company.by_id(target)
        for row in company.rows(table):
            for key in scalars(row[name]):
                if key in known and known[key]["created_at"] > row["updated_at"]:
                    made = known[key]["created_at"]
                    yield f"{row['id']}: written {row['updated_at']}; {name} {key} is from {made}"
