#!/usr/bin/env python3
# Show how rezzan-audit's time and memory grow with the size of a queue.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import scaling


def queued(number: int) -> str:
    """Return the text of the input with NUMBER.  No two are alike, and one in ten
    shows a bug."""
    turn, place = divmod(number, 10)
    return f"{'x' if place else turn % scaling.BUGS} {number}"


if __name__ == "__main__":
    counts = [1000, 10_000, 100_000]
    scaling.main(scaling.Subject("rezzan-audit", "queue", "inputs", queued, counts))
