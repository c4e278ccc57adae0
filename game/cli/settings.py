"""The user's settings, for the commands that heed them."""

import click

from game.profile.settings import UserSettings, load_settings


def user_settings() -> UserSettings:
    """Says so if their file had a fault."""
    settings, notice = load_settings()
    if notice:
        click.echo(notice, err=True)
    return settings
