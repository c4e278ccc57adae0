from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside a function or under TYPE_CHECKING count too."""
    graph = grimp.build_graph("game", cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # its CycleError names the circle
    assert order.index("game.ecs.store") < order.index("game.engine.world")
