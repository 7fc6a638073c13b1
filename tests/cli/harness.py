"""What the command-line tests share. SATCHECK names the program, and SATCHECK_FEATURES its optional libraries.

For a cross build, SATCHECK_SYSTEM names its system, and SATCHECK_NATIVE a build whose output it must give too.
"""
import contextlib
import itertools
import json
import math
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "data"
PROGRAM = str(Path(os.environ.get("SATCHECK", ROOT / "build" / "satcheck")).resolve())
FEATURES = os.environ.get("SATCHECK_FEATURES", "zlib zstd expat minizip").split()
CORPUS = Path(os.environ["SATCHECK_CORPUS"]).resolve() if os.environ.get("SATCHECK_CORPUS") else None
SYSTEM = os.environ.get("SATCHECK_SYSTEM")
NATIVE = os.environ.get("SATCHECK_NATIVE")
# Under a sanitizer, Wine or QEMU, each run is slow to start and reserves gigabytes of addresses.
IS_HEAVY = bool(os.environ.get("SATCHECK_SANITIZED")) or SYSTEM in ("windows", "aarch64")
NO_FAST_PATHS = {"SATCHECK_NO_FAST_LANE": "1"}

needs_corpus = unittest.skipUnless(CORPUS, "SATCHECK_CORPUS is not set")


def needs(feature):
    return unittest.skipUnless(feature in FEATURES, f"built without {feature}")


def not_under_wine(reason):
    return unittest.skipIf(SYSTEM == "windows", reason)


def not_with_musl(reason):
    return unittest.skipIf(SYSTEM == "musl", reason)


def box(id, x0, y0, x1, y1, **more):
    return {"id": id, "type": "aabb", "min": [x0, y0], "max": [x1, y1], **more}


def as_bytes(content):
    """Bytes and text stay as they are, a list becomes JSON Lines, and a dict one JSON document."""
    if isinstance(content, list):
        content = "".join(json.dumps(record) + "\n" for record in content)
    elif isinstance(content, dict):
        content = json.dumps(content, indent=1)
    return content.encode() if isinstance(content, str) else content


def ring_area(ring):
    return abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in zip(ring, ring[1:] + ring[:1]))) / 2


def area(shape):
    """Of a dumped 2D shape. The parts of a multi must not overlap."""
    if shape["type"] == "polygon":
        return ring_area(shape["vertices"]) - sum(map(ring_area, shape.get("holes", [])))
    if shape["type"] == "aabb":
        return math.prod(high - low for low, high in zip(shape["min"], shape["max"]))
    if shape["type"] == "obb":
        return 4 * math.prod(shape["half_extents"])
    return math.pi * shape["radius"] ** 2 if shape["type"] == "circle" else sum(map(area, shape.get("parts", [])))


@contextlib.contextmanager
def standard_input(content):
    """Arguments for subprocess.run(). Wine cannot see what waits in a Linux pipe, so it gets a file."""
    if SYSTEM != "windows":
        yield {"input": content}
        return
    with tempfile.TemporaryFile(buffering=0) as file:
        file.write(content)
        file.seek(0)
        yield {"stdin": file}


class Run:
    def __init__(self, process):
        self.status = process.returncode
        self.out = process.stdout.decode()  # strictly, so every test also checks that the output is UTF-8
        self.err = process.stderr.decode()

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.split("\n") if line]

    @property
    def verdicts(self):
        return [(line.get("a"), line.get("b"), line["status"]) for line in self.lines if "status" in line]

    @property
    def summary(self):
        return self.lines[-1]["summary"]

    @property
    def shapes(self):
        """Of --dump, from all its scenes."""
        return [shape for line in self.lines for shape in line.get("shapes", [line])]


class Case(unittest.TestCase):
    """Each test runs the program in an empty folder of its own."""

    maxDiff = None
    native = NATIVE

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()

    def write(self, name, content):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(as_bytes(content))
        return name

    def satcheck(self, *arguments, status, input=b"", env=None, **options):
        """`status` is the right exit status, or a tuple of them where the test goes on to check each outcome."""
        def ask(program):
            with standard_input(as_bytes(input)) as given:
                return Run(subprocess.run([program, *map(str, arguments)], capture_output=True, cwd=self.folder,
                                          env={**os.environ, **(env or {})}, timeout=120, **given, **options))

        run = ask(PROGRAM)
        self.assertIn(run.status, status if isinstance(status, tuple) else (status,), run.err)
        # A run that writes files or is set up in a way of its own cannot simply be repeated.
        if self.native and not options and not any(re.match("-o|--output|--report", str(each)) for each in arguments):
            self.assert_same_output(run.out, ask(self.native).out)
        return run

    def assert_same_output(self, ours, native):
        ours = ours.replace("file:///Z:/", "file:///").replace("Z:/", "/")  # Wine's drive for the root
        for line, expected in itertools.zip_longest(ours.split("\n"), native.split("\n")):
            self.assertEqual(line, expected, "the native build differs")

    def assertClose(self, got, expected, within=1e-9):
        """Numbers, or lists of them nested alike."""
        if isinstance(expected, (list, tuple)):
            self.assertEqual(len(got), len(expected), (got, expected))
            for each, wanted in zip(got, expected):
                self.assertClose(each, wanted, within)
        else:
            self.assertAlmostEqual(got, expected, delta=within)
