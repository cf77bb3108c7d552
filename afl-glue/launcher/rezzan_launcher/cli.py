# The launcher's command line, which a harness's driver writes:
#
#   launch-harness mutator|plain FOLDER COUNT ARGUMENT... PROGRAM ARGUMENT...
#
# The first word says whether the harness has a custom mutator.  COUNT arguments
# follow, as LLVMFuzzerInitialize left them, and then the command that starts
# the harness again, in FOLDER.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import signal
import sys
import tempfile
from pathlib import Path

from . import LaunchError, corpus, dictionary, fuzz, merge, options, say
from .harness import Harness

_INTERRUPTED = 72  # As libFuzzer's.


def main(mutator_library: str) -> int:
    """Do the job, with MUTATOR_LIBRARY if need be, and return the exit status."""
    kind, folder, count, *words = sys.argv[1:]
    arguments, command = words[: int(count)], words[int(count) :]
    name = os.path.basename(command[0])
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: sys.exit(_INTERRUPTED))
    try:
        given = options.parse(arguments)
        if given.ignored:
            say(f"{name}: these have no effect on AFL++: {' '.join(given.ignored)}")
        if given.max_len > corpus.MAX_SIZE:
            say(f"{name}: -max_len is lowered to AFL++'s limit of {corpus.MAX_SIZE}")
            given.max_len = corpus.MAX_SIZE
        if given.dict:
            given.dict = dictionary.convert(given.dict)
        with tempfile.TemporaryDirectory(prefix="rezzan-") as scratch:
            harness = Harness(command, folder, given, Path(scratch))
            if given.merge:
                merge.merge(harness)
                return 0
            return fuzz.fuzz(harness, mutator_library if kind == "mutator" else None)
    except LaunchError as error:
        say(f"{name}: {error}")
    except OSError as error:
        place = f"'{error.filename}': " if error.filename else ""
        say(f"{name}: {place}{error.strerror}")
    return 1
