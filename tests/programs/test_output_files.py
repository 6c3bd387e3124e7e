"""An output file appears whole or not at all, and replaces nothing of the user's."""

import os
import resource
import signal
from pathlib import Path

import pytest
from harness import UNPRIVILEGED, run, start, tilebase, wait_until

WRITERS = {
    "solve 123456708 --svg": "a.svg",
    "stats --size 2x2 --svg": "a.svg",
    "compare --distance 2 --count 1 --svg": "a.svg",
    "search 123456708 --tree": "a.dot",
    "check-solver --count 3 --algorithm bfs --jobs 1 --details": "a.jsonl",
    "export --size 2x2": "index.html",
    "export --size 2x3": "a.mjs",
}
THEIRS = {
    ".svg": '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">\n<title>Mine</title>',
    ".dot": "digraph search {\n  a -> b\n}\n",
    ".jsonl": '{"name":"mine","board":"123456780"}\n',
    ".html": "<!doctype html>\n<title>Sliding-tile explorer</title>",
    ".mjs": "// This module is mine.\n",
}


@pytest.mark.parametrize("words, name", WRITERS.items())
def test_only_an_empty_file_or_our_own_is_replaced(words, name):
    file, command = Path(name), [*words.split(), name]
    file.touch(0o640)
    tilebase(*command)
    start_of_ours = file.read_text()[:30]
    file.write_text(file.read_text() + "older")
    tilebase(*command)
    assert not file.read_text().endswith("older") and file.stat().st_mode & 0o777 == 0o640
    file.write_text(THEIRS[file.suffix])
    refusal = tilebase(*command, code=3)
    assert "--force" in refusal.stderr and refusal.stdout == ""
    assert file.read_text() == THEIRS[file.suffix]
    tilebase(*command, "--force")
    assert file.read_text()[:30] == start_of_ours and os.listdir() == [name]


@pytest.mark.parametrize("name", ["", ".", "absent/a.svg", "new/"])
def test_a_name_that_cannot_be_written_is_refused_before_the_work(name):
    assert tilebase("stats", "--svg", name, code=3).stdout == "" and os.listdir() == []


def test_our_output_of_another_kind_is_not_replaced():
    tilebase("search", "123456708", "--tree", "out")
    tilebase("solve", "123456708", "--svg", "out", code=3)
    assert Path("out").read_text().startswith("digraph")


@pytest.mark.parametrize(
    "words",
    [
        "search 123456708 --tree x.svg",
        "solve 123456708 --svg x.PNG",
        "stats --svg x.html --force",
        "check-solver --algorithm bfs --details x.csv",
    ],
)
def test_an_extension_of_another_format_is_bad_usage(words):
    assert "ends in" in tilebase(*words.split(), code=2).stderr and os.listdir() == []


@pytest.mark.parametrize("force", [[], ["--force"]])
def test_the_solver_is_never_replaced(force):
    Path("solver.sh").write_text("echo 0")
    tilebase("check-solver", "--details", "solver.sh", *force, "--", "sh", "solver.sh", code=3)
    assert Path("solver.sh").read_text() == "echo 0"


def test_a_run_that_does_not_end_leaves_the_old_file():
    details = ["check-solver", "--count", 3, "--details", "d.jsonl"]
    tilebase(*details, "--algorithm", "bfs")
    old = Path("d.jsonl").read_text()
    tilebase(*details, "--", "./absent", code=2)
    stalls = "[ -e once ] && touch twice && sleep 100; touch once; echo 0"
    with start("tilebase", *details, "--", "sh", "-c", stalls) as process:
        wait_until(Path("twice").exists)
        process.send_signal(signal.SIGKILL)
    assert Path("d.jsonl").read_text() == old
    assert sorted(os.listdir()) == ["d.jsonl", "once", "twice"]


def test_a_write_that_fails_leaves_the_old_file():
    def with_small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    tilebase("export", "a.html", "--size", "2x2")
    old = Path("a.html").read_text()
    assert "too large" in tilebase("export", "a.html", code=3, preexec_fn=with_small_files).stderr
    os.chmod("a.html", 0o444)
    assert "denied" in run(*UNPRIVILEGED, "tilebase", "export", "a.html", code=3).stderr
    assert Path("a.html").read_text() == old and os.listdir() == ["a.html"]


def test_a_link_stays_a_link_and_a_stream_a_stream():
    os.symlink("real.svg", "link.svg")
    tilebase("solve", "123456708", "--svg", "link.svg", umask=0o022)
    assert Path("link.svg").is_symlink() and os.stat("real.svg").st_mode & 0o777 == 0o644
    picture = Path("real.svg").read_text()
    assert tilebase("solve", "123456708", "--svg", "/dev/stderr").stderr == picture
    run("sh", "-c", "echo log > log; tilebase solve 123456708 --svg /dev/fd/3 3>> log")
    assert Path("log").read_text() == "log\n" + picture
    run("sh", "-c", "tilebase solve 123456708 --svg both > both")
    assert Path("both").read_text().startswith(picture + "1 move")
