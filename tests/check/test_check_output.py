import os
import shlex
from pathlib import Path

import pytest
import yaml

from msconform import cli

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def printed(capsys):
    def printed(*arguments):
        cli.main(["check", *arguments])
        return capsys.readouterr().out.splitlines()

    return printed


def test_several_profiles_show_what_an_upgrade_breaks(write, printed):
    write("run.yaml", "context:\n  memory_offload: 'ON'\n  mode: 2\n")
    assert printed("run.yaml", "--profile", "2.7.2,2.10", "--profile", "2.4") == [
        "run.yaml:2:3: error: set_context has no key memory_offload; it was removed in 2.7.1; "
        "use the device argument of Parameter [other-release] [2.7, 2.10]",
        "run.yaml:3:9: error: mode cannot be 2; use one of 0, 1 [bad-value] [2.4, 2.7, 2.10]",
        "2 errors and 0 notes in 1 file for MindSpore 2.4, 2.7, 2.10; 2 values checked, 0 unchecked",
    ]


def test_versions_without_a_profile(write, capsys):
    write("run.yaml", "context: {mode: 0}")
    assert cli.main(["check", "run.yaml", "--profile", "2.3.5"]) == 0
    assert "taken as 2.3.1" in capsys.readouterr().err
    assert cli.main(["check", "run.yaml", "--profile", "latest"]) == 2


def test_github_annotations_are_escaped(write, printed):
    write("a,b.yaml", "context: {device_target: '100%', enable_sparse: 1}")
    error, note, _ = printed("a,b.yaml", "--format", "github")
    assert error.startswith(
        "::error file=a%2Cb.yaml,line=1,col=26,title=msconform bad-value::a,b.yaml:1: "
        'device_target cannot be "100%25"'
    )
    assert note.startswith("::notice file=a%2Cb.yaml,line=1,col=34,")


@pytest.mark.parametrize("form", ["text", "github"])
def test_a_users_text_stays_on_its_line(write, printed, form):
    write("run.yaml", 'context: {mode: 0, "a\\n\\e[2J": 1, device_target: "\\x9b\\u2028"}')
    lines = printed("run.yaml", "--format", form)
    assert len(lines) == 3
    assert all(line.isprintable() for line in lines)


def test_a_comment_silences_its_own_statement(script, config):
    in_script = script("ms.set_context(\n  mode=7,\n)  # msconform: ignore\nms.set_context(device_id=-1)")
    in_config = config("context:\n  mode: 7  # msconform: ignore (patched build)\n  device_id: -1")
    for outcome in (in_script, in_config):
        (error,) = outcome.errors
        assert "device_id" in error
        assert outcome.summary["silenced"] == 1


def test_this_machines_variables_do_not_count(config, monkeypatch):
    text = "context: {max_device_memory: 5G, jit_config: {}}"
    clean = config(text)
    for name, value in {"MSCONTEXT_PROFILE": "1.10", "MSCONTEXT_DEVICES": "CPU", "DEVICE_ID": "x"}.items():
        monkeypatch.setenv(name, value)
    assert config(text) == clean


def test_the_hooks_command(write):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    program, *arguments = shlex.split(hook["entry"])
    assert program == "msconform"
    assert cli.main([*arguments, write("other.yaml", "a: [")]) == 0
    assert cli.main([*arguments, write("run.yaml", "context: {mode: 7}")]) == 1


def test_the_manual_shows_real_output(printed, monkeypatch):
    monkeypatch.chdir(ROOT)
    block = (ROOT / "docs/check.md").read_text(encoding="utf-8").split("```console\n")[1].split("```")[0]
    command, *output = block.splitlines()
    assert [line.replace(os.sep, "/") for line in printed(*shlex.split(command)[3:])] == output
