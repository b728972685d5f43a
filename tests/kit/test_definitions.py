"""One edit to the service of docs/writing-services.md is refused at its line, as it loads."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

GUIDE = (Path(__file__).parents[2] / "docs" / "writing-services.md").read_text(encoding="utf-8")
SOURCE = "\n".join(re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL))
CLASS, ROUTE = "class Desk", "@service.post"

# Services load once per process, so each source gets a fork of one that has imported mockcorp's.
LOAD_EACH = """
import json, os, pathlib, sys
from mockcorp import MockcorpError, registry
from mockcorp.extensions import BUILT_IN

for name in BUILT_IN.modules("services"):
    BUILT_IN.load(f"services.{name}")

def outcome():
    try:
        built = [o.name for o in registry.operations().values() if "arguments" in vars(o)]
        return f"loaded, with the argument models {built}"
    except MockcorpError as error:
        return str(error)

sys.dont_write_bytecode = True
for source in json.load(sys.stdin):
    pathlib.Path(sys.argv[1]).write_text(source)
    if not os.fork():
        try:
            print(json.dumps([outcome(), outcome()]), flush=True)
        except Exception as error:
            print(json.dumps([repr(error)] * 2), flush=True)
        os._exit(0)
    os.wait()
"""

# What is replaced, by what, the problem, and what is on the blamed line if not the edit.
EDITS = [
    ("desks.get()", "desk.get()", "NameError: name 'desk'", None),
    (', prefix="DSK"', "", "required keyword-only argument: 'prefix'", None),
    ('"DSK"', '"DSK-"', "prefix: write letters", None),
    ('"DSK"', '"ACC"', "crm.accounts and office.desks both have the id prefix ACC", None),
    ('"office.desks"', '"desks"', "write <service>.<plural>", None),
    ('"office.desks"', '"crm.desks"', "named for its service, as office.desks", None),
    ('"office.desks"', '"ofice.desks"', "named for its service, as office.desks", None),
    ('"office.desks"', '"crm.accounts"', "has crm.accounts already", None),
    ("name: Mapped[str]", "name: str", "column name must be Mapped[...] of str", CLASS),
    ("name: Mapped[str]", "name: Mapped[dict]", "column name must be Mapped[...] of str", CLASS),
    ("name: Mapped[str]", "name: Mapped[bytes]", "column name must be Mapped[...] of str", CLASS),
    ("directory.people", "directory.persons", "the closest are directory.people", None),
    ('["holder_id"]', '["holdr_id"]', "filters: office.desks has no column 'holdr_id'", None),
    ('["holder_id"]', "[lambda value: 1]", "must take (ctx, value)", None),
    ('["holder_id"]', "[lambda ctx, value: 1]", "needs a type for value", None),
    ('search=["name"]', 'search=["nam"]', "no column 'nam'; choose from created_at, hold", None),
    ('search=["name"]', 'search="name"', "search: write a list, as in ['name']", None),
    ('search=["name"]', 'sort="-nam"', "sort: office.desks has no column 'nam'", None),
    ('required=["name"]', 'required=["nam"]', "required: office.desks has no column", None),
    ('required=["name"]', 'required=["note"]', "a new desk needs name", None),
    ('required=["name"]', 'required=[], optional=["name"]', "a new desk needs name", None),
    ('required=["name"]', 'required=["name"], optional=["not"]', "optional: office.desks", None),
    ('["name", "note"]', '["name", "not"]', "fields: office.desks has no column 'not'", None),
    ('["name", "note"]', '["version"]', "the kit sets version", None),
    ('{"it"}', '{"itt"}', "no role named 'itt'; choose from admin,", None),
    ('{"it"}', '"it"', "roles: write a list", None),
    ('"/desks")', '"/floors/{floor}/desks")', "path has no arguments", None),
    (
        "{desk_id}",
        "{id}",
        "names 'id', which is not one of its arguments; choose from desk_id",
        None,
    ),
    ("{desk_id}", "<desk_id>", "write a route as in", None),
    ('"/desks/{', '"desks/{', "write a route as in", None),
    (" -> Desk", "", "claim_desk needs a return type", ROUTE),
    (" -> Desk", " -> dict", "cannot return a plain dict", ROUTE),
    ("desk_id: str", "desk_id", "claim_desk needs a type for desk_id", ROUTE),
    ("None = None)", "None = None, **more: str)", "must take more by name", ROUTE),
    ("def claim_desk", "async def claim_desk", "cannot be async", ROUTE),
    ("note: Shown", "nite: Shown", "the docstring of claim_desk names 'nite'", ROUTE),
    ("desks.get()", 'service.hides(Desk, "not")(print)', "no field named 'not'", None),
    ("desks.get()", 'service.timer(Desk, "due", actor="holder_id")', "no column 'due'", None),
    ("desks.get()", 'service.harmless(Desk, fields=["not"])', "no column 'not'", None),
    ("desks.get()", "service.shows(Desk)(lambda ctx, desk: 1)", "needs a return type", None),
]
RIGHT = [SOURCE, SOURCE.replace('required=["name"]', "required=[], before=print")]


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    package = tmp_path_factory.mktemp("definitions") / "acme"
    (package / "services" / "office").mkdir(parents=True)
    (package / "__init__.py").touch()
    return package / "services" / "office" / "__init__.py"


@pytest.fixture(scope="module")
def outcomes(file):
    """By source, what loading it says the first time and the second."""
    sources = [*RIGHT, *(SOURCE.replace(old, new, 1) for old, new, *_ in EDITS)]
    printed = subprocess.check_output(
        [sys.executable, "-c", LOAD_EACH, file],
        input=json.dumps(sources),
        env=os.environ | {"MOCKCORP_EXTENSIONS": str(file.parents[2])},
        text=True,
    )
    return dict(zip(sources, map(json.loads, printed.splitlines()), strict=True))


@pytest.mark.parametrize("source", RIGHT, ids=["as written", "filled in by before"])
def test_a_right_service_loads_and_builds_no_argument_model(outcomes, source):
    assert outcomes[source] == ["loaded, with the argument models []"] * 2


@pytest.mark.parametrize(("old", "new", "problem", "blamed"), EDITS)
def test_a_wrong_definition_is_one_line_with_its_place(outcomes, file, old, new, problem, blamed):
    first, second = outcomes[SOURCE.replace(old, new, 1)]
    line = SOURCE.count("\n", 0, SOURCE.index(blamed or old)) + 1
    assert f"{file}, line {line}: " in first
    assert problem in first and "\n" not in first
    assert second == first
