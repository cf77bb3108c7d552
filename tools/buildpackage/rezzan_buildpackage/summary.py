# Tell the user what was built, and how to start fuzzing it.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import shlex
import shutil
from pathlib import Path

from . import MULTIARCH, Installation, output_of, source
from .survey import Binary, Kind

# How many of the objects that escaped are named.
OBJECTS_SHOWN = 20

SYSTEM_LIBRARIES = (Path("/usr/lib"), Path("/usr/lib", MULTIARCH))


def shown(path: Path) -> str:
    """Return PATH with whatever a terminal would act on escaped."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(path))


def quoted(word: object) -> str:
    """Return WORD as a shell needs it, on one line."""
    if str(word).isprintable():
        return shlex.quote(str(word))
    return "$'" + "".join(f"\\{byte:03o}" for byte in os.fsencode(str(word))) + "'"


def print_binaries(packages: dict[Path, list[Binary]]) -> None:
    """List the PACKAGES, each with its binaries, and then those that escaped."""
    print("\nBuilt for fuzzing:")
    for package, binaries in packages.items():
        print(f"  ../{shown(Path(package.name))}")
        for binary in binaries:
            if not binary.lacks:
                print(
                    f"    {binary.kind.value:7} {binary.edges:7} edges"
                    f"  /{shown(binary.path)}"
                )

    escaped = [(p, b) for p, found in packages.items() for b in found if b.lacks]
    if escaped:
        print("\nEscaped instrumentation:")
    for package, binary in escaped:
        print(
            f"  {binary.kind.value} /{shown(binary.path)}"
            f" in {package.name.split('_')[0]}: no {', no '.join(binary.lacks)}"
        )


def print_objects(objects: list[Path]) -> None:
    """List the OBJECTS that were built without the plugins."""
    if objects:
        print("\nObjects that escaped, whose code is unchecked wherever it is linked:")
    for path in objects[:OBJECTS_SHOWN]:
        print(f"  {shown(path)}")
    if len(objects) > OBJECTS_SHOWN:
        print(f"  and {len(objects) - OBJECTS_SHOWN} more")


def unpack(packages: list[Path], workplace: Path) -> None:
    """Unpack PACKAGES in WORKPLACE, whose seeds and findings are kept."""
    root, seeds = workplace / "root", workplace / "seeds"
    if root.exists():
        source.remove(root)
    root.mkdir(parents=True)
    for package in packages:
        output_of("dpkg-deb", "--extract", package, root)
    if not seeds.exists():
        seeds.mkdir()
        (seeds / "text").write_text("seed\n")


def library_path(root: Path, binaries: list[Binary], runtime: Path) -> list[Path]:
    """Return the folders that BINARIES, unpacked in ROOT, need searched."""
    holding = {
        binary.path.parent
        for binary in binaries
        if binary.kind is Kind.LIBRARY
        and binary.coverage
        # The others are modules, which are loaded by their paths.
        and binary.path.name.startswith("lib")
    }
    folders = [root / folder for folder in sorted(holding)]
    if folders and runtime not in SYSTEM_LIBRARIES:
        folders.append(runtime)
    return folders


def best_target(binaries: list[Binary]) -> Binary | None:
    """Return the one of BINARIES that is likeliest to be worth fuzzing."""
    rank = {Kind.PROGRAM: 2, Kind.LIBRARY: 1, Kind.ARCHIVE: 0}
    return max(
        (binary for binary in binaries if binary.coverage and binary.kind in rank),
        key=lambda b: (rank[b.kind], b.path.parent.name == "bin", b.edges),
        default=None,
    )


def print_advice(
    binaries: list[Binary], workplace: Path, installation: Installation
) -> None:
    """Print how to fuzz one of BINARIES, which are unpacked in WORKPLACE."""
    target = best_target(binaries)
    if not target:
        print("\nThere is nothing to fuzz: no program or library has coverage.")
        return

    root = workplace / "root"
    folders = ":".join(map(str, library_path(root, binaries, installation.runtime)))
    fuzz = f"afl-fuzz -i {quoted(workplace / 'seeds')}"
    fuzz += f" -o {quoted(workplace / 'findings')}"
    if folders:
        # afl-fuzz itself must not load the rebuilt libraries.
        setting = f'LD_LIBRARY_PATH="{folders}"'
        fuzz = f"AFL_TARGET_ENV={quoted(setting)} {fuzz}"

    print(f"\nThe packages are unpacked in {shown(root)}.")
    if target.kind is Kind.PROGRAM:
        print(
            "Put sample inputs in the seeds folder, add the program's options, and run:"
        )
        print(f"  {fuzz} -- {quoted(root / target.path)} @@")
        return

    compiler = installation.compilers / "afl-rezzan-gcc"
    if shutil.which(compiler.name) == str(compiler):
        compiler = Path(compiler.name)
    harness = quoted(workplace / "harness")
    print("Put sample inputs in the seeds folder, define LLVMFuzzerTestOneInput in")
    print("harness.c, and run:")
    print(
        f"  {quoted(compiler)} -fsanitize=fuzzer -I {quoted(root / 'usr/include')}"
        f" harness.c {quoted(root / target.path)} -o {harness}"
    )
    print(f"  {fuzz} -- {harness}")
