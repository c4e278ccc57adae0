import textwrap

import pytest

from game.level.problems import Problem
from game.level.source import Source
from game.loading import draft
from game.util.files import FileError


@pytest.fixture
def errors(tmp_path):
    """The errors of a text, each as "line: message"."""

    def errors_of(text, name="level.toml"):
        path = tmp_path / name
        path.write_bytes(textwrap.dedent(text).lstrip("\n").encode())
        try:
            problems = draft(Source(path)).problems
        except FileError as error:
            problems = [Problem(error.line or 1, "error", error.cause)]
        return [f"{each.line}: {each.message}" for each in problems if each.severity == "error"]

    return errors_of
