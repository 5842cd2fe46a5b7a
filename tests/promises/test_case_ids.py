"""The case ids of a release keep their meaning. cases-0.1.txt is frozen: never rewrite it."""

import hashlib
import json
from fnmatch import fnmatchcase
from pathlib import Path

import pytest
import yaml

from msconform.contract import suite
from msconform.contract.releases import SHORT_NAMES
from msconform.engine import wording

HERE = Path(__file__).parent
FROZEN = [line.split() for line in (HERE / "cases-0.1.txt").read_text().splitlines()]
CORRECTED = yaml.safe_load((HERE / "corrected.yaml").read_text())


def fingerprint(case):
    steps = [
        [
            step.text,
            step.level,
            wording.expectation(step.expected),
            step.expected.warns is None,
            step.documented and wording.expectation(step.documented),
        ]
        for step in case.steps
    ]
    # An adapter that offers native-device offers this part of it too.
    hooks = sorted(hook.replace("device-functions", "native-device") for hook in case.hooks)
    whole = [case.digest, case.level, sorted(case.absent), hooks, steps]
    return hashlib.sha256(json.dumps(whole).encode()).hexdigest()[:8]


@pytest.mark.parametrize("profile", SHORT_NAMES.values())
def test_a_released_id_has_the_same_steps_and_expectations(profile):
    then = {name: mark for name, mark, profiles in FROZEN if profile in profiles.split(",")}
    now = {case.id: case for case in suite.build(profile)}
    assert len(then) > 1900
    assert sorted(then.keys() - now.keys()) == []
    changed = [name for name, mark in then.items() if fingerprint(now[name]) != mark]
    assert [name for name in changed if not any(fnmatchcase(name, each) for each in CORRECTED)] == []
