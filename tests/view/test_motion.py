"""What the sprites and the pieces' drawings show."""

import numpy as np
import pytest
from PIL import Image

from game.api import Position, Sprite, hurt, kill
from game.components.body import PLAYER_COLOURS
from game.engine import quads as q
from game.testing import play
from tests.lanes import go_to, lane
from tests.maps import field
from tests.pieces.test_morphing import WALKER, hall
from tests.view.unlit import View


def frames_shown(view, name, *held):
    shown = set()
    for _ in range(40):
        view.run(1, *held)
        shown.add(view.showing(name)[0].picture)
    return len(shown)


@pytest.mark.parametrize(
    ("held", "is_calm", "frames"), [(["right"], False, 8), ([], False, 1), (["right"], True, 1)]
)
def test_a_walker_steps_only_while_it_walks(held, is_calm, frames):
    view = View(play("@" + "." * 20, body="walker"), is_calm)
    assert frames_shown(view, "walker", *held) == frames


def test_a_mods_sheet_is_cut_into_frames_which_fill_a_sprites_own_size(write, tmp_path):
    Image.new("RGB", (30, 40)).save(tmp_path / "sheet.png")
    mod = write("hero.py", "def setup(mod): mod.add_image('hero', 'sheet.png', frames=5, rows=2)")
    look = "[prefabs.walker]\nSprite = { image = 'hero', width = 8, height = 40, scale = 1 }"
    view = View(play("@" + "." * 20, look, body="walker", mods=[mod]))
    assert frames_shown(view, "hero", "right") == 5 and view.pictures.size("hero") == (10, 20)
    assert view.showing("hero")[["width", "height"]].tolist() == [(16, 40)]  # half is padding


def test_a_players_body_trail_and_shots_take_its_colour():
    entry = '{ prefab = "snake", player = 2, Gun = {} }'
    view = View(play("......@" + "." * 20, f'legend."@" = {entry}'))
    for _ in range(10):
        view.game.world.step({2: ("fire",)})
    painted = [view.showing("snake_head"), view.shapes(q.RIBBON), view.showing("bullet")]
    assert [set(each["paint"]) for each in painted] == [{PLAYER_COLOURS[1]}] * 3


def lengths_and_gaps(ribbon):
    lengths = np.hypot(ribbon["a"] - ribbon["x"], ribbon["b"] - ribbon["y"])
    gaps = np.hypot(ribbon["x"][:-1] - ribbon["a"][1:], ribbon["y"][:-1] - ribbon["b"][1:])
    return lengths, gaps


@pytest.mark.usefixtures("compiled_or_interpreted")
def test_a_snake_is_one_unbroken_ribbon_that_tapers_from_its_head():
    view = View(play(field(), body="snake"))
    view.run(20, "down")
    ribbon, (head,) = view.shapes(q.RIBBON), view.showing("snake_head")
    widths = np.hypot(ribbon["width"], ribbon["height"])
    assert lengths_and_gaps(ribbon)[1].max() < 1e-3 and not len(view.showing("snake_body"))
    assert (ribbon[-1].x, ribbon[-1].y) == pytest.approx((head.x, head.y))
    assert (np.diff(widths) > -1e-3).all() and widths[0] < widths[-1] / 2


@pytest.mark.parametrize(
    ("tiles", "more", "ticks"),
    [("...@..", "wrap = true", 50), ("...@.o......o......", 'legend.o.prefab = "portal"', 35)],
)
def test_a_ribbon_shows_on_both_sides_of_a_jump_and_never_spans_it(tiles, more, ticks):
    view = View(play(tiles, more, body="snake"))
    view.run(ticks, "right")
    ribbon = view.shapes(q.RIBBON)
    assert lengths_and_gaps(ribbon)[0].max() < 12 and np.ptp(ribbon["x"]) > 150


def test_a_shed_skin_is_one_ribbon_that_tapers_from_its_head():
    game = hall(".@............", start="snake_form")
    go_to(game, 8)
    view = View(game)
    view.run(2, WALKER)
    ribbon, (head,) = view.shapes(q.RIBBON), view.showing("shed_skin_head")
    widths = np.hypot(ribbon["width"], ribbon["height"])
    assert lengths_and_gaps(ribbon)[1].max() < 1e-3 and not len(view.showing("shed_skin"))
    assert head.x == pytest.approx(ribbon["x"].max()) and widths[0] < widths[-1] / 2


def test_a_meal_makes_a_lump():
    view = View(play("....@*" + "." * 20, body="snake"))
    widest = np.abs(view.shapes(q.RIBBON)["height"]).max()
    view.run(15, "right")
    assert np.abs(view.shapes(q.RIBBON)["height"]).max() > 1.2 * widest


def test_a_pad_shows_its_body_with_no_entity_and_the_new_body_flashes():
    view = View(lane("@..B...", {"B": 'prefab = "body_pad", BodyPad.prefab = "gunship"'}))
    assert len(view.showing("gunship")) == 1 and len(view.game.world.row_of) == 2
    view.run(30, "right")
    assert view.showing("gunship")["flash"].max() > 0


def test_an_exit_is_shut_until_it_would_win():
    more = 'legend.e.prefab = "exit"\ngoal = { collect = 1, reach = true }'
    view = View(play("@*....e", more, body="walker"))
    assert len(view.showing("exit_closed")) == 1
    view.run(20, "right")
    assert (len(view.showing("exit_closed")), len(view.showing("exit"))) == (0, 1)


def test_the_next_gate_is_lit():
    gates = {n: f'prefab = "checkpoint", Checkpoint.number = {i}' for i, n in enumerate("ab")}
    view = View(lane("@.a....b", gates))
    assert view.showing("checkpoint")["opacity"].tolist() == pytest.approx([1, 0.4])
    view.run(25, "right")
    assert view.showing("checkpoint")["opacity"].tolist() == pytest.approx([0.4, 1])


def test_a_door_slides_open():
    view = View(lane("@k.d...", {"k": 'prefab = "key"', "d": 'prefab = "door"'}))
    areas = []
    for _ in range(50):
        view.run(1, "right")
        areas.append(sum(door.width * door.height for door in view.showing("door")))
    assert areas == sorted(areas, reverse=True) and len(set(areas)) > 8 and areas[-1] == 0


def test_a_turrets_beam_narrows_until_it_fires():
    view, spreads = View(lane("t....@", {"t": 'prefab = "turret"'})), []
    while not view.game.all("enemy_bullet"):
        spreads.append(np.abs(view.shapes(q.WEDGE)["b"]).max())
        view.run(1)
    assert spreads[-1] < spreads[1] / 3


@pytest.mark.parametrize("is_calm", [False, True])
def test_a_hit_flashes_and_recoils_and_a_death_leaves_debris(is_calm):
    view = View(lane("@...t", {"t": 'prefab = "target"'}), is_calm)
    world, (target,) = view.game.world, view.game.all("target")
    hurt(world, target, 1, by=view.game.body)
    view.scene.after_tick()
    (quad,) = view.showing("target")
    assert quad.flash > 0 and (quad.x > world.get(target, Position).x) != is_calm
    kill(world, target)
    view.scene.after_tick()
    assert bool(len(view.showing("effect_shard"))) != is_calm


def test_a_sprite_that_hangs_over_a_wrapping_edge_shows_at_both():
    game = play("@.....\n......\n......", "wrap = true", body="walker")
    game.world.spawn(None, Position(2, 45), Sprite("key"))
    assert {2, 182} <= set(View(game).showing("key")["x"])


@pytest.mark.parametrize("is_calm", [False, True])
def test_the_camera_leads_the_player(is_calm):
    view = View(play("." * 60 + "@" + "." * 60, body="walker"), is_calm)
    view.run(120, "right")
    view.quads()
    lead = view.scene.camera.x - view.game.player.x
    assert lead == pytest.approx(0 if is_calm else 66, abs=2)


def test_the_pieces_draw_whatever_a_level_may_ask_for():
    legend = {
        "t": 'prefab = "turret", Aim.sight = 1e14, Explodes.size = 1e14, Health.points = 1',
        "p": "BodyPad = {}, Portal = {}, Exit = {}, Checkpoint = {}, Key = {}, Shield = {}",
        "d": 'Door = {}, Switch = { mode = "timed", seconds = 0 }, Pulse = {}, Collider.radius = 9',
    }
    view = View(lane("@.d.p.t", legend, "goal.reach = true", body="gunship"))
    for _ in range(30):
        view.run(2, "right", "fire")
        assert np.isfinite(view.quads()["x"]).all()
    assert not view.game.all("turret")
