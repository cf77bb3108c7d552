"""The work folder, whose products are made again only when their key changes."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import fcntl
import hashlib
import shutil
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from .builds import Build
from .process import Failure, note, require, run

BENCH = Path(__file__).resolve().parent.parent
BINUTILS_ARCHIVES = Path("/usr/src/binutils")
# libcpp has no stable interface, so its harness needs this version.
GCC_ARCHIVES = Path("/usr/src/gcc-12")
LIBCPP_NEEDS = (
    "libcpp libiberty include gcc/BASE-VER gcc/config/i386/cpuid.h"
    " config.guess config.sub depcomp install-sh move-if-change"
)


def digest(*parts: object) -> str:
    """Return a key for PARTS, in which a path stands for the file's contents."""
    state = hashlib.sha256()
    for part in parts:
        state.update(
            part.read_bytes() if isinstance(part, Path) else repr(part).encode()
        )
    return state.hexdigest()


def refresh(product: Path, key: str, make: Callable[[], object]) -> Path:
    """Call MAKE unless PRODUCT was last made under KEY.  Return PRODUCT."""
    product.parent.mkdir(parents=True, exist_ok=True)
    # The lock lets two runs share the folder.
    with product.with_name(product.name + ".key").open("a+") as stamp:
        fcntl.flock(stamp, fcntl.LOCK_EX)
        stamp.seek(0)
        if stamp.read() != key or not product.exists():
            stamp.truncate(0)
            note(f"making {product}")
            make()
            stamp.write(key)
    return product


class Workshop:
    """A build tree of ReZZan, and a folder for what is built with it."""

    def __init__(self, builddir: Path, folder: Path, jobs: int) -> None:
        self.builddir = builddir.resolve()
        self.folder = folder.resolve()
        self.jobs = jobs
        if not (self.builddir / "tools/wrappers/rezzan-gcc").exists():
            raise Failure(f"{builddir} holds no build of ReZZan; run make there first")

    def compiler(
        self, build: Build, *, afl: bool = False, cxx: bool = False
    ) -> list[str]:
        """Return the command that compiles for BUILD, with coverage if AFL."""
        wrapper = ("afl-glue/afl-" if afl else "tools/wrappers/") + (
            "rezzan-g++" if cxx else "rezzan-gcc"
        )
        return [
            "env",
            f"REZZAN_DISABLED={int(not build.ours)}",
            *build.compile_environment,
            str(self.builddir / wrapper),
            *build.flags,
            *([f"-fsanitize-ignorelist={build.ignore_list}"] if build.ignore_list else []),
        ]

    def compile_key(self, build: Build, *, afl: bool) -> str:
        """Return a key for all that decides the code that BUILD compiles."""
        return digest(
            self.gcc_version,
            build.flags + build.compile_environment,
            afl and self._coverage,
            build.ours and self._plugin,
            *([build.ignore_list] if build.ignore_list else []),
        )

    def link_key(self, build: Build, *, afl: bool) -> str:
        """Return a key for all that BUILD adds to a program when it links."""
        return digest(
            build.link_flags, afl and self._afl_runtime, build.ours and self._runtime
        )

    @cached_property
    def plain_compiler(self) -> list[str]:
        """The command that compiles the benchmark's own tools."""
        return ["env", "REZZAN_DISABLED=1", str(self.builddir / "tools/wrappers/rezzan-gcc")]

    @cached_property
    def gcc_version(self) -> str:
        """The first line of GCC's --version."""
        return run([*self.plain_compiler, "--version"]).splitlines()[0]

    @cached_property
    def _plugin(self) -> str:
        return digest(self.builddir / "gcc-plugin/.libs/rezzan.so")

    @cached_property
    def _runtime(self) -> str:
        return digest(
            self.builddir / "tools/wrappers/libzzan.o", self.builddir / "tools/wrappers/rezzan.specs"
        )

    @cached_property
    def _afl_runtime(self) -> str:
        return digest(*sorted((self.builddir / "afl-glue/afl").glob("*.[ao]")))

    @cached_property
    def _coverage(self) -> str:
        """A key for what the coverage pass emits.

        Every build depends on it, so it is taken from a sample of the pass's
        output, which outlasts a rebuild of the pass.
        """
        wrapper = self.builddir / "afl-glue/afl-rezzan-gcc"
        env = {"REZZAN_DISABLED": "1", "AFL_DONT_OPTIMIZE": "1"}
        return digest(
            run(
                [wrapper, "-O2", "-S", "-o", "-", "sample.c"],
                cwd=BENCH / "tools",
                env=env,
            )
        )

    def tool(self, name: str, source: str, *flags: str) -> Path:
        """Return the program NAME, compiled plainly from tools/SOURCE with FLAGS."""
        path, product = BENCH / "tools" / source, self.folder / "tools" / name
        command = [*self.plain_compiler, "-O1", str(path), *flags, "-o", str(product)]
        return refresh(product, digest(path, flags), lambda: run(command))

    @cached_property
    def binutils_source(self) -> Path:
        """Debian's binutils, unpacked.  zlib and libiberty come from there too."""
        archive = max(
            require(BINUTILS_ARCHIVES, "binutils-source").glob("binutils-*.tar.*")
        )
        tree = self.folder / archive.name.partition(".tar")[0]
        return refresh(
            tree, archive.name, lambda: run(["tar", "-xf", archive, "-C", self.folder])
        )

    @cached_property
    def gcc_source(self) -> Path:
        """What libcpp needs of Debian's GCC, unpacked and configured."""
        archive = max(require(GCC_ARCHIVES, "gcc-12-source").glob("gcc-*.tar.*"))
        tree = self.folder / archive.name.partition(".tar")[0]

        def unpack() -> None:
            shutil.rmtree(tree, ignore_errors=True)
            tree.mkdir()
            members = [f"*/{name}" for name in LIBCPP_NEEDS.split()]
            options = ("--strip-components=1", "--wildcards", "--no-wildcards-match-slash")
            run(["tar", "-xf", archive, *options, *members], cwd=tree)
            run(["./configure"], cwd=tree / "libcpp")
            run(["make", "localedir.h"], cwd=tree / "libcpp")

        return refresh(tree, archive.name, unpack)
