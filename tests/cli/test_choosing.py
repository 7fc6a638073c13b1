"""Directories, scenes, selectors, bounds and --first."""
import json
import os
import subprocess

from harness import DATA, PROGRAM, Case, as_bytes, box, needs, not_under_wine

CLASH = [box("a", 0, 0, 2, 2), box("b", 1, 0, 3, 2)]


class Directories(Case):
    def files(self, *arguments, status=1):
        return [line["file"] for line in self.satcheck(*arguments, status=status).lines]

    def test_order_depth_and_what_is_passed_over(self):
        wanted = ["d/B.JSON", "d/a.jsonl", "d/a/z.jsonl", "d/a0.jsonl"]
        for name in [*wanted, "d/.hidden/x.jsonl", "d/.x.jsonl", "d/notes.txt"]:
            self.write(name, CLASH)
        os.symlink(".", self.folder / "d/loop")
        os.mkfifo(self.folder / "d/pipe.json")
        self.write("d/gate.json", {"rules": []})
        self.assertEqual(self.files("--strict", "--rules", "d/gate.json", "--report", "jsonl:d/out.jsonl", "d"), wanted)
        self.assertEqual(self.files("--strict", "--include", "a*", "--include", "a/*", "d/"), wanted[1:])
        self.assertIn("--include", self.satcheck("--include", "x*", "d", status=2).err)

    def test_a_file_without_shapes_is_skipped_with_a_warning(self):
        self.write("d/scene.json", CLASH)
        for name, content in [("package.json", {"name": "game"}), ("prices.csv", "item,price\naxe,3\n"),
                              ("cut.json", '{"shapes":[{"at"')]:
            run = self.satcheck(os.path.dirname(self.write("d/" + name, content)), status=1)
            self.assertRegex(run.err, rf"^d/{name}.*warning: .*\[skipped-file\]\n$")
            self.satcheck("d/" + name, status=2)
            os.remove(self.folder / "d" / name)

    def test_a_damaged_level_is_not_skipped(self):
        self.write("d/scene.json", CLASH[:1])
        for content in ['{"compressionlevel":-1,"height":4,"layers":[{"da', '{"shapes":[\n<<<<<<< HEAD\n',
                        "version https://git-lfs.github.com/spec/v1\noid sha256:" + "0" * 64 + "\nsize 9\n"]:
            self.write("d/level.json", content)
            self.assertRegex(self.satcheck("d", status=2).err, "level.json.*error")

    def test_older_reports_are_passed_over(self):
        self.write("d/scene.json", CLASH)
        self.satcheck("-o", "d/old.jsonl", "--report", "csv:d/old.csv", "d", status=1)
        self.assertEqual(self.files("--strict", "d"), ["d/scene.json"])

    def test_include_may_name_another_extension(self):
        for name in "d/a.txt", "d/a.png":
            self.write(name, CLASH)
        self.assertEqual(self.files("--include", "*.txt", "--include", "a*", "d"), ["d/a.txt"])

    @not_under_wine("there --include takes any letter case")
    def test_include_that_misses_by_letter_case(self):
        for name in "d/a.json", "d/B.JSON":
            self.write(name, CLASH[:1])
        self.assertRegex(self.satcheck("--include", "*.json", "d", status=0).err, r"^d/B.JSON: .*\[pattern-case\]\n$")
        self.satcheck("--strict", "--include", "*.json", "--include", "*.JSON", "d", status=0)

    def test_include_that_matches_nothing(self):
        self.write("d/w1/a.json", CLASH[:1])
        self.write("e/b.json", CLASH[:1])
        for glob in "w2/*", "boss*", "*.level.json", "*.{json,tmx}", "*.json,tmx", "*.json *.tmx":
            run = self.satcheck("--include", "a*", "--include", glob, "d", status=0)
            self.assertIn(f"'{glob}' matches no file", run.err)
        self.satcheck("--strict", "--include", "a*", "--include", "b*", "--include", "*.tmx", "d", "e", status=0)
        self.satcheck("--strict", "--include", "x*", "e/b.json", status=0)

    def test_include_takes_two_stars_for_any_number_of_folders(self):
        names = "d/l/a.json", "d/l/x/a.json", "d/l/x/y/b.json", "d/a.json", "d/l/xa.json"
        top, near, deep, other, alike = names
        for name in names:
            self.write(name, CLASH)
        for glob, expected in [("l/**/*.json", [top, near, deep, alike]), ("**/a.json", [other, top, near]),
                               ("l/**/a.json", [top, near]), ("**/x/**/?.json", [near, deep]), ("l/**/**/b*", [deep]),
                               ("l**/a.json", [top, near]), ("l/*/a.json", [near])]:
            with self.subTest(glob):
                self.assertCountEqual(self.files("--include", glob, "d"), expected)

    def test_faults_stay_errors(self):
        self.write("d/scene.json", [{"center": [0, 0], "radius": -1}, *CLASH])
        self.assertIn("negative", self.satcheck("d", status=2).err)

    @not_under_wine("Wine hides such a link")
    def test_a_link_that_leads_nowhere_is_an_error(self):
        self.write("d/scene.json", CLASH)
        os.symlink("nowhere", self.folder / "d/lost.wkt")
        self.assertIn("lost.wkt", self.satcheck("d", status=2).err)

    @needs("expat")
    def test_the_example_game(self):
        run = self.satcheck("--strict", "--rules", DATA / "game/gate.json", DATA / "game", status=1)
        self.assertEqual([line.get("relation", line["status"]) for line in run.lines],
                         ["overlap", "duplicate", "outside", "detached"])
        picture = self.satcheck("-f", "svg", "--rules", DATA / "game/gate.json", "--exclude", "class:chest",
                                DATA / "game", status=1).out
        self.assertEqual([name in picture for name in ("cellar.tmx<", "hall.tmx<", "tower.tmx<")], [True, True, False])


class Scenes(Case):
    SCENES = [{"shapes": CLASH, "id": "one"}, {"id": "two", "shapes": [box("c", 0, 0, 2, 2)]}]

    def test_scene(self):
        self.satcheck("--scene", "t*", input=self.SCENES, status=0)
        self.satcheck("--scene", "two", "--merge", input=self.SCENES, status=0)
        self.satcheck("--scene", "one", input=self.SCENES, status=1)
        self.assertIn("'three' matches nothing", self.satcheck("--scene", "three", input=self.SCENES, status=2).err)
        table = "scene,cx,cy,radius\nx,0,0,1\ny,0,0,1\nx,1,0,1\n"
        self.satcheck("--scene", "y", input=table, status=0)
        self.satcheck("--strict", "--scene", "calm", self.write("calm.json", CLASH[:1]), self.write("bad.json", CLASH),
                      status=0)

    def test_under_against_it_picks_the_level(self):
        run = self.satcheck("--scene", "two", "--against", self.write("levels", self.SCENES), input=[{"at": [1, 1]}],
                            status=1)
        self.assertEqual(run.verdicts, [("#1", "c", "overlap")])

    def test_only_and_exclude(self):
        scene = [box("a", 0, 0, 2, 2, name="x"), box("b", 1, 0, 3, 2, layer="w"), box("c", 0, 0, 3, 2, name="x"),
                 {"name": "junk", "center": [0, 0], "radius": -1}]
        self.assertEqual(self.satcheck("--only", "name:x", input=scene, status=1).verdicts, [("a", "c", "overlap")])
        self.assertEqual(len(self.satcheck("--only", "name:x", "--layer", "w", input=scene[:3], status=1).lines), 3)
        self.assertEqual(self.satcheck("--exclude", "name:*[xk]", input=scene, status=0).err, "")
        self.satcheck("--exclude", "name:x", input=scene, status=2)
        self.satcheck("--only", "class:none", input=scene[:3], status=2)

    def test_a_union_can_be_a_boundary(self):
        scene = [box("r1", 0, 0, 5, 5, layer="rooms"), box("r2", 5, 0, 10, 5, layer="rooms"), box("bed", 4, 1, 6, 2)]
        self.satcheck("--boundary", "rooms", input=scene, status=1)
        self.satcheck("--boundary", "rooms", "--union", "rooms", input=scene, status=0)

    def test_bounds_by_size(self):
        line, = self.satcheck("--bounds", "2.5x9", input=CLASH[1:], status=1).lines
        self.assertEqual((line["b"], line["outside_by"]), ("@bounds", 0.5))
        self.satcheck("--bounds", "3x2", input=CLASH[1:], status=0)
        self.satcheck("--bounds", "3x2", "--margin", "0.1", input=CLASH[1:], status=1)
        self.satcheck("--bounds", "9x9x9", input=[{"center": [5, 5, 8.5], "radius": 1}], status=1)
        self.satcheck("--bounds", "2x9", "--allow-touch", input=[{"a": CLASH[1], "b": {"at": [0, 5]}}], status=1)
        rooms = [box("room", 0, 0, 1, 1, layer="rooms"), CLASH[1]]  # both kinds of boundary must hold
        self.satcheck("--bounds", "9x9", "--boundary", "rooms", input=rooms, status=1)
        for wrong in "file", "frames", "3", "3x0", "1x2x3x4", "3x2kg":
            self.satcheck("--bounds", wrong, input=CLASH[1:], status=2)


class First(Case):
    LEVEL = [box("far", 20, 0, 22, 2, layer="walls"), box("near", 10, 0, 12, 2, layer="walls"),
             box("bush", 5, 0, 7, 2, layer="deco")]
    SHOTS = [{"id": "hit", "origin": [0, 1], "direction": [1, 0]},
             {"id": "miss", "origin": [0, 9], "direction": [1, 0]},
             box("crate", 11.5, -9, 21, 9)]

    def test_one_line_for_each_shape(self):
        options = ["--first", "--layer", "walls", "--against", self.write("level", self.LEVEL)]
        for more in [], ["--brief"], ["--boundary", "id:far", "-t", "99"]:
            self.assertEqual(len(self.satcheck(*options, *more, input=self.SHOTS, status=1).lines), 3)
        run = self.satcheck(*options, input=self.SHOTS, status=1)
        self.assertEqual([line.get("b") for line in run.lines], ["near", None, "far"])
        self.assertEqual(run.lines[1], {"a": "miss", "collides": False, "status": "separate"})

    def test_a_baseline_uncovers_the_next_hit(self):
        options = ["--first", "--against", self.write("level", self.LEVEL[:2])]
        known = ""
        for b, status in [("near", 1), ("far", 1), (None, 0)]:
            run = self.satcheck(*options, "--baseline", self.write("known", known), input=self.SHOTS[:1], status=status)
            self.assertEqual([line.get("b") for line in run.lines], [b])
            known += run.out

    def test_a_coprocess_gets_a_line_even_for_a_bad_record(self):
        with subprocess.Popen([PROGRAM, "--first", "--against", self.write("level", self.LEVEL)], cwd=self.folder,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            for record, status in [(self.SHOTS[1], "separate"), ({"at": [0, 0, 0]}, "error"),
                                   (self.SHOTS[0], "overlap"),
                                   ({"origin": [0, 0], "direction": [0, 0]}, "error")]:
                process.stdin.write(as_bytes([record]))
                process.stdin.flush()
                self.assertEqual(json.loads(process.stdout.readline())["status"], status)
