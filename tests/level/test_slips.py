"""Files as people type and save them."""

import pytest

from game.level.source import Source
from game.loading import load_level
from game.util.files import FileError


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("name = “First steps”", "curly quote"),
        ('name = "First steps”', "curly quote"),
        ("“@” = 1", "curly quote"),
        ("dark = 0,25", "Write 0.25"),
        ("Walk = { speed = 1,5, acceleration = 3 }", "Write 1.5"),
        ("view_height = 1,000", "1000 for thousands"),
        ("wrap = True", "write true"),
        ("Walk = { a = no }", "write false"),
        ("dark = .25", "Write 0.25"),
        ("at = [1, -.5]", "Write -0.5"),
        ("dark = 1.", "Write 1.0"),
        ("floor = \u22121", "minus sign"),
        ("floor\xa0= 1", "unusual space"),
        ("tile_size = 30px", "without the px"),
        ("tint = #ff8800", 'Write "#ff8800"'),
        ("name = First steps # mine", 'Write "First steps"'),
        ('"@" = { prefab = "walker",\n  player = 1 }', "closed on the line that opens it"),
        ('"@" = {\n  player = 1\n}', "closed on the line that opens it"),
        ('"@" = { player = 1, }', "no comma after it"),
        ("@ = 1", 'Write "@"'),
        ('name: "a"', "not by a colon"),
        ('name = "a', "left open"),
        ('music = "audio\\march.ogg"', "backslash"),
        ("```toml", "Delete it"),
        ("a = 1\rb = 2", "LF or CRLF"),
        ("// mine", "starts with #"),
    ],
)
def test_a_slip_is_named_in_plain_words(tmp_path, line, words, ending):
    text = f"tiles = '.'\nhint = 'True, 0,5 “so”'\n{line}\nformat = 1\n".replace("\n", ending)
    with pytest.raises(FileError) as raised:
        Source(tmp_path / "level.toml", text)
    assert raised.value.line == 3
    assert words in raised.value.cause


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("level.toml.txt", b"tiles = [[1, 2], [3, 4]]", "Rename it to level.toml."),
        ("level.txt", b"name = 'a'\ntiles = '''\n#.#\n'''", "Rename it to level.toml."),
        ("a.ldtk", b'{\n"__header__": {"fileType": "LDtk Project JSON"}}', "LDtk"),
        ("a.json", b'{"jsonVersion": "1.5", "intGridCsv": [1,1,\n0,0]}', "LDtk"),
        ("a.json", b'{"ogmoVersion": "3.4", "width": 4, "layers": [{"data": [1,2,3,4]}]}', "Ogmo"),
        ("a.zip", b"PK\x03\x04\xff\xfe", "zip archive"),
        ("a.csv", b"PK\x03\x04\xff xl/workbook.xml", "spreadsheet"),
        ("a.png", b"\x89PNG\r\n", "picture"),
        ("a.toml", b"{\\rtf1\\ansi tiles}", "rich text"),
        ("a.toml", b'<?xml version="1.0"?>\n<map width="1">', "Tiled map"),
    ],
)
def test_a_file_of_another_kind_is_named(tmp_path, name, data, words):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(FileError, match=words):
        Source(tmp_path / name)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "rows",
    [
        ["3333", "3  3", "3 23", "3333"],
        ["3333", "3   ", "    ", " 2 3", "3333"],
        ["3   ", " 2  ", "   3"],
        ["333", "33 ", "333"],
    ],
)
def test_a_blank_cell_is_plain_ground(tmp_path, rows, separator):
    text = "\n".join(separator.join(cell.strip() for cell in row) for row in rows)
    expected = [[int(cell.strip() or 0) for cell in row] for row in rows]
    (tmp_path / "map.csv").write_bytes(text.encode())
    assert load_level(tmp_path / "map.csv").level.tiles.tolist() == expected


def test_a_blank_column_may_be_a_gap_and_is_warned_of(write):
    warnings = load_level(write("map.csv", "3,,3\n3,,3")).warnings
    assert any("column 1 is blank" in each.message for each in warnings)


def test_check_names_a_door_in_a_wall(sidewinder, write):
    legend = '"@" = { prefab = "walker", player = 1 }\nD = { prefab = "door", tile = 3 }'
    result = sidewinder("check", write("level.toml", f"tiles = '.@.D..'\n[legend]\n{legend}"))
    assert "the door at [3, 0] stands in a wall" in result.stderr


def test_a_map_whose_name_is_misspelt_is_suggested(errors, write):
    write("cave.csv", "0,0")
    assert errors('map = "Caves.csv"') == [
        '1: there is no map "Caves.csv". Did you mean "cave.csv"?'
    ]
