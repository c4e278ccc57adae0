"""Rewording the bytecode that numba misreads."""

import dis
from itertools import pairwise
from types import CodeType

# The load that takes each store's place. Python 3.13 merges a store with a load that follows.
_RELOADS = {"STORE_FAST": "LOAD_FAST", "STORE_FAST_LOAD_FAST": "LOAD_FAST_LOAD_FAST"}


def with_plain_walruses(code: CodeType) -> CodeType:
    """`x := …` copies its value and stores the copy, and numba then loses the original.

    Storing the value and loading it again does the same, and is no longer.
    """
    words = bytearray(code.co_code)
    for copy, store in pairwise(dis.get_instructions(code)):
        is_copy = (copy.opname, copy.arg) == ("COPY", 1)
        if is_copy and store.opname in _RELOADS and not store.is_jump_target:
            operand = words[store.offset + 1]  # a merged one has four bits for each variable
            variable = operand if store.opname == "STORE_FAST" else operand >> 4
            words[copy.offset : copy.offset + 2] = dis.opmap["STORE_FAST"], variable
            words[store.offset] = dis.opmap[_RELOADS[store.opname]]
    constants = (with_plain_walruses(c) if isinstance(c, CodeType) else c for c in code.co_consts)
    return code.replace(co_code=bytes(words), co_consts=tuple(constants))
