from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np
import pytest
from PIL import Image

from game.api import body_of
from game.engine import quads as q
from game.level.catalogue import find_level
from game.loading import load_level
from game.replay.file import read_replay
from game.replay.playback import Playback
from game.replay.session import Session
from game.testing import play
from game.view import pace
from game.view.render import ghost
from game.view.render.foresight import pictures_to_come
from game.view.ui import atlas
from game.view.ui.canvas import Canvas
from game.view.ui.hud import Hud
from tests.view.unlit import PICTURES


@pytest.fixture
def take(monkeypatch):
    """Begins a frame, and lets so many ms of it pass."""
    clock = SimpleNamespace(now=0.0, perf_counter=lambda: clock.now)
    monkeypatch.setattr(pace, "time", clock)

    def take(paced, ms):
        paced.begin_frame(1 / 60)
        clock.now += ms / 1000

    return take


def test_in_a_heavy_level_only_the_lighter_frames_have_time_to_spare(take):
    paced, spare = pace.Pace(), []
    for ms in [5, 6, 7] * 30:
        take(paced, ms)
        paced.end_drawing()
        spare.append(paced.has_time_to_spare())
    assert spare[-3] and not spare[-1]


def test_a_job_waits_for_a_frame_that_has_as_long_as_it_usually_takes(take):
    paced, job = pace.Pace(), pace.Stopwatch()
    for ms in [1] * 9 + [30]:
        job.run(lambda ms=ms: take(paced, ms))
    take(paced, 1.5)
    assert paced.has_time_for(job)
    take(paced, 2.5)
    assert not paced.has_time_for(job)


def test_a_late_frame_shows_the_last_hud_but_never_two_in_a_row(take, monkeypatch):
    monkeypatch.setattr("game.view.ui.surface.QuadProgram", MagicMock())
    canvas = Canvas(MagicMock(get_framebuffer_size=lambda: (1280, 720)))
    hud, canvas.is_live, drawn = Hud(canvas), True, []
    for frame, ms in enumerate([1, 1, 9, 9, 9, 1]):
        hud.draw = lambda *_, frame=frame: drawn.append(frame)
        take(canvas.pace, ms)
        hud.draw_live(None, canvas.whole, (), 0)
    assert drawn == [0, 1, 3, 5]


def test_the_pictures_of_what_a_level_will_spawn_are_foreseen():
    names = set(pictures_to_come(play("@", body="gunship").world))
    assert {"gunship", "bullet", "effect_explosion"} <= names and "boss_walrus" not in names


def first_bite():
    level = find_level("first_bite")
    return Playback(load_level(level), read_replay(level.with_suffix(".replay")))


def ghost_of(playback):
    return ghost.Ghost(playback, SimpleNamespace(pictures=lambda files: PICTURES))


def test_a_ghost_that_has_run_ahead_is_a_faint_ribbon_where_its_run_was():
    playback = first_bite()
    ahead = ghost_of(first_bite())
    ahead.keep_up(60)
    for _ in range(30):
        world = playback.step()
    quads, path = q.as_records(ahead.quads(30, 0.5)), world.path_of(body_of(world))
    assert (quads["form"] == q.RIBBON).any() and (quads["opacity"] < 0.5).all()
    assert path[0] != path[-1]
    assert quads[["x", "y"]][-1].tolist() == pytest.approx(np.add(path[0], path[-1]) / 2)
    assert ahead.can_show_again(playback.replay)


def test_a_ghost_of_a_long_run_forgets_its_past(monkeypatch):
    monkeypatch.setattr(ghost, "_MOST_KEPT", 5000)
    long = ghost_of(playback := first_bite())
    while long.can_run_ahead:
        long.step()
    assert long.tick < 30
    long.keep_up(30)
    assert long.quads(1, 1.0) is None and long.quads(30, 1.0) is not None
    assert not long.can_show_again(playback.replay)


def test_a_ghost_ends_where_its_world_outgrows_a_frame(monkeypatch):
    crowded = ghost_of(playback := first_bite())
    crowded.keep_up(10)
    monkeypatch.setattr(ghost, "MOST_ENTITIES", len(playback.world.row_of) - 1)
    crowded.keep_up(30)
    assert (crowded.tick, crowded.can_run_ahead, crowded.quads(30, 1.0)) == (10, False, None)


def test_a_ghosts_import_of_a_mod_is_not_taken_for_the_runs_own(write):
    mod = write("counter.py", "MARKS = [object()]\ndef setup(mod): pass")
    session = Session(load_level(find_level("first_bite"), [str(mod)]))
    session.allow_rewinding()
    session.step({})
    session.loaded.reload()
    session.timeline.require_usable()
    assert len(session.loaded.mods.modules("counter")) == 1


@pytest.mark.parametrize(("seconds_a_picture", "grows"), [(0.1, False), (0.001, True)])
def test_the_atlas_reuses_old_shelves_and_grows_only_for_new_ones(
    monkeypatch, seconds_a_picture, grows
):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(atlas, "time", clock)
    sheet = atlas.Atlas(MagicMock(), lambda: None)
    for number in range(100):
        clock.now += seconds_a_picture
        sheet.place(number, lambda: Image.new("RGBa", (400, 120)))
    kept = [sheet.place(number, None) for number in range(100) if number in sheet]
    assert (sheet.height > 512, 0 in sheet) == (grows, grows)
    assert len(set(kept)) == len(kept) >= 30
