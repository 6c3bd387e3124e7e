"""What a user's solver or heuristic is given, and what kind of answer a solver has returned."""

from __future__ import annotations

import enum
import math
import numbers
import reprlib
from collections.abc import Callable, Iterable, Mapping, Set
from itertools import islice
from typing import Any, Literal, NamedTuple, TypeAlias

from . import _core
from ._errors import InputError

BoardForm: TypeAlias = Literal["tuple", "list", "rows", "str", "numpy"]
Cells: TypeAlias = tuple[int, ...]


def taking_cells(
    function: Callable[[Any], Any], form: BoardForm, shape: tuple[int, int]
) -> Callable[[Cells], Any]:
    """Returns the function as one that takes a flat tuple.

    Each call makes a new object, which the user's function is free to change.
    """
    if form == "tuple":
        return function
    if form == "list":
        return lambda cells: function(list(cells))
    if form == "rows":
        starts = range(0, shape[0] * shape[1], shape[1])
        return lambda cells: function([list(cells[at : at + shape[1]]) for at in starts])
    if form == "str":
        return lambda cells: function(_core.printed_form(cells, shape))
    if form == "numpy":
        import numpy

        return lambda cells: function(numpy.array(cells).reshape(shape))
    raise InputError(f"board= takes 'tuple', 'list', 'rows', 'str' or 'numpy', not {form!r}")


def own_heuristic(
    heuristic: object, form: BoardForm, shape: tuple[int, int], batch: int | None
) -> Callable[[Any], object] | None:
    """Returns None unless the heuristic is a function.

    With a batch, the result takes the memory of an array of boards, and gives an array of floats.
    """
    if not callable(heuristic):
        if form != "tuple" or batch is not None:
            keyword = "board=" if batch is None else "batch="
            raise InputError(f"{keyword} has no effect unless the heuristic is a function")
        return None
    if batch is None:
        return taking_cells(heuristic, form, shape)
    if form != "tuple":
        raise InputError("board= has no effect with batch=, which gives an array of (n, cells)")
    import numpy

    def estimate_all(cells: bytearray) -> object:
        result = heuristic(numpy.frombuffer(cells, numpy.int64).reshape(-1, shape[0] * shape[1]))
        try:
            return numpy.ascontiguousarray(result, numpy.float64)
        except (TypeError, ValueError) as error:
            raise InputError(f"the heuristic returned no array of numbers: {error}") from error

    return estimate_all


# The library refuses a longer path, so an endless iterator need not be read any further.
MOST_MOVES = 10_000_000


class Reply(NamedTuple):
    """`kind` is the form that the text has, or else "timeout", "crash" or "unreadable"."""

    kind: str
    text: str = ""
    detail: str = ""
    boards: Iterable[object] = ()
    expanded: int | None = None


def counted_reply(answer: Any, shape: tuple[int, int], form: str) -> Reply:
    """Takes a count of expanded boards from a pair, or from a report such as that of `search`."""
    if hasattr(answer, "expanded") and hasattr(answer, "moves"):
        answer = answer.moves, answer.expanded
    match answer:
        case tuple([path, numbers.Integral() as count]) if 0 <= int(count) < 2**64:
            return reply_of(path, shape, form)._replace(expanded=int(count))
    return reply_of(answer, shape, form)


def reply_of(answer: Any, shape: tuple[int, int], form: str) -> Reply:
    if hasattr(answer, "tolist"):
        answer = answer.tolist()
    if isinstance(answer, bytes):
        answer = answer.decode(errors="replace")
    if isinstance(answer, str):
        return Reply("any", answer)
    if form == "solvable" and isinstance(answer, int):
        return Reply("any", str(answer))
    if answer is None or answer is False:
        return Reply("any", "unsolvable")
    if answer is True:
        return unreadable(answer, "it is True; for a test of solvability, give form='solvable'")
    if isinstance(answer, numbers.Real):
        return length_reply(answer)
    if isinstance(answer, Iterable) and not isinstance(answer, (Mapping, Set)):
        return path_reply(list(islice(answer, MOST_MOVES + 1)), shape, form)
    return unreadable(answer, f"a {type(answer).__name__} is not moves, boards, a length or None")


def unreadable(answer: object, cause: str) -> Reply:
    return Reply("unreadable", detail=f"{reprlib.repr(answer)} is no answer: {cause}")


def length_reply(length: Any) -> Reply:
    if length < 0 or length == math.inf:
        return Reply("any", "unsolvable")
    if length % 1 != 0:
        return unreadable(length, "it is not a whole number")
    if length >= 2**64:
        return Reply("unreadable", detail="the number is too large to be a length")
    return Reply("length", str(int(length)))


def path_reply(steps: list[Any], shape: tuple[int, int], form: str) -> Reply:
    types = set(map(type, steps))  # A path may have millions of steps, but has few types.
    if len({issubclass(each, numbers.Real) for each in types}) > 1:
        return unreadable(steps, "the path must come alone, without its cost or counters")
    if steps and looks_like_a_board(steps[0], shape):
        if form not in ("any", "boards"):
            return unreadable(steps, f"it is a list of boards, and form= is {form!r}")
        return Reply("boards", boards=steps)
    words = list(map(str if types <= {str, int} else word_for, steps))
    if None in words:
        return unreadable(steps, f"{reprlib.repr(steps[words.index(None)])} is not a move")
    # The moves stay on one line, so that none of them can be passed over.
    return Reply("moves", " ".join(" ".join(filter(None, words)).split()) or "[]")


def looks_like_a_board(step: Any, shape: tuple[int, int]) -> bool:
    """The only digits of a move are the number of its tile, and a board has far more."""
    if isinstance(step, enum.Enum):
        return False
    if isinstance(step, (str, numbers.Integral)):
        return sum(map(str.isdigit, str(step))) >= shape[0] * shape[1] - 1
    return isinstance(step, Iterable)


def word_for(move: Any) -> str | None:
    if isinstance(move, enum.Enum):
        return move.name
    return str(move) if isinstance(move, (str, numbers.Integral)) else None
