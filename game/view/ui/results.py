"""Keeping a finished run, and putting it into words."""

from dataclasses import dataclass

from game.engine.world import World
from game.pieces.players import total_score
from game.profile.medals import Medal, Par, medal_for
from game.profile.progress import Progress
from game.profile.records import Records
from game.replay.session import Session
from game.systems.seats import Seats
from game.view.ui import theme
from game.view.ui.hud import clock_text
from game.view.ui.notices import Notices


def target_text(par: Par, medal: Medal, tick_rate: float) -> str:
    if par.is_by_score:
        return f"{par.least_score(medal)} points"
    return clock_text(par.most_ticks(medal) / tick_rate)


def keep_run(session: Session, notices: Notices) -> list[str]:
    """Save its replay and its medal. Gives what there is to tell the player of those."""
    loaded, run = session.loaded, session.replay()
    if run is None or not loaded.source.is_from_disk:
        return []
    is_best = Records.of(loaded).add(run, may_be_best=not session.was_stepped)
    news = ["A new best!"] if is_best else []
    if run.status == "won" and session.was_stepped:
        news.append("A run that was stepped sets no record.")
    elif run.status == "won" and not (loaded.extra_mods or run.seats):
        par, progress = Par.of(loaded.source.path, "survive" in loaded.level.goal), Progress()
        medal = medal_for(run, par)
        if progress.notice:
            notices.warn(progress.notice)
        progress.award(loaded, medal)
        news.append(f"{medal.name.title()} medal")
        if par and medal < Medal.GOLD:
            better, rate = Medal(medal + 1), loaded.level.settings.tick_rate
            news[-1] += f". {better.name.title()} takes {target_text(par, better, rate)}."
    return news


@dataclass(frozen=True)
class Verdict:
    title: str
    colour: theme.Colour
    lines: list[str]


def verdict_of(world: World) -> Verdict:
    seats, time = world.resource(Seats), f"Time {clock_text(world.time)}"
    if len(seats.people) > 1 and seats.winner:
        scores = "   ·   ".join(
            f"P{n}  {seat.score}" for n, seat in sorted(seats.by_number.items())
        )
        return Verdict(
            f"Player {seats.winner} wins!", theme.PLAYERS[seats.winner - 1], [scores, time]
        )
    result = f"Score {total_score(world)}   ·   {time}"
    if world.status == "won":
        return Verdict("You won!", theme.GREEN, [result])
    return Verdict("Game over", theme.RED, [world.reason, result])
