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
        self._turn = threading.Lock()

    def ask(self, *request: object) -> Any:
        """The answer, or None if the helper ended over it. The next request starts another."""
        with self._turn:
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
                self.close()
                return None

    def close(self) -> None:
        helper, self._helper = self._helper, None
        if helper:
            with suppress(OSError):
                helper.terminate()
            helper.wait()
