import os
import textwrap
from contextlib import contextmanager

import pytest
from click.testing import CliRunner

from game.cli import main
from game.loading import load_level
from game.util.kernel import Kernel, TickKernel
from game.util.kernel_loader import LOADER
from tests.desktop import Desktop, virtual_screen

os.environ["PYGLET_DEBUG_GL"] = "1"  # so that a wrong OpenGL call raises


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
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8", newline="")
        return path

    return write_file


@pytest.fixture(scope="session")
def display():
    """A virtual screen of the tests' own."""
    with virtual_screen(1440, 900) as name:
        yield name


@pytest.fixture
def desktop(display, tmp_path):
    """Starts the real game in a real window, and works its keys and mouse."""
    desktop = Desktop(display, tmp_path / "stderr.txt")
    yield desktop
    desktop.kill()
    assert ("Traceback" in desktop.stderr) == desktop.expects_a_traceback


@pytest.fixture
def load(write):
    """The Level of a text."""
    return lambda text, name="level.toml": load_level(write(name, text)).level


@pytest.fixture
def symlink():
    """Makes `link` point to `target`, or skips the test."""

    def make_link(link, target):
        try:
            link.symlink_to(target, target_is_directory=target.is_dir())
        except OSError:
            pytest.skip("Windows lets only administrators and developers make links")

    return make_link


@pytest.fixture
def interpreting(monkeypatch):
    """In `with interpreting():`, kernels run as they do before their compiled form is ready."""

    @contextmanager
    def without_compiled_forms():
        with monkeypatch.context() as patch:
            patch.setattr(LOADER, "compiled_form", lambda build, size: None)
            patch.setattr(LOADER, "type_code", lambda args: b"")
            patch.setattr(TickKernel, "__call__", Kernel.__call__)
            yield

    return without_compiled_forms


@pytest.fixture
def interpreted(interpreting):
    with interpreting():
        yield


@pytest.fixture(params=["compiled", "interpreted"])
def compiled_or_interpreted(request):
    if request.param == "interpreted":
        request.getfixturevalue("interpreted")
