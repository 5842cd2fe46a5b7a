"""Names of the API, and values that are known through a constant, a conditional or only by their type."""

import pytest
from tests.check.in_memory import errors, findings, verdicts


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("ms.set_context(mode=ms.GRAPH)", "mindspore has no GRAPH; did you mean GRAPH_MODE?"),
        ("ms.set_parallel_context(device_num=8)", "did you mean set_auto_parallel_context?"),
        ("mode = ms.context.PYNATIVE", "did you mean PYNATIVE_MODE?"),
        ("ms.runtime.set_memroy(max_size='9GB')", "did you mean set_memory?"),
        ("from mindspore import context\ncontext.set_device('CPU')", "did you mean mindspore.set_device?"),
        ("import mindspore.context as c\ndef f():\n  c.set_contex(mode=0)", "did you mean set_context?"),
        ("def f():\n  from mindspore import context as c\n  mode = c.GRAPH", "did you mean GRAPH_MODE?"),
        ("import mindspore as m\nm.set_contxt(mode=0)", "did you mean set_context?"),
        ("from mindspore.context import set_device\nset_device('CPU')", "did you mean mindspore.set_device?"),
        ("ms.set_context(debug_level=ms.DEBUG)", "did you mean mindspore.context.DEBUG?"),
        ("ms.get_jit_config()", "did you mean mindspore.context.get_jit_config?"),
        ("from mindspore import get_jit_config", "did you mean mindspore.context.get_jit_config?"),
        ("from mindspore import ParallelMode as P\nP.DATA_PARALEL", "ParallelMode has no DATA_PARALEL"),
        ("ms.device_context.gpu.op_precision.conv_fprop_algo('fft')", "mindspore.device_context.gpu"),
        ("ms.device_context.npu.op_precision.precision_mode('x')", "device_context has no npu"),
    ],
)
def test_a_name_that_the_api_lacks(write, check, code, words):
    write("src/a.py", f"import mindspore as ms\n{code}\n")
    (error,) = check("src", "--profile", "2.7").errors
    assert words in error


@pytest.mark.parametrize(
    "code",
    [
        "ms.set_seed(1), ms.float32, ms.nn.GELU, ms.Tensor, ms.set_dump, ms.context.os",
        "ms.runtime.synchronize(), ms.parallel.whatever, ms.ParallelMode.MODE_LIST, ms.context.DEBUG",
        "ms.PATCHED = 1\nprint(ms.PATCHED)",
        "if hasattr(ms, 'FUTURE'):\n  ms.FUTURE",
        "try:\n  from mindspore.context import set_fl_context\nexcept ImportError:\n  pass",
    ],
)
def test_other_names_are_no_errors(code):
    assert errors(code, "2.7") == []


def test_a_constant_of_another_release():
    assert verdicts("level = ms.LAX", "2.0") == ["2 error other-release"]
    assert verdicts("level = ms.LAX", "2.4") == []


@pytest.mark.parametrize(
    ("value", "advice"),
    [
        ("0", "write mode=0"),
        ("ms.PYNATIVE_MODE", "write mode=ms.PYNATIVE_MODE"),
        ("'CPU'", "write device_target='CPU'"),
    ],
)
def test_a_positional_value_gets_its_key(value, advice):
    assert [each.advice for each in errors(f"ms.set_context({value})", "2.4")] == [advice]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (
            "ms.set_device('Ascend', os.getenv('DEVICE_ID', 0))",
            "whenever DEVICE_ID is set; wrap it in int(...)",
        ),
        ("ms.set_context(device_id=os.environ.get('DEVICE_ID', '0'))", "wrap it in int(...)"),
        ("card = os.environ['DEVICE_ID']\nif card:\n  ms.set_context(device_id=card)", "wrap it in int(...)"),
        ("ms.set_device('Ascend', os.getenv('DEVICE_ID') or 0)", "wrap it in int(...)"),
        ("ms.set_context(deterministic=a == b)", "this is a bool"),
        ("ms.set_context(jit_config={'jit_level', 'O1'})", "this is a set"),
        ("import sys\nms.set_context(device_id=sys.argv[1])", "wrap it in int(...)"),
        ("ms.set_context(device_id=f'{rank}')", "this is a str"),
        ("ms.set_context(max_device_memory=int(size))", "must be a str, but this is an int"),
        ("ms.set_context(deterministic=not fast)", 'use one of "OFF", "ON"'),
        ("ms.set_context(jit_config={'jit_level': int(level)})", 'use one of "O0"'),
        ("ms.set_auto_parallel_context(device_num=len(cards) / 2)", "this is a float"),
        (
            "TARGET = 'gpu'\ndef f():\n  ms.set_context(device_target=TARGET)",
            '(from line 2); did you mean "GPU"',
        ),
        ("A, B = 0, 7\nC = B\nms.set_context(device_id=A, mode=C)", "mode cannot be 7"),
        ("N = 58\nms.set_context(max_device_memory=f'{N}G')", 'cannot be "58G"'),
        ("KEYS = {'mdoe': 0}\nms.set_context(**KEYS)", "did you mean mode?"),
        ("ms.set_context(device_target='Ascend' if a else 'GPU' if b else 'cpu')", 'cannot be "cpu"'),
        ("JIT = {'level': 'O1'} if a else {}\nms.set_context(jit_config=JIT)", "has no key level"),
        ("ms.set_context(device_target=os.getenv('TARGET', 'npu'))", 'cannot be "npu"'),
        ("def f(target):\n  ms.set_context(device_target=target)\nf('CPU')\nf('NPU')", "(from line 5)"),
    ],
)
def test_a_value_that_is_certainly_wrong(code, words):
    (error,) = errors(code, "2.7")
    assert words in f"{error.cause}; {error.advice}"


@pytest.mark.parametrize(
    "code",
    [
        "ms.set_device(os.getenv('TARGET', 'Ascend'), int(os.getenv('DEVICE_ID', '0')))",
        "ms.set_context(max_device_memory=f'{size}GB', save_graphs_path=os.getenv('OUT'), device_id=int(x))",
        "ms.set_context(max_device_memory=str(size) + 'GB', device_target=str(target).upper())",
        "p.add_argument('--target', default='Auto')\nms.set_context(device_target=args.target)",
        "TARGET = 'Auto'\nTARGET = pick()\nms.set_context(device_target=TARGET)",
        "TARGET = 'Auto'\nif TARGET != 'Auto':\n  ms.set_context(device_target=TARGET)",
        "TARGET = 'Auto'\nms.set_context(device_target='CPU' if TARGET == 'Auto' else TARGET)",
        "TARGET = 'Auto'\ndef pick():\n  global TARGET\n  TARGET = x\nms.set_context(device_target=TARGET)",
        "TARGET = 'Auto'\nfrom config import *\nms.set_context(device_target=TARGET)",
        "TARGET = 'Auto'\nif (TARGET := pick()): pass\nms.set_context(device_target=TARGET)",
        "TARGET = None\ndef f():\n  ms.set_context(device_target=TARGET)",
        "card = 5000\ncard %= 8\nms.set_context(device_id=card)",
        "card = 1 if many else 'none'\nif many:\n  ms.set_context(device_id=card)",
        "card = os.getenv('DEVICE_ID', 0)\nif isinstance(card, int):\n  ms.set_context(device_id=card)",
        "KEYS = {'seed': 1}\nKEYS.pop('seed')\nms.set_context(**KEYS)",
        "def f(keys):\n  del keys['seed']\n  ms.set_context(**keys)\nf({'seed': 1})",
        "def f(many=False, n='all'):\n  if many:\n    ms.set_auto_parallel_context(device_num=n)\nf()",
        "def f(target):\n  target = target.upper()\n  ms.set_context(device_target=target)\nf('cpu')",
        "def f(target='Auto'):\n  ms.set_context(device_target=target)\nf(**given)",
        "def int(x): ...\nms.set_context(max_device_memory=int(size))",
        "ms.set_context(jit_config={'jit_level': 'O0' if a else 'O2', 'infer_boost': 'on' if a else 'off'})",
        "a = b\nb = a\nms.set_context(mode=a)",
    ],
)
def test_a_value_that_may_be_right(code):
    assert verdicts(code, "2.7") == []


@pytest.mark.parametrize(
    ("code", "checked", "unchecked"),
    [
        ("ms.set_context(mode=0 if a else 1, device_id=int(x))", 1, 1),
        ("def f(i):\n  ms.set_context(device_id=i, mode=0)\nf(1)\nf(x)", 1, 1),
        ("ms.set_context(mode=7, device_id=0)\nms = 1000", 0, 2),
        ("from mindspore import *\nfrom mindformers import *\nset_context(run_mode='train')", 0, 1),
        ("if old:\n  from other import context\ncontext.reset_auto_parallel_context()", 0, 1),
        ("configure = functools.partial(ms.set_context, mode=7)", 0, 1),
        ("configure = ms.set_context\nconfigure(mode=0)", 1, 0),
        ("with pytest.raises(ValueError):\n  ms.set_context(mode=7)", 0, 1),
    ],
)
def test_what_is_not_judged_is_counted_and_can_be_listed(script, code, checked, unchecked):
    outcome = script(code, "--show-unchecked", "--strict")
    assert (outcome.summary["checked"], outcome.summary["unchecked"]) == (checked, unchecked)
    assert (outcome.code, bool(outcome.notes)) == (0, bool(unchecked))


def test_spans_hold_exactly_the_users_text():
    code = "名 = '字'; ms.set_context(jit_config={'jit_level':\n  'o1'}, mdoe=0)"
    lines = ["", "", *code.split("\n")]
    spans = sorted(each.span for each in findings(code, "2.4"))
    assert [lines[each.line][each.column - 1 : each.end_column - 1] for each in spans] == ["'o1'", "mdoe"]
