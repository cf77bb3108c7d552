# What the tests of rezzan-audit share.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import json
from pathlib import Path

from . import AUDIT, Case, build, line_of

SOURCE = str(Path(__file__).resolve().parents[1] / "audit.aux.c")


def target(kind="rezzan", *flags):
    return build(kind, *flags, source=SOURCE)


class AuditCase(Case):
    command = AUDIT

    def audit(self, *arguments, status=1, **variables):
        return self.triage(*arguments, status=status, **variables)

    def document(self, *arguments, **variables):
        return json.loads(self.audit("--json", *arguments, **variables).stdout)

    def inputs(self, texts):
        self.write({f"in/{text}": text for text in texts.split()})

    def expect(self, document, *expected):
        """Check the bugs in DOCUMENT: each an error, its line's text, and a count."""
        self.assertCountEqual(
            [
                (b["error"], b["frames"][0]["line"], b["count"])
                for b in document["bugs"]
            ],
            [(error, line_of(text, SOURCE), count) for error, text, count in expected],
        )
