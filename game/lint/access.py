"""What the players can get at, and why not."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from game.ecs.entities import Blueprint
from game.engine.traits import Supplies, Teleports
from game.level.model import Spawn
from game.lint.exploring import Exploration
from game.lint.things import Things, shape_of
from game.lint.tiles import doors_in_walls
from game.outlook.harm import Harm
from game.outlook.passage import may_appear_anywhere
from game.outlook.stock import moves

_MOST_NAMED = 3  # doors in one message


class Access:
    """Explores only once there is something to ask about."""

    def __init__(self, things: Things) -> None:
        self._things, self.harm = things, Harm(things)

    @cached_property
    def _by_body(self) -> Exploration:
        return Exploration(self._things)

    @cached_property
    def _by_point(self) -> Exploration:
        return Exploration(self._things, as_a_point=True)

    @cached_property
    def _by_doorways(self) -> tuple[Exploration, str] | None:
        """As if the doors that stand in walls had floor under them, and which those are."""
        things = self._things
        if not (doors := doors_in_walls(things)):
            return None
        exploration = Exploration(things.without_walls_under(doors), as_a_point=True)
        met = [things.label(each) for each in doors if exploration.reaches(each)]
        named = " and ".join(met[:_MOST_NAMED]) + " and more" * (len(met) > _MOST_NAMED)
        return exploration, f"{named} {'stand in walls' if met[1:] else 'stands in a wall'}"

    @cached_property
    def _is_unknown(self) -> bool:
        """Where players arrive during play, or none starts in the open, which is reported."""
        things = self._things
        if any(may_appear_anywhere(things, each) for each, _ in things.roots()):
            return True
        by_mods = (each for root in things.unseen_makers for each in things.family(root))
        if things.changes.ways or any(things.has(e, Teleports) or moves(e) for e in by_mods):
            return True
        cells = (things.cell_of(spawn) for spawn in things.players)
        return not any(things.is_on_map(cell) and not things.walls[cell[::-1]] for cell in cells)

    @cached_property
    def closed_off(self) -> dict[Spawn, str]:
        """What supplies any goal, and why no player can get at it. Gates are judged as a whole."""
        things, found = self._things, dict[Spawn, str]()
        for blueprint, spawns in things.groups.items():
            supplies = supplies_from(things, blueprint)
            ways = {each.by for each in supplies}
            if ways and "knockout" not in ways and all(each.step is None for each in supplies):
                obstacles = [(each, self.obstacle(each, "death" in ways)) for each in spawns]
                closed = [(spawn, obstacle) for spawn, obstacle in obstacles if obstacle]
                if blueprint not in things.scattered:
                    found.update(closed)
                elif len(closed) == len(spawns):
                    found.update(closed[:1])
        return found

    def supply(self, goal: str) -> float:
        """At most how much can be had for a goal, without what is closed off."""
        things, total = self._things, 0.0
        lost = Counter(spawn.blueprint for spawn in self.closed_off)
        for blueprint, count in things.roots(*things.traits.kinds(Supplies, goal=goal)):
            family = things.family(blueprint)
            victims = (each for each in family if things.has(each, Supplies, goal=goal, by="death"))
            if lost[blueprint] and not any(map(self.harm.can_kill_unaided, victims)):
                count = count - lost[blueprint] if blueprint in things.at_start else 0
            total += count and count * things.supply(blueprint, goal)  # 0 × inf is not a number
        return total

    def usable(self) -> Iterable[Blueprint]:
        """The keys, switches and pickups that may be taken or worked."""
        things = self._things
        if self._is_unknown:
            return things.possible(*things.registry.definitions.components.values())
        return self._by_body.taken

    def obstacle(self, spawn: Spawn, is_victim: bool = False) -> str:
        """Why no player can get at it, or ""."""
        if self._is_unknown or self._by_body.reaches(spawn):
            return ""
        if is_victim and self.harm.passes_walls:
            return ""
        if not self._by_point.reaches(spawn):
            if self._by_doorways and self._by_doorways[0].reaches(spawn):
                return self._by_doorways[1]
            return "walls, shut doors or solid things close it off"
        if is_victim or any(map(moves, self._things.family(spawn.blueprint))):
            return ""  # a shot may get in, or it may come out
        width = 2 * min(min(shape_of(each.blueprint).reach) for each in self._things.players)
        return f"every way to it has a gap narrower than the body, which is {width:g} px wide"


def supplies_from(things: Things, blueprint: Blueprint) -> list[Supplies]:
    return [each for member in things.family(blueprint) for each in things.of(member, Supplies)]
