"""The best runs and each day's best, kept by profile. They show before a run and after it."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from game.api import Died, Draw, Mod, Phase, Player, World, seat_of

from .run import Endless, Run

_BEST_KEPT, _DAYS_KEPT, _SHOWN = 10, 366, 8
_WIDTH, _ROW, _EDGE = 226, 30, 12  # screen units
_INK, _MUTED, _GOLD = 0x0B0E18, 0xA9B4CC, 0xFFD22E


@dataclass
class Result:
    run: int = 0  # how many had been begun
    score: int = 0
    wave: int = 0
    seed: int = 0  # of a daily run, its date


@dataclass
class Scores:
    runs: int = 0
    best: list[Result] = field(default_factory=list)  # highest first
    days: list[Result] = field(default_factory=list)  # latest first


def _is_daily(world: World) -> bool:
    return world.level.settings.seed == "daily"


def _record(world: World) -> Result:
    """A run's row is kept up as it goes, so that it counts even if the player walks away."""
    scores = world.profile(Scores)
    now = Result(scores.runs, seat_of(world, 1).score, world.resource(Run).wave, world.seed)
    if now.score:
        rows = [*(each for each in scores.best if each.run != now.run), now]
        scores.best = sorted(rows, key=lambda each: -each.score)[:_BEST_KEPT]
    if now.score and _is_daily(world):
        days = {each.seed: each for each in scores.days}
        days[now.seed] = max(days.get(now.seed, now), now, key=lambda each: each.score)
        scores.days = sorted(days.values(), key=lambda each: -each.seed)[:_DAYS_KEPT]
    return now


def keep_score(world: World) -> None:
    world.profile(Scores).runs += world.tick == 0
    if world.tick % world.ticks(1) == 0:
        _record(world)


def end_run(world: World) -> None:
    for death in world.events(Died):
        if world.has(death.entity, Player):
            now, best = _record(world), world.profile(Scores).best
            place = best.index(now) + 1 if now in best else 0
            verdict = f" Your best is {best[0].score:,}." if best else ""
            if place:
                verdict = f" Number {place} of your runs." if place > 1 else " Your best run yet!"
            slain = f"{world.resource(Run).slain:,} slain"
            cause = f" by {death.cause}" if death.cause else ""
            world.lose(f"Killed{cause} in wave {now.wave}, with {slain}.{verdict}")


def _day_of(result: Result) -> str:
    with suppress(ValueError):  # a daily level can be given any seed
        day = date.fromisoformat(str(result.seed))
        return f"{day.day} {day:%b}"
    return "–"


def draw_tables(world: World, draw: Draw) -> None:
    """At the sides, clear of the body at the start and of the result at the end."""
    if world.tick == 0 or world.status != "playing":
        scores = world.profile(Scores)
        this = scores.runs if world.tick else -1
        best = [(str(place), each) for place, each in enumerate(scores.best, start=1)]
        _draw_table(draw, _EDGE, "Best runs", best, this)
        days = [(_day_of(each), each) for each in scores.days]
        _draw_table(draw, draw.width - _WIDTH - _EDGE, "Daily bests", days, this)


def _draw_table(
    draw: Draw, left: float, title: str, rows: list[tuple[str, Result]], this_run: int
) -> None:
    height = 62 + _ROW * max(len(rows[:_SHOWN]), 1)
    top = (draw.height - height) / 2 - 40
    draw.rect(left, top, _WIDTH, height, corner=14, colour=_INK, opacity=0.85)
    draw.text(left + _WIDTH / 2, top + 26, title, size=22, colour=_GOLD)
    if not rows:
        draw.text(left + _WIDTH / 2, top + 64, "None yet", size=17, colour=_MUTED)
    for number, (label, result) in enumerate(rows[:_SHOWN]):
        y, colour = top + 64 + _ROW * number, _GOLD if result.run == this_run else 0xFFFFFF
        draw.text(left + 14, y, label, size=16, align="left", colour=colour)
        draw.text(left + 70, y, f"wave {result.wave}", size=14, align="left", colour=_MUTED)
        draw.text(left + _WIDTH - 14, y, f"{result.score:,}", size=17, align="right", colour=colour)


def setup(mod: Mod) -> None:
    mod.add_profile(Scores)
    for system in (keep_score, end_run):
        mod.add_system(
            system, Phase.SPAWN, after="count_the_slain", before="remove_dead", needs=Endless
        )
    mod.add_drawing(draw_tables, space="screen", needs=Endless)
