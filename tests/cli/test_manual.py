"""The examples in the documents, the schemas, and the lists of options are held to the program."""
import json
import re

import jsonschema

from examples import ExampleCase, blocks, recipe
from harness import DATA, ROOT, needs


def validator(name):
    """With no unknown keys in a result, so that the schema cannot fall behind the output."""
    schema = json.loads((DATA / f"schemas/{name}.schema.json").read_text())
    for kind in ("result", "error", "inspection") if name == "result" else ():
        schema["$defs"][kind]["additionalProperties"] = False
    return jsonschema.Draft202012Validator(schema)


class Manual(ExampleCase):
    @needs("expat")
    def test_shell_examples(self):
        for path in ("README.md", "man/satcheck-recipes.7.md", "man/satcheck-geometry.7.md",
                     "man/satcheck-warnings.7.md", "man/satcheck-output.5.md"):
            self.check_examples(path)

    @needs("expat")
    def test_gitlab_example(self):
        job = recipe("levels")["levels"]
        self.assertEqual(self.shell(job["script"][0]).returncode, 1)
        self.assertIn("overlaps", (self.folder / job["artifacts"]["reports"]["junit"]).read_text())

    def test_schemas(self):
        scene, result = validator("scene"), validator("result")
        for rules in ((DATA / "rules.json").read_text(), *blocks("man/satcheck-rules.5.md", "json")):
            validator("rules").validate(json.loads(rules))
        scene.validate(json.loads((DATA / "scene.json").read_text()))
        for path in [*DATA.glob("*.jsonl"), *DATA.glob("*.csv"), DATA / "nest.dxf", DATA / "parcels.geojson"]:
            given = path.read_text().splitlines() if path.suffix == ".jsonl" else []
            for value in [*map(json.loads, given), *self.satcheck("--dump", path, status=0).lines]:
                scene.validate(value)
            for line in self.satcheck("-a", "--detail", "--explain", "--summary", path, status=1).lines:
                result.validate(line)
        for line in self.satcheck("--boundary", "Sheet", DATA / "nest.dxf", "-", input=[{"a": 1}], status=2).lines:
            result.validate(line)
        self.assertFalse(scene.is_valid({"type": "circle", "center": [0, 0]}) or result.is_valid({"a": "x"}))

    @needs("expat")
    def test_schemas_of_a_gate(self):
        validator("rules").validate(json.loads((DATA / "game/gate.json").read_text()))
        runs = [self.satcheck("--summary", "--rules", DATA / "game/gate.json", DATA / "game", status=1),
                self.satcheck("--summary", "--bounds", "file", "--margin", "9", DATA / "sheet.svg", status=1),
                self.satcheck("--first", "--against", DATA / "scene.jsonl", input=[{"at": [99, 99]}], status=0),
                self.satcheck("--inspect", DATA / "game", DATA / "sheet.svg", DATA / "boxes.csv", DATA / "scene.json",
                              status=0)]
        for line in (line for run in runs for line in run.lines):
            validator("result").validate(line)

    def test_options_agree(self):
        options = set(re.findall(r"(?m)^  (?:-., |    )(--[a-z-]+)", self.satcheck("--help", status=0).out))
        manual = (ROOT / "man/satcheck.1.md").read_text().split("# OPTIONS")[1].split("# EXIT STATUS")[0]
        self.assertEqual(set(re.findall(r"(?m)^(?:`-.`, )?`(--[a-z-]+)`", manual)), options)
        for script in ["source data/completions/satcheck.bash; COMP_WORDS=(satcheck --) COMP_CWORD=1; _satcheck; "
                       "echo ${COMPREPLY[@]}",
                       "zsh -fc '_arguments() { print -l -- $@; }; source data/completions/_satcheck'",
                       "fish -c 'source data/completions/satcheck.fish; complete -C \"satcheck --\"'"]:
            self.assertEqual(set(re.findall(r"--[a-z-]+", self.shell(script).stdout)), options, script)
