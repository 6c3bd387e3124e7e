"""Grading answers, and checking a user's solver whatever it does."""

import enum
import json
import sqlite3
import sys
import threading
from contextlib import closing
from pathlib import Path

import numpy
import pytest
from commands import printed, python, record, run

import tilebase
from tilebase import InputError, Oracle

START = "283104765"
TRAIL = ["283104765", "203184765", "023184765", "123084765", "123804765"]
Move = enum.Enum("Move", ["UP", "LEFT", "DOWN", "RIGHT"])


@pytest.mark.parametrize(
    "line", (Path(__file__).parents[1] / "data/verdicts.jsonl").read_text().splitlines()
)
def test_a_misjudged_answer_gets_its_verdict(line):
    case = json.loads(line)
    oracle = Oracle(case.get("goal", "blank-last"))
    text, notation = case["response"], case.get("notation", "blank")
    graded = oracle.grade(case["board"], text, notation=notation).verdict
    report = oracle.check_solver(lambda _: text, boards=[case["board"]], notation=notation)
    assert report.verdicts == {graded: 1}
    assert graded == case["expected"] or (case["expected"] == "not optimal" and graded != "optimal")


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("ULDR", "optimal"),
        (b"ULDR", "optimal"),
        ("Let me think.\nAnswer: up, left, down, right", "optimal"),
        (list("uldr"), "optimal"),
        (("Up", "Left", "Down", "Right"), "optimal"),
        (iter("ULDR"), "optimal"),
        (list(Move), "optimal"),
        (numpy.array(list("ULDR")), "optimal"),
        (TRAIL, "optimal"),
        (TRAIL[1:], "optimal"),
        (TRAIL[::-1], "optimal"),
        (TRAIL[:0:-1], "optimal"),
        (TRAIL + TRAIL[-2:], "too-long"),
        ([START, TRAIL[-1], *TRAIL[1:]], "illegal-move"),
        ([START, *TRAIL, TRAIL[-1]], "optimal"),
        (TRAIL[:-1], "wrong-end"),
        ((4, "ULDR"), "unreadable"),
        (list(map(int, TRAIL)), "optimal"),
        ([tilebase.Board(board).rows for board in TRAIL], "optimal"),
        (numpy.array([tilebase.Board(board) for board in TRAIL]), "optimal"),
        (4, "optimal"),
        (4.0, "optimal"),
        (numpy.int8(4), "optimal"),
        (["D", "U", "ULDR"], "too-long"),
        (10**19, "too-long"),
        (2, "too-short"),
        ("UU", "illegal-move"),
        (TRAIL[:2] + TRAIL[3:], "illegal-move"),
        ([], "wrong-end"),
        (None, "false-unsolvable"),
        (False, "false-unsolvable"),
        (-1, "false-unsolvable"),
        (float("inf"), "false-unsolvable"),
        (True, "unreadable"),
        (4.5, "unreadable"),
        (float("nan"), "unreadable"),
        ("xyzzy", "unreadable"),
        (["U", "L", None, "D", "R"], "unreadable"),
        ([*TRAIL, "123804766"], "unreadable"),
        ((list("ULDR"), 4), "unreadable"),
        (set("ULDR"), "unreadable"),
        (object(), "unreadable"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_every_form_of_answer(answer, verdict):
    grade = Oracle("spiral").grade(START, answer)
    assert (grade.verdict, bool(grade)) == (verdict, verdict == "optimal")


@pytest.mark.parametrize("answer", ["ULDR", "DUULDR", "UUL", "UL", "6", "unsolvable"])
def test_a_grade_equals_the_command(answer):
    grade = Oracle("spiral").grade(START, answer)
    words = [START, answer, "--goal", "spiral"]
    assert grade.as_dict() == record("grade", *words, code=0 if grade else 1)
    assert f"{grade}\n" == printed("grade", *words, code=0 if grade else 1)


@pytest.mark.parametrize(
    ("answer", "keywords"),
    [
        ("DRUL", {"notation": "tile"}),
        ([8, 2, 1, 8], {"notation": "number"}),
    ],
)
def test_the_keyword_that_a_hint_names_mends_the_answer(answer, keywords):
    oracle = Oracle("spiral")
    ((name, value),) = keywords.items()
    assert f"Give {name}={value!r} if" in oracle.grade(START, answer).hints[-1]
    oracle.grade(START, answer, **keywords).assert_passed()


def greedy(cells):
    return Oracle().search(cells, "greedy").moves


def test_a_failure_shows_the_commands_report():
    report = Oracle().check_solver(greedy, count=200, seed=3)
    words = ["--algorithm=greedy", "--count=200", "--seed=3"]
    ours, expected = report.as_dict(), record("check-solver", *words, code=1)
    rerun = ours["counterexample"].pop("rerun")
    del expected["counterexample"]["rerun"]
    assert ours == expected and report.causes == ["not-shortest"] and not report

    Path("test_mine.py").write_text(
        "import tilebase\n"
        "def test_mine():\n"
        "    oracle = tilebase.Oracle()\n"
        "    solver = lambda cells: oracle.search(cells, 'greedy').moves\n"
        "    oracle.check_solver(solver, count=200, seed=3).assert_passed()\n"
    )
    shown = run(sys.executable, "-m", "pytest", "test_mine.py", code=1).stdout
    for line in [*printed("check-solver", *words, code=1).splitlines()[:-1], rerun]:
        assert line in shown
    assert "_reports.py" not in shown

    again = eval(rerun, {"oracle": Oracle(), "solver": greedy})
    assert (again.checked, again.counterexample.board) == (1, report.counterexample.board)


def test_the_rerun_keeps_the_keywords_that_it_needs():
    def solver(rows):
        return tilebase.solve(rows, notation="tile") if rows[0][0] == 1 else None

    report = Oracle().check_solver(solver, 100, board="rows", notation="tile", seed=2)
    assert report.counterexample.rerun.endswith("'], board='rows', notation='tile')")


def test_the_keywords_choose_the_boards():
    def tried(**keywords):
        seen = []
        report = oracle.check_solver(lambda b: seen.append(b) or oracle.solve(b), **keywords)
        assert report.passed and report.checked == len(seen)
        return oracle.distances(seen)

    oracle = Oracle(size="2x3")
    assert set(tried(min_distance=3, max_distance=5)) == {3, 4, 5}
    assert -1 in tried(count=50) and -1 not in tried(count=50, skip_unsolvable=True)
    assert len(tried(all=True, skip_unsolvable=True)) == 360
    assert tried(boards=["123405", "123450"]) == [1, 0]


def test_a_test_for_solvability():
    oracle = Oracle()
    oracle.check_solver(tilebase.is_solvable, 100, form="solvable").assert_passed()
    assert oracle.check_solver(lambda cells: True, 100, form="solvable").causes == ["parity"]
    assert "give form='solvable'" in str(oracle.check_solver(tilebase.is_solvable, 100))


def test_a_solver_that_only_prints_is_told_to_return():
    assert "does not only print" in Oracle().check_solver(lambda cells: None, 50).hints[0]


def test_a_solver_may_raise_on_an_unsolvable_board_if_its_words_are_given():
    def solver(cells):
        if not tilebase.is_solvable(cells):
            raise ValueError("there is no way")
        return tilebase.solve(cells)

    assert "it must return None" in Oracle().check_solver(solver, 100).hints[0]
    Oracle().check_solver(solver, 100, unsolvable_text="no way").assert_passed()


def test_boards_that_jump_about_are_the_order_of_expansion():
    def solver(cells):
        moves, hint = tilebase.solve(cells), Oracle().hint(cells)
        return moves and [cells, *(each.board for each in hint.options), *moves.boards[2:]]

    report = Oracle().check_solver(solver, 100, min_distance=3)
    assert report.causes == ["not-a-path"] and "\\x0a" not in str(report)


def test_another_goal_is_named_as_a_keyword():
    report = Oracle().check_solver(Oracle("blank-first").solve, 100)
    assert "Give the Oracle goal='blank-first'" in report.hints[0] and "--" not in str(report)


@pytest.mark.parametrize("timeout", [10, None])
@pytest.mark.parametrize(
    "error", [KeyError("<b>"), SystemExit(3), RecursionError(), OSError("a\nb")]
)
def test_whatever_a_solver_raises_is_a_crash_that_shows_it(error, timeout):
    def solver(cells):
        if tilebase.distance(cells) == 5:
            raise error.with_traceback(None)
        return tilebase.solve(cells)

    report = Oracle().check_solver(solver, 100, timeout=timeout)
    failure = report.counterexample
    assert (failure.verdict, failure.distance) == ("crash", 5)
    assert f"crash: it raised {type(error).__name__}" in str(report)
    assert "raise error" in str(report) and "raise error" in failure.traceback
    assert "_solver.py" not in failure.traceback


@pytest.mark.parametrize("timeout", [10, None])
def test_a_keyboard_interrupt_is_no_crash(timeout):
    def solver(cells):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Oracle().check_solver(solver, timeout=timeout)


def test_a_solver_that_is_tied_to_its_thread_is_told_what_to_give():
    with closing(sqlite3.connect(":memory:")) as connection:

        def solver(cells):
            return connection.execute("SELECT ?", [tilebase.distance(cells)]).fetchone()[0]

        assert "With timeout=None" in Oracle().check_solver(solver, 20).hints[0]
        Oracle().check_solver(solver, 20, timeout=None).assert_passed()


@pytest.mark.parametrize(
    "endless",
    [
        "while True: pass",
        "time.sleep(10**6)",
        "threading.Event().wait()",
        "oracle.search('867254301', 'ids', max_nodes=10**15)",
        "while True:\n            try: time.sleep(0.01)\n            except BaseException: pass",
    ],
)
def test_a_solver_that_never_returns_gets_timeout_and_python_still_exits(endless):
    program = f"""
import threading, time, tilebase
oracle = tilebase.Oracle()
def solver(cells):
    if oracle.distance(cells) == 1:
        {endless}
    return oracle.solve(cells)
report = oracle.check_solver(solver, boards=[123456708, 123456780, 123450786], timeout=0.3)
print(report.verdicts, report.causes)
"""
    result = python(program)
    assert (result.stdout, result.stderr) == ("{'optimal': 1, 'timeout': 2} ['slow']\n", "")


@pytest.mark.parametrize(
    "busy", ["while True: pass", "o.search(867254301, 'ids', max_nodes=10**15)"]
)
def test_a_solver_that_has_timed_out_is_ended(busy):
    threads = []

    def solver(cells):
        threads.append(threading.current_thread())
        exec(busy, {"o": Oracle()})

    assert Oracle().check_solver(solver, boards=[12345678], timeout=0.2).verdicts == {"timeout": 1}
    threads[0].join(60)
    assert not threads[0].is_alive()


def test_a_budget_that_ends_too_soon_is_no_pass():
    release = threading.Event()
    report = Oracle().check_solver(lambda cells: release.wait(), budget=0.2)
    release.set()
    assert (report.inconclusive, report.passed, report.failed) == (True, False, 0)
    with pytest.raises(AssertionError, match="INCONCLUSIVE"):
        report.assert_passed()


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"count": 0}, "count= takes a whole number from 1"),
        ({"count": 5, "all": True}, "all=True and count= cannot"),
        ({"boards": [START], "max_distance": 5}, "max_distance= has no effect with boards="),
        ({"boards": START}, "put a single board in a list"),
        ({"boards": []}, "boards= is empty"),
        ({"min_distance": 6, "max_distance": 5}, "min_distance= is greater"),
        ({"form": "solvable", "skip_unsolvable": True}, "takes no skip_unsolvable=True"),
        ({"timeout": 0}, "timeout= takes"),
        ({"unsolvable_text": ""}, "unsolvable_text= takes"),
    ],
)
def test_what_cannot_be_meant_is_refused(keywords, cause):
    with pytest.raises(InputError, match=cause):
        Oracle().check_solver(tilebase.solve, **keywords)


def test_a_huge_length_is_given_as_it_is_or_is_unreadable():
    assert Oracle().grade("123456708", 2**64 - 1).length == 2**64 - 1
    assert Oracle().grade("123456708", 10**5000).verdict == "unreadable"


def test_accept_lets_a_longer_path_pass():
    oracle = Oracle()
    grade = oracle.grade("123405786", "RLRD", accept="2x")
    assert grade and grade.verdict == "too-long"
    assert not oracle.grade("123405786", "RLRD", accept="1.5x")
    assert oracle.check_solver(lambda b: oracle.search(b, "greedy").moves, 30, accept="any-path")


@pytest.mark.parametrize(
    "shape",
    [
        lambda report: report,
        lambda report: (report.moves, report.expanded),
        lambda report: f"{report.moves}\nNodes expanded: {report.expanded}",
    ],
)
def test_nodes_tells_one_search_from_another(shape):
    oracle = Oracle()
    options = {"count": 30, "max_distance": 16, "nodes": "astar:manhattan"}
    assert oracle.check_solver(lambda board: shape(oracle.search(board)), **options)
    report = oracle.check_solver(lambda board: shape(oracle.search(board, "bfs")), **options)
    assert report.causes == ["node-count"] and report.counterexample.verdict == "wrong-count"
    assert "nodes='astar:manhattan'" in report.counterexample.rerun


def test_nodes_says_how_to_give_a_count():
    oracle = Oracle()
    assert "a pair" in oracle.check_solver(oracle.solve, 9, nodes="bfs").hints[0]
    with pytest.raises(InputError, match="nodes= takes"):
        oracle.check_solver(oracle.solve, nodes="dfs")
