"""Finding and calling an agent that is a function, sync or async."""

import inspect
import os
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from importlib import import_module
from pathlib import PurePath
from typing import Any

from mockcorp.agents.handle import Handle
from mockcorp.errors import MockcorpError

Function = Callable[[Handle], Any]


def search_here_too() -> None:
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())


def import_function(name: str) -> Function:
    module, _, attribute = name.partition(":")
    search_here_too()
    try:
        function: Function = getattr(import_module(module), attribute)
    except (Exception, SystemExit) as error:
        problem = _misnamed(name, error) or f"{type(error).__name__}: {error}"
        raise MockcorpError(f"cannot load the agent {name}: {problem}") from error
    if not callable(function):
        raise MockcorpError(f"the agent {name!r} is not a function")
    if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
        raise MockcorpError(f"the agent {name!r} is a generator, which nothing would run")
    return function


def _misnamed(name: str, error: BaseException) -> str | None:
    """What to write instead, if it is the agent's own module that is missing."""
    module, _, attribute = name.partition(":")
    if module.endswith(".py") or "/" in module:
        if not isinstance(error, ModuleNotFoundError | TypeError):
            return None
        stem = PurePath(module).name.removesuffix(".py")
        where = ", with its folder in PYTHONPATH" if PurePath(module).parent.name else ""
        return f"name a module and not a file, as in {stem}:{attribute}{where}"
    if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
        return (
            f"no module named {error.name!r} is installed or in the working folder; "
            "other agents are openai:MODEL, anthropic:MODEL and cmd:PROGRAM"
        )
    return None


def call_function(function: Function, handle: Handle) -> None:
    try:
        if inspect.iscoroutine(result := function(handle)):
            _complete(result)
    except SystemExit as ending:
        # That is how a wrapped command line returns.
        if ending.code not in (0, None):
            raise


def _complete(coroutine: Coroutine[Any, Any, Any]) -> None:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    running = None
    with suppress(RuntimeError):
        running = asyncio.get_running_loop()
    if running is None:
        asyncio.run(coroutine)
    else:
        # A notebook's thread already runs a loop.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, coroutine).result()
