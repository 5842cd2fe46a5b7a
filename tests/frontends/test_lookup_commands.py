"""msconform rules, explain, diff and schema."""

import json

import pytest
from jsonschema import Draft202012Validator
from tests.support import msconform

from msconform.contract.releases import PROFILES


def said(*arguments):
    finished = msconform(*arguments)
    assert finished.code == 0, finished.err
    return " ".join(finished.out.split())


def test_rules_lists_statements_or_case_ids():
    assert "locks.set-once (exact, " in said("rules", "--profile", "1.10", "-k", "locks")
    assert "locks.set-once" not in said("rules", "-k", "locks")
    assert said("rules", "--cases", "-k", "exec_order/str-g*o") == "set_context.exec_order/str-gpto"


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        (
            "exec_order",
            ['values "bfs", "dfs", "gpto"', 'default "bfs"', "2.4.0: added", '2.5.0: no longer takes "gpto"'],
        ),
        (
            "set_context.device_id",
            ["type int", "at least 0 and at most 4095", "2.5.0: deprecated; use set_device"],
        ),
        (
            "set_context.deterministic",
            ['effects "ON" sets HCCL_DETERMINISTIC', "(deterministic.on-sets-environment)"],
        ),
        ("op_timeout", ["2.0.0rc1: default: 600 -> 1900", "2.2.0: default: 1900 -> 900"]),
        ("memory_offload", ["releases 2.0.0rc1 to 2.7.0", "2.7.1: removed"]),
        ("set_recursion_limit", ["as of 2.5.0 (it is not in 2.4.0)"]),
        ("HCCL_CONNECT_TIMEOUT", ["import.sets-the-connect-timeout"]),
        (
            "max_device_memory",
            ["once it has been read, another value raises", "(locks.reading-freezes-a-key)"],
        ),
        ("set_context.device_target", ["(target.is-applied-first)"]),
        ("save_graphs_path", ["(graphs-path.creates-the-folder)"]),
        ("get_context", ["reads aoe_config, aoe_job_type,", "(calls.unknown-key-is-not-read)"]),
        ("_get_device_num", ["parallel._utils._get_device_num, as of 2.4.0"]),
        ("GRAPH_MODE", ["value 0"]),
        ("Layout", ["The contract leaves it out"]),
        ("hsdp", ["shard_size, threshold, optimizer_level", "2.6.0 to 2.10.0"]),
        (
            "GLOG_v",
            ["a whole number from 0 to 4", "default 2", "raises ValueError when MindSpore is imported"],
        ),
        ("GRAPH_OP_RUN", ["as of 2.2.14 (it is not in 2.4.0)", "2.3.0: no longer read; use set_context("]),
        ("MS_NODE_TIMEOUT", ["none of upstream's lists has it"]),
        ("locks.set-once", ["releases 1.10", "set_context(max_call_depth=5, device_id=1): raises TypeError"]),
        ("set_context.mode/int-2", ["import mindspore as ms", "ms.set_context(mode=2)"]),
    ],
)
def test_explain(name, facts):
    text = said("explain", name)
    assert [fact for fact in facts if fact not in text] == []


@pytest.mark.parametrize(
    ("name", "other_rule"),
    [
        ("save_graphs", "graphs-path."),
        ("max_call_depth", "calls.no-rollback"),
        ("OMP_NUM_THREADS", "logging."),
    ],
)
def test_explain_leaves_out_a_rule_that_only_uses_the_name(name, other_rule):
    assert other_rule not in said("explain", name)


def test_explain_suggests_a_close_name():
    finished = msconform("explain", "jit_levl")
    assert (finished.code, "did you mean jit_level" in finished.err) == (2, True)


def sections(*arguments):
    blocks = (" ".join(block.split()) for block in msconform("diff", *arguments).out.split("\n\n"))
    return {block.partition(" (")[0]: block for block in blocks}


def test_diff_tells_what_an_upgrade_changes():
    found = sections("2.2", "2.7")
    assert "set_context.memory_offload" in found["Removed"]
    assert "set_offload_context" in found["Removed"]
    assert "set_context.jit_config" in found["Added"]
    assert "set_context.max_call_depth; use set_recursion_limit" in found["Deprecated"]
    assert "set_context.enable_compile_cache: default: False -> None" in found["Changed"]
    assert "deterministic.on-sets-environment" in found["Behaviour that begins"]
    assert "COMPATIBLE" not in found["Behaviour that ends"]
    assert "graphs (dir 0700)" in found["Behaviour that changes"]


def test_diff_tells_what_becomes_of_the_variables():
    found = sections("2.2", "2.7")
    assert "GRAPH_OP_RUN; use set_context(" in found["Variables no longer read"]
    assert "MS_DEV_SAVE_GRAPHS_SORT_MODE" not in found["Variables no longer read"]  # only the list dropped it
    assert "MS_ENABLE_FORMAT_MODE: deprecated; use MS_FORMAT_MODE" in found["Variables that change"]
    assert "MS_ALLOC_CONF" in found["Variables now read"]


def test_diff_hides_the_undocumented_unless_asked():
    assert "need_ckpt" not in sections("2.2", "2.4")["Added"]
    assert "need_ckpt" in sections("2.2", "2.4", "--all")["Added"]


def test_diff_maps_versions_to_profiles():
    finished = msconform("diff", "2.2.20", "2.2.14")
    assert ("Nothing differs" in finished.out, "taken as 2.2.14" in finished.err) == (True, True)


@pytest.mark.parametrize("profile", PROFILES)
def test_the_schema_is_plain_and_judges_configs(profile):
    text = msconform("schema", "--profile", profile).out
    assert '"x-' not in text
    Draft202012Validator.check_schema(json.loads(text))
    valid = Draft202012Validator(json.loads(text)).is_valid
    assert valid(
        {"context": {"mode": 0, "max_device_memory": "58GB"}, "parallel": {"device_num": 8}, "model": 1}
    )
    assert not valid({"context": {"max_device_memory": "58G"}})
    assert not valid({"parallel": {"radients_mean": True}})
    assert valid({"context": {"exec_order": "gpto"}}) == (profile.startswith("2.4"))


def test_the_schema_says_where_it_is_approximate():
    assert "bare ON" in json.loads(msconform("schema").out)["$comment"]
    assert "bare ON" in said("schema", "--help")


def test_the_schema_of_the_speed_up_file():
    schema = json.loads(msconform("schema", "set_context.ascend_config.parallel_speed_up_json_path").out)
    assert schema["properties"]["enable_task_opt"]["default"] is False
    assert "did you mean set_context.mode?" in msconform("schema", "mode").err
