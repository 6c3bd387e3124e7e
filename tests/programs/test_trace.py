"""What the page of a search is given to draw. tests/web/tree.test.js opens it."""

import json
import re
from pathlib import Path

import pytest
from harness import lines, records, tilebase

START = "413726580"


def traces(*words, **options):
    reports = records("search", *words, "--tree", "tree.html", **options)
    found = re.search(r"^const stored = (.*);$", Path("tree.html").read_text(), re.MULTILINE)
    return reports, json.loads(found[1])["traces"]


@pytest.mark.parametrize("metric", ["single-tile", "multi-tile", "tile-number"])
@pytest.mark.parametrize(
    "search",
    [
        "astar:misplaced",
        "astar --ties fifo",
        "astar --weight 2.5",
        "greedy",
        "bfs",
        "dfs",
        "ucs",
        "ids",
        "idastar:misplaced",
    ],
)
def test_each_step_takes_the_first_of_the_frontier(search, metric):
    words = ["4 5 0/1 2 3", "--metric", metric, "--algorithm", *search.split()]
    (report,), (trace,) = traces(*words, "--tree-nodes", 100000)
    nodes = trace["nodes"]
    taken = sorted((node for node in nodes if node["step"]), key=lambda node: node["step"])
    assert [node["step"] for node in taken] == list(range(1, report["expanded"] + 2))
    assert taken[-1]["distance"] == 0 and taken[-1]["solution"]
    assert taken[-1]["optimal"] == (report["length"] == report["distance"])
    children = {}
    for node in nodes:
        if node["move"] and not node["discarded"]:
            children.setdefault(nodes[node["parent"]]["step"], []).append(node)
    frontier, widest = [], 1
    for node in taken:
        frontier = frontier or [node]  # Each iteration has a root.
        frontier.sort(key=lambda each: each["rank"])
        assert frontier.pop(0) is node
        frontier = [each for each in frontier if each["replaced"] != node["step"]]
        frontier += children.get(node["step"], [])
        widest = max(widest, len(frontier))
    assert search.startswith("id") or widest == report["max_frontier"]


def test_each_node_has_its_distance_and_each_duplicate_a_twin():
    _, (trace,) = traces(START, "--algorithm", "bfs")
    boards = ["".join(map(str, node["cells"])) for node in trace["nodes"]]
    distances = [int(line) for line in lines("distance", input="\n".join(boards))]
    assert [node["distance"] for node in trace["nodes"]] == distances
    assert all(node["optimal"] == (node["g"] + node["distance"] == 8) for node in trace["nodes"])
    repeats = [board in boards[:place] for place, board in enumerate(boards)]
    assert any(repeats) and [node["discarded"] == "duplicate" for node in trace["nodes"]] == repeats


def test_a_long_search_is_cut_after_a_whole_step():
    for algorithm in ["bfs", "ids"]:
        _, (trace,) = traces(START, "--algorithm", algorithm, "--tree-nodes", 20)
        assert trace["cut"] and len([n for n in trace["nodes"] if n["discarded"] == ""]) <= 20
        parents = {trace["nodes"][node["parent"]]["step"] for node in trace["nodes"]}
        assert set(range(1, trace["steps"] + 1)) <= parents


def test_a_repeated_algorithm_runs_each():
    both = ["--algorithm", "astar:misplaced", "--algorithm", "astar"]
    reports, recorded = traces(START, *both)
    assert [report["heuristic"] for report in reports] == ["misplaced", "manhattan"]
    assert [trace["name"] for trace in recorded] == ["astar:misplaced", "astar:manhattan"]
    assert all(r["least_expanded"] <= r["expanded"] <= r["most_expanded"] for r in reports)
    assert ".html" in tilebase("search", START, *both, "--tree", "tree.dot", code=2).stderr


def test_a_page_replaces_only_its_own_kind():
    tilebase("export", "tree.html")
    tilebase("search", START, "--tree", "tree.html", code=3)
    traces(START, "--force")
    traces(START)
    tilebase("export", "tree.html", code=3)


def test_larger_boards():
    _, (trace,) = traces("5 1 3 4/2 0 7 8/9 6 10 12/13 14 11 15")
    assert trace["nodes"][0]["distance"] == 8 and trace["least_expanded"] is None
    (large,) = lines("sample", "--size", "6x6", "--walk", 3, "--count", 1)
    assert "25 cells" in tilebase("search", large, "--tree", "large.html", code=2).stderr
    assert not Path("large.html").exists()
