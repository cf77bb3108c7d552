"""The subjects' inputs, which are the same on every run."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

import json
import random
import shutil
from collections.abc import Callable
from pathlib import Path

from .process import run
from .workshop import BENCH, Workshop, digest, refresh

# A maker writes its files into the folder that it is given.
Maker = Callable[[Workshop, Path], None]

TAG = 0xF7
ORDINARY = 0x61

MANGLED_NAMES = (
    "_ZNSt6vectorIiSaIiEE9push_backERKi",
    "_ZNKSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE4findEPKcmm",
    "_ZSt4sortIN9__gnu_cxx17__normal_iteratorIPdSt6vectorIdSaIdEEEEEvT_S7_",
    "_ZZN5shape4drawEvENKUlRT_E_clIiEEDaS1_",
    "_ZTVN5shape6circleE",
)
# For subjects/planted.c: a letter and a body.  Each bug is a mutation or two
# away, so that a trial takes seconds.
RECORDS = (b"T\0a%%b%c", b"Pa/b/c/d/e/fgh", b"S\0", b"r\0", b"D\0!", b"P/")


def files(shop: Workshop, maker: Maker) -> list[Path]:
    """Return the files that MAKER writes, which are alone in their folder."""
    folder = shop.folder / "inputs" / maker.__name__

    def make() -> None:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        maker(shop, folder)

    key = digest(
        Path(__file__), BENCH / "tools/image.c", *sorted((BENCH / "inputs").iterdir())
    )
    return sorted(refresh(folder, key, make).iterdir())


def _records(count: int) -> bytes:
    """Return a JSON document of COUNT records."""
    chance = random.Random(count)
    words = [
        "".join(chance.choices("etaoinshrdlu", k=chance.randint(2, 12)))
        for _ in range(200)
    ]
    records = [
        {
            "id": number,
            "name": " ".join(chance.choices(words, k=3)),
            "score": round(chance.uniform(-1e3, 1e3), 3),
            "tags": chance.choices(words, k=chance.randint(0, 4)),
            "place": {
                "open": chance.random() < 0.5,
                "note": chance.choice([None, "caf\u00e9\n"]),
            },
        }
        for number in range(count)
    ]
    return json.dumps(records).encode()


def _tagged(*records: bytes) -> bytes:
    """Return RECORDS, each with its body's length after its letter."""
    return b"".join(bytes([kind, len(body), *body]) for kind, *body in records)


def _image(shop: Workshop, path: Path, *arguments: int) -> None:
    run([shop.tool("image", "image.c", "-lm"), path, *map(str, arguments)])


def small_json(_: Workshop, folder: Path) -> None:
    for count in (1, 3, 8):
        (folder / f"{count}.json").write_bytes(_records(count))


def large_json(_: Workshop, folder: Path) -> None:
    (folder / "large.json").write_bytes(_records(4000))


def json_lines(_: Workshop, folder: Path) -> None:
    lines = (_records(10 + number % 30) + b"\n" for number in range(800))
    (folder / "lines.json").write_bytes(b"".join(lines))


def unexpanded_sources(shop: Workshop, folder: Path) -> None:
    """Write two large sources with their headers pasted in, and no macro expanded."""
    for name in ("duktape-harness.c", "json-harness.cc"):
        options = ("-E", "-P", "-fdirectives-only", "-I/usr/share/duktape")
        source = BENCH / "subjects" / name
        run([*shop.plain_compiler, *options, source, "-o", folder / name])


def small_images(shop: Workshop, folder: Path) -> None:
    for name, side in (("a.png", 24), ("b.jpg", 32), ("c.bmp", 8)):
        _image(shop, folder / name, side)


def large_images(shop: Workshop, folder: Path) -> None:
    for name in ("a.png", "b.jpg"):
        _image(shop, folder / name, 768)


def small_scripts(_: Workshop, folder: Path) -> None:
    for script in (BENCH / "inputs").glob("small-*.js"):
        shutil.copy(script, folder)


def large_script(_: Workshop, folder: Path) -> None:
    shutil.copy(BENCH / "inputs/large.js", folder)


def mangled_names(_: Workshop, folder: Path) -> None:
    for number, name in enumerate(MANGLED_NAMES):
        (folder / str(number)).write_text(f"{name}\n")


def object_files(shop: Workshop, folder: Path) -> None:
    for level in ("-O0", "-O2"):
        command = [
            *shop.plain_compiler,
            level,
            "-c",
            "object.c",
            "-o",
            str(folder / f"object{level}.o"),
        ]
        run(command, cwd=BENCH / "inputs")


def tagged_records(_: Workshop, folder: Path) -> None:
    (folder / "records").write_bytes(_tagged(*RECORDS))


def quoting_records(_: Workshop, folder: Path) -> None:
    (folder / "records").write_bytes(_tagged(*RECORDS, b"Q\x14"))


def tag_bytes(_: Workshop, folder: Path) -> None:
    (folder / "bytes").write_bytes(bytes([TAG]) * (1 << 20))


def ordinary_bytes(_: Workshop, folder: Path) -> None:
    (folder / "bytes").write_bytes(bytes([ORDINARY]) * (1 << 20))


def patterned_bytes(_: Workshop, folder: Path) -> None:
    (folder / "bytes").write_bytes(bytes([ORDINARY, TAG]) * (1 << 19))


def mixed_bytes(_: Workshop, folder: Path) -> None:
    mixed = random.Random(0).choices([ORDINARY, TAG], k=1 << 20)
    (folder / "bytes").write_bytes(bytes(mixed))


def tag_image(shop: Workshop, folder: Path) -> None:
    _image(shop, folder / "a.png", 768, TAG)


def ordinary_image(shop: Workshop, folder: Path) -> None:
    _image(shop, folder / "a.png", 768, ORDINARY)
