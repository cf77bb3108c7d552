"""Turn results into tables of text."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from . import digits, stats
from .builds import ASAN, BOUNDS, BUILDS, DEEP, OURS, PLAIN, UNINIT, VALGRIND
from .lengths import RULES
from .results import Results, Row
from .stats import Estimate
from .subjects import LIBCPP, READELF, THREADS

Cells = list[list[str]]
Rows = dict[str, Row]


class Table(NamedTuple):
    """What a table shows.  BASE is the build that the others are ratios to."""

    part: str
    title: str
    unit: str
    base: str = PLAIN.name
    averaged: bool = True
    # The two builds that the column `÷' compares.
    rivals: tuple[str, str] = (OURS.name, ASAN.name)
    # It has builds that the summary has not, so it is left out of that.
    apart: bool = False
    # The table apart that has the deep build's figures for the same work.
    deep: str | None = None
    # How a ratio is written.
    write: Callable[[Estimate], str] = digits.with_margin
    # Its samples are 1 for a trial that found a bug, and otherwise 0.
    tally: bool = False


TABLES = {
    "afl-binutils": Table("afl", "Fuzzing binutils", "µs", deep="uninit-binutils"),
    "afl-libraries": Table("afl", "Fuzzing libraries", "µs"),
    "afl-persistent": Table("persistent", "Persistent mode", "µs"),
    "fork-time": Table("fork", "Bare fork", "µs"),
    "fork-faults": Table("fork", "Page faults", ""),
    "long-time": Table("long", "Long runs", "ms", deep="uninit-cpu"),
    "long-memory": Table("long", "Peak memory", "MiB"),
    "compile-time": Table("compile", "Compile time", "s"),
    "code-size": Table("compile", "Code size", "KiB", write=digits.exact),
    "tag-time": Table("tag", "Worst case", "ms", averaged=False),
    "planted-time": Table("planted", "Time to a bug", "ms", base=ASAN.name),
    "length-found": Table("length", "Found in", "", averaged=False, tally=True),
    "uninit-binutils": Table("uninit-afl", "Fuzzing binutils", "µs", apart=True),
    **{
        name: Table(
            "uninit-long", title, "ms", rivals=(UNINIT.name, VALGRIND.name), apart=True
        )
        for name, title in (("uninit-wall", "Wall-clock time"), ("uninit-cpu", "CPU time"))
    },
    "bounds-time": Table(
        "bounds-long", "Long runs", "ms", rivals=(BOUNDS.name, ASAN.name), apart=True
    ),
}

# The larger subjects come last in a table, and the rest have a mean of their own.
LARGER = {subject.title for subject in (READELF, LIBCPP, THREADS)}
MISSING = "-"
# The columns of a screen, and those that Info adds to each column of a table.
WIDTH, GAP = 79, 3
# The base, the rivals and their ratio stay together.
LEADING = 4


def rows_of(results: Results, name: str) -> Rows:
    """Return the rows of the table NAME in RESULTS."""
    part = results.get(TABLES[name].part)
    return part.tables.get(name, {}) if part else {}


def mean(rows: Iterable[Row], above: str, below: str) -> Estimate | None:
    """Return the geometric mean of ABOVE over BELOW, if all of ROWS have both."""
    rows = list(rows)
    if not rows or any(above not in row or below not in row for row in rows):
        return None
    return stats.mean_ratio((row[above], row[below]) for row in rows)


def _ratio(table: Table, rows: Iterable[Row], pair: tuple[str, str]) -> str:
    """Return TABLE's cell for the builds of PAIR, in one of ROWS or the mean of all."""
    estimate = mean(rows, *pair)
    return table.write(estimate) if estimate else MISSING


def _base(table: Table, row: Row) -> str:
    if table.base not in row:
        return MISSING
    write = digits.exact if table.write is digits.exact else digits.bare
    return f"{write(stats.summarize(row[table.base]))} {table.unit}".rstrip()


def _groups(rows: Rows) -> list[Rows]:
    """Return the sets of ROWS that have a mean.  Each begins with the one before."""
    smaller = {title: row for title, row in rows.items() if title not in LARGER}
    return [smaller, {**smaller, **rows}] if 1 < len(smaller) < len(rows) else [rows]


def _comparisons(builds: set[str], table: Table) -> dict[str, tuple[str, str]]:
    """Return, by heading, the ratios that TABLE shows for BUILDS.  Its rivals lead."""
    others = [name for name in BUILDS if name in builds and name != table.base]

    def against_base(names: Iterable[str]) -> dict[str, tuple[str, str]]:
        return {BUILDS[name].title: (name, table.base) for name in names}

    pairs = against_base(name for name in others if name in table.rivals)
    above, below = table.rivals
    if table.base != below and builds >= {above, below}:
        pairs[f"÷ {BUILDS[below].title}"] = table.rivals
    return pairs | against_base(others)


def _builds(rows: Iterable[Row]) -> set[str]:
    return {build for row in rows for build in row}


def _tally(table: Table, rows: Rows) -> Cells:
    """Return ROWS as the lines of TABLE, which counts trials."""
    ways = {name: build.title for name, build in BUILDS.items()} | RULES
    shown = [way for way in ways if way in _builds(rows.values())]

    def count(trials: list[float] | None) -> str:
        return f"{sum(trials):g} of {len(trials)}" if trials else MISSING

    return [
        [table.title, *(ways[way] for way in shown)],
        *([title, *(count(row.get(way)) for way in shown)] for title, row in rows.items()),
    ]


def cells(table: Table, rows: Rows) -> Cells:
    """Return ROWS as the lines of TABLE, headings first."""
    if table.tally:
        return _tally(table, rows)
    pairs = _comparisons(_builds(rows.values()), table)
    lines = [[table.title, BUILDS[table.base].title, *pairs]]
    above: Rows = {}
    for group in _groups(rows):
        lines += [
            [title, _base(table, row), *(_ratio(table, [row], p) for p in pairs.values())]
            for title, row in group.items()
            if title not in above
        ]
        if table.averaged and len(group) > 1:
            means = (_ratio(table, group.values(), pair) for pair in pairs.values())
            lines.append([f"Mean of {len(group)}", "", *means])
        above = group
    return lines


def summary(results: Results) -> Cells:
    """Return one line for each mean in the tables that are not apart."""
    shown = {
        name: table
        for name, table in TABLES.items()
        if rows_of(results, name) and table.averaged and not table.apart
        if table.base == PLAIN.name
    }
    builds = _builds(row for name in shown for row in rows_of(results, name).values())
    deep = {name: rows_of(results, t.deep) for name, t in shown.items() if t.deep}
    builds |= {DEEP.name} & _builds(row for rows in deep.values() for row in rows.values())
    pairs = _comparisons(builds, next(iter(TABLES.values())))

    def cell(name: str, rows: Rows, pair: tuple[str, str]) -> str:
        source = deep.get(name, rows) if DEEP.name in pair else rows
        return _ratio(TABLES[name], (source.get(title, {}) for title in rows), pair)

    return [
        ["Against plain", *pairs],
        *(
            [f"{table.title} ({len(rows)})", *(cell(name, rows, p) for p in pairs.values())]
            for name, table in shown.items()
            for rows in _groups(rows_of(results, name))
        ),
    ]


def remarks(results: Results, name: str) -> list[str]:
    """Return the crashes and timeouts behind the table NAME, a sentence a row."""
    rows = rows_of(results, name)
    said = results[TABLES[name].part].remarks if rows else {}
    return [f"{title}: {'; '.join(said[title])}." for title in rows if said.get(title)]


def method(results: Results, name: str) -> str:
    """Return how the table NAME, which has rows in RESULTS, was taken."""
    counts: dict[str, set[int]] = {}
    for row in rows_of(results, name).values():
        for build, samples in row.items():
            counts.setdefault(build, set()).add(len(samples))
    rounds = ", ".join(
        f"{BUILDS[build].title} {' or '.join(map(str, sorted(numbers)))}"
        for build, numbers in counts.items()
    )
    return f"From {results[TABLES[name].part].setting}.  Rounds: {rounds}."


def widths(lines: Cells) -> list[int]:
    """Return the width of each column of LINES."""
    return [max(map(len, column)) for column in zip(*lines)]


def split(lines: Cells) -> list[Cells]:
    """Return LINES as the fewest tables that fit WIDTH, each with the first column.

    Each leaves out the lines that have no figure in it.
    """
    columns = len(lines[0]) - 1
    for count in range(1, columns + 1):
        size = max(math.ceil(columns / count), LEADING)
        pieces = [
            [
                [line[0], *line[at : at + size]]
                for line in lines
                if set(line[at : at + size]) - {MISSING, ""}
            ]
            for at in range(1, columns + 1, size)
        ]
        if all(sum(width + GAP for width in widths(piece)) <= WIDTH for piece in pieces):
            return pieces
    return [lines]


def aligned(lines: Cells) -> str:
    """Return LINES in columns, for a terminal."""
    return "\n".join(
        "".join("  ".join(map(str.ljust, line, widths(piece))).rstrip() + "\n" for line in piece)
        for piece in split(lines)
    )


def report(results: Results) -> str:
    """Return every table in RESULTS, for a terminal."""
    return "".join(
        aligned(cells(table, rows))
        + "".join(f"{text}\n" for text in remarks(results, name))
        + "\n"
        for name, table in TABLES.items()
        if (rows := rows_of(results, name))
    )
