"""mod.add_drawing, as far as the graphics card."""

import textwrap

import numpy as np
import pytest

from game.api import Position
from game.engine import quads as q
from game.testing import play
from tests.view.unlit import View


@pytest.fixture
def view_of(write):
    def make(body, options="", tiles="@...#..."):
        lines = textwrap.indent(textwrap.dedent(body).strip(), "    ")
        source = (
            f"import numpy as np\nfrom game.api import *\ndef paint(world, draw):\n{lines}\n"
            f"def setup(mod):\n    mod.add_drawing(paint, {options})\n"
        )
        return View(play(tiles, body="walker", mods=[write("painter.py", source)]))

    return make


@pytest.mark.parametrize(
    ("call", "box", "angle"),
    [
        ("line(0, 0, 0, 30, width=4", (0, 15, 34, 4), 90),
        ("circle(5, 6, 7", (5, 6, 14, 14), 0),
        ("rect(10, 20, 8, -4", (14, 18, 8, 4), 0),
    ],
)
def test_a_shape_has_its_place_colour_and_opacity(view_of, call, box, angle):
    (quad,) = view_of(f'draw.{call}, colour="#102030", opacity=0.5)').shapes(q.BOX)
    assert quad.item()[:5] == (*box, angle) and (quad.colour, quad.opacity) == (0x102030, 0.5)


def test_arrays_draw_many_at_once_and_one_number_stands_for_all(view_of):
    circles = view_of("draw.circle(np.arange(5000), 9, [2], colour=np.arange(5000))").shapes(q.BOX)
    assert circles["x"].tolist() == circles["colour"].tolist() == list(range(5000))
    assert set(circles["width"]) == {4}


@pytest.mark.parametrize(("layer", "order"), [(4, [q.BOX, q.IMAGE]), (5, [q.IMAGE, q.BOX])])
def test_a_drawing_goes_over_the_sprites_of_its_layer(view_of, layer, order):
    assert view_of("draw.circle(0, 0, 1)", f"layer={layer}").quads()["form"][-2:].tolist() == order


def test_a_picture_is_mirrored_and_stays_the_right_way_up(view_of):
    plain = view_of("pass").quads()[-1]
    sprite, image = view_of("""
        draw.restyle(draw.viewer, image="walker", frame=1, mirrored=True)
        draw.image(0, 0, "walker", width=-20, frame=1)
    """).quads()[-2:]
    assert (sprite.width, sprite.height) == (-plain.width, plain.height)
    assert (image.width, image.height) == (-20, 20)
    assert sprite.picture == image.picture != plain.picture


def test_a_cone_stops_at_a_wall(view_of):
    wedges = view_of("draw.cone(15, 15, 500, 0, 5)").shapes(q.WEDGE)
    assert wedges["a"] == pytest.approx([105, 105], abs=0.1)


def test_an_entity_is_placed_between_ticks(view_of):
    view = view_of("draw.circle(*draw.place(draw.viewer), 1)")
    view.run(10, "right")
    (circle,) = view.shapes(q.BOX, share=0.5)
    assert circle.x == pytest.approx(view.game.player.x - 150 * view.game.world.dt / 2)


def test_a_lasting_drawing_leaves_a_mark_a_tick_which_fades(view_of):
    view = view_of("draw.circle(world.tick, 0, 1)", "lasts=0.49")
    view.run(40)
    marks = view.shapes(q.BOX)
    assert marks["x"].tolist() == list(range(11, 41)) and (np.diff(marks["opacity"]) > 0).all()


def test_the_screens_drawings_wait_for_the_hud(view_of):
    view = view_of("draw.rect(0, 0, draw.width, 9); draw.text(5, 6, 42)", 'space="screen"')
    assert not len(view.shapes(q.BOX)) and not view.canvas.text.called
    view.scene.draw_over_hud()
    assert view.renderer.draw_on_screen.call_args.args[1][0, q.WIDTH] == 1280
    assert view.canvas.text.call_args.args[:3] == ("42", 5, 6)


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("draw.circle(float('nan'), 0, 1)", "finite"),
        ("draw.line([0, 1], 0, [0, np.nan], 0)", "finite"),
        ("draw.text(None, 0, '')", "finite"),
        ("draw.circle(0, 0, 1, colour=(255, 0, 0))", "0xRRGGBB"),
        ("draw.circle(0, 0, 1, colour='red')", "0xRRGGBB"),
        ("draw.image(0, 0, 'aple')", 'Did you mean "apple"'),
        ("draw.circle(np.zeros(600_000), 0, 1)", "limit"),
    ],
)
def test_a_drawing_that_fails_is_switched_off_at_its_line(view_of, mistake, complaint):
    view = view_of(f"draw.circle(0, 0, 1)\n{mistake}")
    assert not len(view.shapes(q.BOX)) and not len(view.shapes(q.BOX))
    (fault,) = view.game.world.guard.faults
    assert fault.line == 5 and complaint in fault.cause


@pytest.mark.parametrize(
    "writing",
    [
        "world.get(draw.viewer, Position).x += 1",
        "world.columns(Health).points[:] = 9",
        "world.random.random()",
        "world.spawn('apple', Position())",
        "world.tiles.set(1, 0, 3)",
        "world.win()",
    ],
)
def test_a_drawing_that_writes_is_switched_off_and_undone(view_of, writing):
    view = view_of(writing)
    world = view.game.world
    before = world.digest()
    view.quads()
    assert world.digest() == before and world.get(view.game.body, Position).x == 15
    assert "only reads" in world.guard.faults[0].cause


def test_reading_is_not_taken_for_writing(view_of):
    view = view_of("world.standings(), world.query(Food), world.columns(Velocity), world.stick(1)")
    view.quads()
    assert not view.game.world.guard.faults


@pytest.mark.parametrize(("needs", "count"), [("Player", 1), ("Portal", 0)])
def test_a_drawing_is_skipped_while_nothing_has_what_it_needs(view_of, needs, count):
    assert len(view_of("draw.circle(5, 6, 7)", f"needs={needs}").shapes(q.BOX)) == count
