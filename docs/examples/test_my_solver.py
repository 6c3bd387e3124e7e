import subprocess
import sys


def test_the_solver_is_optimal():
    command = ["tilebase", "check-solver", "--stream", "--count", "300", "--", sys.executable, "adapter.py"]
    check = subprocess.run(command, capture_output=True, text=True)
    assert check.returncode == 0, check.stdout + check.stderr
