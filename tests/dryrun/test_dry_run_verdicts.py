"""Exit code 0 means that each setting which the job could reach was tried with real values."""

import pytest
from tests.support import msconform

ON_2_7 = "--profile", "2.7", "--device", "CPU"


@pytest.mark.parametrize(
    "branch",
    [
        "if cfg.d:\n    if cfg.t == 'Ascend':\n        ms.set_context(mode=7)",
        "if cfg.get('m') is None:\n    ms.set_context(mode=7)",
        "if isinstance(cfg.m, str):\n    ms.set_context(mode=7)",
        "if 'm' not in cfg:\n    ms.set_context(mode=7)",
        "def late():\n    ms.set_context(mode=7)\nwanted = cfg.t == 'Ascend'\nif wanted:\n    late()",
        "def late():\n    if cfg.t != 'Ascend':\n        return\n    ms.set_context(mode=7)\nlate()",
        "cfg.t == 'Ascend' and ms.set_context(mode=7)",
        "ms.set_context(max_call_depth=9, **cfg.context)",
        "ms.set_context(**{key: cfg[key] for key in ('mode',) if key in cfg})",
        "keys = {'max_call_depth': 9}\nif cfg.t == 'A':\n    keys['mode'] = 7\nms.set_context(**keys)",
        "options = {}\nif cfg.t == 'Ascend':\n    options.update(mode=7)\nms.set_context(**options)",
        "j = {'infer_boost': 'on'}\nif cfg.t == 1:\n    j['jit_level'] = 'O9'\nms.set_context(jit_config=j)",
        "options = {}\nif cfg.t == 'Ascend':\n    options['mdoe'] = 1\nms.set_context(**options)",
    ],
)
def test_a_branch_on_a_missing_package_is_no_pass(dry_run, branch):
    run = dry_run(
        "\nfrom absent_dict import EasyDict\ncfg = EasyDict(d=True, t='Ascend')\nms.set_context(mode=0)\n"
        + branch
    )
    assert (run.code, "install absent_dict" in run["no_verdict"]) == (2, True)


def test_one_real_value_among_placeholders_is_no_pass(dry_run):
    run = dry_run("""
        from absent_config import cfg
        ms.set_context(mode=0, device_target=cfg.target, device_id=cfg.card)
    """)
    assert run["summary"] == {"checked": 1, "unchecked": 2, "refused": 0, "exit_code": 2}


def test_a_placeholder_with_no_say_in_a_setting_spoils_nothing(dry_run):
    run = dry_run("""
        import absent_tracker
        if absent_tracker.run is None or absent_tracker.offline():
            print("not tracking")
        ms.set_context(mode=0)
        for name in absent_tracker.metrics():
            print(name)
    """)
    assert (run.code, run["missing"]) == (0, ["absent_tracker"])


@pytest.mark.parametrize(
    ("use", "code"),
    [
        ("(ms.Tensor([1.0]) + 1).asnumpy()", 1),
        ("ms.ops.softmax(ms.Tensor([1.0]))", 1),
        ("ms.mint.zeros(2)", 1),
        ("ms.Tensor([1.0]).sum()", 1),
        ("ms.nn.ReLU()(ms.Tensor([1.0]))", 1),
        ("ms.Tensor([1.0]).asnumpy()", 0),
        ("ms.set_seed(1)", 0),
        ("ms.ops.partial(print, 1)", 0),
        ("@ms.ops.constexpr(reuse_result=True)\ndef size(x: ms.Tensor | None): pass", 0),
        ("import mindcv; mindcv.create_model('a')", 2),
        ("ms.scipy.linalg.inv(ms.Tensor([[1.0]]))", 2),
    ],
)
def test_an_operator_makes_set_device_too_late(dry_run, use, code):
    assert dry_run(f"\n{use}\nms.set_device('CPU')", *ON_2_7).code == code


@pytest.mark.parametrize(
    ("ending", "code"),
    [
        ("int(os.getenv('RANK_SIZE'))", 2),
        ("os.environ['RANK_TABLE_FILE']", 2),
        ("raise SystemExit(3)", 2),
        ("open('data/train.csv')", 0),
        ("os.listdir('data')", 0),
    ],
)
def test_only_missing_data_excuses_an_error_after_the_last_setting(dry_run, ending, code):
    run = dry_run(f"\nimport os\nms.set_context(mode=0)\n{ending}")
    assert (run.code, run.stop) == (code, ("error", 4))


def test_a_fallback_to_the_cpu_passes_and_is_said_to_be_caught(dry_run):
    script = """
        try:
            ms.set_context(device_target="GPU")
        except Exception:
            ms.set_context(device_target="CPU")
    """
    run = dry_run(script, *ON_2_7)
    assert (run.code, [(each["line"], each["caught"]) for each in run["refusals"]]) == (0, [(3, True)])
    assert "1 refusal caught by the script" in msconform("dry-run", *ON_2_7, "train.py").out


@pytest.mark.parametrize("handler", ["print(error)", "raise SystemExit(1)", "raise RuntimeError from error"])
def test_a_handler_around_the_whole_job_rescues_nothing(dry_run, handler):
    run = dry_run(f"""
        try:
            ms.set_context(mode=7)
            ms.train.Model(None).train(1, None)
        except Exception as error:
            {handler}
    """)
    assert (run.code, run.lines("refusals")) == (1, [3])


def test_the_group_and_the_log_are_simulated(dry_run):
    script = """
        from mindspore import log
        from mindspore.communication import get_local_rank_size, init
        from mindspore.communication._comm_helper import GlobalComm
        assert GlobalComm.INITED is False
        init()
        assert GlobalComm.INITED is True
        log.warning("started")
        ms.set_context(max_call_depth=100 + int(log.get_level()))
        ms.set_auto_parallel_context(device_num=get_local_rank_size())
    """
    run = dry_run(script, "--ranks", "4")
    assert (run.code, list(run.settings().values())) == (0, ["102", "4"])


@pytest.mark.parametrize("call", ["set_parallel_mode('nonsense')", "set_device_num(0)"])
def test_a_setter_of_the_private_context_is_never_taken_on_trust(dry_run, call):
    run = dry_run(f"""
        from mindspore.parallel._auto_parallel_context import auto_parallel_context
        ms.set_context(mode=0)
        auto_parallel_context().{call}
    """)
    assert run.code != 0
    assert [*run.lines("refusals"), *run.lines("settings")[1:]] == [4]


@pytest.mark.parametrize(
    ("call", "code"), [("set_context(mode=0)", 0), ("set_context(mode=7)", 1), ("set_device('CPU')", 2)]
)
def test_with_several_possible_releases_the_verdict_is_what_they_share(
    dry_run, workspace, installed, call, code
):
    installed(None)
    workspace("requirements.txt", "mindspore>=2.4.10,<2.7\n")
    run = dry_run(f"\nms.{call}")
    assert run.code == code
    if code == 2:
        assert "is refused on 2.4.10; choose with --profile" in run["no_verdict"]
    else:
        assert run["tried"] == dict.fromkeys(["2.4.10", "2.5", "2.6"], code)


def test_the_installed_release_is_simulated(dry_run, installed):
    installed("2.7.2")
    run = dry_run("\nms.set_device('CPU')")
    assert (run.code, run["tried"]) == (0, {"2.7": 0})


@pytest.mark.parametrize(
    ("keys", "code"),
    [("jit_syntax_level=0", 0), ("jit_syntax_level=7", 2), ("jit_syntax_level=level", 2), ("device_id=1", 2)],
)
def test_a_setting_in_a_registry_must_be_safe_or_tried(dry_run, keys, code):
    run = dry_run(f"""
        NETS = {{}}
        def register(build):
            NETS[build.__name__] = build
        @register
        def big(level):
            ms.set_context({keys})
        ms.set_context(mode=0)
        NETS[open("name.txt").read()](0)
    """)
    assert (run.code, run.lines("unreached")) == (code, [7] if code else [])


@pytest.mark.parametrize(
    ("call", "code"), [("mindformers.build_context({})", 2), ("mindcv.create_model('a')", 0)]
)
def test_a_missing_library_on_top_of_mindspore_may_make_settings(dry_run, call, code):
    run = dry_run(f"\nimport absent_logger, mindcv, mindformers\nms.set_context(mode=0)\n{call}")
    assert run.code == code
    assert code == 0 or run["no_verdict"].endswith("; install mindformers")


@pytest.mark.parametrize(("handler", "code"), [("level = 'o1'", 2), ("print('starting afresh')", 0)])
def test_that_a_placeholder_raises_no_error_is_a_guess(dry_run, handler, code):
    run = dry_run(f"""
        level = "O0"
        try:
            ms.load_checkpoint("last.ckpt")
        except ValueError:
            {handler}
        ms.set_context(jit_config={{"jit_level": level}})
    """)
    assert run.code == code


def test_a_fallback_that_reads_the_message_gets_no_verdict(dry_run):
    script = """
        try:
            ms.set_context(device_target="GPU")
        except RuntimeError as error:
            if "some words" not in str(error):
                raise
    """
    run = dry_run(script, *ON_2_7)
    assert (run.code, "wording" in run["no_verdict"]) == (2, True)


@pytest.mark.parametrize(("ending", "code"), [("raise SystemExit(problems)", 2), ("print(problems)", 0)])
def test_a_refusal_that_is_noted_may_end_the_job_later(dry_run, ending, code):
    run = dry_run(f"""
        problems = []
        ms.set_context(mode=0)
        try:
            ms.set_context(deterministic="on")
        except ValueError as error:
            problems.append(error)
        for row in ms.dataset.NumpySlicesDataset([1]):
            pass
        if problems:
            {ending}
    """)
    assert run.code == code


def test_a_refusal_in_a_background_thread_does_not_end_the_job(dry_run):
    run = dry_run("""
        import threading
        ms.set_context(mode=0)
        helper = threading.Thread(target=lambda: ms.set_context(mode=7), daemon=True)
        helper.start()
        helper.join()
    """)
    assert (run.code, [each["caught"] for each in run["refusals"]]) == (0, [True])


@pytest.mark.parametrize(("device", "code"), [("CPU", 2), ("GPU", 0)])
def test_the_machine_has_only_its_own_device(dry_run, device, code):
    script = """
        import argparse
        parser = argparse.ArgumentParser()
        parser.add_argument("--backend", default="GPU")
        args = parser.parse_args()
        ms.set_context(mode=0)
        if not ms.hal.is_available(args.backend):
            raise RuntimeError(f"no {args.backend}")
    """
    assert dry_run(script, "--device", device).code == code


@pytest.mark.parametrize(("program", "code"), [("['python', 'stage.py']", 2), ("['npu-smi', 'info']", 0)])
def test_a_script_that_starts_another_is_no_pass(dry_run, program, code):
    run = dry_run(f"\nimport subprocess\nms.set_context(mode=0)\nsubprocess.run({program})")
    assert (run.code, run.stop) == (code, ("blocked", 4))


@pytest.mark.parametrize("function", ["pydoc.locate('mindspore.' + name)", "getattr(ms, name)"])
def test_a_setter_that_a_config_names_is_waited_for(dry_run, workspace, function):
    workspace("name.txt", "set_context")
    run = dry_run(f"""
        import pydoc
        name = open("name.txt").read()
        ms.set_context(mode=0)
        for row in ms.dataset.NumpySlicesDataset([1]):
            pass
        {function}(mode=7)
    """)
    assert (run.code, run.lines("refusals")) == (1, [7])


def test_a_setting_inside_a_network_is_not_reached(dry_run):
    run = dry_run("""
        class Head(ms.nn.Cell):
            def construct(self, x):
                ms.set_context(deterministic=True)
        ms.set_context(mode=1)
        ms.nn.SequentialCell(Head())(ms.Tensor(1))
    """)
    assert (run.code, run.lines("unreached")) == (2, [4])


@pytest.mark.parametrize(("required", "code"), [("numpy", 0), ("absent-cloud>=1", 2)])
def test_an_import_is_optional_if_a_caller_expects_it_to_fail_and_nothing_requires_it(
    dry_run, workspace, required, code
):
    workspace("requirements.txt", required)
    run = dry_run("""
        def in_the_cloud():
            import absent_cloud
            return absent_cloud.mode()
        try:
            mode = in_the_cloud()
        except ImportError:
            mode = 0
        ms.set_context(mode=mode)
    """)
    assert run.code == code
