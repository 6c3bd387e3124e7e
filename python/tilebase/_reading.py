"""Puts a board of any Python type, or some distances, into a form that the library reads.

The library has the only reader, so a list means what the same list would mean in a file.
"""

from __future__ import annotations

import operator
import reprlib
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from itertools import islice
from typing import Any, Literal, SupportsIndex, TypeAlias

from ._errors import InputError

BoardLike: TypeAlias = str | SupportsIndex | Iterable[Any]
"""Text in any form, a flat or nested sequence, a numpy array, a Board, or the digits as an int."""

Size: TypeAlias = str | tuple[int, int]
"""Rows and columns, as in "3x4" or (3, 4)."""

Notation: TypeAlias = Literal["blank", "tile", "number"]

# No board has more cells than this, so an endless iterator need not be read any further.
MOST_CELLS = 128 * 128


def as_text_or_number(value: object) -> str | bytes | int:
    """Returns the value as text, as the bytes of a file, or as a number whose digits are cells."""
    if isinstance(value, (bytes, bytearray)) and not holds_cells(value):
        return bytes(value)
    simple = simplified(value, depth=0)
    if isinstance(simple, float) and simple.is_integer():
        simple = int(simple)
    if isinstance(simple, str) or (isinstance(simple, int) and abs(simple) < 2**63):
        return simple
    if not isinstance(simple, list):
        raise not_a_board(value)
    return written(simple)


def holds_cells(value: bytes | bytearray) -> bool:
    """Tells `bytes(cells)`, a compact key that solvers like, from the bytes of a text."""
    return 0 < len(value) <= 256 and sorted(value) == list(range(len(value)))


def simplified(value: Any, depth: int) -> Any:
    """Returns the value as Python's own lists, numbers and strings."""
    if value is None or type(value) in (int, float) or isinstance(value, str):
        return value
    if isinstance(value, tuple) and hasattr(value, "rows"):
        value = value.rows  # A Board keeps its shape.
    if hasattr(value, "__array__"):
        refuse_if_rounded(value)
        value = value if hasattr(value, "tolist") else value.__array__()
        if getattr(value, "nbytes", 0) > 32 * MOST_CELLS:
            raise too_large(value)
        plain = value.tolist()
        # A long double has no counterpart in Python, and comes back as itself.
        return float(plain) if type(plain) is type(value) else simplified(plain, depth)
    if isinstance(value, Iterable) and not isinstance(value, (Mapping, Set)) and depth < 2:
        items = list(islice(value, MOST_CELLS + 1))
        if len(items) > (MOST_CELLS if depth == 0 else 128):
            raise too_large(value)
        items = [simplified(item, depth + 1) for item in items]
        if len({isinstance(item, list) for item in items}) > 1:
            raise InputError(f"{reprlib.repr(items)} has both rows and single cells")
        if len(items) > 128 and isinstance(items[0], list):
            raise too_large(value)
        return items
    if hasattr(value, "__index__") and not isinstance(value, bool):
        return int(value)
    raise not_a_board(value, "board" if depth == 0 else "tile")


def refuse_if_rounded(value: Any) -> None:
    """A short float cannot hold nine digits, and what it rounds them to may be another board."""
    exact = {"e": 2**11, "f": 2**24}.get(getattr(getattr(value, "dtype", None), "char", ""))
    if exact and value.size == 1 and abs(value.item()) >= exact:
        raise InputError(f"{value.item():.0f} is a {value.dtype}, which has rounded its digits")


def written(value: Any) -> str:
    """Writes cells as a list in source code, which is one of the forms that the library reads."""
    if isinstance(value, list):
        return "[" + ", ".join(map(written, value)) + "]"
    if isinstance(value, int) and abs(value) >= 2**63:
        raise not_a_board(value, "tile")
    return repr(value)


def too_large(value: object) -> InputError:
    return InputError(f"{not_a_board(value)}: a board has at most 128 rows and 128 columns")


def not_a_board(value: object, part: str = "board") -> InputError:
    shown = "a huge number" if isinstance(value, int) and abs(value) >> 63 else reprlib.repr(value)
    return InputError(f"{shown} is not a {part}")


def distances_text(wanted: object) -> str:
    several = wanted if isinstance(wanted, (list, tuple)) and wanted else [wanted]
    return ",".join(map(distance_text, several))


def distance_text(value: Any) -> str:
    if isinstance(value, range) and value and value.step == 1 and value[0] >= 0:
        return f"{value[0]}-{value[-1]}"
    with suppress(TypeError):
        if not isinstance(value, bool) and operator.index(value) >= 0:
            return str(operator.index(value))
    wanted = "a number from 0, a range that has some and skips none, or a list of those"
    raise InputError(f"distance= takes {wanted}, not {reprlib.repr(value)}")
