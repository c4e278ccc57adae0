import pytest

from game.ecs.esper_bridge import point_esper_at
from game.ecs.queries import Queries


@pytest.fixture
def store():
    """An empty one, on which plain esper acts."""
    store = Queries({})
    point_esper_at(store)
    return store
