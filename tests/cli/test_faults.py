"""When the machine fails, there is no crash and no false status 0, and an older output file stays whole."""
import itertools
import os
import resource
import signal
import subprocess
import time
import unittest

from harness import DATA, FEATURES, IS_HEAVY, PROGRAM, ROOT, SYSTEM, Case, as_bytes, box, not_under_wine

FAIL_CALLS = os.environ.get("SATCHECK_FAIL_CALLS")
SEEDS = ROOT / "tests/fuzz/cases"
CROWD = [box(i, 0, 0, 1, 1) for i in range(200)]
SAMPLES = ["scene.json", "boxes3d.jsonl", "pairs.jsonl", "boxes.csv", "outlines.csv", "parcels.geojson", "plots.wkt",
           "nest.dxf"] + ["level.tmx"] * ("expat" in FEATURES)
KNOWN = [{"a": "p", "b": "q", "status": "touch", "point": [0, 0], "file": "levels/a.json"}]
GATE = {"options": {"exclude": ["prop:x=y"]}, "rules": [{"a": ["*"], "require": "contact", "b": "floor"}]}


class Faults(Case):
    def assert_only_old_output(self):
        self.assertEqual((self.folder / "out").read_text(), "old")
        self.assertEqual(list(self.folder.glob(".satcheck*")), [])

    @unittest.skipUnless(FAIL_CALLS, "needs glibc, and a build without sanitizers")
    def test_each_allocation_fails_in_turn(self):
        runs = [[DATA / name] for name in SAMPLES] + [
            ["-f", "html", "--explain", DATA / "pairs.jsonl", DATA / "boxes3d.jsonl", DATA / "assembly.obj"],
            ["--boundary", "Sheet", "-f", "svg", "--explain", "--detail", DATA / "nest.dxf"],
            ["--also", "hatches", SEEDS / "dxf/binary-r12"], ["--also", "open-lines", SEEDS / "dxf/binary"],
            [SEEDS / "stl/solids"], [SEEDS / "stl/binary"], [SEEDS / "stl/rounded"], [SEEDS / "obj/patches"],
            ["--exclude", "group:x", SEEDS / "obj/objects"], ["--parts", "shell", SEEDS / "obj/groups"],
            ["-f", "sarif", "--rules", DATA / "rules.json", DATA / "scene.json"],
            [self.write("loop", "POLYGON ((0 0, 91 0, 90 -1, 90 90, 0 90), (5 -0.1, 40 9, 5 9))\n"
                                "CIRCULARSTRING (50 50, 55 55, 60 50)\n")],
            ["-f", "dxf", "--duplicates", "--union", "*", "--bounds", "3x3", "--baseline", self.write("known", KNOWN),
             "--rules", self.write("gate", GATE), os.path.dirname(self.write("levels/a.json", CROWD[:2]))],
            [SEEDS / "gltf/tree"], ["--scene", "*", "--only", "prop:a=*", SEEDS / "gltf/packed"],
            ["-j2", self.write("crowd", CROWD[:130]), DATA / "scene.json"]]
        if "expat" in FEATURES:
            runs += [["-c", "2", DATA / "sheet.svg"], [ROOT / "tests/fuzz/cases/svg/structure"]]
        if "expat" in FEATURES and "minizip" in FEATURES:
            runs += [[SEEDS / "3mf/packed"]]
        witness = self.folder / "witness"
        for arguments in runs:
            clean = self.satcheck(*arguments, status=1).out
            for call in itertools.count(1):
                env = {"LD_PRELOAD": FAIL_CALLS, "FAIL_ALLOCATION": str(call), "FAIL_WITNESS": str(witness)}
                run = self.satcheck("-o", self.write("out", "old"), *arguments, env=env, status=(1, 2))
                if run.status == 2:
                    self.assertIn("memory", run.err)
                    self.assert_only_old_output()
                else:
                    self.assertEqual((run.status, (self.folder / "out").read_text("utf-8")), (1, clean))
                if not witness.exists():
                    break
                witness.unlink()
            self.assertGreater(call, 10)

    @unittest.skipUnless(FAIL_CALLS, "needs glibc, and a build without sanitizers")
    def test_no_thread_can_start(self):
        run = self.satcheck("-j4", input=CROWD, env={"LD_PRELOAD": FAIL_CALLS, "FAIL_THREADS": "1"}, status=1)
        self.assertEqual(len(run.lines), 200 * 199 // 2)

    def test_failed_writes(self):
        self.assertIn("No space", self.satcheck("--exit-zero", "-o", "/dev/full", input=CROWD[:2], status=2).err)
        self.satcheck("-o", "missing/out", input=CROWD[:1], status=2)

    @not_under_wine("Windows has no ulimit, and Wine fills a closed descriptor")
    def test_a_closed_output_and_a_limit_on_its_size(self):
        self.satcheck("--exit-zero", input=CROWD[:2], preexec_fn=lambda: os.close(1), status=2)
        self.satcheck("--exit-zero", "-o", self.write("out", "old"), input=CROWD, status=2,
                      preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200000, 200000)))
        self.assert_only_old_output()

    def test_a_closed_pipe_ends_the_run_by_sigpipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        run = subprocess.run([PROGRAM, "--exit-zero", "--report", "csv:" + self.write("out", "old")], cwd=self.folder,
                             input=as_bytes(CROWD), stdout=writer, stderr=subprocess.PIPE)
        os.close(writer)
        self.assertEqual((run.returncode, run.stderr), (141 if SYSTEM == "windows" else -signal.SIGPIPE, b""))
        self.assert_only_old_output()

    def test_an_interrupt_while_writing(self):
        with subprocess.Popen([PROGRAM, "-o", self.write("out", "old")], stdin=subprocess.PIPE, cwd=self.folder,
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
            process.stdin.write(as_bytes([{"a": CROWD[0], "b": CROWD[1]}]))
            process.stdin.flush()
            while not any(path.stat().st_size for path in self.folder.glob(".satcheck*")):
                self.assertIsNone(process.poll())
                time.sleep(0.01)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(), 0xc000013a % 256 if SYSTEM == "windows" else -signal.SIGINT)
        self.assert_only_old_output()

    def test_files_that_cannot_be_read(self):
        for name, words in [("missing", "cannot open"), (".", "directory"), ("/proc/self/mem", "cannot")]:
            run = self.satcheck(name, DATA / "scene.json", status=2)
            self.assertTrue(words in run.err and run.lines)
            self.satcheck("-o", self.write("out", "old"), name, status=2)
            self.assert_only_old_output()

    def test_documents_cut_off_at_any_byte(self):
        for name in set(SAMPLES) & {"scene.json", "parcels.geojson", "level.tmx", "nest.dxf"}:
            whole = (DATA / name).read_bytes().rstrip()
            step = 37 if IS_HEAVY else 1
            for length in range(0, len(whole), step):
                self.satcheck("--exit-zero", input=whole[:length], status=2)
