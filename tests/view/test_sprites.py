import numpy as np
import pytest

from game.api import Collider, Heading, Player, Position, Sprite, Velocity
from game.components.body import PLAYER_COLOURS
from game.engine.quads import ANGLE, COLOUR, FLASH, HEIGHT, OPACITY, PAINT, PICTURE, WIDTH, X, Y
from game.systems.trail import segments_of
from game.testing import play
from game.view.render.sprites import SpriteSheet
from tests.maps import field
from tests.view.unlit import PICTURES

NO_HEADINGS = np.empty(0)


pytestmark = pytest.mark.usefixtures("compiled_or_interpreted")


@pytest.fixture
def world():
    return play(field(), "[prefabs.nobody]", body="nobody").world


def quad_of(world, entity, share=1.0, headings_before=NO_HEADINGS):
    sheet = SpriteSheet(world, PICTURES, share, headings_before)
    (quad,) = sheet.quads[sheet.places_of([entity])]
    return quad


@pytest.mark.parametrize(
    ("components", "size", "picture"),
    [
        ([Collider(5), Sprite("apple", scale=2)], (20, 20), "apple"),
        ([Collider(width=8, height=4)], (8, 4), "box"),
        ([Collider(5)], (10, 10), "disc"),
        ([Collider(width=8, height=4), Sprite("apple", width=30)], (30, 30), "apple"),
        ([Sprite("no such picture")], (20, 20), "box"),
    ],
)
def test_a_sprite_fits_its_collider_unless_it_has_a_width(world, components, size, picture):
    quad = quad_of(world, world.spawn(None, Position(40, 50), *components))
    assert quad[[X, Y, WIDTH, HEIGHT, PICTURE]].tolist() == [40, 50, *size, PICTURES.layer(picture)]


@pytest.mark.parametrize("tint", [0xFF3300, "#ff3300", 0xFFFF3300])
def test_a_tint_becomes_a_colour(world, tint):
    quad = quad_of(world, world.spawn(None, Position(), Sprite(tint=tint)))
    assert quad[[COLOUR, OPACITY, FLASH]].tolist() == [0xFF3300, 1, 0]


@pytest.mark.parametrize(
    ("image", "tint", "paint"),
    [
        ("snake_head", 0xFF3300, 0xFFFFFF),
        ("snake_body", 0xFF3300, 0xFFFFFF),
        ("snake_head", 0xFFFFFF, PLAYER_COLOURS[1]),
        ("apple", 0xFF3300, PLAYER_COLOURS[1]),
    ],
)
def test_a_tinted_snake_is_white_under_its_tint(world, image, tint, paint):
    body = world.spawn(None, Position(), Player(number=2), Sprite(image, tint=tint))
    assert quad_of(world, body)[[COLOUR, PAINT]].tolist() == [tint, paint]


def test_higher_layers_are_drawn_later_and_what_has_no_look_is_not_drawn(world):
    high, low, wild = (world.spawn(None, Position(), Sprite(layer=each)) for each in (5, 1, 500))
    unseen = world.spawn(None, Position())
    sheet = SpriteSheet(world, PICTURES, 1.0, NO_HEADINGS)
    assert sheet.places_of([low, unseen, high, None, wild]).tolist() == [0, 1, 2]


def test_a_move_is_spread_over_the_tick_and_a_jump_is_not(world):
    body = world.spawn(None, Position(100, 100), Velocity(10 / world.dt, 0), Sprite())
    world.step()
    assert quad_of(world, body, 0.25)[X] == pytest.approx(102.5)
    world.get(body, Position).x = 300
    assert quad_of(world, body, 0.25)[X] == 300


@pytest.mark.parametrize(("before", "shown"), [(350, 0), (100, 10)])
def test_a_gentle_turn_is_spread_the_short_way_and_a_sharp_one_is_not(world, before, shown):
    body = world.spawn(None, Position(), Heading(10), Sprite())
    assert quad_of(world, body, 0.5, np.full(len(world.entity_at), float(before)))[ANGLE] == shown


def test_a_trail_glides_at_its_heads_pace_with_its_neck_on_top():
    game = play("." * 12 + "@" + "." * 30, body="classic_snake360")
    game.wait(seconds=0.5)
    world, necks = game.world, []
    for _ in range(12):
        game.wait()
        for share in (0.5, 1.0):
            sheet = SpriteSheet(world, PICTURES, share, NO_HEADINGS)
            places = sheet.places_of(segments_of(world, game.body))
            necks.append(sheet.quads[places[0], X])
    assert np.diff(necks) == pytest.approx(game.player.speed * world.dt / 2, abs=1e-3)
    assert len(places) > 1 and (np.diff(places) < 0).all()


def test_a_crowd_is_found_in_any_order_and_though_some_of_it_has_gone(world):
    crowd = np.array([world.spawn(None, Position(x, 50), Sprite()) for x in range(150)])
    sheet = SpriteSheet(world, PICTURES, 1.0, NO_HEADINGS)
    for entities in (crowd, crowd[::-1], np.append(crowd, [0, 9999])):
        assert sheet.places_of_all(entities).tolist() == [*map(sheet.place, entities.tolist())]
