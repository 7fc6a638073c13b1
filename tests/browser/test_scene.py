"""The picture is measured against the scale bar and against shapes whose places are known."""
import math

from selenium.webdriver import Keys

from viewer import DATA, ViewerCase, box

CUBE_FACES = [[0, 2, 3], [0, 3, 1], [4, 5, 7], [4, 7, 6], [0, 1, 5], [0, 5, 4],
              [2, 6, 7], [2, 7, 3], [0, 4, 6], [0, 6, 2], [1, 3, 7], [1, 7, 5]]


def block(id, low, high, **more):
    return {"id": id, "type": "aabb", "min": low, "max": high, **more}


def hollow_cube(id, outer, inner):
    corners = [[half if i >> axis & 1 else -half for axis in range(3)] for half in (outer, inner) for i in range(8)]
    return {"id": id, "type": "mesh", "vertices": corners,
            "triangles": CUBE_FACES + [[8 + k for k in reversed(face)] for face in CUBE_FACES]}


class SceneCase(ViewerCase):
    def fault_size(self):
        """The width and height of what is painted as the fault, in the scene's units."""
        fault, scale = self.painted("fault"), self.pixels_per_unit()
        return [(fault["right"] - fault["left"]) / scale, (fault["bottom"] - fault["top"]) / scale]


class Flat(SceneCase):
    def test_a_tiny_overlap_on_survey_coordinates(self):
        x, y, depth = 500000.0, 5400000.0, 1e-5
        plots = [box("a", x, y, x + 80, y + 50), box("b", x + 80 - depth, y, x + 99, y + 50)]
        self.open("--unit", "m", "--exact", input=plots, address="#finding=1")
        self.assertTrue(self.find("#close-up").is_displayed())
        self.press("c")
        self.assertClose(self.fault_size()[0], depth, depth / 20)
        self.assertTrue(self.text("#scale").endswith(" m"))
        self.point()
        self.assertClose(float(self.text("#coordinates").split(",")[0]), x + 80, 2 * depth)

    def test_circles_stay_round_at_any_zoom(self):
        depth = 1e-6
        centers = [0, 0], [120 - 0.6 * depth, 160 - 0.8 * depth]
        self.open(input=[{"center": center, "radius": 100} for center in centers], address="#finding=1")
        self.press("c")
        length = self.find("#picture").size["height"] / 0.6  # of the band that crosses the view
        self.assertClose(self.painted("fault")["count"] / length / self.pixels_per_unit(), depth, depth / 5)

    def test_zoom_pan_and_fit(self):
        self.open(input=[box("a", 0, 0, 20, 10), box("b", 15, 4, 30, 6)], address="#finding=1")
        self.press("f")
        fitted, before = self.pixels_per_unit(), self.painted("fault")
        self.assertClose(self.fault_size(), [5, 2], 0.15)
        self.drag(-70, 40)
        after = self.painted("fault")
        self.assertClose([after["left"] - before["left"], after["top"] - before["top"]], [-70, 40], 1)
        self.point(100, 50)
        place = self.text("#coordinates")
        self.scroll(-300, 100, 50)
        self.point(100, 50)
        self.assertClose(*[list(map(float, text.split(","))) for text in (place, self.text("#coordinates"))], 0.05)
        self.assertGreater(self.pixels_per_unit(), 2 * fitted)
        self.click("#fit")
        self.click("#zoom-out")
        self.assertClose(self.pixels_per_unit(), fitted / 2, 0.05)

    def test_the_right_way_up(self):
        svg = ('<svg xmlns="http://www.w3.org/2000/svg" width="9mm" viewBox="0 0 9 9">'
               '<rect id="low" width="9" height="4"/><rect id="high" y="5" width="9" height="4"/></svg>')
        records = [box("low", 0, 0, 9, 4), box("high", 0, 5, 9, 9)]
        for name, content, top in ("a.svg", svg, "low"), ("a.jsonl", records, "high"):
            self.open(self.write(name, content), status=0)
            self.point(0, -100)
            self.assertEqual(self.text("#tip strong"), top)

    def test_labels_and_hidden_layers(self):
        scene = [box("floor", 0, 0, 9, 9, layer="Ground"), box("7", 4, 4, 5, 5, layer="Things", name="Old chest")]
        self.open("--tolerance", 9, "--allow-touch", self.write("scene", scene), status=0)
        self.point()
        self.assertEqual(self.text("#tip").split("\n"), ["7", "name: Old chest", "layer: Things", "scene:2"])
        self.click("#layers label:last-child input")
        self.point()
        self.assertEqual(self.text("#tip strong"), "floor")

    def test_a_click_on_a_shape_chooses_its_finding(self):
        self.open(input=[box("wall", 0, 0, 9, 9), box("key", 4, 4, 5, 5)])
        self.click("#overlay")
        self.assertEqual(self.address, "#finding=1")


class Solid(SceneCase):
    def fault_pixels(self):
        return self.browser.execute_script("""
            const canvas = document.getElementById("picture"), copy = new OffscreenCanvas(canvas.width, canvas.height);
            copy.getContext("2d").drawImage(canvas, 0, 0);
            const {data} = copy.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
            return data.filter((red, i) => i % 4 === 0 && red > 2 * data[i + 1] && red > 100).length;""")

    def test_a_clash_shows_through_a_housing_from_every_side(self):
        """A ball within a block, so that the clash is a disc of a known area."""
        ball = {"id": "ball", "center": [0, 0, 0], "radius": 1}
        self.open(input=[hollow_cube("housing", 5, 4), block("block", [-2] * 3, [2] * 3), ball], address="#finding=1")
        for x, y in (0, 0), (170, 60), (-90, -200):
            self.drag(x, y)
            self.assertClose(self.fault_pixels() / self.pixels_per_unit() ** 2, math.pi, 0.15)

    def test_a_cavity_is_no_clash(self):
        """From above, only the end of the rod that is in the wall shows as one."""
        self.open(input=[hollow_cube("housing", 5, 4), block("rod", [-3, -1, -1], [4.5, 1, 1])], address="#finding=1")
        self.drag(0, 250)
        self.assertClose(self.fault_pixels() / self.pixels_per_unit() ** 2, 0.5 * 2, 0.1)

    def test_orbit(self):
        self.open(input=[block("top", [-9, -9, 1], [9, 9, 2]), block("bottom", [-9, -9, -2], [9, 9, -1])], status=0)
        for y, nearest in (0, "top"), (-200, "bottom"), (200, "top"):
            self.drag(0, y)
            self.point()
            self.assertEqual(self.text("#tip strong"), nearest)

    def test_every_kind_of_shape_in_both_views(self):
        flat = [{"center": [0, 0], "radius": 1}, {"at": [0, 0]}, {"origin": [-3, 0], "direction": [1, 0]},
                {"type": "capsule", "from": [0, -2], "to": [0, 2], "radius": 0.5},
                {"type": "segment", "from": [-1, -1], "to": [1, 1]},
                {"type": "polyline", "vertices": [[-2, 1], [0, 0], [2, 1]]}]
        solid = [{"center": [0, 0, 0], "radius": 1}, {"at": [0, 0, 0]}, {"origin": [-3, 0, 0], "direction": [1, 0, 0]},
                 {"type": "capsule", "from": [0, -2, 0], "to": [0, 2, 0], "radius": 0.5}, hollow_cube("m", 0.8, 0.1),
                 {"type": "cylinder", "from": [0, 0, -2], "to": [0, 0, 2], "radius": 0.3},
                 {"vertices": [[-1, -1, -1], [1.2, 0, 0], [0, 1.2, 0], [0, 0, 1.2]]}]
        pairs = [{"a": shape, "b": box("b", -1, -1, 1, 1)} for shape in flat]
        pairs += [{"a": shape, "b": block("b", [-0.5] * 3, [0.5] * 3)} for shape in solid]
        self.use_screen((900, 560))
        self.open("--explain", input=pairs)
        for _ in pairs:
            self.press("j")
            self.assertGreater(self.painted("a", "overlay")["count"], 20, self.text("#sentence"))
            self.press("t")
            is_held = self.text("#sentence").startswith("m ")  # no triangle of it crosses one of the block's
            self.assertIn("reaches inside" if is_held else "No axis has a gap", self.text("#conclusion"))
            self.press("t")


class Theorem(ViewerCase):
    def test_the_axes_are_those_of_explain(self):
        for name, count in ("pairs.jsonl", 4), ("boxes3d.jsonl", 14):
            worst = max(self.satcheck("--explain", DATA / name, status=1).lines, key=lambda line: line.get("depth", 0))
            depths = [min(a[1] - b[0], b[1] - a[0])
                      for a, b in (axis["shadows"] for axis in worst["axes"] if any(axis["axis"]))]
            self.open(DATA / name, address="#finding=1&theorem")
            shown = [float(text.removeprefix("overlap by ")) for text in self.texts("#axes .measure")]
            self.assertEqual(len(shown), count)
            self.assertClose(sorted(shown), sorted(depths), 1e-3)
            self.assertClose(float(self.text("#axes [aria-current] .measure").split()[-1]), worst["depth"], 1e-3)

    def test_turning_the_axis(self):
        self.open("-c", 2, input=[box("a", 0, 0, 2, 2), box("b", 3, 0, 5, 2)], address="#finding=1&theorem")
        self.assertIn("One gap proves it", self.text("#conclusion"))
        self.find("#angle").send_keys(Keys.HOME)
        self.assertEqual(self.text("#shadow-verdict"), "On this axis the shadows are apart by 1.")
        self.find("#angle").send_keys(Keys.PAGE_UP)
        overlap = 2 * math.sin(math.radians(36)) - math.cos(math.radians(36))
        self.assertEqual(self.text("#shadow-verdict"), f"On this axis the shadows overlap by {overlap:.4g}.")
        self.drag(150, 0, on="#theorem-picture")
        self.assertClose(float(self.text("#shadow-verdict").split()[-1][:-1]), 2, 0.03)
        shadow = self.painted("a", "theorem-picture")
        self.assertGreater(shadow["right"], self.find("#theorem-picture").size["width"] / 2 + 100)
