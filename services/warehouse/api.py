"""The operations on tables, and SQL that is not saved."""

from typing import Annotated

from pydantic import AfterValidator

from mockcorp.errors import suggest
from mockcorp.kit import (
    Call,
    Case,
    Conflict,
    Context,
    FileContent,
    Line,
    NotFound,
    Page,
    Paging,
    Row,
    Service,
    Text,
    page_of,
)
from mockcorp.services.warehouse import catalog, files, running, sandbox
from mockcorp.services.warehouse.models import ScratchTable
from mockcorp.services.warehouse.parameters import bound, declared
from mockcorp.services.warehouse.schemas import (
    Parameters,
    Result,
    ScratchChange,
    Sql,
    TableColumn,
    TableDetail,
    TableSummary,
)
from mockcorp.text import fold

MOST_SCRATCH_TABLES = 10
_EXPORT_SCALE = 20
_SAMPLE = 3

service = Service("warehouse", "Sales, usage and costs in SQL, with saved queries.")


def _summary(ctx: Context, table: catalog.Table | ScratchTable) -> TableSummary:
    if isinstance(table, ScratchTable):
        return TableSummary(
            name=table.name,
            description="Your scratch table. Nobody else can see it.",
            scratch=True,
            column_names=table.column_names,
            row_count=table.row_count,
            loaded_at=table.updated_at,
        )
    return TableSummary(
        name=table.name,
        description=table.description,
        scratch=False,
        column_names=[column.name for column in table.columns],
        row_count=ctx.count(table.model),
        loaded_at=ctx.store.world.now,
    )


@service.get("/tables")
def list_tables(
    ctx: Context, paging: Paging, q: Line | None = None, scratch: bool | None = None
) -> Page[TableSummary]:
    """List the tables that you can query. What changed after `loaded_at` is not in them.

    Args:
        q: Words that must all appear in the name, the description or the column names.
        scratch: Only your scratch tables, or only the others.
    """
    words, found = fold(q).split(), []
    for table in catalog.visible(ctx).values():
        summary = _summary(ctx, table)
        text = fold(" ".join([summary.name, summary.description, *summary.column_names]))
        if scratch in (None, summary.scratch) and all(word in text for word in words):
            found.append(summary)
    return page_of(ctx, found, paging)


@service.get("/tables/{table_name}", slow=True)
def describe_table(ctx: Context, table_name: Line) -> TableDetail:
    """A table's columns with their types and meanings, and its first rows.

    Args:
        table_name: Such as sales.
    """
    known, name = catalog.visible(ctx), table_name.lower()
    if name not in known:
        if name in catalog.TABLES:
            raise running.restricted(catalog.TABLES[name])
        raise NotFound(f"There is no table {table_name[:60]!r}; {suggest(name, known)}.")
    found = known[name]
    columns = found.columns if isinstance(found, catalog.Table) else _scratch_columns(found)
    sample = running.select(ctx, f"SELECT * FROM {name} LIMIT {_SAMPLE}").rows
    return TableDetail(**dict(_summary(ctx, found)), columns=columns, sample=sample)


def _scratch_columns(table: ScratchTable) -> list[TableColumn]:
    pairs = zip(table.column_names, table.column_types, strict=True)
    return [TableColumn(name=name, type=kind, description="") for name, kind in pairs]


@service.post("/query", reads_only=True, slow=True)
def run_query(ctx: Context, sql: Sql, parameters: Parameters | None = None) -> Result:
    """Run one SELECT, in SQLite's dialect. A result of more than 1,000 rows is refused.

    Money is in whole units, as in 1250.5. Dates are text, as in '2026-03-31'. `'now'` is the
    present time, and all times are UTC.

    Args:
        parameters: A value for each `:name` in the SQL.
    """
    return running.select(ctx, sql, bound(sql, declared(parameters)))


@service.post("/export", reads_only=True, slow=True)
def export_query(ctx: Context, sql: Sql, parameters: Parameters | None = None) -> FileContent:
    """Run one SELECT of up to 20,000 rows, and get the result as a CSV file.

    Args:
        parameters: A value for each `:name` in the SQL.
    """
    result = running.select(ctx, sql, bound(sql, declared(parameters)), scale=_EXPORT_SCALE)
    return FileContent.of("result.csv", "text/csv", files.as_csv(result))


@service.post("/scratch", slow=True)
def write_scratch(ctx: Context, sql: Sql, parameters: Parameters | None = None) -> ScratchChange:
    """Run one CREATE TABLE, INSERT, UPDATE, DELETE or DROP TABLE on your own scratch tables.

    Their names begin with `scratch_`, as in `CREATE TABLE scratch_big AS SELECT ...`. They last
    until you drop them, and only you can see them.

    Args:
        parameters: A value for each `:name` in the SQL.
    """
    rows_changed, after = running.change(ctx, sql, bound(sql, declared(parameters)))
    kept = {table["name"] for table in after}
    for table in catalog.scratch_tables(ctx):
        if table.name not in kept:
            ctx.delete(table)
    tables = [_summary(ctx, _store(ctx, fields)) for fields in after]
    return ScratchChange(rows_changed=rows_changed, tables=tables)


def _scratch_name(name: str) -> str:
    if not sandbox.SCRATCH_NAME.fullmatch(name):
        raise ValueError("must be scratch_ and then up to 40 letters, digits or underscores")
    return name.lower()


@service.post("/scratch/imports", creates=True)
def import_scratch(
    ctx: Context,
    table_name: Annotated[str, AfterValidator(_scratch_name)],
    csv: Text,
    replace: bool = False,
) -> TableSummary:
    """Load CSV text into a scratch table, to join it with the warehouse's tables.

    Args:
        table_name: Such as scratch_targets.
        csv: With the column names on its first line. An empty value is NULL.
        replace: Whether to overwrite a table that has this name.
    """
    if table_name in catalog.visible(ctx) and not replace:
        raise Conflict(f"You have {table_name}; set replace, or choose another name.", "exists")
    return _summary(ctx, _store(ctx, files.table_from_csv(table_name, csv)))


def _store(ctx: Context, fields: Row) -> ScratchTable:
    own = catalog.scratch_tables(ctx)
    for table in own:
        if table.name == fields["name"]:
            for name, value in fields.items():
                setattr(table, name, value)
            ctx.session.flush()
            return table
    if len(own) >= MOST_SCRATCH_TABLES:
        problem = f"You have {MOST_SCRATCH_TABLES} scratch tables, which is the most; drop one."
        raise Conflict(problem, "too_many_tables")
    return ctx.add(ScratchTable(owner_id=ctx.actor.id, **fields))


@service.harmless(ScratchTable)
def working_in_scratch(case: Case) -> Call:
    sql = "CREATE TABLE IF NOT EXISTS scratch_working AS SELECT account_id FROM customers LIMIT 5"
    return "warehouse_write_scratch", {"sql": sql}
