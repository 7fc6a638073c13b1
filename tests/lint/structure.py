"""structure.py SRC: check the direction of includes, and refuse rings, nested ternaries and unportable code."""
import graphlib
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

# A folder may include itself and those of later layers. Folders that share a layer never include each other.
LAYERS = [["cli"], ["engine"], ["read", "collide", "report"], ["policy"], ["shape"], ["geom"], ["base"]]
DEPTH = {folder: depth for depth, layer in enumerate(LAYERS) for folder in layer}
KEPT_APART = [("read/csv/", "read/json/")]
ENTRY_POINT = "main.c"
GENERATED = {"number_tables.h", "base/os/features.h"}

# Only the module for the operating system, and the tools that run on the build machine, may use more than this.
SYSTEM_BOUND = ("base/os/", "base/make_number_tables.c", "report/html/make_viewer_text.c")
PORTABLE_HEADERS = set("""
    assert.h errno.h float.h inttypes.h limits.h math.h setjmp.h stdalign.h stdarg.h stdatomic.h stdbool.h stddef.h
    stdint.h stdio.h stdlib.h string.h getopt.h pthread.h arm_neon.h emmintrin.h immintrin.h
    expat.h unzip.h zlib.h zstd.h""".split())
LIBRARY_FOLDERS = ("cjson/", "minizip/")
# What those headers declare on Linux, but which some system lacks or does differently; and what to use.
UNPORTABLE = {name: instead for names, instead in {
    "memrchr": "find_last_byte()",
    "memmem": "find_bytes()",
    "strcasestr": "contains_any_case()",
    "strcasecmp strncasecmp": "starts_with_any_case()",
    "strdup strndup": "arena_text()",
    "asprintf vasprintf": "arena_format()",
    "stpcpy stpncpy mempcpy rawmemchr strchrnul strsep strtok_r strverscmp reallocarray qsort_r exp10": "ISO C",
    "asin acos atan atan2 hypot sin": "geom/trig.h",
    "cos tan sincos": "rotation2_of_radians()",
    "aligned_alloc posix_memalign": "mem_map()",
    "fopen fdopen freopen fmemopen open_memstream tmpfile popen getline realpath mkstemp mkostemp": "base/os.h",
    "printf fprintf puts fputs fwrite perror": "console_format() or an Output",
    "sched_yield sched_getaffinity clock_gettime": "base/os.h",
}.items() for name in names.split()}
EXCUSED = {("geom/affine.c", "cos"), ("geom/affine.c", "sin")}

LITERAL_OR_COMMENT = re.compile(r'''"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|/\*.*?\*/|//[^\n]*''', re.S)
INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*(?:"([^"]+)"|<([^>]+)>)', re.M)
CALL = re.compile(r"(?<![\w.>])(\w+)\s*\(")
TOKEN = re.compile(r"\\\n|^[ \t]*#|\w+|[=!<>]=|\S|\n", re.M)
WORD_NEXT = re.compile(r"\s*\w")  # after a loop that is a macro


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def blanked(text: str, openers: str) -> str:
    """Without the comments and literals that start with one of `openers`. Lines keep their numbers."""
    return LITERAL_OR_COMMENT.sub(lambda m: re.sub(r"[^\n]", " ", m[0]) if m[0][0] in openers else m[0], text)


def includes(name: str, sources: dict[str, str]) -> Iterator[tuple[int, str]]:
    """The line and the path under SRC of each include of the project's own, found as the compiler finds it."""
    text = blanked(sources[name], "/")
    for match in INCLUDE.finditer(text):
        quoted, path = match[1], os.path.normpath(match[1] or match[2])
        beside = os.path.normpath(os.path.join(os.path.dirname(name), path))
        if quoted and beside in sources:
            yield line_at(text, match.start()), beside
        elif path in sources or quoted and path not in GENERATED:
            yield line_at(text, match.start()), path


def folder_of(name: str) -> str:
    return "cli" if name == ENTRY_POINT else name.split("/")[0]


def wrong_directions(name: str, sources: dict[str, str]) -> Iterator[str]:
    here = folder_of(name)
    if here not in DEPTH:
        yield f"{name}: it is in no known folder; move it, or add its folder to LAYERS"
        return
    for line, included in includes(name, sources):
        there = folder_of(included)
        if there not in DEPTH:
            yield f"{name}:{line}: {included} is in no known folder"
        elif there != here and DEPTH[there] <= DEPTH[here]:
            yield f"{name}:{line}: {here} must not include {included}"
        for user, used in KEPT_APART:
            if name.startswith(user) and included.startswith(used):
                yield f"{name}:{line}: {user} must not include {included}"


def unportable(name: str, sources: dict[str, str]) -> Iterator[str]:
    if name.startswith(SYSTEM_BOUND):
        return
    text = blanked(sources[name], "/")
    for match in INCLUDE.finditer(text):
        header = match[2]
        if header and not (header in sources or header in PORTABLE_HEADERS or header.startswith(LIBRARY_FOLDERS)):
            yield f"{name}:{line_at(text, match.start())}: <{header}> is not on every system; use base/os.h"
    text = blanked(text, "\"'")
    for match in re.finditer(r"format\(printf", text):
        yield f"{name}:{line_at(text, match.start())}: this attribute is not portable; use PRINTF_LIKE()"
    for match in re.finditer(r"\bpow\(10\b", text):
        yield f"{name}:{line_at(text, match.start())}: pow() is not portable; use power_of_ten()"
    for match in CALL.finditer(text):
        if match[1] in UNPORTABLE and (name, match[1]) not in EXCUSED:
            yield f"{name}:{line_at(text, match.start())}: {match[1]}() is not portable; use {UNPORTABLE[match[1]]}"


def rings(sources: dict[str, str]) -> Iterator[str]:
    """x.c and x.h count as one. Each ring is cut once it is reported, so that the others show too."""
    users: dict[str, list[str]] = {name[:-2]: [] for name in sources}
    for name in sources:
        for _, included in includes(name, sources):
            if included in sources and included[:-2] != name[:-2] and name[:-2] not in users[included[:-2]]:
                users[included[:-2]].append(name[:-2])
    while True:
        try:
            graphlib.TopologicalSorter(users).prepare()
            return
        except graphlib.CycleError as error:
            ring = error.args[1]
            yield "a ring of includes: " + " -> ".join(ring)
            users[ring[1]].remove(ring[0])


@dataclass
class Bracket:
    """What the expression now being read within one pair of brackets holds so far."""
    own: bool = False  # a ternary at this level
    inner: bool = False  # a ternary in brackets that have closed
    earlier: bool = False  # a ternary in an earlier argument or statement
    awaits_colon: int = 0

    def end_expression(self) -> None:
        self.earlier |= self.own or self.inner
        self.own = self.inner = False


def nested_ternaries(source: str) -> Iterator[int]:
    """The lines where a ternary lies anywhere in the condition or a branch of another, even as a call's argument."""
    text = blanked(source, "/\"'")
    stack, openers, previous, in_directive = [Bracket()], [""], "", False
    for match in TOKEN.finditer(text):
        token, top = match[0].strip(" \t"), stack[-1]
        if token == "?":
            if top.inner or any(bracket.own for bracket in stack):
                yield line_at(text, match.start())
            top.own = True
            top.awaits_colon += 1
        elif token == ":" and top.awaits_colon:
            top.awaits_colon -= 1
        elif token in ("(", "[", "{"):
            stack.append(Bracket())
            openers.append(previous)
        elif token in (")", "]", "}") and len(stack) > 1:
            stack.pop().end_expression()
            opener = openers.pop()
            heads_statement = opener in ("if", "for", "while", "switch") or WORD_NEXT.match(text, match.end())
            ends_statement = heads_statement or token == "}" and previous in (";", "}")
            stack[-1].inner |= top.earlier and not ends_statement
        elif token in (";", ",", "=", ":") and not top.awaits_colon:
            top.end_expression()
        elif token == "#":
            in_directive = True
        elif token == "\n" and in_directive:
            in_directive = False
            top.end_expression()
        if "\n" not in token:
            previous = token


def faults(root: Path) -> Iterator[str]:
    sources = {path.relative_to(root).as_posix(): path.read_text("utf-8") for path in sorted(root.rglob("*.[ch]"))}
    if not sources:
        yield f"{root} holds no C source"
    for name, source in sources.items():
        yield from wrong_directions(name, sources)
        yield from unportable(name, sources)
        yield from (f"{name}:{line}: a nested ternary; use an if" for line in sorted(set(nested_ternaries(source))))
    yield from rings(sources)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    found = list(faults(Path(sys.argv[1])))
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
