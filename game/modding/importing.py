"""Running a mod's code as it is on disk just now."""

import importlib
import importlib.util
import sys
from importlib.machinery import SourceFileLoader
from types import ModuleType

from game.modding.finding import ModSource


def import_afresh(source: ModSource) -> ModuleType:
    """If this raises, the modules of the last good import stay in `sys.modules`."""
    importlib.invalidate_caches()
    # Cached bytecode is trusted if the size and the second match, which two quick saves can do.
    was_writing, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    last_good = {}
    try:
        if parent := source.module.rpartition(".")[0]:
            importlib.import_module(parent)
        last_good = _take_out(source.module)
        return _run(source)
    except BaseException:
        _take_out(source.module)
        sys.modules.update(last_good)
        raise
    finally:
        sys.dont_write_bytecode = was_writing


def modules_of(package: str) -> dict[str, ModuleType]:
    """Of its latest import, by name."""
    return {
        name: it for name, it in sys.modules.copy().items() if f"{name}.".startswith(f"{package}.")
    }


def _take_out(package: str) -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in modules_of(package)}


def _run(source: ModSource) -> ModuleType:
    loader = SourceFileLoader(source.module, str(source.file))
    spec = importlib.util.spec_from_file_location(source.module, source.file, loader=loader)
    assert spec is not None
    module = sys.modules[source.module] = importlib.util.module_from_spec(spec)
    exec(loader.source_to_code(source.file.read_bytes(), str(source.file)), vars(module))
    return module
