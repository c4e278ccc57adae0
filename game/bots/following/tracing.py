"""The route of a level: its own file, or else one traced from its replay."""

from game.bots.following.route_file import Plan, parse_route, read_route
from game.bots.progress import players_of
from game.engine.commands import NO_COMMAND, as_command
from game.loading import LoadedLevel
from game.replay.file import Replay
from game.systems.seats import vitals_of

_SPACING = 0.5  # s between the places of a traced route


def plan_for(loaded: LoadedLevel, replay: Replay | None) -> Plan:
    path = loaded.source.path.with_suffix(".route")
    return read_route(path) if path.exists() else parse_route(traced(loaded, replay), path)


def traced(loaded: LoadedLevel, replay: Replay | None) -> str:
    """A run without a change of form is left to the bots. Any other is gone over place by place."""
    world = loaded.new_world(replay.seed if replay else 0)
    players, lines, last = players_of(world), [], dict[int, str]()
    commands = (
        as_command(each) for _, given in (replay.runs if replay else ()) for each in given.values()
    )
    for given in replay if replay and any(each.morph for each in commands) else ():
        for player in players:
            command, at = as_command(given.get(player, NO_COMMAND)), vitals_of(world, player)
            column, row = world.tiles.cell_at(at.x, at.y)
            go = f"{player}: go {column},{row}{' firing' * ('fire' in command.buttons)}"
            if command.morph:
                aim = command.pointer and " at {},{}".format(*world.tiles.cell_at(*command.pointer))
                lines += [go, f"{player}: morph {command.morph}{aim or ''}"]
            elif world.tick % world.ticks(_SPACING) == 0 and go != last.get(player):
                lines.append(f"{go} within 0.8")
                last[player] = go
        world.step(given)
    return "\n".join([*lines, *(f"{player}: play" for player in players)])
