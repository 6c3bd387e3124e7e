"""Shares open databases and computed tables among all the oracles of a process."""

from __future__ import annotations

import functools
import os

from . import _core


class Tables:
    """Keeps the last tablebases open, so that making or unpickling an oracle costs very little."""

    def __init__(self) -> None:
        self._recent = functools.lru_cache(maxsize=2)(lambda path, _: _core.Tablebase(path))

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


shared = Tables()


def start_afresh() -> None:
    """A thread of the parent may have held a table's mutex, which nobody would release in a child.

    Each oracle notices that `shared` is new, and opens its database again.
    """
    global shared
    shared = Tables()


os.register_at_fork(after_in_child=start_afresh)
