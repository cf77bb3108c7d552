# The command line of rezzan-buildpackage, and the order of its steps.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import argparse
import re
import shutil
import signal
import sys
from pathlib import Path

from . import Failure, Installation, build, source, summary, survey

NAME = "rezzan-buildpackage"

HELP = f"""\
Usage: {NAME} [OPTION]... [DPKG-BUILDPACKAGE-OPTION]...
Rebuild the Debian source package in this folder with ReZZan's checks and
coverage for afl-fuzz.  The folder stays as it is; the packages go in its parent.

Options:
      --suffix=TEXT    append TEXT to the version (default +rezzan1)
      --keep-tree      keep the copy of the source in which the build ran
      --help           display this help and exit
      --version        output version information and exit

Other options, such as -j4, -B, -d or -Pnocheck, go to dpkg-buildpackage.

Environment:
  DEB_BUILD_OPTIONS    as usual; nocheck skips the package's tests
  AFL_CMPLOG           if set, log comparisons for afl-fuzz -c

Exit status:
  0 if the packages were built, 2 for bad usage, 3 if a build dependency is
  missing, and 1 for any other failure."""

# The tools that are needed, and the packages that have them.
TOOLS = {"dpkg-buildpackage": "dpkg-dev", "readelf": "binutils"}


def parse(version: str) -> tuple[argparse.Namespace, list[str]]:
    """Return our options, and those for dpkg-buildpackage."""
    parser = argparse.ArgumentParser(NAME, add_help=False, allow_abbrev=False)
    parser.add_argument("--suffix", default="+rezzan1")
    parser.add_argument("--keep-tree", action="store_true")
    parser.add_argument("--help", action="store_true")
    parser.add_argument("--version", action="store_true")
    ours, theirs = parser.parse_known_args()
    if ours.help or ours.version:
        print(HELP if ours.help else version)
        sys.exit(0)
    if not re.fullmatch(r"[A-Za-z0-9.+~]+", ours.suffix):
        raise Failure(
            f"--suffix must be letters, digits and '.+~', not {ours.suffix!r}", 2
        )

    # sbuild puts its $build_env_cmnd ahead of the whole command.
    if theirs[:1] == ["dpkg-buildpackage"]:
        del theirs[0]
    return ours, theirs


def report(
    package: source.Source, tree: Path, started: float, installation: Installation
) -> None:
    """Say what the build of PACKAGE, begun in TREE when STARTED, has made."""
    changes, files = build.packages(package, started)
    contents = {file: survey.binaries_in(file) for file in files}
    binaries = [binary for found in contents.values() for binary in found]
    workplace = changes.with_suffix(".fuzz")
    if summary.best_target(binaries):
        summary.unpack(files, workplace)
    summary.print_binaries(contents)
    summary.print_objects(survey.plain_objects(tree, started))
    summary.print_advice(binaries, workplace, installation)


def rebuild(version: str, installation: Installation) -> None:
    """Do what the command line asks."""
    ours, theirs = parse(version)
    for tool, owner in TOOLS.items():
        if not shutil.which(tool):
            raise Failure(f"cannot find {tool}; install the Debian package {owner}")
    options = build.binary_options(theirs)

    # A tree that was kept goes on in place, as what it built holds its path.
    resumed = Path(build.SHIMS).is_dir()
    package = source.read(Path.cwd(), "" if resumed else ours.suffix)
    tree = package.folder if resumed else source.new_tree(package)
    keep = ours.keep_tree or resumed
    try:
        if not resumed:
            source.fill(tree, package)
        # The file system's clock, which may not be this machine's.
        started = (tree / "debian/changelog").stat().st_mtime
        status = build.run(package, tree, options, installation)
        if status == build.UNMET_DEPENDENCIES:
            raise Failure(
                "the build dependencies above are not met;"
                " install them with 'sudo apt-get build-dep ./'",
                status,
            )
        if status:
            keep = True
            raise Failure(
                "the build failed; see above.  If a report of a memory error stopped"
                " it, go past that with DEB_BUILD_OPTIONS=nocheck or"
                " REZZAN_OPTIONS=halt_on_error=0"
            )
        report(package, tree, started, installation)
    finally:
        if keep:
            print(f"{NAME}: the build tree is {summary.shown(tree)}", file=sys.stderr)
        else:
            source.remove(tree)


def main(version: str, installation: Installation) -> int:
    """Run the command, and return its exit status."""
    for number in signal.SIGTERM, signal.SIGHUP:
        signal.signal(number, signal.default_int_handler)
    try:
        rebuild(version, installation)
    except (Failure, OSError) as error:
        print(f"{NAME}: error: {error}", file=sys.stderr)
        return error.status if isinstance(error, Failure) else 1
    except KeyboardInterrupt:
        print(f"{NAME}: interrupted", file=sys.stderr)
        return 1
    return 0
