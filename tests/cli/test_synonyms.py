"""Each synonym that the manual lists is read as the word that it stands for."""
import json
import re

from harness import ROOT, Case

TRIANGLE, TETRAHEDRON = [[0, 0], [9, 0], [0, 9]], [[0, 0, 0], [9, 0, 0], [0, 9, 0], [0, 0, 9]]
OUTLINE, BOX = {"vertices": TRIANGLE}, {"center": [1, 2], "size": [3, 4]}
SOLID, DISC = {"center": [1, 2, 3], "size": [4, 5, 6]}, {"center": [1, 2], "radius": 3}
SPAN, SEGMENT = {"min": [1, 2], "max": [3, 4]}, {"from": [1, 2], "to": [3, 4]}

TYPES = {"polygon": OUTLINE, "obb": BOX, "aabb": SPAN, "polyhedron": {"vertices": TETRAHEDRON}, "circle": DISC,
         "sphere": {"center": [1, 2, 3], "radius": 4}, "capsule": {**SEGMENT, "radius": 1}, "segment": SEGMENT,
         "polyline": OUTLINE, "multi": {"parts": [BOX, DISC]}}

# A key is tried on the first of these that has it.
RECORDS = [
    {"id": "i", "name": "n", "layer": "l", "class": "c", "type": "polyline", **OUTLINE, "position": [5, 6]},
    {**BOX, "angle": 1}, {**BOX, "angle_deg": 1}, {**BOX, "angle_rad": 1}, DISC, SPAN, SEGMENT, {"at": [1, 2]},
    {"center": [1, 2], "half_extents": [3, 4]}, {"origin": [1, 2], "direction": [3, 4]},
    {"cx": 1, "cy": 2, "cz": 3, "radius": 4}, {"center": [1, 2], "width": 3, "height": 4},
    {**OUTLINE, "holes": [[[1, 1], [2, 1], [1, 2]]]}, {"geometry": "POINT (1 2)"},
    {**SOLID, "quaternion": [0, 0, 1, 1]}, {**SOLID, "axes": [[0, 1, 0], [-1, 0, 0], [0, 0, 1]]},
    {"vertices": [*TETRAHEDRON, [1, 1, 1]],
     "faces": [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 4], [2, 3, 4], [3, 1, 4]]}]
REFUSED_RECORDS = [
    {**BOX, "scale": 2}, {**BOX, "offset": 2}, {**SOLID, "transform": [2, 0, 0, 0, 2, 0, 0, 0, 2]},
    {**SOLID, "euler": 2}, {**BOX, "angle": 1, "angle_unit": "rad"}]

TABLES = [
    "id,name,layer,class,scene,uncertainty,cx,cy,cz,radius\ni,n,l,c,s,0.5,1,2,3,4",
    'id,geometry\ni,"[[0,0],[9,0],[0,9]]"', "cx,cy,diameter\n1,2,3", "x,y,z\n1,2,3",
    "type,x1,y1,z1,x2,y2,z2\nsegment,1,2,3,4,5,6",
    "cx,cy,cz,hx,hy,hz\n1,2,3,4,5,6", "cx,cy,cz,sx,sy,sz,qx,qy,qz,qw\n1,2,3,4,5,6,0.1,0.7,0.5,0.5",
    "xmin,ymin,zmin,xmax,ymax,zmax\n1,2,3,4,5,6", "xmin,xmax,top,bottom\n1,2,3,4",
    "type,x,y,z,dx,dy,dz\nray,1,2,3,4,5,6",
    "cx,cy,length,width,angle\n1,2,3,4,5", "cx,cy,cz,width,height,depth\n1,2,3,4,5,6",
    "id,order,x,y\ni,1,0,0\ni,3,2,2\ni,2,2,0\ni,4,0,2",
    *(f"id,{role},x,y\ni,0,0,0\ni,0,9,0\ni,0,0,9\ni,1,1,1\ni,1,2,1\ni,1,1,2"
      for role in ("ring", "hole", "part")),
    "cx,cy,radius,unit\n1,2,3,mm\n5,6,7,cm"]


def listed(heading):
    """Each term of that list in the manual, with its synonyms."""
    page = (ROOT / "man/satcheck-synonyms.5.md").read_text("utf-8")
    section = page.split(f"\n## {heading}\n")[1].split("\n#")[0]
    entries = re.findall(r"(?m)^(.+)\n: (.+(?:\n  .+)*)", section)
    assert len(entries) >= 10, heading
    return [(term.strip("`"), re.findall(r"`(\w+)`", words)) for term, words in entries]


def renamed(record, key, word):
    return [{word if each == key else each: value for each, value in record.items()}]


def with_headers(roles, headers):
    head, rows = next(table for table in TABLES if set(roles) <= set(re.split("[,\n]", table))).split("\n", 1)
    return ",".join(dict(zip(roles, headers)).get(role, role) for role in head.split(",")) + f"\n{rows}\n"


class Synonyms(Case):
    def dump(self, content, *options, status=0):
        return self.satcheck("--dump", *options, input=content, status=status).out

    def assert_alike(self, original, unknown, variants, *options):
        """`unknown` has a word with no meaning in that place, to show that the word matters."""
        expected = self.dump(original, *options)
        self.assertNotEqual(self.dump(unknown, *options, status=(0, 2)), expected, unknown)
        for variant in variants:
            with self.subTest(variant):
                self.assertEqual(self.dump(variant, *options), expected)

    def test_shape_types(self):
        for type, words in listed("Shape types"):
            for word in words:
                self.assertEqual(json.loads(self.dump([{"type": word, **TYPES[type]}]))["type"], type, word)

    def test_json_keys(self):
        for key, words in listed("JSON keys"):
            record = next(record for record in RECORDS + REFUSED_RECORDS if key in record)
            if record in RECORDS:
                self.assert_alike([record], renamed(record, key, "zzz"), [renamed(record, key, word) for word in words])
                continue
            self.dump(renamed(record, key, "zzz"))
            for word in words:
                with self.subTest(word):
                    self.dump(renamed(record, key, word), status=2)

    def assert_refused_columns(self, headers):
        self.dump("cx,cy,cz,sx,sy,sz,zzz\n1,2,3,4,5,6,7\n")
        for header in headers:
            with self.subTest(header):
                self.dump(f"cx,cy,cz,sx,sy,sz,{header}\n1,2,3,4,5,6,7\n", status=2)

    def test_csv_headers(self):
        for role, words in listed("CSV headers"):
            if "must be" in role:
                self.assert_refused_columns(words)
                continue
            if role == "unit":
                self.dump(with_headers([role], ["zzz"]))
                for word in words:
                    self.dump(with_headers([role], [word]), status=2)
                continue
            for word in words:
                self.assert_alike(with_headers([role], [role]), with_headers([role], ["zzz"]),
                                  [with_headers([role], [word])], "--angle-unit", "rad" if word == "radians" else "deg")

    def test_csv_headers_with_an_axis(self):
        for term, words in listed("CSV headers with an axis"):
            if "must be" in term:
                self.assert_refused_columns(word + "_x" for word in words)
            elif term == "Units":
                for unit in words:
                    table = with_headers(["angle"], [f"angle ({unit})"]) if unit.startswith(("deg", "rad")) else (
                        with_headers(["length", "width"], [f"length_{unit}", f"width ({unit})"]))
                    options = ["--angle-unit", "rad"] * unit.startswith("rad")
                    self.assertEqual(self.dump(table), self.dump(with_headers(["angle"], ["angle"]), *options), unit)
            else:
                roles = term.split(",")
                variants = [with_headers(roles, [form.format(word, axis) for axis in "xyz"])
                            for word in words for form in ("{0} {1}", "{1}_{0}")]
                self.assert_alike(with_headers(roles, roles), with_headers(roles, ["zza", "zzb", "zzc"]), variants)
