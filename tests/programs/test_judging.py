"""check-solver on many folders and on chosen boards, check-heuristic on samples, and stats -f."""

import csv
import io
import json
import os
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import lines, record, records, run, tilebase

RIGHT = "exec tilebase distance"
TOO_LONG = "tilebase distance | awk '{print ($1 + 0 > 9 ? $1 + 2 : $1)}'"
SMALL = ["--size", "2x3"]


def submit(folder, script):
    os.makedirs(folder)
    Path(folder, "solve").write_text(f"#!/bin/sh\n{script}\n")
    os.chmod(f"{folder}/solve", 0o755)


def judge_class(folders, *words, code=1):
    options = [*SMALL, "--count", 24, "--in", *folders, *words]
    return tilebase("check-solver", *options, "--", "./solve", code=code).stdout


def test_one_bad_submission_costs_the_others_nothing():
    scripts = {
        "first": RIGHT,
        "hangs": "sleep 100",
        "floods": "yes",
        "crashes": "kill -SEGV $$",
        "is long": TOO_LONG,
        "last/": RIGHT,
    }
    for name, script in scripts.items():
        submit(name, script)
    os.mkdir("empty")
    Path("notes.txt").touch()
    names = ["empty", "notes.txt", *scripts]
    text = judge_class(names, "--timeout", 0.7, "--budget", 2, "--format", "json")
    reports = {report["name"]: report for report in map(json.loads, text.splitlines())}
    assert list(reports) == names
    causes = [",".join(report["causes"]) for report in reports.values()]
    assert causes == ["setup", "setup", "", "slow", "slow", "setup", "not-shortest", ""]
    for name in ["first", "last/"]:
        assert (reports[name]["passed"], reports[name]["checked"]) == (True, 24)


def test_every_folder_gets_the_same_boards_and_the_details_list_them():
    submit("a", RIGHT)
    submit("b", "echo 0")
    table = judge_class(["a", "--in", "b"], "--details", "details.json")
    assert [row.split()[:2] for row in table.splitlines()[1:3]] == [
        ["PASSED", "a"],
        ["FAILED", "b"],
    ]
    rows = [json.loads(line) for line in Path("details.json").read_text().splitlines()]
    assert (
        list(rows[0]) == "name board distance verdict length seconds answer expanded output".split()
    )
    boards = {name: [row["board"] for row in rows if row["name"] == name] for name in "ab"}
    assert boards["a"] == boards["b"] and len(set(boards["a"])) == 24


def test_an_output_file_and_the_rerun_command_are_in_the_folder():
    submit("a", "tilebase distance > out.txt")
    submit("b c", "echo 0 > out.txt")
    text = judge_class(["a", "b c"], "--output-file", "out.txt", "--format", "json")
    right, wrong = map(json.loads, text.splitlines())
    assert right["passed"] and not Path("out.txt").exists()
    assert "too-short" in run("bash", "-c", wrong["counterexample"]["rerun"], code=1).stdout


def test_a_folder_that_is_not_there_is_bad_usage():
    submit("a", RIGHT)
    assert judge_class(["a", "absent"], code=2) == ""
    assert judge_class(["a"], code=0).startswith("PASSED")


def test_text_from_a_submission_stays_text():
    names = ["=1+1", '<a b="&">\x1b[31m']
    for name in names:
        submit(name, r"printf '@SUM(A1),\"\033]0;x\007 ]]></failure>\377\n'")
    for folders in [names, names[1:]]:
        assert not set(judge_class(folders)) & set("\x1b\x07")
    rows = list(csv.DictReader(io.StringIO(judge_class(names, "--format", "csv"))))
    assert (rows[0]["name"], rows[0]["answer"][:5]) == ("'=1+1", "'@SUM")
    cases = list(ElementTree.fromstring(judge_class(names, "--format", "junit")).iter("testcase"))
    assert cases[1].get("name").startswith('<a b="&">')
    assert cases[1].find("failure").get("type") == "setup"
    assert "]]></failure>" in cases[1].find("failure").text


def test_no_separator_starts_a_formula_and_no_control_reaches_a_terminal():
    hostile = 'x;=1+1;"@y\t+z\x9b31m\x7f'
    row = json.dumps({"board": "123456708", "note": hostile}, ensure_ascii=False)
    commands = [
        ["distance", row, "--keep", "note"],
        ["distance", "--keep", "note", "-f", "rows.csv"],
        ["check-solver", "--board", "123456708", "--", "echo", hostile],
    ]
    with open("rows.csv", "w", newline="") as file:
        csv.writer(file).writerows([["board", "note"], ["123456708", hostile]])
    for command, *words in commands:
        as_json, as_csv = (
            tilebase(command, "--format", form, *words, code=(0, 1)).stdout
            for form in ["json", "csv"]
        )
        assert not set(as_json + as_csv) & set("\x9b\x7f")
        printed = json.loads(as_json)
        assert (printed.get("note") or printed["counterexample"]["answer"]) == hostile
        assert '"x;' in as_csv
        for separator in ",;\t":
            cells = [
                cell for row in csv.reader(io.StringIO(as_csv), delimiter=separator) for cell in row
            ]
            assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)


def test_the_report_leads_with_the_cause_and_ends_with_what_to_try():
    options = [*SMALL, "--count", 24]
    text = tilebase("check-solver", *options, "--", "sh", "-c", TOO_LONG, code=1).stdout
    parts = ["FAILED", "Cause: not-shortest", "distance is 10", "What to try", "check-heuristic"]
    places = [text.index(part) for part in parts]
    assert places == sorted(places)


def test_a_right_length_hides_no_wrong_path():
    words = [*SMALL, "--count", 24, "--", "sh", "-c", "echo UUUU; tilebase distance"]
    report = record("check-solver", *words, code=1)
    assert "optimal" not in report["verdicts"] and "'UUUU'" in " ".join(report["hints"])
    assert "convention" not in report["causes"]
    tilebase("check-solver", "--answer", "length", *words)


def test_the_teachers_boards_get_a_report_for_each_goal():
    Path("boards.csv").write_text(
        "board,goal\n123456708,123456780\n283104765,123804765\n867254301,123456780\n"
    )
    solver = ["--", "tilebase", "distance", "{board}", "--goal", "{goal}"]

    def checked(*words):
        reports = records("check-solver", "-f", "boards.csv", *words, *solver)
        return [(report["goal"], report["checked"]) for report in reports]

    assert checked() == [("123456780", 2), ("123804765", 1)]
    assert checked("--min-distance", 5) == [("123456780", 1)]


def test_no_board_is_nearer_than_the_least_distance():
    words = ["--algorithm", "greedy", "--count", 60, "--min-distance", 20]
    report = record("check-solver", *words, code=1)
    assert report["by_distance"][0]["distance"] == 20 <= report["counterexample"]["distance"]
    assert "32" in tilebase("check-solver", *words, "--min-distance", 32, code=2).stderr


@pytest.mark.parametrize("size, causes", [("3x3", []), ("4x4", ["parity"])])
def test_a_test_for_solvability(size, causes):
    by_inversions = """
for line in open(0):
    tiles = [int(tile) for tile in line.split() if tile != "0"]
    print(sum(a > b for i, a in enumerate(tiles) for b in tiles[i:]) % 2 == 0, flush=True)"""
    options = ["--answer", "solvable", "--size", size, "--board-format", "spaces", "--stream"]
    report = record(
        "check-solver", *options, "--", sys.executable, "-c", by_inversions, code=len(causes)
    )
    assert (report["causes"], report["unsolvable"]["checked"]) == (causes, 500)


def test_a_heuristic_is_judged_on_a_sample_or_on_given_boards():
    def report(*words, code=0):
        return record("check-heuristic", *words, code=code)

    whole = report("--heuristic", "manhattan")
    assert whole["exhaustive"] and whole["dominates"] == ["misplaced", "manhattan"]
    assert sum(layer["boards"] for layer in whole["by_distance"]) == 181_440
    sample = report("--heuristic", "manhattan", "--size", "4x4", "--count", 20)
    assert not sample["exhaustive"] and 20 < sample["checked"] <= 100
    Path("boards.txt").write_text("123456708\n")
    given = report("-f", "boards.txt", "--", "sed", "s/.*/-1/")
    assert (given["checked"], given["negative"], given["mean_error"]) == (4, 4, 2.25)


@pytest.mark.parametrize("estimate, failures", [(0, 0), (9, 1)])
def test_a_heuristics_verdict_in_junit(estimate, failures):
    words = [*SMALL, "--format", "junit", "--", "sed", f"s/.*/{estimate}/"]
    suites = ElementTree.fromstring(tilebase("check-heuristic", *words, code=failures).stdout)
    assert len(list(suites.iter("failure"))) == int(suites.get("failures")) == failures


def test_a_generator_is_set_beside_a_uniform_draw():
    def report(boards):
        return record("stats", "-f", "-", input="\n".join(boards))

    uniform = lines("sample", "--count", 3000)
    fair = report([*uniform, uniform[0], "213456780"])
    assert list(fair) == "size goal boards unsolvable repeats counts uniform".split()
    assert (fair["boards"], fair["unsolvable"], fair["repeats"]) == (3002, 1, 1)
    assert fair["uniform"] and sum(fair["counts"]) == 3001
    assert not report(lines("sample", "--count", 50, "--distance", "0-14"))["uniform"]
