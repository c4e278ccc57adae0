"""Bare tile arrays, in the forms that people save them in."""

import json

import pytest

from game.loading import load_level

CLEAN = [[3, 3, 3, 3], [3, -1, 12, 3], [3, 0, 2, 3]]
CSV = "3,3,3,3\n3,-1,12,3\n3,0,2,3\n"
ROOM = [[3, 3, 3, 3, 3], [3, 0, 2, 0, 3], [3, 0, 0, 0, 3], [3, 3, 3, 3, 3]]
DRAWN = "#####\n#.~.#\n#...#\n#####\n"
DIGITS = "33333\n30203\n30003\n33333\n"


@pytest.fixture
def tiles(tmp_path):
    def tiles_of(text, name="map.txt"):
        (tmp_path / name).write_bytes(text.encode())
        return load_level(tmp_path / name).level.tiles.tolist()

    return tiles_of


@pytest.mark.parametrize(
    "text",
    [
        CSV,
        *(CSV.replace(",", separator) for separator in (";", "\t", " ", "   ", ", ", " | ")),
        *(CSV.replace("\n", end) for end in ("\r\n", "\r", ",\n", ",,,\n", "\n\n", " \n,,,\n")),
        *(
            title + CSV
            for title in (
                "\ufeff",
                "\n\n",
                "My first level\n",
                "Level 1,,,\n",
                "Cave (1, 2)\n\n",
                "4 3\n",
                "4x3\n",
                "3,4\n",
                "4,3,,\n",
                "4\n3\n",
                "Cave\n4 3\n",
                "width=4\nheight=3\n",
                "# drawn by me\n",
                "sep=,\n",
                "a,b,c,d\n",
                "Column1,Column2,Column3,Column4\n",
            )
        ),
        "Level 1\n" + CSV.replace(",", " "),
        CSV + "\nMade with love, 2024\n",
        CSV.replace("-", "−"),
        ",3,3,3,3\n,3,-1,12,3\n,3,0,2,3",
        '"3","3","3","3"\n"3","-1","12","3"\n"3","0","2","3"',
        CSV.replace(",", ".0,").replace("\n", ".0\n"),
        CSV.replace(",", ",0;").replace("\n", ",0\n"),
        "\n".join(" ".join(f"{tile:.18e}" for tile in row) for row in CLEAN),
        json.dumps(CLEAN),
        json.dumps(CLEAN, indent=2),
        json.dumps([list(map(str, row)) for row in CLEAN]),
        json.dumps({"name": "a [1, 2]", "start": [1, 1], "path": [[1, 1], [2, 1]], "tiles": CLEAN}),
        json.dumps({"width": 4, "height": 3, "data": [n for row in CLEAN for n in row]}),
        "LEVEL = [\n [3,3,3,3],  # it's [9]\n [3,-1,12,3],\n # [0,0,0,0],\n [3,0,2,3],\n]",
        "int map[3][4] = {\n{3,3,3,3}, // top\n/* {1} */ {3,-1,0x0C,3},\n{3,0,2,3}\n};",
        "var map = new int[3, 4] { {3,3,3,3}, {3,-1,12,3}, {3,0,2,3} };",
        "let map: [[i8; 4]; 3] = [[3,3,3,3], [3,-1,12,3], [3,0,2,3]];",
        "local map = { -- walls\n{3,3,3,3},\n{3,-1,12,3},\n{3,0,2,3} }",
        "grid = np.array(((3,3,3,3), (3,-1,12,3), (3,0,2,3)), dtype=int)",
        "[[ 3  3  3  3]\n [ 3 -1 12  3]\n [ 3  0  2  3]]",
        "[3,3,3,3],\n[3,-1,12,3],\n[3,0,2,3],",
        "const map = [\n3,3,3,3,\n3,-1,12,3,\n3,0,2,3\n];",
    ],
)
def test_numbers_give_the_same_level_however_they_are_saved(tiles, text):
    assert tiles(text) == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        *(
            title + body
            for body in (DRAWN, DIGITS)
            for title in ("", "My level\n", "5 4\n", "Caves\n\n")
        ),
        "Caves\n" + DIGITS,
        DIGITS.replace("\n", ",\r\n"),
        DRAWN.replace("\n", "  \n\n"),
        DRAWN.replace(".", " "),
        "    " + DRAWN.replace("\n", "\n    "),
        "\n".join(" ".join(row) for row in DRAWN.split()),
        "\n".join(",".join(row) for row in DRAWN.split()),
        json.dumps(DRAWN.split(), indent=1),
        json.dumps([list(row) for row in DRAWN.split()]),
        f"MAP = {DIGITS.split()}",
    ],
)
def test_one_character_a_tile_gives_the_same_level_however_it_is_saved(tiles, text):
    assert tiles(text) == ROOM


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("7", [[7]]),
        ("1,0,12", [[1, 0, 12]]),
        ("[[1]]", [[1]]),
        ("WWW\nW,W\nWWW", [[10, 10, 10], [10, 11, 10], [10, 10, 10]]),
        ("#####\n# # #\n# # #\n#####", [[3] * 5, [3, 0, 3, 0, 3], [3, 0, 3, 0, 3], [3] * 5]),
    ],
)
def test_odd_maps_are_read(tiles, text, expected):
    assert tiles(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "1: there are no tiles here"),
        ("1,1,1\n\n1,1\n1,1,1", "3: ragged row: it has 2 tiles, and the others have 3."),
        ("1,1,1\n1,1,1,1\n1,1,1,1", "1: ragged row"),
        ("1,O,1\n1,0,1\n1,1,1", '1: column 1 holds "O"'),
        ("1,1,1\n1,1,1\n1,wall,1", '3: column 1 holds "wall"'),
        ("1,1\n1,2.5", '2: column 1 holds "2.5"'),
        ("1;1\n1;1.000", '2: column 1 holds "1.000"'),
        ("#N/A,1,1\n1,1,1", '1: column 0 holds "#N/A"'),
        ("1,1\n1,-2", '2: column 1 holds "-2"'),
        ("9 9\n" + CSV, "1: this is too short for a row of tiles, and is not the map's size"),
        ("2,2\n1,0\n0,1", "1: this could be the map's size or its first row"),
        ("Caves\n" + DRAWN, "1: this could be a title or a row of tiles"),
        ("###\n#.#\n##", "3: ragged row"),
        ("[[1,1],\n[1,1],\n[1,", "3: this bracket is never closed"),
        ("[[1,1],\n[1,null]]", '2: column 1 holds "null"'),
        ("[[1,1],\n[null,1]]", '2: column 0 holds "null"'),
        ("[[1,1],\n5,\n[1,1]]", "2: a value stands outside every row"),
        ("[1, 0, 0, 1]", "1: this is one flat list"),
        ("a = [[1,1],[1,1]]\nb = [[2,2],[2,2]]", "2: a second array starts here"),
        ("[" * 99 + "1,1" + "]" * 99, "1: brackets nest past the limit"),
        ("0," * 2049, "1: the map passes the limit of 2,048"),
        ("00\n" * 2049, "1: the map passes the limit of 2,048"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_wrong_or_ambiguous_is_named_with_its_line(errors, text, expected):
    (error,) = errors(text, "map.csv")
    assert error.startswith(expected)


def test_a_flood_of_blank_lines_is_skipped(tiles):
    assert tiles("\n" * 500_000 + CSV) == CLEAN


def test_a_note_below_the_map_is_a_warning_since_it_may_be_a_spoilt_row(write):
    warning = load_level(write("map.csv", CSV + "x,y,z,3")).warnings[-1]
    assert (warning.line, warning.message) == (
        4,
        "left out this line, which is not a row of tiles.",
    )


def test_a_row_like_column_numbers_is_doubted(write):
    loaded = load_level(write("map.csv", "0,1,2,3,4\n1,1,0,1,1"))
    assert any("If it is a header" in warning.message for warning in loaded.warnings)


def test_only_the_first_numbers_keep_their_built_in_meanings(load):
    kinds = load("-1,0,1,2,3,6,8,10", "map.csv").tile_kinds
    assert sorted(kinds) == [-1, 0, 1, 2, 3]
    assert (kinds[2].friction, kinds[3].blocks) == (0.1, True)
