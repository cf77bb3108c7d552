"""The ways in which each subject is built: the columns of every table."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

from dataclasses import dataclass, replace
from pathlib import Path

# What afl-fuzz sets.  ReZZan reads ASAN_OPTIONS too.
FUZZING_ENVIRONMENT = {
    "LD_BIND_NOW": "1",
    "ASAN_OPTIONS": "abort_on_error=1:detect_leaks=0:malloc_context_size=0:symbolize=0"
    ":allocator_may_return_null=1:detect_odr_violation=0"
    ":handle_segv=0:handle_sigbus=0:handle_abort=0:handle_sigfpe=0:handle_sigill=0",
}


@dataclass(frozen=True)
class Build:
    """One way to compile.  All go through ReZZan's wrappers, for the same coverage."""

    name: str
    title: str
    ours: bool
    flags: tuple[str, ...] = ()
    link_flags: tuple[str, ...] = ()
    # Settings of the form NAME=VALUE for the compiler.
    compile_environment: tuple[str, ...] = ()
    # It looks for errors that ASan does not, so a subject may need an ignore list.
    costly: bool = False
    ignore_list: Path | None = None
    # It may take most of the time, so its rounds end when its allowance is spent.
    slow: bool = False
    # A way to run another build's programs has that build, and its own variables
    # or a command to put first.
    origin: "Build | None" = None
    environment: tuple[tuple[str, str], ...] = ()
    launcher: tuple[str, ...] = ()

    @property
    def compiled(self) -> "Build":
        """The build whose programs this one runs."""
        return self.origin or self

    def run_with(self, title: str, *launcher: str, **variables: str) -> "Build":
        """Return this build as it is when LAUNCHER runs it with VARIABLES."""
        return replace(
            self,
            name=title.lower(),
            title=title,
            origin=self,
            environment=tuple(variables.items()),
            launcher=launcher,
        )


PLAIN = Build("plain", "Plain", False)
# The executable holds ASan's runtime, as it holds ours.
ASAN = Build("asan", "ASan", False, ("-fsanitize=address",), ("-static-libasan",))
OURS = Build("ours", "ReZZan", True)
LITE = Build("lite", "Lite", True, ("-fplugin-arg-rezzan-precision=word",))
WIDE = Build("wide", "Wide", True, ("-fplugin-arg-rezzan-layout=wide",), slow=True)
FORKING = OURS.run_with("Forking", REZZAN_OPTIONS="rewind=0")
LEAKS = OURS.run_with("Leaks", REZZAN_OPTIONS="detect_leaks=1")
CLEAN = OURS.run_with("Clean", AFL_FUZZER_LOOPCOUNT="1")

# Memcheck at its fastest: it tracks no origins, and looks for no leaks.
VALGRIND = replace(
    PLAIN.run_with("Valgrind", "valgrind", "--quiet", "--leak-check=no"), slow=True
)
UNINIT = Build("uninit", "Uninit", True, ("-fsanitize=memory",), costly=True)
BOUNDS = Build("bounds", "Bounds", True, ("-fplugin-arg-rezzan-bounds=1",), costly=True)
DEEP = Build(
    "deep", "Deep", True, compile_environment=("REZZAN_DEEP=1",), costly=True, slow=True
)

# Those of most tables.
USUAL = (PLAIN, ASAN, OURS, LITE, WIDE)

BUILDS = {
    build.name: build
    for build in (
        *(PLAIN, ASAN, VALGRIND, OURS, FORKING, LEAKS, CLEAN, LITE, WIDE),
        *(UNINIT, BOUNDS, DEEP),
    )
}
