"""sidewinder install"""

import sys
from pathlib import Path

import click


@click.command("install")
@click.argument("file", metavar="NAME.zip", type=click.Path(path_type=Path, readable=False))
@click.option("--force", is_flag=True, help="Replace an installed pack of that name.")
def command(file: Path, force: bool) -> None:
    """Install a pack. Its levels are then NAME/LEVEL."""
    from game.packs import AlreadyInstalled, install_pack
    from game.util.errors import GameError

    try:
        installed = install_pack(file, replace=force)
    except AlreadyInstalled as error:
        question = f"{error}\nReplace it, and any changes that you made to it?"
        if not (sys.stdin.isatty() and click.confirm(question, err=True)):
            raise GameError(f"{error} To replace it add --force, or rename the zip.") from error
        installed = install_pack(file, replace=True)
    pack = installed.pack
    for note in installed.notes:
        click.echo(note, err=True)
    click.echo(f"{pack.name} is installed, in {pack.folder}. Its levels:")
    for level in pack.levels:
        click.echo(f"  {pack.folder.name}/{level.stem}")
