# A source package, and the copy of it that is built.
#
# A build applies patches, runs autoreconf and needs a new entry in the
# changelog.  In a copy none of that can outlast it, however it ends.  The
# copy is the package's sibling, so `..' means the same to both.
#
# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import email
import os
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from . import Failure, output_of


@dataclass(frozen=True)
class Source:
    """The package in FOLDER, and the VERSION that its rebuild gets."""

    folder: Path
    name: str
    version: str
    # The entry to put at the head of the changelog, if any.
    entry: str

    @property
    def stem(self) -> str:
        """Return how the names of the build's files start."""
        return f"{self.name}_{self.version.split(':', 1)[-1]}"


def require_package(folder: Path) -> None:
    """Fail unless FOLDER is the top of an unpacked source package."""
    for name in "control", "changelog", "rules":
        if (folder / "debian" / name).is_file():
            continue
        tops = [*folder.parents, *sorted(folder.glob("*"))]
        top = next((t for t in tops if os.path.isfile(t / "debian/rules")), None)
        advice = f"run this in {top}" if top else "get one with 'apt-get source NAME'"
        raise Failure(
            f"{folder} is no Debian source package, as it has no debian/{name};"
            f" {advice}"
        )


def read(folder: Path, suffix: str) -> Source:
    """Return the package in FOLDER, with SUFFIX on its version."""
    require_package(folder)
    changelog = folder / "debian/changelog"
    latest = email.message_from_string(
        output_of("dpkg-parsechangelog", "-l", changelog)
    )
    name, version, date = latest["Source"], latest["Version"], latest["Date"]
    if not (name and version and date) or version.startswith("unknown"):
        raise Failure(
            f"the first entry in {changelog} lacks its name, version or date;"
            " dpkg-parsechangelog says more"
        )

    # sbuild, or an earlier run, has marked it already.
    if version.endswith(suffix):
        return Source(folder, name, version, "")

    # The date stays, since a reproducible build takes its times from it.
    entry = (
        f"{name} ({version}{suffix}) UNRELEASED; urgency=low\n\n"
        "  * Rebuild for fuzzing, with ReZZan's checks and coverage for AFL++.\n\n"
        f" -- rezzan-buildpackage <root@localhost>  {date}\n\n"
    )
    return Source(folder, name, version + suffix, entry)


def new_tree(source: Source) -> Path:
    """Return an empty folder for a copy of SOURCE."""
    parent = source.folder.parent
    if os.pathsep in str(parent):
        raise Failure(f"cannot build in {parent}, as PATH cannot hold its colon")
    return Path(tempfile.mkdtemp(prefix=f"{source.name}-rezzan-", dir=parent))


def fill(tree: Path, source: Source) -> None:
    """Copy SOURCE into TREE, and mark the version there."""
    output_of("cp", "--archive", "--reflink=auto", f"{source.folder}/.", tree)

    # The build must not write through a link that leads out of the copy.
    debian = tree / "debian"
    if not debian.resolve().is_relative_to(tree):
        debian.unlink()
        shutil.copytree(source.folder / "debian", debian, symlinks=True)

    history = (source.folder / "debian/changelog").read_bytes()
    (debian / "changelog").unlink()
    (debian / "changelog").write_bytes(os.fsencode(source.entry) + history)


def remove(tree: Path) -> None:
    """Remove TREE, in which a test may have left read-only folders."""
    output_of("chmod", "-R", "u+rwX", tree)
    shutil.rmtree(tree)
