"""search --weight."""

from pathlib import Path

import pytest
from harness import lines, record, tilebase

HARD = "724506831"


def test_a_weight_trades_length_for_work():
    plain = record("search", "647850321")
    weighted = record("search", "647850321", "--weight", 3)
    assert plain["length"] == weighted["distance"] < weighted["length"] <= 3 * plain["length"]
    assert weighted["expanded"] < plain["expanded"]
    assert set(weighted) == {*plain, "weight"} and weighted["weight"] == 3


@pytest.mark.parametrize("algorithm", ["astar", "idastar"])
def test_a_weight_of_one_changes_nothing(algorithm):
    words = ["search", HARD, "--algorithm", algorithm]
    plain = record(*words) | {"seconds": 0, "weight": 1}
    assert record(*words, "--weight", 1) | {"seconds": 0} == plain


def test_csv_and_the_tree_show_the_weight():
    words = ["123456708", "--weight", 1.5, "--format", "csv", "--tree", "tree.dot"]
    header, row = lines("search", *words)
    assert header.endswith(",weight,least_expanded,most_expanded") and row.endswith(",1,1.5,,")
    assert "g=0 h=1 f=1.5" in Path("tree.dot").read_text()


@pytest.mark.parametrize("weight", ["-1", "nan", "inf", "1001", "1,5", "1.5x", ""])
def test_a_bad_weight_is_refused(weight):
    assert "--weight takes" in tilebase("search", HARD, "--weight", weight, code=2).stderr
