"""Threads, processes and Ctrl-C. The benchmark measures how soon a call ends."""

import pickle
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from commands import HARD, python

import tilebase
from tilebase import LimitReached, Oracle


def test_threads_share_an_oracle():
    oracle = Oracle(size="2x4", db=tilebase.build("mine.db", size="2x4"))
    boards = Oracle(size="2x4").sample(2000)

    def work(seed):
        passed = oracle.check_solver(oracle.solve, 50, seed=seed).passed
        lengths = [len(oracle.solve(board)) for board in boards]
        return passed and lengths == oracle.distances(boards) and oracle.search(boards[seed]).length

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(8))) == Oracle(size="2x4").distances(boards[:8])


def test_a_look_up_that_meets_a_lock_lets_its_holder_run():
    """If the look-up kept the GIL, the lock would never be given up."""
    oracle = Oracle(size="2x3", db=tilebase.build("mine.db", size="2x3"))
    with closing(sqlite3.connect("mine.db", check_same_thread=False)) as connection:
        connection.execute("BEGIN EXCLUSIVE")
        unlock = threading.Timer(0.1, connection.rollback)
        unlock.start()
        assert oracle.distance("123405") == 1
        unlock.join()


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_an_oracle_works_under_multiprocessing(method):
    program = f"""
        import multiprocessing, tilebase

        oracle = tilebase.Oracle(size="2x4", db=tilebase.build("mine.db", size="2x4"))

        def inherited(board):
            return oracle.grade(board, oracle.solve(board))

        if __name__ == "__main__":
            boards = oracle.sample(100)
            with multiprocessing.get_context("{method}").Pool(2) as pool:
                assert pool.map(oracle.distance, boards) == oracle.distances(boards)
                assert pool.map(inherited, boards) == list(map(inherited, boards))
                try:
                    pool.apply(oracle.distance, ["junk"])
                except tilebase.InputError as error:
                    print(error)
    """
    assert python(program).stdout == "no board found in 'junk'\n"


def test_a_child_does_not_wait_for_a_table_that_its_parent_was_making():
    program = f"""
        import os, threading, time, warnings, tilebase
        warnings.simplefilter("ignore")  # Python warns of a fork beside threads.
        oracle = tilebase.Oracle(size="4x4")
        threading.Thread(target=oracle.distance, args=["{HARD}"], daemon=True).start()
        time.sleep(0.04)
        if os.fork() == 0:
            print(oracle.distance([*range(1, 15), 0, 15]), flush=True)
            os._exit(0)
        os.wait()
    """
    assert python(program).stdout == "1\n"


def test_a_limit_can_be_pickled():
    with pytest.raises(LimitReached) as raised:
        Oracle().search("867254301", max_nodes=5)
    again = pickle.loads(pickle.dumps(raised.value))
    assert (str(again), again.lower_bound, again.report) == (
        str(raised.value),
        31,
        raised.value.report,
    )


# None of these would end by itself within the test's time.
ENDLESS = {
    "distance": "wide.distance(far, max_nodes=10**15)",
    "hint": "wide.hint(far, timeout=10**6)",
    "distances": f"tilebase.Oracle(size='4x4').distances(['{HARD}'] * 10**4)",
    "a list without end": "oracle.distances(itertools.repeat('123456780'))",
    "search": "oracle.search('867254301', 'ids', max_nodes=10**15)",
    "a builtin as heuristic": "wide.search(far, 'idastar', len, max_nodes=10**15)",
    "check_heuristic": "oracle.check_heuristic(lambda cells: time.sleep(10**6))",
    "check_solver": "oracle.check_solver(lambda cells: time.sleep(10**6), timeout=10**6)",
    "check_solver here": "oracle.check_solver(lambda cells: time.sleep(10**6), timeout=None)",
    "opening": "lock(); tilebase.Oracle(db='mine.db')",
    "build": "lock(); tilebase.build('mine.db', size='2x3')",
}


@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_ends_a_long_call_and_all_works_on(call):
    """The signal comes from a thread, which can run only if the call gives up the GIL."""
    program = f"""
        import itertools, os, signal, sqlite3, threading, time, tilebase
        signal.signal(signal.SIGINT, signal.default_int_handler)
        oracle, wide = tilebase.Oracle(), tilebase.Oracle(size="5x5")
        far = [0, *range(24, 0, -1)]  # Its distance is over 135, and far beyond any proof here.
        connection = sqlite3.connect(tilebase.build("mine.db", size="2x2"))
        def lock(): connection.execute("BEGIN EXCLUSIVE")
        try:
            threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
            {ENDLESS[call]}
        except KeyboardInterrupt:
            print(oracle.distance("867254301"))
    """
    assert python(program).stdout == "31\n"


def test_python_exits_while_daemon_threads_are_in_calls():
    program = """
        import threading, time, tilebase
        oracle = tilebase.Oracle()
        def again_and_again(call):
            while True:
                call()
        for call in [
            lambda: oracle.search("867254301", "ids", max_nodes=10**15),
            lambda: oracle.search("867254301", heuristic=lambda cells: 0),
            lambda: oracle.check_heuristic(lambda cells: 0),
            lambda: oracle.check_solver(oracle.solve),
            lambda: oracle.sample(1000),
            lambda: oracle.hint([1, 2, 3, 4, 5, 6, 7, None, 8]),
            lambda: oracle.distances(board for board in ["123456780"] * 9999),
        ]:
            threading.Thread(target=again_and_again, args=[call], daemon=True).start()
        time.sleep(0.3)
    """
    assert python(program).stderr == ""
