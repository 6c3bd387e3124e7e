"""Runs the programs, whose answers the package's must equal, and other Python processes."""

import json
import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# Its distance is 72, and proving that takes seconds.
HARD = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0"


def run(*words, code=0, **options):
    result = subprocess.run(
        list(map(str, words)), capture_output=True, text=True, timeout=60, check=False, **options
    )
    assert result.returncode in (code if isinstance(code, tuple) else [code]), (
        result.stdout + result.stderr
    )
    return result


def printed(*words, **options):
    return run("tilebase", *words, **options).stdout


def record(command, *words, **options):
    return json.loads(printed(command, "--format", "json", *words, **options))


def python(program, **options):
    """Runs the program from a file, as multiprocessing and tracebacks need."""
    Path("program.py").write_text(textwrap.dedent(program))
    return run(sys.executable, "program.py", **options)
