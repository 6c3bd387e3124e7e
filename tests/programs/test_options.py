"""Every pair of a command and an option: the option changes something, or a note says otherwise."""

import os
import re
import shlex
import shutil
from pathlib import Path

import pytest
from harness import build, lines, record, run, stored_goals, tilebase

# Each command has lines to start from. Under each are the options that must change what happens,
# and then those that must leave it as it is and be named in a note. A row is added before "--".
BOARD = "'1 5 2/4 0 3'"
OTHER_BOARD = "'1 5 2/0 4 3'"
COMMON = ["--format json", "--db other.db"]
READING = ["--goal spiral", "--size 3x2", "--blank 5", "--column-major"]
NO_READING = ["--blank 5", "--column-major"]
TILES = "--notation tile"
SEARCHING = ["--order DRUL", "--max-nodes 1"]
TUNING = ["--heuristic misplaced", "--ties fifo", "--goal-test generation", "--no-parity-check"]
TALKING = [
    "--stream",
    "--board-format commas",
    "--stdin menu",
    "--output-file out.txt",
    "--extract x",
    "--answer length",
    "--unsolvable-text R",
]
ANSWERS = ["--answer length", "--extract x", "--unsolvable-text R"]
NO_RECORDS = ["--pairs", "--fields 2-10", "--keep id"]
CHOOSING = ["--count 3", "--all", "--seed 5", "--max-distance 2", "--skip-unsolvable"]
SOLVER = "-- sh -c 'head -n 1 >> sent; echo R'"
FIFTEEN = "'5 1 3 4/2 0 7 8/9 6 10 12/13 14 11 15'"
WRITTEN_GOAL = "--goal '1 2 3/4 5 0'"
FAR = "'14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13' --goal blank-first"
LIMITS = ["--max-nodes 1", "--timeout 9"]
SMALL = "--size 2x3"

CASES = {
    "distance": [
        (BOARD, [*COMMON, *READING, "--file boards.txt"], [TILES, *LIMITS]),
        (FIFTEEN, ["--max-nodes 1"], []),
        (f"{FAR} --max-nodes 10000", ["--timeout 0.000001"], []),
        ("-f records.csv", [], ["--goal spiral"]),
    ],
    "solve": [
        (
            BOARD,
            [*COMMON, *READING, TILES, "--file boards.txt", "--steps", "--all", "--svg a.svg"],
            ["--no-parity-check", *LIMITS],
        ),
        (f"{FAR} --max-nodes 10000", ["--timeout 0.000001", "--near-optimal", "--compact"], []),
        (f"{BOARD} --format csv", ["--cross-check"], ["--steps"]),
        ("'2 1 3/4 5 0' --cross-check", ["--no-parity-check"], []),
        (f"{BOARD} --cross-check", ["--max-nodes 1"], []),
        (FIFTEEN, ["--max-nodes 1"], []),
    ],
    "hint": [
        (BOARD, [*COMMON, *READING, TILES, "--file boards.txt"], LIMITS),
        (FIFTEEN, ["--max-nodes 1"], []),
        (f"{FAR} --max-nodes 10000", ["--timeout 0.000001"], []),
    ],
    "apply": [
        (
            "'1 5 2 4 0 3' U --size 2x3",
            ["--format json", "--blank 5", "--column-major", TILES],
            ["--goal spiral", "--db other.db", "--answer-field id"],
        ),
        (f"{BOARD} U", ["--size 3x2"], []),
        (BOARD, ["--answer-file boards.txt"], []),
        ("", ["--file records.json"], []),
        ("-f records.json", ["--answer-field id"], []),
    ],
    "search": [
        (
            "'4 5 0/1 2 3'",
            [*COMMON, *READING, TILES, "--max-nodes 1", *TUNING[:2], "--algorithm bfs", "--steps"],
            ["--goal-test generation", "--tree-nodes 2"],
        ),
        (
            f"{BOARD} --algorithm bfs",
            ["--goal-test generation", "--order DRUL", "--file boards.txt"],
            TUNING[:2],
        ),
        (f"{BOARD} --algorithm idastar --format csv", ["--tree a.dot"], ["--ties fifo", "--steps"]),
        ("'2 1 3/4 5 0' --tree a.dot", ["--no-parity-check"], []),
        (f"{BOARD} --tree a.dot", ["--tree-nodes 2", "--weight 2"], []),
        (f"{BOARD} --algorithm greedy", [], ["--weight 2"]),
    ],
    "compare": [
        (
            SMALL,
            [*COMMON, *READING[:1], *SEARCHING, *TUNING[1:3], "--distance 3", "--count 1"],
            [*NO_READING, TILES, "--heuristic misplaced", "--no-parity-check"],
        ),
        (f"{SMALL} --count 2", ["--seed 5", "--algorithms ids", "--svg a.svg"], []),
        (f"{SMALL} --algorithms idastar", TUNING[:1], TUNING[1:3]),
        (f"{WRITTEN_GOAL} --order DRUL", [*READING[1:], TILES], []),
    ],
    "sample": [
        (
            SMALL,
            ["--format json", "--goal spiral", *CHOOSING[:3], "--distance 3", "--unsolvable"],
            [*NO_READING, TILES, *LIMITS, "--db other.db"],
        ),
        ("--size 5x5 --distance 30 --count 1", ["--timeout 0.000001"], []),
        (SMALL, ["--walk 3"], []),
        (f"{WRITTEN_GOAL} --format csv", [*READING[1:], TILES, "--db other.db"], ["--max-nodes 1"]),
        (f"{SMALL} --all", [], ["--seed 5"]),
        (f"{SMALL} --unsolvable --format csv", [], [TILES, "--max-nodes 1"]),
        ("--size 4x4 --count 1 --format csv", ["--max-nodes 1"], []),
    ],
    "stats": [
        (SMALL, [*COMMON, "--goal spiral", "--svg a.svg"], [*NO_READING, TILES]),
        (WRITTEN_GOAL, [*READING[1:], "--file boards.txt"], NO_RECORDS[:2]),
        ("-f records.json", NO_RECORDS[:2], []),
    ],
    "grade": [
        (f"{BOARD} URD", [*COMMON, *READING, TILES, *ANSWERS], ["--answer-field id", *LIMITS]),
        (f"{FAR} 99 --max-nodes 300000", ["--timeout 0.000001"], []),
        (f"{FIFTEEN} R", ["--max-nodes 1"], []),
        (BOARD, ["--answer-file boards.txt"], []),
        ("", ["--file records.json"], []),
        ("-f records.json", ["--answer-field id"], []),
    ],
    "check-solver": [
        (
            f"--board {BOARD} --board {OTHER_BOARD} {SOLVER}",
            [*COMMON, *READING, TILES, *TALKING, "--board '1 2 3/4 0 5'"],
            [*CHOOSING, *SEARCHING, *TUNING, "--min-distance 2"],
        ),
        (f"{SMALL} --count 2 {SOLVER}", ["--min-distance 2", "--details d.json"], []),
        (f"{SMALL} --format csv {SOLVER}", ["--in .", "--file boards.txt"], []),
        (
            f"{SMALL} --algorithm greedy",
            [*CHOOSING[::3], "--skip-unsolvable", *SEARCHING, *TUNING[:2]],
            [*TALKING, "--timeout 0.001", *NO_READING, "--goal-test generation"],
        ),
        (f"--board {BOARD} -- sleep 0.5", ["--timeout 0.001", "--budget 0.001"], []),
        ("--size 2x4 --algorithm astar --max-nodes 1", ["--all"], []),
        (f"{SMALL} --algorithm dfs --count 40", ["--seed 5"], TUNING[:2]),
        ("--board '1 2 3/4 0 5' --algorithm bfs --max-nodes 1", ["--goal-test generation"], []),
        ("--board '2 1 3/4 5 0' --algorithm bfs --max-nodes 2", ["--no-parity-check"], []),
        (f"{SMALL} --algorithm bfs --max-distance 3", [], ["--no-parity-check", CHOOSING[4]]),
        (f"--board {BOARD} --stdin menu {SOLVER}", [], ["--board-format commas"]),
        (SMALL, ["--algorithm bfs"], []),
    ],
    "check-heuristic": [
        (
            f"{SMALL} --heuristic manhattan",
            [*COMMON, "--goal spiral"],
            [*NO_READING, TILES, "--board-format commas", "--timeout 0.001"],
        ),
        (WRITTEN_GOAL, ["--heuristic manhattan"], []),
        (
            f"{SMALL} --heuristic manhattan",
            ["--count 3", "--file boards.txt"],
            ["--seed 5", *NO_RECORDS],
        ),
        (f"{SMALL} --heuristic manhattan --count 3", ["--seed 5"], []),
        ("-f records.json --heuristic manhattan --format csv", NO_RECORDS, []),
        (f"{WRITTEN_GOAL} --heuristic manhattan", READING[1:], []),
        (f"{SMALL} -- sleep 0.5", ["--timeout 0.001"], []),
        (f"{SMALL} {SOLVER}", ["--board-format commas"], []),
    ],
    "verify": [("", COMMON, [*READING, TILES])],
    "tilebase-build": [
        (SMALL, ["--db other.db", "--goal spiral", "--size 2x2", "--force"], NO_READING),
        (WRITTEN_GOAL, [*NO_READING, "--repair"], []),
    ],
}

for reader, before, after in [
    *((name, "", "") for name in ["distance", "solve", "hint", "search"]),
    ("grade", "", "R"),
    ("apply", "", "R"),
    ("check-solver", "--board", "--algorithm bfs"),
]:
    RECORD = f"""{before} '{{"id": 1, "board": "1 2 3/4 0 5"}}' {after}"""
    CASES[reader].append((f"--format csv {RECORD}", ["--keep id"], []))
    CASES[reader].append((RECORD, ["--pairs", "--fields 2-10"], ["--keep id"]))

# These two bound the threads, and must change no result. test_check_solver.py sees jobs overlap.
BOUNDS = {"--threads", "--jobs"}

MALFORMED = {
    "--goal": "123456789",
    "--size": "3by3",
    "--db": "",
    "--board": "12",
    "--board-format": "xml",
    "--extract": "(",
    "--keep": "a,,b",
    **dict.fromkeys(["--order", "--distance", "--algorithms"], "banana"),
}
ANY_TEXT = {
    "--seed",
    "--blank",
    "--file",
    "--svg",
    "--tree",
    "--stdin",
    "--output-file",
    "--unsolvable-text",
    "--answer-field",
    "--answer-file",
    "--details",
}


def words_of(command, line, option=""):
    program = [command] if command == "tilebase-build" else ["tilebase", command]
    return [*program, *shlex.split(option), *shlex.split(line)]


def options_of(command):
    """Each option of --help, with whether it takes a value. Some are listed as of no effect."""
    text = run(*words_of(command, "--help")).stdout
    found = re.findall(r"^  (?:-\w, )?(--[a-z-]+)( \S)?", text, re.MULTILINE)
    return {name: bool(value) for name, value in found if name not in ["--help", "--version"]}


@pytest.fixture(scope="module")
def workplace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("options")
    build("--db", folder / "usual.db", "--size", "2x3")
    build("--db", folder / "other.db", "--size", "2x2")
    (folder / "boards.txt").write_text("1 2 3/4 0 5\n")
    (folder / "records.csv").write_text("board,goal\n1 2 3/4 0 5,1 2 3/4 5 0\n")
    (folder / "records.json").write_text('{"id": 7, "board": "1 2 3/4 0 5", "moves": "R"}\n')
    return folder


def observe(workplace, words):
    """Runs a command in a fresh folder. Gives all that it did, and apart from that its notes."""
    shutil.rmtree("here", ignore_errors=True)
    shutil.copytree(workplace, "here")
    there = {"cwd": "here", "env": {**os.environ, "TILEBASE_DB": "usual.db"}}
    result = run(*words, code=(0, 1, 2, 4), **there)
    notes = re.findall(r"^.*: (--[a-z-]+) has no effect .*\n", result.stderr, re.MULTILINE)
    printed = result.stdout + re.sub(r".* has no effect .*\n", "", result.stderr)
    # Times differ from run to run, and the command to run again repeats the options.
    steady = re.sub(r"[\d.]+ [um]?s\b|[\d.]+e-\d+|\d\.\d{3,}|tilebase check-solver.*", "", printed)
    files = {file.name: file.read_bytes() for file in Path("here").iterdir()}
    return (result.returncode, steady.split(), files), notes


@pytest.mark.parametrize("command", CASES)
def test_an_option_has_an_effect_or_is_named(command, workplace):
    for line, effective, ignored in CASES[command]:
        usual, notes = observe(workplace, words_of(command, line))
        assert notes == [], line
        for option in [*effective, *ignored]:
            outcome, notes = observe(workplace, words_of(command, line, option))
            name = option.split()[0]
            expected = (True, [name]) if option in ignored else (False, [])
            assert (outcome == usual, notes) == expected, (line, option)
    for bound in BOUNDS & set(options_of(command)):
        assert observe(workplace, words_of(command, line, f"{bound} 3")) == (usual, [])


@pytest.mark.parametrize("command", CASES)
def test_every_pair_has_a_case(command):
    effective = {option.split()[0] for _, options, _ in CASES[command] for option in options}
    ignored = {option.split()[0] for _, _, options in CASES[command] for option in options}
    assert effective | ignored | BOUNDS == set(options_of(command)) | BOUNDS
    listed = run(*words_of(command, "--help")).stdout.partition("with no effect on this command:")
    assert ignored - effective == set(re.findall(r"^  (--\S+)$", listed[2], re.MULTILINE))


@pytest.mark.parametrize("command", CASES)
def test_a_malformed_value_is_an_error_even_where_it_would_be_ignored(command, monkeypatch):
    monkeypatch.setenv("TILEBASE_DB", "absent.db")
    valued = {name for name, takes_value in options_of(command).items() if takes_value}
    for line, _, ignored in CASES[command][:2]:
        valued |= {option.split()[0] for option in ignored if " " in option}
        for name in valued - ANY_TEXT:
            value = shlex.quote(MALFORMED.get(name, "banana"))
            result = run(*words_of(command, line, f"{name} {value}"), code=2)
            assert result.stdout == "" and os.listdir() == []


def test_a_value_that_a_later_one_overrides_is_named():
    result = tilebase("distance", "283104765", "--goal", "blank-first", "--goal", "spiral")
    assert result.stdout == "4\n" and "--goal 'blank-first' has no effect" in result.stderr
    assert tilebase("distance", "283104765", "--goal", "spiral", "--goal", "spiral").stderr == ""
    assert lines("distance", "--size", "2x2", "--goal", "123456780", "--goal", "1230", "1203") == [
        "1"
    ]


@pytest.mark.parametrize(
    "words, content",
    [("search 123456708 --tree t.svg", "digraph"), ("solve 123456708 --svg t.png", "<svg")],
)
def test_a_misleading_extension_is_named(words, content):
    option, file = words.split()[-2:]
    assert option in tilebase(*words.split()).stderr and content in Path(file).read_text()


@pytest.mark.parametrize(
    "words, goals",
    [
        ("--size 2x3 --size 2x2", ["1 2 3/4 5 0", "1 2/3 0"]),
        ("--size 2x3 --size 2x2 --goal blank-first", ["0 1 2/3 4 5", "0 1/2 3"]),
        ("--size 2x3 --size 2x2 --goal 1023", ["1 0/2 3", "1 2 3/4 5 0"]),
    ],
)
def test_the_builder_stores_every_size(words, goals):
    build("--db", "new.db", *words.split())
    assert stored_goals("new.db") == goals


def test_a_value_may_look_like_anything():
    Path("boards.txt").write_text("123456708\n")
    assert lines("distance", "-fboards.txt") == ["1"]
    words = ["--board", "213456780", "--unsolvable-text", "-none-", "--", "echo", "-none-"]
    assert record("check-solver", *words)["passed"]
    build("--db", "stats", "--size", "2x2")
    assert lines("--db", "stats", "distance", "1 2/0 3") == ["1"]
    assert lines("distance", "--blank", "--", "1 2 3/4 5 6/7 -- 8") == ["1"]
    assert "did you mean --file?" in tilebase("distance", "-file", "boards.txt", code=2).stderr


def completions(*words):
    script = run(words[0], "--bash-completion").stdout
    call = f"COMP_WORDS=({shlex.join(words)}); COMP_CWORD={len(words) - 1}; _{words[0]}"
    return run("bash", "-c", f'{script}{call}; echo "${{COMPREPLY[@]}}"').stdout.split()


@pytest.mark.parametrize("command", CASES)
def test_completion_offers_the_options_that_can_have_an_effect(command):
    effective = {option.split()[0] for _, options, _ in CASES[command] for option in options}
    expected = effective | BOUNDS & set(options_of(command)) | {"--help", "--version"}
    assert set(completions(*words_of(command, "--"))) == expected


@pytest.mark.parametrize(
    "line, offered",
    [
        ("so", ["solve"]),
        ("--db stats so", ["solve"]),
        ("--db stats distance --m", ["--max-nodes"]),
        ("--db = stats distance --m", ["--max-nodes"]),
        ("search --algorithm id", ["ids", "idastar"]),
        ("search --algorithm = id", ["ids", "idastar"]),
        ("distance --format =", ["text", "json", "csv"]),
        ("distance -f -", []),
        ("check-solver -- python3 --", []),
    ],
)
def test_completion_follows_the_line(line, offered):
    assert completions("tilebase", *line.split()) == offered
