"""Answers for one board, without an Oracle to make first."""

from __future__ import annotations

from collections.abc import Iterable

from . import _core
from ._board import Board, Moves
from ._errors import InputError
from ._functions import reply_of
from ._oracle import Oracle
from ._reading import BoardLike, Notation, Size


def distance(
    board: BoardLike,
    goal: BoardLike = "blank-last",
    *,
    size: Size | None = None,
    metric: str = "single-tile",
    timeout: float | None = None,
    max_nodes: int | None = None,
) -> int | None:
    """Returns the fewest moves from the board to the goal, or None if it is unsolvable.

    >>> distance("867254301")
    31

    The size is the board's own. See `Oracle` for the arguments, and use one for many boards.
    """
    start, end = _core.read_puzzle(board, goal, size)
    return Oracle(end, metric=metric).distance(start, timeout=timeout, max_nodes=max_nodes)


def solve(
    board: BoardLike,
    goal: BoardLike = "blank-last",
    *,
    size: Size | None = None,
    notation: Notation = "blank",
    metric: str = "single-tile",
    timeout: float | None = None,
    max_nodes: int | None = None,
) -> Moves | None:
    """Returns an optimal path as the blank's moves, or None if the board is unsolvable.

    >>> solve("283104765", goal="spiral")
    'ULDR'

    The size is the board's own. See `Oracle` for the arguments, and use one for many boards.
    """
    start, end = _core.read_puzzle(board, goal, size)
    return Oracle(end, metric=metric).solve(
        start, notation=notation, timeout=timeout, max_nodes=max_nodes
    )


def is_solvable(
    board: BoardLike, goal: BoardLike = "blank-last", *, size: Size | None = None
) -> bool:
    """Tells by parity whether any moves lead from the board to the goal. It needs no table.

    >>> is_solvable("283104765"), is_solvable("283104765", goal="spiral")
    (False, True)
    """
    return _core.is_solvable(*_core.read_puzzle(board, goal, size))


def apply(
    board: BoardLike,
    moves: str | Iterable[object],
    *,
    size: Size | None = None,
    notation: Notation | None = None,
) -> Board:
    """Returns the board after the moves, which are text, or a list of letters, words or tiles.

    >>> apply("283104765", "ULDR")
    Board('123804765')

    By default the moves are the blank's directions, unless they are `Moves` in another notation.

    Raises:
        InputError: A move is illegal, or is no move. The message names it.
    """
    start, _ = _core.read_puzzle(board, "blank-last", size)
    reply = reply_of(moves, start.shape, "moves")
    if not isinstance(moves, Iterable) or reply.kind not in ("any", "moves"):
        raise InputError(reply.detail or f"a {type(moves).__name__} is not moves")
    usual = moves.notation if isinstance(moves, Moves) else "blank"
    return _core.apply(start, reply.text, notation or usual)
