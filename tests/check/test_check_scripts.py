import pytest


def test_a_key_of_a_later_release_names_the_first_that_has_it(script):
    outcome = script('ms.set_context(jit_config={"jit_level": "O2"})', "--profile", "2.2")
    assert outcome.errors == [
        "2:16 set_context has no key jit_config; it was added in 2.3.0; upgrade, or remove it"
    ]
    assert outcome.code == 1


def test_a_removed_key_names_the_release_and_the_replacement(script):
    (error,) = script("ms.set_context(precompile_only=True)", "--profile", "2.10").errors
    assert "it was removed in 2.10.0; use MS_DEV_PRECOMPILE_ONLY" in error


def test_a_typo_is_found_beside_a_dynamic_argument(script):
    outcome = script("context.set_auto_parallel_context(device_num=n, radients_mean=True)")
    assert outcome.errors == [
        "2:49 set_auto_parallel_context has no key radients_mean; did you mean gradients_mean?"
    ]
    assert (outcome.summary["checked"], outcome.summary["unchecked"]) == (1, 1)


def test_a_deprecation_fails_only_when_strict(script):
    code = "ms.set_context(max_call_depth=2000)"
    outcome = script(code, "--profile", "2.7")
    assert (outcome.code, outcome.notes) == (
        0,
        ["2:16 max_call_depth is deprecated; use ms.set_recursion_limit(2000)"],
    )
    assert script(code, "--profile", "2.7", "--strict").code == 1
    assert script(code, "--profile", "2.4", "--strict").code == 0


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("ms.set_context(0)", "set_context takes keywords only"),
        ("ms.set_context(device_id='4')", 'must be an int, not the str "4"; write 4, without quotes'),
        ("ms.set_context(device_id=-1)", "must be at least 0, not -1"),
        ("ms.set_context(mode=ms.LAX)", "mode cannot be 2; use one of 0, 1"),
        ("ms.set_context(device_target='ascend')", 'did you mean "Ascend"?'),
        ("ms.set_context(max_device_memory='58G')", 'a size is a number and "GB"'),
        ("ms.set_context(jit_config=dict(jit_level='02'))", 'did you mean "O2"?'),
        ("ms.set_context(**{'mode': 3})", "mode cannot be 3"),
        ("ms.set_context(mode=3, **rest)", "mode cannot be 3"),
        ("ms.set_context(precision_mode='force_fp16')", "it belongs in ascend_config"),
        ("ms.set_context(device_num=8)", "it belongs in set_auto_parallel_context"),
        ("ms.set_context(jit_config={'jit_level': x, 'boost': 1})", "jit_config has no key boost"),
        (
            "ms.set_context(jit_config={'jit_level': 'O1', 'infer_boost': 'on'}, mode=m)",
            'needs jit_level "O0"',
        ),
        (
            "ms.set_context(ascend_config={'jit_compile': x, 'precision_mode': 'fp16'})",
            "precision_mode cannot",
        ),
        ("ms.set_context(device_id=[x])", "must be an int"),
        ("ms.set_auto_parallel_context(all_reduce_fusion_config=[9, 3])", "strictly ascend"),
        ("ms.set_auto_parallel_context(all_reduce_fusion_config=[x, '3'])", "all_reduce_fusion_config[1]"),
        (
            "ms.set_auto_parallel_context(pipeline_config={'pipeline_interleave': x})",
            "needs pipeline_scheduler",
        ),
        ("ms.set_auto_parallel_context(search_mode=ms.ParallelMode.AUTO_PARALLEL)", '"auto_parallel"'),
        ("ms.set_device('Ascend')", "there is no set_device; it was added in 2.5"),
        ("ms.get_context('device_taget')", "did you mean device_target?"),
        ("ms.get_context('device_num')", "read it with get_auto_parallel_context"),
    ],
)
def test_mistakes(script, code, words):
    (error,) = script(code).errors
    assert words in error


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("ms.set_device('NPU', n)", 'device_target cannot be "NPU"'),
        ("ms.set_device(device_id=1)", "set_device needs device_target"),
        ("ms.set_device('CPU', 0, 1)", "takes at most 2 arguments"),
        ("ms.set_device('CPU', device_target='CPU')", "gets device_target twice"),
        ("ms.runtime.set_memory(max_size='58G')", "max_size cannot be"),
        ("ms.device_context.ascend.op_precision.precision_mode('fp16')", 'cannot be "fp16"'),
        ("ms.get_context('memory_offload')", "it was removed in 2.7"),
        ("ms.runtime.set_kernel_launch_group(3, 8)", "no multiple of thread_num"),
        ("ms.set_auto_parallel_context(dataset_strategy=[[1]])", "write tuples"),
        ("ms.set_auto_parallel_context(all_reduce_fusion_config=(1, 2))", "write [1, 2]"),
        ("ms.get_auto_parallel_context('device_nun')", 'did you mean "device_num"?'),
        ("ms.parallel.set_algo_parameters(fully_use_device=True)", "did you mean fully_use_devices?"),
        ("ms.set_context(exec_order='gpto')", "it is accepted in 2.4"),
    ],
)
def test_mistakes_in_a_later_release(script, code, words):
    (error,) = script(code, "--profile", "2.7").errors
    assert words in error


@pytest.mark.parametrize(
    "code",
    [
        "if a:\n  ms.set_context(device_id=0)\nelse:\n  ms.set_context(device_id=1)",
        "ms.set_context(max_device_memory='58GB')",
        "ms.set_context(*args, **kwargs)",
        "ms.set_context(mode=args.mode, device_target=f'{x}', device_id=int(os.getenv('ID')))",
        "ms.set_context(jit_config={'jit_level': level, 'infer_boost': 'on'})",
        "ms.set_context(jit_config={'jit_level': 'O9', **overrides})",
        "ms.set_context(jit_config={key: 1})",
        "ms.set_auto_parallel_context(pipeline_config={**rest})",
        "ms.set_auto_parallel_context(comm_fusion={'allreduce': {'mode': m, 'config': [1, 2]}})",
        "ms.set_auto_parallel_context(comm_fusion={'allreduce': {'mode': 'size', 'config': c}})",
        "ms.set_auto_parallel_context(all_reduce_fusion_config=[a, b], dataset_strategy=((n, 1), shape))",
        "ms.get_context('enable_ge'), ms.get_context('_mode'), ms.get_context(key)",
        "ms.get_context('jit_level')",
        "with pytest.raises(ValueError):\n  ms.set_context(mode=7)",
        "text = 'ms.set_context(mode=7)'  # ms.set_context(mode=7)",
        "x = " + " + ".join(["1"] * 900),
    ],
    ids=lambda code: code[:70],
)
def test_no_alarm(script, code):
    outcome = script(f"{code}\nms.set_context(check_bprop=True)", "--strict")
    assert (outcome.code, outcome.document["findings"]) == (0, [])


@pytest.mark.parametrize(
    ("imports", "function"),
    [
        ("from mindspore import context", "context.set_context"),
        ("from mindspore import context as ctx", "ctx.set_context"),
        ("import mindspore", "mindspore.set_context"),
        ("import mindspore.nn", "mindspore.context.set_context"),
        ("import mindspore as ms", "ms.context.set_context"),
        ("import mindspore.context as context", "context.set_context"),
        ("from mindspore import set_context", "set_context"),
        ("from mindspore.context import set_context as configure", "configure"),
        ("from mindspore.train.serialization import context", "context.set_context"),
        ("from mindspore.dataset import context\nfrom mindspore import context", "context.set_context"),
        ("from os import *\nfrom mindspore import *\nfrom mindspore.nn import *", "set_context"),
        ("import mindspore as ms\nctx = ms.context", "ctx.set_context"),
        ("try:\n  import mindspore as ms\nexcept ImportError:\n  ms = None", "ms.set_context"),
        ("def load():\n  global ms\n  import mindspore as ms", "ms.set_context"),
        ("from mindspore import context\nclass A:\n  context = 1", "context.set_context"),
        ("from mindspore import context\nnames = [context for context in x]", "context.set_context"),
    ],
)
def test_import_spellings(write, check, imports, function):
    write("src/a.py", f"{imports}\ndef main():\n  {function}(mode=7)\n")
    assert len(check("src").errors) == 1


@pytest.mark.parametrize(
    "code",
    [
        "from mindformers import set_context\nset_context(run_mode='train')",
        "from .mindspore import set_context\nset_context(mode=7)",
        "import mindspore_lite as lite\nlite.set_context(mode=7)",
        "def set_context(**keys): ...\nset_context(mode=7)",
        "def f(context):\n  context.set_context(mode=7)",
        "f = lambda context: context.set_context(mode=7)",
        "def f():\n  context = Other()\n  context.set_context(mode=7)",
        "def f():\n  from other import context\n  context.set_context(mode=7)",
        "with other() as context:\n  context.set_context(mode=7)",
        "[context.set_context(mode=7) for context in others]",
        "self.context.set_context(mode=7)",
        "if old:\n  from other import context\ncontext.set_context(mode=7)",
        "from mindspore import *\nfrom mindformers import *\nset_context(run_mode='train')",
        "a = b\nb = a\na.set_context(mode=7)",
        "ms.hal.set_device(7)",
    ],
)
def test_a_function_that_only_shares_the_name(script, code):
    outcome = script(code)
    assert (outcome.errors, outcome.summary["checked"]) == ([], 0)


NEW_KEY = "ms.set_context(jit_config={})"


@pytest.mark.parametrize(
    "code",
    [
        f"if ms.__version__ >= '2.3':\n  {NEW_KEY}",
        f"if is_version_le('2.2'):\n  pass\nelse:\n  {NEW_KEY}",
        f"NEW = parse(ms.__version__) > OLD\nif NEW:\n  {NEW_KEY}",
        f"def recent():\n  return ms.__version__ > '2.3'\nif recent():\n  {NEW_KEY}",
        f"from tools.version_control import valid\nif valid():\n  {NEW_KEY}",
        f"def f():\n  if MS_VERSION < 23:\n    return\n  {NEW_KEY}",
        f"version > 2 and {NEW_KEY}",
        f"try:\n  {NEW_KEY}\nexcept (KeyError, ValueError):\n  pass",
        f"try:\n  {NEW_KEY}\nexcept:\n  pass",
        f"with contextlib.suppress(Exception):\n  {NEW_KEY}",
        "if hasattr(ms, 'set_device'):\n  ms.set_device('CPU')",
        "try:\n  ms.set_device('CPU')\nexcept AttributeError:\n  pass",
        "try:\n  from mindspore import set_device as f\nexcept ImportError:\n  f = None\nf('CPU')",
    ],
)
def test_another_releases_key_is_a_note_under_a_guard(script, code):
    outcome = script(code, "--profile", "2.2")
    assert (outcome.code, len(outcome.notes)) == (0, 1)


@pytest.mark.parametrize(
    "code",
    [
        f"if args.conversion:\n  {NEW_KEY}",
        f"if ms.__version__ >= '2.3':\n  pass\n{NEW_KEY}",
        f"try:\n  {NEW_KEY}\nexcept KeyError:\n  pass",
        f"try:\n  {NEW_KEY}\nexcept ValueError:\n  raise",
        f"try:\n  {NEW_KEY}\nfinally:\n  pass",
        f"try:\n  def later():\n    {NEW_KEY}\nexcept ValueError:\n  pass",
        "try:\n  ms.set_context(mdoe=0)\nexcept ValueError:\n  pass",
        "if ms.__version__ >= '2.3':\n  ms.set_context(mode=7)",
    ],
)
def test_what_a_guard_does_not_excuse(script, code):
    assert len(script(code, "--profile", "2.2").errors) == 1


@pytest.mark.parametrize(
    ("target", "options", "errors", "notes"),
    [
        ("", [], 1, 0),
        ("", ["--device", "ascend"], 1, 0),
        ("", ["--device", "GPU"], 0, 1),
        ("device_target=x", ["--device", "GPU"], 0, 1),
        ("device_target='CPU'", ["--device", "Ascend"], 0, 1),
        ("device_target='Davinci'", ["--device", "GPU"], 1, 0),
    ],
)
def test_the_target_decides_whether_a_devices_key_is_judged(script, target, options, errors, notes):
    outcome = script(f"ms.set_context(ascend_config={{'precision_mode': 'x'}}, {target})", *options)
    assert (len(outcome.errors), len(outcome.notes)) == (errors, notes)


def test_a_skipped_key_still_needs_its_type(script):
    (error,) = script("ms.set_context(max_device_memory=58)", "--device", "CPU").errors
    assert "must be a str" in error


def test_columns_count_characters(script):
    assert script("名 = '字'; ms.set_context(mode=7)").errors[0].startswith("2:30 ")


def test_a_script_is_never_run(script, tmp_path):
    assert script("open('ran', 'w')\nms.set_context(save_graphs_path='graphs')").code == 0
    assert [path.name for path in tmp_path.iterdir()] == ["train.py"]
