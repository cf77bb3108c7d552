# Fuzz a harness with afl-fuzz until the first bug, as libFuzzer would.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import time
from pathlib import Path

from . import corpus, say
from .harness import Failure, Harness

# Without -max_len, inputs may grow to this size or that of the largest seed.
_LEAST_MAX_LEN = 4096


class _Findings:
    """The output of afl-fuzz in FOLDER, whose inputs end at LIMIT bytes."""

    def __init__(self, folder: Path, limit: int) -> None:
        self._folder = folder / "default"
        self._limit = limit

    def files(self, kind: str) -> list[str]:
        """Return the files of KIND: `queue', `crashes' or `hangs'."""
        return sorted(map(str, (self._folder / kind).glob("id*")))

    def inputs(self, kind: str) -> list[bytes]:
        """Return the first input of KIND, in a list that is empty without one."""
        return list(corpus.read(self.files(kind)[:1], self._limit))

    def save_queue(self, folder: Path, seeds: dict[str, int]) -> int:
        """Add to FOLDER the inputs that are not SEEDS, and return their number."""
        files = [f for f in self.files("queue") if ",orig:" not in Path(f).name]
        inputs = corpus.read(files, self._limit)
        return len(
            corpus.add(folder, (i for i in inputs if corpus.name_of(i) not in seeds))
        )

    def statistic(self, name: str) -> str:
        """Return the value of NAME in the fuzzer's statistics."""
        file = self._folder / "fuzzer_stats"
        for line in file.read_bytes().splitlines() if file.exists() else []:
            key, _, value = line.decode(errors="replace").partition(":")
            if key.strip() == name:
                return value.strip()
        return "0"


def _leave_input(harness: Harness, failure: Failure) -> int:
    """Save the input of FAILURE for the user, and return the exit status."""
    if failure.culprit:
        options, data = harness.options, failure.culprit.read_bytes()
        name = f"{options.artifact_prefix}{failure.kind}-{corpus.name_of(data)}"
        name = options.exact_artifact_path or name
        Path(name).write_bytes(data)
        say(f"artifact_prefix='{options.artifact_prefix}'; Test unit written to {name}")
    return failure.status


def _judge(harness: Harness, findings: _Findings) -> int:
    """Show and save the first failure in FINDINGS.  Return the exit status."""
    options = harness.options
    for folder, kind, status in (
        ("crashes", "crash", options.error_exitcode),
        ("hangs", "timeout", options.timeout_exitcode),
    ):
        for data in findings.inputs(folder):
            culprit = harness.scratch / "culprit"
            culprit.write_bytes(data)
            failure = harness.replay(culprit)
            if not failure:
                say(
                    f"ERROR: afl-fuzz found a {kind} that its input alone does not cause"
                )
                failure = Failure(kind, status, culprit)
            return _leave_input(harness, failure._replace(culprit=culprit))
    return 0


def _command(harness: Harness, seeds: Path, output: Path, limit: int) -> list[str]:
    """Return the command that fuzzes from SEEDS into OUTPUT, up to LIMIT bytes."""
    options = harness.options
    command = ["afl-fuzz", "-i", str(seeds), "-o", str(output), "-G", str(limit)]
    # This solves comparisons if the harness was built with AFL_CMPLOG.
    command += ["-c", harness.command[0]]
    for flag, value in (
        ("-V", options.max_total_time),
        ("-E", max(options.runs, 0)),
        ("-s", options.seed),
        ("-x", options.dict),
    ):
        if value:
            command += [flag, str(value)]
    return command


def _run_fuzzer(
    harness: Harness, seeds: Path, sizes: dict[str, int], mutator_library: str | None
) -> int:
    """Fuzz from SEEDS, whose SIZES are by name.  Return the exit status."""
    options = harness.options
    limit = options.max_len or max(_LEAST_MAX_LEN, *sizes.values())
    output = harness.scratch / "output"
    findings = _Findings(output, limit)
    settings = {"AFL_BENCH_UNTIL_CRASH": "1"}
    if mutator_library:
        # A harness with a mutator may count on the form that it keeps.
        settings["AFL_CUSTOM_MUTATOR_LIBRARY"] = mutator_library
        settings |= {"AFL_CUSTOM_MUTATOR_ONLY": "1", "AFL_DISABLE_TRIM": "1"}

    start = time.monotonic()
    command = _command(harness, seeds, output, limit)
    try:
        failed = harness.run_under(
            command, settings, lambda: bool(findings.files("hangs"))
        )
    finally:
        keep = options.paths and Path(options.paths[0]).is_dir()
        added = findings.save_queue(Path(options.paths[0]), sizes) if keep else 0
    seconds = time.monotonic() - start

    status = _judge(harness, findings)
    if failed and not status:
        raise harness.tool_failure("afl-fuzz")
    runs = findings.statistic("execs_done")
    if not status:
        edges, count = map(findings.statistic, ("edges_found", "corpus_count"))
        say(f"#{runs}\tDONE   cov: {edges} corp: {count}")
        say(f"Done {runs} runs in {seconds:.0f} second(s)")
    if options.print_final_stats:
        say(f"stat::number_of_executed_units: {runs}")
        say(f"stat::average_exec_per_sec:     {int(runs) / seconds:.0f}")
        say(f"stat::new_units_added:          {added}")
    return status


def fuzz(harness: Harness, mutator_library: str | None) -> int:
    """Fuzz HARNESS, with MUTATOR_LIBRARY if any.  Return the exit status."""
    options = harness.options
    seeds = harness.scratch / "seeds"
    limit = options.max_len or corpus.MAX_SIZE
    sizes = corpus.add(seeds, corpus.read(options.paths, limit))
    say(f"INFO: seed corpus: files: {len(sizes)} total: {sum(sizes.values())}b")

    # afl-fuzz would pass over a seed that fails, and never tries an empty input.
    # It needs one seed that is not empty.
    sizes |= corpus.add(seeds, [b""] if any(sizes.values()) else [b"", b"\n"])
    if failure := harness.replay(seeds):
        return _leave_input(harness, failure)
    if options.runs == 0:
        say(f"Done {len(sizes)} runs in all")
        return 0
    return _run_fuzzer(harness, seeds, sizes, mutator_library)
