"""What conformance cases cannot see of the reference: how it is configured, imported and packaged."""

import ast
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(importlib.util.find_spec("mscontext").origin).parent
PROFILES = ["1.10", "2.0", "2.2", "2.4", "2.5", "2.6", "2.7", "2.10"]


def python(code, folder=PACKAGE.parent, **variables):
    """Run `code` in a new interpreter that has only the standard library and `folder`."""
    env = {k: v for k, v in os.environ.items() if not k.startswith(("MS", "PYTHONPATH", "DEVICE_ID"))}
    env.update(variables, PYTHONPATH=str(folder))
    command = [sys.executable, "-S", "-c", code]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60, check=False)


def output(code, **options):
    done = python(code, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.mark.parametrize(
    ("given", "chosen", "notice"),
    [
        ("", "2.4 2.4.0", False),
        ("2.10", "2.10 2.10.0", False),
        ("2.7.2", "2.7 2.7.2", False),
        ("2.6.0.dev20250323", "2.6 2.6.0", True),
        ("2.1", "2.1.1 2.1.1", True),
        ("2.3.1", "2.3.1 2.3.1", False),
        ("2.9", "2.9.0 2.9.0", False),
        ("3.0", "2.10 2.10.0", True),
    ],
)
def test_a_version_maps_to_a_release(given, chosen, notice):
    done = python("import mscontext as ms; print(ms.PROFILE, ms.__version__)", MSCONTEXT_PROFILE=given)
    assert done.stdout.strip() == chosen
    assert ("MSCONTEXT_PROFILE" in done.stderr) == notice


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("MSCONTEXT_PROFILE", "latest"),
        ("MSCONTEXT_PROFILE", "2"),
        ("MSCONTEXT_PROFILE", "1.9"),
        ("MSCONTEXT_DEVICES", "CPU,TPU"),
        ("MSCONTEXT_DEVICES", "cpu"),
    ],
)
def test_a_bad_setting_stops_the_import_and_is_named(variable, value):
    last_line = python("import mscontext", **{variable: value}).stderr.splitlines()[-1]
    assert last_line.startswith(f"ValueError: {variable}={value!r}")


@pytest.mark.parametrize(
    ("devices", "target"), [("", "CPU"), ("CPU", "CPU"), ("CPU, GPU", "GPU"), ("Ascend", "Ascend")]
)
def test_the_devices_decide_the_default_target(devices, target):
    code = "import mscontext as ms; print(ms.get_context('device_target'))"
    assert output(code, MSCONTEXT_DEVICES=devices) == target


def test_set_devices_leaves_no_trace_of_the_earlier_devices():
    code = """
import mscontext as ms
from mscontext.parallel._cost_model_context import get_cost_model_context
for devices in (["GPU"], ["Ascend"], ["CPU"]):
    ms.machine.set_devices(devices)
    beta = get_cost_model_context("costmodel_beta")
    print(ms.get_context("device_target"), ms.get_context("enable_ge"), beta)
"""
    assert output(code).splitlines() == ["GPU False 50.0", "Ascend True 400.0", "CPU False 400.0"]


#: A module, a name in it, and the first and last profile that have it.
NAMES = [
    ("", "set_context", "1.10", "2.10"),
    ("", "set_offload_context", "2.0", "2.6"),
    ("", "LAX", "2.2", "2.10"),
    ("", "get_jit_config", "2.4", "2.10"),
    ("", "set_device", "2.5", "2.10"),
    ("", "runtime", "2.5", "2.10"),
    ("", "get_current_device", "2.6", "2.10"),
    (".context", "ParallelMode", "1.10", "2.10"),
    (".parallel", "set_algo_parameters", "1.10", "2.10"),
    (".parallel.algo_parameter_config", "reset_algo_parameters", "1.10", "2.10"),
    (".parallel._utils", "_get_parallel_mode", "1.10", "2.10"),
    (".parallel._auto_parallel_context", "auto_parallel_context", "1.10", "2.10"),
    (".parallel._cost_model_context", "_set_multi_subgraphs", "1.10", "2.10"),
    (".parallel._recovery_context", "_get_recovery_context", "1.10", "2.6"),
    (".parallel.mpi._mpi_config", "_set_mpi_config", "1.10", "2.6"),
    (".runtime", "set_memory", "2.5", "2.10"),
    (".device_context.cpu.op_tuning", "threads_num", "2.5", "2.10"),
    (".device_context.gpu.op_precision", "conv_allow_tf32", "2.5", "2.10"),
    (".device_context.ascend.op_tuning", "op_compile", "2.5", "2.10"),
    (".device_context.ascend.op_debug", "aclinit_config", "2.6", "2.10"),
]


@pytest.mark.parametrize("profile", PROFILES)
def test_a_copy_named_mindspore_has_the_names_of_its_release_and_no_others(profile, tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "mindspore")
    imports = [f"from mindspore{module} import {name}" for module, name, _, _ in NAMES]
    code = "\n".join(f"try:\n    {line}\n    print({line!r})\nexcept ImportError: pass" for line in imports)
    expected = [
        line
        for line, (_, _, first, last) in zip(imports, NAMES)
        if PROFILES.index(first) <= PROFILES.index(profile) <= PROFILES.index(last)
    ]
    assert output(code, folder=tmp_path, MSCONTEXT_PROFILE=profile).splitlines() == expected


def test_every_absolute_import_is_of_the_standard_library():
    modules = set()
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                modules.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module)
    assert "logging" in modules
    done = python(f"import {', '.join(sorted(modules))}", folder=os.devnull)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("profile", ["1.10", "2.4", "2.10"])
def test_the_import_leaves_out_logging_which_is_slow_to_import(profile):
    code = "import sys, mscontext; print('logging' in sys.modules)"
    assert output(code, MSCONTEXT_PROFILE=profile) == "False"
