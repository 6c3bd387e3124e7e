"""Each recipe in the docs must fail every faulty solver of tests/helpers, and pass a right one."""

import csv
import json
import os
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import BUILD, ROOT, lines, run

pytestmark = pytest.mark.slow

EXAMPLES = ROOT / "docs/examples"
FAULTY_SOLVER = BUILD / "bin/faulty_solver"

# The recipes try the same boards, and some of the solvers are slow, so each answer is kept.
PYTHON_SOLVER = """
from pathlib import Path
from subprocess import PIPE, Popen

solver = Popen([{program!r}, "{number}"], stdin=PIPE, stdout=PIPE, text=True)

def solve(tiles):
    board = "".join(map(str, tiles))
    kept = Path({answers!r}, "{number}-" + board)
    if not kept.exists():
        print(board, file=solver.stdin, flush=True)
        kept.write_text(solver.stdout.readline().strip())
    return None if kept.read_text() == "unsolvable" else kept.read_text()
"""

CPP_SOLVER = """
#include <cstdlib>
#include <fstream>
#include <optional>
#include <string>

inline std::optional<std::string> solve(const std::string& board) {
  std::string moves;
  if (std::ifstream kept(std::getenv("ANSWERS") + board); !kept) {
    std::abort();
  } else {
    kept >> moves;
  }
  return moves == "unsolvable" ? std::nullopt : std::optional(moves);
}
"""


def recipe(marker):
    """Gives the one command in the manual that holds the marker."""
    pages = [ROOT / f"docs/{name}.md" for name in ["checking", "grading"]]
    text = "".join(page.read_text() for page in pages).replace("\\\n", "")
    (command,) = re.findall(rf"^(?:\$| +-) (tilebase .*{marker}.*)$", text, re.MULTILINE)
    return command


@pytest.fixture(scope="module")
def graded_class(tmp_path_factory, data_home):
    """A folder with a submission for each fault, and a right one, after the class's recipe."""
    folder = tmp_path_factory.mktemp("class")
    causes = run(FAULTY_SOLVER).stdout.split()
    assert len(causes) == 13
    tried = range(0, len(causes), 6 if os.environ.get("CI") else 1)  # CI has time for three.
    for name in [*tried, "right"]:
        submission = shutil.copytree(EXAMPLES, folder / "submissions" / str(name))
        shutil.copy(submission / "adapter.py", submission / "solver.py")
        if name != "right":
            (submission / "answers").mkdir()
            settings = {"program": str(FAULTY_SOLVER), "answers": str(submission / "answers")}
            (submission / "my_solver.py").write_text(PYTHON_SOLVER.format(number=name, **settings))
    seeded = recipe("submissions/[*] .*csv").replace(" -- ", " --seed 1 -- ")
    command = f"export XDG_DATA_HOME={data_home}; {seeded}"
    run("bash", "-c", command, cwd=folder, code=1)
    yield folder, {**{str(number): causes[number] for number in tried}, "right": None}
    shutil.rmtree(folder)


def test_a_class_to_a_spreadsheet(graded_class):
    folder, causes = graded_class
    with open(folder / "grades.csv") as grades:
        rows = {Path(row["name"]).name: row for row in csv.DictReader(grades)}
    assert {name: (json.loads(row["causes"]) or [None])[0] for name, row in rows.items()} == causes
    assert [name for name, row in rows.items() if row["passed"] == "true"] == ["right"]


def test_a_ci_job_with_junit(graded_class):
    folder, causes = graded_class
    for name, cause in causes.items():
        there = folder / "submissions" / name
        run("bash", "-c", recipe("junit"), cwd=there, code=1 if cause else 0)
        failures = ElementTree.parse(there / "tilebase.xml").iter("failure")
        assert [failure.get("type") for failure in failures] == [cause] * bool(cause)


def test_pytest(graded_class):
    folder, causes = graded_class
    for name, cause in causes.items():
        there = folder / "submissions" / name
        printed = run("pytest", "-q", "test_my_solver.py", cwd=there, code=1 if cause else 0).stdout
        assert (f"Cause: {cause}" if cause else "1 passed") in printed


def test_a_models_answers(graded_class):
    folder, causes = graded_class
    for name in set(causes) - {"right"}:
        with open("answers.jsonl", "w") as answers:
            for kept in folder.glob(f"submissions/{name}/answers/*"):
                response = f"Up looks good.\nAnswer: [{kept.read_text()}]"
                row = {"id": kept.name, "board": kept.name[-9:], "response": response}
                print(json.dumps(row), file=answers)
        counts = run("bash", "-c", recipe("answers.jsonl .*csv"), code=1).stderr
        assert "unreadable" not in counts, name
    Path("answers.jsonl").write_text("\n".join(lines("sample", "--format", "json")))
    run("bash", "-c", recipe("answers.jsonl .*csv"))


def test_googletest(graded_class, tmp_path):
    folder, causes = graded_class
    shutil.copytree(EXAMPLES, "source")
    Path("source/my_solver.hpp").write_text(CPP_SOLVER)
    run("cmake", "--install", BUILD, "--prefix", "installed")
    run("cmake", "-S", "source", "-B", "built", f"-DCMAKE_PREFIX_PATH={tmp_path}/installed")
    run("cmake", "--build", "built")
    for name in set(causes) - {"right"}:
        answers = f"ANSWERS={folder}/submissions/{name}/answers/{name}-"
        printed = run("env", answers, "built/my_tests", "--gtest_filter=MySolver.*", code=1).stdout
        assert f"Cause: {causes[name]}" in printed
