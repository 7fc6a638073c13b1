"""Native JSON, and inputs of several chunks."""
import json
import os
import random
import threading

from harness import DATA, NO_FAST_PATHS, SYSTEM, Case, box

A, B = box("a", 0, 0, 2, 2), box("b", 1, 1, 3, 3)


class Records(Case):
    def test_framings(self):
        for text in [[A, B], json.dumps([A, B]), json.dumps(A, indent=1) + json.dumps(B, indent=1), {"shapes": [A, B]},
                     {"pairs": [["a", "b"]], "shapes": [A, B]}, [{"a": A, "b": B}], [A, B, ["a", "b"]]]:
            self.assertEqual(self.satcheck(input=text, status=1).verdicts, [("a", "b", "overlap")])

    def test_synonyms(self):
        for keys in [{"halfExtents": ["2", 1], "Rotation": 30}, {"length": 4, "width": 2, "rotation_z": 30},
                     {"size": {"length": 4, "width": 2, "height": None}, "angle": 30, "scale": 1}]:
            run = self.satcheck("--dump", "--strict", input={"id": 10**25, "centre": {"x": 1, "Y": 2}, **keys},
                                status=0)
            self.assertEqual(run.shapes, [
                {"id": str(10**25), "type": "obb", "center": [1, 2], "half_extents": [2, 1], "angle": 30}])

    def test_faults_are_named_and_the_rest_is_checked(self):
        obb = {"center": [50, 50], "size": [1, 1]}
        for bad, cause in [("// note", "comments"), ('{"min":[0,0],}', "trailing comma"), ('{"min":[0,', "brackets"),
                           (",", "comma stands"), ({**obb, "angel": 3}, "did you mean"),
                           *(({**obb, key: 2}, "not applied") for key in ("scale", "offset", "pivot", "angle_unit")),
                           ({**obb, "radius": 1, "shapes": [A]}, "either a shape or a scene")]:
            with self.subTest(bad):
                lines = [each if isinstance(each, str) else json.dumps(each) for each in (A, bad, B)]
                run = self.satcheck("--strict", input="\n".join(lines), status=2)
                self.assertRegex(run.err, ":2:.*" + cause)
                self.assertEqual(run.verdicts, [("a", "b", "overlap")])

    def test_a_placed_group_is_refused(self):
        run = self.satcheck(input={"shapes": [A, {"position": [5, 5], "shapes": [B]}]}, status=2)
        self.assertIn("not applied", run.err)

    def test_fast_lane_agrees_with_cjson(self):
        chance = random.Random(1)
        bits = ["", *'",:[]{}-.e09 ', "null", "true", '"x":1,', '"angle":5,', '"kind":"box",', '"scale":null,']
        flat = [{"id": "p", "type": "polygon", "vertices": [[-1.5, 0], [10.25, 0.5], [3, 4e0]]},
                {"id": "b", "type": "obb", "center": [1.25, -2], "half_extents": [2, 0.5], "angle": 30.5}]
        for seeds in [*((DATA / name).read_text().splitlines() for name in ("boxes3d.jsonl", "pairs.jsonl")),
                      [json.dumps(shape, separators=(comma, ":")) for shape in flat for comma in (",", ", ")]]:
            lines = []
            for _ in range(1500):
                line = chance.choice(seeds)
                at = chance.randrange(1, len(line))
                lines.append(line[:at] + chance.choice(bits) + line[at + chance.randrange(2):])
            text = "\n".join(lines)
            fast, slow = (self.satcheck("--dump", input=text, env=env, status=2)
                          for env in ({}, NO_FAST_PATHS))
            self.assertGreater(len(fast.lines), 100)
            self.assertEqual((fast.out.split("\n"), fast.err), (slow.out.split("\n"), slow.err))

    def test_ids_come_back_as_they_were_given(self):
        ids = ["x" * before + odd + "y" * after for before in (0, 1, 7, 8, 15, 63, 64) for after in (0, 1, 9)
               for odd in 'z "\\\t\x7f\xe9\u2028']
        run = self.satcheck(input=[{"a": {**A, "id": id}, "b": {**B, "id": id[::-1]}} for id in ids], status=1)
        self.assertEqual(run.verdicts, [(id, id[::-1], "overlap") for id in ids])
        self.assertNotRegex(run.out, "[\x7f\u2028]")


class Large(Case):
    def runs(self, text, *options, status):
        yield self.satcheck(*options, self.write("large", text), status=status)
        if SYSTEM == "windows":  # which has no /dev/fd
            return
        out, into = os.pipe()

        def feed():
            with open(into, "wb", buffering=0) as pipe:
                for at in range(0, len(text), 3001):
                    pipe.write(text[at:at + 3001].encode())
        threading.Thread(target=feed, daemon=True).start()
        with open(out, "rb") as pipe:
            yield self.satcheck(*options, f"/dev/fd/{out}", pass_fds=[pipe.fileno()], status=status)

    def test_nothing_is_lost_and_lines_are_right(self):
        shapes = [box(f"s{i}", 3 * i, 0, 3 * i + 1, 1, name='"]}') for i in range(6000)] + [{"id": "BAD"}]
        features = [{"type": "Feature", "id": s["id"], "geometry": {"type": "Point", "coordinates": s.get("min", 0)}}
                    for s in shapes]
        table = "id,name,cx,cy,r\n" + "".join(f's{i},"{"x" * 90}\n,",{3 * i},0,1\n' for i in range(6000)) + "BAD,,,,\n"
        for text in [json.dumps(shapes).replace("}, {", "},\n{"), table,
                     json.dumps({"features": features, "type": "FeatureCollection"}).replace("}, {", "},\n{")]:
            line = text.count("\n", 0, text.index("BAD")) + 1
            for run in self.runs(text, "--dump", status=2):
                self.assertEqual([shape["id"] for shape in run.shapes], [f"s{i}" for i in range(6000)])
                self.assertRegex(run.err, f"^[^\n]*:{line}: error: shape 'BAD'[^\n]*\n$")

    def test_scenes_in_a_row(self):
        shapes, pairs = [box(f"s{i}", i, 0, i + 1, 1) for i in range(6000)], [["s5999", "s5998"]]
        text = json.dumps({"id": "one", "pairs": pairs, "shapes": shapes}) + "\n" + json.dumps(
            {"shapes": shapes, "pairs": pairs, "id": "two"}, indent=1)
        for run in self.runs(text, status=1):
            self.assertEqual([(line["scene"], line["a"], line["status"]) for line in run.lines],
                             [("one", "s5999", "touch"), ("two", "s5999", "touch")])

    def test_loose_shapes_outlast_the_scenes_among_them(self):
        def row(name, first, count):
            return [box(f"{name}{i}", i, 0, i + 1, 1) for i in range(first, first + count)]
        records, expected = [], []
        for turn, count in enumerate([3, 9000, 5, 9000]):
            records += row("s", 5000 * turn, 5000) + [{"shapes": row("in", 0, count)}] * (2000 if count < 9 else 1)
            expected += [(f"in{i}", f"in{i + 1}", "touch") for i in range(count - 1)] * (2000 if count < 9 else 1)
        expected += [(f"s{i}", f"s{i + 1}", "touch") for i in range(19999)]
        for threads in 1, 3:
            self.assertTrue(self.satcheck("-j", threads, self.write("mixed", records), status=1).verdicts == expected)
