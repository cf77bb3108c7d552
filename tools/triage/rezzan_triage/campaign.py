# Find out how afl-fuzz ran the target, from the notes that it leaves.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import getopt
import os
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from . import TriageError, inputs

_MAX_NOTE = 1 << 20
_ASSIGNMENT = re.compile(
    r"""\s*([A-Za-z_]\w*)=(?:'([^']*)'|"([^"]*)"|(?!['"])(\S*))\s*""", re.ASCII
)
# Which of afl-fuzz's options take a value.
_AFL_OPTIONS = "a:Ab:B:c:CdDe:E:f:F:g:G:hi:I:K:l:L:m:M:nNo:Op:P:QRs:S:t:T:uUV:w:WXx:YzZ"
# From this release on, afl-fuzz lets a program go on after UBSan's errors.
_LENIENT_RELEASE = (4, 6)


@dataclass(frozen=True)
class Setup:
    """How the target was run, beyond its command."""

    variables: tuple[tuple[str, str], ...] = ()
    extension: str | None = None  # That of the input's name.
    file: str | None = None  # The input's whole name.
    ubsan_halts: bool = True
    survivor: str | None = None  # An input that did not crash under the fuzzer.
    checks: tuple[str, ...] = ()  # The sanitizer's settings that an audit adds.


def _variables(afl: Mapping[str, str], origin: str) -> dict[str, str]:
    """Return the target's variables, given AFL's own from ORIGIN."""
    result = {"LD_PRELOAD": afl["AFL_PRELOAD"]} if afl.get("AFL_PRELOAD") else {}
    text, position = afl.get("AFL_TARGET_ENV", "").strip(), 0
    while position < len(text):
        match = _ASSIGNMENT.match(text, position)
        if not match or "\0" in match[0]:
            rest = text[position:][:40]
            raise TriageError(f"{origin}: AFL_TARGET_ENV has '{rest}' for a NAME=VALUE")
        result[match[1]] = match[2] or match[3] or match[4] or ""
        position = match.end()
    return result


def _read(path: Path) -> str:
    """Return the text of the note at PATH, which is empty if there is none."""
    if not path.is_file():
        return ""
    with path.open("rb") as stream:
        data = stream.read(_MAX_NOTE + 1)
    if len(data) > _MAX_NOTE or b"\0" in data:
        raise TriageError(f"'{path}' is not afl-fuzz's: it is binary, or above 1 MiB")
    return os.fsdecode(data).removeprefix("\N{BYTE ORDER MARK}").replace("\r\n", "\n")


def _notes(folder: Path) -> tuple[Path, dict[str, str], dict[str, str]]:
    """Return the note that tells of the inputs in FOLDER, and from it the variables
    and options of afl-fuzz."""
    note = folder.parent / "fuzzer_setup"
    settings, _, command = _read(note).partition("# command line:")
    variables = dict(re.findall(r"^(AFL_\w+)=(.*)", settings, re.MULTILINE))
    try:
        words = shlex.split(command)
        if not words:
            # The folder may have been copied alone.  This note has no quotes.
            note = folder / "README.txt"
            command = _read(note).partition(f"{inputs.AFL_README.decode()}:")[2]
            words = command.strip().partition("\n")[0].split()
        return note, variables, dict(getopt.getopt(words[1:], _AFL_OPTIONS)[0])
    except (ValueError, getopt.GetoptError) as error:
        message = f"'{note}': cannot read the command: {error}; try --no-setup"
        raise TriageError(message) from error


def _ubsan_halts(instance: Path) -> bool:
    """Return whether UBSan's errors were fatal by default in INSTANCE."""
    statistics = _read(instance / "fuzzer_stats")
    match = re.search(
        r"^afl_version *: \+*(\d{1,3})\.(\d{1,3})", statistics, re.MULTILINE
    )
    return not match or (int(match[1]), int(match[2])) < _LENIENT_RELEASE


def running_p(instance: Path) -> bool:
    """Return whether the afl-fuzz whose output is INSTANCE may still be running."""
    statistics = _read(instance / "fuzzer_stats")
    match = re.search(r"^fuzzer_pid *: (\d+)", statistics, re.MULTILINE)
    return bool(match and os.path.exists(f"/proc/{match[1]}"))


class Setups:
    """The setup of each input.  EXTENSION, FILE and our own variables rank above
    the fuzzer's notes, which count only for the folders whose names match NOTED."""

    def __init__(
        self, extension: str | None, file: str | None, noted: re.Pattern[str] | None
    ) -> None:
        variables = _variables(os.environ, "the environment")
        self._users = Setup(tuple(variables.items()), extension, file)
        self._noted = noted
        self._by_folder: dict[str, Setup] = {}
        # What was taken from each note, until the user has seen it.
        self._taken: dict[Path, list[str]] = {}

    def news(self) -> list[str]:
        """Return a message for each note that was used since the last call."""
        taken, self._taken = self._taken, {}
        return [f"from '{note}': {' '.join(words)}" for note, words in taken.items()]

    def of(self, path: str) -> Setup:
        """Return the setup for the input at PATH."""
        folder = os.path.dirname(os.path.abspath(path))
        if folder not in self._by_folder:
            noted = self._noted and self._noted.fullmatch(os.path.basename(folder))
            self._by_folder[folder] = self._find(Path(folder)) if noted else self._users
        return self._by_folder[folder]

    def _find(self, folder: Path) -> Setup:
        """Return the setup for the inputs in FOLDER, which is a fuzzer's."""
        note, afl, options = _notes(folder)
        names = ("AFL_PRELOAD", "AFL_TARGET_ENV")
        afl = {
            name: afl[name]
            for name in names
            if afl.get(name) and name not in os.environ
        }
        taken = [f"{name}={shlex.quote(value)}" for name, value in afl.items()]
        variables = _variables(afl, f"'{note}'") | dict(self._users.variables)

        extension, file = self._users.extension, self._users.file
        if not extension and not file:
            extension, file = options.get("-e"), options.get("-f")
            taken += [
                f"{o} {shlex.quote(options[o])}" for o in ("-e", "-f") if o in options
            ]
        if extension and "/" in extension:
            raise TriageError(f"'{note}': '{extension}' is no extension")
        if taken:
            self._taken[note] = taken
        survivor = None
        if inputs.CRASHES.fullmatch(folder.name):
            seeds = (folder.parent / "queue").glob("id*")
            survivor = min(map(str, seeds), default=None)
        halts = _ubsan_halts(folder.parent)
        return Setup(tuple(variables.items()), extension, file, halts, survivor)
