"""Wavefront OBJ."""
import re
import unittest

from harness import Case
from mesh_support import cube, obj, prism

PARTS = [("o base plate", cube(0)), ("o pin", cube(3.5, 1, 1, 2))]
TEXT = obj(PARTS)


def regrouped(text, first):
    """With the lines that start so moved to the front."""
    return "".join(sorted(text.splitlines(True), key=lambda line: not line.startswith(first)))


class Obj(Case):
    def assertClash(self, content, status=1, says=r"\A\Z"):
        run = self.satcheck(input=content, status=status)
        self.assertEqual(run.verdicts, [("base plate", "pin", "overlap")])
        self.assertClose(run.lines[0]["depth"], 0.5, 1e-6)
        self.assertRegex(run.err, says)

    def ids(self, content, *arguments):
        return [shape["id"] for shape in self.satcheck("--dump", *arguments, input=content, status=0).shapes]

    def test_as_it_is_written(self):
        forms = [TEXT, obj(PARTS, back=True), obj(PARTS, corner="{}/1"), obj(PARTS, corner="{}//-1", back=True),
                 obj(PARTS, corner="{:09}/2/3"), obj(PARTS, "{:+E}".format), TEXT.replace("3.5", "3,5"),
                 regrouped(TEXT, "v"), regrouped(TEXT, ("o", "f")), TEXT.replace("\n", " \r\n"), TEXT.rstrip(),
                 TEXT.replace("\n", "\r"), "\ufeff" + TEXT, TEXT.encode("utf-16"), TEXT.replace("\nv ", "\n\tv\t "),
                 re.sub(r"(v .*)", r"\1 0.5", TEXT), re.sub(r"(v .*)", r"\1 1 0.2 0.2", TEXT),
                 re.sub(r"([vf] \S+)", "\\1 \\\\\n", TEXT), re.sub(r"([vf] \S+) ", "\\1\\\\\r\n", TEXT),
                 TEXT.replace("\n", " # note\n"), "# from C:\\parts\\\n" + TEXT, "# long\n" * 5000 + TEXT,
                 "mtllib a b.mtl\n" + TEXT.replace("\nf 1", "\nvn 0 0 1\nvt 0 0\ns off\nusemtl x\ng side\nf 1")]
        for number, content in enumerate(forms):
            with self.subTest(number):
                self.assertClash(content)

    def test_a_concave_face_keeps_its_outline(self):
        ring = [(0, 0), (6, 0), (6, 1), (1, 1), (1, 6), (0, 6)]
        for start in range(6):
            parts = [("o bracket", prism(ring[start:] + ring[:start], 2)), ("o nut", cube(2, 2, -1, 3))]
            self.assertClose(self.satcheck("--strict", "--all", input=obj(parts), status=0).lines[0]["distance"], 1)

    def test_objects_may_share_vertices(self):
        shared = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nv 0 0 -1\n" + "".join(
            f"o {name}\nf 1 2 3\nf 1 2 {tip}\nf 2 3 {tip}\nf 3 1 {tip}\n" for name, tip in (("up", 4), ("down", 5)))
        self.assertEqual(self.satcheck("--strict", input=shared, status=(0, 1)).verdicts, [("up", "down", "touch")])

    def test_groups_are_parts_unless_they_are_patches(self):
        a, b = cube(0), cube(9)
        self.assertEqual(self.ids(obj([("g left arm", a), ("g right", b)])), ["left arm", "right"])
        self.assertEqual(self.ids(obj([("g a", a[:2]), ("g b", b), ("g a", a[2:])]), "--strict"), ["a", "b"])
        self.assertEqual(self.ids(obj([("g floor", a[:1]), ("g wall", a[2:3])])), ["floor", "wall"])
        patches = [(f"g face{i}", [face]) for i, face in enumerate(a + b)]
        self.assertEqual(self.ids(obj(patches), "--strict"), ["stdin/1", "stdin/2"])
        self.assertEqual(self.ids(obj(patches), "--strict", "--merge"), ["stdin"])
        self.assertEqual(self.ids(obj([("g pin", cube(20))] + patches), "--strict"), ["pin", "stdin/2", "stdin/3"])
        self.assertEqual(self.ids(obj(patches + [("o pin", cube(20))]), "--strict"), ["stdin/1", "stdin/2", "pin"])
        self.assertEqual(self.ids("o jig\n" + obj([("g a", a), ("g b", b)])), ["a", "b"])
        self.assertEqual(self.ids("o jig\n" + obj([("g a", a), ("g b", b)]), "--parts", "object"), ["jig"])
        self.assertEqual(self.ids(obj([("o jig\ng a", a), ("g b", b), ("o pin", cube(20))])), ["jig", "pin"])

    def test_groups_of_one_name_may_be_several_parts(self):
        a, b, far = cube(0), cube(3, 1, 1), ("g far", cube(30))
        chair = a + cube(1, 1, -3, 3.5)
        for groups in [a, b], [a[:2], a[2:], b[:3], b[3:]], [a[:2] + b[:2], a[2:] + b[2:]], [chair, b]:
            for top in "", "o all\n":
                with self.subTest(groups=groups, top=top):
                    run = self.satcheck("--strict", input=top + obj([far] + [("g Body1", each) for each in groups]),
                                        status=1)
                    self.assertEqual(run.verdicts, [("Body1", "Body1#2", "overlap")])
        cavity = [face[::-1] for face in cube(1, 1, 1, 2)]
        self.assertEqual(self.ids(obj([("g a", a), far, ("g a", cavity)])), ["a", "far"])
        self.assertEqual(self.ids(obj([("g a", a[:1]), far, ("g a", a[2:3])])), ["a", "far"])

    def test_objects_that_are_the_faces_of_a_group(self):
        parts = [(f"g Part {n}\n" * (i == 0) + f"o mesh{6 * n + i}", [face])
                 for n in range(2) for i, face in enumerate(cube(9 * n))]
        self.assertEqual(self.ids(obj(parts), "--strict"), ["Part 0", "Part 1"])

    def test_the_group_selector(self):
        text = obj([("o a\ng steel m3", cube(0)), ("o b\ng steel top", cube(9)[:1]), ("g steel rest", cube(9)[1:]),
                    ("o c\ng default", cube(20))])
        self.assertEqual(self.ids(text, "--only", "group:steel"), ["a", "b"])
        self.assertEqual(self.ids(text, "--only", "group:m3"), ["a"])
        self.assertEqual(self.ids("o jig\n" + obj([("g a", cube(0)), ("g b", cube(9))]), "--only", "group:b"), ["b"])

    def test_what_is_not_a_face_is_named(self):
        for line, what in [("l 1 2", "lines"), ("p 1", "points"), ("curv 0 1 1 2", "curves and surfaces"),
                           ("surf 0 1 0 1 1 2 3 4", "curves and surfaces"), ("call b.obj", "calls"),
                           ("=======", "unknown statements"), ("o last\nv 0 0 0", "vertices with no faces"),
                           ("v 0 0 0\ng last", "vertices with no faces")]:
            with self.subTest(line):
                self.assertClash(TEXT + line + "\n", says=r":3[12]: warning: .*\[left-out\]")
                account, = self.satcheck("--inspect", input=TEXT + line + "\n", status=0).lines
                self.assertEqual([entry["what"] for entry in account["left_out"]], [what])

    def test_a_fault_costs_its_object(self):
        for lines, says in [("f 1 2 99", "uses vertex 99, but the file has 16"), ("f 1 2 0", "counts from 1"),
                            ("f 1 2 4294967297", "or more"), ("f -1 -2 -17", "counts back past"),
                            ("f -1 -2 -99999999999", "counts back past"), ("f 1 2", "fewer than three"),
                            ("f 1 2 3.5", "not the number"), ("v 1 nan 1\nf 1 2 -1", "three finite"),
                            ("v 1 1\nf 1 2 -1", "three finite"), ("v 1,2,3\nf 1 2 -1", "three finite"),
                            ("f 1 2 3\0", "NUL")]:
            with self.subTest(lines):
                self.assertClash("#\n" * 600 + f"{TEXT}o bad\n{lines}\n", 2, f":632: error: shape 'bad': .*{says}")
        self.assertClash(obj([("o bad", cube(0))], back=True) + "f 1 2 99\n" + obj(PARTS, back=True), 2, ":16: error")

    def test_a_cut_file(self):
        self.assertClash(TEXT + "o more\nf 1 2", 2, "cut off")
        self.assertIn("no faces", self.satcheck(input="v 0 0 0\nv 1 0 0\n", status=2).err)

    def test_tables_are_not_taken_for_it(self):
        for table in "id x y r\nv 0 0 1\nf 9 9 1\n", "g x y r\n1 0 0 1\n2 9 9 1\n", "o,x,y,r\n1,0,0,1\n2,9,9,1\n":
            self.assertEqual(self.satcheck("--inspect", input=table, status=(0, 2)).lines[0]["format"], "csv")

    def test_too_many_triangles(self):
        face = "f" + " 1" * 3500000 + "\n"
        self.assertClash(TEXT + "o huge\nf 0\n" + face * 6, 2, "more triangles than the limit of 20000000")

    def test_many_chunks(self):
        parts = [(f"o c{i}", cube(3 * i, i % 2, i % 2)) for i in range(1500)]
        text = obj(parts, "{:.12f}".format)
        forms = text, obj(parts, "{:.12f}".format, back=True), regrouped(text, ("o", "f")), text.replace("o c", "g c")
        for number, content in enumerate(forms):
            with self.subTest(number):
                run = self.satcheck("--strict", "--brief", "-j3", input=content.replace("0 ", "0 \\\n"), status=1)
                self.assertEqual(run.verdicts, [(f"c{i}", f"c{i + 1}", "overlap") for i in range(1499)])


if __name__ == "__main__":
    unittest.main()
