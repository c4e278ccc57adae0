from tests.view.scripting import in_window


def test_rewinding_help_dropped_files_and_a_cup(display, write):
    level = write(
        "wall.toml",
        """
        solution = "Turn before the wall."
        tiles = "#....@....#"
        legend."@" = { prefab = "snake", player = 1 }
        """,
    )
    in_window(
        display,
        f"""
        from pathlib import Path
        from arcade import key
        from game.replay.file import write_replay
        from game.view.screens.dropping import open_dropped
        from game.view.screens.lobby import LobbyScreen

        def until(stage):
            for _ in range(600):
                window.on_update(1 / 30)
                if window.screens[-1].run.stage == stage:
                    return frames(20 * (stage == "lost"))
            raise AssertionError(window.caption)

        level = Path({str(level)!r})
        open_dropped(window, level)
        play = window.screens[-1]
        for loss in range(3):
            play.press(key.RIGHT, 0), play.release(key.RIGHT)
            until("lost")
            labels, lost_at = [each.label for each in play._dialog.menu.items], play.world.tick
            assert ("Show me how" in labels) == (loss == 2)
            play.press(key.X, 0), frames(2), play.release(key.X)
            assert "lost" in frames(9)
            play.press(key.X, 0)
            assert "rewinding" in frames(11)
            play.release(key.X)
            assert "ready" in frames()
            assert (play.world.status, 0 < play.world.tick < lost_at) == ("playing", True)

        write_replay(sent := level.with_name("sent.replay"), play.session.replay())
        open_dropped(window, sent)
        window.screens[-1].press(key.ENTER, 0)
        assert window.screens[-1].run._ghost and window.screens[-1].rival.name == "sent"

        arenas = find_level("shoot_out"), find_level("last_alive")
        window.push(lobby := LobbyScreen(window, arenas[0], arenas[1:]))
        lobby._drivers[2:], lobby._rounds = ["-", "-"], 3
        lobby.press(key.ENTER, 0)
        for arena in arenas:
            window.screens[-1].press(key.ENTER, 0)
            match = window.screens[-1]
            assert match.session.loaded.source.path == arena and match.session.timeline is None
            match.world.resource(Seats).winner, match.run.stage = 2, "won"
            frames(), match.press(key.ESCAPE, 0)
        assert "Player 2 wins the cup" in frames()

        from game.level.catalogue import ordered_levels
        from game.profile.progress import Medal, Progress
        from game.view.screens.levels import LevelsScreen

        for each in ordered_levels()[:2]:
            Progress().award(load_level(each.path), Medal.BRONZE)
        window.push(levels := LevelsScreen(window))
        assert levels._entry.path == ordered_levels()[2].path
        """,
        before="from game.systems.seats import Seats",
    )
