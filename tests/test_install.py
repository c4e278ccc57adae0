"""The game as users get it: installed outside the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
pytestmark = pytest.mark.skipif(not shutil.which("uv"), reason="installing needs uv")


def run(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def wheel(folder):
    run("uv", "build", "--wheel", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_plays_a_shipped_level(source, desktop, tmp_path, monkeypatch):
    if source is git_url:  # the wheel's test has shown that an installed copy compiles
        monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    venv = tmp_path / "venv"
    run("uv", "venv", "--python", sys.executable, venv)
    run("uv", "pip", "install", "--python", venv, source(tmp_path / "dist"), cwd=tmp_path)
    desktop.start("play", "snake8", program=[venv / "bin" / "sidewinder"], cwd=tmp_path)
    desktop.wait_for("ready")
    desktop.press("Right")
    desktop.wait_for("score 1")
    desktop.press("Escape", "Up", "Return")
    assert desktop.exit_code() == 0
