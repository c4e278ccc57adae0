"""A file that asks for too much is refused by the real command, within caps on memory and time."""

import base64
import os
import subprocess
import sys
import zlib

import pytest
import zstandard
from PIL import Image

from game.util.kernel import compile_kernels

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")

MEMORY = 2 << 30  # bytes of address space
PATIENCE = 120  # s; far beyond any refusal, so that only a hang fails
CAPPED_GAME = f"""
import resource
resource.setrlimit(resource.RLIMIT_AS, ({MEMORY}, {MEMORY}))
from game.cli import main
main()
"""
MEGABYTE = bytes(1 << 20)
BOMB_MEGABYTES = 4096


@pytest.fixture
def refusal(tmp_path):
    """Runs a level that must be refused, and gives the message."""

    def refusal_of(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
        command = [sys.executable, "-c", CAPPED_GAME, "run", name, "--ticks", "60"]
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each reserves address space
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=PATIENCE
        )
        assert "Traceback" not in done.stderr
        assert (done.returncode, done.stdout) == (1, "")
        return done.stderr

    return refusal_of


@pytest.fixture
def kernels():
    """Compiled beforehand, since compiling is no part of a refusal."""
    compile_kernels()


def tiled_map(side, inside=""):
    return f'<map width="{side}" height="{side}" tilewidth="8" tileheight="8">\n{inside}</map>'


def zlib_bomb():
    """After a full flush each megabyte packs alike, so one is packed and repeated."""
    packer = zlib.compressobj()
    first, later = (packer.compress(MEGABYTE) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + later * (BOMB_MEGABYTES - 1)


def zstd_bomb():
    packer = zstandard.ZstdCompressor(level=1).compressobj()
    return b"".join(packer.compress(MEGABYTE) for _ in range(BOMB_MEGABYTES)) + packer.flush()


@pytest.mark.parametrize(
    ("name", "around", "row", "rows"),
    [
        ("a.toml", "tiles = '''\n{}'''", "." * 4000 + "\n", 4000),
        ("a.toml", "tiles = '''\n{}'''", ".\n", 8_000_000),
        ("a.toml", "tiles = [{}]", f"[{'0,' * 2049}],", 4000),
        ("a.csv", "{}", "0\n", 8_000_000),
    ],
    ids=["text", "narrow text", "arrays", "bare array"],
)
def test_a_map_that_fills_a_file(refusal, name, around, row, rows):
    message = refusal(name, around.format(row * rows))
    assert message == f"{name}:1: the map passes the limit of 2,048 tiles a side.\n"


def test_a_tiled_map_that_claims_a_huge_size(refusal):
    message = refusal("a.tmx", tiled_map(1_000_000))
    assert message.startswith("a.tmx:1: the map passes the limit of 2,048 tiles a side.")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.toml", "tiles = [\n" + "[" * 10**6, "brackets nest past the limit of 32."),
        ("a.json", "[\n" + "[" * 10**6, "brackets nest past the limit of 32."),
        ("a.tmx", tiled_map(1, "<group>" * 10**6), "this nests past the limit of 64 levels."),
    ],
    ids=["toml", "array", "tiled"],
)
def test_deep_nesting(refusal, name, text, cause):
    assert refusal(name, text) == f"{name}:2: {cause}\n"


def test_a_key_of_thousands_of_parts(refusal):
    message = refusal("a.toml", "tiles = '.'\n" + "a." * 100_000 + "a = 1")
    assert message == "a.toml:2: a key passes the limit of 32 parts.\n"


def test_a_cycle_of_prefabs(refusal):
    message = refusal("a.toml", "tiles = '.'\nprefabs.a.extends = 'b'\nprefabs.b.extends = 'a'")
    assert message == "a.toml:3: prefabs extend each other in a cycle: a → b → a.\n"


@pytest.mark.parametrize(("compression", "bomb"), [("zlib", zlib_bomb), ("zstd", zstd_bomb)])
def test_a_layer_that_unpacks_to_gigabytes(refusal, compression, bomb):
    packed = base64.b64encode(bomb()).decode()
    data = f'<data encoding="base64" compression="{compression}">{packed}</data>'
    assert refusal("a.tmx", tiled_map(2048, f'<layer name="ground">{data}</layer>')) == (
        'a.tmx:2: layer "ground" cannot be read: '
        "it unpacks past the limit of its own size, 4,194,304 tiles.\n"
    )


def test_a_picture_outside_the_levels_folder(refusal, tmp_path):
    Image.new("RGB", (1, 1)).save(tmp_path / "private.png")
    assert refusal("level/a.toml", "tiles = '.'\nimages.a = '../private.png'") == (
        'level/a.toml:2: "../private.png" is outside the level\'s folder, '
        "and a level reads no file there.\n"
    )


def test_ten_thousand_bodies_on_one_point(refusal, kernels):
    level = "tiles = '@....'\nlegend.'@' = { prefab = 'walker', player = 1 }\n"
    body = "[[spawn]]\nat = [3, 0]\nprefab = 'car'\nCollider.solid = true\n"
    message = refusal("a.toml", level + body * 10_000)
    assert message == "a.toml: tick 1: the level passed the limit of 1,000,000 contacts a tick\n"


def test_spawners_that_spawn_spawners(refusal, kernels):
    level = """
        tiles = "@b"
        legend."@" = { prefab = "walker", player = 1 }
        legend.b = { prefab = "breeder" }
        prefabs.breeder.Spawner = { prefab = "breeder", every = 0, most = 100 }
    """
    message = refusal("a.toml", level)
    assert message == "a.toml: tick 18: the level passed the limit of 200,000 live entities\n"
