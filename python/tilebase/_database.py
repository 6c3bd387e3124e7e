"""Names and builds databases, and shares the open ones among all the oracles of a process."""

from __future__ import annotations

import functools
import os
import re
import sys
import warnings
from typing import TypeAlias

from . import _core
from ._errors import InputError
from ._reading import BoardLike, Size

FileName: TypeAlias = str | os.PathLike[str]


def encoded(db: FileName) -> bytes:
    """Returns the file's whole name, which stays right if the program changes its folder."""
    name = os.fsencode(db) if isinstance(db, (str, bytes, os.PathLike)) else b""
    if not name or b"\0" in name:
        raise InputError(f"db= takes the name of a file, not {db!r}")
    return os.path.join(os.getcwdb(), os.path.expanduser(name))


def open_tablebase(path: bytes | None, identity: object) -> _core.Tablebase:
    """`identity` serves only as a part of the key of `recent`."""
    return _core.Tablebase(path)


# The last tablebases stay open, so that making or unpickling an oracle costs very little.
recent = functools.lru_cache(maxsize=2)(open_tablebase)


def tablebase_of(db: bytes | None) -> _core.Tablebase:
    """Returns the tables of this database, or of the default one if there is one."""
    path = db or _core.find_database()
    try:
        status = os.stat(path) if path else None
    except OSError:
        status = None  # Opening it gives the better message.
    # A file that has been replaced, or has grown, may hold other tables.
    return recent(path, status and (status.st_dev, status.st_ino, status.st_size))


def start_afresh() -> None:
    """A thread of the parent may have held a table's mutex, which nobody would release in a child.

    Each oracle notices that `recent` is new, and opens its database again.
    """
    global recent
    recent = functools.lru_cache(maxsize=2)(open_tablebase)


os.register_at_fork(after_in_child=start_afresh)


def build(
    db: FileName | None = None,
    size: Size | None = None,
    goal: BoardLike | None = None,
    *,
    metric: str | None = None,
    force: bool = False,
    repair: bool = False,
    threads: int | None = None,
) -> str:
    """Computes tables and stores them, as `tilebase-build` does. Returns the database's path.

    With neither size nor goal it stores the tables that answer every 3x3 goal. Whatever happens,
    the database has its old tables or its new ones, and all that you added to it.

    Args:
        db: The file, which is made if need be. By default it is the one that oracles look for.
        size: Up to 25 cells, as in "5x5".
        goal: A board, or "blank-last" (the default), "blank-first" or "spiral".
        metric: As for `Oracle`. Others than single-tile have up to 12 cells, and multi-tile 4x4.
        force: Compute the tables again, even if they are stored.
        repair: Make a damaged database whole, with a table for every goal that it still names.
        threads: By default, one for each core.
    """
    if isinstance(db, str) and size is None and re.fullmatch(r"\d+x\d+", db):
        raise InputError(f"the first argument names the file; for that size, give size={db!r}")
    path = _core.default_database() if db is None else encoded(db)
    if path is None:
        raise InputError("$HOME is not set, so name the database with db=")
    recent.cache_clear()  # A repair in WAL mode waits until the file has been closed.
    for remark in _core.build(path, locals()):
        warnings.warn(remark, stacklevel=2)
    return os.fsdecode(path)


def sqlite_extension() -> str:
    """Returns the path of the SQLite extension, for `sqlite3.Connection.load_extension`.

    It adds the SQL functions `tilebase_distance`, `tilebase_solve` and `tilebase_board`.
    """
    name = "tilebase.dylib" if sys.platform == "darwin" else "tilebase.so"
    return os.path.join(os.path.dirname(_core.__file__), "sql", name)
