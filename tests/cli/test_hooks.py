"""Commits under a plain git hook and under pre-commit."""
import json
import shutil
import struct

from examples import ExampleCase, recipe, recipe_text
from harness import DATA, ROOT, box, needs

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


def with_template(path, other=20):
    return tiled_map(things({"template": f"../{path}", "x": 0, "y": 0}, square(other)))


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

    def test_a_merge_of_two_clean_changes(self):
        self.install()
        self.put(MAP, with_template("crate.tj"))
        self.put("crate.tj", template(8))
        self.accepts("git add -A && git commit -m start && git checkout -b wider")
        self.put("crate.tj", template(16))
        self.accepts("git commit -am wider && git checkout -")
        self.put(MAP, with_template("crate.tj", other=12))
        self.accepts()
        self.refuses("overlaps", "git merge --no-edit wider")

    def test_a_submodule_is_read_at_its_staged_commit(self):
        self.install()
        self.put(MAP, with_template("my art/deep/crate.tj"))
        self.succeed("git init -q 'my art' && git init -q 'my art/deep'", "game")
        for width, tag in ((24, "bad"), (8, "good")):
            self.put("my art/deep/crate.tj", template(width))
            for folder in ("game/my art/deep", "game/my art"):
                self.succeed(f"git add -A && git commit -qm {tag} && git tag {tag}", folder)
        self.accepts()
        self.put("my art/deep/crate.tj", template(24))
        self.accepts("git commit --allow-empty -m dirty && git -C 'my art/deep' checkout .")
        self.refuses("overlaps", "git -C 'my art' checkout bad && git add -A && git -C 'my art' checkout good && "
                                 "git commit -m bad")
        self.refuses("my art lacks commit", f"git update-index --cacheinfo '160000,{'1' * 40},my art' && "
                                            "git commit -m lost")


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

    def test_all_files_are_read_from_the_disk(self):
        self.install()
        self.put(MAP, with_template("crate.tj"))
        self.put("crate.tj", template(8))
        self.accepts()
        self.put("crate.tj", template(24))
        self.refuses("overlaps", "pre-commit run --all-files")
        self.accepts("git diff --cached --exit-code && git add -A")
        self.put("crate.tj", template(12))
        self.accepts("pre-commit run --all-files")
        self.refuses("crate.tj", "rm crate.tj && pre-commit run --all-files")

    def test_a_clone_with_autocrlf(self):
        self.succeed("mkdir -p .config/git && git config -f .config/git/config core.autocrlf true")
        self.install()
        self.put(MAP, BAD)
        self.refuses("overlaps")


class PlainHook(Commits, ExampleCase):
    def install(self, *arguments):
        for hook in (".git/hooks/pre-commit", ".git/hooks/pre-merge-commit"):
            self.put(hook, "#!/bin/sh\nexec satcheck-staged" + "".join(f" '{a}'" for a in arguments))
            (self.folder / "game" / hook).chmod(0o755)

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

    def test_a_submodule_that_is_not_checked_out(self):
        self.install()
        self.put(MAP, GOOD)
        self.accepts(f"git add -A && mkdir more && git update-index --add --cacheinfo 160000,{'1' * 40},more")
        self.assertIn("more: warning: this submodule is not checked out", self.accepts("git commit -m more"))
        self.assertEqual(self.bash("satcheck-staged 'my levels' more", "game").returncode, 2)

    def test_files_in_lfs(self):
        self.install()
        self.put(MAP, GOOD)
        self.put("music.zip", "loud")
        self.accepts("git lfs install --local && git lfs track '*.tmj' '*.zip' && git add -A && git commit -m start")
        self.accepts("rm -r music.zip .git/lfs/objects && git add --renormalize 'my levels' && "
                     "git commit --allow-empty -m 'not fetched'")
        self.put(MAP, BAD)
        self.refuses("overlaps", "git commit -m bad 'my levels'")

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
        for command in ("satcheck-staged levels", "satcheck-staged --include '*.tmz'",
                        "satcheck-staged --exclude-layer",
                        "cd .. && satcheck-staged", 'PATH= "$BASH" "$(command -v satcheck-staged)"'):
            with self.subTest(command):
                self.assertEqual(self.bash(command, "game").returncode, 2)

    def statuses(self, expected, *commands):
        for command in commands:
            with self.subTest(command):
                run = self.bash(command, "game")
                self.assertEqual(run.returncode, expected, run.stdout + run.stderr)

    def test_only_decoration_is_excused_for_being_empty(self):
        self.put("notes/README", "no level yet")
        self.accepts("git add -A && satcheck-staged --strict")
        self.put("levels/art.tmj", tiled_map(TILES, tilesets=[{"firstgid": 1, **tileset()}]))
        self.put("levels/good.tmj", GOOD)
        self.put("cuts/a.json", [box("a", 0, 0, 2, 2, layer="CUT")])
        self.put("cuts/b.json", [box("a", 0, 0, 2, 2, layer="OUTLINE"), box("b", 1, 1, 3, 3, layer="OUTLINE")])
        for name in "ab":
            self.put(f"parts/{name}.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")
        self.put("pairs.csv", "a,b\n")
        self.accepts("git add -A")
        self.statuses(0, "satcheck-staged --strict --exclude-layer Art levels", "satcheck-staged levels/art.tmj",
                      "satcheck-staged --strict --allow-empty parts")
        self.statuses(2, "satcheck-staged --strict --layer CUT cuts", "satcheck-staged --strict parts",
                      "satcheck-staged --strict --layer CUT cuts levels/art.tmj", "satcheck-staged levels notes",
                      "satcheck-staged --against levels/art.tmj cuts", "satcheck-staged --pairs pairs.csv cuts")
        self.assertIn("pass --merge", self.accepts("satcheck-staged parts"))
        for number in range(21):
            self.put(f"cuts/a{number}.tmj", tiled_map())
        self.statuses(2, "git add -A && satcheck-staged --strict --layer CUT cuts")
        self.statuses(0, "satcheck-staged --strict cuts/a*.tmj")

    def test_the_argument_of_an_option_is_no_input(self):
        self.put("Things/good.tmj", GOOD)
        self.put("bad.tmj", BAD)
        self.put("gate.json", {"rules": []})
        self.accepts("git add -A")
        self.statuses(1, *(f"satcheck-staged {each}" for each in (
            "--layer Things", "--rule gate.json", "-qt 1", "--layer=Things --", "-- bad.tmj")))
        self.statuses(0, *(f"satcheck-staged {each}" for each in (
            "--allow-touch Things", "-qt1 Things", "--layer Things Things", "-- Things")))

    def test_an_absolute_path_means_the_staged_file(self):
        self.put(MAP, BAD)
        self.put("gate.json", {"rules": []})
        self.accepts("git add -A && ln -s game ../link")
        self.put(MAP, GOOD)
        self.put("gate.json", {"options": {"tolerance": 5}})
        self.statuses(1, 'satcheck-staged "$PWD"', 'satcheck-staged "$PWD/my levels/"',
                      'satcheck-staged --rules "$PWD/gate.json"', 'satcheck-staged --rules="$PWD/gate.json"',
                      'cd "../link/my levels" && satcheck-staged "$PWD"')
        self.statuses(0, *(f'satcheck-staged {option}"$PWD/out.txt"; grep overlaps out.txt && rm out.txt'
                           for option in ("-o ", "-ao ", "--output ", "--output=", "--report text:")))

    def test_the_paths_of_a_report_start_at_the_top(self):
        self.put("levels/bad.tmj", BAD)
        self.refuses("file=levels/bad.tmj", "git add -A && cd levels && satcheck-staged -f github")
