"""sidewinder import"""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.cli import options

if TYPE_CHECKING:
    from game.level.model import Level


def _tile_numbers(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> list[range]:
    ranges = []
    for item in ",".join(given).replace(",", " ").split():
        found = re.fullmatch(r"(-1|[0-9]{1,10})(?:-([0-9]{1,10}))?", item)
        if not found or int(found[2] or found[1]) < int(found[1]):
            raise click.BadParameter(f'"{item}" is not a tile number or a range. Write 1,4,10-19.')
        ranges.append(range(int(found[1]), int(found[2] or found[1]) + 1))
    return ranges


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option(
    "-o", "--output", required=True, type=click.Path(path_type=Path), metavar="LEVEL.toml"
)
@click.option(
    "--solid", multiple=True, callback=_tile_numbers, metavar="IDS", help="Walls, as in 1,4,10-19."
)
@click.option("--solid-layer", multiple=True, metavar="NAME", help="A Tiled layer of walls.")
@click.option("--force", is_flag=True, help="Replace LEVEL.toml if it exists.")
@options.mods
def command(
    file: Path,
    output: Path,
    solid: list[range],
    solid_layer: tuple[str, ...],
    force: bool,
    mods: tuple[str, ...],
) -> None:
    """Convert a Tiled map or a bare tile array into a level."""
    from game.level.importing import Options
    from game.level.importing.writing import copy_pictures, level_text
    from game.level.source import Source
    from game.loading import load_level
    from game.util import limits
    from game.util.files import FileError, write_atomically

    if output.suffix.lower() != ".toml":
        raise click.BadParameter("a level's name ends in .toml", param_hint="-o")
    if os.path.lexists(output) and not force:
        raise FileError(output, "exists already. Choose another name, or add --force.")
    loaded = load_level(Source.converted(file, Options(output.parent, solid, solid_layer)), mods)
    conversion = loaded.source.conversion
    assert conversion
    if mods:
        conversion.table["mods"] = loaded.chosen_names
    data = level_text(conversion).encode()
    if len(data) > limits.FILE_BYTES:
        raise FileError(file, f"its level would pass the limit of {limits.FILE_BYTES >> 20} MB.")
    copied = copy_pictures(conversion)
    write_atomically(output, data)

    rows, columns = loaded.level.tiles.shape
    report = [warning.format(file) for warning in loaded.warnings] + conversion.remarks
    report.append(f"Wrote {output}: {columns} by {rows} tiles.")
    report += [f"Copied {name} beside it." for name in copied]
    click.echo("\n".join([*report, *_about_walls(loaded.level, solid)]), err=True)


def _about_walls(level: "Level", asked: list[range]) -> list[str]:
    import numpy as np

    from game.level.values import as_ranges

    present = np.unique(level.tiles).tolist()
    solid = [n for n in present if n in level.tile_kinds and level.tile_kinds[n].blocks]
    unused = [each[0] for each in asked if not any(number in each for number in present)]
    return [
        *([f"--solid names tiles that the map lacks: {as_ranges(unused)}."] if unused else []),
        f"Solid tiles: {as_ranges(solid) or 'none'}.",
        "To change that, import again with --solid IDS (such as 1,4,10-19) or, for a Tiled map, "
        "--solid-layer NAME; or write solid = true or solid = false under [tile.N] in the level.",
    ]
