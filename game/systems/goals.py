"""Counting progress, and ending the level."""

from dataclasses import dataclass
from math import ceil

import esper

from game.components import (
    Checkpoint,
    Enemy,
    Exit,
    Food,
    Gun,
    Player,
    Racer,
    Respawn,
    Spawner,
    Waves,
)
from game.ecs.fields import bookkeeping
from game.ecs.schedule import Phase
from game.engine.events import Ate, Died, PassedGate
from game.engine.mod import Mod
from game.engine.registry import Standing
from game.engine.world import World
from game.systems.players import Seats, add_score
from game.systems.respawning import Returns, players_left
from game.systems.trail import segments_of
from game.systems.waves import still_to_come


@dataclass
class Tally:
    collected: int = bookkeeping(0)
    destroyed: int = bookkeeping(0)
    at_exit: bool = bookkeeping(False)  # in this tick


def count_progress(world: World) -> None:
    tally = world.resource(Tally)
    tally.collected += sum(_counts(world, meal.eater) for meal in world.events(Ate))
    tally.at_exit = any(_counts(world, body) for body, _ in world.contacts_between(Player, Exit))


def _counts(world: World, body: int) -> bool:
    """What a rival does brings the others no nearer to their goal."""
    player = world.find(body, Player)
    return player is None or player.bot == "none"


def count_kill(world: World, enemy: int) -> None:
    """An enemy that merely left the map, or expired, has not died."""
    for death in world.events(Died):
        if death.entity == enemy:
            world.resource(Tally).destroyed += 1
            add_score(world, death.killer or 0, world.get(enemy, Enemy).points)


def judge_collect(world: World, count: int) -> Standing:
    done = world.resource(Tally).collected
    lost = "There is not enough food left." if _runs_short(world, Food, done, count) else ""
    return Standing(done >= count, f"Collect {min(done, count)} / {count}", lost)


def judge_destroy(world: World, count: int) -> Standing:
    done = world.resource(Tally).destroyed
    lost = "There are not enough enemies left." if _runs_short(world, Enemy, done, count) else ""
    return Standing(done >= count, f"Destroy {min(done, count)} / {count}", lost)


def judge_laps(world: World, count: int) -> Standing:
    racers = dict(esper.get_components(Player, Racer))
    done = max((racer.laps for player, racer in racers.values() if player.bot == "none"), default=0)
    # Of those who finish within one tick, the first over the line wins.
    in_order = [*(gate.racer for gate in world.events(PassedGate) if gate.ends_lap), *racers]
    finished = {body: each.number for body, (each, racer) in racers.items() if racer.laps >= count}
    winner = next((finished[body] for body in in_order if body in finished), 0)
    lost = "There are no checkpoints." if _runs_short(world, Checkpoint, 0, 1) else ""
    return Standing(bool(finished), f"Laps {min(done, count)} / {count}", lost, winner)


def judge_length(world: World, length: int) -> Standing:
    lengths = (
        len(segments_of(world, body))
        for body, player in esper.get_component(Player)
        if player.bot == "none"
    )
    at_death = (seat.last.length for seat in world.resource(Seats).by_number.values())
    done = max(lengths, default=max(at_death, default=0))
    return Standing(done >= length, f"Grow {min(done, length)} / {length}")


def judge_reach(world: World, _: bool) -> Standing:
    lost = "There is no exit." if _runs_short(world, Exit, 0, 1) else ""
    return Standing(world.resource(Tally).at_exit, "Reach the exit", lost)


def judge_survive(world: World, seconds: float) -> Standing:
    left = seconds - world.time - 1e-9
    is_met = left <= 0 and _anyone_is_left(world)
    return Standing(is_met, f"Survive {max(ceil(left), 0)} s")


def judge_time_limit(world: World, seconds: float) -> Standing:
    left = seconds - world.time - 1e-9
    return Standing(True, f"Time left {max(ceil(left), 0)} s", "Time ran out." if left <= 0 else "")


def _runs_short(world: World, kind: type, done: int, needed: int) -> bool:
    """Whether too few things with this component are left, and nothing can bring more."""
    left = world.count(kind)
    # A level that is short from the start is `check`'s business, until something happens.
    if done + left >= needed or (left and not done) or world.registry.mods:
        return False
    return not (_may_be_made(world, kind) or _may_come_back(world, kind))


def _may_be_made(world: World, kind: type) -> bool:
    """By a spawner, a wave or a gun; or by one of those that is itself yet to be made."""
    made = [spawner.prefab for _, spawner in esper.get_component(Spawner) if spawner.times]
    made += [name for _, waves in esper.get_component(Waves) for name in still_to_come(waves)]
    made += [gun.shot for _, gun in esper.get_component(Gun)]
    prefabs, sources = world.level.prefabs, {kind, Spawner, Waves, Gun}
    return any(sources & prefabs[name].components.keys() for name in made if name in prefabs)


def _may_come_back(world: World, kind: type) -> bool:
    if any(respawn.times for _, (_, respawn) in esper.get_components(kind, Respawn)):
        return True
    return any(each.find(kind) or each.find(Spawner) for each in world.resource(Returns).waiting)


def _anyone_is_left(world: World) -> bool:
    """Rivals count only where nobody else plays."""
    left, people = players_left(world), world.resource(Seats).people
    return any(number in people or not people for number in left)


def end_level(world: World) -> None:
    standings, seats = world.standings(), world.resource(Seats)
    can_be_won = standings.keys() - world.registry.limit_goals
    if can_be_won and all(standing.met for standing in standings.values()):
        seats.winner = max(standing.winner for standing in standings.values())
        if seats.winner in (0, *seats.people) or not seats.people:
            world.win()
        elif _anyone_is_left(world):
            world.lose(f"Player {seats.winner} got there first.")
    if seats.by_number and not _anyone_is_left(world):
        causes = (seats.by_number[number].cause_of_death for number in seats.people)
        cause = next(filter(None, causes), "")
        world.lose(f"You were killed by {cause}." if cause else "You died.")
    for standing in standings.values():
        if standing.lost:
            world.lose(standing.lost)


def setup(mod: Mod) -> None:
    mod.add_component(Exit)
    mod.add_goal("collect", judge_collect)
    mod.add_goal("destroy", judge_destroy)
    mod.add_goal("laps", judge_laps)
    mod.add_goal("length", judge_length)
    mod.add_goal("reach", judge_reach, bool)
    mod.add_goal("survive", judge_survive, float)
    mod.add_goal("time_limit", judge_time_limit, float, is_limit=True)
    mod.on_removal(Enemy, count_kill)
    mod.add_system(count_progress, Phase.RULES)
    mod.add_system(end_level, Phase.SPAWN)
