"""Whatever happens during a save, the old file or the new one survives whole."""

import os
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from game.util.files import FileError, write_atomically

# Each saves version `n` of one kind of file, and gives a function that reads the version back.
KINDS = {
    "settings": """
from game.profile.settings import *
def save(n):
    settings = load_settings()[0]
    settings.keys = {"up": [str(n)] * 500}
    settings.save()
def read(): return int(load_settings()[0].keys["up"][499])
""",
    "progress": """
from pathlib import Path
from game.level.source import Source
from game.loading import load_level
from game.profile.progress import *
def level(n): return load_level(Source(Path("a.toml"), f"tiles = '{'.' * (n + 1)}'"))
def save(n):
    for each in range(n * 20): Progress().award(level(each), Medal.GOLD)
def read(): return sum(bool(Progress().medal(level(each))) for each in range(40)) // 20
""",
    "records": """
from game.profile.records import *
records = Records(Path("records"), has_goal=False)
def save(n): records.add(Replay([(1, {1: ("up",)})] * 500, score=n))
def read(): return records.read("best").score * records.read("last").ticks // 500
""",
    "level": """
from pathlib import Path
from game.editor.project import Project
from game.level.source import Source
path = Path("a.toml").resolve()
def save(n):
    if n == 1: path.write_text("# " + "x" * 900 + "\\ntiles = '1.'")
    else:
        project = Project.open(path)
        project.document.set(("tile_size",), n)
        project.save()
def read(): return Source(path).table.get("tile_size", 1)
""",
}
MISHAPS = {
    "killed before the sync": "import os; os.fsync = lambda file: os._exit(9)",
    "killed before the rename": "import os; os.replace = lambda *paths: os._exit(9)",
    # Past this size the system refuses a write half done, as it does on a full disk.
    "disk full": "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))",
}


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.parametrize("kind", KINDS)
def test_the_old_file_survives(kind, mishap, tmp_path):
    if mishap == "disk full":
        pytest.importorskip("resource", reason="only Unix can limit the size of files")

    def python(code):
        command = [sys.executable, "-B", "-c", KINDS[kind] + code]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    struck = python(f"save(1)\n{MISHAPS[mishap]}\nsave(2)")
    assert struck.returncode == 9 or "FileError" in struck.stderr.splitlines()[-1], struck.stderr
    after = python("print(read()); save(2); print(read())")
    assert after.stdout.split() == ["1", "2"], after.stderr


def test_a_read_only_file_is_not_replaced(tmp_path):
    path = tmp_path / "level.toml"
    path.write_text("precious")
    path.chmod(0o444)
    with pytest.raises(FileError, match=r"level\.toml: is read-only"):
        write_atomically(path, b"new")
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "precious"


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, os.strerror(28))

    path = tmp_path / "a.txt"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="No space left"):
        write_atomically(path, b"new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("refusals, outcome", [(2, b"new"), (99, b"old")])
def test_a_save_waits_a_moment_for_a_file_in_use(refusals, outcome, tmp_path, monkeypatch):
    in_use = PermissionError(13, "Access is denied")
    in_use.winerror = 5  # as on Windows, while another program has the file open
    errors, replace = [in_use] * refusals, Path.replace

    def refuse_at_first(*paths):
        if errors:
            raise errors.pop()
        replace(*paths)

    (path := tmp_path / "level.toml").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", refuse_at_first)
    with pytest.raises(FileError, match="Access is denied") if refusals > 2 else nullcontext():
        write_atomically(path, b"new")
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == outcome
