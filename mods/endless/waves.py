"""The turn of a run: a wave, a choice, a new body, and the next wave."""

from dataclasses import dataclass

from game.api import (
    Boss,
    Chose,
    FloatingText,
    Health,
    Husk,
    Mod,
    Phase,
    Shot,
    Sound,
    World,
    add_score,
    body_of,
)

from .arenas import lay_arena
from .blows import blast, place_of, spare
from .foes import Foe
from .forms import change_form, form_of
from .run import BEAT, Endless, Run, rank, rules_of
from .sending import BOSS_EVERY, Coming, Ground, call_up, crowd_of, has_boss, send_boss, send_next
from .upgrades import UPGRADES, describe, draw_offers, full_health, take

_SAFETY = 1.5  # s in a new body
_SAVOUR = 1.8  # s from the death of a boss to the end of its wave
_SWEEP_POINTS = 10  # for each second to spare, times the wave


@dataclass(frozen=True)
class Upgraded:
    body: int
    name: str


@dataclass(frozen=True)
class PaceChanged:
    """Foes' speeds are to be set again. The game copies each column that a system has ever asked
    for before it calls that system, so what need not run in every tick is cheaper as a hook."""


def arena_of(wave: int) -> int:
    return (wave - 1) // BOSS_EVERY


def seconds_left(world: World) -> float:
    """Below 0 while a boss keeps the wave going."""
    return rules_of(world).seconds - (world.tick - world.resource(Run).began) * world.dt


def start_run(world: World) -> None:
    if world.count(Endless) and (body := body_of(world)):
        _begin_wave(world, body, rules_of(world).first_wave)


def _begin_wave(world: World, body: int, wave: int) -> None:
    run = world.resource(Run)
    is_first, run.wave, run.began, run.sent, run.ends = not run.wave, wave, world.tick, 0, 0
    if world.resource(Ground).arena != arena_of(wave):
        _move_on(world, body, arena_of(wave))
    body = change_form(world, body, form_of(world, wave), sheds=not is_first)
    if has_boss(wave):
        send_boss(world, place_of(world, body))
    world.resource(Coming).batches.clear()
    world.emit(PaceChanged())
    if not is_first:
        spare(world, body, _SAFETY)
        blast(world, *place_of(world, body), 170, 1, knock=420)
        world.emit(Sound("alarm" if has_boss(wave) else "wave"))


def _move_on(world: World, body: int, arena: int) -> None:
    """Only the body comes along to the next arena."""
    for kind in (Foe, Husk, Shot):
        world.destroy_many(list(world.entities_with(kind)))
    ground = world.resource(Ground)
    ground.cells, ground.arena = lay_arena(world, arena), arena
    world.teleport(body, world.tiles.width / 2, world.tiles.height / 2)


def run_waves(world: World) -> None:
    run = world.resource(Run)
    if not (body := body_of(world)):
        return
    if run.offered:
        for choice in world.events(Chose):
            if choice.title.startswith(f"Wave {run.wave} "):
                world.emit(Upgraded(body, run.offered[choice.index]))
    elif run.ends:
        if world.tick >= run.ends:
            _offer_upgrades(world, body)
    else:
        _keep_the_beat(world)
        _see_if_over(world, body)


def _keep_the_beat(world: World) -> None:
    """Each job has ticks of its own."""
    length = world.ticks(BEAT)
    beats, since = divmod(world.tick - world.resource(Run).began, length)
    if since or length == 1:
        send_next(world)
    if not since:
        call_up(world, beats)
    if since == length - 1 and (rank(world, "Frost") or seconds_left(world) < 0):
        world.emit(PaceChanged())


def go_on(world: World, upgraded: Upgraded) -> None:
    run = world.resource(Run)
    run.offered = []
    take(world, upgraded.body, upgraded.name)
    _begin_wave(world, upgraded.body, run.wave + 1)


def _see_if_over(world: World, body: int) -> None:
    """What is left of a wave fights on in the next."""
    run, left = world.resource(Run), seconds_left(world)
    if has_boss(run.wave):
        if not world.count(Boss):
            run.ends = world.tick + world.ticks(_SAVOUR)
            blast(world, *place_of(world, body), world.tiles.width, 1e9)
            spare(world, body, _SAVOUR)
            _heal(world, body, 2)
            world.camera.shake(2, 0.8)
    elif left <= 0:
        _offer_upgrades(world, body)
    elif not (world.count(Foe) or _has_more_to_send(world)):
        run.ends, points = world.tick + world.ticks(0.8), int(left + 1) * _SWEEP_POINTS * run.wave
        add_score(world, body, points)
        world.emit(FloatingText(*place_of(world, body), f"Clean sweep +{points}", 0x7BE07A, 22))
        world.emit(Sound("bonus"))


def _has_more_to_send(world: World) -> bool:
    run = world.resource(Run)
    return run.sent < crowd_of(world, run.wave) or bool(world.resource(Coming).batches)


def _heal(world: World, body: int, points: int) -> None:
    health = world.get(body, Health)
    health.points = min(health.points + points, full_health(world))


def _offer_upgrades(world: World, body: int) -> None:
    run = world.resource(Run)
    form = form_of(world, run.wave + 1)
    run.offered = draw_offers(world, form)
    title = f"Wave {run.wave} is over. Next, you are the {form}."
    world.ask(body, title, [describe(world, UPGRADES[name]) for name in run.offered])


def setup(mod: Mod) -> None:
    mod.on_start(start_run)
    mod.on_event(Upgraded, go_on)
    # Before all that steers, so that a new body answers in its first tick.
    mod.add_system(run_waves, Phase.INPUT, after="read_actions", before="end_grants", needs=Endless)
