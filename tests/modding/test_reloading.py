"""Saving a mod changes the running level, and keeps its state."""

import os

import pytest

from game.loading import load_level
from game.replay.session import Session
from game.report import entity_state
from game.systems.seats import total_score
from game.util.errors import GameError

CODE = """
    import enum
    class Mood(enum.Enum):
        CALM, CROSS = 1, 2
    @dataclass
    class Meter:
        rate: int = 1
        total: int = 0
        mood: Mood = state(Mood.CALM)
    class Charge(ColumnComponent):
        volts: float = 0.0
    @dataclass
    class Log:
        ticks: list = state(list)
    class Clock(esper.Processor):
        def __init__(self):
            self.step, self.ticks = 1, 0
        def process(self):
            self.ticks += self.step
    def tally(world):
        for _, (meter, charge) in esper.get_components(Meter, Charge):
            meter.total += meter.rate
            meter.mood = Mood.CROSS
            charge.volts += 0.5
        world.resource(Log).ticks.append(world.tick)
        add_score(world, body_of(world), len(world.resource(Log).ticks))
    def setup(mod):
        mod.add_component(Charge)
        mod.add_component(Meter, brings=[Charge])
        mod.add_system(tally)
        mod.add_system(Clock())
"""


def save(path, old, new):
    """File systems keep time too coarsely to tell two quick saves apart."""
    text, later = path.read_text(), path.stat().st_mtime_ns + 1000
    assert old in text
    path.write_text(text.replace(old, new))
    os.utime(path, ns=(later, later))


def step(session, ticks):
    for _ in range(ticks):
        session.step({1: ("right",)})
    return entity_state(session.world, 1)


@pytest.fixture
def file(mod):
    return mod(CODE)


@pytest.fixture
def session(level, file):
    session = Session(load_level(level(player='prefab = "walker", Meter = {}'), [str(file)]))
    step(session, 10)
    return session


def test_a_save_that_changes_nothing_leaves_the_same_state(session, file):
    twin = session.world.copy()
    save(file, "import enum", "import enum  # a comment")
    assert (session.reload(), session.reload()) == ("Mods reloaded", "")
    step(session, 1)
    twin.step({1: ("right",)})
    assert session.world.digest() == twin.digest()
    assert session.replay() is None


def test_new_code_defaults_and_fields_apply_to_the_old_state(session, file):
    save(file, "rate: int = 1", "rate: int = 5\n    unit: str = 'm'")
    save(file, "volts += 0.5", "volts += 100")
    session.reload()
    player = step(session, 2)
    assert player["Meter"] == {"rate": 5, "unit": "m", "total": 20, "mood": "CROSS"}
    assert (player["Charge"]["volts"], player["Position"]["x"]) == (205, pytest.approx(165))


def test_a_processor_keeps_what_play_changed_and_takes_the_rest_anew(session, file):
    save(file, "self.step, self.ticks = 1, 0", "self.step, self.ticks, self.new = 7, 0, True")
    session.reload()
    step(session, 1)
    assert session.world.processor_state["Clock"] == {"step": 7, "ticks": 17, "new": True}


@pytest.mark.parametrize(
    "good, bad, message",
    [
        ("def tally(world):", "def tally(world)", 'trial.py:20: mod "trial": SyntaxError'),
        ("add_system(tally)", "add_system(taly)", 'trial.py:30: mod "trial": NameError'),
        ("class Log:", "class Log:\n    size: int", "Give each new field a default."),
        ("rate: int = 1", "pace: int", "Meter needs a value for pace"),
    ],
)
def test_a_broken_save_keeps_the_last_good_version(session, file, good, bad, message):
    save(file, good, bad)
    assert session.reload() == "" and message in session.broken_save
    assert step(session, 5)["Meter"]["total"] == 15
    save(file, bad, good)
    assert (session.reload(), session.broken_save) == ("Mods reloaded", "")
    assert step(session, 5)["Meter"]["total"] == 20


def test_a_restart_during_a_broken_save_begins_afresh(session, file):
    save(file, "import enum", "import")
    session.reload()
    session.restart()
    assert (
        step(session, 3)["Meter"]["total"] == session.world.processor_state["Clock"]["ticks"] == 3
    )


def test_mending_a_system_switches_it_on_again(session, file):
    save(file, "meter.rate", "meter.rat")
    session.reload()
    assert step(session, 5)["Meter"]["total"] == 10 and session.world.guard.faults
    save(file, "meter.rat", "meter.rate")
    session.reload()
    assert step(session, 5)["Meter"]["total"] == 15 and not session.world.guard.faults


def test_a_mod_that_was_broken_from_the_start_comes_on_once_mended(level, file):
    save(file, "import enum", "import enumm")
    session = Session(load_level(level(player='prefab = "walker", Meter = {}'), [str(file)]))
    assert "Meter" not in step(session, 1)
    save(file, "import enumm", "import enum")
    session.reload()
    assert step(session, 3)["Meter"]["total"] == 3


def test_any_file_of_a_package_reloads_it(level, write):
    tuning = write("pack/tuning.py", "STEP = 1")
    code = """
        from game.api import Position
        from .tuning import STEP
        def drift(world): world.get(1, Position).y += STEP
        def setup(mod): mod.add_system(drift)
    """
    session = Session(load_level(level(), [str(write("pack/__init__.py", code).parent)]))
    step(session, 1)
    save(tuning, "1", "2")
    session.reload()
    assert step(session, 1)["Position"]["y"] == 18


def test_saving_the_level_unchanged_does_not_cost_the_run_its_record(session):
    session.step({})
    save(session.loaded.source.path, "tiles", "tiles")
    assert session.reload() and session.replay() is not None


TUNING = """
    @dataclass
    class Tuning:
        pace: int = 1
        steps: tuple = (1, 2)
        prizes: list = state(lambda: [1])
        seen: list = state(list)
    def note(world):
        world.emit(("tuning", vars(world.resource(Tuning))))
        world.resource(Tuning).seen.append(world.tick)
    def setup(mod): mod.add_system(note)
"""


def test_a_resource_takes_new_defaults_of_any_type(level, mod):
    file = mod(TUNING)
    session = Session(load_level(level(), [str(file)]))
    step(session, 1)
    for old, new in (("= 1", "= 5"), ("(1, 2)", "(3,)"), ("[1]", "[7]")):
        save(file, old, new)
    session.reload()
    step(session, 1)
    expected = {"pace": 5, "steps": (3,), "prizes": [7], "seen": [0, 1]}
    assert session.world.events(tuple) == [("tuning", expected)]


HANDLERS = """
    def pay(world): add_score(world, body_of(world), 1)
    @dataclass(eq=False)
    class Purse:
        def pay(self, world): pass
    class Bell(esper.Processor):
        def process(self, world):
            if world.tick == 0:
                esper.set_handler("ring", pay)
                esper.set_handler("ring", self.tip)
            esper.dispatch_event("ring", world)
        def tip(self, world): add_score(world, body_of(world), 10)
    def setup(mod): mod.add_system(Bell())
"""


def test_espers_event_handlers_outlive_a_copy_and_a_reload(level, mod):
    file = mod(HANDLERS)
    session = Session(load_level(level(), [str(file)]))
    step(session, 1)
    twin = session.world.copy()
    twin.step()
    save(file, ", 1)", ", 100)")
    session.reload()
    session.step({})
    assert (total_score(twin), total_score(session.world)) == (22, 121)


@pytest.mark.parametrize(
    "old, new, reason",
    [
        ("self.tip", "world.resource(Purse).pay", 'the handler of "ring" is a method'),
        ('esper.set_handler("ring", pay)', "self.plan = [(n for n in 'ab')]", "Bell.plan holds a"),
    ],
)
def test_what_cannot_be_saved_plays_but_is_not_restored(level, mod, old, new, reason):
    file = mod(HANDLERS.replace(old, new))
    session = Session(load_level(level(), [str(file)]))
    step(session, 2)
    assert not session.world.guard.faults
    with pytest.raises(GameError, match=reason):
        session.world.restore(session.world.save())
    save(file, ", 1)", ", 100)")
    assert session.reload() == "" and reason in session.broken_save
