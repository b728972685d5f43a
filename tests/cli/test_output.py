import re

from mockcorp.cli.output import show_table

HEADERS = ("Task", "Passed", "First failure")
NAME = "leave/keep_minimum_cover (no faults)"


def test_off_a_terminal_a_row_is_one_line_without_padding(capsys):
    long = " ".join(["word"] * 80)
    show_table(HEADERS, [("a", 1, long), ("b", 0, "")])
    assert capsys.readouterr().out.splitlines() == [
        "Task  Passed  First failure",
        f"a     1       {long}",
        "b     0",
    ]


def test_on_a_narrow_terminal_prose_goes_below_its_row(capsys, monkeypatch):
    for name, value in {"TTY_COMPATIBLE": "1", "FORCE_COLOR": "1", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("COLUMNS", "60")
    failure = "seed 0: did not read the rules for cover at all"
    show_table(HEADERS, [(NAME, "0/1", failure), ("b", "1/1", "")])
    shown = re.sub(r"\x1b\[[\d;]*m", "", capsys.readouterr().out)
    assert [line.rstrip() for line in shown.splitlines()] == [
        f"{'Task':36}  Passed",
        f"{NAME}  0/1",
        f"    {failure}",
        f"{'b':36}  1/1",
    ]
