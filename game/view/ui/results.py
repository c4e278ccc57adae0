"""Keeping a finished run, and how it compares."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from game.loading import LoadedLevel
from game.profile.medals import Medal, Par, lasts_a_set_time, medal_for
from game.profile.progress import Progress
from game.profile.records import Records
from game.profile.secrets import secrets_found, secrets_in
from game.profile.trials import Rival
from game.replay.carried import pack_level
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
    rival: str = ""  # whose ghost was raced
    from_rival: str = ""
    secrets: int = 0
    secrets_found: int = 0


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


def keeping(session: Session, notices: Notices, rival: Rival | None = None) -> Iterator[Award]:
    """Save its replay, medal and secrets, in short steps that each give the award so far."""
    loaded, world = session.loaded, session.world
    award = Award(secrets=secrets_in(loaded.level), secrets_found=secrets_found(world))
    if world.tick:
        pack_level(loaded)  # which is remembered, and is half the work of making the replay
        yield award
    if (run := session.replay()) is None:
        return
    is_comparable = run.status == "won" or not loaded.has_goal
    if rival and is_comparable and (rival.run.status == "won" or not loaded.has_goal):
        difference = _difference(loaded, run, rival.run.ticks, rival.run.score)
        award = replace(award, rival=rival.name, from_rival=difference)
    yield award
    if not loaded.source.is_from_disk:
        return
    records = Records.of(loaded, run.seed)
    if best := records.read("best") if is_comparable else None:
        award = replace(award, from_best=_difference(loaded, run, best.ticks, best.score))
    yield award
    is_clean = not (session.was_stepped or session.was_rewound)
    award = replace(award, is_best=records.add(run, may_be_best=is_clean))
    if is_comparable and session.was_stepped:
        yield Award(note="A run that was stepped sets no record.")
        return
    if is_comparable and session.was_rewound:
        award = replace(award, from_best="", note="A rewound run sets no record.")
    yield award
    if run.status == "won" and loaded.extra_mods and not loaded.source.seats:
        if (plain := without_extra_mods(loaded, run)) is None:
            yield replace(award, note="A mod changed this run, so it earns no medal.")
            return
        loaded, run = plain
        Records.of(loaded, run.seed).add(run, may_be_best=is_clean)
    if _earns_medals(loaded) and (run.status == "won" or award.secrets_found):
        yield from _keep_progress(loaded, run, award, notices)


def _keep_progress(
    loaded: LoadedLevel, run: Replay, award: Award, notices: Notices
) -> Iterator[Award]:
    par = par_of(loaded)
    yield (award := replace(award, medal=medal_for(run, par)))
    progress = Progress()
    if progress.notice:
        notices.warn(progress.notice)
    progress.award(loaded, award.medal)
    progress.note_secrets(loaded, award.secrets_found)
    if par and award.medal in (Medal.BRONZE, Medal.SILVER) and not award.note:
        better = Medal(award.medal + 1)
        yield replace(
            award,
            next_takes=target_text(par, better, loaded.level.settings.tick_rate),
            from_next=_difference(loaded, run, par.most_ticks(better), par.least_score(better)),
        )


def _difference(loaded: LoadedLevel, run: Replay, ticks: int, score: int) -> str:
    seconds = (run.ticks - ticks) / loaded.level.settings.tick_rate
    text = f"{run.score - score:+} points" if is_by_score(loaded) else f"{seconds:+.2f} s"
    return text.replace("-", "−")
