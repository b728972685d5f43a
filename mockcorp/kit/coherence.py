"""The mistakes in a service that show only once every service is loaded."""

from collections.abc import Collection, Iterator, Mapping

from mockcorp.errors import suggest
from mockcorp.kit.records import MODELS
from mockcorp.kit.service import Service

Slip = tuple[str, str]
"""A name as the service's code spells it, and what is wrong with it."""


def slips(services: Mapping[str, Service]) -> Iterator[tuple[str, Slip]]:
    """Each with its service's name. `services` are by the package that defines them."""
    for home, service in services.items():
        yield from ((service.name, slip) for slip in _misnamed_tables(service, home))
    prefixes: dict[str, str] = {}
    for service in services.values():
        for table, prefix in ((model.qualified_name, model.prefix) for model in service.models):
            if (other := prefixes.setdefault(prefix, table)) != table:
                yield (
                    service.name,
                    (prefix, f"{other} and {table} both have the id prefix {prefix}"),
                )
        yield from ((service.name, slip) for slip in _unknown_names(service))


def _misnamed_tables(service: Service, home: str) -> Iterator[Slip]:
    for table, model in MODELS.items():
        if f"{model.__module__}.".startswith(f"{home}.") and model.service_name() != service.name:
            right = f"{service.name}.{model.__tablename__}"
            yield table, f"the table {table} must be named for its service, as {right}"


def _unknown_names(service: Service) -> Iterator[Slip]:
    for model in service.models:
        for field in model.fields.values():
            if field.ref is not None:
                where = f"{model.qualified_name}.{field.name}: ref"
                yield from _unknown(where, "table", {field.ref}, MODELS)
    for model in service.masks:
        shown = [*model.fields, *(extra.name for extra in service.extras.get(model, ()))]
        yield from _unknown("hides", "field", service.masked_fields(model), shown)
    # A person's roles are those of their groups.
    roles = [role.value for role in MODELS["directory.groups"].fields["role"].python_type]
    for operation in service.operations.values():
        yield from _unknown(f"{operation.name}: roles", "role", operation.roles, roles)


def _unknown(
    where: str, kind: str, names: Collection[str], known: Collection[str]
) -> Iterator[Slip]:
    for name in sorted(str(name) for name in names if name not in known):
        yield name, f"{where}: no {kind} named {name!r}; {suggest(name, known)}"
