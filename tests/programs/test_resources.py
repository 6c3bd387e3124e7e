"""What the programs take of the machine."""

import os
import resource
import stat

import pytest
from harness import SANITIZED, build, lines, records


def in_100_megabytes():
    resource.setrlimit(resource.RLIMIT_AS, (100 << 20, 100 << 20))


@pytest.mark.skipif(SANITIZED, reason="sanitizers need the address space")
@pytest.mark.parametrize("size, source", [("4x4", "memory"), ("3x4", "database")])
def test_a_table_that_does_not_fit_is_done_without(size, source):
    build("--db", "large.db", "--size", size)
    boards = lines("sample", "--size", size, "--count", 30, "--seed", 4)
    tight = {"preexec_fn": in_100_megabytes}
    expected = [answer["distance"] for answer in records("distance", *boards, "--db", "large.db")]
    stored = records("solve", *boards, "--db", "large.db", "--threads", 2, **tight)
    assert [len(answer["moves"]) for answer in stored] == expected
    assert stored[-1]["source"] == source
    computed = records("solve", *boards, "--threads", 2, **tight)
    assert [len(answer["moves"]) for answer in computed] == expected


def test_the_data_folder_is_private_and_no_other_is_made_so(monkeypatch):
    def modes(*folders):
        return [stat.S_IMODE(os.stat(folder).st_mode) for folder in folders]

    monkeypatch.delenv("XDG_DATA_HOME")
    monkeypatch.setenv("HOME", os.getcwd())
    os.chmod(".", 0o755)
    build("--size", "2x2", umask=0o022)
    build("--size", "2x2", "--db", "course/a.db", umask=0o022)
    assert modes(".local", ".local/share", ".local/share/tilebase") == [0o700] * 3
    assert modes(".", "course") == [0o755] * 2
