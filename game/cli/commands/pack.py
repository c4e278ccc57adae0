"""sidewinder pack"""

from pathlib import Path

import click


@click.command("pack")
@click.argument("folder", type=click.Path(path_type=Path, readable=False))
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False),
    metavar="NAME.zip",
    help="By default, named after the folder.",
)
@click.option("--force", is_flag=True, help="Replace the output, whatever it is.")
def command(folder: Path, output: Path | None, force: bool) -> None:
    """Check a folder of levels with a pack.toml, and zip what they use."""
    from game.level.pack import MANIFEST
    from game.packs import build_pack

    folder = folder.parent if folder.name == MANIFEST else folder
    output = output or Path(f"{folder.resolve().name}.zip")
    verb = "Replaced" if output.exists() else "Wrote"
    for warning in build_pack(folder, output, replace=force):
        click.echo(warning, err=True)
    click.echo(f"{verb} {output}. Drop it on the game's window, or give it to sidewinder install.")
