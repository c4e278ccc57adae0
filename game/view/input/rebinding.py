"""Giving an action a key or a button, and what that does to whoever has it now."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from game.profile.settings import UserSettings
from game.util import limits
from game.view.input.bindings import Bindings, Controls, Slot, holders
from game.view.input.keys import button_label, key_label, usual_name
from game.view.input.layout import WINDOW_ACTIONS

Choices = dict[str, list[str]]  # as the settings hold them


class Rebinding(NamedTuple):
    changes: Choices
    question: str  # to be answered first, if it takes from another action


def rebind_key(
    actions: Mapping[str, Sequence[str]], settings: UserSettings, slot: Slot, name: str
) -> Rebinding:
    """It reckons with all four players, and with the keys chosen for mods that are off."""

    def keys_with(changes: Choices) -> Controls:
        chosen = settings.keys | changes
        stored = {Slot.named(each): list(map(usual_name, names)) for each, names in chosen.items()}
        everyone = range(1, limits.PLAYERS + 1)
        return stored | Bindings(actions, replace(settings, keys=chosen), everyone).keys

    own = keys_with({})
    # Player 1's arrows are player 2's in company, so they stay beside whatever is chosen.
    arrows = {
        each: [key for key in names if key not in own[each]]
        for each, names in Bindings(actions, settings).keys.items()
        if set(own[each]) <= set(names)
    }
    return _rebind(slot, name, keys_with, arrows, key_label)


def rebind_button(
    actions: Mapping[str, Sequence[str]], settings: UserSettings, slot: Slot, name: str
) -> Rebinding:
    # The stick goes on steering beside whatever is chosen, unless it is itself what is chosen.
    stick = {
        each: [each.action]
        for each, names in Bindings(actions, settings).buttons.items()
        if each.action in names and each.action != name
    }

    def buttons_with(changes: Choices) -> Controls:
        chosen = settings.buttons | changes
        stored = {Slot(1, action): names for action, names in chosen.items()}
        given = stored | Bindings(actions, replace(settings, buttons=chosen)).buttons
        return {
            each: [button for button in names if button not in stick.get(each, ())]
            for each, names in given.items()
        }

    return _rebind(slot, name, buttons_with, stick, button_label)


def _rebind(
    slot: Slot,
    name: str,
    own_with: Callable[[Choices], Controls],
    beside: Controls,
    label: Callable[[str], str],
) -> Rebinding:
    """Whoever is left with nothing gets the slot's old control, or else a spare one.

    Restart and pause always get a spare, away from the hands that play.
    """
    own = own_with({})
    losers = holders(own, name) + (holders(beside, name) if slot.player == 1 else [])
    losers = sorted(set(losers) - {slot})
    old = [each for each in own[slot] if holders(own, each) == [slot] and not holders(beside, each)]
    new = {slot: [name]}
    for loser in losers:
        new[loser] = [each for each in own[loser] if each != name]
        if not new[loser] and loser.action not in WINDOW_ACTIONS:
            new[loser], old = old[:1], old[1:]
    spared = own_with({each.name: names for each, names in new.items()})
    changes = {
        each.name: [kept for kept in beside.get(each, ()) if kept != name] + (names or spared[each])
        for each, names in new.items()
    }
    if not losers:
        return Rebinding(changes, "")
    outcomes = [
        f"{each} will be on {' or '.join(map(label, changes[each.name])) or 'another'}"
        for each in losers
    ]
    return Rebinding(
        changes,
        f"{label(name)} is in use for {' and '.join(map(str, losers))}. "
        f"Press it again to take it: {', and '.join(outcomes)}.",
    )
