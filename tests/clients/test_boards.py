"""Boards in every form that Python has, and the values that come back."""

import copy
import itertools
import pickle

import numpy
import pytest

import tilebase
from tilebase import Board, InputError, Oracle

CELLS = (2, 8, 3, 1, 0, 4, 7, 6, 5)
ROWS = [[2, 8, 3], [1, 0, 4], [7, 6, 5]]

FORMS = [
    CELLS,
    list(CELLS),
    ROWS,
    tuple(map(tuple, ROWS)),
    Board(CELLS),
    "283104765",
    "2 8 3\r\n1 _ 4\r\n7 6 5\r\n",
    '{"board": [2, 8, 3, 1, 0, 4, 7, 6, 5]}',
    "2 8 3/1 0 4/7 6 5".encode("utf-8-sig"),
    bytes(CELLS),
    283104765,
    283104765.0,
    numpy.int64(283104765),
    numpy.str_("283104765"),
    numpy.array(ROWS),
    numpy.array(ROWS).T.copy().T,
    numpy.array(CELLS, dtype=">u2"),
    numpy.array([2, 8, 3, 1, numpy.nan, 4, 7, 6, 5]),
    list(numpy.array(CELLS)),
    list(numpy.array(CELLS, dtype=numpy.float32)),
    list(numpy.array(ROWS)),
    numpy.array(ROWS, dtype=numpy.longdouble),
    [2, 8, 3, 1, None, 4, 7, 6, 5],
    [2, 8, 3, 1, -1, 4, 7, 6, 5],
    list("2831 4765"),
    ["283", "1_4", "765"],
]


@pytest.mark.parametrize("form", FORMS, ids=lambda form: ascii(form)[:40])
def test_every_form_is_the_same_board_in_every_call(form):
    assert Board(form) == CELLS
    assert tilebase.solve(form, goal="spiral") == "ULDR"
    assert tilebase.is_solvable(form, "spiral") and not tilebase.is_solvable(form)
    assert Oracle("spiral").distances([form]) == [4]
    assert Oracle(goal=form).distance("123804765") == tilebase.distance("123804765", form) == 4


@pytest.mark.parametrize("shape", [(5, 5), (9, 9), (2, 50), (128, 2), (128, 128)])
def test_a_large_board_comes_in_the_same_forms(shape):
    array = numpy.random.default_rng(1).permutation(shape[0] * shape[1]).reshape(shape)
    board = Board(array)
    assert board.shape == shape and board == tuple(array.flat)
    for form in [board, array.tolist(), str(board), board.draw(), array.astype(float)]:
        assert Board(form) == board
    assert Board(array.ravel(), size=shape) == pickle.loads(pickle.dumps(board)) == board


def test_large_boards_come_in_arrays_and_in_a_solvers_reply():
    oracle = Oracle(size=(5, 5))
    start = Board([*range(1, 23), 0, 23, 24])
    assert oracle.distances(numpy.array([start.rows, oracle.goal.rows])).tolist() == [2, 0]
    assert oracle.grade(start, oracle.solve(start).boards).moves == "RR"
    assert oracle.grade(start, [23, 24], notation="number").final_board == oracle.goal


def test_the_boards_of_a_long_path_on_a_large_board_are_refused():
    moves = tilebase.Moves("RL" * 5000, Board(range(128 * 128)))
    with pytest.raises(InputError, match="10,000 moves"):
        _ = moves.boards


def test_an_iterator_is_read_once():
    assert tilebase.distance(map(int, "283104765"), goal=iter([1, 2, 3, 8, 0, 4, 7, 6, 5])) == 4


def test_a_number_may_have_lost_its_leading_zero():
    assert Board(12345678) == tuple(range(9))
    assert Board(12345, size="2x3").rows == ((0, 1, 2), (3, 4, 5))


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("12345678", "dropped a leading 0"),
        (1234567, "has 7 digits"),
        (-123456780, "negative"),
        (numpy.float32(273481065), "has rounded its digits"),
        ([1, 2, 3, 4, 5, 6, 7, 8, 9], r"Board\(\.\.\., blank=9\)"),
        ([1, 2, 3, 4, 5, 6, 7, 7, 0], "tile 7 appears twice"),
        ([1, 2, 3, 4, 5, 6, 7, 8.5, 0], "'8.5' is not a tile"),
        ([True, 2, 3, 4, 5, 6, 7, 8, 0], "True is not a tile"),
        ([1, 2, 3, 4, 5, 6, 7, 2**32 + 8, 0], "4294967304"),
        ([1, 2, 3, 4, 5, 6, 7, 10**5000, 0], "a huge number"),
        ([[1, 2, 3], [4, 5, 6], [7, 0]], "a row of 2 cells"),
        ([[1, 2, 3], [4, 5, 6], 7, 8, 0], "both rows and single cells"),
        ([CELLS, CELLS], "more than one board"),
        ([1, 2, 3, 4, 5, 0], "could be 2x3 or 3x2; say which size with size="),
        (numpy.arange(258).reshape(129, 2), "at most 128 rows"),
        (numpy.zeros((1000, 1000)), "is not a board"),
        (itertools.count(), "is not a board"),
        (set(CELLS), "is not a board"),
        (dict.fromkeys(CELLS), "is not a board"),
        (None, "is not a board"),
        ("", "no board"),
        ("\udcff", "no board"),
    ],
    ids=itertools.count(),
)
def test_a_bad_board_is_a_value_error_that_names_the_cause(value, cause):
    with pytest.raises(ValueError, match=cause) as raised:
        tilebase.distance(value)
    assert raised.type is InputError and "--" not in str(raised.value)


def test_a_list_that_holds_itself_is_refused():
    endless = []
    endless.append(endless)
    with pytest.raises(InputError):
        Board(endless)


def test_the_blank_can_be_named():
    assert Board([2, 8, 3, 1, 9, 4, 7, 6, 5], blank=9) == CELLS == Board("2831?4765", blank="?")


def test_a_goal_in_the_text_is_used_or_refused_and_never_dropped():
    for text in ['{"board": "283104765", "goal": "spiral"}', "start: 283104765\ngoal: 123804765"]:
        assert tilebase.distance(text) == Oracle("spiral").distance(text) == 4
        with pytest.raises(InputError, match="the goal spiral, and the oracle's is blank-last"):
            Oracle().distance(text)
        with pytest.raises(InputError, match="has a goal too"):
            Board(text)


def test_a_flat_board_takes_its_shape_from_the_size_or_the_goal():
    flat = (1, 2, 3, 0, 5, 4)
    assert tilebase.solve(flat, size="3x2") == tilebase.solve(flat, size=(3, 2)) == "D"
    assert tilebase.solve(flat, goal=[[1, 2], [3, 4], [5, 0]]) == "D"
    assert tilebase.solve(flat, size="2x3") is None


def test_a_board_never_passes_for_another_shape():
    wide, tall = Board(range(6), "2x3"), Board(range(6), "3x2")
    assert wide != tall and len({wide, tall}) == 2
    assert Oracle(goal=tall).distance(tall) == 0
    with pytest.raises(InputError, match="the board is 2x3, and should be 3x2"):
        Oracle(goal=tall).distance(wide)
    with pytest.raises(InputError, match="the board is 2x8, and should be 4x4"):
        Oracle(size="4x4").distance(Board(range(16), "2x8"))


def test_a_board_is_an_immutable_sequence():
    board = Board(ROWS)
    assert (len(board), board[0], board[-1], board[3:6], board.index(0)) == (9, 2, 5, (1, 0, 4), 4)
    assert {CELLS: "found"}[board] == "found"
    assert (str(board), repr(board)) == ("283104765", "Board('283104765')")
    assert f"{board:>10}" == " 283104765"
    assert board.draw() == "2 8 3\n1 _ 4\n7 6 5"
    with pytest.raises(AttributeError):
        board.shape = (1, 9)
    with pytest.raises(TypeError):
        board[0] = 1


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_boards_and_paths_can_be_pickled_and_copied(protocol):
    moves = tilebase.solve([[1, 2, 3], [0, 4, 5]], notation="number")
    for again in [pickle.loads(pickle.dumps(moves, protocol)), copy.deepcopy(moves)]:
        assert again == "4 5" and again.start.shape == (2, 3)
        assert list(map(str, again.boards)) == ["1 2 3/0 4 5", "1 2 3/4 0 5", "1 2 3/4 5 0"]
