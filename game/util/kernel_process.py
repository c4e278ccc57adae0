"""The process that compiles. On a thread, numba would fight the game for the interpreter."""

import contextlib
import os
import pickle
import subprocess
import sys
from pathlib import Path
from typing import Any

from game.util.kernel_source import KernelError

_NICENESS = 3  # it gives way to the game, yet is not starved by a busy machine
_ROOT = Path(__file__).resolve().parents[2]


class CompilerProcess:
    """It also ends by itself once the game has, since its input closes."""

    def __init__(self, gives_way: bool) -> None:
        self.is_ready, flags = False, 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS * gives_way
        paths = filter(None, [str(_ROOT), os.environ.get("PYTHONPATH")])
        self._process: Any = subprocess.Popen(
            # -P keeps the user's own files, such as a random.py, from being imported.
            [sys.executable, "-P", "-m", "game.util.kernel_compiler"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
            creationflags=flags,
        )
        if sys.platform != "win32" and gives_way:
            with contextlib.suppress(OSError):  # the game's own priority is lower still
                os.setpriority(os.PRIO_PROCESS, self._process.pid, _NICENESS)

    def wait_until_ready(self) -> None:
        """It has numba to import."""
        self._ask(None)
        self.is_ready = True

    def compile(self, *request: object) -> bytes:
        return self._ask(request)

    def _ask(self, request: object) -> bytes:
        try:
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()
            answer: bytes | KernelError = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.kill()
            raise ChildProcessError(
                f"the compiler ended with code {self._process.wait()}"
            ) from None
        if isinstance(answer, KernelError):
            raise answer
        return answer

    def kill(self) -> None:
        """Safe from any thread. Nothing is lost, since it writes no file."""
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with contextlib.suppress(OSError), self._process:  # closes its pipes, and waits
            pass
