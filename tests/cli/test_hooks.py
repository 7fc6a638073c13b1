"""Commits under a plain git hook and under pre-commit."""
import json
import shutil
import struct

from examples import ExampleCase, recipe, recipe_text
from harness import DATA, ROOT, needs

MAP = "my levels/château 1.tmj"


def tiled_map(*layers, **more):
    return {"type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 16, "tileheight": 16,
            "layers": layers, **more}


def things(*objects):
    return {"type": "objectgroup", "name": "Things",
            "objects": [{"id": number, **each} for number, each in enumerate(objects, 1)]}


def square(x, width=8):
    return {"x": x, "y": 0, "width": width, "height": 8}


def template(width):
    return {"type": "template", "object": {"width": width, "height": 8}}


def tileset(*shapes):
    return {"type": "tileset", "name": "t", "tilewidth": 16, "tileheight": 16, "tilecount": 1, "columns": 1,
            "tiles": [{"id": 0, "objectgroup": things(*shapes)}] if shapes else []}


def ldtk_level(x):
    entities = [{"iid": name, "__identifier": "Crate", "px": [at, 0], "__pivot": [0, 0], "width": 8, "height": 8}
                for name, at in (("p", 0), ("q", x))]
    return {"identifier": "L", "layerInstances": [{"__identifier": "Things", "entityInstances": entities}]}


TILES = {"type": "tilelayer", "name": "Art", "width": 2, "height": 1, "data": [1, 0]}
GOOD, BAD = (tiled_map(things(square(0), square(x))) for x in (20, 4))
PROJECT = {"defs": {"layers": []}, "levels": [{"layerInstances": None, "externalRelPath": "world/één.ldtkl"}]}


def with_template(path):
    return tiled_map(things({"template": f"../{path}", "x": 0, "y": 0}, square(20)))


class Commits:
    """What holds for both hooks. `install` sets one up with these arguments."""

    def setUp(self):
        super().setUp()
        self.succeed("git init -q game")

    def put(self, name, content):
        self.write(f"game/{name}", content)

    def accepts(self, script="git add -A && git commit -m change"):
        run = self.bash(script, "game")
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        return run.stdout + run.stderr

    def refuses(self, reason, script="git add -A && git commit -m change"):
        run = self.bash(script, "game")
        self.assertEqual(run.returncode, 1, run.stdout + run.stderr)
        self.assertRegex(run.stdout + run.stderr, reason)

    def test_a_template(self):
        self.install()
        self.put(MAP, with_template("shared/big crate.json"))
        self.put("shared/big crate.json", template(8))
        self.assertIn("0 findings in 2 shapes", self.accepts())
        self.put("shared/big crate.json", template(24))
        self.refuses("château 1.tmj.* overlaps ")
        self.put("shared/big crate.json", template(12))
        self.accepts()
        self.refuses("big crate.json", "git rm -q shared/* && git commit -m delete")

    def test_an_external_level(self):
        self.install("my levels")
        self.put("my levels/world.ldtk", PROJECT)
        self.put("my levels/world/één.ldtkl", ldtk_level(20))
        self.accepts()
        self.put("my levels/world/één.ldtkl", ldtk_level(4))
        self.refuses("p .*overlaps q")

    def test_decoration_only(self):
        self.install("--allow-touch")
        self.put(MAP, tiled_map(TILES, tilesets=[{"firstgid": 1, **tileset()}]))
        self.assertIn("left-out", self.accepts())
        self.put("b.tmj", BAD)
        self.refuses("b.tmj.* overlaps ")

    def test_only_what_is_staged_counts(self):
        self.install()
        self.put(MAP, BAD)
        self.accepts("git add -A")
        self.put(MAP, GOOD)
        self.refuses("overlaps", "git commit -m bad")
        self.accepts("git add -A")
        self.put(MAP, BAD)
        self.put("untracked.tmj", BAD)
        self.accepts("git commit -m good")
        self.refuses("overlaps", "git commit -am bad")
        self.refuses("overlaps", "git commit -m bad 'my levels'")


class PreCommit(Commits, ExampleCase):
    programs = ExampleCase.programs[:1]

    def configure(self, text):
        """With a repository of the hook's files as they are now, committed or not."""
        shutil.copytree(DATA / "hooks", self.folder / "source/data/hooks")
        shutil.copy(ROOT / ".pre-commit-hooks.yaml", self.folder / "source")
        commit = self.succeed("git init -q && git add -A && git commit -qm hook && git rev-parse HEAD", "source")
        self.put(".pre-commit-config.yaml",
                 text.replace("URL", (self.folder / "source").as_uri()).replace("REVISION", commit.strip()))
        self.accepts("pre-commit install")

    def install(self, *arguments):
        config = recipe("repos")
        config["repos"][0]["hooks"][0]["args"] = arguments
        self.configure(json.dumps(config))

    @needs("expat")
    def test_the_recipe(self):
        shutil.copytree(DATA / "game", self.folder / "game/data/game")
        self.configure(recipe_text("repos"))
        self.refuses("4 findings in 27 shapes")


class PlainHook(Commits, ExampleCase):
    def install(self, *arguments):
        self.put(".git/hooks/pre-commit", "#!/bin/sh\nexec satcheck-staged" + "".join(f" '{a}'" for a in arguments))
        (self.folder / "game/.git/hooks/pre-commit").chmod(0o755)

    @needs("expat")
    def test_a_tileset_in_each_format(self):
        def xml(shape):
            return ('<tileset name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"><tile id="0">'
                    f'<objectgroup><object id="1" x="0" y="0" width="{shape["width"]}" height="8"/></objectgroup>'
                    '</tile></tileset>')

        self.install("my levels")
        for name, make in (("t.tsj", tileset), ("t.json", tileset), ("t.tsx", xml), (".art/t.xml", xml)):
            with self.subTest(name):
                self.put(MAP, tiled_map(TILES, things(square(10)), tilesets=[{"firstgid": 1, "source": f"../{name}"}]))
                self.put(name, make(square(0)))
                self.accepts()
                self.refuses(name, f"git mv {name} other && git commit -m rename")
                self.accepts("git reset --hard")
                self.put(name, make(square(0, width=16)))
                self.refuses("overlaps")

    def test_the_buffer_of_a_model(self):
        def tetrahedron(size):
            corners = [(0, 0, 0), (size, 0, 0), (0, size, 0), (0, 0, size)]
            return b"".join(struct.pack("<3f", *corners[int(i)]) for i in "021013032123")

        self.install()
        self.put("pair.gltf", {
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
            "nodes": [{"mesh": 0}, {"mesh": 0, "translation": [2, 0.1, 0.1]}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 12, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 144}], "buffers": [{"uri": "a%20b.bin", "byteLength": 144}]})
        self.put("a b.bin", tetrahedron(1))
        self.assertIn("0 findings in 2 shapes", self.accepts())
        self.put("a b.bin", tetrahedron(4))
        self.refuses("overlaps")

    def test_a_map_named_json_and_one_that_is_broken(self):
        self.install()
        for name, content, reason in (("a.json", BAD, "overlaps"), ("a.tmj", "", "empty"),
                                      ("a.json", "<<<<<<< HEAD\n" + json.dumps(GOOD), "a.json.*error")):
            self.put(name, content)
            self.refuses(reason)
            self.accepts(f"git rm -qf {name}")

    def test_the_rules_and_the_baseline(self):
        self.install("--rules", "gate.json", "--baseline", "known.jsonl")
        self.put(MAP, BAD)
        self.put("gate.json", {"options": {"tolerance": 5}})
        self.put("known.jsonl", "")
        self.assertIn("in 2 shapes", self.accepts())
        self.put("gate.json", {"options": {"tolerance": 1}})
        self.refuses("overlaps")
        self.accepts("satcheck --exit-zero 'my levels' > known.jsonl && git commit -am excuse")
        self.refuses("overlaps", ": > known.jsonl && git commit -am forget")
        self.refuses("gate.json", "git reset -q --hard && git mv gate.json other && git commit -m rename")

    def test_a_file_that_was_not_added(self):
        self.install()
        self.put(MAP, with_template("crate.tj"))
        self.put("crate.tj", template(8))
        self.refuses("crate.tj", "git add 'my levels' && git commit -m level")
        self.put("later.tmj", BAD)
        self.accepts("git add crate.tj && git add -N later.tmj && git commit -m level")

    def test_a_level_that_a_sparse_checkout_hides(self):
        self.install()
        self.put(MAP, with_template("shared/crate.tj"))
        self.put("shared/crate.tj", template(8))
        self.accepts()
        self.accepts("git sparse-checkout set --sparse-index shared && test ! -e 'my levels'")
        self.put("shared/crate.tj", template(24))
        self.refuses("overlaps")

    def test_a_template_in_a_submodule(self):
        self.install()
        self.put(MAP, with_template("art/crate.tj"))
        self.put("art/crate.tj", template(8))
        self.succeed("git init -q && git add -A && git commit -qm art", "game/art")
        self.accepts()
        self.put("art/crate.tj", template(24))
        self.succeed("git commit -qam wider", "game/art")
        self.refuses("overlaps")

    def test_a_linked_worktree(self):
        self.install()
        self.put(MAP, GOOD)
        self.accepts()
        self.accepts("git worktree add ../other")
        self.write(f"other/{MAP}", BAD)
        self.refuses("overlaps", "cd ../other && git commit -am bad")

    def test_run_by_hand_in_a_folder(self):
        self.put(MAP, with_template("crate.tj"))
        self.put("crate.tj", template(8))
        self.put("bad.tmj", BAD)
        (self.folder / "tmp").mkdir()
        run = self.succeed("git add -A && cd 'my levels' && satcheck-staged", "game", TMPDIR=str(self.folder / "tmp"))
        self.assertEqual(run, "0 findings in 2 shapes\n")
        self.assertEqual(list((self.folder / "tmp").iterdir()), [])

    def test_checking_nothing_is_no_pass(self):
        self.put(MAP, BAD)
        self.accepts("git add -A")
        for command in ("satcheck-staged levels", "satcheck-staged --exclude-layer 'my levels'",
                        "cd .. && satcheck-staged", 'PATH= "$BASH" "$(command -v satcheck-staged)"'):
            with self.subTest(command):
                self.assertEqual(self.bash(command, "game").returncode, 2)
