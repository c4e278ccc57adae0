"""Playing a run's actions again, to learn what the mods had to do with it."""

from collections.abc import Iterable, Iterator
from dataclasses import astuple, replace

from game.engine.commands import BUILT_IN_SPECIAL, SPECIAL, Commands, as_command
from game.engine.world import World
from game.loading import LoadedLevel, load_level
from game.modding.finding import name_of_chosen
from game.replay.file import Replay
from game.replay.recording import sealed
from game.systems.seats import Seats, total_score, vitals_of
from game.util.errors import GameError


def without_extra_mods(loaded: LoadedLevel, run: Replay) -> tuple[LoadedLevel, Replay] | None:
    """The level as it ships and the same run on it, if that ends just as it did with them."""
    try:
        plain = load_level(loaded.source, [m for m in loaded.chosen_mods if _is_needed(loaded, m)])
        plain = plain.starting_with(run.kept_values)
        world, actions = plain.new_world(run.seed), Replay()
        for commands in run:
            if world.status != "playing":
                break
            commands = _with_known_buttons(commands, world)
            actions.append(commands)
            world.step(commands)
    except GameError:  # the level uses what those mods add
        return None
    is_same = (world.status, world.tick, total_score(world)) == (run.status, run.ticks, run.score)
    return (plain, sealed(actions, plain, world)) if is_same and not world.guard.faults else None


def _is_needed(loaded: LoadedLevel, chosen: str) -> bool:
    """A path may stand in for a mod that the level names."""
    return name_of_chosen(chosen) in loaded.level.settings.mods


def _with_known_buttons(commands: Commands, world: World) -> Commands:
    known = {*world.registry.actions, SPECIAL, BUILT_IN_SPECIAL}
    given = {player: as_command(each) for player, each in commands.items()}
    return {
        player: replace(each, buttons=tuple(name for name in each.buttons if name in known))
        for player, each in given.items()
    }


def compare_two_runs(loaded: LoadedLevel, seed: int, actions: Iterable[Commands]) -> Iterator[str]:
    """Yields "" after each tick, or at last why the same actions did not give the same run."""
    mods = sorted(loaded.mods.registry.mods_with_code())
    actions, course = list(actions), dict[int, object]()
    for _ in range(2 if mods else 0):  # in turn, since a mod may seed a generator as it starts
        world = loaded.reload().new_world(seed)
        for commands in actions:
            if world.status != "playing":
                break
            world.step(commands)
            seen = _as_players_see(world)
            if course.setdefault(world.tick, seen) != seen:
                names = " or ".join(f'"{name}"' for name in mods)
                yield (
                    f"The mod {names} is not deterministic: the same keys gave two different runs "
                    f"by tick {world.tick}, so no replay would hold. Take chance from world.random "
                    "and time from world.tick, and keep state in a resource or a profile."
                )
                return
            yield ""


def _as_players_see(world: World) -> object:
    players = [astuple(vitals_of(world, number)) for number in world.resource(Seats).by_number]
    return world.status, total_score(world), players
