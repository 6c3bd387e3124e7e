"""Runs the two programs as their users do."""

import json
import os
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests/data"
BUILD = Path(os.environ.get("TILEBASE_BUILD", ROOT / "build"))
BIN = BUILD / "bin" / os.environ.get("TILEBASE_OS", "")
POSIX_FORM = BIN.name == "posix" or os.uname().sysname != "Linux"
CMAKE_CACHE = (BUILD / "CMakeCache.txt").read_text()

# Sanitizers reserve terabytes of address space, so limits on memory cannot be tried under them.
SANITIZED = "-fsanitize" in CMAKE_CACHE


def run(*words, code=0, input="", **options):
    """`code` is the exit code expected, or a tuple of those that will do."""
    result = subprocess.run(
        [str(word) for word in words], input=input, capture_output=True, text=True,
        errors="replace", timeout=600, check=False, **options)
    allowed = code if isinstance(code, tuple) else (code,)
    assert result.returncode in allowed, (result.returncode, result.stdout[-2000:], result.stderr)
    return result


def tilebase(*words, **options):
    return run("tilebase", *words, **options)


def build(*words, **options):
    return run("tilebase-build", *words, **options)


def lines(*words, **options):
    return tilebase(*words, **options).stdout.splitlines()


def records(command, *words, **options):
    return [json.loads(line) for line in lines(command, "--format", "json", *words, **options)]


def record(*words, **options):
    (only,) = records(*words, **options)
    return only


def start(*words, **options):
    pipe = subprocess.PIPE
    return subprocess.Popen([str(word) for word in words], stdin=pipe, stdout=pipe, stderr=pipe, text=True, **options)


def sql(database, statement, *parameters):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return connection.execute(statement, parameters).fetchall()


def stored_goals(database):
    return [table["goal"] for table in record("verify", "--db", database)["tables"]]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)
