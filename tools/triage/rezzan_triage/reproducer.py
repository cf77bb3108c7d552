# Write the shell command that shows a bug again.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os

from . import placing, report, settings
from .campaign import Setup
from .quoting import shell_word
from .replay import Target
from .report import Report

# The errors that a program reports only on request.
_REQUESTS = {
    "ABRT": "handle_abort=1",
    "ILL": "handle_sigill=1",
    "TRAP": "handle_sigtrap=1",
    report.LEAK: "detect_leaks=1",
}

# The keys of an audit that are each for one error.
_ERRORS = {
    "check_initialization_order": "initialization-order-fiasco",
    "detect_invalid_pointer_pairs": report.POINTER_PAIR,
    "detect_leaks": report.LEAK,
    "detect_stack_use_after_return": "stack-use-after-return",
}


def _needed_p(check: str, found: Report) -> bool:
    """Return whether it may take CHECK, one of an audit's settings, to get FOUND."""
    key = settings.key_of(check)
    if key == "check_at_exit":
        return found.after_the_fact
    return _ERRORS.get(key, found.error) == found.error


def _assignments(setup: Setup, found: Report) -> list[str]:
    """Return the variables with which a target of SETUP reports FOUND."""
    options = settings.users_options(setup)
    requests = {check for check in setup.checks if _needed_p(check, found)}
    if found.error in _REQUESTS:
        requests.add(_REQUESTS[found.error])
    for request in sorted(requests):
        options.setdefault(settings.variable_for(request), []).insert(0, request)
    variables = dict(setup.variables) | {v: ":".join(o) for v, o in options.items()}
    if (os.environ | variables).get("REZZAN_DISABLED"):
        variables["REZZAN_DISABLED"] = "0"
    return [f"{name}={shell_word(value)}" for name, value in variables.items()]


def command(target: Target, setup: Setup, path: str, found: Report) -> str:
    """Return a command by which TARGET, with SETUP, reports FOUND on PATH."""
    path = f"./{path}" if path.startswith("-") else path
    words = _assignments(setup, found)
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
