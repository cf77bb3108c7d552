# The benchmark's statistics, results file, tables, tapes and cache.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import contextlib
import io
import os
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

sys.path.insert(0, os.path.join(os.environ["top_srcdir"], "bench"))

from rezzan_bench import (
    afl,
    bare,
    cli,
    exemptions,
    manual,
    results,
    stats,
    subjects,
    tables,
    tapes,
    whole,
    workshop,
)
from rezzan_bench.builds import ASAN, BOUNDS, BUILDS, DEEP, OURS, PLAIN, UNINIT
from rezzan_bench.process import Failure, run
from rezzan_bench.session import QUICK, Session

ROWS = {
    "a": {"plain": [10, 20, 40], "asan": [20, 40, 80], "ours": [11, 24, 53.6]},
    "b@{c}": {
        "plain": [200, 200, 200],
        "asan": [1600, 1600, 1600],
        "ours": [240, 240, 240],
    },
}
RESULTS = {
    "fork": results.Part(
        "a test", {"fork-time": ROWS}, {"a": ["ASan gives SEGV (1 saved)"]}
    )
}
REGIONS = (
    "one\n@c begin figures summary\nold\n@c end figures\n"
    "two\n@c begin figures fork-time\n@c end figures\n"
)


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)


class Statistics(unittest.TestCase):
    def test_each_round_starts_one_later(self):
        order = []

        def measure(key, turn):
            order.append(key)
            return turn

        samples = stats.interleave({"a": 3, "b": 3, "c": 2}, measure)
        self.assertEqual(samples, {"a": [0, 1, 2], "b": [0, 1, 2], "c": [0, 1]})
        self.assertEqual("".join(order), "abcbcaab")

    def test_an_outlier_moves_neither_median_nor_spread(self):
        self.assertEqual(stats.summarize([1, 2, 3, 4, 500]), (3, 1))
        self.assertEqual(stats.summarize([7]), (7, 0))

    def test_ratios_pair_within_a_round(self):
        # The ratio of the medians would be 1.5.
        self.assertEqual(stats.paired_ratio([2, 3, 8], [1, 2, 4]).median, 2)
        self.assertEqual(stats.paired_ratio([6], [2, 1, 1]), (3, 0))

    def test_drift_cancels(self):
        chance = random.Random(1)
        for rounds in range(1, 20):
            drift = [chance.uniform(1, 100) for _ in range(rounds)]
            median, spread = stats.paired_ratio(
                [1.25 * speed for speed in drift], drift
            )
            self.assertAlmostEqual(median, 1.25)
            self.assertAlmostEqual(spread, 0)

    def test_the_mean_is_geometric(self):
        self.assertAlmostEqual(stats.mean_ratio([([2], [1]), ([8], [1])]), 4)


class Tables(unittest.TestCase):
    def test_cells(self):
        self.assertEqual(
            tables.cells(tables.TABLES["fork-time"], ROWS),
            [
                ["Bare fork", "Plain", "ASan", "ReZZan", "÷ ASan"],
                ["a", "20.0 µs", "2.00±.00", "1.20±.06", "0.60±.03"],
                ["b@{c}", "200 µs", "8.00±.00", "1.20±.00", "0.15±.00"],
                ["Geometric mean", "", "4.00", "1.20", "0.30"],
            ],
        )

    def test_no_mean_hides_a_missing_subject(self):
        lines = tables.cells(
            tables.TABLES["fork-time"], {**ROWS, "d": {"plain": [1], "asan": [4]}}
        )
        self.assertEqual(
            lines[-2:],
            [
                ["d", "1.00 µs", "4.00", "-", "-"],
                ["Geometric mean", "", "4.00", "-", "-"],
            ],
        )

    def test_a_crash_is_shown(self):
        self.assertIn("a: ASan gives SEGV (1 saved).", tables.report(RESULTS))
        self.assertIn("a: ASan gives SEGV (1 saved).", manual.filled(REGIONS, RESULTS))


class Manual(InFolder):
    def test_only_the_regions_change(self):
        text = manual.filled(REGIONS, RESULTS)
        self.assertIn(
            "@item Bare fork @tab 4.00 @tab 1.20 @tab - @tab - @tab 0.30\n", text
        )
        self.assertEqual(manual.filled(text, RESULTS), text)
        self.assertEqual(manual.REGION.sub(r"\1\3", text), REGIONS.replace("old\n", ""))

    def test_makeinfo_shows_titles_as_they_are(self):
        source = self.folder / "t.texi"
        source.write_text(
            "@documentencoding UTF-8\n@node Top\n@top T\n"
            f"{manual.filled(REGIONS, RESULTS)}@bye\n",
            "utf-8",
        )
        done = subprocess.run(
            ["makeinfo", "--plaintext", source],
            capture_output=True,
            encoding="utf-8",
            check=True,
        )
        self.assertEqual(done.stderr, "")
        self.assertRegex(
            done.stdout, r"b@\{c\} +200 µs +8.00±.00 +1.20±.00 +0.15±.00\n"
        )

    def test_an_unknown_region_is_an_error(self):
        self.assertRaisesRegex(
            Failure,
            "nonesuch",
            manual.filled,
            REGIONS.replace("summary", "nonesuch"),
            RESULTS,
        )

    def test_bars_are_to_scale(self):
        _, asan, ours = ElementTree.fromstring(manual.chart(RESULTS)).findall("{*}rect")
        self.assertAlmostEqual(
            int(ours.get("width")) / int(asan.get("width")), 0.3, places=2
        )

    def test_the_manual_shows_every_table_as_stored(self):
        text = cli.TOPIC.read_text("utf-8")
        self.assertCountEqual(
            [region[2] for region in manual.REGION.finditer(text)],
            ["summary", *tables.TABLES],
        )
        self.assertEqual(manual.filled(text, results.load(cli.RESULTS)), text)


class Storage(InFolder):
    def test_a_row_is_replaced_whole_and_others_stay(self):
        file = self.folder / "results.json"
        results.store(file, "fork", RESULTS["fork"])
        self.assertEqual(results.load(file), RESULTS)
        results.store(
            file,
            "fork",
            results.Part("a test", {"fork-time": {"a": {"ours": [1e-7]}}}, {"a": []}),
        )
        stored = results.load(file)
        self.assertEqual(
            stored["fork"].tables["fork-time"], {**ROWS, "a": {"ours": [1e-7]}}
        )
        self.assertEqual(tables.remarks(stored, "fork-time"), [])

    def test_settings_do_not_mix(self):
        file = self.folder / "results.json"
        other = results.Part("another machine", {"fork-time": {"d": {"plain": [1]}}})
        for name, part in (
            ("fork", RESULTS["fork"]),
            ("long", RESULTS["fork"]),
            ("fork", other),
        ):
            results.store(file, name, part)
        self.assertEqual(results.load(file), {"fork": other, "long": RESULTS["fork"]})

    def test_a_damaged_file_is_named_and_kept(self):
        file = self.folder / "results.json"
        for text in ("", "{", "[]", '{"fork": 1}'):
            file.write_text(text)
            self.assertRaisesRegex(
                Failure, "results.json", results.store, file, "fork", RESULTS["fork"]
            )
            self.assertEqual(file.read_text(), text)

    def test_a_product_is_made_for_each_key_and_after_a_failure(self):
        product = self.folder / "product"

        def fail():
            raise Failure

        with contextlib.redirect_stderr(io.StringIO()):
            for key, text, expected in (
                ("1", "a", "a"),
                ("1", "b", "a"),
                ("2", "c", "c"),
            ):
                workshop.refresh(
                    product, key, lambda text=text: product.write_text(text)
                )
                self.assertEqual(product.read_text(), expected)
            self.assertRaises(Failure, workshop.refresh, product, "3", fail)
            self.assertEqual(
                workshop.refresh(
                    product, "2", lambda: product.write_text("d")
                ).read_text(),
                "d",
            )


class TablesApart(InFolder):
    PART = results.Part(
        "a later test",
        {"uninit-wall": {"a": {"plain": [1, 2], "valgrind": [20], "uninit": [4, 8]}}},
    )

    def test_it_has_its_own_rival_and_method(self):
        text = manual.filled(
            REGIONS.replace("fork-time", "uninit-wall"), {"uninit-long": self.PART}
        )
        self.assertIn("@tab Valgrind @tab Uninit @tab Uninit ÷ Valgrind\n", text)
        self.assertIn("@item a @tab 1.50 ms @tab 20.0 @tab 4.00±.00 @tab 0.20\n", text)
        self.assertIn("From a later test.  Rounds: Plain 2, Valgrind 1, Uninit 2.", text)

    def test_the_figures_that_stand_do_not_change(self):
        file = self.folder / "results.json"
        results.store(file, "fork", RESULTS["fork"])
        results.store(file, "uninit-long", self.PART)
        stored = results.load(file)
        self.assertEqual(manual.filled(REGIONS, stored), manual.filled(REGIONS, RESULTS))
        self.assertEqual(manual.chart(stored), manual.chart(RESULTS))


class CostlyBuilds(InFolder):
    def setUp(self):
        super().setUp()
        self.shop = workshop.Workshop(Path(os.environ["top_builddir"]), self.folder, 1)
        for patch in (
            mock.patch.object(exemptions, "FOLDER", self.folder),
            mock.patch.object(sys, "stderr", io.StringIO()),
            mock.patch.dict(
                bare.LONG_RUNS, {subjects.SCAN: (subjects.SCAN.seeds, 1)}, clear=True
            ),
        ):
            patch.start()
            self.addCleanup(patch.stop)

    def session(self, *builds):
        return Session(self.shop, QUICK.with_rounds(1), builds, [subjects.SCAN])

    def script(self, name, text):
        path = self.folder / name
        path.write_text(f"#!/bin/sh\n{text}\n")
        path.chmod(0o755)
        return path

    def test_only_parts_with_something_to_compare_run(self):
        parts = list(cli.PARTS)
        for builds, expected in (
            ((PLAIN, UNINIT), ["uninit-afl", "uninit-long"]),
            ((ASAN, BOUNDS), ["bounds-long"]),
            ((DEEP,), ["uninit-afl", "uninit-long"]),
        ):
            found = cli.worth_running(self.session(*builds), parts, min(2, len(builds)))
            self.assertEqual(list(found), expected)

    def test_each_build_gets_its_checks_whatever_the_user_has_set(self):
        def uninit_p(build):
            command = [*self.shop.compiler(build), "-dM", "-E", "-xc", os.devnull]
            return "__SANITIZE_MEMORY__" in run(command)

        with mock.patch.dict(os.environ, REZZAN_DEEP="1"):
            found = [b for b in (PLAIN, OURS, UNINIT, BOUNDS, DEEP) if uninit_p(b)]
        self.assertEqual(found, [UNINIT, DEEP])

    def test_an_ignore_list_is_applied_and_shown(self):
        def sizes():
            return [
                subjects.objects(self.shop, subjects.SCAN, build)[0].stat().st_size
                for build in (OURS, BOUNDS)
            ]

        before = sizes()
        (self.folder / "scan.ignore").write_bytes(b"# Why.\r\n\r\nfun:LLVM*\r\n")
        after = sizes()
        self.assertEqual(after[0], before[0])
        self.assertLess(after[1], before[1])
        self.assertEqual(
            exemptions.remarks((OURS, BOUNDS), "scan"),
            ["Bounds has the ignore list fun:LLVM*"],
        )

    def test_the_time_of_a_child_that_outlives_the_program_counts(self):
        # The child runs until it has had this much, so no load can change the result.
        spin = "import time\nwhile time.process_time() < 0.1: pass"
        program = self.script("program", f"{sys.executable} -c '{spin}' &\necho 7")
        timing = whole.timed(self.shop, [program])
        self.assertEqual(timing.output, "7")
        self.assertGreaterEqual(timing.cpu, 0.09)

    def test_a_launcher_that_complains_is_shown_and_one_that_errs_is_fatal(self):
        def measure(text):
            self.script("valgrind", f"shift 2; {text}")
            part = results.Part("")
            with mock.patch.dict(os.environ, PATH=f"{self.folder}:{os.environ['PATH']}"):
                whole.long_runs(self.session(PLAIN, BUILDS["valgrind"]), part)
            return part

        part = measure('echo no verdict >&2; exec "$@"')
        self.assertEqual(list(part.tables["uninit-cpu"]["Byte count"]), ["plain", "valgrind"])
        self.assertEqual(
            part.remarks, {"Byte count": ['Valgrind says "no verdict" in 1 of 1 rounds']}
        )
        self.assertRaisesRegex(Failure, "different results", measure, "echo 1")
        self.assertRaisesRegex(Failure, "a report", measure, "echo a report >&2; exit 1")

    def test_valgrind_judges_a_crash(self):
        judge = self.script(
            "judge", "printf '==7== Invalid read of size 1\\n==7==    at 0x10: f\\n' >&2"
        )
        target = afl.Target(Path("program"), ("@@",), (str(judge),))
        self.assertEqual(afl.verdict(target, judge), '"Invalid read of size 1"')


class Tapes(unittest.TestCase):
    def test_slow_and_repeated_inputs_are_dropped(self):
        session = (
            (0, b"a"),
            (0.001, b"a"),
            (0.002, b"slow"),
            (1, b"b"),
            (1.001, b"untimed"),
        )
        tape = b"".join(
            tapes.HEADER.pack(len(data), time) + data for time, data in session
        )
        self.assertEqual(tapes.worth_playing(tape), [b"a", b"b"])

    def test_a_sample_spans_the_session(self):
        inputs = [bytes([n]) * n for n in range(1, 10)]
        self.assertEqual(
            [data for _, data in tapes.records(tapes.encode(tapes.spaced(inputs, 3)))],
            inputs[::3],
        )
        self.assertEqual(tapes.spaced(inputs, 11), inputs + inputs[:2])
