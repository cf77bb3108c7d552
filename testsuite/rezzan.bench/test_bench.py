# The benchmark's statistics, digits, results file, tables, tapes and cache.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import contextlib
import dataclasses
import io
import math
import os
import random
import shutil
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
    digits,
    exemptions,
    fuzzing,
    inputs,
    lengths,
    manual,
    players,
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
from rezzan_bench.stats import Estimate

ROWS = {
    "a": {"plain": [19, 20, 21], "asan": [38, 40, 42], "ours": [22.23, 24, 26.04]},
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
    def test_each_round_starts_one_later_and_a_slow_key_leaves(self):
        order = []

        def measure(keys, turn):
            order.extend(keys)
            return dict.fromkeys(keys, (turn, 4))

        samples = stats.interleave({"a": math.inf, "b": 12, "c": 11, "d": 1}, 3, measure)
        self.assertEqual(samples, {"a": [0, 1, 2], "b": [0, 1, 2], "c": [0, 1], "d": [0]})
        self.assertEqual("".join(order), "abcdbcaab")
        self.assertEqual(stats.interleave({"d": 1}, 3, measure), {"d": [0]})

    def test_an_outlier_among_eight_moves_neither_median_nor_margin(self):
        self.assertEqual(stats.summarize([1, 2, 3, 4, 5, 6, 7, 500]), (4.5, 2.5))
        self.assertEqual(stats.summarize([7]), (7, None))

    def test_a_margin_holds_the_truth_about_nine_times_in_ten(self):
        chance = random.Random(1)
        for rounds in (2, 3, 4, 5, 8, 15):
            found = [
                stats.summarize([chance.gauss(0, 1) for _ in range(rounds)])
                for _ in range(1000)
            ]
            held = sum(abs(value) <= margin for value, margin in found)
            self.assertIn(held, range(850, 990), rounds)

    def test_ratios_pair_within_a_round(self):
        # The ratio of the medians would be 1.5.
        self.assertEqual(stats.paired_ratio([2, 3, 8], [1, 2, 4]).value, 2)
        self.assertEqual(stats.paired_ratio([6], [2, 1, 1]), (3, None))

    def test_drift_cancels(self):
        chance = random.Random(1)
        for rounds in range(2, 20):
            drift = [chance.uniform(1, 100) for _ in range(rounds)]
            median, spread = stats.paired_ratio(
                [1.25 * speed for speed in drift], drift
            )
            self.assertAlmostEqual(median, 1.25)
            self.assertAlmostEqual(spread, 0)

    def test_the_mean_is_geometric(self):
        self.assertAlmostEqual(stats.mean_ratio([([2], [1]), ([8], [1])]).value, 4)

    def test_the_margin_of_a_mean_comes_from_the_rounds(self):
        noisy, steady = ([9, 10, 10, 10, 11], [1] * 5), ([10] * 5, [1] * 5)
        self.assertAlmostEqual(stats.mean_ratio([noisy]).margin, 1)
        self.assertAlmostEqual(stats.mean_ratio([noisy] * 4).margin, 0.5)
        self.assertAlmostEqual(stats.mean_ratio([noisy, *[steady] * 3]).margin, 0.25)
        self.assertIsNone(stats.mean_ratio([noisy, ([10], [1])]).margin)


class Digits(unittest.TestCase):
    def test_the_last_digit_is_the_first_in_doubt(self):
        for value, margin, text in (
            (1.2345, 0.062, "1.23±.06"),
            (1.2345, 0.096, "1.2±.1"),
            (1.31, 0.2, "1.3±.2"),
            (24.96, 1.2, "25±1"),
            (254, 31, "250±30"),
            (37.5, 120, "40±120"),
            (1.2345, 0, "1.23±.01"),
            (0.0712, 0.0004, "0.07±.01"),
            (19.23, 0.01, "19.2±.1"),
            (9.996, 0.001, "10.0±.1"),
            (39.04, None, "~39"),
            (0.191, None, "~0.19"),
        ):
            self.assertEqual(digits.with_margin(Estimate(value, margin)), text)

    def test_a_cost_is_rounded_too_but_a_size_is_not(self):
        self.assertEqual(digits.bare(Estimate(1146.2, 130)), "1100")
        self.assertEqual(digits.exact(Estimate(2.468, None)), "2.47")

    def test_no_stored_figure_has_a_margin_of_zero(self):
        self.assertNotRegex(tables.report(results.load(cli.RESULTS)), r"±[.0]+\s")


def steady(**ratios):
    return {build: [ratio] * 5 for build, ratio in {"plain": 1, **ratios}.items()}


class Tables(unittest.TestCase):
    def test_cells(self):
        self.assertEqual(
            tables.cells(tables.TABLES["fork-time"], ROWS),
            [
                ["Bare fork", "Plain", "ASan", "ReZZan", "÷ ASan"],
                ["a", "20 µs", "2.00±.01", "1.20±.06", "0.60±.03"],
                ["b@{c}", "200 µs", "8.00±.01", "1.20±.01", "0.15±.01"],
                ["Mean of 2", "", "4.00±.01", "1.20±.03", "0.30±.01"],
            ],
        )

    def test_no_mean_hides_a_missing_subject(self):
        lines = tables.cells(
            tables.TABLES["fork-time"], {**ROWS, "d": {"plain": [1], "asan": [4]}}
        )
        self.assertEqual(
            lines[-2:],
            [["d", "1.0 µs", "~4.0", "-", "-"], ["Mean of 3", "", "~4.0", "-", "-"]],
        )

    def test_each_mean_covers_the_rows_above_it(self):
        larger = subjects.LIBCPP.title
        rows = {larger: steady(ours=16), "a": steady(ours=1), "b": steady(ours=4)}
        lines = tables.cells(tables.TABLES["long-time"], rows)
        self.assertEqual(
            [line[0] for line in lines[1:]], ["a", "b", "Mean of 2", larger, "Mean of 3"]
        )
        self.assertEqual([lines[3][-1], lines[5][-1]], ["2.00±.01", "4.00±.01"])

        deep = {"a": steady(deep=3), "b": steady(deep=12)}
        stored = {
            "long": results.Part("", {"long-time": rows}),
            "uninit-long": results.Part("", {"uninit-cpu": deep}),
        }
        self.assertEqual(
            tables.summary(stored),
            [
                ["Against plain", "ReZZan", "Deep"],
                ["Long runs (2)", "2.00±.01", "6.00±.01"],
                ["Long runs (3)", "4.00±.01", "-"],
            ],
        )

    def test_a_wide_table_is_split_and_loses_no_figure(self):
        rows = {"a": steady(**dict.fromkeys(BUILDS, 2)), "b": steady(asan=3)}
        lines = tables.cells(tables.TABLES["fork-time"], rows)
        first, *rest = pieces = tables.split(lines)
        self.assertEqual(first[0][:5], ["Bare fork", "Plain", "ASan", "ReZZan", "÷ ASan"])
        self.assertEqual([cell for piece in pieces for cell in piece[1][1:]], lines[1][1:])
        self.assertEqual([len(piece) for piece in rest], [2, 2])

    def test_builds_that_are_alike_unstable_get_one_remark(self):
        self.assertEqual(fuzzing.instability({"plain": 100, "ours": 100}), [])
        self.assertEqual(
            fuzzing.instability({"plain": 97, "ours": 97.4}), ["every build is 97% stable"]
        )
        self.assertEqual(
            fuzzing.instability({"plain": 100, "ours": 99.9}), ["ReZZan is 99% stable"]
        )

    def test_a_crash_is_shown(self):
        self.assertIn("a: ASan gives SEGV (1 saved).", tables.report(RESULTS))
        self.assertIn("a: ASan gives SEGV (1 saved).", manual.filled(REGIONS, RESULTS))


class Manual(InFolder):
    def test_only_the_regions_change(self):
        text = manual.filled(REGIONS, RESULTS)
        self.assertIn("@item Bare fork (2) @tab 4.00±.01 @tab 1.20±.03 @tab 0.30±.01\n", text)
        self.assertEqual(manual.filled(text, RESULTS), text)
        self.assertEqual(manual.REGION.sub(r"\1\3", text), REGIONS.replace("old\n", ""))

    def formatted(self, text):
        source = self.folder / "t.texi"
        source.write_text(
            f"@documentencoding UTF-8\n@node Top\n@top T\n{text}@bye\n", "utf-8"
        )
        done = subprocess.run(
            ["makeinfo", "--plaintext", source],
            capture_output=True,
            encoding="utf-8",
            check=True,
        )
        self.assertEqual(done.stderr, "")
        return done.stdout

    def test_makeinfo_shows_titles_as_they_are(self):
        self.assertRegex(
            self.formatted(manual.filled(REGIONS, RESULTS)),
            r"b@\{c\} +200 µs +8.00±.01 +1.20±.01 +0.15±.01\n",
        )

    def test_every_table_fits_a_screen(self):
        regions = manual.REGION.finditer(cli.TOPIC.read_text("utf-8"))
        lines = self.formatted("\n".join(region[0] for region in regions)).splitlines()
        self.assertLessEqual(max(map(len, lines)), tables.WIDTH)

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
        self.assertIn("@tab Valgrind @tab Uninit @tab ÷ Valgrind\n", text)
        self.assertIn("@item a @tab 2 ms @tab ~20 @tab 4.00±.01 @tab ~0.20\n", text)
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
            ((DEEP,), ["compile", "uninit-afl", "uninit-long"]),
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


class Lengths(InFolder):
    def test_only_the_first_input_with_a_set_of_edges_is_new(self):
        runs = {"a": "12", "again": "21", "subset": "1", "more": "123", "late": "12"}
        self.assertEqual(
            lengths.with_new_sets((name, frozenset(edges)) for name, edges in runs.items()),
            ["a", "subset", "more"],
        )

    def test_trials_are_counted(self):
        rows = {"a": {"queue": [0, 0, 0], "sets": [0, 1, 0], "ours": [1, 1, 1]}}
        self.assertEqual(
            tables.cells(tables.TABLES["length-found"], rows),
            [
                ["Found in", "ReZZan", "New set of edges", "New edge"],
                ["a", "3 of 3", "1 of 3", "0 of 3"],
            ],
        )


class Players(unittest.TestCase):
    def test_all_play_every_input_in_short_turns(self):
        turns = []

        def player(name, speed):
            return lambda count: turns.append((name, count)) or count * speed

        both = {"a": player("a", 1), "b": player("b", 2)}
        self.assertEqual(players.take_turns(both, 70), {"a": 70, "b": 140})
        self.assertEqual(turns[:4], [("a", 3), ("b", 3), ("b", 4), ("a", 4)])
        self.assertEqual(players.take_turns(both, 1), {"a": 1, "b": 2})

    def test_a_fuzzer_that_stops_early_is_quoted(self):
        fuzzer = players.started(["sh", "-c", "echo no seeds; exit 3"], {})
        self.assertRaisesRegex(Failure, "status 3:\nno seeds", fuzzer.__enter__)


@unittest.skipUnless(shutil.which("afl-fuzz"), "AFL++ is not installed")
class UnderTheFuzzer(InFolder):
    def setUp(self):
        super().setUp()
        self.shop = workshop.Workshop(Path(os.environ["top_builddir"]), self.folder, 1)
        quiet = mock.patch.object(sys, "stderr", io.StringIO())
        quiet.start()
        self.addCleanup(quiet.stop)

    def test_a_bad_length_is_reported_but_takes_the_edges_of_a_good_one(self):
        tried = self.folder / "tried"
        tried.mkdir()
        for length in (40, 41, 42):
            (tried / str(length)).write_bytes(b"Q\1%c" % length)
        env = {"PLANTED_BUG": "length"}
        program = subjects.program(self.shop, subjects.PLANTED, OURS, afl=True)
        target = afl.Target(program, ("once", "@@"))
        self.assertEqual(
            [afl.verdict(target, file, env) for file in sorted(tried.iterdir())],
            ["no error", lengths.ERROR, "no error"],
        )
        plain = subjects.program(self.shop, subjects.PLANTED, PLAIN, afl=True, persistent=True)
        edges = afl.edges(afl.Target(plain), tried, env)
        self.assertEqual(lengths.with_new_sets(sorted(edges.items())), ["40", "42"])

    def test_each_build_plays_the_tape_to_its_end(self):
        scan = dataclasses.replace(subjects.SCAN, seeds=inputs.mangled_names)
        session = Session(self.shop, QUICK.with_rounds(1), [PLAIN, OURS], [scan])
        part = results.Part("")
        with (
            mock.patch.dict(fuzzing.PERSISTENT_INPUTS, {scan: 100}, clear=True),
            mock.patch.object(tapes, "EXECUTIONS", 100),
        ):
            fuzzing.persistent_mode(session, part)
        self.assertEqual(list(part.tables["afl-persistent"][scan.title]), ["plain", "ours"])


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
        session = [bytes([n]) * n for n in range(1, 10)]
        self.assertEqual(
            [data for _, data in tapes.records(tapes.encode(tapes.spaced(session, 3)))],
            session[::3],
        )
        self.assertEqual(tapes.spaced(session, 11), session + session[:2])
