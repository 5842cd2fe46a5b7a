"""The context is state: each kind of mistake about it fails a case, at level core."""

import dataclasses
import subprocess
import sys

import pytest
from tests.support import LIKE_REFERENCE, by_id, msconform, report_of

from msconform.contract import suite
from msconform.engine import Options, Run
from msconform.reporting import reproducer


def after(function, condition, action):
    return f"""
def {function}(**given):
    mscontext.{function}(**given)
    if {condition}:
        {action}
"""


def before(function, condition, action):
    return f"""
def {function}(**given):
    if {condition}:
        {action}
    mscontext.{function}(**given)
"""


PARALLEL = "set_auto_parallel_context"
MISTAKES = {
    f"{PARALLEL}.gradients_mean/changes-nothing-else": after(
        PARALLEL, "given.get('gradients_mean')", f"mscontext.{PARALLEL}(enable_alltoall=True)"
    ),
    "set_context.ascend_config.conv_allow_hf32/changes-nothing-else": after(
        "set_context",
        "'conv_allow_hf32' in given.get('ascend_config', ())",
        "mscontext.set_context(ascend_config={'matmul_allow_hf32': True})",
    ),
    f"{PARALLEL}.device_num/keeps-the-others": after(
        PARALLEL, "given.get('device_num') == 8", f"mscontext.{PARALLEL}(global_rank=0)"
    ),
    "set_context.device_target/keeps-the-others-str-GPU": after(
        "set_context", "given.get('device_target') == 'GPU'", "mscontext.set_context(mode=1)"
    ),
    "set_context.device_id/survives-other-calls": after(
        PARALLEL, "'global_rank' in given", "mscontext.set_context(device_id=given['global_rank'])"
    ),
    "reset_auto_parallel_context/works-every-time": """
def reset_auto_parallel_context(done=[]):
    if not done:
        done.append(mscontext.reset_auto_parallel_context())
""",
    "reset_algo_parameters/reaches-no-further": """
def reset_algo_parameters():
    mscontext.reset_algo_parameters()
    mscontext.reset_auto_parallel_context()
""",
    f"{PARALLEL}.device_num/is-shared-between-threads": before(
        PARALLEL, "__import__('threading').current_thread().name != 'MainThread'", "return"
    ),
    "set_context.jit_config/leaves-its-arguments-alone": after(
        "set_context", "'jit_config' in given", "given['jit_config'].clear()"
    ),
    "set_context.jit_config/takes-a-subclass": before(
        "set_context", "type(given.get('jit_config', {})) is not dict", "raise TypeError"
    ),
    "set_context.max_device_memory/near-misses": before(
        "set_context",
        "'max_device_memory' in given",
        "given['max_device_memory'] = given['max_device_memory'].removesuffix('\\n')",
    ),
    **{
        f"set_context.save_graphs_path/literal-{name}": before(
            "set_context", "'save_graphs_path' in given", f"given['save_graphs_path'] = {change}"
        ).replace("PATH", "given['save_graphs_path']")
        for name, change in {
            "mixed-case": "PATH.lower()",
            "variable": "os.path.expandvars(PATH)",
            "home": "os.path.expanduser(PATH)",
            "non-ascii": "PATH.encode('ascii').decode()",
        }.items()
    },
    f"{PARALLEL}.device_num/values-in-turn": before(
        PARALLEL, "given.get('device_num') in (6, 24)", "raise ValueError"
    ),
    "set_context.ascend_config/before-the-target": before(
        "set_context", "len(given) == 2", "mscontext.set_context(ascend_config=given.pop('ascend_config'))"
    ),
    "set_offload_context/leaves-its-results-alone": """
def get_offload_context(shared={}):
    shared.update(mscontext.get_offload_context())
    return shared
""",
    "set_context.check_bprop/leaves-the-process-alone": after(
        "set_context", "'check_bprop' in given", "__import__('logging').basicConfig()"
    ),
    "set_context.mode/leaves-the-process-alone": after("set_context", "'mode' in given", "os.umask(0o77)"),
    "set_context.max_call_depth/leaves-the-process-alone": after(
        "set_context", "'max_call_depth' in given", "__import__('sys').setrecursionlimit(7000)"
    ),
    **{
        f"set_context.{name}/is-stored": before(
            "set_context", f"{name.partition('.')[0]!r} in given", "return"
        )
        for name in (
            "max_device_memory",
            "ascend_config.precision_mode",
            "gpu_config.conv_fprop_algo",
        )
    },
    "set_context.memory_offload/applies-on-Ascend": before(
        "set_context", "'memory_offload' in given", "return"
    ),
}


def output_of(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    return done.stdout, done.returncode


@pytest.mark.parametrize("case", MISTAKES)
def test_the_case_fails_the_mistake_and_its_script_shows_it(workspace, monkeypatch, case):
    monkeypatch.setenv("PYTHONPATH", str(workspace("wrong.py", LIKE_REFERENCE + MISTAKES[case]).parent))
    workspace("right.py", LIKE_REFERENCE)
    result = by_id(report_of(case, module="wrong"))[case]
    assert result["outcome"] == "fail"
    wrong, right = (output_of(reproducer.script(result, module)) for module in ("wrong", "right"))
    assert wrong != right


def test_a_stored_value_may_read_back_in_any_form(workspace):
    body = "def get_context(key):\n    return [mscontext.get_context(key)]"
    workspace("mine.py", LIKE_REFERENCE + body)
    assert msconform("run", "--module", "mine", "-k", "max_device_memory/is-stored").code == 0


def test_a_comparison_needs_something_to_read(workspace):
    workspace("mine.py", LIKE_REFERENCE + "def get_context(key):\n    raise ValueError")
    assert msconform("run", "--module", "mine", "-k", "set_context.mode/survives-a-refusal").code == 1


@pytest.mark.parametrize("profile", ["1.10", "2.6"])
def test_the_background_takes_each_key_away_from_its_default(profile):
    """Otherwise a case that looks for a lost value could not fail."""
    (case,) = suite.select(suite.build(profile), ["set_context.check_bprop/keeps-the-others"])
    prepare, snapshot = case.steps[1:3]
    with Run(Options(profile=profile, level="exact")) as run:
        outcomes, changed, defaults = [], [], []
        for steps, reads in (([prepare], outcomes), ([prepare, snapshot], changed), ([snapshot], defaults)):
            run.observe(dataclasses.replace(case, steps=(case.steps[0], *steps)), reads)
    assert [outcome for outcome in outcomes if "returned" not in outcome] == []
    assert sum(one != other for one, other in zip(changed, defaults)) >= len(prepare.group) - 3
