"""Why a text is not TOML, in the words of the one who typed it."""

import re
from collections.abc import Iterator

from game.level.toml_text import STRING_OR_COMMENT

_SYNTAX_ERROR = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_LONGEST_LINE = 300  # characters round the fault that are searched
_CURLY = "[\u2018-\u201f«»]"
_STRAIGHT = 'as word processors type. Use straight quotes: "…".'
_VALUE, _END = r"(?<=[=\[,])\s*", r"\s*(?=$|[,}\]])"
_UNITS = "(?:px|ms|s|sec|seconds|deg|f|%|°)(?:/s)?"
# Each is tried on the line less its strings and comments. \1 in a cause is what was found.
_SLIPS = {
    f"({_CURLY})": rf"\1 is a curly quote, {_STRAIGHT}",
    "[\u00a0\u2000-\u200f\u202f\u3000\ufeff]": (
        "this line has an unusual space or an invisible mark, as pasted text may. Type it again."
    ),
    r"([\u2212\u2013\u2014])(?=[ .]?\d)": r"\1 is a typographic dash. Type the minus sign as -.",
    rf"=\s*([-+]?[1-9]\d{{,2}}),(\d{{3}}){_END}": (
        r"a number has no comma in it. Write \1\2 for thousands, or \1.\2 with a decimal point."
    ),
    rf"=\s*([-+]?\d+),(\d+){_END}": r"\1,\2 has a decimal comma. Write \1.\2, with a point.",
    rf"{_VALUE}(?!true)(?i:(true|yes|on)){_END}": r"write true, in lower case, and not \1.",
    rf"{_VALUE}(?!false)(?i:(false|no|off)){_END}": r"write false, in lower case, and not \1.",
    rf"{_VALUE}([-+]?)(\.\d+)": r"\1\2 needs a digit before its point. Write \g<1>0\2.",
    rf"{_VALUE}([-+]?\d+)\.{_END}": r"\1. needs a digit after its point. Write \1.0.",
    rf"{_VALUE}(0+)([1-9]\d*){_END}": r"a number has no leading zero. Write \2, and not \1\2.",
    rf"=\s*(\d+(?:\.\d+)?) ?({_UNITS}){_END}": r"a number takes no unit. Write it without the \2.",
    "\r": "its lines end as on a Mac of the 1990s. Save it again with LF or CRLF line ends.",
    r"^\s*```": "a line of ``` only marks where a copied example starts or ends. Delete it.",
    r"^\s*(//|--|;)|\s(//)": "a comment starts with #.",
    r";\s*$": "a line ends without a semicolon. Delete it.",
    r",\s*}": "the last value in { } takes no comma after it.",
    r"(?:^|[{,])\s*(?:[\w-]+|\x00+)\s*:": "a key and its value are joined by =, not by a colon.",
    r"^[^\[{]*=[^\[{]*,\s*$": "a line ends without a comma. Delete it.",
    r"=\s*\(": "a list is written in [square brackets], as in at = [5, 1].",
    r"=\s*(None|null|nil)\b": r"there is no \1 in a level. Delete the key, or write false.",
    rf"=\s*(?!(?:true|false|inf|nan)\b)([^\W\d][^=,{{}}\[\]\x00]*?){_END}": (
        r'text needs quotes. Write "\1".'
    ),
    r"^\s*([^\w\s\[\]{}\x00=-])\s*=": r'a key such as \1 needs quotes. Write "\1".',
    r"^\s*([\w-]+)\s*=\s*$": r"\1 has no value. It must start on the same line.",
}


def syntax_slip(text: str, message: str) -> tuple[str, int | None]:
    """The cause and the line, from tomllib's message."""
    found = _SYNTAX_ERROR.fullmatch(message)
    if not found:
        return f"this is not valid TOML: {message}", None
    lines = text.rstrip().split("\n")
    number = min(int(found[2] or len(lines)), len(lines))
    line = lines[number - 1].rstrip("\r")
    column = int(found[3] or len(line))
    window = slice(max(column - _LONGEST_LINE, 0), column + _LONGEST_LINE)
    bare = _bare(text).split("\n")[number - 1].rstrip("\r")
    if cause := next(_causes(line[window], bare[window], found[1]), None):
        return cause, number
    if not found[2]:
        cause = f"this is not valid TOML: {found[1]} at the end of the file."
        return f"{cause} Is a quote or a bracket left open?", number
    near = line[max(column - 30, 0) : column + 30].strip()
    return f"this is not valid TOML: {found[1]} at column {column}, in {near!r}.", number


def _bare(text: str) -> str:
    """With a NUL for each character of a string, and a space for each of a comment."""

    def blank(found: re.Match[str]) -> str:
        return re.sub(r".", " " if found[0].startswith("#") else "\0", found[0])

    return STRING_OR_COMMENT.sub(blank, text)


def _causes(line: str, bare: str, message: str) -> Iterator[str]:
    if message.startswith(("Cannot overwrite", "Duplicate inline")):
        yield "a key on this line is given twice. Keep one of them."
    if message.startswith("Cannot declare"):
        yield f"{line.strip()[:60]} is given twice. Put its lines under the first."
    if message.startswith(("Unescaped", "Invalid hex value")):
        yield "a backslash is special within double quotes. In a file's name, write / instead."
    if (colour := re.search(r"=\s*(#[0-9a-fA-F]{6})\b", line)) and bare[colour.start()] == "=":
        yield f'a colour needs quotes, since # starts a comment. Write "{colour[1]}".'
    if message.startswith("Illegal character '\\") and re.search(_CURLY, line):
        yield f"this text ends in a curly quote, {_STRAIGHT}"
    for slip, cause in _SLIPS.items():
        if found := re.search(slip, bare):
            yield found.expand(cause)[:300]
    if message.startswith(("Illegal character '\\n", "Illegal character '\\r")):
        yield "a quote is left open on this line."
    if bare.count("{") > bare.count("}"):
        yield (
            "a { } table must be closed on the line that opens it. Put it all on one line, or "
            "give it a [header] and a line for each key."
        )
