"""Input past a limit is refused by name, within a gigabyte, and the manual states each limit."""
import os
import re
import resource
import zlib

from harness import ROOT, Case, box, needs


def cap_memory():
    if not os.environ.get("SATCHECK_SANITIZED"):
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


class Limits(Case):
    def refused(self, content):
        self.assertIn("limit", self.satcheck("-j2", input=content, status=2, preexec_fn=cap_memory).err.split(";")[0])

    def test_each_kind(self):
        for content in ["[" * 100000, '{"x":' * 100000, "GEOMETRYCOLLECTION(" * 1000, [box("x" * 5000, 0, 0, 1, 1)],
                        [box("big", 0, 0, 1e31, 1)], [box("tiny", 0, 0, 1e-31, 1e-31)],
                        '{"vertices":[' + "[0,0]," * 4000001 + "[0,0]]}", "id,x,y\n" + "1," * 100001]:
            with self.subTest(str(content)[:30]):
                self.refused(content)

    @needs("zlib")
    def test_endless_records_and_files(self):
        spaces = zlib.compressobj(1, wbits=31)
        member = spaces.compress(b"x" * (1 << 24)) + spaces.flush()
        for head in (b'{"id":"', b"0\nSECTION\n999\n"):
            start = zlib.compressobj(wbits=31)
            self.refused(start.compress(head) + start.flush() + member * 40)

    def test_the_manual_has_the_figures(self):
        manual = (ROOT / "man/satcheck.1.md").read_text().split("# LIMITS")[1].split("\n# ")[0]
        limits = re.findall(r"LIMIT_\w+ (?:= )?([\de-]+)(?: << (\d+))?", (ROOT / "src/base/limits.h").read_text())
        self.assertGreater(len(limits), 15)
        for number, shift in limits:
            figure = number if "e" in number else f"{int(number) << int(shift or 0):,}"
            self.assertIn(f" {number} MiB" if shift == "20" else f" {figure} ", manual)
