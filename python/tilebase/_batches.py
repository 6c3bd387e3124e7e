"""Hands many boards to the library at once. An array gives an array, and a list gives a list."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from . import _core
from ._errors import InputError


def distances(oracle: _core.Oracle, boards: Any, shape: tuple[int, int]) -> Any:
    if not hasattr(boards, "__array__"):
        return memoryview(_core.distances(oracle, boards)).cast("q").tolist()
    import numpy

    return numpy.frombuffer(_core.distances(oracle, rows_of(boards, shape)), numpy.int64)


def optimal_moves(oracle: _core.Oracle, boards: Any, shape: tuple[int, int]) -> Any:
    if not hasattr(boards, "__array__"):
        flags = memoryview(_core.optimal_moves(oracle, boards)).cast("?").tolist()
        return [flags[first : first + 4] for first in range(0, len(flags), 4)]
    import numpy

    results = _core.optimal_moves(oracle, rows_of(boards, shape))
    return numpy.frombuffer(results, numpy.bool_).reshape(-1, 4)


def rows_of(boards: object, shape: tuple[int, int]) -> Iterable[Any]:
    """Returns an array of integers as a view of its memory, and any other as a list of boards."""
    import numpy

    array = numpy.asarray(boards)
    cells = shape[0] * shape[1]
    # A column of boards holds text, sequences, or numbers of more digits than a tile has.
    if array.ndim == 1 and (array.dtype.kind not in "iuf" or not (array < cells).any()):
        return list(array.tolist())
    if array.shape[1:] not in ((cells,), shape):
        wanted = f"(n, {cells}) or (n, {shape[0]}, {shape[1]})"
        raise InputError(f"the array's shape is {array.shape}, and this oracle takes {wanted}")
    array = array.reshape(len(array), cells)
    if array.dtype.kind == "f" and ((abs(array) <= cells) & (array == array.round())).all():
        array = array.astype(numpy.int16)
    if array.dtype.kind not in "iu":
        return list(array.tolist())
    return numpy.require(array, array.dtype.newbyteorder("="), ["ALIGNED"]).data
