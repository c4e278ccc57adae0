"""The window while nothing is compiled."""

import sys

import pytest

# A compiler that never answers, so that the first start lasts for as long as the test does.
STALLED = """
import subprocess, sys
from game.util import kernel_loader, kernel_process

class Stalled(kernel_process.CompilerProcess):
    def __init__(self, gives_way):
        command = [sys.executable, "-c", "import sys; sys.stdin.buffer.read()"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        print("compiling", file=sys.stderr, flush=True)

kernel_loader.CompilerProcess = Stalled
from game.cli import main
main()
"""


@pytest.fixture
def first_start(desktop, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return lambda *args: desktop.start(*args, program=[sys.executable, "-c", STALLED])


def test_a_small_level_plays_and_the_game_ends_without_waiting(desktop, first_start):
    first_start("play", "snake8")
    desktop.wait_for("ready")
    desktop.press("Right")
    desktop.wait_for("score 1")
    desktop.wait_until(lambda: "compiling" in desktop.stderr)
    desktop.close()
    assert desktop.exit_code() == 0
