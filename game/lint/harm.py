"""What may kill an enemy, with a player's help or without."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from game.components import Collider, Friction, Health, Player, Team
from game.ecs.entities import Blueprint
from game.lint.things import Things, gifts_of, has_or_gives, meets_walls, part, prefabs_named
from game.pieces.damage import Damage
from game.pieces.grants import Grant
from game.pieces.guns import Gun
from game.pieces.pads import BodyPad


class Harm:
    def __init__(self, things: Things) -> None:
        self._things = things

    def can_kill(self, victim: Blueprint) -> bool:
        return self.perishes(victim) or _has_foe(victim, self._all_teams)

    def can_kill_unaided(self, victim: Blueprint) -> bool:
        """Whether it may die although no player gets near."""
        return self.perishes(victim) or _has_foe(victim, self._wild_teams)

    @cached_property
    def passes_walls(self) -> bool:
        """Whether anything harmful does."""
        harmful = (each for each in self._things.possible if Damage in each.components)
        return any(Collider in each.components and not meets_walls(each) for each in harmful)

    def perishes(self, victim: Blueprint) -> bool:
        """Without being touched: of the ground, a wall, or a lack of health."""
        health, body = part(victim, Health), part(victim, Collider)
        return (
            (health is not None and health.points <= 0)
            or (body is not None and body.on_wall == "die")
            or (Friction in victim.components and self._has_harmful_ground)
        )

    @cached_property
    def _has_harmful_ground(self) -> bool:
        level = self._things.level
        return any(kind.damage and tile in level.tiles for tile, kind in level.tile_kinds.items())

    @cached_property
    def _all_teams(self) -> set[str | None]:
        return set(self._teams_of(blueprint for blueprint, _ in self._things.groups()))

    @cached_property
    def _wild_teams(self) -> set[str | None]:
        placed = (blueprint for blueprint, _ in self._things.groups())
        return set(
            self._teams_of(
                each for each in placed if not has_or_gives(each, Player, Grant, BodyPad)
            )
        )

    def _teams_of(self, placed: Iterable[Blueprint]) -> Iterator[str | None]:
        """The team of all that is harmful and may come of these; None is no team, or any."""
        prefabs = self._things.level.prefabs
        waiting = [(each, _team(each)) for each in placed]
        seen: set[tuple[str, str | None]] = set()
        while waiting:
            each, team = waiting.pop()
            if Damage in each.components:
                yield team
            if gifts_of(each).keys() & {"Damage", "Gun", "Team"} or BodyPad in each.components:
                yield from [None] * self._things.any_has(Damage)
            names, gun = prefabs_named(each), part(each, Gun)
            made = []
            if gun and team is not None and gun.shot in names:  # a shot takes its shooter's team
                names.remove(gun.shot)
                made.append((gun.shot, team))
            unseen = {*made, *((name, _team(prefabs[name])) for name in names if name in prefabs)}
            waiting += [(prefabs[name], of) for name, of in unseen - seen if name in prefabs]
            seen |= unseen


def _team(blueprint: Blueprint) -> str | None:
    team = part(blueprint, Team)
    return team.name if team else None


def _has_foe(victim: Blueprint, teams: set[str | None]) -> bool:
    return any(team is None or team != _team(victim) for team in teams)
