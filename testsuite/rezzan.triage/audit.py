# Audit queues and folders, alone and against another build.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from triage_support import AUDIT, snapshot
from triage_support.audit import AuditCase, target

OVERFLOW = "heap-buffer-overflow"
NO_VERDICT = "ReZZan: no verdict on uninitialized values for part of this run"


class Replay(AuditCase):
    def test_the_queues_of_a_campaign(self):
        self.write(
            {
                "out/main/queue/id:000000,orig:seed": "fine",
                "out/main/queue/id:000001": "L long",
                "out/main/queue/id:000002": "D",
                "out/main/queue/.id:000003.part": "A",
                "out/main/queue/.state/auto_extras/auto_0": "A",
                "out/main/crashes/id:000000": "A",
                "out/main/hangs/id:000000": "A",
                "out/second/queue/id:000000": "J",
                "out/second/queue/id:000001": "L",
                "out/second/queue/id:000002,sync:main": "L long",
                "out/second/queue/id:000003": "X",
                "out/second/fuzzer_stats": "A",
            }
        )
        for text in "JL":
            subprocess.run([target()], input=text, text=True, check=True)
        before = snapshot(Path("out"))
        for arguments in [], ["@@"]:
            document = self.document("out", "./out/main", "--", target(), *arguments)
            self.expect(
                document, (OVERFLOW, "The jump", 1), ("memory-leak", "The leak", 3)
            )
            self.assertEqual(snapshot(Path("out")), before)
        self.assertEqual(
            [document[m] for m in ("schema_version", "crashes", "replayed", "others")],
            [1, 4, 7, []],
        )
        for bug, text in zip(document["bugs"], ("WRITE", "Direct leak"), strict=True):
            self.assertIn(text, self.shell(bug["command"]))
            self.assertEqual(bug["smallest"], bug["inputs"][0])

        text = self.audit("out", "--", target()).stdout
        self.assertTrue(text.startswith(f"Checks that {target()} can make:\n"))
        self.assertRegex(
            text, r"\nBug 2: memory-leak at .* in obey\n  Count: +3 inputs\n"
        )
        self.assertTrue(text.endswith("\n7 inputs, 2 bugs\n"))

    def test_copies_in_queues_are_replayed_once(self):
        for number in range(4):
            self.write({f"out/{number}/queue/id:0": "a", f"out/{number}/cmdline": ""})
            os.mkdir(f"out/{number}/crashes")
        command = "-j1", "out", "--", "sh", "-c", "cat >> seen"
        self.assertEqual(self.document(*command, status=0)["replayed"], 4)
        # The other run is that which finds the program's checks.
        self.assertEqual(Path("seen").read_text(), "aa")

    def test_nothing_found(self):
        self.inputs("fine X")
        result = self.audit("in", "--", target(), status=0)
        self.assertTrue(result.stdout.endswith("\n\n2 inputs, 0 bugs\n"))
        self.assertEqual(result.stderr, "")
        said = self.audit("in/X", "--", target(), status=0).stderr
        self.assertIn(
            "failed on every input, as with exit status 3: not my format", said
        )

    def test_the_rest_goes_on(self):
        self.inputs("H K W... fine")
        os.mkfifo("in/pipe")
        os.symlink("loop", "in/loop")
        document = self.document("-t", "1.5", "in", "--", target())
        self.expect(document, (OVERFLOW, "The overflow", 1))
        self.assertEqual(
            [
                (other["input"]["path"], other["outcome"])
                for other in document["others"]
            ],
            [
                ("in/loop", "unreadable"),
                ("in/pipe", "unreadable"),
                ("in/H", "hang"),
                ("in/K", "no-report"),
            ],
        )
        text = self.audit("in/K", "in/fine", "--", target()).stdout
        self.assertTrue(text.endswith("2 inputs, 0 bugs (1 crash without a report)\n"))

    def test_only_the_user_turns_a_check_off(self):
        self.write({"out/queue/id:0": "L", "out/queue/id:1": "J", "out/hangs/a": ""})
        setup = "AFL_TARGET_ENV=LSAN_OPTIONS=detect_leaks=0\n# command line:\nafl-fuzz"
        self.write({"out/fuzzer_setup": setup})
        result = self.audit("out", "--", target())
        self.assertIn("fuzzer_setup': AFL_TARGET_ENV=", result.stderr)
        self.assertIn("2 inputs, 2 bugs", result.stdout)
        off = {"ASAN_OPTIONS": "Detect_Leaks=No", "REZZAN_OPTIONS": "layout=compact"}
        text = self.audit("--no-setup", "out", "--", target(), status=0, **off).stdout
        self.assertRegex(text, "no +leaks: your environment has detect_leaks=no\n")
        self.assertRegex(text, "no +far .*: your environment has layout=compact\n")

    def test_notes_are_counted(self):
        self.inputs("threads threads. socket other")
        script = f"""read why; case $why in
            other) echo "ReZZan: no room at 0x$$" ;;
            *) echo "{NO_VERDICT}: ${{why%.}}" ;;
            esac >&2"""
        command = "in", "--", "sh", "-c", script
        document = self.document(*command, status=0)
        self.assertEqual(
            [(n["reason"], n["count"]) for n in document["no_verdict"]],
            [("threads", 2), ("socket", 1)],
        )
        self.assertEqual(document["notes"][0]["note"], "no room at ADDRESS")
        self.assertIn(
            "values, for part of the run:\n  2 inputs, such as in/threads: threads\n",
            self.audit(*command, status=0).stdout,
        )

    def test_minimize(self):
        self.inputs("J.......... L..........")
        bugs = self.document("--minimize", "in", "--", target("afl"))["bugs"]
        self.assertEqual([bug["minimized"]["size"] < 5 for bug in bugs], [True, True])
        self.assertIn("WRITE", self.shell(bugs[0]["command"]))

    def test_a_fuzzers_own_file_is_left_alone(self):
        self.write({"out/queue/id:0": "W", "fixed": "the fuzzer's"})
        self.write({"out/fuzzer_setup": "# command line:\nafl-fuzz -f fixed"})
        command = "out", "--", "sh", "-c", 'exec "$0" fixed', target()
        self.assertIn("1 input, 1 bug", self.audit(*command).stdout)
        self.write({"out/fuzzer_stats": f"fuzzer_pid        : {os.getpid()}\n"})
        self.assertIn("may be using 'fixed'", self.audit(*command, status=2).stderr)
        self.assertEqual(Path("fixed").read_text(), "the fuzzer's")

    def test_errors(self):
        self.inputs("a")
        os.mkdir("empty")
        os.mkfifo("pipe")
        unlinked = target(
            "plain",
            "-Wl,--no-as-needed",
            target("plain", "-shared", "-fPIC", "-Wl,-soname,gone.so"),
        )
        before = snapshot(Path("in"))
        for arguments, message in [
            ("gone -- true", "'gone': no such folder or file"),
            ("empty -- true", "there are no inputs in 'empty'"),
            ("pipe -- true", "no input could be read"),
            ("in -- ./gone", "'./gone': no such program"),
            (f"in -- {unlinked}", "does not start: exit status 127: "),
            ("--against=./gone in -- true", "'./gone': no such program"),
            ("--against= in -- true", "--against needs the name"),
            ("-f in/b in -- true", "'in/b' is inside 'in'"),
            ("--minimize -o in/m in -- true", "'in/m' is inside 'in'"),
            ("in", "name the program"),
            ("-- true", "name a folder"),
        ]:
            with self.subTest(arguments):
                self.assertIn(message, self.audit(*arguments.split(), status=2).stderr)
        said = self.audit("in", "--", "true", status=2, TMPDIR="in").stderr
        self.assertIn("set TMPDIR", said)
        self.assertEqual(snapshot(Path("in")), before)

    def test_closed_streams(self):
        self.inputs("a")
        self.shell(f"{AUDIT} --json in -- true > json 2>&-")
        self.assertEqual(json.loads(Path("json").read_text())["replayed"], 1)
        self.assertEqual(
            self.shell(f"{AUDIT} in -- true >&-; echo $? >&2"),
            "rezzan-audit: standard output is closed\n2\n",
        )

    def test_lists_do_not_take_memory(self):
        # Links to nothing are listed like any finding, and need no run.
        def peak(count):
            os.mkdir(f"in{count}")
            self.write({f"in{count}/fine": ""})
            for number in range(count):
                os.symlink("gone", f"in{count}/{number:0200}")
            # A child of this process would start with its size.
            script = "import os, sys; print(os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[1], sys.argv[1:]), 0)[2].ru_maxrss)"
            command = [AUDIT, "--json", f"in{count}", "--", "true"]
            result = subprocess.run(
                [sys.executable, "-c", script, *command],
                capture_output=True,
                check=True,
            )
            self.assertEqual(result.stdout.count(b'"unreadable"'), count)
            return int(result.stdout.split()[-1])

        self.assertLess(peak(6000) - peak(1500), 1024)


class Against(AuditCase):
    def differences(self, ours, theirs, **variables):
        document = self.document(f"--against={theirs}", "in", "--", ours, **variables)
        return {
            d["input"]["path"]: (d["ours"]["verdict"], d["theirs"]["verdict"])
            for d in document["differences"]
        }

    def test_asan(self):
        self.inputs("A J L S W X fine")
        expected = {"in/J": (OVERFLOW, "no-crash")}
        self.assertEqual(self.differences(target(), target("asan")), expected)
        text = self.audit(f"--against={target('asan')}", "in", "--", target()).stdout
        self.assertIn("can make with AddressSanitizer:\n", text)
        self.assertRegex(text, f"in/J\n .*: {OVERFLOW} .* in jump\n .*asan: no error\n")
        self.assertRegex(text, r"7 inputs, 5 bugs \(1 difference from .*asan\)\n$")

    def test_what_only_the_other_finds(self):
        self.inputs("L W fine")
        self.assertEqual(
            self.differences(target("plain"), target()),
            {"in/L": ("no-crash", "memory-leak"), "in/W": ("no-crash", OVERFLOW)},
        )
        self.audit(f"--against={target()}", "in/fine", "--", target(), status=0)

    def test_one_bug_under_two_names(self):
        def report(error, line):
            text = f"==1==ERROR: XSanitizer: {error} on 0x1\nREAD of size 1 at 0x1\n"
            return f"printf '{text}    #0 0x1 in f /src/a.c:{line}\n' >&2; exit 1"

        leak = "echo '==1==ERROR: XSanitizer: detected memory leaks' >&2; exit 23"
        blind = "echo '==1==LeakSanitizer has encountered a fatal error.' >&2; exit 1"
        cases = {
            "far": (report(OVERFLOW, 1), report("SEGV", 1)),
            "below": (
                report("stack-buffer-overflow", 2),
                report("stack-buffer-underflow", 3),
            ),
            "unnamed": (report(OVERFLOW, 4), report("unknown-crash", 5)),
            "unhandled": (report("SEGV", 6), "kill -SEGV $$"),
            "blind": (leak, blind),
            "later": (report(OVERFLOW, 7), report("SEGV", 8)),
            "leak": (report(OVERFLOW, 9), leak),
        }
        self.inputs(" ".join(cases))
        for side, name in enumerate(("ours", "theirs")):
            arms = "".join(f"{case}) {does[side]} ;;\n" for case, does in cases.items())
            self.write({name: f"#!/bin/sh\ncase $(cat) in\n{arms}esac\n"})
            os.chmod(name, 0o755)
        self.assertEqual(
            self.differences("./ours", "./theirs"),
            {"in/later": (OVERFLOW, "SEGV"), "in/leak": (OVERFLOW, "memory-leak")},
        )


class Checks(AuditCase):
    def checks(self, *command):
        """Return the state of each check of COMMAND, and the text."""
        self.inputs("fine")
        text = self.audit("in", "--", *command, status=0).stdout
        return " ".join(re.findall(r"^  ([a-z]+) ", text, re.MULTILINE)), text

    def test_each_kind_of_build(self):
        subprocess.run(["strip", "-o", "bare", target("deep")], check=True)
        image = bytearray(Path("bare").read_bytes())
        image[40:48], image[60:64] = bytes(8), bytes(4)
        Path("headless").write_bytes(image)
        self.write({"script": f'#!/bin/sh\ncd /; exec {target("deep")} "$@"\n'})
        for name in "headless", "script":
            os.chmod(name, 0o755)
        word = target("rezzan", "-fplugin-arg-rezzan-precision=word")
        for command, expected, hint in [
            ([target()], "yes yes yes no no no", "needs -fplugin-arg-rezzan-uninit=1"),
            ([word], "partly yes yes no no no", "precision=byte"),
            (["./bare"], "yes yes yes yes yes yes", ""),
            (["./script"], "yes yes yes yes yes yes", ""),
            (["./headless"], "unknown yes yes unknown unknown unknown", "no section"),
            (["env", target("rezzan", "-static")], "yes yes yes no no no", "bounds=1"),
            (
                [target("deep", "-static")],
                "yes yes yes yes no yes",
                "linked statically",
            ),
            ([target("asan")], "yes yes no yes no no", "AddressSanitizer"),
            ([target("plain")], "no no no no no no", "put rezzan-run before it"),
            (["rezzan-run", target("plain")], "partly yes yes no no no", "C library"),
        ]:
            with self.subTest(command):
                states, text = self.checks(*command)
                self.assertEqual(states, expected)
                self.assertIn(hint, text)
                # Only the deep builds have bounds.
                self.assertEqual("REZZAN_DEEP=1" in text, not states.endswith("yes"))

    def test_libraries(self):
        self.write({"empty.c": "int part (void) { return 0; }"})
        checked = target("rezzan", "-shared", "-fPIC")
        os.symlink(checked, "libpart.so")
        link = ["-L.", "-lpart", f"-Wl,-rpath,{os.getcwd()}", "-o"]
        # A linker with a sysroot does not follow the library's run path.
        runtime = f"-Wl,-rpath-link,{os.environ['top_builddir']}/libzzan/.libs"
        subprocess.run([os.environ["PLAIN_CC"], "empty.c", runtime, *link, "plain"], check=True)
        states, text = self.checks("./plain")
        self.assertEqual(states, "partly no no no no no")
        self.assertIn("is checked but the program is not", text)

        bounds = ["rezzan-gcc", "-fplugin-arg-rezzan-bounds=1", "empty.c"]
        subprocess.run([*bounds, *link, "mixed"], check=True)
        states, text = self.checks("./mixed")
        self.assertEqual(states, "yes yes yes no no partly")
        self.assertIn(": libpart.so lacks bounds=1\n", text)

        os.unlink("libpart.so")
        os.symlink(target("plain", "-shared", "-fPIC"), "libpart.so")
        self.assertRegex(
            self.checks("./mixed")[1],
            "partly +overflows and .*libpart.so was not built",
        )

    def test_the_flags_are_the_runtimes(self):
        top = Path(os.environ["top_srcdir"])
        header = (top / "include/rezzan-abi.h").read_text()
        source = (top / "tools/triage/rezzan_audit/modules.py").read_text()
        flags = re.findall(r"^    ([A-Z]+ = \d+)$", source, re.MULTILINE)
        self.assertGreaterEqual(len(flags), 5)
        for flag in flags:
            self.assertRegex(header, rf"REZZAN_UNIT_{flag}\b")
