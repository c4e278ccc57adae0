"""The window's end of the pipe to the helper process. Its calls wait, so threads make them."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import game
from game.util.folders import user_folder

_COMMAND = [sys.executable, "-m", "game.view.library.helper"]


class Link:
    def __init__(self) -> None:
        self._helper: subprocess.Popen[bytes] | None = None
        self._turn, self._is_closed = threading.Lock(), False

    def ask(self, *request: object) -> Any:
        """The answer, or None if the helper ended over it. The next request starts another."""
        with self._turn:
            if self._is_closed:
                return None
            try:
                helper = self._helper = self._helper or subprocess.Popen(
                    _COMMAND,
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
        """Or quitting would wait for a huge level to be drawn."""
        self._is_closed = True
        self._end_helper()

    def _end_helper(self) -> None:
        helper, self._helper = self._helper, None
        if helper:
            with suppress(OSError):
                helper.terminate()
            helper.wait()
