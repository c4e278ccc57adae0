import os
import shutil
import subprocess
import textwrap

import pytest
from click.testing import CliRunner

from game import physics
from game.cli import main
from game.loading import load_level
from tests.desktop import Desktop


@pytest.fixture
def sidewinder():
    """Runs the command in this process, and gives its exit_code, stdout and stderr."""
    return lambda *args: CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)


@pytest.fixture
def write(tmp_path):
    """Writes a text file, less its indentation, and gives its path."""

    def write_file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write_file


@pytest.fixture(scope="session")
def display():
    """A virtual screen of the tests' own."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("the window tests need Xvfb and xdotool")
    physics.load()  # so that no window has to compile them
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@pytest.fixture
def desktop(display, tmp_path):
    """Starts the real game in a real window, and works its keys and mouse."""
    desktop = Desktop(display, tmp_path / "stderr.txt")
    yield desktop
    desktop.kill()
    assert "Traceback" not in desktop.stderr


@pytest.fixture
def load(write):
    """The Level of a text."""
    return lambda text, name="level.toml": load_level(write(name, text)).level
