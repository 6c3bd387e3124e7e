"""A run ends when it is told to, and takes its solvers with it. scripts/benchmark has the times."""

import os
import signal
import sys
import time
from pathlib import Path

import pytest
from harness import (
    CAN_PRELOAD,
    POSIX_FORM,
    SANITIZED,
    is_running,
    preloaded,
    record,
    run,
    start,
    state_of,
    wait_until,
)

HARD = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0"
ON_THE_HARD_BOARD = ["check-solver", "--board", HARD]

# Only Linux lets us find a process that has left its group.
ESCAPES = "" if POSIX_FORM else "setsid sleep 100 & echo $! >> ids;"
FORKS = f"sleep 100 & echo $! >> ids; {ESCAPES} echo $$ >> ids; touch ready"

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="it asks Linux about processes")
preloads = pytest.mark.skipif(not CAN_PRELOAD, reason="its library must be the first to load")
measures_memory = pytest.mark.skipif(SANITIZED, reason="sanitizers take memory of their own")


def as_a_job():
    """As a shell starts a command in the foreground."""
    os.setpgid(0, 0)
    for number in [signal.SIGINT, signal.SIGTSTP]:
        signal.signal(number, signal.SIG_DFL)


def finish(process):
    """Gives its exit code, and the most memory that it held in MB."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return process.returncode, usage.ru_maxrss / 1000


def solver_ids():
    wait_until(Path("ready").exists)
    return Path("ids").read_text().split()


@needs_linux
@pytest.mark.parametrize("interrupt", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_search_for_a_distance(interrupt):
    words = [*ON_THE_HARD_BOARD, "--", "echo", "U"]
    with start("tilebase", *words, preexec_fn=as_a_job) as process:
        assert "computed in memory" in process.stderr.readline()
        process.send_signal(interrupt)
        code, megabytes = finish(process)
        assert (code, process.stdout.read()) == (-interrupt, "")
    # Had it gone on, it would have computed the full patterns.
    assert SANITIZED or megabytes < 200


@pytest.mark.parametrize(
    "solver", [["--", "echo", "U"], ["--algorithm", "ids", "--max-nodes", 10**15]]
)
def test_the_budget_ends_any_search(solver):
    report = record(*ON_THE_HARD_BOARD, "--budget", 0.3, *solver, code=4)
    assert (report["passed"], report["checked"], report["untried"]) == (False, 0, 1)


def test_the_budget_ends_the_choice_of_boards():
    report = record("check-solver", "--size", "3x4", "--budget", 0.01, "--", "true", code=4)
    assert (report["checked"], report["untried"]) == (0, 1000)


@pytest.mark.parametrize("command", ["check-solver", "check-heuristic"])
@pytest.mark.parametrize("kill", [os.kill, os.killpg])
def test_nothing_outlives_a_kill(command, kill, tmp_path):
    words = [command, "--size", "2x3", "--", "sh", "-c", f"{FORKS}; wait", "sh", "{file}"]
    there = {**os.environ, "TMPDIR": str(tmp_path)}
    with start("tilebase", *words, env=there, preexec_fn=as_a_job) as process:
        ids = solver_ids()
        kill(process.pid, signal.SIGKILL)
        process.stdout.read()  # The guard holds this open until it is done.
    wait_until(lambda: not any(map(is_running, ids)), seconds=20)
    assert sorted(os.listdir()) == ["ids", "ready"]


def on_one_core_in_turns():
    """A new process then runs while its parent waits for the core, as on a busy machine."""
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def assert_nothing_outlives(script, **options):
    """The script notes its processes in `ids`, and kills the tilebase that started it."""
    words = ["check-solver", "--board", "123456708", "--", "sh", "-c", script]
    run("tilebase", *words, code=-signal.SIGKILL, **options)
    wait_until(lambda: not any(map(is_running, Path("ids").read_text().split())), seconds=20)


@needs_linux
def test_a_solver_is_guarded_from_its_first_instruction():
    script = "echo $$ > ids; kill -9 $PPID; exec sleep 30"
    for _ in range(10):
        assert_nothing_outlives(script, preexec_fn=on_one_core_in_turns)


@pytest.mark.skipif(POSIX_FORM, reason="only Linux can list descendants")
def test_a_solver_cannot_start_processes_faster_than_they_are_killed():
    forks = "for n in $(seq 200); do setsid sleep 30 & echo $! >> ids; done"
    for _ in range(5):
        assert_nothing_outlives(f"echo $$ > ids; kill -9 $PPID; {forks}; wait")


def test_a_solver_that_timed_out_does_not_run_on_beside_the_next():
    script = f"[ -e ready ] && touch second || {{ {FORKS}; }}; sleep 100"
    words = ["--board", "123456708", "--board", "123456078", "--board", "123450786", "--timeout", 1]
    with start("tilebase", "check-solver", *words, "--", "sh", "-c", script) as process:
        wait_until(Path("second").exists)
        process.send_signal(signal.SIGSTOP)  # It cannot now come to its cleaning up at the end.
        try:
            wait_until(lambda: not any(map(is_running, solver_ids())), seconds=20)
        finally:
            process.kill()


@needs_linux
def test_solvers_are_suspended_with_us_and_lose_no_time():
    timeout = 2
    script = f"{FORKS}; until [ -e go ]; do sleep 0.01; done; echo R"
    words = ["check-solver", "--board", "123456708", "--timeout", timeout, "--", "sh", "-c", script]
    with start("tilebase", *words, preexec_fn=as_a_job) as process:
        ids = [str(process.pid), *solver_ids()]
        os.killpg(process.pid, signal.SIGTSTP)
        # A shell that is starting a command waits for it in state D, whatever it is sent.
        wait_until(lambda: all(state_of(each) in "TD" for each in ids), seconds=20)
        time.sleep(timeout)
        os.killpg(process.pid, signal.SIGCONT)
        wait_until(lambda: all(state_of(each) != "T" for each in ids), seconds=20)
        Path("go").touch()
        assert process.communicate()[0].startswith("PASSED")


@preloads
def test_a_stopped_solver_may_go_on_where_waitid_reports_it():
    script = "echo $$ > ids; touch ready; kill -STOP $$; echo R"
    words = ["check-solver", "--board", "123456708", "--", "sh", "-c", script]
    with start("tilebase", *words, env=preloaded("report_stopped")) as process:
        assert process.stderr.readline() == "reported as stopped\n"
        os.kill(int(solver_ids()[0]), signal.SIGCONT)
        assert process.communicate()[0].startswith("PASSED")


@preloads
def test_a_solver_that_stays_stopped_is_waited_for_calmly_and_then_killed():
    script = "echo $$ > ids; touch ready; kill -STOP $$"
    words = ["check-solver", "--board", "123456708", "--timeout", 1, "--", "sh", "-c", script]
    result = run("tilebase", *words, env=preloaded("report_stopped"), code=1)
    assert "no answer within 1 s" in result.stdout
    assert 0 < result.stderr.count("reported as stopped") < 200
    assert not is_running(solver_ids()[0])


@needs_linux
@measures_memory
def test_a_near_board_needs_no_table():
    with start("tilebase", "search", "1 2 3 4/5 6 7 8/9 10 0 11") as process:
        assert "1 (optimal)" in process.stdout.read() and process.stderr.read() == ""
        code, megabytes = finish(process)
    assert code == 0 and megabytes < 100


@pytest.mark.slow
@needs_linux
def test_a_batch_of_every_kind_of_twelve_cell_goal_is_bounded():
    with open("boards.csv", "w") as file:
        print("board,goal", file=file)
        goals = run("tilebase", "sample", "--size", "3x4", "--count", 12).stdout.splitlines()
        goals += run("tilebase", "sample", "--size", "2x6", "--count", 12).stdout.splitlines()
        for goal in goals:
            boards = run("tilebase", "sample", "--goal", goal, "--count", 100).stdout
            file.writelines(f"{board},{goal}\n" for board in boards.splitlines())
    with start("tilebase", "distance", "-f", "boards.csv") as process:
        assert all(map(str.isdigit, process.stdout.read().split()))
        assert process.stderr.read().count("computed in memory") == 7
        code, megabytes = finish(process)
    assert code == 0 and megabytes < 650


@pytest.mark.slow
def test_a_hard_board_with_nothing_stored():
    assert record("distance", HARD)["distance"] == 72
