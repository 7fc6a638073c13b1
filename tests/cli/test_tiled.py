"""Tiled maps, as JSON and as TMX."""
import base64
import gzip
import math
import os
import struct
import zlib

from harness import CORPUS, DATA, Case, area, needs, needs_corpus

TILES = {"firstgid": 1, "tilewidth": 16, "tileheight": 16,
         "tiles": [{"id": 1, "objectgroup": {"objects": [{"x": 0, "y": 0, "width": 4, "height": 2}]}}]}
BOX = {"id": 7, "x": 100, "y": 50, "width": 20, "height": 10}


def level(*layers, **more):
    return {"type": "map", "tilewidth": 16, "tileheight": 16, "height": 2, "tilesets": [TILES], "layers": layers,
            **more}


def objects(*items, **more):
    return {"type": "objectgroup", "name": "Things", "objects": items, **more}


def cells(data, **more):
    return {"type": "tilelayer", "name": "Walls", "width": 2, "height": 2, "data": data, **more}


def tmx(body):
    return f'<map tilewidth="16" tileheight="16"><tileset firstgid="1" tilewidth="16" tileheight="16"/>{body}</map>'


def box_of(shape):
    return shape["min"] + shape["max"]


class TiledCase(Case):
    def one(self, content, *options):
        [shape] = self.satcheck("--dump", *options, self.write("maps/level", content), status=0).shapes
        return shape

    def refused(self, content, *options):
        return self.satcheck(*options, self.write("maps/level", content), status=2)


class Objects(TiledCase):
    def test_kinds_and_pivots(self):
        def shape(**more):
            return self.one(level(objects({**BOX, **more}, {**BOX, "text": {"text": "left out"}})))

        points = [{"x": 0, "y": 0}, {"x": 4, "y": 0}, {"x": 0, "y": 2}]
        self.assertEqual(box_of(shape(rotation=90)), [90, 50, 100, 70])
        self.assertClose(area(shape(ellipse=True)), 50 * math.pi, 0.1)
        self.assertEqual(shape(ellipse=True, height=20, rotation=90)["center"], [90, 60])
        self.assertEqual([shape(capsule=True)[k] for k in ("from", "to", "radius")], [[105, 55], [115, 55], 5])
        self.assertEqual(shape(point=True)["at"], [100, 50])
        for kind in "polygon", "polyline":
            self.assertCountEqual(shape(**{kind: points}, rotation=90)["vertices"], [[100, 50], [100, 54], [98, 50]])

    def test_groups_add_offsets_and_hidden_layers_count(self):
        group = {"type": "group", "offsetx": 5, "visible": False, "layers": [objects(BOX, offsety=2, parallaxx=3)]}
        shape = self.one(level(group))
        self.assertEqual((shape["id"], shape["layer"], box_of(shape)), ("7", "Things", [105, 52, 125, 62]))

    def test_tile_alignment_scale_and_flips(self):
        for gid, tileset, box in [(1, {}, [100, 18, 132, 50]), (1, {"objectalignment": "center"}, [84, 34, 116, 66]),
                                  (2, {}, [100, 18, 108, 22]), (0x80000002, {}, [124, 18, 132, 22]),
                                  (0x40000002, {"tileoffset": {"x": 1, "y": 2}}, [102, 50, 110, 54])]:
            tile = {**BOX, "gid": gid, "width": 32, "height": 32}
            self.assertEqual(box_of(self.one(level(objects(tile), tilesets=[{**TILES, **tileset}]))), box)

    def test_isometric(self):
        for layer in objects({"x": 0, "y": 0, "width": 16, "height": 16}), cells([1, 0, 0, 0], properties={
                "solid": True}):
            shape = self.one(level(layer, orientation="isometric", tilewidth=32))
            self.assertCountEqual(shape["vertices"], [[32, 0], [48, 8], [32, 16], [16, 8]])

    @needs("expat")
    def test_xml_template_with_its_own_json_tileset(self):
        self.write("kit/tiles.tsj", TILES)
        self.write("kit/a.tx", '<template><tileset firstgid="5" source="tiles.tsj"/><object name="a" gid="6"/>'
                               '</template>')
        shape = self.one(level(objects({"x": 100, "y": 50, "template": "../kit/a.tx"})))
        self.assertEqual((shape["name"], box_of(shape)), ("a", [100, 34, 104, 36]))

    def test_reference_that_is_missing_or_no_regular_file(self):
        os.mkfifo(self.folder / "pipe")
        for name in "gone.tx", "../pipe", "../maps":
            for content in (level(objects({"template": name}, BOX, {**BOX, "id": 8})),
                            level(objects(BOX, {**BOX, "id": 8}), tilesets=[{"firstgid": 1, "source": name}])):
                run = self.refused(content)
                self.assertIn(name, run.err)
                self.assertEqual(run.verdicts, [("7", "8", "overlap")])


class TileLayers(TiledCase):
    RAW = struct.pack("<4I", 0, 1, 0, 1)

    def assertColumn(self, content):
        self.assertEqual(box_of(self.one(content, "--solid", "W*")), [16, 0, 32, 32])

    def packed(self, data, compression):
        return level(cells(base64.b64encode(data).decode(), encoding="base64", compression=compression))

    def test_plain_encodings(self):
        self.assertColumn(level(cells([0, 1, 0, 1])))
        self.assertColumn(self.packed(self.RAW, ""))

    @needs("expat")
    def test_xml_encodings(self):
        for data in '<data encoding="csv">0,1,\n0,1', '<data>' + '<tile/><tile gid="1"/>' * 2:
            self.assertColumn(tmx(f'<layer name="Walls" width="2" height="2">{data}</data></layer>'))

    @needs("zlib")
    def test_zlib_and_gzip(self):
        self.assertColumn(self.packed(zlib.compress(self.RAW), "zlib"))
        self.assertColumn(self.packed(gzip.compress(self.RAW), "gzip"))
        self.assertIn("limit", self.refused(self.packed(zlib.compress(bytes(1 << 20)), "zlib")).err)

    @needs("zstd")
    def test_zstd(self):
        self.assertColumn(self.packed(b"\x28\xb5\x2f\xfd\x20\x10\x81\0\0" + self.RAW, "zstd"))  # one stored block

    def test_swapped_collision_shape_in_a_chunk(self):
        chunk = {"x": -2, "y": -2, "width": 2, "height": 2, "data": [0, 0x20000002, 0, 0]}
        self.assertEqual(box_of(self.one(level(cells(None, chunks=[chunk]), infinite=True))), [-16, -32, -14, -28])

    def test_tiles_left_out_are_a_warning(self):
        self.assertRegex(self.satcheck(input=level(cells([1] * 4), objects(BOX)), status=0).err, "'Walls'.*--solid")

    def test_refusals(self):
        for content, message in [(level(cells([1])), "one tile for each cell"),
                                 (level(cells([1], width=1e5, height=1e5)), "limit"),
                                 (level(cells([2] * 4), orientation="hexagonal"), "hexagonal"),
                                 (level(objects(BOX), orientation="oblique", skewx=4), "oblique")]:
            self.assertIn(message, self.refused(content).err)


@needs("expat")
class Files(TiledCase):
    def test_bad_xml(self):
        for text, message in [('<!DOCTYPE map [<!ENTITY a SYSTEM "other.txt">]>' + tmx("&a;"), "entity"),
                              ('<!DOCTYPE map [<!ENTITY a "aa">]>' + tmx("&a;"), "entity"),
                              (tmx("<group>" * 200), "limit"), (tmx("")[:-3], "cut off")]:
            self.assertIn(message, self.refused(text).err)

    def test_sample_level(self):
        run = self.satcheck(DATA / "level.tmx", status=1)
        self.assertEqual((run.verdicts, run.lines[0]["depth"], run.err), ([("Walls", "1", "overlap")], 3, ""))

    @needs_corpus
    @needs("zlib")
    def test_real_maps(self):
        def dump(name, status=0):
            return self.satcheck("--dump", CORPUS / "tiled" / name, status=status)

        infinite = "excalibur/orthogonal-infinite/orthogonal-infinite."
        self.assertEqual(dump(infinite + "tmx").shapes, dump(infinite + "tmj").shapes)
        self.assertRegex(dump("excalibur/formats/example-city.tmj", 2).err, "(?s)cone.tx.*collectable.tx")
        for name, count in [("bevy/demo_platformer/demo.tmx", 7), ("bevy/maps/orthogonal/group_layers.tmx", 8),
                            ("bevy/maps/isometric/infinite_diamond.tmx", 11), ("pytiled/template/map.json", 3)]:
            self.assertEqual(len(dump(name).shapes), count)
