"""STL, as text and binary."""
import math
import re
import struct
import unittest

from harness import Case
from mesh_support import binary_stl, cube, text_stl

TEXT = text_stl([("base plate", cube(0)), ("pin", cube(3.5, 1, 1, 2))])
SOLIDS = cube(0) + cube(3.5, 1, 1, 2)
BINARY = binary_stl(SOLIDS)


class Stl(Case):
    def assertClash(self, content, names=None, status=1, says=""):
        run = self.satcheck(input=content, status=status)
        self.assertEqual(run.verdicts, [(*(names or ("stdin/1", "stdin/2")), "overlap")])
        self.assertClose(run.lines[0]["depth"], 0.5, 1e-6)
        self.assertRegex(run.err, says or r"\A\Z")

    def test_text_as_it_is_written(self):
        forms = [TEXT, TEXT.replace("\n", "\r\n"), TEXT.replace("\n", "\r"), "\ufeff" + TEXT, TEXT.encode("utf-16"),
                 "\n\n  " + TEXT.rstrip(), TEXT.replace("  ", "\t"), TEXT.replace("\n", "\n\n"), TEXT + "\0" * 99,
                 TEXT + "\x1a", TEXT.replace("3.5", "3,5"), TEXT.replace("3.5", "+3.500000E+000"),
                 TEXT.replace("0 0 0\n  outer", "nan -1.#IND00 inf\n  outer"), TEXT.replace(" normal 0 0 0", ""),
                 re.sub(r"endsolid.*", "endsolid", TEXT), re.sub(r"end(\w+)", r"end \1", TEXT),
                 TEXT.replace("plate\nsolid", "platesolid"), TEXT.replace("solid pin", 'solid "pin"'),
                 re.sub(r"\n +", " ", TEXT), TEXT.replace("\n", " "), TEXT.replace("endsolid base plate\n", ""),
                 re.sub(r"solid|facet|normal|outer|loop|vertex|end", lambda word: word[0].upper(), TEXT),
                 TEXT.replace("solid pin\n", "solid pin\n color 1 0 0\n", 1)]
        for number, content in enumerate(forms):
            with self.subTest(number):
                self.assertClash(content, ("base plate", "pin"))

    def test_binary_as_it_is_written(self):
        for number, content in enumerate([
                BINARY, binary_stl(SOLIDS, b"solid part\n"), binary_stl(SOLIDS, b"solid facet normal".ljust(80)),
                binary_stl(SOLIDS, b'{"by": "me"}'), binary_stl(SOLIDS, b"<stl>"), binary_stl(SOLIDS, count=0),
                binary_stl(SOLIDS, normal=(math.nan,) * 3), binary_stl(SOLIDS, normal=(13, 10, 0)) + b"\r\n",
                BINARY + b"endsolid", BINARY + bytes(512)]):
            with self.subTest(number):
                self.assertClash(content)

    def test_a_count_that_disagrees_with_the_size(self):
        self.assertClash(binary_stl(SOLIDS, count=12), says=r"states 12 triangles but holds 24.*\[doubtful-reading\]")
        self.assertClash(binary_stl(SOLIDS, count=36), status=2, says="cut off, with 24 of the 36 triangles")
        self.assertClash(binary_stl(SOLIDS, count=2 ** 32 - 1), status=2, says="limit")
        self.assertClash(BINARY + b"some other data " * 9, says=r"144 bytes after.*\[left-out\]")

    def test_the_whole_parts_of_a_cut_file_are_checked(self):
        self.assertClash(binary_stl(SOLIDS + cube(20))[:-130], status=2, says="cut off")
        more = text_stl([("more", cube(20))])
        for end in 3, 8, 11, 25, 60, more.index("endfacet") + 9, len(more) - 35:
            with self.subTest(more[:end]):
                self.assertClash(TEXT + more[:end], ("base plate", "pin"), 2, "error: the file is cut off")
        self.assertClash(TEXT[:TEXT.rindex("endsolid")], ("base plate", "pin"), says="without 'endsolid'")

    def test_no_start_of_a_file_passes(self):
        for end in 40, 83, 84, 100, 134, 700:
            self.assertIn("cut off", self.satcheck(self.write("a.stl", BINARY[:end]), status=2).err)

    def test_a_fault_costs_its_solid(self):
        bad = text_stl([("bad", cube(1))])
        for old, new, line, says in [("vertex 1 0 4", "vertex 1 nan 4", 5, "a vertex is not three finite"),
                                     ("vertex 1 0 4", "vertex 1 0", 5, "a vertex is not three finite"),
                                     ("vertex 1 0 4", "vertex 1 0 4e99", 5, "a vertex is not three finite"),
                                     ("   vertex 1 0 4\n", "", 6, "a facet does not have three"),
                                     ("endloop", "<<<<<<< HEAD", 7, "this line is not part")]:
            with self.subTest(new):
                self.assertClash(bad.replace(old, new, 1) + TEXT, ("base plate", "pin"), 2,
                                 f":{line}: error: shape 'bad': {says}")
        nan = struct.pack("<12fH", *[math.nan] * 12, 0)
        self.assertClash(binary_stl(SOLIDS, count=25) + nan, status=2, says="triangle 25 has a vertex that is not")

    def test_no_triangles(self):
        for content in "solid a\nendsolid a\n", binary_stl([], b"empty"):
            self.assertIn("no shapes", self.satcheck(self.write("a.stl", content), status=2).err)

    def test_many_chunks(self):
        solids = [(f"c{i}", cube(3 * i, i % 2, i % 2)) for i in range(700)]
        for threads in 1, 3:
            run = self.satcheck("--strict", "--brief", "-j", threads, input=text_stl(solids), status=1)
            self.assertEqual(run.verdicts, [(f"c{i}", f"c{i + 1}", "overlap") for i in range(699)])


if __name__ == "__main__":
    unittest.main()
