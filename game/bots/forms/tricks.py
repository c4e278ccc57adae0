"""What `solve` tries with the bodies that it sheds. Each trick is a short route, drawn by chance.

Only the ticks that follow show whether one was of any use.
"""

from collections.abc import Callable

from game.bots.forms.abilities import Form, forms_of, morphing_of
from game.bots.forms.sites import Cell, Sites, moved
from game.engine.world import World
from game.systems.room import room_at
from game.util.random import Random
from game.util.trig import hypot

_WAYS = {(1, 0): "right", (-1, 0): "left", (0, 1): "down", (0, -1): "up"}
_RUN_UP, _LONGEST_ROLL, _LONGEST_SHOT, _WIDEST = 5, 24, 14, 40  # tiles
_DRAWS = 8


class Tricks:
    def __init__(self, world: World, body: int, chance: Random) -> None:
        morphs = morphing_of(world, body)
        self._world, self._chance = world, chance
        self._forms = forms_of(world, morphs) if morphs else []
        self._prefab, self._sites = world.prefab_of(body), Sites(world, body, self._forms)

    def draw(self, tried: set[str]) -> str:
        """A route's text that is not among those tried, or "" if none comes to mind."""
        sites, tricks = self._sites, list[Callable[[], list[str]]]()
        tricks += [self._weigh] * 5 * bool(sites.plates) + [self._prop] * bool(sites.switches)
        is_beyond_harm = any(each not in sites.plates for each in sites.switches)
        tricks += [self._launch] * (1 + 4 * is_beyond_harm) * bool(sites.switches or sites.brittle)
        tricks += [self._launch] * 2 * bool(sites.brittle)
        tricks += [self._post] * (6 * bool(sites.bullseyes) + bool(sites.foes))
        tricks += [self._bridge] * 2 * bool(sites.shores) + [self._change]
        tricks += [self._push] * 5 * bool(sites.crates)
        for _ in range(_DRAWS if self._forms else 0):
            text = "\n".join(self._chance.choice(tricks)())
            if text and text not in tried:
                return text
        return ""

    def _weigh(self) -> list[str]:
        """Leave a body on a plate, or a skin on several."""
        plates = [self._near(self._sites.plates)]
        is_long = len(self._sites.plates) > 1 and self._chance.random() < 0.8
        form = (is_long and self._form(lambda each: each.skin > 0)) or self._form(_walks)
        if not form:
            return []
        left = form.skin / self._world.tiles.size + 1
        while others := [each for each in self._sites.plates if each not in plates]:
            plate = min(others, key=lambda each: _gap(each, plates[-1]) + self._chance.random())
            if (left := left - _gap(plate, plates[-1])) < 0:
                break
            plates.append(plate)
        verb = "go {} within 0.3" if form.skin else "stop {}"
        visits = [verb.format(_named(each)) for each in plates]
        return [*self._as(form, plates[0]), *visits, self._leave(form)]

    def _prop(self) -> list[str]:
        """Leave a body in a doorway, which cannot shut on it."""
        switch = self._near(self._sites.switches)
        form = self._form(lambda each: each.skin > 0) or self._form(_walks)
        if not form or not (doors := self._sites.doors_of[switch]):
            return []
        door = min(doors, key=lambda each: _gap(each, switch) * self._chance.uniform(1.0, 2.0))
        visits = [f"go {_named(each)} within 0.3" for each in (switch, door)]
        return [*self._as(form, switch), *visits, self._leave(form)]

    def _launch(self) -> list[str]:
        """Drive at a switch or a brittle wall, and perhaps let the empty car do the rest."""
        sites, chance = self._sites, self._chance
        form = self._form(lambda each: each.leaves_a_roller or each.rams)
        target = self._near(sites.switches + sites.brittle)
        lanes = [(way, sites.lane(target, way, _LONGEST_ROLL)) for way in _WAYS]
        lanes = [(way, lane) for way, lane in lanes if any(map(sites.is_footing, lane))]
        if not form or not lanes:
            return []
        way, lane = max(lanes, key=lambda each: len(each[1]) * chance.random())
        starts = [index for index, cell in enumerate(lane) if sites.is_footing(cell)]
        start = starts[-1] if chance.random() < 0.75 else chance.choice(starts)
        edge = max((n + 1 for n in range(start) if not sites.is_footing(lane[n])), default=0)
        if target in sites.brittle and start < _RUN_UP - 1:
            return self._lunge(form, lane[start], _WAYS[-way[0], -way[1]])
        if edge and start - edge < 2:
            return []
        aside = chance.choice((0.0, 0.0, 0.5, -0.5)) * (target in sites.brittle)

        def point(tiles: float) -> str:
            x, y = moved(target, way, tiles)
            return _named((x + aside * abs(way[1]), y + aside * abs(way[0])))

        run_up = [f"stop {point(start + 1)}", f"morph {form.number}"]
        if target in sites.brittle and not edge:
            return [*run_up, f"line {point(-1)}"]
        early = chance.choice((0.0, 0.5, 1.0, 1.5, 2.5)) if edge else chance.randint(0, start)
        release = min(edge + 1 + early, start + 0.5)
        pause = ["wait 1"] * (chance.random() < 0.3)
        return [*run_up, f"line {point(release)}", self._leave(form, may_fly=True), *pause]

    def _lunge(self, ram: Form, start: Cell, key: str) -> list[str]:
        """With no room for a run-up, another form's special may give the speed."""
        form = self._form(lambda each: each.has_special and each != ram)
        burst = [f"special {key}", f"hold {key} for {self._chance.choice((0.03, 0.08, 0.15))}"]
        steps = [f"stop {_named(start)}", f"morph {(form or ram).number}", *burst]
        return [*steps, f"morph {ram.number}", f"hold {key} for 0.3"]

    def _post(self) -> list[str]:
        """Leave a sentry that fires at something."""
        sites, world = self._sites, self._world
        if not (form := self._form(lambda each: each.leaves_a_sentry)):
            return []
        target = self._near(sites.bullseyes * 3 + sites.foes[:3])
        there = world.tiles.centre_of(*target)
        cells = [each for each in sites.footing if 1 < _gap(each, target) < _LONGEST_SHOT]
        self._chance.shuffle(cells)
        for cell in cells[:60]:
            here = world.tiles.centre_of(*cell)
            has_room = room_at(world, form.shape, here) == here
            if has_room and world.is_clear(*here, *there, radius=4.0):
                aim = f"at {_named(target)}"
                steps = [f"stop {_named(cell)} within 0.5", f"morph {form.number}"]
                return [*steps, f"{self._leave(form)} {aim}", f"stop {_named(cell)} for 0.5"]
        return []

    def _bridge(self) -> list[str]:
        """Lay skins over harmful ground, each from the end of the last."""
        sites, size = self._sites, self._world.tiles.size
        if not (form := self._form(lambda each: each.skin > 0 and each.span > 0)):
            return []
        shore = self._near(sites.shores)
        lanes = [(way, sites.lane(shore, way, _WIDEST)) for way in _WAYS]
        widths = [
            (next((n for n, cell in enumerate(lane) if not sites.is_harmful(cell)), 0), way)
            for way, lane in lanes
        ]
        if not (widths := [each for each in widths if each[0]]):
            return []
        (width, way), reach = self._chance.choice(widths), form.span / size - 0.6
        steps, out = [*self._as(form, shore), f"go {_named(shore)}"], 0.5
        while (out := out + reach) < width + 0.5:
            steps += [f"line {_named(moved(shore, way, out))}", self._leave(form)]
            steps.append(f"morph {form.number}")
        steps.append(f"line {_named(moved(shore, way, width + 1))}")
        return steps + [self._leave(form)] * (width < reach or self._chance.random() < 0.3)

    def _push(self) -> list[str]:
        """Other forms may be needed to get behind a crate, which a plan of pushes overlooks."""
        sites, crate = self._sites, self._near(self._sites.crates)
        pushes = [
            (way, behind, lane)
            for way in _WAYS
            if sites.is_footing(behind := (crate[0] - way[0], crate[1] - way[1]))
            and (lane := sites.lane(crate, way, _WIDEST))
        ]
        if not pushes or not (form := self._form(lambda each: each.pushes)):
            return []
        way, behind, lane = self._chance.choice(pushes)
        onto = [tiles for tiles, cell in enumerate(lane, start=1) if cell in sites.switches]
        tiles = self._chance.choice([1, 1, self._chance.randint(1, len(lane)), *onto * 4])
        steps = [f"go {_named(behind)} within 1", f"morph {form.number}"]
        return [*steps, f"push {_named(crate)} {_WAYS[way]} {tiles}"]

    def _change(self) -> list[str]:
        form = self._form(lambda each: each.blueprint.prefab != self._prefab)
        return [f"morph {form.number}"] if form else []

    def _as(self, form: Form, place: Cell) -> list[str]:
        """The way there may need other forms."""
        return [f"go {_named(place)} within 2.5", f"morph {form.number}"]

    def _form(self, suits: Callable[[Form], bool]) -> Form | None:
        """Mostly the one that it has, if that suits."""
        forms = list(filter(suits, self._forms))
        forms += [each for each in forms if each.blueprint.prefab == self._prefab] * 3
        return self._chance.choice(forms) if forms else None

    def _leave(self, form: Form, may_fly: bool = False) -> str:
        others = [each for each in self._forms if each != form] or [form]
        handy = [each for each in others if not (each.leaves_a_roller or each.flies > may_fly)]
        return f"morph {self._chance.choice(others + handy * 3).number}"

    def _near(self, cells: list[Cell]) -> Cell:
        """The lists have the nearest first."""
        return cells[int(len(cells) * self._chance.random() * self._chance.random())]


def _walks(form: Form) -> bool:
    return not form.flies


def _gap(one: Cell, other: Cell) -> float:
    return hypot(one[0] - other[0], one[1] - other[1])


def _named(place: tuple[float, float]) -> str:
    return f"{place[0]:.2f},{place[1]:.2f}"
