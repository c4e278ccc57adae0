"""Keeping a finished run, and how it compares."""

from dataclasses import dataclass, replace

from game.loading import LoadedLevel
from game.profile.medals import Medal, Par, lasts_a_set_time, medal_for
from game.profile.progress import Progress
from game.profile.records import Records
from game.replay.file import Replay
from game.replay.repeating import without_extra_mods
from game.replay.session import Session
from game.view.ui.notices import Notices
from game.view.ui.widgets import clock_text


@dataclass(frozen=True)
class Award:
    medal: Medal = Medal.NONE
    is_best: bool = False
    from_best: str = ""  # the difference from the best before it, such as "−1.20 s"
    next_takes: str = ""  # the time or the score of the next medal
    from_next: str = ""
    note: str = ""


def target_text(par: Par, medal: Medal, tick_rate: float) -> str:
    if par.is_by_score:
        return f"{par.least_score(medal)} points"
    return clock_text(par.most_ticks(medal) / tick_rate)


def _earns_medals(loaded: LoadedLevel) -> bool:
    return loaded.source.is_from_disk and not (
        loaded.extra_mods or loaded.changed_settings or loaded.source.seats
    )


def is_by_score(loaded: LoadedLevel) -> bool:
    return lasts_a_set_time(loaded.level.goal) or not loaded.has_goal


def par_of(loaded: LoadedLevel) -> Par | None:
    return Par.of(loaded.source.path, is_by_score(loaded)) if _earns_medals(loaded) else None


def keep_run(session: Session, notices: Notices) -> Award:
    """Save its replay and its medal."""
    loaded, run = session.loaded, session.replay()
    if run is None or not loaded.source.is_from_disk:
        return Award()
    records = Records.of(loaded)
    is_comparable = run.status == "won" or not loaded.has_goal
    best = records.read("best") if is_comparable else None
    award = Award(is_best=records.add(run, may_be_best=not session.was_stepped))
    if run.status == "won" and session.was_stepped:
        return Award(note="A run that was stepped sets no record.")
    if best:
        award = replace(award, from_best=_difference(loaded, run, best.ticks, best.score))
    if run.status == "won" and loaded.extra_mods and not loaded.source.seats:
        if (plain := without_extra_mods(loaded, run)) is None:
            return replace(award, note="A mod changed this run, so it earns no medal.")
        loaded, run = plain
        Records.of(loaded).add(run)
    if run.status != "won" or not _earns_medals(loaded):
        return award
    par, progress = par_of(loaded), Progress()
    if progress.notice:
        notices.warn(progress.notice)
    award = replace(award, medal=medal_for(run, par))
    progress.award(loaded, award.medal)
    if par is None or award.medal == Medal.GOLD:
        return award
    better = Medal(award.medal + 1)
    return replace(
        award,
        next_takes=target_text(par, better, loaded.level.settings.tick_rate),
        from_next=_difference(loaded, run, par.most_ticks(better), par.least_score(better)),
    )


def _difference(loaded: LoadedLevel, run: Replay, ticks: int, score: int) -> str:
    seconds = (run.ticks - ticks) / loaded.level.settings.tick_rate
    text = f"{run.score - score:+} points" if is_by_score(loaded) else f"{seconds:+.2f} s"
    return text.replace("-", "−")
