"""Answers for one board, without an Oracle to make first."""

from __future__ import annotations

from . import _core
from ._board import Moves
from ._oracle import Oracle
from ._reading import BoardLike, Notation, Size


def distance(
    board: BoardLike,
    goal: BoardLike = "blank-last",
    *,
    size: Size | None = None,
    timeout: float | None = None,
    max_nodes: int | None = None,
) -> int | None:
    """Returns the fewest moves from the board to the goal, or None if it is unsolvable.

    >>> distance("867254301")
    31

    The size is the board's own. See `Oracle` for the arguments, and use one for many boards.
    """
    start, end = _core.read_puzzle(board, goal, size)
    return Oracle(end).distance(start, timeout=timeout, max_nodes=max_nodes)


def solve(
    board: BoardLike,
    goal: BoardLike = "blank-last",
    *,
    size: Size | None = None,
    notation: Notation = "blank",
    timeout: float | None = None,
    max_nodes: int | None = None,
) -> Moves | None:
    """Returns an optimal path as the blank's moves, or None if the board is unsolvable.

    >>> solve("283104765", goal="spiral")
    'ULDR'

    The size is the board's own. See `Oracle` for the arguments, and use one for many boards.
    """
    start, end = _core.read_puzzle(board, goal, size)
    return Oracle(end).solve(start, notation=notation, timeout=timeout, max_nodes=max_nodes)


def is_solvable(
    board: BoardLike, goal: BoardLike = "blank-last", *, size: Size | None = None
) -> bool:
    """Tells by parity whether any moves lead from the board to the goal. It needs no table.

    >>> is_solvable("283104765"), is_solvable("283104765", goal="spiral")
    (False, True)
    """
    return _core.is_solvable(*_core.read_puzzle(board, goal, size))
