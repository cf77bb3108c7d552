"""Translate the options of a build for AddressSanitizer or MemorySanitizer into ReZZan's.

The compiler wrappers run this with their name, GCC's major version and their arguments, and
evaluate what it prints: the new arguments, quoted for the shell.  With REZZAN_DISABLED=1 the
sanitizer is the real one, so only Clang's spellings change.  With --expand for the name and the
version, it only opens the response files that hold a sanitizer's options.

Copyright (C) 2026 The ReZZan for GCC authors.
SPDX-License-Identifier: GPL-3.0-or-later
"""

import os
import re
import shlex
import sys
from collections.abc import Iterator

KEY = "-fplugin-arg-rezzan-"

# The options that choose sanitizers, or say what happens when those find an error.
SANITIZER_LIST = re.compile(r"-(?:f|-)((?:no-)?sanitize(?:-recover|-trap)?)=(.*)", re.DOTALL)
IGNORE_LIST = re.compile(r"-fsanitize-(?:system-)?(?:ignore|black)list=(.*)", re.DOTALL)

# GCC's names for those of Clang's sanitizers that it has, or has in part.
GCC_SANITIZERS = {
    "array-bounds": ["bounds"],
    "local-bounds": ["bounds"],
    "integer": ["integer-divide-by-zero", "shift", "signed-integer-overflow"],
    "undefined-trap": ["undefined"],
}
CLANG_SANITIZER = re.compile(r"function|unsigned-.*|implicit-.*|nullability.*|objc-cast")
POINTER_PAIRS = ("pointer-compare", "pointer-subtract")

# The first GCC with -fsanitize-trap=.  Before it, all checks trap or none does.
TRAP_LIST_GCC = 13

# GCC's options for those of Clang that differ only in spelling.
GCC_OPTIONS = {
    "-gline-tables-only": "-g1",
    "-gmlt": "-g1",
    "-static-libsan": "-static-libasan",
    "-fsanitize-address-use-after-return=never": "--param=asan-use-after-return=0",
}

# Clang's options that change nothing for GCC.
NO_EFFECT = re.compile(
    r"-f(no-)?sanitize-address-(globals-dead-stripping|use-odr-indicator|outline-instrumentation"
    r"|poison-custom-array-cookie|destructor=.*|field-padding=0|use-after-return=(runtime|always))"
    r"|-f(no-)?sanitize-(link-runtime|link-c\+\+-runtime|stable-abi)|-shared-liba?san"
    r"|-f(no-)?sanitize-memory-(track-origins(=[012])?|param-retval)|-fno-sanitize-memory-use-after-dtor"
)

# Those that ask for something which is not done.
NOT_SERVED = re.compile(r"-fsanitize-address-field-padding=.*|-fsanitize-memory-use-after-dtor|-mllvm=-[am]san-.*")

# What OSS-Fuzz gives Clang and GCC refuses.  Other builds may probe for these, so they are
# dropped only beside an option for those sanitizers, or one that only Clang has.
CLANG_ONLY = re.compile(
    r"-stdlib=libc\+\+|-Wno-error=(enum-constexpr-conversion|incompatible-function-pointer-types"
    r"|unknown-warning-option|vla-cxx-extension)"
)

# AddressSanitizer's options, and the wrappers' own that come nearest.  As in GCC and Clang, they
# count only beside -fsanitize=address.
REZZAN_OPTIONS = {
    "-fsanitize-address-use-after-scope": KEY + "scope=1",
    "-fno-sanitize-address-use-after-scope": KEY + "scope=0",
    "-fsanitize-address-use-after-return=always": KEY + "layout=wide",
    "--param=asan-stack=0": KEY + "stack=0",
    "--param=asan-stack=1": KEY + "stack=1",
    "--param=asan-globals=0": KEY + "globals=0",
    "--param=asan-globals=1": KEY + "globals=1",
    "-shared-libasan": "--rezzan-shared",
    "-shared-libsan": "--rezzan-shared",
}
RUNTIME = re.compile(r"-l[al]san|(-l:|(?!-).*/)?lib[al]san\.(a|so[.0-9]*)")

# The options whose next argument is not an option, whatever it looks like.
WITH_OPERAND = ("-Xlinker", "-Xassembler", "-Xpreprocessor", "-o", "-MF", "-MT", "-MQ")

# A response file with none of these is left to the compiler.
CONCERNS_US = re.compile(r"-.*(sanitize|asan|[lb]san|-msan-|gline-tables-only|gmlt)")

# GCC reads no more response files than this, and says so itself.
MAX_RESPONSE_FILES = 2000


class Refused(Exception):
    """An option asks for what cannot be done."""


def split_words(text: str) -> list[str]:
    """Split TEXT as GCC does a response file, where a backslash escapes even within quotes."""
    quoted = r"""'(?:\\.|[^'\\])*'?|"(?:\\.|[^"\\])*"?"""

    def unquote(match: re.Match[str]) -> str:
        piece = match[0]
        if piece[0] == "\\":
            return piece[1]
        return re.sub(rf"\\(.)|{piece[0]}", r"\1", piece, flags=re.DOTALL)

    words = re.findall(rf"""(?:\\.|{quoted}|[^\s'"\\])+""", text, re.DOTALL | re.ASCII)
    return [re.sub(rf"\\.|{quoted}", unquote, word, flags=re.DOTALL) for word in words]


def expand(argument: str) -> list[str]:
    """Return the words of ARGUMENT if it names a response file that concerns us, or else itself."""
    words, pending, files = [], [argument], 0
    while pending:
        word = pending.pop()
        if word.startswith("@") and os.path.isfile(word[1:]) and os.access(word[1:], os.R_OK):
            files += 1
            if files > MAX_RESPONSE_FILES:
                return [argument]
            with open(word[1:], "rb") as file:
                pending += reversed(split_words(os.fsdecode(file.read())))
        else:
            words.append(word)
    return words if any(map(CONCERNS_US.match, words)) else [argument]


def expand_all(arguments: list[str]) -> Iterator[str]:
    """Expand each of ARGUMENTS."""
    return (word for argument in arguments for word in expand(argument))


class Translation:
    """The state of one command line, as far as it has been read."""

    def __init__(self, gcc_major: int, disabled: bool) -> None:
        self.gcc_major = gcc_major
        self.disabled = disabled
        # The sanitizers that are on and that GCC is not told of.
        self.wanted: set[str] = set()
        self.unchecked = False
        # Whether the command has said no to MemorySanitizer, which counts against REZZAN_DEEP too.
        self.no_memory = False
        self.for_asan = False
        self.for_clang = False
        self.tuning: list[str] = []
        self.traps: set[str] = set()
        self.ignore_lists: list[str] = []
        self.warnings: list[str] = []

    def choose(self, name: str, on: bool) -> list[str]:
        """Turn the sanitizer NAME ON or off.  Return the names to pass to GCC."""
        self.for_asan |= name in ("address", "leak")
        self.for_clang |= name == "memory"
        self.no_memory |= name in ("memory", "all") and not on
        if name in ("address", "all") and not on:
            # Only a command that has asked for AddressSanitizer can take the checks back.
            self.unchecked |= "address" in self.wanted
        elif name == "address":
            self.unchecked = False
        if name == "all" and not on:
            self.wanted.clear()
            return [name]
        ours = name == "memory" or (name in ("address", "leak", *POINTER_PAIRS) and not self.disabled)
        if not (ours or name.startswith("fuzzer") or CLANG_SANITIZER.fullmatch(name)):
            return GCC_SANITIZERS.get(name, [name])
        (self.wanted.add if on else self.wanted.discard)(name)
        return []

    def sanitizer_list(self, option: str, names: list[str]) -> list[str]:
        """Translate -fOPTION=NAMES."""
        kept = []
        for name in names:
            if option.endswith("sanitize"):
                kept += self.choose(name, option == "sanitize")
            elif name != "memory" and not CLANG_SANITIZER.fullmatch(name):
                kept += GCC_SANITIZERS.get(name, [name])
        if option.endswith("trap") and self.gcc_major < TRAP_LIST_GCC:
            if option == "sanitize-trap":
                self.traps.update(kept)
            else:
                self.traps -= self.traps if {"all", "undefined"} & set(kept) else set(kept)
            return []
        return [f"-f{option}={','.join(kept)}"] if kept else []

    def without_runtimes(self, words: list[str]) -> list[str]:
        """Return those of the linker's WORDS that do not name libasan or liblsan."""
        kept = [word for word in words if self.disabled or not RUNTIME.fullmatch(word)]
        if kept != words:
            self.wanted.add("leak")
        return kept

    def option(self, word: str) -> list[str]:
        """Return what stands for the argument WORD."""
        if match := SANITIZER_LIST.fullmatch(word):
            return self.sanitizer_list(match[1], match[2].split(","))
        if word in ("-fsanitize-trap", "-fno-sanitize-trap"):
            return self.sanitizer_list(word[2:], ["all"])
        if word.startswith("-Wl,"):
            kept = self.without_runtimes(word.split(",")[1:])
            return [",".join(["-Wl", *kept])] if kept else []
        self.for_clang |= word in GCC_OPTIONS
        if match := IGNORE_LIST.fullmatch(word):
            self.ignore_lists.append(match[1])
        elif word in ("-fno-sanitize-ignorelist", "-fno-sanitize-blacklist"):
            self.ignore_lists.clear()
        elif word in REZZAN_OPTIONS and not self.disabled:
            self.tuning.append(REZZAN_OPTIONS[word])
        elif word.startswith("-fsanitize-sections=") and not self.disabled:
            self.warnings.append(f"variables in named sections get no redzones, despite '{word}'")
        elif NO_EFFECT.fullmatch(word):
            pass
        elif word.startswith("-fsanitize-memory-track-origins="):
            raise Refused(f"the level in '{word}' must be 0, 1 or 2")
        elif NOT_SERVED.fullmatch(word):
            self.warnings.append(f"'{word.replace('-mllvm=', '-mllvm ')}' has no effect with GCC")
        else:
            return self.without_runtimes([GCC_OPTIONS.get(word, word)])
        return []

    def options(self, arguments: list[str]) -> Iterator[str]:
        """Translate ARGUMENTS one by one."""
        words = expand_all(arguments)
        for word in words:
            operand = next(words, None) if word in (*WITH_OPERAND, "--param", "-mllvm", "-l") else None
            if operand is None:
                yield from self.option(word)
            elif word == "-l":
                yield from self.option(word + operand)
            elif word == "-mllvm" and re.fullmatch(r"-asan-(stack|globals)=[01]", operand):
                yield from self.option(f"--param={operand[1:]}")
            elif word not in WITH_OPERAND and operand.startswith(("asan-", "-asan-", "-msan-")):
                yield from self.option(f"{word}={operand}")
            else:
                yield from (word, operand)

    def keys(self) -> list[str]:
        """Return the plugin's keys for all that was read."""
        for name in sorted(self.wanted - {"address", "leak", *POINTER_PAIRS}):
            if name == "memory" and not self.disabled:
                continue
            if name == "fuzzer":
                raise Refused("'-fsanitize=fuzzer' needs afl-rezzan-gcc or afl-rezzan-g++")
            self.warnings.append(
                "'-fsanitize=fuzzer-no-link' adds coverage only with afl-rezzan-gcc or afl-rezzan-g++"
                if name == "fuzzer-no-link"
                else f"the checks of '-fsanitize={name}' are not made"
            )
        if self.disabled and self.for_asan and self.ignore_lists:
            self.warnings.append("GCC's AddressSanitizer reads no ignore list")
        keys = [f"ignorelist={path}" for path in self.ignore_lists]
        keys += ["leaks=1"] if self.wanted & {"address", "leak"} else []
        keys += [f"{name}=1" for name in POINTER_PAIRS if name in self.wanted]
        if "memory" in self.wanted:
            keys += ["uninit=1"]
        else:
            keys += ["uninit=0"] * self.no_memory + ["checks=0"] * self.unchecked
        return [] if self.disabled else [KEY + key for key in keys]

    def command(self, arguments: list[str]) -> list[str]:
        """Return the arguments that stand for ARGUMENTS and AFL++'s variables."""
        for variable, name in ("AFL_USE_ASAN", "address"), ("AFL_USE_LSAN", "leak"), ("AFL_USE_MSAN", "memory"):
            if os.environ.get(variable, "").strip() not in ("", "0") and not self.disabled:
                self.choose(name, True)
        words = list(self.options(arguments))
        if self.for_asan or self.for_clang:
            words = [word for word in words if not CLANG_ONLY.fullmatch(word)]
        tuning = self.tuning if "address" in self.wanted else []
        return self.keys() + tuning + (["-fsanitize-undefined-trap-on-error"] if self.traps else []) + words


def main() -> int:
    name, *arguments = sys.argv[1:]
    if name == "--expand":
        words = list(expand_all(arguments))
    else:
        translation = Translation(int(arguments[0]), os.environ.get("REZZAN_DISABLED") == "1")
        try:
            words = translation.command(arguments[1:])
        except Refused as reason:
            print(f"{name}: error: {reason}", file=sys.stderr)
            return 1
        for warning in translation.warnings:
            print(f"{name}: warning: {warning}", file=sys.stderr)
    sys.stdout.buffer.write(os.fsencode(shlex.join(words)))
    return 0


if __name__ == "__main__":
    sys.exit(main())
