"""What the tests of glTF and 3MF share: boxes as triangles, and measures of dumped meshes."""
import itertools
import math

from harness import Case

CUBE_FACES = [(0, 1, 3), (0, 3, 2), (4, 6, 7), (4, 7, 5), (0, 4, 5), (0, 5, 1),
              (2, 3, 7), (2, 7, 6), (0, 2, 6), (0, 6, 4), (1, 5, 7), (1, 7, 3)]


def corners(low=(0, 0, 0), high=(1, 1, 1)):
    return list(itertools.product(*zip(low, high)))


def cross(a, b):
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def turned(point, axis, angle):
    """By Rodrigues' formula, about a unit axis."""
    along = sum(p * a for p, a in zip(point, axis)) * (1 - math.cos(angle))
    return [p * math.cos(angle) + c * math.sin(angle) + a * along for p, c, a in zip(point, cross(axis, point), axis)]


def random_turn(chance):
    axis = [chance.gauss(0, 1) for _ in range(3)]
    return [a / math.hypot(*axis) for a in axis], chance.uniform(0, math.tau)


def meshes_of(shape):
    return shape.get("parts", [shape])


def bounds(shape):
    axes = list(zip(*(vertex for mesh in meshes_of(shape) for vertex in mesh["vertices"])))
    return [list(map(min, axes)), list(map(max, axes))]


def volume(shape):
    triangles = [[mesh["vertices"][i] for i in face] for mesh in meshes_of(shape) for face in mesh["faces"]]
    return sum(p * q for a, b, c in triangles for p, q in zip(a, cross(b, c))) / 6


class ModelCase(Case):
    def dumped(self, content, *options, status=0, warns=False):
        """Returns the shapes by id, and leaves the messages in `err`."""
        run = self.satcheck("--dump", *options, self.write("model", content), status=status)
        self.err = run.err
        self.assertEqual("warning" in run.err, warns, run.err)
        return {shape["id"]: shape for shape in run.shapes}

    def assertBox(self, shape, low, high, within=1e-9):
        """It is that box, whole and wound outward."""
        self.assertClose(bounds(shape), [low, high], within)
        self.assertClose(volume(shape) / math.prod(h - w for w, h in zip(low, high)), 1, 1e-6 + 100 * within)

    def entries(self, content, kind, *options):
        line = self.satcheck("--inspect", *options, self.write("model", content), status=0).lines[0]
        return {entry["what"]: entry["count"] for entry in line[kind]}
