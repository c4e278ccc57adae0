import re
from collections import Counter, deque
from pathlib import Path

import numpy as np
import pytest

from benchmarks.endless.pilot import Pilot
from game.api import Boss, Health, Husk, Position, Trail, kill
from game.testing import play, play_level
from game.util.kernel import foreseen_builds
from tests.pieces.test_public_api import private_uses

MOD = Path(__file__).parent
OWN_IMPORTS = re.compile(r"^from \.\w* import (\([^)]*\)|.*)", re.MULTILINE)
TURN = ("right", "down", "left", "up")


def start(seed=1, more="", kept=None, **rules):
    """With seed 1, the waves go gunship, walker, snake, car."""
    endless = ", ".join(f"{name} = {value}" for name, value in rules.items())
    legend = f'{more}\n[legend]\n"E" = {{ Endless = {{ {endless} }} }}'
    rows = "\n".join(["@E".ljust(62, "."), *["." * 62] * 43])
    return play(rows, legend, mods=[MOD], seed=seed, kept=kept)


def state(game, name):
    return next(each for kind, each in game.world.resources.items() if kind.__name__ == name)


def quiet(wave, **ranks):
    """In that wave's form with those upgrades. The wave sends nothing, and does not end."""
    game = start(first_wave=wave - 1 or 4, seconds=60)
    run = state(game, "Run")
    run.ranks, run.offered, run.wave = ranks, ["Heart"], wave - 1
    game.world.ask(game.body, f"Wave {run.wave} ", ["Heart"])
    game.wait()
    run.ends, game.get(game.body, "Health").safe_until = 10**6, 0
    return game


def put(game, prefab, *offsets, speed=0):
    x, y, foes = game.player.x, game.player.y, []
    for dx, dy in offsets:
        foes.append(game.world.spawn(f"endless_{prefab}", Position(x + dx, y + dy)))
        game.get(foes[-1], "Chase").speed = speed
    return foes


def living(game, foes):
    return sum(map(game.world.is_alive, foes))


@pytest.mark.parametrize("file", sorted(MOD.glob("[!t]*.py")), ids=lambda path: path.stem)
def test_it_uses_only_what_mods_have(file):
    assert private_uses(OWN_IMPORTS.sub("", file.read_text(encoding="utf-8"))) == set()


def test_its_kernels_are_compiled_before_play():
    game, pilot = start(first_wave=12), Pilot(1)
    declared = set(foreseen_builds())
    for _ in range(400):
        game.world.step({1: pilot.act(game.world)})
    assert set(foreseen_builds()) <= declared


def test_it_does_nothing_in_other_levels():
    game = play("@...t", mods=[MOD])
    game.hold("right", seconds=0.3)
    assert (len(game.world.living), game.world.prefab_of(game.body)) == (2, "walker")


def test_each_wave_has_another_body_and_leaves_the_last_one_fighting():
    game, forms = start(seconds=1, foes=1), []
    game.get(game.body, "Health").points = 3
    state(game, "Run").ranks = {"Heart": 999}  # so that none is offered
    for wave in range(1, 5):
        while state(game, "Run").wave < wave:
            game.hold("right")
        forms.append(game.world.prefab_of(game.body))
    assert forms == ["endless_gunship", "endless_walker", "endless_snake", "endless_car"]
    assert {husk.form for _, (husk,) in game.world.query(Husk)} == set(forms[:3])
    assert (sum(state(game, "Run").ranks.values()), game.player.health) == (999 + 3, 3)


def test_the_answer_picks_the_upgrade():
    game = start(seconds=1, foes=1)
    while not (offered := state(game, "Run").offered):
        game.wait()
    game.hold("choose(2)")
    assert len(set(offered)) == 3
    assert state(game, "Run").ranks == {offered[2]: 1}


def test_a_burst_arrives_over_several_ticks_at_the_waves_pace():
    game, counts = start(first_wave=9, foes=1000, growth=1, most=400, seconds=2), [0]
    world, foe = game.world, game.world.component("Foe")
    for _ in range(8):
        game.wait()
        counts.append(world.count(foe))
    assert (counts[-1], np.diff(counts).max()) == (400, 100)
    kinds = Counter(map(world.prefab_of, world.entities_with(foe)))
    assert (kinds["endless_brute"], kinds["endless_hound"]) == pytest.approx((12, 35), abs=1)
    assert game.get(game.all("endless_mite")[0], "Chase").speed == pytest.approx(78 * 1.2)


def test_frost_slows_the_foes_that_are_near_and_no_longer():
    game = quiet(4, Frost=1)
    state(game, "Run").ends, state(game, "Run").sent = 0, 10**6
    (foe,), speeds = put(game, "brute", (90, 0)), []
    for _ in range(2):
        game.wait(seconds=0.2)
        speeds.append(game.get(foe, "Chase").speed)
        game.get(foe, "Position").x += 200
    assert speeds == pytest.approx([66 * 1.075 / 1.9, 66 * 1.075])


def test_the_gunship_aims_by_itself_and_a_bolt_goes_through_three():
    game = quiet(1)
    foes = put(game, "mite", (0, 60), (0, 75), (0, 90), (0, 105))
    while living(game, foes) > 1:
        game.wait()
    assert (game.world.tick < 20, game.score) == (True, 3)


def test_the_gunship_cannot_sit_out_a_wave_over_lava():
    game = quiet(1)
    game.world.tiles.fill(29, 20, 5, 5, 8)
    game.wait(seconds=2.4)
    assert game.player.health == 5
    game.wait(seconds=0.2)
    assert game.player.health == 5 - game.world.tiles.kinds[8].damage


def test_the_hammer_takes_those_on_one_side_unless_it_is_a_whirlwind():
    for ranks, left in (({}, 1), ({"Whirlwind": 1}, 0)):
        game = quiet(2, **ranks)
        foes = put(game, "mite", (40, 0), (50, 30), (-55, 0))
        game.wait(ticks=2)
        assert living(game, foes) == left


def test_a_loop_of_the_snake_crushes_only_what_is_inside():
    game = quiet(3)
    inside, outside = put(game, "brute", (75, 50)), put(game, "brute", (-90, -60))
    game.hold("right", seconds=0.1)
    for key in TURN:
        game.hold(key, seconds=0.5)
    assert living(game, inside) == 1
    game.hold("right", seconds=0.25)
    assert (living(game, inside), living(game, outside), game.player.health) == (0, 1, 5)


@pytest.mark.parametrize(("run_up", "health"), [(130, 5), (21, 4)])
def test_the_car_mows_only_while_it_is_fast(run_up, health):
    game = quiet(4)
    put(game, "brute", (run_up, 0))
    game.hold("right", seconds=0.7)
    assert game.player.health == health


@pytest.mark.parametrize(
    "power", ["Satellites", "Lightning", "Sidearm", "Mines", "Embers", "Thunderclap", None]
)
def test_a_power_kills_for_a_parked_car(power):
    game = quiet(4, **({power: 3} if power else {}))
    game.wait(seconds=0.7)
    foes = put(game, "mite", (52, 0), (0, 16))
    game.hold("special", seconds=1.4)
    assert (living(game, foes) < 2) == bool(power)


def test_upgrades_fit_each_new_body():
    game = quiet(3, Python=2, Tempo=1)
    assert game.world.get(game.body, Trail).length == 44 + 32
    assert game.get(game.body, "Sprint").cooldown == pytest.approx(2.2 / 1.3)


def test_a_bubble_takes_one_hit_and_the_next_breaks_the_combo():
    game = quiet(4, Aegis=1)
    combo = state(game, "Combo")
    for health, kills in ((5, 50), (4, 0)):
        combo.kills, combo.ends = 50, 10**6
        (foe,) = put(game, "champion", (23, 0), speed=80)
        game.wait(ticks=5)
        assert (game.player.health, combo.kills) == (health, kills)
        game.world.destroy(foe)
        game.wait(seconds=1.2)


def test_a_combo_multiplies_points_and_runs_out():
    game = quiet(4)
    for foe in put(game, "mite", *[(100, 0)] * 25):
        game.world.get(foe, Health).points = 0
    game.wait()
    assert game.score == 25 * 3
    game.wait(seconds=2.1)
    assert state(game, "Combo").times == 1


def tiles_of(world):
    return np.array([[world.tiles.get(column, row) for column in range(62)] for row in range(44)])


def test_a_boss_holds_its_wave_open_and_its_death_leads_to_a_new_arena():
    game = start(first_wave=5, seconds=1, foes=1)
    before = tiles_of(game.world)
    game.wait(seconds=1.5)
    assert state(game, "Run").wave == 5
    kill(game.world, next(iter(game.world.entities_with(Boss))))
    game.wait(seconds=2)
    assert state(game, "Run").wave == 6
    assert (tiles_of(game.world) != before).all()


@pytest.mark.parametrize("arena", range(6))
def test_an_arena_has_cover_and_no_ground_that_is_cut_off(arena):
    tiles = (world := start(seed=7, first_wave=1 + 5 * arena).world).tiles
    cells = np.ndenumerate(tiles_of(world).T)
    ground = {at for at, tile in cells if not (tiles.kinds[tile].solid or tiles.kinds[tile].damage)}
    assert any(tiles.is_solid(column, row) for column in range(12, 50) for row in range(8, 36))
    queue = deque([(31, 22)])
    ground.remove(queue[0])
    while queue:
        x, y = queue.popleft()
        beside = ground & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
        ground -= beside
        queue += beside
    assert not ground


def test_a_seed_deals_the_same_arena_and_offers_however_it_is_played():
    def dealt(seed, key):
        game = start(seed, seconds=1)
        while not state(game, "Run").offered:
            game.hold(key)
        return tiles_of(game.world).tolist(), state(game, "Run").offered

    assert dealt(5, "left") == dealt(5, "up") != dealt(6, "up")


def test_scores_and_daily_bests_are_kept():
    earlier = {"run": 1, "score": 2, "wave": 1, "seed": 20270103}
    kept = {"Scores": {"runs": 1, "best": [earlier], "days": [earlier]}}
    game = start(20270104, 'seed = "daily"', kept)
    for points in (9, 4):
        for foe in put(game, "mite", *[(900, 0)] * points):
            game.world.get(foe, Health).points = 0
        game.wait()
        game.get(game.body, "Health").points = 0
        game.wait()
        reason = game.world.reason
        game.restart()
    scores = state(game, "Scores")
    assert [each.score for each in scores.best] == [9, 4, 2]
    assert [(each.seed, each.score) for each in scores.days] == [(20270104, 9), (20270103, 2)]
    assert reason.endswith("in wave 1, with 4 slain. Number 2 of your runs.")


def test_a_run_repeats_exactly_also_from_a_copy_and_keeps_to_its_limit():
    def begin():
        game = start(first_wave=7, seconds=1.5, most=300)
        names = "Satellites,Lightning,Mines,Chain reaction,Heirloom,Frost,Sidearm,Heart"
        state(game, "Run").ranks = dict.fromkeys(names.split(","), 1)
        return game.world

    world, again, pilot, commands, most = begin(), begin(), Pilot(0), [], 0
    for tick in range(240):
        if tick == 120:
            twin = world.copy()
        commands.append({1: pilot.act(world)})
        world.step(commands[-1])
        most = max(most, world.count(world.component("Foe")))
    for tick, command in enumerate(commands):
        again.step(command)
        if tick >= 120:
            twin.step(command)
    assert world.digest() == again.digest() == twin.digest()
    assert 250 < most < 350 and not world.guard.faults


@pytest.mark.parametrize(("name", "seed"), [("endless", "random"), ("daily", "daily")])
def test_the_levels_have_their_seeds(name, seed):
    assert play_level(f"endless/{name}").world.level.settings.seed == seed


def test_an_arena_laid_at_once_has_the_slopes_of_one_laid_tile_by_tile():
    world = start().world
    numbers, slopes = tiles_of(world), world.tiles.slopes.copy()
    world.tiles.fill(0, 0, 20, 16, 0)
    assert slopes[:15, :19].any() and not world.tiles.slopes[:15, :19].any()
    for (row, column), number in np.ndenumerate(numbers[:16, :20]):
        world.tiles.set(column, row, number)
    assert (world.tiles.slopes == slopes).all()
