"""Paired measurements: taking them in turns, and summing them up."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import math
import statistics
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

CONFIDENCE = 0.9
# The range of fewer than five samples holds the median less often than that.
# By their number, these factors make up for it if the noise is normal.
WIDENING = {2: 6.3, 3: 1.8, 4: 1.1}


class Estimate(NamedTuple):
    """A value, and half the width of its confidence interval if there is one."""

    value: float
    margin: float | None


def rotated(keys: Sequence[Key], turn: int) -> list[Key]:
    """Return KEYS in the order of TURN, which starts one key later than the last."""
    first = turn % len(keys)
    return [*keys[first:], *keys[:first]]


def interleave(
    allowances: Mapping[Key, float],
    rounds: int,
    measure: Callable[[list[Key], int], Mapping[Key, tuple[Value, float]]],
) -> dict[Key, list[Value]]:
    """Return the values of each key of ALLOWANCES in up to ROUNDS rounds.

    A round takes every key once, so that a slow spell of the machine hits
    all alike.  MEASURE takes a round's keys and number, and gives each key's
    value and the seconds that it took.  A key leaves once another round would
    take it past its allowance of seconds.
    """
    samples: dict[Key, list[Value]] = {key: [] for key in allowances}
    spent = dict.fromkeys(allowances, 0.0)
    keys = list(allowances)
    for turn in range(rounds):
        for key, (value, seconds) in measure(rotated(keys, turn), turn).items():
            samples[key].append(value)
            spent[key] += seconds
        keys = [k for k in keys if spent[k] / (turn + 1) * (turn + 2) <= allowances[k]]
        if not keys:
            break
    return samples


def one_by_one(
    take: Callable[[Key, int], Value],
) -> Callable[[list[Key], int], Mapping[Key, tuple[Value, float]]]:
    """Return a measure for interleave, which calls TAKE for each key of a round."""

    def measure(keys: list[Key], turn: int) -> dict[Key, tuple[Value, float]]:
        taken = {}
        for key in keys:
            start = time.monotonic()
            taken[key] = take(key, turn), time.monotonic() - start
        return taken

    return measure


def _outliers(count: int) -> int:
    """Return how many of COUNT samples may be dropped at each end.

    The range of the rest still holds the true median with CONFIDENCE, whatever
    the noise: each sample is as likely to fall below it as above.
    """
    dropped, ways_to_miss = 0, 1 + count
    while 2 * ways_to_miss / 2**count <= 1 - CONFIDENCE:
        dropped += 1
        ways_to_miss += math.comb(count, dropped + 1)
    return dropped


def summarize(values: Sequence[float]) -> Estimate:
    """Return the median of VALUES."""
    if len(values) == 1:
        return Estimate(values[0], None)
    ranked, dropped = sorted(values), _outliers(len(values))
    margin = (ranked[-1 - dropped] - ranked[dropped]) / 2
    return Estimate(statistics.median(ranked), margin * WIDENING.get(len(values), 1))


def paired_ratio(above: Sequence[float], below: Sequence[float]) -> Estimate:
    """Summarize ABOVE over BELOW, round by round, in the rounds that both ran."""
    return summarize([top / bottom for top, bottom in zip(above, below)])


def mean_ratio(pairs: Iterable[tuple[Sequence[float], Sequence[float]]]) -> Estimate:
    """Return the geometric mean of the median ratios of PAIRS.

    Each pair has rounds of its own, so their relative margins add as squares.
    """
    ratios = [paired_ratio(*pair) for pair in pairs]
    mean = statistics.geometric_mean(value for value, _ in ratios)
    shares = [margin / value for value, margin in ratios if margin is not None]
    if len(shares) < len(ratios):
        return Estimate(mean, None)
    return Estimate(mean, mean * math.hypot(*shares) / len(shares))
