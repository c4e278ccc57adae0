"""Programs that are put together from the files in assets/shaders."""

from collections.abc import Mapping, Sequence
from typing import Any

from arcade import ArcadeContext

from game.util.folders import ASSETS


def link(
    ctx: ArcadeContext,
    vertex: Sequence[str],
    fragment: Sequence[str],
    slots: Mapping[str, int],
    defines: str = "",
) -> Any:
    """Each stage is its files in order. `slots` has textures' units and blocks' bindings."""
    program: Any = ctx.program(
        vertex_shader=_source(vertex, defines), fragment_shader=_source(fragment, defines)
    )
    for name, slot in slots.items():
        program.set_uniform_safe(name, slot)  # a driver drops those that are not used
    return program


def _source(files: Sequence[str], defines: str) -> str:
    texts = [(ASSETS / "shaders" / file).read_text(encoding="utf-8") for file in files]
    return "\n".join(["#version 330", defines, *texts])


def blend(ctx: ArcadeContext, factors: tuple[int, int] | None) -> None:
    """Of what is drawn next, and of what is there. With None, the one replaces the other."""
    (ctx.enable if factors else ctx.disable)(ctx.BLEND)
    if factors:
        ctx.blend_func = factors
