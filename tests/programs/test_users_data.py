"""Users keep their own tables in the database. No build, repair or query may harm them."""

import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from damage import DB, PAGE, flip
from harness import build, lines, record, run, sql, stored_goals, tilebase
from sqlite_pages import HEADER, Page

THEIR_OBJECTS = """
    CREATE TABLE "my ""notes" (board, note);
    INSERT INTO "my ""notes" (rowid, board, note) VALUES (7, '1 2/3 0', x'00ff'), (90, 'b', 2.5);
    CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, result TEXT);
    INSERT INTO runs VALUES (1, '{"moves": 4}'), (500, '{}');
    DELETE FROM runs WHERE id = 500;
    CREATE INDEX by_moves ON runs (json_extract(result, '$.moves'));
    CREATE TABLE sizes (side, cells AS (side * side), tiles AS (side * side - 1) STORED);
    INSERT INTO sizes VALUES (3);
    CREATE TABLE "8puzzle runs" AS SELECT 'a name that starts with a number';
    CREATE TABLE videos (content);
    INSERT INTO videos VALUES (zeroblob(17000000));
    CREATE VIRTUAL TABLE words USING fts5 (text);
    INSERT INTO words VALUES ('a hard board');
    CREATE VIRTUAL TABLE places USING rtree (id, low, high);
    INSERT INTO places VALUES (4, 1, 2);
    CREATE TABLE liked (id REFERENCES tables ON DELETE CASCADE, PRIMARY KEY (id)) WITHOUT ROWID;
    INSERT INTO liked VALUES (1);
    CREATE VIEW my_goals AS SELECT goal FROM tables JOIN liked USING (id);
    CREATE INDEX by_size ON tables (size);
    CREATE TRIGGER forget AFTER DELETE ON tables BEGIN DELETE FROM runs; END;
"""
THEIR_QUERIES = [
    'SELECT rowid, * FROM "my ""notes"',
    "SELECT * FROM runs INDEXED BY by_moves WHERE json_extract(result, '$.moves') = 4",
    "SELECT * FROM sqlite_sequence",
    "SELECT * FROM sizes",
    'SELECT * FROM "8puzzle runs"',
    "SELECT length(content) FROM videos",
    "SELECT rowid FROM words WHERE words MATCH 'hard'",
    "SELECT id FROM places WHERE low < 1.5",
    "SELECT * FROM my_goals",
    "SELECT type, name, sql FROM sqlite_schema ORDER BY name",
    "PRAGMA integrity_check",
    "PRAGMA journal_mode",
]
GOAL = "1 2 3 4/5 6 7 0"


def what_they_see():
    status = os.stat(DB)
    answers = [sql(DB, query) for query in THEIR_QUERIES]
    assert all(answers)
    return answers, status.st_uid, status.st_gid, status.st_mode


@pytest.fixture(params=["delete", "wal"])
def theirs(request):
    """Puts their objects into a database with that kind of journal, and gives what they see."""
    build("--db", DB, "--size", "2x4")
    run("sqlite3", DB, f"PRAGMA journal_mode = {request.param}; {THEIR_OBJECTS}")
    os.chmod(DB, 0o640)
    if os.geteuid() == 0:
        os.chown(DB, 1234, 5678)
    return what_they_see()


def test_builds_and_repairs_of_rows_keep_the_file_and_all_in_it(theirs):
    file = os.stat(DB).st_ino
    build("--db", DB, "--size", "2x3")
    build("--db", DB, "--size", "2x4", "--force")
    sql(DB, "DELETE FROM chunks WHERE number = 1")
    assert build("--db", DB, "--repair").stderr == ""
    assert stored_goals(DB) == [GOAL, "1 2 3/4 5 0"]
    assert os.listdir() == [DB] and os.stat(DB).st_ino == file
    assert what_they_see() == theirs


def test_a_repair_of_damaged_pages_carries_all_over_and_keeps_the_old_file(theirs):
    flip(Page.root(DB, "chunks").places()["page type"], 0)
    damaged, file = Path(DB).read_bytes(), os.stat(DB).st_ino
    assert f"{DB}.damaged" in build("--db", DB, "--repair").stderr
    assert sorted(os.listdir()) == [DB, f"{DB}.damaged"]
    assert Path(f"{DB}.damaged").read_bytes() == damaged
    assert stored_goals(DB) == [GOAL] and what_they_see() == theirs and os.stat(DB).st_ino == file


@pytest.mark.parametrize("field", ["page count", "write version", "largest root page"])
def test_damage_to_the_header_costs_them_nothing(field):
    build("--db", DB, "--size", "2x4")
    run("sqlite3", DB, THEIR_OBJECTS)
    os.chmod(DB, 0o640)
    if os.geteuid() == 0:
        os.chown(DB, 1234, 5678)
    theirs = what_they_see()
    flip(HEADER[field] - (field == "page count"), 7)
    damaged = Path(DB).read_bytes()
    build("--db", DB, "--repair")
    assert Path(f"{DB}.damaged").read_bytes() == damaged and what_they_see() == theirs


@pytest.mark.parametrize("tree", ["tables", "chunks"])
def test_a_repair_keeps_the_ids_that_their_rows_refer_to(tree):
    build("--db", DB, "--size", "2x2", "--size", "2x3", "--size", "2x4")
    run("sqlite3", DB, "DELETE FROM tables WHERE id = 1; DELETE FROM chunks WHERE goal = '1 2/3 0'")
    before = sql(DB, "SELECT * FROM tables")
    flip(Page.root(DB, tree).places()["page type"], 0)
    build("--db", DB, "--repair")
    assert sql(DB, "SELECT * FROM tables") == before


def test_a_build_overwrites_no_page_that_is_wrongly_listed_as_free():
    build("--db", DB, "--size", "2x2")
    script = "CREATE TABLE notes AS SELECT 'mine'; CREATE TABLE gone AS SELECT zeroblob(20000)"
    run("sqlite3", DB, f"{script}; DROP TABLE gone")
    [(page,)] = sql(DB, "SELECT rootpage FROM sqlite_schema WHERE name = 'notes'")
    trunk = int.from_bytes(Path(DB).read_bytes()[32:36], "big")
    with open(DB, "r+b") as file:
        os.pwrite(file.fileno(), page.to_bytes(4, "big"), (trunk - 1) * PAGE + 8)
    assert "--repair" in build("--db", DB, "--size", "2x4", code=3).stderr
    build("--db", DB, "--size", "2x4", "--repair")
    assert sql(DB, "SELECT * FROM notes") == [("mine",)]


@pytest.mark.parametrize("tree, lost", [("notes", ["notes", "by_note"]), ("by_note", ["by_note"])])
def test_what_cannot_be_carried_over_is_named_and_costs_nothing_else(tree, lost):
    build("--db", DB, "--size", "2x4")
    run("sqlite3", DB, THEIR_OBJECTS.replace("17000000", "17"))
    run(
        "sqlite3",
        DB,
        "CREATE TABLE notes AS SELECT 1 AS note; CREATE INDEX by_note ON notes (note)",
    )
    with closing(sqlite3.connect(DB, isolation_level=None)) as client:
        client.create_collation("backwards", lambda a, b: (a < b) - (a > b))
        client.execute("CREATE INDEX odd ON sizes (side COLLATE backwards)")
    before = [sql(DB, query) for query in THEIR_QUERIES[:-3]]
    Path(f"{DB}.damaged").write_text("from an earlier repair")
    flip(Page.root(DB, tree).places()["page type"], 0)
    damaged = Path(DB).read_bytes()
    tilebase("verify", "--db", DB, code=3)
    message = build("--db", DB, "--repair").stderr
    assert re.findall(r"your own '(\w+)' is only in that file", message) == [*lost, "odd"]
    assert [sql(DB, query) for query in THEIR_QUERIES[:-3]] == before and stored_goals(DB) == [GOAL]
    assert Path(f"{DB}.damaged-2").read_bytes() == damaged
    assert Path(f"{DB}.damaged").read_text() == "from an earlier repair"


def test_a_column_added_to_our_table_survives_in_the_old_file():
    build("--db", DB, "--size", "2x4")
    run("sqlite3", DB, "ALTER TABLE tables ADD COLUMN note; UPDATE tables SET note = 'mine'")
    build("--db", DB, "--repair")
    assert stored_goals(DB) == [GOAL]
    assert sql(f"{DB}.damaged", "SELECT note FROM tables") == [("mine",)]


def test_what_only_their_own_program_can_compute_is_no_damage():
    build("--db", DB, "--size", "2x4")
    with closing(sqlite3.connect(DB, isolation_level=None)) as client:
        client.create_function("twice", 1, lambda text: 2 * text, deterministic=True)
        client.create_collation("backwards", lambda a, b: (a < b) - (a > b))
        client.executescript(
            """CREATE TABLE notes (note COLLATE backwards UNIQUE, long AS (twice(note)));
            INSERT INTO notes VALUES ('a'), ('b');
            CREATE INDEX doubled ON boards (twice(board))"""
        )
    build("--db", DB, "--size", "2x2")
    assert build("--db", DB, "--repair").stderr == ""
    assert stored_goals(DB) == [GOAL, "1 2/3 0"] and os.listdir() == [DB]


def test_a_definition_for_a_later_sqlite_is_no_damage():
    build("--db", DB, "--size", "2x4")
    sql(DB, "CREATE TABLE later (x)")
    with closing(sqlite3.connect(DB, isolation_level=None)) as client:
        client.execute("PRAGMA writable_schema = ON")
        client.execute(
            "UPDATE sqlite_schema SET sql = sql || ' OF THE FUTURE' WHERE name = 'later'"
        )
    assert "--repair" in tilebase("verify", "--db", DB, code=3).stderr
    flip(HEADER["last writer"], 6)  # Now a later SQLite seems to have written that.
    before = Path(DB).read_bytes()
    assert record("solve", GOAL, "--db", DB)["source"] == "database"
    assert stored_goals(DB) == [GOAL]
    message = build("--db", DB, "--size", "2x2", code=3).stderr
    assert "'later'" in message and "damaged" not in message
    assert Path(DB).read_bytes() == before


@pytest.mark.skipif(not Path("/proc/self/io").exists(), reason="it counts what Linux counts")
def test_a_build_reads_and_writes_no_more_beside_many_tables():
    def bytes_moved(database):
        script = f"tilebase-build --db {database} --size 2x3 > /dev/null; cat /proc/$$/io"
        counts = dict(line.split(": ") for line in run("sh", "-c", script).stdout.splitlines())
        return int(counts["rchar"]) + int(counts["wchar"])

    goals = [f"--goal={goal}" for goal in lines("sample", "--size", "2x4", "--count", 999)]
    build("--db", "one.db", goals[0])
    build("--db", "many.db", *goals)
    assert os.path.getsize("many.db") > 20_000_000
    assert bytes_moved("many.db") < bytes_moved("one.db") + 1_000_000
    assert "at most 1000" in build("--db", "many.db", "--size", "2x2", code=2).stderr


OVERWRITES = [
    "solve -f boards.txt --svg boards.txt",
    "solve -f boards.txt --svg ./link.txt",
    "solve -f link.txt --svg same.txt",
    "solve --svg boards.txt < boards.txt",
    "search -f boards.txt --tree boards.txt",
    "distance -f boards.txt --format csv >> boards.txt",
    "distance < boards.txt >> same.txt",
    f"solve 123456708 --svg {DB}",
    f"solve 123456708 --db {DB} --svg {DB}-journal",
    f"search 123456708 --db {DB} --tree {DB}-wal",
    f"stats --db {DB} --svg {DB}",
    f"stats --db {DB} >> {DB}",
    "compare --distance 2 --db ruined.db --svg ruined.db",
    f"check-solver --db {DB} --output-file {DB} -- sh -c 'echo R > {DB}'",
]


@pytest.mark.parametrize("words", OVERWRITES)
def test_no_output_replaces_an_input_or_a_database(words):
    build("--db", DB, "--size", "2x2")
    Path("ruined.db").write_text("its header is gone")
    Path("boards.txt").write_text("123456708\n")
    os.symlink("boards.txt", "link.txt")
    os.link("boards.txt", "same.txt")
    before = {file: file.read_bytes() for file in Path().iterdir()}
    assert "was left alone" in run("sh", "-c", f"tilebase {words}", code=3).stderr
    assert {file: file.read_bytes() for file in Path().iterdir()} == before


def test_a_file_that_is_not_read_is_no_input():
    run("sh", "-c", "echo old > a.svg; tilebase solve 123456708 --svg a.svg --force < a.svg")
    assert "<svg" in Path("a.svg").read_text()


def test_no_picture_takes_the_place_of_a_database_to_come(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    os.mkdir("tilebase")
    tilebase("stats", "--svg", "tilebase/tilebase.db", code=3)
    assert os.listdir("tilebase") == []
