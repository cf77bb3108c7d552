"""The figures of a run, and the file that keeps them."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

from .process import Failure

# The samples of each build, by its name.  Those at one index share a round.
Row = dict[str, list[float]]


@dataclass
class Part:
    """What one part of the benchmark measured."""

    # The form of the run, the hardware and the compiler.
    setting: str
    # Rows by their title, in tables by their name.
    tables: dict[str, dict[str, Row]] = field(default_factory=dict)
    # Crashes and timeouts, by the title of their row.
    remarks: dict[str, list[str]] = field(default_factory=dict)

    def add(self, table: str, title: str, row: Row) -> None:
        """Put ROW in TABLE, to five digits, unless no build is in it."""
        if not row:
            return
        rounded = {
            build: [float(f"{value:.5g}") for value in values]
            for build, values in row.items()
        }
        self.tables.setdefault(table, {})[title] = rounded


Results = dict[str, Part]


def load(path: Path) -> Results:
    """Return the results in PATH, or none if there is no such file."""
    if not path.exists():
        return {}
    try:
        return {
            name: Part(**fields)
            for name, fields in json.loads(path.read_bytes()).items()
        }
    except (ValueError, TypeError, AttributeError) as error:
        raise Failure(
            f"{path} does not hold the benchmark's results: {error}"
        ) from error


def store(path: Path, name: str, part: Part) -> None:
    """Add PART, called NAME, to the results in PATH.

    A row is replaced whole, since samples pair only within one run.  The
    part's other rows stay if they were taken in the same setting.
    """
    results = load(path)
    kept = results.get(name)
    if kept is None or kept.setting != part.setting:
        kept = results[name] = Part(part.setting)
    for table, rows in part.tables.items():
        kept.tables.setdefault(table, {}).update(rows)
    kept.remarks.update(part.remarks)

    text = json.dumps({key: asdict(value) for key, value in results.items()}, indent=1)
    text = re.sub(
        r"\[\n[-+.\de,\s]+\]", lambda numbers: json.dumps(json.loads(numbers[0])), text
    )
    fresh = path.with_name(path.name + ".new")
    fresh.write_text(text + "\n")
    fresh.replace(path)
