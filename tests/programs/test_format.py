"""The file format: old files still open, and db/README.md is enough to write a reader from."""

import math
import os

import pytest
from harness import build, checksum, record, records, sql, stored_goals

CHUNK = 16256
VERSION_1_GOALS = ["123804765", "1 2 3/4 5 0", "1 2/0 3/7 4/6 5"]


def test_a_version_1_file_opens_whole_and_can_be_added_to(version_1):
    assert stored_goals(version_1) == VERSION_1_GOALS
    answer = record("solve", "283104765", "--goal", "spiral", "--db", version_1)
    assert (answer["moves"], answer["source"]) == ("ULDR", "database")
    assert "rebuilt" not in build("--db", version_1, "--size", "2x2").stdout
    assert stored_goals(version_1) == [*VERSION_1_GOALS, "1 2/3 0"]
    assert sql(version_1, "SELECT distance FROM states WHERE board = '283104765'") == [(4,)]
    assert sql(version_1, "PRAGMA user_version") == [(1,)]


def byte_at(database, goal, place):
    ((stored, data),) = sql(database, "SELECT checksum, data FROM chunks WHERE goal = ? AND number = ?", goal, place // CHUNK)
    assert stored == checksum(goal, place // CHUNK, data)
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


def regions(free):
    left = set(free)
    while left:
        region = {min(left)}
        while more := {cell for cell in left - region for other in region
                       if abs(cell // 4 - other // 4) + abs(cell % 4 - other % 4) == 1}:
            region |= more
        left -= region
        yield region


def layouts(tile_count):
    masks = [mask for mask in range(1 << 16) if mask.bit_count() == 16 - tile_count]
    return [(mask, region) for mask in masks for region in regions(c for c in range(16) if mask >> c & 1)]


@pytest.mark.slow
def test_a_reader_of_pattern_tables(version_1):
    os.rename(version_1, "big.db")
    build("--db", "big.db", "--size", "4x4")
    goal = stored_goals("big.db")[-1]
    assert sql("big.db", "SELECT user_version, min(number) FROM pragma_user_version, chunks") == [(1, 0)]
    first_word = 0
    for pattern in [range(1, 9), range(9, 16)]:
        numbered = layouts(len(pattern))
        words = math.factorial(len(pattern)) // 60
        # The blank goes up the right edge and along the top. Each move adds 1 to its tile's pattern.
        cells, value = [*range(1, 16), 0], 0
        for blank in [11, 7, 3, 2, 1, 0, 4, 8, 12]:
            value += cells[blank] in pattern
            cells[cells.index(0)], cells[blank] = cells[blank], 0
            free = sum(1 << cell for cell in range(16) if cells[cell] not in pattern)
            layout = next(i for i, (mask, region) in enumerate(numbered) if mask == free and blank in region)
            word, bit = divmod(lehmer_rank([tile for tile in cells if tile in pattern]), 60)
            byte = byte_at("big.db", goal, 8 * (first_word + layout * words + word) + bit // 8)
            assert byte >> bit % 8 & 1 == value >> 1 & 1
        first_word += len(numbered) * words
    assert sql("big.db", "SELECT sum(length(data)) FROM chunks WHERE goal = ?", goal) == [(8 * first_word,)]
