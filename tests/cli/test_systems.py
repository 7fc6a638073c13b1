"""Names, paths, streams and code pages: what each system must do alike, and what only Windows does."""
import json
import os
import resource
import subprocess
import unittest

from harness import PROGRAM, ROOT, SYSTEM, Case, as_bytes, box, needs

CLASH = [box("a", 0, 0, 2, 2), box("b", 1, 0, 3, 2)]
LEVEL = ('<map orientation="orthogonal" width="8" height="3" tilewidth="16" tileheight="16"><objectgroup name="a">'
         '<object id="1" template="{}" x="0" y="0"/></objectgroup></map>')
TEMPLATE = '<template><object name="crate" width="8" height="8"/></template>'


class Files(Case):
    def files(self, *arguments):
        return [line["file"] for line in self.satcheck(*arguments, status=1).lines]


class Everywhere(Files):
    def test_names_and_arguments_beyond_any_code_page(self):
        name = self.write("関卡 é/Стена 🧱.json", [{**shape, "layer": "Ωμέγα🧱"} for shape in CLASH])
        self.assertEqual(self.files("--layer", "Ωμέγα🧱", name, "関卡 é"), [name] * 2)
        self.satcheck("-o", "関卡 é/結果.txt", name, status=1)
        self.assertEqual(json.loads((self.folder / "関卡 é/結果.txt").read_bytes())["file"], name)
        self.assertIn("нет.json", self.satcheck("нет.json", status=2).err)

    def test_a_path_of_over_260_characters(self):
        name = self.write("/".join(["folder" * 10] * 6) + "/a.json", CLASH)
        self.assertEqual(self.files(name, name.split("/")[0]), [name] * 2)
        self.satcheck("-o", name + ".txt", name, status=1)
        self.assertIn("overlap", (self.folder / (name + ".txt")).read_text())

    def test_streams_are_binary(self):
        self.assertNotIn("\r", self.satcheck("-f", "text", input=CLASH, status=1).out)
        self.assertNotIn("\r", self.satcheck(input="{", status=2).err)
        table = b"id,xmin,ymin,xmax,ymax\na\x1az,0,0,2,2\nb,1,0,3,2\n"
        self.assertEqual(self.satcheck(input=table, status=1).verdicts, [("a\x1az", "b", "overlap")])

    def test_the_names_of_the_standard_streams(self):
        run = self.satcheck("-o", "/dev/null", "--report", "csv:/dev/stderr", "/dev/stdin", input=CLASH, status=1)
        self.assertEqual((run.out, "overlap" in run.err, list(self.folder.iterdir())), ("", True, []))

    def test_characters_that_straddle_reads(self):
        for encoding, name in [("utf-16-be", "a🧱é"), ("utf-32-be", "a🧱é"), ("utf-8", "a🧱é壁"), ("shift_jis", "a表ｱ壁"),
                               ("cp949", "a벽"), ("iso-8859-2", "ałą")]:
            names = [f"{name * 40}{i}" for i in range(3000)]
            table = "id,x,y\n" + "".join(f"{each},{i},0\n" for i, each in enumerate(names))
            run = self.satcheck("--dump", "--encoding", encoding.replace("-be", "be"),
                                self.write("a.csv", table.encode(encoding)), status=0)
            self.assertTrue([shape["id"] for shape in run.shapes] == names, encoding)


@unittest.skipUnless(SYSTEM == "windows", "for Windows")
class Windows(Files):
    native = None

    def cmd(self, line):
        """With the pipes and redirections of Windows. The program is %S%."""
        env = {**os.environ, "S": "Z:" + os.environ["SATCHECK_EXE"].replace("/", "\\"), "SATCHECK_EXE": "cmd"}
        return subprocess.run([PROGRAM, "/c", line], cwd=self.folder, env=env, stdin=subprocess.DEVNULL,
                              capture_output=True, timeout=120)

    def test_backslashes_and_drives(self):
        self.write("levels/a.json", CLASH)
        self.write("gate/known", self.satcheck(r"levels\a.json", status=1).out)
        self.assertEqual(self.files(r"levels\a.json", "levels\\", f"Z:{self.folder}/levels".replace("/", "\\")),
                         ["levels/a.json"] * 2 + [f"Z:{self.folder}/levels/a.json"])
        self.satcheck("--baseline", r"gate\known", "--report", r"csv:gate\out.csv", r".\LEVELS", status=0)
        self.assertEqual(sorted(os.listdir(self.folder / "gate")), ["known", "out.csv"])

    def test_wildcards(self):
        for name in "b.json", "A.JSON", ".c.json", "d/e.json", "d[1]/e.json", "d[1]/ee.json", "é.txt":
            self.write(name, CLASH)
        self.assertEqual(self.files("*.json"), ["A.JSON", "b.json"])
        self.assertEqual(self.files(r"*\?.json"), ["d/e.json", "d[1]/e.json"])
        self.assertEqual(self.files("d[1]*/e.json", "É.*"), ["d[1]/e.json", "é.txt"])
        self.assertEqual(self.files("--include", "*.json", "d"), ["d/e.json"])
        self.assertEqual(self.files("--strict", "--include", r"D\E.*", "--include", "a.json", "."),
                         ["./A.JSON", "./d/e.json"])
        self.assertIn("*.tmx: error: cannot open", self.satcheck("*.tmx", "b.json", status=2).err)

    def test_wildcards_that_take_everything(self):
        for name in "w/a.json", "w/b", "w/c/d/a.json", "w/c/e.json":
            self.write(name, CLASH)
        os.symlink("..", self.folder / "w/c/d/loop")
        self.assertEqual(self.files(r"w\**\*.json"), ["w/a.json", "w/c/e.json", "w/c/d/a.json"])
        self.assertEqual(self.files(r"**\a.json"), ["w/a.json", "w/c/d/a.json"])
        self.assertEqual(self.files(r"w\*.*"), ["w/a.json", "w/b", "w/c/d/a.json", "w/c/e.json"])

    def test_names_that_differ_in_case_are_one_file(self):
        self.assertIn("same file", self.satcheck("-o", "SCENE", self.write("scene", CLASH), status=2).err)
        self.assertIn("two outputs", self.satcheck("-o", "é", "--report", "csv:É", "scene", status=2).err)
        self.assertIn("two outputs", self.satcheck("-o", "out", "--report", "csv:out. ", "scene", status=2).err)

    @needs("expat")
    def test_references(self):
        self.write("art/crate.tx", TEMPLATE)
        for path in r"..\art\crate.tx", f"Z:{self.folder}/art/crate.tx":
            self.write("maps/a.tmx", LEVEL.format(path))
            self.assertEqual(self.satcheck("--dump", r"maps\a.tmx", status=0).shapes[0]["name"], "crate")
        # Two slashes are how another computer is named. This names a local file, so only the guard refuses it.
        local = f"//./Z:{self.folder}/art/crate.tx"
        self.assertIn("no such file", self.satcheck(self.write("a.tmx", LEVEL.format(local)), status=2).err.lower())
        self.assertNotIn("no such file", self.satcheck(local, status=2).err.lower())

    def test_sarif_names_a_file_outside_the_folder_by_its_drive(self):
        self.assertIn('"uri":"file:///Z:/', self.satcheck("-f", "sarif", ROOT / "data/scene.json", status=1).out)

    def test_pipes(self):
        shapes = [box(i, i, 0, i + 1.5, 1) for i in range(20000)]
        self.write("a.json", shapes)
        run = self.cmd("%S% --dump a.json | %S% --brief")
        self.assertEqual([json.loads(line)["b"] for line in run.stdout.splitlines()],
                         [line["b"] for line in self.satcheck("--brief", "a.json", status=1).lines])
        self.assertEqual((run.stdout.count(b"\n"), run.stderr), (19999, b""))

    def test_redirections_are_guarded(self):
        self.assertIn(b"same file", self.cmd(f"%S% {self.write('a.json', CLASH)} >> a.json").stderr)
        self.assertEqual((self.folder / "a.json").read_bytes(), as_bytes(CLASH))

    def test_running_out_of_memory(self):
        """One large block fails. Many small ones would leave no memory for Wine itself, which then crashes."""
        self.write("a.json", as_bytes([{"a": CLASH[0], "b": CLASH[1]}]) * 20000 + b'{"id":"' + b"x" * (150 << 20))
        for threads in 1, 2:
            run = self.satcheck("-j", threads, "-o", self.write("out", "old"), "a.json", status=2,
                                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (150 << 20,) * 2))
            self.assertIn("out of memory", run.err)
            self.assertEqual(sorted(os.listdir(self.folder)), ["a.json", "out"])
