"""Calls that are wrong only after others, on the paths through a script."""

import re

import pytest
from tests.check.in_memory import errors, findings, verdicts

ONCE = "ms.set_deterministic(True)"
SEMI = "ms.set_auto_parallel_context(parallel_mode='semi_auto_parallel')"


def ids(value):
    return str(value).replace(ONCE, "X")[:70]


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("X\nX", 3),
        ("X; X", 2),
        ("def f(on):\n  if on:\n    X\nf(True)\nX", 6),
        ("X\nif a:\n  X", 4),
        ("if a:\n  X\nelse:\n  X\nX", 6),
        ("if a:\n  X\nelse:\n  sys.exit(1)\nX", 6),
        ("X\nif a:\n  raise Stop\nwith b:\n  X", 6),
        ("def f():\n  X\nX\nf()", 3),
        ("def f():\n  X\nf()\nf()", 3),
        ("def f():\n  X\ndef main():\n  f()\n  f()", 3),
        ("def main():\n  g()\n  X\ndef g():\n  f()\ndef f():\n  X", 4),
        ("X\n@wrapper()\ndef main():\n  X\nif __name__ == '__main__':\n  main()", 5),
        ("class A:\n  def __init__(self):\n    self.f()\n  def f(self):\n    X\nA()\nA().f()", 6),
        ("class A:\n  @staticmethod\n  def f():\n    X\na = A()\na.f()\nA.f()", 5),
        ("class A:\n  X\nX", 4),
        ("for i in range(3):\n  X", 3),
        ("for name in ('a', 'b'):\n  X", 3),
        ("X\ntry:\n  X\nexcept KeyError:\n  pass", 4),
        ("X\ntry:\n  X\nexcept RuntimeError:\n  raise", 4),
        ("try:\n  X\nfinally:\n  X", 5),
        ("ms.Tensor(1)\ndef f():\n  X\nresult = [f(), f()]", 4),
        ("from mindspore import set_deterministic as d\nms.Tensor(1)\nd(True)\nx = d(False)", 5),
    ],
    ids=ids,
)
def test_a_second_call_on_every_way_is_an_error(code, line):
    assert verdicts(code.replace("X", ONCE), "2.7") == [f"{line} error set-twice"]


@pytest.mark.parametrize(
    "code",
    [
        "if a:\n  X\nelif b:\n  X\nelse:\n  X",
        "X if a else X",
        "if False:\n  X\nX",
        "def f(on=False):\n  if not on:\n    return\n  X\nf()\nX",
        "done = False\nif a:\n  X\n  done = True\nif not done:\n  X",
        "X\nself.assertRaises(RuntimeError, lambda: X)",
        "X\ntry:\n  X\nexcept KNOWN_ERRORS:\n  pass",
        "if a:\n  X\nif not a:\n  X",
        "if args.n > 1:\n  X\nif args.n == 1:\n  X",
        "if t == 'GPU':\n  X\nif t in ('CPU', 'Ascend'):\n  X",
        "def f():\n  if a:\n    X\n    return\n  X\nf()",
        "if a:\n  X\n  sys.exit(0)\nX",
        "if a:\n  X\n  raise SystemExit\nX",
        "def stop():\n  exit(1)\nms.Tensor(1)\nif a:\n  X\n  stop()\nX",
        "X\ntry:\n  X\nexcept RuntimeError:\n  pass",
        "X\ntry:\n  X\nexcept:\n  pass",
        "X\nwith contextlib.suppress(Exception):\n  X",
        "X\nwith pytest.raises(RuntimeError):\n  X",
        "def f():\n  X\nf()\ntry:\n  f()\nexcept RuntimeError:\n  pass",
        "try:\n  X\n  print('done')\nexcept RuntimeError:\n  X",
        "def f():\n  X\ndef g():\n  X",
        "def f():\n  X\ndef g():\n  X\nf() if a else g()",
        "def f():\n  global done\n  if done:\n    return\n  done = True\n  X\nf()\nf()",
        "@functools.cache\ndef f():\n  X\nf()\nf()",
        "def f():\n  X\n  yield\nf()\nf()",
        "def f():\n  X\nProcess(target=f).start()\nProcess(target=f).start()",
        "def f(n):\n  if n:\n    f(n - 1)\n  else:\n    X\nf(3)",
        "for i in range(3):\n  if i == 0:\n    X",
        "for i in range(1):\n  X",
        "for i in cards:\n  X\n  break",
        "for i in cards:\n  if free(i):\n    X\n    break\nelse:\n  X",
        "while True:\n  try:\n    X\n    break\n  except RuntimeError:\n    continue",
    ],
    ids=ids,
)
def test_alternatives_early_returns_and_caught_errors_raise_no_alarm(code):
    assert verdicts(code.replace("X", ONCE), "2.7") == []


@pytest.mark.parametrize(
    ("code", "doubt"),
    [
        ("if a:\n  X\nX", "only on a path that takes both"),
        ("if a:\n  X\nif b:\n  X", "only on a path that takes both"),
        ("a and X\nX", "only on a path that takes both"),
        ("for i in cards:\n  X", "if the loop runs twice"),
        ("for i in range(3):\n  X\n  if ok:\n    break", "if the loop runs twice"),
        ("X\nif ms.__version__ > '3':\n  X", "under a version test"),
        ("ms.set_device('Ascend')\nms.set_device('Ascend', args.id)", "a value that is not known"),
        ("for i in range(8):\n  ms.set_device('Ascend', i)", "a value that is not known"),
    ],
    ids=ids,
)
def test_what_depends_on_the_run_is_a_note(code, doubt):
    (note,) = findings(code.replace("X", ONCE), "2.7")
    assert (note.severity, note.code) == ("note", "set-twice")
    assert doubt in note.cause


@pytest.mark.parametrize(
    ("code", "refused_in"),
    [
        ("ms.set_device('Ascend')\nms.set_device('Ascend', 1)", ["2.5", "2.7", "2.10"]),
        ("ms.set_device('Ascend')\nms.set_device(device_id=0, device_target='Ascend')", []),
        ("ms.set_device('CPU')\nms.set_device('Ascend')", ["2.5", "2.7"]),
        ("def f(i):\n  ms.set_device('Ascend', i)\nf(0)\nf(i=1)", ["2.5", "2.7", "2.10"]),
        ("def f(i=1):\n  ms.set_device('Ascend', i)\nf(1)\nf()", []),
        ("ms.runtime.set_memory(max_size='9GB')\nms.set_memory(init_size='1GB')", ["2.5", "2.7", "2.10"]),
    ],
    ids=ids,
)
def test_a_repeat_is_judged_by_its_values_and_the_release(code, refused_in):
    assert [profile for profile in ("2.5", "2.7", "2.10") if verdicts(code, profile)] == refused_in


def test_one_unknown_value_given_twice_is_no_change():
    code = "args = parse()\nms.set_device(args.target, args.id)\nms.set_device(args.target, args.id)"
    assert verdicts(code, "2.7") == []


def test_a_refused_call_is_not_blamed_for_the_next():
    assert verdicts("ms.set_device('TPU')\nms.set_device('CPU')", "2.7") == ["2 error bad-value"]


def test_a_finding_points_at_both_lines(script):
    (finding,) = script(f"{ONCE}\n\n{ONCE}", "--profile", "2.7").document["findings"]
    assert (finding["line"], finding["related"]) == (4, [{"path": "train.py", "line": 2, "column": 1}])
    assert "on line 2" in finding["cause"]


def test_a_function_that_runs_twice_names_its_two_calls():
    (error,) = errors(f"def f():\n  {ONCE}\nf()\nf()", "2.7")
    assert "through the call on line 4, before that on line 5" in error.cause


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (f"ms.set_context(mode=1)\n{SEMI}", ["3 error conflict"]),
        (f"ms.set_context(mode=0)\n{SEMI}\nms.set_context(mode=ms.PYNATIVE_MODE)", ["4 error conflict"]),
        (f"ms.set_context(mode=1)\nms.set_context(mode=0)\n{SEMI}", []),
        (f"ms.set_context(mode=0)\n{SEMI}\nms.reset_auto_parallel_context()\nms.set_context(mode=1)", []),
        (f"ms.set_context(mode=1)\nif big:\n  ms.set_context(mode=0)\n  {SEMI}", []),
        (f"ms.set_context(mode=1)\nif big:\n  ms.set_context(mode=0)\nif big:\n  {SEMI}", []),
        (f"if big:\n  ms.set_context(mode=0)\nelse:\n  ms.set_context(mode=1)\nif big:\n  {SEMI}", []),
        (f"ms.set_context(mode=1)\nif big:\n  ms.set_context(mode=0)\n{SEMI}", ["5 note conflict"]),
        (f"ms.set_context(mode=args.mode)\n{SEMI}", ["3 note conflict"]),
        (f"ms.set_context(mode=0 if a else 1)\n{SEMI}", ["3 note conflict"]),
        (f"ms.set_context(mode=1)\nms.set_context(**rest)\n{SEMI}", ["4 note conflict"]),
        (
            f"import utils\nms.Tensor(1)\nms.set_context(mode=1)\nutils.setup_context()\n{SEMI}",
            ["6 note conflict"],
        ),
        (f"import utils\nms.set_context(mode=1)\nutils.load_data()\n{SEMI}", ["5 error conflict"]),
        ("ms.set_context(mode=args.mode)\nms.set_auto_parallel_context(parallel_mode=args.parallel)", []),
        (SEMI, []),  # another file may have chosen graph mode
        (f"if __name__ == '__main__':\n  {SEMI}", ["3 note conflict"]),
    ],
    ids=ids,
)
def test_the_mode_limits_the_parallel_mode(code, expected):
    assert verdicts(code, "2.6") == expected
    assert verdicts(code, "2.7") == []


READ = "ms.get_context('device_id')"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (f"ms.set_context(device_id=1)\n{READ}\nms.set_context(device_id=2)", ["4 error locked"]),
        (f"ms.set_context(device_id=1)\n{READ}\nms.set_context(device_id=1)", []),
        (f"ms.set_context(device_id=1)\nms.set_context(device_id=2)\n{READ}", []),
        (f"ms.set_context(device_id={READ} + 1)", ["2 note locked"]),
        (f"ms.set_context(device_id={READ})", []),
        (f"{READ}\nms.set_context(device_id=int(os.getenv('DEVICE_ID', '0')))", []),
        ("ms.get_context('max_device_memory')\nms.set_context(max_device_memory='9GB')", ["3 error locked"]),
    ],
    ids=ids,
)
def test_a_read_locks_a_key(code, expected):
    assert verdicts(code, "2.4") == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("ms.set_context(device_target='GPU')", ["3 note ignored"]),
        ("ms.set_device('GPU')", ["3 note ignored"]),
        ("ms.set_device('Ascend'); ms.set_context(device_target='GPU')", ["3 error bad-value"]),
        ("a and ms.set_context(device_target='GPU')", ["3 error bad-value"]),
    ],
)
def test_an_earlier_call_gives_the_target(code, expected):
    assert verdicts(f"{code}\nms.set_context(ascend_config={{'precision_mode': 'x'}})", "2.7") == expected


MEMORY = "ms.set_context(max_device_memory='30GB')"


@pytest.mark.parametrize(
    "start",
    [
        "from mindspore.communication import init; init()",
        "from mindspore.communication.management import *; init('hccl')",
        "import mindspore.communication.management as D; D.init(backend_name='nccl')",
        "from mindspore.mint import distributed; distributed.init_process_group()",
    ],
)
def test_a_size_after_init_names_both_lines(start):
    (error,) = errors(f"{start}\n{MEMORY}", "2.4.10", "GPU")
    assert (error.code, error.span.line, error.related[0].line) == ("too-late", 3, 2)
    assert "on line 2" in error.cause


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (f"{MEMORY}\nI\n{MEMORY}", []),
        (f"{MEMORY}\nI\nms.set_context(max_device_memory='20GB')", ["4 error too-late"]),
        (f"if a:\n  I\nelse:\n  I\n{MEMORY}", ["6 error too-late"]),
        (f"def start():\n  I\ndef main():\n  start()\n  {MEMORY}", ["6 error too-late"]),
        (f"if many:\n  I\n{MEMORY}", ["4 note too-late"]),
        (f"if many:\n  I\nelse:\n  {MEMORY}", []),
        (f"I\ntry:\n  {MEMORY}\nexcept TypeError:\n  pass", []),
        (f"ms.set_context(device_target='CPU')\nI\n{MEMORY}", ["4 note ignored"]),
        (f"ms.runtime.set_memory()\nI\n{MEMORY}", []),
        (f"import tools\ntools.setup_env()\nI\n{MEMORY}", ["5 error too-late"]),
        (f"from wandb import init\ninit()\n{MEMORY}", []),
        ("I\nms.set_context(max_device_memory=args.memory)", ["3 note too-late"]),
        ("I\nms.set_context(device_id=3)", ["3 error too-late"]),
        ("I\nms.set_context(device_id=int(os.getenv('DEVICE_ID')))", []),
        ("I\nms.set_context(device_id=get_rank() % 8)", []),
        ("I\nms.set_device('Ascend')", ["3 error too-late"]),
        ("ms.set_device('Ascend')\nI\nms.set_device('Ascend')", []),
        ("I\nms.set_context(ascend_config={'precision_mode': 'force_fp32'})", ["3 note too-late"]),
        (
            "I\nms.set_context(mode=0)\nms.set_auto_parallel_context(device_num=8)\nms.set_deterministic(True)",
            ["5 note too-late"],
        ),
    ],
    ids=ids,
)
def test_settings_after_init(code, expected):
    assert verdicts(re.sub(r"\bI\b", "ms.communication.init()", code), "2.7") == expected


@pytest.mark.parametrize(
    ("use", "expected"),
    [
        ("ms.ops.ones(1).asnumpy()", ["error"]),
        ("(ms.Tensor([1.0]) + 1).asnumpy()", ["note"]),
        ("ms.set_seed(1)", []),
    ],
)
def test_an_operator_starts_the_backend_as_init_does(script, use, expected):
    findings = script(f"{use}\nms.set_device('CPU')", "--profile", "2.7", "--device", "CPU").document[
        "findings"
    ]
    assert [each["severity"] for each in findings if each["code"] == "too-late"] == expected


def test_a_second_call_that_no_path_avoids_is_noted(script):
    code = "if t == 'GPU':\n  ms.set_device(t)\nelse:\n  ms.set_device(t)\n"
    code += "if t == 'Ascend':\n  ms.set_device(t, card)"
    outcome = script(code, "--profile", "2.7", "--strict")
    assert (outcome.code, "set_device cannot change its choice" in outcome.notes[0]) == (1, True)
