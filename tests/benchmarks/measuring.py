"""Runs whole processes for large.py and patterns.py, whose first argument is their folder."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAM = Path(sys.argv[1]) / "tilebase"


def timed(*words, boards=()):
    """Returns the output, the seconds and the megabytes of one process. A limit is no failure."""
    with tempfile.TemporaryDirectory() as folder:
        began = time.monotonic()
        result = subprocess.run(
            ["/usr/bin/time", "-qf%M", f"-o{folder}/memory", *map(str, words)],
            input="\n".join(boards).encode(),
            capture_output=True,
            env={**os.environ, "XDG_DATA_HOME": folder, "TILEBASE_DB": ""},
            check=False,
        )
        seconds = time.monotonic() - began
        assert result.returncode in (0, 4), result.stderr
        return result.stdout, seconds, int(Path(folder, "memory").read_text()) / 1000


def run(*words, boards=(), threads=1):
    """Does the same for a command of tilebase, and reads its records."""
    output, seconds, megabytes = timed(
        PROGRAM, *words, f"--threads={threads}", "--format=json", boards=boards
    )
    return list(map(json.loads, output.splitlines())), seconds, megabytes


def rows_of(name, size=None):
    file = Path(os.environ.get("TILEBASE_COURSE_FILES", ""), name)
    rows = csv.DictReader(file.open(), delimiter="\t") if file.exists() else []
    return [row for row in rows if size in (None, row["size"])]


def near_optimal(size, timeout, *words, count=100):
    """Compares the paths for DeepCubeA's boards with the optimum, or else with its own."""
    if rows := rows_of("deepcubea.tsv", size)[:count]:
        boards = [row["board"] for row in rows]
        answers, seconds, megabytes = run(
            "solve", "--near-optimal", "--timeout", timeout, *words, boards=boards
        )
        ours = sum(answer["upper_bound"] for answer in answers) / len(rows)
        theirs = sum(int(row["distance"] or row["deepcubea"]) for row in rows) / len(rows)
        print(
            f"{size}, {len(rows)} boards: {ours:.2f} moves for {theirs:.2f}"
            f" ({ours / theirs - 1:+.2%}), {seconds / len(rows):.2f} s each, {megabytes:.0f} MB"
        )
