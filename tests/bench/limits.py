"""Holds each hard case to its limit: in seconds, in memory, or beside the plain `level` scene."""
import re
import statistics
import subprocess
import time
from functools import partial
from pathlib import Path
from typing import Callable

from hard_cases import MILLION, game_files, level, lines
from measure import CACHE, HERE, Outcome, cached, in_turns, once, workload

CLOSE_ROUNDS = 15  # for two runs of satcheck, which differ by little more than the noise


def within_seconds(name: str, options: str, limit: float, program: str) -> Outcome:
    cost, = in_turns(([program, *options.split()], cached(name)))
    return Outcome(f"{cost.seconds:.2f} s, {cost.megabytes} MB", f"{limit} s", cost.seconds <= limit)


def beside_level(command: list[str], scene: Path, limit: float) -> Outcome:
    cost, plain = in_turns((command, scene), (command[:1], workload("level")), count=CLOSE_ROUNDS)
    ratio = cost.seconds / plain.seconds
    return Outcome(f"{ratio:.2f} times `level`", str(limit), ratio <= limit)


def variant(name: str, program: str) -> Outcome:
    return beside_level([program], cached(name), 1.5)


def gate(program: str) -> Outcome:
    command = [program, "--rules", str(cached("rules"))]
    once(command, workload("level"), str(CACHE / "baseline"))
    return beside_level([*command, "--baseline", str(CACHE / "baseline")], workload("level"), 3)


def level_gate(program: str) -> Outcome:
    return beside_level([program, "--duplicates", "--rules", str(cached("requirements"))], workload("level"), 3)


def within_its_size(name: str, program: str) -> Outcome:
    cost, size = once([program, "--brief"], cached(name)), cached(name).stat().st_size >> 20
    return Outcome(f"{cost.seconds:.2f} s, {cost.megabytes} MB", f"the file's {size} MB", cost.megabytes < size)


def small_files(program: str) -> Outcome:
    paths = [CACHE / "small" / str(i) for i in range(10_000)]
    paths[0].parent.mkdir(parents=True, exist_ok=True)
    text = "".join(lines(level(20)))
    for path in paths:
        path.write_text(text)
    cost, = in_turns(([program, *map(str, paths)], paths[0]))
    times = []
    for _ in range(200):
        start = time.perf_counter()
        subprocess.run([program, paths[0]], stdout=subprocess.DEVNULL)
        times.append(1000 * (time.perf_counter() - start))
    one = statistics.median(times)
    return Outcome(f"{cost.seconds:.2f} s for 10,000; {one:.2f} ms for one", "2 ms for one", one < 2)


def maps(program: str) -> Outcome:
    folder = CACHE / "maps"
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in game_files():
        (folder / name).write_text(text)
    cost, = in_turns(([program, "--solid", "prop:solid=true", str(folder)], folder / "tiles.tsx"))
    return Outcome(f"{cost.seconds:.2f} s for 1,000, {cost.megabytes} MB", "2 s", cost.seconds < 2)


def html(program: str) -> Outcome:
    page = CACHE / "page.html"
    cost = once([program, "-f", "html"], workload("level", 100_000), str(page))
    shapes_left_out = sum(map(int, re.findall(r'"shapesLeftOut":(\d+)', page.read_text())))
    # Debian installs Selenium for its own Python.
    timer = ["/usr/bin/python3", "-B", str(HERE.parent / "browser" / "first_view.py"), str(page)]
    seconds, megabytes = float(subprocess.check_output(timer)), page.stat().st_size / 1e6
    return Outcome(f"{megabytes:.1f} MB, written in {cost.seconds:.2f} s; first view in {seconds:.1f} s", "20 MB; 3 s",
                   megabytes < 20 and seconds < 3 and not shapes_left_out)


def ten_times(program: str) -> Outcome:
    small, large = in_turns(([program], workload("level")), ([program], workload("level", 10 * MILLION)))
    short = once([program], workload("pairs"))
    long = once(["sh", "-c", 'for i in 0 1 2 3 4 5 6 7 8 9; do cat "$1"; done | "$0"', program, str(workload("pairs"))],
                workload("pairs"))
    time_ratio, memory_ratio = large.seconds / small.seconds / 10, large.megabytes / small.megabytes / 10
    figures = (f"per shape, {time_ratio:.2f} times the time and {memory_ratio:.2f} times the memory; "
               f"pairs take {short.megabytes} MB, then {long.megabytes} MB")
    return Outcome(figures, "1.5; no growth for pairs",
                   max(time_ratio, memory_ratio) <= 1.5 and long.megabytes <= short.megabytes + 1)


LIMITS: dict[str, Callable[[str], Outcome]] = {
    **{name: partial(within_seconds, name, "", limit)
       for name, limit in {"convex": 2, "gears": 2, "hulls": 2, "beams": 5, "bundles": 5, "rays": 5, "ring": 2,
                           "segments": 3, "paths": 3}.items()},
    "tori": partial(within_seconds, "tori", "-c 0.5", 5),
    "tiles": partial(within_seconds, "tiles", "--solid ground", 3),
    **{name: partial(variant, name) for name in ("outlier", "huge", "line", "restyled", "shuffled")},
    "csv": lambda program: beside_level([program], workload("level-csv"), 1),
    "gate": gate,
    "level-gate": level_gate,
    **{name: partial(within_its_size, name) for name in ("features", "minified")},
    "small-files": small_files,
    "maps": maps,
    "html": html,
    "ten-times": ten_times,
}
