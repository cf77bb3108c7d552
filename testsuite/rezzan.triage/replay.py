# Triage folders of crashes, with a real target.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import ctypes
import json
import os
import pty
import select
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from triage_support import SOURCE, TRIAGE, Case, build, line_of, snapshot


def ends(pid):
    """Return whether the process PID has ended, or does so soon."""
    try:
        process = os.pidfd_open(pid)
    except ProcessLookupError:
        return True
    ended = bool(select.select([process], [], [], 20)[0])
    os.close(process)
    return ended


class Replay(Case):
    def test_text_for_many_instances(self):
        self.write(
            {
                "out/main/crashes/README.txt": "Read me",
                "out/main/crashes/id:000000,sig:06": "R long",
                "out/main/crashes/id:000001,sig:06": "W long",
                "out/main/queue/id:000000": "U",
                "out/main/hangs/id:000000": "H",
                "out/second/crashes/id:000000,sig:06": "R",
                "out/second/crashes.2026-01-02-03:04:05/id:000000": "R old",
                "out/second/fuzzer_stats": "U",
                "out/notes": "U",
            }
        )
        lines = self.triage("out", "--", build(), "@@").stdout.splitlines()
        self.assertRegex(
            lines[0],
            r"^Bug 1: heap-buffer-overflow \(write\) at .*target.aux.c:"
            f"{line_of('block[13] = 1')} in overwrite$",
        )
        crash = "out/main/crashes/id:000001,sig:06"
        self.assertEqual(
            lines[1:5],
            [
                "  Count:     1 crash",
                f"  Smallest:  {crash} (6 bytes)",
                f"  Reproduce: {build()} {crash}",
                "",
            ],
        )
        self.assertRegex(lines[5], r"^  ==\d+==ERROR: \w+Sanitizer: heap-buffer-over")
        self.assertIn("  allocated by thread T0 here:", lines)
        self.assertIn("  Count:     3 crashes", lines)
        self.assertIn(
            "  Smallest:  out/second/crashes/id:000000,sig:06 (1 byte)", lines
        )
        self.assertEqual(lines[-1], "4 crashes, 2 bugs")
        for folder, count in ("out/main", 2), ("out/main/crashes", 2), (crash, 1):
            self.assertEqual(self.json(folder, "--", build())["crashes"], count)

    def test_json(self):
        self.write({"in/a": "W..", "in/b": "W", "in/c": "X"})
        result = self.json("in", "--", build(), "--in=@@")
        bug = result["bugs"][0]
        self.assertRegex(bug.pop("id"), "^[0-9a-f]{16}$")
        self.assertIn("WRITE of size 1", bug.pop("report"))
        line = line_of("block[13] = 1")
        self.assertEqual(
            bug.pop("frames")[0],
            {
                "function": "overwrite",
                "file": SOURCE,
                "line": line,
                "module": None,
                "offset": None,
            },
        )
        small, large = {"path": "in/b", "size": 1}, {"path": "in/a", "size": 3}
        self.assertEqual(
            result,
            {
                "schema_version": 1,
                "source": "inputs",
                "crashes": 2,
                "bugs": [
                    {
                        "error": "heap-buffer-overflow",
                        "access": "write",
                        "wild_jump": False,
                        "message": None,
                        "place": f"{SOURCE}:{line} in overwrite",
                        "count": 2,
                        "smallest": small,
                        "minimized": None,
                        "not_minimized": None,
                        "command": f"{build()} --in=in/b",
                        "inputs": [small, large],
                    }
                ],
                "others": [
                    {
                        "input": {"path": "in/c", "size": 1},
                        "outcome": "no-crash",
                        "detail": "exit status 3",
                    }
                ],
            },
        )

    def test_writes_and_uses_after_free_come_first(self):
        self.write({"in/1": "R", "in/2": "R", "in/3": "U", "in/4": "W"})
        bugs = self.json("in", "--", build())["bugs"]
        names = [bug["frames"][0]["function"] for bug in bugs]
        self.assertCountEqual(names[:2], ["overwrite", "use_freed"])
        self.assertEqual(names[2:], ["overread"])

    def test_grouping(self):
        self.write({"line/1": "E1", "line/2": "E2", "callers/1": "R", "callers/2": "r"})
        self.write({f"deep/{'n' * 20 * n}": "S" for n in range(1, 5)})
        self.assertEqual(self.counts("line", "--", build()), [2])
        self.assertEqual(self.counts("callers", "--", build()), [1, 1])
        self.assertEqual(self.counts("--frames=1", "callers", "--", build()), [2])
        self.assertEqual(self.counts("deep", "--", build(), "@@"), [4])

    def test_damage_is_placed_at_the_allocation(self):
        self.write({"in/1": "O", "in/2": "O.", "in/3": "o"})
        bugs = self.json("in", "--", build())["bugs"]
        self.assertEqual(
            [(bug["access"], bug["frames"][0]["line"], bug["count"]) for bug in bugs],
            [
                ("write", line_of("*block = malloc"), 2),
                ("write", line_of("  block = malloc"), 1),
            ],
        )

    def test_stripped_and_asan_targets(self):
        self.write({"in/1": "R", "in/2": "R.", "in/3": "W"})
        subprocess.run(["strip", "-o", "bare", build()], check=True)
        bugs = self.json("in", "--", "./bare")["bugs"]
        self.assertEqual([bug["count"] for bug in bugs], [1, 2])
        self.assertRegex(bugs[0]["place"], r"/bare\+0x[0-9a-f]+$")
        self.assertEqual(self.counts("in", "--", build("asan")), [1, 2])

    def test_nothing_is_dropped(self):
        self.write({"in/killed": "K", "in/fine": "", "in/flood": "F", "in/hang": "Hpid"})
        os.mkfifo("in/pipe")
        os.symlink("nowhere", "in/link")
        result = self.triage("--timeout=1", "-j4", "in", "--", build())
        self.assertEqual(
            result.stdout,
            "1 crash without a report:\n"
            "  in/killed: signal 9 (Killed): giving up\n\n"
            "2 inputs that hang:\n"
            "  in/flood: still running after 1 s\n"
            "  in/hang: still running after 1 s\n\n"
            "1 input that no longer crashes:\n"
            "  in/fine: exit status 0\n\n"
            "2 unreadable files:\n"
            "  in/link: No such file or directory\n"
            "  in/pipe: Not a regular file\n\n"
            "1 crash, 0 bugs (1 crash without a report, 2 inputs that hang,"
            " 1 input that no longer crashes, 2 unreadable files)\n",
        )
        self.assertTrue(ends(int(Path("pid").read_text())))

    def test_termination_leaves_nothing_behind(self):
        self.terminate(lambda pid: pid)

    def test_a_worker_thread_may_get_the_signal(self):
        self.terminate(lambda pid: max({int(t) for t in os.listdir(f"/proc/{pid}/task")} - {pid}))

    def terminate(self, choose_thread):
        self.write({"in/hang": "Hpid"})
        os.mkfifo("pid")
        os.mkdir("tmp")
        command = [TRIAGE, "-t", "1000", "in", "--", build()]
        variables = os.environ | {"TMPDIR": os.path.abspath("tmp")}
        with subprocess.Popen(command, env=variables) as triage:
            child = int(Path("pid").read_text())
            group = os.getpgid(child)
            ctypes.CDLL(None).tgkill(triage.pid, choose_thread(triage.pid), signal.SIGTERM)
            try:
                self.assertEqual(triage.wait(20), 128 + signal.SIGTERM)
            except subprocess.TimeoutExpired:
                triage.kill()
                os.killpg(group, signal.SIGKILL)
                raise
        self.assertTrue(ends(child))
        self.assertEqual(os.listdir("tmp"), [])

    def test_odd_names_reproduce(self):
        names = [b"a b,c", b"it's \"q\"", b"\xff\xfe", b"$(x);%s\\", b"\x1b[2J\nx\n"]
        for name in names:
            with self.subTest(name):
                shutil.rmtree("in", ignore_errors=True)
                self.write({"in/" + os.fsdecode(name): "W"})
                text = self.triage("in", "--", build(), "@@").stdout
                self.assertNotIn("\x1b", text)
                self.assertTrue(text.endswith("\n1 crash, 1 bug\n"))
                bug = self.json("in", "--", build())["bugs"][0]
                json.dumps(bug, ensure_ascii=False).encode()
                file = bug["smallest"]
                exact = file.get("path_hex", file["path"].encode().hex())
                self.assertEqual(bytes.fromhex(exact), b"in/" + name)
                shown = text.partition("Reproduce: ")[2].partition("\n\n")[0]
                for command in bug["command"], shown:
                    self.assertIn("WRITE of size 1", self.shell(command))

    def test_the_report_cannot_be_hidden(self):
        self.write({"in/quiet": "Q", "in/plain": "R"})
        hiding = "log_path=lost:symbolize=0,halt_on_error=0 color=always:redzone=64"
        os.mkdir("a b:c")
        variables = {
            "ASAN_OPTIONS": hiding,
            "REZZAN_OPTIONS": hiding,
            "REZZAN_DISABLED": "1",
            "TMPDIR": os.path.abspath("a b:c"),
        }
        script = 'echo "$REZZAN_OPTIONS" > seen; exec "$0"'
        bugs = self.json("in", "--", "sh", "-c", script, build(), **variables)["bugs"]
        names = [bug["frames"][0]["function"] for bug in bugs]
        self.assertEqual(names, ["overwrite", "overread"])
        self.assertIn("redzone=64", Path("seen").read_text())
        self.assertIn("in overread", self.shell(bugs[1]["command"], **variables))
        self.assertEqual(list(Path().glob("lost*")), [])

    def test_any_temporary_folder(self):
        self.write({"in/quiet": "Q"})
        for name in "a,b'c", 'a,b"c', "a:b\"c'd\n@@%p\udcff":
            with self.subTest(name):
                os.mkdir(name)
                bugs = self.json("in", "--", build(), "@@", TMPDIR=name)["bugs"]
                self.assertEqual(bugs[0]["frames"][0]["function"], "overwrite")
                self.assertEqual(os.listdir(name), [])

    def test_the_folder_is_unchanged(self):
        self.write({"in/a": "D"})
        before = snapshot(Path("in"))
        self.assertEqual(self.counts("in", "--", build(), "@@"), [1])
        self.assertEqual(snapshot(Path("in")), before)

    def test_a_crash_that_happens_once_keeps_its_report(self):
        self.write({"in/a": "W"})
        script = 'mkdir once 2>/dev/null && exec "$0"'
        [bug] = self.json("in", "--", "sh", "-c", script, build())["bugs"]
        self.assertIn("WRITE of size 1", bug["report"])

    def test_progress_only_on_a_terminal(self):
        self.write({"in/a": "W"})
        command = [TRIAGE, "in", "--", build()]
        self.assertEqual(self.triage(*command[1:]).stderr, "")
        master, terminal = pty.openpty()
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=terminal, check=True)
        time.sleep(0.1)
        self.assertRegex(os.read(master, 4096).decode(), r"Replaying \[ +\] 0/1")
        os.close(master)
        os.close(terminal)

    def test_an_empty_folder(self):
        os.mkdir("in")
        self.assertEqual(self.triage("in", "--", "true").stdout, "0 crashes, 0 bugs\n")

    def test_errors(self):
        self.write({"in/a": "W", "data": "", "junk": "\0"})
        os.chmod("junk", 0o755)
        for arguments, message in [
            ("gone -- true", "'gone': no such folder or file"),
            ("in -- ./gone", "'./gone': no such program"),
            ("in -- ./data", "'./data': not an executable file"),
            ("in -- junk", "'junk': not in PATH; write './junk'"),
            ("in -- ./junk", "cannot run './junk': Exec format error"),
            ("in", "name the program after '--'"),
            ("-- true", "name a folder"),
            ("-j0 in -- true", "'0' is not a whole number above 0"),
            ("-t nan in -- true", "'nan' is not a number above 0"),
            ("--logs in -- true", "--logs replays nothing"),
            ("--logs gone", "no log is named so"),
        ]:
            with self.subTest(arguments):
                self.assertIn(message, self.triage(*arguments.split(), status=2).stderr)


@unittest.skipUnless(shutil.which("afl-tmin"), "AFL++ is not installed")
class Minimize(Case):
    def test_shrinks(self):
        self.write({"in/a": "W" + "padding" * 9})
        before = snapshot(Path("in"))
        for kind, arguments in ("afl", ["@@"]), ("afl", []), ("rezzan", ["@@"]):
            with self.subTest(kind=kind, arguments=arguments):
                program = os.path.relpath(build(kind))
                [bug] = self.json("--minimize", "in", "--", program, *arguments)["bugs"]
                self.assertIsNone(bug["not_minimized"])
                path = Path(bug["minimized"]["path"])
                self.assertEqual(path.parent.name, "rezzan-minimized")
                self.assertRegex(path.read_text(), "^W.{0,3}$")
                self.assertIn(str(path), bug["command"])
        self.assertEqual(snapshot(Path("in")), before)

    def test_a_large_map(self):
        self.write({"in/a": "W" + "padding" * 9})
        [bug] = self.json("--minimize", "in", "--", build("afl", "-DLARGE_MAP"))["bugs"]
        self.assertIsNone(bug["not_minimized"])
        self.assertLess(bug["minimized"]["size"], 5)

    def test_does_not_slip_to_another_bug(self):
        self.write({"in/a": "M" * 60})
        [bug] = self.json("--minimize", "-o", "min", "in", "--", build("afl"))["bugs"]
        self.assertIn(bug["minimized"]["size"], range(20, 24))
        self.assertIn("WRITE of size 1", self.shell(bug["command"]))

    def test_keeps_the_input_if_it_must_slip(self):
        self.write({"in/a": "M" * 24})
        text = self.triage("--minimize", "-o", "min", "in", "--", build()).stdout
        self.assertIn("Minimized: no, what afl-tmin made of it is not the same", text)
        self.assertEqual(os.listdir("min"), [])

    def test_refuses_to_write_in_the_folder(self):
        self.write({"in/a": "W"})
        result = self.triage("--minimize", "-o", "in/m", "in", "--", "true", status=2)
        self.assertIn("'in/m' is inside 'in'", result.stderr)
        self.assertEqual(os.listdir("in"), ["a"])
