"""Damages a database, and judges what the programs then do with it."""

import functools
import hashlib
import lzma
import os
import shutil
from pathlib import Path

from harness import DATA, build, lines, sql, stored_goals, tilebase

DB = "test.db"
PAGE = 16384
SIZES = {
    "small": ["2x4", "2x3", "2x2"],
    "rows": ["3x3", "2x3"],
    "chunks": ["2x5", "2x4", "2x2"],
    "patterns": ["4x4"],
    "described": ["2x7"],  # Only format 2 can hold it, since its patterns are in its description.
    "released": ["2x3"],  # The file of format 2 that a release wrote, which has that table.
}
ALL_DEFINITIONS = "SELECT type, name, tbl_name, sql FROM sqlite_schema ORDER BY name"
ALL_THAT_READERS_SEE = [
    "SELECT * FROM tables",
    "SELECT * FROM chunks ORDER BY goal, number",
    "SELECT group_concat(goal || rank || board || distance || ifnull(parent_move, '')) FROM states",
    "SELECT group_concat(rank) FROM (SELECT rank FROM boards ORDER BY board)",
]


class Subject:
    """A sound database, and the right answers of several commands. Trials spoil its copy, DB."""

    def __init__(self, kind, folder):
        self.sound = Path(folder, f"{kind}.db")
        if kind == "released":
            self.sound.write_bytes(lzma.decompress((DATA / "format-2.db.xz").read_bytes()))
        for size in SIZES[kind]:
            build("--db", self.sound, "--size", size)
        size = SIZES[kind][0]
        is_searched = kind in ["patterns", "described"]
        boards = lines("sample", "--size", size, "--count", 4 if is_searched else 200)
        self.commands = [["distance", *boards], ["solve", boards[0]]]
        if not is_searched:
            self.commands += [["hint", boards[1]], ["sample", "--size", size, "--distance", 20]]
        self.answers = [lines(*command, "--db", self.sound) for command in self.commands]
        self.goals = {goal for (goal,) in sql(self.sound, "SELECT goal FROM tables")}

    @functools.cached_property
    def sound_content(self):
        return content(self.sound)

    def restore(self):
        shutil.copy(self.sound, DB)

    def check_answers(self):
        """Each command gives the right answer, or stops with exit 3 before it gives a wrong one."""
        for command, right in zip(self.commands, self.answers):
            result = tilebase(*command, "--db", DB, code=(0, 3))
            printed = result.stdout.splitlines()
            if result.returncode == 3:
                assert printed == right[: len(printed)] and "tilebase-build" in result.stderr
            else:
                assert printed == right

    def verdict(self):
        """What `verify` makes of the file. It may pass only if no reader can see a change."""
        result = tilebase("verify", "--db", DB, code=(0, 3))
        if result.returncode == 0:
            assert content(DB) == self.sound_content
            return "harmless"
        assert "tilebase-build" in result.stderr
        return "damaged" if "--repair" in result.stderr else "not ours"

    def check_repair(self):
        build("--db", DB, "--repair")
        forget_damaged_files()
        assert set(stored_goals(DB)) >= self.goals
        assert [lines(*command, "--db", DB) for command in self.commands] == self.answers


def forget_damaged_files():
    for file in Path().glob(f"{DB}.damaged*"):
        file.unlink()


def settled_bytes():
    """The file, once a query has let SQLite deal with any journal. None if there is no file."""
    tilebase("distance", "1 2/3 0", "--db", DB, code=(0, 3))
    return Path(DB).read_bytes() if Path(DB).exists() else None


def content(database):
    digest = hashlib.sha256()
    for query in ALL_THAT_READERS_SEE:
        for row in sql(database, query):
            for value in row:
                digest.update(value if isinstance(value, bytes) else repr(value).encode())
    return digest.digest()


def flip(place, bit):
    with open(DB, "r+b") as file:
        byte = os.pread(file.fileno(), 1, place)[0]
        os.pwrite(file.fileno(), bytes([byte ^ 1 << bit]), place)


def check_repairs_of_the_schema(stride, chance):
    """Flips a bit in every so many bytes of the schema, which a repair must make as it was."""
    build("--db", DB, "--size", "2x2")
    sound = Path(DB).read_bytes()
    definitions = sql(DB, ALL_DEFINITIONS), content(DB)
    first_record = int.from_bytes(sound[105:107], "big")
    for place in range(first_record, PAGE, stride):
        Path(DB).write_bytes(sound)
        flip(place, chance.randrange(8))
        build("--db", DB, "--repair")
        forget_damaged_files()
        assert (sql(DB, ALL_DEFINITIONS), content(DB)) == definitions, place
