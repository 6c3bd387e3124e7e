"""The Oracle: exact answers for one goal, and the checks that rest on them."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

from . import _batches, _core, _database
from ._board import Board, Moves
from ._errors import InputError
from ._functions import BoardForm, Reply, counted_reply, own_heuristic, reply_of, taking_cells
from ._reading import BoardLike, Notation, Size, distances_text

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

    from . import _reports as reports

Algorithm: TypeAlias = Literal["astar", "bfs", "dfs", "ids", "idastar", "greedy", "ucs"]
AnswerForm: TypeAlias = Literal["any", "moves", "length", "boards", "steps", "solvable"]


class Oracle:
    """Exact answers for one goal and metric. It can be shared between threads, and pickled.

    >>> oracle = Oracle(goal="spiral")
    >>> oracle.distance("283104765"), oracle.grade("283104765", "ULDR").verdict
    (4, 'optimal')

    Ctrl-C ends any call, and other threads run during a long one. A bad board or keyword raises
    `InputError`, and a damaged database raises `DatabaseError`: no answer is ever wrong.

    Args:
        goal: A board, or "blank-last", "blank-first" or "spiral".
        size: As in "4x4" or (3, 4). By default it is the goal's own, or else 3x3.
        db: The database. By default it is the one that `build` makes, if there is one. A table that
            is not stored is computed in memory, which for 3x3 takes a millisecond.
        metric: What a move costs: "single-tile", "multi-tile", "tile-number", "tiles:5,1,1,2,..."
            or "directions:U1,D3,L2,R2", whose directions are the blank's.
    """

    def __init__(
        self,
        goal: BoardLike = "blank-last",
        size: Size | None = None,
        db: _database.FileName | None = None,
        metric: str = "single-tile",
    ) -> None:
        self._goal = _core.read_goal(goal, size)
        self._db = None if db is None else _database.encoded(db)
        self._metric = None if metric == "single-tile" else metric  # None saves reading it.
        self._open()

    def _open(self) -> _core.Oracle:
        self._opened = _database.tablebase_of(self._db).oracle(self._goal, self._metric)
        self._opened_from = _database.recent
        return self._opened

    @property
    def _handle(self) -> _core.Oracle:
        return self._opened if self._opened_from is _database.recent else self._open()

    @property
    def goal(self) -> Board:
        """The board that every path leads to."""
        return self._goal

    @property
    def metric(self) -> str:
        """What a move costs."""
        return self._handle.metric()

    def __repr__(self) -> str:
        rows, columns = self._goal.shape
        db = f", db={os.fsdecode(self._db)!r}" if self._db else ""
        metric = "" if self.metric == "single-tile" else f", metric={self.metric!r}"
        return f"Oracle(goal={_core.goal_name(self._goal)!r}, size='{rows}x{columns}'{db}{metric})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._goal, None, self._db, self.metric)

    def distance(
        self, board: BoardLike, *, timeout: float | None = None, max_nodes: int | None = None
    ) -> int | None:
        """Returns the fewest moves to the goal, or their least cost, or None if there are none.

        Above 12 cells that takes a search, which raises `LimitReached` after `timeout` seconds or
        `max_nodes` nodes. By default 4x4 has no limit unless moves have costs, and the rest have
        10 seconds. The exception has both bounds and the best path that was found.
        """
        return _core.distance(self._handle, board, timeout, max_nodes)

    def solve(
        self,
        board: BoardLike,
        *,
        notation: Notation = "blank",
        timeout: float | None = None,
        max_nodes: int | None = None,
    ) -> Moves | None:
        """Returns an optimal path, or None if the board is unsolvable. The goal's own is "".

        The letters are the directions of the blank. With `notation="tile"` they are those of the
        tiles, and "number" names the tiles. The limits are those of `distance`.
        """
        return _core.solve(self._handle, board, notation, timeout, max_nodes)

    def near_optimal(
        self,
        board: BoardLike,
        *,
        notation: Notation = "blank",
        timeout: float | None = None,
        max_nodes: int | None = None,
    ) -> reports.Bounds:
        """Spends the time on a short path, and not on its proof. Every solvable board gets one.

        It takes `timeout` seconds, by default 1, or less if the path is proved optimal. With
        `max_nodes` in its place, the result is the same on every run.
        """
        return _core.near_optimal(self._handle, board, notation, timeout, max_nodes)

    def hint(
        self,
        board: BoardLike,
        *,
        notation: Notation = "blank",
        timeout: float | None = None,
        max_nodes: int | None = None,
    ) -> reports.Hint:
        """Ranks every legal move, best first, and counts the optimal solutions.

        At a limit it raises nothing. The order is then not proved, and `solution_count` is None.
        """
        return _core.hint(self._handle, board, notation, timeout, max_nodes)

    @overload
    def distances(self, boards: NDArray[Any]) -> NDArray[numpy.int64]: ...  # type: ignore[overload-overlap]
    @overload
    def distances(self, boards: Iterable[BoardLike]) -> list[int]: ...
    def distances(self, boards: Any) -> Any:
        """Returns the distance of each board, with -1 for an unsolvable one. It uses all cores.

        An array of shape (n, cells) or (n, rows, columns) gives an array, and so does a column of
        boards. Any other iterable of boards gives a list, and needs no numpy. A board that cannot
        be proved in the default time raises `LimitReached`, which `label` never does.
        """
        rows = _batches.rows_of(boards, self._goal.shape)
        return _batches.as_numbers(_core.distances(self._handle, rows), boards)

    @overload
    def optimal_moves(self, boards: NDArray[Any]) -> NDArray[numpy.bool_]: ...  # type: ignore[overload-overlap]
    @overload
    def optimal_moves(self, boards: Iterable[BoardLike]) -> list[list[bool]]: ...
    def optimal_moves(self, boards: Any) -> Any:
        """Tells for each board which of D, L, R and U, in that order, begin an optimal path.

        The goal and an unsolvable board have none. It takes what `distances` takes, and gives
        (n, 4) booleans.
        """
        rows = _batches.rows_of(boards, self._goal.shape)
        return _batches.as_flags(_core.optimal_moves(self._handle, rows), boards)

    def label(
        self, boards: Any, *, timeout: float | None = None, max_nodes: int | None = None
    ) -> reports.Labels:
        """Gives the distances and the optimal moves of many boards as arrays, by one search each.

        It takes what `distances` takes. The limits are those of `distance`, for each board, and
        one that reaches them is only marked as not `proved`.
        """
        from ._reports import Labels

        rows = _batches.rows_of(boards, self._goal.shape)
        return Labels(**_batches.columns_of(_core.label(self._handle, rows, locals())))

    def dataset(
        self,
        count: int,
        seed: int | str | None = None,
        splits: Mapping[str, float] | None = None,
        *,
        walk: int | None = None,
        timeout: float | None = None,
        max_nodes: int | None = None,
    ) -> dict[str, reports.Split]:
        """Labels `count` different boards, which lie on the optimal paths of random starts.

        One search labels many such boards. They are not uniform: all distances below that of the
        starts are common. On a terminal, a long call shows its progress.

        Args:
            count: How many in all: at most 200,000,000 cells' worth.
            seed: Any number or text, by default 1. It gives the same boards on every machine.
            splits: The name and the share of each, by default {"train": 1}. They share no board.
            walk: The starts are scrambles of so many moves. By default they are uniform boards up
                to 16 cells, and scrambles of 40 moves above, or of 20 in another metric.
            timeout: The longest search for one start, as in `distance`.
            max_nodes: The same, in nodes.
        """
        shares = {"train": 1} if splits is None else splits
        return _batches.dataset(self._handle, shares, len(self._goal), locals())

    def estimates(self, boards: Any, heuristic: str = "manhattan") -> Any:
        """Returns a built-in heuristic's value for each board, as `distances` does the distance.

        The names are those of `search`, such as "patterns" or "patterns:1,2,3,4/5,6,7,8".
        """
        rows = _batches.rows_of(boards, self._goal.shape)
        return _batches.as_numbers(_core.estimates(self._handle, rows, heuristic), boards)

    def histogram(self) -> list[int]:
        """Returns the number of boards at each distance from 0. It needs at most 12 cells."""
        return _core.histogram(self._handle)

    def sample(
        self,
        count: int | None = None,
        distance: int | range | Sequence[int | range] | None = None,
        seed: int | str | None = None,
        *,
        walk: int | None = None,
        unsolvable: bool = False,
        all: bool = False,
        set: Literal["korf100", "korf-felner50"] | None = None,
        timeout: float | None = None,
        max_nodes: int | None = None,
    ) -> list[Board]:
        """Picks solvable boards uniformly at random, without repeats. If too few exist, it warns.

        Args:
            count: How many: by default 10, and at most 2,000,000, or fewer above 12 cells.
            distance: Only boards at this proved distance, or in this range. A list gives `count` of
                each. If they are too costly to pick uniformly, it takes scrambles and warns.
            seed: Any number or text, by default 1. It gives the same boards as in the command.
            walk: Scrambles of so many random moves, none undoing the last. They are often nearer.
            unsolvable: Boards that cannot reach the goal.
            all: Every such board, in lexicographic order.
            set: The boards of a paper, or the first `count`. The goal must be "blank-first", on 4x4
                for "korf100" and on 5x5 for "korf-felner50".
            timeout: The longest search for one board at a distance, as in `Oracle.distance`.
            max_nodes: The same, in nodes.
        """
        written = {} if distance is None else {"distance": distances_text(distance)}
        boards, remarks = _core.sample(self._handle, locals() | written)
        for remark in remarks:
            warnings.warn(remark, stacklevel=2)
        return boards

    def search(
        self,
        start: BoardLike,
        /,
        algorithm: Algorithm = "astar",
        heuristic: Callable[[Any], Any] | str | None = None,
        *,
        board: BoardForm = "tuple",
        batch: int | None = None,
        weight: float | None = None,
        order: str | None = None,
        ties: Literal["deepest", "fifo"] | None = None,
        goal_test: Literal["expansion", "generation"] | None = None,
        parity_check: bool = True,
        timeout: float | None = None,
        max_nodes: int | None = None,
    ) -> reports.SearchReport:
        """Runs one live search, and counts its work.

        Args:
            start: The board.
            algorithm: "astar", "idastar" and "greedy" take a heuristic, and the others do not.
            heuristic: "manhattan" (the default), "misplaced", "linear-conflict", "patterns", or as
                in "patterns:1,2,3,4/5,6,7,8" pattern databases of those tiles. Or it is your
                function from a board to a number, which need not be admissible. What that raises is
                passed on.
            board: What your function gets: a flat "tuple" or "list", "rows" as a list of lists,
                the printed "str", or a "numpy" array of rows.
            batch: Your function gets an array of (n, cells), with n up to this, and returns n
                numbers. A* then expands more boards, and is still optimal for an admissible one.
                IDA* has only one board at a time to give it.
            weight: A* and IDA* use f = g + weight * h.
            order: The order in which moves are tried: by default "ULDR", or "RDLU" for "dfs".
            ties: Which of equally good boards a best-first search takes, by default the "deepest".
            goal_test: When an uninformed search tests for the goal, by default on "expansion".
            parity_check: If this is False, an unsolvable board is searched too.
            timeout: The longest time, in seconds.
            max_nodes: The most boards to expand. The default keeps to about 400 MB.

        Raises:
            LimitReached: The search was cut off. The exception's `report` has its counters.
        """
        function = own_heuristic(heuristic, board, self._goal.shape, batch)
        heuristic = heuristic if function is None else None
        return _core.search(self._handle, start, function, locals())

    def grade(
        self,
        board: BoardLike,
        answer: object,
        *,
        notation: Notation = "blank",
        form: AnswerForm = "any",
        unsolvable_text: str | None = None,
        extract: str | None = None,
        accept: str | None = None,
        timeout: float | None = None,
        max_nodes: int | None = None,
    ) -> reports.Grade:
        """Judges one answer. Any optimal path is right, and nonsense gets "unreadable".

        The answer is whatever a solver may return in `check_solver`, which explains the keywords.
        Text may be all that a program or a language model printed. With `extract`, a regular
        expression of RE2, only its last match there is read, or that match's first group. It is
        refused for a list or a length.

        The limits are those of `distance`. At one, the grade has both bounds, and its verdict may
        be None.
        """
        return _core.grade(self._handle, board, reply_of(answer, self._goal.shape, form), locals())

    def reward(
        self,
        board: BoardLike,
        text: object,
        *,
        notation: Notation = "blank",
        form: AnswerForm = "any",
        unsolvable_text: str | None = None,
        extract: str | None = None,
        timeout: float | None = None,
        max_nodes: int | None = None,
    ) -> float:
        """Scores a model's response from 0 to 1. It is read as `grade` reads it.

        >>> [Oracle().reward("123405786", text) for text in ("RD", "RLRD", "R", "2")]
        [1.0, 0.75, 0.25, 0.0]

        Only an optimal path or a true "unsolvable" gets 1. A longer path gets from 0.5 up, and
        legal moves that end nearer the goal get under 0.5. All else gets 0, and so does None, which
        is a missing response. The limits are those of `distance`, and raise `LimitReached`.
        """
        if isinstance(text[-1] if isinstance(text, list) and text else text, dict):
            raise InputError("reward takes the response's text, which is a message's ['content']")
        reply = Reply("unreadable") if text is None else reply_of(text, self._goal.shape, form)
        return _core.reward(self._handle, board, reply, locals())

    def check_solver(
        self,
        solver: Callable[[Any], object],
        count: int | None = None,
        *,
        board: BoardForm = "tuple",
        boards: Iterable[BoardLike] | None = None,
        all: bool = False,
        seed: int | str | None = None,
        min_distance: int | None = None,
        max_distance: int | None = None,
        skip_unsolvable: bool = False,
        timeout: float | None = 10,
        budget: float | None = None,
        notation: Notation = "blank",
        form: AnswerForm = "any",
        unsolvable_text: str | None = None,
        accept: str | None = None,
        nodes: str | None = None,
    ) -> reports.SolverReport:
        """Tries a solver on boards chosen so that faults show early, and names its fault.

        Args:
            solver: Your function. It returns moves (text, or a list of letters or words), a list of
                boards, a length, or None for an unsolvable board. What it raises is a "crash".
            count: How many boards: by default 1,000, or 200 above 12 cells.
            board: What your function gets: a flat "tuple" or "list", "rows" as a list of lists,
                the printed "str", or a "numpy" array of rows.
            boards: Try only these.
            all: Try every solvable board. It needs at most 10 cells.
            seed: Any number or text, by default 1.
            min_distance: Leave out boards that are nearer.
            max_distance: Leave out boards that are farther, or unsolvable.
            skip_unsolvable: Leave out unsolvable boards.
            timeout: The seconds that one answer may take. The solver runs on a thread of its own
                to keep to that. With None it runs on yours, as a debugger needs.
            budget: The seconds that the whole run may take.
            notation: How its moves are written: "blank", "tile" or "number".
            form: What to read in its text, or "solvable" to judge a test that returns a bool.
            unsolvable_text: Text, or an exception, that contains this means unsolvable.
            accept: Lets longer paths pass: "any-path", or as in "1.5x" those of up to so many times
                the distance.
            nodes: Also judges its count of expanded boards, as that of "bfs", "ucs" or a name such
                as "astar:manhattan". It then returns `(answer, count)`, or text that has both.
        """
        from ._solver import Solver  # Its own imports would slow every start of the package.

        if not callable(solver):
            raise InputError(f"the solver must be a function, not a {type(solver).__name__}")
        shape = self._goal.shape
        call = taking_cells(solver, board, shape)
        repeated = changed_keywords(Oracle.check_solver, locals())
        read = counted_reply if nodes else reply_of
        boards = _batches.as_list(boards, shape)
        with closing(Solver(lambda cells: read(call(cells), shape, form))) as asked:
            return _core.check_solver(self._handle, asked.ask, repeated, locals())

    def check_heuristic(
        self,
        heuristic: Callable[[Any], Any] | str,
        count: int | None = None,
        *,
        board: BoardForm = "tuple",
        batch: int | None = None,
        boards: Iterable[BoardLike] | None = None,
        seed: int | str | None = None,
    ) -> reports.HeuristicReport:
        """Judges whether a heuristic is admissible and consistent, on every board or on a sample.

        Args:
            heuristic: Your function from a board to a number, or the name of a built-in one. What
                it raises is passed on.
            count: Judge so many boards and their neighbours. The default is every board up to
                10 cells, and 2,000 above.
            board: What your function gets, as in `search`.
            batch: It gets arrays of up to so many boards, as in `search`.
            boards: Judge these and their neighbours.
            seed: Any number or text, by default 1.
        """
        function = own_heuristic(heuristic, board, self._goal.shape, batch)
        boards = _batches.as_list(boards, self._goal.shape)
        keywords = locals() | ({} if function is None else {"heuristic": None})
        return _core.check_heuristic(self._handle, function, keywords)


def changed_keywords(function: Any, given: dict[str, object]) -> str:
    """Writes those that a failure depends on and that are not the defaults, each after a comma."""
    keys = ("board", "timeout", "notation", "form", "unsolvable_text", "accept", "nodes")
    changed = (key for key in keys if given[key] != function.__kwdefaults__[key])
    return "".join(f", {key}={given[key]!r}" for key in changed)
