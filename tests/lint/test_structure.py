"""The lint passes a good tree, and names each fault of a bad one."""
import itertools
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import structure


def tree(files):
    return {name: "".join(f'#include "{path}"\n' for path in paths.split()) for name, paths in files.items()}


class Structure(unittest.TestCase):
    def lint(self, files, status):
        with tempfile.TemporaryDirectory() as root:
            for name, text in files.items():
                Path(root, name).parent.mkdir(parents=True, exist_ok=True)
                Path(root, name).write_text(text)
            run = subprocess.run([sys.executable, structure.__file__, root], capture_output=True, text=True)
        self.assertEqual(run.returncode, status, run.stderr)
        return run.stderr

    def test_a_good_tree(self):
        files = tree({"main.c": "cli/a.h", "cli/a.c": "cli/a.h cli/b.h base/c.h", "cli/a.h": "", "cli/b.h": "base/c.h",
                      "base/c.h": "number_tables.h"})
        files["base/c.c"] = '#include <stdio.h>\n/*\n#include "cli/a.h"\n*/\n'
        files["base/d.c"] = 'int x = my_memmem("memmem(") + it->printf(); // memrchr()\n'
        files["base/os/e.c"] = '#include <unistd.h>\nchar *x = memrchr(a, b, c);\n'
        self.assertEqual(self.lint(files, 0), "")

    def test_every_pair_of_folders(self):
        order, peers = "cli engine read collide report policy shape geom base".split(), {"read", "collide", "report"}
        pairs = list(itertools.permutations(order, 2))
        files = tree({f"{a}/to_{b}.c": f"{b}/x.h" for a, b in pairs} | {f"{folder}/x.h": "" for folder in order})
        self.assertCountEqual(self.lint(files, 1).splitlines(),
                              [f"{a}/to_{b}.c:1: {a} must not include {b}/x.h" for a, b in pairs
                               if order.index(a) > order.index(b) or {a, b} <= peers])

    def test_bad_trees(self):
        for files, words in [
            ({}, "no C source"),
            (tree({"misc/a.c": ""}), "misc/a.c: it is in no known folder"),
            (tree({"a.c": ""}), "a.c: it is in no known folder"),
            (tree({"cli/a.c": "misc/b.h"}), "misc/b.h is in no known folder"),
            (tree({"base/a.c": "../cli/b.h", "cli/b.h": ""}), "base must not include cli/b.h"),
            ({"base/a.c": "\n# include <cli/b.h>", "cli/b.h": ""}, "base/a.c:2: base must not include cli/b.h"),
            (tree({"read/csv/a.c": "read/json/b.h"}), "read/csv/ must not include read/json/b.h"),
            ({"read/a.c": "\n#include <sys/stat.h>"}, "read/a.c:2: <sys/stat.h> is not on every system"),
            ({"read/a.h": "void f(char *, ...) __attribute__((format(printf, 1, 2)));"}, "use PRINTF_LIKE()"),
            ({"read/a.c": "double x = pow(10, n);"}, "use power_of_ten()"),
            ({"base/os.h": "#include <windows.h>"}, "<windows.h> is not on every system"),
            ({"read/a.c": "\nchar *x = memrchr (a, b, c);"}, "read/a.c:2: memrchr() is not portable; use find_last"),
            ({"base/a.c": "\nint x = a ? b : c ? d : e;"}, "base/a.c:2: a nested ternary"),
        ]:
            with self.subTest(words):
                self.assertIn(words, self.lint(files, 1))

    def test_each_ring_is_named_in_its_own_direction(self):
        uses = {"a": "b", "b": "c", "c": "a", "x": "y", "y": "x"}
        files = tree({f"cli/{a}.c": f"cli/{b}.h" for a, b in uses.items()} | {f"cli/{a}.h": "" for a in uses})
        found = [line.split(": ")[1].replace("cli/", "").split(" -> ") for line in self.lint(files, 1).splitlines()]
        self.assertCountEqual([pair for ring in found for pair in zip(ring, ring[1:])], uses.items())

    def test_ternaries(self):
        for source in ["a ? b : c ? d : e;", "a ? b ? c : d : e;", "(a ? b : c) ? d : e;", "a ? f(1, b ? c : d) : e;",
                       "f(a ? b : c, 1) == 2 ? d : e;", "a ? (T){b ? c : d} : e;", "a ? b, c : d ? e : f;",
                       "#define M a ? b : \\\n c ? d : e\n", "a ? b\n: c >= d ? e : f;", "a ? b : v[c ? 0 : 1];"]:
            self.assertTrue(list(structure.nested_ternaries(source)), source)
        for source in ["f(a ? b : c, d ? e : g);", "(a ? b : c) + (d ? e : f);", "x = a ? b : c; y = d ? e : f;",
                       "a ? '?' : \"\\\"?\"; /* ? ? */ // ? ?", "if (a ? b : c) return d ? e : f;",
                       "v[a ? 0 : 1] = b ? c : d;", "#define A a ? b : c\n#define B d ? e : f\n",
                       "if (x) { y = a ? b : c; } return d ? e : f;", "T t = {a ? b : c, .y = d ? e : f};",
                       "EACH (x, a ? b : c) return d ? e : f;"]:
            self.assertFalse(list(structure.nested_ternaries(source)), source)


if __name__ == "__main__":
    unittest.main()
