"""What a mod's systems can do, and when they run."""

import esper
import pytest

from game.api import Collider, Health, Position, Velocity
from game.testing import play

COUNTER = """
    class Counter(esper.Processor):
        def __init__(self, mod, seen):
            self.mod, self.seen, self.library = mod, seen, esper
        def process(self, world):
            self.seen.append(world.tick)
    class Reader(esper.Processor):
        def __init__(self, seen):
            self.seen, self.total = seen, 0
        def process(self):
            self.total = len(self.seen)
    def setup(mod):
        seen = []
        reader = Reader(seen)
        mod.add_system(Counter(mod, seen))
        mod.add_system(reader)
        mod.add_readout("Total", lambda world: reader.total)
"""


def readout(world, label):
    return world.guard.call(world, world.registry.readouts[label])


def test_an_entity_made_with_plain_esper_moves_and_collides(system):
    parts = "Position(100, 15), Velocity(-120, 0), Collider(radius=4), Damage(spent=True)"
    game = play("@....", mods=[system(f"if world.tick == 0: esper.create_entity({parts})")])
    game.wait(seconds=1)
    assert game.player.health == 2


@pytest.mark.parametrize("immediate", [False, True])
def test_an_entity_deleted_with_plain_esper_blocks_no_more(system, immediate):
    delete = f"if world.tick == 0: esper.delete_entity(world.near(75, 15, 1)[0], {immediate})"
    game = play("@.o....", mods=[system(delete)])
    game.hold("right", seconds=1)
    assert game.player.x == pytest.approx(165)


def test_components_are_added_replaced_and_removed_with_plain_esper(system):
    changes = system(
        "if world.tick == 0: esper.remove_component(me, Collider)",
        "if world.tick == 1: esper.add_component(me, Position(45, 15))",
        "if world.tick == 2: esper.add_component(me, Gun())",
    )
    game = play("@.#....", mods=[changes])
    game.wait(ticks=3)
    game.hold("right", "fire", seconds=0.5)
    assert game.player.x == pytest.approx(120)
    assert game.all("bullet") and not esper.has_component(game.body, Collider)


@pytest.mark.parametrize(
    "parameters, step",
    [
        ("self", "1 / 60"),
        ("self, dt", "dt"),
        ("self, world", "world.dt"),
        ("self, world, dt", "(world.dt + dt) / 2"),
        ("self, *args, **kwargs", "args[0].dt"),
    ],
)
def test_a_processor_gets_what_it_asks_for(mod, parameters, step):
    code = f"""
        class Drift(esper.Processor):
            def process({parameters}):
                for _, position in esper.get_component(Position):
                    position.x += 30 * {step}
        def setup(mod): mod.add_system(Drift(), Phase.INPUT)
    """
    game = play("@...", mods=[mod(code)])
    game.wait(seconds=1)
    assert game.player.x == pytest.approx(45)


def test_a_processors_attributes_are_saved_copied_and_hashed(mod):
    world = play("@", mods=[mod(COUNTER)]).world
    world.step()
    saved, twin = world.save(), world.copy()
    for _ in range(4):
        world.step()
    twin.step()
    assert (readout(world, "Total"), readout(twin, "Total")) == (5, 2)
    world.restore(saved)
    world.step()
    assert (readout(world, "Total"), world.digest()) == (2, twin.digest())
    twin.processor_state["Reader"]["total"] = 9
    assert world.digest() != twin.digest()


def test_a_second_world_starts_with_fresh_processors(mod):
    game = play("@", mods=[mod(COUNTER)])
    game.wait(ticks=7)
    second = game.loaded.new_world()
    second.step()
    assert readout(second, "Total") == 1


def test_systems_run_by_phase_then_before_and_after(mod):
    code = """
        def setup(mod):
            def add(name, *phase, **order):
                mod.add_system(lambda world: world.emit(name), *phase, name=name, **order)
            add("last", Phase.SPAWN)
            add("fourth", after="third")
            add("third")
            add("second", before=["deal_damage"])
            add("first", Phase.INPUT)
    """
    game = play("@", mods=[mod(code)])
    game.wait()
    assert game.world.events(str) == ["first", "second", "third", "fourth", "last"]


def test_a_built_in_system_is_replaced_or_disabled(mod):
    code = """
        def poison(world):
            for eater, food in world.contacts_between(Player, Food):
                hurt(world, eater, 1)
                world.destroy(food)
        def setup(mod):
            mod.replace_system("feed_players", poison)
            mod.disable_system("fire_guns")
    """
    game = play("@*.......", body="gunship", mods=[mod(code)])
    game.hold("right", "fire", seconds=0.3)
    assert (game.score, game.player.health, game.all("bullet")) == (0, 2, [])


def test_an_action_is_pressed_once_and_held_after(mod):
    code = """
        def count(world):
            me = body_of(world)
            add_score(world, me, 100 * world.pressed(me, "dash") + world.held(me, "dash"))
        def setup(mod):
            mod.add_action("dash", key="LSHIFT")
            mod.add_system(count)
    """
    game = play("@", mods=[mod(code)])
    game.hold("dash", ticks=5)
    assert game.score == 105


def test_prefabs_and_tiles_are_added_and_changed(mod):
    code = """
        def setup(mod):
            mod.change_prefab("playable", Health={"points": 9})
            mod.add_prefab("runner", extends="walker", Walk={"speed": 200})
            mod.change_tile(0, speed_scale=0.5)
            mod.add_tile(40, solid=True)
            mod.on_start(lambda world: world.tiles.set(3, 0, 40))
    """
    game = play("@.....", body="runner", mods=[mod(code)])
    game.hold("right")
    assert (game.player.speed, game.world.get(game.body, Health).points) == (100, 9)
    game.hold("right", seconds=2)
    assert game.player.x == pytest.approx(80, abs=0.01)


def test_a_ray_finds_bodies_nearest_first_and_stops_at_a_wall():
    game = play("@.*.t#*")
    ray = game.world.ray(30, 15, 200, 15)
    assert (ray.blocked, ray.entities) == (True, [game.all("apple")[0], *game.all("target")])
    assert ray.x == pytest.approx(150, abs=0.01)


def test_a_view_and_a_handle_share_their_numbers(system):
    lift = system("world.columns(Velocity).push_x[world.rows_with(Player)] = 63")
    game = play("@...", mods=[lift])
    game.wait()
    assert game.world.get(game.body, Velocity).push_x == pytest.approx(60)
    assert game.world.get(game.body, Position).x == pytest.approx(16)


def test_a_system_runs_only_while_the_component_that_it_needs_is_there(mod):
    code = """
        @dataclass
        class Ember: ...
        def kindle(world):
            if world.tick == 2: world.spawn(None, Ember(), Lifetime(2 * world.dt))
        def glow(world): world.emit("glow")
        def setup(mod):
            mod.add_system(kindle)
            mod.add_system(glow, needs=Ember)
    """
    world = play("@", mods=[mod(code)]).world
    assert [world.step() or len(world.events(str)) for _ in range(6)] == [0, 0, 1, 1, 0, 0]


def test_a_replacement_does_not_inherit_what_a_system_needs(mod):
    code = 'def setup(mod): mod.replace_system("fire_guns", lambda world: world.emit("ran"))'
    world = play("@", body="car", mods=[mod(code)]).world
    world.step()
    assert not world.count(world.component("Gun")) and world.events(str) == ["ran"]
