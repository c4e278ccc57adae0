"""Reading what the source says of a class, a function or a constant."""

import ast
import inspect
import re
import sys
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple


class Entry(NamedTuple):
    name: str
    usage: str  # as it is called or read, without types
    meaning: str  # paragraphs, each on one line


@cache
def _source(module: str) -> tuple[list[str], ast.Module]:
    text = inspect.getsource(sys.modules[module])
    return text.splitlines(), ast.parse(text)


def _name_of(node: ast.AST) -> str:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return node.name
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target)
    return ""


def _definition(module: str, name: str) -> Any:
    """The last one, since overloads come first."""
    return [node for node in _source(module)[1].body if _name_of(node) == name][-1]


def _comment(module: str, node: ast.stmt, mark: str = "#") -> str:
    """At the end of its line, or else on the line above."""
    lines = _source(module)[0]
    after = lines[(node.end_lineno or 0) - 1].partition(f"  {mark} ")[2]
    above = lines[node.lineno - 2].strip()
    return after or (above.removeprefix(f"{mark} ") if above.startswith(f"{mark} ") else "")


def _docstring(node: ast.FunctionDef | ast.ClassDef) -> str:
    paragraphs = (ast.get_docstring(node) or "").split("\n\n")
    return "\n\n".join(" ".join(each.split()) for each in paragraphs)


def _usage(node: ast.FunctionDef) -> str:
    if any(re.search("property$", ast.unparse(each)) for each in node.decorator_list):
        return node.name
    bare: Any = ast.parse(ast.unparse(node)).body[0]
    for argument in ast.walk(bare.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    words = [each for each in ast.unparse(bare.args).split(", ") if each not in ("self", "/", "*")]
    return f"{node.name}({', '.join(words)})".replace("'", '"')


def entry_of(module: str, name: str) -> Entry:
    """For a name at the top of a module. A constant or a type is described by its comment."""
    node = _definition(module, name)
    if isinstance(node, ast.FunctionDef):
        return Entry(name, _usage(node), _docstring(node))
    if isinstance(node, ast.ClassDef):
        return Entry(name, name, _docstring(node))
    return Entry(name, name, _comment(module, node))


def fields_of_class(kind: type) -> list[Entry]:
    """Of a dataclass or a NamedTuple, each with its default and its comment."""
    found = []
    for node in _definition(kind.__module__, kind.__name__).body:
        if isinstance(node, ast.AnnAssign) and not (name := _name_of(node)).startswith("_"):
            default = ast.get_source_segment(_text(kind.__module__), node.value or node) or ""
            is_plain = node.value is not None and not isinstance(node.value, ast.Call)
            usage = f"{name}={default}" if is_plain else name
            found.append(Entry(name, usage, _comment(kind.__module__, node)))
    return found


def _text(module: str) -> str:
    return "\n".join(_source(module)[0])


def members_of(kind: type) -> list[Entry]:
    """Its own and its bases': the methods with a docstring, and the attributes marked with `#:`."""
    found: dict[str, Entry] = {}
    for base in kind.__mro__:
        if base.__module__.startswith("game."):
            for entry in _own_members(base):
                if entry.meaning and not entry.name.startswith("_"):
                    found.setdefault(entry.name, entry)
    return list(found.values())


def _own_members(kind: type) -> Iterator[Entry]:
    for node in _definition(kind.__module__, kind.__name__).body:
        if isinstance(node, ast.FunctionDef):
            yield Entry(node.name, _usage(node), _docstring(node))
            for line in node.body if node.name == "__init__" else ():
                names = re.findall(r"self\.(\w+)", _name_of(line))
                yield from (Entry(n, n, _comment(kind.__module__, line, "#:")) for n in names)
