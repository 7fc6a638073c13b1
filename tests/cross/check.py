"""check.py NATIVE PROGRAM [NAME]...: test a cross build, and hold its results against those of a native one.

It runs the reference pairs, random pairs that all but touch, and the command-line tests, or those of them named.
"""
import json
import math
import multiprocessing
import os
import random
import subprocess
import sys
import time
import unittest
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]


def grazing_pairs(count: int) -> bytes:
    """Triangles that share an edge but for rounding, so that any extra precision changes an exact verdict."""
    chance, lines = random.Random(1), []
    for _ in range(count):
        x, y, turn, along = chance.uniform(-9, 9), chance.uniform(-9, 9), chance.uniform(0, 7), chance.random()
        dx, dy = math.cos(turn), math.sin(turn)
        tip = [x + along * dx, y + along * dy]
        a = [[x, y], [x + dx, y + dy], [x - dy, y + dx]]
        b = [tip, [tip[0] + dy, tip[1] - dx], [tip[0] + dy + dx, tip[1] - dx + dy]]
        lines.append(json.dumps({"a": {"vertices": a}, "b": {"vertices": b}}) + "\n")
    return "".join(lines).encode()


def same_results(native: str, program: str) -> bool:
    references = [json.loads(line) for path in sorted(TESTS.glob("cases/*.jsonl")) for line in path.open()]
    pairs = "".join(json.dumps({"a": case["a"], "b": case["b"]}) + "\n" for case in references).encode()
    same = True
    for title, text, options in [("reference pairs", pairs, ["--detail", "--explain"]),
                                 ("grazing pairs", grazing_pairs(30000), ["--exact"])]:
        ours, theirs = (subprocess.run([each, *options], input=text, capture_output=True).stdout.splitlines()
                        for each in (program, native))
        alike = sum(a == b for a, b in zip(ours, theirs))
        print(f"{title}: {alike} of {len(theirs)} results have the same bytes", flush=True)
        same &= alike == len(ours) == len(theirs) == text.count(b"\n")
    return same


def run_file(name: str) -> tuple[int, list[str], list[str]]:
    """How many tests ran, why each skipped one was, and the failures."""
    result = unittest.TestResult()
    unittest.defaultTestLoader.discover(str(TESTS / "cli"), name).run(result)
    failures = [f"FAILED {test.id()}\n{trace}" for test, trace in result.failures + result.errors]
    return result.testsRun, [f"skipped {test.id()}: {reason}" for test, reason in result.skipped], failures


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    native, program, *names = sys.argv[1:]
    started = time.monotonic()
    good = subprocess.run([sys.executable, "-B", TESTS / "cases/judge.py", program]).returncode == 0
    good &= same_results(native, program)
    os.environ.update(SATCHECK=program, SATCHECK_NATIVE=native)
    files = sorted({path.name for name in names or [""] for path in TESTS.glob(f"cli/test_{name}*.py")})
    ran = skipped = failed = 0
    with multiprocessing.Pool() as pool:
        for count, skips, failures in pool.imap_unordered(run_file, files):
            print("".join(f"{each}\n" for each in skips + failures), end="", flush=True)
            ran, skipped, failed = ran + count, skipped + len(skips), failed + len(failures)
    print(f"{ran} command-line tests: {skipped} skipped, {failed} failures, in {time.monotonic() - started:.0f} s")
    sys.exit(not good or failed > 0 or ran == 0)


if __name__ == "__main__":
    main()
