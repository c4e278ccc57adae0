"""These fail if esper's insides change."""

import gc
import hashlib
import inspect

import esper

from game.ecs.esper_context import EsperContext


class Mark:
    pass


def test_esper_is_the_code_that_our_tables_were_written_for():
    source = inspect.getsource(esper).replace("\r\n", "\n")
    assert hashlib.sha256(source.encode()).hexdigest()[:16] == "b3569082aab1707c"


def test_queries_keep_insertion_order():
    context = EsperContext({})
    entities = [esper.create_entity() for _ in range(20)][::-1]
    for entity in entities:
        esper.add_component(entity, Mark())
    assert [entity for entity, _ in esper.get_component(Mark)] == entities
    assert context.log == [(entity, Mark) for entity in entities]


def test_our_tables_survive_a_switch():
    first = EsperContext({})
    entity = esper.create_entity(Mark())
    EsperContext({})
    first.enter()
    esper.delete_entity(entity)
    assert list(first.dead) == [entity] and esper.create_entity() == first.ids.last == entity + 1


def test_a_context_is_deleted_with_its_owner():
    gc.collect()
    EsperContext({})
    before = len(esper.list_worlds())
    for _ in range(20):
        EsperContext({})
    assert len(esper.list_worlds()) == before
