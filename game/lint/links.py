"""Doors and portals whose other half is missing."""

from collections import Counter
from collections.abc import Iterator

from game.engine.traits import Blocks, Opens, Teleports
from game.level.values import quoted
from game.lint.issue import LintIssue
from game.lint.things import Things
from game.outlook.passage import link_of, links_opened_by
from game.outlook.plot import plot_of


def loose_ends(things: Things) -> Iterator[LintIssue]:
    if not things.changes.are_known or things.changes.ways:
        return
    kinds = things.traits.kinds
    openers = (each for thing in things.possible(*kinds(Opens)) for each in things.of(thing, Opens))
    settled = links_opened_by(openers)
    plot = plot_of(things.level, things.registry)  # one that cannot fire has its own message
    settled.update(link for step in plot for _, does in step.does for link in does.opens)
    for blueprint, _ in things.present(*kinds(Blocks)):
        for door in things.of(blueprint, Blocks):
            is_worked = link_of(door) in settled or things.deeds.meddles_with(blueprint)
            if not (is_worked or door.starts_open):
                settled.add(link_of(door))
                lacks = door.lacks or f"no key or switch is named {quoted(door.name)}"
                cause = f"never opens: {lacks}."
                yield things.issue(things.groups[blueprint][0], "warning", cause)
    ends = Counter(
        link_of(portal)
        for root, count in things.roots(*kinds(Teleports))
        for each in things.family(root)
        for portal in things.of(each, Teleports) * min(count + (each is not root), 2)
    )
    for blueprint, _ in things.present(*kinds(Teleports)):
        for portal in things.of(blueprint, Teleports):
            if ends[link_of(portal)] == 1:
                cause = f"leads nowhere: no other portal is named {quoted(portal.name)}."
                yield things.issue(things.groups[blueprint][0], "warning", cause)
