"""The programs that are measured, and how those with a harness are built."""

# Copyright (C) 2026 The ReZZan for GCC authors.
# SPDX-License-Identifier: GPL-3.0-or-later

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from . import exemptions, inputs
from .builds import Build
from .process import require, run
from .workshop import BENCH, Workshop, digest, refresh

ZLIB_PARTS = (
    "adler32 compress crc32 deflate inffast inflate inftrees trees uncompr zutil"
)
LIBIBERTY_HEADERS = ("STDLIB", "STRING", "LIMITS", "ALLOCA")
LIBCPP_PARTS = (
    "charset directives errors expr files identifiers init lex line-map macro mkdeps"
    " symtab traditional"
)
LIBCPP_HELPERS = (
    "concat filename_cmp fopen_unlocked hashtab hex lbasename lrealpath md5 obstack"
    " safe-ctype vprintf-support xexit xmalloc xmemdup xstrdup xstrerror xvasprintf"
)


@dataclass(frozen=True)
class Subject:
    """A program.  `{binutils}' or `{gcc}' in a path or flag is that source tree."""

    name: str
    title: str
    seeds: inputs.Maker
    # The harness and what it is linked with.  One of binutils has none.
    sources: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    # A file that the harness includes, and its Debian package.
    needs: tuple[str, str] | None = None
    # The command line of one of binutils.
    arguments: tuple[str, ...] = ()

    @property
    def cxx(self) -> bool:
        return any(source.endswith(".cc") for source in self.sources)


NM = Subject("nm", "nm", inputs.object_files, arguments=("@@",))
OBJDUMP = Subject("objdump", "objdump -d", inputs.object_files, arguments=("-d", "@@"))
SIZE = Subject("size", "size", inputs.object_files, arguments=("@@",))
CXXFILT = Subject("c++filt", "c++filt", inputs.mangled_names)
READELF = Subject("readelf", "readelf -a", inputs.object_files, arguments=("-a", "@@"))
DUKTAPE = Subject(
    "duktape",
    "Duktape",
    inputs.small_scripts,
    ("duktape-harness.c",),
    ("-I/usr/share/duktape",),
    ("/usr/share/duktape/duktape.c", "duktape-dev"),
)
STB = Subject(
    "stb",
    "stb_image",
    inputs.small_images,
    ("stb-harness.c",),
    needs=("/usr/include/stb/stb_image.h", "libstb-dev"),
)
JSON = Subject(
    "json",
    "nlohmann/json",
    inputs.small_json,
    ("json-harness.cc",),
    needs=("/usr/include/nlohmann/json.hpp", "nlohmann-json3-dev"),
)
ZLIB = Subject(
    "zlib",
    "zlib",
    inputs.small_json,
    ("zlib-harness.c", *(f"{{binutils}}/zlib/{part}.c" for part in ZLIB_PARTS.split())),
    ("-I{binutils}/zlib",),
)
DEMANGLE = Subject(
    "demangle",
    "Demangler",
    inputs.mangled_names,
    (
        "demangle-harness.c",
        "{binutils}/libiberty/cp-demangle.c",
        "{binutils}/libiberty/safe-ctype.c",
    ),
    ("-I{binutils}/include", *(f"-DHAVE_{header}_H" for header in LIBIBERTY_HEADERS)),
)
LIBCPP = Subject(
    "libcpp",
    "GCC's libcpp",
    inputs.unexpanded_sources,
    (
        "cpp-harness.cc",
        *(f"{{gcc}}/libcpp/{part}.cc" for part in LIBCPP_PARTS.split()),
        *(f"{{gcc}}/libiberty/{part}.c" for part in LIBCPP_HELPERS.split()),
    ),
    ("-I{gcc}/libcpp", "-I{gcc}/libcpp/include", "-I{gcc}/include", "-DHAVE_CONFIG_H"),
)
THREADS = Subject(
    "threads",
    "JSON, threaded",
    inputs.json_lines,
    ("threads-harness.cc",),
    needs=JSON.needs,
)
SCAN = Subject("scan", "Byte count", inputs.ordinary_bytes, ("scan-harness.c",))
PLANTED = Subject("planted", "Planted bugs", inputs.tagged_records, ("planted.c",))

BINUTILS = (NM, OBJDUMP, SIZE, CXXFILT, READELF)
LIBRARIES = (DUKTAPE, STB, JSON, ZLIB, DEMANGLE, LIBCPP, THREADS)
SUBJECTS = {s.name: s for s in (*BINUTILS, *LIBRARIES, SCAN, PLANTED)}


def _expand(shop: Workshop, text: str) -> str:
    """Return TEXT with the path of the tree that it names.  No other is unpacked."""
    if "{gcc}" in text:
        return text.format(gcc=shop.gcc_source)
    return text.format(binutils=shop.binutils_source) if "{" in text else text


def source_files(shop: Workshop, subject: Subject) -> list[Path]:
    """Return the files that SUBJECT is compiled from."""
    return [BENCH / "subjects" / _expand(shop, source) for source in subject.sources]


def compile_command(
    shop: Workshop, subject: Subject, build: Build, source: Path, *, afl: bool = False
) -> list[str]:
    """Return the command that compiles SOURCE for SUBJECT, less its -o."""
    compiler = shop.compiler(build, afl=afl, cxx=source.suffix == ".cc")
    return [
        *compiler,
        "-O2",
        *(_expand(shop, flag) for flag in subject.flags),
        "-c",
        str(source),
    ]


def _object(
    shop: Workshop, subject: Subject, build: Build, source: Path, afl: bool
) -> Path:
    """Return SOURCE, compiled for SUBJECT."""
    build = exemptions.applied(build, subject.name)
    product = (
        shop.folder
        / build.name
        / ("afl" if afl else "bare")
        / subject.name
        / f"{source.stem}.o"
    )
    included = subject.needs and require(Path(subject.needs[0]), subject.needs[1])
    key = digest(source, included, subject.flags, shop.compile_key(build, afl=afl))
    return refresh(
        product,
        key,
        lambda: run(
            [*compile_command(shop, subject, build, source, afl=afl), "-o", product]
        ),
    )


def objects(
    shop: Workshop, subject: Subject, build: Build, *, afl: bool = False
) -> list[Path]:
    """Return SUBJECT's object files."""
    with ThreadPoolExecutor(shop.jobs) as pool:
        return list(
            pool.map(
                lambda source: _object(shop, subject, build, source, afl),
                source_files(shop, subject),
            )
        )


def program(
    shop: Workshop,
    subject: Subject,
    build: Build,
    *,
    afl: bool = False,
    persistent: bool = False,
) -> Path:
    """Return SUBJECT with tools/runner.c, or if PERSISTENT the fuzzing driver."""
    parts = objects(shop, subject, build, afl=afl)
    if not persistent:
        parts.append(_object(shop, subject, build, BENCH / "tools/runner.c", afl))
    product = parts[0].with_name("persistent" if persistent else "runner")
    command = [
        *shop.compiler(build, afl=afl, cxx=subject.cxx),
        *build.link_flags,
        *map(str, parts),
        "-lm",
    ]
    if persistent:
        command.append("-fsanitize=fuzzer")
    return refresh(
        product,
        digest(*parts, shop.link_key(build, afl=afl)),
        lambda: run([*command, "-o", product]),
    )
