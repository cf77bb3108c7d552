# Run dpkg-buildpackage with our compilers in place of GCC.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import email
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

from . import MULTIARCH, Failure, Installation, output_of
from .source import Source

# The names of native tools that the shim stands in for.  A package that
# names another release of GCC gets ours too.
SHIMMED = re.compile(
    rf"({MULTIARCH}-)?((gcc|g\+\+)(-[0-9]+)?|cc|c\+\+|strip)|dpkg-shlibdeps"
)

# The folder of links to the shim, which also marks a tree as our copy.
SHIMS = "debian/.rezzan-shims"

# How dpkg-buildpackage exits if the build dependencies are not met.
UNMET_DEPENDENCIES = 3


def binary_options(options: list[str]) -> list[str]:
    """Return OPTIONS, made to ask for unsigned binary packages only."""
    chosen = False
    for option in options:
        if re.fullmatch(r"-[FgGS]|--build=.*(full|source).*", option):
            raise Failure(f"{option} asks for a source package; use -b, -B or -A", 2)
        chosen |= bool(re.fullmatch(r"-[bBA]|--build=.*", option))
    # It reads the options in order, so this has it refuse any bad one now.
    try:
        output_of("dpkg-buildpackage", *options, "--version")
    except Failure as failure:
        raise Failure(str(failure), 2) from None
    return ["--no-sign", *([] if chosen else ["-b"]), *options]


def make_shims(tree: Path, installation: Installation) -> Path:
    """Return a new folder in TREE that links each tool to the shim."""
    folder = tree / SHIMS
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir()
    tools = {
        path.name for entry in os.get_exec_path() for path in Path(entry).glob("*")
    }
    for name in filter(SHIMMED.fullmatch, tools | {"cc", "c++", "gcc", "g++"}):
        (folder / name).symlink_to(installation.shim)
    return folder


def environment(source: Source, tree: Path, shims: Path) -> dict[str, str]:
    """Return the variables with which to build SOURCE in TREE."""
    variables = {k: v for k, v in os.environ.items() if k not in ("CC", "CXX")}
    options = variables.get("DEB_BUILD_OPTIONS", "").split()
    return variables | {
        "PATH": os.pathsep.join([str(shims), *os.get_exec_path()]),
        "PWD": str(tree),
        "DEB_BUILD_OPTIONS": " ".join([*options, "nostrip", "noautodbgsym"]),
        # An instrumented library may export more, or inline less.
        "DPKG_GENSYMBOLS_CHECK_LEVEL": "0",
        "REZZAN_SOURCE_MAP": f"{tree}={source.folder}",
    }


def run(
    source: Source, tree: Path, options: list[str], installation: Installation
) -> int:
    """Build SOURCE in TREE with OPTIONS, and return the exit status."""
    variables = environment(source, tree, make_shims(tree, installation))
    command = ["dpkg-buildpackage", *options]
    # In a session of its own, all of the build can be ended with us.
    with subprocess.Popen(
        command, cwd=tree, env=variables, start_new_session=True
    ) as process:
        try:
            return process.wait()
        except KeyboardInterrupt:
            os.killpg(process.pid, signal.SIGTERM)
            process.wait()
            raise


def packages(source: Source, started: float) -> tuple[Path, list[Path]]:
    """Return the .changes file written since STARTED, and its packages."""
    parent = source.folder.parent
    fresh = [
        path
        for path in parent.glob(f"{source.stem}_*.changes")
        if path.stat().st_mtime >= started
    ]
    if not fresh:
        raise Failure(f"the build wrote no {source.stem}_*.changes in {parent}")
    changes = max(fresh, key=os.path.getmtime)
    names = str(email.message_from_bytes(changes.read_bytes())["Files"]).split()
    return changes, [parent / name for name in names if name.endswith(".deb")]
