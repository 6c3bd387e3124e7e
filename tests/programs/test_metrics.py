"""The commands and the database in other metrics than single-tile."""

import json
import sys
from pathlib import Path

import pytest
from harness import build, checksum, lines, record, records, sql, tilebase

DB = "test.db"
MULTI = "--metric=multi-tile"
COSTS = "--metric=tile-number"
COURSE_BOARD = "236107485"  # The course's own example, which it solves at depth 12 with cost 63.


def test_text_has_runs_and_json_a_letter_for_each_tile():
    assert lines("solve", "123056478", MULTI) == ["2 moves from 123056478 to blank-last: DR2"]
    answer = record("solve", "123056478", MULTI)
    assert (answer["distance"], answer["moves"], answer["metric"]) == (2, "DRR", "multi-tile")
    assert "metric" not in record("solve", "123056478", "--metric=single-tile")
    assert "2: R2" in tilebase("solve", "123056478", MULTI, "--steps").stdout


def test_a_hint_ranks_whole_moves_by_what_they_cost_in_all():
    options = record("hint", "123456078", MULTI)["options"]
    assert [(each["move"], each["tile"], each["distance"]) for each in options] == [
        ("RR", 8, 0),
        ("R", 7, 1),
        ("U", 4, 2),
        ("UU", 1, 2),
    ]
    options = record("hint", COURSE_BOARD, COSTS)["options"]
    totals = [each["cost"] + each["distance"] for each in options]
    assert totals == sorted(totals)
    assert totals[0] == 63


def test_directions_are_meant_as_the_notation_says():
    metric = "directions:U1,D3,L5,R7"
    assert lines("distance", "123456708", "--metric", metric) == ["7"]
    words = ["distance", "123456708", "--metric", metric, "--notation=tile"]
    assert tilebase(*words).stderr == ""
    assert (record(*words)["distance"], record(*words)["metric"]) == (5, metric)


def test_a_list_of_costs_must_fit_each_board():
    result = tilebase("distance", "123456708", "1 2/0 3", "--metric=tiles:4,5,6", code=2)
    assert result.stdout.split() == ["error", "6"]
    assert "lists 3 costs" in result.stderr


def test_the_cross_check_runs_ucs_where_moves_have_costs():
    answer = record("solve", COURSE_BOARD, COSTS, "--cross-check")
    assert answer["agrees"]
    assert [(each["algorithm"], each["length"]) for each in answer["searches"]][2] == ("ucs", 63)


def test_own_answers_are_not_graded_in_another_metric_unasked():
    answers = tilebase("sample", MULTI, "--format=json").stdout
    graded = records("grade", "-f", "-", MULTI, input=answers)
    assert [each["verdict"] for each in graded] == ["optimal"] * 10
    assert "--metric" in tilebase("grade", "-f", "-", input=answers, code=2).stderr


def test_a_stated_cost_names_its_metric():
    result = tilebase("grade", "123405786", "RD\ncost: 11", code=2)
    assert "--metric tile-number" in result.stderr


def test_a_solver_gets_a_goal_file_with_the_lines_of_the_example():
    Path("solver.py").write_text(
        "import subprocess, sys\n"
        "start, goal = (open(name).read().split() for name in sys.argv[1:])\n"
        "assert start[9:] == goal[9:] == ['END', 'OF', 'FILE']\n"
        "words = [''.join(start[:9]), '--goal', ''.join(goal[:9]), '--metric=tile-number']\n"
        "subprocess.run(['tilebase', 'distance', *words])\n"
    )
    options = ["--goal=spiral", "--count=6", "--board-format", r"1 2 3\n4 5 6\n7 8 0\nEND OF FILE"]
    solver = ["--", sys.executable, "solver.py", "{file}", "{goal-file}"]
    assert record("check-solver", COSTS, *options, *solver)["passed"]
    report = record("check-solver", *options, *solver, code=1)
    assert report["causes"] == ["convention"]
    assert "--metric tile-number" in report["hints"][0]


def test_a_far_board_with_costs_gets_both_bounds():
    board = lines("sample", "--size=5x5", "--count=1")[0]
    answer = record("solve", board, COSTS, "--max-nodes=100000", code=4)
    assert answer["distance"] is None
    assert answer["lower_bound"] < answer["upper_bound"]
    assert record("apply", board, answer["found_moves"], COSTS)["length"] == answer["upper_bound"]


def test_export_says_that_it_is_single_tile():
    assert "single-tile" in tilebase("export", "a.html", MULTI, code=2).stderr
    assert not Path("a.html").exists()


def test_stored_tables_of_other_metrics_leave_states_as_it_is():
    build("--db", DB, "--goal=blank-last")
    summary = "SELECT goal, count(*), sum(distance) FROM states GROUP BY goal"
    before = sql(DB, summary)
    assert sql(DB, "PRAGMA user_version") == [(2,)]
    for metric in [MULTI, COSTS]:
        build("--db", DB, "--goal=blank-last", metric)
    build("--db", DB, "--repair")
    assert sql(DB, summary) == before
    assert sql(DB, "PRAGMA user_version") == [(3,)]
    tables = record("verify", "--db", DB)["tables"]
    assert [each.get("metric") for each in tables] == [None, "multi-tile", "tile-number"]
    for metric, distance in [("--metric=single-tile", 31), (MULTI, 20), (COSTS, 136)]:
        answer = record("solve", "867254301", metric, "--db", DB)
        assert (answer["distance"], answer["source"]) == (distance, "database")
    assert record("solve", "867254301", COSTS, "--goal=876543210", "--db", DB)["source"] == "memory"


def test_a_table_with_costs_is_stored_as_the_manual_says():
    """The board with its blank on cell 4 and its tiles in order is one move of tile 5 away."""
    build("--db", DB, "--size=2x3", COSTS)
    name = "tile-number 1 2 3/4 5 0"
    [(data,)] = sql(DB, "SELECT data FROM chunks WHERE goal = ? AND number = 0", name)
    assert len(data) == 2 * 360
    assert data[2 * 4 * 60 :][:2] == (5).to_bytes(2, "little")


@pytest.mark.parametrize("metric", [MULTI, COSTS])
def test_verify_finds_a_wrong_distance_under_a_right_checksum(metric):
    build("--db", DB, "--size=2x3", metric)
    [(description,), (data,)] = sql(DB, "SELECT data FROM chunks ORDER BY number")
    wrong = bytes([data[0] + 2]) + data[1:]
    right_checksum = checksum(description.decode(), 0, wrong)
    sql(DB, "UPDATE chunks SET data = ?, checksum = ? WHERE number = 0", wrong, right_checksum)
    assert "best move" in tilebase("verify", "--db", DB, code=3).stderr
    build("--db", DB, "--repair")
    assert record("verify", "--db", DB)["ok"]


def test_a_repair_finds_the_metric_of_a_table_that_sqlite_cannot():
    build("--db", DB, "--size=2x4", MULTI)
    with Path(DB).open("r+b") as file:
        file.seek(100)
        file.write(bytes(100))
    build("--db", DB, "--repair")
    assert [each["metric"] for each in record("verify", "--db", DB)["tables"]] == ["multi-tile"]


@pytest.mark.parametrize("words", [[COSTS, "--size=4x4"], [MULTI, "--size=3x5"]])
def test_a_table_that_cannot_exist_is_refused(words):
    assert "no table" in build("--db", DB, *words, code=2).stderr
    assert not Path(DB).exists()


@pytest.mark.slow
def test_the_stored_multi_tile_patterns_prove_one_of_the_farthest_boards():
    build("--db", DB, MULTI, "--size=4x4", "--goal=spiral", "--goal=blank-first")
    assert len(record("verify", "--db", DB)["tables"]) == 1
    answer = record("solve", "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0", MULTI, "--db", DB)
    assert (answer["distance"], answer["source"]) == (43, "database")
    drawn = tilebase("sample", MULTI, "--size=4x4", "--goal=spiral", "--count=5", "--format=json")
    stored = lines("distance", MULTI, "--db", DB, input=drawn.stdout)
    assert stored == [str(json.loads(line)["distance"]) for line in drawn.stdout.splitlines()]
