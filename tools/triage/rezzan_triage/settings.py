# Set the sanitizers' options so that a target reports what the fuzzer saw.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import re
from collections.abc import Mapping

from . import frames
from .campaign import Setup

# ReZZan reads all but the last; the second ranks above the others.
VARIABLES = ("ASAN_OPTIONS", "REZZAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS")

# For a first replay, which only sorts the inputs.
QUICK = {"symbolize": "0", "malloc_context_size": "0"}

# The keys among an audit's that ASan lacks.
_OWN_KEYS = ("layout", "check_at_exit")

_OPTION = re.compile(r"""(?:[^\s:,"']|"[^"]*"|'[^']*')+""")
_SIGNALS = ("abort", "segv", "sigbus", "sigfpe", "sigill", "sigtrap")

# These replace the user's, which could hide a report or a part of it.
_COMMON = {
    "abort_on_error": "0",
    "color": "never",
    "help": "0",
    "log_path": "stderr",
    "malloc_context_size": "30",
    "print_summary": "1",
    "stack_trace_format": f'"{frames.FORMAT}"',
    "symbolize": "1",
    "symbolize_vs_style": "0",
}
_OURS = _COMMON | {"halt_on_error": "1"} | {f"handle_{s}": "1" for s in _SIGNALS}
_FORCED = {
    "ASAN_OPTIONS": _OURS,
    "REZZAN_OPTIONS": _OURS,
    "LSAN_OPTIONS": _COMMON,
    "UBSAN_OPTIONS": _COMMON | {"print_stacktrace": "1"},
}


def key_of(setting: str) -> str:
    """Return the key of SETTING."""
    return setting.partition("=")[0].lower()


def _harmless_p(variable: str, setting: str) -> bool:
    """Return whether SETTING, in VARIABLE, cannot hide a report."""
    # At level 2, a signal is reported even if the program has a handler.
    firm = key_of(setting).startswith("handle_") and setting.endswith("=2")
    return firm or key_of(setting) not in _FORCED[variable]


def users_options(setup: Setup) -> dict[str, list[str]]:
    """Return by variable the user's settings that cannot hide a report.  A
    variable that is unset or empty is left out."""
    given = os.environ | dict(setup.variables)
    audited = set(map(key_of, setup.checks))
    return {
        variable: [
            setting
            for setting in _OPTION.findall(text)
            if _harmless_p(variable, setting) and key_of(setting) not in audited
        ]
        for variable in VARIABLES
        if (text := given.get(variable))
    }


def variable_for(check: str) -> str:
    """Return the variable that is to hold CHECK, one of an audit's settings."""
    return "REZZAN_OPTIONS" if key_of(check) in _OWN_KEYS else "ASAN_OPTIONS"


def leaks_chosen_p(setup: Setup) -> bool:
    """Return whether the user has said if a target of SETUP is to look for leaks."""
    given = users_options(setup).values()
    return any(key_of(s) == "detect_leaks" for options in given for s in options)


def environment(
    setup: Setup, settings: Mapping[str, str], leaks: bool | None
) -> dict[str, str]:
    """Return the variables for a target of SETUP, with SETTINGS above all other
    options.  Unless the user has chosen, LEAKS says whether to look for leaks;
    None leaves that to the program."""
    result = os.environ | dict(setup.variables)
    result.pop("REZZAN_DISABLED", None)
    # Give a program under rezzan-run the addresses that it had under the fuzzer.
    result["REZZAN_RANDOMIZE_HEAP"] = "0"

    # What afl-fuzz sets, and would otherwise change the verdict.
    users = users_options(setup)
    defaults = {"ASAN_OPTIONS": ["allocator_may_return_null=1"]}
    if leaks is not None:
        defaults["ASAN_OPTIONS"].append(f"detect_leaks={int(leaks)}")
    if setup.ubsan_halts and "UBSAN_OPTIONS" not in users:
        defaults["UBSAN_OPTIONS"] = ["halt_on_error=1"]
    for check in setup.checks:
        defaults.setdefault(variable_for(check), []).append(check)

    firm = {key_of(s) for v in VARIABLES[:2] for s in users.get(v, [])}
    for variable in VARIABLES:
        forced = {
            k: v for k, v in _FORCED[variable].items() if k not in firm or k in _COMMON
        }
        options = defaults.get(variable, []) + users.get(variable, [])
        chosen = forced | dict(settings)
        # LeakSanitizer passes over each block whose allocation has no stack.
        if variable != "REZZAN_OPTIONS":
            chosen["malloc_context_size"] = forced["malloc_context_size"]
        options += [f"{key}={value}" for key, value in chosen.items()]
        result[variable] = ":".join(options)
    return result
