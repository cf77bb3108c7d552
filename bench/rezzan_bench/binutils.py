"""Build binutils in each way, from one configured tree, so with one config.h."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import shlex
import shutil
from pathlib import Path

from . import exemptions
from .builds import FUZZING_ENVIRONMENT, PLAIN, Build
from .process import require, require_commands, run
from .workshop import Workshop, digest, refresh

# The programs share their sources, and so an ignore list.
NAME = "binutils"
PROGRAMS = {
    "nm": "nm-new",
    "objdump": "objdump",
    "size": "size",
    "c++filt": "cxxfilt",
    "readelf": "readelf",
}
# Those that the costly checks measure.  readelf is slow to compile.
COSTLY_PROGRAMS = ("nm", "objdump", "size", "c++filt")
DISABLED = "shared nls werror gdb gas ld gold gprof gprofng libctf dependency-tracking"

# The Makefiles name a script, which each tree has its own form of.
CONFIGURE_OPTIONS = (
    "CC=bench-cc",
    "CFLAGS=-O2",
    *(f"--disable-{part}" for part in DISABLED.split()),
    "--without-zstd",
    "--without-debuginfod",
    "--with-system-zlib",
)


def tree_environment(shop: Workshop, build: Build) -> dict[str, str]:
    """Return an environment in which bench-cc compiles for BUILD."""
    build = exemptions.applied(build, NAME)
    script = shop.folder / build.name / "bin/bench-cc"
    script.parent.mkdir(parents=True, exist_ok=True)
    command = shlex.join([*shop.compiler(build, afl=True), *build.link_flags])
    fresh = script.with_suffix(f".{os.getpid()}")
    fresh.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    fresh.chmod(0o755)
    fresh.replace(script)
    return {
        **FUZZING_ENVIRONMENT,
        "PATH": f"{script.parent}{os.pathsep}{os.environ['PATH']}",
    }


def make(shop: Workshop, build: Build, tree: Path, *arguments: str) -> None:
    """Run make with ARGUMENTS in BUILD's TREE."""
    run(
        ["make", f"-j{shop.jobs}", "MAKEINFO=true", *arguments],
        cwd=tree,
        env=tree_environment(shop, build),
    )


def configured(shop: Workshop, build: Build = PLAIN) -> Path:
    """Return a tree that BUILD's compiler has configured, with nothing compiled."""
    tree = shop.folder / build.name / "configured"

    def configure() -> None:
        require_commands(("flex", "bison"))
        require(Path("/usr/include/zlib.h"), "zlib1g-dev")
        shutil.rmtree(tree, ignore_errors=True)
        tree.mkdir()
        run(
            [shop.binutils_source / "configure", *CONFIGURE_OPTIONS],
            cwd=tree,
            env=tree_environment(shop, build),
        )
        make(
            shop,
            build,
            tree,
            "configure-libiberty",
            "configure-libsframe",
            "configure-bfd",
            "configure-opcodes",
            "configure-binutils",
        )

    ours = build.ours and (
        shop.compile_key(build, afl=True),
        shop.link_key(build, afl=True),
    )
    return refresh(
        tree,
        digest(shop.gcc_version, shop.binutils_source.name, CONFIGURE_OPTIONS, ours),
        configure,
    )


def built(shop: Workshop, build: Build) -> Path:
    """Return BUILD's tree, in which its programs are up to date."""
    build = exemptions.applied(build, NAME)
    tree = shop.folder / build.name / "binutils"
    template = configured(shop)
    targets = [PROGRAMS[name] for name in (COSTLY_PROGRAMS if build.costly else PROGRAMS)]
    compile_key = digest(template / "config.status", shop.compile_key(build, afl=True))

    def start_afresh() -> None:
        shutil.rmtree(tree, ignore_errors=True)
        shutil.copytree(template, tree, symlinks=True)

    def link() -> None:
        for file in (tree / "binutils").iterdir():
            if (
                file.is_file()
                and os.access(file, os.X_OK)
                and file.read_bytes().startswith(b"\x7fELF")
            ):
                file.unlink()
        make(
            shop,
            build,
            tree,
            "all-binutils",
            f"TARGET-binutils={' '.join(targets)}",
        )

    refresh(tree, compile_key, start_afresh)
    refresh(
        tree / "binutils/nm-new",
        digest(compile_key, targets, shop.link_key(build, afl=True)),
        link,
    )
    return tree


def program(shop: Workshop, build: Build, name: str) -> Path:
    """Return BUILD's form of the program that users call NAME."""
    return built(shop, build) / "binutils" / PROGRAMS[name]
