"""Write a figure with only the digits that its margin supports."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

from .stats import Estimate


def _exponent(number: float, digits: int = 1) -> int:
    """Return the power of ten of NUMBER's first digit, once it is rounded to DIGITS."""
    return int(f"{number:.{digits - 1}e}".partition("e")[2])


def _place(value: float, margin: float | None) -> int:
    """Return the power of ten of the last digit to show of VALUE.

    It is that of MARGIN's first digit.  There are never more than three digits or
    two decimals, nor more than two digits if nothing is known of the margin.
    """
    first = _exponent(value, 3)
    if margin is None:
        return max(first - 1, -2)
    supported = min(_exponent(margin), first) if margin else -2
    return max(supported, first - 2, -2)


def _text(number: float, place: int) -> str:
    return f"{round(number, -place):.{max(0, -place)}f}"


def bare(estimate: Estimate) -> str:
    """Return the value of ESTIMATE alone."""
    return _text(estimate.value, _place(*estimate))


def exact(estimate: Estimate) -> str:
    """Return the value of ESTIMATE, which would be the same in every round."""
    return bare(estimate._replace(margin=0))


def with_margin(estimate: Estimate) -> str:
    """Return ESTIMATE as `1.20±.06', or as `~1.2' if it is of one round."""
    if estimate.margin is None:
        return f"~{bare(estimate)}"
    place = _place(*estimate)
    # The rounding of the value is an error too.
    margin = _text(max(estimate.margin, 10**place), place)
    return f"{bare(estimate)}±{margin.removeprefix('0')}"
