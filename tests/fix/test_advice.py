"""A note says exactly what to write, or that there is nothing to do."""

import pytest
from tests.support import msconform


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ('device_target="Ascend", device_id=1', 'use ms.set_device("Ascend", 1)'),
        ('device_target="Davinci"', 'use ms.set_device("Ascend")'),
        ("device_id=n", 'use ms.set_device(ms.get_context("device_target"), n)'),
        ('deterministic="ON"', "use ms.set_deterministic(True)"),
        (
            "deterministic=d",
            'for "ON" use ms.set_deterministic(True); for "OFF" use ms.set_deterministic(False)',
        ),
        ("enable_graph_kernel=False", "remove it, since that is the default"),
        ("enable_graph_kernel=True", 'use jit_config={"jit_level": "O1"}, if the target is Ascend'),
        ("save_graphs=True", 'use os.environ["MS_DEV_SAVE_GRAPHS"] = "2", if it comes before the first'),
        ("save_graphs=args.save", "for False leave it out; for True set MS_DEV_SAVE_GRAPHS=2"),
        ("runtime_num_threads=n", "use ms.device_context.cpu.op_tuning.threads_num(n), if n is not 0"),
        (
            'ascend_config={"precision_mode": "force_fp16"}',
            'use ms.device_context.ascend.op_precision.precision_mode("force_fp16"), if the target is Ascend',
        ),
        ("ascend_config=options", "use a setter for each of its keys, such as"),
    ],
)
def test_the_new_form_is_spelt_out(project, arguments, advice):
    note = project.notes(f"ms.set_context({arguments})")[0]
    assert note["fix"].startswith(advice)
    assert msconform("check", "train.py", "--profile", "2.7", "--strict").code == 1


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        ('set_auto_parallel_context(parallel_mode="data_parallel")', "AutoParallel refuses this mode"),
        ("set_auto_parallel_context(parallel_mode=ms.ParallelMode.DATA_PARALLEL)", "refuses this mode"),
        ("set_auto_parallel_context(gradients_mean=True)", "does not warn"),
        ('set_context(jit_config={"jit_level": "O2"})', "jit refuses O2"),
        (
            'set_context(jit_config={"jit_level": "O1"})',
            "for one function only",
        ),  # as other advice suggests it
        ("set_context(check_bprop=True)", "it has no replacement"),
        ("set_context(check_bprop=wanted)", "it has no replacement"),
        ("set_context(runtime_num_threads=0)", "refuses 0"),
        ('set_device("GPU"); ms.set_context(enable_graph_kernel=True)', "does not replace it on GPU"),
        ('set_device("GPU"); ms.set_context(op_timeout=5)', "does not replace it on GPU"),
        (
            "set_context(device_id=n); ms.communication.init()",
            "init() on line 2 gives each rank its own card",
        ),
    ],
)
def test_what_has_no_replacement_is_kept_and_passes_strict(project, call, reason):
    (note,) = project.notes(f"ms.{call}")
    assert note["fix"].startswith("keep it: ")
    assert reason in note["fix"]
    assert msconform("check", "train.py", "--profile", "2.7", "--strict").code == 0


def test_two_calls_for_one_device_get_one_new_call(project):
    notes = project.notes('ms.set_context(device_target="GPU")\nms.set_context(device_id=1)')
    assert [note["fix"] for note in notes] == [
        f'use ms.set_device("GPU", 1), one call for this and line {other}' for other in (3, 2)
    ]


def test_a_release_that_lacks_the_new_form_keeps_the_key(project):
    (note,) = project.notes('ms.set_context(device_target="CPU")', "--profile", "2.4,2.7")
    assert note["fix"] == "keep it while you support 2.4, where set_device does not replace it"
    assert note["advisory"]


def test_the_branch_for_old_releases_keeps_the_key(project):
    code = 'if not hasattr(ms, "set_device"):\n    ms.set_context(device_target="CPU")'
    (note,) = project.notes(code)
    assert (note["fix"], note["advisory"]) == ("keep it if this branch is for releases before 2.5.0", True)


def test_a_refused_value_is_not_copied_into_the_advice(project):
    assert [note["fix"] for note in project.notes('ms.set_context(device_target="cpu")')] == [
        "use set_device"
    ]


def test_a_config_is_told_what_its_code_should_call(project):
    project.write("run.yaml", "context:\n  mode: 0\n  device_target: GPU\n  save_graphs: false\n")
    assert [(each["fix"], each.get("fixable")) for each in project.check("run.yaml")["findings"]] == [
        ('use ms.set_device("GPU") in the code that applies this file', None),
        ("remove it, since that is the default", None),
    ]


def test_in_a_folder_the_other_files_are_read_only_for_a_fix(project):
    project.notes('ms.set_context(device_target="CPU")')
    note, hint, _ = msconform("check", ".", "--profile", "2.7").out.splitlines()
    assert note.endswith("does not choose a device or use MindSpore first [deprecated]")
    assert hint == "--diff shows what --fix can do"
    assert project.check(".", "--fix")["summary"]["fixed"] == {"safe": 1, "unsafe": 0, "files": 1}
