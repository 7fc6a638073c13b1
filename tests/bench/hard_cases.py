"""Inputs that would show a cliff or a quadratic step. Each yields the text of one file."""
import json
import math
import random
from itertools import chain
from typing import Any, Callable, Iterable, Iterator

from workloads import Torus, records, torus_obj

MILLION = 1_000_000


def lines(values: Iterable[Any]) -> Iterator[str]:
    return (json.dumps(value, separators=(",", ":")) + "\n" for value in values)


def level(count: int = MILLION) -> Iterator[dict[str, Any]]:
    return records("level", count, random.Random(1))


def rings(count: int, radius: Callable[[int], float]) -> Iterator[str]:
    ring = [[radius(i) * f(math.tau * i / count) for f in (math.cos, math.sin)] for i in range(count)]
    return lines([{"vertices": ring}, {"vertices": ring, "position": [150, 20], "angle": 7}])


def hulls() -> Iterator[str]:
    rng = random.Random(1)
    for shift in (0, 1.2):
        points = [[rng.gauss(0, 1) for _ in range(3)] for _ in range(2000)]
        yield from lines([{"vertices": [[c / math.hypot(*p) + shift / 2 for c in p] for p in points]}])


def linked_tori() -> Iterator[str]:
    """A million triangles each, and 0.2 apart."""
    yield from torus_obj(0, Torus([0, 0, 0], 1, 0.3, 0, 0), 1000, 500)
    yield from torus_obj(1, Torus([1.2, 0, 0], 1, 0.3, math.pi / 2, 0), 1000, 500)


def rays() -> Iterator[str]:
    rng = random.Random(2)
    shots = ({"origin": [rng.uniform(0, 700), 690], "direction": [0.3, 1]} for _ in range(20_000))
    return lines(chain(level(100_000), shots))


def tile_map() -> Iterator[str]:
    rng = random.Random(1)
    objects = [{"id": i, "x": rng.uniform(0, 16000), "y": rng.uniform(0, 16000), "width": rng.uniform(8, 40),
                "height": rng.uniform(8, 40), "rotation": rng.choice([0, 30])} for i in range(10_000)]
    cells = [int(rng.random() < 0.3) for _ in range(MILLION)]
    return lines([{"type": "map", "tilewidth": 16, "tileheight": 16,
                   "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16}],
                   "layers": [{"type": "tilelayer", "name": "ground", "width": 1000, "height": 1000, "data": cells},
                              {"type": "objectgroup", "name": "things", "objects": objects}]}])


def game_files() -> Iterator[tuple[str, str]]:
    """The names and texts of a tileset and of 1,000 maps that share it, each with two tile layers and 50 objects."""
    rng = random.Random(1)
    solid = '<properties><property name="solid" type="bool" value="true"/></properties>'
    tiles = "".join(f'<tile id="{i}">{solid}</tile>\n' for i in range(64))
    yield "tiles.tsx", f'<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="256">\n{tiles}</tileset>\n'
    for number in range(1000):
        text = '<map width="100" height="100" tilewidth="16" tileheight="16"><tileset firstgid="1" source="tiles.tsx"/>'
        for name, gids in ("floor", range(65, 257)), ("walls", [*range(1, 65), *[0] * 150]):
            rows = ",\n".join(",".join(map(str, rng.choices(gids, k=100))) for _ in range(100))
            text += f'<layer name="{name}" width="100" height="100"><data encoding="csv">\n{rows}\n</data></layer>\n'
        things = "".join(f'<object id="{i + 1}" type="coin" x="{rng.randrange(1590)}" y="{rng.randrange(1590)}" '
                         'width="10" height="10"/>\n' for i in range(50))
        yield f"{number}.tmx", f'{text}<objectgroup name="things">\n{things}</objectgroup></map>\n'


def loose_segments() -> Iterator[str]:
    segments = []
    for part in range(50_000):
        ring = [(part % 250 * 10 + 4 * math.cos(math.tau * i / 10), part // 250 * 10 + 4 * math.sin(math.tau * i / 10))
                for i in range(10)]
        segments += list(zip(ring, ring[1:] + ring[:1]))
    random.Random(1).shuffle(segments)
    yield "0\nSECTION\n2\nENTITIES\n"
    for handle, (a, b) in enumerate(segments):
        yield f"0\nLINE\n5\n{handle:X}\n8\nParts\n10\n{a[0]:.6f}\n20\n{a[1]:.6f}\n11\n{b[0]:.6f}\n21\n{b[1]:.6f}\n"
    yield "0\nENDSEC\n0\nEOF\n"


def curved_paths() -> Iterator[str]:
    """Smooth outlines of six cubic curves each. Every other one is filled."""
    rng = random.Random(1)
    yield '<svg xmlns="http://www.w3.org/2000/svg" width="8000mm" viewBox="0 0 8000 5000"><g stroke="red">\n'
    for part in range(100_000):
        center = complex(part % 400 * 20 + 10, part // 400 * 20 + 10)
        ring = [center + rng.uniform(6, 9) * 1j ** (i / 1.5) for i in range(6)]
        pulls = [(ring[(i + 1) % 6] - ring[i - 1]) / 5 for i in range(6)]
        points = [ring[-1], *(p for i in range(6) for p in (ring[i - 1] + pulls[i - 1], ring[i] - pulls[i], ring[i]))]
        start, *rest = (f"{p.real:.4f},{p.imag:.4f}" for p in points)
        yield f'<path id="p{part}" style="fill:{("none", "#ccc")[part % 2]}" d="M {start} C {" ".join(rest)} Z"/>\n'
    yield "</g></svg>\n"


def features(separators: tuple[str, str], count: int) -> Iterator[str]:
    yield '{"type":"FeatureCollection","features":[\n'
    for i, part in enumerate(records("parts", count, random.Random(1))):
        geometry = {"type": "Polygon", "coordinates": [part["vertices"] + part["vertices"][:1]]}
        feature = {"type": "Feature", "properties": {"name": i}, "geometry": geometry}
        yield "," * (i > 0) + json.dumps(feature, separators=separators) + "\n"
    yield "]}\n"


def in_a_ring() -> Iterator[str]:
    ring = [[350 + 700 * f(math.tau * i / 100_000) for f in (math.cos, math.sin)] for i in range(100_000)]
    return lines(chain([{"vertices": ring}], level(100_000)))


def shuffled() -> Iterator[str]:
    rng = random.Random(1)
    for shape in level():
        members = [*shape.items(), ("properties", {"health": rng.randrange(100)})]
        yield json.dumps(dict(rng.sample(members, len(members)))) + "\n"


def unrounded(count: int) -> Iterator[str]:
    """Polygons with the 16 or 17 digits that a program writes unless told to round."""
    return lines({"vertices": [[c * math.pi / 3 for c in vertex] for vertex in shape["vertices"]]}
                 for shape in level(count) if "vertices" in shape)


def rules() -> Iterator[str]:
    return lines([{"rules": [{"a": f"id:s{i + 10}*", "b": "*", **({"clearance": 0.2} if i % 2 else {"tolerance": 0.1})}
                             for i in range(20)]}])


HARD_CASES: dict[str, Callable[[], Iterator[str]]] = {
    "convex": lambda: rings(200_000, lambda i: 100),
    "gears": lambda: rings(50_000, lambda i: 100 + 5 * (i // 2 % 2)),
    "hulls": hulls,
    "tori": linked_tori,
    "beams": lambda: lines({"center": [i * 0.6, -i * 0.8], "size": [1e5, 0.5], "angle_rad": math.atan2(0.6, 0.8)}
                           for i in range(20_000)),
    "bundles": lambda: lines({"center": [i + i % 2 * 1e6, 0], "size": [1e5, 0.5], "angle": 45 + i % 2 * 90}
                             for i in range(20_000)),
    "rays": rays,
    "ring": in_a_ring,
    "tiles": tile_map,
    "segments": loose_segments,
    "paths": curved_paths,
    "features": lambda: features((", ", ": "), 225_000),
    "minified": lambda: features((",", ":"), 230_000),
    "rules": rules,
    "requirements": lambda: lines([{"rules": [{"a": "id:s1*", "b": "*", "require": "contact"},
                                              {"a": "id:s2*", "b": "id:s3*", "require": "inside"}]}]),
    "unrounded": lambda: unrounded(300_000),
    "outlier": lambda: lines(chain([{"at": [1e15, 1e15]}], level())),
    "huge": lambda: lines(chain([{"from": [-1e4, 9], "to": [1e4, 9]}, {"center": [1e4, 1e4], "radius": 1e4}], level())),
    "line": lambda: lines({"center": [i * 7919 % MILLION * 1.5, 0], "size": [2, 1]} for i in range(MILLION)),
    "restyled": lambda: (json.dumps({"note": "x", **dict(reversed(shape.items()))}) + "\n" for shape in level()),
    "shuffled": shuffled,
}
