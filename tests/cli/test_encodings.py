"""--encoding, XML declarations, and what may follow gzip data."""
import gzip
import json

from harness import Case, box, needs, not_under_wine, not_with_musl

NAME = "Стена"
TABLE = f"id,xmin,ymin,xmax,ymax\n{NAME},0,0,1,1\n"


def tmx(declared, body=f'<object id="1" name="{NAME}" x="0" y="0" width="8" height="8"/>'):
    return (f'<?xml version="1.0" encoding={declared}?>\n<map orientation="orthogonal" width="8" height="3" '
            f'tilewidth="16" tileheight="16"><objectgroup name="a">{body}</objectgroup></map>')


class Encodings(Case):
    def label(self, key, content, *options):
        return self.satcheck("--dump", "--strict", *options, self.write("a", content), status=0).shapes[0][key]

    def test_the_option(self):
        for encoding in ["cp1251", "koi8-r", "shift_jis", "gbk", "utf-16", "utf-16be", "utf-32", "utf-8"]:
            for text in [TABLE, json.dumps(box(NAME, 0, 0, 1, 1), ensure_ascii=False)]:
                self.assertEqual(self.label("id", text.encode(encoding), "--encoding", encoding), NAME)

    @not_under_wine("Wine 8 lacks this code page")
    @not_with_musl("musl 1.2.3 misreads them")
    def test_characters_of_four_bytes(self):
        self.assertEqual(self.label("id", TABLE.replace(NAME, "ß壁🧱").encode("gb18030"), "--encoding", "gb18030"), "ß壁🧱")

    def test_a_byte_order_mark_beats_the_option(self):
        for encoding in ["utf-8-sig", "utf-16"]:
            self.assertEqual(self.label("id", TABLE.encode(encoding), "--encoding", "cp1251"), NAME)

    def test_the_wrong_option_is_an_error(self):
        self.assertIn("not UTF-8", self.satcheck("--encoding", "UTF-8", input=TABLE.encode("cp1251"), status=2).err)

    def test_the_option_beats_a_code_page(self):
        groups = [0, "SECTION", 2, "HEADER", 9, "$ACADVER", 1, "AC1015", 9, "$DWGCODEPAGE", 3, "ANSI_1251", 0, "ENDSEC",
                  0, "SECTION", 2, "ENTITIES", 0, "CIRCLE", 8, NAME, 10, 0, 20, 0, 40, 1, 0, "ENDSEC", 0, "EOF"]
        for encoding in ["cp1251", "koi8-r", "utf-8"]:
            content = "".join(f"{group}\n" for group in groups).encode(encoding)
            self.assertEqual(self.label("layer", content, "--encoding", encoding), NAME)

    def test_a_baseline_stays_utf8(self):
        self.write("a.csv", (TABLE + "b,0.5,0,2,1\n").encode("cp1251"))
        self.write("known", self.satcheck("--encoding", "cp1251", "a.csv", status=1).out)
        self.satcheck("--encoding", "cp1251", "--baseline", "known", "a.csv", status=0)

    @needs("expat")
    def test_a_declaration(self):
        for declared, encoding, options in [
            ('"windows-1251"', "cp1251", []), (" 'KOI8-R' ", "koi8-r", []), ('"Shift_JIS"', "shift_jis", []),
            ('"UTF-16"', "utf-8", []), ('"utf-16"', "utf-16", []), ('"koi8-r"', "utf-8-sig", []),
            ('"koi8-r"', "utf-16", []), ('"koi8-r"', "cp1251", ["--encoding", "cp1251"]),
        ]:
            with self.subTest(declared=declared, encoding=encoding):
                self.assertEqual(self.label("name", tmx(declared).encode(encoding), *options), NAME)

    @needs("expat")
    def test_a_declaration_that_cannot_be_obeyed_warns_if_it_matters(self):
        for declared in ['"US-ASCII"', '"unheard-of"']:
            run = self.satcheck("--dump", input=tmx(declared), status=0)
            self.assertIn("[doubtful-reading]", run.err)
            self.assertEqual(run.shapes[0]["name"], NAME)
            self.assertEqual(self.label("name", tmx(declared).replace(NAME, "wall")), "wall")

    @needs("expat")
    def test_a_file_that_is_referred_to(self):
        template = f'<template><object name="{NAME}" width="8" height="8"/></template>'
        level = tmx('"UTF-8"', '<object id="1" template="t.tx" x="0" y="0"/>')
        for head, options in [("", ["--encoding", "cp1251"]), ('<?xml version="1.0" encoding="cp1251"?>', [])]:
            self.write("t.tx", (head + template).encode("cp1251"))
            self.assertEqual(self.label("name", level, *options), NAME)


@needs("zlib")
class Gzip(Case):
    FIRST, SECOND = (gzip.compress(f"POINT ({i} 0)\n".encode()) for i in range(2))

    def test_zeros_may_follow(self):
        for padding in [1, 512, 200000]:
            content = self.FIRST + bytes(padding) + self.SECOND + bytes(padding)
            self.assertEqual(len(self.satcheck("--dump", "--strict", input=content, status=0).shapes), 2)

    def test_other_bytes_may_not(self):
        for tail in [b"x", b"POINT (0 0)\n", bytes(100000) + b"x"]:
            run = self.satcheck("--dump", self.write("a.gz", self.FIRST + tail), status=2)
            self.assertIn("other bytes follow", run.err)
            self.assertEqual(len(run.shapes), 1)
