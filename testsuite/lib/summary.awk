# Add up DejaGnu's .sum files.  Fail unless all is well and something ran.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

# With -v strict=1, a skipped test fails unless no package would help.
function excused(line)
{
  return line ~ /the processor (or the kernel )?lacks/ \
    || line ~ /does not load into this GCC|fails without the plugin too/
}

/^(PASS|XFAIL): / { passed++ }
/^(FAIL|XPASS|UNRESOLVED|ERROR): / { failed++; print }
/^(UNSUPPORTED|UNTESTED): / {
  if (strict && !excused($0))
    {
      failed++
      sub (/^[A-Z]+:/, "FAIL: skipped:")
    }
  print
}
/=== .* Summary ===/ { finished++ }

END {
  if (finished < ARGC - 1)
    {
      print "ERROR: runtest did not finish"
      failed++
    }
  printf "%d passed, %d failed\n", passed, failed
  exit failed || !passed
}
