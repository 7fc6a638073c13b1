"""The GitHub action, as the manual's workflow uses it."""
import json
import re
import shutil
import unittest
from pathlib import Path

import yaml

from examples import ExampleCase, recipe, recipe_text
from harness import ROOT, SYSTEM, box, needs

FOLDER = ".github/actions/satcheck"
ACTION = yaml.safe_load((ROOT / FOLDER / "action.yml").read_text())
STEP = recipe("jobs")["jobs"]["levels"]["steps"][-1]


class ActionCase(ExampleCase):
    def act(self, inputs, source=None):
        """Runs the first step as a runner would. Without a source folder, ./dev run builds nothing."""
        if not source:
            source = self.folder
            shutil.copytree(ROOT / FOLDER, source / FOLDER, dirs_exist_ok=True)
        self.assertLessEqual(set(inputs), set(ACTION["inputs"]))
        values = {**{name: spec["default"] for name, spec in ACTION["inputs"].items()}, **inputs}
        step = ACTION["runs"]["steps"][0]
        env = {key: values[re.fullmatch(r"\$\{\{ inputs\.(.*) }}", value)[1]] for key, value in step["env"].items()}
        output = self.folder / self.write(".runner/output", "")
        run = self.shell(step["run"], GITHUB_ACTION_PATH=str(source / FOLDER), GITHUB_OUTPUT=str(output),
                         RUNNER_TEMP=str(output.parent), **env)
        outputs = dict(line.split("=", 1) for line in output.read_text().splitlines())
        self.assertEqual(outputs["status"], str(run.returncode), run.stderr)
        return run, outputs

    def check_recipe(self, source=None):
        self.assertEqual(STEP["uses"], f"OWNER/satcheck/{FOLDER}@REVISION")
        run, outputs = self.act(STEP["with"], source)
        self.assertEqual((run.returncode, set(outputs)), (1, set(ACTION["outputs"])), run.stdout + run.stderr)
        self.assertEqual(len(re.findall(r"(?m)^::error file=data/game/levels/", run.stdout)), 4)
        self.assertEqual(len(json.loads(Path(outputs["sarif"]).read_text())["runs"][0]["results"]), 4)
        self.assertIn("tower door", Path(outputs["html"]).read_text())


class Action(ActionCase):
    @needs("expat")
    def test_the_recipe(self):
        self.check_recipe()

    def test_inputs_are_not_shell_text(self):
        star = "" if SYSTEM == "windows" else "*"  # no name there can have one
        names = ["-my levels/é $(touch made).jsonl", f"it's; {star}.jsonl"]
        for name in names:
            self.write(name, [box("a", 0, 0, 2, 2), box("b", 1, 1, 3, 3, layer="$HOME `touch made` *")])
        paths = "\n\n".join(names) + "\n"
        run, _ = self.act({"paths": paths})
        self.assertEqual((run.returncode, run.stdout.count("::error file=")), (1, 2))
        run, outputs = self.act({"paths": paths, "options": "--strict\n --exclude-layer '$HOME `touch made` *'\n"})
        self.assertEqual((run.returncode, set(outputs)), (0, set(ACTION["outputs"])))
        self.assertFalse((self.folder / "made").exists())
        self.assertNotIn("${{", "".join(step.get("run", "") for step in ACTION["runs"]["steps"]))

    def test_lines_from_a_script_or_from_windows(self):
        self.write("a.json", [box("a", 0, 0, 2, 2), box("b", 2, 0, 4, 2)])
        for end in ("\r\n", " \\\n", " \\\r\n"):
            with self.subTest(end):
                run, _ = self.act({"paths": "a.json\r\n", "options": f"--strict{end}--allow-touch{end}"})
                self.assertEqual(run.returncode, 0, run.stderr)

    def test_a_submodule_that_is_not_checked_out(self):
        self.write("game/a.json", [box("a", 0, 0, 2, 2)])
        self.succeed("git init -q && git init -q game/here && mkdir game/absent other && for each in game/* other; do "
                     f"[ -f $each ] || git update-index --add --cacheinfo 160000,{'1' * 40},$each; done")
        run, _ = self.act({"paths": "game/\ngame/a.json"})
        self.assertEqual(re.findall(r"(?m)^::warning .*the submodule (\S+)", run.stdout), ["game/absent"])

    def test_errors_fail_the_step(self):
        for inputs, kept in (({"paths": "missing.json"}, {"sarif", "html"}), ({"paths": " \n"}, set()),
                             ({"options": "--layer 'open"}, set()), ({"options": "--no-such-option"}, set()),
                             ({"options": "--exclude-layer"}, set())):
            with self.subTest(inputs):
                run, outputs = self.act(inputs)
                self.assertEqual((run.returncode, set(outputs)), (2, {"status"} | kept))

    def test_reports_are_uploaded_after_a_failure(self):
        """A step whose condition calls no status function is skipped once an earlier one has failed."""
        uploads = [step for step in ACTION["runs"]["steps"] if "uses" in step]
        self.assertEqual([step["if"].startswith("${{ !cancelled() && ") for step in uploads], [True, True])

    @unittest.skipUnless(shutil.which("actionlint"), "actionlint is not on the PATH")
    def test_actionlint(self):
        """It reads an action's inputs and outputs through a workflow, but not its steps, so they become one too."""
        shutil.copytree(ROOT / FOLDER, self.folder / FOLDER)
        self.write(".github/workflows/recipe.yml", recipe_text("jobs").replace(STEP["uses"], f"./{FOLDER}"))
        inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
        job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"],
               "outputs": {name: spec["value"] for name, spec in ACTION["outputs"].items()}}
        self.write(".github/workflows/steps.yml",
                   yaml.safe_dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"steps": job}}))
        self.succeed("git init -q && actionlint")
