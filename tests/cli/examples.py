"""Runs the examples of the documents as they are written."""
import os
import re
import shutil
import subprocess
from pathlib import Path

import yaml

from harness import DATA, PROGRAM, ROOT, Case


def blocks(path, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / path).read_text("utf-8"))


def recipe_text(key):
    """The one YAML recipe that has this key at its top."""
    text, = (block for block in blocks("man/satcheck-recipes.7.md", "yaml") if re.search(rf"(?m)^{key}:", block))
    return text


def recipe(key):
    return yaml.safe_load(recipe_text(key))


class ExampleCase(Case):
    programs = [Path(PROGRAM).parent, DATA / "hooks"]  # these come first on the PATH
    examples = DATA

    def bash(self, script, cwd=".", **variables):
        """As a user whose home is the test's folder."""
        self.write(".gitconfig", "[user]\nname = satcheck\nemail = satcheck@localhost\n")
        env = {key: value for key, value in os.environ.items() if not key.startswith(("GIT_", "XDG_", "PRE_COMMIT"))}
        env.update(PATH=os.pathsep.join([*map(str, self.programs), env["PATH"]]), HOME=str(self.folder))
        return subprocess.run(["bash", "-c", script], cwd=self.folder / cwd, env={**env, **variables},
                              capture_output=True, text=True, stdin=subprocess.DEVNULL, timeout=1200)

    def succeed(self, script, cwd=".", **variables):
        run = self.bash(script, cwd, **variables)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        return run.stdout

    def shell(self, script, **variables):
        """In a copy of the examples, where ./dev run and satcheck are both the program under test."""
        shutil.copytree(self.examples, self.folder / "data", dirs_exist_ok=True)
        (self.folder / self.write("dev", '#!/bin/sh\nshift\nexec satcheck "$@"\n')).chmod(0o755)
        return self.bash(script, **variables)

    def check_examples(self, path):
        self.assertTrue(blocks(path, "console"))
        for block in blocks(path, "console"):
            with self.subTest(block):
                run = self.shell("\n".join(re.findall(r"(?m)^[$>] (.*)", block)))
                self.assertEqual((run.stdout, run.stderr), (re.sub(r"(?m)^[$>] .*\n", "", block), ""))
                self.assertEqual((self.folder / "data/nest.svg").read_text(), (DATA / "nest.svg").read_text())
