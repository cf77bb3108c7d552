# A progress bar, drawn only on a terminal.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import sys
import time

_WIDTH = 30
_SECONDS_BETWEEN_DRAWINGS = 0.1


def wipe() -> None:
    """Wipe the bar, if one is drawn, to make room for other text."""
    if Progress.columns:
        print("\r" + " " * Progress.columns, end="\r", file=sys.stderr, flush=True)
        Progress.columns = 0


class Progress:
    """Shows how many of TOTAL steps are done."""

    columns = 0  # How many the bar now takes on the terminal.

    def __init__(self, title: str, total: int) -> None:
        self._title = title
        self._total = total
        self._done = 0
        self._drawn = 0.0
        self._shown = total > 0 and sys.stderr.isatty()
        self._draw()

    def close(self) -> None:
        """Wipe the bar."""
        wipe()

    def advance(self) -> None:
        """Count one more step."""
        self._done += 1
        if time.monotonic() - self._drawn >= _SECONDS_BETWEEN_DRAWINGS:
            self._draw()

    def _line(self) -> str:
        bar = "#" * (_WIDTH * self._done // self._total)
        return f"{self._title} [{bar:<{_WIDTH}}] {self._done}/{self._total}"

    def _draw(self) -> None:
        if self._shown:
            line = self._line()
            Progress.columns = len(line)
            print("\r" + line, end="", file=sys.stderr, flush=True)
        self._drawn = time.monotonic()
