"""Which levels wait for the kernels."""

from threading import Event
from types import SimpleNamespace

import pytest

from game.view import warmup
from game.view.warmup import Warmup


def build_of(module):
    return SimpleNamespace(function=SimpleNamespace(__module__=module), settled=Event())


def world_of(entities):
    return SimpleNamespace(row_of=range(entities))


@pytest.fixture
def stage(monkeypatch):
    """A started Warmup, with a loader, three builds and a clock that the test works by hand."""
    builds = [*map(build_of, ["game.systems.motion", "a_mod", "game.bots.beam_search"])]
    stage = SimpleNamespace(builds=builds, now=0.0, is_idle=False, interpreted_seconds=0.0)
    stage.request = stage.hold_back = lambda _: None
    monkeypatch.setattr(warmup, "LOADER", stage)
    monkeypatch.setattr(warmup, "foreseen_builds", lambda: builds)
    monkeypatch.setattr(warmup, "time", SimpleNamespace(monotonic=lambda: stage.now))
    stage.warmup = Warmup(False, print)
    stage.warmup.start()
    return stage


def test_a_large_level_shows_progress_and_only_bots_wait_for_theirs(stage):
    small, large, progress = world_of(30), world_of(3000), stage.warmup.progress
    assert (progress(small, False), progress(small, True), progress(large, False)) == (1, 0, 0)
    stage.builds[0].settled.set()
    assert progress(large, False) == 0.5 and not stage.warmup.can_draw(large)
    stage.builds[1].settled.set()
    assert (progress(large, False), progress(small, True)) == (1, 2 / 3)
    assert stage.warmup.can_draw(large)


def test_a_small_level_waits_after_all_once_interpreting_cannot_keep_up(stage):
    def progress_after_a_second(interpreted):
        with stage.warmup.frame():
            stage.now += 1.0
            stage.interpreted_seconds += interpreted
        return stage.warmup.progress(world_of(30), False)

    assert progress_after_a_second(0.2) == 1
    assert progress_after_a_second(0.9) == 0
    assert progress_after_a_second(0.0) == 0
    stage.is_idle = True
    assert progress_after_a_second(0.0) == 1 and not stage.warmup.is_strained
