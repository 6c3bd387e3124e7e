"""An Oracle's answers, held to the commands' and to a plain search."""

import pickle
from collections import deque

import numpy
import pytest
from commands import HARD, printed, python, record

import tilebase
from tilebase import InputError, LimitReached, Oracle


def neighbours(cells, columns):
    """Gives the board after each of D, L, R and U, or None."""
    blank = cells.index(0)
    for cell in (blank + columns, blank - 1, blank + 1, blank - columns):
        in_line = cell // columns == blank // columns or cell % columns == blank % columns
        after = list(cells)
        if is_legal := 0 <= cell < len(cells) and in_line:
            after[blank], after[cell] = after[cell], 0
        yield tuple(after) if is_legal else None


def breadth_first(goal):
    distances, queue = {tuple(goal): 0}, deque([tuple(goal)])
    while queue:
        board = queue.popleft()
        for after in neighbours(board, goal.shape[1]):
            if after and after not in distances:
                distances[after] = distances[board] + 1
                queue.append(after)
    return distances


@pytest.mark.parametrize(("size", "goal"), [("2x4", "blank-last"), ("4x2", "spiral")])
def test_a_batch_of_every_board_equals_a_plain_search(size, goal):
    oracle = Oracle(goal, size)
    truth = breadth_first(oracle.goal)
    boards = [*truth, *oracle.sample(100, unsolvable=True)]
    distances = [truth.get(board, -1) for board in boards]
    moves = [
        [truth.get(after, 99) < distance for after in neighbours(board, oracle.goal.shape[1])]
        for board, distance in zip(boards, distances, strict=True)
    ]
    assert oracle.distances(iter(boards)) == distances
    assert oracle.optimal_moves(boards) == moves
    array = numpy.array(boards).reshape(-1, *oracle.goal.shape)
    assert oracle.distances(array).tolist() == distances
    assert oracle.optimal_moves(array).tolist() == moves


def test_arrays_of_every_type_and_layout():
    oracle = Oracle()
    boards = oracle.sample(50)
    array = numpy.array(boards)
    spaced = numpy.zeros((100, 18), int)
    spaced[::2, ::2] = array
    unaligned = numpy.frombuffer(b"-" + array.tobytes(), array.dtype, offset=1).reshape(-1, 9)
    arrays = [array.astype(kind) for kind in [*"bhilqBHILQefdgOU", ">i4"]]
    arrays += [numpy.asfortranarray(array), spaced[::2, ::2], array[::-1].copy()[::-1], unaligned]
    arrays += [numpy.where(array == 0, blank, array) for blank in (-1, numpy.nan)]
    arrays += [numpy.array([kind(str(board)) for board in boards]) for kind in (str, int)]
    for each in arrays:
        distances = oracle.distances(each)
        assert distances.tolist() == [oracle.distance(board) for board in boards]
        assert distances.dtype == numpy.int64 and distances.flags.writeable
    assert oracle.optimal_moves(array).dtype == bool
    assert oracle.optimal_moves(array[:0]).shape == (0, 4) and oracle.distances([]) == []


@pytest.mark.parametrize(
    ("kind", "cell"), [("q", 2**32 + 8), ("Q", 2**64 - 1), ("B", 255), ("b", -8), ("d", 8.5)]
)
def test_a_bad_row_is_named_and_no_cell_wraps_round(kind, cell):
    array = numpy.tile(numpy.arange(9, dtype=kind), (20_000, 1))
    array[12_345, 0 if cell in (255, 2**64 - 1) else 8] = cell
    with pytest.raises(InputError, match=r"^boards\[12345\]: "):
        Oracle().distances(array)


@pytest.mark.parametrize(
    ("column", "cause"),
    [
        (numpy.array([123456708, 0]), "1.: the number 0"),
        (numpy.array([[123456708], [numpy.nan]]), "1.: nan is not a board"),
        (numpy.array(["123456708", None]), "1.: None is not a board"),
        (numpy.array([273481065], numpy.float32), "0.: 273481056 is a float32, which has rounded"),
    ],
)
def test_a_bad_item_of_a_column_is_named(column, cause):
    with pytest.raises(InputError, match=cause):
        Oracle().distances(column)


def test_a_data_frame_gives_its_rows_and_not_its_columns_names():
    class Frame:
        def __array__(self, *args, **keywords):
            return numpy.array([range(9)] * 2)

        def __iter__(self):
            return iter("abcdefghi")

    oracle = Oracle()
    assert oracle.distances(Frame()).tolist() == [22, 22]
    assert oracle.check_solver(oracle.solve, boards=Frame()).checked == 2
    assert oracle.check_heuristic("manhattan", boards=Frame()).checked == 3


@pytest.mark.parametrize("shape", [(9,), (9, 1), (3, 3), (2, 16), (2, 9, 1), (2, 1, 3, 3), ()])
def test_an_array_of_another_shape_is_refused(shape):
    with pytest.raises(InputError, match=r"takes \(n, 9\) or \(n, 3, 3\)"):
        Oracle().optimal_moves(numpy.zeros(shape, int))


def test_one_board_is_no_batch():
    for board in ["123456780", Oracle().goal, 123456780]:
        with pytest.raises(InputError, match="put a single board in a list"):
            Oracle().distances(board)


def test_all_but_arrays_works_without_numpy():
    program = """
        import sys
        sys.modules["numpy"] = None
        import tilebase
        oracle = tilebase.Oracle()
        oracle.check_solver(oracle.solve, 20).assert_passed()
        print(oracle.distances([123456708]), oracle.optimal_moves([123456708]))
    """
    assert python(program).stdout == "[1] [[False, False, True, False]]\n"


@pytest.mark.parametrize("board", ["283104765", "123804765", "123456780"])
@pytest.mark.parametrize("notation", ["blank", "tile", "number"])
def test_solve_and_hint_equal_the_commands(board, notation):
    oracle = Oracle("snail")
    words = [board, "--goal", "spiral", "--notation", notation]
    assert oracle.solve(board, notation=notation) == record("solve", *words)["moves"]
    assert oracle.hint(board, notation=notation).as_dict() == record("hint", *words)


def test_the_fifteen_puzzle():
    oracle = Oracle("blank-first", "4x4")
    korfs_twelfth = [14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15]
    boards = oracle.solve(korfs_twelfth).boards
    assert oracle.distances(numpy.array(boards)).tolist() == list(range(45, -1, -1))
    best = [option.move for option in oracle.hint(boards[9]).options if option.distance == 35]
    (flags,) = oracle.optimal_moves([boards[9]])
    assert [move for move, is_best in zip("DLRU", flags, strict=True) if is_best] == best != []


@pytest.mark.parametrize("limit", [{"max_nodes": 1000}, {"timeout": 0.02}])
@pytest.mark.parametrize("call", [tilebase.distance, tilebase.solve])
def test_a_limit_carries_the_bounds(call, limit):
    with pytest.raises(LimitReached, match=r"ended the search for .* is at least") as raised:
        call(HARD, **limit)
    assert 40 <= raised.value.lower_bound <= 72 <= raised.value.upper_bound


def test_samples_are_the_commands():
    def drawn(*words):
        return printed("sample", "--goal", "spiral", *words).split()

    oracle = Oracle("spiral")
    cases = [
        (oracle.sample(), drawn()),
        (oracle.sample(5, 20, "week 3"), drawn("--count=5", "--distance=20", "--seed=week 3")),
        (oracle.sample(seed=7, distance=range(9, 12)), drawn("--seed=7", "--distance=9-11")),
        (oracle.sample(unsolvable=True), drawn("--unsolvable")),
        (oracle.sample(all=True, distance=30), drawn("--all", "--distance=30")),
    ]
    for boards, expected in cases:
        assert list(map(str, boards)) == expected != []
    assert oracle.histogram() == record("stats", "--goal", "spiral")["counts"]


def test_a_sample_that_falls_short_warns():
    with pytest.warns(UserWarning, match="only 2 such boards"):
        assert len(Oracle().sample(5, distance=31)) == 2


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Oracle("spirl"), "neither a board nor one of"),
        (lambda: Oracle(size=4), "size= takes rows and columns"),
        (lambda: Oracle("123804765", size="4x4"), "4x4 board has 16"),
        (lambda: Oracle().distance(HARD), "an Oracle keeps to one"),
        (lambda: Oracle().distance(12345678, timeout=float("nan")), "timeout= takes"),
        (lambda: Oracle().distance(12345678, max_nodes=-1), "max_nodes= takes"),
        (
            lambda: Oracle().solve(12345678, notation="tiles"),
            "notation= takes blank.tile.number, not 'tiles'",
        ),
        (lambda: Oracle().sample("5"), "count= takes a whole number from 0, not '5'"),
        (lambda: Oracle().sample(10**7), "up to 2,000,000"),
        (lambda: Oracle().sample(seed=1.5), "seed= takes"),
        (lambda: Oracle().sample(distance=range(0, 9, 2)), "skips none"),
        (lambda: Oracle().sample(distance=range(2**63)), "distance= takes"),
        (lambda: Oracle().sample(5, all=True), "all=True and count= cannot"),
        (lambda: Oracle().sample(distance=5, unsolvable=True), "and distance= cannot"),
        (lambda: Oracle(size="3x4").sample(all=True), "the limit of a list"),
        (lambda: Oracle(size="4x4").histogram(), "no complete table"),
    ],
)
def test_a_bad_keyword_is_named(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


@pytest.mark.parametrize("metric", ["multi-tile", "tile-number", "directions:U1,D3,L2,R7"])
def test_another_metric_equals_the_commands(metric):
    oracle = pickle.loads(pickle.dumps(Oracle("spiral", metric=metric)))
    board, words = "567408321", ["--goal=spiral", "--metric", metric]
    assert oracle.metric == metric
    assert metric in repr(oracle)
    assert oracle.hint(board).as_dict() == record("hint", board, *words)
    assert oracle.grade(board, "UL").as_dict() == record("grade", board, "UL", *words, code=1)
    solved = record("solve", board, *words)
    assert tilebase.solve(board, "spiral", metric=metric) == solved["moves"]
    assert oracle.distances([board]) == [oracle.search(board, "ucs").length] == [solved["distance"]]
    assert oracle.check_solver(oracle.solve, 50)
    assert oracle.check_heuristic("linear-conflict")
    assert "the Oracle metric='single-tile'" in str(oracle.check_solver(Oracle("spiral").solve))


@pytest.mark.parametrize("metric", ["tiles:1,2", "several", 3])
def test_a_bad_metric_is_refused(metric):
    with pytest.raises(InputError, match="metric"):
        Oracle(metric=metric)
