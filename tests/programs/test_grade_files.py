"""grade on files of answers, and on one answer in a file."""

import csv
import io
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import DATA, lines, record, records, tilebase

BOARD = "123405786"  # Its optimal paths are RD alone.


def json_lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def verdicts(text, *words, code=1):
    return [
        row.get("verdict", "error")
        for row in records("grade", "-f", "-", *words, input=text, code=code)
    ]


def test_each_record_gets_a_verdict_and_they_are_counted():
    answers = ["RD", "RUDD", "RRR", "U", "unsolvable", "1", "pass"]
    result = tilebase(
        "grade",
        "-f",
        "-",
        input=json_lines(*({"board": BOARD, "answer": answer} for answer in answers)),
        code=1,
    )
    expected = "optimal too-long illegal-move wrong-end false-unsolvable too-short unreadable"
    assert [line.split(":")[0] for line in result.stdout.splitlines()] == expected.split()
    assert all(f"1 {verdict}" in result.stderr for verdict in expected.split())
    assert "7 records" in result.stderr


@pytest.mark.parametrize("form", ["json", "csv"])
@pytest.mark.parametrize("notation", ["blank", "tile", "number"])
def test_what_solve_prints_is_graded_optimal(form, notation):
    boards = tilebase("sample", "--count", 50).stdout + "123456780\n213456780\n123456708\n"
    solved = tilebase("solve", "--format", form, "--notation", notation, input=boards).stdout
    assert verdicts(solved, "--notation", notation, code=0) == ["optimal"] * 53


@pytest.mark.parametrize(
    "text",
    [
        f'board,response\r\n{BOARD},"Up is wrong, I think.\r\n\r\nAnswer: ""R, D"""\r\n',
        f"\ufeffBoard;Solution\n{BOARD};right down\n",
        f"board\tmoves\n{BOARD}\t→ ↓\n",
        json.dumps([{"board": BOARD, "moves": ["R", "D"]}], indent=2),
        json_lines({"board": BOARD, "answer": 2}),
        json_lines({"board": BOARD, "response": {"path": ["right", "down"]}}),
        json_lines({"start": "123456780", "goal": BOARD, "moves": "UL"}),
    ],
)
def test_a_file_as_people_save_it(text):
    assert verdicts(text, code=0) == ["optimal"]


def test_the_reference_solution_is_never_graded_for_the_answer():
    text = json_lines({"board": BOARD, "solution": "RD", "response": "UU"})
    assert "--answer-field" in tilebase("grade", "-f", "-", input=text, code=2).stderr
    assert verdicts(text, "--answer-field", "response") == ["illegal-move"]


def test_a_bad_record_keeps_its_place():
    text = json_lines(
        {"board": "12", "moves": "R"},
        {"board": BOARD},
        {"board": "213456780", "response": None},
        {"board": BOARD, "moves": "RD"},
    )
    assert verdicts(text, code=2) == ["error", "error", "unreadable", "optimal"]


def test_answers_keep_their_order_while_a_long_file_is_read_on():
    rows = [{"id": n, "board": BOARD, "moves": "RD" if n % 3 else "UU"} for n in range(13_000)]
    rows[9000]["board"] = "12"
    Path("long.jsonl").write_text(json_lines(*rows))
    graded = records("grade", "-f", "long.jsonl", "--keep", "id", "--threads", 3, code=2)
    expected = [(row["id"], row["moves"] == "RD") for row in rows]
    assert [(row["id"], row.get("verdict") == "optimal") for row in graded] == expected


def test_the_flags_of_check_solver_read_the_answer():
    def verdict(answer, *words):
        Path("answer.txt").write_bytes(answer.encode())
        alone = record("grade", BOARD, "--answer-file", "answer.txt", *words, code=(0, 1))
        batch = verdicts(json_lines({"board": BOARD, "answer": answer}), *words, code=(0, 1))
        solver = ["--board", BOARD, *words, "--", "cat", "answer.txt"]
        assert [alone["verdict"]] == batch
        assert batch == list(record("check-solver", *solver, code=(0, 1))["verdicts"])
        return alone["verdict"]

    assert verdict("path: UU\r\nbest: RD\r\ndone\r\n", "--extract", r"best: (\w+)$") == "optimal"
    assert verdict("path: RD\n17\n", "--answer", "length") == "too-long"
    assert verdict("Stuck!", "--unsolvable-text", "Stuck") == "false-unsolvable"
    assert verdict(f"{BOARD}\n123456780\n{BOARD}\n123450786\n123456780\n") == "optimal"
    assert verdict("YES", "--answer", "solvable") == "optimal"


def verdicts_by_every_way(board, answer, *words):
    """Returns the verdicts on a text as an argument, a file, a field and a program's output."""
    Path("answer.txt").write_bytes(answer if isinstance(answer, bytes) else answer.encode())
    solver = ["--board", board, *words, "--", "cat", "answer.txt"]
    found = {
        record("grade", board, "--answer-file", "answer.txt", *words, code=(0, 1, 2))["verdict"],
        *record("check-solver", *solver, code=(0, 1))["verdicts"],
    }
    if isinstance(answer, str):
        found.add(record("grade", board, answer, *words, code=(0, 1, 2))["verdict"])
        found.update(verdicts(json_lines({"board": board, "answer": answer}), *words, code=(0, 1)))
    return found


@pytest.mark.parametrize("line", (DATA / "verdicts.jsonl").read_text().splitlines())
def test_a_text_gets_one_verdict_by_every_way_in(line):
    case = json.loads(line)
    (verdict,) = verdicts_by_every_way(case["board"], case["response"])
    assert case["expected"] in (verdict, "not optimal" if verdict != "optimal" else None)


@pytest.mark.parametrize(
    "board, answer, pattern, verdict",
    [
        (BOARD, b"best: RD\xffLL\n", "best: (.*)", "unreadable"),
        (BOARD, b"\xff\nbest: RD\n", "best: (.*)", "optimal"),
        (BOARD, "best: ???", "best: ([UDLR]+)?", "unreadable"),
        ("123456780", "gave up", "best: ([UDLR]+)|gave up", "unreadable"),
        ("123456780", "best: \n", "best: ([UDLR]+)?", "optimal"),
        (BOARD, "second: RD", "first: ([UDLR]+)|second: ([UDLR]+)", "optimal"),
        (BOARD, "<RU\nDD>", "<([^>]*)>", "too-long"),
    ],
)
def test_extract_takes_all_of_a_match_and_no_more(board, answer, pattern, verdict):
    assert verdicts_by_every_way(board, answer, "--extract", pattern) == {verdict}


def test_unsolvable_on_standard_error_is_one_more_claim():
    def verdict(script):
        words = ["--board", "213456780", "--", "sh", "-c", f"{script}; echo unsolvable >&2"]
        return list(record("check-solver", *words, code=(0, 1))["verdicts"])

    assert (verdict("echo thinking"), verdict("echo UL")) == (["optimal"], ["unreadable"])


def test_two_readings_show_the_text_and_the_flag():
    text = json_lines({"board": BOARD, "answer": "path: RD\n17"})
    (line,) = lines("grade", "-f", "-", input=text, code=1)
    assert line.startswith("unreadable") and "'17'" in line and "--answer moves" in line


def test_a_wrong_answer_gets_its_final_board_and_a_hint():
    graded = record("grade", BOARD, "LU", code=1)
    assert graded["final_board"] == "023145786" and "--notation tile" in graded["hints"][0]
    assert record("grade", BOARD, "UU", code=1)["hints"] == []


def test_an_answer_stays_text_everywhere():
    hostile = '=cmd() </failure>]]> & "\x1b[2J\x07\x00 \ufffe'
    text = json_lines({"id": hostile, "board": BOARD, "answer": hostile})

    def printed(*words):
        return tilebase("grade", "-f", "-", *words, input=text, code=1).stdout

    assert not set(printed()) & set("\x1b\x07\x00")
    (row,) = csv.DictReader(io.StringIO(printed("--format", "csv", "--keep", "id")))
    assert row["verdict"] == "unreadable" and not any(v.startswith("=") for v in row.values())
    (failure,) = ElementTree.fromstring(printed("--format", "junit")).iter("failure")
    assert "</failure>]]> &" in failure.text


def test_junit_gives_each_case_its_own_name():
    text = json.dumps([{"board": board, "moves": "RD"} for board in [BOARD, BOARD, "12", "12"]])
    xml = tilebase("grade", "-f", "-", "--format", "junit", input=text, code=2).stdout
    assert len({case.get("name") for case in ElementTree.fromstring(xml).iter("testcase")}) == 4


def test_junit_counts_passes_failures_and_errors():
    text = f"board,moves\n{BOARD},RD\n{BOARD},UU\n12,R\n"
    xml = tilebase("grade", "-f", "-", "--format", "junit", input=text, code=2).stdout
    suite = ElementTree.fromstring(xml).find("testsuite")
    assert [suite.get(count) for count in ["tests", "failures", "errors"]] == ["3", "1", "1"]
    assert [[part.tag for part in case] for case in suite] == [[], ["failure"], ["error"]]


def test_an_answer_that_looks_like_a_number_stays_text_in_csv():
    words = ["check-solver", "--board", "123456708", "--format", "csv", "--", "echo", "-1"]
    assert ",false-unsolvable,'-1," in tilebase(*words, code=1).stdout
