"""The bytes are the same for any number of threads and with or without the fast paths."""
import random
import resource
import unittest

from harness import IS_HEAVY, NO_FAST_PATHS, Case


def shapes(count, seed=1):
    rng = random.Random(seed)
    for i in range(count):
        x, y = (round(rng.uniform(0, (5 * count) ** 0.5), 3) for _ in "xy")
        yield [{"center": [x, y], "size": [2, 1], "angle": rng.randrange(360)}, {"center": [x, y], "radius": 1},
               {"vertices": [[0, 0], [2, 0], [1, 0.5], [1, 2]], "position": [x, y]}][i % 3] | {"id": i % 9000}


class Threads(Case):
    def test_every_mode(self):
        level = self.write("level", list(shapes(12000)))
        small = [self.write(f"s{i}", list(shapes(40, i)) + [{}] * (i % 9 == 0)) for i in range(40)]
        pairs = self.write("pairs", [{"a": a, "b": b} for a, b in zip(shapes(6000), shapes(6000, 2))])
        scenes = self.write("scenes", [{"shapes": list(shapes(6000 if i % 90 == 7 else 30, i))} for i in range(200)])
        field = {"parts": [{"min": [i, i], "max": [i + 1, i + 1]} for i in range(300)]}
        rules = self.write("rules", {"rules": [{"a": "id:1*", "b": "*", "clearance": 1}]})
        self.satcheck("-o", "known", level, status=1)
        for arguments in [[level], [pairs], [scenes], [*small, level, *small], ["--against", small[1], level],
                          ["--rules", rules, "--baseline", "known", level], ["--dump", level],
                          ["--merge", "--all", *small[:5]], ["-f", "sarif", *small],
                          ["--merge", self.write("field", [field]), level],
                          ["--merge", self.write("floor", [{"min": [0, 0], "max": [300, 300]}]), level]]:
            status = 2 if small[0] in arguments else int("--dump" not in arguments)  # small[0] has a bad record
            with self.subTest(arguments[:3]):
                runs = [self.satcheck("--summary", "-j", threads, *arguments, env=env, status=status)
                        for threads, env in [(1, NO_FAST_PATHS), (2, {}), (7, {})]]
                self.assertGreater(len(runs[0].out), 1000)
                self.assertEqual(len({(run.out, run.err, run.status) for run in runs}), 1)

    @unittest.skipIf(IS_HEAVY, "a sanitizer, Wine or QEMU reserves more than the limit")
    def test_a_limit_on_memory_means_fewer_threads(self):
        level = self.write("level", list(shapes(30000)))
        pairs = self.write("pairs", [{"a": a, "b": b} for a, b in zip(shapes(3000), shapes(3000, 2))] * 30)
        for scene in level, pairs:
            expected = self.satcheck("-j", 1, "--brief", scene, status=1).out
            for kind, megabytes in [(resource.RLIMIT_AS, 48), (resource.RLIMIT_AS, 140), (resource.RLIMIT_AS, 400),
                                    (resource.RLIMIT_DATA, 48)]:
                with self.subTest(scene=scene, kind=kind, megabytes=megabytes):
                    run = self.satcheck("-j", 256, "--brief", scene, status=1,
                                        preexec_fn=lambda: resource.setrlimit(kind, (megabytes << 20,) * 2))
                    self.assertTrue(run.out == expected)

    def test_the_earlier_shape_keeps_a_repeated_id(self):
        dots = [{"id": i, "at": [i, 0]} for i in range(40000)]
        for id, shown, warnings in ("last", "last", 0), (16383, "16383#2", 1):
            level = self.write("level", dots[:16384] + [{"id": id, "at": [16383, 0]}] + dots[16384:])
            for threads in 1, 2, 7:
                run = self.satcheck("-j", threads, level, status=1)
                self.assertEqual(run.verdicts, [("16383", shown, "touch")])
                self.assertEqual(run.err.count("is repeated"), warnings)
