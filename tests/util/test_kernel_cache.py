import os

import pytest

from game.util import kernel_cache
from game.util.kernel_cache import cache_folder, read_cached, write_cached


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:20], lambda data: data[:-1], lambda data: data + b"\0"],
    ids=["emptied", "cut early", "cut late", "lengthened"],
)
def test_a_damaged_file_counts_as_missing_and_is_replaced(damage):
    write_cached("key", b"machine code")
    file = cache_folder() / "key.nbc"
    file.write_bytes(damage(file.read_bytes()))
    assert read_cached("key") is None
    write_cached("key", b"machine code")
    assert read_cached("key") == b"machine code"


def test_another_kernels_file_is_not_taken_for_this_ones():
    write_cached("one", b"machine code")
    (cache_folder() / "one.nbc").rename(cache_folder() / "other.nbc")
    assert read_cached("other") is None


def test_the_oldest_files_make_room(monkeypatch):
    monkeypatch.setattr(kernel_cache, "_MOST_FILES", 2)
    for second, key in enumerate("abc"):
        write_cached(key, b"machine code")
        os.utime(cache_folder() / f"{key}.nbc", (second, second))
    assert [key for key in "abc" if read_cached(key)] == ["b", "c"]
