"""For every test, those of the example mods too."""

import os

import pytest

from game.util.kernel_loader import LOADER

os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
LOADER.patience = "always"  # so that every run of a test takes the same path


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The user's folder, empty, so that no test sees or touches the real one."""
    monkeypatch.setenv("SIDEWINDER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def pytest_make_parametrize_id(val):
    """pytest puts a test's name into the environment, where Windows allows 32,767 characters."""
    return ascii(val[:60]) if isinstance(val, str | bytes) and len(val) > 200 else None
