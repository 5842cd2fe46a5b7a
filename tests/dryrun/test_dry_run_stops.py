"""Why a dry run stops, and that settings which it has not reached keep it from passing."""

import pytest
from tests.support import msconform


@pytest.mark.parametrize(
    "statement",
    [
        "ms.train.Model(Net()).train(1, None)",
        "for batch in ms.dataset.MnistDataset('.').batch(8): pass",
        "ms.value_and_grad(lambda x: x)(1)",
        "while True: Net()(1)",
    ],
)
def test_it_stops_when_training_would_begin(dry_run, statement):
    run = dry_run(f"""
        class Net(ms.nn.Cell): pass
        ms.set_context(mode=0)
        Net().set_train(), Net().train()
        {statement}
        raise SystemExit("too far")
    """)
    assert (run.code, run.stop) == (0, ("training", 5))


def test_a_dataset_is_read_if_settings_follow_and_an_operator_starts_the_backend(dry_run):
    run = dry_run(
        """
        for image, label in ms.dataset.MnistDataset("."):
            ms.ops.add(image, 1)
        ms.set_device("Ascend")
        """,
        "--profile=2.7",
    )
    assert (run.code, run.stop) == (1, ("refused", 4))


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("open('data.csv')", "error"),
        ("sys.exit(3)", "error"),
        ("os._exit(3)", "error"),
        ("while True: print('x' * 10_000)", "limit"),
    ],
)
def test_an_early_stop_is_no_pass(dry_run, workspace, statement, reason):
    workspace("late/__init__.py", "from .devices import Devices\n")
    workspace(
        "late/devices.py",
        """\
        from mindspore import set_context as apply
        class Devices:
            def choose(self):
                apply(device_id=-1)
            def unused(self):
                apply(device_id=1)
        """,
    )
    run = dry_run(
        f"""
        import os, sys
        def load():
            {statement}
        ms.set_context(mode=0)
        load()
        import late
        late.Devices().choose()
        """,
        *["--timeout=2"] * (reason == "limit"),
    )
    assert (run.code, run.stop) == (2, (reason, 4))
    assert [(each["path"], each["line"]) for each in run["unreached"]] == [("late/devices.py", 4)]
    assert len(run["output"]) <= 4_000


def test_a_stop_after_the_last_setting_is_a_pass(dry_run):
    run = dry_run("""
        def main(distributed):
            if distributed:
                ms.set_auto_parallel_context(device_num=8)
            if not distributed:
                ms.set_context(mode=0)
                open("data.csv")
            else:
                ms.set_context(mode=1)
        main(False)
    """)
    assert (run.code, run.stop) == (0, ("error", 7))
    assert "data.csv" in run["stop"]["cause"]


@pytest.mark.parametrize(
    "launch",
    [
        "try: work()\nexcept Exception: pass\nms.Model().train()",
        "try: work()\nexcept ValueError: raise SystemExit",
        "import threading; threading.Thread(target=work).start()",
        "import multiprocessing; job = multiprocessing.Process(target=work)\njob.start()",
    ],
)
def test_settings_that_were_skipped_in_silence_are_no_pass(dry_run, launch):
    run = dry_run(
        f"\ndef work():\n    int('x')\n    ms.set_context(mode=7)\nms.set_context(mode=0)\n{launch}\n"
    )
    assert (run.code, run.lines("unreached")) == (2, [4])


def test_it_waits_for_threads(dry_run):
    run = dry_run("\nimport threading\nthreading.Timer(0.2, lambda: ms.set_context(mode=7)).start()\n")
    assert (run.code, run.lines("refusals")) == (1, [3])


def test_a_crash_keeps_the_settings_and_is_no_pass(dry_run):
    run = dry_run("\nimport os\nms.set_context(mode=0)\nos.abort()\n")
    assert (run.code, run.stop, run.settings()) == (2, ("crash", None), {"set_context.mode": "0"})


@pytest.mark.parametrize(
    "naming",
    [
        "configure = ms.set_context",
        "from mindspore import set_context as configure",
        "import functools; configure = functools.partial(ms.set_context, mode=0)",
        "configure = lambda **keys: ms.set_context(**keys)",
        "setters = {'a': ms.set_context}; configure = setters['a']",
        "configure = getattr(ms, 'set_context')",
        "from settings import configure",
    ],
)
def test_a_setter_under_another_name_after_the_stop_is_no_pass(dry_run, workspace, naming):
    workspace("settings.py", "import mindspore\nconfigure = mindspore.set_context\n")
    outcome = dry_run(
        f"""
        ms.set_context(mode=0)
        {naming}
        open("missing.bin")
        configure(max_device_memory="58G")
        """
    )
    assert outcome.code != 0
    assert outcome["unreached"]


@pytest.mark.parametrize("encoding", ["utf-16", "gbk"])
def test_a_script_that_python_cannot_decode_is_refused(workspace, encoding):
    workspace("train.py", "").write_bytes(
        "import mindspore as ms  # 训练\nms.set_context(mode=0)\n".encode(encoding)
    )
    finished = msconform("dry-run", "train.py")
    assert (finished.code, "save it as UTF-8" in finished.err) == (2, True)
