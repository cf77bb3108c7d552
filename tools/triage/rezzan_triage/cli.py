# The command line of rezzan-triage.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import argparse
import os
import sys

from . import TriageError, bugs, command, inputs, minimize, output, sorting
from .campaign import Setups
from .process import Pool
from .replay import Target

_NAME = "rezzan-triage"
_HELP = f"""\
Usage: rezzan-triage [OPTION]... FOLDER... -- PROGRAM [ARGUMENT]...
  or:  rezzan-triage [OPTION]... --logs PATH...
Replay the crashes that a fuzzer found, and group them by bug.

FOLDER is the output of afl-fuzz, from one instance or many, or any folder of
inputs; it is never changed.  '@@' in an ARGUMENT stands for the input's name.
Without it, the input is PROGRAM's standard input.

Options:
{command.OPTIONS}
      --logs             group the reports in logs; PATH is a log, a folder of
                           logs, or the value that log_path had
{command.LAST_OPTIONS}

The exit status is 0 if the triage was done, whatever it found, and 2 if not.
"""


def _parse(words: list[str], version: str) -> argparse.Namespace:
    """Return the options in WORDS; the target's are in `command'."""
    parser = command.Parser(_NAME, _HELP, version)
    parser.add_argument("--logs", action="store_true")
    options = parser.parse(words)
    if not options.paths:
        parser.error("name the logs" if options.logs else "name a folder of crashes")
    if options.logs and (options.command or options.minimize):
        parser.error("--logs replays nothing, so it takes no program or --minimize")
    if options.logs and (options.extension or options.file):
        parser.error("--logs replays nothing, so it takes no --extension or --file")
    if not options.logs and not options.command:
        parser.error("name the program after '--', or give --logs to read reports")
    return options


def _find_setups(options: argparse.Namespace, files: list[inputs.Input]) -> Setups:
    """Return the setups of FILES, and say what the fuzzer's notes add to OPTIONS."""
    noted = None if options.no_setup else inputs.CRASHES
    setups = Setups(options.extension, options.file, noted)
    fixed = {setup.file for setup in {setups.of(file.path) for file in files}}
    clashes = {os.path.abspath(f) for f in fixed if f} & {
        os.path.abspath(f.path) for f in files
    }
    if clashes:
        raise TriageError(f"'{min(clashes)}' is both an input and the place for inputs")
    for message in setups.news():
        command.tell(_NAME, message)
    return setups


def _triage(options: argparse.Namespace) -> int:
    """Do what OPTIONS ask, and return the exit status."""
    files = inputs.find(options.paths, options.logs)
    target = None
    if options.logs:
        findings = bugs.from_logs(files, options.frames)
    else:
        setups = _find_setups(options, files)
        target = Target(options.command, options.timeout, Pool(options.jobs), setups)
        if options.minimize:
            minimize.check(options.output, options.paths)
        findings = sorting.from_crashes(files, target, options.frames)
        if options.minimize:
            minimize.minimize(findings, target, options.output)
    command.begin_output()
    if options.json:
        output.write_json(output.document(findings, target))
    else:
        output.write_text(output.lines(findings, target))
    return 0


def main(version: str) -> int:
    """Run the command, whose --version says VERSION, and return its status."""
    options = _parse(sys.argv[1:], version)
    return command.run(_NAME, lambda: _triage(options))
