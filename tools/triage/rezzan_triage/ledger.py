# Keep what is known of each input on disk, so that memory does not grow with them.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import pickle
import sqlite3
import threading
from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from .inputs import Input

T = TypeVar("T")

_CACHE_KIB = 256
_ROWS_AT_ONCE = 256


class _Database:
    """A database for any thread, in a temporary file that has no name."""

    def __init__(self, schema: str) -> None:
        self._lock = threading.Lock()
        self._connection = sqlite3.connect("", check_same_thread=False)
        self._connection.executescript(
            f"PRAGMA journal_mode = OFF; PRAGMA cache_size = -{_CACHE_KIB}; {schema}"
        )

    def _query(self, statement: str, *values: object) -> list[Any]:
        """Return the rows of STATEMENT, with VALUES for its question marks."""
        with self._lock:
            return self._connection.execute(statement, values).fetchall()

    def _change(self, statement: str, *values: object) -> bool:
        """Likewise, but return whether it changed any row."""
        with self._lock:
            return self._connection.execute(statement, values).rowcount > 0


class Memo(_Database, Generic[T]):
    """A dictionary whose keys are strings."""

    def __init__(self) -> None:
        super().__init__("CREATE TABLE memo (key PRIMARY KEY, value) WITHOUT ROWID")

    def get(self, key: str) -> T | None:
        """Return the value for KEY, if there is one."""
        rows = self._query("SELECT value FROM memo WHERE key = ?", os.fsencode(key))
        return pickle.loads(rows[0][0]) if rows else None

    def put(self, key: str, value: T) -> None:
        """Make VALUE the one for KEY."""
        row = os.fsencode(key), pickle.dumps(value)
        self._change("REPLACE INTO memo VALUES (?, ?)", *row)


class Ledger(_Database, Generic[T]):
    """Lists of inputs under headings.  Each entry has a detail."""

    def __init__(self) -> None:
        super().__init__(
            "CREATE TABLE entries (heading, size, path, detail,"
            " PRIMARY KEY (heading, size, path)) WITHOUT ROWID;"
            "CREATE UNIQUE INDEX by_path ON entries (path, heading)"
        )

    def add(self, heading: str, file: Input, detail: T) -> bool:
        """List FILE with DETAIL under HEADING, and return True, if its path is not
        there yet."""
        row = heading, file.size, os.fsencode(file.path), pickle.dumps(detail)
        return self._change("INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?)", *row)

    def strike(self, file: Input) -> None:
        """Take FILE's path off every list."""
        self._change("DELETE FROM entries WHERE path = ?", os.fsencode(file.path))

    def counts(self) -> dict[str, int]:
        """Return the length of each list that is not empty, by its heading."""
        return dict(self._query("SELECT heading, count(*) FROM entries GROUP BY 1"))

    def entries(self, heading: str) -> Iterator[tuple[Input, T]]:
        """Yield the entries under HEADING, the smallest input first."""
        size, path = -1, b""
        while rows := self._query(
            "SELECT size, path, detail FROM entries"
            " WHERE heading = ? AND (size, path) > (?, ?) ORDER BY size, path LIMIT ?",
            *(heading, size, path, _ROWS_AT_ONCE),
        ):
            for size, path, detail in rows:
                yield Input(size, os.fsdecode(path)), pickle.loads(detail)
