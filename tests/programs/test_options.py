"""Every pair of a command and an option: the option changes something, or a note says otherwise."""

import os
import re
import shlex
import shutil
from pathlib import Path

import pytest
from harness import build, lines, record, run, stored_goals, tilebase
from option_cases import CASES

# These two bound the threads, and must change no result. test_check_solver.py sees jobs overlap.
BOUNDS = {"--threads", "--jobs"}

MALFORMED = {
    "--goal": "123456789",
    "--size": "3by3",
    "--db": "",
    "--board": "12",
    "--board-format": "xml",
    "--extract": "(",
    "--extract-nodes": "(",
    "--keep": "a,,b",
    "--env": "A=1",
    **dict.fromkeys(["--order", "--distance", "--algorithms"], "banana"),
}
ANY_TEXT = {
    "--board-field",
    "--goal-field",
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
    "--feedback",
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
    (folder / "mine.html").write_text("mine")
    (folder / "mine").write_text("R")
    (folder / "sub").mkdir()
    (folder / "sub.txt").write_text("mine")
    part = '[[part]]\nname = "a"\npoints = 1\n'
    for name, keys in {
        "one": "board = '1 5 2/4 0 3'\nrun = ['sh', '-c', 'echo {board} {goal} >> sent; echo URD']",
        "drawn": "size = '2x3'\ncount = 9\nrun = ['sh', '-c', 'echo {board} >> sent']",
        "seeded": "size = '2x3'\ncount = 9\nrun = ['true']",
        "nosy": "board = 123456708\nrun = ['sh', '-c', 'cat ../mine; echo $TILEBASE_DB']",
        "greedy": "board = 123456708\nrun = ['awk', 'BEGIN { while (n++ < 1e6) a[n] }']",
    }.items():
        (folder / f"{name}.toml").write_text(("seed = 1\n" * (name == "seeded")) + part + keys)
    (folder / "boards.txt").write_text("1 2 3/4 0 5\n")
    (folder / "records.csv").write_text("board,goal\n1 2 3/4 0 5,1 2 3/4 5 0\n")
    (folder / "records.json").write_text('{"id": 7, "board": "1 2 3/4 0 5", "moves": "R"}\n')
    return folder


def observe(workplace, words):
    """Runs a command in a fresh folder. Gives all that it did, and apart from that its notes."""
    shutil.rmtree("here", ignore_errors=True)
    shutil.copytree(workplace, "here")
    there = {"cwd": "here", "env": {**os.environ, "TILEBASE_DB": "usual.db"}}
    result = run(*words, code=(0, 1, 2, 3, 4), **there)
    notes = re.findall(r"^.*: (--[a-z-]+) has no effect .*\n", result.stderr, re.MULTILINE)
    printed = result.stdout + re.sub(r".* has no effect .*\n", "", result.stderr)
    # Times differ from run to run, and the command to run again repeats the options.
    steady = re.sub(r"[\d.]+ [um]?s\b|[\d.]+e-\d+|\d\.\d{3,}|tilebase check-solver.*", "", printed)
    files = {file.name: file.read_bytes() for file in Path("here").rglob("*") if file.is_file()}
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
        ("--db stats distance --ma", ["--max-nodes"]),
        ("--db = stats distance --ma", ["--max-nodes"]),
        ("search --algorithm id", ["ids", "idastar"]),
        ("search --algorithm = id", ["ids", "idastar"]),
        ("distance --format =", ["text", "json", "csv"]),
        ("distance -f -", []),
        ("check-solver -- python3 --", []),
    ],
)
def test_completion_follows_the_line(line, offered):
    assert completions("tilebase", *line.split()) == offered
