"""The replacements are valid, name what exists, and did on real builds what the old keys do."""

import json
from dataclasses import replace

import pytest
from tests.support import ROOT
from tools.replacements.trials import faults, trials

from msconform.contract import api, replacements, suite
from msconform.files import formats, yamlfile

BUILDS = ("2.7", "2.10")


def stored(profile):
    return json.loads((ROOT / "reports" / "replacements" / f"mindspore-{profile}.json").read_text())


def test_the_file_is_valid():
    formats.check_document("replacements", yamlfile.load(replacements.PATH))


def test_every_entry_is_for_a_key_of_some_release():
    assert [name for name in replacements.table() if not api.history(name)] == []


@pytest.mark.parametrize("profile", suite.distinct_profiles())
def test_the_new_form_exists_in_each_release_of_its_entry(profile):
    keys = api.keys(profile)
    for name, key in keys.items():
        for entry in replacements.in_release(name, profile):
            if entry.kind == "call":
                assert {*entry.arguments("0"), *entry.others} <= {*keys[entry.name].children}, name
            if entry.kind == "key":
                assert entry.name in key.parent.children, name
            if entry.kind == "remove" and entry.is_general:
                assert key.is_ignored or not key.deprecation, name


@pytest.mark.parametrize(
    ("name", "profile", "value", "kind", "new"),
    [
        ("save_graphs", "2.7", True, "variable", '"2"'),
        ("save_graphs", "2.7", 1, "variable", '"1"'),
        ("save_graphs", "2.7", False, "remove", "old"),
        ("enable_graph_kernel", "2.7", False, "remove", "old"),
        ("jit_config.jit_level", "2.7", "O2", "keep", "old"),
        ("variable_memory_max_size", "2.4", "9GB", "key", "old"),
        ("variable_memory_max_size", "2.5", "9GB", "call", "old"),
    ],
)
def test_an_entry_is_found_by_value_and_release(name, profile, value, kind, new):
    entry = replacements.find(f"set_context.{name}", profile, value)
    assert (entry.kind, entry.new_value("old")) == (kind, new)


def test_a_value_that_is_not_known_finds_only_a_general_entry():
    assert replacements.find("set_context.save_graphs", "2.7", object()) is None
    assert replacements.find("set_context.device_target", "2.7", object()).becomes is None


@pytest.mark.parametrize("profile", BUILDS)
def test_every_replacement_left_the_state_of_its_key(profile):
    """If an entry has changed, run python -m tools.replacements."""
    results, tried = stored(profile), list(trials(profile))
    assert {trial.id for trial in tried} == set(results)
    assert [(trial.id, fault) for trial in tried for fault in faults(trial, results[trial.id])] == []
    entries = {entry for name in api.keys(profile) for entry in replacements.in_release(name, profile)}
    assert {trial.entry for trial in tried} == {
        each for each in entries if each.kind not in ("by-hand", "keep")
    }
    # Two programs that change nothing would agree too.
    seen = {trial.key.name for trial in tried if results[trial.id]["new"].keys() - {"read", "notices"}}
    assert {trial.key.name for trial in tried if trial.entry.kind != "remove"} <= seen


def test_a_wrong_replacement_is_a_fault():
    results, tried = stored("2.7"), {trial.id: trial for trial in trials("2.7")}
    one, two = (tried[f"ms.set_context(save_graphs={level}) on CPU"] for level in (1, 2))
    assert any("differ" in each for each in faults(two, {**results[two.id], "new": results[one.id]["new"]}))
    memory = tried['ms.set_context(max_device_memory="30GB") on GPU']
    for claim in ({"condition": ""}, {"still_read": True}):
        assert list(faults(memory._replace(entry=replace(memory.entry, **claim)), results[memory.id]))
