# Read a dictionary as libFuzzer does, and write it as afl-fuzz reads it.
#
# afl-fuzz passes over a word whose label has more than letters and digits, and
# takes `@' in a label or in the file's name for the start of a level.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import codecs
import os
import re
from pathlib import Path

from . import LaunchError

_ENTRY = re.compile(rb'[^"]*"((?:[^\\]|\\["\\]|\\x[0-9A-Fa-f]{2})*)"')
_UNPRINTABLE = re.compile(rb"[^ -~]")


def _words(path: str) -> list[bytes]:
    """Return what stands between the quotes of each entry in the file at PATH."""
    words = []
    lines = Path(path).read_bytes().removeprefix(codecs.BOM_UTF8).split(b"\n")
    for number, line in enumerate(map(bytes.strip, lines), 1):
        if not line or line.startswith(b"#"):
            continue
        entry = _ENTRY.fullmatch(line)
        if not entry:
            raise LaunchError(
                f'{path}:{number}: expected a "word", whose only escapes are'
                r" \\, \" and \xNN"
            )
        words.append(entry[1])
    return words


def convert(path: str) -> str:
    """Return a name for the dictionary at PATH, in the form of afl-fuzz.  It lasts
    as long as this process."""
    text = b"".join(
        b'"%s"\n' % _UNPRINTABLE.sub(lambda byte: rb"\x%02x" % ord(byte[0]), word)
        for word in _words(path)
    )
    # TMPDIR may have an `@' too.
    name = f"/proc/{os.getpid()}/fd/{os.memfd_create('dictionary')}"
    Path(name).write_bytes(text)
    return name
