"""Maps like those that Tiled writes."""

import base64
import gzip
import json
import zlib

import numpy as np
import pytest
import zstandard
from PIL import Image

from game.components import Heading, Player
from game.loading import load_level
from game.pieces.doors import Door
from game.pieces.grants import Grant

GIDS = [1, 2, 3, 0, 8, 4]
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
SHEET = """<tileset firstgid="1" name="s" tilewidth="8" tileheight="8" margin="1" spacing="2">
    <image source="{}"/>{}</tileset>"""


def tmx(*parts, more='orientation="orthogonal"', size='width="3" height="2"'):
    """Each part is on a line of its own, from line 2."""
    return "\n".join((f'<map {size} tilewidth="32" tileheight="32" {more}>', *parts, "</map>"))


def layer(gids=GIDS, more='name="ground"'):
    return f'<layer {more}><data encoding="csv">{",".join(map(str, gids))}</data></layer>'


def tmj(*layers, **more):
    size = {"width": 3, "height": 2, "tilewidth": 32, "tileheight": 32}
    return json.dumps(size | {"layers": layers} | more, indent=1)


def packed(compression, gids=GIDS):
    return base64.b64encode(PACKERS[compression](np.array(gids, "<u4").tobytes())).decode()


def packed_layer(compression, text):
    return f'<layer><data encoding="base64" compression="{compression}">{text}</data></layer>'


def properties(**values):
    items = (f'<property name="{name}" value="{value}"/>' for name, value in values.items())
    return f"<properties>{''.join(items)}</properties>"


def solid_cells(level):
    return [[level.tile_kinds[tile].blocks for tile in row] for row in level.tiles.tolist()]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("map.tmx", tmx(layer())),
        ("map.tmx", '<!DOCTYPE map SYSTEM "map.dtd">' + tmx(layer())),
        ("map.tmx", tmx("<layer><data>", *(f'<tile gid="{n}"/>' for n in GIDS), "</data></layer>")),
        ("map.json", tmj({"type": "tilelayer", "data": GIDS})),
        *(("map.tmx", tmx(packed_layer(how, packed(how)))) for how in PACKERS),
        *(
            (
                "map.tmj",
                tmj(
                    {
                        "type": "tilelayer",
                        "encoding": "base64",
                        "compression": how,
                        "data": packed(how),
                    }
                ),
            )
            for how in PACKERS
        ),
    ],
    ids=lambda value: value[:8],
)
def test_every_encoding_gives_the_same_tiles_without_built_in_meanings(load, name, text):
    level = load(text, name)
    assert level.tiles.tolist() == [[1, 2, 3], [0, 8, 4]]
    assert level.settings.tile_size == 32
    assert not any(
        kind.friction or kind.blocks or kind.damage for kind in level.tile_kinds.values()
    )


def test_the_topmost_visible_tile_wins(load):
    above = f"<group>{layer([0, 5, 0, 6, 0, 0])}</group>"
    hidden = f'<group visible="0">{layer([9] * 6)}</group>'
    assert load(tmx(layer(), above, hidden), "map.tmx").tiles.tolist() == [[1, 5, 3], [6, 8, 4]]


def test_flips_leave_the_numbers_alone(load):
    gids = [1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29, 1 | 7 << 29, 1 | 1 << 28, 1]
    level = load(tmx(layer(gids)), "map.tmx")
    assert (level.tiles == 1).all()
    assert level.flips.tolist() == [[1, 2, 4], [7, 0, 0]]


def test_an_infinite_map_spans_its_chunks_and_its_objects_move_along(load):
    chunks = '<chunk x="-2" y="-1" width="2" height="1">1,2</chunk>'
    chunks += '<chunk x="0" y="0" width="2" height="1">3,4</chunk>'
    apple = '<objectgroup><object name="apple" x="16" y="16"/></objectgroup>'
    level = load(
        tmx(f'<layer><data encoding="csv">{chunks}</data></layer>', apple, more='infinite="1"'),
        "map.tmx",
    )
    assert level.tiles.tolist() == [[1, 2, 0, 0], [0, 0, 3, 4]]
    assert (level.spawns[0].x, level.spawns[0].y) == (80, 48)


def test_properties_in_an_external_tileset_give_friction_and_walls(load, write):
    said = [{"solid": "true"}, {"Collides": "true"}, {"friction": "0.1"}, {"solid": "false"}]
    tiles = "".join(f'<tile id="{n}">{properties(**each)}</tile>' for n, each in enumerate(said))
    write("sets/a.tsx", f"<tileset>{tiles}</tileset>")
    write("sets/b.json", json.dumps({"tileproperties": {"1": {"friction": 10}}}))
    named = '<tileset firstgid="1" source="../sets/a.tsx"/>'
    named += '<tileset firstgid="7" source="..\\sets\\b.json"/>'
    level = load(tmx(named, layer()), "maps/map.tmx")
    assert solid_cells(level) == [[True, True, False], [False, True, False]]
    assert level.tile_kinds[3].friction == 0.1


@pytest.mark.parametrize("visible", "01")
def test_a_solid_layer_makes_exactly_its_cells_solid(sidewinder, write, tmp_path, visible):
    walls = layer([1, 0, 0, 0, 0, 2], f'name="walls" visible="{visible}"')
    source, level = write("map.tmx", tmx(layer([1] * 6), walls)), tmp_path / "level.toml"
    assert (
        'Did you mean "walls"?'
        in sidewinder("import", source, "-o", level, "--solid-layer", "wals").stderr
    )
    assert sidewinder("import", source, "-o", level, "--solid-layer", "walls").exit_code == 0
    assert solid_cells(load_level(level).level) == [[True, False, False], [False, False, True]]


def test_objects_become_spawns_and_the_rest_is_listed(write):
    write("door.tx", '<template><object class="door" width="32" height="32"/></template>')
    awkward = properties(**{"Door.name": "&quot;&#10;[x]"})
    text = tmx(
        layer(),
        '<objectgroup offsetx="1">',
        '<object class="car" x="15" y="16" rotation="90"/>',
        '<object name="Golden Apple" gid="1" x="31" y="32" width="32" height="32"/>',
        f"""<object template="door.tx" x="63" y="0">{awkward}</object>""",
        '<object name="dragon"/>',
        "</objectgroup>",
        '<imagelayer name="sky"><image source="sky.png"/></imagelayer>',
    )
    loaded = load_level(write("map.tmx", text))
    spawns = loaded.level.spawns
    places = [(each.blueprint.prefab, each.x, each.y) for each in spawns]
    assert places == [("car", 16, 16), ("golden_apple", 48, 16), ("door", 80, 16)]
    assert spawns[0].blueprint.components[Player].number == 1
    assert spawns[0].blueprint.components[Heading].degrees == 90
    assert spawns[2].blueprint.components[Door].name == '"\n[x]'
    listed = {each.line: each.message for each in loaded.warnings}
    assert listed[7] == 'left out 1 object: "dragon" is not a prefab.'
    assert listed[9] == 'left out the image layer "sky", whose picture "sky.png" is missing.'


def test_an_empty_table_of_properties_from_an_older_tiled_leaves_nothing_out(write):
    warnings = load_level(write("map.json", tmj(properties={}))).warnings
    assert not [each.message for each in warnings if "left out" in each.message]


def test_a_property_may_be_a_table(load):
    gives = {"name": "Grant.gives", "type": "class", "value": {"Gun": {"interval": 2}}}
    thing = {"name": "apple", "properties": [gives]}
    apple = load(tmj({"type": "objectgroup", "objects": [thing]}), "map.tmj").spawns[0]
    assert apple.blueprint.components[Grant].gives == {"Gun": {"interval": 2}}


@pytest.mark.parametrize("name", ["map.json", "map.tmj"])
def test_json_with_a_slip_at_its_top_is_not_blamed_as_xml(errors, name):
    (error,) = errors(tmj()[1:], name)
    assert "this is not valid JSON" in error


def test_objects_may_name_the_prefabs_of_a_mod(write):
    mod = write("pets.py", "def setup(mod):\n    mod.add_prefab('cat', extends='rock')")
    source = write("map.tmx", tmx(layer(), '<objectgroup><object name="cat"/></objectgroup>'))
    assert load_level(source, [str(mod)]).level.spawns[0].blueprint.prefab == "cat"


def test_pictures_are_copied_beside_the_level_and_never_over_another(sidewinder, write, tmp_path):
    source = write(
        "maps/map.tmx", tmx(SHEET.format("../sheet.png", ""), layer(), layer([0] * 5 + [1]))
    )
    Image.new("RGB", (40, 20), "red").save(tmp_path / "sheet.png")
    other = write("out/sheet.png", "something else")
    assert load_level(source).level.images["tiled_8"].box == (31, 11, 39, 19)
    for _ in range(2):
        sidewinder("import", source, "-o", tmp_path / "out/level.toml", "--force")
    level = load_level(tmp_path / "out/level.toml").level
    assert sorted(file.name for file in other.parent.iterdir()) == [
        "level.toml",
        "sheet-2.png",
        "sheet.png",
    ]
    assert other.read_text() == "something else"
    assert level.images[level.tile_kinds[2].image][:2] == (
        other.with_name("sheet-2.png"),
        (11, 1, 19, 9),
    )
    assert level.images["tiled_1"].over.box == (31, 1, 39, 9)


def test_a_file_that_is_no_picture_is_not_copied(sidewinder, write, tmp_path):
    write("diary.png", "private")
    source = write("maps/map.tmx", tmx(SHEET.format("../diary.png", ""), layer()))
    result = sidewinder("import", source, "-o", tmp_path / "out/level.toml")
    assert result.exit_code == 0
    assert 'map.tmx:2: warning: the image file "diary.png" is missing' in result.stderr
    assert [file.name for file in (tmp_path / "out").iterdir()] == ["level.toml"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (tmx(more='orientation="isometric"'), "1: this map is isometric"),
        (tmj(orientation="hexagonal"), "1: this map is hexagonal"),
        (tmx(more='orientation="staggered"'), "1: this map is staggered isometric"),
        (tmx(size='width="99999" height="99999"'), "1: the map passes the limit of 2,048"),
        (tmx(*[layer()] * 17, size='width="2048" height="2048"'), "1: the layers together pass"),
        (tmx(size='width="3"'), "1: height is missing"),
        (tmx(layer([1, 2])), '2: layer "ground" cannot be read: it has 2 tiles, not 3 by 2.'),
        (tmx(layer([*GIDS[1:], "x"])), '2: layer "ground" cannot be read: each tile must be'),
        (tmx(packed_layer("zlib", "AAAA")), '2: layer "" cannot be read'),
        (tmx(packed_layer("lzma", "AAAA")), '2: layer "" cannot be read: its compression'),
        *(
            (
                tmx(packed_layer(how, packed(how, np.zeros(10**6)))),
                '2: layer "" cannot be read: it unpacks past',
            )
            for how in ("zlib", "gzip", "zstd")
        ),
        ('<!DOCTYPE map [\n<!ENTITY a "aa">]>' + tmx("&a;"), "2: an XML entity"),
        (tmx("<group>" * 99), "2: this nests past the limit"),
        (tmx("<layer>"), "3: this is not valid XML"),
        ('{"tilewidth": 1,\n"layers": [}', "2: this is not valid JSON"),
        ('{"layers":' + "[" * 100_000, "1: this nests past the limit"),
        (tmj(properties=[{"name": ["a"]}]), "1: properties must be a valid dictionary"),
        (tmj(properties={"a": 0}).replace("0", "[" * 600 + "]" * 600), "8: this nests past"),
        ("<tileset/>", "1: this tileset is not a Tiled map."),
        (tmx('<tileset firstgid="1" source="gone.tsx"/>'), "2: its tileset "),
        (
            tmx("<objectgroup>", '<object x="nan"/>', "</objectgroup>"),
            "3: x must be a finite number",
        ),
        (tmj({"type": "objectgroup", "objects": [{"x": "left"}]}), "10: x must be a valid number"),
        (
            tmx(
                f'<tileset firstgid="1"><tile id="0">{properties(friction="icy")}</tile></tileset>',
                layer(),
            ),
            '2: tile.friction must be a number, not "icy".',
        ),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_map_is_refused_at_its_line(errors, text, expected):
    (error,) = errors(text, "map.tmx")
    assert error.startswith(expected)
