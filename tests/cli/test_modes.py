"""What is tested in each mode, and the exit statuses."""
import json
import os
import select
import subprocess

from harness import PROGRAM, Case, as_bytes, box

A, B, C, FAR = box("a", 0, 0, 2, 2), box("b", 1, 0, 3, 2), box("c", 3, 0, 4, 2), box("far", 9, 9, 10, 10)
FINDINGS = [("a", "b", "overlap"), ("b", "c", "touch")]


class Modes(Case):
    def test_a_scene_gives_its_findings_in_order(self):
        run = self.satcheck("--summary", input=[A, B, C, FAR], status=1)
        self.assertEqual(run.verdicts, FINDINGS)
        self.assertEqual(run.summary, dict(shapes=4, pairs=6, overlap=1, touch=1, near=0, outside=0, errors=0,
                                           findings=2))
        run = self.satcheck("-a", input=[A, B, C], status=1)
        self.assertEqual([a + b for a, b, _ in run.verdicts], ["ab", "ac", "bc"])

    def test_statuses(self):
        for options, status in [([], 1), (["--exit-zero"], 0), (["-t", "1"], 0), (["--allow-touch"], 1),
                                (["-t", "1", "-c", "0.1"], 1), (["--expect-shapes", "3"], 2), (["-q"], 1),
                                (["--layer", "none"], 2), (["--exclude-layer", "*"], 2), (["--dump"], 0),
                                (["--exclude-layer", "*", "--allow-empty"], 0), (["--expect-shapes", "2"], 1)]:
            with self.subTest(options):
                self.satcheck(*options, input=[A, B], status=status)
        self.satcheck(input=[A, dict(FAR, id="a")], status=0)
        self.satcheck("--strict", input=[A, dict(FAR, id="a")], status=2)
        self.satcheck(status=2)
        self.satcheck("--allow-empty", self.write("empty", ""), status=2)

    def test_usage_errors_name_the_fault(self):
        for options, words in [(["--tolerence=1"], "--tolerance"), (["-t", "-1"], "0 or more"), (["-t"], "argument"),
                               (["-f", "pdf"], "sarif"), (["-j0"], "1 or more"), (["--report", "x"], "NAME:FILE"),
                               (["--margin", "1"], "boundary"), (["-p", "-"], "only once"), (["-Z"], "-Z"),
                               (["--brief", "--detail"], "give one"), (["--columns", "q=1"], "ROLE=NAME"),
                               (["-o", "f", "--report", "csv:f"], "two outputs"), (["--all=1"], "no argument")]:
            with self.subTest(options):
                self.assertIn(words, self.satcheck(*options, input=[A], status=2).err)
        self.assertRegex(self.satcheck("-V", status=0).out, r"^satcheck \d")

    def test_listed_pairs(self):
        expected = [("far", "a", "separate"), (None, None, "error"), ("b", "a", "overlap")]
        pairs = [["far", "a"], ["a", "nobody"], {"a": "b", "b": "a"}]
        for scene in ({"pairs": pairs, "shapes": [A, B, FAR]}, [A, B, FAR, *pairs]):
            self.assertEqual(self.satcheck(input=scene, status=2).verdicts, expected)
        for listing in ("far,a\na,nobody\nb,a\n", "a;b\nfar;a\na;nobody\nb;a", json.dumps(pairs), pairs):
            run = self.satcheck("-p", self.write("pairs", listing), input=[A, B, FAR], status=2)
            self.assertEqual(run.verdicts, expected)
        self.assertIn("several shapes", self.satcheck(input=[A, A, B, ["a", "b"]], status=2).err)
        self.assertIn("no pairs", self.satcheck("-p", self.write("pairs", "[]"), input=[A, B], status=2).err)

    def test_no_report_changes_a_status(self):
        """A pair of ids finds the shapes before it, whatever is being written."""
        for records, status in [([A, ["a", "far"], FAR], 2), ([A, FAR, ["a", "far"], box("a", 20, 0, 21, 1)], 0)]:
            plain = self.satcheck(input=records, status=status)
            self.satcheck("--dump", input=records, status=status)
            for report in ("text", "csv", "sarif", "junit", "github", "svg", "html"):
                self.assertEqual(self.satcheck("--report", report + ":x", input=records, status=status).out, plain.out)

    def test_own_output_serves_as_pairs(self):
        scenes = [{"id": "one", "shapes": [A, B, C]}, {"shapes": [C, B]}]
        for format in ("jsonl", "csv"):
            self.satcheck("-f", format, "--summary", "-o", "old", input=scenes, status=1)
            self.assertEqual(self.satcheck("-p", "old", input=scenes, status=1).out,
                             self.satcheck(input=scenes, status=1).out)
        self.assertIn("'#2'", self.satcheck("-p", "old", input=scenes[:1], status=2).err)

    def test_every_pair_record_gets_a_line(self):
        text = b"nonsense\n" + as_bytes([{"id": 7, "a": A, "b": B}, {"a": A, "b": {"at": [0, 0, 0]}}]) + b"{\n"
        run = self.satcheck("--from", "json", input=text, status=2)
        self.assertEqual([line.get("line") for line in run.lines], [1, None, 3, 4])
        self.assertEqual(run.lines[1]["id"], "7")

    def test_against_files_and_merge(self):
        one, two = self.write("one", [A, FAR]), self.write("two", [B, C])
        self.assertEqual([line["file"] for line in self.satcheck(one, two, status=1).lines], ["two"])
        self.assertEqual(self.satcheck("--merge", one, two, status=1).verdicts, FINDINGS)
        self.assertEqual(self.satcheck("--against", one, input=[B, C, B], status=1).verdicts,
                         [("b", "a", "overlap"), ("b#2", "a", "overlap")])
        self.assertEqual(len(self.satcheck("-a", "--against", one, input={"shapes": [B, C]}, status=1).lines), 4)
        dump = self.satcheck("--dump", one, two, status=0).out
        self.assertEqual(self.satcheck(input=dump, status=1).verdicts, FINDINGS[1:])
        self.satcheck("--against", one, input=[{"at": [0, 0, 0]}], status=2)

    def test_bad_records_cost_only_themselves(self):
        run = self.satcheck(input=[A, *[{"center": [0, 0], "radius": -1}] * 25, dict(B, id=None)], status=2)
        self.assertEqual(run.verdicts, [("a", "#27", "overlap")])
        self.assertIn("<stdin>:2: error: shape: the radius is negative", run.err)
        self.assertEqual((run.err.count("error:"), "5 more" in run.err), (20, True))

    def test_a_coprocess_gets_each_answer_at_once(self):
        pair = as_bytes([{"a": A, "b": B}])
        table = b"a_cx,a_cy,a_radius,b_cx,b_cy,b_radius\n"
        for head, record in [(b"", pair), (table, b"0,0,1,1,0,1\n")]:
            with subprocess.Popen(["timeout", "60", PROGRAM], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
                for text in (head + record, record, record):
                    process.stdin.write(text)
                    process.stdin.flush()
                    self.assertEqual(json.loads(process.stdout.readline())["depth"], 1)
        with subprocess.Popen(["timeout", "60", PROGRAM, "-q"], stdin=subprocess.PIPE) as process:
            process.stdin.write(pair)
            process.stdin.flush()
            self.assertEqual(process.wait(), 1)

    def test_a_terminal_gets_progress_and_then_a_summary(self):
        terminal, its_end = os.openpty()
        self.addCleanup(os.close, terminal)
        with subprocess.Popen(["timeout", "60", PROGRAM, "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              stderr=its_end) as process:
            self.addCleanup(os.close, its_end)
            sent = 0
            while not select.select([terminal], [], [], 0.2 * bool(sent))[0]:
                process.stdin.write(as_bytes([{"a": A, "b": B}]))
                process.stdin.flush()
                self.assertIn(b"overlap", process.stdout.readline())
                sent += 1
        shown = b""
        while not shown.endswith(b"\n") and select.select([terminal], [], [], 60)[0]:
            shown += os.read(terminal, 4096)
        self.assertRegex(shown.decode(), rf"(?s)shapes read, \d+ findings so far.*satcheck: {sent} findings? in ")
