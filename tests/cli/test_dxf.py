"""DXF entities, blocks, names and faults. How lines are joined into parts is in test_dxf_joining."""
import math
import struct

from harness import CORPUS, DATA, Case, area, needs_corpus, not_with_musl


def entity(kind, *groups, layer="P", handle=None):
    return [0, kind, *([5, handle] if handle else []), 8, layer, *groups]


def line(start, end, **more):
    return entity("LINE", 10, start[0], 20, start[1], 11, end[0], 21, end[1], **more)


def arc(x, y, radius, start, end, *groups, **more):
    return entity("ARC", 10, x, 20, y, 40, radius, 50, start, 51, end, *groups, **more)


def circle(x, y, radius, *groups, **more):
    return entity("CIRCLE", 10, x, 20, y, 40, radius, *groups, **more)


def vertex(x, y, bulge=0):
    return [10, x, 20, y, 42, bulge]


def polyline(points, *groups, **more):
    return entity("LWPOLYLINE", 90, len(points), 70, 1, *(g for p in points for g in vertex(*p)), *groups, **more)


def corners(x0, y0, x1, y1):
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def rectangle(*box, **more):
    return polyline(corners(*box), **more)


def insert(name, x, y, *groups, **more):
    return entity("INSERT", 2, name, 10, x, 20, y, *groups, **more)


def block(name, *entities, base=(0, 0), flags=0):
    return [0, "BLOCK", 2, name, 70, flags, 10, base[0], 20, base[1], *sum(entities, []), 0, "ENDBLK"]


def drawing(*entities, blocks=(), header=(), tables=()):
    groups = []
    for name, parts in ("HEADER", [header]), ("TABLES", tables), ("BLOCKS", blocks), ("ENTITIES", entities):
        groups += [0, "SECTION", 2, name, *(g for part in parts for g in part), 0, "ENDSEC"]
    return "".join(f"{g}\n" for g in groups + [0, "EOF"])


def binary(text, wide=True):
    """The same groups as binary DXF, with codes of two bytes, or of one as up to release 12."""
    lines, out = text.splitlines(), b"AutoCAD Binary DXF\r\n\x1a\0"
    for code, value in zip(map(int, lines[::2]), lines[1::2]):
        out += struct.pack("<H", code) if wide else bytes([code]) if code < 255 else struct.pack("<BH", 255, code)
        if 10 <= code < 60 or 210 <= code < 240 or code == 1040:
            out += struct.pack("<d", float(value))
        elif 60 <= code < 100 or code in (290, 370, 1071):
            out += struct.pack("<b" if code == 290 else "<i" if code >= 90 and code != 370 else "<h", int(value))
        else:
            out += bytes([len(value) // 2]) + bytes.fromhex(value) if code == 310 else value.encode("latin-1") + b"\0"
    return out


def bounds(shape):
    xs, ys = zip(*shape["vertices"])
    return [min(xs), min(ys), max(xs), max(ys)]


class DxfCase(Case):
    def read(self, text, *options):
        run = self.satcheck("--dump", "--curve-tolerance", 1e-4, *options, input=text, status=0)
        self.assertEqual(run.err, "")
        return run.shapes

    def assertPart(self, entities, box, size, **sections):
        [part] = self.read(drawing(*entities, **sections))
        self.assertClose(bounds(part), box, 2e-4)
        self.assertClose(area(part), size, 5e-3)


MIRRORED = (210, 0, 220, 0, 230, -1)


class Entities(DxfCase):
    def test_arc_runs_counter_clockwise_through_zero(self):
        self.assertPart([arc(5, 0, 2, 270, 90), line((5, 2), (5, -2))], [5, -2, 7, 2], 2 * math.pi)

    def test_circle_stays_a_circle(self):
        [shape] = self.read(drawing(circle(3, 4, 2)))
        self.assertEqual((shape["type"], shape["center"], shape["radius"]), ("circle", [3, 4], 2))

    def test_sign_of_a_radius_is_ignored(self):
        self.assertEqual(self.read(drawing(circle(3, 4, -2)))[0]["radius"], 2)
        self.assertPart([arc(5, 0, -2, 270, 90), line((5, 2), (5, -2))], [5, -2, 7, 2], 2 * math.pi)

    def test_positive_bulge_bows_to_the_right(self):
        self.assertPart([polyline([(0, 0, 1), (4, 0)])], [0, -2, 4, 0], 2 * math.pi)
        self.assertPart([polyline([(4, 0), (0, 0, -1)])], [0, 0, 4, 2], 2 * math.pi)

    def test_old_polyline_skips_its_dummy_point_and_spline_frame(self):
        vertices = [entity("VERTEX", *vertex(1, 1, 1)), entity("VERTEX", *vertex(50, 50), 70, 16),
                    entity("VERTEX", *vertex(5, 1))]
        self.assertPart([entity("POLYLINE", 10, 0, 20, 0, 70, 1), *vertices, entity("SEQEND")],
                        [1, -1, 5, 1], 2 * math.pi)

    def test_ellipse(self):
        groups = 10, 10, 20, 0, 11, 0, 21, 4, 40, 0.5
        self.assertPart([entity("ELLIPSE", *groups, 41, 0, 42, 6.28318)], [8, -4, 12, 4], 8 * math.pi)
        for extrusion, box in ((), [8, -4, 10, 4]), (MIRRORED, [10, -4, 12, 4]):
            half = entity("ELLIPSE", *groups, 41, 0, 42, math.pi, *extrusion)
            self.assertPart([half, line((10, 4), (10, -4))], box, 4 * math.pi)

    def test_splines(self):
        knots = 71, 2, 40, 0, 40, 0, 40, 0, 40, 1, 40, 1, 40, 1
        parabola = entity("SPLINE", *knots, 10, 0, 20, 0, 10, 3, 20, 6, 10, 6, 20, 0)
        self.assertPart([parabola, line((0, 0), (6, 0))], [0, 0, 6, 3], 12)
        quarter = entity("SPLINE", *knots, 41, 1, 41, 0.5 ** 0.5, 41, 1, 10, 2, 20, 0, 10, 2, 20, 2, 10, 0, 20, 2)
        self.assertPart([quarter, line((0, 0), (2, 0)), line((0, 0), (0, 2))], [0, 0, 2, 2], math.pi)
        # With free ends each half is y = (3x - x^3) / 2, which has 5/8 under it.
        fitted = entity("SPLINE", 11, 0, 21, 0, 11, 1, 21, 1, 11, 2, 21, 0)
        self.assertPart([fitted, line((0, 0), (2, 0))], [0, 0, 2, 1], 1.25)

    def test_solid_has_its_last_corners_swapped(self):
        groups = 10, 0, 20, 0, 11, 4, 21, 0, 12, 0, 22, 3
        self.assertPart([entity("SOLID", *groups, 13, 4, 23, 3)], [0, 0, 4, 3], 12)
        self.assertPart([entity("SOLID", *groups, 13, 0, 23, 3)], [0, 0, 4, 3], 6)

    def test_negative_extrusion_mirrors_all_but_lines(self):
        self.assertPart([polyline(corners(1, 0, 3, 1), *MIRRORED)], [-3, 0, -1, 1], 2)
        self.assertPart([arc(5, 0, 2, 270, 90, *MIRRORED), line((-5, 2), (-5, -2)) + list(MIRRORED)],
                        [-7, -2, -5, 2], 2 * math.pi)

    def test_annotation_and_paper_space_are_left_out_quietly(self):
        notes = [entity(kind, 10, 0, 20, 0) for kind in ("TEXT", "MTEXT", "DIMENSION", "LEADER")]
        self.assertPart([*notes, circle(0, 0, 9, 67, 1), rectangle(0, 0, 1, 1)], [0, 0, 1, 1], 1)

    def test_other_entities_are_counted_in_one_warning(self):
        text = drawing(circle(0, 0, 1), entity("REGION"), entity("3DFACE"), entity("REGION"))
        run = self.satcheck(input=text, status=0)
        self.assertEqual(run.err.count("warning"), 1)
        self.assertIn("2 REGION, 1 3DFACE", run.err)

    def test_layers_that_are_off_count_with_a_warning(self):
        text = drawing(circle(0, 0, 1), circle(1, 0, 1, layer="old"), tables=[[0, "LAYER", 2, "Old", 62, -7]])
        self.assertIn("off or frozen are checked too: 'Old'", self.satcheck(input=text, status=1).err)
        self.assertEqual(self.satcheck("--exclude-layer", "Old", input=text, status=0).err, "")


def hatch(*loops, style=0, **more):
    """A loop is a list of vertices, or a tuple of edges, each with its type first."""
    groups = []
    for loop in loops:
        if isinstance(loop, list):
            groups += [92, 2, 72, 1, 73, 1, 93, len(loop), *(g for p in loop for g in vertex(*p)), 97, 0]
        else:
            groups += [92, 1, 93, len(loop), *(g for edge in loop for g in (72, *edge)), 97, 0]
    return entity("HATCH", 10, 0, 20, 0, 2, "SOLID", 70, 1, 91, len(loops), *groups, 75, style, 76, 1, 98, 1, 10, 99,
                  20, 99, **more)


def straight(start, end):
    return 1, 10, start[0], 20, start[1], 11, end[0], 21, end[1]


class Hatches(DxfCase):
    def assertHatch(self, loop, box, size):
        [part] = self.read(drawing(hatch(loop)), "--also", "hatches")
        self.assertClose([bounds(part), area(part)], [box, size], 5e-3)

    def test_edges(self):
        self.assertHatch([(0, 0, 1), (4, 0)], [0, -2, 4, 0], 2 * math.pi)
        round_ = 10, 0, 20, 0, 40, 2, 50, 0, 51, 90
        self.assertHatch(((2, *round_, 73, 1), straight((0, 2), (0, 0)), straight((0, 0), (2, 0))), [0, 0, 2, 2],
                         math.pi)
        self.assertHatch(((2, *round_, 73, 0), straight((0, -2), (0, 0)), straight((0, 0), (2, 0))), [0, -2, 2, 0],
                         math.pi)
        # The ray at this angle meets the ellipse at the parameter 45 degrees.
        ellipse = 3, 10, 0, 20, 0, 11, 4, 21, 0, 40, 0.5, 50, 0, 51, math.degrees(math.atan(0.5)), 73, 1
        self.assertHatch((straight((0, 0), (4, 0)), ellipse), [0, 0, 4, 2 ** 0.5], math.pi)
        knots = 94, 2, 73, 1, 74, 0, 95, 6, 96, 3, 40, 0, 40, 0, 40, 0, 40, 1, 40, 1, 40, 1
        quarter = 4, *knots, 10, 2, 20, 0, 42, 1, 10, 2, 20, 2, 42, 0.5 ** 0.5, 10, 0, 20, 2, 42, 1, 97, 0
        self.assertHatch((quarter, straight((0, 2), (0, 0))), [0, 0, 2, 2], math.pi)

    def test_islands(self):
        loops = corners(0, 0, 10, 10), corners(2, 2, 8, 8), corners(4, 4, 6, 6)[::-1]
        for style, size in (0, 68), (2, 100):
            self.assertEqual(list(map(area, self.read(drawing(hatch(*loops, style=style)), "--also", "hatches"))),
                             [size])

    def test_hatch_without_an_outline_is_left_out_with_a_warning(self):
        text = drawing(hatch(corners(0, 0, 10, 10), layer="Fill"), circle(10, 5, 1))
        self.assertRegex(self.satcheck(input=text, status=0).err, r"'Fill'.*--also hatches \[left-out\]")
        self.satcheck("--strict", "--exclude-layer", "Fill", input=text, status=0)
        self.assertEqual(self.satcheck("--also", "hatches", input=text, status=1).err, "")

    def test_outlined_hatch_is_harmless(self):
        disc = (2, 10, 5, 20, 5, 40, 2, 50, 0, 51, 360, 73, 1),
        text = drawing(hatch(corners(0, 0, 10, 10), disc, layer="Fill"), rectangle(0, 0, 10, 10), circle(5, 5, 2),
                       hatch(disc))
        for options in (), ("--also", "hatches"):
            self.assertEqual(len(self.read(text, *options)), 1)

    def test_broken_hatch_is_left_out(self):
        for loop in ((7,),), ((4, 94, 3),), [("x", 0)]:
            self.assertIn("HATCH with a broken",
                          self.satcheck(input=drawing(hatch(loop), circle(0, 0, 1)), status=0).err)


class Blocks(DxfCase):
    BAR = block("Bar", rectangle(1, 1, 5, 2, layer="0", handle="B"), base=(1, 1))

    def test_base_scale_rotation_and_mirror(self):
        for groups, box, size in [((), [10, 20, 14, 21], 4), ((41, 2, 42, 3, 50, 90), [7, 20, 10, 28], 24),
                                  ((41, -1), [6, 20, 10, 21], 4), (MIRRORED, [-14, 20, -10, 21], 4)]:
            with self.subTest(groups):
                self.assertPart([insert("BAR", 10, 20, *groups)], box, size, blocks=[self.BAR])

    def test_nested_block_takes_the_id_name_and_layer_of_its_insert(self):
        outer = block("Outer", insert("Bar", 10, 0, 50, 90, layer="0"))
        [part] = self.read(drawing(insert("Outer", 100, 0, 50, 90, handle="A", layer="Cut"), blocks=[self.BAR, outer]))
        self.assertEqual((part["id"], part["name"], part["layer"]), ("A/B", "Outer", "Cut"))
        self.assertClose(bounds(part), [96, 9, 100, 10])

    def test_array_turns_but_is_not_scaled(self):
        array = insert("Bar", 0, 0, 41, 2, 50, 90, 70, 2, 71, 2, 44, 10, 45, 3, handle="A")
        parts = self.read(drawing(array, blocks=[self.BAR]))
        self.assertClose([bounds(p) for p in parts], [[-1, 0, 0, 8], [-1, 10, 0, 18], [-4, 0, -3, 8], [-4, 10, -3, 18]])
        self.assertEqual([p["id"] for p in parts], ["A/B", "A/B#2", "A/B#3", "A/B#4"])

    def test_array_without_a_spacing_is_one_copy(self):
        self.assertEqual(len(self.read(drawing(insert("Bar", 0, 0, 70, 3, 71, 2), blocks=[self.BAR]))), 1)
        self.assertEqual(len(self.read(drawing(insert("Bar", 0, 0, 70, 3, 71, 2, 45, 5), blocks=[self.BAR]))), 2)

    def test_tilted_insert_brings_heights_into_view(self):
        # The block's y axis is seen 0.8 long, and its z axis 0.6 long and pointing down the page.
        tilt = 210, 0, 220, -0.6, 230, 0.8
        square = corners(0, 0, 10, 10)
        lines = [line(a, b) + [30, 50, 31, 50] for a, b in zip(square, square[1:] + square[:1])]
        flat = block("Flat", polyline(square))
        for inside, more in [([polyline(square, 38, 50)], ()), (lines, ()), ([polyline(square, 38, 25)], (43, 2)),
                             ([insert("Flat", 0, 0, 30, 50)], ())]:
            self.assertPart([insert("B", 0, 0, *tilt, *more)], [0, -30, 10, -22], 80,
                            blocks=[flat, block("B", *inside)])
        self.assertPart([insert("B", 0, 0, *tilt)], [-1, -30.8, 1, -29.2], 0.8 * math.pi,
                        blocks=[block("B", circle(0, 0, 1, 30, 50))])

    def test_clipped_insert_is_checked_whole_with_a_warning(self):
        for enabled in 0, 1:
            objects = [0, "SECTION", 2, "OBJECTS", 0, "DICTIONARY", 5, "D1", 330, "A", 0, "DICTIONARY", 5, "D2", 330,
                       "D1",
                       0, "SPATIAL_FILTER", 5, "F", 330, "D2", 71, enabled, 0, "ENDSEC", 0, "EOF"]
            text = drawing(insert("Bar", 0, 0, handle="A"), blocks=[self.BAR])
            run = self.satcheck("--dump", input=text.replace("0\nEOF", "\n".join(map(str, objects))), status=0)
            self.assertEqual((len(run.shapes), "'Bar' is clipped" in run.err), (1, enabled))

    def test_entities_in_the_model_space_block_are_read(self):
        for name, status in ("*Model_Space", 1), ("$MODEL_SPACE", 1), ("*Paper_Space0", 0):
            self.satcheck("--strict", input=drawing(circle(0, 0, 1), blocks=[block(name, circle(1, 0, 1))]),
                          status=status)

    def test_stretched_circle_is_an_ellipse(self):
        self.assertPart([insert("C", 0, 0, 41, 3)], [-3, -1, 3, 1], 3 * math.pi, blocks=[block("C", circle(0, 0, 1))])

    def test_bad_insert_is_an_error_and_the_rest_is_checked(self):
        for blocks, message in [([], "'X' is not defined"), ([block("X", flags=4)], "external reference"),
                                ([block("X", flags=8)], "external reference"),
                                ([block("X", insert("X", 0, 0))], "holds itself")]:
            run = self.satcheck(input=drawing(insert("X", 0, 0), circle(0, 0, 1), circle(1, 0, 1), blocks=blocks),
                                status=2)
            self.assertIn(message, run.err)
            self.assertEqual(run.verdicts, [("#1", "#2", "overlap")])

    def test_limits(self):
        def tower(levels, copies):
            blocks = [block(f"B{i}", *[insert(f"B{i + 1}", 0, 0)] * copies) for i in range(levels)]
            return drawing(insert("B0", 0, 0), blocks=[*blocks, block(f"B{levels}", circle(0, 0, 1))])

        array = drawing(insert("Bar", 0, 0, 70, 65536, 71, 65536, 44, 9, 45, 9), blocks=[self.BAR])
        for text in tower(30, 10), tower(200, 1), array, drawing(circle(0, 0, 1e40)):
            self.assertIn("limit", self.satcheck(input=text, status=2).err)


class Text(DxfCase):
    @not_with_musl("musl 1.2.3 lacks CP932")
    def test_code_pages_and_escapes(self):
        for version, page, written, name in [
                ("AC1015", "ANSI_1252", "Tôle".encode("cp1252"), "Tôle"),
                ("AC1015", "ANSI_1251", "Лист".encode("cp1251"), "Лист"),
                ("AC1015", "ANSI_932", "表板".encode("cp932"), "表板"), ("AC1021", "ANSI_1251", "Лист".encode(), "Лист"),
                ("AC1015", "ANSI_1252", rb"\U+0141\M+1955C", "Ł表")]:
            text = drawing(circle(0, 0, 1, layer="@"), header=[9, "$ACADVER", 1, version, 9, "$DWGCODEPAGE", 3, page])
            self.assertEqual(self.read(text.encode().replace(b"@", written))[0]["layer"], name)

    def test_a_code_page_that_iconv_lacks_is_an_error_where_it_is_needed(self):
        header = [9, "$ACADVER", 1, "AC1015", 9, "$DWGCODEPAGE", 3, "ANSI_99999"]
        text = drawing(circle(0, 0, 1, layer="@"), header=header).encode()
        self.assertIn("code page CP99999", self.satcheck(input=text.replace(b"@", b"\xcb\xe8"), status=2).err)
        self.assertEqual(self.read(text.replace(b"@", "Лист".encode()))[0]["layer"], "Лист")

    def test_named_encoding_beats_the_code_page(self):
        text = drawing(circle(0, 0, 1, layer="Лист".encode("koi8-r").decode("latin-1")),
                       header=[9, "$DWGCODEPAGE", 3, "ANSI_1251"])
        for content in text.encode("latin-1"), binary(text):
            self.assertEqual(self.read(content, "--encoding", "KOI8-R")[0]["layer"], "Лист")

    def test_decimal_commas(self):
        text = drawing(circle(3.5, -4.25, 2.5e-05), polyline([(0.5, 0.5, 0.25), (2.5, 0.5), (2.5, 1.5)]))
        self.assertEqual(self.read(text.replace(".", ",")), self.read(text))
        self.assertIn("not a number", self.satcheck(input=drawing(circle("1,234.5", 0, 1)), status=2).err)

    def test_binary_reads_as_text_does(self):
        extras = [370, -3, 290, 1, 310, "00FF", 1001, "APP", 1040, 2.5, 1071, 7]
        # 13 is a carriage return, which must not be taken for a line end.
        text = drawing(circle(3, 4, 2, 62, 13, *extras, handle="A"), insert("B", 9, 9, 50, 30, 70, 2, 44, 13),
                       blocks=[block("B", polyline([(0, 0, 0.5), (4, 0), (4, 3)]))])
        for wide in True, False:
            content = binary(text, wide)
            self.assertEqual(self.read(content), self.read(text))
            for length in range(22, len(content), 5):
                self.assertIn("error", self.satcheck(input=content[:length], status=2).err)
        self.assertIn("no DXF group code", self.satcheck(input=binary(text)[:32] + b"\xff\xff", status=2).err)

    def test_what_stands_outside_the_drawing_is_not_passed_over(self):
        text = drawing(circle(0, 0, 1))
        self.assertIn("follows the EOF mark", self.satcheck("--strict", input=text + text, status=2).err)
        stray = text.replace("0\nEOF", "0\nCIRCLE\n40\n1\n0\nEOF")
        self.assertIn("1 outside every block", self.satcheck("--strict", input=stray, status=2).err)

    def test_line_ends_padding_and_comments(self):
        text = "999\nmade for a test\n" + drawing(circle(3, 4, 2))
        for end in "\r\n", "\r", " \n  ":
            with self.subTest(end):
                self.assertEqual(self.read(text.replace("\n", end))[0]["center"], [3, 4])

    def test_results_name_the_source_line(self):
        text = drawing(circle(0, 0, 1, handle="A"), rectangle(0, 0, 3, 3, handle="B"))
        run = self.satcheck("-f", "text", self.write("a.dxf", text), status=1)
        self.assertIn(f"a.dxf:{text.splitlines().index('CIRCLE') + 1}: A overlaps B", run.out)

    def test_no_cut_off_file_passes(self):
        text = drawing(rectangle(0, 0, 1, 1), insert("C", 5, 5), blocks=[block("C", circle(0, 0, 1))])
        for length in range(1, len(text) - 1, 7):
            self.assertIn("error", self.satcheck(input=text[:length], status=2).err)

    def test_broken_values(self):
        for text, message in [(drawing(circle(0, "x", 1)), "not a number"),
                              (drawing(entity("CIRCLE", 10, 0, 20, 0)), "radius"),
                              (drawing(circle(0, 0, 1)).replace("40\n", ""), "group code"),
                              (drawing(entity("SPLINE", 71, 3, 10, 0, 20, 0)), "do not fit"),
                              (drawing(polyline([(0, 0), (2, 2), (2, 0), (0, 2)])), "cross"),
                              (b"AutoCAD Binary DXF\r\n\x1a\0", "EOF mark")]:
            self.assertIn(message, self.satcheck(input=text, status=2).err)


class Files(Case):
    def test_sample_nest(self):
        run = self.satcheck("--boundary", "Sheet", DATA / "nest.dxf", status=1)
        self.assertEqual((run.verdicts, run.err), ([("28", "31/20", "overlap"), ("39", "22", "outside")], ""))
        self.assertClose(run.lines[0]["depth"], 0.4, 0.004)

    @needs_corpus
    def test_real_parts(self):
        for name, parts, holes, size in [("_10", 1, 4, 1285.87), ("issue42", 1, 14, 54858.8),
                                         ("arrayed-holes", 1, 14, 7.1349), ("issue29", 11, 18, 110968),
                                         ("poly6", 1, 0, 170.955), ("squircle2", 1, 0, 1.79535)]:
            with self.subTest(name):
                self.assertParts(self.satcheck("--dump", CORPUS / f"dxf/{name}.dxf", status=0).shapes,
                                 parts, holes, size)

    def assertParts(self, shapes, parts, holes, size):
        self.assertEqual((len(shapes), sum(len(s.get("holes", [])) for s in shapes)), (parts, holes))
        self.assertClose(sum(map(area, shapes)), size, size * 0.002)

    @needs_corpus
    def test_real_nest(self):
        options = "--boundary", "Plate*", "-t", 0.04, "--curve-tolerance", 0.001, CORPUS / "dxf/ReadMeExampleSmall.dxf"
        shapes = self.satcheck("--dump", *options, status=0).shapes
        self.assertParts([s for s in shapes if not s["layer"].startswith("Plate")], 12, 18, 67113)
        run = self.satcheck(*options, status=1)
        self.assertIn([v[2] for v in run.verdicts].count("overlap"), (6, 7))  # the seventh is borderline
        self.assertClose([r["outside_by"] for r in run.lines if r["status"] == "outside"], [0.12], 0.01)

    @needs_corpus
    def test_real_drawings_with_open_linework(self):
        for name, status in ("issue39.dxf", 1), ("POLI-ALL210_12.DXF", 0), ("floorplan.dxf", 1):
            run = self.satcheck("-q", "--summary", CORPUS / "dxf" / name, status=status)
            self.assertEqual(run.summary["errors"], 0, run.err)
            self.assertGreater(run.summary["shapes"], 10)
            self.assertIn(run.err.count("warning"), (1, 2, 3))
