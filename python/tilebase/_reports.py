"""Results, whose attributes are the keys that the commands print as JSON."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from html import escape
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from ._board import Board, Moves
from ._errors import Error
from ._html import around, heading, paragraph, row

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Report:
    """An attribute that `repr` leaves out is one that the command's JSON lacks too.

    The exceptions are None unless they apply: `metric`, a move's `cost`, and a hint's bounds.
    """

    metric: str | None = field(default=None, repr=False, kw_only=True)

    def as_dict(self) -> dict[str, Any]:
        """Returns what the command prints as JSON: plain values, with each board as its text."""
        extras = ("cost", "lower_bound", "upper_bound", "found_moves", "metric")
        names = [each.name for each in fields(self) if each.repr]
        names += [name for name in extras if getattr(self, name, None) is not None]
        return {name: plain(getattr(self, name)) for name in names}


def plain(value: object) -> Any:
    if isinstance(value, Report):
        return value.as_dict()
    if isinstance(value, (Board, Moves)):
        return str(value)
    return [plain(item) for item in value] if isinstance(value, list) else value


def picture_of(start: Board, moves: Moves | None, first_wasted: int | None = None) -> str:
    return row([start._figure("start")]) if moves is None else moves._repr_html_(first_wasted)


class Judgement:
    """A result that is true only for a pass, so that `assert report` can fail."""

    text: str

    def assert_passed(self) -> None:
        """Raises AssertionError with the whole report, unless it is a pass."""
        __tracebackhide__ = True  # pytest then shows the caller's line.
        if not self:
            raise AssertionError(str(self))

    def __str__(self) -> str:
        return self.text.rstrip("\n")


@dataclass(frozen=True)
class Option(Report):
    """A legal move, its tile, the board and distance that it leads to, and its cost."""

    move: str
    tile: int
    board: Board
    distance: int | None
    cost: int | None = field(default=None, repr=False)
    lower_bound: int | None = field(default=None, repr=False)
    upper_bound: int | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Finding(Report):
    """What is known of one board. `distance` is the fewest moves, only if that is proved."""

    board: Board
    goal: Board
    solvable: bool
    distance: int | None


@dataclass(frozen=True)
class Hint(Finding):
    """Every legal move of a board, best first, and the number of optimal solutions.

    At a limit `solution_count` is None, and the order is not proved. It is that of each option's
    `upper_bound`, which comes from `found_moves`, the shortest path that was found.
    """

    solution_count: int | None
    options: list[Option]
    lower_bound: int | None = field(default=None, repr=False)
    upper_bound: int | None = field(default=None, repr=False)
    found_moves: Moves | None = field(default=None, repr=False)

    def _repr_html_(self) -> str:
        blank = self.board.index(0)
        figures = [self.board._figure("start")]
        for option in self.options if self.solvable else []:
            left = f"at most {option.upper_bound}" if option.distance is None else option.distance
            is_best = isinstance(left, int) and (option.cost or 1) + left == self.distance
            figures.append(
                option.board._figure(f"{option.move}: {left}{', best' * is_best}", blank)
            )
        summary = "The order of the moves is not proved."
        if self.solution_count is not None:
            summary = f"Distance: {self.distance}. Optimal solutions: {self.solution_count:,}."
        return f"<div>{heading(summary if self.solvable else 'Unsolvable.')}{row(figures)}</div>"


@dataclass(frozen=True)
class Bounds(Finding):
    """A short path, and how far from the fewest moves it can be. An unsolvable board has none.

    Attributes:
        distance: The fewest moves, only if that is proved. The same holds for `moves`.
        source: "database" if a stored table answered, and otherwise "memory".
        lower_bound: The distance is proved to be at least this.
        upper_bound: The length of `found_moves`, which are the shortest path that was found.
    """

    moves: Moves | None
    source: str
    lower_bound: int | None
    upper_bound: int | None
    found_moves: Moves | None

    def _repr_html_(self) -> str:
        summary = "Unsolvable."
        if self.distance is not None:
            summary = f"Distance: {self.distance:,}."
        elif self.solvable:
            summary = f"Distance: at least {self.lower_bound:,} and at most {self.upper_bound:,}."
        return f"<div>{heading(summary)}{picture_of(self.board, self.found_moves)}</div>"


@dataclass(frozen=True)
class SearchReport(Report):
    """The path and the work of one live search.

    Attributes:
        heuristic: A built-in one's name, "user", or None for an uninformed search.
        estimate: The heuristic's value for the start, rounded up.
        outcome: "solved" or "unsolvable", or "limit" in the report of a `LimitReached`.
        expanded: So many boards had their successors produced.
        generated: They had so many legal moves, the move back included.
        enqueued: So many successors were put on the frontier.
        distance: The fewest moves, if they are proved in a second or so.
        least_expanded: With `most_expanded`, this bounds `expanded` for every order of moves and
            rule for ties. It is known for bfs, ucs and plain astar, on up to 10 cells.
    """

    board: Board
    goal: Board
    algorithm: str
    heuristic: str | None
    estimate: int | None
    outcome: str
    length: int | None
    moves: Moves | None
    expanded: int
    generated: int
    enqueued: int
    max_frontier: int
    seconds: float
    distance: int | None
    weight: float | None
    least_expanded: int | None
    most_expanded: int | None

    def _repr_html_(self) -> str:
        name = ":".join(filter(None, [self.algorithm, self.heuristic]))
        result = self.outcome if self.length is None else f"a path of length {self.length:,}"
        truth = "" if self.distance is None else f" The distance is {self.distance}."
        work = (
            f"{self.expanded:,} expanded, {self.generated:,} generated, "
            f"{self.enqueued:,} enqueued, {self.max_frontier:,} on the frontier at most."
        )
        picture = picture_of(self.board, self.moves)
        return f"<div>{heading(f'{name}: {result}.{truth}')}{paragraph(work)}{picture}</div>"


@dataclass(frozen=True)
class Grade(Report, Judgement):
    """The verdict on one answer. Moves count from 1, and what does not apply is None.

    Attributes:
        verdict: "optimal", "too-long", "too-short", "illegal-move", "wrong-end", "unreadable",
            "false-unsolvable" or "false-solvable". It is None if a limit left open whether the
            answer is the shortest.
        lower_bound: With `upper_bound`, this takes the place of a distance that was not proved.
        passed: The answer is optimal, or a path that `accept` allows. None if that is not proved.
        distance_left: The distance from `final_board`, which is after the last legal move.
        wasted_moves: So many moves led away from the goal, and each cost two.
        moves: The answer as it was read, up to its first illegal move.
        text: The report that the command prints, which `str` gives too.
    """

    board: Board
    goal: Board
    verdict: str | None
    length: int | None
    distance: int | None
    first_wasted_move: int | None
    first_illegal_move: int | None
    distance_left: int | None
    wasted_moves: int | None
    final_board: Board | None
    hints: list[str]
    lower_bound: int | None
    upper_bound: int | None
    passed: bool | None = field(repr=False)
    moves: Moves | None = field(repr=False)
    text: str = field(repr=False)

    def __bool__(self) -> bool:
        return bool(self.passed)

    def _repr_html_(self) -> str:
        picture = picture_of(self.board, self.moves, self.first_wasted_move)
        return around(self.text, picture + "".join(map(paragraph, self.hints)))


@dataclass(frozen=True)
class Tally(Report):
    """How many boards were tried, and how many of them failed."""

    checked: int
    failed: int


@dataclass(frozen=True)
class DistanceTally(Tally):
    """How many boards at one distance were tried, and how many of them failed."""

    distance: int


@dataclass(frozen=True)
class Counterexample(Report):
    """The failure nearest the goal.

    Attributes:
        answer: What the solver returned, as text.
        rerun: A call that tries this board alone.
        moves: The answer as it was read, up to its first illegal move.
        traceback: For a crash, the traceback.
    """

    board: Board
    distance: int | None
    verdict: str
    answer: str | None
    first_wasted_move: int | None
    rerun: str
    moves: Moves | None = field(repr=False)
    traceback: str | None = field(repr=False)


@dataclass(frozen=True)
class SolverReport(Report, Judgement):
    """The verdict on a solver.

    Attributes:
        verdicts: The number of boards with each verdict of `Grade`, or "timeout" or "crash".
        untried: So many boards were chosen, but the run ended before them.
        exhaustive: Every solvable board was checked.
        causes: The kinds of fault that explain the failures, such as "not-shortest", the likeliest
            first. `hints` has a sentence for each.
        inconclusive: Nothing failed, but the budget ended too soon for a pass.
        text: The report that the command prints, which `str` gives too.
    """

    passed: bool
    checked: int
    failed: int
    verdicts: dict[str, int]
    by_distance: list[DistanceTally]
    counterexample: Counterexample | None
    goal: Board
    unsolvable: Tally
    untried: int
    exhaustive: bool
    hints: list[str]
    causes: list[str]
    inconclusive: bool
    text: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.passed

    def _repr_html_(self) -> str:
        advice = zip_longest((f"{cause}: " for cause in self.causes), self.hints, fillvalue="")
        picture = "".join(paragraph(cause + hint) for cause, hint in advice)
        if failure := self.counterexample:
            far = "unsolvable" if failure.distance is None else f"at distance {failure.distance}"
            picture += paragraph(f"The shallowest failure is {failure.verdict}, on a board {far}:")
            picture += picture_of(failure.board, failure.moves, failure.first_wasted_move)
            picture += f"<pre>{escape(failure.traceback)}</pre>" if failure.traceback else ""
        return around(self.text, picture)


@dataclass(frozen=True)
class Estimate(Report):
    """A board, its true distance, and what the heuristic says."""

    board: Board
    distance: int
    estimate: float

    def _figure(self) -> str:
        return self.board._figure(f"h = {self.estimate:g}, distance {self.distance}")


@dataclass(frozen=True)
class Drop(Report):
    """A move across which the estimate falls by more than 1."""

    before: Estimate
    after: Estimate


@dataclass(frozen=True)
class Layer(Report):
    """The boards at one distance, with their mean estimate."""

    distance: int
    boards: int
    mean: float
    overestimates: int


@dataclass(frozen=True)
class HeuristicReport(Report, Judgement):
    """The verdict on a heuristic. It passes if it is admissible.

    Attributes:
        admissible: It never overestimates.
        consistent: Also, no move lowers it by more than 1.
        counterexample: The overestimate nearest the goal.
        inconsistency: The drop nearest the goal.
        likely_cause: The fault, if it is a known one, such as counting the blank.
        negative: So many estimates are below 0.
        dominates: The built-in heuristics that it never falls below.
        text: The report that the command prints, which `str` gives too.
    """

    admissible: bool
    consistent: bool
    overestimates: int
    mean: float
    counterexample: Estimate | None
    goal: Board
    checked: int
    zero_at_goal: bool
    inconsistent_moves: int
    inconsistency: Drop | None
    likely_cause: str | None
    exhaustive: bool
    mean_error: float
    negative: int
    by_distance: list[Layer]
    dominates: list[str]
    text: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.admissible

    def _repr_html_(self) -> str:
        picture = paragraph(f"Likely cause: {self.likely_cause}.") if self.likely_cause else ""
        picture += paragraph(f"Mean estimate {self.mean:.2f}, mean error {self.mean_error:.2f}.")
        if self.counterexample:
            picture += paragraph("The shallowest overestimate:")
            picture += row([self.counterexample._figure(), self.goal._figure("goal")])
        if drop := self.inconsistency:
            picture += paragraph("The shallowest move that lowers the estimate by more than 1:")
            picture += row([drop.before._figure(), drop.after._figure()])
        return around(self.text, picture)


@dataclass(frozen=True, eq=False)
class Labels:
    """Arrays with a row for each board.

    Attributes:
        distance: The proved distance. It is -1 if the board is unsolvable, or was not proved.
        optimal_moves: Whether each of D, L, R and U begins an optimal path. All are False at the
            goal, and where `distance` is -1.
        proved: False where a limit ended the search. An unsolvable board is proved to be so.
        lower_bound: The distance is at least this. It is -1 if the board is unsolvable.
    """

    distance: NDArray[numpy.int64]
    optimal_moves: NDArray[numpy.bool_]
    proved: NDArray[numpy.bool_]
    lower_bound: NDArray[numpy.int64]

    def __len__(self) -> int:
        return len(self.distance)


@dataclass(frozen=True, eq=False)
class Split(Labels):
    """A part of a data set: `boards`, an array of (n, cells), and their labels."""

    boards: NDArray[numpy.int64]


class LimitReached(Error):
    """A search ran out of time or nodes before it had an answer.

    Attributes:
        lower_bound: The distance is proved to be at least this, if anything was proved.
        upper_bound: It is at most this, if that is known.
        report: For `Oracle.search`, the work that had been done.
        found_moves: For `distance` and `solve`, a path of `upper_bound` moves.
    """

    __module__ = "tilebase"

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
