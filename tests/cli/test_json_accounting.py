"""Nothing in native JSON or GeoJSON is passed over in silence, and ordinary extra keys cause no warning."""
import json
import random

import jsonschema

from harness import DATA, NO_FAST_PATHS, Case, area, box

BOX, DISC = {"center": [1, 2], "size": [3, 4]}, {"center": [1, 2], "radius": 3}
SOLID, BALL = {"center": [1, 2, 3], "size": [4, 5, 6]}, {"center": [1, 2, 3], "radius": 4}
OUTLINE, POINT = {"vertices": [[0, 0], [9, 0], [0, 9]]}, {"type": "point", "at": [1, 2]}
SEGMENT, PATH = {"from": [1, 2], "to": [3, 4]}, {"type": "polyline", **OUTLINE}
SPAN = {"min": [1, 2], "max": [3, 4]}
ORDINARY = {"weight": 3, "price": 9.5, "colour": "#fff", "z_index": 2, "tags": ["a", "b"], "velocity": {"x": 1, "y": 2},
            "dx": 1, "dy": 2, "visible": True, "meta": {"author": "me", "size": 12}, "style": {"width": 2},
            "bounds": {"min": [0, 0], "max": [9, 9]}, "range": {"min": 1, "max": 5}, "facing": "left", "unit": "kg",
            "image": "tree.png", "note": "see (2)", "level": 3, "link": {"from": "a", "to": "b"}}

SCHEMA = jsonschema.Draft202012Validator(json.loads((DATA / "schemas/scene.schema.json").read_text()))


def feature(kind, coordinates, **properties):
    return {"type": "Feature", "properties": properties, "geometry": {"type": kind, "coordinates": coordinates}}


class Json(Case):
    def read(self, content, *options, status=0):
        """With the fast parser and without, which must agree. The schema must accept what is read."""
        for mode in "--inspect", "--dump":
            fast, slow = (self.satcheck(mode, *options, input=content, env=env, status=status)
                          for env in ({}, NO_FAST_PATHS))
            self.assertEqual((fast.out, fast.err), (slow.out, slow.err))
        if fast.status == 0 and "--columns" not in options:
            SCHEMA.validate(content)
        return fast

    def account(self, content, *options):
        return self.satcheck("--inspect", *options, input=content, status=0).lines[0]

    def assert_warns(self, content, name, code="unused-field", *options):
        with self.subTest(content):
            self.assertRegex(self.read(content, *options).err, rf"^[^\n]*warning: [^\n]*{name}[^\n]*\[{code}\]\n$")

    def assert_silent(self, content, *options):
        with self.subTest(content):
            self.assertEqual(self.read(content, *options).err, "")

    def assert_alike(self, given, meant, *options):
        with self.subTest(given):
            run = self.read(given, *options)
            self.assertEqual((run.shapes, run.err), (self.read(meant).shapes, ""))


class UnusedKeys(Json):
    SUSPECTS = [(SEGMENT, "width", 2), (PATH, "thickness", 2), (PATH, "strokeWidth", "2px"), (OUTLINE, "width", 2),
                (BALL, "height", 3), (DISC, "height", 9), (BOX, "z", 5), (BOX, "depth", 5), (OUTLINE, "elevation", 5),
                (POINT, "size", 3), (POINT, "diameter", 3), (BOX, "bearing", 30), (OUTLINE, "Winkel", 30),
                (BOX, "rotated", True), (OUTLINE, "flipX", True), (BOX, "buffer", 1), (SPAN, "yaw_angle", 30),
                (OUTLINE, "pos_x", 4), (BOX, "x_offset", 4), (PATH, "closed", True), (SOLID, "rx", 30),
                (BOX, "direction", [1, 1]), (OUTLINE, "hole", True), (BOX, "width_mm", 7)]

    def test_keys_that_would_change_the_shape(self):
        for shape, key, value in self.SUSPECTS:
            for wrap in (lambda each: each, lambda each: {"a": shape, "b": each}, lambda each: {"shapes": [each]}):
                self.assert_warns([wrap({**shape, key: 0}), wrap({**shape, key: value})], f':?"{key}"')
        self.assert_warns([{"parts": [BOX, {**SEGMENT, "width": 2}]}], '"width"')
        self.assert_warns([{"center": {"x": 1, "y": 2, "theta": 30}, "size": [3, 4]}], '"theta"')
        self.assert_warns([{"vertices": [{"x": 0, "y": 0, "bulge": 1}, [9, 0], [0, 9]]}], '"bulge"')

    def test_values_that_change_nothing(self):
        for idle in 0, False, None, "", [], "0":
            self.assert_silent([{"shapes": [{**shape, key: idle}]} for shape, key, _ in self.SUSPECTS])

    def test_ordinary_keys(self):
        for shape in BOX, DISC, SOLID, OUTLINE, POINT, SEGMENT, SPAN:
            self.assert_alike([{**shape, **ORDINARY}, {**shape, **ORDINARY, "image": "b.png", "level": 4}], [shape] * 2)
        self.assertEqual(self.account([{**BOX, **ORDINARY}])["unused"], list(ORDINARY))
        for shape in [{**DISC, "width": 6, "height": 6}, {**DISC, "bearing": 30}, {**SEGMENT, "length": 2.8},
                      {**OUTLINE, "width": 9, "height": 9}, {**BOX, "thickness": 2}, {**DISC, "aggro_radius": 9},
                      {**OUTLINE, "xmin": 0, "ymin": 0, "xmax": 9, "ymax": 9}, {**OUTLINE, "lon": 4, "lat": 5},
                      {**BOX, "orientation_angle": "up"}, {**BOX, "angle": 60, "bearing": 30}]:
            own = (*BOX, *DISC, *SEGMENT, "vertices", "angle")
            self.assert_alike([shape], [{key: shape[key] for key in shape if key in own}])

    def test_shapes_under_other_keys(self):
        for more in ([DISC], DISC, {"inner": [[OUTLINE]]}, [{"x": 1, "y": 2, "w": 3, "h": 4}], ["POINT (1 2)"],
                     [OUTLINE["vertices"]], feature("Polygon", [OUTLINE["vertices"]]), [SEGMENT]):
            for content in [{"shapes": [BOX], "more": more}, {"more": more, "shapes": [BOX]},
                            [{**BOX, "more": {"x": 1}}, {**BOX, "more": more}], [{"a": BOX, "b": BOX, "more": more}],
                            {"shapes": [{"shapes": [BOX], "more": more}]}, [{"parts": [{**BOX, "more": more}]}],
                            {"features": [feature("Point", [1, 2])], "more": more}]:
                self.assert_warns(content, '"more" holds shapes')
        self.assert_warns([{**BOX, "parts": [DISC]}], '"parts" holds shapes')
        self.assert_warns([{"a": BOX, "b": BOX, "shapes": [DISC]}], '"shapes" holds shapes')
        self.assert_warns([{**BOX, "a": DISC}], '"a" holds shapes')

    def test_placing_as_engines_name_it(self):
        identity = [float(i % 5 == 0) for i in range(16)]
        obb = {"type": "obb", "center": [1, 2], "half_extents": [3, 4], "angle": 0}
        for shape, key, idle, value in [
                (BOX, "localScale", [1, 1], [1, 2]), (DISC, "lossyScale", dict(x=1, y=1), dict(x=3, y=3)),
                (obb, "scale_factor", 1, 2), (BOX, "image_yscale", 1, 2), (BOX, "image_angle", 0, 90),
                (SOLID, "matrixWorld", identity, identity[:12] + [5, 0, 0, 1]), (SOLID, "rpy", [0, 0, 0], [0, 0, 1]),
                (OUTLINE, "pose", dict(x=0, y=0, theta=360), dict(x=0, y=0, theta=30)), (OUTLINE, "skewX", 0, 9),
                (OUTLINE, "global_position", [0, 0], [4, 4]), (BOX, "shift", 2, [0, 2]), (DISC, "radiusY", 0, 9),
                (BOX, "attributes", {"rotation": 0}, {"rotation": 30}), (BOX, "body", {"mass": 2}, {"angle": 2}),
                (BOX, "hitbox", {"on": True}, {"width": 9, "height": 9}), (BOX, "colliders", [], [{"radius": 9}])]:
            self.assert_silent([{**shape, key: idle}])
            self.assert_warns([{**shape, key: idle}, {**shape, key: value}], f'"{key}"')
        for shape in BOX, obb:
            placed = {**shape, "worldPosition": [1, 2]}
            self.assert_silent([placed, {**SPAN, "localScale": [2, 2]}, {**OUTLINE, "properties": {"heading": 9}}])
            self.assert_warns([placed, {**placed, "center": [0, 0]}], '"worldPosition"')
        self.assert_warns({"shapes": [{"localPosition": [1, 2], "shapes": [BOX]}]}, '"localPosition" of a group')
        self.assert_warns({"shapes": [BOX], "boxes": [[0, 0, 2, 2]]}, '"boxes" holds shapes')

    def test_anchors(self):
        placed = {"x": 1, "y": 2, "width": 3, "height": 4}
        for key, centre, corner, other in [("anchor", "center", "top-left", "bottom"), ("originX", 0.5, 0, 0.25),
                                           ("anchor", dict(x=0.5, y=0.5), dict(x=0, y=0), dict(x=0.5, y=1))]:
            for option, right, wrong in [("center", centre, corner), ("corner", corner, centre),
                                         ("center", centre, other)]:
                records = [{**placed, key: right}, {**BOX, key: wrong}, {**placed, key: wrong}]
                self.assert_silent(records[:2], "--anchor", option)
                self.assert_warns(records, f'"{key}"', "unused-field", "--anchor", option)

    def test_annotation_beside_a_scene(self):
        sprite = {"x": 0, "y": 0, "w": 16, "h": 16}
        self.assert_silent({"shapes": [{**BOX, "history": [BOX]}], "world": SPAN, "world_bounds": SPAN,
                            "lights": [DISC], "tileset": {"frames": [sprite]}, "walls": [1, 2]})
        self.assert_warns({"shapes": [BOX], "world": {**SPAN, "bodies": [DISC]}}, '"world" holds shapes')

    def test_nuscenes(self):
        self.assert_warns([SOLID, {**SOLID, "sample_token": "t"}], "width before the length", "doubtful-reading")
        self.assert_silent([{"center": [1, 2, 3], "length": 4, "width": 2, "height": 1, "sample_token": "t"}])

    def test_lists_in_odd_places(self):
        a, b = box("a", 0, 0, 1, 1), box("b", 5, 5, 6, 6)
        self.assert_warns([{**DISC, "pairs": [["a", "b"]]}], '"pairs"')
        self.assert_warns({"shapes": [a, {"shapes": [b], "pairs": [["a", "b"]]}]}, "group", "untested-shapes")
        self.assert_warns({"features": [feature("Point", [0, 0])], "shapes": [a]}, "features", "untested-shapes")
        self.assert_warns({"shapes": [a, {"yaw_angle": 5, "shapes": [b]}]}, '"yaw_angle" of a group')
        self.assert_warns([{"a": a, "b": b}, {"a": a, "b": b, "offset": [1, 0]}], '"offset" of a pair')

    def test_keys_that_group(self):
        for key in "scene", "frame", "image_id", "floor":
            records = [{**DISC, key: value} for value in (1, 1, 2)]
            self.assert_warns(records, f"scene={key}")
            self.assert_silent(records[:2])
            self.assert_silent(records, "--columns", "scene=")
            self.assert_silent([{"shapes": [record]} for record in records])
            self.assert_silent([{"a": DISC, "b": DISC, key: value} for value in (1, 2)])
            run = self.satcheck("--columns", f"scene={key}", input=records, status=1)
            self.assertEqual(([line["scene"] for line in run.lines], run.err), (["1"], ""))
        records = [{**DISC, "run": run, "t": t} for run, t in ((1, 1), (1, 2), (2, 1), (2, 1))]
        self.assertEqual(len(self.satcheck("--columns", "scene=run+t", input=records, status=1).lines), 1)

    def test_dropped_shapes_cause_no_warning(self):
        records = [{**SEGMENT, "width": 2, "layer": "out"}, {**BOX, "layer": "in"}]
        self.assert_silent(records, "--exclude-layer", "out")
        records.append({**records[0], "layer": "in"})
        self.assert_warns(records, '"width"', "unused-field", "--exclude-layer", "out")

    def test_vertices_that_are_already_placed(self):
        placed = [{"position": [400, 200], "vertices": [[360, 160], [440, 160], [440, 240], [360, 240]]}]
        self.assert_warns(placed, "position=", "doubtful-reading")
        self.assert_alike(placed, [{"vertices": placed[0]["vertices"]}], "--columns", "position=,angle=")
        self.assert_silent([{**OUTLINE, "position": [3, 3]}, {**placed[0], "position": [10, 0]}])

    def test_units(self):
        self.assertEqual(self.account([{"cx": 0, "cy": 0, "width_mm": 2, "height_mm": 3}])["unit"], "mm")
        self.assertEqual(self.account({"units": "inches", "shapes": [BOX]})["unit"], "in")
        for units in ("mm", "in"), ("mm", "cubit"), ("cubit", "mm"):
            self.assert_warns([{**BOX, "unit": unit} for unit in units], "not converted", "mixed-units")
        self.assert_silent([{"unit": unit, "shapes": [BOX]} for unit in ("mm", "in")])
        self.assert_silent([{**BOX, "unit": unit} for unit in ("orc", "elf")])
        self.assertIn("both mm and in", self.read([{"cx": 0, "cy": 0, "width_mm": 2, "height_in": 3}], status=2).err)
        self.assertIn("both mm and in", self.read([{"center_mm": [0, 0], "size_in": [2, 3]}], status=2).err)
        self.assert_warns([{**BOX, "angle (furlongs)": 30}], "furlongs")


class SharedValues(Json):
    """What a scene's records must share is compared over all of the scene, wherever the chunks end."""

    @staticmethod
    def far_apart(first, second):
        """More than a chunk lies between the two."""
        return [{**BOX, **first}, *[{**BOX, "note": "x" * 9000}] * 70, {**BOX, **second}]

    def warnings(self, content, *options):
        return self.satcheck("--inspect", *options, input=content, status=0).err

    def test_values_in_different_chunks(self):
        for key, values, code in ("unit", ("mm", "in"), "mixed-units"), ("unit", ("ell", "m"), "mixed-units"), \
                                 ("frame", (1, 2), "unused-field"):
            shapes = self.far_apart(*({key: value} for value in values))
            for content in shapes, json.dumps(shapes), {"shapes": shapes}, [shapes[0], {"shapes": [BOX]}, shapes[-1]]:
                self.assertEqual(self.warnings(content).count(f"[{code}]"), 1)
            self.assertEqual(self.warnings(self.far_apart(*[{key: values[1]}] * 2)), "")
            self.assertEqual(self.warnings([{"shapes": shapes[:-1]}, {"shapes": shapes[1:]}]), "")

    def test_a_scene_and_its_shapes(self):
        shapes = self.far_apart({}, {"unit": "in"})
        for content in {"unit": "mm", "shapes": shapes}, {"shapes": shapes[::-1], "unit": "mm"}:
            self.assertIn("[mixed-units]", self.warnings(content))

    def test_an_overlay_has_the_unit_of_the_scene(self):
        for content in {"shapes": [BOX, BOX], "unit": "mm"}, self.far_apart({"unit": "mm", "center": [99, 99]}, {}):
            self.assertIn("$INSUNITS\n70\n4\n", self.satcheck("-f", "dxf", input=content, status=1).out)

    def test_reference_systems(self):
        systems = [{"crs": {"properties": {"name": name}}} for name in ("EPSG:4326", "EPSG:3857")]
        point = feature("Point", [1, 2], note="x" * 9000)
        self.assertIn("[mixed-units]", self.warnings([{**crs, "features": [point] * 70} for crs in systems]))
        self.assert_warns([{**point, **crs} for crs in systems], "crs", "mixed-units")
        self.assert_warns([{"geometry": {**point["geometry"], **crs}} for crs in systems], "crs", "mixed-units")

    def test_each_scene_has_its_own_unit(self):
        shapes = [box("a", 0, 0, 1, 1), box("b", 3, 0, 4, 1)]
        scenes = [{"id": "m", "unit": "m", "shapes": shapes}, {"id": "mm", "shapes": shapes, "unit": "mm"}]
        for content in scenes, scenes[::-1]:
            run = self.satcheck("--clearance", "5mm", input=content, status=1)
            self.assertEqual(([line["scene"] for line in run.lines], run.err), (["mm"], ""))
        self.assertIn("[mixed-units]", self.satcheck("--merge", input=scenes, status=1).err)

    def test_dropped_shapes_have_no_say(self):
        self.assert_silent([{**BOX, "layer": str(n), "frame": n} for n in (1, 2, 2)], "--layer", "2")

    def test_layers_as_scenes(self):
        layers = [{"layer": name, "shapes": [box(name, 0, 0, 1, 1)]} for name in ("walls", "props")]
        self.assert_warns(layers, "--merge", "doubtful-reading")
        self.assertEqual(self.satcheck("--merge", input=layers, status=1).err, "")
        self.assert_silent([layers[0]] * 2)


class Vocabulary(Json):
    def test_names_of_columns(self):
        turned = {**BOX, "angle": 90}
        for given, meant in [
                ({**BOX, "rz": 90}, turned), ({**BOX, "yaw_angle": "90"}, turned),
                ({**BOX, "angle (gon)": 100}, turned),
                ({"cx": 1, "cy": 2, "sx": 3, "sy": 4}, BOX), ({"cx": 1, "cy": 2, "hx": 1.5, "hy": 2}, BOX),
                ({"mid_x": 1, "mid_y": 2, "dx": 3, "dy": 4}, BOX), ({"xmin": 1, "ymin": 2, "xmax": 3, "ymax": 4}, SPAN),
                ({"left": 1, "top": 2, "right": 3, "bottom": 4}, SPAN),
                ({"left": 1, "top": 4, "right": 3, "bottom": 2}, SPAN),
                ({"left": 1, "top": 2, "width": 2, "height": 2}, SPAN),
                ({"type": "rect", "x1": 3, "y1": 2, "x2": 1, "y2": 4}, SPAN),
                ({"type": "line", "x1": 1, "y1": 2, "x2": 3, "y2": 4}, SEGMENT),
                ({"start_x": 1, "start_y": 2, "end_x": 3, "end_y": 4}, SEGMENT),
                ({"x1": 1, "y1": 2, "x2": 3, "y2": 4, "r": 1}, {**SEGMENT, "radius": 1}),
                ({"x1": 0, "y1": 0, "x2": 9, "y2": 0, "x3": 0, "y3": 9}, OUTLINE),
                ({"type": "ray", "x": 1, "y": 2, "dx": 3, "dy": 4}, {"origin": [1, 2], "direction": [3, 4]}),
                ({"lon": 1, "lat": 2, "dia": 6, "dx": 5, "dy": 5}, DISC), ({"shape": "POINT (1 2)"}, POINT),
                ({"cx": 1, "cy": 2, "width_mm": 3, "Height (mm)": 4}, BOX), ({"the_geom": "POINT (1 2)"}, POINT),
                ({"center_mm": [1, 2], "size_mm": [3, 4]}, BOX), ({"Position (m)": [1, 2], "radius_m": 3}, DISC),
                ({"min_px": [1, 2], "max_px": [3, 4]}, SPAN), ({"from_mm": [1, 2], "to_mm": [3, 4]}, SEGMENT),
                *(({**SOLID, **{stem + axis: value for axis, value in zip("wxyz", (4, 1, 2, 3))}},
                   {**SOLID, "quaternion": [1, 2, 3, 4]}) for stem in ("q", "rotation_"))]:
            self.assert_alike([given], [meant])
        self.assertIn("a box or a segment", self.read([{"x1": 1, "y1": 2, "x2": 3, "y2": 4}], status=2).err)

    def test_colours(self):
        for shape in BOX, {"cx": 1, "cy": 2, "radius": 3}, {"xmin": 1, "ymin": 2, "xmax": 3, "ymax": 4}:
            for colour in {"b": 255}, {"a": 0.5}, {"r": 9, "g": 0, "b": 255}, {"r": 9, "g": 0, "b": 255, "a": 1}:
                self.assert_alike([{**shape, **colour}], [shape])

    def test_labelme(self):
        corners = [[1, 2], [3, 2], [3, 4], [1, 4]]
        for kind, points, meant in [("rectangle", [[3, 2], [1, 4]], SPAN), ("circle", [[1, 2], [1, 5]], DISC),
                                    ("rectangle", corners, {"vertices": corners}), ("point", [[1, 2]], POINT),
                                    ("line", [[1, 2], [3, 4]], SEGMENT), ("linestrip", OUTLINE["vertices"], PATH)]:
            self.assert_alike({"shapes": [{"points": points, "group_id": None, "shape_type": kind, "flags": {}}],
                               "imagePath": "a.jpg", "imageHeight": 200}, {"shapes": [meant]})
        for kind in "mask", "points", "circle":
            self.read([{"points": corners, "shape_type": kind}], status=2)

    def test_columns(self):
        for columns, given, meant in [
                ("angle=spin", {**BOX, "spin": 30, "angle": 5}, {**BOX, "angle": 30}),
                ("angle=spin_rad", {**BOX, "spin_rad": 1}, {**BOX, "angle_rad": 1}),
                ("angle=", {**BOX, "heading": 30, "bearing": 4}, BOX),
                ("radius=size", {"center": [1, 2], "size": 3}, DISC),
                ("id=sku,layer=name", {**BOX, "id": 1, "sku": "k", "name": "n"},
                 {**BOX, "id": "k", "name": "n", "layer": "n"}),
                ("layer=type", {**BOX, "type": "wall"}, {**BOX, "layer": "wall"}),
                ("cx=u,cy=v,sx=p,sy=q", {"u": 1, "v": 2, "p": 3, "q": 4}, BOX),
                ("center=mid", {"mid": [1, 2], "position": [7, 7], "size": [3, 4]}, BOX),
                ("geometry=hull", {"hull": OUTLINE["vertices"]}, OUTLINE),
                ("xmin=x1,ymin=y1,xmax=x2,ymax=y2", {"x1": 1, "y1": 2, "x2": 3, "y2": 4}, SPAN),
                ("x1=x1", {"x1": 1, "y1": 2, "x2": 3, "y2": 4}, SEGMENT)]:
            self.assert_alike([given], [meant], "--columns", columns)
        self.assertIn("cannot apply", self.read([{**SPAN, "spin": 30}], "--columns", "angle=spin", status=2).err)
        self.assertEqual(self.account([{"uid": 1, "centre": [1, 2], "sx": 3, "sy": 4, "spin": 5}], "--columns",
                                      "angle=spin")["used"],
                         {"id": "uid", "center": "centre", "sx": "sx", "sy": "sy", "angle": "spin"})

    def test_quaternion_and_up(self):
        meant = [{**SOLID, "quaternion": [1, 2, 3, 4]}]
        for turn in {"rotation": [4, 1, 2, 3]}, {"quat": dict(zip("xyzw", (1, 2, 3, 4)))}, dict(qx=1, qy=2, qz=3, qw=4):
            self.assert_alike([{**SOLID, **turn}], meant, "--quaternion", "wxyz")
        self.assert_warns([{**SOLID, "rotation": [0.96, 0, 0, 0.28]}], "wxyz", "doubtful-reading")
        self.assert_silent([{**SOLID, "rotation": [0.96, 0, 0, 0.28]}], "--quaternion", "xyzw")
        about_y = [{**SOLID, "axes": [[0, 0, -1], [0, 1, 0], [1, 0, 0]]}]
        for turn in {"angle": 90}, {"yaw": 90}, {"ry": 90}, {"rotation_x": 0, "rotation_y": 90, "rotation_z": 0}:
            self.assert_alike([{**SOLID, **turn}], about_y, "--up", "y")
        self.assert_alike([{**SOLID, "rotation_z": 90}], [{**SOLID, "angle": 90}], "--up", "y")

    def test_height_lies_along_up(self):
        for sizes in dict(length=4, width=6, height=5), dict(width=4, height=5, depth=6):
            row = {"cx": 1, "cy": 2, "cz": 3, **sizes}
            for given in row, {"center": [1, 2, 3], **sizes}, {"center": [1, 2, 3], "size": sizes}:
                self.assert_alike([given], [SOLID], "--up", "y")
            table = ",".join(row) + "\n" + ",".join(map(str, row.values())) + "\n"
            self.assertEqual(self.satcheck("--dump", "--up", "y", input=table, status=0).shapes,
                             self.read([row], "--up", "y").shapes)
        self.assert_alike([{"center": [1, 2], "length": 3, "width": 4}], [BOX], "--up", "y")

    def test_results_as_pairs(self):
        lines = [{"a": "p", "b": "sheet", "status": "outside"}, {"a": "p", "b": "@bounds", "status": "near"},
                 {"a": "p", "status": "detached"}, {"a": "p", "collides": False, "status": "separate"},
                 {"a": "p", "b": "q", "status": "overlap", "point": [1, 1], "depth": 1}]
        run = self.satcheck("--pairs", self.write("pairs", lines), input=[box(id, 0, 0, 1, 1) for id in "pq"], status=1)
        self.assertEqual((run.verdicts, run.err), ([("p", "q", "overlap")], ""))


class Features(Json):
    def test_foreign_members(self):
        point = feature("Point", [1, 2, 3], elevation=30, height=4, angle=5)
        collection = {"type": "FeatureCollection", "offset": 100, "limit": 9, "scale": 25000, "bbox": [0, 0, 9, 9],
                      "crs": {"type": "name", "properties": {"name": "EPSG:4326"}}, "features": [point]}
        self.assert_silent(collection)
        self.assertEqual(self.account(collection)["format"], "geojson")
        self.assertIn("not applied", self.read({**collection, "transform": {"scale": [2, 2]}}, status=2).err)
        self.assert_warns([{**point, "transform": {"scale": [2, 2]}}], '"transform"')
        self.assert_warns([collection, {**collection, "crs": {"properties": {"name": "EPSG:3857"}}}], "crs",
                          "mixed-units")

    def test_sizes_in_properties(self):
        point, line = feature("Point", [1, 2], radius=3), feature("LineString", [[1, 2], [3, 4]], width="2")
        self.assert_warns([point], "radius=radius")
        self.assert_warns([line], "diameter=width")
        self.assert_warns([{**point, "properties": {}, "geometry": {**point["geometry"], "radius": 3}}], "radius")
        self.assert_silent([point], "--columns", "radius=")
        self.assert_silent([feature("Point", [1, 2], w=3, r=255, g=0, b=0)])
        self.assert_warns([feature("Point", [1, 2], r=3)], "radius=r")
        self.assert_silent([feature("Polygon", [OUTLINE["vertices"]], radius=3, width=4),
                            feature("LineString", [[1, 2], [3, 4]], **{"stroke-width": 2, "length": 3})])
        self.assert_alike([point], [DISC], "--columns", "radius=radius")
        self.assert_alike([line], [{**SEGMENT, "radius": 1}], "--columns", "diameter=width")
        self.assert_alike([feature("Point", [1, 2], p=3, q=4, t=30)], [{**BOX, "angle": 30}], "--columns",
                          "width=p,height=q,angle=t")
        points = self.read([feature("MultiPoint", [[0, 0], [9, 0]], r=1)], "--columns", "radius=r").shapes[0]
        self.assertClose(area(points), 6.283185307, 1e-6)
        run = self.read([feature("Polygon", [OUTLINE["vertices"]], t=30)], "--columns", "angle=t", status=2)
        self.assertIn("cannot apply", run.err)

    def test_a_property_called_type(self):
        features = [feature("MultiPoint", [[1, 2]], type="well"), feature("Point", [1, 2], type="pond")]
        run = self.read(features, "--columns", "layer=type")
        self.assertEqual([shape["layer"] for shape in run.shapes], ["well", "pond"])
        run = self.read(features, "--columns", "scene=type")
        self.assertEqual([line["id"] for line in run.lines], ["well", "pond"])

    def test_properties_select(self):
        for make in (lambda **more: feature("Point", [1, 2], **more), lambda **more: {**BOX, "properties": more},
                     lambda **more: {"type": "polygon", **OUTLINE, "properties": more}):
            records = [{**make(solid=solid, tags=["t", id]), "id": id} for id, solid in (("p", True), ("q", False))]
            for selector, id in ("prop:solid=true", "p"), ("prop:solid=false", "q"), ("prop:tags=q", "q"):
                self.assertEqual([shape["id"] for shape in self.read(records, "--only", selector).shapes], [id])


class Schema(Json):
    def test_it_accepts_what_is_read(self):
        a, b = box("a", 0, 0, 1, 1), box(2, 0, 0, 1, 1)
        for value in [{"center": ["1", " 2"], "radius": "3", "id": None}, {"center": {"X": 1, "y": "2"}, "radius": 3},
                      {"Centre": [1, 2], "halfExtents": [3, 4]}, {"center": [1, 2], "size": {"w": 3, "h": 4}},
                      {"type": "disc", **DISC, "size": "large", "from": "shop"}, {"type": "Point", "center": [1, 2]},
                      {"min": [1, 2], "size": [3, 4]}, {"type": "line", "a": [1, 2], "b": [3, 4]},
                      {"from": [1, 2], "type": "ray", "direction": [1, 0]}, {"geometry": "POINT (1 2)"},
                      {"coordinates": OUTLINE["vertices"]}, feature("Point", [1, 2]), {"geometry": None},
                      {"type": "GeometryCollection", "geometries": [{"type": "Point", "coordinates": [1, 2]}]},
                      {"features": []}, [[a], [[b]]], [a, b, ["a", 2]], [a, {"a": "a", "b": b}],
                      {"pairs": [[a, b], {"A": a, "B": b}]}, {"Shapes": [a]}, {"shapes": [[a], {"shapes": [b]}]}]:
            with self.subTest(value):
                self.satcheck("--dump", "--allow-empty", input=json.dumps(value), status=0)
                SCHEMA.validate(value)

    def test_it_refuses_plain_faults(self):
        for value in [{"type": "circle", "center": [0, 0]}, {"center": [0], "radius": 1}, {**DISC, "radius": "wide"},
                      {**DISC, "id": []}, {"vertices": [1, 2, 3]}, {"a": "x"}, ["a", "b", "c"], 7,
                      {"title": "t", "shapes": [{"min": [0, 0]}]}]:
            with self.subTest(value):
                self.satcheck("--dump", input=[value, BOX], status=2)
                self.assertFalse(SCHEMA.is_valid(value))


class OneChangeAtATime(Json):
    """Each scene has one collision, which hangs on one key. No change to it may pass unnoticed."""

    NAMES = {"angle": ["rz", "yaw_angle", "Rotation Angle", "bearing", "azimuth", "Winkel", "angel", "headingDeg"],
             "radius": ["r", "radius_mm", "Radius (m)", "buffer", "thickness", "width", "rayon"],
             "position": ["pos", "Location", "positon", "translate", "position_mm"]}
    MEANINGLESS = ["spin", "k7", "foo"]

    def scene(self, chance):
        x, y, reach = chance.randrange(-99, 99), chance.randrange(-99, 99), chance.randrange(8, 20)
        key, shape = chance.choice([
            ("angle", {"center": [x, y], "size": [2 * reach + 2, 1], "angle": 90}),
            ("radius", {"from": [x, y], "to": [x + 5, y], "radius": reach}),
            ("position", {"vertices": [[-1, 0], [1, 0], [0, reach]], "position": [x + 1000, y]})])
        x += 1000 * (key == "position")
        others = [{"center": [x + 50 * i, y + reach], "size": [1, 1]} for i in range(chance.randrange(1, 6))]
        return key, shape, others

    def test_no_change_passes_unnoticed(self):
        chance = random.Random(13)
        for _ in range(150):
            key, shape, others = self.scene(chance)
            name, moved = None, chance.random() < 0.4
            if moved:
                name = chance.choice(["children", "obstacles", "k7"])
                held = chance.choice([shape, [shape], {"items": [shape]}])
                content = chance.choice([{"shapes": others, name: held}, {name: held, "shapes": others},
                                         [{**others[0], name: held}, *others[1:]],
                                         {"shapes": [{"shapes": others, name: held}]}])
            else:
                name = chance.choice([key, *self.NAMES[key], *self.MEANINGLESS])
                items = [(name if each == key else each, value) for each, value in shape.items()]
                shapes = [dict(chance.sample(items, len(items))), *others]
                chance.shuffle(shapes)
                content = chance.choice([shapes, {"shapes": shapes}, json.dumps(shapes, indent=3),
                                         {"shapes": [shapes[:1], {"shapes": shapes[1:]}]}])
            with self.subTest(content):
                run = self.satcheck(input=content, status=1 if name == key else (0, 1, 2))
                if run.status == 0 and f'"{name}"' not in run.err:
                    self.assertTrue(name in self.MEANINGLESS and not moved, name)
                    self.assertIn(name, self.account(content)["unused"])

    def test_both_parsers_give_one_account(self):
        chance = random.Random(5)
        names = ["z", "width", "height", "size", "bearing", "thickness", "frame", "scene", "unit", "more", "shape",
                 "pos_x", "rotated", "x_scale", "angel", "direction", "b", "pose", "hitbox", "data",
                 "worldPosition", "anchor", "a_rather_long_name_for_a_key"]
        values = [0, 1, 6, 2.5, "", "mm", "in", "0", "7", True, False, None, [], [0, 0], [1, 2], [[1, 2]], [[[1, 2]]],
                  {}, DISC, {"radius": 1}, {"type": "circle", "radius": 1}, {"type": "font", "radius": 1},
                  {"min": 1, "max": 2}, SPAN, {"vertices": []}, OUTLINE, "POINT (1 2)", "see (2)",
                  {"angle": 0}, {"angle": 3}, {"é": "é"}, ["é", 1], [[1, 2], [3]]]
        for _ in range(60):
            some = chance.sample(names, 2)
            shapes = [BOX, DISC, {"type": "polygon", **OUTLINE}, POINT, SEGMENT]
            self.read([{**chance.choice(shapes), chance.choice(some): chance.choice(values)} for _ in range(25)],
                      status=(0, 2))
