"""Where mods come from, in which order they load, and what stops them."""

import hashlib
import random
import sys
from pathlib import Path

import pytest

from game.loading import load_level
from game.modding.finding import ModSource
from game.profile.records import Records
from game.replay.session import Session


def scoring(points):
    return f"""
        from game.api import add_score, body_of
        def setup(mod): mod.on_start(lambda world: add_score(world, body_of(world), {points}))
    """


@pytest.fixture
def install(write, tmp_path, monkeypatch):
    """Lays out a distribution on sys.path, as pip would."""

    def install_entry(entry, files):
        write("site/pack-1.0.dist-info/METADATA", "Name: pack\nVersion: 1.0\n")
        write("site/pack-1.0.dist-info/entry_points.txt", f"[sidewinder.mods]\n{entry}\n")
        for name, text in files.items():
            write(f"site/{name}", text)
        monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path / "site")])

    yield install_entry
    for name in [name for name in sys.modules if name.partition(".")[0] == "pack"]:
        del sys.modules[name]


@pytest.mark.parametrize("file", ["bonus.py", "bonus/__init__.py"])
def test_a_level_turns_on_a_mod_from_the_users_folder(run, level, write, file):
    write(f"home/mods/{file}", scoring(7))
    assert run(level()).state["score"] == 0
    assert run(level('mods = ["bonus"]')).state["score"] == 7


def test_the_users_mod_hides_an_example(run, level, write, sidewinder):
    write("home/mods/gusts.py", scoring(7))
    assert run(level(), "gusts").state["score"] == 7
    assert "gusts (example, hidden" in sidewinder("mod", "list").stdout


def test_a_mod_beside_a_level_is_never_run(run, level, write):
    write("bonus.py", "raise SystemExit('ran')")
    result = run(level('mods = ["bonus"]'))
    assert result.exit_code == 1
    assert 'level.toml:1: the level needs an unknown mod "bonus"' in result.stderr


@pytest.mark.parametrize(
    "module, files",
    [
        ("pack", {"pack.py": scoring(7)}),
        ("pack", {"pack/__init__.py": "from pack.rules import setup", "pack/rules.py": scoring(7)}),
        (
            "pack.rules:setup",
            {"pack/__init__.py": "from .rules import setup", "pack/rules.py": scoring(7)},
        ),
    ],
)
def test_an_installed_mod_is_found_by_its_entry_point(run, level, install, module, files):
    install(f"bonus = {module}", files)
    assert [run(level(), "bonus").state["score"] for _ in range(2)] == [7, 7]


def test_an_installed_mod_named_as_a_running_module_leaves_that_alone(run, level, install):
    install("random = random", {"random.py": scoring(7)})
    assert run(level(), "random").state["score"] == 7
    assert sys.modules["random"] is random


@pytest.mark.parametrize("module, cause", [("random", "no function"), ("pack", "No such file")])
def test_an_entry_point_to_no_mod_is_reported(run, level, install, module, cause):
    install(f"bonus = {module}", {})
    result = run(level(), "bonus")
    assert result.exit_code == 1 and cause in result.stderr
    assert sys.modules["random"] is random


def test_a_required_mod_loads_first_and_lends_its_names(mod, level):
    mod('def setup(mod): mod.add_prefab("tank", extends="car")', "home/mods/base")
    top = mod('REQUIRES = ["base"]\ndef setup(mod): mod.change_prefab("tank", Gun={})')
    mods = load_level(level(), [str(top)]).mods
    assert (mods.registry.mods, mods.faults) == (["base", "trial"], [])


@pytest.mark.parametrize(
    "first, second, message",
    [
        ('REQUIRES = ["bb"]', 'REQUIRES = "aa"', 'cycle: "aa" needs "bb" needs "aa"'),
        ('REQUIRES = ["gust"]', "", 'mod "aa" needs an unknown mod "gust". Did you mean "gusts"?'),
        (
            'def setup(mod): mod.add_action("dash")',
            'def setup(mod): mod.add_action("dash")',
            'mods "aa" and "bb" both add the action "dash"',
        ),
        (
            "@dataclass\nclass Gun: pass\ndef setup(mod): mod.add_component(Gun)",
            "",
            'mods "sidewinder" and "aa" both add the component "Gun"',
        ),
        ('REQUIRES = ["bb"]', "1 / 0", 'mod "aa": it needs mod "bb", which failed'),
    ],
)
def test_mods_that_do_not_fit_together_are_both_named(run, level, mod, first, second, message):
    result = run(level(), mod(first, "aa"), mod(second, "bb"))
    assert result.exit_code == 1 and message in result.stderr


def test_two_mods_of_one_name_are_both_named(run, level, write, install):
    install("bonus = pack", {"pack.py": scoring(1)})
    write("home/mods/bonus.py", scoring(2))
    result = run(level(), "bonus")
    assert result.exit_code == 1 and "bonus.py and " in result.stderr and "pack.py" in result.stderr


def test_a_run_with_an_extra_mod_keeps_its_own_records(level, write):
    write("home/mods/bonus.py", scoring(7))
    sessions = [Session(load_level(level(), chosen)) for chosen in (["bonus"], [])]
    for session in sessions:
        session.step({})
        Records.of(session.loaded).add(session.replay())
    assert [Records.of(each.loaded).read("last").score for each in sessions] == [7, 0]


def test_a_fingerprint_is_the_same_where_paths_sort_in_any_case(write, monkeypatch):
    in_order = ["Zoo.py", "__init__.py", "a/b.py", "a.py"]
    files = [write(f"pets/{name}", f"# {name}\r\n") for name in in_order]
    monkeypatch.setattr(Path, "__lt__", lambda one, other: str(one).lower() < str(other).lower())
    code = "".join(f"# {name}\n" for name in in_order).encode()
    assert ModSource.at(files[0].parent, "path").fingerprint() == hashlib.sha256(code).hexdigest()


def test_an_installed_packages_level_is_found_by_name(install, level, sidewinder):
    text = level('mods = ["bonus"]').read_text()
    install("bonus = pack", {"pack/__init__.py": scoring(7), "pack/bonus_round.toml": text})
    assert '"score": 7' in sidewinder("run", "bonus_round").stdout
