"""The file format: old files still open, and db/README.md is enough to write a reader from."""

import lzma
import math
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from harness import DATA, build, checksum, record, records, sql, stored_goals

CHUNK = 16256
VERSION_1_GOALS = ["123804765", "1 2 3/4 5 0", "1 2/0 3/7 4/6 5"]


def test_a_version_1_file_opens_whole_and_can_be_added_to(version_1):
    assert stored_goals(version_1) == VERSION_1_GOALS
    answer = record("solve", "283104765", "--goal", "spiral", "--db", version_1)
    assert (answer["moves"], answer["source"]) == ("ULDR", "database")
    assert "rebuilt" not in build("--db", version_1, "--size", "2x2").stdout
    assert stored_goals(version_1) == [*VERSION_1_GOALS, "1 2/3 0"]
    assert sql(version_1, "SELECT distance FROM states WHERE board = '283104765'") == [(4,)]
    assert sql(version_1, "PRAGMA user_version") == [(2,)]


def test_a_version_2_file_opens_whole_and_can_be_added_to():
    """It was made by version 1.1. Never make it again: it stands for the files that users have."""
    Path("old.db").write_bytes(lzma.decompress((DATA / "format-2.db.xz").read_bytes()))
    goals = ["1 2 3/4 5 0", "1 2 3 4/0 7 6 5"]
    assert stored_goals("old.db") == goals
    assert record("solve", "4 1 2/0 5 3", "--db", "old.db")["source"] == "database"
    assert "rebuilt" not in build("--db", "old.db", "--size", "2x2").stdout
    assert stored_goals("old.db") == [*goals, "1 2/3 0"]
    assert sql("old.db", "SELECT * FROM notes") == [("mine",)]


def test_a_version_3_file_opens_whole_and_can_be_added_to():
    """It was made by version 2.0, and stands for users' files in the same way."""
    Path("old.db").write_bytes(lzma.decompress((DATA / "format-3.db.xz").read_bytes()))
    assert sql("old.db", "PRAGMA user_version") == [(3,)]
    assert len(stored_goals("old.db")) == 3
    for metric, distance in [("single-tile", 4), ("multi-tile", 3), ("tile-number", 10)]:
        answer = record("solve", "4 1 2/0 5 3", "--metric", metric, "--db", "old.db")
        assert (answer["distance"], answer["source"]) == (distance, "database")
    assert "rebuilt" not in build("--db", "old.db", "--size", "2x2").stdout
    assert sql("old.db", "SELECT * FROM notes") == [("mine",)]


def byte_at(database, goal, place, name=None):
    ((stored, data),) = sql(database, "SELECT checksum, data FROM chunks WHERE goal = ? AND number = ?", goal, place // CHUNK)
    assert stored == checksum(name or goal, place // CHUNK, data)
    return data[place % CHUNK]


def rows_of(board):
    if "/" not in board:
        board = "/".join(" ".join(board[i:i + 3]) for i in (0, 3, 6))
    return [[int(tile) for tile in row.split()] for row in board.split("/")]


def lehmer_rank(order):
    return sum(sum(later < tile for later in order[i + 1:]) * math.factorial(len(order) - 1 - i)
               for i, tile in enumerate(order))


def look_up(database, goal, board):
    grids = [rows_of(board), rows_of(goal)]
    wide = len(grids[0][0]) > len(grids[0])
    if wide:
        grids = [list(zip(*grid)) for grid in grids]
    cells, goal_cells = ([tile for row in grid for tile in row] for grid in grids)
    tiles = [tile for tile in cells if tile]
    byte = byte_at(database, goal, cells.index(0) * math.factorial(len(tiles)) // 2 + lehmer_rank(tiles) // 2)
    odd = sum(sum(divmod(each.index(0), len(grids[0][0]))) for each in (cells, goal_cells)) % 2
    return 2 * (byte >> 2) + odd, ("RUDL" if wide else "DLRU")[byte & 3]


@pytest.mark.parametrize("goal", VERSION_1_GOALS)
def test_a_reader_of_complete_tables(version_1, goal):
    for row in records("sample", "--goal", goal, "--distance", "1-99", "--count", 100, "--db", version_1):
        assert look_up(version_1, goal, row["board"]) == (row["distance"], row["moves"][0])


def regions(free, columns):
    left = set(free)
    while left:
        region = {min(left)}
        while more := {cell for cell in left - region for other in region
                       if abs(cell // columns - other // columns) + abs(cell % columns - other % columns) == 1}:
            region |= more
        left -= region
        yield region


def layouts(tile_count, cells, columns):
    masks = [mask for mask in range(1 << cells) if mask.bit_count() == cells - tile_count]
    return [(mask, region) for mask in masks for region in regions((c for c in range(cells) if mask >> c & 1), columns)]


def read_patterns(database, goal, patterns, route, name=None):
    """The goal is upright, and each move of the blank along the route adds 1 to its tile's pattern."""
    first_word = 0
    for pattern in patterns:
        cells, value = [tile for row in rows_of(goal) for tile in row], 0
        numbered = layouts(len(pattern), len(cells), len(rows_of(goal)[0]))
        words = math.factorial(len(pattern)) // 60
        for blank in route:
            value += cells[blank] in pattern
            cells[cells.index(0)], cells[blank] = cells[blank], 0
            free = sum(1 << cell for cell, tile in enumerate(cells) if tile not in pattern)
            layout = next(i for i, (mask, region) in enumerate(numbered) if mask == free and blank in region)
            word, bit = divmod(lehmer_rank([tile for tile in cells if tile in pattern]), 60)
            byte = byte_at(database, goal, 8 * (first_word + layout * words + word) + bit // 8, name)
            assert byte >> bit % 8 & 1 == value >> 1 & 1
        first_word += len(numbered) * words
    assert sql(database, "SELECT sum(length(data)) FROM chunks WHERE goal = ? AND number >= 0", goal) == [(8 * first_word,)]


@pytest.mark.slow
def test_4x4_in_format_1_opens_and_migrates(version_1):
    build("--db", version_1, "--size", "4x4")
    assert sql(version_1, "PRAGMA user_version") == [(3,)]
    goal = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0"
    # Format 1 has only the first two tables, and its checksums are seeded with the goal.
    last, rest = divmod(208_672_128, 16_256)
    with closing(sqlite3.connect(version_1)) as connection, connection:
        connection.create_function("checksum_of", 3, checksum)
        connection.execute("DELETE FROM chunks WHERE number = -1 OR number > ?", [last])
        connection.execute("UPDATE chunks SET data = substr(data, 1, ?) WHERE number = ?", [rest, last])
        connection.execute("UPDATE chunks SET checksum = checksum_of(goal, number, data) WHERE goal = ?", [goal])
    sql(version_1, "PRAGMA user_version = 1")
    assert len(stored_goals(version_1)) == 4
    assert "rebuilt" not in build("--db", version_1, "--size", "2x2").stdout
    assert len(stored_goals(version_1)) == 5
    assert sql(version_1, "PRAGMA user_version") == [(2,)]
    read_patterns(version_1, goal, [range(1, 9), range(9, 16)], [11, 7, 3, 2, 1, 0, 4, 8, 12])


def test_a_reader_of_format_2():
    build("--db", "tall.db", "--size", "7x2")
    ((goal, data, stored),) = sql("tall.db", "SELECT goal, data, checksum FROM chunks WHERE number = -1")
    assert stored == checksum(goal, -1, data)
    described = [line.split() for line in data.decode().splitlines()]
    patterns = [list(map(int, words[1:])) for words in described if words[0] == "pattern"]
    read_patterns("tall.db", goal, patterns, [11, 9, 7, 5, 3, 1, 0, 2, 4], data.decode())
