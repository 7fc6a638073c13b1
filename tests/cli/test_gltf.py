"""glTF and GLB: where nodes put their meshes, how the bytes are read, and what is named instead."""
import gzip
import json
import math
import os
import random
import struct

from gltf_support import Gltf, pack_glb
from harness import CORPUS, needs, needs_corpus
from model_support import CUBE_FACES, ModelCase, bounds, corners, random_turn, turned

GOOD = {"name": "good", "mesh": 0, "translation": [9, 0, 0]}
INSTANCING = "EXT_mesh_gpu_instancing"


def quaternion(axis, angle):
    return [a * math.sin(angle / 2) for a in axis] + [math.cos(angle / 2)]


def with_part(**node):
    """Its mesh 1, which the caller adds, is placed as "part"."""
    return Gltf({"name": "part", "mesh": 1, **node}, dict(GOOD))


class Nodes(ModelCase):
    def test_trees_of_transforms(self):
        chance = random.Random(17)
        for trial in range(12):
            nodes, points = [], corners()
            for depth in range(4):
                turn, move = random_turn(chance), [chance.uniform(-9, 9) for _ in range(3)]
                scale = [chance.choice([-1, 1]) * chance.uniform(0.5, 2) for _ in range(3)]

                def direction(point):
                    return turned([p * s for p, s in zip(point, scale)], *turn)
                node = {"translation": move, "rotation": quaternion(*turn), "scale": scale}
                if chance.random() < 0.5:
                    node = {"matrix": sum((direction(unit) + [0] for unit in [(1, 0, 0), (0, 1, 0), (0, 0, 1)]), [])
                            + move + [1]}
                nodes.append({**node, **({"children": [depth - 1]} if depth else {"name": "part", "mesh": 0})})
                points = [[p + m for p, m in zip(direction(point), move)] for point in points]
            model = Gltf(*nodes)
            got = {tuple(v) for v in self.dumped(model.glb() if trial % 2 else model.text())["part"]["vertices"]}
            self.assertClose(sorted(got), sorted(points))

    def test_a_mirrored_node_is_wound_outward(self):
        self.assertBox(self.dumped(Gltf({"name": "a", "mesh": 0, "scale": [-2, 3, 4]}).text())["a"], [-2, 0, 0],
                       [0, 3, 4])

    def test_a_flattened_node_is_a_surface(self):
        model = Gltf({"name": "a", "mesh": 0, "scale": [4, 4, 0]},
                     {"name": "b", "mesh": 0, "translation": [1, 1, -0.5]})
        self.assertEqual(self.satcheck(input=model.glb(), status=1).verdicts, [("a", "b", "overlap")])

    def test_a_long_chain(self):
        chain = [{"translation": [1, 0, 0], "children": [i + 1]} for i in range(20000)]
        self.assertBox(self.dumped(Gltf(*chain, {"name": "a", "mesh": 0}).glb())["a"], [20000, 0, 0], [20001, 1, 1])

    def test_names(self):
        model = Gltf({"name": "Tür", "mesh": 0}, {"name": "Tür", "mesh": 1}, {"mesh": 1}, {"name": "", "mesh": 0})
        model.mesh(model.box(), name="bolt")
        self.assertEqual([(id, shape.get("class")) for id, shape in self.dumped(model.glb()).items()],
                         [("Tür", None), ("Tür#2", "bolt"), ("bolt", "bolt"), ("node3", None)])

    def test_layers_groups_and_extras(self):
        model = Gltf({"name": "root", "children": [1, 4, 5]},
                     {"name": "arm", "children": [2], "extras": {"moves": True}},
                     {"name": "wrist", "children": [3]}, {"name": "pin", "mesh": 0, "extras": {"fit": {"class": "H7"}}},
                     {"name": "base", "mesh": 1}, {"name": "cam", "camera": 0})
        model.mesh(model.box(), extras={"mass": 1.50})
        shapes = self.dumped(model.glb())
        self.assertEqual({id: shape["layer"] for id, shape in shapes.items()}, {"pin": "arm", "base": "root"})
        for selector, ids in [("group:wrist", ["pin"]), ("group:root", ["pin", "base"]), ("prop:moves=true", ["pin"]),
                              ("prop:fit.class=H*", ["pin"]), ("prop:mass=1.5", ["base"])]:
            self.assertEqual(list(self.dumped(model.glb(), "--only", selector)), ids, selector)

    def test_the_only_node_of_each_scene_is_split(self):
        model = Gltf({"mesh": 0, "name": "kit"}, scenes=[{"nodes": [0]}, {"nodes": [0]}])
        model["meshes"][0]["primitives"].append(model.box(corners((0.5, 0, 0), (2, 1, 1))))
        run = self.satcheck("--strict", "--scene", "*", input=model.glb(), status=1)
        self.assertEqual(run.verdicts, [("kit/1", "kit/2", "overlap")] * 2)

    def test_scenes(self):
        nodes = [{"name": name, "mesh": 0} for name in "abc"]
        scenes = [{"name": "day", "nodes": [0, 1]}, {"name": "night", "nodes": [2]}]
        self.assertEqual(list(self.dumped(Gltf(*nodes, scenes=scenes).text(), warns=True)), ["a", "b"])
        self.assertRegex(self.err, r"first 'c'; pass --scene '\*'.*\[left-out\]")
        model = Gltf(*nodes, scenes=scenes, scene=1).text()
        self.assertEqual(list(self.dumped(model, warns=True)), ["c"])
        self.assertEqual(list(self.dumped(model, "--scene", "day")), ["a", "b"])
        lines = self.satcheck("--dump", "--scene", "*", input=model, status=0).lines
        self.assertEqual([(line["id"], len(line["shapes"])) for line in lines], [("day", 2), ("night", 1)])
        twins = Gltf(*nodes[:2], scenes=[{"name": "s", "nodes": [0]}, {"name": "s", "nodes": [1]}]).text()
        self.assertEqual([line["id"] for line in self.satcheck("--dump", "--scene", "*", input=twins, status=0).lines],
                         ["s", "s#2"])

    def test_without_scenes_all_roots_are_read(self):
        model = Gltf({"name": "a", "mesh": 0}, {"children": [0], "translation": [2, 0, 0]}, GOOD, scenes=[])
        shapes = self.dumped(model.text())
        self.assertEqual(list(shapes), ["a", "good"])
        self.assertBox(shapes["a"], [2, 0, 0], [3, 1, 1])

    def test_instances_come_before_their_node(self):
        model = Gltf({"name": "a", "mesh": 0, "scale": [10, 1, 1]}, extensionsRequired=[INSTANCING])
        model["nodes"][0]["extensions"] = {INSTANCING: {"attributes": {
            "_ID": model.accessor([7, 8], "H"), "TRANSLATION": model.accessor([(1, 0, 0), (5, 0, 0)]),
            "ROTATION": model.accessor([(0, 0, 0, 32767), (0, 0, 23170, 23170)], "h", normalized=True),
            "SCALE": model.accessor([(1, 1, 1), (2, 3, 4)])}}}
        shapes = self.dumped(model.glb())
        self.assertEqual(list(shapes), ["a", "a#2"])
        self.assertBox(shapes["a"], [10, 0, 0], [20, 1, 1])
        self.assertBox(shapes["a#2"], [20, 0, 0], [50, 2, 4])

    def test_the_unit(self):
        for options, unit in [((), "m"), (("--unit", "mm"), "mm")]:
            run = self.satcheck("--inspect", *options, input=Gltf(GOOD).glb(), status=0)
            self.assertEqual(run.lines[0]["unit"], unit)


class Bytes(ModelCase):
    def assertPart(self, model, low=(0, 0, 0), high=(1, 1, 1), within=1e-9):
        for content in model.text(), model.glb():
            self.assertBox(self.dumped(content)["part"], low, high, within)

    def test_sizes_of_index_and_strides(self):
        for code, gap in [("B", 0), ("H", 4), ("I", 20)]:
            model = with_part()
            model.mesh(model.box(model.accessor(corners(), gap=gap), code=code))
            self.assertPart(model)

    def test_a_primitive_for_each_side_without_indices(self):
        model = with_part()
        model.mesh(*(model.primitive([corners()[i] for i in a + b]) for a, b in zip(CUBE_FACES[::2], CUBE_FACES[1::2])))
        self.assertPart(model)

    def test_primitives_that_use_a_few_of_many_positions(self):
        model = with_part()
        positions = model.accessor([(math.nan, 0, 0)] * 50 + corners())
        model.mesh(*(model.primitive(positions, [50 + i for i in face]) for face in CUBE_FACES))
        self.assertPart(model)

    def test_fans_and_joined_strips(self):
        model = with_part()
        model.mesh(model.primitive(corners(), [0, 1, 3, 2, 6, 4, 5, 1], mode=6),
                   model.primitive(corners(), [7, 3, 1, 5, 4, 6, 2, 3], mode=6))
        self.assertPart(model)
        model = with_part()
        strip = [1, 0, 5, 4, 7, 6, 3, 2, 1, 0, 0, 0, 0, 2, 4, 6, 6, 1, 1, 5, 3, 7]
        model.mesh(model.primitive(corners(), strip, mode=5))
        self.assertPart(model)

    def test_quantised_positions(self):
        for code, low, high, normalized, expected in [
                ("b", -128, 127, True, (-1, 1)), ("B", 51, 255, True, (0.2, 1)), ("h", -32767, 0, True, (-1, 0)),
                ("H", 0, 65535, True, (0, 1)), ("h", -300, 500, False, (-300, 500)), ("B", 1, 200, False, (1, 200))]:
            model = with_part()
            model.root.update(extensionsRequired=["KHR_mesh_quantization"])
            model.mesh(model.box(model.accessor(corners([low] * 3, [high] * 3), code, normalized=normalized)))
            self.assertPart(model, [expected[0]] * 3, [expected[1]] * 3)

    def test_sparse_positions(self):
        for has_view in True, False:
            model = with_part()
            positions = model.accessor(corners())
            places = range(4, 8) if has_view else range(1, 8)
            values = [number for i in places for number in corners(high=(3, 1, 1))[i]]
            model["accessors"][positions]["sparse"] = {
                "count": len(places), "values": {"bufferView": model.view(struct.pack(f"<{len(values)}f", *values))},
                "indices": {"bufferView": model.view(bytes([99, *places])), "byteOffset": 1, "componentType": 5121}}
            if not has_view:
                del model["accessors"][positions]["bufferView"]
            model.mesh(model.box(positions))
            self.assertPart(model, high=(3, 1, 1))

    def test_a_buffer_beside_the_file_is_read_as_it_is(self):
        model = Gltf(GOOD)
        for view in model["bufferViews"]:
            view["byteOffset"] += 4
        for start in b"\x1f\x8b\r\n", b"\xff\xfe\r\r":  # as gzip and UTF-16 start
            model.data = start + Gltf().data
            self.write("in/a b/é#.bin", model.data)
            run = self.satcheck("--dump", self.write("in/a.gltf", model.document(uri="a%20b/%C3%A9%23.bin")), status=0)
            self.assertBox(run.shapes[0], [9, 0, 0], [10, 1, 1])

    def test_an_output_never_replaces_a_buffer(self):
        model = Gltf(GOOD)
        self.write("a.gltf", model.document(uri=self.write("a.bin", model.data)))
        self.assertIn("would be lost", self.satcheck("--dump", "-o", "a.bin", "a.gltf", status=2).err)
        self.assertEqual((self.folder / "a.bin").read_bytes(), model.data)
        self.assertIn("give the .gltf", self.satcheck("a.bin", status=2).err)

    def test_ways_to_give_it(self):
        model = Gltf(GOOD, {"name": "other", "mesh": 0})
        expected = self.dumped(model.glb())
        for content in model.glb(), model.glb(padding=b"\0") + b"\n", model.text(), [model.text()]:
            for options in [], ["--from", "gltf"]:
                self.assertEqual(self.satcheck("--dump", *options, input=content, status=0).shapes,
                                 list(expected.values()))
        self.write("in/a.GLB", model.glb())
        self.write("in/b.gltf", model.document(uri=os.path.basename(self.write("in/b.bin", model.data))))
        run = self.satcheck("--inspect", "in", status=0)
        self.assertEqual(([line["shapes"] for line in run.lines], run.err), ([2, 2], ""))

    @needs("zlib")
    def test_gzip(self):
        self.assertEqual(list(self.dumped(gzip.compress(Gltf(GOOD, {"name": "a", "mesh": 0}).glb()))), ["good", "a"])


class Account(ModelCase):
    def test_what_is_harmless(self):
        model = with_part()
        model.mesh(model.box(targets=[{"POSITION": 0}]), weights=[0])
        model.root.update(materials=[{}, {}], cameras=[{}], animations=[{}], extensionsUsed=["ACME_notes"],
                          extensionsRequired=["KHR_texture_basisu", "KHR_materials_unlit", "KHR_lights_punctual"])
        model["nodes"].append({"mesh": 0, "scale": [0, 0, 0]})
        self.assertEqual(list(self.dumped(model.glb(), "--strict")), ["part", "good"])
        self.assertEqual(self.entries(model.glb(), "harmless"), {
            "KHR_texture_basisu": 1, "KHR_materials_unlit": 1, "KHR_lights_punctual": 1, "materials": 2, "cameras": 1,
            "animations": 1, "morph targets of no weight": 1, "nodes scaled to nothing": 1})

    def assertLeftOut(self, model, what):
        shapes = self.dumped(model.glb(), warns=True)
        self.assertEqual(self.err.count("[left-out]"), 1, self.err)
        self.assertEqual(list(self.entries(model.glb(), "left_out")), [what])
        return shapes

    def test_a_skinned_mesh_ignores_its_node(self):
        model = Gltf({"name": "a", "mesh": 0, "skin": 0, "translation": [5, 0, 0]}, GOOD, skins=[{"joints": [1]}])
        self.assertBox(self.assertLeftOut(model, "skins")["a"], [0, 0, 0], [1, 1, 1])
        self.dumped(model.glb(), "--exclude", "id:a")

    def test_morph_weights(self):
        for of_node, of_mesh in [({"weights": [0, 1]}, {"weights": [0, 0]}), ({}, {"weights": [0.5, 0]})]:
            model = with_part(**of_node)
            model.mesh(model.box(targets=[{"POSITION": 0}] * 2), **of_mesh)
            self.assertIn("part", self.assertLeftOut(model, "morph weights"))

    def test_points_and_lines(self):
        for mode in range(4):
            model = with_part()
            model.mesh(model.box(mode=mode), *[model.box()] * (mode % 2))
            self.assertEqual("part" in self.assertLeftOut(model, "points and lines"), mode % 2 == 1)

    def test_extensions(self):
        for key, name in [("extensionsUsed", "KHR_physics_rigid_bodies"), ("extensionsUsed", "OMI_collider"),
                          ("extensionsRequired", "ACME_bend"), ("extensionsUsed", "CESIUM_RTC")]:
            self.assertLeftOut(Gltf(GOOD, **{key: [name]}), name)
        self.assertLeftOut(Gltf(GOOD, {"extensions": {"OMI_physics_body": {}}}), "OMI_physics_body")

    def test_what_is_not_placed(self):
        self.assertLeftOut(Gltf(GOOD, {"mesh": 0}, scenes=[{"nodes": [0]}]), "nodes outside the scene")
        model = Gltf(GOOD)
        model.mesh(model.box())
        self.assertLeftOut(model, "meshes without a node")

    def test_compression_with_a_fallback_is_read(self):
        model = Gltf(GOOD, extensionsUsed=["KHR_draco_mesh_compression"])
        model["meshes"][0]["primitives"][0]["extensions"] = {"KHR_draco_mesh_compression": {"bufferView": 0}}
        self.assertBox(self.dumped(model.glb())["good"], [9, 0, 0], [10, 1, 1])


class Faults(ModelCase):
    def assertRefused(self, content, words, rest=("good",)):
        with self.subTest(words):
            self.assertEqual(list(self.dumped(content, status=2)), list(rest))
            self.assertRegex(self.err, words)
            self.assertRegex(self.err, "error: .*; ")

    def part(self):
        """Its accessors and views are 2 for the positions and 3 for the indices."""
        model = with_part()
        model.mesh(model.box())
        return model

    def test_a_wrong_member_costs_one_part(self):
        for key, index, change, words in [
                ("nodes", 0, {"matrix": [1] * 12}, r'nodes\[0\]: its "matrix" is not 16 numbers'),
                ("nodes", 0, {"matrix": [1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}, "column by column"),
                ("nodes", 0, {"matrix": [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], "scale": [2, 2, 2]}, "both"),
                ("nodes", 0, {"rotation": [0, 0, 0, 0]}, "no unit quaternion"),
                ("nodes", 0, {"translation": ["1", 0, 0]}, '"translation" is not 3 numbers'),
                ("nodes", 0, {"scale": [1e200, 1, 1]}, "magnitude limit"),
                ("nodes", 0, {"extensions": {INSTANCING: {}}}, 'no "attributes"'),
                ("meshes", 1, {"primitives": 3}, r'meshes\[1\] has no list'),
                ("meshes", 1, {"primitives": [{"attributes": {}}]}, '"POSITION" is missing'),
                ("meshes", 1, {"primitives": [{"attributes": {"POSITION": 3}}]}, 'wrong "type"'),
                ("meshes", 1, {"primitives": [{"attributes": {"POSITION": -1}}]}, '-1 is out of range for the 4 "acc'),
                ("meshes", 1, {"primitives": [{"attributes": {"POSITION": 2}, "mode": 7}]}, '"mode" is unknown'),
                ("accessors", 2, {"count": 7}, r"meshes\[1\].primitives\[0\]: the index 7 is out of range for its 7"),
                ("accessors", 2, {"count": 4e9}, r"accessors\[2\]: its 4000000000 elements end past"),
                ("accessors", 2, {"count": 1e30}, "limit"),
                ("accessors", 2, {"byteOffset": 4}, "end past"),
                ("accessors", 2, {"componentType": 5130}, '"componentType"'),
                ("accessors", 2, {"bufferView": None}, "in no buffer view"),
                ("accessors", 2, {"bufferView": None, "count": 4e9, "sparse": {"count": 1}}, "limit of 4000000"),
                ("accessors", 2, {"sparse": {"count": 4, "indices": {"bufferView": 3, "componentType": 5123},
                                             "values": {"bufferView": 2}}}, "sparse index 0 is out of"),
                ("accessors", 3, {"count": 35}, "35 corners"),
                ("accessors", 3, {"count": 18, "componentType": 5126}, "not whole numbers"),
                ("bufferViews", 2, {"byteStride": 4}, '"byteStride" is less'),
                ("bufferViews", 2, {"byteLength": 9999}, r"bufferViews\[2\] ends past"),
                ("bufferViews", 2, {"buffer": 1}, 'out of range for the 1 "buffers"')]:
            model = self.part()
            model[key][index].update(change)
            self.assertRefused(model.text(), r"model:\d+: error: shape 'part': .*" + words)

    def test_a_vertex_that_is_no_number(self):
        model = with_part()
        model.mesh(model.box(corners(high=(1, math.nan, 1))))
        self.assertRefused(model.glb(), "not finite")

    def test_nodes_that_are_not_there(self):
        self.assertRefused(Gltf({"name": "part", "mesh": 5}, GOOD).glb(), '5 is out of range for the 1 "meshes"')
        self.assertRefused(Gltf({"children": [7, 1]}, GOOD).glb(), r"nodes\[0\]: the index 7")
        self.assertRefused(Gltf(GOOD, scenes=[{"nodes": [0, 0.5]}]).glb(), r"scenes\[0\]: the index 0.5")
        self.assertRefused(Gltf(GOOD, scene=3).glb(), '"scene": the index 3')
        self.assertRefused(Gltf({"children": [1], "scale": 2}, {"name": "below", "mesh": 0}, GOOD).glb(),
                           r"'below': nodes\[0\]: its \"scale\"")

    def test_cycles_and_trees_that_double(self):
        ring = [{"children": [1]}, {"children": [0]}, GOOD]
        self.assertRefused(Gltf(*ring, scenes=[{"nodes": [0, 2]}]).glb(), r"nodes\[0\] is in a cycle")
        self.assertRefused(Gltf(*ring, scenes=[]).glb(), r"nodes\[0\] is in or below a cycle")
        self.assertRefused(Gltf(*({"children": [i + 1, i + 1]} for i in range(60)), GOOD).glb(), "two parents")

    def test_too_many_instances_and_triangles(self):
        model = Gltf({"mesh": 0, "extensions": {INSTANCING: {"attributes": {"SCALE": 2}}}}, GOOD)
        model.add("accessors", {"componentType": 5126, "count": 2000000, "type": "VEC3"})
        self.assertRefused(model.glb(), "instances than the limit")
        model = self.part()
        model["accessors"][3].update(bufferView=model.view(bytes(20000003)), componentType=5121, count=20000003)
        model["meshes"][1]["primitives"][0]["mode"] = 5
        self.assertRefused(model.glb(), "triangles than the limit")

    def test_compression(self):
        model = self.part()
        model["meshes"][1]["primitives"][0]["extensions"] = {"KHR_draco_mesh_compression": {"bufferView": 2}}
        del model["accessors"][2]["bufferView"], model["accessors"][3]["bufferView"]
        self.assertRefused(model.glb(), "Draco")
        model = self.part()
        model["bufferViews"][2].update(buffer=1, extensions={"EXT_meshopt_compression": {"buffer": 0}})
        model.root["buffers"] = [{"byteLength": len(model.data)}, {"byteLength": 999}]
        self.assertRefused(model.glb(), "meshopt")

    def test_buffers_that_cannot_be_had(self):
        os.mkfifo(self.folder / "pipe")
        self.write("short", b"1234")
        for buffer, words in [({"uri": "gone.bin"}, "'gone.bin' is needed"), ({"uri": "pipe"}, "not a regular file"),
                              ({"uri": "ftp:a.bin"}, "no path of a local"), ({"uri": "short%00"}, "no path of a local"),
                              ({"uri": "short"}, "past the 4 bytes"), ({"uri": "data:;base64,*"}, "not base64"),
                              ({"uri": "short", "byteLength": 1e9}, "limit of 512 MiB"), ({}, 'no "uri"')]:
            model = self.part()
            model["bufferViews"][2]["buffer"] = 1
            model.root["buffers"] = model.text()["buffers"] + [{"byteLength": 999, **buffer}]
            self.assertRefused(model.text(), words)

    def test_a_file_that_is_cut_off(self):
        whole = self.part().glb()
        self.assertRefused(whole[:-10], "cut off")
        for content in whole, json.dumps(self.part().text()).encode():
            for length in [*range(1, 24), *range(24, len(content), 97), len(content) - 1]:
                self.satcheck("--dump", input=content[:length], status=2)

    def test_other_versions_and_contents(self):
        self.assertRefused({"asset": {"version": "1.0"}, "accessors": {"a": {}}}, "glTF 1.0", [])
        self.assertRefused(b"glTF\1" + Gltf(GOOD).glb()[5:], "version 1 of GLB", [])
        self.assertRefused(pack_glb(b"[1]", b""), 'no "asset"', [])
        self.assertRefused(Gltf(GOOD).glb().replace(b"JSON", b"json"), "no JSON chunk", [])


def as_floats(numbers):
    return list(struct.unpack(f"{len(numbers)}f", struct.pack(f"{len(numbers)}f", *numbers)))


class Rounding(ModelCase):
    def test_parts_that_mate_touch_at_any_turn(self):
        chance = random.Random(5)
        for trial in range(24):
            turn, place = random_turn(chance), [chance.uniform(-40, 40) for _ in range(3)]
            stored = [as_floats, lambda numbers: [round(n, 6) for n in numbers]][trial % 2]
            for gap, status in (0, "touch"), (-0.001, "overlap"), (0.001, "separate"):
                model = Gltf({"mesh": 0, "rotation": stored(quaternion(*turn)), "translation": stored(place)})
                beside = [p + q for p, q in zip(place, turned([1 + gap, 0.25, 0.5], *turn))]
                if trial % 4 < 2:
                    columns = [turned(unit, *turn) + [0] for unit in [(1, 0, 0), (0, 1, 0), (0, 0, 1)]]
                    model.add("nodes", {"mesh": 0, "matrix": stored(sum(columns, []) + beside + [1])})
                else:
                    baked = [[p + q for p, q in zip(beside, turned(corner, *turn))] for corner in corners()]
                    model.add("nodes", {"mesh": model.mesh(model.box(baked))})
                run = self.satcheck("--all", "--exit-zero", input=model.glb(), status=0)
                self.assertEqual(run.verdicts, [("node0", "node1", status)], (trial, gap))

    def test_a_far_origin_that_all_share_adds_none(self):
        model = Gltf({"translation": [4000000.5, 0, 0], "children": [1, 2]}, {"name": "a", "mesh": 0}, GOOD)
        shape = self.dumped(model.glb())["a"]
        self.assertEqual(bounds(shape)[0], [4000000.5, 0, 0])
        self.assertLess(shape["uncertainty"], 1e-6)

    def test_a_far_origin_adds_none_to_the_shells_of_the_only_node(self):
        model = Gltf({"translation": [4000000.5, 0, 0], "mesh": 0})
        model["meshes"][0]["primitives"].append(model.box(corners((0.999, 0, 0), (2, 1, 1))))
        self.assertEqual(self.satcheck(input=model.glb(), status=1).verdicts, [("node0/1", "node0/2", "overlap")])

    def test_a_place_typed_in_millimetres_is_exact(self):
        model = Gltf(*({"mesh": 0, "scale": [0.01] * 3, "translation": [x, 0, 0]} for x in (0.10275, 0.11274)))
        self.assertEqual(self.satcheck(input=model.glb(), status=1).verdicts, [("node0", "node1", "overlap")])

    def test_a_quantised_shell_near_the_origin_keeps_its_half_step(self):
        model = Gltf({"mesh": 0})
        model["meshes"][0]["primitives"] = [model.box(model.accessor(corners([low] * 3, [low + 900] * 3), "H"))
                                            for low in (0, 60000)]
        self.assertClose(self.dumped(model.glb())["node0/1"]["uncertainty"], 3 ** 0.5 / 2)

    def test_a_far_place_with_the_digits_of_a_double_adds_little(self):
        model = Gltf({"name": "a", "mesh": 0, "translation": [4000000.123456789, 0, 0]}, GOOD)
        self.assertLess(self.dumped(model.glb())["a"]["uncertainty"], 1e-6)

    def test_quantised_positions_have_half_a_step_unless_they_are_a_lattice(self):
        for high, expected in [(16383, 3 ** 0.5 / 2), (16, 0)]:
            model = with_part()
            model.mesh(model.box(model.accessor(corners(high=[high] * 3), "H")))
            self.assertClose(self.dumped(model.glb())["part"].get("uncertainty", 0), expected)


@needs_corpus
class RealFiles(ModelCase):
    def statuses(self, name, *options):
        run = self.satcheck("--exit-zero", *options, CORPUS / "mesh" / name, status=0)
        self.assertEqual(run.err, "")
        return [status for _, _, status in run.verdicts]

    def test_dowels_in_their_holes(self):
        self.assertEqual(self.statuses("pins.glb"), ["overlap"] * 6)
        self.assertEqual(self.statuses("pins.glb", "-t", "0.05"), [])

    def test_floors_without_indices(self):
        self.assertEqual(self.statuses("3storybuilding.glb"), ["touch"] * 2)

    def test_instances(self):
        self.assertEqual(self.statuses("gpu_instances.gltf"), ["overlap"] * 5)
