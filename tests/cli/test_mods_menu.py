"""The commands that open a level in the window heed the Mods menu."""

import pytest

from game.profile.settings import UserSettings


def test_the_editor_opens_with_the_mods_that_are_on(sidewinder, monkeypatch):
    opened = []
    monkeypatch.setattr("game.view.launch.open_editor_window", opened.append)
    UserSettings(mods=["gusts"]).save()
    assert sidewinder("edit", "--mod", "flocking").exit_code == 0
    (project,) = opened
    project.close()
    assert list(project.board.chosen_mods) == ["gusts", "flocking"]


@pytest.mark.parametrize("command", ["play", "edit"])
def test_a_mod_that_has_gone_is_blamed_on_the_menu(sidewinder, command):
    UserSettings(mods=["absent"]).save()
    result = sidewinder(command, "car")
    assert result.exit_code == 1 and 'the Mods menu needs an unknown mod "absent"' in result.stderr
