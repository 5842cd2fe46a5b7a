"""The schema of environment variables, its reader, and the cases that back it."""

import time

import pytest
from tools.evidence import variables as coverage

from msconform.contract import rules, suite, variables
from msconform.contract.releases import PROFILES
from msconform.engine.variables import DEVICE_SETUP, inherited
from msconform.files import formats


@pytest.mark.parametrize("topic", variables.documents())
def test_the_schema_has_its_format(topic):
    assert formats.violation("variables", variables.documents()[topic]) is None


def test_each_name_stands_once():
    documents = variables.documents().values()
    written = [name for each in documents for name in (*each["properties"], *each.get("x-other-names", ()))]
    assert sorted(written) == sorted(variables.names())


@pytest.mark.parametrize("profile", PROFILES)
def test_the_facts_of_a_variable_fit_each_other(profile):
    for variable in variables.of(profile).values():
        members = variable.documented.members if variable.documented else []
        for value in filter(None, [variable.default, *members]):
            assert variable.judge(value) is None, (variable.name, value)
        if variable.is_read and variable.refusal and variable.refusal.at_import:
            assert "import" in variable.stages, variable.name
        if variable.replacement and variable.replacement.isidentifier():
            assert variables.history(variable.replacement), variable.name


@pytest.mark.parametrize(
    ("name", "value", "profile", "kind"),
    [
        ("GLOG_v", "3", "2.4", None),
        ("GLOG_v", "", "2.4", None),
        ("GLOG_v", "INFO", "1.10", "stops-import"),
        ("GLOG_v", " 3", "2.4", "undocumented"),
        ("GLOG_max_log_size", "big", "2.8.0", "stops-import"),
        ("GLOG_max_log_size", "big", "2.9.0", "undocumented"),
        ("PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION", "", "2.4", "stops-import"),
        ("MS_DEV_SAVE_GRAPHS", "True", "2.7", "refused-later"),
        ("MS_DEV_SAVE_GRAPHS", "True", "1.10", None),
        ("MS_JIT", "off", "2.6", "ignored"),
        ("MS_JIT", "off", "2.7", "refused-later"),
        ("MS_ENABLE_TFT", "1", "2.7.0", "ignored"),
        ("MS_ENABLE_TFT", "1", "2.7.1", "stops-import"),
        ("MS_ENABLE_TFT", "{TTP:1, UCE:1}", "2.7", None),
        ("MS_SCHED_PORT", "80", "2.4", "undocumented"),
        ("RANK_SIZE", "64", "2.4", None),
    ],
)
def test_a_value_is_judged_by_release(name, value, profile, kind):
    objection = variables.of(profile)[name].judge(value)
    assert (objection and objection.kind) == kind


@pytest.mark.parametrize("filler", ["9", " ", "{", "a:", ",", "a:b,", "--a "])
def test_a_long_value_is_judged_at_once(filler):
    start = time.process_time()
    for variable in variables.of("2.7").values():
        variable.judge(filler * 20_000 + "!,!")
    assert time.process_time() - start < 2


@pytest.mark.parametrize(
    ("name", "profile", "standing", "replacement"),
    [
        ("MS_ENABLE_FORMAT_MODE", "2.0", "not-yet", None),
        ("MS_ENABLE_FORMAT_MODE", "2.2", "current", None),
        ("MS_ENABLE_FORMAT_MODE", "2.4", "deprecated", "MS_FORMAT_MODE"),
        ("MS_DEV_ENABLE_FALLBACK", "2.2", "retired", "MS_DEV_JIT_SYNTAX_LEVEL"),
        ("GLOG_log_max", "2.2", "never", "GLOG_max_log_size"),
    ],
)
def test_a_name_has_a_standing_in_each_release(name, profile, standing, replacement):
    variable = variables.of(profile)[name]
    assert (variable.standing, variable.replacement) == (standing, replacement)


def test_being_listed_and_being_read_are_separate_facts():
    dropped_from_the_list, left_in_it = (
        variables.of("2.4")[name] for name in ("MS_DEV_SAVE_GRAPHS_SORT_MODE", "MS_DEBUGGER_HOST")
    )
    assert ("2.4" in dropped_from_the_list.listed_in, dropped_from_the_list.is_read) == (False, True)
    assert ("2.4" in left_in_it.listed_in, left_in_it.is_read) == (True, False)


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("GLOG_V", "GLOG_v"),
        ("MS_COMPILE_CACHE_PATH", "MS_COMPILER_CACHE_PATH"),
        ("GLOG_v", None),
        ("MS_DEV_DUMP_IR_CONFIG", None),  # read, though no list has it
        ("MS_WORKER_ID", None),
        ("RANK_IDS", None),  # close only to a name that other programs share
    ],
)
def test_a_misspelt_name_is_recognised(name, meant):
    assert variables.meant(name, "2.4") == meant


def test_a_worker_inherits_what_a_device_needs_and_none_of_mindspores_settings(monkeypatch):
    kept = ["ASCEND_OPP_PATH", "CUDA_HOME", "CUDA_VISIBLE_DEVICES", "LD_LIBRARY_PATH"]
    hidden = ["GLOG_max_log_size", "MS_ENABLE_TFT", "MS_ASCEND_CHECK_OVERFLOW_MODE", "RANK_ID", "OF_A_RULE"]
    for name in kept + hidden:
        monkeypatch.setenv(name, "1")
    assert [name for name in kept + hidden if name in inherited(["OF_A_RULE", "CUDA_HOME"])] == kept
    assert set(inherited(DEVICE_SETUP)) >= {"PATH", "LD_LIBRARY_PATH"}


@pytest.mark.parametrize("profile", suite.distinct_profiles())
def test_whatever_is_read_at_import_or_in_a_call_has_a_case(profile):
    assert coverage.uncovered(profile) == []


def test_a_variable_without_a_case_is_found(monkeypatch):
    fewer = [rule for rule in rules.load() if rule.rule.topic not in ("logging", "jobs-output")]
    monkeypatch.setattr(rules, "load", lambda: fewer)
    assert {"GLOG_v", "logger_maxBytes"} <= set(coverage.uncovered("2.4"))


@pytest.mark.parametrize("profile", ["1.10", "2.4", "2.7", "2.10"])
def test_the_schema_and_the_cases_agree_on_what_stops_the_import(profile):
    known = variables.of(profile)
    cases = [case for rule in rules.load() for case in rule.cases(profile, "exact") if case.watches_import]
    stopping = set()
    for case in cases:
        for name, value in case.env.items():
            objection = known[name].judge(value) if name in known and value is not None else None
            if objection and objection.kind == "stops-import":
                stopping.add(name)
                assert known[name].refusal.raises in (*case.steps[0].expected.raises, "Exception"), case.id
                assert case.steps[0].expected.raises, case.id
    refusing = {
        name for name, each in known.items() if each.is_read and each.refusal and each.refusal.at_import
    }
    assert refusing - stopping <= {"logger_backupCount"}  # its case has a number that only files refuse
