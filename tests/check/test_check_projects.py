"""A project's own settings, and the files that it leaves out."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from msconform import cli
from msconform.check.checker import Checker
from msconform.files import source

BAD = "context: {device_id: -1}"


@pytest.fixture
def settings(write):
    return lambda text, folder=".": write(f"{folder}/pyproject.toml", f"[tool.msconform]\n{text}")


def paths(outcome):
    return [each["path"] for each in outcome.document["findings"]]


def test_the_project_gives_profile_device_and_codes_and_the_command_line_wins(settings, write, check):
    settings('profile = ["2.6", "2.7"]\ndevice = "gpu"\nignore = ["deprecated"]')
    path = write("deep/er/run.yaml", "context: {max_call_depth: 5, ascend_config: {}}")
    document = check(path).document
    assert (document["profiles"], document["device"]) == (["2.6", "2.7"], "GPU")
    assert [each["code"] for each in document["findings"]] == ["ignored"]
    document = check(path, "--profile", "2.10", "--device", "CPU", "--select", "deprecated").document
    assert (document["profiles"], document["device"]) == (["2.10"], "CPU")
    assert [each["code"] for each in document["findings"]] == ["deprecated"]


def test_each_file_follows_its_nearest_project(settings, write, check):
    settings('profile = "2.7"')
    settings('profile = "2.4"', "old")
    for folder in ("new", "old"):
        write(f"{folder}/a.py", "import mindspore as ms\nms.set_device('CPU')")
    assert paths(check(".")) == paths(check("new/a.py", "old/a.py")) == ["old/a.py"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("profile = 2.10", "profile must be text in quotes"),
        ('profile = "latest"', "is no MindSpore version"),
        ('profiles = "2.7"', 'did you mean "profile"?'),
        ('device = "NPU"', 'there is no device "NPU"'),
        ('device = ["CPU"]', "device must be text"),
        ('ignore = ["depreciated"]', 'did you mean "deprecated"?'),
        ("config-keys = 1", "must be a table"),
        ('config-keys = {mode = "set_context.mdoe"}', '"set_context.mode"'),
        ("profile = ", "not valid TOML"),
    ],
)
def test_settings_that_cannot_be_used(settings, write, capsys, text, words):
    settings(text)
    assert cli.main(["check", write("run.yaml", BAD)]) == 2
    assert words in (printed := capsys.readouterr().err)
    assert "pyproject.toml" in printed


def test_nothing_above_a_repository_counts(settings, write, check):
    settings('profile = "2.7"')
    write(".gitignore", "*")
    write("clone/.git/HEAD", "")
    write("clone/run.yaml", BAD)
    assert (check("clone").document["profiles"], paths(check("clone"))) == (["2.4"], ["clone/run.yaml"])


def test_gitignore_and_excludes(settings, write, check):
    settings('exclude = ["third_party/**"]')
    write(".gitignore", "/output/\n*.gen.yaml\n!keep.gen.yaml\n[\n")
    write("src/.gitignore", "local.yaml\n")
    kept = ["keep.gen.yaml", "local.yaml", "src/output/a.yaml"]
    for name in (*kept, "output/a.yaml", "src/a.gen.yaml", "src/local.yaml", "third_party/x/a.yaml"):
        write(name, BAD)
    assert paths(check(".")) == kept
    assert paths(check("src")) == kept[2:]
    assert paths(check(".", "--exclude", "src", "--exclude", "keep.*")) == ["local.yaml"]
    assert len(paths(check("output", "third_party", "src/local.yaml"))) == 3  # what is named is checked
    assert paths(check("--skip-unrelated", "third_party/x/a.yaml", "local.yaml")) == ["local.yaml"]


KEYS = """
profile = "2.6"
[tool.msconform.config-keys]
"system.mode" = "set_context.mode"
system.jit = "set_context.jit_config.jit_level"
target = "set_context.device_target"
"train.parallel_keys" = "set_auto_parallel_context"
memory = "runtime.set_memory.max_size"
"""


def test_a_project_says_where_its_yaml_keeps_its_keys(settings, write, check):
    settings(KEYS)
    write(
        "configs/run.yaml",
        """
        system: {mode: 1, jit: o1, device_id: -1}
        target:
        memory: 58G
        train:
          parallel_keys: {parallel_mode: hybrid_parallel}
        ---
        target: the device to run on
        """,
    )
    outcome = check(".", "--ignore", "deprecated")
    assert [error.split()[:2] for error in outcome.errors] == [
        ["1:24", "jit_config.jit_level"],
        ["3:9", "max_size"],
        ["5:34", "parallel_mode"],
    ]


@pytest.mark.skipif(not shutil.which("git") and not os.environ.get("CI"), reason="needs Git")
@pytest.mark.parametrize(
    ("ignored", "excluded"),
    [
        ("*\n!*/\n!*.yaml", ""),
        ("*\n!*/\n!b.yaml", ""),
        ("*.yaml\n!src", "top.json"),
        ("src/**\n!src/a.yaml", ""),
        ("src/*\n!src/deep", "!top.json"),
        ("/*\n!/src/\n", "b.yaml"),
        ("!b.yaml", "*.yaml"),
        ("**/deep/\na.yaml/\ntop.json  ", "#a.yaml"),
        ("src/**/b.yaml\n[t]op.*", "\\!a.yaml"),
    ],
)
def test_the_files_are_those_that_git_would_add(write, check, ignored, excluded):
    subprocess.run(["git", "init", "-q"], check=True)
    write(".gitignore", ignored)
    write(".git/info/exclude", excluded)
    for name in (
        "a.yaml",
        "!a.yaml",
        "top.json",
        "src/a.yaml",
        "src/b.yaml",
        "src/deep/b.yaml",
        "src/c.json",
    ):
        write(name, '{"context": {"device_id": -1}}')
    listing = ["git", "-c", "core.excludesFile=", "ls-files", "--others", "--exclude-standard"]
    expected = set(subprocess.check_output(listing, text=True).split()) - {".gitignore"}
    assert set(paths(check("."))) == expected


def test_github_gets_paths_from_the_top_of_the_repository(write, monkeypatch, capsys):
    write(".git/HEAD", "")
    write("jobs/a/run.yaml", BAD)
    monkeypatch.chdir("jobs")
    cli.main(["check", "--format", "github", "a"])
    assert capsys.readouterr().out.startswith("::error file=jobs/a/run.yaml,line=1,")


@pytest.mark.parametrize("name", [*(f"a/job{suffix}" for suffix in source.LANGUAGES), "bin/train"])
def test_pre_commit_passes_on_each_kind_of_file(name):
    (hook,) = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    assert re.search(hook["files"], name)
    assert not {"types", "types_or"} & hook.keys()


def test_a_fault_of_our_own_is_no_verdict(write, monkeypatch, capsys):
    monkeypatch.setattr(Checker, "check", lambda *args, **kwargs: 1 / 0)
    assert cli.main(["check", write("run.yaml", BAD)]) == 2
    assert "ZeroDivisionError" in capsys.readouterr().err
