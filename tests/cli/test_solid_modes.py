"""Meshes, cylinders and 3D multis in each mode. The values are worked by hand."""
import math

from harness import Case
from mesh_support import cuboid, prism, turned


def mesh(id, solid):
    places = {point: i for i, point in enumerate(dict.fromkeys(point for face in solid for point in face))}
    return {"id": id, "type": "mesh", "vertices": list(places), "faces": [[places[p] for p in face] for face in solid]}


def block(id, low, high):
    return {"id": id, "type": "aabb", "min": low, "max": high}


def ball(id, center, radius):
    return {"id": id, "type": "sphere", "center": center, "radius": radius}


def pin(id, start, end, radius):
    return {"id": id, "type": "cylinder", "from": start, "to": end, "radius": radius}


def multi(id, *parts):
    return {"id": id, "type": "multi", "parts": [{k: v for k, v in part.items() if k != "id"} for part in parts]}


def lathe(profile, sides):
    """A ring of (radius, z), turned about z."""
    def at(corner, i):
        angle = 2 * math.pi * (i % sides) / sides
        return corner[0] * math.cos(angle), corner[0] * math.sin(angle), corner[1]
    faces = [list(dict.fromkeys([at(a, i), at(a, i + 1), at(b, i + 1), at(b, i)]))
             for a, b in zip(profile, profile[1:] + profile[:1]) for i in range(sides)]
    return [face for face in faces if len(face) > 2]


def tube(inner, outer, bottom, top, sides):
    return lathe([(inner, bottom), (outer, bottom), (outer, top), (inner, top)], sides)


ELL = mesh("ell", prism([(0, 0), (4, 0), (4, 1), (1, 1), (1, 4), (0, 4)], 2))
HOLLOW = mesh("hollow", cuboid((0, 0, 0), (9, 9, 9)) + [face[::-1] for face in cuboid((2, 2, 2), (7, 7, 7))])
CROSSED = multi("ell", block("", [0, 0, 0], [4, 1, 2]), block("", [0, 0, 0], [1, 4, 2]))


class Solids(Case):
    def run_on(self, shapes, *options, status=(0, 1)):
        return self.satcheck(*options, input={"shapes": shapes}, status=status)

    def assertStatus(self, a, b, expected, *options):
        for shapes in ([a, b], [b, a]):
            for brief in ([], ["--brief"]):
                self.assertEqual(self.run_on(shapes, "--all", *brief, *options).lines[0]["status"], expected)


class Fits(Solids):
    def test_a_pin_in_a_hole_of_other_facets(self):
        for radius, expected in ((4.9, "separate"), (5, "touch"), (5.02, "touch"), (5.11, "overlap")):
            with self.subTest(radius=radius):
                hole, rod = tube(5, 9, 0, 10, 64), tube(0, radius, 0, 10, 48)
                self.assertStatus(mesh("a", turned(hole, [1, 2, 3])), mesh("b", turned(rod, [1, 2, 3])), expected,
                                  "-t", 0.05)
                self.assertStatus(mesh("a", hole), pin("b", [0, 0, 0], [0, 0, 10], radius), expected, "-t", 0.05)

    def test_a_pin_too_long_for_its_blind_hole(self):
        plate = mesh("plate", lathe([(0, 0), (9, 0), (9, 10), (3, 10), (3, 4), (0, 4)], 40))
        for bottom, expected in ((4, "touch"), (3.97, "touch"), (3.89, "overlap")):
            self.assertStatus(plate, pin("pin", [0, 0, bottom], [0, 0, 12], 3), expected, "-t", 0.05)

    def test_a_small_hole_in_a_large_plate_is_kept(self):
        plate = mesh("plate", tube(1.5, 3000, 0, 10, 64))
        for type in ("mesh", "polyhedron"):
            line, = self.run_on([{**plate, "type": type}, ball("ball", [0, 0, 5], 1)], "--all", status=0).lines
            self.assertClose(line["distance"], 1.5 * math.cos(math.pi / 64) - 1)

    def test_a_cylinder_keeps_its_radius_all_round_under_a_tolerance(self):
        for degrees in (1, 7, 19, 33):
            x, y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            post = pin("post", [0, 0, -1], [0, 0, 1], 2)
            for reach, expected in ((1.999, "touch"), (2, "touch"), (2.001, "separate")):
                specks = multi("specks", ball("", [reach * x, reach * y, 0], 0), ball("", [9, 9, 9], 0))
                self.assertStatus(post, specks, expected, "-t", 0.5)

    def test_wires_thinner_than_the_tolerance(self):
        foil = mesh("foil", tube(0.1, 3, 0, 0.01, 8))
        for radius in (0, 0.001, 0.02, 0.06):
            with self.subTest(radius=radius):
                self.assertStatus(foil, pin("wire", [1, 1, -1], [1, 1, 1], radius), "overlap", "-t", 0.05)
                self.assertStatus(foil, pin("wire", [1, 1, -0.01], [1, 1, 1], radius), "touch", "-t", 0.05)

    def test_triangles_far_smaller_than_the_tolerance(self):
        steps = [0.1 + i / 50 for i in range(11)]
        washer = lathe([(r, 0) for r in steps] + [(r, 0.2) for r in reversed(steps)], 24)
        for lift, expected in ((0.21, "separate"), (0.2, "touch"), (0.17, "touch"), (0.09, "overlap"), (0, "overlap")):
            other = mesh("b", turned(washer, [], (0.003, 0, lift)))
            self.assertEqual(self.run_on([mesh("a", washer), other], "-a", "-t", 0.05).lines[0]["status"], expected)

    def test_layers_thinner_than_the_tolerance_are_one_solid(self):
        stack = multi("stack", *(block("", [0, 0, i * 0.04], [1, 1, (i + 1) * 0.04]) for i in range(10)))
        for other, expected in (({**stack, "id": "b"}, "overlap"), (block("b", [0, 0, 0], [1, 1, 0.4]), "overlap"),
                                (block("b", [0.3, 0.3, 0.1], [0.6, 0.6, 0.3]), "overlap"),
                                (block("b", [0.3, 0.3, 0.36], [0.6, 0.6, 1]), "touch"),
                                (block("b", [0.96, 0, 0], [2, 1, 0.4]), "touch")):
            with self.subTest(other=other):
                self.assertStatus(stack, other, expected, "-t", 0.05)


class Boundaries(Solids):
    def held(self, container, shape, *options):
        return self.run_on([container, shape], "--boundary", "id:" + container["id"], *options).lines

    def test_a_segment_across_the_notch(self):
        for container in (ELL, CROSSED):
            line, = self.held(container, {"id": "s", "type": "segment", "from": [3, 0.5, 1], "to": [0.5, 3, 1]})
            self.assertClose([line["outside_by"], line["point"]], [0.75, [1.75, 1.75, 1]], 1e-5)

    def test_a_solid_around_a_cavity_is_outside_by_half_its_width(self):
        for options in ([], ["-t", 0.05]):
            line, = self.held(HOLLOW, block("b", [1, 1, 1], [8, 8, 8]), *options)
            self.assertClose(line["outside_by"], 2.5, 1e-3)

    def test_the_margin_sees_where_parts_cross(self):
        for container in (ELL, CROSSED):
            for shape in (block("b", [0.5, 0.5, 0.5], [0.9, 0.9, 1]), ball("b", [0.9, 0.9, 1], 0)):
                line, = self.held(container, shape, "--margin", 0.3)
                self.assertClose([line["distance"], line["axis"]], [0.02 ** 0.5, [0.5 ** 0.5, 0.5 ** 0.5, 0]])
                self.assertEqual(self.held(container, shape, "--margin", 0.14), [])

    def test_a_third_part_covers_some_of_a_crease(self):
        container = multi("c", block("", [0, 0, -3], [4, 1, 3]), block("", [0, 0, -3], [1, 4, 3]),
                          block("", [0.2, 0.2, -3], [3, 3, 0.2]))
        line, = self.held(container, ball("b", [0.9, 0.9, 0], 0), "--margin", 0.5)
        self.assertClose(line["distance"], 0.06 ** 0.5)

    def test_round_parts_hold_themselves(self):
        balls = multi("c", ball("", [0, 0, 0], 1), ball("", [3, 0, 0], 1))
        self.assertEqual(self.held(balls, {**balls, "id": "b"}), [])
        line, = self.held(balls, multi("b", ball("", [0, 0, 0], 1), ball("", [3.5, 0, 0], 1)))
        self.assertClose(line["outside_by"], 0.5, 0.011)

    def test_bounds(self):
        self.run_on([ELL], "--bounds", "4x4x2", status=0)
        self.assertClose(self.run_on([ELL], "--bounds", "4x4x1.5", status=1).lines[0]["outside_by"], 0.5)


class Modes(Solids):
    def test_duplicates(self):
        for shape in (ELL, HOLLOW, CROSSED, pin("", [0, 0, 0], [1, 1, 1], 1),
                      multi("", ball("", [0, 0, 0], 1), block("", [0, 0, 0], [3, 1, 1]))):
            line, = self.run_on([{**shape, "id": "a"}, {**shape, "id": "b"}], "--duplicates", status=1).lines
            self.assertEqual(line["relation"], "duplicate")
        line, = self.run_on([HOLLOW, block("b", [0, 0, 0], [9, 9, 9])], "--duplicates", "--detail", status=1).lines
        self.assertEqual(line["relation"], "b_contains_a")

    def test_clearance_in_a_cavity(self):
        shapes = [HOLLOW, ball("ball", [4.5, 4.5, 4.75], 2)]
        self.run_on(shapes, "-c", 0.25, status=0)
        line, = self.run_on(shapes, "-c", 0.3, status=1).lines
        self.assertClose([line["distance"], line["axis"], line["point"]], [0.25, [0, 0, -1], [4.5, 4.5, 6.875]])

    def test_first_hits(self):
        level = self.write("level.json", {"shapes": [HOLLOW, pin("post", [12, 4, 0], [12, 4, 9], 1)]})
        rays = [{"id": str(i), "type": "ray", "origin": [x, 4, 4], "direction": [way, 0, 0]}
                for i, (x, way) in enumerate(((4, 1), (10, 1), (10, -1), (1, 1), (14, 1)))]
        lines = self.satcheck("--against", level, "--first", input=rays, status=1).lines
        self.assertEqual([line.get("b") for line in lines], ["hollow", "post", "hollow", "hollow", None])
        self.assertClose([line["hit_distance"] for line in lines[:4]], [3, 1, 1, 0])

    def test_rules(self):
        def verdicts(rule, shape):
            rules = self.write("rules.json", {"rules": [{"a": "id:b", "b": "id:hollow", **rule}]})
            return [status for _, _, status in self.run_on([HOLLOW, shape], "--rules", rules).verdicts]
        buried, astride, loose = ball("b", [1, 1, 1], 0.5), ball("b", [2, 4, 4], 1), ball("b", [4, 4, 4], 1)
        self.assertEqual(verdicts({"allow": "partial"}, astride), [])
        self.assertEqual(verdicts({"allow": "partial"}, buried), ["overlap"])
        self.assertEqual(verdicts({"require": "inside"}, buried), [])
        self.assertEqual(verdicts({"require": "inside"}, loose), ["outside"])
        self.assertEqual(verdicts({"require": "contact"}, ball("b", [3, 4, 4], 1)), [])
        self.assertEqual(verdicts({"require": "contact"}, loose), ["detached"])

    def test_a_baseline_excuses_the_clash_that_it_knows(self):
        scene = self.write("a.json", {"shapes": [ELL, ball("b", [3, 1, 1], 0.25)]})
        self.write("known.jsonl", self.satcheck(scene, status=1).out)
        self.satcheck("--baseline", "known.jsonl", scene, status=0)

    def test_threads_and_a_dump_give_the_same_bytes(self):
        frame = multi("frame", *(pin("", [3 * i, 0, 0], [3 * i, 0, 4], 1) for i in range(4)))
        shapes = [frame, ELL, *(ball(f"b{i}", [i / 8, i % 5 / 2, 4.2], 0.3) for i in range(80))]
        first = self.run_on(shapes, "-t", 0.05, "-j", 1, status=1).out
        self.assertEqual(self.run_on(shapes, "-t", 0.05, "-j", 2, status=1).out, first)
        dump = self.run_on(shapes, "--dump", status=0).out
        self.assertEqual(self.satcheck("-t", 0.05, input=dump, status=1).verdicts,
                         self.run_on(shapes, "-t", 0.05, status=1).verdicts)
