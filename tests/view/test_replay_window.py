"""Watching, and racing a ghost, in the real window."""

from game.replay.file import read_replay

LEVEL = """
    tiles = "@..................*"
    legend = { "@" = { prefab = "walker", player = 1 }, "*" = { prefab = "apple" } }
    goal = { collect = 1 }
    tile.0.image = "tile_backdrop"
"""


def test_watching_pauses_seeks_and_changes_speed(desktop, write):
    desktop.start("watch", write("idle.replay", "level = manor\n36000"))
    desktop.wait_for("1x")
    desktop.press("Up")
    desktop.wait_for("2x")
    desktop.press("space", "Home")
    desktop.wait_for(" 0 s - paused")
    desktop.press("Right", "Right", "Right")
    desktop.wait_for(" 15 s - paused")
    desktop.press("Left")
    desktop.wait_for(" 10 s - paused")
    desktop.xdotool("mousemove", 120 + 97, 656, "click", 1)
    desktop.wait_for(" 60 s - paused")
    desktop.close()
    assert desktop.exit_code() == 0


def test_the_best_run_is_seen_as_a_ghost_and_changes_nothing(desktop, write, home, sidewinder):
    level = write("lane.toml", LEVEL)
    desktop.start("play", level)
    desktop.wait_for("ready")
    desktop.xdotool("keydown", "Right")
    desktop.wait_for("won")
    desktop.xdotool("keyup", "Right")
    desktop.press("r")
    desktop.wait_for("ready")
    desktop.press("space")
    desktop.wait_for("playing")

    def something_is_in_mid_lane():
        return desktop.screenshot().crop((400, 351, 900, 371)).getextrema()[0][1] > 80

    desktop.wait_until(something_is_in_mid_lane, "the ghost")
    desktop.wait_until(lambda: not something_is_in_mid_lane(), "the ghost to pass")
    desktop.press("Escape", "Up", "Return")
    assert desktop.exit_code() == 0
    (last,) = home.glob("records/lane-*/last.replay")
    assert read_replay(last.with_name("best.replay")).status == "won"
    assert read_replay(last).score == 0
    assert read_replay(last).digest in sidewinder("run", level, "--inputs", last).stdout
