# The benchmarks.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

EXTRA_DIST = bench.py $(patsubst $(srcdir)/%,%,$(wildcard \
  $(addprefix $(srcdir)/,results.json */*.py */*.[ch] */*.cc */*.js */*.ignore) \
  ))

# BENCHFLAGS are more options for bench.py, such as --only=fork.
run = $(PYTHON) -B $(srcdir)/bench.py $1 $(top_builddir) $(BENCHFLAGS)

bench:
	$(call run,measure)

bench-full:
	$(call run,measure --full --save)

check-binutils:
	$(call run,check-binutils)

clean-local:
	rm -rf work

.PHONY: bench bench-full check-binutils
