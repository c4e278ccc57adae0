"""Importing mods and running their `setup`, in the order of their dependencies."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from types import ModuleType

from game.ecs.esper_bridge import point_esper_at
from game.ecs.queries import Queries
from game.ecs.schedule import OrderError, in_running_order
from game.engine.isolation import Fault, home_of
from game.engine.mod import Mod
from game.engine.mod_content import NameClash
from game.engine.naming import prefer_own_names
from game.engine.registry import BUILT_IN, Registry
from game.engine.watchdog import WATCHDOG
from game.level.problems import Findings
from game.level.reading import check_declarations
from game.modding.built_in import register_game
from game.modding.finding import ModSource, Namesakes, by_name, by_name_or_path, installed_mods
from game.modding.importing import import_afresh, modules_of
from game.util.errors import GameError
from game.util.folders import SHIPPED_MODS

_LEFT_OUT = "The mod is switched off."


@cache
def built_in_registry() -> Registry:
    registry = Registry()
    register_game(registry)
    return registry


@dataclass
class LoadedMods:
    """The game's own rules and some mods'. Every load imports the mods afresh."""

    registry: Registry = field(default_factory=lambda: built_in_registry().copy())
    sources: dict[str, ModSource] = field(default_factory=dict)  # the failed ones too
    chosen: dict[str, ModSource] = field(default_factory=dict)  # by the user, not the level
    fingerprints: dict[str, str] = field(default_factory=dict)  # of the code as it was loaded
    faults: list[Fault] = field(default_factory=list)
    _modules: dict[str, dict[str, ModuleType]] = field(default_factory=dict)  # by mod, and name

    @property
    def are_shipped(self) -> bool:
        """The game's own hide no state in their modules, so two worlds can share one import."""
        return all(each.file.is_relative_to(SHIPPED_MODS) for each in self.sources.values())

    def modules(self, name: str) -> list[ModuleType]:
        """A mod's own, even once it has been imported again for another world."""
        package, own = self.sources[name].module, self._modules.get(name, {})
        if (latest := modules_of(package)).get(package) is own.get(package):
            own.update(latest)  # it may have imported more since
        return list(own.values())

    @cached_property
    def _installed(self) -> list[ModSource]:
        return installed_mods()

    def load(self, needed: Sequence[str], chosen: Sequence[str]) -> None:
        """Load the mods that a level names, and those that the user chose by name or path."""
        for text in chosen:
            source = by_name_or_path(text, self._installed)
            other = self.chosen.setdefault(source.name, source)
            if other.file != source.file:
                raise Namesakes(other, source)
        for name in (*needed, *self.chosen):
            self._load(name, ())
        self._drop_misordered_systems()

    def _load(self, name: str, dependants: tuple[str, ...]) -> None:
        if name in dependants:
            circle = (*dependants[dependants.index(name) :], name)
            chain = " needs ".join(f'"{each}"' for each in circle)
            raise GameError(f"mods depend on each other in a cycle: {chain}")
        if name in self.sources:
            return
        wanted_by = f'mod "{dependants[-1]}"' if dependants else "the level"
        source = self.chosen.get(name) or by_name(name, self._installed, wanted_by)
        self.sources[name] = source
        sandbox = Queries({})  # stray esper calls must not reach a world being played
        point_esper_at(sandbox)
        try:
            self.fingerprints[name] = source.fingerprint()
            module = WATCHDOG.run(import_afresh, source)
            self._modules[name] = modules_of(source.module)
            requires = getattr(module, "REQUIRES", ())
            requires = [requires] if isinstance(requires, str) else [str(each) for each in requires]
        except (Exception, SystemExit) as error:
            self.faults.append(Fault.of(error, name, (str(source.file), 1), _LEFT_OUT))
            return
        for other in requires:
            self._load(other, (*dependants, name))
        if failed := [other for other in requires if other not in self.registry.mods]:
            cause = f'it needs mod "{failed[0]}", which failed'
            self.faults.append(Fault(name, str(source.file), 1, cause, _LEFT_OUT))
        else:
            self._set_up(source, module, sandbox)

    def _set_up(self, source: ModSource, module: ModuleType, sandbox: Queries) -> None:
        """All that `setup` registers is kept, or none of it."""
        registry, findings = self.registry.copy(), Findings()
        try:
            if source.name == BUILT_IN:
                raise GameError("that name is the game's own; rename the mod")
            if not hasattr(module, "setup"):
                raise GameError("it has no function  def setup(mod)")
            point_esper_at(sandbox)
            WATCHDOG.run(module.setup, Mod(source.name, source.file.parent, registry))
            _refuse_stray_calls(sandbox)
            prefer_own_names(registry, self.registry, source.name)
            check_declarations(registry.definitions, findings)
        except NameClash:
            raise
        except (Exception, SystemExit) as error:
            self.faults.append(Fault.of(error, source.name, (str(source.file), 1), _LEFT_OUT))
            return
        for (file, line, *_), _, message in findings.items:
            home = (str(file), line) if isinstance(line, int) else (str(source.file), 1)
            self.faults.append(Fault(source.name, *home, message.rstrip("."), _LEFT_OUT))
        if not findings.items:
            registry.mods.append(source.name)
            self.registry = registry

    def _drop_misordered_systems(self) -> None:
        while self.registry.mods:
            try:
                in_running_order(self.registry.systems)
                return
            except OrderError as error:
                mods_own = [each for each in error.systems if each.mod != BUILT_IN]
                system = [each for each in mods_own if each.before or each.after][-1]
                self.registry.systems.remove(system)
                consequence = f'"{system.name}" is switched off.'
                self.faults.append(Fault.of(error, system.mod, home_of(system.run), consequence))


def _refuse_stray_calls(sandbox: Queries) -> None:
    """What a mod gives to esper before there is a world would be lost without a word."""
    if sandbox.last_entity or sandbox.event_handlers:
        raise GameError("there is no world yet; call esper from a function given to mod.on_start")
