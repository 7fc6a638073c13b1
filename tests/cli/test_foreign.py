"""Kinds of file that are not read are named, and are never taken for a box or an empty scene."""
import json
import shutil
import subprocess
import unittest

from harness import Case, needs

BOX = {"x": 0, "y": 0, "width": 256, "height": 256}
COCO = {"info": {}, "images": [{"id": 1, "width": 9, "height": 9}], "categories": [],
        "annotations": [{"id": 1, "image_id": 1, "bbox": [0, 0, 4, 4]}, {"id": 2, "image_id": 1, "bbox": [3, 0, 4, 4]}]}
DOCUMENTS = [
    ("Tiled world", {"maps": [{"fileName": "a.tmx", **BOX}], "type": "world"}),
    ("Tiled world", {"maps": [], "type": "world"}),
    ("Tiled world", {"patterns": [{"regexp": "m(\\d+)_(\\d+)", "multiplierX": 64}]}),
    ("Tiled project", {"automappingRulesFile": "", "commands": [], "folders": ["."], "propertyTypes": []}),
    ("simple export", {"identifier": "L", "uniqueIdentifer": "a", **BOX, "layers": ["a.png"], "entities": {}}),
    ("simple export", {**BOX, "neighbourLevels": [], "layers": [], "entities": {"Crate": [BOX]}}),
    ("Ogmo", {"ogmoVersion": "3.4.0", **BOX, "layers": []}),
    ("COCO", COCO),
    ("COCO", {"images": [], "annotations": []}),
    ("TopoJSON", {"type": "Topology", "objects": {}, "arcs": [[[0, 0], [1, 1]]]}),
    ("CityJSON", {"type": "CityJSON", "CityObjects": {}, "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}),
]
TEXTS = [
    ("Godot scene", '[gd_scene load_steps=2 format=3]\n\n[node name="a" type="Area2D"]\n'),
    ("Unity scene", "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!61 &1\nBoxCollider2D:\n"),
    ("STEP", "ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('AUTOMOTIVE_DESIGN'));\n"),
    ("IFC", "ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('IFC4'));\n"),
    ("IGES", "a part".ljust(72) + "S      1\r\n" + "1H,,1H;".ljust(72) + "G      1\r\n"),
    ("PLY", "ply\r\nformat ascii 1.0\r\nelement vertex 3\r\n"),
    ("G-code", "%\n(a part)\nG21\nG0 X0 Y0\nG1 X10 Y0 F300\n"),
    ("G-code", "; sliced\nM104 S200\nG28\n"),
    ("Gerber", "G04 a board*\n%FSLAX46Y46*%\n%MOMM*%\n"),
    ("Excellon", "M48\nMETRIC\nT1C0.8\n"),
    ("HPGL", "IN;SP1;PU0,0;PD10,0;\n"),
]
XML = [("Pascal VOC", "<annotation><object/></annotation>"), ("KML", '<?xml version="1.0"?>\n<kml/>'),
       ("GPX", "<gpx/>"), ("GML", '<ogr:FeatureCollection xmlns:ogr="urn:a"/>'), ("URDF", "<robot/>"),
       ("<unheard>", "<unheard/>"), ("web page", "<!DOCTYPE html>\n<html></html>")]


class Foreign(Case):
    def assertNamed(self, kind, content, name="a"):
        with self.subTest(kind):
            run = self.satcheck("--dump", "--anchor", "corner", self.write(name, content), status=2)
            self.assertRegex(run.err, f"error: it is [^;]*{kind}.*; ")
            self.assertEqual(run.err.count("error:"), 1, run.err)
            self.assertEqual(run.shapes, [])
            self.assertEqual("Tiled map" in run.err, False)

    def test_json(self):
        for kind, document in DOCUMENTS:
            self.assertNamed(kind, document)
            self.assertNamed(kind, [document])

    def test_text(self):
        for kind, content in TEXTS:
            self.assertNamed(kind, content)

    @needs("expat")
    def test_xml(self):
        for kind, content in XML:
            self.assertNamed(kind, content)

    def test_a_binary_file_without_a_signature_goes_by_its_name(self):
        self.assertNamed("STL", bytes(90), "part.STL")

    def test_shapes_that_resemble_them_are_read(self):
        for content in ["solid,x,y,r\n1,0,0,1\n", "ply,x,y,r\n1,0,0,1\n", "id,x,y,r\nG1 X,0,0,1\n",
                        "v\tx\ty\tr\n1\t0\t0\t1\n",
                        [{"center": [0, 0], "radius": 1, "annotations": ["a"], "asset": "b",
                          "maps": [1], "layers": []}]]:
            with self.subTest(content):
                self.assertEqual(len(self.satcheck("--dump", self.write("a.obj", content), status=0).shapes), 1)

    @unittest.skipUnless(shutil.which("jq"), "jq is missing")
    def test_the_advice_on_coco_works(self):
        program = self.satcheck(input=COCO, status=2).err.split("'")[1]
        records = subprocess.run(["jq", "-c", program], input=json.dumps(COCO).encode(), capture_output=True).stdout
        self.assertEqual([line["depth"] for line in self.satcheck(input=records, status=1).lines], [1])

    def test_from_tiled_means_it(self):
        for content in ["id,cx,cy,width,height\np,0,0,2,2\n", "POINT (0 0)\n"]:
            self.assertIn("neither JSON nor XML", self.satcheck("--from", "tiled", input=content, status=2).err)
