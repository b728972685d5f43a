"""The options that say how an agent or a judge is run."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mockcorp.errors import MockcorpError

if TYPE_CHECKING:
    from mockcorp.agents.options import AgentOptions

Timeout = Annotated[float | None, typer.Option(help="Real seconds for a trial. Default: 1800.")]
MaxTurns = Annotated[int | None, typer.Option(help="A model's replies in a trial. Default: 200.")]
MaxCost = Annotated[float | None, typer.Option(help="US dollars that a model may use in a trial.")]
Retries = Annotated[int | None, typer.Option(help="Of one request to a provider. Default: 8.")]
BaseUrl = Annotated[str | None, typer.Option(help="Another server that speaks the model's API.")]
ModelArgs = Annotated[
    str | None, typer.Option(help='JSON to add to each request, such as {"temperature": 0}.')
]
Prices = Annotated[Path | None, typer.Option(help="A file of your own prices per million tokens.")]


def agent_options(*, model_args: str | None, prices: Path | None, **others: Any) -> "AgentOptions":
    from mockcorp.agents.options import AgentOptions
    from mockcorp.formats import parse, unique_keys
    from mockcorp.models.prices import read_prices

    given = {name: value for name, value in others.items() if value is not None}
    try:
        given["model_args"] = json.loads(model_args or "{}", object_pairs_hook=unique_keys)
        json.dumps(given["model_args"], allow_nan=False)
    except (ValueError, RecursionError) as error:
        raise MockcorpError(f"--model-args is not JSON: {error}") from None
    given["prices"] = read_prices(prices) if prices else {}
    for name, value in given.items():
        try:
            parse(AgentOptions, {name: value}, f"--{name.replace('_', '-')}")
        except MockcorpError as error:
            raise MockcorpError(str(error).replace(f": {name}: ", ": ", 1)) from None
    return parse(AgentOptions, given, "the options")
