"""Times `tilebase mark` on a class, beside the same starts of its solvers with no judge.

Usage: marking.py FOLDER_OF_THE_PROGRAMS [SUBMISSIONS]

The boards are near the goal, so most of a solver's time is Python's start. That is the worst case,
since tilebase's own work is for each start.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measuring import PROGRAM, run

SOLVER = Path(__file__).parents[2] / "docs/examples/assignment/submissions/1-right"
SUBMISSIONS = int(sys.argv[2]) if len(sys.argv) > 2 else 200
CORES = len(os.sched_getaffinity(0))
PARTS = {"bfs": 'nodes = "bfs"', "astar": 'nodes = "astar:manhattan"', "any": 'accept = "any-path"'}


def solvers_alone(folder, boards, rounds):
    """Returns the seconds for all the parts of one submission, on one core of an idle machine."""
    lines = "".join(f"{part} {board}\n" for part in PARTS for board in boards) * rounds
    began = time.monotonic()
    command = ["xargs", "-L1", sys.executable, "solver.py"]
    subprocess.run(command, input=lines.encode(), cwd=folder, stdout=subprocess.DEVNULL, check=True)
    return (time.monotonic() - began) / rounds


with tempfile.TemporaryDirectory() as top:
    folders = [shutil.copytree(SOLVER, f"{top}/class/{i}") for i in range(SUBMISSIONS)]
    sample = [PROGRAM, "sample", "--distance=4-10", "--count=50"]
    boards = subprocess.run(sample, capture_output=True, text=True, check=True).stdout.split()
    text = f"run = {json.dumps([sys.executable, 'solver.py', '{part}', '{board}'])}\n"
    text += f"board = {json.dumps(boards)}\n"
    text += "".join(
        f'[[part]]\nname = "{name}"\npoints = 1\n{key}\n' for name, key in PARTS.items()
    )
    Path(top, "a.toml").write_text(text)

    before = solvers_alone(folders[0], boards, 10)
    rows, seconds, megabytes = run("mark", f"{top}/a.toml", *folders, threads=CORES)
    own = SUBMISSIONS * (before + solvers_alone(folders[0], boards, 10)) / 2
    assert [row["score"] for row in rows] == [len(PARTS)] * SUBMISSIONS
    print(
        f"{SUBMISSIONS} submissions, {len(PARTS)} parts, {len(boards)} boards: {seconds:.1f} s,"
        f" {megabytes:.0f} MB. The solvers alone take {own:.1f} s, so on {CORES} cores the ratio is"
        f" {seconds * CORES / own:.2f}"
    )
