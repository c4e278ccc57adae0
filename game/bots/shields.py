"""When a shield is worth fetching: harm bars the way, and would outlast the one that is on."""

from dataclasses import dataclass, replace
from math import inf

from game.bots.body import shielded_for
from game.components import Position
from game.engine.traits import Gives, Resists
from game.engine.world import World
from game.util.trig import hypot

_PACE = 0.6  # of its top speed, that a body can count on
_TOP_UP = 240.0  # px that it goes out of its way while it still has a shield
_SAME_PLACE = 80.0  # px


@dataclass(frozen=True)
class Shielding:
    is_needed: bool = False
    seconds: float = 0.0  # that were left when it last looked
    # Where it has taken one since it was last without. Turning back for those would never end.
    sources: tuple[tuple[float, float], ...] = ()

    def updated(self, world: World, body: int) -> "Shielding":
        seconds, here = shielded_for(world, body), world.get(body, Position)
        if seconds > self.seconds:
            return Shielding(False, seconds, (*self.sources, (here.x, here.y)))
        return Shielding(self.is_needed, seconds, self.sources if seconds else ())

    def facing(self, harm: float, speed: float) -> "Shielding":
        """`harm` is the px of route until the last harm on it is behind the body."""
        return replace(self, is_needed=harm > self.seconds * speed * _PACE)

    def pickups(self, world: World, body: int) -> list[int]:
        """The shields that would be of use."""
        here, registry = world.get(body, Position), world.registry
        names = list(map(registry.definitions.name_of, registry.traits.kinds(Resists, least=inf)))
        return [
            entity
            for entity, pickup in registry.traits.each(world, Gives)
            if any(pickup.components.get(name, False) is not False for name in names)
            and (at := world.find(entity, Position))
            and (not self.seconds or hypot(at.x - here.x, at.y - here.y) < _TOP_UP)
            and all(hypot(at.x - x, at.y - y) > _SAME_PLACE for x, y in self.sources)
        ]
