"""What boards, paths and reports draw in a notebook."""

from xml.etree import ElementTree

import tilebase
from tilebase import Board, Oracle


def drawn(value):
    """Gives the boards that the HTML shows, as its cells have them, and all its text."""
    root = ElementTree.fromstring(f"<root>{value._repr_html_()}</root>")
    grids = root.findall(".//*[@role='img']")
    boards = ["".join(cell.text or "0" for cell in grid) for grid in grids]
    assert boards == [grid.get("aria-label") for grid in grids]
    return boards, " ".join(root.itertext())


def test_a_board_and_a_path_in_each_notation():
    assert drawn(Board("283104765"))[0] == ["283104765"]
    for notation, last in [("blank", "2: D"), ("tile", "2: U"), ("number", "2: 6")]:
        boards, text = drawn(tilebase.solve("123405786", notation=notation))
        assert boards == ["123405786", "123450786", "123456780"] and last in text


def test_a_long_path_is_cut():
    report = Oracle().search("867254301", "dfs")
    boards, text = drawn(report)
    assert len(boards) == 81 and f"and {report.length - 80:,} more" in text


def test_a_large_board_is_drawn_round_its_blank():
    html = tilebase.Moves("RL" * 500_000, Board(range(128 * 128)))._repr_html_()
    grids = ElementTree.fromstring(f"<root>{html}</root>").findall(".//*[@role='img']")
    assert [len(grid) for grid in grids] == [100] * 25 and "and 999,976 more" in html
    assert [cell.text for cell in grids[1]][:11] == ["1", None, *"23456789", "128"]
    assert grids[1].get("aria-label") == "rows 1-10, columns 1-10 of a 128x128 board"


def test_each_report_draws_the_boards_that_it_speaks_of():
    oracle = Oracle()
    boards, text = drawn(oracle.hint("123450786"))
    assert boards[:2] == ["123450786", "123456780"] and "D: 0, best" in text
    assert drawn(oracle.hint("213456780"))[0] == ["213456780"]
    boards, text = drawn(oracle.grade("123456708", "LRRR"))
    assert boards == ["123456708", "123456078", "123456708", "123456780"] and "1: L, wasted" in text
    report = oracle.check_heuristic(lambda cells: 2 * (cells != oracle.goal), 20)
    assert drawn(report)[0][:2] == [str(report.counterexample.board), "123456780"]
    report = oracle.check_solver(lambda cells: None, 20)
    assert drawn(report)[0] == [str(report.counterexample.board)]
    assert "PASSED" in drawn(oracle.check_solver(oracle.solve, 20))[1]


def test_a_users_text_stays_text():
    markup = "</pre><script>alert(1)</script>"

    def solver(cells):
        raise ValueError(markup)

    oracle = Oracle()
    for report in [oracle.grade("123456708", markup), oracle.check_solver(solver, 20)]:
        assert "<script" not in report._repr_html_() and markup in drawn(report)[1]
