"""Results, dumps and pictures of meshes, cylinders and 3D multis, against values worked by hand."""
import base64
import json
import math
import re
import struct
from xml.etree import ElementTree

from harness import DATA, Case, box, ring_area
from test_solids import ELL, POST, cubes

HOLLOW = cubes(([0, 0, 0], [10, 10, 10]), ([8, 2, 2], [2, 8, 8]))  # the second is inside out
FILLED = cubes(([0, 0, 0], [10, 10, 10]), ([2, 2, 2], [8, 8, 8]))
TRAY = {**cubes(([0, 0, 0], [10, 10, 10])), "faces": cubes(([0, 0, 0], [10, 10, 10]))["faces"][:5]}
DISC = {"type": "cylinder", "center": [5, 5, 5], "radius": 2, "height": 0, "quaternion": [1, 0, 0, 1]}


def ball(center, radius=1):
    return {"type": "sphere", "center": center, "radius": radius}


def torus(steps):
    """Around z, with radii of 10 and 3."""
    turns = [2 * math.pi * i / steps for i in range(steps)]
    return {"type": "mesh",
            "vertices": [[(10 + 3 * math.cos(v)) * math.cos(u), (10 + 3 * math.cos(v)) * math.sin(u), 3 * math.sin(v)]
                         for u in turns for v in turns],
            "faces": [[(i + a) % steps * steps + (k + b) % steps for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))]
                      for i in range(steps) for k in range(steps)]}


# Two shapes, and the gap between them or, if negative, the depth.
PAIRS = [
    (ELL, ball([3, 3, 1]), 1),
    (HOLLOW, ball([4, 5, 5]), 1),
    (HOLLOW, ball([1, 5, 5], 0.5), None),
    (FILLED, ball([4, 5, 5]), None),
    (TRAY, ball([5, 5, 4]), 3),
    (cubes(([0, 0, 0], [2, 2, 2]), ([2, 0, 0], [4, 2, 2])), ball([2, 1, 1], 0.25), None),
    (cubes(([0, 0, 0], [2, 2, 2]), ([2, 2, 0], [4, 4, 2])), ball([3, 0.5, 1], 0.5), 0.5),
    (cubes(([0, 0, 0], [4, 4, 4]), ([2, 2, 2], [6, 6, 6])), ball([3, 3, 3], 0.5), None),
    (POST, ball([4.5, 2, 9], 1), 4),
    (POST, {"min": [1.25, 0, 0], "max": [5, 5, 6]}, -0.25),
    (DISC, ball([5, 8, 5]), 2),
    (DISC, ball([5, 5, 9]), 1),
    ({**POST, "type": "capsule"}, ball([1, 2, 8]), 2),
    ({"parts": [{"min": [0, 0, 4], "max": [9, 9, 5]}, POST, ELL]}, ball([6, 6, 1]), 2),
]
RECORDS = [{"a": a, "b": b} for a, b, _ in PAIRS]


class Results(Case):
    def assertWorked(self, run):
        self.assertEqual(len(run.lines), len(PAIRS))
        for index, (line, (_, _, gap)) in enumerate(zip(run.lines, PAIRS)):
            with self.subTest(index):
                self.assertEqual(line["collides"], gap is None or gap < 0)
                if gap:
                    self.assertClose(line["depth" if gap < 0 else "distance"], abs(gap), 2e-5)

    def test_records(self):
        self.assertWorked(self.satcheck("--all", input=RECORDS, status=1))

    def test_a_dump_reads_back_under_any_up(self):
        dump = self.satcheck("--dump", input=RECORDS, status=0).out
        for up in "zy":
            run = self.satcheck("--all", "--up", up, input=dump, status=1)
            self.assertWorked(run)
            self.assertEqual(re.findall(r"\[([a-z-]+)\]$", run.err, re.M), ["open-mesh"])

    def test_a_mirrored_instance_keeps_its_cavity_in_a_dump(self):
        triangles = [face[corner] for face in HOLLOW["faces"] for corner in (0, 1, 2, 0, 2, 3)]
        data = struct.pack(f"<{3 * len(triangles)}f", *(number for i in triangles for number in HOLLOW["vertices"][i]))
        self.write("a.gltf", {
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
            "nodes": [{"name": "right", "mesh": 0, "translation": [20, 0, 0]},
                      {"name": "left", "mesh": 0, "scale": [-2, 1, 1]}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": len(triangles), "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
            "buffers": [{"byteLength": len(data),
                         "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()}]})
        left = self.satcheck("--dump", "a.gltf", status=0).shapes[1]
        volume = sum(a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) / 6 for face in left["faces"]
                     for a, b, c in [[left["vertices"][corner] for corner in face]] for i in range(3))
        self.assertClose(volume, 2 * (1000 - 216))
        self.assertClose(self.satcheck("--all", input=[left, ball([-6, 5, 5])], status=0).lines[0]["distance"], 1)

    def test_the_sample_assembly_has_one_clash_and_so_has_its_dump(self):
        results = self.satcheck("--all", DATA / "assembly.obj", status=1)
        self.assertEqual([verdict for verdict in results.verdicts if verdict[2] == "overlap"],
                         [("pulley", "cover", "overlap")])
        self.assertEqual([verdict[2] for verdict in results.verdicts].count("touch"), 6)
        dump = self.satcheck("--dump", DATA / "assembly.obj", status=0).out
        self.assertEqual(self.satcheck("--all", input=dump, status=1).verdicts, results.verdicts)

    def test_a_shallow_dent_is_rounding_unless_the_mesh_says_otherwise(self):
        slab = cubes(([0, 0, 0], [1000, 1000, 100]))
        slab["vertices"].append([500, 500, 99.995])
        slab["faces"][5:] = [[1, 5, 8], [5, 7, 8], [7, 3, 8], [3, 1, 8]]
        point = {"at": [500, 500, 99.999]}
        self.satcheck(input=[slab, point], status=1)
        dump = self.satcheck("--dump", input=[{**slab, "convex": False}, point], status=0).out
        self.assertClose(self.satcheck("--all", "--strict", input=dump, status=0).lines[0]["distance"], 0.004, 1e-6)

    def test_a_convex_mesh_is_dumped_as_its_corners(self):
        shape, = self.satcheck("--dump", input=[cubes(([0, 0, 0], [1, 1, 1]))], status=0).shapes
        self.assertEqual((shape["type"], len(shape["vertices"]), "faces" in shape), ("polyhedron", 8, False))

    def test_a_mesh_in_a_cell(self):
        cells = ['"' + json.dumps(shape).replace('"', '""') + '"' for shape in PAIRS[0][:2]]
        self.write("a.csv", f"id,geometry\nell,{cells[0]}\nball,{cells[1]}\n")
        self.assertClose(self.satcheck("--all", "a.csv", status=0).lines[0]["distance"], 1)

    def test_a_union_of_solids(self):
        walls = [{"id": "low", "layer": "wall", **ELL}, {"id": "post", "layer": "wall", **POST}]
        scene = [*walls, {"id": "ball", **ball([3.5, 3.5, 0], 0.5)}]
        run = self.satcheck("--all", "--union", "wall", input=scene, status=0)
        self.assertEqual(run.verdicts, [("wall", "ball", "separate")])
        self.assertClose(run.lines[0]["distance"], 2)
        dump = self.satcheck("--dump", "--union", "wall", input=scene, status=0).out
        self.assertEqual(self.satcheck("--all", input=dump, status=0).lines[0]["distance"], run.lines[0]["distance"])
        run = self.satcheck("--union", "wall", input=[*walls, box("plan", 0, 0, 1, 1, layer="wall")], status=2)
        self.assertIn("'plan': it is 2D", run.err)

    def test_the_triangles_that_decided(self):
        pair = [{"a": ELL, "b": ball([3, 2.5, 1])}]
        line, = self.satcheck("--all", "--explain", input=pair, status=0).lines
        self.assertEqual([corner[1] for corner in line["triangles"][0]], [1, 1, 1])
        self.assertEqual((line["triangles"][1], line["triangle_radii"]), ([[3, 2.5, 1]] * 3, [0, 1]))
        text = self.satcheck("--all", "--explain", "-f", "text", input=pair, status=0).out
        self.assertRegex(text, r"the triangle of a that decided:( \(\d, 1, \d\)){3}\n")
        self.assertIn("the point of b that decided: (3, 2.5, 1), with a radius of 1\n", text)

    def test_the_overlay_marks_the_place_in_space(self):
        out = self.satcheck("-f", "dxf", input=[ELL, {"at": [0.5, 3, 1.5]}], status=1).out
        self.assertIn("CIRCLE\n8\nSATCHECK_OVERLAP\n10\n0.5\n20\n3\n30\n1.5\n", out)


class Pictures(Case):
    def views(self, shapes, *options, status=0):
        """For each viewport, the lines of its paths by their last class."""
        root = ElementTree.fromstring(self.satcheck("-f", "svg", *options, input=shapes, status=status).out)
        views = []
        for view in root.findall("{*}svg"):
            views.append({})
            for path in view.findall("{*}path"):
                views[-1].setdefault(path.get("class").split()[-1], []).extend(
                    [(float(x), float(y)) for x, y in re.findall(r"([-\d.]+) ([-\d.]+)", line)]
                    for line in path.get("d").split("M")[1:])
        return views

    def assertAreas(self, rings, width, areas):
        """The rings have these areas, at the scale that makes them so wide."""
        xs = [x for ring in rings for x, _ in ring]
        scale = (max(xs) - min(xs)) / width
        self.assertClose(sorted(ring_area(ring) / scale ** 2 / max(areas) for ring in rings),
                         sorted(area / max(areas) for area in areas), 0.02)

    def test_outlines_have_their_dents_and_holes(self):
        above, front, _ = self.views([ELL])
        self.assertAreas(above["mesh"], 4, [7])
        self.assertAreas(front["mesh"], 4, [8])
        above, front, _ = self.views([torus(96)])
        self.assertAreas(above["mesh"], 26, [math.pi * 13 ** 2, math.pi * 7 ** 2])
        self.assertAreas(front["mesh"], 26, [20 * 6 + math.pi * 3 ** 2])

    def test_creases_are_seen_or_hidden_and_diagonals_are_not_drawn(self):
        """The step of the ell faces +x, and is at the back as seen from the front."""
        _, front, side = self.views([ELL])
        for view, layer in (front, "hidden"), (side, "edges"):
            xs = [x for ring in view["mesh"] for x, _ in ring]
            for name in "hidden", "edges":
                steps = [step for line in view.get(name, []) for step in zip(line, line[1:])]
                self.assertTrue(all(a[0] == b[0] or a[1] == b[1] for a, b in steps))
                inner = {round(4 * (a[0] - min(xs)) / (max(xs) - min(xs))) for a, b in steps if a[0] == b[0]} - {0, 4}
                self.assertEqual(inner, {1} if name == layer else set())

    def test_a_cylinder(self):
        above, front, _ = self.views([POST])
        self.assertAreas(above["l0"], 1, [math.pi / 4])
        self.assertAreas(front["l0"], 1, [4])
        _, front, _ = self.views([{**POST, "quaternion": [math.sin(math.pi / 12), 0, 0, math.cos(math.pi / 12)]}])
        self.assertAreas(front["l0"], 1, [2 * math.sqrt(3) + math.pi / 8, math.pi / 8, math.pi / 8])

    def test_a_close_up_shows_the_cavity(self):
        close_up = self.views([HOLLOW, ball([5, 5, 30])], "-c", 20, status=1)[3]
        self.assertAreas(close_up["section"], 10, [100, 36])

    def test_an_explanation_shows_the_triangles_on_their_meshes(self):
        gap = self.views([HOLLOW, ball([5, 5, 5], 0.01)], "--explain", "--all")
        self.assertTrue(all(view["a"] and view["b"] and view["mesh"] for view in gap[3:]) and gap[3:])

    def test_the_size_does_not_follow_the_triangles(self):
        coarse, fine = (len(self.satcheck("-f", "svg", input=[torus(steps)], status=0).out) for steps in (40, 160))
        self.assertLess(fine, 1.5 * coarse)

    def test_past_the_budget_meshes_are_boxes(self):
        """Each of the sheets fills the view from above."""
        sheets = {"type": "mesh", "faces": list(range(4500)),
                  "vertices": [[x, y, z / 1000] for z in range(1500) for x, y in ((0, 0), (9, 0), (0, 9))]}
        self.assertIn("drawn as their boxes", self.satcheck("-f", "svg", input=[sheets], status=0).out)
        self.assertNotIn("drawn as their boxes", self.satcheck("-f", "svg", input=[ELL], status=0).out)
