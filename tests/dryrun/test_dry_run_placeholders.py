"""A placeholder causes neither a false alarm nor a pass."""

import pytest


def test_a_value_from_a_placeholder_is_unchecked(dry_run):
    run = dry_run("""
        import cluster_tools.topology as topology
        from cluster_tools import *
        ms.set_context(max_call_depth=9, device_id=topology.rank() % 8, max_device_memory=f"{memory():.0f}G")
        ms.set_auto_parallel_context(device_num=int(topology.size()), all_reduce_fusion_config=[1, split])
        ms.set_context(jit_config={"jit_level": level.upper()}, **extras())
        ms.set_context(op_timeout=ms.get_context("device_id"))
        ms.parallel._ps_context._set_rank_id(1)
    """)
    assert (run.code, run.settings(), run["missing"]) == (
        2,
        {"set_context.max_call_depth": "9"},
        ["cluster_tools"],
    )
    assert "install cluster_tools" in run["no_verdict"]
    assert sorted(name.rpartition(".")[2] for name in run.settings("unchecked")) == [
        "**",
        "_set_rank_id",
        "all_reduce_fusion_config",
        "device_id",
        "device_num",
        "jit_level",
        "max_device_memory",
        "op_timeout",
    ]


def test_a_refusal_that_rests_on_an_unknown_setting_is_none(dry_run):
    run = dry_run("""
        import config
        ms.set_context(mode=config.mode, device_target=config.target)
        ms.communication.init("nccl")
        ms.set_auto_parallel_context(parallel_mode="semi_auto_parallel")
        ms.set_auto_parallel_context(device_num=0)
    """)
    assert (run.code, run.lines("refusals")) == (1, [6])
    assert "set_auto_parallel_context.parallel_mode" in run.settings("unchecked")


@pytest.mark.parametrize(
    ("condition", "listed_in"),
    [
        ("ms.hal.is_available('GPU')", "refusals"),
        ("hasattr(ms, 'mint')", "refusals"),
        ("ms.hal.device_count() == 8", "unreached"),
    ],
)
def test_a_refusal_behind_a_guess_is_neither_alarm_nor_pass(dry_run, condition, listed_in):
    run = dry_run(f"""
        chosen = bool({condition})
        ms.set_context(max_call_depth=9)
        if chosen:
            ms.set_context(mode=7)
    """)
    assert (run.code, run.lines(listed_in)) == (2, [5])
    assert not any(each["certain"] for each in run["refusals"])
    assert run.settings() == {"set_context.max_call_depth": "9"}


def test_a_guess_does_not_hide_a_refusal_that_is_independent_of_it(dry_run):
    run = dry_run("""
        while ms.hal.busy():
            pass
        assert not ms.hal.broken()
        if ms.Tensor(1).ndim != 4:
            raise ValueError
        ms.set_context(device_target="GPU" if ms.hal.is_available("GPU") else "CPU")
        ms.set_context(mode=7)
    """)
    assert (run.code, run.lines("refusals")) == (1, [8])
    assert list(run.settings("unchecked")) == ["set_context.device_target"]


def test_a_guessed_number_is_no_alarm_and_what_follows_it_no_pass(dry_run):
    run = dry_run("""
        ms.set_context(mode=0)
        ms.communication.init()
        ms.set_context(device_id=int(ms.hal.local_rank()))
        ms.set_context(max_call_depth=9)
    """)
    assert (run.code, run.stop, run["refusals"], run.lines("unreached")) == (2, ("error", 4), [], [5])


def test_only_a_needed_package_becomes_a_placeholder(dry_run, workspace):
    workspace("own/__init__.py", "DEPTH = 9\n")
    run = dry_run(
        """
        import importlib.util, own
        try:
            import faster_json as json
        except ImportError:
            import json
        try:
            import needed
        except ImportError:
            raise SystemExit("install it")
        assert importlib.util.find_spec("optional") is None
        ms.set_context(max_call_depth=own.DEPTH, mode=json.loads("0"))
        import own.absent
        """,
        script="examples/train.py",
    )
    assert (list(run.settings().values()), run["missing"], run["found"]) == (["9", "0"], ["needed"], ["own"])
    assert run.stop == ("error", 13)
