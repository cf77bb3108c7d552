"""Turn results into tables of text."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

from typing import NamedTuple

from . import stats
from .builds import ASAN, BOUNDS, BUILDS, OURS, PLAIN, UNINIT, USUAL, VALGRIND
from .results import Results, Row

Cells = list[list[str]]


class Table(NamedTuple):
    """What a table shows.  BASE is the build that the others are ratios to."""

    part: str
    title: str
    unit: str
    base: str = PLAIN.name
    averaged: bool = True
    # The two builds that the last column compares.
    rivals: tuple[str, str] = (OURS.name, ASAN.name)
    # It has builds that the summary has not, so it is left out of that.
    apart: bool = False


TABLES = {
    "afl-binutils": Table("afl", "Fuzzing binutils", "µs"),
    "afl-libraries": Table("afl", "Fuzzing libraries", "µs"),
    "afl-persistent": Table("persistent", "Persistent mode", "µs"),
    "fork-time": Table("fork", "Bare fork", "µs"),
    "fork-faults": Table("fork", "Page faults", ""),
    "long-time": Table("long", "Long runs", "ms"),
    "long-memory": Table("long", "Peak memory", "MiB"),
    "compile-time": Table("compile", "Compile time", "s"),
    "code-size": Table("compile", "Code size", "KiB"),
    "tag-time": Table("tag", "Worst case", "ms", averaged=False),
    "planted-time": Table("planted", "Time to a bug", "ms", base=ASAN.name),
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

MISSING = "-"


def rows_of(results: Results, name: str) -> dict[str, Row]:
    """Return the rows of the table NAME in RESULTS."""
    part = results.get(TABLES[name].part)
    return part.tables.get(name, {}) if part else {}


def mean(rows: dict[str, Row], above: str, below: str) -> float | None:
    """Return the geometric mean of ABOVE over BELOW, if all of ROWS have both."""
    if not rows or any(above not in row or below not in row for row in rows.values()):
        return None
    return stats.mean_ratio((row[above], row[below]) for row in rows.values())


def _number(value: float | None) -> str:
    return (
        MISSING
        if value is None
        else f"{value:.{2 if value < 10 else 1 if value < 100 else 0}f}"
    )


def _ratio(row: Row, above: str, below: str) -> str:
    if above not in row or below not in row:
        return MISSING
    median, spread = stats.paired_ratio(row[above], row[below])
    # The spread has the median's digits, less a leading zero.
    digits = len(_number(median).partition(".")[2])
    margin = f"{spread:.{digits}f}"
    pairs = min(len(row[above]), len(row[below]))
    return _number(median) + (
        f"±{margin.removeprefix('0') or '0'}" if pairs > 1 else ""
    )


def _comparisons(builds: set[str], table: Table) -> dict[str, tuple[str, str]]:
    """Return, by heading, the ratios that TABLE shows for BUILDS."""
    pairs = {
        build.title: (name, table.base)
        for name, build in BUILDS.items()
        if name in builds and name != table.base
    }
    above, below = table.rivals
    if table.base != below and builds >= {above, below}:
        subject = "" if above == OURS.name else f"{BUILDS[above].title} "
        pairs[f"{subject}÷ {BUILDS[below].title}"] = table.rivals
    return pairs


def cells(table: Table, rows: dict[str, Row]) -> Cells:
    """Return ROWS as the lines of TABLE, headings first."""
    pairs = _comparisons({build for row in rows.values() for build in row}, table)
    lines = [[table.title, BUILDS[table.base].title, *pairs]]
    for title, row in rows.items():
        base = (
            f"{_number(stats.summarize(row[table.base]).median)} {table.unit}".rstrip()
            if table.base in row
            else MISSING
        )
        lines.append([title, base, *(_ratio(row, *pair) for pair in pairs.values())])
    if table.averaged and len(rows) > 1:
        lines.append(
            [
                "Geometric mean",
                "",
                *(_number(mean(rows, *pair)) for pair in pairs.values()),
            ]
        )
    return lines


def summary(results: Results) -> Cells:
    """Return one line of geometric means for each table that has them."""
    # Another way to run a build gets a column once the first table has it.
    first = next(iter(TABLES))
    shown = {build.name for build in USUAL}.union(*rows_of(results, first).values())
    pairs = _comparisons(shown, TABLES[first])
    lines = [["Against plain", *pairs]]
    for name, table in TABLES.items():
        if (
            (rows := rows_of(results, name))
            and table.averaged
            and not table.apart
            and table.base == PLAIN.name
        ):
            lines.append(
                [table.title, *(_number(mean(rows, *pair)) for pair in pairs.values())]
            )
    return lines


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


def aligned(lines: Cells) -> str:
    """Return LINES in columns, for a terminal."""
    sizes = widths(lines)
    return "".join(
        "  ".join(map(str.ljust, line, sizes)).rstrip() + "\n" for line in lines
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
