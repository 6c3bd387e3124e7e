"""Boards that have no table, whose answers must equal the commands'."""

import pickle

import pytest
from commands import printed, record

import tilebase

# This is the first of Korf and Felner's 24-puzzles (2002), whose distance to blank-first is 95.
FAR = "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13"
ORACLE_WORDS = [FAR, "--goal", "blank-first", "--max-nodes"]


@pytest.fixture
def oracle():
    return tilebase.Oracle("blank-first", size="5x5")


def test_a_short_path_is_the_commands(oracle):
    bounds = oracle.near_optimal(FAR, max_nodes=300_000)
    assert bounds.as_dict() == record("solve", "--near-optimal", *ORACLE_WORDS, 300_000)
    assert tilebase.apply(FAR, bounds.found_moves) == oracle.goal
    assert "at most" in bounds._repr_html_()
    by_number = oracle.near_optimal(FAR, timeout=0.05, notation="number")
    assert tilebase.apply(FAR, by_number.found_moves) == oracle.goal


@pytest.mark.parametrize("board", ["867254301", "213456780"])
def test_a_small_board_gets_its_exact_answer(board):
    expected = record("solve", board, "--near-optimal")
    assert tilebase.Oracle().near_optimal(board).as_dict() == expected


@pytest.mark.parametrize("call", ["distance", "solve"])
def test_a_limit_carries_the_bounds(oracle, call):
    with pytest.raises(tilebase.LimitReached) as raised:
        getattr(oracle, call)(FAR, max_nodes=50_000)
    limit = pickle.loads(pickle.dumps(raised.value))
    expected = record("solve", *ORACLE_WORDS, 50_000, code=4)
    for key in ["lower_bound", "upper_bound", "found_moves"]:
        assert getattr(limit, key) == expected[key]


def test_a_hint_at_a_limit_is_the_commands(oracle):
    hint = oracle.hint(FAR, max_nodes=50_000)
    assert hint.as_dict() == record("hint", *ORACLE_WORDS, 50_000, code=4)
    assert (hint.distance, hint.solution_count) == (None, None)
    assert hint.options[0].move == hint.found_moves[0]
    assert "not proved" in hint._repr_html_()


def test_a_grade_at_a_limit_is_the_commands(oracle):
    moves = oracle.near_optimal(FAR, max_nodes=50_000).found_moves
    grade = oracle.grade(FAR, moves, max_nodes=100)
    assert grade.verdict is None and not grade
    assert grade.as_dict() == record("grade", *ORACLE_WORDS, 100, moves, code=4)
    assert oracle.grade(FAR, moves + "RL", timeout=0.02).verdict == "too-long"


@pytest.mark.parametrize(
    "keywords, option",
    [({}, "--seed=1"), ({"walk": 200}, "--walk=200"), ({"distance": [5, 20]}, "--distance=5,20")],
)
def test_samples_are_the_commands(oracle, keywords, option):
    expected = printed("sample", "--size=5x5", "--goal=blank-first", "--count=2", option)
    assert list(map(str, oracle.sample(2, **keywords))) == expected.splitlines()


def test_a_sample_warns_or_refuses(oracle):
    with pytest.warns(UserWarning, match="uniformly"):
        tilebase.Oracle(size="5x5").sample(1, distance=40, max_nodes=400_000)
    with pytest.warns(UserWarning, match="repeat"):
        assert len(oracle.sample(5, walk=1)) == 5
    with pytest.raises(tilebase.LimitReached):
        oracle.sample(distance=500, max_nodes=1000)
    for keywords in [{"walk": 3, "distance": 3}, {"distance": [3, 3]}, {"timeout": 1}]:
        with pytest.raises(tilebase.InputError):
            oracle.sample(**keywords)


def test_apply():
    assert tilebase.apply("123456780", ["up", "left"]) == tilebase.Board("123405786")
    assert tilebase.apply([1, 2, 3, 4, 5, 0], [3], size="2x3", notation="number").shape == (2, 3)
    with pytest.raises(tilebase.InputError, match=r"move 4 \(L\)"):
        tilebase.apply("123456780", "ULLL")
    for moves in [None, 3, ["123456708"], "sideways"]:
        with pytest.raises(tilebase.InputError):
            tilebase.apply("123456780", moves)
