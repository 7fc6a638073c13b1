"""What users stored with each release must give the same results in every later one."""
import json
import shutil

from harness import ROOT, Case, needs


class Compatibility(Case):
    def assert_holds(self, got, expected):
        """Keys may be added, and the last digits of a number may change."""
        if isinstance(expected, dict):
            for key, value in expected.items():
                self.assert_holds(got[key], value)
        elif isinstance(expected, list):
            self.assertEqual(len(got), len(expected))
            for each, wanted in zip(got, expected):
                self.assert_holds(each, wanted)
        elif isinstance(expected, (str, bool)):
            self.assertEqual(got, expected)
        else:
            self.assertClose(got, expected)

    @needs("expat")
    def test_each_release(self):
        releases = list((ROOT / "tests/compat").iterdir())
        self.assertTrue(releases)
        for release in releases:
            shutil.copytree(release, self.folder, dirs_exist_ok=True)
            for expected in map(json.loads, (release / "runs.jsonl").read_text().splitlines()):
                with self.subTest(release=release.name, arguments=expected["arguments"]):
                    self.assert_holds(self.satcheck(*expected["arguments"], status=expected["status"]).lines,
                                      expected["results"])
