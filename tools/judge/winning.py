"""Is the level sound, and who can win it?"""

import statistics
from collections import Counter

from benchmarks.fairness.runs import attempt
from game.bots.following.report import failure_of
from game.bots.following.route_file import read_route
from game.bots.following.run import Run
from game.lint import lint
from game.profile.medals import Medal, Par, lasts_a_set_time
from game.profile.secrets import secrets_found, secrets_in
from tools.judge.case import Case, Verdict


def is_clean(case: Case) -> Verdict:
    loaded = case.loaded
    found = [f"line {each.line}: {each.message}" for each in loaded.warnings]
    issues = lint(loaded.level, loaded.mods.registry)
    found += [f"line {loaded.source.line_of(each.place)}: {each.message}" for each in issues]
    return Verdict(not found, "; ".join(found[:4]) or "no warning")


def replay_wins(case: Case) -> Verdict:
    if (replay := case.replay) is None:
        return Verdict(False, "there is none; make it with tools.route")
    world = case.loaded.new_world(replay.seed)
    for commands in replay:
        if world.status == "playing":
            world.step(commands)
    if world.status != "won":
        return Verdict(False, f"it no longer wins. {world.reason} Make it again with tools.route")
    case.figures["gold"] = world.time
    if replay.fingerprint != case.loaded.fingerprint or not replay.ends_as_recorded(world):
        return Verdict(
            False, "it wins, but the level has changed; run tools.route or tools.replays"
        )
    return Verdict(True, f"wins in {world.time:.1f} s")


def is_new(case: Case) -> Verdict:
    if not case.has_route:
        return Verdict(None, "it has no route")
    return Verdict(bool(case.plan.new), case.plan.new or 'the route needs a line "new = …"')


def secrets_can_be_had(case: Case) -> Verdict:
    if not (hidden := secrets_in(case.loaded.level)) or not case.has_route:
        return Verdict(None, "it has no route" if hidden else "")
    run = Run(case.loaded, read_route(case.plan.path, "secret")).persist()
    if not run.is_won:
        return Verdict(False, failure_of(run))
    if (found := secrets_found(run.world)) < hidden:
        return Verdict(False, f'found {found} of {hidden}; add a line such as "secret: go ?"')
    return Verdict(True, f"found {found}, and won in {run.world.time:.1f} s")


def solve_wins(case: Case) -> Verdict:
    """A long puzzle may be beyond it, so a failure counts only in the totals."""
    outcome = case.solved
    case.figures["solved"] = outcome.replay is not None
    if outcome.replay is None:
        return Verdict(None, " ".join(outcome.report.split("\n")[:2]))
    seconds = outcome.replay.ticks / case.tick_rate
    forms = [c.morph for _, given in outcome.replay.runs for c in given.values() if c.morph]  # type: ignore[union-attr]
    text = f"wins in {seconds:.1f} s{f', with forms {forms[:12]}' if forms else ''}"
    is_shortcut = seconds < 0.8 * case.gold_seconds and case.replay is not None
    return Verdict(True, text + ". That beats the gold run: is there a short cut?" * is_shortcut)


def is_fair(case: Case) -> Verdict:
    seeds = range(case.seed, case.seed + case.runs)
    runs = [attempt(case.loaded, case.plan, seed, case.gold_seconds) for seed in seeds]
    wins, losses = [run for run in runs if run.is_won], [run for run in runs if not run.is_won]
    case.figures["fair"] = len(wins) / len(runs)
    said = [f"won {len(wins)} of {len(runs)}"]
    if wins:
        said.append(f"median {statistics.median(run.world.time for run in wins):.1f} s")
        if deaths := sum(each.bookmark.deaths for run in wins for each in run.followers):
            said.append(f"with {deaths} deaths")
        said += _golds(case, wins)
    lines = [", ".join(said)]
    for place, count in Counter(map(_place_of, losses)).most_common(2):
        run = next(each for each in losses if _place_of(each) == place)
        told = failure_of(run).removeprefix(f"{run.plan.path}:").strip()
        lines.append(f"lost {count}×, as --person {seeds[runs.index(run)]}: {told}")
    return Verdict(bool(wins), "\n".join(lines))


def _place_of(loss: Run) -> int:
    step = loss.failure.follower.step if loss.failure else None
    return step.line if step else 0


def _golds(case: Case, wins: list[Run]) -> list[str]:
    if case.replay is None:
        return []
    par = Par(case.replay, lasts_a_set_time(case.loaded.level.goal))
    golds = sum(par.is_met(Medal.GOLD, run.replay()) for run in wins)
    case.figures["golds"] = golds / case.runs
    if par.is_by_score:
        return [f"{golds} gold"]
    seconds = par.most_ticks(Medal.GOLD) / case.tick_rate
    advice = "" if golds or case.replay.gold else "; set it with tools.route --gold"
    return [f"{golds} gold (≤ {seconds:.1f} s{advice})"]
