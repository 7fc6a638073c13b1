"""What all mesh files share: which parts are shapes, their ids, open meshes, and the rounding of coordinates."""
import gzip
import random
import struct
import unittest

from gltf_support import Gltf
from harness import CORPUS, Case, needs, needs_corpus
from mesh_support import binary_stl, cube, cuboid, obj, prism, text_stl, triangles, turned
from model_support import volume

TWO_SHELLS = cube(0) + cube(3, 1, 1)


def as_float(value):
    return struct.unpack("f", struct.pack("f", value))[0]


class Parts(Case):
    def ids(self, *arguments, **options):
        return [shape["id"] for shape in self.satcheck("--dump", *arguments, status=0, **options).shapes]

    def test_a_lone_object_is_split_into_its_shells(self):
        self.assertEqual(self.ids(self.write("cad/pair.v2.stl", binary_stl(TWO_SHELLS))), ["pair.v2/1", "pair.v2/2"])
        self.assertEqual(self.ids(self.write("a.stl", text_stl([("jig", TWO_SHELLS)]))), ["jig/1", "jig/2"])
        self.assertEqual(self.ids(input=obj([("", TWO_SHELLS)])), ["stdin/1", "stdin/2"])
        self.assertEqual(self.ids(self.write("one.stl", binary_stl(cube(0)))), ["one"])

    def test_a_cavity_stays_with_its_solid(self):
        hollow = cube(0, side=9) + [face[::-1] for face in cube(1, 1, 1, 7)]
        run = self.satcheck("--all", self.write("a.stl", binary_stl(hollow + cube(3, 3, 3, 2))), status=0)
        self.assertEqual(run.verdicts, [("a/1", "a/2", "separate")])
        self.assertClose(run.lines[0]["distance"], 2)

    def test_a_flipped_face_makes_no_cavity(self):
        def flipped(solid, *faces):
            return [face[::-1] if i in faces else face for i, face in enumerate(solid)]
        outer, inner = cube(0), cube(1, 1, 1, 2)
        for face in 0, 3:
            for solid in flipped(outer, face) + inner, outer + flipped(inner, face):
                for whole in solid, flipped(solid, *range(12)):
                    run = self.satcheck("--strict", input=binary_stl(whole), status=1)
                    self.assertEqual(run.verdicts, [("stdin/1", "stdin/2", "overlap")])
            self.assertEqual(self.ids(input=binary_stl(outer + flipped(flipped(inner, face), *range(6)))), ["stdin"])

    def test_files_that_are_checked_together_are_one_shape_each(self):
        self.write("jig.stl", text_stl([("OpenSCAD_Model", TWO_SHELLS)]))
        self.write("pin.stl", text_stl([("OpenSCAD_Model", cube(5, 2, 2, 1) + cube(20))]))
        self.assertEqual(self.satcheck("--merge", "jig.stl", "pin.stl", status=1).verdicts, [("jig", "pin", "overlap")])
        self.assertEqual(self.satcheck("--against", "jig.stl", "pin.stl", status=1).verdicts,
                         [("pin", "jig", "overlap")])
        self.assertEqual(len(self.ids("--merge", "--parts", "shell", "jig.stl")), 2)

    def test_a_folder_of_single_parts_needs_merge(self):
        self.write("parts/a.stl", binary_stl(cube(0)))
        self.write("parts/b.obj", obj([("o b", cube(1))]))
        self.assertRegex(self.satcheck("--strict", "parts", status=2).err, r"--merge.*\[nothing-checked\]")
        self.satcheck("--merge", "parts", status=1)
        self.satcheck("--strict", "parts/a.stl", status=0)
        self.satcheck("--strict", "--bounds", "50x50x50", "parts", status=0)

    def test_an_assembly_does_not_hide_the_single_parts_beside_it(self):
        self.write("parts/bolts.stl", binary_stl(cube(0) + cube(9)))
        self.write("parts/frame.stl", binary_stl(cube(1)))
        self.assertRegex(self.satcheck("--strict", "parts", status=2).err,
                         r"frame.stl: warning: it has one part.*--merge.*\[nothing-checked\]")
        self.write("parts/lid.obj", obj([("o lid", cube(2))]))
        self.assertRegex(self.satcheck("parts", status=0).err, r"\A.*frame.stl: warning: 2 files, such as this.*\n\Z")
        far = self.write("far.stl", binary_stl(cube(40)))
        for options in ["--allow-empty"], ["--bounds", "50x50x50"], ["--against", far], ["--dump"], ["--inspect"]:
            self.satcheck("--strict", *options, "parts", status=0)
        self.satcheck("--strict", "--merge", "parts", status=1)

    def test_a_single_part_is_only_missed_by_other_solids(self):
        part = self.write("part.stl", binary_stl(cube(0)))
        flat = self.write("flat.json", '{"center":[0,0],"radius":1}')
        ball = self.write("ball.json", '{"center":[0,0,0],"radius":1}')
        pair = self.write("pair.stl", binary_stl(cube(0) + cube(9)))
        for files in (part, flat), (ball, pair), (pair, pair):
            self.satcheck("--strict", *files, status=0)
        self.assertRegex(self.satcheck(ball, part, status=0).err, r"part.stl: warning.*\[nothing-checked\]")

    def test_the_option(self):
        self.write("a.obj", obj([("o jig", TWO_SHELLS), ("o pin", cube(20))]))
        self.assertEqual(self.ids("a.obj"), ["jig", "pin"])
        self.assertEqual(self.ids("--merge", "a.obj"), ["jig", "pin"])
        self.assertEqual(self.ids("--parts", "shell", "a.obj"), ["jig/1", "jig/2", "pin"])
        self.assertEqual(self.ids("--parts", "file", "a.obj"), ["a"])
        self.assertEqual(self.ids("--parts", "object", input=obj([("o jig", TWO_SHELLS)])), ["jig"])
        self.assertIn("file or object or shell", self.satcheck("--parts", "body", status=2).err)

    def test_ids_are_distinct(self):
        names = ["bolt", "bolt", "bolt#2", "", "bolt"]
        self.write("a.stl", text_stl([(name, cube(9 * i)) for i, name in enumerate(names)]))
        self.assertEqual(self.ids("--strict", "a.stl"), ["bolt", "bolt#3", "bolt#2", "a/4", "bolt#4"])
        self.assertEqual(self.ids("--only", "name:bolt", "a.stl"), ["bolt", "bolt#3", "bolt#4"])

    def test_merged_files_may_share_names(self):
        a = self.write("a.obj", obj([("o Body", cube(0)), ("o lid", cube(9))]))
        b = self.write("b.stl", text_stl([("Body", cube(1)), ("pin", cube(20))]))
        c = self.write("c.glb", Gltf(*({"mesh": 0, "name": "Body", "translation": [x, 0, 0]} for x in (30, 40))).glb())
        self.assertEqual(self.satcheck("--strict", "--merge", a, b, status=1).verdicts, [("Body", "Body#2", "overlap")])
        self.assertEqual(self.ids("--strict", "--merge", "--only", "name:Body", a, b, c),
                         ["Body", "Body#3", "Body#4", "Body#2"])
        parts = [self.write(f"{x}/part.stl", text_stl([("ascii", cube(x))])) for x in (0, 9)]
        self.assertEqual(self.ids("--strict", "--merge", *parts), ["part", "part#2"])
        self.assertEqual(self.ids("--strict", "--merge", "--parts", "object", *parts), ["ascii", "ascii#2"])
        typed = self.write("d.json", '{"id":"Body","center":[90,0,0],"radius":1}')
        for files in (a, b, typed), (typed, a, b):
            self.assertIn("[repeated-id]", self.satcheck("--merge", *files, status=1).err)

    def test_a_sentence_does_not_say_a_repeated_name_twice(self):
        self.write("a.stl", text_stl([("bolt", cube(0)), ("bolt", cube(1))]))
        self.assertIn(" bolt overlaps bolt#2 by ", self.satcheck("-f", "text", "a.stl", status=1).out)

    def test_scraps_of_a_surface_stay_together(self):
        petals = [[(0, 0, 9), (i + 1, 1, 9), (i + 1, 1, 10)] for i in range(5)]
        run = self.satcheck("--dump", self.write("a.stl", binary_stl(petals + cube(0) + cube(9)[1:])), status=0)
        self.assertEqual(sorted(len(shape["faces"]) for shape in run.shapes), [5, 10, 12])

    def test_two_open_parts_still_clash(self):
        run = self.satcheck(self.write("a.stl", binary_stl(cube(0)[1:] + cube(3, 1, 1)[1:])), status=1)
        self.assertEqual([verdict[:2] for verdict in run.verdicts], [("a/1", "a/2")])

    def test_open_meshes_get_one_warning(self):
        self.write("a.obj", obj([("o whole", cube(0)), ("o tray", cube(9)[1:]), ("o lid", cube(20)[:1])]))
        self.assertRegex(self.satcheck("a.obj", status=0).err,
                         r"\A[^\n]*a.obj:16: warning: 2 meshes, such as 'tray', are open[^\n]*\[open-mesh\]\n\Z")
        self.assertIn("a mesh, 'lid', is open", self.satcheck("--exclude", "id:tray", "a.obj", status=0).err)
        self.satcheck("--strict", "--only", "id:whole", "a.obj", status=0)
        sheet = {"id": "sheet", "type": "mesh", "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "faces": [[0, 1, 2]]}
        self.assertIn("'sheet', is open", self.satcheck("--strict", input=[sheet], status=2).err)

    @needs("zlib")
    def test_a_directory_and_gzip(self):
        self.write("cad/a.STL", binary_stl(cube(0)))
        self.write("cad/b.stl.gz", gzip.compress(binary_stl(cube(3, 1, 1))))
        self.write("cad/c.obj.gz", gzip.compress(obj([("o Cube", cube(6, 2, 2))]).encode()))
        self.write("cad/c.mtl", "newmtl steel\n")
        for name, start in ("msvc", b"\x64\x86"), ("large", b"\0\0\xff\xff"), ("gcc", b"\x7fELF"):
            self.write(f"cad/build/{name}.obj", start + bytes(range(200)))
        run = self.satcheck("--strict", "--merge", "cad", status=1)
        self.assertEqual(run.verdicts, [("a", "b", "overlap"), ("b", "c", "overlap")])


def backs(solid):
    return [face[::-1] for face in solid]


def each_with_its_back(solid):
    return [side for face in solid for side in (face, face[::-1])]


class Surplus(Case):
    def spellings(self, solid):
        """As it is, and turned; as STL, which shares no vertices, and as OBJ."""
        for faces in solid, turned(solid, (1, 2), (30, 20, 10)):
            yield from (binary_stl(faces), text_stl([("", faces)], "{:e}".format), obj([("", faces)], "{:.6f}".format))

    def test_a_triangle_with_no_area_opens_nothing(self):
        needles = [[(0, 0, 0), (1, 0, 0), (4, 0, 0)], [(0, 0, 0), (-1, -1, -1), (-3, -3, -3)],
                   [(1, 1, 1), (2, 2, 1), (3, 3, 1)], [(9, 0, 0), (9, 1, 0), (9, 3, 0)], [(9, 9, 9)] * 3]
        for strays in *([needle] for needle in needles), needles, needles + backs(needles):
            for solid in cube(0) + strays, strays + cube(0):
                for number, content in enumerate(self.spellings(solid)):
                    with self.subTest(strays=strays, number=number):
                        shape, = self.satcheck("--strict", "--dump", input=content, status=0).shapes
                        self.assertClose(volume(shape), 64, 1e-3)

    def test_a_needle_leaves_the_result_of_the_clean_file(self):
        clean, stray = (self.satcheck(input=obj([("o a", cube(0) + more), ("o b", cube(3, 1, 1))]), status=1)
                        for more in ([], [[(9, 0, 0), (9, 1, 0), (9, 3, 0)]]))
        self.assertEqual((stray.lines, stray.err), (clean.lines, clean.err))

    def test_a_sliver_or_a_lone_needle_is_still_a_surface(self):
        for solid in cube(0) + [[(9, 0, 0), (9, 1, 0.001), (9, 30, 0)]], [[(9, 0, 0), (9, 1, 0), (9, 3, 0)]]:
            self.assertIn("[open-mesh]", self.satcheck(input=binary_stl(solid), status=0).err)

    def test_a_double_sided_shell_is_one_solid(self):
        hollow = cube(0, side=9) + backs(cube(1, 1, 1, 7))
        bent = [[(x, y, z + (x + y == 8)) if z else (x, y, z) for x, y, z in face] for face in cube(0)]
        for solid in cube(0), triangles(cube(0)), hollow, triangles(hollow), triangles(bent):
            expected = volume(self.satcheck("--dump", input=binary_stl(solid), status=0).shapes[0])
            for both in solid + backs(solid), backs(solid) + solid, each_with_its_back(solid):
                for number, content in enumerate(self.spellings(both)):
                    with self.subTest(faces=both, number=number):
                        shape, = self.satcheck("--strict", "--dump", input=content, status=0).shapes
                        self.assertClose(volume(shape), expected, 1e-2)

    def test_double_sided_shells_still_clash(self):
        block = cube(0) + backs(cube(0))
        for other in cube(3, 1, 1), cube(3, 1, 1) + backs(cube(3, 1, 1)), cube(1, 1, 1, 2), block, cube(0):
            run = self.satcheck("--strict", input=binary_stl(block + other), status=1)
            self.assertEqual(run.verdicts, [("stdin/1", "stdin/2", "overlap")])
        run = self.satcheck(input=obj([("o a", cube(0)), ("o b", backs(cube(0)))]), status=1)
        self.assertEqual(run.verdicts, [("a", "b", "overlap")])

    def test_a_part_within_a_double_sided_shell_is_found_whichever_side_is_first(self):
        fronts, chance = triangles(cube(0)), random.Random(1)
        for both in fronts + backs(fronts), backs(fronts) + fronts, *(chance.sample(fronts + backs(fronts), 24)
                                                                      for _ in range(8)):
            with self.subTest(faces=both):
                run = self.satcheck("--strict", input=binary_stl(both + cube(1, 1, 1, 2)), status=1)
                self.assertEqual(run.verdicts, [("stdin/1", "stdin/2", "overlap")])

    def test_double_sided_solids_that_mate_are_those_of_the_clean_file(self):
        block = [face for x in range(27) for face in cube(4 * (x % 3), 4 * (x // 3 % 3), 4 * (x // 9))]
        for solid, count in (block, 27), (cube(0) + cube(4, 4), 2), (cube(0) + cube(4), 2):
            for faces in solid, triangles(solid), backs(solid):
                for number, content in enumerate(self.spellings(each_with_its_back(faces))):
                    with self.subTest(count=count, faces=len(faces), number=number):
                        shapes = self.satcheck("--strict", "--dump", input=content, status=0).shapes
                        self.assertClose([volume(shape) for shape in shapes], [64] * count, 1e-2)
                        self.satcheck("--strict", "--allow-touch", input=content, status=0)

    def test_a_thin_solid_is_not_two_sides_of_a_face(self):
        a, b, c, d = (0, 0, 0), (60, 0, 0), (60, 60, 2 ** -8), (0, 60, 0)
        wedge = binary_stl([[a, b, c], [a, c, d], [b, a, d], [b, d, c]])
        run = self.satcheck("--strict", "--dump", input=wedge, status=0)
        self.assertClose(volume(run.shapes[0]), 600 * 2 ** -8)

    def test_what_is_dropped_is_in_the_account(self):
        needle = [[(9, 0, 0), (9, 1, 0), (9, 3, 0)]]
        for solid, count in (cube(0), 0), (cube(0) + backs(cube(0)), 1), (cube(0) + needle, 1), \
                (each_with_its_back(cube(0)), 1):
            run = self.satcheck("--inspect", "-f", "text", input=binary_stl(solid), status=0)
            self.assertEqual(run.out.count("harmless  meshes with back sides"), count)

    def test_cores_that_fill_their_cavities_stay(self):
        solid = cube(0, side=9)
        for core in cube(1, 1, 1, 7), cube(2, 2, 2, 5):
            solid += backs(core) + core
        run = self.satcheck("--dump", input=binary_stl(solid), status=0)
        self.assertClose([volume(shape) for shape in run.shapes], [729 - 343, 343 - 125, 125])


class Units(Case):
    def glb(self, at, side, name="a.glb"):
        return self.write(name, Gltf({"mesh": 0, "translation": [at, 0, 0], "scale": [side] * 3}).glb())

    def warnings(self, *arguments):
        return self.satcheck(*arguments, status=(0, 1)).err.count("[mixed-units]")

    def test_millimetres_beside_metres(self):
        for glb, stl in [((0.03, 0.04), (60, 40)), ((0, 0.04), (0, 40)), ((0, 2), (500, 20)), ((0, 0.01), (0, 900)),
                         ((0.2, 0.01), (0, 10)), ((0, 0.04), (3000, 40))]:
            solid = cube(stl[0], side=stl[1])
            a = self.glb(*glb)
            for b in self.write("b.stl", binary_stl(solid)), self.write("b.obj", obj([("o b", solid)])):
                for options in ("--merge", a, b), ("--merge", b, a), ("--against", a, b), ("--against", b, a), \
                        ("--within", b, a):
                    with self.subTest(glb=glb, stl=stl, options=options):
                        self.assertEqual(self.warnings(*options), 1)
        self.assertRegex(self.satcheck("--strict", "--merge", a, b, status=2).err,
                         r"b.obj: warning: .* 69.3 across it seems to be in mm.*a.glb, which is in m,.*--unit m ")
        self.assertEqual(self.warnings("--unit", "m", "--merge", a, b), 0)
        self.assertEqual(self.warnings(a, b), 0)

    def test_one_unit_is_not_doubted(self):
        for glb, stl in [((0.03, 0.04), (0.1, 0.04)), ((30, 40), (80, 40)), ((0, 200), (50, 1)), ((50, 1), (0, 200)),
                         ((0, 1), (100, 1)), ((0, 0.1), (0, 2))]:
            a, b = self.glb(*glb), self.write("b.stl", binary_stl(cube(stl[0], side=stl[1])))
            for options in ("--merge", a, b), ("--against", a, b), ("--against", b, a):
                with self.subTest(glb=glb, stl=stl, options=options):
                    self.assertEqual(self.warnings(*options), 0)

    def test_several_files(self):
        stls = [self.write(f"{i}.stl", binary_stl(cube(50 * i, side=40))) for i in range(3)]
        glbs = [self.glb(0.05 * i, 0.04, f"{i}.glb") for i in range(3)]
        self.assertEqual(self.warnings("--merge", *stls, *glbs), 1)
        self.assertEqual(self.warnings("--against", stls[0], *glbs), 1)
        self.assertEqual(self.warnings("--against", glbs[0], *stls), 3)
        self.assertEqual(self.warnings("--merge", glbs[0], stls[0], self.glb(0, 100)), 0)


class Rounding(Case):
    SPELLINGS = ["{:.6f}".format, "{:.4f}".format, "{:e}".format, "{:g}".format, lambda v: str(round(v, 5)),
                 lambda v: f"{as_float(v):.9g}", lambda v: repr(as_float(v)), lambda v: f"{as_float(v):.6f}", repr,
                 lambda v: f"{as_float(v):.15g}", lambda v: f"{as_float(v):.16g}"]

    def turned_pairs(self, sink):
        """Blocks on plates, each pair with its own turn and place."""
        rng = random.Random(1)
        for i in range(20):
            angles = [rng.uniform(0, 6) for _ in range(1 + i % 3)]
            shift = (40 * (i % 5), 40 * (i // 5), 0)
            yield f"plate{i}", turned(cuboid((0, 0, 0), (12, 9, 2)), angles, shift)
            yield f"block{i}", turned(cuboid((3, 2, 2 - sink), (8, 6, 7)), angles, shift)

    def test_mating_faces_touch_and_a_slight_clash_does_not(self):
        for sink, status in (0, "touch"), (0.02, "overlap"):
            parts = list(self.turned_pairs(sink))
            files = [obj([("o " + name, solid) for name, solid in parts], spell) for spell in self.SPELLINGS]
            files += [text_stl(parts, "{:e}".format), binary_stl([face for _, solid in parts for face in solid])]
            for number, content in enumerate(files):
                with self.subTest(sink=sink, number=number):
                    run = self.satcheck(input=content, status=(0, 1))
                    self.assertEqual([verdict[2] for verdict in run.verdicts], [status] * 20)

    def test_typed_numbers_are_exact(self):
        ell = [(0, 0), (10.25, 0), (10.25, 1.13), (3.07, 1.13), (3.07, 5.51), (1.11, 5.51), (0, 7.77)]
        inches = [(0, 0), (2.125, 0), (2.125, 0.375), (0.625, 0.375), (0.625, 1.875), (0, 1.875)]
        for solid in cube(0), cube(0.5), cube(0.999), cube(5e6), cube(1000.01), prism(ell, 2), prism(inches, 0.125), \
                cube(0.11275, side=0.01):
            for spell in "{:.10g}".format, "{:.6f}".format:
                with self.subTest(solid[0]):
                    shape, = self.satcheck("--dump", input=obj([("o a", solid)], spell), status=0).shapes
                    self.assertNotIn("uncertainty", shape)

    def test_the_figures(self):
        solid = turned(cube(0), (1, 2), (20, 20, 20))
        half_float = 2 ** -20
        for content, each in [(obj([("", solid)], "{:.10f}".format), 0.5e-10), (binary_stl(solid), half_float),
                              (obj([("", solid)], "{:g}".format), 0.5e-4 + half_float),
                              (obj([("", solid)], "{:.3f}".format), 0.5e-3 + half_float)]:
            shape, = self.satcheck("--dump", input=content, status=0).shapes
            self.assertClose(shape["uncertainty"] / each, 3 ** 0.5, 1e-6)

    def test_floats_far_out_do_not_hide_a_clash(self):
        run = self.satcheck(input=binary_stl(cube(5e6, 5e6, 5e6) + cube(5e6 + 3.5, 5e6 + 1, 5e6 + 1)), status=1)
        self.assertEqual(run.lines[0]["status"], "overlap")

    def test_a_far_shell_does_not_blur_the_near_ones(self):
        solid = cube(0, side=50) + cube(49.99, 1, 1, 40) + turned(cube(0, side=100), (1, 2), (1e6, 0, 0))
        for content in binary_stl(solid), text_stl([("", solid)], "{:e}".format):
            self.assertEqual(self.satcheck(input=content, status=1).verdicts, [("stdin/1", "stdin/2", "overlap")])


@needs_corpus
class Corpus(Case):
    def test_real_files(self):
        line, = self.satcheck("--strict", "--all", CORPUS / "mesh/multibody.stl", status=0).lines
        self.assertClose(line["distance"], 0.50691, 1e-5)
        line, = self.satcheck("--merge", "-c", 1, CORPUS / "mesh/so100_cam_mount", status=1).lines
        self.assertClose(line["distance"], 0.0020, 1e-4)
        run = self.satcheck(CORPUS / "mesh/cornell_box.obj", status=(0, 1))
        self.assertEqual(len(run.verdicts), 10)
        self.assertIn("8 meshes", run.err)


if __name__ == "__main__":
    unittest.main()
