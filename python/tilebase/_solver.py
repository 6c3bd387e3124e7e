"""Runs a user's solver on one board after another, and ends it when its time is up.

Python cannot kill a call. So a solver with a time limit runs on a thread of its own, which is told
to exit and is then left behind. A process could be killed, but what the solver records or caches
would be lost with it, and a function from a notebook cannot be sent to one.
"""

from __future__ import annotations

import contextlib
import contextvars
import queue
import threading
import time
import traceback
from collections.abc import Callable
from typing import TypeAlias

from . import _core
from ._functions import Cells, Reply

Solve: TypeAlias = Callable[[Cells], Reply]
Boards: TypeAlias = queue.SimpleQueue[Cells | None]
Replies: TypeAlias = queue.SimpleQueue[Reply | KeyboardInterrupt]

# Writing out a runaway recursion of a million calls would use up the solver's time.
MOST_FRAMES = 100


def attempt(solve: Solve, cells: Cells) -> Reply:
    """Whatever the solver raises is its crash, even SystemExit. Only Ctrl-C is passed on."""
    try:
        return solve(cells)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals.get("__package__") == __package__:
            frames = frames.tb_next
        summary = traceback.TracebackException(type(error), error, frames, limit=-MOST_FRAMES)
        lines = [line for line in summary.format_exception_only() if not line.startswith(" ")]
        detail = f"it raised {lines[0].splitlines()[0][:200]}"
        return Reply("crash", "".join(summary.format()), detail)


def serve(solve: Solve, boards: Boards, replies: Replies) -> None:
    with contextlib.suppress(SystemExit):
        while cells := boards.get():
            try:
                replies.put(attempt(solve, cells))
            except KeyboardInterrupt as interrupt:
                replies.put(interrupt)


class Solver:
    """Asks about one board at a time. Its thread does not keep Python from exiting."""

    def __init__(self, solve: Solve) -> None:
        self._solve = solve
        self._thread: threading.Thread | None = None

    def _start(self) -> None:
        """Each thread has its own queues, so that a late reply is not taken for the next."""
        self._boards: Boards = queue.SimpleQueue()
        self._replies: Replies = queue.SimpleQueue()
        call = (serve, self._solve, self._boards, self._replies)
        run = contextvars.copy_context().run
        thread = threading.Thread(target=run, args=call, name="tilebase solver", daemon=True)
        thread.start()
        self._thread = thread

    def ask(self, cells: Cells, seconds: float | None) -> Reply:
        """Waits so many seconds at most. With None, the solver runs on the caller's thread."""
        if seconds is None:
            return attempt(self._solve, cells)
        self._is_busy = True
        if not self._thread:
            self._start()
        timeout = Reply("timeout", detail=f"no answer within {seconds:g} s")
        began = time.monotonic()
        self._boards.put(cells)
        try:
            reply = self._replies.get(timeout=min(seconds, threading.TIMEOUT_MAX))
        except queue.Empty:
            self.close()
            return timeout
        self._is_busy = False
        if isinstance(reply, KeyboardInterrupt):
            raise reply
        # Compiled code that holds the GIL keeps this thread from waking until it has returned.
        return reply if time.monotonic() - began <= seconds else timeout

    def close(self) -> None:
        """A solver that sleeps or waits notices only when it wakes, so the wait here is short."""
        thread, self._thread = self._thread, None
        if thread and thread.ident:
            if self._is_busy:
                _core.end_thread(thread.ident)
            self._boards.put(None)
            thread.join(0.05)
