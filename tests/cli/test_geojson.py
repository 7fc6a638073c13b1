"""GeoJSON, WKT and WKB."""
import json
import struct

from harness import CORPUS, Case, area, needs_corpus

RING = [[0, 0], [4, 0], [4, 3], [0, 0]]
POLYGON = {"type": "Polygon", "coordinates": [RING]}


class Geometries(Case):
    def test_spellings(self):
        numbers = sum(RING, [])
        for text in [POLYGON, "\x1e" + json.dumps({"geometry": POLYGON, "properties": None, "type": "Feature"}),
                     {"type": "GeometryCollection", "geometries": [POLYGON]},
                     {"type": "MultiPolygon", "coordinates": [[[[*at, 7] for at in RING]]]},
                     "SRID=4326;PolygonZ ((0 0 1,4 0 1,4 3 1,0 0 1))", "MULTIPOLYGON (EMPTY, ((0 0,4 0,4 3,0 0)))",
                     struct.pack("<BIIII8d", 1, 0x20000003, 4326, 1, 4, *numbers).hex(),
                     struct.pack(">BIII8d", 0, 3, 1, 4, *numbers).hex()]:
            with self.subTest(text):
                self.assertEqual(list(map(area, self.satcheck("--dump", input=text, status=0).shapes)), [6])

    def test_ids_and_null_geometry(self):
        run = self.satcheck("--dump", status=0, input=[
            {"type": "Feature", "geometry": POLYGON, "id": 7, "properties": {"id": 8}},
            {"type": "Feature", "geometry": None},
            {"type": "Feature", "geometry": POLYGON, "properties": {"NAME": "n"}}])
        self.assertEqual([shape["id"] for shape in run.shapes], ["7", "n"])
        self.assertIn(":2: warning: a geometry is empty", run.err)

    @needs_corpus
    def test_real(self):
        for name, touches in ("usa51.geojson", 112), ("ne_110m_admin_1_states_provinces.json", 111):
            summary = self.satcheck("--summary", CORPUS / "geojson" / name, status=1).summary
            self.assertEqual([summary[key] for key in ("shapes", "touch", "overlap")], [51, touches, 0])
