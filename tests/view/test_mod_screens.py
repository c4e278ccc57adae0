"""What mods add to the window: their settings, their profiles and the camera."""

from tests.view.scripting import in_window

MOD = '''
    """Counts ticks."""
    from dataclasses import dataclass
    from game.api import FloatingText, setting
    @dataclass
    class Tally:
        ticks: int = 0
    @dataclass
    class Options:
        zoom: float = setting(1.0, "How close the view is.", "×", low=1, high=3)
        is_loud: bool = True
    def count(world):
        world.profile(Tally).ticks += 1
        if world.tick == 0:
            world.camera.zoom(world.settings(Options).zoom)
            world.camera.look_at(900, 600, seconds=1)
        if world.tick == 40:
            world.emit(FloatingText(900, 600, "+5", 0xFFD22E))
    def setup(mod):
        mod.add_profile(Tally)
        mod.add_settings(Options)
        mod.add_system(count)
'''
ASKS = """
    from game.api import Chose, add_score, body_of
    def setup(mod):
        mod.on_start(lambda world: world.ask(body_of(world), "How many?", ["None", "One"]))
        mod.on_event(Chose, lambda world, chose: add_score(world, chose.entity, chose.index))
"""
LEVEL = "size = [60, 40]\nspawn = [{ prefab = 'walker', player = 1, at = [20, 15] }]"
SCRIPT = """
    import json
    from arcade import key
    from game.util.folders import user_folder
    from game.view.screens.mods import ModsScreen

    window.push(ModsScreen(window))
    for symbol in (key.DOWN, key.ENTER, *[key.RIGHT] * 10):
        window.screens[-1].press(symbol, 0)
    assert frames(1).endswith("Settings of a_tally")

    window.push(play := PlayScreen(window, load_level(find_level("field"), ["a_tally"])))
    play.press(key.ENTER, 0)
    while play.world.tick < 52:
        window.on_update(1 / 30)
    frames(0)
    camera, usual = play.run.scene.camera, play.run.map_box.height / 540
    assert abs(camera.zoom / usual - 2) < 0.1 and abs(camera.x - 900) < 5, camera
    frames(30)
    assert abs(camera.x - 615) < 5, camera
    window.pop()
    kept = json.loads((user_folder() / "mod_data" / "a_tally.json").read_text())
    assert (kept["Options"], kept["Tally"]) == ({"zoom": 2}, {"ticks": play.world.tick}), kept

    window.push(play := PlayScreen(window, load_level(find_level("field"), ["asks"])))
    assert frames(20).endswith("choosing")
    play.press(key.KEY_2, 0)
    assert frames().endswith("score 1 - playing"), window.caption
"""


def test_settings_profiles_the_camera_and_a_first_question_reach_the_window(display, write):
    write("home/mods/a_tally.py", MOD)
    write("home/mods/asks.py", ASKS)
    write("home/levels/field.toml", LEVEL)
    in_window(display, SCRIPT)
