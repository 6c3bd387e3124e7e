"""Killed before any one of its steps, a build leaves the old database or the new."""

import os
import re
import signal
from itertools import groupby
from pathlib import Path

import pytest
from damage import DB, flip, settled_bytes
from harness import CAN_PRELOAD, build, preloaded, sql
from sqlite_pages import HEADER, Page

pytestmark = pytest.mark.skipif(not CAN_PRELOAD, reason="its library must be the first to load")


def spread(steps, most):
    """The steps' numbers, with at most so many from each run of like steps, its ends among them."""
    for _, run in groupby(range(len(steps)), key=steps.__getitem__):
        numbers = list(run)
        yield from sorted({numbers[(len(numbers) - 1) * i // (most - 1)] for i in range(most)})


def restore(content):
    for file in Path().iterdir():
        file.unlink()
    if content is not None:
        Path(DB).write_bytes(content)


def make_nothing():
    pass


def make_empty():
    Path(DB).touch()


def make_small():
    build("--db", DB, "--size", "2x4")
    sql(DB, "CREATE TABLE notes AS SELECT 'mine'")


def make_small_in_wal_mode():
    make_small()
    sql(DB, "PRAGMA journal_mode = wal")


def make_damaged_rows():
    make_small()
    sql(DB, "DELETE FROM chunks WHERE number = 1")
    sql(DB, "VACUUM")  # What a free page holds is not rolled back, and files are compared whole.


def make_damaged_header():
    make_small()
    flip(HEADER["write version"], 2)


def make_damaged_pages():
    make_small()
    flip(Page.root(DB, "chunks").places()["page type"], 0)


# A 3x3 build writes chunks, boards, answers and an index in turn, so its writes get more kills.
@pytest.mark.parametrize(
    "prepare, words, kills_in_a_run",
    [
        (make_nothing, "--size 2x4", 2),
        (make_empty, "--size 2x4", 2),
        (make_small, "--size 3x3", 4),
        (make_small_in_wal_mode, "--size 2x3", 2),
        (make_damaged_rows, "--repair", 2),
        (make_damaged_pages, "--repair", 2),
        (make_damaged_header, "--repair", 2),
    ],
)
def test_a_killed_build_leaves_the_old_database_or_the_new(prepare, words, kills_in_a_run):
    command = ["--db", DB, *words.split()]
    prepare()
    old = settled_bytes()
    trace = build(*command, env=preloaded("kill_at_step")).stderr
    steps = re.findall(r"^step (\w+)$", trace, re.MULTILINE)
    new = settled_bytes()
    outcomes = []
    for number in spread(steps, kills_in_a_run):
        restore(old)
        killed = preloaded("kill_at_step", KILL_AT_STEP=str(number))
        build(*command, env=killed, code=-signal.SIGKILL)
        outcomes.append([old, new].index(settled_bytes()))
        if outcomes[-1] == 1 and prepare is not make_small_in_wal_mode:
            assert {"fsync", "fdatasync"} & set(steps[:number])
        build("--db", DB, "--size", "2x2", "--force")
        assert [name for name in os.listdir() if ".damaged" not in name] == [DB]
    print(len(outcomes), "kills")
    assert outcomes == sorted(outcomes) and set(outcomes) == {0, 1}
