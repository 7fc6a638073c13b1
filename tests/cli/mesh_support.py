"""Small solids, and the ways that STL and OBJ spell them. A solid is a list of faces, and a face a list of points."""
import math
import struct

QUADS = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]


def cuboid(low, high):
    corners = [(x, y, z) for x in (low[0], high[0]) for y in (low[1], high[1]) for z in (low[2], high[2])]
    return [[corners[i] for i in quad] for quad in QUADS]


def cube(x, y=0, z=0, side=4):
    return cuboid((x, y, z), (x + side, y + side, z + side))


def prism(ring, height):
    walls = [[(*a, 0), (*b, 0), (*b, height), (*a, height)] for a, b in zip(ring, ring[1:] + ring[:1])]
    return walls + [[(*p, 0) for p in reversed(ring)], [(*p, height) for p in ring]]


def turned(solid, angles, shift=(0, 0, 0)):
    def move(point):
        x, y, z = point
        for angle in angles:
            x, y, z = z, x * math.cos(angle) - y * math.sin(angle), x * math.sin(angle) + y * math.cos(angle)
        return x + shift[0], y + shift[1], z + shift[2]
    return [list(map(move, face)) for face in solid]


def triangles(solid):
    return [(face[0], b, c) for face in solid for b, c in zip(face[1:], face[2:])]


def text_stl(solids, spell=str):
    """Takes pairs of a name and a solid."""
    def facet(corners):
        vertices = "".join(f"   vertex {' '.join(map(spell, corner))}\n" for corner in corners)
        return f" facet normal 0 0 0\n  outer loop\n{vertices}  endloop\n endfacet\n"
    return "".join(f"solid {name}\n{''.join(map(facet, triangles(solid)))}endsolid {name}\n" for name, solid in solids)


def binary_stl(solid, header=b"", count=None, normal=(0, 0, 0)):
    records = [struct.pack("<12fH", *normal, *a, *b, *c, 0) for a, b, c in triangles(solid)]
    return header.ljust(80, b"\0") + struct.pack("<I", len(records) if count is None else count) + b"".join(records)


def obj(parts, spell=str, corner="{}", back=False):
    """Takes pairs of a heading, such as "o pin", and a solid. With `back`, indices count from the last vertex."""
    text, count = [], 0
    for heading, solid in parts:
        places = {point: i for i, point in enumerate(dict.fromkeys(point for face in solid for point in face))}
        first = -len(places) if back else count + 1
        text += [heading, *("v " + " ".join(map(spell, point)) for point in places)]
        text += ["f " + " ".join(corner.format(first + places[point]) for point in face) for face in solid]
        count += len(places)
    return "\n".join(text) + "\n"
