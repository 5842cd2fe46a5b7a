"""A dry run in front of a launcher's command."""

import json

import pytest
from tests.support import msconform

from msconform.files import formats

HEAD = "import os, sys\nimport mindspore as ms\nfrom mindspore.communication import get_rank, init\n"
TWO_SERVERS = "msrun --worker_num=16 --local_worker_num=8 --node_rank=1"
NAMES = ("RANK_SIZE", "RANK_ID", "DEVICE_ID", "MS_ROLE", "OMPI_COMM_WORLD_RANK")
SHOWS = f"import json, os\nprint(json.dumps([os.getenv(name) for name in {NAMES}]))\n"


@pytest.fixture
def run(workspace, monkeypatch):
    for name in (*NAMES, "RANK_TABLE_FILE"):
        monkeypatch.delenv(name, raising=False)

    def run(command, code="ms.set_context(mode=0)\ninit()\n", script="train.py", head=HEAD):
        workspace(script, "").write_text(head + code)
        finished = msconform("dry-run", "--format", "json", *command.split())
        result = json.loads(finished.out)
        assert formats.violation("dry-run", result) is None
        assert finished.code == result["summary"]["exit_code"]
        return result

    return run


def refused(result):
    return [(each["function"], each.get("ranks")) for each in result["refusals"]]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (f"--rank 9 {TWO_SERVERS} train.py", ["16", "9", "1", "MS_WORKER", None]),
        (f"--rank 9 --profile 2.3 {TWO_SERVERS} python train.py", ["16", "9", None, "MS_WORKER", None]),
        ("--rank 3 mpirun -n 8 -x MS_ROLE=MS_WORKER python train.py", [None, None, None, "MS_WORKER", "3"]),
        ("--rank 3 --ranks 8 --profile 2.2 train.py", ["8", "3", "3", None, None]),
        ("--ranks 8 env RANK_ID=5 DEVICE_ID=1 python train.py", ["8", "5", "1", "MS_WORKER", None]),
        ("python -u train.py", [None] * 5),
    ],
)
def test_a_rank_gets_the_variables_of_its_launcher(run, command, expected):
    assert json.loads(run(command, SHOWS, head="")["output"]) == expected


def test_a_card_by_rank_fails_on_the_second_server(run):
    code = "init()\nms.set_context(device_id=get_rank())\n"
    result = run(f"{TWO_SERVERS} train.py", code)
    assert (result["tried_ranks"], result["rank"], result["summary"]["refused"]) == ([0, 8, 15], 8, 1)
    assert run("msrun train.py", code)["summary"]["exit_code"] == 0


def test_what_the_ranks_share_is_shown_once(run):
    code = "ms.set_context(mode=0)\ninit()\nif get_rank() != 0:\n    ms.set_context(moed=0)\n"
    result = run("msrun --worker_num=1024 train.py", code)
    assert result["tried_ranks"] == [0, 8, 1023]
    assert [(each["name"], each.get("ranks")) for each in result["settings"]] == [("set_context.mode", None)]
    assert refused(result) == [("set_context", [8, 1023])]
    text = msconform("dry-run", "msrun", "--worker_num=1024", "train.py").out
    assert "[ranks 8 and 1023]" in text
    assert "ranks 0, 8 and 1023 of 1024: 1 setting refused" in text


def test_a_module_runs_as_python_would_run_it(run, workspace):
    workspace("pkg/__init__.py", "MODE = 0")
    code = "from . import MODE\nms.set_context(mode=MODE)\ninit()\nprint(__name__, sys.argv[1:])\n"
    result = run("mpirun -n 2 python -m pkg.train --rank 7", code, "pkg/train.py")
    assert (result["summary"]["exit_code"], result["output"]) == (0, "__main__ ['--rank', '7']\n")


PARSER = (
    "import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument('--lr')\nparser.parse_args()\n"
)
SHARDED = "init()\nms.set_auto_parallel_context(device_num=int('{}'), pipeline_stages=2)\n"


@pytest.mark.parametrize(
    ("code", "wrong", "right", "script"),
    [
        ("bad-launch", "msrun --worker_nmu=8 train.py", "msrun --worker_num=8 train.py", ""),
        ("unknown-flag", "train.py --rl 1", "train.py --lr 1", PARSER),
        (
            "bad-ranks",
            "ASCEND_RT_VISIBLE_DEVICES=0 mpirun -n 2 python train.py",
            "mpirun -n 2 python train.py",
            "",
        ),
        ("parallel-sizes", "--ranks 8 train.py", "--ranks 16 train.py", SHARDED.format(16)),
    ],
)
def test_the_checks_of_a_launcher_hold_here_too(run, code, wrong, right, script):
    script = "ms.set_context(mode=0)\n" + (script or "init()\n")
    assert refused(run(wrong, script)) == [(code, None)]
    assert run(right, script)["summary"]["exit_code"] == 0


def test_one_card_for_all_ranks(run):
    code = "ms.set_device('Ascend', int(os.getenv('CARD', 0)))\ninit()\n"
    assert refused(run("--profile 2.6 msrun train.py", code)) == [("bad-ranks", None)]
    assert refused(run("--profile 2.6 msrun train.py", code.replace("CARD", "DEVICE_ID"))) == []


def test_the_notes_on_a_job_are_warnings(run):
    (warning,) = run("msrun train.py", "ms.set_context(mode=0)\n")["warnings"]
    assert "never calls init()" in warning["cause"]
    result = run("train.py", "init()\nms.set_context(op_timeout=9, graph_kernel_flags='opt')\n")
    assert [each["cause"].split()[0] for each in result["warnings"]] == [
        "set_context.op_timeout",
        "graph_kernel_flags",
    ]


@pytest.mark.parametrize(
    "code",
    [
        "from mindspore.common.api import ms_function",
        "import mindspore.nn.transformer",
        "ms.common.ms_function",
    ],
)
def test_a_name_that_the_release_lacks_is_refused(run, code):
    result = run("--profile 2.7 train.py", code)
    assert result["summary"]["exit_code"] == 1
    assert "it was removed" in result["refusals"][0]["cause"]
    guarded = f"try:\n    {code}\nexcept (ImportError, AttributeError):\n    pass\nms.set_context(mode=0)\n"
    assert run("--profile 2.7 train.py", guarded)["summary"]["exit_code"] == 0
    assert run("--profile 1.10 train.py", f"{code}\nms.set_context(mode=0)\n")["summary"]["exit_code"] == 0


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("--rank 8 msrun train.py", "no rank 8 among 8"),
        ("--ranks 4 msrun train.py", "contradicts"),
        ("mpirun python train.py", "number of ranks"),
        ("bash run.sh", "needs a Python script"),
        ("msrun bash run.sh", "needs a Python script"),
        ("python -m nowhere", "no such module"),
    ],
)
def test_a_command_that_cannot_be_tried(workspace, command, words):
    workspace("train.py", "pass")
    finished = msconform("dry-run", *command.split())
    assert finished.code == 2
    assert words in finished.err
