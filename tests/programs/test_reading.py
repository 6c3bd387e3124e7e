"""Goals in the input, --pairs, --fields and --keep, as the commands take them."""

import csv
import io
import json
import shlex
from pathlib import Path

import pytest
from harness import DATA, lines, record, records, run, start, tilebase

START, SPIRAL = "283104765", "123804765"
LABELLED = f"start: {START}\ngoal: {SPIRAL}\n"
RECORD = json.dumps({"id": 7, "board": START, "goal": SPIRAL})


def rows(*words, **options):
    text = tilebase(*words, "--format", "csv", **options).stdout
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_files_and_arguments_are_read_ahead_and_a_pipe_is_not():
    Path("a.txt").write_text(LABELLED)
    assert lines("distance", "-f", "a.txt") == lines("distance", LABELLED) == ["4"]
    assert run("sh", "-c", "tilebase distance < a.txt").stdout == "4\n"
    assert lines("distance", START, f"goal: {SPIRAL}") == ["4"]
    piped = tilebase("distance", input=LABELLED, code=2).stderr
    assert "standard input:2" in piped and "-f" in piped and "--pairs" in piped
    assert lines("distance", "--pairs", input=LABELLED) == ["4"]


def test_a_pair_on_a_pipe_is_answered_before_the_next_comes():
    with start("tilebase", "distance", "--pairs") as process:
        for question in [f"{START}\n{SPIRAL}\n", f"{START} {SPIRAL}\n"]:
            process.stdin.write(question)
            process.stdin.flush()
            assert process.stdout.readline() == "4\n"


def test_a_message_names_the_argument_of_a_board_that_was_held_back():
    result = tilebase("distance", "1 2 3\n4 5 6\n7 0 8", "123456788", "123456708", code=2)
    assert result.stdout.split() == ["1", "error", "1"]
    assert result.stderr.startswith("tilebase: argument 2 ('123456788'): ")


@pytest.mark.parametrize("board", [RECORD, LABELLED])
def test_every_command_takes_the_goal_of_its_input(board):
    for command in ["distance", "solve", "hint", "search"]:
        assert record(command, board)["goal"] == SPIRAL
    assert record("grade", board, "ULDR")["verdict"] == "optimal"
    assert record("check-solver", "--board", board, "--", "echo", "ULDR")["passed"]
    assert "--goal" in tilebase("grade", board, "ULDR", "--goal", "blank-first").stderr


def test_grade_takes_a_pair_in_one_argument_or_two():
    for boards in [[START, SPIRAL], [f"{START} {SPIRAL}"]]:
        assert record("grade", "--pairs", *boards, "U", "LDR")["verdict"] == "optimal"


def test_check_solver_reports_on_each_goal_and_reruns_with_it():
    boards = ["--board", "123456708", "--board", RECORD, "--keep", "id"]
    usual, other = records("check-solver", *boards, "--", "echo", "R", code=1)
    assert (usual["passed"], usual["id"], other["passed"], other["id"]) == (True, None, False, 7)
    again = run(*shlex.split(other["counterexample"]["rerun"]), code=1)
    assert json.loads(again.stdout)["goal"] == SPIRAL


def test_two_boards_get_a_note_unless_they_have_a_goal():
    assert "--pairs" in tilebase("distance", START, SPIRAL).stderr
    assert lines("distance", START, SPIRAL, "--pairs") == ["4"]
    for words in [[START, SPIRAL, "--goal", "spiral"], [START, SPIRAL, START], [RECORD, RECORD]]:
        assert tilebase("distance", *words).stderr == ""


def test_five_unsolvable_boards_get_the_goal_that_they_reach():
    boards = lines("sample", "--goal", "spiral", "--count", 5)
    assert "--goal spiral" in tilebase("distance", *boards).stderr
    assert tilebase("distance", *boards[:4]).stderr == ""
    assert tilebase("distance", *boards, "123456708").stderr == ""
    assert tilebase("sample", "--unsolvable", "--format", "csv").stderr == ""


@pytest.mark.parametrize("command", ["distance", "solve", "hint", "search"])
def test_kept_fields_come_last_also_on_an_error(command):
    table = "id,Name,board,distance\n007,easy,123456708,1\n008,bad,1234,\n"
    words = [command, "--keep", "id,name", "--keep", "distance"]
    for answers in [records(*words, input=table, code=2), rows(*words, input=table, code=2)]:
        assert list(answers[0].items())[-3:] == [
            ("id", "007"),
            ("name", "easy"),
            ("input_distance", "1"),
        ]
        assert (answers[-1]["id"], answers[-1]["name"]) == ("008", "bad")


def test_kept_json_keeps_its_type_and_comes_from_outer_objects_too():
    inner = {"board": START, "id": 2**70, "tags": ["a b", {"c": None}], "error": 0.5}
    text = json.dumps({"set": "one", "cases": [inner, {"board": START}]}, indent=2)
    first, second = records("distance", "--keep", "id,tags,error,set", input=text)
    assert list(first.values())[4:] == [2**70, inner["tags"], 0.5, "one"]
    assert list(second.items())[4:7] == [("id", None), ("tags", None), ("input_error", None)]


def test_kept_text_stays_text():
    names = ["=1+1", "@x", "-5", 'a,"b"\nc', "\x1b[2J", "caf\u00e9\u200c"]
    text = "".join(json.dumps({"board": START, "name": name}) + "\n" for name in names)
    assert [row["name"] for row in records("distance", "--keep", "name", input=text)] == names
    copied = [row["name"] for row in rows("distance", "--keep", "name", input=text)]
    assert copied == ["'=1+1", "'@x", "-5", names[3], "\\x1b[2J", names[5]]


def test_a_field_that_no_record_has_is_named():
    result = tilebase("distance", RECORD, "--keep", "id,nmae", "--format", "json")
    assert "'nmae'" in result.stderr and "'id'" not in result.stderr


def test_fields_are_kept_by_the_names_of_their_header_or_by_number():
    words = ["--fields", "2-17", "--keep", "no,nodes,18", "--max-nodes", 1]
    first = records("search", "-f", DATA / "layouts/trailing-length.txt", *words, code=(0, 4))[0]
    assert (first["no"], first["nodes"], first["18"]) == ("1", "76024", "16")


@pytest.mark.parametrize("value", ["0-8", "9-2", "2-", "a-b", "1-2-3", "1-99999999999"])
def test_a_bad_range_of_fields_is_refused(value):
    assert "--fields" in tilebase("distance", START, "--fields", value, code=2).stderr


def test_other_names():
    assert lines("distance", START, "--goal", "Snail") == ["4"]
    assert record("search", START, "--heuristic", "hamming")["heuristic"] == "misplaced"
    assert record("check-heuristic", "--size", "2x2", "--heuristic", "hamming")["admissible"]
    compared = record("compare", "--distance", 2, "--algorithms", "astar:hamming")
    assert compared["heuristic"] == "misplaced"


def test_any_text_is_a_seed():
    assert lines("sample", "--count", 2, "--seed", "week 3") == ["153647280", "456210783"]
    assert lines("sample", "--seed", "007") == lines("sample", "--seed", 7)
    assert lines("sample", "--seed", "week 4") != lines("sample", "--seed", "week 3")


@pytest.mark.parametrize(
    "board, goal, working",
    [
        ("123456780", "spiral", ["has 0 inversions, which is even", "7 inversions, which is odd"]),
        ("1 2 3 4/5 6 7 8/9 10 11 0/13 15 14 12", "blank-last", ["4 + 3 = 7", "0 + 4 = 4"]),
        ("1 2/3 4/5 0", "0 2/1 3/4 5", ["row 3 from the top: 0 + 3 = 3", "1 + 1 = 2"]),
    ],
)
def test_steps_shows_why_a_board_is_unsolvable(board, goal, working):
    text = tilebase("solve", board, "--goal", goal, "--steps").stdout
    assert 0 < text.index(working[0]) < text.index(working[1]) < text.rindex("unsolvable")


def test_keep_copies_a_field_exactly():
    values = [" 007 ", "-1.5e-3", "a\r\nb", "\uff11\uff12 \ufb01", 'say "x", y']
    text = io.StringIO()
    csv.writer(text).writerows([["id", "board"], *([value, START] for value in values)])
    Path("a.csv").write_bytes(text.getvalue().encode())
    words = ["distance", "-f", "a.csv", "--keep", "id"]
    assert [row["id"] for row in records(*words)] == values
    run("sh", "-c", f"tilebase {shlex.join(words)} --format csv > b.csv")
    with open("b.csv", newline="", encoding="utf-8") as file:
        assert [row["id"] for row in csv.DictReader(file)] == values
    assert record("distance", "--fields", 2, "--keep", 1, input=f"ﬁ１ {START}")["1"] == "ﬁ１"


def test_keep_settles_another_board_in_text_too():
    other = json.dumps({"board": "123456708", "next": "123456780"})
    assert "--goal-field next" in tilebase("distance", other, code=2).stderr
    for words in [["--keep", "next"], ["--goal-field", "next"], ["--goal", "blank-last"]]:
        assert lines("distance", other, *words) == ["1"]


@pytest.mark.parametrize("form", ["json", "csv"])
def test_what_apply_prints_reads_back(form):
    printed = tilebase("apply", "123456780", "L", "--format", form).stdout
    assert lines("distance", input=printed) == ["1"]
