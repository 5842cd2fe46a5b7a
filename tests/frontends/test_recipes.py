"""Each recipe of CONTRIBUTING.md, followed in a copy of the repository."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from tests.support import ROOT

RECIPES = {
    section.partition("\n")[0]: section
    for section in (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8").split("\n## ")
    if "```diff" in section
}
SHOWN = {
    "Add a key": r"profile 2\.10, level exact: \d\d pass",
    "Add a function": r"profile 2\.10, level exact: \d\d pass",
    "Add a release": r"profile 2\.11\.0, level exact: \d\d pass",
    "Add a check": "2 passed",
}


def block(recipe, language):
    return re.search(rf"```{language}\n(.*?)```", recipe, re.DOTALL)[1]


def patch(root, diff):
    for part in diff.removeprefix("--- ").split("\n--- "):
        name, *lines = part.splitlines()
        old = "".join(f"\n{line[1:]}" for line in lines if line[0] == " ") + "\n"
        new = "".join(f"\n{line[1:]}" for line in lines) + "\n"
        path = root / name
        text = "\n" + (path.read_text(encoding="utf-8") if path.exists() else "")
        assert text.count(old) == 1, name
        path.write_text(text.replace(old, new)[1:], encoding="utf-8")


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_works_as_it_is_written(title, tmp_path):
    for folder in ("conformance", "reference", "schemas", "tools", "tests/check"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "tests/conftest.py", tmp_path / "tests")
    patch(tmp_path, block(RECIPES[title], "diff"))
    paths = os.pathsep.join(str(tmp_path / folder) for folder in ("conformance", "reference"))
    env = {**os.environ, "PYTHONPATH": paths, "MSCONFORM_CACHE": str(tmp_path / "cache")}
    printed = ""
    for line in block(RECIPES[title], "sh").splitlines():
        command = [sys.executable, "-m", *shlex.split(line.removeprefix("python -m "))]
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        printed += done.stdout + done.stderr
        assert done.returncode == 0, printed
    assert re.search(SHOWN[title], printed), printed
