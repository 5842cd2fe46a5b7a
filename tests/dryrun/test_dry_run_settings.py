"""What a dry run says about the settings, and its exit codes."""

import re
import shlex

import pytest
from tests.support import ROOT, msconform


def test_values_come_through_arguments_yaml_and_the_projects_modules(dry_run, workspace):
    workspace("job.yaml", "memory: 30GB\n")
    workspace(
        "lib/setup.py", "from mindspore import context\ndef apply(**keys):\n    context.set_context(**keys)\n"
    )
    workspace("json.py", "raise SystemExit('the working folder is not on the path')\n")
    run = dry_run(
        """
        import argparse, os, sys, yaml
        sys.path.append(os.path.join(os.path.dirname(__file__), ".."))
        from lib.setup import apply
        parser = argparse.ArgumentParser()
        parser.add_argument("--device", type=int)
        if __name__ == "__main__":
            ms.set_context(mode=1, deterministic="ON")
            apply(mode=0, device_id=parser.parse_args().device)
            ms.set_context(max_device_memory=yaml.safe_load(open("job.yaml"))["memory"])
        """,
        script="tools/train.py",
        arguments=["--device", "3"],
    )
    assert [(each["name"], each["value"], each["path"], each["line"]) for each in run["settings"]] == [
        ("set_context.deterministic", '"ON"', "tools/train.py", 8),
        ("set_context.mode", "0", "lib/setup.py", 3),
        ("set_context.device_id", "3", "lib/setup.py", 3),
        ("set_context.max_device_memory", '"30GB"', "tools/train.py", 10),
    ]
    assert {"name": "HCCL_DETERMINISTIC", "value": "true", "path": "tools/train.py", "line": 8} in run[
        "variables"
    ]
    assert (run.code, run.stop) == (0, ("finished", None))


def test_the_newer_setters_and_what_has_no_effect(dry_run):
    run = dry_run(
        """
        import logging
        logging.disable()
        ms.set_device("Ascend", 1)
        ms.set_context(device_id=2)
        ms.runtime.set_memory(max_size="20GB")
        ms.device_context.ascend.precision_mode("force_fp16")
        ms.device_context.gpu.op_tuning.conv_fprop_algo("fft")
        ms.runtime.launch_blocking()
        ms.set_context(jit_config={"jit_level": "O0"})
        ms.set_context(jit_config={"infer_boost": "on"})
        ms.set_auto_parallel_context(device_num=8)
        ms.reset_auto_parallel_context()
        """,
        "--profile=2.7",
    )
    assert run.settings() == {
        "set_device.device_target": '"Ascend"',
        "set_device.device_id": "1",
        "runtime.set_memory.max_size": '"20GB"',
        "device_context.ascend.op_precision.precision_mode.mode": '"force_fp16"',
        "runtime.launch_blocking": "()",
        "set_context.jit_config.jit_level": '"O0"',
        "set_context.jit_config.infer_boost": '"on"',
    }
    assert run.settings("ignored") == {
        "set_context.device_id": "2",
        "device_context.gpu.op_tuning.conv_fprop_algo.mode": '"fft"',
    }
    assert (run.code, run.lines("warnings")) == (0, [5, 8])


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("ms.set_context(max_device_memory='58G')", "ValueError"),
        ("ms.set_context(devce_id=ms.Tensor(1))", "devce_id"),
        ("ms.set_context(0)", "TypeError"),
        ("ms.set_context(device_target='GPU')", "RuntimeError"),
        ("ms.get_context('nothing')", "nothing"),
        ("ms.set_contxt(mode=0)", "did you mean set_context?"),
        ("ms.set_device('Ascend')", "it is in 2.5.0 to"),
        ("from mindspore.context import set_device", "has no mindspore.context.set_device"),
        ("import mindspore.runtime", "has no mindspore.runtime"),
        ("ms.set_auto_parallel_context(parallel_mode=ms.ParallelMode.DATA_PARALEL)", "DATA_PARALEL"),
        ("ms.communication.init('nccl')", "needs hccl"),
    ],
)
def test_a_refusal_is_exit_1_with_its_place(dry_run, statement, words):
    run = dry_run(f"\nms.set_context(mode=0)\n{statement}\n", "--device=ascend")
    assert (run.code, run.stop, run.lines("refusals")) == (1, ("refused", 3), [3])
    assert words in run["refusals"][0]["cause"]


def test_a_caught_refusal_is_listed_and_a_probe_is_not(dry_run):
    run = dry_run("""
        try:
            ms.set_device("Ascend")
        except Exception:
            ms.set_context(device_target="Ascend")
        assert not hasattr(ms, "runtime")
        try:
            ms.set_context(mode=7)
        except BaseException:
            ms.set_context(mode=0)
        try:
            ms.set_contxt(mode=1)
        except AttributeError:
            pass
    """)
    assert (run.code, run.lines("refusals"), run["unreached"], run.stop) == (
        0,
        [8, 12],
        [],
        ("finished", None),
    )
    assert all(each["caught"] for each in run["refusals"])


def test_settings_are_late_after_init(dry_run):
    run = dry_run(
        """
        import os
        from mindspore.communication.management import get_group_size, get_rank, init
        init()
        ms.set_auto_parallel_context(device_num=get_group_size(), global_rank=get_rank())
        assert (os.environ["RANK_SIZE"], os.environ["DEVICE_ID"]) == ("8", "0")
        ms.set_device("Ascend")
        """,
        "--ranks=8",
        "--rank=0",
        "--profile=2.7",
    )
    assert list(run.settings().values()) == ["8", "0"]
    assert (run.code, run.stop) == (1, ("refused", 7))


def test_init_takes_over_the_device_id_and_locks_the_memory(dry_run):
    run = dry_run("""
        ms.set_context(device_id=3)
        ms.communication.init()
        ms.set_context(max_device_memory="30GB")
    """)
    assert (run.code, run.stop, run.settings("ignored")) == (
        1,
        ("refused", 4),
        {"set_context.device_id": "3"},
    )


def test_the_projects_release_and_device_are_the_defaults(dry_run, workspace):
    workspace("pyproject.toml", '[tool.msconform]\nprofile = "2.7"\ndevice = "GPU"\n')
    run = dry_run("\nassert not ms.device_context.ascend.is_available()\nms.set_device('GPU')\n")
    assert (run.code, run["profile"], run["device"], run["missing"]) == (0, "2.7", "GPU", [])


def test_variables_that_are_set_before_the_import_count(dry_run):
    run = dry_run(
        """
        os.environ.update(DEVICE_ID="5", WANDB_API_KEY="swordfish")
        import importlib.metadata, mindspore as ms
        assert importlib.metadata.version("mindspore") == "2.4.0"
        ms.set_context(max_call_depth=ms.get_context("device_id"))
        ms.set_ps_context(client_password="swordfish")
        """,
        first="import os",
    )
    assert run.settings()["set_context.max_call_depth"] == "5"
    assert "swordfish" not in str(run)


def test_an_installed_mindspore_is_not_loaded(dry_run, workspace, monkeypatch):
    real = workspace("site-packages/mindspore/__init__.py", "raise SystemExit('the real one')\n")
    workspace("site-packages/mindspore/nn.py", "raise SystemExit('the real one')\n")
    monkeypatch.setenv("PYTHONPATH", str(real.parent.parent))
    assert dry_run("\nimport mindspore.nn\nms.set_context(mode=0)\n").code == 0


@pytest.mark.parametrize(
    ("text", "stop"),
    [
        ("ms.communication.init()", ("finished", None)),
        ("ms.set_context(mode=ms.Tensor(1))", ("finished", None)),
        ("def broken(:", ("error", None)),
        ("input()", ("error", 2)),
    ],
)
def test_without_a_checked_setting_it_is_exit_2(dry_run, text, stop):
    run = dry_run(f"\n{text}\n")
    assert (run.code, run.stop) == (2, stop)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ([], "name the script"),
        (["none.py"], "no such file"),
        (["."], "a folder"),
        (["run.sh"], "a Python script"),
    ],
)
def test_what_is_no_script(workspace, command, words):
    finished = msconform("dry-run", *command)
    assert (finished.code, words in finished.err) == (2, True)


def test_users_text_cannot_steer_the_terminal(workspace):
    workspace(
        "train.py",
        "import os\nos.environ['MS_ROLE'] = '\\x1b[2J\\n'\nprint('\\x1b[2J')\nraise KeyError('\\x1b')\n",
    )
    out = msconform("dry-run", "train.py").out
    assert "MS_ROLE=\\x1b[2J\\n" in out
    assert "\x1b" not in out


def test_the_manual_shows_real_output(monkeypatch):
    monkeypatch.chdir(ROOT)
    for name in ("OMP_NUM_THREADS", "HCCL_CONNECT_TIMEOUT", "PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION"):
        monkeypatch.delenv(name, raising=False)
    manual = (ROOT / "docs/dry-run.md").read_text(encoding="utf-8")
    command, shown = re.search(r"```console\n\$ (.*?)\n(.*?)```", manual, re.DOTALL).groups()
    finished = msconform(*shlex.split(command)[1:])
    out = re.sub(r"OMP_NUM_THREADS=\d+", "OMP_NUM_THREADS=1", finished.out)  # it follows the cores
    assert (finished.code, out) == (1, shown)


def test_logging_variables_neither_hide_warnings_nor_leave_files(dry_run):
    run = dry_run(
        """
        os.environ.update(GLOG_v="3", GLOG_logtostderr="0", GLOG_log_dir="logs")
        import mindspore as ms
        ms.set_context(max_device_memory="30GB", device_target="CPU")
        """,
        first="import os",
    )
    assert (run.code, run.lines("warnings"), list(run.settings())) == (0, [4], ["set_context.device_target"])


def test_a_variable_that_stops_the_import_is_refused(dry_run):
    run = dry_run("\nos.environ['GLOG_v'] = 'INFO'\nimport mindspore.nn\n", first="import os")
    assert (run.code, run.stop, run.lines("variables")) == (1, ("refused", 3), [2])
