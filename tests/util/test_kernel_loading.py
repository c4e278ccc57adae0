"""A first start, a damaged cache and a broken compiler, each in a process of its own."""

import json
import subprocess
import sys

import pytest

SCRIPT = """
import json, sys
import numpy as np
from game.util import kernel_loader
from game.util.kernel import kernel
from game.util.kernel_loader import LOADER

started = []
compiler = kernel_loader.CompilerProcess
kernel_loader.CompilerProcess = lambda **options: started.append(compiler(**options)) or started[-1]

@kernel
def count(numbers):
    return len(numbers)

{}
facts = {{"interpreted": not all(build.compiled for build in count.builds())}}
print(json.dumps(facts | {{"compiled": bool(started), "numba": "numba" in sys.modules}}))
"""
LARGE_CALL = "assert count(np.zeros(10_000)) == 10_000"
COMPILED = {"interpreted": False, "compiled": True, "numba": True}
LOADED = {"interpreted": False, "compiled": False, "numba": True}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def python(*args, cwd=None):
    command = [sys.executable, *args]
    done = subprocess.run(command, capture_output=True, text=True, cwd=cwd, timeout=300)
    assert done.returncode == 0, done.stderr
    return done


def outcome(code, cwd=None):
    done = python("-P", "-c", SCRIPT.format(code), cwd=cwd)
    assert done.stderr == ""
    return json.loads(done.stdout)


def test_a_large_call_is_compiled_once_and_again_if_its_file_is_damaged(cache, write):
    folder = write("mine/random.py", "raise SystemExit('a file of the user was imported')").parent
    assert outcome(LARGE_CALL, cwd=folder) == COMPILED
    assert outcome(LARGE_CALL) == LOADED
    (file,) = cache.rglob("*.nbc")
    file.write_bytes(file.read_bytes()[:-100])
    assert outcome(LARGE_CALL) == COMPILED
    assert outcome(LARGE_CALL) == LOADED


def test_in_a_window_a_large_call_waits_for_the_cache_but_not_for_the_compiler(cache):
    in_window = f"LOADER.patience = 'never'\nLOADER.hold_back(600)\n{LARGE_CALL}"
    assert outcome(in_window)["interpreted"]
    assert outcome(LARGE_CALL) == COMPILED
    assert outcome(f"{in_window}\nassert not LOADER.interpreted_seconds") == LOADED


def test_it_compiles_where_no_cache_can_be_written(cache):
    cache.write_text("A file in the folder's place refuses even an administrator.")
    assert outcome(LARGE_CALL) == COMPILED


def test_a_run_that_goes_on_does_not_stay_interpreted(cache):
    code = """
count(np.zeros(3))
assert not started
while not count.builds()[0].compiled:
    count(np.zeros(3))
spent = LOADER.interpreted_seconds
count(np.zeros(3))
assert LOADER.interpreted_seconds == spent
"""
    assert outcome(code) == COMPILED


def test_a_run_that_ends_first_neither_waits_for_the_compiler_nor_leaves_it_running(cache):
    code = """
import atexit, time
atexit.register(lambda: print(started[0]._process.returncode is not None, file=sys.stderr))
LOADER.expects_much = True
count(np.zeros(3))
while not started:
    time.sleep(0.01)
"""
    done = python("-c", SCRIPT.format(code))
    assert json.loads(done.stdout) == {"interpreted": True, "compiled": True, "numba": False}
    assert done.stderr == "True\n" and not cache.exists()


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("sys.executable = 'no such python'", "FileNotFoundError"),
        ("import os; os.environ['PYTHONHOME'] = 'nowhere'", "the compiler ended with code 1"),
    ],
)
def test_a_failure_of_the_loader_is_shown_and_the_game_goes_on(cache, fault, cause):
    done = python("-c", SCRIPT.format(f"{fault}\n{LARGE_CALL}\n{LARGE_CALL}"))
    assert json.loads(done.stdout)["interpreted"]
    (warning,) = done.stderr.splitlines()
    assert "without compiled code" in warning and cause in warning


def test_a_short_run_needs_no_compiler(cache):
    done = python("-X", "importtime", "-m", "game", "run", "snake8", "--ticks", "5")
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert json.loads(done.stdout)["tick"] == 5
    assert "game.systems.motion" in imported and "numba" not in imported
