"""Each problem of a level file says where, what, and what to do."""

import json

import pytest

from game.util import limits

MAP = "tiles = '''\n...\n...\n'''\n"  # lines 1 to 4


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("nmae = 'x'", '5: unknown key "nmae". Did you mean "name"?'),
        ("tile_size = 'big'", '5: tile_size must be a number, not "big".'),
        ("tile_size = 0", "5: tile_size must be at least 1 px, not 0."),
        ("[tile.4]\nfriction = -1", "6: tile.friction must be at least 0, not -1."),
        ("tick_rate = nan", "5: tick_rate must be a finite number"),
        ("tick_rate = true", "5: tick_rate must be a number, not true."),
        ("name = 1999", "5: name must be text in quotes"),
        ("wrap = 'yes'", "5: wrap must be true or false"),
        ("mods = 'gusts'", "5: mods must be a list"),
        ("mods = ['nowhere']", "5: "),
        ("format = 2", "5: this level has format 2, and this game reads up to 1."),
        ("music = 'snak'", '5: unknown music "snak". Did you mean "snake"?'),
        ("goal = 3", "5: goal must be a table"),
        ("[goal]\n\ncolect = 1", '7: unknown goal "colect". Did you mean "collect"?'),
        ("[goal]\ncollect = 1.5", "6: collect must be a whole number"),
        ("[goal]\ncollect = 0", "6: collect must be at least 1"),
        ("[goal]\nwrap = true", '6: "wrap" is a top-level setting. Move it up'),
        ("[legend]\nwrap = true", '6: "wrap" is a top-level setting. Move it up'),
        ("[tile.4]\ntick_rate = 8", '6: "tick_rate" is a top-level setting. Move it up'),
        ("[images]\ntile_size = 8", '6: "tile_size" is a top-level setting. Move it up'),
        ("[prefabs]\ntile_size = 8", '6: "tile_size" is a top-level setting. Move it up'),
        ("[[spawn]]\nat = [0, 0]\nname = 'x'", '7: "name" is a top-level setting. Move it up'),
        (
            "[legend]\np = { prefab = 'plate', name = 'x' }",
            '6: "name" belongs in a component: write Switch = { name = "x" }.',
        ),
        ("[legend]\na = { tags = 'x' }", '6: unknown key "tags". Did you mean "tag"?'),
        ("[legend]\na = { tile = 'lava' }", "6: tile must be a tile's number, such as 8 for lava"),
        (
            "[legend]\na = { prefab = 'platform' }",
            '6: unknown prefab "platform". Platform is a component, found in "',
        ),
        ("[legend]\n'ab' = 1", "6: unknown legend key (it must be one character)"),
        ("[legend]\n'a' = 'apple'", '6: "a" must be a table like { prefab = "apple" }'),
        ("[legend]\n'a' = { prefab = 'aple' }", '6: unknown prefab "aple". Did you mean "apple"?'),
        ("[legend.'=']\n\ntile = -2", "7: tile must be at least -1"),
        ("[tile.ice]\nfriction = 1", "5: unknown tile number"),
        ("[tile.40]\nfriction = 11", "6: tile.friction must be at most 10"),
        ("[tile.40]\nimage = 'a.png'", '6: unknown image "a.png". To use a file, name it under'),
        ("[spawn]\nat = [0, 0]", "5: write [[spawn]], in double brackets"),
        ("[[spawn]]\nprefab = 'apple'", "5: this spawn needs a place"),
        ("[[spawn]]\nat = [1]", "6: at must be [column, row], not [1]."),
        ("[[spawn]]\nat = [1, inf]", "6: at must be a finite number"),
        ("[[spawn]]\nat = [0, 0]\nprefab = 3", "7: a prefab's name is text in quotes"),
        ("[[spawn]]\nat = [0, 0]\nprefab = ['a']", "7: a prefab's name is text in quotes"),
        ("[[spawn]]\nat = [0, 0]\nplayer = 5", "7: player must be at most 4"),
        (
            "[[spawn]]\nat = [0, 0]\nHelth = {}",
            '7: unknown component "Helth". Did you mean "Health"',
        ),
        ("[[spawn]]\nat = [0, 0]\nhealth = {}", '7: unknown key "health". Did you mean "Health"?'),
        ("[[spawn]]\nat = [0, 0]\nHealth = 3", "7: Health must be a table like Health = { points"),
        ("[[spawn]]\nat = [0, 0]\nHealth.pionts = 3", '7: unknown Health field "pionts". Did you'),
        ("[[spawn]]\nat = [0, 0]\nHealth.safe_until = 3", '7: unknown Health field "safe_until"'),
        ("[[spawn]]\nat = [0, 0]\nCollider = { width = 3 }", "7: a Collider needs either a radius"),
        ("[[spawn]]\nat = [0, 0]\nGun = { shot = 'bulet' }", '7: unknown prefab "bulet". Did you'),
        (
            "[[spawn]]\nat = [0, 0]\n[[spawn]]\nat = [1, 0]\n[spawn.Collider]\non_wall = 'bonce'",
            '10: unknown Collider.on_wall "bonce". Did you mean "bounce"?',
        ),
        (
            "spawn = [\n{ at = [0, 0] },\n# [x]\n{ at = [0, 0], prefab = 'z' },\n]",
            "8: unknown prefab",
        ),
        ('hint = """\n[goal]\nx = [1, 2]\n"""\nx = 1', '9: unknown key "x".'),
        (
            "[prefabs.a]\nextends = 'b'\n[prefabs.b]\nextends = 'a'",
            "8: prefabs extend each other in",
        ),
        ("[prefabs.a]\nextends = 'a'", "6: prefabs extend each other in a cycle: a → a."),
        (
            "[prefabs.'a [1, 2]']\n\nextends = 'carr'",
            '7: unknown prefab "carr". Did you mean "car"?',
        ),
        ("name = Maze", '5: text needs quotes. Write "Maze".'),
        ("name = 'a'\nname = 'b'", "6: a key on this line is given twice"),
        ("hint = '''open\n\n", "5: this is not valid TOML"),
        ("flips = 'xy'", "5: flips must be text, in rows of"),
    ],
)
def test_one_fault_gives_one_error_on_its_line(errors, text, expected):
    (error,) = errors(MAP + text)
    assert error.startswith(expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("name = 'x'", "1: a level needs tiles"),
        ("tiles = 3", "1: tiles must be text or nested arrays"),
        ("tiles = ''", "1: tiles is empty"),
        ("tiles = [[]]", "1: tiles is empty"),
        ("tiles = [1, 2]", "1: a row of tiles is a list"),
        ("tiles = [\n[1, 2],\n[1, 2.5],\n]", "3: a tile is a whole number"),
        ("tiles = [\n[1, 2],\n[1, true],\n]", "3: a tile is a whole number"),
        (
            "tiles = [\n[1, 2],\n[1],\n[1, 2],\n]",
            "3: ragged row: it has 1 tile, and the others have 2",
        ),
        ("tiles = '''\n\n###\n##\n###\n'''", "4: ragged row: it has 2 tiles"),
        ("tiles = '''###\n##\n###\n'''", "2: ragged row"),
        ("tiles = '''\r\n###\r\n\r\n###\r\n'''", "3: ragged row: it has 0 tiles"),
        (
            "# a\ntiles = '''\n###\n#x#\n#x#'''",
            '4: "x" at column 1 of the tiles is not in the legend',
        ),
        ('# a\ntiles = "###\\n###\\n#x#"', '2: "x" at column 1'),
    ],
)
def test_a_fault_in_the_map_gives_one_error_on_its_line(errors, text, expected):
    (error,) = errors(text)
    assert error.startswith(expected)


def test_tiles_under_a_table_are_told_to_move_up(errors):
    assert '2: "tiles" is a top-level setting' in errors("[goal]\ntiles = '.'")[1]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("tiles = '.'\n#" + "x" * limits.FILE_BYTES, "16 MB"),
        (f"tiles = '{'.' * 2049}'", "2,048 tiles a side"),
        ("tiles = '''" + ".\n" * 2049 + "'''", "2,048 tiles a side"),
        (f"tiles = [{'[0],' * 2049}]", "2,048 tiles a side"),
        (MAP + "[[spawn]]\n" * 20_001, "20,000 spawn tables"),
        (
            "legend.x.prefab = 'apple'\ntiles = '''" + ("x" * 500 + "\n") * 401 + "'''",
            "200,000 live",
        ),
        ("a." * 20_000 + "a = 1", "32 parts"),
        ("tiles = " + "[" * 100_000, "limit of 32"),
        ("name = " + f"{{ {'a.' * 31}a = " * 32 + "1" + " }" * 32, "1: tables nest past the limit"),
        (f"wrap = true\ntiles = [[0x{'f' * 5000}]]", "2: a number passes the limit"),
        (f"wrap = true\ntile_size = {'9' * 5000}", "2: a number passes the limit"),
        (MAP + "".join(f"prefabs.p{n}.extends = 'p{n + 1}'\n" for n in range(99)), "limit of 64"),
        (MAP + "".join(f"key{n} = 1\n" for n in range(900)), "500 problems"),
        (MAP + "".join(f"images.i{n} = 'a.png'\n" for n in range(1501)), "1,500 images"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_each_limit_is_refused_by_name(errors, text, limit):
    assert any(limit in error for error in errors(text))


def test_the_largest_map_loads(load):
    assert load("tiles = '''" + ("." * 2048 + "\n") * 2048 + "'''").tiles.shape == (2048, 2048)


@pytest.mark.parametrize("shape", [(2, 2048), (2048, 2)])
def test_the_longest_arrays_load_with_trailing_commas_and_comments(load, shape):
    row = f"[{'0, ' * shape[1]} # a, b\n], # c, d\n"
    assert load(f"tiles = [\n{row * shape[0]}]").tiles.shape == shape


def test_check_lists_every_problem_of_every_file(sidewinder, write, tmp_path):
    broken = write("broken.toml", "wrap = 1\ntiles = '.x'\n[goal]\nlap = 1")
    (tmp_path / "latin.toml").write_bytes(b"tiles = '.'\nname = 'caf\xe9'")
    result = sidewinder("check", broken, tmp_path / "latin.toml", tmp_path, "manr", "manor")
    lines = result.stderr.splitlines()
    assert result.exit_code == 1
    assert [line.split(": ")[0] for line in lines[:3]] == [f"{broken}:{n}" for n in (1, 2, 4)]
    assert "latin.toml:2: is not UTF-8" in lines[3]
    assert "cannot be read" in lines[4]
    assert lines[5] == 'manr:1: no such file, and unknown level "manr". Did you mean "manor"?'
    assert result.stdout.endswith("manor.toml: ok\n")


def test_a_level_that_is_in_another_folder_is_named_with_that(sidewinder):
    assert 'Did you mean "classic/manor"?' in sidewinder("run", "caves/manor").stderr


def test_check_prints_json_and_passes_with_warnings(sidewinder, write):
    result = sidewinder("check", "--json", write("level.toml", "tiles = '''\n#..\n#~.\n'''"))
    report = json.loads(result.stdout)
    assert result.exit_code == 0
    assert (report["width"], report["height"]) == (3, 2)
    assert report["tile_counts"] == {"0": 3, "2": 1, "3": 2}
    assert [(each["line"], each["severity"]) for each in report["problems"]] == [(1, "warning")]
