"""What a level offers besides playing it: runs to race, to watch and to share."""

from functools import partial

from game.level.catalogue import Entry
from game.loading import load_level
from game.profile.medals import Par
from game.profile.mod_values import with_users_values
from game.profile.standings import Result, Standings
from game.profile.trials import Rival
from game.replay.file import Replay
from game.replay.origin import level_for
from game.view.screens.play import SETBACKS_FOR_HELP, PlayScreen, tell_of_sharing
from game.view.screens.watch import WatchScreen
from game.view.ui.level_cards import result_text
from game.view.ui.menu import Item
from game.view.window import GameWindow

_MOST_FRIENDS = 3


def replay_items(window: GameWindow, entry: Entry) -> list[Item]:
    standings = Standings(window.settings)
    standing, par = standings.of(entry), Par.of(entry.path, is_by_score=False)
    # A puzzle's gold run gives its solution away.
    is_earned = standing.medal or window.setbacks[entry.path] >= SETBACKS_FOR_HELP
    gold = par.run if par and (is_earned or not entry.has_solution) else None
    rivals = [Rival("the gold run", gold)] if gold else []
    rivals += standing.friends[:_MOST_FRIENDS]
    runs = {
        "your best": standing.best,
        "your earlier best": standings.earlier_best(entry),
        "your last": standing.last,
        "the gold": gold,
    }

    def item(label: str, act: partial[None], run: Replay, icon: str) -> Item:
        return Item(label, act, result_text(Result.of(run), entry), icon=icon)

    def share() -> None:
        loaded = load_level(entry.path, window.settings.mods_with())
        tell_of_sharing(window, with_users_values(loaded))

    watching = [
        item(f"Watch {whose} run", partial(_watch, window, run), run, "eye")
        for whose, run in runs.items()
        if run
    ]
    racing = [
        item(f"Race {e.name}", partial(_race, window, entry, e), e.run, "ghost") for e in rivals
    ]
    sharing = [Item("Share your best run", share, icon="people")] if standing.best else []
    return watching + racing + sharing


def _watch(window: GameWindow, run: Replay) -> None:
    window.push(WatchScreen(window, level_for(run), run))


def _race(window: GameWindow, entry: Entry, rival: Rival) -> None:
    window.push(PlayScreen(window, load_level(entry.path, rival.run.mods), rival=rival))
