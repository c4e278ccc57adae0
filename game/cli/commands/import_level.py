"""sidewinder import"""

import os
import re
from pathlib import Path

import click

from game.cli import options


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
@click.option(
    "--tile-size", type=click.IntRange(1, 1024), metavar="PX", help="Scale the map to its bodies."
)
@click.option("--force", is_flag=True, help="Replace LEVEL.toml's map, and keep what you added.")
@options.mods
def command(
    file: Path,
    output: Path,
    solid: list[range],
    solid_layer: tuple[str, ...],
    tile_size: int | None,
    force: bool,
    mods: tuple[str, ...],
) -> None:
    """Convert a Tiled map or a bare tile array into a level."""
    from game.cli.importing import import_map
    from game.level.importing import Options
    from game.util.files import FileError

    if output.suffix.lower() != ".toml":
        raise click.BadParameter("a level's name ends in .toml", param_hint="-o")
    if os.path.lexists(output) and not force:
        raise FileError(output, "exists already. Choose another name, or add --force.")
    report = import_map(file, output, Options(output.parent, solid, solid_layer, tile_size), mods)
    click.echo("\n".join(report), err=True)
