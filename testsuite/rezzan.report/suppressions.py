# Suppressions, and the options that loosen or tighten the checks of library calls.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import subprocess
from pathlib import Path

from support import reports

NAMES = ["strlen", "strnlen", "strchr", "memchr", "strcmp", "strncpy", "strndup", "strpbrk", "strcspn", "strstr",
         "strtok", "memcpy", "memcmp", "memmem", "snprintf", "stat", "send", "sigandset"]
SWITCHES = {
    "replace_str": "strncpy", "replace_intrin": "memcpy", "intercept_intrin": "memcpy", "intercept_memcmp": "memcmp",
    "intercept_memmem": "memmem", "intercept_send": "send", "intercept_stat": "stat", "intercept_strchr": "strchr",
    "intercept_strcmp": "strcmp", "intercept_strlen": "strnlen", "intercept_strndup": "strndup",
    "intercept_strpbrk": "strpbrk", "intercept_strspn": "strcspn", "intercept_strstr": "strstr",
    "intercept_strtok": "strtok", "check_printf": "snprintf",
}


class Suppressions(reports.ReportTest):
    source = "suppressions.aux.c"

    @classmethod
    def setUpClass(cls):
        subprocess.run([os.environ["PLAIN_CC"], "-shared", "-fPIC", "-fno-builtin", reports.HERE / "vendor.aux.c",
                        "-o", "libvendor.so"], check=True)
        cls.flags = ("-L.", "-lvendor", f"-Wl,-rpath,{Path.cwd()}")
        super().setUpClass()

    def run_with(self, scenario, rules="", options=""):
        Path("rules").write_bytes(rules.encode())
        return reports.run(self.program, scenario, ASAN_OPTIONS=f"symbolize=0:suppressions=rules:{options}")

    def assert_hidden(self, scenario, rules="", options=""):
        result = self.run_with(scenario, rules, options)
        self.assertEqual((result.stderr, result.returncode), ("", 0), (scenario, rules, options))

    def assert_shown(self, scenario, rules="", options=""):
        result = self.run_with(scenario, rules, options)
        self.assertIn("ERROR", result.stderr, (scenario, rules, options))
        return result.stderr

    def test_name(self):
        for name in NAMES:
            self.assert_hidden(f"use_{name}", f"interceptor_name:^{name}$")
            self.assert_shown(f"use_{name}", "".join(f"interceptor_name:^{n}$\n" for n in NAMES if n != name))

    def test_function(self):
        self.assert_hidden("use_strlen", "interceptor_via_fun:use_strlen")
        self.assert_hidden("often", "interceptor_via_fun:^often$")
        self.assert_shown("use_strlen", "interceptor_via_fun:often")

    def test_library(self):
        self.assert_hidden("vendor", "interceptor_via_lib:libvendor.so")
        self.assert_shown("use_strlen", "interceptor_via_lib:libvendor.so")

    def test_only_calls_are_suppressed(self):
        self.assert_shown("load", "interceptor_name:*\ninterceptor_via_fun:*\ninterceptor_via_lib:*")

    def test_damage_is_not_reported_later(self):
        self.assert_hidden("spill", "interceptor_name:memset")

    def test_patterns(self):
        for pattern in "trle", "s*n", "^s*l*n$", "*", "len$", "**r*e", "^*$":
            self.assert_hidden("use_strlen", f"interceptor_name:{pattern}")
        for pattern in "^trlen", "strle$", "s*x", "strlen*n", "STRLEN", "^$":
            self.assert_shown("use_strlen", f"interceptor_name:{pattern}")

    def test_files_as_people_save_them(self):
        for rules in ("\ufeffinterceptor_name:strlen\r\n", "# why\r\n\r\n\t Interceptor_Name : strlen \t\r\n",
                      "leak:x\rodr_violation:y\rinterceptor_name:strlen",
                      "interceptor_name:other\n" * 50000 + "interceptor_name:strlen"):
            self.assert_hidden("use_strlen", rules)

    def test_bad_lines(self):
        result = self.run_with("use_strlen", "strlen\r\n\r\nrace:x\r\ninterceptor_name:\r\ninterceptor_name:strlen")
        self.assert_text(result.stderr, """
ReZZan: rules:1: ignoring 'strlen': expected KIND:PATTERN
ReZZan: rules:3: ignoring 'race:x': expected interceptor_name, <any>
ReZZan: rules:4: ignoring 'interceptor_name:': the pattern is empty<any>
""")
        self.assertEqual(result.returncode, 0)

    def test_bad_files(self):
        Path("utf16").write_bytes("interceptor_name:strlen".encode("utf-16"))
        for path, cause in (("absent", "No such file"), (".", "Is a directory"), ("utf16", "it has null bytes"),
                            ("/dev/zero", "it is larger than 16 MiB")):
            self.assertIn(f"suppressions file '{path}': {cause}",
                          self.assert_shown("use_strlen", options=f"suppressions={path}"))

    def test_file_beside_the_program(self):
        Path("beside").write_text("interceptor_name:strlen")
        result = reports.run("env", "-C", "/", self.program, "use_strlen", options="suppressions=beside")
        self.assertEqual((result.stderr, result.returncode), ("", 0))

    def test_built_in(self):
        result = reports.run(self.program, "use_strlen", BUILT_IN="interceptor_name:strlen")
        self.assertEqual((result.stderr, result.returncode), ("", 0))

    def test_switches(self):
        for key, name in SWITCHES.items():
            self.assert_hidden(f"use_{name}", options=f"{key}=0")
            self.assert_shown("use_memchr", options=f"{key}=0")
        self.assert_hidden("count_over", options="check_printf=0")
        self.assert_shown("print_over", options="check_printf=0")

    def test_strict_strings(self):
        for name in ("strchr", "strcmp", "strncmp", "strcasecmp", "strstr", "strspn", "strpbrk", "strtol", "atoi",
                     "base"):
            self.assert_hidden(f"early_{name}")
            self.assertIn("READ of size 5 ", self.assert_shown(f"early_{name}", options="strict_string_checks=1"))

    def test_strict_memcmp(self):
        self.assert_shown("early_memcmp")
        self.assert_hidden("early_memcmp", options="strict_memcmp=0")
        self.assert_shown("use_memcmp", options="strict_memcmp=0")


class SharedSuppressions(Suppressions):
    runtime = reports.SHARED


class StaticSuppressions(reports.ReportTest):
    source = "suppressions.aux.c"
    flags = ("-static", reports.HERE / "vendor.aux.c")

    def test_name(self):
        for name in "strlen", "memcpy", "snprintf", "sigandset":
            result = reports.run(self.program, f"use_{name}", BUILT_IN=f"interceptor_name:^{name}$")
            self.assertEqual((result.stderr, result.returncode), ("", 0))


class StaticSuppressionsBySymbol(StaticSuppressions):
    flags = (*StaticSuppressions.flags, "-Wl,--strip-debug")
