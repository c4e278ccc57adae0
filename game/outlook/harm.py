"""What may kill a thing, with a player's help or without."""

from collections.abc import Iterator
from functools import cached_property

from game.components import Collider, Friction, Health, Player, Team
from game.ecs.entities import Blueprint
from game.engine.traits import Gives, Harms, Shoots, Supplies
from game.outlook.stock import NEW_BODIES, Gift, Stock, meets_walls, part


class Harm:
    def __init__(self, stock: Stock) -> None:
        self._stock = stock
        self._foes: dict[tuple[str | None, bool], bool] = {}
        self._harmful = stock.traits.kinds(Harms)

    def spares_all(self, goal: str) -> bool:
        """Whether a goal rests on deaths alone, and nothing can bring one about."""
        stock = self._stock
        if stock.traits.kinds(Supplies, goal=goal, by="touch"):
            return False
        victims = stock.possible(*stock.traits.kinds(Supplies, goal=goal, by="death"))
        first = next(victims, None)
        return first is not None and not (self.can_kill(first) or any(map(self.can_kill, victims)))

    def can_kill(self, victim: Blueprint) -> bool:
        return self.perishes(victim) or self._has_foe(_team(victim), with_players=True)

    def can_kill_unaided(self, victim: Blueprint) -> bool:
        """Whether it may die although no player gets near."""
        return self.perishes(victim) or self._has_foe(_team(victim), with_players=False)

    @cached_property
    def passes_walls(self) -> bool:
        """Whether anything harmful does."""
        harmful = self._stock.possible(*self._harmful)
        return any(Collider in each.components and not meets_walls(each) for each in harmful)

    def perishes(self, victim: Blueprint) -> bool:
        """Without being hit: of the ground, a wall, a lack of health, or its own blow."""
        health, body, stock = part(victim, Health), part(victim, Collider), self._stock
        return (
            (health is not None and health.points <= 0)
            or (body is not None and body.on_wall == "die")
            or (Friction in victim.components and stock.has_harmful_ground)
            or any(each.spent for each in stock.of(victim, Harms))
            or stock.changes.ways
            or stock.deeds.meddles_with(victim)
        )

    def _has_foe(self, own: str | None, with_players: bool) -> bool:
        if (own, with_players) not in self._foes:
            teams = self._teams(with_players)
            self._foes[own, with_players] = any(team is None or team != own for team in teams)
        return self._foes[own, with_players]

    def _teams(self, with_players: bool) -> Iterator[str | None]:
        """The team of all that is harmful, or may come to be; None is no team, or any."""
        stock, seen = self._stock, set[tuple[Blueprint, str | None]]()
        for root, _ in stock.roots(*self._harmful):
            is_players = Player in root.components or stock.has(root, Gives, *NEW_BODIES)
            waiting = [(root, _team(root))] if with_players or not is_players else []
            while waiting:
                each, team = waiting.pop()
                if stock.has(each, Harms):
                    yield team
                changes_sides = any("Team" in table for table in stock.gifts(each))
                if (changes_sides or stock.has(each, *NEW_BODIES)) and stock.any_has(Harms):
                    yield None
                shots = {gun.prefab for gun in stock.of(each, Shoots)}
                for child, _ in stock.children(each):
                    inherits = child.prefab in shots and (team or isinstance(each, Gift))
                    if (made := (child, team if inherits else _team(child))) not in seen:
                        seen.add(made)
                        waiting.append(made)


def _team(blueprint: Blueprint) -> str | None:
    team = part(blueprint, Team)
    return team.name if team else None
