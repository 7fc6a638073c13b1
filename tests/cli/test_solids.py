"""Meshes, cylinders, capsules by height and 3D multis as records. The boxes that --inspect gives are worked by hand."""
import math

from harness import Case

CUBE_FACES = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]
POST = {"type": "cylinder", "center": [1, 2, 3], "radius": 0.5, "height": 4}
PILL = {**POST, "type": "capsule"}
ALONG = {"x": [[-1, 1.5, 2.5], [3, 2.5, 3.5]], "y": [[0.5, 0, 2.5], [1.5, 4, 3.5]], "z": [[0.5, 1.5, 1], [1.5, 2.5, 5]]}
ROOT = math.sqrt(0.5)


def corners(low, high):
    return [[x, y, z] for x in (low[0], high[0]) for y in (low[1], high[1]) for z in (low[2], high[2])]


def cubes(*boxes):
    """One mesh, with a shell for each box."""
    return {"type": "mesh", "vertices": [vertex for low, high in boxes for vertex in corners(low, high)],
            "faces": [[8 * i + k for k in face] for i in range(len(boxes)) for face in CUBE_FACES]}


def prism(outline, bottom, top):
    count = len(outline)
    sides = [[i, (i + 1) % count, count + (i + 1) % count, count + i] for i in range(count)]
    return {"type": "mesh", "vertices": [[x, y, z] for z in (bottom, top) for x, y in outline],
            "faces": [list(range(count))[::-1], list(range(count, 2 * count)), *sides]}


def without(shape, *keys):
    return {key: value for key, value in shape.items() if key not in keys}


ELL = prism([[0, 0], [4, 0], [4, 1], [1, 1], [1, 4], [0, 4]], 0, 2)


class Solids(Case):
    def inspect(self, content, *arguments, status=0):
        name = self.write("a.csv", content) if isinstance(content, str) else self.write("a.jsonl", [content])
        return self.satcheck("--inspect", *arguments, name, status=status)

    def assertBox(self, content, box, *arguments, warning=None):
        with self.subTest(content=content, arguments=arguments):
            run = self.inspect(content, *arguments)
            self.assertClose([run.lines[0]["min"], run.lines[0]["max"]], box)
            if warning:
                self.assertRegex(run.err, warning)
            else:
                self.assertEqual(run.err, "")

    def assertRefused(self, content, problem):
        with self.subTest(content=content):
            self.assertIn(problem, self.inspect(content, status=2).err)


class Records(Solids):
    def test_a_height_stands_along_up_and_turns_as_a_box_does(self):
        for shape in POST, PILL:
            self.assertBox(shape, ALONG["z"])
            self.assertBox(shape, ALONG["y"], "--up", "y")
            self.assertBox({**shape, "angle": 90}, ALONG["z"])
            self.assertBox({**shape, "yaw": 90}, ALONG["y"], "--up", "y")
            self.assertBox({**shape, "rotation_z": 90}, ALONG["x"], "--up", "y")
            self.assertBox({**shape, "quaternion": [ROOT, 0, 0, ROOT]}, ALONG["y"])
            self.assertBox({**shape, "quaternion": [ROOT, 0, ROOT, 0]}, ALONG["x"], "--quaternion", "wxyz")
            self.assertBox({**shape, "axes": [[0, 1, 0], [0, 0, 1], [1, 0, 0]]}, ALONG["x"])

    def test_other_names(self):
        self.assertBox({"shape": "Cylinder", "pos": {"x": 1, "y": 2, "z": 3}, "diameter": 1, "h": "4"}, ALONG["z"])
        self.assertBox({"type": "cylinder", "cx": 1, "cy": 2, "cz": 3, "r": 0.5, "length": 4}, ALONG["z"])
        self.assertBox({"type": "cylinder", "center": [1, 2, 3], "dia_mm": 1, "height_mm": 4}, ALONG["z"])
        self.assertBox({"type": "cylinder", "start": [-1, 2, 3], "end": [3, 2, 3], "radius": 0.5}, ALONG["x"])
        self.assertBox({**without(POST, "height"), "tall": 4}, ALONG["z"], "--columns", "height=tall")
        self.assertEqual(self.inspect(POST).lines[0]["used"]["height"], "height")

    def test_bare_coordinates_may_be_the_base(self):
        record = {**without(POST, "center"), "x": 1, "y": 2, "z": 3}
        for content in record, "type,x,y,z,radius,height\ncylinder,1,2,3,0.5,4\n":
            self.assertBox(content, ALONG["z"], warning="--anchor corner.*doubtful-reading")
            self.assertBox(content, ALONG["z"], "--anchor", "center")
            self.assertBox(content, [[0.5, 1.5, 3], [1.5, 2.5, 7]], "--anchor", "corner")
        lying = {**record, "quaternion": [0, ROOT, 0, ROOT]}
        self.assertBox(lying, [[1, 1.5, 2.5], [5, 2.5, 3.5]], "--anchor", "corner")
        self.assertBox(POST, ALONG["z"], "--anchor", "corner")

    def test_the_least_heights(self):
        self.assertBox({**POST, "height": 0}, [[0.5, 1.5, 3], [1.5, 2.5, 3]])
        self.assertBox({"type": "cylinder", "from": [1, 2, 3], "to": [1, 2, 3], "direction": [2, 0, 0], "radius": 0.5},
                       [[1, 1.5, 2.5], [1, 2.5, 3.5]])
        self.assertBox({**PILL, "height": 1}, [[0.5, 1.5, 2.5], [1.5, 2.5, 3.5]])
        self.assertRefused({**PILL, "height": 0.99}, "less than twice its radius")
        self.assertRefused({**POST, "height": -1}, "height is negative")
        self.assertRefused({"type": "cylinder", "from": [1, 2, 3], "to": [1, 2, 3], "radius": 1}, "no axis")

    def test_in_2d_a_capsule_stands_along_y(self):
        self.assertBox({**PILL, "center": [1, 2]}, [[0.5, 0], [1.5, 4]])
        self.assertBox({**PILL, "center": [1, 2], "angle": 90}, [[-1, 1.5], [3, 2.5]])
        self.assertBox("type,cx,cy,radius,height,angle\ncapsule,1,2,0.5,4,90\n", [[-1, 1.5], [3, 2.5]])
        self.assertRefused({**PILL, "center": [1, 2], "quaternion": [1, 0, 0, 1]}, "give an angle")
        self.assertRefused({**POST, "center": [1, 2]}, "is 3D")

    def test_what_is_missing_or_not_applied(self):
        self.assertRefused(without(POST, "height"), 'needs "height"')
        self.assertRefused({**without(PILL, "height"), "length": 4}, 'needs "height"')
        self.assertRefused({**POST, "scale": [1, 1, 2]}, "is not applied")
        self.assertRefused({**POST, "rotation": [90, 0, 0]}, "is not applied")
        ends = {"type": "cylinder", "from": [1, 2, 1], "to": [1, 2, 5], "radius": 0.5}
        self.assertRefused({**ends, "angle": 30}, "is not applied")
        self.assertBox({**ends, "height": 4, "direction": [0, 0, 1]}, ALONG["z"])
        self.assertBox({**ends, "height": 9}, ALONG["z"], warning='"height".*unused-field')
        self.assertBox({**POST, "width": 1, "mass": 3}, ALONG["z"])
        for key, value in (("axis", "x"), ("axis", [1, 0, 0]), ("direction", 0), ("radiusTop", 0.1), ("width", 3),
                           ("inner_radius", 0.2), ("half_height", 1), ("bearing", 30)):
            self.assertBox({**POST, key: value}, ALONG["z"], warning=f'"{key}".*unused-field')

    def test_without_a_type_it_stays_a_sphere(self):
        ball = [[0.5, 1.5, 2.5], [1.5, 2.5, 3.5]]
        for height in 4, 1:
            self.assertBox({**without(POST, "type"), "height": height}, ball, warning='"type":"cylinder".*unused-field')
        self.assertBox({**POST, "type": "sphere", "height": 1}, ball)
        table = "cx,cy,cz,radius,height\n1,2,3,0.5,4\n"
        self.assertRefused(table, '"cylinder"')
        self.assertBox(table, ball, "--up", "y", warning='"cylinder".*unused-field')

    def test_tables(self):
        for sizes, cells in (("height", "4"), ("length", "4"), ("width,depth,height", ",,4"), ("sx,sy,sz", "1,1,4"),
                             ("length,width,height", ",,4"), ("sx,sy,sz,height", ",,,4"), ("hx,hy,hz,h", ",,,4")):
            table = f"type,cx,cy,cz,diameter,{sizes}\ncylinder,1,2,3,1,{cells}\n"
            self.assertBox(table, ALONG["z"])
            self.assertNotIn(sizes.split(",")[-1], self.inspect(table).lines[0]["unused"])
        self.assertBox("type,cx,cy,cz,r,height,yaw\ncapsule,1,2,3,0.5,4,90\n", ALONG["y"], "--up", "y")
        self.assertBox("type,cx,cy,cz,r,height,qx,qy,qz,qw\ncylinder,1,2,3,0.5,4,0,1,0,1\n", ALONG["x"])
        self.assertBox("type,x1,y1,z1,x2,y2,z2,radius,length\ncylinder,-1,2,3,3,2,3,0.5,4\n", ALONG["x"])
        self.assertBox("type,cx,cy,cz,r,tall\ncylinder,1,2,3,0.5,4\n", ALONG["z"], "--columns", "height=tall")
        self.assertRefused("type,cx,cy,cz,r\ncylinder,1,2,3,0.5\n", "needs a height")
        for names, cells in ("width", "3"), ("inner_radius", "0.2"), ("dir_x,dir_y,dir_z", "1,0,0"), ("tilt", "30"):
            self.assertBox(f"type,cx,cy,cz,r,height,{names}\ncylinder,1,2,3,0.5,4,{cells}\n", ALONG["z"],
                           warning="unused-field")

    def test_a_mesh_without_faces_is_a_hull_in_every_layout(self):
        points = [[0, 0, 0], [1, 0, 0], [0, 2, 0], [0, 0, 3]]
        header = ",".join(f"{axis}{i}" for i in range(1, 5) for axis in "xyz")
        for content in ({"type": "mesh", "vertices": points},
                        f"type,{header}\nmesh," + ",".join(str(n) for point in points for n in point) + "\n",
                        "id,type,x,y,z\n" + "".join(f"a,mesh,{x},{y},{z}\n" for x, y, z in points)):
            self.assertBox(content, [[0, 0, 0], [1, 2, 3]])
        self.assertBox("id,type,x,y,z\na,mesh,0,0,1\na,mesh,1,0,1\na,mesh,0,1,1\n", [[0, 0, 1], [1, 1, 1]])

    def test_flat_buffers(self):
        self.assertBox({"type": "mesh", "vertices": [0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3],
                        "indices": [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]}, [[0, 0, 0], [1, 2, 3]])

    def test_parts_have_one_number_of_dimensions(self):
        self.assertBox({"parts": [POST, {"parts": [ELL]}]}, [[0, 0, 0], [4, 4, 5]])
        self.assertRefused({"parts": [POST, {"center": [0, 0], "radius": 1}]}, "part 2 is 2D in a 3D multi")
        rows = "".join(f"a,{part},polyhedron,{x},{y},{z}\n" for part in (0, 5)
                       for x, y, z in corners([part, 0, 0], [part + 1, 1, 1]))
        self.assertBox("id,part,type,x,y,z\n" + rows, [[0, 0, 0], [6, 1, 1]])
        self.assertRefused("id,part,x,y,z\n" + rows.replace("polyhedron,", ""), "its z varies")
