"""Finding, building and repairing a database."""

import os
import pickle
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from commands import record, run

import tilebase
from tilebase import DatabaseError, InputError, Oracle

BOARD = "1 2 3/4 0 5"


def stored_goals(path):
    return [table["goal"] for table in record("verify", "--db", path)["tables"]]


def spoil_the_tables(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("UPDATE chunks SET checksum = 1")


def test_it_needs_no_database_and_makes_none():
    assert tilebase.distance("867254301") == 31
    assert os.listdir() == []


def test_the_default_database_is_used_as_soon_as_it_is_there():
    """Only a damaged table shows where an answer came from."""
    assert tilebase.distance(BOARD) == 1
    run("tilebase-build", "--size", "2x3")
    spoil_the_tables("data/tilebase/tilebase.db")
    with pytest.raises(DatabaseError, match=r"repair it with tilebase.build\('.*', repair=True\)"):
        tilebase.distance(BOARD)
    assert Path(tilebase.build(repair=True)).samefile("data/tilebase/tilebase.db")
    assert tilebase.distance(BOARD) == 1


def test_build_stores_what_the_command_stores():
    run("tilebase-build", "--db", "theirs.db")
    assert stored_goals(tilebase.build()) == stored_goals("theirs.db")
    name = Path(os.fsdecode(b"odd \xff?#%.db"))
    tilebase.build(name, size="2x3")
    tilebase.build(name, size=(2, 4), goal="spiral", threads=1)
    tilebase.build(name, goal=[[0, 1], [2, 3]])
    assert Oracle(size="2x3", db=name).distance(BOARD) == 1
    assert stored_goals(name.rename("mine.db")) == ["1 2 3/4 5 0", "1 2 3 4/0 7 6 5", "0 1/2 3"]


def test_a_size_is_not_taken_for_a_files_name():
    with pytest.raises(InputError, match="give size='4x4'"):
        tilebase.build("4x4")


def test_a_repair_that_makes_a_new_file_says_where_the_old_one_is():
    path = tilebase.build("mine.db", size="2x3")
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("ALTER TABLE chunks ADD COLUMN mine")
    with pytest.warns(UserWarning, match=r"kept as .*mine\.db\.damaged"):
        tilebase.build(path, repair=True)
    assert stored_goals(path) == ["1 2 3/4 5 0"]


def test_a_file_that_cannot_serve_is_an_error_at_once(monkeypatch):
    Path("notes.txt").write_text("These are not tables.\n" * 100)
    for call in [Oracle, tilebase.build]:
        with pytest.raises(DatabaseError, match="was left alone"):
            call(db="notes.txt")
        for name in ["", "a\0b", 3]:
            with pytest.raises(InputError, match="db= takes"):
                call(db=name)
    monkeypatch.setenv("TILEBASE_DB", "mistyped.db")
    with pytest.raises(DatabaseError, match=r"make it with tilebase.build\('mistyped.db'\)"):
        Oracle()


def test_a_pickled_oracle_keeps_its_database_in_another_folder(monkeypatch):
    path = tilebase.build("mine.db", size="2x3")
    pickled = pickle.dumps(Oracle("blank-first", "2x3", db="mine.db"))
    monkeypatch.chdir("/")
    assert repr(pickle.loads(pickled)) == f"Oracle(goal='blank-first', size='2x3', db={path!r})"


def test_an_oracle_leaves_the_programs_own_locks_alone():
    path = tilebase.build("mine.db", size="2x3")
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        assert Oracle(size="2x3", db=path).distance(BOARD) == 1
        tilebase.build("other.db", size="2x2")  # The first database is closed by now.
        assert "locked" in run("sqlite3", path, "BEGIN IMMEDIATE", code=(1, 5)).stderr
