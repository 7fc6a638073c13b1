"""What the HTML report holds. tests/browser has what it shows."""
import random
import re
import struct

from harness import DATA, Case, box, needs, not_under_wine
from html_support import Page, unpacked

CLASH = [box("a", 0, 0, 2, 2), box("b", 1.5, 0, 3, 2)]
CALM = [box("a", 0, 0, 1, 1), box("b", 5, 0, 6, 1)]
TETRAHEDRON = {"type": "mesh", "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]],
               "triangles": [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]}


class PageCase(Case):
    def page(self, *arguments, status=1, **options):
        return Page(self.satcheck("-f", "html", *arguments, status=status, **options).out)


class Contents(PageCase):
    def test_a_finding(self):
        page = self.page(self.write("scene.jsonl", CLASH))
        [entry] = page.entries
        self.assertEqual((entry["status"], entry["move"], entry["axis"], entry["mover"]),
                         ("overlap", [0.5, 0], [1, 0], 1))
        line = self.satcheck("-f", "text", "scene.jsonl", status=1).out.split("\n")[0]
        self.assertEqual("scene.jsonl:2: " + entry["sentence"], line)
        self.assertEqual(page.texts["li"], [line])
        self.assertEqual(page.texts["title"], ["satcheck: 1 finding in 2 shapes"])

    @not_under_wine("it has no /dev/full")
    def test_a_run_that_stops_early_does_not_pass(self):
        pairs = self.write("pairs.jsonl", [{"a": CALM[0], "b": CALM[1]}] * 3000)
        out = self.satcheck("-f", "html", "--report", "jsonl:/dev/full", pairs, status=2).out
        self.assertIn("the run stopped early", out)
        self.assertIn("1 error", Page(out).texts["title"][0])

    def test_a_refused_probe_does_not_make_the_scene_3d(self):
        stray = {"id": "stray", "min": [0, 0, 0], "max": [1, 1, 1]}
        for probes in [stray, CLASH[1]], [CLASH[1], stray]:
            page = self.page("--against", self.write("wall.jsonl", CLASH[:1]), input=probes, status=2)
            self.assertEqual([(scene["dims"], scene["findings"]) for scene in page.scenes], [(2, 1)])

    def test_worst_first_and_warnings_last(self):
        rules = {"rules": [{"a": "id:soft", "b": "*", "severity": "warning"}]}
        records = [box("wall", 0, 0, 100, 10), box("touch", 0, 10, 1, 11), box("near", 5, 10.5, 6, 11),
                   box("shallow", 10, 9, 19, 20), box("deep", 30, 7, 39, 20), box("soft", 50, 5, 59, 20)]
        page = self.page("-c", 1, "--rules", self.write("rules.json", rules), input=records)
        self.assertEqual([b for _, b in page.pairs()], ["deep", "shallow", "near", "touch", "soft"])
        self.assertEqual((page.run["findings"], page.run["failing"]), (5, 4))

    def test_scenes_with_findings_come_first(self):
        deep = [box("a", 0, 0, 2, 2), box("b", 1, 0, 3, 2)]
        page = self.page(self.write("calm", CALM), self.write("clash", CLASH), self.write("deep", deep))
        self.assertEqual([(scene["file"], scene["findings"]) for scene in page.scenes],
                         [("deep", 1), ("clash", 1), ("calm", 0)])

    def test_coordinates_keep_every_bit(self):
        ring = [[500000.123456789, 5400000.000000001], [500001.1, 5400000.1], [500000.3, 5400002.7]]
        for count in 1, 2, 3:  # each length of base64's padding
            page = self.page(input=[{"vertices": ring}] * count, status=(0, 1))
            self.assertEqual(unpacked(page.scenes[0]["numbers"], "d"), sum(ring, []) * count)
            page = self.page(input=[{"at": ring[0]}] * count, status=(0, 1))
            self.assertEqual(unpacked(page.scenes[0]["numbers"], "d"), ring[0] * count)

    def test_only_equal_meshes_are_shared(self):
        other = {**TETRAHEDRON, "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0.5, 0, 1]]}
        page = self.page(input=[TETRAHEDRON, TETRAHEDRON, other])
        self.assertEqual(page.scenes[0]["meshes"], [0, 0, 1])
        mesh = page.data["meshes"][0]
        vertices, corners = unpacked(mesh["vertices"], "d"), unpacked(mesh["triangles"], "H")
        self.assertEqual({frozenset(tuple(vertices[3 * k:3 * k + 3]) for k in corners[i:i + 3]) for i in (0, 3, 6, 9)},
                         {frozenset(tuple(TETRAHEDRON["vertices"][k]) for k in face)
                          for face in TETRAHEDRON["triangles"]})

    @needs("expat")
    def test_units_and_the_way_up(self):
        page = self.page(DATA / "game/levels/hall.tmx", DATA / "sheet.svg", DATA / "plots.wkt", DATA / "boxes3d.jsonl")
        self.assertEqual({scene["file"].split(".")[-1]: (scene.get("unit"), scene["up"]) for scene in page.scenes},
                         {"tmx": ("px", "-y"), "svg": ("mm", "-y"), "wkt": (None, "y"), "jsonl": (None, "z")})

    def test_only_convex_pairs_and_pieces_have_the_theorem(self):
        ell = {"id": "ell", "vertices": [[0, 0], [4, 0], [4, 1], [1, 1], [1, 4], [0, 4]]}
        records = [ell, box("b", 3, 0.5, 5, 2)]
        self.assertNotIn("axis", self.page(input=records).entries[0])
        self.assertEqual(len(self.page("--explain", input=records).entries[0]["pieces"]), 2)
        self.assertNotIn("axis", self.page("--bounds", "9x9", input=[box("a", 8, 0, 10, 1)]).entries[0])

    def test_pairs_that_pass_are_listed_only_when_explained(self):
        self.assertEqual(self.page("--all", input=CALM, status=0).entries, [])
        page = self.page("--all", "--explain", input=CALM, status=0)
        self.assertEqual(([entry["passes"] for entry in page.entries], page.run["findings"]), ([True], 0))


class NeverCleanInError(PageCase):
    def test_every_mode_has_its_findings(self):
        targets, ray = self.write("targets", CLASH[:1]), {"id": "b", "origin": [-5, 1], "direction": [1, 0]}
        for options, records in [(["--brief"], CLASH), ([], [dict(zip("ab", CLASH))]), ([], [*CLASH, ["a", "b"]]),
                                 (["--against", targets], CLASH[1:]), (["--against", targets, "--first"], [ray]),
                                 (["--within", targets], CLASH[1:]), ([], [CLASH[0], ray]),
                                 (["--pairs", self.write("pairs", [["a", "b"]])], CLASH)]:
            with self.subTest(options):
                page = self.page(*options, input=records)
                self.assertEqual((page.run["failing"], [sorted(pair) for pair in page.pairs()]), (1, [["a", "b"]]))
                self.assertIn("at", page.entries[0])

    def test_a_quiet_run_still_fills_the_page(self):
        self.satcheck("-q", "--report", "html:page", input=CLASH + [box("c", 0, 1, 1, 3)], status=1)
        self.assertEqual(len(Page((self.folder / "page").read_text("utf-8")).entries), 2)

    def test_errors_with_their_places(self):
        page = self.page(self.write("scene", CALM + [{"type": "circle", "center": [9, 9]}]), "missing", status=2)
        self.assertEqual(sorted(note[:2] for note in page.notes("errors")), [("missing", 0), ("scene", 3)])
        self.assertIn("2 errors", page.texts["title"][0])

    def test_a_failed_run_replaces_a_clean_page(self):
        self.satcheck("--report", "html:page.html", input=CALM, status=0)
        self.satcheck("--report", "html:page.html", "missing", status=2)
        self.assertEqual(Page((self.folder / "page.html").read_text("utf-8")).data["errors"]["count"], 1)

    def test_strict(self):
        page = self.page("--strict", input=CALM + [box("a", 9, 9, 10, 10)], status=2)
        self.assertTrue(page.run["strict"])
        self.assertIn("[repeated-id]", page.notes("warnings")[0][2])

    def test_baseline(self):
        self.satcheck("-o", "known", input=CLASH, status=1)
        page = self.page("--baseline", "known", input=CLASH, status=0)
        self.assertEqual((page.run["known"], page.entries), (1, []))

    @needs("expat")
    def test_what_a_reader_left_out(self):
        game = "--rules", DATA / "game/gate.json", DATA / "game"
        page, lines = self.page(*game), self.satcheck("--inspect", "-f", "text", *game, status=0).out
        self.assertEqual([text for _, _, text in page.notes("leftOut")], re.findall(r"left out +(.*)", lines))
        self.assertTrue(page.notes("leftOut"))


class Safety(PageCase):
    def test_text_stays_text(self):
        plain = self.page(input=CLASH)
        for text in "</script><script>alert(1)</script>", "<!--<script>", "</title></style><img src=x>", "\u202e\"'&\0":
            page = self.page(input=[{**each, "id": text + each["id"], "layer": text, "name": text} for each in CLASH])
            self.assertEqual((page.tags, page.ids()), (plain.tags, [text + "a", text + "b"]))

    def test_bytes_that_are_not_utf8(self):
        page = self.page(input=b"id,xmin,ymin,xmax,ymax\ncaf\xe9,0,0,2,2\nb,1,1,3,3\n")
        self.assertEqual(page.ids(), ["caf\u00e9", "b"])

    def test_nothing_is_fetched(self):
        tags = self.page(input=CLASH).tags
        [policy] = [more["content"] for _, more in tags if more.get("http-equiv") == "Content-Security-Policy"]
        self.assertTrue(policy.startswith("default-src 'none';"))
        self.assertEqual([more[key] for _, more in tags for key in ("src", "href") if key in more], ["data:,"])

    def test_a_page_among_the_inputs(self):
        self.write("levels/one.jsonl", CLASH)
        for name in ["page.html", "page.json"] * 2:
            self.assertEqual(self.satcheck("--report", "html:levels/" + name, "levels", status=1).err, "")
        self.satcheck("levels/page.html", status=2)


class Size(PageCase):
    def test_a_stream_keeps_its_worst(self):
        depths = random.Random(1).sample(range(1, 25001), 25000)
        pairs = [{"id": str(depth), "a": box("a", 0, 0, 1e6, 1e6), "b": box("b", 1e6 - depth, 0, 2e6, 1e6)}
                 for depth in depths]
        texts = [self.satcheck("-f", "html", "-j", threads, input=pairs, status=1).out for threads in (1, 3)]
        self.assertTrue(texts[0] == texts[1])
        page = Page(texts[0])
        self.assertEqual([int(page.scenes[entry["scene"]]["id"]) for entry in page.entries],
                         list(range(25000, 15000, -1)))
        self.assertEqual((page.run["findings"], page.run["faultyScenesLeftOut"]), (25000, 15000))

    def test_a_large_scene_keeps_the_shapes_around_its_findings(self):
        name = "n" * 4000
        row = [box(str(x), x, 0, x + 0.5, 1, name=name) for x in range(4500)]
        text = self.satcheck("-f", "html", input=row + [box("odd", 4400.25, 0, 4400.75, 1)], status=1).out
        page = Page(text)
        kept = page.ids()
        self.assertEqual(kept, [*map(str, range(4501 - len(kept), 4500)), "odd"])
        self.assertEqual(page.scenes[0]["shapesLeftOut"], 4501 - len(kept))
        self.assertTrue(14e6 < len(text) < 15e6)

    def test_clean_scenes_and_messages_are_counted_past_their_limits(self):
        page = self.page(input=[{"shapes": CALM}] * 230 + [{"shapes": [{"type": "circle"}] * 600}], status=2)
        self.assertEqual((len(page.scenes), page.run["otherScenesLeftOut"]), (200, 30))
        self.assertEqual((len(page.notes("errors")), page.data["errors"]["count"]), (500, 600))

    def test_a_long_outline_stays_exact_around_its_finding(self):
        count = 700_000
        coast = [[x, x % 2] for x in range(count)]
        page = self.page(input=[{"type": "polyline", "vertices": coast}, {"center": [300_000, 0], "radius": 0.25}])
        [scene] = page.scenes
        numbers = unpacked(scene["numbers"], "d")[:-2]
        kept = set(zip(numbers[::2], numbers[1::2]))
        self.assertEqual((scene["shapesReduced"], scene["rows"][0][1]), (1, [["chain", 0, len(kept)]]))
        self.assertTrue({(x, x % 2) for x in range(290_000, 310_000)} < kept < set(map(tuple, coast)))
        self.assertTrue(len(kept) < count / 3 and min(kept)[0] == 0 and max(kept)[0] > 0.999 * count)

    def strips(self, triangles, nodes):
        """A glTF file whose nodes each place a strip that runs along x, two triangles to a unit."""
        points = b"".join(struct.pack("<3f", i // 2, i % 2, 0) for i in range(triangles + 2))
        return self.write("strips.gltf", {
            "asset": {"version": "2.0"}, "scenes": [{"nodes": list(range(len(nodes)))}],
            "nodes": [{"mesh": 0, **node} for node in nodes],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": triangles + 2, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": len(points)}],
            "buffers": [{"byteLength": len(points), "uri": self.write("strip.bin", points)}]})

    def test_instances_past_the_budget_become_boxes(self):
        nodes = [{"name": str(i), "translation": [0, 0, 5 * i]} for i in range(249)]
        nodes.append({"name": "odd", "translation": [9990.5, 0.5, 1239.5], "rotation": [0.6, 0, 0, 0.8]})
        page = self.page(self.strips(20_000, nodes))
        [scene] = page.scenes
        self.assertEqual([row[2] for row in scene["rows"] if row[1] == [["extent", 0]]], list(map(str, range(50))))
        self.assertEqual((scene["shapesReduced"], len(page.data["meshes"]), scene["up"]), (50, 1, "y"))

    def test_a_large_mesh_stays_exact_around_its_finding(self):
        self.write("probe", [{"center": [100_000, 0.5, 0], "radius": 0.25}])
        page = self.page("--against", self.strips(1_000_002, [{}]), "probe")
        [mesh] = page.data["meshes"]
        vertices, corners = unpacked(mesh["vertices"], "d"), unpacked(mesh["triangles"], "I")
        starts = [min(vertices[3 * k] for k in corners[i:i + 3]) for i in range(0, len(corners), 3)]
        self.assertEqual(sorted(x for x in starts if 90_000 <= x < 110_000), sorted([*range(90_000, 110_000)] * 2))
        self.assertTrue(len(starts) < 340_000 and page.entries[0]["isRough"])
