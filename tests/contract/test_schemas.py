"""The schemas and rule files are themselves valid, and tidy."""

import json
import re
from collections import Counter

import pytest
from jsonschema import Draft202012Validator
from tests.support import ROOT

from msconform.contract import DEVICES, LEVELS, api, dialect, rules, suite
from msconform.contract.releases import PROFILES, SHORT_NAMES
from msconform.files import formats, resources


def names(paths):
    return pytest.mark.parametrize("path", sorted(paths), ids=lambda path: path.name)


@names(resources.SCHEMAS.rglob("*.json"))
def test_schema_is_valid_json_schema(path):
    schema = json.loads(path.read_text())
    assert schema["$schema"] == Draft202012Validator.META_SCHEMA["$id"]
    Draft202012Validator.check_schema(schema)


@pytest.mark.parametrize("topic", dialect.documents())
def test_api_schema_uses_known_annotations(topic):
    assert formats.violation("api", dialect.documents()[topic]) is None


def test_a_misspelt_annotation_is_found():
    _, cause = formats.violation("api", {"properties": {"f": {"x-sinse": "2.4"}}})
    assert "did you mean 'x-since'" in cause


@names(resources.RULES.glob("*.yaml"))
def test_rule_file_is_valid(path):
    assert rules.load_file(path, check=True)


def test_schemas_and_code_agree_on_the_basic_lists():
    shared = json.loads((resources.SCHEMAS / "common.schema.json").read_text())["$defs"]
    assert [shared[name]["enum"] for name in ("device", "level")] == [*map(list, (DEVICES, LEVELS))]


def test_rule_ids_are_unique_across_files():
    ids = Counter(
        rule.rule.id for path in resources.RULES.glob("*.yaml") for rule in rules.load_file(path, check=False)
    )
    assert [name for name, count in ids.items() if count > 1] == []


def test_rules_are_stated_and_sourced():
    for written in rules.load():
        rule = written.rule
        assert rule.statement.endswith("."), rule.id
        assert not re.search(r"\b(should|might|probably)\b", rule.statement), rule.id
        assert "file" in rule.source, rule.id
        assert "tag" in rule.source or "build" in rule.source, rule.id


def test_a_documented_outcome_belongs_to_an_erratum():
    for written in rules.load():
        disagrees = any(
            "documented" in step for case in written.data["cases"].values() for step in case["steps"]
        )
        assert written.rule.erratum or not disagrees, written.rule.id


def test_no_case_is_copied_for_another_profile():
    first_seen = {}
    for written in rules.load():
        for name in written.data["cases"]:
            for case in filter(None, (written.case(name, profile, "exact") for profile in PROFILES)):
                content = (case.digest, case.absent, repr([step.expected for step in case.steps]))
                assert first_seen.setdefault(content, case.id) == case.id


@pytest.mark.parametrize("profile", suite.distinct_profiles())
def test_case_ids_are_unique_and_usable_with_k(profile):
    ids = [case.id for case in suite.build(profile)]
    assert [name for name, count in Counter(ids).items() if count > 1] == []
    assert [name for name in ids if not re.fullmatch(r"[\w.+-]+/[\w.+-]+", name)] == []


@pytest.mark.parametrize("profile", ["1.10", "2.4", "2.10"])
def test_core_is_a_part_of_exact(profile):
    core = {case.id for case in suite.build(profile, "core")}
    assert core == {case.id for case in suite.build(profile) if case.level == "core"}


def test_only_the_contract_reads_the_annotations():
    package = resources.WORKER.parent
    outside = [path for path in package.rglob("*.py") if package / "contract" not in path.parents]
    outside += (ROOT / "tools").rglob("*.py")
    assert [path.name for path in outside if re.search(r"""["']x-[a-z]""", path.read_text())] == []


def test_every_annotation_is_used():
    described = json.loads((resources.SCHEMAS / "api.schema.json").read_text())["$defs"]["annotated"]
    written = json.dumps(dialect.documents())
    assert [name for name in described["properties"] if name[:2] == "x-" and f'"{name}"' not in written] == []


@pytest.mark.parametrize("profile", SHORT_NAMES.values())
def test_each_exception_to_a_derived_case_is_stated_by_a_rule(profile):
    stated = {written.rule.id for written in rules.load()}
    for key in api.keys(profile).values():
        assert {*key.affects.values(), key.per_thread, key.live} <= {*stated, None}, key.name
        assert all(map(api.history, (*key.affects, *key.resets))), key.name
