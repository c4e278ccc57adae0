import pytest

from game.ecs.schedule import OrderError, Phase, System, in_running_order


def system(name, phase=Phase.RULES, **order):
    return System(name, "mod", print, phase, **{key: (other,) for key, other in order.items()})


def names(*systems):
    return "".join(each.name for each in in_running_order(systems))


def test_order_is_phase_then_registration():
    assert names(system("a"), system("b", Phase.INPUT), system("c")) == "bac"


def test_before_and_after_move_only_what_they_must():
    assert names(system("a"), system("b"), system("c"), system("d", before="b")) == "adbc"
    assert names(system("a", after="b"), system("b"), system("c")) == "bac"


@pytest.mark.parametrize(
    ("systems", "message"),
    [
        ([system("a", after="b"), system("b", after="a")], "wait for each other"),
        ([system("wind"), system("b", after="wnid")], 'Did you mean "wind"'),
        ([system("a", Phase.INPUT), system("b", before="a")], "runs in RULES"),
    ],
)
def test_an_impossible_order_is_explained(systems, message):
    with pytest.raises(OrderError, match=message):
        in_running_order(systems)
