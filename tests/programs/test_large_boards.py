"""Large boards as the commands read and draw them."""

from pathlib import Path
from xml.etree import ElementTree

from harness import lines, tilebase


def grid(cells, columns):
    rows = (cells[first : first + columns] for first in range(0, len(cells), columns))
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def test_a_pipe_names_the_options_that_read_a_grid_whole():
    text = grid([1, 0, *range(2, 81)], 9)
    assert lines("distance", "--goal", "blank-first", input="9\n" + text) == ["1"]
    advice = tilebase("distance", "--goal", "blank-first", input=text, code=2).stderr
    assert "standard input:2" in advice and "-f" in advice and "--size" in advice


def test_the_cells_of_the_largest_board_may_be_arguments_or_fields():
    cells = [*map(str, range(1, 128 * 128)), "0"]
    assert lines("distance", *cells) == ["0"]
    assert lines("distance", "--fields", "2-16385", input="7 " + " ".join(cells)) == ["0"]


def test_the_working_for_a_large_board_shows_its_two_ends():
    Path("a.txt").write_text(grid([*range(128 * 128 - 1, 0, -1), 0], 128))
    working = tilebase("solve", "--steps", "-f", "a.txt", code=(0, 1)).stdout.partition("\n")[2]
    assert f"has {16383 * 16382 // 2:,} inversions" in working
    assert "(16,363 tiles left out)" in working and len(working) < 2000


def test_a_picture_of_a_large_board_shows_the_cells_round_the_blank():
    Path("a.txt").write_text(grid([*range(1, 128 * 128 - 1), 0, 128 * 128 - 1], 128))
    tilebase("solve", "-f", "a.txt", "--svg", "a.svg")
    texts = [each.text for each in ElementTree.parse("a.svg").findall(".//{*}text")]
    assert texts.count("rows 119-128, columns 119-128") == texts.count("16383") == 2
    assert len(texts) == 2 + 2 * (99 + 2)
