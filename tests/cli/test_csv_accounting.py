"""A table passes in silence only if all that it says of its shapes was used."""
import json
import random
import subprocess
import threading
from subprocess import PIPE

from harness import PROGRAM, Case, area

BOXES = "id,cx,cy,width,height"
POSTS = ["beam,0,0,40,1", "post,0,18,1,1"]
STACKED = ["beam,0,0,40,1", "post,15,0,1,1"]
RAILS = "id,type,x1,y1,x2,y2", ["p,line,0,0,10,0", "q,line,0,1,10,1"]
TRIANGLES = "id,x,y", ["a,0,0", "a,4,0", "a,4,3", "b,9,0", "b,14,0", "b,14,3"]


def table(header, rows, name=None, values=()):
    """With a name, there is one more column."""
    if name is not None:
        header, rows = f"{header},{name}", [f"{row},{value}" for row, value in zip(rows, values, strict=True)]
    return "\n".join([header, *rows]) + "\n"


class Tables(Case):
    def shapes(self, text, *options):
        return self.satcheck("--dump", "--strict", *options, input=text, status=0).shapes

    def assert_told(self, text, *words, options=()):
        with self.subTest(text):
            message = self.satcheck("--dump", "--strict", *options, input=text, status=2).err
            for word in words:
                self.assertIn(word, message)

    def assert_silent(self, text, *options):
        with self.subTest(text):
            self.assertEqual(self.satcheck("--dump", "--strict", *options, input=text, status=0).err, "")


class Columns(Tables):
    def test_names_and_units_of_the_angle(self):
        for name, value in [("yaw_angle", 90), ("rotationAngle", 90), ("angle_z", 90), ("rot_deg", 90), ("rotate", 90),
                            ("Box Yaw", 90), ("Angle of rotation", 90), ("angle (gon)", 100), ("yaw_turns", 0.25),
                            ("angle [mrad]", 1570.8), ('"yaw (rad, ccw)"', 1.5708), ("angle (in degrees)", 90),
                            ("angle", "100 gon"), ("angle,angle_unit", "1.5708,rad")]:
            with self.subTest(name):
                text = table(BOXES, POSTS, name, [value, "0" + "," * name.endswith("unit")])
                run = self.satcheck("--strict", input=text, status=1)
                self.assertClose(run.lines[0]["depth"], 1, 1e-3)

    def test_suspect_columns(self):
        for name, values in [("Bearing", [90, 0]), ("azimuth_deg", [0, 45]), ("Winkel", [90, 0]), ("ángulo", [90, 0]),
                             ("facing", ["N", "E"]), ("rotated", ["yes", "no"]), ("isFlipped", [1, 0]),
                             ("buffer", [20, 20]), ("z", [2500, 0]), ("EulerZ", [90, 0]), ("θ", [90, 0]),
                             ("offset", [0, 9]), ("angle_x", [90, 0]),
                             ("scale", ["2 2", "1 1"]), ("contour", ['"[[0,0],[9,0],[0,9]]"', ""]),
                             ("holes", ['"[[[0,0],[1,0],[0,1]]]"', ""]), ("Form", ["circle", "box"])]:
            self.assert_told(table(BOXES, POSTS, name, values), f"'{name}'", "[unused-field]")
        for name in "width", "thickness", "stroke-width", "Breite", "radius":
            self.assert_told(table(*RAILS, name, [4, 4]), f"'{name}'")
        self.assert_told(table("id,cx,cy,Länge,width,height", ["p,0,0,9,2,3"]), "--columns length=Länge")
        self.assert_told(table("wkt,width", ['"LINESTRING (0 0, 9 0)",4']), "'width'")
        self.assert_told(table("xmin,ymin,xmax,ymax,yaw_angle", ["0,0,1,1,30"]), "'yaw_angle'", "warning")
        self.assert_told(table("geometry,cx,cy", ["0 0;4 0;4 3,50,50"]), "'cx'")
        self.assert_told(table("cx,cy,r,b_cx,b_cy,b_r", ["0,0,1,0,0,1"]), "'b_cx'")
        self.assert_told(table("a_x,a_y,b_x,b_y,radius", ["0,0,1,0,5"]), "'radius'")

    def test_harmless_columns(self):
        for name in ("weight price colour z_index Qty material comment score area speed timestamp_ms vx image_width "
                     "font_size rotation_speed yaw_rate thickness cable_length parts holes start size units").split():
            self.assert_silent(table(BOXES, POSTS, name, [3, 7]))
        for name, values in [("bearing", [0, ""]), ("bearing", ["SKF 6204", "-"]), ("flip", ["false", "no"]),
                             ("floor", [2, 2]), ("elevation", [300, 300]), ("file", ["beam.dxf", "post.dxf"]),
                             ("unit", ["m", "pcs"]), ("type", ["wall", "pillar"]), ("direction", ["in", "out"])]:
            self.assert_silent(table(BOXES, POSTS, name, values))
        self.assert_silent(table(*RAILS, "length,height,bearing", ["10,3,90"] * 2))
        self.assert_silent(table("cx,cy,r,angle,bearing", ["0,0,1,30,60"]))
        self.assert_silent(table("scene,cx,cy,r,floor", ["s,0,0,1,1", "t,0,0,1,2", "t,5,0,1,2"]))

    def test_the_advice_silences_the_warning(self):
        for name, role in ("bearing", "angle"), ("floor", "scene"), ("z", "z"), ("elevation", "z"):
            self.assert_told(table(BOXES, STACKED, name, [1, 90]), f"--columns {role}=")
            self.assert_silent(table(BOXES, STACKED, name, [1, 90]), "--columns", f"{role}=")
        self.assert_silent(table(*RAILS, "width", [4, 4]), "--columns", "width=")
        text = table(BOXES, POSTS, "angle,Winkel", ["90,0", "0,5"])
        self.assert_told(text, "'Winkel'", "choose one with --columns angle=NAME")
        self.assert_silent(text, "--columns", "angle=angle")

    def test_a_late_row_is_checked_too(self):
        rows = [f"s{i},{3 * i},0,1,1" for i in range(20000)]
        self.assert_told(table(BOXES, rows, "bearing", [0] * 19999 + [90]), ":20001: warning", "'bearing'")
        self.assert_told(table(BOXES, [*rows, ",9,9,9,9"]), ":20002: warning", "sums")
        self.assertIn("sums", self.satcheck("--dump", self.write("a", table(BOXES, [*rows, ",9,9,9,9"])), status=0).err)

    def test_sums_on_a_pipe_that_closes_late(self):
        rows = [f"s{i},{3 * i},0,1,1" for i in range(20000)]
        for last, warnings in (",-9,9,9,9", 1), ("t,-9,9,9,9", 0):
            with subprocess.Popen(["timeout", "60", PROGRAM, "--first", "--against", self.write("a", "POINT (-9 9)")],
                                  cwd=self.folder, stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
                writer = threading.Thread(target=lambda: (process.stdin.write(table(BOXES, [*rows, last]).encode()),
                                                          process.stdin.flush()))
                writer.start()
                while not json.loads(process.stdout.readline())["collides"]:
                    continue
                writer.join()
                self.assertEqual(process.communicate()[1].count(b":20002: warning: the last row has no id"), warnings)

    def test_a_column_that_is_idle_for_long(self):
        rows = [f"s{i},{3 * i},0,1,1" for i in range(1500)]
        for name, idle, value in [("extra", "", "POINT (0 0)"), ("extra", "", '"[[0,0],[9,0],[0,9]]"'),
                                  ("pts", "", "0 0;9 0;0 9"), ("unit", "", "m"),
                                  ("offset", 0, 9), ("offset", "", "3 4"), ("angle_x", 0, 90), ("scale", "1 1", "2 2"),
                                  ("holes", "[]", '"[[[0,0],[1,0],[0,1]]]"'), ("quaternion", "", "0 0 0.6 0.8")]:
            self.assert_told(table(BOXES, rows, name, [idle] * 1499 + [value]), ":1501: warning", f"'{name}'")
            self.assert_silent(table(BOXES, rows, name, [idle] * 1500))
        self.assert_silent(table(BOXES, rows, "note", [""] * 1499 + ["point (see plan)"]))
        turned = self.shapes(table(BOXES, rows, "angle,angle_unit", ["45,"] * 1499 + ["0.25,turns"]))
        self.assertEqual(turned[-1], self.shapes(table(BOXES, rows[-1:], "angle (turns)", [0.25]))[0])
        self.assert_told(table(*TRIANGLES, "bulge", "000010"), ":6: warning", "'bulge'")
        self.assert_told(table(*TRIANGLES, "offset", "000090"), ":6: warning", "'offset'")

    def test_a_column_that_may_set_shapes_apart(self):
        tiles = [f"t{i},{i % 3 / 10},{i // 3 / 10},0.1,0.1" for i in range(9)]
        for name, values in [("image", ["oak.png", "elm.png"]), ("level", [1, 2]), ("floor", ["oak", "tile"]),
                             ("frame_id", [1, 2]), ("elevation", [0, 2500])]:
            column = [values[i % 2] for i in range(9)]
            self.assert_silent(table(BOXES, tiles, name, column))
            self.assert_silent(table(BOXES, [*tiles, "rug,0.2,0.2,0.05,0.05"], name, [*column, values[0]]))
            self.assert_told(table(BOXES, [*tiles, "rug,0.2,0.2,0.05,0.05"], name, [*column, values[1]]),
                             ":11: warning", f"'{name}'", "[unused-field]")
        self.assert_told("id,x,y,elevation\na,1,1,0\nb,1,1,9\n", "'elevation'")
        self.assert_told(table("id,cx,cy,r,frame", ["car,0,0,1,1", "car,9,0,1,2"]), "scene=frame")
        self.assert_told(table("id,x,y", [*TRIANGLES[1], "c,3,1", "c,5,1", "c,5,2"], "floor", "111111222"), "'floor'")
        rows = [f"s{i},{3 * i},0,1,1" for i in range(20000)]
        self.assert_told(table(BOXES, [*rows, "top,59997,0,1,1"], "floor", [1] * 20000 + [2]), ":20002: warning")

    def test_a_scene_spelt_two_ways(self):
        self.assert_told(table(BOXES, STACKED, "scene", ["7", "7.0"]), "'7' and '7.0'", ":3: ")
        for values in ["7.0", "8.0"], ["7", "7.1"], ["7", "70"]:
            self.assert_silent(table(BOXES, STACKED, "scene", values))

    def test_columns_beside_wkt(self):
        placed, local = '"POLYGON ((5 5, 9 5, 9 6, 5 5))"', '"POLYGON ((0 0, 4 0, 4 1, 0 0))"'
        for names, values in ("azimuth", 30), ("yaw_angle", 30), ("mirrored", "yes"), ("x,y", "50,0"):
            self.assert_silent(table("wkt", [placed], names, [values]))
            self.assert_told(table("wkt", [local], names, [values]), f"'{names.split(',')[0]}'")
        self.assert_silent(table("wkt,x,y", [local + ",3,0.5"]))
        self.assert_silent(table("wkt,lon,lat", [local + ",13.4,52.5"]))

    def test_tables_side_by_side(self):
        for second in "id.1,cx.1,cy.1,r.1", "id2,cx2,cy2,r2", "id_2,Center X 2,Center Y 2,r_2":
            self.assert_told(table(f"id,cx,cy,r,{second}", ["a,0,0,1,b,1,0,1"]), "second shape")
        self.assert_silent(table("id,cx,cy,r,tax2,box1", ["a,0,0,1,19,4"]))

    def test_amounts_in_other_notations(self):
        for name, value in [("bearing", "N 89°30' E"), ("yaw_angle", "pi/2"), ("azimuth", "#REF!"), ("orient", "MR90"),
                            ("Rotator", '"(Pitch=0,Yaw=90,Roll=0)"'), ("Scale3D", '"(X=1,Y=9,Z=1)"'),
                            ("localScale.y", 9), ("scale_factor", 0.5)]:
            self.assert_told(table(BOXES, POSTS, name, ["", value]), f"'{name}'", ":3: warning")
        for name, value in [("orient", "R0"), ("Rotator", '"(Pitch=0.0,Yaw=0.0,Roll=0.0)"'), ("localScale.y", 1),
                            ("Scale3D", '"(X=1,Y=1,Z=1)"'), ("bearing", "6204-2RS"), ("direction", "pier 9")]:
            self.assert_silent(table(BOXES, POSTS, name, [value, value]))
        for name, value in ("Size", "600 x 400 mm"), ("Breite", "4'-6\""), ("bbox", "0 0 5 5"):
            self.assert_told(table("id,x,y", ["a,0,0", "b,4,0"], name, [value, value]), f"'{name}'")
        self.assertEqual(self.shapes('center,r\n"(X=1.5,Y=-2,Z=3)",1\n')[0]["center"], [1.5, -2, 3])
        self.assert_told('center,r\n1 2,1\n"(Y=1,X=2)",1\n', ":3: error")

    def test_two_points_in_a_cell(self):
        for points in "[[4,3],[0,0]]", "(4,3),(0,0)", "4 3;0 0":
            box, circle, line = self.shapes(table("shape_type,points", [
                f'{kind},"{points}"' for kind in ("rectangle", "circle", "line")]))
            self.assertEqual((box["min"], box["max"]), ([0, 0], [4, 3]))
            self.assertEqual((circle["center"], circle["radius"]), ([4, 3], 5))
            self.assertNotIn(line["type"], ("aabb", "circle"))
        self.assert_told('id,geom\na,"(5,5),(0,0)"\n', "segment", "[doubtful-reading]")
        self.assert_silent('id,geom\na,"[(5,5),(0,0)]"\n')

    def test_a_column_of_anchors(self):
        for anchor, same, other in ("center", "Centre", "top-left"), ("corner", "bottom left", "middle"):
            options = "--anchor", anchor
            self.assert_silent(table("id,x,y,w,h", POSTS, "Anchor", [same, ""]), *options)
            self.assert_told(table("id,x,y,w,h", POSTS, "pivot", [same, other]), ":3: ", "--anchor", options=options)

    def test_types(self):
        for values, word in [(["box", "circle", "hexagon"], "hexagon"), (["box", "box", "hexagon"], "hexagon"),
                             (["pallet", "circle", "crate"], "pallet")]:
            self.assert_told(table(BOXES, [*POSTS, "c,50,50,1,1"], "type", values), word, "[doubtful-reading]")
        self.assert_silent(table(BOXES, [*POSTS, "c,50,50,1,1"], "type", ["wall", "path", "door"]))

    def test_units(self):
        for header in "cx (µm),cy (µm),r (mm)", "cx_ft,cy_ft,r_yd", "cx (pt),cy (pt),r (mm)", "lon (deg),lat,r (m)":
            self.assert_told(table(header, ["0,0,1"]), "different units")
        for unit in "cm", "furlong":
            self.assert_told(table(BOXES, POSTS, "Unit", ["mm", unit]), f'"{unit}"', ":3: ")
        self.assert_told(table(BOXES, POSTS, "angle (grad)", [100, 0]), "'angle (grad)'", "--angle-unit")
        self.assert_told(table(BOXES, POSTS, "angle,angle_unit", ["1,mil", "0,deg"]), '"mil"')
        self.assert_silent(table(BOXES, POSTS, "unit", ["mm", "Millimetres"]))
        self.assert_told("Lat,Lon,radius_m\n50,10,100\n", "'Lon'", "[mixed-units]")
        self.assert_silent("lat,lon,radius\n50,10,0.1\n")
        self.assert_silent(table("X (east),Y (north),r (m)", ["0,0,1"]))

    def test_vectors_in_cells(self):
        expected = self.shapes("cx,cy,cz,sx,sy,sz,qx,qy,qz,qw\n1,2,3,4,5,6,0,0,0.6,0.8\n")
        for text, *options in [
            ('center,size,quaternion\n"[1,2,3]",4x5x6,"(0, 0, 0.6, 0.8)"\n',),
            ("centre;dimensions;rotation\n1 2 3;4 5 6;0.8 0 0 0.6\n", "--quaternion", "wxyz"),
            ("p,cx,cy,cz,qx,qy,qz,qw\n4 5 6,1,2,3,0,0,0.6,0.8\n", "--columns", "size=p"),
            ("cx,cy,cz,sx,sy,sz,q0,q1,q2,q3\n1,2,3,4,5,6,0.8,0,0,0.6\n", "--quaternion", "wxyz"),
        ]:
            self.assertEqual(self.shapes(text, *options), expected, text)
        self.assert_told("cx,cy,cz,sx,sy,sz,q0,q1,q2,q3\n1,2,3,4,5,6,0.8,0,0,0.6\n", "--quaternion")
        self.assert_told("center,r\n1 2,1\n1 2 3 4,1\n", ":3: ", "'center'")

    def test_y_up(self):
        # A right-handed turn about y takes +x toward -z.
        for header, sizes in ("sx,sy,sz,yaw", "20,3,1"), ("sx,sy,sz,rot_y", "20,3,1"), ("l,w,h,ry", "20,1,3"):
            text = table(f"id,cx,cy,cz,{header}", [f"beam,0,0,0,{sizes},45", "hit,5,1.9,-5,1,1,1,0",
                                                   "miss,5,0,5,1,1,1,0"])
            run = self.satcheck("--strict", "--up", "y", input=text, status=1)
            self.assertEqual(run.verdicts, [("beam", "hit", "overlap")], header)
        self.assert_told("cx,cy,cz,sx,sy,sz,rz\n0,0,0,1,1,1,30\n", "'rz'", options=["--up", "y"])

    def test_chosen_roles(self):
        text = table("run,frame,id,cx,cy,r", ["1,11,a,0,0,1", "11,1,b,0,0,1", "1,11,c,1,0,1", "1,1,d,0,0,1"])
        run = self.satcheck("--strict", "--columns", "scene=run+frame", input=text, status=1)
        self.assertEqual((run.verdicts, run.lines[0]["scene"]), ([("a", "c", "overlap")], "1/11"))
        self.assertEqual(area(self.shapes("cx,cy,side\n0,0,3\n", "--columns", "sx=side,sy=side")[0]), 9)
        self.assertEqual(self.shapes("wkt,cx,cy,r\nPOINT (0 0),0,0,2\n", "--columns", "geometry=")[0]["radius"], 2)
        for text, role in [(table(BOXES, POSTS, "n", [1, 2]), "order"), (table(*TRIANGLES, "n", [9] * 6), "angle"),
                           ("wkt,n\nPOINT (0 0),3\n", "sx"), (table(BOXES, POSTS, "n", [1, 2]), "faces")]:
            self.assertIn(f"'n' the role {role}", self.satcheck("--columns", f"{role}=n", input=text, status=2).err)

    def test_columns_serve_as_properties(self):
        for text in table("id,cx,cy,r,solid", ["a,0,0,1,yes", "b,0,0,1,no"]), table(*TRIANGLES, "solid", "yyynnn"):
            self.assertEqual([shape["id"] for shape in self.shapes(text, "--exclude", "prop:solid=n*")], ["a"])

    def test_inspect(self):
        text = table("Plan", ["id,Center X (mm),cy,side,run,n,weight,", "p,0,0,2,1,1,7,"])
        run = self.satcheck("--inspect", "--columns", "diameter=side,scene=run+n", input=text, status=0)
        used = {"id": "id", "cx": "Center X (mm)", "cy": "cy", "diameter": "side", "scene": "run+n"}
        self.assertEqual([run.lines[0][key] for key in ("unit", "used", "unused")], ["mm", used, ["weight"]])

    def test_a_very_wide_header(self):
        for extra, status in (99997, 0), (99998, 2):
            text = "---," * extra + "cx,cy,r\n" + "," * extra + "0,0,1\n"
            run = self.satcheck("--dump", self.write("wide.csv", text), status=status)
            self.assertEqual((len(run.lines), "limit on columns" in run.err), (not status, bool(status)))


class Rows(Tables):
    def test_rows_above_the_header(self):
        for header, rows in (BOXES, ["bench,0,0,4,2", "desk,1,0,4,2", "press,40,0,4,2"]), (
                "id,wkt", ["bench,POINT (0 0)", "desk,POINT (0 0)", "press,POINT (9 9)"]):
            for place in 1, 2, 3:
                text = table("Hall 2", [*rows[:place], header, *rows[place:]])
                run = self.satcheck("--summary", input=text, status=1)
                self.assertEqual(run.summary["shapes"], 3)
                self.assertIn(":2: warning: a row above the header", run.err)
        self.assert_told(table("bench,0,O,4,2", [BOXES, *POSTS]), "[left-out]")
        for title in "Hall 2,2024,rev 3\n", "Scale,1,50", 'Plan "B,,,,', "# 1,2,3,4,5":
            self.assert_silent(table(title, [BOXES, *POSTS]))

    def test_sums(self):
        rows = ["p,10,10,2,2", "q,20,30,2,4", "r,40,50,3,2"]
        for last in ",70,90,7,8", "All,70,90,7,8", "Summe,1,1,7,8", ",0,0,7,8":
            self.assert_told(table(BOXES, [*rows, last]), ":5: warning", "sums")
        self.assert_silent(table(BOXES, [*rows, ",70,90,1,1"]))
        self.assert_silent(table(BOXES, ["p,1,1,1,1", "q,3,3,1,1", "r,4,4,2,2"]))

    def test_quotes_that_swallow_rows(self):
        self.assert_told(table(BOXES, POSTS, "note", '""'), "'note'", "[left-out]")
        self.assert_told(table("id,note,cx,cy,r", ['p,",0,0,1', 'q,",0,0,1']), "'note'", "[left-out]")
        self.assert_silent(table(BOXES, POSTS, "note", ['"two\nlines, 3 words"', ""]))

    def test_a_failed_formula_is_no_comment(self):
        for cell in "#REF!", "#DIV/0!", "#N/A", "#NAME?", "#WERT!", "#NV", "#¡VALOR!", "#ЗНАЧ!", "######":
            self.assert_told(table("cx,cy,r", ["0,0,1", f"{cell},0,1"]), ":3: error", cell)
        self.assert_told(table("wkt,id", ["POINT (0 0),a", "#N/A,b"]), ":3: error")
        self.assertEqual(len(self.shapes(table("date,cx,cy,r", ["########,0,0,1", "2024-05-01,5,0,1"]))), 2)
        for comment in "#5,0,1", "#why?", "#TODO", "#####,,", "## 5,0,1", "####":
            self.assert_silent(table("cx,cy,r", ["0,0,1", comment]))

    def test_a_count_of_rows(self):
        for last in "(2 rows)", "(2 rows affected)":
            self.assertEqual(len(self.shapes(table(BOXES, [*POSTS, last]))), 2)

    def test_an_id_with_a_hash_on_a_short_row(self):
        self.assertEqual(len(self.shapes(table("id,cx,cy,r,note", ["#7,0,0,1", "#no, shape, here"]))), 1)


class Vertices(Tables):
    SQUARES = [(0, 0, [(0, 0), (9, 0), (9, 9), (0, 9)]), (0, 1, [(1, 1), (3, 1), (3, 3), (1, 3)]),
               (1, 0, [(20, 0), (25, 0), (25, 5), (20, 5)])]

    def test_parts(self):
        rows = [f"7,{part},{ring},{x},{y},{45 * i}" for part, ring, points in self.SQUARES
                for i, (x, y) in enumerate(points)]
        for header, *options in [("fid,vertex_part,vertex_part_ring,X,Y,angle",), ("id,part,ring,x,y,distance",),
                                 ("id,n,ring,x,y,m", "--columns", "part=n")]:
            self.assertEqual([area(shape) for shape in self.shapes(table(header, rows), *options)], [81 - 4 + 25])
        self.assert_told(table("id,group,ring,x,y,m", rows[:4] + rows[8:]), "--columns part=group")

    def test_parts_of_a_line_are_not_joined(self):
        rows = ["a,path,0,0,0", "a,path,0,1,0", "a,path,1,8,0", "a,path,1,9,0", "b,path,0,5,-1", "b,path,0,5,1"]
        run = self.satcheck("--all", input=table("id,type,part,x,y", rows), status=0)
        self.assertEqual(run.lines[0]["distance"], 3)

    def test_two_corners_of_a_box(self):
        self.assertEqual(area(self.shapes("id,type,x,y\na,rectangle,4,0\na,rectangle,0,3\n")[0]), 12)

    def test_outlines_without_ids(self):
        corners = [row[2:] for row in TRIANGLES[1]]
        for text in (table("x,y", [*corners[:3], "", *corners[3:]]), table("x,y", corners, "seq", "123123"),
                     table("x,y", [*corners[:3], "# second", *corners[3:]]),
                     table("x,y", corners, "id,vertex", [f"{i},{i % 3}" for i in range(6)])):
            self.assert_told(text, "as if they were outlines")
            self.assert_silent(text, "--columns", "id=")
        for text in (table("x,y", corners), table("x,y", corners, "seq", "123456"), "x,y\n" + "\n\n".join(corners),
                     table("x,y", corners, "scene,seq", [f"{i // 3},{i % 3}" for i in range(6)])):
            self.assertEqual(self.satcheck("--strict", input=text, status=0).err, "")

    def test_what_is_not_applied(self):
        for name, values in ("angle", "999000"), ("frame", "112222"), ("layer", "aabbbb"), ("mirrored", "111000"):
            self.assert_told(table(*TRIANGLES, name, values), f"'{name}'")


class Pairs(Tables):
    def test_titles_and_own_results(self):
        self.write("scene.csv", table("id,cx,cy,r", ["a,0,0,1", "b,1,0,1", "c,2,0,1.5"]))
        for text, expected in [
            ("Pairs to check\n\na,b\nb,c\n", ["bc"]), ("Pairs;\nfirst;second\nb;c\n", ["bc"]),
            ("Exported,2024\n\nid_a,id_b\nb,c\n", ["bc"]), ("a,c\nfirst,second\nb,c\n", ["ac", "bc"]),
            ("b,c\n\na,b\na,c\n", ["bc", "ab", "ac"]), ("a,b\n", ["ab"]), ("a,b\na,b\n", ["ab"]),
            ("a,b,status\na,@bounds,outside\nc,,detached\nb,c,detached\na,b,status\na,c,overlap\n", ["ac"]),
        ]:
            with self.subTest(text):
                run = self.satcheck("--strict", "-p", self.write("pairs.csv", text), "scene.csv", status=1)
                self.assertEqual([a + b for a, b, _ in run.verdicts], expected)

    def test_results_at_boundaries_and_of_rules(self):
        scene = self.write("scene.csv", table("id,layer,cx,cy,w,h", [
            "a,x,10,10,4,4", "b,x,12,10,4,4", "across,x,99,50,4,4", "far,x,200,50,4,4", "close,x,97,20,4,4",
            "lamp,y,50,50,4,4"]))
        room = self.write("room.csv", table(BOXES, ["room,50,50,100,100"]))
        rules = self.write("rules.json", json.dumps({"rules": [
            {"a": "x", "b": "y", "require": need} for need in ("contact", "inside")]}))
        for options, mark in [(["--within", room, "--margin", "2"], "at_boundary"),
                              (["--bounds", "100x100", "--margin", "2"], "@bounds"),
                              (["--rules", rules], "detached")]:
            with self.subTest(mark):
                earlier = self.satcheck("-f", "csv", *options, scene, status=1).out
                self.assertIn(mark, earlier)
                run = self.satcheck("--strict", "-p", self.write("pairs.csv", earlier), scene, status=1)
                self.assertEqual((run.verdicts, run.err), ([("a", "b", "overlap")], ""))
        for row, status in ("far,,separate", 1), ("far,,to do", 2):
            self.satcheck("-p", self.write("pairs.csv", table("a,b,status", [row, "a,b,"])), scene, status=status)


class OneChange(Case):
    """Each table collides only by way of all its columns, and of both its rows."""

    TABLES = [
        ("id,cx,cy,width,height,angle", ["beam,0,0,40,1,90", "post,0,18,1,1,0"]),
        ("id,x1,y1,x2,y2,type,radius", ["pipe,0,0,9,0,capsule,2", "duct,0,3,9,3,capsule,2"]),
        ("id,type,x1,y1,x2,y2,r", ["pipe,,0,0,9,0,2", "duct,,0,3,9,3,2"]),
        ("id,cx,cy,cz,length,width,height,yaw", ["beam,0,0,0,40,1,1,90", "post,0,18,0,1,1,1,0"]),
        ("id,x,y,diameter", ["drum,0,0,8", "tank,5,0,4"]),
        ("id,xmin,ymin,xmax,ymax", ["bed,0,0,5,5", "desk,4,4,9,9"]),
        ("id,wkt", ['road,"LINESTRING (0 0, 9 9)"', 'wall,"LINESTRING (0 9, 9 0)"']),
    ]
    HINTS = {
        "angle yaw": "bearing Azimuth Drehung Winkel angulo rotation_angle headingDeg direction rotated angel phi",
        "radius r diameter": "Radius_mm rayon Durchmesser thickness line_width buffer raduis",
        "width": "Breite largeur ancho box_width", "height": "Höhe hauteur altura", "length": "Länge longueur",
    }
    NO_HINTS = ["foo", "Column7", "value"]

    def change(self, chance, header, rows):
        """Returns the text, and the column's new name if one was renamed."""
        grid = [header.split(","), *(row.split(",", header.count(",")) for row in rows)]
        column, name = chance.randrange(len(grid[0])), None
        kind = chance.choice(["hint", "hint", "no hint", "move", "header", "rows", "separator", "case"])
        if kind == "hint":
            column, words = chance.choice([(i, words) for i, each in enumerate(grid[0]) for roles, words in
                                           self.HINTS.items() if each in roles.split()] or [(1, "Lage")])
            name = grid[0][column] = chance.choice(words.split())
        elif kind == "no hint":
            name = grid[0][column] = chance.choice(self.NO_HINTS)
        elif kind == "move":
            place = chance.randrange(len(grid[0]))
            for row in grid:
                row.insert(place, row.pop(column))
        elif kind == "header":
            grid.insert(chance.randint(1, len(rows)), grid.pop(0))
        elif kind == "rows":
            grid[1:] = reversed(grid[1:])
        elif kind == "case":
            grid[0] = [each.upper() for each in grid[0]]
        separator = chance.choice(";\t|") if kind == "separator" else ","
        return "".join(separator.join(row) + chance.choice(["\n", "\r\n"]) for row in grid), name

    def test_no_change_passes_in_silence(self):
        chance, passes = random.Random(13), {"warned": 0, "listed": 0}
        for header, rows in self.TABLES:
            self.satcheck("--strict", input=table(header, rows), status=1)
            for text, name in dict(self.change(chance, header, rows) for _ in range(50)).items():
                with self.subTest(text):
                    run = self.satcheck(input=text, status=(0, 1, 2) if name else 1)
                    if run.status == 0 and name in self.NO_HINTS:
                        listed = json.loads(self.satcheck("--inspect", input=text, status=0).out)["unused"]
                        self.assertIn(name, listed)
                        passes["listed"] += 1
                    elif run.status == 0:
                        self.assertIn(f"'{name}'", run.err)
                        passes["warned"] += 1
        self.assertGreater(min(passes.values()), 0, passes)
