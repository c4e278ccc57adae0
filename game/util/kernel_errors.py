"""Saying in one line where and why numba cannot compile a kernel."""

import marshal
import re
from collections.abc import Iterator
from pathlib import Path
from types import CodeType

from game.util.kernel_source import FunctionSource, KernelError, Namespace, instructions_of

_PLACE = re.compile(r'File "(.+)", line (\d+):|Raised from (.+) \((\d+)\)')
# What numba lacks, by an instruction that only it has. numba's own words for it mean little.
_LACKING = {
    "UNPACK_EX": "* among the names that are assigned to",
    "MATCH_SEQUENCE": "match on a sequence; use if",
    "MATCH_MAPPING": "match on a dict; use if",
    "MATCH_CLASS": "match on a class; use if",
    "SET_ADD": "a set comprehension; write a for loop",
    "IMPORT_NAME": "import; move it to the top of the file",
    "STORE_GLOBAL": "global; return the value, or keep it in an array",
    "LOAD_BUILD_CLASS": "class; use a tuple",
    "DELETE_FAST": "del, or except with as",
}


def explained(error: Exception, source: FunctionSource) -> KernelError:
    codes, text = list(_codes(source)), re.sub(r"\x1b\[\d*m", "", str(error))
    places, cause = _places_in(text, codes), _first_cause(text) or type(error).__name__
    if isinstance(error, KeyError):  # all that numba says of a misspelt field
        places, cause = _uses_of(error.args[0], codes), f"a record has no field {error}"
    if lacking := next(_lacking_in(codes), None):
        places, cause = iter([lacking[0]]), f"a kernel cannot use {lacking[1]}"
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


def _lacking_in(codes: list[CodeType]) -> Iterator[tuple[str, str]]:
    """The place of each piece of syntax that no kernel can have, and what it is."""
    for code in codes:
        for step, line in instructions_of(code):
            inner = step.argval.co_name if isinstance(step.argval, CodeType) else ""
            if inner == "<genexpr>":
                yield f"{code.co_filename}:{line}", "a generator expression; write a for loop"
            elif inner == "<listcomp>" and _assigns_outside(step.argval):
                yield f"{code.co_filename}:{line}", ":= in a comprehension; write a for loop"
            elif step.opname in _LACKING:
                yield f"{code.co_filename}:{line}", _LACKING[step.opname]


def _assigns_outside(code: CodeType) -> bool:
    stores = (step for step, _ in instructions_of(code) if step.opname == "STORE_DEREF")
    return any(step.argval in code.co_freevars for step in stores)


def _first_cause(text: str) -> str:
    lines = [line.strip() for line in text.splitlines()]
    causes = [line for line in lines if line and not line.startswith("Failed in ")]
    cause = " ".join(causes[:2] if causes and causes[0].endswith(":") else causes[:1])
    cause = re.sub(r"No implementation of .*>>> ", "numba has no ", cause)
    cause = re.sub(r"\[type=[^]]*]|;\d+;(True|False)(?=\))", "", cause)  # records' layouts
    return re.sub(r"Literal\[\w+]\(([^)]*)\)", r"\1", cause)
