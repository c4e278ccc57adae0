"""sidewinder mod"""

import importlib.util
import os
import shlex
import subprocess
import sys

import click


@click.group("mod")
def command() -> None:
    """Start a new mod, or list those that are found."""


@command.command("new")
@click.argument("name")
def new(name: str) -> None:
    """Write a working mod, with a level and a test, into your mods folder."""
    from game.modding.scaffold import write_new_mod

    folder = write_new_mod(name)
    click.echo(f"Wrote {folder}\n")
    click.echo(f"Play it:  sidewinder play {name}")
    click.echo(f"Edit it:  {folder / '__init__.py'}  (saving reloads it while you play)")
    # The game's own interpreter, since an installed game is in no other.
    click.echo(f"Test it:  {_shell_line(sys.executable, '-m', 'pytest', str(folder))}")
    if importlib.util.find_spec("pytest") is None:
        click.echo(f"That needs pytest, once:  {_shell_line(*_installer(), 'pytest')}")


@command.command("list")
def list_mods() -> None:
    """Show every mod that is found, and where. None of their code is run."""
    from game.cli.settings import user_settings
    from game.modding.finding import installed_mods, user_mods_folder

    settings, mods = user_settings(), installed_mods()
    for mod in mods:
        notes = [mod.origin]
        if mod.origin == "example" and sum(other.name == mod.name for other in mods) > 1:
            notes.append("hidden by another of this name")
        elif mod.name in settings.mods:
            notes.append("on for every level")
        click.echo(f"{mod.name} ({', '.join(notes)})  {mod.summary()}".rstrip())
        click.echo(f"    {mod.file}")
    click.echo(f"\nYour mods go in {user_mods_folder()}")


def _installer() -> list[str]:
    """uv leaves pip out of the environments that it makes."""
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip", "install"]
    return ["uv", "pip", "install", "--python", sys.executable]


def _shell_line(*words: str) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
