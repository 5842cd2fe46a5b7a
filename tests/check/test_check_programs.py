"""Generated straight-line programs get one verdict from the checker and from the reference."""

import logging
import os

import pytest
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from tests.check.in_memory import errors

from msconform.contract import DEVICES
from msconform.standin import standin

EXAMPLES = int(os.environ.get("MSCONFORM_CHECK_EXAMPLES", "60"))
SIZES = ["'1GB'", "'2GB'", "'2.0GB'", "'1024GB'", "'2G'"]
#: Calls that bear on each other, and the values that are tried in each.
FAMILIES = [
    {
        "set_context(mode={})": [0, 1, "ms.GRAPH_MODE", True],
        "set_auto_parallel_context(parallel_mode='{}_parallel')": ["data", "auto", "semi_auto", "hybrid"],
        "set_auto_parallel_context(dataset_strategy={})": ["'full_batch'", "((1, 8),)"],
        "reset_auto_parallel_context({})": [""],
    },
    {
        "set_auto_parallel_context(parallel_optimizer_config={{{}}})": [
            *(f"'optimizer_level': 'level{level}'" for level in (1, 2, 3)),
            *(f"'gradient_accumulation_shard': {switch}" for switch in (True, False)),
            "'parallel_optimizer_threshold': 8",
        ],
        "reset_auto_parallel_context({})": [""],
    },
    {
        "set_context(device_id={})": [0, 1, 2, -1],
        "get_context({})": ["'device_id'", "'mode'"],
        "set_device({})": ["'CPU'", "'Ascend'", "'Ascend', 0", "'Ascend', 1", "'GPU', device_id=1"],
        "set_context(device_target='{}')": DEVICES,
    },
    {
        "communication.init({})": [""],
        "set_context(max_device_memory={})": SIZES,
        "set_device({})": ["'CPU'", "'Ascend'", "'GPU'"],
        "runtime.set_memory({})": [""],
    },
    {
        "set_context(max_device_memory={})": SIZES,
        "set_context(mempool_block_size={})": SIZES,
        "get_context({})": ["'max_device_memory'", "'mempool_block_size'"],
        "set_context({})": [
            "mode=0",
            "mode=1",
            "jit_config={'jit_level': 'O1'}",
            "jit_config={'jit_level': 'O2'}",
        ],
        "set_context(device_target='{}')": DEVICES,
        "runtime.set_memory(max_size={})": SIZES,
    },
    {
        "set_deterministic({})": [True, False, 1],
        "set_context(deterministic='{}')": ["ON", "OFF"],
        "runtime.dispatch_threads_num({})": [1, 2, 0],
        "runtime.set_kernel_launch_group({})": ["", "3", "3, 9"],
        "runtime.set_kernel_launch_capture({})": [True, False],
        "set_recursion_limit({})": [10, 20],
    },
]


def programs(family):
    calls = [f"ms.{call.format(value)}" for call, values in family.items() for value in values]
    return st.lists(st.sampled_from(calls), min_size=2, max_size=6)


def first_refused(lines, ms):
    ms.machine.reset()
    for number, line in enumerate(lines):
        try:
            eval(line.replace("communication.init", "machine.initialize_communication"), {"ms": ms})
        except Exception:
            return number
    return None


@pytest.mark.parametrize("profile", ["1.10", "2.2", "2.6", "2.7", "2.10"])
def test_the_first_error_is_at_the_call_that_raises(profile, caplog):
    caplog.set_level(logging.ERROR, "mscontext")
    codes = set()

    @seed(20250)
    @settings(max_examples=EXAMPLES, database=None, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(FAMILIES).flatmap(programs), st.sampled_from(DEVICES), st.sampled_from([0, 1]))
    def agree(calls, target, mode):
        # Another file may choose the mode and the machine chooses the target, so a program states both.
        lines = [f"ms.set_context(device_target={target!r}, mode={mode})", *calls]
        found = errors("\n".join(lines), profile)
        first = min(found, key=lambda each: each.span, default=None)
        assert (first and first.span.line - 2) == first_refused(lines, ms), (lines, first)
        codes.add(first and first.code)

    with standin(profile) as ms:
        agree()
    assert None in codes
    assert codes & {"set-twice", "locked", "conflict"}
