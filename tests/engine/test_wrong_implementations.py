"""Implementations that are wrong on purpose fail, and on the rule that they break."""

import pytest
from tests.support import LIKE_REFERENCE, by_id, failed_rules, msconform, report_of


def wrapping(workspace, body):
    """Write the module `wrong`: the reference, with code that runs after each successful set_context."""
    workspace(
        "wrong.py",
        f"{LIKE_REFERENCE}import ctypes, logging, warnings\n"
        f"def set_context(**settings):\n    mscontext.set_context(**settings)\n    {body}\n",
    )


def test_accepting_everything_fails_the_refusals(workspace):
    workspace(
        "lax.py",
        """
        values = {}
        def set_context(**settings): values.update(settings)
        def get_context(attr_key): return values.get(attr_key)
        """,
    )
    results = by_id(report_of("set_context.device_id/", "set_context/", module="lax"))
    outcomes = {name: results[name]["outcome"] for name in results}
    assert outcomes["set_context.device_id/int-4095"] == "pass"
    assert outcomes["set_context.device_id/int-4096"] == outcomes["set_context/unknown-key"] == "fail"


def test_forgetting_a_variable_fails_the_rule_that_sets_it(workspace):
    wrapping(workspace, "settings.get('deterministic') == 'ON' and os.environ.pop('TE_PARALLEL_COMPILER')")
    report = report_of("deterministic.", "calls.", module="wrong")
    assert "deterministic.on-sets-environment" in failed_rules(report)
    assert all(rule.startswith("deterministic.") for rule in failed_rules(report))
    assert by_id(report)["deterministic.on-sets-environment/on-ascend"]["problems"] == [
        {
            "step": 1,
            "expected": 'sets TE_PARALLEL_COMPILER to "1"',
            "observed": "leaves TE_PARALLEL_COMPILER alone",
            "aspect": "variable",
            "name": "TE_PARALLEL_COMPILER",
        }
    ]


def test_a_stray_variable_from_native_code_is_seen(workspace):
    wrapping(workspace, "'op_timeout' in settings and ctypes.CDLL(None).setenv(b'STRAY', b'1', 1)")
    report = report_of("set_context.op_timeout/", "set_context.mode/", module="wrong")
    assert failed_rules(report) == {"set_context.op_timeout"}
    assert by_id(report)["set_context.op_timeout/int-60"]["problems"][0]["observed"] == 'sets STRAY to "1"'


def test_the_wrong_folder_mode_fails_the_rule_about_the_folder(workspace):
    wrapping(workspace, "'save_graphs_path' in settings and os.chmod(settings['save_graphs_path'], 0o755)")
    report = report_of("graphs-path.", "set_context.save_graphs_path/", module="wrong")
    assert failed_rules(report) == {"graphs-path.creates-the-folder"}


def test_a_rewritten_file_is_seen(workspace):
    wrapping(workspace, "'env_config_path' in settings and open(settings['env_config_path'], 'w').close()")
    assert failed_rules(report_of("set_context.env_config_path/", module="wrong")) == {
        "set_context.env_config_path"
    }


@pytest.mark.parametrize(
    "warn",
    [
        "warnings.warn('slow')",
        "setattr(logging.getLogger('own'), 'propagate', False) or logging.getLogger('own').error('slow')",
    ],
    ids=["warnings", "logging"],
)
def test_an_extra_warning_fails_only_at_exact(workspace, warn):
    wrapping(workspace, f"'mode' in settings and ({warn})")
    assert failed_rules(report_of("set_context.mode/", module="wrong")) == set()
    assert failed_rules(report_of("set_context.mode/", module="wrong", level="exact")) == {"set_context.mode"}


def test_a_deprecation_notice_disturbs_only_the_cases_about_notices(workspace):
    wrapping(workspace, "'mode' in settings and warnings.warn('mode is on its way out', FutureWarning)")
    report = report_of("set_context.mode/", module="wrong", level="exact")
    assert [name for name, result in by_id(report).items() if result["outcome"] != "pass"] == [
        "set_context.mode/deprecation",
        "set_context.mode/repeats-alike",
    ]


def test_device_set_up_is_ignored_and_named(workspace):
    wrapping(workspace, "os.environ['LD_LIBRARY_PATH'] = '/opt/secret-toolkit'")
    report = report_of("set_context.mode/", module="wrong", level="exact")
    assert (failed_rules(report), report["ignored_variables"]) == (set(), ["LD_LIBRARY_PATH"])
    assert "secret-toolkit" not in str(report)


def test_following_the_docs_passes_core_and_fails_exact(workspace):
    workspace(
        "documented.py",
        LIKE_REFERENCE
        + "def set_context(**settings):\n"
        + "    if settings.get('save_graphs') == -1: raise ValueError\n"
        + "    mscontext.set_context(**settings)\n",
    )
    case = "values.save-graphs-has-no-lower-bound/minus-one"
    assert by_id(report_of(case, module="documented"))[case]["saw"] == "docs"
    assert by_id(report_of(case))[case]["saw"] == "builds"
    assert by_id(report_of(case, module="documented", level="exact"))[case]["outcome"] == "fail"


def test_half_of_each_outcome_is_neither(workspace):
    wrapping(workspace, "if settings.get('save_graphs') == -1: raise ValueError")
    assert failed_rules(report_of("values.save-graphs", module="wrong")) == {
        "values.save-graphs-has-no-lower-bound"
    }


def test_a_missing_function_fails_once(workspace):
    workspace("partial.py", "from mscontext import set_context, get_context\n")
    report = report_of("jit-config.", "get_jit_config/exists", module="partial")
    assert [name for name, result in by_id(report).items() if result["outcome"] == "fail"] == [
        "get_jit_config/exists"
    ]
    assert "needs get_jit_config" in by_id(report)["jit-config.has-a-getter/default"]["reason"]


def test_a_filter_cannot_hide_a_missing_function(workspace):
    workspace("partial.py", "from mscontext import set_context, get_context\n")
    assert msconform("run", "--module", "partial", "-k", "jit-config.").code == 1


def test_a_declared_device_must_be_selectable(workspace, monkeypatch):
    monkeypatch.setenv("MSCONTEXT_DEVICES", "CPU")
    case = "set_context.max_device_memory/str-30GB"
    found = by_id(report_of(case, module="mscontext"))[case]
    assert (found["outcome"], found["reason"]) == ("not_applicable", "needs the device Ascend")
    assert by_id(report_of(case, module="mscontext", devices=("CPU", "Ascend")))[case]["outcome"] == "fail"


def test_a_simulated_device_is_labelled_even_when_it_is_declared():
    results = by_id(report_of("set_context.max_device_memory/", devices=("CPU", "Ascend")))
    assert results["set_context.max_device_memory/str-30GB"]["simulated"] == ["Ascend"]
    assert "simulated" not in results["set_context.max_device_memory/ignored-on-CPU"]
    assert results["set_context.max_device_memory/applies-on-GPU"]["outcome"] == "not_applicable"


@pytest.mark.parametrize(
    ("body", "failing"),
    [
        (
            "def get_offload_context():\n"
            "    found = mscontext.get_offload_context()\n"
            "    return {**found, 'offload_cpu_size': found['offload_cpu_size'] * 7}\n",
            "set_offload_context.offload_config.offload_cpu_size",
        ),
        (
            "def set_context(**settings):\n"
            "    settings.get('jit_config', {}).pop('infer_boost', None)\n"
            "    mscontext.set_context(**settings)\n",
            "set_context.jit_config.infer_boost",
        ),
        (
            "def set_auto_parallel_context(**settings):\n"
            "    settings.get('parallel_optimizer_config', {}).pop('parallel_optimizer_threshold', None)\n"
            "    mscontext.set_auto_parallel_context(**settings)\n",
            "set_auto_parallel_context.parallel_optimizer_config.parallel_optimizer_threshold",
        ),
    ],
)
def test_a_value_that_is_distorted_or_dropped_fails_at_level_core(workspace, body, failing):
    workspace("wrong.py", LIKE_REFERENCE + body)
    assert failed_rules(report_of("/reads-back", module="wrong", level="core")) == {failing}
