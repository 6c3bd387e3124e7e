"""Runs the two programs as their users do."""

import ctypes
import json
import os
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests/data"
BUILD = Path(os.environ.get("TILEBASE_BUILD", ROOT / "build"))
BIN = BUILD / "bin" / os.environ.get("TILEBASE_OS", "")
POSIX_FORM = BIN.name == "posix" or os.uname().sysname != "Linux"
CMAKE_CACHE = (BUILD / "CMakeCache.txt").read_text()
HAS_CLIENTS = "TILEBASE_PYTHON:BOOL=ON" in CMAKE_CACHE and "TILEBASE_SQL:BOOL=ON" in CMAKE_CACHE

# Sanitizers reserve terabytes of address space, so limits on memory cannot be tried under them.
SANITIZED = "-fsanitize" in CMAKE_CACHE
CAN_PRELOAD = os.uname().sysname == "Linux" and not SANITIZED

# Words to put before a command. Root keeps its name, since the programs' libraries may be in its
# home, and loses its power to write anywhere.
UNPRIVILEGED = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []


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


def checksum(seed_text, number, data):
    """That of a chunk, as db/README.md gives it."""
    xxhash = ctypes.CDLL("libxxhash.so.0")
    xxhash.XXH3_64bits_withSeed.restype = ctypes.c_int64
    xxhash.XXH3_64bits_withSeed.argtypes = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_int64]
    seed = xxhash.XXH3_64bits_withSeed(seed_text.encode(), len(seed_text), 0) + number
    return xxhash.XXH3_64bits_withSeed(data, len(data), seed)


def preloaded(library, **settings):
    """An environment in which programs load this library of ours first."""
    # LD_PRELOAD cannot hold a path with a space, so the folder is given apart.
    loader = {"LD_PRELOAD": f"lib{library}.so", "LD_LIBRARY_PATH": str(BUILD / "tests/programs")}
    return {**os.environ, **loader, **settings}


@contextmanager
def read_only(*paths):
    modes = {path: os.stat(path).st_mode for path in paths}
    for path in paths:
        os.chmod(path, 0o555)
    try:
        yield
    finally:
        for path, mode in modes.items():
            os.chmod(path, mode)


def state_of(id):
    """Linux's letter for a process: T if it is suspended, and Z if it has ended and is still listed."""
    return Path("/proc", id, "stat").read_text().rpartition(") ")[2][0]


def is_running(id):
    try:
        os.kill(int(id), 0)
        return not Path("/proc/self").exists() or state_of(id) != "Z"
    except (ProcessLookupError, FileNotFoundError):
        return False


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)
