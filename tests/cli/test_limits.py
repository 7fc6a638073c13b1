"""Input past a limit is refused by name, within a gigabyte, and the limits are those that the manual states."""
import re
import resource
import zlib

from harness import IS_HEAVY, ROOT, Case, box, needs
from test_dxf import block, circle, drawing, entity, insert, line


def cap_memory():
    if not IS_HEAVY:
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


def stated(what):
    manual = (ROOT / "man/satcheck.1.md").read_text().split("# LIMITS")[1]
    figure = re.search(rf"(?m)^\| {what}[^|]*\| (\S+)", manual)[1].replace(",", "")
    return float(figure) if "e" in figure else int(figure)


def arch(degree):
    knots = [group for knot in [0] * (degree + 1) + [1] * (degree + 1) for group in (40, knot)]
    points = [group for i in range(degree + 1) for group in (10, i, 20, i * (degree - i))]
    return drawing(entity("SPLINE", 71, degree, *knots, *points), line((0, 0), (degree, 0)))


class Limits(Case):
    def refused(self, content, *words):
        said = self.satcheck("-j2", input=content, status=2, preexec_fn=cap_memory).err.split(";")[0]
        for word in "limit", *words:
            self.assertIn(word, said)

    def test_deep_nesting(self):
        for content in "[" * 100000, '{"x":' * 100000, "GEOMETRYCOLLECTION(" * 1000:
            with self.subTest(content[:30]):
                self.refused(content)

    def test_at_a_limit_and_just_past_it(self):
        for what, make in [
            ("Nesting", lambda n: '{"at":[0,0],"note":' + "[" * (n - 1) + "]" * (n - 1) + "}"),
            ("Bytes of an id", lambda n: [box("x" * n, 0, 0, 1, 1)]),
            ("Columns", lambda n: "cx,cy,r\n1,1,1" + "," * (n - 3) + "\n"),
            ("Degree of a spline", arch),
        ]:
            with self.subTest(what):
                self.satcheck(input=make(stated(what)), status=0)
                self.refused(make(stated(what) + 1))
        for what, past in ("Magnitude", 1.001), ("Smallest size", 0.999):
            with self.subTest(what):
                self.satcheck(input=[box("a", 0, 0, stated(what), stated(what))], status=0)
                self.refused([box("a", 0, 0, past * stated(what), past * stated(what))])

    def test_large_limits_are_quoted(self):
        for what, make in [
            ("Corners of one shape", lambda n: '{"vertices":[' + "[0,0]," * n + "[0,0]]}"),
            ("Parts of one multi", lambda n: "MULTIPOINT(" + "0 0," * n + "0 0)"),
            ("Cells of a tile layer", lambda n: {"type": "map", "tilewidth": 1, "tileheight": 1, "tilesets": [
                {"firstgid": 1, "tiles": [{"id": 0, "objectgroup": {"objects": [{"width": 1, "height": 1}]}}]}],
                "layers": [{"type": "tilelayer", "width": n + 1, "height": 1, "data": [1]}]}),
            ("DXF entities", lambda n: drawing(insert("B", 0, 0, 70, n // 1000 + 1, 71, 1000, 44, 3, 45, 3),
                                               blocks=[block("B", circle(0, 0, 1))])),
        ]:
            with self.subTest(what):
                self.refused(make(stated(what)), f"limit of {stated(what)}")

    @needs("zlib")
    def test_endless_records_and_files(self):
        spaces = zlib.compressobj(1, wbits=31)
        member = spaces.compress(b"x" * (1 << 24)) + spaces.flush()
        for what, head in ("One record", b'{"id":"'), ("A file that is read whole", b"0\nSECTION\n999\n"):
            start = zlib.compressobj(wbits=31)
            self.refused(start.compress(head) + start.flush() + member * 40, f" {stated(what)} MiB")
