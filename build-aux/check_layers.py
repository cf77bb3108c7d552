#!/usr/bin/env python3
# Check that no source includes a header of a higher layer, and that what is
# particular to x86-64 stays in folders named x86_64.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

# The folders of each part in rows, the lowest first.  A folder may include
# itself and the rows before its own.  "" is the part's top level.
LAYERS = {
    "libzzan": [
        ["base"],
        ["process"],
        ["unwind", "rewind"],
        ["twins"],
        ["heap", "stack", "globals", "poison"],
        ["verdict"],
        ["report"],
        ["leaks"],
        ["entry"],
    ],
    "gcc-plugin": [
        ["support"],
        ["x86_64"],
        ["common"],
        ["checks"],
        ["bounds"],
        ["stack"],
        ["globals"],
        ["uninit"],
        [""],
    ],
}

# What each part may include of the others, besides include/.
IMPORTS = {
    "afl-glue/pass/": ["gcc-plugin/support/"],
    "afl-glue/": ["libzzan/base/"],
    "include/rezzan-private.h": ["libzzan/base/"],
    "tools/": ["libzzan/base/"],
}

PRODUCT = ("afl-glue", "gcc-plugin", "include", "libzzan", "tools")
SUFFIXES = (".c", ".cc", ".h", ".S")

COMMENT_OR_LITERAL = re.compile(
    r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.DOTALL
)
INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]', re.MULTILINE)

# An empty asm and a declaration's asm label suit every target.
ASM = r"\b(?:__asm__|__asm|asm)\b"
PORTABLE_ASM = re.compile(
    ASM + r'[\s\\]*(?:volatile|__volatile__)?[\s\\]*\(""[\s\\]*[):]'
    r"|(?:\b(?!else\b|do\b)\w+|[)\]])[ \t]*(?:\\?\n[ \t]+)?" + ASM + r'[ \t]*\((?:"[\w.@]*"|[\w #()])+\)'
)
X86 = re.compile(
    ASM + r"|\w*intrin\.h|\bcpuid\.h|\b_mm(?:256|512)?_\w+|\b__m(?:64|128|256|512)\w*"
    r"|\b__builtin_(?:ia32|cpu)_\w+|\b__rdtsc\b|"
    r"\bREG_(?:R[A-D]X|R[SD]I|R[SBI]P|R\d+|EFL|ERR|TRAPNO|CR2|CSGSFS|OLDMASK)\b"
)


def blank(text: str) -> str:
    """Return as much white space as TEXT, with the same lines."""
    return re.sub(r"[^\n]", " ", text)


def layer(path: PurePosixPath) -> str:
    """Return the folder of its part that holds PATH."""
    return path.parts[1] if len(path.parts) > 2 else ""


def row(path: PurePosixPath) -> int | None:
    """Return the number of the row that holds PATH, if one does."""
    rows = enumerate(LAYERS[path.parts[0]])
    return next((number for number, folders in rows if layer(path) in folders), None)


def resolve(source: PurePosixPath, name: str) -> PurePosixPath | None:
    """Return our header that SOURCE calls NAME, if it is ours."""
    for folder in (*source.parents, *map(PurePosixPath, LAYERS)):
        path = os.path.normpath(folder / name)
        if os.path.isfile(path):
            return PurePosixPath(path)
    return None


def may_include(source: PurePosixPath, header: PurePosixPath) -> bool:
    """Return whether SOURCE may include HEADER."""
    part = source.parts[0]
    if header.parts[0] == "include":
        return True
    if header.parts[0] != part:
        allowed = next((v for k, v in IMPORTS.items() if str(source).startswith(k)), [])
        return str(header).startswith(tuple(allowed))
    if part not in LAYERS or layer(source) == layer(header):
        return True
    own, other = row(source), row(header)
    return own is not None and other is not None and other < own


def problems(source: PurePosixPath) -> Iterator[tuple[int, str]]:
    """Yield the line and the text of each complaint about SOURCE."""
    text = Path(source).read_text(encoding="utf-8")

    def line(match: re.Match[str]) -> int:
        return text.count("\n", 0, match.start()) + 1

    if source.parts[0] in LAYERS and row(source) is None:
        yield 1, "this file is in no layer"
    code = COMMENT_OR_LITERAL.sub(lambda m: blank(m[0]) if m[0][0] == "/" else m[0], text)
    for match in INCLUDE.finditer(code):
        header = resolve(source, match[1])
        if header and not may_include(source, header):
            yield line(match), f"{header} is not in a layer below this file"

    if "x86_64" in source.parts:
        return
    if source.suffix == ".S":
        yield 1, "assembly belongs in a folder named x86_64"
    code = PORTABLE_ASM.sub(lambda m: blank(m[0]), code)
    code = COMMENT_OR_LITERAL.sub(lambda m: blank(m[0]), code)
    for match in X86.finditer(code):
        yield line(match), f"{match[0]} belongs in a folder named x86_64"


def main() -> int:
    """Check the files in the arguments, which are named from the top of the tree."""
    status = 0
    for source in map(PurePosixPath, sys.argv[1:]):
        if source.parts[0] in PRODUCT and source.suffix in SUFFIXES:
            for line, text in problems(source):
                print(f"{source}:{line}: {text}")
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
