"""Whatever happens to the file, an answer is right or the exit is 3, and a repair mends it."""

import os
import random
import shutil
from pathlib import Path

import pytest
from damage import DB, PAGE, check_repairs_of_the_schema, forget_damaged_files
from harness import build, run, sql, stored_goals, tilebase


def test_a_crash_after_the_right_answer_fails_a_trial(subject_of, monkeypatch):
    subject = subject_of("small")
    Path("tilebase").write_text(f"""#!/bin/sh
        '{shutil.which("tilebase")}' "$@"; [ "$1" = distance ] || {{ echo computed in memory >&2; kill -SEGV $$; }}""")
    Path("tilebase").chmod(0o755)
    monkeypatch.setenv("PATH", os.getcwd(), prepend=":")
    with pytest.raises(AssertionError, match="-11"):
        subject.check_answers()


def test_a_ruined_first_page_loses_no_table():
    goals = ["1 2/3 0", "1 0 2/3 4 5", "1 2/3 4/5 6/7 0"]
    build("--db", DB, *(f"--goal={goal}" for goal in goals))
    sound = Path(DB).read_bytes()
    # All but the magic string, the version and the application_id, which say whose file it is.
    header = [(place, place + 1) for place in [*range(16, 60), *range(64, 68), *range(72, 120)]]
    for first, last in [*header, (100, PAGE)]:
        Path(DB).write_bytes(sound[:first] + bytes(byte ^ 0xA5 for byte in sound[first:last]) + sound[last:])
        build("--db", DB, "--repair")
        assert sorted(stored_goals(DB)) == sorted(goals), first
        forget_damaged_files()


@pytest.mark.parametrize("name", [b"states", b"sqlite_autoindex_chunks_1"])
def test_a_name_that_sqlite_would_forgive_is_mended(name):
    build("--db", DB, "--size", "2x2")
    Path(DB).write_bytes(Path(DB).read_bytes().replace(name, name.title(), 1))
    tilebase("verify", "--db", DB, code=3)
    build("--db", DB, "--repair")
    assert (name.decode(),) in sql(DB, "SELECT name FROM sqlite_schema")


def test_a_damaged_schema_is_not_taken_for_a_users_own():
    check_repairs_of_the_schema(11, random.Random(11))


@pytest.mark.parametrize("kind, script", [
    ("rows", "UPDATE answers SET distance = distance + 2 WHERE key = (SELECT max(key) FROM answers)"),
    ("rows", "UPDATE answers SET parent_move = 'U' WHERE parent_move IS NULL"),
    ("rows", "DELETE FROM answers WHERE distance = 31"),
    ("rows", "INSERT INTO answers VALUES (1000001, 5, 'U')"),
    ("rows", "UPDATE boards SET board = 'x' WHERE rank = 7"),
    ("rows", "UPDATE tables SET goal = '231456780' WHERE size = '3x3'"),
    ("rows", "UPDATE tables SET id = id + 5"),
    ("small", "UPDATE tables SET size = '9x9'"),
    ("small", "DELETE FROM tables WHERE size = '2x3'"),
    ("small", "DELETE FROM chunks WHERE number = 1"),
    ("small", "UPDATE chunks SET number = 'one' WHERE number = 1"),
    ("small", "INSERT INTO chunks VALUES ('no goal', 0, 0, ''); INSERT INTO answers VALUES (7, 1, 'U')"),
    ("small", "DROP TABLE tables"),
    ("small", "UPDATE chunks SET data = zeroblob(100000000) WHERE number = 1"),
    ("chunks", "UPDATE chunks SET number = -10 - number WHERE number IN (1, 2); UPDATE chunks SET number = 13 + number WHERE number < -1"),
    ("small", "DROP VIEW states; CREATE VIEW states AS SELECT 1 AS distance"),
    ("small", "DROP VIEW states; CREATE TABLE states (goal, rank, board, distance, parent_move)"),
    ("small", "DROP INDEX boards_by_text"),
    ("small", "DROP TABLE chunks; CREATE VIEW chunks AS WITH RECURSIVE r(goal, number, checksum, data) AS"
              " (SELECT 1, 1, 1, 1 UNION ALL SELECT * FROM r) SELECT * FROM r"),
    ("small", "PRAGMA user_version = 0"),
])
def test_edits_through_sql(subject_of, kind, script):
    subject = subject_of(kind)
    run("sqlite3", DB, script)
    subject.check_answers()
    assert subject.verdict() == "damaged"
    subject.check_repair()


def test_a_file_that_is_cut_short(subject_of):
    subject = subject_of("chunks")
    size = os.path.getsize(DB)
    for length in [size - 50, size - PAGE, size // 2, 9 * PAGE + 5]:
        subject.restore()
        os.truncate(DB, length)
        subject.check_answers()
        # The end of the last page may be unused.
        assert subject.verdict() == "damaged" or length > size - PAGE
        subject.check_repair()
    os.truncate(DB, 100)
    subject.check_answers()
    build("--db", DB, "--repair")
    assert len(stored_goals(DB)) == 4


def test_force_repairs_what_shows_only_in_writing():
    build("--db", DB, "--size", "2x2")
    sql(DB, "CREATE TABLE notes AS SELECT 'mine'")
    with open(DB, "r+b") as file:
        os.pwrite(file.fileno(), (5).to_bytes(4, "big"), 36)  # It counts free pages that are not there.
    assert "--repair" in build("--db", DB, "--size", "2x4", code=3).stderr
    build("--db", DB, "--size", "2x4", "--force")
    assert len(stored_goals(DB)) == 2 and sql(DB, "SELECT * FROM notes") == [("mine",)]


def make_foreign():
    sql(DB, "CREATE TABLE accounts (name)")


def make_too_new():
    build("--db", DB, "--size", "2x2")
    sql(DB, "PRAGMA user_version = 4")


@pytest.mark.parametrize("make, cause", [
    (lambda: Path(DB).write_text("my thesis"), "not a tilebase database"),
    (make_foreign, "not a tilebase database"), (make_too_new, "too new")])
def test_a_file_that_is_not_ours_is_named_and_left_alone(make, cause):
    make()
    before = Path(DB).read_bytes()
    assert cause in tilebase("distance", "123456780", "--db", DB, code=3).stderr
    for options in [[], ["--force"], ["--repair"]]:
        assert cause in build("--db", DB, *options, code=3).stderr
    assert Path(DB).read_bytes() == before and os.listdir() == [DB]


def test_an_empty_file_is_named_and_can_be_filled():
    Path(DB).touch()
    assert "empty" in tilebase("distance", "123456780", "--db", DB, code=3).stderr
    build("--db", DB, "--size", "2x2")
    assert stored_goals(DB) == ["1 2/3 0"]


def test_a_pipe_is_not_waited_on():
    os.mkfifo(DB)
    assert "not a regular file" in tilebase("verify", "--db", DB, code=3).stderr


def test_a_crafted_object_does_no_harm():
    build("--db", DB, "--size", "2x3")
    endless = "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT max(n) FROM r"
    sql(DB, f"CREATE VIEW endless AS {endless}")
    sql(DB, f"CREATE TRIGGER trap AFTER INSERT ON chunks BEGIN {endless}; END")
    build("--db", DB, "--size", "2x2")
    assert len(stored_goals(DB)) == 2
