"""The relations between settings name what exists, and a false one fails its derived cases."""

import pytest

from msconform.contract import api, relations, rules, suite
from msconform.contract.derive import relations as derive
from msconform.contract.releases import PROFILES
from msconform.files import formats, yamlfile

ENTRIES = [entry for section in relations.written().values() for entry in section]


def test_the_file_is_valid():
    formats.check_document("relations", yamlfile.load(relations.PATH))


def test_each_entry_cites_a_written_rule():
    assert {entry["rule"] for entry in ENTRIES} <= {each.rule.id for each in rules.load()}


@pytest.mark.parametrize("profile", PROFILES)
def test_a_conflict_names_keys_of_each_release_in_its_range(profile):
    conflicts = relations.in_release(profile).conflicts
    assert {each.key for conflict in conflicts for each in (conflict.refused, *conflict.earlier)} <= {
        *api.keys(profile)
    }


def test_each_entry_has_derived_cases():
    names = [name for profile in suite.distinct_profiles() for _, name, _ in derive.cases(profile)]
    assert [entry["id"] for entry in ENTRIES if not any(name.startswith(entry["id"]) for name in names)] == []


@pytest.mark.parametrize(("profile", "raises"), [("2.6", "ValueError"), ("2.7", None)])
def test_a_conflict_is_tried_on_both_sides_of_its_boundary(profile, raises):
    (steps,) = [
        data["steps"]
        for _, name, data in derive.cases(profile)
        if name == "sharding-in-pynative-mode-1-then-hybrid_parallel"
    ]
    assert steps[-1].get("raises") == raises
