# Turn on each check that a program has, and tell the user which those are.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
from collections.abc import Iterator
from typing import Literal, NamedTuple

from rezzan_triage import settings
from rezzan_triage.campaign import Setup
from rezzan_triage.replay import Target

from . import modules
from .modules import ASAN, LSAN, MSAN, REZZAN, Survey, Unit

# The checks that wait for a setting: in both sanitizers, in ours and in ASan.
_SHARED_SETTINGS = (
    "detect_leaks=1",
    "check_initialization_order=1",
    "detect_invalid_pointer_pairs=1",
)
_OUR_SETTINGS = ("layout=wide", "check_at_exit=1")
_ASAN_SETTINGS = ("detect_stack_use_after_return=1",)
_OFF = ("0", "no", "false", "off", "compact", "auto")

# Each check's name in the JSON, and for people.
_TITLES = {
    "accesses": "overflows and uses after free",
    "leaks": "leaks",
    "wide-heap": "far overflows and late uses of blocks (the wide heap)",
    "use-after-return": "uses after return",
    "uninitialized": "uses of uninitialized values",
    "bounds": "overflows into another member or object (bounds)",
}
_OTHER_SANITIZERS = {
    ASAN: ("accesses", "leaks", "use-after-return"),
    LSAN: ("leaks",),
    MSAN: ("uninitialized",),
}
# The flag of the units that have a check, and the plugin's key for that.
_COMPILED = {
    "accesses": (Unit.BYTE, "precision=byte"),
    "use-after-return": (Unit.WIDE, "layout=wide"),
    "uninitialized": (Unit.UNINIT, "uninit=1"),
    "bounds": (Unit.BOUNDS, "bounds=1"),
}
# The run-time key by which the user may turn a check off.
_SWITCHES = {
    "leaks": "detect_leaks",
    "wide-heap": "layout",
    "use-after-return": "detect_stack_use_after_return",
}
_DEEP_FLAGS = (Unit.WIDE, Unit.UNINIT, Unit.BOUNDS)
_ANY_CHECK = Unit.BYTE | Unit.WORD | Unit.UNINIT | Unit.BOUNDS

_DEEP = "To build in every check, set REZZAN_DEEP=1 and rebuild with rezzan-gcc."
_PLAIN = (
    "It has no sanitizer, so only crashes and hangs will show.  To check its heap",
    "as it is, put rezzan-run before it.",
)


class Check(NamedTuple):
    """Whether a program makes a check, and if not wholly, why."""

    state: Literal["yes", "partly", "no", "unknown"]
    detail: str | None = None


class Abilities(NamedTuple):
    """The checks that a program can make, by name."""

    program: str
    sanitizer: str | None
    checks: dict[str, Check]
    deep: bool  # Whether all of it is the deep build.

    def lines(self) -> Iterator[str]:
        """Yield the text for people."""
        foreign = self.sanitizer not in (None, REZZAN)
        means = f" with {self.sanitizer}" if foreign else ""
        yield f"Checks that {self.program} can make{means}:"
        for name, (state, detail) in self.checks.items():
            yield f"  {state:<8}{_TITLES[name]}" + (f": {detail}" if detail else "")
        if not self.sanitizer:
            yield from _PLAIN
        if not self.deep:
            yield _DEEP
        yield ""

    def json(self) -> dict[str, object]:
        """Return the same for programs."""
        checks = {name: check._asdict() for name, check in self.checks.items()}
        return {"program": self.program, "sanitizer": self.sanitizer, "checks": checks}


def _users_choices() -> dict[str, str]:
    """Return the values that the user's variables give, by key."""
    options = settings.users_options(Setup())
    ranked = ("ASAN_OPTIONS", "LSAN_OPTIONS", "REZZAN_OPTIONS")
    return {
        settings.key_of(setting): setting.partition("=")[2].strip("'\"").lower()
        for variable in ranked
        for setting in options.get(variable, [])
    }


def _request(target: Target, *wanted: str) -> None:
    """Give TARGET the WANTED settings, but for keys that the user has set."""
    chosen = _users_choices()
    target.checks = tuple(s for s in wanted if settings.key_of(s) not in chosen)


def _compiled(survey: Survey, flag: Unit, key: str) -> Check:
    """Return whether the units in SURVEY have FLAG, which the plugin's KEY gives."""
    total = having = 0
    lacking = []
    for module in survey.modules:
        if module.sanitizer and module.units is None:
            return Check("unknown", f"{module.path} has no section headers")
        units = [unit for unit in module.units or b"" if unit & _ANY_CHECK]
        good = sum(bool(unit & flag) for unit in units)
        total, having = total + len(units), having + good
        name = os.path.basename(module.path)
        if 0 < good < len(units):
            lacking.append(
                f"{len(units) - good} of {len(units)} files of {name} lack {key}"
            )
        elif units and not good:
            lacking.append(f"{name} lacks {key}")
        elif module.users_library and not units:
            lacking.append(f"{name} was not built with ReZZan")
    if not total and flag == Unit.BYTE:
        return Check(
            "partly", "only in calls of the C library, and when blocks are freed"
        )
    remedy = f"needs -fplugin-arg-rezzan-{key}"
    if flag == Unit.BYTE and not having:
        return Check("partly", f"an object's last word {remedy}")
    if not having:
        return Check("no", remedy)
    if lacking:
        return Check("partly", "; ".join(lacking))
    return Check("yes")


def _check(survey: Survey, name: str) -> Check:
    """Return whether the command of SURVEY makes the check NAME."""
    if survey.sanitizer != REZZAN:
        if name not in _OTHER_SANITIZERS.get(survey.sanitizer or "", ()):
            return Check("no")
        check = Check("yes")
    else:
        check = (
            _compiled(survey, *_COMPILED[name]) if name in _COMPILED else Check("yes")
        )

    heap_lost = modules.heap_lost(survey.notes)
    leaks_lost = modules.leaks_lost(survey.notes)
    if name == "accesses" and heap_lost:
        return Check("partly", heap_lost)
    if name == "wide-heap" and heap_lost:
        return Check("no", "the heap is not checked")
    if name == "leaks" and (heap_lost or leaks_lost):
        return Check("no", leaks_lost or "the heap is not checked")

    reason = min(filter(None, map(modules.no_verdict, survey.notes)), default=None)
    if name == "uninitialized" and reason:
        # Any other reason may hold for that input alone, and for part of its run.
        return Check("no" if "linked statically" in reason else "partly", reason)

    key = _SWITCHES.get(name, "")
    value = _users_choices().get(key)
    if value == "auto" and _compiled(survey, Unit.WIDE, "").state != "no":
        return check
    if check.state != "no" and value in _OFF:
        return Check("no", f"your environment has {key}={value}")
    return check


def prepare(target: Target, sample: str | None) -> Abilities:
    """Have TARGET make every check that it can, and return which those are.  It is
    run once, on the input at SAMPLE or on an empty one."""
    _request(target, *_SHARED_SETTINGS, *_OUR_SETTINGS)
    survey = modules.survey(target, sample)
    if survey.sanitizer == ASAN:
        _request(target, *_SHARED_SETTINGS, *_ASAN_SETTINGS)
    checks = {name: _check(survey, name) for name in _TITLES}
    deep = all(_compiled(survey, flag, "").state == "yes" for flag in _DEEP_FLAGS)
    return Abilities(target.command[0], survey.sanitizer, checks, deep)
