"""A dry run follows AutoParallel, the private setters and the binding of cores."""

import pytest

FIRST = "import mindspore as ms; from mindspore.parallel.auto_parallel import AutoParallel"
RANKS = ("--profile", "2.7", "--ranks", "8")


@pytest.mark.parametrize(
    ("call", "code"),
    [
        ("hsdp(shard_size=2)", 0),
        ("hsdp(shard_size=0)", 1),
        ('pipeline(2, interleave=True, scheduler="gpipe")', 0),
        ('pipeline(2, scheduler="gpipe")', 1),  # only once training starts
    ],
)
def test_a_method_is_judged(dry_run, call, code):
    script = f"\nnet = AutoParallel(ms.nn.Dense(1, 1))\nnet.{call}\nms.Model(net).train(1, None)\n"
    run = dry_run(script, *RANKS, first=FIRST)
    assert (run.code, len(run["refusals"])) == (code, code)


def test_a_private_setter_is_judged(dry_run):
    script = """
        from mindspore.parallel._auto_parallel_context import auto_parallel_context
        auto_parallel_context().set_pipeline_stages(-1)
        """
    assert dry_run(script, *RANKS).code == 1


def test_cores_that_the_real_machine_may_lack_are_unchecked(dry_run):
    run = dry_run('\nms.runtime.set_cpu_affinity(True, ["300-500"])', *RANKS)
    assert run["refusals"] == []
    assert list(run.settings("unchecked")) == ["runtime.set_cpu_affinity.affinity_cpu_list"]
