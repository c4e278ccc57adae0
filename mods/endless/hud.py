"""The wave, the combo, the upgrades so far, and how to fight in the new body."""

from math import ceil

from game.api import Boss, Draw, Mod, Readout, Sprite, World

from .arenas import STYLES, style_number
from .blows import place_of
from .combos import LASTS, Combo
from .foes import Foe
from .run import Endless, Run, rules_of
from .sending import BOSS_EVERY, has_boss
from .upgrades import UPGRADES
from .waves import arena_of, seconds_left

_TIPS = {
    "endless_gunship": "It aims by itself. Roll through trouble.",
    "endless_snake": "Close a loop round them. Sprint to break out.",
    "endless_car": "Stay fast, and mow them down.",
    "endless_walker": "Let them come to the hammer. Dash through.",
}
_BANNER = 3.5  # s
_INK, _GOLD = 0x0B0E18, 0xFFD22E
_ICON, _INSET = 34, 90  # screen units


def show_wave(world: World) -> list[Readout]:
    if not world.count(Endless):
        return []
    run, combo, left = world.resource(Run), world.resource(Combo), max(seconds_left(world), 0)
    clock, share = f"{ceil(left)} s", left / rules_of(world).seconds
    if has_boss(run.wave):
        clock, share = "slay the boss", 1.0
    foes = world.count(Foe)
    chips = [
        Readout(f"Wave {run.wave}: {clock}", "ui/waves", share=share),
        Readout(f"{foes if foes < 200 else round(foes, -2):,}", "ui/skull"),
    ]
    if combo.times > 1:
        share = max(combo.ends - world.tick, 0) * world.dt / LASTS
        chips.append(Readout(f"Combo ×{combo.times}", "ui/star", _GOLD, share))
    return chips


def draw_upgrades(world: World, draw: Draw) -> None:
    ranks = world.resource(Run).ranks
    for number, (name, rank) in enumerate(ranks.items()):
        x, y = 32 + number * (_ICON + 6), draw.height - 30
        draw.circle(x, y, _ICON / 2 + 1, colour=_INK, opacity=0.75)
        draw.image(x, y, UPGRADES[name].icon, width=_ICON - 10)
        if rank > 1:
            draw.text(x + 12, y + 12, str(rank), size=15, colour=_GOLD)


def draw_banner(world: World, draw: Draw) -> None:
    if not (world.tick and draw.viewer and world.status == "playing"):
        return
    run = world.resource(Run)
    if (left := _BANNER - (world.tick - run.began) * world.dt) > 0:
        title, opacity, x = f"Wave {run.wave}", min(2 * left, 1), draw.width / 2
        if run.wave % BOSS_EVERY == 1:
            title += f": {STYLES[style_number(world, arena_of(run.wave))].name}"
        draw.rect(x - 250, 84, 500, 86, corner=18, colour=_INK, opacity=0.7 * opacity)
        draw.text(x, 114, title, size=34, colour=_GOLD, opacity=opacity)
        tip = _TIPS.get(world.prefab_of(draw.viewer) or "", "")
        draw.text(x, 150, tip, size=19, opacity=opacity)


def point_to_bosses(world: World, draw: Draw) -> None:
    for boss in world.entities_with(Boss):
        x, y = draw.to_screen(*place_of(world, boss))
        if not (0 < x < draw.width and 0 < y < draw.height):
            x, y = min(max(x, 40), draw.width - 40), min(max(y, _INSET), draw.height - _INSET)
            draw.circle(x, y, 22, colour=_INK, opacity=0.8)
            draw.image(x, y, world.get(boss, Sprite).image, width=38)


def setup(mod: Mod) -> None:
    mod.add_readout("Wave", show_wave)
    for drawing in (draw_upgrades, draw_banner, point_to_bosses):
        mod.add_drawing(drawing, space="screen", needs=Endless)
