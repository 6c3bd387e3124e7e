"""A look-up shares its process with the user's own connections, and must cost them no row."""

import os
import sqlite3
import sys
import textwrap
from contextlib import closing
from pathlib import Path

import pytest
from commands import python

import tilebase

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")

# A copy of SQLite's file is a second SQLite, which knows nothing of the first one's locks.
SECOND_SQLITE = """
    import ctypes, os, re, shutil, sqlite3, subprocess, tilebase
    loaded = re.search(r"/\\S*libsqlite3\\S*", open("/proc/self/maps").read())[0]
    second = ctypes.CDLL(shutil.copy(loaded, "./second.so"), os.RTLD_LOCAL | os.RTLD_DEEPBIND)
    connection = ctypes.c_void_p()
    assert second.sqlite3_open(b"mine.db", ctypes.byref(connection)) == 0
    def execute(sql):
        assert second.sqlite3_exec(connection, sql.encode(), None, None, None) == 0
    def another_writer_commits():
        command = ["sqlite3", "mine.db", "INSERT INTO notes VALUES ('theirs')"]
        return subprocess.run(command, capture_output=True).returncode == 0
"""


def with_notes(journal):
    tilebase.build("mine.db", size="2x4")
    with closing(sqlite3.connect("mine.db")) as connection:
        connection.executescript(f"PRAGMA journal_mode = {journal}; CREATE TABLE notes (note)")


def notes():
    with closing(sqlite3.connect("mine.db")) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return [note for (note,) in connection.execute("SELECT note FROM notes")]


@on_linux
@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_a_second_sqlite_keeps_its_lock(journal):
    with_notes(journal)
    program = """
        execute("BEGIN IMMEDIATE; INSERT INTO notes VALUES ('mine')")
        print(tilebase.Oracle(size="2x4", db="mine.db").distance("1234/5607"))
        tilebase.build("mine.db", size="2x4")  # It closes every connection, and opens more.
        print(another_writer_commits())
        execute("COMMIT")
        print(another_writer_commits())
        execute("INSERT INTO notes VALUES ('mine again')")
    """
    printed = python(textwrap.dedent(SECOND_SQLITE) + textwrap.dedent(program)).stdout
    assert printed.split() == ["1", "False", "True"]
    assert notes() == ["mine", "theirs", "mine again"]


@pytest.mark.parametrize("journal", ["delete", "wal"])
@pytest.mark.parametrize("ending", ["sys.exit", "os._exit"])
def test_a_child_that_outlives_its_parent_keeps_its_rows(journal, ending):
    with_notes(journal)
    program = f"""
        import os, sqlite3, sys, time, tilebase
        tilebase.Oracle(size="2x4", db="mine.db").distance("1234/5607")
        parent = os.getpid()
        began, begins = os.pipe()
        if os.fork():
            os.read(began, 1)
            {ending}(0)
        connection = sqlite3.connect("mine.db", isolation_level=None)
        connection.execute("INSERT INTO notes VALUES (1)")
        os.write(begins, b".")
        while os.getppid() == parent:
            time.sleep(0.01)
        connection.execute("INSERT INTO notes VALUES (2), (3)")
        connection.execute("PRAGMA journal_mode = delete")  # No lock of the parent's may be left.
        print("done", flush=True)
        os._exit(0)
    """
    assert python(program).stdout == "done\n"
    assert notes() == [1, 2, 3]


def test_a_fork_beside_threads_that_read_does_not_hang():
    program = """
        import os, signal, threading, warnings, tilebase
        from tilebase import _core
        warnings.simplefilter("ignore")  # Python warns of a fork beside threads.
        path = tilebase.build("mine.db", size="2x4")
        def read():
            while True:
                _core.Tablebase(path)
        for _ in range(3):
            threading.Thread(target=read, daemon=True).start()
        for _ in range(100):
            if os.fork() == 0:
                signal.alarm(30)
                os._exit(tilebase.Oracle(size="2x4", db=path).distance("1234/5607"))
            assert os.waitstatus_to_exitcode(os.wait()[1]) == 1
        print("done")
    """
    assert python(program).stdout == "done\n"


@on_linux
def test_descriptors_do_not_pile_up():
    def open_databases():
        names = [os.path.realpath(link) for link in Path("/proc/self/fd").iterdir()]
        return [name for name in names if name.startswith(os.getcwd())]

    content = Path(tilebase.build("0.db", size="2x2")).read_bytes()
    for number in range(1, 200):
        Path(f"{number}.db").write_bytes(content)
        assert tilebase.Oracle(size="2x2", db=f"{number}.db").distance("1 2/0 3") == 1
    assert len(open_databases()) <= 70
    for file in Path().glob("*.db"):
        file.unlink()
    tilebase.build(tilebase.build("last.db", size="2x2"), size="2x2")
    assert open_databases() == [os.path.abspath("last.db")]
