"""A project's own settings, its pin of MindSpore, and the files that it leaves out."""

import pytest

from msconform import cli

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


@pytest.mark.parametrize(
    ("name", "text", "profile"),
    [
        ("requirements.txt", "numpy\nmindspore==2.3.1  # tested", "2.3.1"),
        ("requirements.txt", "mindspore-rl==0.7.0\n# mindspore==2.6.0\nmindspore_gpu == 1.10.1", "1.10.1"),
        ("requirements.txt", "mindspore~=2.4.1", "2.4.1"),
        ("requirements.txt", "mindspore==2.2.*", "2.2"),
        ("requirements.txt", "mindspore==2.6.0rc1", "2.6"),
        ("requirements.txt", "mindspore==1.5.0", "1.10"),
        ("requirements.txt", "mindspore>=1.9", "2.4"),
        ("requirements.txt", "mindspore>=2.0,<2.3; os_name == 'posix'", "2.2"),
        ("requirements.txt", "https://example.org/mindspore-2.2.11-cp39-cp39-linux_x86_64.whl", "2.2.11"),
        ("requirements/dev.txt", "MindSpore[extra]>=2.7.1", "2.7.1"),
        ("pyproject.toml", '[project]\ndependencies = ["mindspore==2.5"]', "2.5"),
        ("pyproject.toml", '[tool.poetry.dependencies]\nmindspore = "^2.6"', "2.6"),
        ("setup.py", "setup(install_requires=['mindspore>=2.10.0'])", "2.10"),
        ("environment.yml", "dependencies:\n  - mindspore=2.2.14=py39", "2.2"),
    ],
)
def test_the_pin_chooses_the_profile(write, capsys, name, text, profile):
    write(name, text)
    cli.main(["check", write("configs/run.yaml", BAD)])
    printed = capsys.readouterr()
    assert f"for MindSpore {profile};" in printed.out
    assert name in printed.err


def test_with_no_choice_it_says_how_to_make_one(write, capsys):
    write("requirements.txt", "mindspore\nmindspore-lite==2.7.0")
    cli.main(["check", write("run.yaml", BAD)])
    assert "assuming MindSpore 2.4; choose with --profile" in capsys.readouterr().err
    cli.main(["check", "run.yaml", "--profile", "2.4"])
    assert capsys.readouterr().err == ""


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
