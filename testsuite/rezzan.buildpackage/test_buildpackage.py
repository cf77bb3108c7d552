# Test rezzan-buildpackage, whichever one PATH finds.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import re
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

PACKAGES = Path(__file__).resolve().with_name("packages")
OVERREAD = (PACKAGES / "common/record.c").read_text().split("overread")[0].count("\n")
REPORT = rf"heap-buffer-overflow .*record\.c:{OVERREAD + 1}\b.* in record_sum"

# The build of our own packages, which runs these tests, sets such variables.
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("DEB_", "DH_", "DPKG_", "MAKE", "MFLAGS"))
} | {"AFL_NO_UI": "1", "AFL_NO_AFFINITY": "1", "AFL_SKIP_CPUFREQ": "1"}
ENVIRONMENT["AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES"] = "1"


def run(*command, cwd=None, **variables):
    """Run COMMAND, and return it with all that it printed in `stdout'."""
    return subprocess.run(
        command,
        cwd=cwd,
        env=ENVIRONMENT | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        check=False,
    )


def snapshot(folder):
    """Return all that can be seen of the files below FOLDER."""
    return {
        path: (path.stat().st_mode, path.stat().st_mtime_ns)
        + (path.is_file() and path.read_bytes(),)
        for path in folder.rglob("*")
    }


def needs(*tools):
    """Return a decorator that skips a test unless TOOLS are installed."""
    missing = [tool for tool in tools if not shutil.which(tool)]
    return unittest.skipIf(missing, f"needs {', '.join(missing)}")


@needs("dpkg-buildpackage", "fakeroot")
class Case(unittest.TestCase):
    """A test with a package, `source', in a folder of its own, `top'."""

    def unpack(self, kind, prefix="tmp"):
        folder = tempfile.TemporaryDirectory(prefix=prefix)
        self.addCleanup(folder.cleanup)
        self.top = Path(folder.name).resolve()
        self.source = self.top / "record-1.0"
        self.root = self.top / "record_1.0-1+rezzan1_amd64.fuzz/root"
        for part in "common", kind:
            shutil.copytree(PACKAGES / part, self.source, dirs_exist_ok=True)
            # The sources are read-only under `make distcheck'.
            run("chmod", "-R", "u+w", self.source)
        (self.top / "good").write_bytes(b"\2ab")
        (self.top / "bad").write_bytes(b"\3ab")

    def edit(self, name, old, new):
        path = self.source / name
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new, 1))

    def build(self, *options, status=0, cwd=None, **variables):
        before = snapshot(self.source)
        command = ["rezzan-buildpackage", *options]
        result = run(*command, cwd=cwd or self.source, **variables)
        self.assertEqual(result.returncode, status, result.stdout)
        self.assertEqual(snapshot(self.source), before)
        self.assertNotIn("Traceback", result.stdout)
        return result.stdout

    def trees(self):
        return list(self.top.glob("record-rezzan-*"))

    def assert_reports(self, program, **variables):
        good = run(program, self.top / "good", **variables)
        self.assertEqual((good.returncode, good.stdout), (0, "195\n"))
        self.assertRegex(run(program, self.top / "bad", **variables).stdout, REPORT)

    def assert_advice_works(self, output):
        """Run the commands that OUTPUT ends with, for a few executions."""
        seeds = self.root.with_name("seeds")
        (seeds / "text").unlink()
        shutil.copy(self.top / "good", seeds)
        commands = output.split("and run:\n")[1].replace("afl-fuzz", "afl-fuzz -E 1")
        result = run("bash", "-ec", commands, cwd=self.source)
        self.assertEqual(result.returncode, 0, result.stdout)
        stats = self.root.with_name("findings") / "default/fuzzer_stats"
        self.assertRegex(stats.read_text(), r"edges_found +: [1-9]")


class Builds(Case):
    @needs("dh", "autoreconf", "libtoolize")
    def test_libtool(self):
        self.unpack("libtool")
        output = self.build()
        self.assertRegex(output, r"library +\d+ edges  /usr/lib/.*/librecord.so.1.0.0")
        self.assertRegex(output, r"program +\d+ edges  /usr/bin/record\n")
        self.assertNotIn("scaped", output)
        self.assertEqual(self.trees(), [])

        package = self.top / "librecord1_1.0-1+rezzan1_amd64.deb"
        version = run("dpkg-deb", "--field", package, "Version").stdout
        self.assertEqual(version, "1:1.0-1+rezzan1\n")

        program = self.root / "usr/bin/record"
        linkage = run("readelf", "--wide", "--dynamic", "--dyn-syms", program).stdout
        for hardening in "BIND_NOW", " PIE", "__stack_chk_fail", "__printf_chk":
            self.assertIn(hardening, linkage)

        libraries = str(self.root / "usr/lib/x86_64-linux-gnu")
        self.assert_reports(program, LD_LIBRARY_PATH=libraries)
        self.assert_advice_works(output)

        # Only the library's edges can tell these inputs apart.
        (self.top / "short").write_bytes(b"\0ab")
        maps = set()
        for name in "good", "short":
            command = ["afl-showmap", "-o", self.top / "map", program, self.top / name]
            self.assertEqual(run(*command, LD_LIBRARY_PATH=libraries).returncode, 0)
            maps.add((self.top / "map").read_text())
        self.assertEqual(len(maps), 2)

    def test_hard_coded_compilers(self):
        self.unpack("makefile", prefix="a b")
        output = self.build()
        built, escaped = output.split("Built for fuzzing:")[1].split("Escaped")
        for name in "record", "record-static":
            self.assertIn(f"/usr/bin/{name}\n", built)
            self.assert_reports(self.root / "usr/bin" / name)
        self.assertNotIn("record-plain", built)
        self.assertIn(
            "/usr/bin/record-plain in record: no checks, no coverage", escaped
        )
        self.assertIn("is linked:\n  hidden.o\n\n", escaped)
        self.assertIn("/usr/bin/odd\\x1bname", built)
        self.assertNotIn("\x1b", built + escaped)
        self.assert_advice_works(output)

        # No map of the package's own hides the folder in which it was built.
        report = run(self.root / "usr/bin/record", self.top / "bad").stdout
        self.assertIn(f"{self.source}/record.c:", report)

    @needs("dh", "cmake")
    def test_cmake_library(self):
        self.unpack("cmake", prefix="a b")
        output = self.build()
        self.assertRegex(output, r"library +\d+ edges  /usr/lib/.*/librecord.so.1\n")
        self.assertNotIn("scaped", output)
        self.assert_advice_works(output)
        libraries = str(self.root / "usr/lib/x86_64-linux-gnu")
        harness = self.root.with_name("harness")
        result = run(harness, self.top / "bad", LD_LIBRARY_PATH=libraries)
        self.assertRegex(result.stdout, REPORT)

    def test_odd_links(self):
        self.unpack("makefile")
        shutil.copy(PACKAGES / "odd-links.sh", self.source)
        self.edit("debian/rules", "gcc -c main.c", "gcc -c main.c && sh odd-links.sh")
        self.build()

    def test_as_sbuild_runs_it(self):
        self.unpack("makefile")
        self.edit("debian/changelog", "1.0-1", "1.0-1+rezzan1")
        earlier = self.root.with_name("findings") / "crash"
        earlier.parent.mkdir(parents=True)
        earlier.touch()
        self.build("dpkg-buildpackage", "--sanitize-env", "-us", "-uc", "-B")
        self.assertTrue((self.top / "record_1.0-1+rezzan1_amd64.changes").exists())
        self.assertTrue(earlier.exists())

    def test_linked_debian_folder_and_options(self):
        self.unpack("makefile")
        outside = self.top / "packaging"
        (self.source / "debian").rename(outside)
        (self.source / "debian").symlink_to(outside)
        before = snapshot(outside)
        self.build("--suffix=+mine2", "--keep-tree")
        self.assertEqual(snapshot(outside), before)
        self.assertTrue((self.top / "record_1.0-1+mine2_amd64.deb").exists())
        self.assertTrue((self.trees()[0] / "record.o").exists())


@needs("dpkg-checkbuilddeps")
class OwnPackages(unittest.TestCase):
    def test_plugin_headers_follow_the_default_gcc(self):
        control = PACKAGES.parents[2] / "debian/control"
        for major in range(12, 17):
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, "status").write_text(
                    "Package: gcc\nStatus: install ok installed\n"
                    f"Architecture: amd64\nVersion: 4:{major}.2.0-1\n"
                )
                unmet = run("dpkg-checkbuilddeps", f"--admindir={folder}", control)
            wanted = re.findall(r"gcc-(\d+)-plugin-dev", unmet.stdout)
            self.assertEqual(wanted, [str(major)])


class Errors(Case):
    def setUp(self):
        self.unpack("makefile")

    def test_no_source_package(self):
        for folder in self.top, self.source / "debian":
            output = self.build(status=1, cwd=folder)
            self.assertIn("no Debian source package", output)
            self.assertIn(f"run this in {self.source}\n", output)
        (self.source / "debian/rules").unlink()
        self.assertIn("no debian/rules", self.build(status=1))

    def test_bad_changelog(self):
        for text in "", "some words\n":
            (self.source / "debian/changelog").write_text(text)
            self.assertIn("debian/changelog", self.build(status=1))
            self.assertEqual(self.trees(), [])

    def test_missing_dependency(self):
        self.edit("debian/control", "Section", "Build-Depends: absent-dev\nSection")
        output = self.build(status=3)
        self.assertIn("absent-dev", output)
        self.assertIn("apt-get build-dep", output)
        self.assertEqual(self.trees(), [])

    def test_bad_options(self):
        self.assertIn("source package", self.build("-S", status=2))
        for suffix in "", "-1", "a b":
            self.assertIn("--suffix", self.build(f"--suffix={suffix}", status=2))
        self.assertIn("--bogus", self.build("--bogus", status=2))
        self.assertEqual(self.trees(), [])

    def test_failed_build_keeps_its_tree(self):
        self.edit("main.c", "#include", "#error\n#include")
        output = self.build(status=1)
        [tree] = self.trees()
        self.assertIn(f"the build tree is {tree}", output)

        shutil.copy(PACKAGES / "common/main.c", tree)
        resumed = run("rezzan-buildpackage", "-nc", cwd=tree)
        self.assertEqual(resumed.returncode, 0, resumed.stdout)
        self.assertIn("../record_1.0-1+rezzan1_amd64.deb", resumed.stdout)
        self.assertTrue((tree / "main.o").exists())

    def test_interruption_leaves_nothing(self):
        self.edit("debian/rules", "gcc -c main.c", "@echo waiting; sleep 600")
        with subprocess.Popen(
            ["rezzan-buildpackage"],
            cwd=self.source,
            env=ENVIRONMENT,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ) as process:
            self.assertIn("waiting\n", process.stdout)
            process.send_signal(signal.SIGTERM)
            # The pipe closes only when all of the build has ended.
            self.assertIn("interrupted", process.communicate(timeout=120)[0])
        self.assertEqual(self.trees(), [])
