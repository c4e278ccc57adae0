"""The `sidewinder` command. Each subcommand imports what it needs only when it runs."""

import importlib
import pkgutil
import sys
from typing import Any

import click

from game.cli import commands
from game.util.errors import GameError
from game.util.text import make_output_printable


class _Commands(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        make_output_printable()
        return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except GameError as error:
            click.echo(error, err=True)
            sys.exit(1)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    # Without "color", click would drop from a name whatever looks like a colour's code.
    context_settings={"help_option_names": ["-h", "--help"], "color": True},
)
@click.version_option(package_name="sidewinder-game")
@click.pass_context
def main(context: click.Context) -> None:
    """A puzzle and action game in which you shed your body.

    Without a command, opens the menu. LEVEL is a path, or a level's name.
    """
    if context.invoked_subcommand is None:
        from game.view.launch import open_menu

        open_menu()


for _module in pkgutil.iter_modules(commands.__path__):
    main.add_command(importlib.import_module(f"{commands.__name__}.{_module.name}").command)
