"""Optimal answers for sliding-tile puzzles, and a judge of your own solver.

>>> import tilebase
>>> tilebase.distance("867254301")
31
>>> tilebase.solve([[2, 8, 3], [1, 0, 4], [7, 6, 5]], goal="spiral")
'ULDR'

U, D, L and R move the blank, which is 0. An `Oracle` answers many boards for one goal, picks
boards at a distance, runs searches, and judges answers, solvers and heuristics.
"""

# ruff: noqa: F403, F405

from typing import TYPE_CHECKING

from . import _core
from ._board import Board, Moves
from ._database import build, sqlite_extension
from ._errors import DatabaseError, Error, InputError
from ._oracle import Oracle
from ._reading import BoardLike, Size
from ._shortcuts import apply, distance, is_solvable, solve

if TYPE_CHECKING:
    from ._reports import *

__version__ = _core.version

__all__ = [
    "Board",
    "BoardLike",
    "Bounds",
    "Counterexample",
    "DatabaseError",
    "DistanceTally",
    "Drop",
    "Error",
    "Estimate",
    "Grade",
    "HeuristicReport",
    "Hint",
    "InputError",
    "Labels",
    "Layer",
    "LimitReached",
    "Moves",
    "Option",
    "Oracle",
    "SearchReport",
    "Size",
    "SolverReport",
    "Split",
    "Tally",
    "apply",
    "build",
    "distance",
    "is_solvable",
    "solve",
    "sqlite_extension",
]

# Defining the reports takes as long as all the rest of the import, so it waits until one is needed.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import _reports

        return globals().setdefault(name, getattr(_reports, name))

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
