"""What a level says: through a rule's `say`, or on a sign."""

from dataclasses import dataclass

from game.components import Position
from game.ecs.fields import bookkeeping, look
from game.engine.mod import Mod
from game.engine.readout import Readout
from game.engine.world import World
from game.level.rules import PLAYERS
from game.systems.tags import tagged
from game.util.limits import DISTANCE, DURATION

_GLANCE, _A_CHARACTER = 2.0, 0.05  # s that reading takes
_MOST_KEPT = 200  # of all that was said
_MOST_SHOWN = 3
_SIGN_TINT = 0xFFC93C


@dataclass
class Sign:
    """Shows its text while a player is near."""

    text: str = look("", "What it says.")
    reach: float = look(48.0, "How near, from centre to centre.", "px", low=0, high=DISTANCE)


@dataclass(frozen=True)
class Saying:
    say: str = look("", "The text.")
    seconds: float = look(
        0.0, "How long it shows; 0 goes by its length.", "s", low=0, high=DURATION
    )


@dataclass(frozen=True)
class Said:
    """A rule said something."""

    text: str


@dataclass
class Speech:
    said: list[str] = bookkeeping(list)
    showing: list[tuple[str, int]] = bookkeeping(list)  # each until a tick


def say(world: World, line: Saying) -> None:
    """Shows that text for a while. `run` lists it under `said`."""
    speech = world.resource(Speech)
    until = world.tick + world.ticks(line.seconds or _GLANCE + _A_CHARACTER * len(line.say))
    others = [each for each in speech.showing if each[0] != line.say and each[1] >= world.tick]
    speech.said = [*speech.said, line.say][-_MOST_KEPT:]
    speech.showing = [*others, (line.say, until)][-_MOST_SHOWN:]
    world.emit(Said(line.say))


def signs_in_reach(world: World) -> list[str]:
    """The text of the nearest sign to each person."""
    texts = []
    for body in tagged(world, PLAYERS) if world.count(Sign) else ():
        if at := world.find(body, Position):
            in_reach = [
                (gap, sign.text)
                for _, (sign, place) in world.query(Sign, Position)
                if (gap := (place.x - at.x) ** 2 + (place.y - at.y) ** 2) <= sign.reach**2
            ]
            texts += [min(in_reach)[1]] if in_reach else []
    return list(dict.fromkeys(filter(None, texts)))


def show_speech(world: World) -> list[Readout]:
    said = [text for text, until in world.resource(Speech).showing if text and world.tick <= until]
    signs = [Readout(text, "sign", _SIGN_TINT, style="caption") for text in signs_in_reach(world)]
    return [*(Readout(text, style="caption") for text in said), *signs]


def setup(mod: Mod) -> None:
    mod.add_component(Sign)
    mod.add_effect("say", say, Saying, is_look=True)
    mod.add_readout("Speech", show_speech)
