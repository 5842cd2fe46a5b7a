"""Input that is not judged gets a word."""

import os

import pytest

SCRIPT = "import mindspore as ms\nms.set_context(mode=7)\n"
WAYS = {"named": ["job/{}"], "folder": ["job"], "pre-commit": ["--skip-unrelated", "job/{}"]}


@pytest.fixture(params=WAYS)
def checked(request, write, check):
    def checked(name, content):
        write(f"job/{name}", content)
        return check(*(argument.format(name) for argument in WAYS[request.param]))

    return checked


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("context:\n  max_device_memory:58G", "put a space after the colon"),
        ("context:\n  mode:0\n  device_target:Ascend", "put a space after the colon"),
        ("context:\n  mode\uff1a0", "full-width colon"),
        ("context:\n  device_id = 0", "write KEY: VALUE"),
        ("context:\n\xa0\xa0mode: 0\n\xa0\xa0device_id: 0", "no-break"),
        ("context:\n  mode: 0\n\xa0\xa0device_id: -1", "no-break"),
        ("context:\n\u3000device_id: 0", "full-width space"),
        ("context:\n  - mode: 0\n  - device_id: 1", "remove the dashes"),
        ("parallel:\n  device_num:8", "put a space after the colon"),
        ("context\uff1a\n  mode\uff1a0", "full-width colon"),
        ("context\uff1a\n  mode: 0", "full-width colon"),
        ("seed: 1\ncontext\uff1a\n  mode: 0", "full-width colon"),
    ],
)
def test_a_section_that_is_no_mapping(checked, text, advice):
    outcome = checked("run.yaml", text)
    (said,) = outcome.errors + outcome.unreadable
    assert advice in said


def test_a_section_with_a_custom_tag(checked):
    (note,) = checked("run.yaml", "context: !Context\n  mode: 7\n  device_id: 0").notes
    assert "custom tag" in note


def test_a_section_from_another_file(checked):
    (note,) = checked("run.yaml", "context: !include context.yaml\nseed: 1").notes
    assert "custom tag" in note


@pytest.mark.parametrize(
    "text",
    [
        '{"context": {"mode": 0,}}',
        "{'context': {'mode': 0}}",
        "{context: {mode: 0}}",
        '{"context" {"mode": 0}}',
        '{"context"\uff1a{"mode": 0}}',
        '{"context": "mode": 0}',
        '{"context":',
    ],
)
def test_broken_json_that_names_a_section(checked, text):
    assert "not valid JSON" in checked("run.json", text).unreadable[0]


@pytest.mark.parametrize("start", ["#!/usr/bin/env python3\n", '"""Train."""\n'])
def test_a_script_with_no_suffix(checked, start):
    assert len(checked("train", start + SCRIPT).errors) == 1


def test_a_launcher_with_no_suffix(checked):
    assert len(checked("launch", "#!/bin/bash\nexport GLOG_v=INFO\n").errors) == 1


def test_other_tools_files_stay_quiet_in_a_folder(write, check):
    write("job/compose.yaml", "context: ./docker\nparallel: 4\nparallel_context: [a, b]")
    write("job/squad.json", '{"context": "A question."}\n{"context": "Another."}\n')
    write("job/Makefile", "all:\n\techo import mindspore\n")
    outcome = check("job", "--strict")
    assert (outcome.code, outcome.document["findings"], outcome.summary["files"]) == (0, [], 2)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs links")
def test_a_linked_folder(write, check):
    write("shared/train.py", SCRIPT)
    write("job/real/run.yaml", "context: {mode: 0}")
    os.symlink("../shared", "job/configs")
    os.symlink("real", "job/alias")
    (finding,) = check("job").document["findings"]
    assert (finding["path"], finding["code"]) == ("job/configs", "unchecked")
    assert len(check("job/configs").errors) == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("run.yaml", ""),
        ("run.yaml", "context:\nmode: 0"),
        ("run.yaml", "system: {mode: 0, device_id: 1}"),
        ("run.json", "{}"),
        ("train.py", "import mindspore\nfrom tools import set_up\nset_up()"),
        ("run.sh", "python train.py"),
        ("train.ipynb", '{"cells": []}'),
    ],
)
def test_a_named_file_in_which_nothing_is_recognised(write, check, name, text):
    outcome = check(write(name, text))
    (note,) = outcome.notes
    assert (outcome.code, "no setting of MindSpore" in note) == (0, True)


FLAT = "epochs: 90\nmode: sink\ndevice_target: gpu\ndevice_num: 8\n---\ndevice_target: help text\n"


def test_flat_keys_are_judged_under_the_plain_dialect(config):
    outcome = config(FLAT, "--dialect", "plain")
    assert (outcome.errors, outcome.summary["checked"]) == (
        ['3:16 device_target cannot be "gpu"; did you mean "GPU"?'],
        2,
    )


def test_flat_keys_are_counted_in_a_folder(write, check):
    write("job/run.yaml", FLAT)
    write("job/other.yaml", "system:\n  mode: 0\n")
    outcome = check("job", "--show-unchecked")
    assert (outcome.code, outcome.summary["unchecked"]) == (0, 3)
    assert "config-keys" in outcome.notes[0]
