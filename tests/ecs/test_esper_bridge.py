import hashlib
import inspect
import re
from dataclasses import dataclass
from pathlib import Path

import esper
import pytest

import game
from game.api import Position
from game.ecs.esper_bridge import point_esper_at
from game.ecs.queries import Queries


@dataclass
class Mark:
    pass


class Chalk(Mark):
    pass


def test_esper_is_the_code_that_the_bridge_was_written_for():
    source = inspect.getsource(esper).replace("\r\n", "\n")
    assert hashlib.sha256(source.encode()).hexdigest()[:16] == "b3569082aab1707c"


def test_only_the_bridge_touches_espers_tables():
    files = Path(game.__file__).parent.rglob("*.py")
    private = re.compile(r"esper\._|vars\(esper\)")
    assert [file.name for file in files if private.search(file.read_text("utf-8"))] == [
        "esper_bridge.py"
    ]


def test_queries_keep_the_order_of_arrival(store):
    entities = [esper.create_entity() for _ in range(20)][::-1]
    for entity in entities:
        esper.add_component(entity, Mark())
    assert [entity for entity, _ in esper.get_component(Mark)] == entities
    assert store.entities_with(Mark) == entities


def test_esper_acts_on_the_store_that_it_was_last_pointed_at(store):
    entity = esper.create_entity(Mark())
    point_esper_at(Queries({}))
    assert not esper.entity_exists(entity)
    point_esper_at(store)
    esper.delete_entity(entity)
    assert list(store.pending_removal) == [entity]
    assert esper.create_entity() == store.last_entity == entity + 1


def test_a_mod_may_keep_an_esper_world_of_its_own(store):
    entity, ours = esper.create_entity(Mark()), esper.current_world
    esper.switch_world("scratch")
    esper.create_entity(Position())
    esper.switch_world(ours)
    esper.delete_world("scratch")
    assert esper.has_component(entity, Mark) and not store.count(Position)


def test_the_rest_of_espers_calls(store):
    entity = esper.create_entity(Position(1, 2))
    esper.add_component(entity, chalk := Chalk(), type_alias=Mark)
    assert esper.try_components(entity, Mark, Position) == (chalk, Position(1, 2))
    assert esper.has_components(entity, Mark, Position) and not esper.has_component(entity, Chalk)
    assert esper.try_remove_component(entity, Chalk) is None
    with pytest.raises(KeyError):
        esper.remove_component(entity, Chalk)
    esper.delete_entity(entity)
    esper.clear_dead_entities()
    assert not store.living


def test_no_id_is_used_again_after_the_database_is_cleared(store):
    first = esper.create_entity(Mark())
    esper.clear_database()
    assert [esper.create_entity(Mark())] == store.entities_with(Mark) == [first + 1]
