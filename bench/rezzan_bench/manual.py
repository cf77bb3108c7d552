"""Write results into the manual: its tables, and a chart."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import re
import textwrap
from html import escape
from pathlib import Path

from . import digits, tables
from .builds import ASAN, BUILDS, OURS, PLAIN
from .process import Failure
from .results import Results

# The text between two such lines is ours to replace.
REGION = re.compile(
    r"^(@c begin figures (\S+)\n).*?^(@c end figures\n)", re.MULTILINE | re.DOTALL
)
UNMEASURED = "These figures have not been taken.\n"

CHARTED = ("afl-binutils", "afl-libraries", "fork-time", "afl-persistent", "long-time")
COLORS = {ASAN.name: "#a0a4a8", OURS.name: "#1f6fb5"}
CHART_WIDTH, LABEL_WIDTH, LONGEST_BAR, BAR_HEIGHT, MARGIN = 640, 160, 370, 18, 14


def _quote(text: str) -> str:
    return re.sub(r"[@{}]", r"@\g<0>", text)


def _paragraph(text: str) -> str:
    return textwrap.fill(_quote(text), 76, break_on_hyphens=False) + "\n"


def _multitable(lines: tables.Cells) -> str:
    prototypes = " ".join("{" + "x" * width + "}" for width in tables.widths(lines))
    head, *body = (" @tab ".join(map(_quote, line)) for line in lines)
    items = "".join(f"@item {line}\n" for line in body)
    return f"@multitable {prototypes}\n@headitem {head}\n{items}@end multitable\n"


def _multitables(lines: tables.Cells) -> str:
    return "\n".join(map(_multitable, tables.split(lines)))


def _usual_settings(results: Results) -> dict[str, list[str]]:
    """Return by their setting the parts of RESULTS that are not apart."""
    apart = {table.part for table in tables.TABLES.values() if table.apart}
    parts: dict[str, list[str]] = {}
    for name, part in results.items():
        if name not in apart:
            parts.setdefault(part.setting, []).append(name)
    return parts


def _settings(results: Results) -> str:
    """Return a sentence for each setting of RESULTS that no table states itself."""
    parts = _usual_settings(results)
    if len(parts) == 1:
        return _paragraph(
            f"Unless a table says otherwise, its figures are from {next(iter(parts))}."
        )
    return "".join(
        _paragraph(f"Figures for {', '.join(names)} are from {text}.")
        for text, names in parts.items()
    )


def _figures(results: Results, name: str) -> str:
    """Return the Texinfo for the region NAME."""
    if name == "summary":
        return (
            f"{_multitables(tables.summary(results))}\n{_settings(results)}"
            if results
            else UNMEASURED
        )
    if name not in tables.TABLES:
        raise Failure(
            f"the manual asks for the figures `{name}', but no table has that name"
        )
    if not (rows := tables.rows_of(results, name)):
        return UNMEASURED
    table = _multitables(tables.cells(tables.TABLES[name], rows))
    texts = tables.remarks(results, name)
    if results[tables.TABLES[name].part].setting not in _usual_settings(results):
        texts.append(tables.method(results, name))
    return "\n".join([table, *map(_paragraph, texts)])


def filled(text: str, results: Results) -> str:
    """Return the Texinfo TEXT with RESULTS in its marked regions."""
    return REGION.sub(
        lambda region: region[1] + _figures(results, region[2]) + region[3], text
    )


def _label(x: int, y: int, text: str) -> str:
    return f'<text x="{x}" y="{y}">{escape(text)}</text>'


def _box(x: int, y: int, width: int, height: int, color: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{color}"/>'


def chart(results: Results) -> str:
    """Return an SVG image of the main slowdowns in RESULTS."""
    bars = [
        (tables.TABLES[name].title, build, ratio)
        for name in CHARTED
        for build in COLORS
        if (ratio := tables.mean(tables.rows_of(results, name).values(), build, PLAIN.name))
    ]
    scale = LONGEST_BAR / max([1.0, *(ratio.value for _, _, ratio in bars)])
    y = 2 * MARGIN
    shapes = [_label(MARGIN, y, "Time against a plain build (the dashed line)")]
    last_title = None
    for title, build, ratio in bars:
        if title != last_title:
            y, last_title = y + MARGIN, title
            shapes.append(_label(MARGIN, y + BAR_HEIGHT + 3, title))
        length = round(ratio.value * scale)
        figure = f"{BUILDS[build].title} {digits.bare(ratio)}×"
        shapes += [
            _box(LABEL_WIDTH, y, length, BAR_HEIGHT - 2, COLORS[build]),
            _label(LABEL_WIDTH + length + 6, y + BAR_HEIGHT - 5, figure),
        ]
        y += BAR_HEIGHT
    plain = f"M{LABEL_WIDTH + round(scale)} {3 * MARGIN - 4}V{y + 2}"
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{CHART_WIDTH}"',
            f' height="{y + MARGIN}" font-family="sans-serif" font-size="13">',
            _box(0, 0, CHART_WIDTH, y + MARGIN, "#fff"),
            *shapes,
            f'<path d="{plain}" stroke="#000" stroke-dasharray="3"/>',
            "</svg>\n",
        ]
    )


def write(topic: Path, results: Results) -> None:
    """Put RESULTS in the Texinfo file TOPIC, and their chart beside it."""
    topic.write_text(filled(topic.read_text("utf-8"), results), "utf-8")
    topic.with_suffix(".svg").write_text(chart(results), "utf-8")
