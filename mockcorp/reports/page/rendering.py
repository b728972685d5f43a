"""Putting the page together."""

from base64 import b64encode
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

import mockcorp
from mockcorp.counting import counted, some
from mockcorp.errors import MockcorpError
from mockcorp.reports.build import Report
from mockcorp.reports.layout import printable
from mockcorp.reports.page import grids, leaderboard, panels, spelling, verdicts
from mockcorp.reports.page.costs import cost_chart
from mockcorp.reports.page.repeats import repeat_charts
from mockcorp.reports.page.trials import pack_trials
from mockcorp.reports.provenance import NOT_STATED
from mockcorp.reports.terminal import notes_of
from mockcorp.runs.durable import write_whole
from mockcorp.web.assets import SHARED, bundle, inline_policy

_HERE = Path(__file__).parent
_SHEETS = (SHARED / "base.css", SHARED / "trial.css", *sorted(_HERE.glob("static/*.css")))


def write_page(report: Report, path: Path) -> None:
    content = render_page(report)
    try:
        write_whole(path, content)
    except OSError as error:
        raise MockcorpError(f"cannot write {path}: {error.strerror}") from None


def render_page(report: Report, about: str = "") -> bytes:
    """`about` is a paragraph to put under the title."""
    document, agents = report.document, report.document["agents"]
    script = bundle(_HERE / "static" / "report.js")
    style = "\n".join(sheet.read_text(encoding="utf-8") for sheet in _SHEETS)
    sources = (source["path"] for agent in agents.values() for source in agent["sources"])
    page = _templates().get_template("page.html")
    return page.render(
        script=Markup(script),
        style=Markup(style),
        policy=inline_policy(script, style),
        icon=b64encode((SHARED / "icon.svg").read_bytes()).decode(),
        version=mockcorp.__version__,
        about=about,
        agents=agents,
        trial_count=len(report.results),
        task_count=len({result.task for result in report.results}),
        family_count=len({result.family for result in report.results} - {None}),
        sources=list(dict.fromkeys(sources)),
        board=leaderboard.board_of(agents),
        gate=verdicts.gate_of(document),
        baseline=verdicts.baseline_of(document),
        families=grids.family_grid(agents),
        faults=grids.fault_grid(agents),
        costs=cost_chart(agents),
        reliability=panels.reliability_of(document),
        repeats=repeat_charts(agents),
        missing=panels.missing_of(agents),
        notes=notes_of(document),
        packed=pack_trials(report.results),
    ).encode()


def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_harmless,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"counted": counted, "some": some, **spelling.FILTERS}
    templates.globals |= {"trials_link": spelling.trials_link, "NOT_STATED": NOT_STATED}
    return templates


def _harmless(value: Any) -> Any:
    """Escaping leaves in what reorders a sentence, and what UTF-8 cannot hold."""
    if isinstance(value, float):
        return f"{value:.2f}".rstrip("0").rstrip(".")
    return value if isinstance(value, Markup) else printable(str(value))
