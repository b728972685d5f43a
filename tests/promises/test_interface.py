import runpy
from pathlib import Path

import pytest

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "interface.py"))


@pytest.fixture(scope="module")
def current():
    return SCRIPT["current"]()


def test_nothing_public_is_removed_or_newly_required(current):
    assert SCRIPT["breaks"](SCRIPT["pinned"](), current) == []


def test_what_is_new_is_pinned_too(current):
    assert SCRIPT["pinned"]() == current, "run `make reference`"


@pytest.mark.parametrize(
    ("new", "problems"),
    [
        ({"tool t": {"a", "b", "c"}, "tool u": {"x!"}}, []),
        ({}, ["tool t is gone"]),
        ({"tool t": {"a!"}}, ["tool t lost b"]),
        ({"tool t": {"a!", "b!", "c!"}}, ["tool t now needs b!", "tool t now needs c!"]),
    ],
)
def test_a_break_is_told_from_an_addition(new, problems):
    assert SCRIPT["breaks"]({"tool t": {"a!", "b"}}, new) == problems
