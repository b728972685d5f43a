"""What an agent's trials cost. An unknown cost is never counted as nothing."""

from collections import defaultdict
from math import fsum

from mockcorp.counting import counted
from mockcorp.reports.figures import NO_VERDICT, Figures
from mockcorp.reports.prices import ToolPrices
from mockcorp.reports.results import UNNAMED_TOOL, Result

_NO_COST = "run with --prices, have the agent report its usage, or add a `cost_usd` column"


def add_spend(figures: Figures, prices: ToolPrices) -> None:
    model, tools = _on_the_model(figures), _on_tools(figures, prices)
    parts = {"spend.model": model, "spend.tools": tools}
    if not prices:
        del parts["spend.tools"]
    elif not any(map(_used_a_model, figures.results)):
        del parts["spend.model"]
        if tools is not None:
            figures.notes.append(
                "No trial reports any model use, so the spend is the tools' alone."
            )
    total = per_trial = None
    if remedy := "; and ".join(figures.missing[name] for name in parts if parts[name] is None):
        figures.lack(remedy, "cost_per_solve", "spend.total", "spend.per_trial")
    else:
        total = fsum(part or 0 for part in parts.values())
        per_trial = total / len(figures.results)
        if not figures.judged:
            figures.lack(NO_VERDICT, "cost_per_solve")
        elif passed := figures.values["passed"]:
            figures.values["cost_per_solve"] = total / passed
        else:
            figures.lack("no trial passed; run tasks that the agent can pass", "cost_per_solve")
    spend = {"model": model, "tools": tools, "total": total, "per_trial": per_trial}
    figures.values["spend"] = spend


def _used_a_model(result: Result) -> bool:
    usage = result.turns or result.input_tokens or result.output_tokens
    return result.cost_usd is not None or bool(usage)


def _is_unspent(result: Result) -> bool:
    return result.error_kind in ("provider", "harness") and not _used_a_model(result)


def _on_the_model(figures: Figures) -> float | None:
    known = [result.cost_usd for result in figures.results if result.cost_usd is not None]
    unknown = sum(r.cost_usd is None and not _is_unspent(r) for r in figures.results)
    if known and not unknown:
        return fsum(known)
    partly = f"the cost of {counted(unknown, 'trial')} is unknown; " if known else ""
    figures.lack(partly + _NO_COST, "spend.model")
    return None


def _on_tools(figures: Figures, prices: ToolPrices) -> float | None:
    if not prices:
        figures.lack("give --tool-prices or --call-price, if calls cost money", "spend.tools")
        return None
    calls: defaultdict[str, int] = defaultdict(int)
    for result in figures.results:
        if result.tool_calls is None and result.calls is None and not _is_unspent(result):
            figures.lack("give every trial its `calls` or `tool_calls`", "spend.tools")
            return None
        named = result.tool_calls or {}
        for tool, times in named.items():
            calls[tool] += times
        calls[UNNAMED_TOOL] += max((result.calls or 0) - sum(named.values()), 0)
    if calls[UNNAMED_TOOL] and prices.by_pattern:
        remedy = "give every trial its `tool_calls` by tool, or use --call-price alone"
        figures.lack(remedy, "spend.tools")
        return None
    priced = [(times, prices.of(tool)) for tool, times in calls.items()]
    if free := sum(times for times, price in priced if price is None):
        figures.notes.append(
            f"The spend leaves out {counted(free, 'call')} with no price. --call-price gives one."
        )
    return fsum(times * (price or 0) for times, price in priced)
