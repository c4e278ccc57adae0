import textwrap

import pytest

from game.editor.project import Project
from tests.editor.driving import Editor


@pytest.fixture
def edit(tmp_path):
    """Opens a level, given as a path or as its text, in an editor without a window."""
    projects = []

    def open_level(level, mods=()):
        if isinstance(level, str):
            text, level = textwrap.dedent(level).lstrip("\n"), tmp_path / "level.toml"
            level.write_bytes(text.encode())
        projects.append(Project.open(level, mods))
        return Editor(projects[-1])

    yield open_level
    for project in projects:
        project.close()
