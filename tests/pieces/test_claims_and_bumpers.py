from game.api import Position, body_of, seat_of
from game.bots.shedding import with_shedding
from game.testing import play

CLAIMS = """
    [legend]
    "@" = {{ prefab = "{}", player = 1, Morph = {{}}, Team.name = "one" }}
    "B" = {{ prefab = "walker", player = 2, Team.name = "two" }}
    "f" = {{ Claim = {{ every = 0.5 }}, Collider = {{ radius = 14 }}, tag = "flag" }}
    [goal]
    territory = 6
"""
FIELD = ".........\n.@.f....B\n........."


def owner(game):
    return next(claim.owner for _, (claim,) in game.world.query(game.world.component("Claim")))


def test_a_claim_scores_for_whoever_took_it_last():
    game = play(FIELD, CLAIMS.format("walker_form"))
    game.hold("right", seconds=0.4)
    game.hold("left", seconds=0.6)
    assert (owner(game), seat_of(game.world, 1).score) == (1, 2)
    game.hold("2:left", seconds=1)
    game.wait(seconds=4)
    assert (owner(game), game.world.standings()["territory"].winner) == (2, 2)


def test_a_husk_guards_a_claim():
    game = play(FIELD, CLAIMS.format("walker_form"))
    game.hold("right", seconds=0.4)
    game.hold("morph(1)", "left", seconds=0.5)
    game.hold("2:left", seconds=1)
    assert abs(game.world.get(body_of(game.world, 2), Position).x - 105) < 10
    assert owner(game) == 1


def test_what_flies_takes_no_claim():
    game = play(FIELD, CLAIMS.format("gunship_form"))
    game.hold("right", seconds=1)
    assert owner(game) == 0


def test_a_knock_into_lava_scores_for_the_one_who_knocked():
    legend = """
        [legend]
        "B" = { prefab = "walker", player = 2, Health.points = 1 }
        [prefabs.playable]
        Bumper = {}
    """
    game = play("@..B.888", legend)
    game.hold("right", seconds=0.5)
    game.wait(seconds=1)
    assert body_of(game.world, 2) is None
    assert (seat_of(game.world, 1).score, game.player.health) == (3, 3)


def test_a_rival_sheds_for_its_own_sake_unless_its_changes_are_counted():
    def words(times):
        legend = f'legend."@" = {{ prefab = "snake_form", player = 1, Morph.times = {times} }}'
        world, said = play("..@..", legend).world, set()
        while world.time < 20:
            said.update(with_shedding(world, 1, ()))
            assert with_shedding(world, 1, ("morph(4)",)) == ("morph(4)",)
            world.step()
        return said

    assert words(-1) > {"morph(1)"}
    assert words(3) == set()
