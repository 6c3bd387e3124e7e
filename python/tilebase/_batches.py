"""Hands many boards to the library at once. An array gives an array, and a list gives a list."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any

from . import _core
from ._errors import InputError

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._reports import Split

# Ctrl-C cannot end one operation of numpy, so a long array is converted this many cells at a time.
PIECE = 262_144


def as_numbers(results: bytearray, boards: object) -> Any:
    """Reads a number for each of the boards."""
    if not hasattr(boards, "__array__"):
        return memoryview(results).cast("q").tolist()
    import numpy

    return numpy.frombuffer(results, "i8")


def as_flags(results: bytearray, boards: object) -> Any:
    """Reads a flag for each move of each of the boards."""
    if not hasattr(boards, "__array__"):
        flat = memoryview(results).cast("?").tolist()
        return [flat[at : at + 4] for at in range(0, len(flat), 4)]
    import numpy

    return numpy.frombuffer(results, "(4,)?")


def dataset(oracle: _core.Oracle, splits: Any, cells: int, given: object) -> dict[str, Split]:
    import numpy

    from ._reports import Split

    if not isinstance(splits, Mapping) or not all(isinstance(n, Real) for n in splits.values()):
        raise InputError("splits= takes names and their shares, as in {'train': 0.9, 'test': 0.1}")

    try:
        parts = _core.dataset(oracle, [*splits.values()], show_status, given)
    finally:
        show_status("")
    return {
        name: Split(**columns_of(rows), boards=numpy.frombuffer(boards, "i8").reshape(-1, cells))
        for name, (boards, rows) in zip(splits, parts, strict=True)
    }


def show_status(line: str) -> None:
    if sys.stderr is not None and sys.stderr.isatty():
        print(f"\r{line}\033[K", end="", file=sys.stderr, flush=True)


def columns_of(rows: bytearray) -> dict[str, NDArray[Any]]:
    """The fields are those of the binding's LabelRow."""
    import numpy

    kinds = {"distance": "i8", "lower_bound": "i8", "optimal_moves": "(4,)?", "proved": "?"}
    table = numpy.frombuffer(rows, numpy.dtype([*kinds.items()], align=True))
    return {name: table[name].copy() for name in kinds}


def as_list(boards: Iterable[Any] | None, shape: tuple[int, int]) -> Iterable[Any] | None:
    """Iterating over a data frame gives its columns' names, so its rows are taken instead."""
    return one_by_one(as_array(boards, shape)) if hasattr(boards, "__array__") else boards


def rows_of(boards: object, shape: tuple[int, int]) -> object:
    """Returns an array of integers as a view of its memory, and any other boards one by one."""
    if not hasattr(boards, "__array__"):
        return boards
    import numpy

    array = as_array(boards, shape)
    if array.ndim == 2 and array.dtype.kind == "f":
        array = as_integers(array)
    if array.ndim == 1 or array.dtype.kind not in "iu":
        return one_by_one(array)
    return numpy.require(array, array.dtype.newbyteorder("="), ["ALIGNED"]).data


def as_array(boards: object, shape: tuple[int, int]) -> NDArray[Any]:
    """Returns either a row of cells for each board, or a column with a board in each item."""
    import numpy

    array = numpy.asarray(boards)
    cells = shape[0] * shape[1]
    if array.shape[1:] in ((cells,), shape):
        return array.reshape(len(array), cells)
    is_column = array.ndim > 0 and array.shape[1:] in ((), (1,))
    # Numbers that could all be tiles are the cells of one board, and no column.
    if is_column and not (array.size and array.dtype.kind in "iuf" and (array <= cells).all()):
        return array.reshape(-1)
    wanted = f"(n, {cells}) or (n, {shape[0]}, {shape[1]})"
    raise InputError(f"the array's shape is {array.shape}, and this oracle takes {wanted}")


def as_integers(array: NDArray[Any]) -> NDArray[Any]:
    """Returns the array as it is unless each cell is a small whole number, or NaN for a blank."""
    import numpy

    integers = numpy.empty(array.shape, numpy.int16)
    for rows in pieces_of(array):
        piece = numpy.where(numpy.isnan(array[rows]), 0, array[rows])
        if not ((abs(piece) <= array.shape[1]) & (piece == piece.round())).all():
            return array
        integers[rows] = piece
    return integers


def one_by_one(array: NDArray[Any]) -> Iterator[Any]:
    """Python's own values are the quickest to read, but a short float must show its type."""
    for rows in pieces_of(array):
        yield from array[rows] if array.dtype.char in "ef" else array[rows].tolist()


def pieces_of(array: NDArray[Any]) -> Iterator[slice]:
    rows = PIECE // max((16, *array.shape[1:]))
    return (slice(first, first + rows) for first in range(0, len(array), rows))
