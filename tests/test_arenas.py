from collections import Counter

import pytest

from game.bots.rivals import Rival, Rivals
from game.components import Player
from game.level.catalogue import find_level
from game.level.lineup import with_lineup
from game.level.source import Source
from game.lint import lint
from game.loading import load_level
from game.systems.seats import Seats

BODIES = ["snake", "car", "walker", "gunship"]
MIRRORED = ["food_fight", "shoot_out", "last_alive", "turf_war", "sumo", "siege"]
RACES = ["grand_prix", "relay"]
ARENAS = [*MIRRORED, *RACES]
SHORTEST, LONGEST = 20, 120  # s of a match


def seated(arena, seats):
    return load_level(with_lineup(Source(find_level(arena)), seats))


def play_out(world):
    rivals = Rivals()
    while world.status == "playing" and world.time < LONGEST:
        world.step(rivals.act(world))
    return world


@pytest.mark.parametrize("arena", ARENAS)
@pytest.mark.parametrize("body", BODIES)
def test_an_arena_suits_every_body(arena, body):
    loaded = seated(arena, [body] * 4)
    assert lint(loaded.level, loaded.mods.registry) == []


@pytest.mark.parametrize("arena", MIRRORED)
def test_the_map_looks_the_same_from_every_seat(arena):
    level = seated(arena, ["walker"] * 4).level
    height, width = (side * level.settings.tile_size for side in level.tiles.shape)
    assert (level.tiles == level.tiles[::-1]).all()
    assert (level.tiles == level.tiles[:, ::-1]).all()
    things = Counter(
        ("seat" if Player in blueprint.components else blueprint.prefab, x, y)
        for blueprint, x, y, _ in level.spawns
    )
    assert things == Counter((name, width - x, y) for name, x, y in things.elements())
    assert things == Counter((name, x, height - y) for name, x, y in things.elements())


@pytest.mark.parametrize("arena", RACES)
def test_the_racers_start_abreast(arena):
    spawns = seated(arena, BODIES).level.spawns
    assert len({spawn.x for spawn in spawns if Player in spawn.blueprint.components}) == 1


@pytest.mark.parametrize(
    ("arena", "idle"), list(zip([*MIRRORED[:3], "grand_prix"], BODIES, strict=True))
)
def test_a_player_who_does_nothing_loses(arena, idle):
    rivals = [f"{body}:easy" for body in BODIES if body != idle]
    assert play_out(seated(arena, [idle, *rivals]).new_world()).status == "lost"


def test_four_bots_fight_to_a_finish():
    world = play_out(seated("shoot_out", [f"{body}:easy" for body in BODIES]).new_world())
    assert world.resource(Seats).winner
    assert SHORTEST < world.time < LONGEST


def test_rivals_never_decide_or_survey_in_the_same_tick(monkeypatch):
    world, rivals = seated("turf_war", ["walker", *["walker:hard"] * 3]).new_world(), Rivals()
    decided, surveyed, choose, survey = [], set(), Rival.choose, Rival.survey
    monkeypatch.setattr(Rival, "choose", lambda *args: decided.append(world.tick) or choose(*args))
    monkeypatch.setattr(
        Rival, "survey", lambda bot: survey(bot) and (surveyed.add(world.tick) or 1)
    )
    for _ in range(40):
        world.step(rivals.act(world))
    assert len(decided) == len(set(decided)) > 20
    assert surveyed and surveyed.isdisjoint(decided)
