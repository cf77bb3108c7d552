# Replay inputs with every check, on one build or two, and keep the account.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import hashlib
from collections.abc import Callable
from typing import NamedTuple

from rezzan_triage import inputs
from rezzan_triage.bugs import Bug, Findings
from rezzan_triage.inputs import Input
from rezzan_triage.ledger import Ledger, Memo
from rezzan_triage.quoting import printable
from rezzan_triage.replay import SUCCESS, Miss, Target
from rezzan_triage.sorting import Result, Sorter, Verdict

from . import compare, feed, modules
from .compare import Opinion
from .feed import Round, Stamp

_BLOCK = 1 << 16


class _Replays(NamedTuple):
    """The results of an input, one for each build."""

    results: list[Result]
    digest: str | None  # Under which to keep them for the input's copies.


class Audit:
    """An audit by TARGET, against OTHER if that is given.  DEPTH frames tell bugs
    apart.  If the inputs may change meanwhile, WATCH is told of each bug that is
    new or has a new example."""

    def __init__(
        self,
        target: Target,
        other: Target | None,
        depth: int,
        watch: Callable[[Bug], None] | None,
    ) -> None:
        self.target = target
        self.other = other
        self.findings = Findings(depth)
        self.notes: Ledger[None] = Ledger()  # Each note is a heading.
        self.differences: Ledger[tuple[Opinion, Opinion]] = Ledger()
        self.waiting = 0  # The inputs that were listed, but not replayed.
        self._watch = watch
        self._sorters = [Sorter(target, self.findings)]
        self._sorters += [Sorter(other, Findings(depth))] if other else []
        self._replayed: Ledger[None] = Ledger()
        self._by_digest: Memo[list[Result]] = Memo()
        self._successes = 0
        self._failure: str | None = None  # How the first run to fail did so.

    @property
    def replayed(self) -> int:
        """The number of inputs that were replayed, or that could not be read."""
        return self._replayed.counts().get("", 0)

    @property
    def constant_failure(self) -> str | None:
        """How the program failed, if it did so on all inputs and with no report."""
        return None if self._successes or self.findings.reports else self._failure

    def found_p(self) -> bool:
        """Return whether there is anything to list."""
        lists = self.findings.misses.counts() or self.differences.counts()
        return bool(self.findings.by_identity or lists)

    def replay(self, batch: Round) -> None:
        """Replay the inputs in BATCH, until the work is called off."""
        self.waiting += batch.size
        pool = self.target.pool
        pool.each("Replaying", batch.size, batch, self._examine, self._collect)

    def _digest(self, file: Input) -> str | None:
        """Return a name that FILE shares with its copies in the queues of other
        instances, or None if it is in no queue.  Elsewhere its name may matter."""
        if not feed.in_queue_p(file.path):
            return None
        digest = hashlib.sha256(ascii(self.target.setup_of(file.path)).encode())
        try:
            inputs.require_regular(file.path)
            with open(file.path, "rb") as stream:
                while block := stream.read(_BLOCK):
                    digest.update(block)
        except OSError:
            return None
        return digest.hexdigest()

    def _examine(self, entry: tuple[Input, Stamp]) -> _Replays:
        """Replay the file in ENTRY on each build, unless a copy of it has been."""
        file = entry[0]
        digest = self._digest(file)
        if digest and (known := self._by_digest.get(digest)):
            return _Replays(known, None)
        return _Replays([sorter.examine(file) for sorter in self._sorters], digest)

    def _collect(self, entry: tuple[Input, Stamp], replays: _Replays) -> None:
        """Take account of REPLAYS, of the file in ENTRY."""
        file, stamp = entry
        self.waiting -= 1
        # If the file has changed under the replay, a later round has it again.
        if self._watch and feed.stamp_of(file.path) != stamp:
            return
        if not self._replayed.add("", file, None):
            for ledger in self.findings.misses, self.notes, self.differences:
                ledger.strike(file)

        pairs = list(zip(self._sorters, replays.results, strict=True))
        verdicts = [sorter.conclude(file, result) for sorter, result in pairs]
        notes = [result.notes for result in replays.results]
        if replays.digest:
            self._by_digest.put(replays.digest, list(map(Result, verdicts, notes)))
        self._count(file, verdicts[0])
        for note in notes[0]:
            self.notes.add(note, file, None)
        if self.other:
            name = printable(self.other.command[0])
            for note in notes[1]:
                self.notes.add(f"{name}: {note}", file, None)
            self._compare(file, verdicts, not modules.leaks_lost(notes[0] | notes[1]))

    def _count(self, file: Input, verdict: Verdict) -> None:
        """Add FILE to the findings, unless VERDICT is that all went well."""
        if verdict == SUCCESS:
            self._successes += 1
        elif isinstance(verdict, Miss) and verdict.outcome == SUCCESS.outcome:
            self._failure = self._failure or verdict.detail
        else:
            self._sorters[0].count(file, verdict)
        if self._watch and not isinstance(verdict, Miss):
            for bug in map(self.findings.by_identity.__getitem__, verdict):
                if bug.example is file:
                    self._watch(bug)

    def _compare(self, file: Input, verdicts: list[Verdict], leaks: bool) -> None:
        """List FILE if the two VERDICTS differ.  LEAKS is as for `agree_p'."""
        findings = (sorter.findings for sorter in self._sorters)
        ours, theirs = map(compare.opinion, verdicts, findings)
        if not compare.agree_p(ours, theirs, leaks):
            self.differences.add("", file, (ours, theirs))
