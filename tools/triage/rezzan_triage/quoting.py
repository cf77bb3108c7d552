# Show users' text so that a terminal or a shell takes it as text.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import shlex


def printable(text: str) -> str:
    """Return TEXT with each byte of what cannot be shown as a \\x escape."""
    if text.isprintable():
        return text
    return "".join(
        c if c.isprintable() else "".join(f"\\x{byte:02x}" for byte in os.fsencode(c))
        for c in text
    )


def shell_word(word: str) -> str:
    """Return printable text that any POSIX shell expands to WORD."""
    if word.isprintable():
        return shlex.quote(word)
    body = word.rstrip("\n")
    escaped = "".join(
        chr(byte) if bytes([byte]).isalnum() or byte in b"/.,:_" else f"\\{byte:03o}"
        for byte in os.fsencode(body)
    )
    # A command substitution drops final newlines, but IFS ends in one.
    newlines = "${IFS#??}" * (len(word) - len(body))
    return f"\"$(printf '{escaped}'){newlines}\""
