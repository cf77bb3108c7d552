# Run the tests.  Each .exp file gets a runtest and a directory of its own
# under results/, so that `make -j check' can run them side by side.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

drivers = $(notdir $(wildcard $(srcdir)/rezzan.*/*.exp))
# RUNTESTFLAGS may name some, as NAME.exp or NAME.exp=GLOB.
named = $(filter %.exp,$(subst =, ,$(subst ',,$(subst ",,$(RUNTESTFLAGS)))))
subjects = $(basename $(sort $(or $(notdir $(named)),$(drivers))))
sums = $(subjects:%=results/%/rezzan.sum)

# A directory with no .exp file would be passed over in silence.
undriven = $(filter-out $(dir $(wildcard $(srcdir)/rezzan.*/*.exp)), \
			$(sort $(dir $(wildcard $(srcdir)/rezzan.*/*.*))))

# Keep the arguments that are for the .exp file of this target.
select_flags = set x $(RUNTESTFLAGS); shift; \
  for flag; do \
    shift; \
    case $${flag\#\#*/} in \
      $*.exp | $*.exp=*) ;; \
      *.exp | *.exp=*) continue ;; \
    esac; \
    set x "$$@" "$$flag"; shift; \
  done

$(sums): results/%/rezzan.sum: FORCE
	@command -v runtest > /dev/null || { \
	  echo 'cannot find runtest; install the Debian package dejagnu' >&2; \
	  exit 1; }
	@rm -rf $(@D) && $(MKDIR_P) $(@D)
	@{ echo 'set top_builddir {$(abs_top_builddir)}'; \
	   echo 'set plain_cc {$(REZZAN_CC)}'; \
	   echo 'set plain_cxx {$(REZZAN_CXX)}'; \
	   echo 'set python {$(PYTHON)}'; \
	   echo 'set levels {$(LEVELS)}'; \
	   echo 'set linker {$(LINKER)}'; \
	   echo 'set host_triplet $(host_triplet)'; \
	   echo 'set build_triplet $(host_triplet)'; \
	   echo 'set target_triplet $(host_triplet)'; } > $(@D)/site.exp
	@echo '  TEST     $*'
	@$(select_flags); cd $(@D) && ulimit -c 0 && \
	  DEJAGNU=/dev/null runtest --tool rezzan --srcdir $(abs_srcdir) \
	    $(if $(named),,$*.exp) "$$@" < /dev/null > runtest.out 2>&1 \
	  || test -s rezzan.sum || { cat runtest.out; exit 1; }

# GCC's own tests.  For CHECK_GCC_FLAGS, try --help.
check_gcc = ulimit -c 0 && $(PYTHON) -B $(srcdir)/gcc-suites/check_gcc.py \
  --major=$(GCC_MAJOR) --cc=$(REZZAN_CC) --cxx=$(REZZAN_CXX) \
  --wrappers=$(top_builddir)/tools/wrappers $(CHECK_GCC_FLAGS)

check-gcc:
	$(check_gcc)

# `make check GCC_SAMPLE=N' counts N of them with our own.
results/gcc.sum: FORCE
	@rm -f $@ && $(MKDIR_P) $(@D)
	@echo '  TEST     gcc'
	@$(check_gcc) --sample=$(GCC_SAMPLE) --sum=$@ > results/gcc.out 2>&1 \
	  || test -s $@ || { cat results/gcc.out; exit 1; }

run-tests: $(if $(GCC_SAMPLE),results/gcc.sum) $(sums)
	@test -z '$(undriven)' || { echo 'no .exp file in $(undriven)' >&2; exit 1; }
	@echo 'The logs are $(abs_builddir)/results/*/rezzan.log'
	@$(AWK) -v strict='$(STRICT)' -f $(srcdir)/lib/summary.awk $^

check-local: run-tests

FORCE:
.PHONY: run-tests check-gcc FORCE

# Every directory, but for those that running the tests makes.
EXTRA_DIST = $(filter-out results gcc-%-tests, \
  $(notdir $(patsubst %/.,%,$(wildcard $(srcdir)/*/.))))

clean-local:
	rm -rf results check-gcc.sum gcc-*-tests
