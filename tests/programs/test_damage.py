"""Whatever happens to the file, an answer is right or the exit is 3, and a repair mends it."""

import hashlib
import os
import random
import shutil
from collections import Counter
from pathlib import Path

import pytest
from harness import build, lines, run, sql, stored_goals, tilebase

DB = "test.db"
PAGE = 16384
SIZES = {"rows": ["3x3", "2x3"], "chunks": ["2x5", "2x4", "2x2"], "patterns": ["4x4"]}


class Subject:
    """A sound database, and the right answers of several commands."""

    def __init__(self, kind):
        for size in SIZES[kind]:
            build("--db", DB, "--size", size)
        size = SIZES[kind][0]
        boards = lines("sample", "--size", size, "--count", 4 if kind == "patterns" else 200)
        self.commands = [["distance", *boards], ["solve", boards[0]]]
        if kind != "patterns":
            self.commands += [["hint", boards[1]], ["sample", "--size", size, "--distance", 20]]
        self.answers = [lines(*command, "--db", DB) for command in self.commands]
        self.goals = sorted(stored_goals(DB))
        self.content = content()
        shutil.copy(DB, "sound.db")

    def check_answers(self):
        for command, right in zip(self.commands, self.answers):
            result = tilebase(*command, "--db", DB, code=None)
            printed = result.stdout.splitlines()
            if result.returncode == 3:
                assert printed == right[:len(printed)] and "tilebase-build" in result.stderr
            elif "computed in memory" not in result.stderr or command[0] == "distance":
                assert (result.returncode, printed) == (0, right)

    def verdict(self):
        result = tilebase("verify", "--db", DB, code=None)
        if result.returncode == 0:
            assert content() == self.content
            return "harmless"
        assert result.returncode == 3 and "tilebase-build" in result.stderr
        return "damaged" if "--repair" in result.stderr else "not ours"

    def check_repair(self):
        build("--db", DB, "--repair")
        assert set(stored_goals(DB)) >= set(self.goals)
        assert [lines(*command, "--db", DB) for command in self.commands] == self.answers


def content():
    """All that any reader can see, by each way of looking it up."""
    digest = hashlib.sha256()
    for query in ["SELECT * FROM tables", "SELECT * FROM chunks ORDER BY goal, number",
                  "SELECT group_concat(goal || rank || board || distance || ifnull(parent_move, '')) FROM states",
                  "SELECT group_concat(rank) FROM (SELECT rank FROM boards ORDER BY board)"]:
        for row in sql(DB, query):
            for value in row:
                digest.update(value if isinstance(value, bytes) else repr(value).encode())
    return digest.digest()


def flip(offset, bit):
    with open(DB, "r+b") as file:
        byte = os.pread(file.fileno(), 1, offset)[0]
        os.pwrite(file.fileno(), bytes([byte ^ 1 << bit]), offset)


def somewhere(chance, size):
    """Half are anywhere. The others are where the structure is: the ends of pages, the first most."""
    if chance.random() < 0.5:
        return chance.randrange(size)
    page = chance.choice([0, chance.randrange(8), chance.randrange(size // PAGE)])
    return page * PAGE + chance.choice([chance.randrange(130), PAGE - 1 - chance.randrange(1000 if page == 0 else 100)])


@pytest.mark.parametrize("kind, trials, repair_every", [
    ("rows", 20, 4), ("chunks", 40, 2),
    pytest.param("rows", 800, 4, marks=pytest.mark.slow),
    pytest.param("chunks", 1000, 1, marks=pytest.mark.slow),
    pytest.param("patterns", 200, 25, marks=pytest.mark.slow)])
def test_flipped_bits(kind, trials, repair_every):
    subject = Subject(kind)
    chance = random.Random(trials)
    verdicts = Counter()
    for trial in range(trials):
        place = somewhere(chance, os.path.getsize(DB)), chance.randrange(8)
        flip(*place)
        subject.check_answers()
        verdict = subject.verdict()
        verdicts[verdict] += 1
        if verdict == "damaged" and trial % repair_every == 0:
            subject.check_repair()
            verdicts["repaired"] += 1
            shutil.copy("sound.db", DB)
        else:
            flip(*place)
    print(kind, dict(verdicts))
    assert verdicts["damaged"] > trials / 2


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


@pytest.mark.parametrize("stride", [11, pytest.param(1, marks=pytest.mark.slow)])
def test_a_damaged_schema_is_not_taken_for_a_users_own(stride):
    build("--db", DB, "--size", "2x2")
    sound = Path(DB).read_bytes()
    first_record = int.from_bytes(sound[105:107], "big")
    chance = random.Random(stride)
    for place in range(first_record, PAGE, stride):
        flip(place, chance.randrange(8))
        build("--db", DB, "--repair")
        assert Path(DB).read_bytes() == sound, place


def test_a_users_table_that_cannot_be_copied_is_named_and_not_dropped():
    build("--db", DB, "--size", "2x2")
    sql(DB, "CREATE TABLE notes (note)")
    [(page,)] = sql(DB, "SELECT rootpage FROM sqlite_schema WHERE name = 'notes'")
    flip((page - 1) * PAGE, 7)
    before = Path(DB).read_bytes()
    assert "your own table 'notes'" in build("--db", DB, "--repair", code=3).stderr
    assert Path(DB).read_bytes() == before and os.listdir() == [DB]


def test_edits_through_sql():
    subject = Subject("rows")
    for script in [
        "UPDATE answers SET distance = distance + 2 WHERE key = (SELECT max(key) FROM answers)",
        "UPDATE answers SET parent_move = 'U' WHERE parent_move IS NULL",
        "DELETE FROM answers WHERE distance = 31",
        "INSERT INTO answers VALUES (1000001, 5, 'U')",
        "UPDATE boards SET board = 'x' WHERE rank = 7",
        "UPDATE tables SET goal = '231456780' WHERE size = '3x3'",
        "UPDATE tables SET size = '9x9'",
        "UPDATE tables SET id = id + 5",
        "DELETE FROM tables WHERE size = '2x3'",
        "DELETE FROM chunks WHERE number = 3",
        "UPDATE chunks SET data = zeroblob(100000000) WHERE number = 3",
        "UPDATE chunks SET number = -number WHERE number IN (1, 2); UPDATE chunks SET number = 3 + number WHERE number < 0",
        "DROP VIEW states; CREATE VIEW states AS SELECT 1 AS distance",
        "DROP VIEW states; CREATE TABLE states (goal, rank, board, distance, parent_move)",
        "DROP INDEX boards_by_text",
        "DROP TABLE chunks; CREATE VIEW chunks AS WITH RECURSIVE r(goal, number, checksum, data) AS"
        " (SELECT 1, 1, 1, 1 UNION ALL SELECT * FROM r) SELECT * FROM r",
        "PRAGMA user_version = 0",
    ]:
        print(script)
        shutil.copy("sound.db", DB)
        run("sqlite3", DB, script)
        subject.check_answers()
        assert subject.verdict() == "damaged"
        subject.check_repair()


def test_a_file_that_is_cut_short():
    subject = Subject("chunks")
    size = os.path.getsize(DB)
    for length in [size - 50, size - PAGE, size // 2, 9 * PAGE + 5]:
        shutil.copy("sound.db", DB)
        os.truncate(DB, length)
        subject.check_answers()
        # The end of the last page may be unused.
        assert subject.verdict() == "damaged" or length > size - PAGE
        subject.check_repair()
    os.truncate(DB, 100)
    subject.check_answers()
    build("--db", DB, "--repair")
    assert len(stored_goals(DB)) == 4


def make_foreign():
    sql(DB, "CREATE TABLE accounts (name)")


def make_too_new():
    build("--db", DB, "--size", "2x2")
    sql(DB, "PRAGMA user_version = 2")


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
