"""Shares open databases and computed tables among all the oracles of a process."""

from __future__ import annotations

import functools
import os
import weakref

from . import _core


class Tables:
    """Keeps the last tablebases open, so that making or unpickling an oracle costs very little."""

    def __init__(self) -> None:
        self._in_use: weakref.WeakSet[_core.Tablebase] = weakref.WeakSet()
        self._recent = functools.lru_cache(maxsize=2)(self._open)

    def of(self, db: bytes | None) -> _core.Tablebase:
        """Returns the tables of this database, or of the default one if there is one."""
        path = db or _core.find_database()
        try:
            status = os.stat(path) if path else None
        except OSError:
            status = None  # Opening it gives the better message.
        # A file that has been replaced, or has grown, may hold other tables.
        return self._recent(path, status and (status.st_dev, status.st_ino, status.st_size))

    def forget(self) -> None:
        self._recent.cache_clear()

    def in_use(self) -> list[_core.Tablebase]:
        return list(self._in_use)

    def _open(self, path: bytes | None, _version: object) -> _core.Tablebase:
        tablebase = _core.Tablebase(path)
        self._in_use.add(tablebase)
        return tablebase


shared = Tables()
inherited: list[_core.Tablebase] = []


def start_afresh() -> None:
    """A child process must neither use nor close its parent's connections, as SQLite's manual says.

    A thread of the parent may also have held a table's mutex, which nobody would release here.
    Each oracle notices that `shared` is new, and opens its database again.
    """
    global shared
    inherited.extend(shared.in_use())
    shared = Tables()


os.register_at_fork(after_in_child=start_afresh)
