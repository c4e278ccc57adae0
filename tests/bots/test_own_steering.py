"""Bots drive steerings that they have never seen, by trying their keys."""

import pytest

from game.bots import Bot
from game.bots.forms.abilities import forms_of
from game.bots.solving import solve
from game.engine.traits import Morphs
from tests.bots.rooms import let_bots_play, room

MOD = """
from dataclasses import dataclass

from game.api import Controls, Heading, Motor, Phase, Position, Steers, Velocity, direction, drive


@dataclass
class Craft:
    gravity: float = 0.0
    thrust: float = 300.0
    drag: float = 0.8


@dataclass
class Stepper:
    ready_at: int = 0


@dataclass
class Jumper:
    pass


@dataclass
class Stride:
    speed: float = 100.0
    acceleration: float = 600.0
    face: str = "travel"


def stride(world):
    for body, (it, motor) in world.query(Stride, Motor):
        drive(motor, *world.stick(body), it.speed, it.acceleration)


def fly(world):
    for body, (craft, heading, velocity) in world.query(Craft, Heading, Velocity):
        turn = world.held(body, "right") - world.held(body, "left")
        heading.degrees = (heading.degrees + 200 * turn * world.dt) % 360
        x, y = (axis * craft.thrust * world.held(body, "up") for axis in direction(heading.degrees))
        velocity.x += (x - craft.drag * velocity.x) * world.dt
        velocity.y += (y + craft.gravity - craft.drag * velocity.y) * world.dt


def step(world):
    for body, (stepper, at) in world.query(Stepper, Position):
        x, y = world.stick(body)
        to = at.x + 30 * x, at.y + 30 * y * (not x)
        if (x or y) and world.tick >= stepper.ready_at and not world.tiles.is_solid_at(*to):
            world.teleport(body, *to)
            stepper.ready_at = world.tick + 14


def run_and_jump(world):
    for body, (_, at, velocity) in world.query(Jumper, Position, Velocity):
        velocity.x = 150 * world.stick(body)[0]
        velocity.y += 1200 * world.dt
        if world.pressed(body, "jump") and not world.is_clear(at.x, at.y, at.x, at.y + 4, radius=8):
            velocity.y = -420


def setup(mod):
    mod.add_action("jump", key="J")
    for kind, system in ((Craft, fly), (Stepper, step), (Jumper, run_and_jump)):
        mod.add_component(kind, brings=[Controls, Velocity, Heading], slot="steering")
        mod.add_system(system, Phase.INPUT, needs=kind)
    mod.add_trait(Craft, Steers, speed=lambda it: it.thrust / it.drag, is_relative=True)
    mod.add_component(Stride, brings=[Controls, Motor, Heading], slot="steering")
    mod.add_system(stride, Phase.INPUT, needs=Stride)
    mod.add_trait(Stride, Steers, rule="walk", speed=lambda it: it.speed)
    mod.add_prefab("strider", extends="walker", Stride={})
    loose = {"extends": "walker", "Motor": False, "Friction": False}
    mod.add_prefab("hovercraft", **loose, Craft={})
    mod.add_prefab("stepper", **loose, Stepper={})
    mod.add_prefab("jumper", **loose, Jumper={}, Collider={"radius": 10, "nudge": 0})
    mod.add_prefab(
        "rocket",
        **loose,
        Craft={"gravity": 120, "thrust": 360, "drag": 0.1},
        Heading={"degrees": 270},
        Collider={"radius": 8, "on_wall": "die"},
    )
"""
ROOMS = {
    "hovercraft": "@...#...* ....#.... ......... *...#....",
    "stepper": "@.#...* ..#.##. .*..#..",
    "rocket": ".......... .......... ..@.....*. ....##.... ....##.... .*..##.... ....##....",
    "jumper": ".......... *......... ###....... .....##... .......... @.......#*",
}


@pytest.fixture
def level(write):
    mod = write("steerings.py", MOD)
    return lambda body: room(ROOMS[body], "collect = 2", body=body, mods=[mod])


@pytest.mark.parametrize("body", ROOMS)
def test_a_hard_bot_eats_the_food(level, body):
    game = level(body)
    let_bots_play(game, seconds=25)
    assert game.status == "won"


def test_solve_lands_a_rocket_on_its_food(level):
    assert solve(level("rocket").loaded, budget=8000).replay.status == "won"


def test_a_form_has_the_pace_that_its_steering_declares_or_else_a_walk(level):
    forms = forms_of(level("stepper").world, Morphs(Morphs, ["hovercraft", "stepper"]))
    assert [each.pace for each in forms] == [300 / 0.8, 150]


def test_trying_keys_leaves_no_trace_and_is_bounded(level):
    game, untouched, bot = level("hovercraft"), level("hovercraft"), Bot(1, "hard")
    for _ in range(40):
        tried = bot.driver.twin.ticks if bot.driver else 0
        keys = bot.act(game.world)
        assert 0 <= bot.driver.twin.ticks - tried <= bot.strength.trials + 16
        game.hold(*keys)
        untouched.hold(*keys)
    assert bot.driver.twin.ticks > 500
    assert game.world.digest() == untouched.world.digest()


def test_one_that_follows_the_rule_of_walking_plans_its_pushes(write):
    legend = 'o = { prefab = "push_crate" }\np = { prefab = "plate" }\nd = { prefab = "door" }'
    mods = [write("steerings.py", MOD)]
    game = room("@....#. .o#..dE ...p.##", legend=legend, body="strider", mods=mods)
    let_bots_play(game, seconds=10)
    assert game.status == "won"
