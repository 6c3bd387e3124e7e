"""What may be asked of a solver besides optimal paths: --accept and --nodes."""

import json
import sys
from pathlib import Path

import pytest
from harness import lines, records, tilebase


@pytest.mark.parametrize(
    "printing, words",
    [
        ("print(path); print('Nodes expanded:', 2)", []),
        ("print(path); print('expanded 2', file=sys.stderr)", []),
        ("print(path); print(3)", ["--extract-nodes", r"^\d+$"]),
        ("print(path, 'expanded=2', flush=True); input()", ["--stream"]),
    ],
)
def test_check_solver_finds_a_count_and_lists_it(printing, words):
    solver = [sys.executable, "-c", f"import sys; input(); path = 'RD'; {printing}"]
    words = ["--board", "123405786", "--details", "all.jsonl", *words]
    tilebase("check-solver", *words, "--nodes", "astar:manhattan", "--", *solver)
    detail = json.loads(Path("all.jsonl").read_text())
    assert detail["expanded"] in (2, 3) and "RD" in detail["answer"] and "RD" in detail["output"]


def test_an_accepted_path_keeps_its_verdict():
    (report,) = records("check-solver", "--algorithm", "dfs", "--count", 9, "--accept", "any-path")
    assert report["passed"] and report["verdicts"]["too-long"] > 0
    (grade,) = records("grade", "123405786", "RLRD", "--accept", "2x")
    assert (grade["verdict"], grade["passed"]) == ("too-long", True)
    tilebase("grade", "123405786", "RLRD", "--accept", "1.9x", code=1)


@pytest.mark.parametrize("text", ["2 5", "RD 2 17", "2,RD,123", "2 17 0.003"])
def test_an_answer_among_numbers_is_no_list_of_tiles(text):
    advice = tilebase("grade", "123405786", text, code=2).stderr
    assert "--extract" in advice and "--notation" not in advice


@pytest.mark.slow
def test_a_long_path_at_an_unproved_distance_is_no_convention():
    (board,) = lines("sample", "--size", "6x6", "--count", 1)
    (found,) = records("solve", board, "--near-optimal", "--max-nodes", 0, code=(0, 4))
    detour = "UD" if board.split("/")[0].split().count("0") == 0 else "DU"
    answer = detour * 500 + found["found_moves"]
    (report,) = records("check-solver", "--board", board, "--", "echo", answer, code=1)
    assert report["causes"] == ["not-shortest"]
