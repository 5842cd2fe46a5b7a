"""AutoParallel and its methods are judged as the setters are."""

import pytest
from tests.check.in_memory import verdicts

IMPORT = "from mindspore.parallel.auto_parallel import AutoParallel\n"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (
            'AutoParallel(net, parallel_mode="semi_auto_parallel").hsdp(shard_size=0)',
            ["3 error bad-value", "3 error bad-value"],
        ),
        ('AutoParallel(net, parallel_mode="semi_auto").hsdp(shard_size=-1)', []),
        ("net = Net()\nnet = AutoParallel(net)\nnet.pipeline(stages=0)", ["5 error bad-value"]),
        ("net = AutoParallel(Net())\nnet.pipeline(stage=2)", ["4 error unknown-key"]),
        ('net = AutoParallel(Net())\nnet.pipeline(2, scheduler="gpipe")', ["4 error refused-later"]),
        ('net = AutoParallel(Net())\nnet.pipeline(2, interleave=True, scheduler="gpipe")', []),
        ('net = AutoParallel(Net())\nnet.pipeline(scheduler="gpipe")', []),
        ('AutoParallel(net).comm_fusion({"allreduce": {"mode": "auto"}})', ["3 error refused-later"]),
        ('AutoParallel(net).comm_fusion({"allreduce": {"mode": "auto", "config": None}})', []),
        (
            "class Trainer:\n  def a(self):\n    self.net = AutoParallel(Net())\n"
            "  def b(self):\n    self.net.hsdp(threshold=-1)",
            ["7 error bad-value"],
        ),
        ("import transformers\ntransformers.pipeline(0)\nother.pipeline(stages=0)", []),
    ],
)
def test_a_call_is_judged(code, expected):
    assert verdicts(IMPORT + code, "2.7") == expected


def test_a_scheduler_is_judged_by_release():
    code = f'{IMPORT}AutoParallel(net).pipeline(2, interleave=True, scheduler="seqpipe")'
    assert [len(verdicts(code, profile)) for profile in ("2.6", "2.7")] == [1, 0]


def test_a_method_of_an_object_that_may_be_the_wrapper_is_counted(script):
    outcome = script("def shard(net):\n    net.hsdp(shard_size=0)", "--profile", "2.7")
    assert (outcome.errors, outcome.summary["unchecked"]) == ([], 1)
