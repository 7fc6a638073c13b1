"""--detail and --explain, against values worked by hand."""
import math

from harness import Case, box

CUBE = {"min": [0, 0, 0], "max": [2, 2, 2]}
ELL = {"vertices": [[0, 0], [9, 0], [9, 1], [1, 1], [1, 9], [0, 9]]}


class Results(Case):
    def pair(self, a, b, *options, status):
        return self.satcheck(*options, input=[{"a": a, "b": b}], status=status).lines[0]

    def test_detail(self):
        line = self.pair(box("a", 0, 0, 4, 4, layer="L"), box("b", 1, 1, 2, 3), "--detail", status=1)
        self.assertEqual([line[key] for key in ("area", "relation", "a_layer", "b_line", "shadows")],
                         [2, "a_contains_b", "L", 1, [[-4, 0], [-2, -1]]])
        self.assertEqual(self.pair(CUBE, CUBE, "--detail", status=1)["relation"], "duplicate")
        self.assertEqual(self.pair(CUBE, {"center": [5, 1, 1], "radius": 1}, "--detail", status=0)["closest"],
                         [[2, 1, 1], [4, 1, 1]])
        disc = {"center": [0, 0], "radius": 1}
        self.assertClose(self.pair(disc, box("b", 0, 0, 5, 5), "--detail", status=1)["area"], math.pi / 4, 1e-8)
        self.assertClose(self.pair(disc, dict(disc, center=[1, 0]), "--detail", status=1)["area"],
                         2 * math.pi / 3 - 0.75 ** 0.5)

    def test_two_boxes_have_fifteen_axes(self):
        axes = self.pair(CUBE, {"center": [5, 1, 1], "size": [2, 2, 2], "angle": 45}, "--explain", status=0)["axes"]
        self.assertEqual((len(axes), [axis["from"] for axis in axes if axis.get("degenerate")]),
                         (15, ["a edge 3 x b edge 3"]))
        self.assertClose(axes[0]["shadows"], [[0, 2], [5 - 2 ** 0.5, 5 + 2 ** 0.5]])
        self.assertEqual([axis["separates"] for axis in axes[:3]], [True, False, False])

    def test_concave_shapes_are_explained_by_their_pieces(self):
        line = self.pair(ELL, box("b", 5, 2, 6, 3), "--explain", status=0)
        self.assertEqual((line["distance"], line["axis"], line["axis_separates"]), (1, [0, 1], False))
        self.assertTrue([9, 1] in line["pieces"][0] and any(axis["separates"] for axis in line["axes"]))

    def test_a_shot_reports_its_first_contact(self):
        line = self.pair(ELL, {"origin": [5, 5], "direction": [0, -2]}, status=1)
        self.assertEqual((line["hit_distance"], line["point"]), (4, [5, 1]))

    def test_a_dented_polyhedron_is_not_its_hull(self):
        corners = [[0, 0, 0], [4, 0, 0], [0, 4, 0], [0, 0, 4], [1, 1, 1]]
        shell = [[0, 1, 2], [0, 1, 3], [0, 2, 3]]
        self.assertEqual(self.pair({"vertices": corners, "faces": [*shell, [1, 2, 3]]}, CUBE, status=1)["status"],
                         "overlap")
        dented = {"vertices": corners, "faces": [*shell, [1, 2, 4], [2, 3, 4], [3, 1, 4]]}
        self.assertEqual(self.pair(dented, {"at": [1.2, 1.2, 1.2]}, status=0)["status"], "separate")

    def test_angle_unit(self):
        """A beam of 8 by 2, turned by t about the origin, is 10 |cos t| - 1 from (0, 10) while that faces its side."""
        dot = self.write("dot", [{"at": [0, 10]}])
        in_degrees, in_radians = 10 * math.cos(math.pi / 720) - 1, 10 * math.cos(0.25) - 1
        for unit, bare in [([], in_degrees), (["--angle-unit", "deg"], in_degrees), (["--angle-unit=rad"], in_radians)]:
            for key, distance in [("angle", bare), ("angle_deg", in_degrees), ("angle_rad", in_radians)]:
                for beam in ([{"center": [0, 0], "size": [8, 2], key: 0.25}],
                             [{"type": "obb", "center": [0, 0], "half_extents": [4, 1], key: 0.25}],
                             [{"vertices": [[-4, -1], [4, -1], [4, 1], [-4, 1]], "position": [0, 0], key: 0.25}],
                             f"cx,cy,hx,hy,{key}\n0,0,4,1,0.25\n"):
                    with self.subTest(unit=unit, beam=beam):
                        line, = self.satcheck(*unit, "--all", "--against", dot, input=beam, status=0).lines
                        self.assertClose(line["distance"], distance)
        upright = [{"center": [0, 0], "size": [22, 2], "angle": math.pi / 2}]
        self.satcheck("--against", dot, input=upright, status=0)
        run = self.satcheck("--angle-unit", "rad", "--against", dot, input=upright, status=1)
        self.assertClose(run.lines[0]["depth"], 1)
        self.assertIn("deg", self.satcheck("--angle-unit", "gon", input=upright, status=2).err)

    def test_each_way_of_turning_a_box(self):
        beam = {"size": [8, 2, 2], "transform": [1, 0, 0, 0, 1, 0, 0, 0, 1]}
        for turn in ({"angle": 90}, {"quaternion": [0, 0, 1, 1]}, {"axes": [[0, 2, 0], [-1, 0, 0], [0, 0, 1]]}):
            for place, distance in [({"center": [0, 0, 0]}, 6), ({"position": [1, 0, -1]}, 2)]:
                line = self.pair({**beam, **turn, **place}, {"at": [0, 10, 0]}, "--anchor", "corner", status=0)
                self.assertClose(line["distance"], distance)
        sheared = {**beam, "center": [0, 0, 0], "axes": [[1, 1, 0], [0, 1, 0], [0, 0, 1]]}
        self.assertIn("right angles", self.pair(sheared, CUBE, status=2)["message"])
