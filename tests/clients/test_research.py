"""Labels, data sets, rewards, batched heuristics and pattern databases as a heuristic."""

import itertools
import os
import pty
from collections import deque

import numpy
import pytest
from commands import printed, python, record

import tilebase

FAR = "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13"
SPLITS = {"train": 0.7, "test": 0.3}


def rows(boards):
    return set(map(tuple, boards.tolist()))


def test_a_hard_board_loses_no_other_label():
    oracle = tilebase.Oracle("blank-first", "5x5")
    near = tilebase.apply(oracle.goal, "RDD")
    unsolvable = [0, 2, 1, *range(3, 25)]
    for limit in [{"timeout": 0.05}, {"max_nodes": 1000}]:
        labels = oracle.label([near, FAR, unsolvable, oracle.goal], **limit)
        assert labels.distance.tolist() == [3, -1, -1, 0]
        assert labels.proved.tolist() == [True, False, True, True]
        assert labels.optimal_moves.tolist() == [[False] * 3 + [True], *[[False] * 4] * 3]
        assert labels.lower_bound[[0, 2, 3]].tolist() == [3, -1, 0]
        assert 70 < labels.lower_bound[1] <= 95
    assert len(oracle.label([])) == 0


@pytest.mark.parametrize(
    ("size", "metric", "count"),
    [
        ("2x3", "single-tile", 360),
        ("3x3", "single-tile", 5001),
        ("3x3", "multi-tile", 2000),
        ("2x4", "tile-number", 2000),
        ("2x4", "directions:U1,D3,L2,R2", 2000),
        ("3x5", "single-tile", 300),
        ("6x6", "single-tile", 200),
        ("5x5", "multi-tile", 40),
    ],
)
def test_a_data_set_has_just_its_count_of_rightly_labelled_boards(size, metric, count):
    oracle = tilebase.Oracle(size=size, metric=metric)
    train, test = oracle.dataset(count, "a seed", SPLITS).values()
    assert (len(train), len(test)) == (round(0.7 * count), count - round(0.7 * count))
    assert len(rows(train.boards) | rows(test.boards)) == count
    for split in (train, test):
        labels = oracle.label(split.boards)
        assert labels.proved.all() and split.proved.all()
        assert (labels.distance == split.distance).all()
        assert (labels.lower_bound == split.lower_bound).all()
        assert (labels.optimal_moves == split.optimal_moves).all()


def test_a_data_set_depends_on_its_seed_and_on_no_table_or_core():
    def boards(seed, **keywords):
        return tilebase.Oracle(size="2x7", **keywords).dataset(2000, seed)["train"].boards

    usual = boards(1)
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    try:
        assert (boards(1, db=tilebase.build("a.db", "2x7")) == usual).all()
    finally:
        os.sched_setaffinity(0, cores)
    assert (boards(2) != usual).any()


@pytest.mark.parametrize(
    "keywords",
    [
        {"count": 361},
        {"count": -1},
        {"count": 20, "walk": 2},
        {"count": 9, "splits": {"a": 0.8, "b": 0.1}},
        {"count": 9, "splits": {"a": 1.5, "b": -0.5}},
        {"count": 9, "splits": {"a": float("nan")}},
        {"count": 9, "splits": {}},
        {"count": 9, "splits": [0.5, 0.5]},
    ],
)
def test_a_data_set_that_cannot_be_made_is_refused(keywords):
    with pytest.raises(tilebase.InputError):
        tilebase.Oracle(size="2x3").dataset(**keywords)


def test_a_long_data_set_shows_progress_on_a_terminal_and_ctrl_c_ends_it():
    terminal, line = pty.openpty()
    program = f"""
        import os, signal, sys, tilebase
        sys.stderr = open({line}, "w")
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_REAL, 2)
        try:
            tilebase.Oracle(size="6x6").dataset(5_000_000, walk=24)
        except KeyboardInterrupt:
            print("ended")
    """
    assert python(program, pass_fds=[line]).stdout == "ended\n"
    shown = os.read(terminal, 4096)
    assert b"labelling boards" in shown and shown.endswith(b"\r\033[K")


@pytest.mark.parametrize("metric", ["single-tile", "multi-tile", "tile-number"])
def test_every_short_answer_is_rewarded_in_the_order_of_its_worth(metric):
    oracle = tilebase.Oracle(size="2x3", metric=metric)
    board = "1 5 2/4 0 3"
    solved = {}
    for path in (
        "".join(each) for n in range(1, 8) for each in itertools.product("UDLR", repeat=n)
    ):
        grade, reward = oracle.grade(board, path), oracle.reward(board, path)
        if grade.verdict in ("optimal", "too-long"):
            solved[grade.length] = reward
            assert reward > 0.5 and (reward == 1) == (grade.verdict == "optimal"), path
        elif grade.verdict == "wrong-end" and grade.distance_left < grade.distance:
            assert 0 < reward < 0.5, path
        else:
            assert reward == 0, path
    rewards = [solved[length] for length in sorted(solved)]
    assert len(rewards) > 1 and all(a > b for a, b in itertools.pairwise(rewards))


@pytest.mark.parametrize(
    ("board", "text", "expected"),
    [
        ("123405786", "2", 0),
        ("123405786", 2, 0),
        ("123405786", "unsolvable", 0),
        ("123405786", "Answer: RD or DR", 0),
        ("123405786", "RD\nDR\nUL", 0),
        ("123405786", "RD\nunsolvable", 0),
        ("123405786", "Answer: RD, which is 3 moves", 0),
        ("123405786", "", 0),
        ("123405786", "RDU", 0.125),
        ("123405786", ["right", "down"], 1),
        ("213456780", "It is unsolvable.", 1),
        ("213456780", "UL", 0),
        ("213456780", None, 0),
        ("123456780", "0 moves", 1),
        ("123456780", "UD", 0.5),
        ("123456780", "U", 0),
    ],
)
def test_a_reward_is_only_for_what_is_true(board, text, expected):
    assert tilebase.Oracle().reward(board, text) == expected


def test_a_chat_is_not_silently_scored_as_nonsense():
    message = {"role": "assistant", "content": "RD"}
    for response in (message, [message]):
        with pytest.raises(tilebase.InputError, match="content"):
            tilebase.Oracle().reward("123405786", response)


def test_a_reward_needs_a_proof_only_for_legal_moves():
    oracle = tilebase.Oracle("blank-first", "5x5")
    assert oracle.reward(FAR, "LL", max_nodes=1) == oracle.reward(FAR, "95", max_nodes=1) == 0
    with pytest.raises(tilebase.LimitReached):
        oracle.reward(FAR, "L", max_nodes=1000)
    near = tilebase.apply(oracle.goal, "RDD")
    assert [oracle.reward(near, text) for text in ("UUL", "U", "RR")] == [1, 1 / 6, 0]
    assert oracle.reward(near, "DDR", notation="tile") == 1


@pytest.mark.parametrize("text", ["first UL, best=RD;", "best=RL RD;\nUL", "RD", "best=;"])
def test_extract_reads_as_the_command_does(text):
    oracle, pattern = tilebase.Oracle(), "best=(.*);"
    grade = oracle.grade("123405786", text, extract=pattern)
    expected = record("grade", "123405786", text, "--extract", pattern, code=(0, 1, 2))
    assert (grade.verdict, grade.length) == (expected["verdict"], expected["length"])
    assert (oracle.reward("123405786", text, extract=pattern) == 1) == bool(grade)
    with pytest.raises(tilebase.InputError, match="extract="):
        oracle.reward("123405786", text, extract="(")


@pytest.mark.parametrize("answer", [["R", "D"], ["123405786", "123450786", "123456780"], 2])
def test_extract_is_refused_for_an_answer_that_is_not_text(answer):
    oracle = tilebase.Oracle()
    assert oracle.grade("123405786", answer)
    for judge in (oracle.grade, oracle.reward):
        with pytest.raises(tilebase.InputError, match="extract= has no effect"):
            judge("123405786", answer, extract="best=(.*);")
    assert oracle.reward("123405786", None, extract="best=(.*);") == 0


@pytest.mark.parametrize("metric", ["single-tile", "multi-tile", "tile-number"])
@pytest.mark.parametrize("batch", [1, 7, 500])
def test_batched_a_star_is_optimal_with_an_inconsistent_heuristic(metric, batch):
    oracle = tilebase.Oracle(size="2x4", metric=metric)
    sizes = []

    def erratic(boards):
        sizes.append(len(boards))
        return oracle.distances(boards)[:, None] * (boards[:, :1] % 3 / 2)

    for board in oracle.sample(8):
        report = oracle.search(board, heuristic=erratic, batch=batch)
        assert report.length == report.distance and report.heuristic == "user"
    assert batch // 2 <= max(sizes) <= batch and min(sizes) > 0


def test_a_batched_heuristic_is_judged_and_used_as_a_plain_one():
    oracle = tilebase.Oracle(size="2x3")

    def plain(cells):
        return sum(tile != cell + 1 for cell, tile in enumerate(cells))

    def batched(boards):
        return (boards != numpy.arange(1, 7)).sum(axis=1)

    for count in (None, 20):
        report = oracle.check_heuristic(batched, count, batch=100)
        assert report == oracle.check_heuristic(plain, count) and not report
    for algorithm in ("astar", "idastar", "greedy"):
        one = oracle.search("4 1 5/2 0 3", algorithm, plain)
        other = oracle.search("4 1 5/2 0 3", algorithm, batched, batch=1)
        assert (one.moves, one.expanded) == (other.moves, other.expanded)


@pytest.mark.parametrize(
    ("heuristic", "keywords", "named"),
    [
        (lambda boards: boards, {}, "estimates for"),
        (lambda boards: numpy.full(len(boards), numpy.nan), {}, "finite"),
        (lambda boards: ["far"] * len(boards), {}, "no array of numbers"),
        (len, {"batch": 0}, "batch="),
        (len, {"board": "rows"}, "board="),
        ("manhattan", {}, "batch="),
    ],
)
def test_a_faulty_batch_is_named(heuristic, keywords, named):
    oracle = tilebase.Oracle(size="2x3")
    with pytest.raises(tilebase.InputError, match=named):
        oracle.search("4 1 5/2 0 3", heuristic=heuristic, **{"batch": 9, **keywords})
    with pytest.raises(tilebase.InputError, match=named):
        oracle.check_heuristic(heuristic, **{"batch": 9, **keywords})


def pattern_values(goal, tiles):
    """A plain search from the goal, in which only the pattern's tiles cost anything to move."""
    height, width = goal.shape
    start = tuple(tile if tile in tiles or tile == 0 else -1 for tile in goal)
    values, waiting = {}, deque([(start, 0)])
    while waiting:
        cells, cost = waiting.popleft()
        if values.setdefault(cells, cost) < cost:
            continue
        blank = cells.index(0)
        row, column = divmod(blank, width)
        for r, c in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]:
            if 0 <= r < height and 0 <= c < width:
                after = list(cells)
                after[blank], after[r * width + c] = cells[r * width + c], 0
                if tuple(after) not in values:
                    is_free = after[blank] == -1
                    (waiting.appendleft if is_free else waiting.append)(
                        (tuple(after), cost + (not is_free))
                    )
    return lambda board: values[tuple(tile if tile in start else -1 for tile in board)]


@pytest.mark.parametrize(
    ("goal", "size", "patterns"),
    [
        ("blank-last", "2x2", [[1], [3]]),
        ("spiral", "3x3", [[1, 5, 7], [2, 3, 4, 8]]),
        ("blank-last", "2x4", [[1, 2, 5, 6], [7]]),
        ("spiral", "4x4", [[1, 2], [15, 14]]),
        ("blank-first", "3x7", [[20, 3], [7]]),
    ],
)
def test_chosen_patterns_have_the_values_of_a_plain_search(goal, size, patterns):
    oracle = tilebase.Oracle(goal, size)
    plain = [pattern_values(oracle.goal, tiles) for tiles in patterns]
    name = "patterns:" + "/".join(",".join(map(str, tiles)) for tiles in patterns)
    # Neighbours in a row are estimated from each other, and the rest from nothing.
    walk = oracle.near_optimal(oracle.sample(1)[0], max_nodes=0).found_moves.boards
    boards = [*oracle.sample(12), *oracle.sample(12, unsolvable=True) * (size != "2x2"), *walk]
    expected = [sum(value(board) for value in plain) for board in boards]
    assert oracle.estimates(boards, name) == expected
    assert oracle.estimates(numpy.array(boards), name).tolist() == expected


@pytest.mark.parametrize("size", ["2x2", "3x3", "7x2", "2x7"])
def test_the_usual_patterns_are_admissible_and_guide_every_search(size):
    oracle = tilebase.Oracle(size=size)
    report = oracle.check_heuristic("patterns", 200)
    assert report.consistent and report.zero_at_goal and "manhattan" in report.dominates
    board = oracle.sample(1, walk=60)[0]
    for algorithm in ("astar", "idastar"):
        run = oracle.search(board, algorithm, "patterns")
        assert (run.length, run.heuristic) == (run.distance, "patterns")
        assert [run.estimate] == oracle.estimates([board], "patterns")


def test_stored_patterns_are_those_that_are_computed():
    stored = tilebase.Oracle("blank-first", "2x7", tilebase.build("a.db", "2x7"))
    boards = stored.sample(200)
    computed = tilebase.Oracle("blank-first", "2x7").estimates(boards, "patterns")
    assert stored.estimates(boards, "patterns") == computed


@pytest.mark.parametrize(
    ("oracle", "name", "named"),
    [
        ({}, "patterns:1,2/2", "2 comes twice"),
        ({}, "patterns:9", "9 is none"),
        ({}, "patterns:0", "0 is none"),
        ({}, "patterns:1,,2", "tiles as in"),
        ({}, "patterns:1,2,3,4,5,6,7", "1 to 6 tiles"),
        ({}, "pattern", "did you mean patterns"),
        ({"size": "6x6"}, "patterns", "25 cells"),
        ({"metric": "multi-tile"}, "patterns", "single-tile"),
    ],
)
def test_patterns_that_cannot_be_are_named(oracle, name, named):
    with pytest.raises(tilebase.InputError, match=named):
        tilebase.Oracle(**oracle).estimates([], name)


def test_boards_past_the_uniform_range_are_as_hard_as_uniform_ones():
    """On 2x7 most boards are that far, so uniform ones can be picked out to compare with."""
    oracle = tilebase.Oracle(size="2x7", db=tilebase.build("a.db", "2x7"))
    boards = numpy.array(oracle.sample(3000))
    uniform = boards[oracle.distances(boards) == 70]
    with pytest.warns(UserWarning, match="uniformly"):
        drawn = numpy.array(oracle.sample(60, distance=70))
    assert len(uniform) > 60 and (oracle.distances(drawn) == 70).all()
    gaps = [70 - oracle.estimates(each, "linear-conflict").mean() for each in (drawn, uniform)]
    with pytest.warns(UserWarning, match="uniformly"):  # No table changes the boards.
        assert (tilebase.Oracle(size="2x7").sample(4, distance=70) == drawn[:4]).all()
    with pytest.warns(UserWarning, match="uniformly"):  # Much of this range has no boards.
        assert len(set(oracle.distances(oracle.sample(40, distance=range(200))))) > 20
    assert gaps[0] == pytest.approx(gaps[1], rel=0.1)


def test_a_published_set_is_for_its_own_goal():
    boards = tilebase.Oracle("blank-first", "5x5").sample(set="korf-felner50")
    assert len(set(boards)) == 50 and str(boards[0]) == FAR
    assert printed("sample", "--set=korf-felner50", "--count=1") == f"{FAR}, goal: blank-first\n"
    with pytest.raises(tilebase.InputError, match="blank-first on 4x4"):
        tilebase.Oracle(size="4x4").sample(set="korf100")
