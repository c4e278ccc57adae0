"""When the mouse or the right stick gives a player's command a pointer, and where."""

from collections.abc import Collection
from dataclasses import dataclass, field

from game.components import Position
from game.engine.commands import Vector
from game.engine.registry import BUILT_IN
from game.engine.world import World
from game.pieces.guns import Gun
from game.view.render.camera import Camera

_STICK_REACH = 150.0  # px from the body, at full tilt
_AIM_LASTS = 0.1  # s, between a gun's shots


@dataclass
class Mouse:
    """Places are in canvas units."""

    place: Vector | None = None  # None until it moves
    _down: dict[int, set[str]] = field(default_factory=dict)  # buttons, and their actions
    _click: tuple[Vector | None, set[str]] | None = None  # the first since the last tick

    def press(self, button: int, actions: set[str]) -> None:
        self._down[button] = actions
        self._click = self._click or (self.place, actions)

    def release(self, button: int) -> None:
        self._down.pop(button, None)

    def forget_presses(self) -> None:
        self._click = None

    def clear(self) -> None:
        self._down, self._click = {}, None

    def take(self, world: World, body: int, held: Collection[str], camera: Camera) -> Vector | None:
        """The next tick's pointer. A mouse that lies idle must not aim what a key fires."""
        place, clicked = self._click or (self.place, set())
        self._click = None
        if not clicked.union(*self._down.values()):
            is_key_firing = "fire" in held and world.has(body, Gun)
            owners = {world.registry.owners.get(("action", each), BUILT_IN) for each in held}
            if is_key_firing or not (world.is_pointer_wanted or owners - {BUILT_IN}):
                return None
        return place and camera.to_map(*place)


def stick_pointer(world: World, body: int, aim: Vector) -> Vector | None:
    at = world.find(body, Position)
    return (at.x + aim[0] * _STICK_REACH, at.y + aim[1] * _STICK_REACH) if at and any(aim) else None


class SteadyPointer:
    """Keeps a recording small: a pointer that only a gun reads has to be true only at its shots."""

    def __init__(self) -> None:
        self._pointer: Vector | None = None
        self._held: Collection[str] = ()
        self._until = 0  # tick

    def take(
        self, world: World, body: int, held: Collection[str], pointer: Vector | None
    ) -> Vector | None:
        gun = world.find(body, Gun)
        if not (gun or (pointer and world.registry.mods_with_code())):
            return None
        may_fire = gun and "fire" in held and gun.ready_at < world.tick + 1
        is_due = may_fire or world.is_pointer_wanted or world.tick >= self._until
        if is_due or held != self._held or not (pointer and self._pointer):
            self._pointer, self._held = pointer, held
            self._until = world.tick + world.ticks(_AIM_LASTS)
        return self._pointer
