"""What is kept from call to call must never be out of date, nor shared with a saved world."""

import random
from dataclasses import dataclass, field

import esper
import pytest

from game.api import Health, Phase, Position, Sprite, Velocity
from game.ecs.entities import Blueprint
from game.ecs.schedule import System
from game.ecs.snapshot import restore_entities, save_entities
from game.testing import play


@dataclass
class Route:
    stops: tuple = ()


@dataclass
class Express(Route):
    fare: int = 3


@dataclass(frozen=True)
class Label:
    words: list = field(default_factory=list)


STONE = Blueprint("stone", {Position: Position(1, 2)})
CHANGES = {
    "create": lambda store, _: store.create(STONE),
    "create_many": lambda store, _: store.create_many(STONE, {Position: {"x": [1, 2]}}),
    "add": lambda store, _: store.add(2, Position()),
    "remove_component": lambda store, _: store.remove_component(1, Position),
    "remove": lambda store, _: store.remove([1]),
    "restore": restore_entities,
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_what_is_derived_is_worked_out_again_only_after_a_change(store, change):
    def placed(store):
        return store.entity_at[store.rows_with(Position)].tolist()

    empty = save_entities(store)
    store.create(STONE), store.create(Blueprint())
    before = store.derived(placed)
    store.get(1, Position).x = 5
    assert store.derived(placed) is before
    change(store, empty)
    assert store.derived(placed) == store.entities_with(Position) != before


def test_a_saved_world_shares_nothing_with_components_of_any_shape(store):
    nested = store.create(Blueprint(), [Route(((1, 2), (3, [4]))), Label(["old"])])
    aliased = esper.create_entity()
    esper.add_component(aliased, Express(), type_alias=Route)
    saved = save_entities(store)
    for _ in range(2):
        store.get(nested, Route).stops[1][1].append(5)
        store.get(nested, Label).words.clear()
        restore_entities(store, saved)
        assert store.components_of(nested) == {
            Label: Label(["old"]),
            Route: Route(((1, 2), (3, [4]))),
        }
        assert store.get(aliased, Route) == Express()


def test_spawn_many_gives_each_a_copy_of_the_components_given():
    world, label = play("@..").world, Label(["ripe"])
    fields = {Position: {"x": [40, 70]}, Health: {"points": [2, 3]}}
    first, second = world.spawn_many("apple", fields, label, Health(mercy=2), Sprite(layer=7))
    label.words.clear()
    world.get(first, Label).words.append("bitten")
    assert world.get(second, Label) == Label(["ripe"])
    assert world.get(second, Health) == Health(points=3, mercy=2)
    assert (world.get(second, Sprite), world.prefab_of(second)) == (Sprite(layer=7), "apple")


def test_a_system_runs_in_the_very_tick_in_which_an_earlier_one_gives_it_work():
    world, runs = play("@..").world, []

    def hire(world):
        if world.tick == 1:
            world.spawn(None, Route(), Velocity())

    world.systems = [
        System("hire", "trial", hire, Phase.INPUT),
        System("work", "trial", lambda world: runs.append(world.tick), Phase.RULES, needs=Route),
    ]
    idle = world.save()
    world.step(), world.step()
    busy = world.save()
    world.restore(idle), world.step()
    world.restore(busy), world.step()
    assert runs == [1, 2]


@pytest.mark.parametrize("kind", [Position, Route])
def test_members_stay_in_order_of_arrival_whatever_happens(store, kind):
    chance, expected, saved = random.Random(1), [], (save_entities(store), [])
    for _ in range(1500):
        entity = chance.choice([*store.living, 0])
        version, before = store.table(kind).version, list(expected)
        match chance.randrange(8) if entity else 0:
            case 0:
                store.create(Blueprint())
            case 1:
                expected.append(store.create(Blueprint(None, {kind: kind()})))
            case 2:
                expected += store.create_many(Blueprint(), {Velocity: {"x": [1, 2]}}, [kind()])
            case 3 | 4:
                store.add(entity, kind())
                expected += [entity] * (entity not in expected)
            case 5 if entity in expected:
                store.remove_component(entity, kind)
                expected.remove(entity)
            case 6:
                store.remove(gone := chance.choices(list(store.living), k=4))
                expected = [each for each in expected if each not in gone]
            case 7 if chance.random() < 0.5:
                saved = save_entities(store), list(expected)
            case 7:
                restore_entities(store, saved[0])
                expected = list(saved[1])
        assert store.entities_with(kind) == [each for each, _ in store.query(kind)] == expected
        assert (store.count(kind), store.has(entity, kind)) == (len(expected), entity in expected)
        assert store.table(kind).version >= version + (expected != before)
