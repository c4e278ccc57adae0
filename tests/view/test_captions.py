from game.engine.commands import BUILT_IN_SPECIAL
from game.view.input.layout import form_action
from game.view.ui.captions import with_keys


def test_a_caption_names_the_keys_that_the_player_has():
    keys = {BUILT_IN_SPECIAL: "LT", form_action(2): "Y", "fire": "A"}
    assert with_keys("{form 2}, {special} and {fire}", keys.get) == "[Y], [LT] and [A]"


def test_without_keys_it_names_the_action_and_other_braces_stay():
    assert with_keys("{form 2} {special} {form} {0} {", None) == "[2] [special] {form} {0} {"
