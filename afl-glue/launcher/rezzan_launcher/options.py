# Read libFuzzer's options.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
from dataclasses import dataclass, field, fields

from . import LaunchError


@dataclass
class Options:
    """The paths, and the options that have an effect, by libFuzzer's names."""

    paths: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    artifact_prefix: str = "./"
    create_missing_dirs: int = 0
    detect_leaks: int = -1  # As the program was built.
    dict: str = ""
    error_exitcode: int = 77
    exact_artifact_path: str = ""
    ignore_remaining_args: int = 0
    malloc_limit_mb: int = 0
    max_len: int = 0
    max_total_time: int = 0
    merge: int = 0
    minimize_crash: int = 0
    print_final_stats: int = 0
    rss_limit_mb: int = 0
    runs: int = -1
    seed: int = 0
    timeout: int = 1200
    timeout_exitcode: int = 70


_DEFAULTS = {
    f.name: f.default for f in fields(Options) if isinstance(f.default, (int, str))
}
_SYNONYMS = {"set_cover_merge": "merge"}


def _number(name: str, text: str) -> int:
    """Return the number in TEXT, the value of the option NAME."""
    least = -1 if name == "runs" else 0
    try:
        if int(text) >= least:
            return int(text)
    except ValueError:
        pass
    raise LaunchError(f"-{name} is '{text}', not a number from {least} up")


def _check(options: Options) -> None:
    """Refuse OPTIONS now if they would fail once the work is done."""
    if options.minimize_crash:
        raise LaunchError(
            "-minimize_crash is not supported; use rezzan-triage --minimize"
        )
    if options.merge and len(options.paths) < 2:
        raise LaunchError("-merge=1 needs a folder to add to, and one to take from")
    artifacts = os.path.dirname(options.exact_artifact_path or options.artifact_prefix)
    if options.create_missing_dirs:
        for folder in (artifacts or ".", *options.paths[:1]):
            os.makedirs(folder, exist_ok=True)
    if not os.path.isdir(artifacts or "."):
        raise LaunchError(f"'{artifacts}', the folder for failing inputs, is missing")
    for path in options.paths:
        os.stat(path)
    if options.merge and not os.path.isdir(options.paths[0]):
        raise LaunchError(f"'{options.paths[0]}' is not a folder to merge into")


def parse(arguments: list[str]) -> Options:
    """Return the options in ARGUMENTS.  One with two dashes is the harness's."""
    options = Options()
    for argument in arguments:
        name, equals, value = argument[1:].partition("=")
        name = _SYNONYMS.get(name, name)
        if not argument.startswith("-"):
            options.paths.append(argument)
        elif equals and name in _DEFAULTS:
            text = isinstance(_DEFAULTS[name], str)
            setattr(options, name, value if text else _number(name, value))
        elif not name.startswith("-"):
            options.ignored.append(argument)
        if options.ignore_remaining_args:
            break
    # A block that is lost on first use would keep every input out of a merge.
    if options.merge:
        options.detect_leaks = 0
    _check(options)
    return options
