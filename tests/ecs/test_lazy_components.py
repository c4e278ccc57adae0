"""An entity that nobody has asked for must look no different through esper."""

from dataclasses import dataclass, field

import esper
import pytest

from game.api import Position, Velocity
from game.ecs.entities import Blueprint
from game.ecs.snapshot import restore_entities, save_entities


@dataclass
class Bag:
    items: list = field(default_factory=list)


TRAMP = Blueprint("tramp", {Position: Position(1, 2), Bag: Bag(["hat"])})


def test_esper_sees_an_entity_that_nobody_asked_for(store):
    first, second, third = store.create(TRAMP), esper.create_entity(), store.create(TRAMP)
    assert esper.entity_exists(first) and not esper.entity_exists(third + 1)
    assert not store.table(Bag).objects
    assert esper.try_component(third, Bag) == Bag(["hat"])
    assert esper.try_component(third + 1, Bag) is None
    assert list(esper.get_entities()) == [first, second, third]
    assert esper.components_for_entity(first) == (Position(1, 2), Bag(["hat"]))


@pytest.mark.parametrize(
    "delete", [lambda entity: esper.delete_entity(entity, True), lambda _: esper.clear_database()]
)
def test_esper_deletes_an_entity_that_nobody_asked_for(store, delete):
    entity = store.create(TRAMP)
    delete(entity)
    assert not store.is_alive(entity) and not len(store.rows_with(Position))


def test_entities_of_one_blueprint_share_nothing(store):
    first, second = store.create(TRAMP), store.create(TRAMP)
    store.get(first, Bag).items.append("boot")
    saved = save_entities(store)
    for _ in range(2):
        restore_entities(store, saved)
        assert [store.get(each, Bag).items for each in (first, second)] == [
            ["hat", "boot"],
            ["hat"],
        ]
        for each in (first, second):
            store.get(each, Bag).items.clear()
    assert TRAMP.components[Bag] == Bag(["hat"])


def test_components_given_to_a_spawn_stay_the_entitys_own(store):
    place, bag = Position(5, 5), Bag()
    entity = store.create(TRAMP, [place, bag])
    place.x, bag.items = 9, ["coin"]
    restore_entities(store, save_entities(store))
    assert store.components_of(entity) == {Bag: Bag(["coin"]), Position: Position(9, 5)}


def test_the_last_of_two_components_of_a_kind_counts(store):
    for _ in range(2):
        dropped = Position(3, 3)
        entity = store.create(TRAMP, [dropped, Position(4, 4)])
        dropped.x = 99
        assert store.get(entity, Position) == Position(4, 4)


def test_a_query_is_kept_while_only_other_kinds_of_component_come_and_go(store):
    store.create(TRAMP)
    answer = store.query(Bag, Position)
    store.remove([store.create(Blueprint(None, {Velocity: Velocity()}))])
    assert store.query(Bag, Position) is answer
    store.create(TRAMP)
    assert len(store.query(Bag, Position)) == 2


def test_a_query_is_kept_while_entities_without_its_rarest_kind_come_and_go(store):
    tramp, stone = store.create(TRAMP), store.create(Blueprint(), [Position()])
    answer = store.query(Position, Bag)
    store.create(Blueprint(), [Position()])
    store.remove([stone])
    assert store.query(Position, Bag) is answer
    store.add(tramp, moved := Position(8, 8))
    assert store.query(Position, Bag)[0][1][0] is moved
    store.remove_component(tramp, Position)
    assert store.query(Position, Bag) == []


def test_a_component_of_another_width_cannot_shift_a_tables_rows(store):
    first, second = store.create(TRAMP), store.create(TRAMP)
    with pytest.raises(BufferError):
        esper.add_component(first, Velocity(), type_alias=Position)
    assert store.get(second, Position) == Position(1, 2)
