"""The ways in which each subject is built: the columns of every table."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

from dataclasses import dataclass, replace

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
    # What to divide the rounds by, for a build that would take most of the time.
    thrift: int = 1
    # A way to run another build's programs has that build, its own variables, and
    # the only parts of the benchmark in which those matter.
    origin: "Build | None" = None
    environment: tuple[tuple[str, str], ...] = ()
    parts: tuple[str, ...] = ()

    @property
    def compiled(self) -> "Build":
        """The build whose programs this one runs."""
        return self.origin or self

    def run_with(self, title: str, parts: tuple[str, ...], **variables: str) -> "Build":
        """Return this build as it is when PARTS run it with VARIABLES."""
        return replace(
            self,
            name=title.lower(),
            title=title,
            origin=self,
            environment=tuple(variables.items()),
            parts=parts,
        )


PLAIN = Build("plain", "Plain", False)
# The executable holds ASan's runtime, as it holds ours.
ASAN = Build("asan", "ASan", False, ("-fsanitize=address",), ("-static-libasan",))
OURS = Build("ours", "ReZZan", True)
LITE = Build("lite", "Lite", True, ("-fplugin-arg-rezzan-precision=word",))
WIDE = Build("wide", "Wide", True, ("-fplugin-arg-rezzan-layout=wide",), thrift=3)
FORKING = OURS.run_with("Forking", ("afl",), REZZAN_OPTIONS="rewind=0")
LEAKS = OURS.run_with("Leaks", ("afl", "persistent"), REZZAN_OPTIONS="detect_leaks=1")
CLEAN = OURS.run_with("Clean", ("persistent",), AFL_FUZZER_LOOPCOUNT="1")

BUILDS = {
    build.name: build for build in (PLAIN, ASAN, OURS, FORKING, LEAKS, CLEAN, LITE, WIDE)
}
