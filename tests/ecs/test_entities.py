import copy
import dataclasses
import pickle
import random
from dataclasses import dataclass
from itertools import combinations

import esper
import pytest

from game.api import Collider, ColumnComponent, Health, Position, Sprite, Velocity
from game.ecs.entities import Blueprint
from game.ecs.snapshot import restore_entities, save_entities


@dataclass
class Note:
    x: float = 0.0


def test_a_handle_and_its_column_are_one_number(store):
    position = Position(1, 2)
    entity = esper.create_entity(position)
    store.columns(Position).x[store.rows_with(Position)] += 10
    position.y += 10
    assert store.columns(Position)[store.row_of[entity]].tolist() == (11, 12)
    assert position == Position(11, 12)


@pytest.mark.parametrize("remove", ["component", "entity", "store"])
def test_a_removed_handle_keeps_its_values_and_cannot_reach_the_next_tenant(store, remove):
    entity = store.create(Blueprint(None, {Position: Position(1, 2)}))
    stale = esper.component_for_entity(entity, Position)
    if remove == "component":
        esper.remove_component(entity, Position)
    if remove == "entity":
        esper.delete_entity(entity, immediate=True)
    store.remove([entity])
    tenant = store.create(Blueprint(), [Position(7, 8)])
    stale.x += 100
    assert (stale, store.get(tenant, Position)) == (Position(101, 2), Position(7, 8))


def test_a_handle_given_to_a_second_entity_is_copied(store):
    shared = Velocity(1, 0)
    first, second = esper.create_entity(shared), esper.create_entity(shared)
    store.get(first, Velocity).x = 5
    assert store.get(second, Velocity).x == 1


def test_a_handle_on_an_entity_can_be_pickled(store):
    entity = store.create(Blueprint(), [Position(1, 2), Sprite(image="car")])
    parts = store.components_of(entity)
    assert pickle.loads(pickle.dumps(parts)) == parts


def test_a_column_component_behaves_as_a_dataclass():
    shape = Collider(radius=3, on_wall="bounce")
    assert dataclasses.replace(shape, solid=True).on_wall == "bounce"
    assert copy.deepcopy(shape) == shape and "radius=3.0" in repr(shape)
    assert (Sprite(image="car").image, Health(2).points) == ("car", 2)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Position(float("nan")), "Position.x must be a finite number"),
        (lambda: Collider(on_wall="bonce"), 'Did you mean "bounce"'),
        (lambda: Sprite(image=None), 'takes a text, or "" for none, and not None'),
        (lambda: Collider(raduis=1), 'Did you mean "radius"'),
    ],
)
def test_a_bad_value_is_refused_where_it_is_written(make, message):
    with pytest.raises((ValueError, TypeError), match=message):
        make()


KINDS = (Position, Velocity, Note)


def change_at_random(store, model, chance):
    """Make one change to the store, and to a model of it in plain dicts."""
    kind, x, roll = chance.choice(KINDS), chance.random(), chance.random()
    entity = chance.choice(sorted(model)) if model else None
    if roll < 0.2 or entity is None:
        model[esper.create_entity(kind(x))] = {kind: x}
    elif roll < 0.4:
        model[store.create(Blueprint(None, {kind: kind(x)}))] = {kind: x}
    elif roll < 0.6:
        esper.add_component(entity, kind(x))
        model[entity][kind] = x
    elif roll < 0.7:
        removed = esper.try_remove_component(entity, kind)
        assert (removed and removed.x) == model[entity].pop(kind, None)
    elif roll < 0.8 and kind in model[entity]:
        esper.component_for_entity(entity, kind).x = model[entity][kind] = x
    elif roll < 0.9:
        esper.delete_entity(entity, immediate=True)
        del model[entity]
    else:
        store.remove([entity])
        del model[entity]


def assert_agrees(store, model):
    for kind in KINDS:
        expected = {entity: held[kind] for entity, held in model.items() if kind in held}
        rows = store.rows_with(kind)
        entities = store.entity_at[rows].tolist()
        assert sorted(entities) == sorted(expected)
        assert store.mask_with(kind).tolist() == [each in expected for each in store.entity_at]
        if kind is not Note:
            assert dict(zip(entities, store.columns(kind).x[rows], strict=True)) == expected
        assert {entity: held.x for entity, held in esper.get_component(kind)} == expected


@pytest.mark.parametrize("seed", range(8))
def test_columns_and_esper_agree_after_any_changes(store, seed):
    model, chance = {}, random.Random(seed)
    for _ in range(30):
        for _ in range(chance.choice([1, 5, 60])):
            change_at_random(store, model, chance)
        assert_agrees(store, model)


@pytest.mark.parametrize("seed", range(4))
def test_a_restored_store_goes_on_as_the_saved_one_did(store, seed):
    model = {}

    def go_on(model, seed):
        chance = random.Random(seed)
        for _ in range(300):
            change_at_random(store, model, chance)
        assert_agrees(store, model)
        return model, store.row_of.copy(), [e for e, _ in esper.get_components(Position, Note)]

    go_on(model, seed)
    saved = save_entities(store)
    expected = go_on(copy.deepcopy(model), seed + 1)
    for _ in range(2):
        restore_entities(store, saved)
        assert go_on(copy.deepcopy(model), seed + 1) == expected


@pytest.mark.parametrize("seed", range(8))
def test_a_kept_query_has_the_entities_and_the_order_of_a_new_one(store, seed):
    chance = random.Random(seed)
    for _ in range(6):  # these are in each set in another order
        esper.create_entity()
    for kind in KINDS:
        for entity in chance.sample(range(1, 7), 6):
            esper.add_component(entity, kind())

    spawned = []
    for _ in range(200):
        kinds = chance.sample(KINDS, chance.choice([1, 1, 2]))
        spawned.append(store.create(Blueprint(None, {kind: kind() for kind in kinds})))
        if len(spawned) > 4:
            store.remove([spawned.pop(chance.randrange(len(spawned)))])
        for kinds in combinations(KINDS, 2):
            rarest = store.entities_with(min(kinds, key=store.count))
            expected = [each for each in rarest if esper.has_components(each, *kinds)]
            assert [entity for entity, _ in store.query(*kinds)] == expected


def test_a_column_component_takes_its_fields_in_order_or_by_name():
    class Odd(ColumnComponent):
        self: float = 1.0
        type: int = 2

    assert (Odd(3.0, 4).type, Odd(type=5, self=6).self, Odd().self) == (4, 6.0, 1.0)
    with pytest.raises(TypeError, match="Position"):
        Position(1, 2, 3)


def test_a_column_component_with_an_initialiser_of_its_own_is_refused():
    with pytest.raises(TypeError, match="Wrong cannot have an __init__"):

        class Wrong(ColumnComponent):
            def __init__(self):
                pass
