"""satcheck beside the fastest peer that we know for each workload."""
from pathlib import Path
from typing import NamedTuple

from hard_cases import MILLION
from measure import CACHE, Outcome, cached, in_turns, once, workload

PEERS = {
    "GEOS": "cc -O2 peer_geos.c -lgeos_c",
    "Box2D": "c++ -O2 peer_box2d.cpp -lbox2d",
    "FCL": "c++ -O2 peer_fcl.cpp $(pkg-config --cflags --libs fcl)",
    "FCL-mesh": "c++ -O2 -DNDEBUG peer_fcl_mesh.cpp $(pkg-config --cflags --libs fcl)",
    "expert": "c++ -O3 -std=c++17 -DNDEBUG -DFMT_HEADER_ONLY -DBOOST_ALLOW_DEPRECATED_HEADERS peer_expert.cpp "
              "-lsimdjson",
}


class Race(NamedTuple):
    workload: str
    size: int
    options: str
    peer: str
    ratio: float
    megabytes: int


RACES = {
    "level": Race("level", MILLION, "", "GEOS", 12, 190),
    "level-1-thread": Race("level", MILLION, "-j 1", "expert", 2.2, 190),
    "dense": Race("dense", 50_000, "", "Box2D", 8, 32),
    "dense-1-thread": Race("dense", 50_000, "-j 1", "expert", 1.5, 32),
    "pairs": Race("pairs", MILLION, "", "Box2D", 7.5, 16),
    "parts-brief": Race("parts", 100_000, "--brief", "GEOS", 8.5, 110),
    "parts": Race("parts", 100_000, "", "GEOS", 3, 130),
    "boxes3d": Race("boxes3d", MILLION, "", "FCL", 9.5, 260),
    "assembly-brief": Race("assembly", 2_000, "--brief", "FCL-mesh", 10, 200),
    "assembly": Race("assembly", 2_000, "", "FCL-mesh", 3, 250),
}


def collisions(command: list[str], scene: Path) -> int:
    once(command, scene, str(CACHE / "results"))
    with (CACHE / "results").open("rb") as results:
        return sum(b'"collides":true' in line for line in results)


def run_race(race: Race, program: str) -> Outcome:
    scene, ours = workload(race.workload, race.size), [program, *race.options.split()]
    peer = [str(cached(race.peer, PEERS[race.peer] + " -lcjson -lm -o"))]
    found, expected = collisions(ours, scene), collisions(peer, scene)
    mine, theirs = in_turns((ours, scene), (peer, scene))
    ratio = theirs.seconds / mine.seconds
    agree = abs(found - expected) <= (expected // 2000 if race.peer == "Box2D" else 2)  # Box2D works in floats
    figures = (f"{mine.seconds:.2f} s, {mine.megabytes} MB | {race.peer}, {theirs.seconds:.2f} s, "
               f"{theirs.megabytes} MB | {ratio:.1f}")
    if not agree:
        figures += f", but {found} collisions against {expected}"
    return Outcome(figures, f"{race.ratio}, in {race.megabytes} MB",
                   agree and ratio >= race.ratio and mine.megabytes <= race.megabytes)
