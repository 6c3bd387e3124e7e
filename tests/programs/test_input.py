import csv
import os
import re
import resource
import subprocess
from pathlib import Path

import pytest
from harness import DATA, ROOT, SANITIZED, build, lines, records, run, start, tilebase

# Other people's files are not part of the project.
COURSE_FILES = Path(os.environ.get("TILEBASE_COURSE_FILES", ROOT.parent / "shared/data"))


def cases(folder):
    if not folder.is_dir():
        pytest.skip(f"{folder.name} is absent")
    with open(folder / "expected.tsv", encoding="utf-8") as table:
        return [(folder / row["file"], row["options"].split(), row["distance"])
                for row in csv.DictReader(table, delimiter="\t")]


def check(file, options, expected):
    if expected.endswith(" | error"):
        result = tilebase("distance", *options, "-f", file, code=(0, 2))
        expected = "error:" if result.returncode else expected.removesuffix(" | error")
    result = tilebase("distance", *options, "-f", file, code=2 if "error" in expected else 0)
    if expected.startswith("error:"):
        assert result.stdout.split() == ["error"]
        assert re.search(re.escape(file.name) + r":\d+: ", result.stderr)
    else:
        assert result.stdout.split() == expected.split(), file


@pytest.mark.parametrize("folder", ["forms", "layouts", "misreads"])
def test_every_form(folder):
    for case in cases(DATA / folder):
        check(*case)


@pytest.mark.slow
@pytest.mark.parametrize("course", ["princeton", "school42"])
def test_course_files(course):
    found = cases(COURSE_FILES / course)
    build("--db", "4x4.db", "--size", "4x4", "--goal", "spiral" if course == "school42" else "blank-last")
    for file, options, expected in found:
        check(file, [*options, "--db", "4x4.db"], expected)


def test_a_bad_board_keeps_its_place():
    Path("a.txt").write_text("123456708\n123456788\n")
    first, bad, last = records("distance", "-f", "a.txt", "-f", "-", input="123456078", code=2)
    assert (first["distance"], last["distance"]) == (1, 2)
    assert bad == {"error": "a.txt:2: tile 8 appears twice, and the blank is missing"}
    assert "-f" in tilebase("distance", "a.txt", code=2).stderr


@pytest.mark.parametrize("text, advice", [
    ("Board,Wanted Board\n283104765,123804765", "--goal-field 'Wanted Board'"),
    ('{"start": "283104765", "target": "ULDR"}', "'ULDR' is neither"),
    ('{"position": "283104765"}', "--board-field position"),
    ("123456708\nNear the goal:\n123456078", "--goal"),
    ("1 2 3\n4 5 6\n7 8 0\n\n1 2 3\n4 5 0", "write 2x3"),
    ("np.array([[1, 4, 7], [2, 5, 8], [3, 6, 0]]).T", "--column-major"),
    ('name,board\nEasy,123456780\n",123456708\n",123456078', "quotes join lines 3 to 4"),
    *((header + "\n1,2,3,4,5,6,7,0,8" * 2, "--fields 1-9") for header in
      ["0,1,2,3,4,5,6,7,8", "\ufeff0;1;2;3;4;5;6;7;8\r", "\t".join(f'"{n}"' for n in range(9))])])
def test_what_may_be_another_puzzle_is_an_error_that_says_what_to_give(text, advice):
    Path("a.txt").write_text(text)
    assert advice in tilebase("distance", "-f", "a.txt", code=2).stderr
    tilebase("distance", input=text, code=2)


def test_a_smaller_grid_is_read_under_its_size():
    assert tilebase("distance", input="1 2 3\n4 5 6\n7 8 0\n\n2x3\n1 2 3\n4 0 5").stdout == "0\n1\n"


@pytest.mark.parametrize("data, words", [
    ("123456708\r\n".encode("utf-16") * 50, []), ("Übung\n123456708\n".encode("latin-1") * 50, []),
    (b"name,board\n" + b"Zo\xeb,123456708\n" * 50, ["--keep", "name", "--format", "json"])])
def test_a_file_that_is_not_utf8_gets_one_message(data, words):
    Path("a.txt").write_bytes(data)
    (message,) = tilebase("distance", "-f", "a.txt", *words, code=2).stderr.splitlines()
    assert "a.txt:" in message and "UTF-8" in message


@pytest.mark.parametrize("text", ["0,1,2,3,4,5,6,7,8\n", "0 1 2 3 4 5 6 7 8\n1 2 3 4 5 6 7 0 8",
                                  "1,2,3,4,5,6,7,0,8\n0,1,2,3,4,5,6,7,8\n1,2,3,4,5,6,7,0,8"])
def test_tiles_in_order_that_cannot_be_a_header_get_no_note(text):
    assert "header" not in tilebase("distance", input=text).stderr


def test_a_field_of_several_lines_gets_no_note():
    result = tilebase("distance", input='board,answer\n123456708,"First, think.\nThen, R"\n')
    assert (result.stdout, result.stderr) == ("1\n", "")


def test_a_stray_quote_loses_no_row():
    table = 'name,board\n"Easy" one,123456708\ntwo,123456078\n"hard, really",867254301\n'
    assert lines("distance", input=table) == ["1", "2", "31"]


def test_how_to_read_applies_to_a_typed_goal_and_not_to_what_is_printed():
    (answer,) = records("distance", "147259368", "--goal", "147258369", "--blank", 9, "--column-major")
    assert (answer["board"], answer["goal"]) == ("123456708", "123456780")


@pytest.mark.parametrize("options, question", [
    ([], "123456708\n"), ([], "1 2 3\n4 5 6\n7 0 8\n\n"), ([], "3\n1 2 3\n4 5 6\n7 0 8\n"),
    (["--size", "2x3"], "1 2 3\n4 0 5\n"), ([], '{"board": "123456708"}\n'),
    ([], "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15\n")])
def test_each_answer_is_out_before_the_next_board_comes(options, question):
    with start("tilebase", "distance", *options) as process:
        for _ in range(2):
            process.stdin.write(question)
            process.stdin.flush()
            assert process.stdout.readline() == "1\n"


def test_a_closed_pipe_is_quiet_and_a_full_disk_is_not():
    closed = run("bash", "-c", "yes 123456708 | tilebase distance | head -n 1; exit ${PIPESTATUS[1]}")
    assert (closed.stdout, closed.stderr) == ("1\n", "")
    assert "No space" in run("bash", "-c", "tilebase distance 123456708 > /dev/full", code=3).stderr


def in_100_megabytes():
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (100 << 20, 100 << 20))


@pytest.mark.parametrize("source, cause", [
    ("head -c 1G /dev/zero | tr '\\0' 1", "longer than"),
    ("cat /dev/zero", "longer than"),
    ("head -c 1M /dev/zero | tr '\\0' [", "nested"),
    ("head -c 30 /dev/zero | tr '\\0' [; yes '[1,2],' | head -n 2500000 | tr -d '\\n'; head -c 30 /dev/zero | tr '\\0' ]", "6 deep"),
    ("yes '{\"a\":'", "nested"),
    ("echo [; yes '1, 2, 3, 4, 5, 6, 7, 8, 0, 1, 2, 3, 4, 5, 6, 7, 8, 0,'", "brackets"),
    ("echo 'board,x'; echo '\"'; yes aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "quote"),
])
def test_endless_input_is_refused(source, cause):
    result = run("bash", "-c", f"({source}) | tilebase distance", code=2, preexec_fn=in_100_megabytes)
    assert cause in result.stderr and len(result.stderr) < 500


def test_a_long_batch_fits_in_little_memory():
    result = run("bash", "-c", "yes 867254301 | head -n 1000000 | tilebase solve --format json | uniq -c",
                 preexec_fn=in_100_megabytes)
    assert result.stdout.split()[0] == "1000000"


@pytest.mark.parametrize("words", [
    "sample --count 99999999999999999999", "sample --count -1", "sample --count 1.5abc", "sample --distance 9-3",
    "sample --distance 0-5000000000", "sample --size 4x4 --count 5000000000", "stats --size 99999x99999",
    "stats --threads 5000000000", "stats --threads 0", "compare --count 5000000000", "search 123456780 --order U9999999",
    "search 123456780 --tree t --tree-nodes 5000000000", "grade 123456780 U99999999999",
    "check-solver --timeout nan -- true", "check-solver --budget 1e999 -- true", "check-solver --jobs 100000 -- true",
    f"distance {'9' * 100000}", f"distance --{'x' * 100000}"], ids=lambda words: words[:40])
def test_absurd_options_are_refused(words):
    assert len(tilebase(*words.split(), code=2, preexec_fn=in_100_megabytes).stderr) < 500


def test_users_text_is_escaped_in_messages():
    result = subprocess.run([b"tilebase", b"distance", b"--format", b"json", b"-f", b'a"\x1b[2J\xff'],
                            capture_output=True, check=False)
    assert result.stdout.startswith(rb'{"error":"a\"\\x1b[2J\\xff: cannot be read')
    assert b"\x1b" not in result.stderr
    assert lines("distance", input="12345678\x1b[31m0", code=2) == ["error"]


def test_a_fault_in_a_nested_goal_names_both_goals():
    goal = '{"board": "123456780", "goal": "1 2/3 0"}'
    result = tilebase("distance", "123456708", "--size", "3x3", "--goal", goal, code=2)
    assert "the goal '1 2/3 0' is not a board: the board is 2x2, and should be 3x3, as --size says" in result.stderr


@pytest.mark.parametrize("words", [["stats"], ["compare"]])
def test_a_size_without_a_complete_table_is_refused_before_the_database_is_opened(words):
    assert "no complete table" in tilebase(*words, "--size", "4x4", "--db", "absent.db", code=2).stderr
