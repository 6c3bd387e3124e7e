"""The programs under test have the form of lib/tilebase/os that they are meant to have."""

import os

import pytest
from harness import BIN, POSIX_FORM, run

LINUX_CALLS = {"sched_getaffinity", "sync_file_range", "prctl", "madvise"}


def calls_of(program):
    """The names of the functions that it takes from shared libraries."""
    listed = run("nm", "--undefined-only", BIN / program).stdout
    return {name.split("@")[0] for name in listed.split()}


@pytest.mark.skipif(os.uname().sysname != "Linux", reason="only Linux has both forms")
def test_only_the_linux_form_makes_linux_calls():
    made = (calls_of("tilebase") | calls_of("tilebase-build")) & LINUX_CALLS
    assert made == (set() if POSIX_FORM else LINUX_CALLS)
