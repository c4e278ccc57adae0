"""Programs that are put together from the files in assets/shaders."""

from collections.abc import Mapping, Sequence
from typing import Any

from arcade import ArcadeContext

from game.util.folders import ASSETS


class Program:
    """It knows what its uniforms hold, since setting one costs more than comparing it."""

    def __init__(self, linked: Any) -> None:
        self.linked = linked
        self._values: dict[str, object] = {}

    @classmethod
    def of_files(
        cls,
        ctx: ArcadeContext,
        vertex: Sequence[str],
        fragment: Sequence[str],
        slots: Mapping[str, int],
        defines: str = "",
    ) -> "Program":
        """Each stage is its files in order. `slots` has textures' units and blocks' bindings."""
        sources = _source(["corners.glsl", *vertex], defines), _source(fragment, defines)
        program = cls(ctx.program(vertex_shader=sources[0], fragment_shader=sources[1]))
        program.set(**slots)
        return program

    def set(self, **values: object) -> None:
        for name, value in values.items():
            if self._values.get(name) != value:
                self._values[name] = value
                self.linked.set_uniform_safe(name, value)  # a driver drops those that are not used


def _source(files: Sequence[str], defines: str) -> str:
    texts = [
        (ASSETS / "shaders" / file).read_text(encoding="utf-8") for file in ["common.glsl", *files]
    ]
    return "\n".join(["#version 330", defines, *texts])
