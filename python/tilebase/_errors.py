"""The package's exceptions."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._board import Moves
    from ._reports import SearchReport


class Error(Exception):
    """The base of tilebase's own exceptions."""


class InputError(Error, ValueError):
    """A board, goal, size or keyword is bad. The message names the cause."""


class DatabaseError(Error):
    """A database is missing, damaged or not tilebase's, or cannot be written."""


class LimitReached(Error):
    """A search ran out of time or nodes before it had an answer.

    Attributes:
        lower_bound: The distance is proved to be at least this, if anything was proved.
        upper_bound: It is at most this, if that is known.
        report: For `Oracle.search`, the work that had been done.
        found_moves: For `distance`, `solve` and `hint`, a path of `upper_bound` moves.
    """

    def __init__(
        self,
        message: str,
        lower_bound: int | None = None,
        upper_bound: int | None = None,
        report: SearchReport | None = None,
        found_moves: Moves | None = None,
    ) -> None:
        super().__init__(message)
        self.lower_bound = lower_bound
        self.upper_bound = upper_bound
        self.report = report
        self.found_moves = found_moves


# A traceback then names each exception where users import it from.
for exception in (Error, InputError, DatabaseError, LimitReached):
    exception.__module__ = "tilebase"
