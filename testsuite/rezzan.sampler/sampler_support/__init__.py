# What the tests of rezzan-run share.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import functools
import os
import subprocess
import unittest
from pathlib import Path

BUILD = os.environ["top_builddir"]
RUN = f"{BUILD}/tools/sampler/rezzan-run"
HERE = Path(__file__).resolve().parents[1]
TEN_TIMES = "--rate=1000"

needs_sampler = unittest.skipUnless(
    os.path.exists(f"{BUILD}/tools/sampler/.libs/libzzan-sampler.so"), "the sampler was not built"
)


@functools.cache
def build(name, *flags, compiler=os.environ["PLAIN_CC"]):
    """Return the program that COMPILER makes of NAME.aux.c with FLAGS."""
    program = os.path.abspath(f"{name}-{abs(hash((flags, compiler)))}")
    command = [compiler, "-g", "-w", "-D_GNU_SOURCE", HERE / f"{name}.aux.c", *flags]
    subprocess.run([*command, "-pthread", "-o", program], check=True)
    return program


def run(*command, stdin="", **variables):
    """Run COMMAND with more environment VARIABLES, and return the result."""
    return subprocess.run(
        command,
        input=stdin,
        env=os.environ | variables,
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )
