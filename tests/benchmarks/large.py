"""Measures proofs, short paths and samples on boards that have no table, on one thread.

Usage: large.py FOLDER_OF_THE_PROGRAMS

The boards of Princeton's course and of DeepCubeA are not ours. They are read from the folder that
TILEBASE_COURSE_FILES names, and without it those rows are left out.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAM = Path(sys.argv[1]) / "tilebase"


def run(*words, boards=()):
    """Returns the records, the seconds and the megabytes of one whole process."""
    with tempfile.TemporaryDirectory() as folder:
        command = ["/usr/bin/time", "-qf%M", f"-o{folder}/memory", PROGRAM, *map(str, words)]
        began = time.monotonic()
        result = subprocess.run(
            [*command, "--threads=1", "--format=json"],
            input="\n".join(boards).encode(),
            capture_output=True,
            env={**os.environ, "XDG_DATA_HOME": folder, "TILEBASE_DB": ""},
            check=True,
        )
        seconds = time.monotonic() - began
        megabytes = int(Path(folder, "memory").read_text()) / 1000
    return list(map(json.loads, result.stdout.splitlines())), seconds, megabytes


def rows_of(name):
    file = Path(os.environ.get("TILEBASE_COURSE_FILES", ""), name)
    return list(csv.DictReader(file.open(), delimiter="\t")) if file.exists() else []


def prove_princeton():
    for row in rows_of("princeton-large.tsv"):
        (answer,), seconds, _ = run("solve", boards=[row["board"]])
        assert answer["distance"] == int(row["distance"])
        print(f"Princeton {row['size']}, {row['distance']} moves: {seconds:.3f} s")


def compare_with_deepcubea(size, timeout):
    rows = [row for row in rows_of("deepcubea.tsv") if row["size"] == size]
    if rows:
        boards = [row["board"] for row in rows]
        answers, seconds, megabytes = run(
            "solve", "--near-optimal", "--timeout", timeout, boards=boards
        )
        ours = sum(answer["upper_bound"] for answer in answers) / len(rows)
        theirs = sum(int(row["distance"] or row["deepcubea"]) for row in rows) / len(rows)
        print(
            f"{size}, {len(rows)} boards: {ours:.2f} moves for {theirs:.2f}"
            f" ({ours / theirs - 1:+.2%}), {seconds / len(rows):.2f} s each, {megabytes:.0f} MB"
        )


def solve_random(size, timeouts):
    command = [PROGRAM, "sample", "--size", size, "--count=1"]
    board = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    for timeout in timeouts:
        limit = ["--timeout", timeout] if timeout else ["--max-nodes=0"]
        (answer,), seconds, megabytes = run("solve", "--near-optimal", *limit, boards=[board])
        print(
            f"random {size}, {timeout} s: {answer['upper_bound']:,} moves, at least"
            f" {answer['lower_bound']:,}, {seconds:.2f} s, {megabytes:.0f} MB"
        )


def draw(size, distance):
    answers, seconds, _ = run("sample", "--size", size, "--distance", distance, "--count=100")
    assert len({answer["board"] for answer in answers}) == 100
    print(f"100 of {size} at {distance}, uniform {answers[0]['uniform']}: {seconds:.2f} s")


sys.stdout.reconfigure(line_buffering=True)
prove_princeton()
for wanted in [30, 40, 50, 80]:
    draw("5x5", wanted)
for shape in ["10x10", "20x20", "2x50", "128x128"]:
    solve_random(shape, [0, 1, 10])
for shape, limit_in_seconds in [("5x5", 1), ("6x6", 2), ("7x7", 5)]:
    compare_with_deepcubea(shape, limit_in_seconds)
