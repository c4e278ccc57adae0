"""The names of pictures and sounds, as the mod whose code is running means them."""

from collections.abc import Collection, Mapping
from contextvars import ContextVar
from typing import NamedTuple

from game.ecs.fields import NameKind
from game.util.errors import GameError, unknown


class NameScope(NamedTuple):
    """A mod's picture or sound is kept as MOD.NAME if an earlier mod has taken its name."""

    mod: str
    known: Mapping[NameKind, Collection[str]]

    def resolve(self, kind: NameKind, name: str) -> str:
        if (own := f"{self.mod}.{name}") in self.known[kind]:
            return own
        if name and name not in self.known[kind]:
            raise GameError(unknown(kind, name, self.known[kind]))
        return name

    def shorten(self, name: str) -> str:
        return name.removeprefix(f"{self.mod}.")


RUNNING_MOD: ContextVar[NameScope | None] = ContextVar("running_mod", default=None)
