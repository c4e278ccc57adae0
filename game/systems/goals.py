"""Counting progress, and ending the level."""

from math import ceil, inf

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
from game.ecs.schedule import Phase
from game.engine.events import PassedGate
from game.engine.mod import Mod
from game.engine.registry import Standing
from game.engine.world import World
from game.systems.interruption import are_touching
from game.systems.players import Seats
from game.systems.respawning import Returns, players_left
from game.systems.tally import Advanced, Fell, Tally, counts_for_people, latest_advance
from game.systems.trail import segments_of
from game.systems.waves import still_to_come


def count_progress(world: World) -> None:
    if world.status == "playing":
        world.resource(Tally).at_exit = _is_at_exit(world, until=inf)


def _is_at_exit(world: World, until: float) -> bool:
    """An exit that was passed before the other goals were met does not count."""
    opened_at = latest_advance(world)
    for time, body, way_out in world.timed_contacts(Player, Exit):
        if time < until and counts_for_people(world, body):
            # One that was entered too early counts for a body that stays in it.
            stays_until = opened_at if time == 0.0 else min(until, 1.0)
            if time >= opened_at or are_touching(world, body, way_out, stays_until):
                return True
    return False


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
    seats = world.resource(Seats)
    at_death = (seats.by_number[number].last.length for number in seats.people)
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


def is_met_for_people(world: World, standing: Standing) -> bool:
    """Met, and not by a rival. Rivals count only where nobody else plays."""
    people = world.resource(Seats).people
    return standing.met and (standing.winner in (0, *people) or not people)


def judge_early(world: World, time: float) -> None:
    """End the level if it was won before this moment of the tick, whatever comes after it."""
    tally = world.resource(Tally)
    tally.at_exit = _is_at_exit(world, until=time)
    if (tally.at_exit or world.events(Advanced)) and latest_advance(world) < time:
        _award(world, world.standings())


def _award(world: World, standings: dict[str, Standing]) -> None:
    can_be_won = standings.keys() - world.registry.limit_goals
    if world.status == "playing" and can_be_won and all(each.met for each in standings.values()):
        deciding = max(standings.values(), key=lambda standing: standing.winner)
        world.resource(Seats).winner = deciding.winner
        if is_met_for_people(world, deciding):
            world.win()
        elif _anyone_is_left(world):
            world.lose(f"Player {deciding.winner} got there first.")


def end_level(world: World) -> None:
    standings, seats = world.standings(), world.resource(Seats)
    last_fall = max((fall.time for fall in world.events(Fell)), default=inf)
    if latest_advance(world) <= last_fall or _anyone_is_left(world):
        _award(world, standings)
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
    mod.add_system(count_progress, Phase.RULES)
    mod.add_system(end_level, Phase.SPAWN)
