"""The exported cases are enough for a runner that knows nothing of msconform."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry, Resource
from tests.support import LIKE_REFERENCE, by_id, msconform, report_of

TOPICS = ("calls", "configs", "environment", "paths", "ps")
ONLY = [f"--only={topic}" for topic in TOPICS]
WRONG = """
def set_context(**given):
    environment = dict(os.environ)
    mscontext.set_context(**{key: value.lower() if "path" in key else value for key, value in given.items()})
    os.environ.clear()
    os.environ.update(environment)

def set_ps_context(**given):
    try:
        mscontext.set_ps_context(**given)
    except TypeError:
        pass
    if given.get("enable_ssl"):
        mscontext.set_context(mode=0)
"""


@pytest.mark.parametrize(("body", "level"), [("", "exact"), (WRONG, "core")], ids=["reference", "wrong"])
def test_a_runner_gets_the_engines_verdicts(workspace, body, level):
    workspace("mine.py", LIKE_REFERENCE + body)
    assert msconform("export", "--level", level, *ONLY, "-o", "out").code == 0
    runner = Path(__file__).with_name("export_runner.py")
    assert "msconform" not in "".join(line for line in runner.read_text().splitlines() if "import" in line)
    env = {**os.environ, "PYTHONPATH": ".", "MSCONTEXT_DEVICES": "CPU"}
    done = subprocess.run([sys.executable, runner, "out", "mine"], capture_output=True, text=True, env=env)
    verdicts = dict(line.split() for line in done.stdout.splitlines())
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MSCONTEXT_DEVICES", "CPU")
        results = by_id(report_of(module="mine", level=level, only=TOPICS, jobs=2))
    assert (done.returncode, done.stderr) == (0, "")
    assert verdicts == {name: results[name]["outcome"] for name in verdicts}
    assert len(verdicts) > 0.6 * len(results) > 100
    assert set(verdicts.values()) == ({"pass", "fail"} if body else {"pass"})


def test_an_export_fits_its_own_schema_and_replaces_only_an_export(workspace):
    msconform("export", "--only", "offload", "-o", "out")
    assert (
        msconform(
            "export", "--level", "exact", "--only", "reset_ps_context", "--only=paths", "-o", "out"
        ).code
        == 0
    )
    schemas = [
        (path.name, Resource.from_contents(json.loads(path.read_text())))
        for path in Path("out").glob("*.schema.json")
    ]
    validator = Draft202012Validator(
        {"$ref": "export.schema.json"}, registry=Registry().with_resources(schemas)
    )
    index = json.loads(Path("out/index.json").read_text())
    assert sorted(f"cases/{name}" for name in os.listdir("out/cases")) == index["files"]
    for name in ("index.json", *index["files"]):
        validator.validate(json.loads(Path("out", name).read_text()))
    mine = workspace("site/index.json", "{}")
    assert (msconform("export", "-o", "site").code, mine.read_text()) == (2, "{}")
