"""Which releases a project is judged by, and what is an error where several are possible."""

import sys

import pytest

from msconform import cli
from msconform.contract.releases import span

BAD = "context: {device_id: -1}"
ALL = "1.10.0 to 2.10.0"
PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
POETRY = "[tool.poetry.dependencies]\nmindspore = "


@pytest.fixture(autouse=True)
def usual_release(installed):
    installed(None)


@pytest.fixture
def judged_by(write, check):
    def judged_by(files):
        for name, text in files.items():
            write(name, text)
        outcome = check(write("configs/run.yaml", BAD))
        assert outcome.code == 1
        return span(outcome.document["profiles"])

    return judged_by


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("requirements.txt", "numpy\nmindspore==2.3.1  # tested", "2.3.1"),
        ("requirements.txt", "mindspore-rl==0.7.0\n# mindspore==2.6.0\nmindspore_gpu == 1.10.1", "1.10.1"),
        ("requirements.txt", "mindspore\nmindspore-lite==2.7.0", ALL),
        ("requirements.txt", "mindspore~=2.4.1", "2.4.1 to 2.4.10"),
        ("requirements.txt", "mindspore==2.2.*", "2.2.0 to 2.2.14"),
        ("requirements.txt", "mindspore==2.7", "2.7.0"),
        ("requirements.txt", "mindspore==2.6.0rc1", "2.6.0"),
        ("requirements.txt", "mindspore==2.7.1 \\\n  --hash=sha256:00", "2.7.1"),
        ("requirements.txt", "mindspore>=1.9", ALL),
        ("requirements.txt", "mindspore>=2.1,<2.3,!=2.2.*", "2.1.0 to 2.1.1"),
        ("requirements.txt", "mindspore==2.3.1; platform_machine == 'other'", "2.3.1"),
        (
            "requirements.txt",
            f"mindspore==2.2.14; python_version < '3'\nmindspore==2.7.1; python_version == '{PYTHON}'",
            "2.7.1",
        ),
        ("requirements.txt", "https://example.org/mindspore-2.2.11-cp39-cp39-linux_x86_64.whl", "2.2.11"),
        ("requirements.txt", "mindspore = 2.2.14", "2.2.14"),
        ("requirements.txt", "\ufeffmindspore==2.7.1\r\n", "2.7.1"),
        ("requirements.txt", "mindspore==2.7.1\r\n".encode("utf-16"), "2.7.1"),
        ("requirements/dev.txt", "MindSpore[extra]>=2.7.1", "2.7.1 to 2.10.0"),
        (
            "pyproject.toml",
            '[project]\ndescription = "Ported from MindSpore (1.10)"\ndependencies = ["mindspore==2.5"]',
            "2.5.0",
        ),
        ("pyproject.toml", '[dependency-groups]\ndev = ["mindspore==2.5", {include-group = "a"}]', "2.5.0"),
        ("pyproject.toml", POETRY + '"^2.6"', "2.6.0 to 2.10.0"),
        ("pyproject.toml", POETRY + '"~2.2.10"', "2.2.10 to 2.2.14"),
        ("pyproject.toml", POETRY + '"2.3.1 || 2.5.*"', "2.3.1, 2.5.0"),
        (
            "pyproject.toml",
            POETRY + '[{version = "2.3.1", python = "<3"}, {version = "2.7.1", python = "^3"}]',
            "2.7.1",
        ),
        ("uv.lock", '[[package]]\nname = "mindspore"\nversion = "2.7.1"', "2.7.1"),
        ("poetry.lock", '[[package]]\nname = "mindspore"\nversion = "2.7.1"', "2.7.1"),
        ("Pipfile", '[packages]\nmindspore = "==2.7.1"', "2.7.1"),
        ("Pipfile.lock", '{"default": {"mindspore": {"version": "==2.7.1"}}}', "2.7.1"),
        ("setup.cfg", "[options]\ninstall_requires =\n  numpy\n  mindspore==2.7.1", "2.7.1"),
        ("setup.py", "setup(description='mindspore==1.10', install_requires=['mindspore>=2.10'])", "2.10.0"),
        ("environment.yml", "dependencies:\n  - mindspore=2.2.14=py39", "2.2.14"),
        ("environment.yml", "dependencies:\n  - mindspore 2.7.1", "2.7.1"),
        ("environment.yml", "dependencies:\n  - mindspore::mindspore=2.3", "2.3.0 to 2.3.1"),
        ("environment.yml", "dependencies:\n  - mindspore >=2.5,<2.7", "2.5.0 to 2.6.0"),
        ("environment.yaml", "dependencies:\n  - pip:\n    - mindspore==2.7.1", "2.7.1"),
    ],
)
def test_one_file(judged_by, name, text, expected):
    assert judged_by({name: text}) == expected


RANGE = {"pyproject.toml": '[project]\ndependencies = ["mindspore>=2.3"]'}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({**RANGE, "requirements.txt": "mindspore==2.7.1"}, "2.7.1"),
        ({**RANGE, "requirements.txt": "mindspore<2.4"}, "2.3.0 to 2.3.1"),
        ({"requirements.txt": "mindspore\n-c pins/a.txt", "pins/a.txt": "mindspore==2.7.1"}, "2.7.1"),
        ({"requirements.txt": "-r a.txt", "a.txt": "-r requirements.txt\nmindspore==2.7.1"}, "2.7.1"),
        (
            {"requirements.txt": "mindspore==2.5.0", "requirements-new.txt": "mindspore==2.7.1"},
            "2.5.0, 2.7.1",
        ),
        ({"requirements.txt": "mindspore==2.7.1", "configs/requirements.txt": "mindspore>=2.3"}, "2.7.1"),
        ({"requirements.txt": "mindspore==2.7.1", "configs/requirements.txt": "mindspore==2.3.1"}, "2.3.1"),
    ],
)
def test_several_files(judged_by, files, expected):
    assert judged_by(files) == expected


@pytest.mark.parametrize(
    ("version", "files", "expected"),
    [
        ("2.7.2", {}, "2.7.2"),
        ("2.6.0.dev20250323", RANGE, "2.6.0"),
        ("2.2.14", RANGE, "2.3.0 to 2.10.0"),
        ("2.7.2", {"requirements.txt": "mindspore==2.3.1"}, "2.3.1"),
        ("2.7.2", {"pyproject.toml": '[tool.msconform]\nprofile = "2.5"', "uv.lock": "mindspore ["}, "2.5.0"),
    ],
)
def test_the_installed_release_counts_if_the_requirements_allow_it(
    judged_by, installed, version, files, expected
):
    installed(version)
    assert judged_by(files) == expected


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("requirements.txt", "mindspore==1.5.0", "no known release; pass --profile 1.10"),
        ("requirements.txt", "mindspore>=3", "which no known release meets"),
        ("uv.lock", "mindspore [", "not valid TOML"),
        ("pyproject.toml", "project = 'mindspore'", "cannot be read from it"),
    ],
)
def test_a_release_that_is_not_known_gives_no_verdict(write, capsys, name, text, words):
    write(name, text)
    assert cli.main(["check", write("run.yaml", "context: {mode: 0, device_id: 0}")]) == 2
    assert words in capsys.readouterr().err
    assert cli.main(["check", "run.yaml", "--profile", "2.4"]) == 0
    assert capsys.readouterr().err == ""


def test_what_fails_on_some_releases_is_a_note_that_names_them(script, installed):
    outcome = script("ms.set_device('CPU')")
    (note,) = outcome.notes
    assert (outcome.code, "only on MindSpore 1.10.0 to 2.4.10" in note) == (0, True)
    assert script("ms.set_device('CPU')", "--profile", "all").code == 1
    installed("2.7.2")
    assert script("ms.set_device('CPU')").document["findings"] == []


@pytest.mark.parametrize(
    ("code", "errors"),
    [
        ("ms.set_context(mode=7, jit_config={})", ["mode cannot be 7"]),
        ("ms.set_context(jit_config={'jit_level': 'O9'})", ['cannot be "O9"']),
        ("ms.set_device('TPU')", ['cannot be "TPU"']),
        (
            "ms.runtime.set_kernel_launch_capture(True)\nms.get_ps_context('client_password')",
            ["client_password"],
        ),
        (
            "ms.runtime.set_kernel_launch_capture(True)\nms.set_context(memory_offload='ON')",
            [],
        ),  # 2.7.0 has both
        (
            "if a:\n  ms.set_device('CPU')\nelse:\n  ms.set_context(exec_order='gpto')",
            [],
        ),
    ],
)
def test_what_fails_on_all_of_them_is_an_error_whatever_the_reasons(script, code, errors):
    found = script(code).errors
    assert len(found) == len(errors)
    assert all(words in error for words, error in zip(errors, found))


def test_a_fix_must_hold_on_every_possible_release(script, write):
    assert "fixed" not in script("ms.set_context(device_target='CPU')", "--fix").summary
    write("requirements.txt", "mindspore>=2.5")
    assert script("ms.set_context(device_target='CPU')", "--fix").summary["fixed"]["safe"] == 1
