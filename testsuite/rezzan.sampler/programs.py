# The system's own programs do real work at ten times the default rate, with
# the same output and no report.  SAMPLER_WORK multiplies the work.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import os
import random
import shlex
import shutil
import unittest
from pathlib import Path

from sampler_support import RUN, TEN_TIMES, needs_sampler, run

WORK = int(os.environ.get("SAMPLER_WORK", "1"))

PYTHON = r"""
import collections, hashlib, json, re, sys, zlib
text = open("text").read()
for _ in range(int(sys.argv[1])):
    counts = collections.Counter(re.findall(r"\w+", text.upper()))
    data = json.dumps(sorted(json.loads(json.dumps(counts)).items())).encode()
    print(hashlib.sha256(zlib.compress(data) + str(7**4000).encode()).hexdigest())
"""
PERL = r"""
open my $f, '<', 'text'; my @lines = <$f>;
for (1 .. $ARGV[0]) {
  my %h; for (@lines) { $h{lc $1} .= reverse $2 while /(\w+) (\w+)/g }
  print unpack ('%32C*', join ',', map { "$_=$h{$_}" } sort keys %h), "\n";
}
"""
SQL = """
drop table if exists t; create table t (a integer primary key, b text);
with recursive n (i) as (select 1 union all select i + 1 from n where i < 80000)
  insert into t select i, printf('%x', i * 2654435761 % 1000003) from n;
create index i on t (b);
select count(*), max(x.b) from t x join t y on x.b = y.b where x.b like '%a%';
select substr(b, 1, 2), sum(a) from t group by 1 order by 2 desc limit 5;
"""
GIT = """
rm -rf repo; git init -q -b main repo; cd repo
for i in $(seq $((3 * WORK))); do
  sed "s/ab/$i/" ../text > text; git add text; git commit -qm $i
done
git gc -q; git fsck; git log --stat -p | cksum; git blame text | cksum
"""


@needs_sampler
class Programs(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        generator = random.Random(1)
        words = [
            "".join(generator.choices("abcdefghij", k=generator.randint(1, 12)))
            for _ in range(60000)
        ]
        lines = (" ".join(generator.choices(words, k=10)) for _ in range(20000))
        Path("text").write_text("\n".join(lines))

    def same(self, program, script):
        """Check that the shell SCRIPT, which uses PROGRAM, is undisturbed."""
        variables = {
            "PATH": os.defpath,
            "WORK": str(WORK),
            "GIT_CONFIG_GLOBAL": os.devnull,
        }
        for role in "AUTHOR", "COMMITTER":
            variables[f"GIT_{role}_NAME"] = "Test"
            variables[f"GIT_{role}_EMAIL"] = "test@example.org"
            variables[f"GIT_{role}_DATE"] = "2026-01-01T00:00:00Z"
        if not shutil.which(program, path=os.defpath):
            self.skipTest(f"{program} is not installed")
        plain = run("sh", "-ec", script, **variables)
        self.assertEqual((plain.returncode, plain.stderr), (0, ""))
        self.assertNotEqual(plain.stdout, "")
        watched = run(RUN, TEN_TIMES, "sh", "-ec", script, **variables)
        self.assertEqual((watched.returncode, watched.stderr), (0, ""))
        self.assertEqual(watched.stdout, plain.stdout)

    def test_python(self):
        self.same("python3", f"python3 -c {shlex.quote(PYTHON)} {2 * WORK}")

    def test_perl(self):
        self.same("perl", f"perl -e {shlex.quote(PERL)} {2 * WORK}")

    def test_git(self):
        self.same("git", GIT)

    def test_xz(self):
        work = "xz -T3 -3 --block-size=200k -c text > x; cksum x; xz -T3 -dc x | cksum\n"
        self.same("xz", work * WORK)

    def test_sqlite(self):
        Path("work.sql").write_text(SQL * 2 * WORK)
        self.same("sqlite3", "sqlite3 :memory: < work.sql")

    def test_gcc(self):
        top = shlex.quote(os.environ["top_srcdir"])
        flags = f"-O2 -g -D_GNU_SOURCE -I{top}/include -I{top}/libzzan -I{top}/tools/sampler"
        self.same("gcc", f"gcc {flags} -S -o - {top}/tools/sampler/x86_64/machine.c\n" * WORK)
