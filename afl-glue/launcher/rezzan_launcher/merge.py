# Add to a corpus the inputs of others that bring new coverage.
#
# afl-cmin would also trade the corpus's own inputs for smaller ones, which a
# merge may not.  So the choice is made here, from the traces that it would use.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
from pathlib import Path

from . import corpus, say
from .harness import Harness

# afl-showmap asks a harness for the size of its map, but a large one does not
# start without the room.
_MAP_ROOM = 1 << 23


def merge(harness: Harness) -> None:
    """Merge into the first of the paths of HARNESS from the others."""
    target, *sources = harness.options.paths
    inputs, traces = harness.scratch / "inputs", harness.scratch / "traces"
    limit = harness.options.max_len or corpus.MAX_SIZE
    old = corpus.add(inputs, filter(None, corpus.read([target], limit)))
    offered = corpus.add(inputs, filter(None, corpus.read(sources, limit)))

    if offered:
        # Each input gets a clean state, so that its edges are its own.
        command = ["afl-showmap", "-Z", "-i", str(inputs), "-o", str(traces)]
        settings = {
            "AFL_FUZZER_LOOPCOUNT": "1",
            "AFL_MAP_SIZE": os.environ.get("AFL_MAP_SIZE") or str(_MAP_ROOM),
        }
        harness.run_under(command, settings)
        # The exit status tells only of the last input.
        if not all((traces / name).exists() for name in offered | old):
            raise harness.tool_failure("afl-showmap")

    def features(name: str) -> set[bytes]:
        """Return each edge of the input NAME, with the class of its count."""
        return set((traces / name).read_bytes().split()) if offered else set()

    known: set[bytes] = set()
    for name in old:
        known |= features(name)
    before, added, unusable = len(known), 0, 0
    for name in sorted(offered.keys() - old.keys(), key=lambda n: (offered[n], n)):
        found = features(name)
        unusable += not found
        if not found <= known:
            known |= found
            added += len(corpus.add(Path(target), [(inputs / name).read_bytes()]))
    if unusable:
        say(
            f"MERGE-OUTER: {unusable} files left out, which crash, hang or are rejected"
        )
    say(f"MERGE-OUTER: {added} new files with {len(known) - before} new features added")
