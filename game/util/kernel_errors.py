"""Saying in one line where and why numba cannot compile a kernel."""

import marshal
import re
from collections.abc import Iterator
from pathlib import Path
from types import CodeType

from game.util.kernel_source import FunctionSource, KernelError, Namespace, instructions_of

_PLACE = re.compile(r'File "(.+)", line (\d+):|Raised from (.+) \((\d+)\)')


def explained(error: Exception, source: FunctionSource) -> KernelError:
    codes, text = list(_codes(source)), re.sub(r"\x1b\[\d*m", "", str(error))
    places, cause = _places_in(text, codes), _first_cause(text) or type(error).__name__
    if isinstance(error, KeyError):  # all that numba says of a misspelt field
        places, cause = _uses_of(error.args[0], codes), f"a record has no field {error}"
    place = next(places, f"{codes[0].co_filename}:{codes[0].co_firstlineno}")
    return KernelError(f"{place}: the kernel {codes[0].co_name} cannot be compiled: {cause}")


def _codes(value: object) -> Iterator[CodeType]:
    if isinstance(value, FunctionSource):
        yield marshal.loads(value.code)
    if isinstance(value, FunctionSource | Namespace):
        for named in value.names.values():
            yield from _codes(named)


def _places_in(text: str, codes: list[CodeType]) -> Iterator[str]:
    """The innermost comes first. Those in numba's own files are left out."""
    files = {Path(code.co_filename).resolve(): code.co_filename for code in codes}
    for match in _PLACE.finditer(text):
        file, line = filter(None, match.groups())
        if (path := Path(file).resolve()) in files:
            yield f"{files[path]}:{line}"


def _uses_of(name: str, codes: list[CodeType]) -> Iterator[str]:
    for code in codes:
        for step, line in instructions_of(code):
            if step.argval == name and step.opname in ("LOAD_ATTR", "STORE_ATTR", "LOAD_CONST"):
                yield f"{code.co_filename}:{line}"


def _first_cause(text: str) -> str:
    lines = [line.strip() for line in text.splitlines()]
    causes = [line for line in lines if line and not line.startswith("Failed in ")]
    cause = " ".join(causes[:2] if causes and causes[0].endswith(":") else causes[:1])
    cause = re.sub(r"No implementation of .*>>> ", "numba has no ", cause)
    cause = re.sub(r"\[type=[^]]*]|;\d+;(True|False)(?=\))", "", cause)  # records' layouts
    return re.sub(r"Literal\[\w+]\(([^)]*)\)", r"\1", cause)
