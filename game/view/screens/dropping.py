"""What a file does that is dropped on the window: a pack, a replay or a level."""

from pathlib import Path

from game.level.catalogue import find_level
from game.level.importing import is_foreign
from game.loading import load_level
from game.packs import AlreadyInstalled, install_pack
from game.profile.trials import befriend
from game.replay.file import read_replay
from game.replay.origin import changes_since, level_for
from game.util.files import FileError
from game.view.screens.play import PlayScreen
from game.view.screens.prompt import PromptScreen
from game.view.screens.watch import WatchScreen
from game.view.ui.menu import Item
from game.view.ui.widgets import clock_text
from game.view.window import GameWindow


def open_dropped(window: GameWindow, path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix == ".zip":
        _install(window, path)
    elif suffix == ".replay":
        _offer_replay(window, path)
    elif suffix == ".toml" or is_foreign(path) or path.is_dir():
        _play(window, find_level(str(path)))
    else:
        raise FileError(path.name, "is not a pack's .zip, a .replay or a level.")


def _play(window: GameWindow, level: Path) -> None:
    window.push(PlayScreen(window, load_level(level, window.settings.mods_with())))


def _install(window: GameWindow, path: Path, replace: bool = False) -> None:
    try:
        installed = install_pack(path, replace)
    except AlreadyInstalled:
        lines = [f"Another pack is installed as {path.stem}. Changes that you made to it would go."]
        agree = Item("Replace it", lambda: _install(window, path, replace=True), icon="retry")
        window.push(prompt := PromptScreen(window, "Replace?", lines, [agree], "Keep the old one"))
        prompt.dialog.menu.move(1)
        return
    pack, count = installed.pack, len(installed.pack.levels)
    by = f" by {pack.author}" * bool(pack.author)
    lines = [f"Installed, with {count} level{'s' * (count > 1)}{by}.", *installed.notes]
    play = Item("Play", lambda: _play(window, pack.levels[0]), icon="play")
    window.push(PromptScreen(window, pack.name, lines, [play]))


def _offer_replay(window: GameWindow, path: Path) -> None:
    loaded = level_for(run := read_replay(path))
    settings = loaded.level.settings
    outcome = "Won in" if run.status == "won" else f"{run.score} points in"
    lines = [path.name, f"{outcome} {clock_text(run.ticks / settings.tick_rate)}"]

    def race() -> None:
        window.push(PlayScreen(window, loaded, rival=befriend(run, loaded)))

    watch = Item("Watch it", lambda: window.push(WatchScreen(window, loaded, run)), icon="eye")
    items = [watch] if run.seats else [Item("Race it", race, icon="ghost"), watch]
    window.push(PromptScreen(window, settings.name, lines + changes_since(run, loaded), items))
