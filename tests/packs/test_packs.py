import json
import shutil
import zipfile

import pytest
from PIL import Image

from game.level.catalogue import catalogue, find_level, level_after, packs_folder
from game.loading import load_level
from game.packs import write_manifest
from game.pieces.food import Food
from game.replay.file import write_replay
from game.replay.session import Session

MANIFEST = """
name = "Deep caves"
author = "The cave club"
levels = ["mouth", "lake"]

[legend]
"@" = { prefab = "walker", player = 1 }
"g" = { prefab = "gem" }
"m" = { tile = 40 }

[tile.40]
friction = 3

[images]
shine = "art/gém.png"

[prefabs.gem]
extends = "apple"
Food = { points = 7, growth = 2 }
Sprite = { image = "shine" }
"""
LEVEL = "tiles = '''\n#######\n#@.m.g#\n#######\n'''\n[goal]\ncollect = 1\n"
SMALL = {"pack.toml": 'levels = ["a"]', "a.toml": "tiles = [[0, 0]]"}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SIDEWINDER_HOME", str(tmp_path / "home"))


@pytest.fixture
def caves(write):
    folder = write("work/pack.toml", MANIFEST).parent
    write("work/mouth.toml", LEVEL)
    write("work/lake.toml", LEVEL + "[prefabs.gem]\nFood.points = 9\n")
    (folder / "art").mkdir()
    Image.new("RGB", (4, 4)).save(folder / "art" / "gém.png")
    return folder


@pytest.fixture
def zipped(tmp_path):
    def make(files, name="small.zip"):
        with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for each, data in files.items():
                archive.writestr(each, data)
        return tmp_path / name

    return make


def win(level):
    session = Session(load_level(level))
    while session.world.status == "playing":
        session.step({1: ("right",)})
    write_replay(level.with_suffix(".replay"), session.replay())
    return level.with_suffix(".replay")


def test_a_level_changes_a_shared_prefab_field_by_field(caves):
    meals = [load_level(caves / f"{n}.toml").level.prefabs["gem"] for n in ("mouth", "lake")]
    foods = [each.components[Food] for each in meals]
    assert [(food.points, food.growth) for food in foods] == [(7, 2), (9, 2)]


def test_a_pack_holds_what_its_levels_use_and_plays_elsewhere(caves, write, sidewinder, tmp_path):
    win(caves / "mouth.toml")
    for private in ("draft.toml", "art/diary.txt", "mod.py", "lake.replay"):
        write(f"work/{private}", "30 up")
    packed = sidewinder("pack", caves, "-o", output := tmp_path / "caves.zip")
    assert "lake.replay: is not a win" in packed.stderr
    names = ["art/gém.png", "lake.toml", "mouth.replay", "mouth.toml", "pack.toml"]
    assert zipfile.ZipFile(output).namelist() == names
    shutil.rmtree(caves)

    assert "caves/lake" in sidewinder("install", output).stdout
    assert sidewinder("check", "caves/lake").stderr == ""
    listed = [(each.group, each.author, each.name) for each in catalogue()[-2:]]
    assert listed == [("Deep caves", "The cave club", name) for name in ("mouth", "lake")]
    assert level_after(find_level("caves/mouth")) == find_level("caves/lake").resolve()
    assert level_after(find_level("caves/lake")) is None


def test_a_tiled_map_travels_with_its_tileset(write, sidewinder, tmp_path):
    tileset = '<tileset name="t" tilewidth="30" tileheight="30" tilecount="1" columns="1">'
    write("p/sets/t.tsx", f'{tileset}<image source="t.png" width="30" height="30"/></tileset>')
    Image.new("RGB", (30, 30)).save(tmp_path / "p/sets/t.png")
    write(
        "p/cave.tmx",
        """<map orientation="orthogonal" width="2" height="1" tilewidth="30" tileheight="30">
        <tileset firstgid="1" source="sets/t.tsx"/>
        <layer name="g" width="2" height="1"><data encoding="csv">1,1</data></layer></map>""",
    )
    write_manifest(tmp_path / "p", "P", "", ["cave"])
    sidewinder("pack", tmp_path / "p", "-o", tmp_path / "p.zip")
    names = ["cave.tmx", "pack.toml", "sets/t.png", "sets/t.tsx"]
    assert zipfile.ZipFile(tmp_path / "p.zip").namelist() == names


def test_a_replay_of_a_packs_level_plays_alone(caves, sidewinder, tmp_path):
    replay = shutil.move(win(caves / "lake.toml"), tmp_path / "sent.replay")
    shutil.rmtree(caves)
    result = sidewinder("run", replay)
    assert (json.loads(result.stdout)["score"], result.stderr) == (9, "")


def test_a_fault_in_what_is_shared_names_its_line(caves, write, sidewinder, tmp_path):
    write("work/pack.toml", MANIFEST.replace("points = 7", "pionts = 7"))
    result = sidewinder("pack", caves, "-o", tmp_path / "x.zip")
    assert 'in pack.toml:18: unknown Food field "pionts"' in result.stderr
    assert (result.exit_code, (tmp_path / "x.zip").exists()) == (1, False)


def test_a_level_called_pack_is_still_a_level(write):
    level = write("home/levels/pack.toml", 'tiles = [[0]]\n[prefabs.wolf]\nextends = "chaser"')
    assert "wolf" not in load_level(write("home/levels/b.toml", "tiles = [[0]]")).level.prefabs
    assert find_level("pack") == level


@pytest.mark.parametrize("slash", ["/", "\\"])
def test_a_zip_from_a_desktop_installs_without_its_litter_or_code(zipped, sidewinder, slash):
    files = SMALL | {".DS_Store": "", "evil.py": "raise SystemExit"}
    wrapped = {f"My pack{slash}{name}": data for name, data in files.items()}
    result = sidewinder("install", zipped(wrapped | {"__MACOSX/._pack.toml": ""}, "small (1).zip"))
    assert "evil.py" in result.stderr
    assert {path.name for path in packs_folder().rglob("*")} == {"small", "pack.toml", "a.toml"}


def test_installing_loads_no_mod(zipped, write, sidewinder):
    write("home/mods/loud.py", "print('ran')")
    result = sidewinder("install", zipped(SMALL | {"a.toml": 'mods = ["loud"]\ntiles = [[0]]'}))
    assert (result.exit_code, "ran" in result.stdout.split()) == (0, False)
    assert 'never holds: "loud"' in result.stderr


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"../up.toml": ""}, "outside the pack's folder"),
        ({"C:\\up.toml": ""}, "outside the pack's folder"),
        ({"aux.png": ""}, "Windows forbids"),
        ({"why?.png": ""}, "Windows forbids"),
        ({"A.toml": ""}, "differ only by case"),
        ({"Art/a.png": "", "art/b.png": ""}, "differ only by case"),
        ({"big.png": bytes(17 << 20)}, "limit of 16 MB"),
        ({f"{n}.txt": "" for n in range(4_001)}, "limit of 4,000 files"),
        ({"a.toml": "tiles = 3"}, "a.toml:1: tiles must be"),
        ({"pack.toml": 'levels = ["../a"]'}, "pack.toml:1: unknown level"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_zip_is_refused_and_leaves_nothing(zipped, sidewinder, files, cause):
    result = sidewinder("install", zipped(SMALL | files))
    assert (result.exit_code, cause in result.stderr) == (1, True), result.stderr
    assert list(packs_folder().glob("*")) == []


def test_nothing_is_replaced_without_asking(zipped, sidewinder, caves):
    for _ in range(2):
        assert sidewinder("install", zipped(SMALL)).exit_code == 0
    newer, level = zipped(SMALL | {"a.toml": "tiles = [[0]]"}), packs_folder() / "small/a.toml"
    assert "--force" in sidewinder("install", newer).stderr
    assert "--force" in sidewinder("pack", caves, "-o", newer).stderr
    assert level.read_text() == SMALL["a.toml"]
    sidewinder("install", newer, "--force")
    assert level.read_text() == "tiles = [[0]]"


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("caves/pack.toml.txt", 'Rename its "caves/pack.toml.txt" to pack.toml'),
        ("caves.zip", 'install the "caves.zip" that is inside'),
        ("a.toml", "`sidewinder pack` makes one"),
    ],
)
def test_a_zip_that_is_no_pack_says_what_to_do(zipped, sidewinder, name, advice):
    assert advice in sidewinder("install", zipped({name: ""})).stderr
