"""An agent's process. It has a deadline, and leaves nothing running behind it."""

import codecs
import os
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Self

from mockcorp.agents.account import Account, AgentError
from mockcorp.agents.options import AgentOptions

KEPT_OUTPUT = 1_000_000
"""Characters, from the end."""
_LEASH = str(Path(__file__).with_name("leash.py"))
_AFTER_THE_CAUSE = re.compile(
    r"""^[ \t]+at\ .*\{$ (?s:.*?) ^\}$          # Node's last frame, and the error's properties
      | ^[ \t]+(at\ .* | \.\.\.\ \d+\ more)$    # a frame in Node, Java or .NET
      | ^Node\.js\ v\S+$ | ^\(Use\ `node\ .*
      | ^note:\ run\ with\ `RUST_BACKTRACE.*
      | ^goroutine\ \d+\ \[ (?s:.*)""",
    re.MULTILINE | re.VERBOSE,
)


def last_words(output: str) -> str:
    """The last line that a crash printed, short of the stack that most runtimes end with."""
    end = output.rstrip()[-20_000:]
    lines = (_AFTER_THE_CAUSE.sub("", end).strip() or end.strip()).splitlines()
    return lines[-1][:300] if lines else ""


class Process:
    """On leaving its `with`, it is ended, and what it printed is in the trace."""

    def __init__(
        self,
        command: Sequence[str],
        account: Account,
        options: AgentOptions,
        deadline: float,
        *,
        variables: Mapping[str, str] | None = None,
        talks: bool = False,
    ) -> None:
        """With `talks`, its standard input and output are a channel to this process."""
        # Those of the run could hold the admin token, or name the task and its seed.
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("MOCKCORP_")}
        self._process = subprocess.Popen(
            [sys.executable, "-I", "-S", _LEASH, str(os.getpid()), *command],
            stdin=subprocess.PIPE if talks else subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if talks else subprocess.STDOUT,
            env={"PYTHONUNBUFFERED": "1", **inherited, **(variables or {})},
            start_new_session=True,
        )
        self.stdin, self.stdout = self._process.stdin, self._process.stdout
        self._account, self._options, self._output, self._late = account, options, "", False
        printed = self._process.stderr or self._process.stdout
        self._reader = threading.Thread(target=self._read, args=[printed], daemon=True)
        self._timer = threading.Timer(max(deadline - time.monotonic(), 0), self._time_out)
        self._timer.daemon = True
        self._reader.start()
        self._timer.start()

    def _read(self, stream: IO[bytes]) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        with stream:
            while chunk := os.read(stream.fileno(), 65_536):
                text = decoder.decode(chunk)
                self._output = (self._output + text)[-KEPT_OUTPUT:]
                if self._options.echo:
                    print(text, end="", file=sys.stderr, flush=True)

    def _time_out(self) -> None:
        self._late = True
        self._kill()

    def _kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)

    def _end(self) -> None:
        self._timer.cancel()
        self._kill()
        self._process.wait()
        # A child that left the process group may still hold the pipe.
        self._reader.join(2)

    def linger(self, seconds: float) -> None:
        """Give a process that has done its work the time to exit by itself."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)

    def wait(self) -> int:
        return self._process.wait()

    def failure(self) -> AgentError:
        """Why it ended before its work was done."""
        status = self.wait()
        self._end()
        if self._late:
            self._account.limit = "time"
            return AgentError(f"the agent was still running after {self._options.timeout:g} s")
        said = last_words(self._output)
        return AgentError(f"the agent exited with status {status}{said and f': {said}'}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._end()
        if self.stdin and self.stdout:
            self.stdout.close()
            with suppress(OSError):
                self.stdin.close()
        if self._output:
            self._account.note("output", text=self._output)
