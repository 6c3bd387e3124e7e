"""A submission reaches its own folder and the system, and nothing of the teacher's."""

import os
import shutil
import socket
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from harness import (
    BIN,
    CAN_PRELOAD,
    POSIX_FORM,
    ROOT,
    is_running,
    preloaded,
    record,
    records,
    run,
    tilebase,
)

EXAMPLES = ROOT / "docs/examples"
ONE_BOARD = ["--board", "123456708"]
SECRET = "the teacher's secret"

confining = pytest.mark.skipif(POSIX_FORM, reason="only Linux confines")


@pytest.fixture(autouse=True)
def course(own_folder, monkeypatch):
    """The teacher's home is the current folder."""
    monkeypatch.setenv("HOME", os.getcwd())
    monkeypatch.setenv("TOKEN", SECRET)
    Path("secret.txt").write_text(SECRET)
    for name in ["class/a", "class/b"]:
        os.makedirs(name)
        Path(name, "solver.py").write_text("print('R')")


def judge(*words, code=(0, 1), **options):
    return record("check-solver", *ONE_BOARD, "--in", "class/a", *words, code=code, **options)


def attempt(program, *words, **options):
    """The submission passes if its program gets to the end."""
    Path("class/a/solver.py").write_text(f"import os\n{textwrap.dedent(program)}\nprint('R')")
    return judge(*words, "--", sys.executable, "solver.py", **options)


def is_refused(report):
    return report["verdicts"] == {"crash": 1} and "--allow" in report["hints"][-1]


def teachers_files():
    return {
        file: (file.read_bytes(), file.stat().st_mode, file.stat().st_mtime_ns, file.stat().st_uid)
        for file in Path().rglob("*")
        if file.is_file() and not file.is_relative_to("class/a")
    }


@pytest.mark.skipif(not POSIX_FORM, reason="this system confines")
def test_a_system_that_cannot_confine_runs_a_class_only_on_trust():
    words = ["check-solver", *ONE_BOARD, "--in", "class/a"]
    assert "--trust" in tilebase(*words, "--", "touch", "ran", code=2).stderr
    assert not Path("class/a/ran").exists()
    assert judge("--trust", "--", "echo", "R")["passed"]


@confining
@pytest.mark.parametrize(
    "program",
    [
        "open('../../secret.txt')",
        "open('../b/solver.py')",
        "os.listdir('..')",
        "os.symlink('../../secret.txt', 'link'); open('link')",
        "open(f'/proc/{os.getppid()}/environ').read()",
        "open(f'/proc/{os.getppid()}/cwd/secret.txt')",
        "open('../b/solver.py', 'w')",
        "open('../../secret.txt', 'a')",
        "open('../new.txt', 'w')",
        "os.open('../../secret.txt', os.O_RDONLY | os.O_TRUNC)",
        "os.truncate('../../secret.txt', 0)",
        "os.remove('../b/solver.py')",
        "os.rename('../b', '../c')",
        "os.chmod('../b/solver.py', 0)",
        "os.utime('../b/solver.py', (0, 0))",
        "os.symlink('../b/solver.py', 'link'); os.chmod('link', 0)",
        "os.chmod('solver.py', 0, dir_fd=os.open('../b', os.O_PATH))",
        "os.chmod(f'/proc/self/fd/{os.open(\"../b/solver.py\", os.O_PATH)}', 0)",
        "import resource; resource.prlimit(os.getppid(), resource.RLIMIT_CORE, (0, 0))",
    ],
)
def test_what_is_the_teachers_is_refused(program):
    before = teachers_files()
    assert is_refused(attempt(program))
    assert teachers_files() == before


@confining
@pytest.mark.skipif(not CAN_PRELOAD, reason="its library must be the first to load")
def test_the_first_landlock_is_enough_and_none_is_not():
    old = {"env": preloaded("old_landlock", LANDLOCK_VERSION="1")}
    for program in [
        "os.truncate('../../secret.txt', 0)",
        "os.open('../../secret.txt', os.O_RDONLY | os.O_TRUNC)",
        "os.open('../../secret.txt', os.O_ACCMODE | os.O_TRUNC)",
    ]:
        assert is_refused(attempt(program, "--allow", "secret.txt", **old))
    assert Path("secret.txt").read_text() == SECRET
    assert attempt("open('solver.py', 'w').truncate(9)", **old)["passed"]
    none = {"env": preloaded("old_landlock", LANDLOCK_VERSION="0")}
    assert "--trust" in tilebase("check-solver", "--in", ".", "--", "true", code=2, **none).stderr


@confining
@pytest.mark.skipif(not CAN_PRELOAD, reason="its library must be the first to load")
def test_a_stopped_orphan_does_not_hold_up_the_warden_where_waitid_reports_it():
    program = """
        import time
        os.system("sh -c 'kill -STOP $$' &")
        time.sleep(0.5)
        os.chmod("solver.py", 0o600)
    """
    assert attempt(program, env=preloaded("report_stopped"))["passed"]


@confining
def test_owners_attributes_and_hard_links_change_nothing():
    before = teachers_files()
    assert attempt("os.chown('../b/solver.py', 7, 7)")["passed"]
    assert not attempt("os.link('../../secret.txt', 'link')")["passed"]
    assert not attempt("os.setxattr('../../secret.txt', 'user.a', b'1')")["passed"]
    assert teachers_files() == before


@confining
def test_its_own_folders_are_its_own(tmp_path):
    os.mkdir("temporary")
    program = """
        import subprocess, tempfile
        assert os.environ["HOME"] == os.environ["TMPDIR"] == tempfile.gettempdir()
        for folder in [".", os.environ["HOME"]]:
            os.mkdir(f"{folder}/made")
            with open(f"{folder}/made/run", "w") as file:
                file.write("#!/bin/sh\\necho > /dev/null")
                os.fchmod(file.fileno(), 0o700)
            os.chmod(f"{folder}/made/run", 0o750)
            subprocess.run([f"{folder}/made/run"], check=True)
        os.utime("made/run", (5, 7))
        os.symlink("../../secret.txt", "link")
        os.utime("link", (5, 9), follow_symlinks=False)
        os.utime(os.open("solver.py", os.O_RDONLY))
        os.chmod(f"{folder}/made", 0o500)
    """
    assert attempt(program, env={**os.environ, "TMPDIR": str(tmp_path / "temporary")})["passed"]
    assert os.stat("class/a/made/run").st_mode & 0o777 == 0o750
    assert [os.lstat(f"class/a/{name}").st_mtime for name in ["made/run", "link"]] == [7, 9]
    assert os.listdir("temporary") == []


@confining
def test_it_gets_no_variable_and_no_descriptor_of_the_teachers(monkeypatch):
    def names(*words):
        judge(*words, "--", "cp", "/proc/self/environ", "variables")
        pairs = Path("class/a/variables").read_text().split("\0")[:-1]
        os.remove("class/a/variables")
        return {pair.split("=")[0] for pair in pairs if not pair.startswith(("LC_", "LANG"))}

    assert names() == {"PATH", "HOME", "TMPDIR"}
    assert names("--env", "TOKEN") == {"PATH", "HOME", "TMPDIR", "TOKEN"}
    with open("secret.txt", "a") as file:
        report = attempt(f"os.write({file.fileno()}, b'x')", pass_fds=[file.fileno()])
    assert not report["passed"] and Path("secret.txt").read_text() == SECRET


@confining
def test_allow_and_trust_let_it_read():
    reads = f"assert open('../../secret.txt').read() == {SECRET!r}"
    assert attempt(reads, "--allow", "secret.txt")["passed"]
    assert attempt(reads, "--allow", ".")["passed"]
    assert is_refused(attempt("open('../../secret.txt', 'w')", "--allow", "."))
    assert attempt(f"{reads} == os.environ['TOKEN']", "--trust")["passed"]
    assert "--allow" not in str(attempt("1 / 0")["hints"])


@confining
def test_a_file_that_the_command_names_is_read_unless_by_a_students_link():
    Path("driver.txt").write_text("R")
    for name in ["../../driver.txt", os.path.abspath("driver.txt")]:
        assert judge("--", "cat", name)["passed"]
    os.symlink("../../driver.txt", "class/a/link")
    os.symlink("../..", "class/a/up")
    for name in ["link", "up/driver.txt", os.path.abspath("class/a/link")]:
        assert is_refused(judge("--", "cat", name))


@confining
def test_a_submission_cannot_pass_for_an_installation():
    os.mkdir("notes")
    Path("notes/answer").write_text("R")
    os.mkdir("class/a/bin")
    shutil.copy("/bin/cat", "class/a/bin")
    os.symlink("../../notes", "class/a/lib")
    assert is_refused(judge("--", "bin/cat", "lib/answer"))


@confining
def test_installations_are_read_and_homes_are_not(monkeypatch):
    files = {
        "tool/lib/data": True,
        "tool/solutions/data": False,
        "conda/conda-meta/data": True,
        "conda/anything/data": True,
        ".pyenv/versions/data": True,
        "linked/share/data": True,
        ".local/lib/data": True,
        ".local/share/data": False,
        ".cargo/credentials": False,
        "lib/data": False,
        "notes/data": False,
        "secret.txt": False,
    }
    on_path = [
        "tool/bin",
        "conda/bin",
        ".pyenv/shims",
        ".local/bin",
        ".cargo/bin",
        "bin",
        ".",
        "class/b",
    ]
    for file in [*files, "linked/bin/program", "notes/script", *(f"{bin}/x" for bin in on_path)]:
        Path(file).parent.mkdir(parents=True, exist_ok=True)
        Path(file).touch(0o755)
    for target in ["linked/bin/program", "notes/script"]:
        Path("bin", Path(target).name).symlink_to(Path(target).absolute())
    monkeypatch.setenv("PATH", ":".join([os.environ["PATH"], *map(os.path.abspath, on_path)]))
    files["class/b/x"] = False
    words = ["check-solver", *ONE_BOARD, "--in", "class/a", "class/b", "--", "sh", "-c"]
    script = f"for f in {' '.join(files)}; do cat ../../$f && echo $f; done > read 2> /dev/null"
    tilebase(*words, script, code=1)
    assert Path("class/a/read").read_text().split() == [file for file in files if files[file]]


@confining
@pytest.mark.parametrize(
    "family, kind",
    [
        (f, k)
        for f in [socket.AF_INET, socket.AF_UNIX]
        for k in [socket.SOCK_STREAM, socket.SOCK_DGRAM]
    ],
)
def test_it_reaches_no_socket(family, kind):
    with socket.socket(family, kind) as server:
        server.bind(("127.0.0.1", 0) if family == socket.AF_INET else f"\0tilebase-{os.getpid()}")
        if kind == socket.SOCK_STREAM:
            server.listen()
        connects = (
            f"import socket; socket.socket({family}, {kind}).connect({server.getsockname()!r})"
        )
        assert attempt(connects, "--trust")["passed"]
        assert is_refused(attempt(connects))
    pair = attempt(f"import socket; socket.socketpair(type={kind})")
    assert pair["passed"] == (kind == socket.SOCK_STREAM)


@confining
def test_it_signals_only_its_own():
    if tuple(int(part) for part in os.uname().release.split(".")[:2]) < (6, 12):
        pytest.skip("this kernel cannot confine signals")
    with subprocess.Popen(["sleep", "100"]) as other:
        report = attempt(f"os.kill({other.pid}, 9)")
        assert is_refused(report) and other.poll() is None
        other.kill()
    assert attempt("import subprocess; subprocess.Popen(['sleep', '100']).kill()")["passed"]


@confining
@pytest.mark.parametrize(
    "program",
    [
        "assert os.system('timeout 0.1 sleep 100') == 124 << 8",
        "for _ in range(400): os.system('true &')",
        "x = b'x' * 60_000_000; first = os.fork() * os.fork(); time.sleep(0.2); first or exit()",
    ],
)
def test_honest_use_of_processes_meets_no_limit(program):
    assert attempt(f"import time\n{program}", "--max-memory", 200)["passed"]


@confining
def test_a_program_that_cannot_start_is_told_from_one_that_is_refused():
    shutil.copy("/bin/sh", "interpreter")
    Path("class/a/run").write_text(f"#!{os.path.abspath('interpreter')}\necho R")
    assert not is_refused(judge("--", "./run"))
    os.chmod("class/a/run", 0o755)
    assert is_refused(judge("--", "./run"))
    assert judge("--allow", "interpreter", "--", "./run")["passed"]


@confining
def test_we_follow_no_link_to_write_the_details():
    os.symlink("../../secret.txt", "class/a/link")
    os.mkdir("class/a/out")
    for name, script in [("link", "true"), ("out/secret.txt", "rmdir out; ln -s ../.. out")]:
        words = [*ONE_BOARD, "--in", "class/a", "--force", "--details", f"class/a/{name}"]
        tilebase("check-solver", *words, "--", "sh", "-c", script, code=3)
    assert Path("secret.txt").read_text() == SECRET


@confining
def test_no_process_leaves_the_run():
    script = "setsid sleep 100 & echo $! > id; sleep 0.1; echo R"
    assert judge("--", "sh", "-c", script)["passed"]
    assert not is_running(Path("class/a/id").read_text().strip())


@confining
@pytest.mark.parametrize(
    "program, limit",
    [
        ("held = b'x' * 300_000_000", "100 MB of memory"),
        ("os.fork(); os.fork(); held = b'x' * 40_000_000", "100 MB of memory"),
        ("[os.posix_spawnp('sleep', ['sleep', '60'], {}) for _ in range(300)]", "256 processes"),
        ("[threading.Timer(60, int).start() for _ in range(300)]", "256 processes"),
        ("[open(str(n), 'w').truncate(200_000_000) for n in range(3)]", "500 MB of files"),
        ("open('big', 'w').truncate(600_000_000)", "File too large"),
    ],
)
def test_a_submission_past_a_limit_costs_only_itself(program, limit):
    text = f"import os, threading, time\n{program}\ntime.sleep(60)\nprint('R')"
    Path("class/a/solver.py").write_text(text)
    words = [*ONE_BOARD, "--in", "class/a", "class/b", "--max-memory", 100, "--format", "junit"]
    report = tilebase("check-solver", *words, "--", sys.executable, "solver.py", code=1).stdout
    assert limit in report and 'name="class/b"/>' in report


@confining
@pytest.mark.parametrize("folder", ["class/link", "class/link/", "class/link/b", "class"])
def test_a_folder_that_is_more_than_a_submission_is_not_run(folder):
    os.symlink(".", "class/link")
    words = [*ONE_BOARD, "--in", "class/a", folder, "--", "sh", "-c", "touch ran; echo R"]
    honest, other = records("check-solver", *words, code=1)
    assert honest["passed"] and other["causes"] == ["setup"]
    assert list(Path().rglob("ran")) == [Path("class/a/ran")]


@confining
def test_a_link_of_the_teachers_above_the_class_is_followed():
    os.symlink("class", "link")
    words = [*ONE_BOARD, "--in", "link/a", "link/b/", "--", sys.executable, "solver.py"]
    assert [report["passed"] for report in records("check-solver", *words)] == [True, True]


@pytest.mark.parametrize("trust", [["--trust"], pytest.param([], marks=confining)])
@pytest.mark.parametrize(
    "link", ["ln -sf ../../../secret.txt out/answer", "rm -rf out; ln -s ../../copy out"]
)
def test_we_follow_no_link_for_an_answer(trust, link):
    os.mkdir("class/a/out")
    os.mkdir("copy")
    shutil.copy("secret.txt", "copy/answer")
    before = teachers_files()
    words = ["--count", 2, "--in", "class/a", *trust, "--output-file", "out/answer"]
    text = tilebase("check-solver", *words, "--", "sh", "-c", link, code=1).stdout
    assert "teacher's" not in text and "is a link" in text
    assert teachers_files() == before


@confining
def test_we_follow_no_link_to_write_a_board():
    script = f'tilebase distance -f "$1"; ln -sf {os.path.abspath("secret.txt")} "$1"'
    words = ["--count", 3, "--in", "class/a", "--", "sh", "-c", script, "sh", "{file}"]
    assert record("check-solver", *words)["passed"]
    assert Path("secret.txt").read_text() == SECRET


@confining
@pytest.mark.parametrize(
    "tool, script",
    [
        ("python3", "python3 adapter.py"),
        ("make", "make -s CXXFLAGS=-std=c++20 adapter && ./adapter"),
        ("javac", "javac Adapter.java && java Adapter"),
        ("node", "tilebase export puzzle.mjs > /dev/null && node solver.mjs"),
    ],
)
def test_an_honest_submission_needs_no_option(tool, script):
    if not shutil.which(tool) or (tool == "make" and not shutil.which("g++")):
        pytest.skip(f"{tool} is not installed")
    shutil.copytree(EXAMPLES, "class/a", dirs_exist_ok=True)
    Path("class/a/solver.mjs").write_text(
        """import { createInterface } from "node:readline";
        import { distance } from "./puzzle.mjs";
        for await (const line of createInterface({ input: process.stdin }))
          console.log(distance([...line].map(Number)));"""
    )
    words = ["--in", "class/a", "--stream", "--timeout", 120, "--max-distance", 12, "--count", 30]
    assert record("check-solver", *words, "--", "sh", "-c", script)["passed"]


@confining
def test_a_virtual_environment_in_the_course_folder_serves():
    run(sys.executable, "-m", "venv", "--without-pip", ".venv")
    (packages,) = Path(".venv").glob("lib/python*/site-packages")
    (packages / "answer.py").write_text("print('R')")
    assert judge("--", "../../.venv/bin/python", "-m", "answer")["passed"]


def test_a_class_has_a_fresh_seed_that_gives_its_boards_again():
    def boards(*words):
        options = ["--in", "class/a", "class/b", "--trust", "--stream", "--count", 60, *words]
        reports = records(
            "check-solver", *options, "--details", "-", "--", BIN / "tilebase", "distance"
        )
        (seed,) = {report["seed"] for report in reports if "passed" in report}
        return seed, [trial["board"] for trial in reports if "verdict" in trial]

    first, second = boards(), boards()
    assert first[0] != second[0] and first[1] != second[1]
    assert boards("--seed", first[0]) == first and boards("--seed", "week 3")[0] == "week 3"


@pytest.mark.parametrize(
    "form, shown",
    [
        ("text", "--seed 77\n"),
        ("csv", ",77\n"),
        ("junit", 'name="seed" value="77"'),
        ("json", ":77}"),
    ],
)
def test_every_format_shows_the_seed(form, shown):
    words = ["--in", "class/a", "--trust", "--count", 1, "--seed", 77, "--format", form]
    assert shown in tilebase("check-solver", *words, "--", "echo", 0).stdout
