"""Options that several commands share."""

from pathlib import Path

import click

level = click.argument("level")
mods = click.option(
    "--mod", "mods", multiple=True, metavar="NAME_OR_PATH", help="Turn a mod on. Repeatable."
)
seed = click.option(
    "--seed",
    type=click.IntRange(-(2**63), 2**64 - 1),  # a replay has room for 64 bits, signed or not
    metavar="S",
    help="Seed of the random numbers.",
)
inputs = click.option(
    "--inputs",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Actions to play.",
)
ticks = click.option(
    "--ticks",
    type=click.IntRange(0, 10**12),
    metavar="N",
    help="Ticks to run; by default, all the inputs.",
)
