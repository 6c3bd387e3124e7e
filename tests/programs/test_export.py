"""The command `export`. What its files do in Node and in a browser is tested in tests/web."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from harness import record, tilebase


def table_in(file):
    return json.loads(re.search(r"const stored = (.*);", Path(file).read_text())[1])


def test_the_page_is_small_and_holds_all_that_it_needs():
    result = tilebase("export", "puzzle.html")
    page = Path("puzzle.html").read_bytes()
    assert len(page) <= 200_000
    assert f"3x3 board for blank-last, in {-(-len(page) // 1000)} KB" in result.stdout
    assert result.stderr == "" and os.listdir() == ["puzzle.html"]
    assert not re.findall(
        rb'(?:src|href)="(?!#|data:)|^import |@import|url\(|\{\{\w+\}\}', page, re.M
    )
    assert table_in("puzzle.html")["counts"] == record("stats")["counts"]


@pytest.mark.parametrize(
    "words, columns, goal, start",
    [
        ([], 3, "123456780", None),
        (["--size", "4x2", "--goal", "blank-first"], 2, "01234567", None),
        (["--goal", "1 0 2/3 4 5"], 3, "102345", None),
        (["283104765", "--goal", "spiral"], 3, "123804765", "283104765"),
        ([*"123456708"], 3, "123456780", "123456708"),
        (["1 2/3 4/0 5"], 2, "123450", "123405"),
        (["start: 283104765", "goal: 123804765"], 3, "123804765", "283104765"),
        (["1 3/2 9", "--blank", "9", "--column-major"], 2, "1230", "1230"),
    ],
)
def test_the_board_and_the_options_choose_the_table(words, columns, goal, start):
    assert tilebase("export", "PUZZLE.HTM", *words).stderr == ""
    table = table_in("PUZZLE.HTM")
    assert (table["columns"], table["goal"]) == (columns, [*map(int, goal)])
    assert table["start"] == (start and [*map(int, start)])


def test_a_board_that_cannot_be_played_gets_a_note():
    assert "cannot reach blank-last" in tilebase("export", "a.html", "213456780").stderr
    assert table_in("a.html")["start"] == [2, 1, 3, 4, 5, 6, 7, 8, 0]
    assert "opens on no board" in tilebase("export", "a.mjs", "1 2/0 3").stderr
    assert table_in("a.mjs")["goal"] == [1, 2, 3, 0]


@pytest.mark.parametrize(
    "words, cause",
    [
        ([], "needs a file"),
        (["283104765"], "must end in .html"),
        (["puzzle.js"], "in .mjs"),
        (["kept.html", "--size", "3x4"], "up to 10 cells, and 3x4 has 12"),
        (["kept.html", "--size", "128x128"], "up to 10 cells"),
        (["kept.html", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"], "4x4 has 16"),
        (["kept.html", "123456770"], "7"),
        (["kept.html", "123456780", "123456708"], "one board"),
        (["kept.html", "123456780", "--goal", "1 2/3 0"], "2x2"),
    ],
)
def test_bad_usage_is_explained_and_writes_nothing(words, cause):
    Path("kept.html").write_text("mine")
    assert cause in tilebase("export", *words, code=2).stderr
    assert os.listdir() == ["kept.html"] and Path("kept.html").read_text() == "mine"


def test_no_database_is_replaced(default_db):
    shutil.copy(default_db, "mine.db")
    os.symlink("mine.db", "link.html")
    assert "a database" in tilebase("export", "link.html", code=3).stderr
    assert Path("mine.db").read_bytes() == default_db.read_bytes()


def test_a_file_that_cannot_be_written_is_exit_3():
    assert "no/such" in tilebase("export", "no/such/folder.html", code=3).stderr
