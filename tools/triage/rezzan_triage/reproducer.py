# Write the shell command that shows a bug again.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os

from . import placing, report, settings
from .campaign import Setup
from .quoting import shell_word
from .replay import Target

# The errors that a program reports only on request.
_REQUESTS = {
    "ABRT": "handle_abort=1",
    "ILL": "handle_sigill=1",
    "TRAP": "handle_sigtrap=1",
    report.LEAK: "detect_leaks=1",
}


def _assignments(setup: Setup, error: str) -> list[str]:
    """Return the variables with which a target of SETUP reports ERROR."""
    options = settings.users_options(setup)
    if error in _REQUESTS:
        options["ASAN_OPTIONS"] = [_REQUESTS[error], *options.get("ASAN_OPTIONS", [])]
    variables = dict(setup.variables) | {v: ":".join(o) for v, o in options.items()}
    if (os.environ | variables).get("REZZAN_DISABLED"):
        variables["REZZAN_DISABLED"] = "0"
    return [f"{name}={shell_word(value)}" for name, value in variables.items()]


def command(target: Target, setup: Setup, path: str, error: str) -> str:
    """Return a command that runs TARGET, with SETUP, into ERROR on PATH."""
    path = f"./{path}" if path.startswith("-") else path
    words = _assignments(setup, error)
    name = placing.base_name(setup)
    if name and target.told_path:
        words.append(shell_word(target.command[0]))
        for argument in target.command[1:]:
            pieces = [piece and shell_word(piece) for piece in argument.split("@@")]
            words.append('"$input"'.join(pieces) or "''")
        copy = (
            f'input=$(mktemp -d)/{shell_word(name)} && cp {shell_word(path)} "$input"'
        )
        return f"{copy} && {' '.join(words)}"

    words += map(shell_word, target.arguments(path))
    if setup.file:
        return f"cp -- {shell_word(path)} {shell_word(setup.file)} && {' '.join(words)}"
    if not target.told_path:
        words += ["<", shell_word(path)]
    return " ".join(words)
