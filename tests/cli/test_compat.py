"""What users stored with each release must give the same results in every later one.

A line of a release's runs.jsonl has the `arguments`, the exit `status`, and the codes of any `warnings`. It then has
the `results` of JSON Lines, or regular expressions that another format `matches`.
"""
import json
import shutil
from pathlib import Path

from harness import FEATURES, ROOT, Case

LIBRARIES = {".tmx": {"expat"}, ".svg": {"expat"}, ".3mf": {"expat", "minizip"}}


class Compatibility(Case):
    def assert_holds(self, got, expected):
        """Keys may be added, and the last digits of a number may change. A key that is stored as null is absent."""
        if isinstance(expected, dict):
            for key, value in expected.items():
                if value is None:
                    self.assertNotIn(key, got)
                else:
                    self.assert_holds(got[key], value)
        elif isinstance(expected, list):
            self.assertEqual(len(got), len(expected), got)
            for each, wanted in zip(got, expected):
                self.assert_holds(each, wanted)
        elif isinstance(expected, (str, bool)):
            self.assertEqual(got, expected)
        else:
            self.assertClose(got, expected)

    def check_run(self, expected):
        for argument in expected["arguments"]:
            for library in LIBRARIES.get(Path(argument).suffix, set()) - set(FEATURES):
                self.skipTest(f"built without {library}")
        run = self.satcheck(*expected["arguments"], status=expected["status"])
        for code in expected.get("warnings", []):
            self.assertIn(f"[{code}]", run.err)
        if "matches" in expected:
            for pattern in expected["matches"]:
                self.assertRegex(run.out, pattern)
        else:
            self.assert_holds(run.lines, expected["results"])

    def test_each_release(self):
        releases, work = sorted((ROOT / "tests/compat").iterdir()), self.folder
        self.assertTrue(releases)
        for release in releases:
            self.folder = shutil.copytree(release, work / release.name)
            for expected in map(json.loads, (release / "runs.jsonl").read_text("utf-8").splitlines()):
                with self.subTest(release=release.name, arguments=expected["arguments"]):
                    self.check_run(expected)
