"""No output destroys an input."""
import os
import shutil
import signal
import subprocess

from harness import DATA, PROGRAM, SYSTEM, Case, as_bytes, box, needs, not_under_wine

CLASH = [box("a", 0, 0, 2, 2), box("b", 1, 0, 3, 2)]


class Outputs(Case):
    def assert_refused(self, *arguments, **options):
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        self.assertIn("output", self.satcheck(*arguments, status=2, **options).err)
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, before)

    def shell(self, script):
        if SYSTEM == "windows" and ("<" in script or ">" in script):
            self.skipTest("the rest needs bash's redirections, whose files Wine cannot identify")
        return subprocess.run(["bash", "-c", script, PROGRAM], cwd=self.folder, stdin=subprocess.DEVNULL,
                              capture_output=True).returncode

    def test_an_input_under_any_name(self):
        scene = self.write("scene", CLASH)
        os.symlink(scene, self.folder / "soft")
        os.link(self.folder / scene, self.folder / "hard")
        for name in "scene", "./scene", "soft", "hard":
            self.assert_refused("--dump", "-o", name, scene)
            self.assert_refused("--report", "csv:" + name, scene)
        for option, content in [("--rules", {"rules": []}), ("--baseline", ""), ("--pairs", "a,b")]:
            self.assert_refused(option, self.write("other", content), "-o", "other", scene)
        for script in '"$0" --dump -o scene < scene', '"$0" scene >> scene':
            self.assertEqual((self.shell(script), (self.folder / scene).read_bytes()), (2, as_bytes(CLASH)))

    def test_an_input_in_a_directory(self):
        scene = self.write("d/scene.jsonl", '{"id":"a","at":[0,0]}\n')
        self.write("d/other.jsonl", CLASH)
        for script in '"$0" --dump -o d/scene.jsonl d', '"$0" d >> d/scene.jsonl':
            self.assertEqual((self.shell(script), (self.folder / scene).read_text()), (2, '{"id":"a","at":[0,0]}\n'))

    def test_two_outputs_to_one_file(self):
        self.assert_refused("-o", "out", "--report", "csv:./out", input=CLASH)
        self.assert_refused("-o", self.write("out", "old"), "--report", f"csv:{self.folder}/out", input=CLASH)
        self.assertEqual(self.shell(f'"$0" --report csv:log {self.write("scene", CLASH)} > log'), 2)

    @needs("expat")
    def test_a_forgotten_name_does_not_cost_the_first_file(self):
        for name in "level.tmx", "nest.dxf", "sheet.svg", "boxes.csv", "scene.json", "parcels.geojson", "plots.wkt":
            self.assert_refused("-o", shutil.copy(DATA / name, self.folder), input=CLASH)

    def test_own_reports_are_replaced(self):
        kinds = [["-f", name] for name in "jsonl svg dxf html csv text sarif junit github".split()] + [["--inspect"]]
        for name, used in ("out", kinds), ("out.svg", kinds[:4]), ("out.dxf", kinds[:3]):
            for options in used * 2:
                self.satcheck("--exit-zero", "-o", name, *options, input=CLASH, status=0)
        for _ in range(2):
            self.satcheck("--dump", "-o", "dump", input=CLASH, status=0)

    def test_descriptors_are_written_as_the_shell_set_them_up(self):
        scene = self.write("scene", CLASH)
        for redirect in "-o /dev/stderr 2>>log", "-o /dev/fd/7 7>>log", "-o /dev/stdout >>log":
            self.write("log", "first\n")
            self.assertEqual(self.shell(f'"$0" {scene} {redirect}'), 1)
            self.assertRegex((self.folder / "log").read_text(), '^first\n{"a":"a".*}\n$')

    def test_a_run_that_checked_nothing_leaves_the_older_output(self):
        for options in ["--pairs", "missing"], ["--against", "missing"], ["--layer", "typo"], ["-c", "1mm"]:
            self.satcheck("-o", self.write("out", "old"), *options, input=CLASH, status=2)
            self.assertEqual((self.folder / "out").read_text(), "old")

    @not_under_wine("Windows has no such signals")
    def test_no_signal_leaves_a_temporary_file(self):
        for number in signal.SIGUSR1, signal.SIGUSR2, signal.SIGALRM, signal.SIGXCPU, signal.SIGVTALRM, signal.SIGRTMAX:
            with subprocess.Popen([PROGRAM, "--report", "csv:out"], cwd=self.folder, stdin=subprocess.PIPE,
                                  stdout=subprocess.PIPE) as process:
                process.stdin.write(as_bytes([{"a": CLASH[0], "b": CLASH[1]}]))
                process.stdin.flush()
                process.stdout.readline()
                process.send_signal(number)
                self.assertEqual(process.wait(), -number)
            self.assertEqual(list(self.folder.glob(".satcheck*")) + list(self.folder.glob("out")), [])
