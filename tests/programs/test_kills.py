"""Killed before any one of its steps, a build leaves the old database or the new."""

import os
import re
import signal
from itertools import groupby
from pathlib import Path

import pytest
from damage import DB
from harness import BUILD, SANITIZED, build, sql

KILLER = BUILD / "tests/programs/libkill_at_step.so"
pytestmark = pytest.mark.skipif(
    os.uname().sysname != "Linux" or SANITIZED, reason="its library must be the first to load"
)


def watched(**settings):
    # LD_PRELOAD cannot hold a path with a space, so the folder is given apart.
    loader = {"LD_PRELOAD": KILLER.name, "LD_LIBRARY_PATH": str(KILLER.parent)}
    return {**os.environ, **loader, **settings}


def spread(steps, most):
    """The steps' numbers, with at most so many from each run of like steps, its ends among them."""
    for _, run in groupby(range(len(steps)), key=steps.__getitem__):
        numbers = list(run)
        yield from sorted({numbers[(len(numbers) - 1) * i // (most - 1)] for i in range(most)})


def stored():
    return Path(DB).read_bytes() if Path(DB).exists() else None


def restore(content):
    Path(DB).unlink(missing_ok=True)
    if content is not None:
        Path(DB).write_bytes(content)


def make_nothing():
    pass


def make_small():
    build("--db", DB, "--size", "2x3")


def make_damaged():
    build("--db", DB, "--size", "2x4")
    sql(DB, "DELETE FROM chunks WHERE number = 1")


# A 3x3 build writes chunks, boards, answers and an index in turn, so its writes get more kills.
@pytest.mark.parametrize(
    "prepare, words, kills_in_a_run",
    [
        (make_nothing, "--size 2x4", 2),
        (make_small, "--size 3x3", 6),
        (make_damaged, "--repair", 2),
    ],
)
def test_a_killed_build_leaves_the_old_database_or_the_new(prepare, words, kills_in_a_run):
    command = ["--db", DB, *words.split()]
    prepare()
    old = stored()
    steps = re.findall(r"^step (\w+)$", build(*command, env=watched()).stderr, re.MULTILINE)
    new = stored()
    assert any(step.startswith("pwrite") for step in steps)
    assert "fsync" in steps[: steps.index("rename")]
    for number in spread(steps, kills_in_a_run):
        print("killed before", steps[number], number)
        restore(old)
        build(*command, env=watched(KILL_AT_STEP=str(number)), code=-signal.SIGKILL)
        assert stored() == (new if "rename" in steps[:number] else old)
        build("--db", DB, "--size", "2x2")
        assert os.listdir() == [DB]
