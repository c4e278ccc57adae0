"""A process for work that would stall the window. A thread would hold Python's lock too long."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import game
from game.util.folders import user_folder


class Link:
    """The window's end of the pipe to a module that calls `serve`. It waits, so a thread asks."""

    def __init__(self, module: str) -> None:
        self._command = [sys.executable, "-m", module]
        self._helper: subprocess.Popen[bytes] | None = None
        self._turn, self._is_closed = threading.Lock(), False

    def ask(self, *request: object) -> Any:
        """The answer, or None if the helper ended over it. The next request starts another."""
        with self._turn:
            if self._is_closed:
                return None
            try:
                helper = self._helper = self._helper or subprocess.Popen(
                    self._command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    cwd=Path(game.__file__).parent.parent,  # -m imports from there first
                    env=os.environ | {"SIDEWINDER_HOME": str(user_folder().absolute())},
                )
                assert helper.stdin and helper.stdout
                pickle.dump(request, helper.stdin)
                helper.stdin.flush()
                return pickle.load(helper.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                self._end_helper()
                return None

    def close(self) -> None:
        """Or quitting would wait for the answer."""
        self._is_closed = True
        self._end_helper()

    def _end_helper(self) -> None:
        helper, self._helper = self._helper, None
        if helper:
            with suppress(OSError):
                helper.terminate()
            helper.wait()


def serve(answer: Callable[..., object]) -> None:
    """Answer a Link's requests, and end when it does."""
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a mod's print must not get among them
    if sys.platform != "win32":
        os.nice(4)
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):
        while True:
            pickle.dump(answer(*pickle.load(sys.stdin.buffer)), answers)
            answers.flush()
    os._exit(0)  # there is nobody to flush to
