"""Sharing the keyboard out among four players, mods and the window."""

import random

import pytest
from arcade import key

from game.modding.loading import LoadedMods
from game.profile.settings import UserSettings
from game.view.input import layout
from game.view.input.bindings import Bindings, Slot
from game.view.input.keys import symbol_of, usual_name
from game.view.input.rebinding import rebind_button, rebind_key

FOUR = (1, 2, 3, 4)
ACTIONS = LoadedMods().registry.actions


def bound(players=(1,), mods=None, **stored):
    return Bindings({**ACTIONS, **(mods or {})}, UserSettings(**stored), players)


def rebind(settings, slot, name, actions=ACTIONS):
    rebinding = rebind_key(actions, settings, Slot.named(slot), name)
    settings.keys |= rebinding.changes
    return rebinding.question


def assert_fair(controls):
    owners = {}
    for slot, names in controls.items():
        assert names, f"{slot} has nothing"
        for name in names:
            assert owners.setdefault(name, slot.owner) == slot.owner, f"{name} serves two"


def test_a_new_key_for_player_1_leaves_player_2_the_arrow():
    settings = UserSettings()
    assert rebind(settings, "up", "Z") == ""
    assert bound(keys=settings.keys).labels("up") == ["↑", "Z"]
    together = bound((1, 2), keys=settings.keys)
    assert (together.of_key(key.Z), together.of_key(key.UP)) == ([(1, "up")], [(2, "up")])


def test_a_key_that_is_in_use_is_taken_after_a_question():
    settings = UserSettings()
    assert rebind(settings, "fire", "R") == (
        'R is in use for "restart". Press it again to take it: "restart" will be on Backspace.'
    )
    assert settings.keys == {"fire": ["R"], "restart": ["BACKSPACE"]}


def test_an_absent_player_and_a_mod_that_is_off_are_asked_too():
    settings = UserSettings(keys={"dash": ["G"]})
    assert 'player 3\'s "up" will be on Space' in rebind(settings, "fire", "I")
    assert '"dash" will be on I' in rebind(settings, "fire", "G")


def test_a_button_that_is_in_use_is_taken_and_the_stick_goes_on_steering():
    rebinding = rebind_button(ACTIONS, UserSettings(), Slot(1, "up"), "a")
    assert rebinding.changes == {"up": ["up", "a"], "fire": ["rightshoulder"]}
    assert '"fire" will be on RB' in rebinding.question


@pytest.mark.parametrize("seed", range(5))
def test_no_run_of_rebindings_changes_another_action_without_naming_it(seed):
    chance, settings = random.Random(seed), UserSettings()
    slots = list(bound(FOUR).keys)
    names = [*sorted({n for names in bound(FOUR).keys.values() for n in names}), "Z", "RETURN"]
    for _ in range(40):
        slot, name = chance.choice(slots), chance.choice(names)
        companies = [FOUR, (1, 2), (1, 3), (2, 4), (1,)]
        before = [bound(players, keys=settings.keys).keys for players in companies]
        question = rebind(settings, slot.name, name)
        for players, old in zip(companies, before, strict=True):
            new = bound(players, keys=settings.keys).keys
            assert_fair(new)
            assert slot not in new or name in new[slot]
            losers = [each for each in new if each != slot and set(old[each]) - set(new[each])]
            assert all(str(each) in question for each in losers), (slot, name, players, losers)


@pytest.mark.parametrize(
    ("stored", "players", "symbol", "gives"),
    [
        ({"up": ["UP", "Z"]}, (1, 2), key.UP, [(2, "up")]),
        ({"fire": ["R"]}, (1,), key.R, [(1, "fire")]),
        ({"fire": ["R"]}, (1,), key.BACKSPACE, [(1, "restart")]),
        ({"fire": ["PERIOD"]}, (1, 2), key.RSHIFT, [(2, "fire")]),
        ({"2:up": ["W"]}, (1, 2), key.UP, [(1, "up")]),
        ({"2:fire": ["ENTER"], "3:fire": ["RETURN", "Y"]}, FOUR, key.ENTER, [(2, "fire")]),
        ({"4:up": ["NUM_HOME"]}, FOUR, key.NUM_7, [(4, "up")]),
        ({"up": ["X"], "fire": ["X"]}, (1,), key.X, [(1, "up"), (1, "fire")]),
        ({"fire": [], "left": ["NO_SUCH_KEY"]}, (1,), key.A, [(1, "left")]),
        ({"fire": ["#233"]}, (1,), 233, [(1, "fire")]),
    ],
)
def test_released_settings_open_whole_and_play_fair(stored, players, symbol, gives):
    settings = UserSettings(keys=dict(stored))
    bindings = Bindings(ACTIONS, settings, players)
    assert bindings.of_key(symbol) == gives
    assert_fair(bindings.keys)
    assert settings.keys == stored


def test_an_action_that_lost_its_key_says_where_it_went():
    assert bound(keys={"fire": ["R"]}).moved_keys() == [
        'R is in use, so "restart" is on Backspace.'
    ]
    assert bound(FOUR, keys={"up": ["UP", "Z"]}).moved_keys() == []
    assert bound(buttons={"fire": ["start"]}).labels("pause", on_pad=True) == ["X"]


def test_a_mods_action_keeps_its_key_where_it_can_and_every_player_has_one():
    mods = {"reload": ("R",), "leap": ("L",), "aim": ("PERIOD",), "boost": ("SPACE",)}
    alone, four = bound(mods=mods), bound(FOUR, mods)
    assert [alone.label(each) for each in mods] == ["R", "L", "Period", "Space"]
    assert alone.of_key(key.SPACE) == [(1, "fire"), (1, "boost")]
    assert four.of_key(key.L) == [(3, "right")] and four.labels("fire", 2) == ["Right Shift"]
    assert_fair(four.keys)
    for_forms = layout.form_buttons()  # which get what the mods leave
    assert_fair({slot: it for slot, it in four.buttons.items() if slot.action not in for_forms})


def test_the_keypad_is_player_4s_with_numlock_or_without():
    four = bound(FOUR)
    assert four.of_key(key.NUM_8) == four.of_key(key.NUM_UP) == [(4, "up")]
    assert four.of_key(key.NUM_5) == four.of_key(key.NUM_BEGIN) == [(4, "down")]
    assert four.of_key(key.NUM_DOWN) == four.of_key(key.NUM_2) == [(4, "morph(2)")]
    assert bound().of_key(key.NUM_DOWN) == [(1, "down")]


def test_every_key_in_the_layout_has_its_usual_name():
    spares = [*layout.SPARE_KEYS.values(), layout.SPARE_WINDOW_KEYS]
    names = [name for some in [*spares, *bound(FOUR).keys.values()] for name in some]
    assert all(usual_name(name) == name and symbol_of(name) for name in names)
    assert len(set(names)) == len(names)


def test_every_player_has_keys_for_the_special_and_four_forms():
    alone, four = bound(), bound(FOUR)
    actions = list(layout.form_keys(1))
    assert [alone.label(each) for each in actions] == ["Q", "1", "2", "3", "4"]
    assert [four.label(each, 3) for each in actions] == ["O", "7", "8", "9", "0"]
    assert [alone.label(each, on_pad=True) for each in actions] == ["LT", "X", "Y", "B", "RT"]
    assert not four.moved_keys()


def test_the_keys_of_forms_give_way_to_a_mods():
    modded = bound(mods={"special": ("Q",), "morph": ("KEY_2",)})
    assert (modded.of_key(key.Q), modded.of_key(key.KEY_2)) == ([(1, "special")], [(1, "morph")])
    assert modded.of_button("x") == ["special"]
    assert modded.label("special()") == "Left Shift"
    assert_fair(modded.keys)


def test_a_trigger_is_a_pedal_unless_the_body_has_another_use_for_it():
    assert bound().of_button("lefttrigger") == ["down"]
    assert bound().of_button("lefttrigger", usable=["special()"]) == ["special()"]


def test_a_form_can_be_rebound():
    settings = UserSettings()
    assert rebind(settings, "morph(2)", "E") == ""
    assert bound(keys=settings.keys).of_key(key.E) == [(1, "morph(2)")]
    assert '"form 3"' in rebind(settings, "fire", "KEY_3")
