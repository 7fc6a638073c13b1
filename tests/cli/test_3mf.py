"""3MF: the archive, the build and its components, slicers' projects, and what is named instead."""
import io
import random
import struct
import unittest
import zipfile
import zlib

from harness import CORPUS, FEATURES, Case, needs, needs_corpus
from mesh_support import binary_stl, cuboid
from model_support import CUBE_FACES, ModelCase, corners, random_turn, turned

ROOT = "3D/3dmodel.model"
BAMBU, PRUSA = "Metadata/model_settings.config", "Metadata/Slic3r_PE_model.config"
SCHEMAS = "http://schemas.microsoft.com/3dmanufacturing"


def element(tag, *children, **attributes):
    """In a name, __ stands for a colon."""
    spelled = "".join(f' {name.replace("__", ":")}="{value}"' for name, value in attributes.items())
    return f"<{tag}{spelled}>{''.join(children)}</{tag}>\n"


def mesh(*solids, more="", tag="mesh"):
    """Each solid is the eight corners of a box."""
    solids = solids or [corners()]
    vertices = [element("vertex", x=x, y=y, z=z) for solid in solids for x, y, z in solid]
    triangles = [element("triangle", v1=8 * i + a, v2=8 * i + b, v3=8 * i + c)
                 for i in range(len(solids)) for a, b, c in CUBE_FACES]
    return element(tag, element("vertices", *vertices), element("triangles", *triangles), more)


def cube(id, name=None, **more):
    return element("object", mesh(), id=id, **({"name": name} if name else {}), **more)


def moved(x):
    return f"1 0 0 0 1 0 0 0 1 {x} 0 0"


def item(id, x=None, tag="item", **more):
    return element(tag, objectid=id, **({"transform": moved(x)} if x is not None else {}), **more)


def component(id, x=None, **more):
    return item(id, x, "component", **more)


def assembly(id, *components, **more):
    return element("object", element("components", *components), id=id, **more)


def model(objects, items=(), **more):
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + element(
        "model", element("resources", *objects), element("build", *items), xmlns=f"{SCHEMAS}/core/2015/02",
        xmlns__p=f"{SCHEMAS}/production/2015/06", **more)


def relationships(target):
    return element("Relationships", element("Relationship", Type="urn:thumbnail", Target="/a.png"),
                   element("Relationship", Type=f"{SCHEMAS}/2013/01/3dmodel", Target=target))


def archive(entries, method=zipfile.ZIP_DEFLATED, out=None):
    out = out or io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as packed:
        for name, content in entries.items():
            packed.writestr(name, content)
    return out.getvalue()


def package(objects, items, others={}, **more):
    return archive({"_rels/.rels": relationships("/" + ROOT), ROOT: model(objects, items, **more), **others})


def with_good(objects, items, others={}, **more):
    return package([*objects, cube(900, "good")], [*items, item(900, 90)], others, **more)


def zip64(entries):
    """Every size, offset and count is in its 64-bit form, as slicers may write them."""
    body = directory = b""
    for name, text in entries.items():
        name, data = name.encode(), text.encode()
        fields = struct.pack("<HHHIIIIH", 45, 0, 0, 0, zlib.crc32(data), 2 ** 32 - 1, 2 ** 32 - 1, len(name))
        directory += (b"PK\1\2\x2d\0" + fields + struct.pack("<HHHHII", 28, 0, 0, 0, 0, 2 ** 32 - 1) + name
                      + struct.pack("<HHQQQ", 1, 24, len(data), len(data), len(body)))
        body += b"PK\3\4" + fields + b"\x14\0" + name + struct.pack("<HHQQ", 1, 16, len(data), len(data)) + data
    count = len(entries)
    return (body + directory + b"PK\6\6"
            + struct.pack("<QHHIIQQQQ", 44, 45, 45, 0, 0, count, count, len(directory), len(body))
            + b"PK\6\7" + struct.pack("<IQI", 0, len(body + directory), 1)
            + b"PK\5\6" + bytes(4) + b"\xff" * 12 + bytes(2))


class Pipe(io.BytesIO):
    def seek(self, *where):
        raise OSError


def settings(tag, *children, attributes={}, **values):
    return element(tag, *(element("metadata", key=key, value=value) for key, value in values.items()), *children,
                   **attributes)


def plate(*instances, **values):
    return settings("plate", *(settings("model_instance", object_id=a, instance_id=b) for a, b in instances), **values)


@needs("minizip")
@needs("expat")
class PackageCase(ModelCase):
    def assertRefused(self, content, words, rest=("good",), *options):
        with self.subTest(words):
            self.assertEqual(list(self.dumped(content, *options, status=2)), list(rest))
            self.assertRegex(self.err, "error: .*" + words + ".*; ")


class Archives(PackageCase):
    ENTRIES = {"_rels/.rels": relationships("/" + ROOT), ROOT: model([cube(1, "a")], [item(1, 2)])}

    def test_ways_to_pack_it(self):
        text = self.ENTRIES[ROOT]
        for content in [archive(self.ENTRIES), archive(self.ENTRIES, zipfile.ZIP_STORED), zip64(self.ENTRIES),
                        archive(self.ENTRIES, out=Pipe()), archive({ROOT: "\ufeff" + text.replace("\n", "\r\n")}),
                        archive({"a.png": random.Random(1).randbytes(300000), **self.ENTRIES}),
                        archive({"_rels/.rels": relationships("/Parts/my%20part.xml"), "parts\\My Part.xml": text,
                                 ROOT: "not this"})]:
            for options in [], ["--from", "3mf"]:
                run = self.satcheck("--dump", *options, input=content, status=0)
                self.assertBox(run.shapes[0], [2, 0, 0], [3, 1, 1])

    def test_a_part_of_several_blocks(self):
        content = package([cube(1, "a"), " " * 9000000, cube(2, "b")], [item(1), item(2)])
        self.assertEqual(list(self.dumped(content)), ["a", "b"])

    def test_in_a_directory_and_as_an_output(self):
        self.write("in/a.3MF", archive(self.ENTRIES))
        self.assertEqual(self.satcheck("--inspect", "in", status=0).lines[0]["format"], "3mf")
        self.assertIn("would be lost", self.satcheck("-o", "in/a.3MF", "--allow-empty", status=2).err)

    def test_other_archives_are_named(self):
        self.assertRefused(archive({"a.txt": "a"}), "zip archive", [])
        self.assertRefused(archive({"doc.kml": "a"}), "KMZ", [])
        self.assertRefused(archive({"xl/workbook.xml": "a"}), "spreadsheet", [], "--from", "csv")
        self.assertRefused(archive({"a.txt": "a"}), "lacks this, its root model", [], "--from", "3mf")
        self.assertRefused("x,y\n", "no ZIP archive", [], "--from", "3mf")
        self.assertRefused(self.ENTRIES[ROOT], "one part of a 3MF package", [])

    def test_damage(self):
        whole = archive(self.ENTRIES, zipfile.ZIP_STORED)
        self.assertRefused(whole[:-30], "cut off or damaged", [])
        self.assertRefused(whole.replace(b'name="a"', b'name="b"'), "3dmodel.model.*packed data is damaged", [])
        self.assertRefused(archive(self.ENTRIES, zipfile.ZIP_BZIP2), "another method", [])
        self.assertRefused(archive({ROOT: self.ENTRIES[ROOT][:-9]}), r"3dmodel.model, line \d+: the XML is not", [])
        self.assertRefused(archive({ROOT: '<!DOCTYPE model [<!ENTITY a "b">]><model/>'}), "declares an entity", [])
        for length in range(1, len(whole), 41):
            self.satcheck("--dump", input=whole[:length], status=2)

    def test_an_entry_that_unpacks_too_far(self):
        content = with_good([], [item(1, p__path="/big")], {"big": bytes(65 << 20)})
        self.assertRefused(content, "big: it unpacks past the limit, which is 64 MiB")


class Builds(PackageCase):
    def test_transforms_are_for_row_vectors_and_nest(self):
        inner, outer = "0 2 0 -3 0 0 0 0 1 10 20 30", "-1 0 0 0 0 1 0 1 0 .5 +5e-1 0"
        shapes = self.dumped(with_good([cube(1), assembly(2, component(1, transform=inner), name="a")],
                                       [item(2, transform=outer), item(2, transform="-1 0 0 0 1 0 0 0 1 0 0 0")]))
        self.assertBox(shapes["a"], [-9.5, 30.5, 20], [-6.5, 31.5, 22])
        self.assertBox(shapes["a#2"], [-10, 20, 30], [-7, 22, 31])

    def test_units(self):
        for given, unit in [({}, "mm"), ({"unit": "micron"}, "um"), ({"unit": "centimeter"}, "cm"),
                            ({"unit": "inch"}, "in"), ({"unit": "foot"}, "ft"), ({"unit": "meter"}, "m")]:
            run = self.satcheck("--inspect", input=with_good([], [], **given), status=0)
            self.assertEqual(run.lines[0]["unit"], unit)
        self.assertRefused(with_good([], [], unit="cubit"), "unit is unknown", [])

    def test_the_size_of_an_stl_may_show_another_unit(self):
        for unit, side, stl_side, doubted in [
                ("millimeter", 40, 40, False), ("millimeter", 300, 3, False), ("millimeter", 2, 900, False),
                ("millimeter", 40, 0.04, True), ("millimeter", 10, 0.1, True), ("millimeter", 3000, 2, True),
                ("inch", 2, 3, False), ("inch", 2, 50, True), ("meter", 0.04, 40, True), ("micron", 4e4, 40, True)]:
            solid = element("object", mesh(corners(high=[side] * 3)), id=1)
            files = self.write("a.3mf", package([solid], [item(1)], unit=unit)), \
                self.write("b.stl", binary_stl(cuboid((0, 0, 0), [stl_side] * 3)))
            with self.subTest(unit=unit, side=side, stl_side=stl_side):
                self.assertEqual("[mixed-units]" in self.satcheck("--merge", *files, status=1).err, doubted)

    def test_names_and_types(self):
        objects = [cube(1, "T&#252;r"), assembly(2, component(1)), cube(3),
                   cube(4, "prop", type="solidsupport"), cube(5)]
        content = package(objects, [item(1), item(2), item(3, partnumber="P-7"), item(4), item(3)])
        self.assertEqual([(id, shape.get("class")) for id, shape in self.dumped(content).items()],
                         [("Tür", None), ("Tür#2", None), ("P-7", None), ("prop", "solidsupport"), ("model/5", None)])
        self.assertEqual(self.entries(content, "harmless"), {"objects that are not built": 1})

    def test_one_item_is_split_into_its_innermost_components(self):
        objects = [cube(1, "body"), assembly(2, component(1), name="screw"), cube(3, "nut"),
                   assembly(4, component(2), component(3, 0.5), name="set"),
                   assembly(5, component(4, 10), component(2), name="all")]
        shapes = self.dumped(package(objects, [item(5, 100)]))
        self.assertEqual(list(shapes), ["screw", "nut", "screw#2"])
        self.assertBox(shapes["nut"], [110.5, 0, 0], [111.5, 1, 1])
        self.assertEqual(self.satcheck(input=package(objects, [item(5)]), status=1).verdicts,
                         [("screw", "nut", "overlap")])
        self.assertEqual(self.satcheck(input=with_good(objects, [item(5)]), status=0).verdicts, [])

    def test_ids_are_each_parts_own(self):
        others = {"3D/a.model": model([cube(1, "a")]),
                  "3D/b.model": model([element("object", mesh(corners(high=(2, 2, 2))), id=1),
                                       assembly(2, component(1))], [item(1)])}
        shapes = self.dumped(package([assembly(1, component(2, 5, p__path="/3D/b.model"), name="b")],
                                     [item(1, q__path="/3D/a.model", xmlns__q=f"{SCHEMAS}/production/2015/06"),
                                      item(1)], others, requiredextensions=" p "))
        self.assertEqual(list(shapes), ["a", "b"])
        self.assertBox(shapes["b"], [5, 0, 0], [7, 2, 2])

    def test_a_part_in_another_unit(self):
        content = with_good([], [item(1, 5, p__path="/a")], {"a": model([cube(1, "a")], unit="inch")})
        self.assertBox(self.dumped(content, warns=True)["a"], [5, 0, 0], [30.4, 25.4, 25.4])
        self.assertIn("[doubtful-reading]", self.err)

    def test_elements_with_a_prefix(self):
        text = model([cube(1, "a")], [item(1)]).split("\n", 1)[1].replace("<", "<c:").replace("<c:/", "</c:")
        self.assertEqual(list(self.dumped(archive({ROOT: text.replace("xmlns=", "xmlns:c=")}))), ["a"])

    def test_a_boolean_union_is_applied(self):
        union = element("object", element("bo:booleanshape", item(1, 5, "bo:boolean"), objectid=1), id=2, name="a")
        self.assertEqual(len(self.dumped(with_good([cube(1), union], [item(2)]))["a"]["parts"]), 2)

    def test_what_is_not_applied(self):
        cut = element("bo:booleanshape", item(900, 5, "bo:boolean"), objectid=900, operation="difference")
        for inside, attributes, what, is_read in [
                (mesh(more=element("b:beamlattice")), {}, "beam lattices", True),
                (element("mesh", element("b:beamlattice")), {}, "beam lattices", False),
                (mesh(), {"s__meshresolution": "lowres"}, "slices and other finer forms", True),
                (mesh(tag="d:displacementmesh"), {}, "displacements", True),
                (cut, {}, "boolean differences and intersections", True),
                (element("v:levelset"), {}, "<levelset> elements", False),
                (mesh(), {"type": "other"}, "objects of type other", False), ("", {}, "empty objects", False)]:
            objects = [element("object", inside, id=1, name="a", **attributes)]
            self.assertEqual("a" in self.dumped(with_good(objects, [item(1)]), warns=True), is_read)
            self.assertEqual(self.entries(with_good(objects, [item(1)]), "left_out"), {what: 1})
            self.dumped(with_good(objects, [item(1)]), "--exclude", "id:a")
            self.dumped(with_good(objects, []))

    def test_required_extensions(self):
        self.dumped(with_good([], [], requiredextensions="m", xmlns__m=f"{SCHEMAS}/material/2015/02"))
        self.dumped(with_good([], [], requiredextensions="p z", xmlns__z="urn:bend"), warns=True)
        self.assertRegex(self.err, r"urn:bend is not applied.*\[left-out\]")

    def test_parts_that_mate_touch_at_any_turn(self):
        chance = random.Random(3)
        for trial in range(16):
            turn, place = random_turn(chance), [chance.uniform(-200, 200) for _ in range(3)]
            spelled = ["{:.6f}", "{:.9g}", "{:.6e}", "{:.6g}"][trial % 4].format
            rows = [turned(unit, *turn) for unit in [(1, 0, 0), (0, 1, 0), (0, 0, 1)]]
            matrix = " ".join(map(spelled, sum(rows, []) + place))
            for gap, status in (0, "touch"), (-0.01, "overlap"), (0.01, "separate"):
                baked = [[spelled(p + q) for p, q in zip(place, turned(corner, *turn))]
                         for corner in corners((20 + gap, 5, 5), (30, 30, 30))]
                objects = [element("object", mesh(corners(high=(20, 20, 20))), id=1, name="a"),
                           element("object", mesh(baked), id=2, name="b")]
                run = self.satcheck("--all", "--exit-zero", status=0,
                                    input=package(objects, [item(1, transform=matrix), item(2)]))
                self.assertEqual(run.verdicts, [("a", "b", status)], (trial, gap))

    def test_instances_mate_when_only_their_transforms_are_rounded(self):
        chance = random.Random(4)
        for spelled in "{:g}".format, "{:.7g}".format, "{:.4f}".format:
            for gap, status in (0, "touch"), (-0.02, "overlap"):
                items = []
                for i in range(20):
                    turn = random_turn(chance) if i % 2 else ([0, 0, 1], 0.7)
                    rows = sum((turned(unit, *turn) for unit in [(1, 0, 0), (0, 1, 0), (0, 0, 1)]), [])
                    place = [45 * i + chance.random(), 100 + chance.random(), 0]
                    for at in place, [p + q for p, q in zip(place, turned((10 + gap, 2, 0), *turn))]:
                        items.append(item(1, transform=" ".join(map(spelled, rows + at))))
                content = package([element("object", mesh(corners(high=(10, 10, 10))), id=1)], items)
                run = self.satcheck(input=content, status=1)
                self.assertEqual([verdict[2] for verdict in run.verdicts], [status] * 20)


class Slicers(PackageCase):
    def test_plates_are_scenes(self):
        config = element("config", settings("object", attributes={"id": 1}, name="clip"),
                         plate((1, 0), (1, 3), plater_name="left"), plate((1, 1), plater_name=""))
        content = package([cube(1, "inner")], [item(1), item(1), item(1, printable=0), item(1, 0.5), item(1)],
                          {BAMBU: config})
        lines = self.satcheck("--dump", input=content, status=0).lines
        self.assertEqual([(line["id"], [shape["name"] for shape in line["shapes"]]) for line in lines],
                         [("left", ["clip"] * 2), ("plate 2", ["clip"]), ("no plate", ["clip"])])
        self.assertEqual([line["scene"] for line in self.satcheck(input=content, status=1).lines], ["left"])
        self.satcheck("--scene", "plate 2", input=content, status=0)
        self.assertEqual(self.entries(content, "harmless"), {"items that are not printable": 1})

    def test_a_chosen_plate_has_the_same_shapes(self):
        content = package([cube(1), assembly(2, component(1), component(1, 0.5), name="sign")], [item(2), item(1, 9)],
                          {BAMBU: element("config", plate((2, 0)), plate((1, 0)))})
        run = self.satcheck("--dump", "--scene", "plate 1", input=content, status=0)
        self.assertEqual([shape["id"] for shape in run.shapes], ["sign"])

    def test_all_items_share_the_only_plate(self):
        content = package([cube(1)], [item(1), item(1, 0.5)], {BAMBU: element("config", plate((1, 0)))})
        self.assertEqual([line["scene"] for line in self.satcheck(input=content, status=1).lines], ["plate 1"])

    def test_bambu_parts(self):
        for subtype in "modifier_part", "support_blocker", "support_enforcer", "negative_part":
            for second in 1, 2:  # two parts may share a mesh
                parts = [settings("part", attributes={"id": 1, "subtype": "normal_part"}),
                         settings("part", attributes={"id": second, "subtype": subtype})]
                others = {"o": model([cube(1), cube(2, type="other")]),
                          BAMBU: element("config", settings("object", *parts, attributes={"id": 3}, name="a"))}
                objects = [assembly(3, component(1, p__path="/o"), component(second, 90, p__path="/o"))]
                shapes = self.dumped(with_good(objects, [item(3)], others), warns=subtype == "negative_part")
                self.assertBox(shapes["a"], [0, 0, 0], [1, 1, 1])
        self.assertRegex(self.err, r"not subtracted, so 'a' .*\[left-out\]")

    def prusa(self, *volumes):
        boxes = [corners((x, 0, 0), (x + 1, 1, 1)) for x in (0, 2, 4)]
        listed = [settings("volume", attributes={"firstid": a, "lastid": b}, **values) for a, b, values in volumes]
        return ([element("object", mesh(*boxes), id=1)], [item(1)],
                {PRUSA: element("config", settings("object", *listed, attributes={"id": 1}, name="a"))})

    def test_prusa_volumes(self):
        for values in [{"volume_type": "ParameterModifier"}, {"modifier": 1}, {"volume_type": "SupportBlocker"},
                       {"volume_type": "SupportEnforcer"}, {"volume_type": "NegativeVolume"}]:
            content = package(*self.prusa((0, 11, {"name": "foot", "volume_type": "ModelPart"}), (12, 23, values)))
            shapes = self.dumped(content, warns="NegativeVolume" in values.values())
            self.assertEqual(list(shapes), ["foot", "a/2"])
            self.assertBox(shapes["a/2"], [4, 0, 0], [5, 1, 1])

    def test_wrong_settings(self):
        self.assertRefused(with_good(*self.prusa((0, 36, {}))), "'a'.*0 to 36 is out of range")
        self.assertRefused(with_good(*self.prusa((0, 11, {}), (11, 35, {}))), "out of order")
        self.assertRefused(with_good([], [], {BAMBU: "<config>"}), "model_settings.config, line 1: the XML")


class Faults(PackageCase):
    def test_a_fault_costs_one_item(self):
        whole = cube(1, "a")
        for objects, items, words in [
                ([whole.replace('v3="7"', 'v3="8"')], [item(1)],
                 r"'a': 3D/3dmodel.model, line 13: .* for its 8 vertices"),
                ([whole.replace('v3="7"', 'v3="-1"')], [item(1)], "out of range"),
                ([whole.replace('v3="7"', '')], [item(1)], "index is missing"),
                ([whole.replace('x="1"', 'x="1,5"')], [item(1)], "decimal point"),
                ([whole.replace('z="1"', 'z="1e99"')], [item(1)], "magnitude limit"),
                ([whole, whole], [item(1)], "two objects have this id"),
                ([whole.replace('id="1"', "")], [], "has no id"),
                ([whole], [item(2)], "there is no object 2"),
                ([whole], [item("a")], "objectid"),
                ([whole], [item(1, transform="1 0 0 0 1 0 0 0 1 0 0")], "not 12 numbers"),
                ([whole], [item(1, transform=moved(0) + " 1")], "not 12 numbers"),
                ([whole], [item(1, transform=moved("1e999"))], "magnitude limit"),
                ([whole], [item(1, p__path="/gone")], "has no '/gone'"),
                ([whole], [item(1, p__path="/cut")], "cut, line 1: the XML"),
                ([assembly(1, component(2)), assembly(2, component(1))], [item(1)], "cycle of components"),
                ([whole] + [assembly(i + 1, component(i)) for i in range(1, 200)], [item(200)],
                 "limit of 100 on nesting"),
                ([whole] + [assembly(i + 1, component(i), component(i)) for i in range(1, 90)], [item(90)],
                 "instances than the limit")]:
            self.assertRefused(with_good(objects, items, {"cut": "<model>"}), words)

    def test_the_sound_components_of_an_item_are_checked(self):
        objects = [cube(1, "a"), assembly(2, component(7), component(1), component(2), component(1, 5))]
        self.assertRefused(package(objects, [item(2)]), "no object 7", ["a", "a#2"])
        self.assertEqual(self.err.count("cycle"), 1)


class Without(Case):
    @unittest.skipIf("minizip" in FEATURES, "built with minizip")
    def test_a_build_without_minizip_says_so(self):
        self.assertIn("has no minizip", self.satcheck(input=with_good([], []), status=2).err)


@needs_corpus
class RealFiles(PackageCase):
    def run_on(self, name, *options):
        run = self.satcheck("--exit-zero", *options, CORPUS / "mesh" / name, status=0)
        self.assertEqual(run.err, "")
        return run.lines

    def test_a_project_of_two_plates(self):
        self.assertEqual(self.run_on("so100_leader_bambu.3mf", "--inspect")[0]["shapes"], 13)
        [near] = self.run_on("so100_leader_bambu.3mf", "-c", "5")
        self.assertClose(near["distance"], 4.887, 0.001)

    def test_a_part_for_each_gear(self):
        lines = self.run_on("cube_gears_prod_req.3mf", "-c", "2.3")
        self.assertClose([line["distance"] for line in lines], [2.2] * 7, 0.1)

    def test_screws_in_their_holes(self):
        self.assertEqual([line["status"] for line in self.run_on("counterXP.3mf")], ["overlap"] * 5)
        self.assertEqual(self.run_on("counterXP.3mf", "-t", "0.05mm"), [])
