"""LDtk projects."""
from harness import CORPUS, Case, area, needs_corpus

ENTITY = {"iid": "e", "__identifier": "Hero", "px": [40, 32], "__pivot": [0.5, 1], "width": 16, "height": 24}
ENTITIES = {"__identifier": "Actors", "__pxTotalOffsetX": 3, "entityInstances": [ENTITY]}
GRID = {"__identifier": "Map", "__type": "IntGrid", "layerDefUid": 4, "__cWid": 2, "__cHei": 2, "__gridSize": 8,
        "intGridCsv": [0, 2, 1, 2]}
DEFS = {"layers": [{"uid": 4, "intGridValues": [{"value": 2, "identifier": "wall"}, {"value": 1}]}]}


def level(*layers):
    return {"identifier": "L", "layerInstances": layers}


def boxes(shape):
    return [part["min"] + part["max"] for part in shape.get("parts", [shape])]


class Ldtk(Case):
    def test_entities_and_grid_values(self):
        shapes = self.satcheck("--dump", input={"defs": DEFS, "levels": [level(ENTITIES, GRID)]}, status=0).shapes
        self.assertEqual([(s["id"], s["class"], *boxes(s)) for s in shapes],
                         [("e", "Hero", [35, 8, 51, 32]), ("Map/1", "1", [0, 8, 8, 16]),
                          ("Map/wall", "wall", [8, 0, 16, 16])])

    def test_each_level_of_each_world_is_a_scene(self):
        worlds = [{"identifier": name, "levels": [level(GRID)]} for name in "AB"]
        run = self.satcheck(input={"defs": DEFS, "levels": [], "worlds": worlds}, status=1)
        self.assertEqual([(r["scene"], r["status"]) for r in run.lines], [("A/L", "touch"), ("B/L", "touch")])

    def test_external_levels(self):
        self.write("game/levels/a.ldtkl", level(GRID))
        levels = [{"layerInstances": None, "externalRelPath": f"levels/{name}.ldtkl"} for name in ("gone", "a")]
        run = self.satcheck(self.write("game/game.ldtk", {"defs": DEFS, "levels": levels}), status=2)
        self.assertIn("gone.ldtkl", run.err)
        self.assertEqual(run.verdicts, [("Map/1", "Map/wall", "touch")])

    def test_grid_of_the_wrong_size_or_past_the_limit(self):
        for width in 3, 1e9:
            self.assertIn("limit", self.satcheck(input=level({**GRID, "__cWid": width}), status=2).err)

    @needs_corpus
    def test_real_projects(self):
        runs = [self.satcheck("--dump", CORPUS / f"ldtk/{name}.ldtk", status=0)
                for name in ("Entities", "SeparateLevelFiles", "multiWorldsTest")]
        self.assertEqual([sum(map(area, run.shapes)) for run in runs], [291792, 13056, 172544])
        self.assertEqual([len(runs[0].shapes), len(runs[1].lines), len(runs[2].lines)], [28, 3, 13])
        every = [box for shape in runs[0].shapes for box in boxes(shape)]
        self.assertClose([sum((b[2] - b[0]) * (b[3] - b[1]) * (b[i] + b[i + 2]) / 2 for b in every) / 291792
                          for i in (0, 1)], [414.281, 223.246], 0.001)
