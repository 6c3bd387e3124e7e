import sqlite3
from pathlib import Path

import pytest
from my_solver import solve

DATABASE = Path("tilebase.db").absolute()
BOARDS = sqlite3.connect(f"{DATABASE.as_uri()}?mode=ro", uri=True).execute(
    "SELECT max(board), distance FROM states WHERE goal = '123456780' AND distance <= 16 GROUP BY distance"
).fetchall()


@pytest.mark.parametrize("board, distance", BOARDS)
def test_the_path_is_a_shortest_one(board, distance):
    assert len(solve([int(digit) for digit in board])) == distance
