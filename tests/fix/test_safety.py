"""A fix is safe, rests on a condition that its note states, or is not offered."""

import sys

import pytest

CPU = 'ms.set_context(device_target="CPU")'
GPU = 'ms.set_context(device_target="GPU")'
DEPTH = "ms.set_context(max_call_depth=9)"
MS = "import mindspore as ms\n"


@pytest.mark.parametrize(
    "code",
    [
        f"def main():\n    {CPU}\n    ms.ops.ones(1)\nif __name__ == '__main__':\n    main()",
        f"import argparse, numpy\nargs = argparse.ArgumentParser().parse_args()\nms.set_seed(1)\n{CPU}",
        f"class Net(ms.nn.Cell):\n    def construct(self):\n        return ms.ops.ones(1)\n{CPU}\nNet()",
        f"{CPU}\n{CPU}",
        f"rank = 0\nprint(rank)\n{CPU}\nrank = ms.communication.get_rank()",
        "ms.set_context(mode=0 if a.upper().startswith('G') else 1, device_target=t)",
        f"{CPU}\nprint(ms.get_context('device_target'))\nms.ops.Add().set_device('CPU')",
        f"for each in range(3):\n    {DEPTH}",
        "ms.set_context(mode=ms.GRAPH_MODE, device_target=args.target, device_id=pick())",
        "if a:\n    ms.communication.init()\nelse:\n    ms.set_context(device_target='GPU', device_id=1)",
    ],
)
def test_safe(project, code):
    assert {note.get("fixable") for note in project.notes(code)} == {"safe"}


@pytest.mark.parametrize(
    ("code", "condition"),
    [
        ("for t in targets:\n    ms.set_context(device_target=t)", "it runs only once"),
        (f"def f():\n    {CPU}\nf()\nf()", "it runs only once"),
        (f"def f():\n    {CPU}\n[f() for _ in a]", "it runs only once"),
        (f"def f():\n    {CPU}\nrun(f)", "it runs only once"),
        (f"@wrap\ndef f():\n    {CPU}\nf()", "it runs only once"),
        (f"def f():\n    {DEPTH}", "other code in the process does not set or read max_call_depth"),
        (f"if n == 1:\n    {CPU}\nif n == 2:\n    {GPU}", "only one of line 3 and line 5 runs"),
        (f"ms.ops.ones(1)\n{CPU}", "ms.ops.ones (train.py:2) does not start the backend"),
        (f"def g():\n    ms.Tensor(1)\ndef f():\n    {CPU}\nx = g()\nf()", "ms.Tensor (train.py:3)"),
        (f"class Net(ms.nn.Cell):\n    pass\nNet()\n{CPU}", "ms.nn.Cell (train.py:2)"),
        (f"def g():\n    ms.Tensor(1)\nrun(g)\n{CPU}", "ms.Tensor (train.py:3)"),
        (f"{CPU}\nms.set_context(**more)", "line 3 does not set a device"),
        ('ms.set_context(device_target="CPU", **more)', "line 2 does not set a device"),
        (f"{CPU}\ngetattr(ms, 'set_context')(**more)", "line 3 does not set a device"),
        (f"table = [ms.ops.ones]\ntable[0](1)\n{CPU}", "ms.ops.ones (train.py:2)"),
        (f"{CPU}\nlater(ms.set_context)", "line 3 does not set a device"),
        (f"{DEPTH}\nms.get_context(name)", "line 3 does not read max_call_depth"),
        (f"try:\n    {GPU}\nexcept RuntimeError:\n    pass", "the handler around it"),
        ("ms.set_context(mode=pick(), device_target=args.target)", "when the call's arguments are evaluated"),
        ("ms.set_context(device_target=t)  # or Davinci", 't is not "Davinci"'),
        (f"import mindformers\n{CPU}", "mindformers does not choose a device"),
        (f"import importlib\nimportlib.import_module(a)\n{CPU}", "train.py loads by name"),
        ("ms.set_context(enable_compile_cache=False)", "MS_COMPILER_CACHE_ENABLE is not set"),
        ('ms.set_context(aoe_tune_mode="online")', "the target is Ascend"),
    ],
)
def test_unsafe(project, code, condition):
    note = project.notes(code)[0]
    assert (note.get("fixable"), condition in note["fix"]) == ("unsafe", True), note["fix"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (f"{CPU}\nprepare()\n{GPU}", "line 2 and line 4 must first become one"),
        (f"def f():\n    {CPU}\n    if a:\n        {GPU}\nif a is None:\n    f()", "must first become one"),
        (f"{CPU}\nif a:\n    {GPU}", "line 2 and line 4 must first become one"),
        ('def f(t):\n    ms.set_context(device_target=t)\nf("CPU")\nf("GPU")', "this line runs again"),
        ('for _ in range(2):\n    ms.set_context(deterministic="ON")', "this line runs again"),
        (f'{CPU}\nms.set_device("GPU")', "line 3 sets a device too"),
        (
            f"from helpers import context\n{CPU}\ncontext.set_context(device_target=t)",
            "line 4 sets device_target too",
        ),
        (f"ms.communication.init()\n{CPU}", "too late after init() on line 2"),
        (f'{DEPTH}\nms.get_context("max_call_depth")', "line 3 would read another value"),
        ('ms.set_context(max_device_memory=a)\nms.get_context("max_device_memory")', "line 3 would read"),
        ("ms.set_context(pynative_synchronize=True)\nms.set_context(pynative_synchronize=False)", "too"),
        ("ms.set_context(save_graphs=a)\nms.set_context(save_graphs=False)", "line 2 sets save_graphs too"),
        ("SAVE = False\nms.set_context(save_graphs=SAVE)", "for False leave it out"),
        ('ms.set_context(**{"device_target": "CPU"})', "use ms.set_device"),
        (f"done = {CPU}", "use ms.set_device"),
        (f"({CPU})", "use ms.set_device"),
        (f"a and {CPU}", "use ms.set_device"),
        ('ms.set_context(device_target="CPU", mode=7)', "use ms.set_device"),
        ('ms.set_context(0, device_target="CPU")', "use ms.set_device"),
        ('if a: ms.set_context(  # why\n    device_target="CPU")', "use ms.set_device"),
        ("ms.set_auto_parallel_context(auto_parallel_search_mode=a, search_mode=b)", "both set the same"),
    ],
)
def test_no_fix(project, code, words):
    notes = project.notes(code)
    assert any(words in note["fix"] for note in notes), notes
    assert [note for note in notes if "fixable" in note] == []


@pytest.mark.parametrize(
    ("files", "condition"),
    [
        ({"util.py": "import os, yaml\ndef load(): pass"}, None),
        ({"util.py": f"{MS}add = ms.ops.Add()\ndef load(): pass\ndef net(): ms.Tensor(1)"}, None),
        ({"util.py": f"{MS}def load(): pass\nif __name__ == '__main__':\n    ms.Tensor(1)\n    {GPU}"}, None),
        ({"util.py": "import wget"}, None),
        ({"util.py": "import house_nets", "requirements.txt": "house-nets>=3\n"}, "house_nets does not"),
        ({"util.py": "import mindcv", "requirements.txt": "mindcv\n"}, "mindcv does not"),
        ({"util.py": "def load(:"}, "util.py does not"),
        ({"util.py": f"{MS}def load(): pass\ndef other():\n    {GPU}"}, "util.py:4 does not choose a device"),
        ({"util.py": "from mindspore import set_device as pick\npick('GPU')"}, "util.py:2 does not choose"),
        ({"util/__init__.py": "from . import deep", "util/deep.py": MS + GPU}, "deep.py:2 does not choose"),
        ({"util.py": f"{MS}ONE = ms.Tensor(1) + 1"}, "ms.Tensor (util.py:2) does not start"),
        ({"util.py": f"{MS}add = ms.ops.Add()\nadd(1, 2)"}, "(util.py:2) does not start"),
        ({"util/__init__.py": "from .a import *", "util/a.py": f"{MS}def load(): ms.Tensor(1)"}, "(a.py:2)"),
        ({"util.py": "from mindspore import load"}, "load (train.py:3) does not start"),
        ({"util.py": "", "sweep.py": "import os, train"}, "sweep.py, which may import this file"),
        ({"util.py": "", "tests/a.py": "from train import (\n    a,\n)"}, "a.py, which may import this file"),
        ({"util.py": "", "other/train.py": "", "other/a.py": "from . import train"}, None),
        ({"util.py": "", "__init__.py": ""}, "other code in the process"),
    ],
)
def test_the_other_files_of_the_project_count(project, files, condition):
    for name, text in files.items():
        project.write(name, text)
    (note,) = project.notes(f"from util import load\nload()\n{CPU}")
    assert note["fixable"] == ("unsafe" if condition else "safe"), note["fix"]
    assert (condition or "") in note["fix"]


@pytest.mark.parametrize(
    ("code", "helper"),
    [
        (DEPTH, "ms.get_context('max_call_depth')"),
        ("ms.set_context(save_graphs=False)", "ms.set_context(save_graphs=True)"),
        ("ms.set_context(device_target='GPU', device_id=1)", "ms.communication.init()"),
    ],
)
def test_an_imported_function_that_reads_a_key_or_starts_the_cluster_counts(project, code, helper):
    project.write("util.py", f"{MS}def helper():\n    {helper}\n")
    assert {note["fixable"] for note in project.notes(f"import util\n{code}")} == {"unsafe"}


@pytest.mark.skipif(sys.version_info < (3, 10), reason="match is new in 3.10")
def test_the_cases_of_a_match_are_alternatives(project):
    notes = project.notes(f"match a:\n    case 1:\n        {CPU}\n    case _:\n        {GPU}")
    assert [note["fixable"] for note in notes] == ["safe", "safe"]


def test_a_value_too_deep_to_print_is_still_moved(project):
    value = "+".join(["a"] * 900) + "+\n''"
    assert project.fixed(f"{MS}ms.set_context(device_target={value})") == f"{MS}ms.set_device({value})"


def test_a_test_file_is_no_entry_script(project):
    assert project.fixed(MS + CPU, name="test_net.py") == MS + CPU


@pytest.mark.parametrize("options", [("--profile", "2.4,2.7"), ("--ignore", "deprecated")])
def test_only_what_holds_on_every_profile_and_is_reported_is_fixed(project, options):
    assert project.fixed(MS + CPU, "--unsafe-fixes", *options) == MS + CPU


def test_a_silenced_key_is_not_taken_along(project):
    code = f"{MS}{CPU}\nms.set_context(device_id=1)  # msconform: ignore[deprecated]\n"
    assert project.fixed(code, "--unsafe-fixes") == code


RUNS = f"{MS}def build():\n    ms.ops.ones(1).asnumpy()\n"


@pytest.mark.parametrize(
    "registry",
    [
        "MODELS = {}\ndef register(f):\n    MODELS['a'] = f\n    return f\n@register\ndef a():\n    build()\n"
        "def create_model(name):\n    return MODELS[name]()",
        "MODELS = {}\nMODELS['a'] = build\ndef create_model(name):\n"
        "    make = MODELS.get(name)\n    return make()",
        "def create_model(name):\n    return globals()['bu' + 'ild']()",
        "import sys\ndef create_model(name):\n    return getattr(sys.modules[__name__], 'build')()",
        "def create_model(name):\n    return eval('build()')",
        "import types\nT = types.SimpleNamespace()\nT.go = build\ndef create_model(name):\n    T.go()",
        "M = []\nM += [build]\ndef create_model(name):\n    list(map(M[0], [1]))",
        "M = {}\nM['a'] = build\ncreate_model = M['a']",
        "def now(f):\n    f()\n@now\ndef a():\n    build()\ndef create_model(name): pass",
    ],
)
def test_a_call_that_cannot_be_followed_makes_a_fix_unsafe(project, registry):
    project.write("models.py", RUNS + registry)
    (note,) = project.notes(f"from models import create_model\nnet = create_model('a')\n{CPU}")
    assert (note["fixable"], "does not start the backend" in note["fix"]) == ("unsafe", True)


def test_ordinary_preparations_leave_a_fix_safe(project):
    project.write(
        "config.py",
        "import yaml\nclass Config(dict):\n    def load(self, path):\n"
        "        self.update(yaml.safe_load(open(path).read()))",
    )
    code = f"""
        import argparse, os
        from config import Config
        parser = argparse.ArgumentParser()
        parser.add_argument("--cards", type=int)
        config = Config()
        config.load(os.path.join("a", str(parser.parse_args().cards).lower()))
        {CPU}
    """
    assert [note["fixable"] for note in project.notes(code)] == ["safe"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_fix_whose_conditions_cannot_all_hold_is_not_offered(project, order):
    parts = [
        "if t == 'GPU':\n    ms.set_context(device_target=t)\n"
        "else:\n    ms.set_context(device_target=t, mode=0)\n",
        "if t == 'Ascend':\n    ms.set_context(device_id=card)\n",
    ]
    assert "ms.set_context(device_id=card)" in project.fixed(MS + "".join(parts[::order]), "--unsafe-fixes")


@pytest.mark.parametrize(
    "code",
    [
        "ms.set_context(device_target='Ascend')\nms.communication.init()\nms.set_context(max_device_memory='30GB')",
        "ms.get_context('device_id')\nms.set_context(device_id=1)",
        "ms.ops.ones(1)\nms.set_context(device_id=1)",
    ],
)
def test_a_fix_never_hides_a_finding(project, code):
    project.write("train.py", MS + code)
    assert project.check("train.py")["summary"]["errors"] == 1
    assert project.check("train.py", "--fix", "--unsafe-fixes")["summary"]["errors"] == 1


def test_a_key_that_is_used_many_times_is_fixed_or_the_limit_is_named(project):
    assert "max_call_depth" not in project.fixed(MS + f"{DEPTH}\n" * 51)
    assert "up to 300 uses" in project.notes(f"{DEPTH}\n" * 301)[0]["fix"]


@pytest.mark.parametrize(("name", "text"), [("a.yaml", "target: Davinci"), ("run.sh", "python a.py Davinci")])
def test_the_old_name_of_a_target_may_come_from_another_file(project, name, text):
    code = "import sys\nms.set_context(device_target=sys.argv[1])"
    assert "Davinci" not in str(project.notes(code))
    project.write(name, text)
    assert "Davinci" in str(project.notes(code))


@pytest.mark.parametrize(
    ("code", "files", "condition"),
    [
        ("", {"sweep.py": "import runpy\nrunpy.run_path(name)"}, "sweep.py does not run this file"),
        ("import yaml\nyaml.load(text, Loader=yaml.UnsafeLoader)", {}, "does not start the backend"),
        ("import yaml\nyaml.load(text, yaml.Loader)", {}, "does not start the backend"),
        ("import cards", {"cards.py": f"{MS}def bind(): getattr(ms, 'set_device')('CPU', 1)"}, "cards.py:2"),
        ("import pkgutil\ndef later(name): pkgutil.resolve_name(name)()", {}, "loads by name"),
    ],
)
def test_code_that_is_found_by_its_name_makes_a_fix_unsafe(project, code, files, condition):
    for name, text in files.items():
        project.write(name, text)
    (note,) = project.notes(f"{code}\nif __name__ == '__main__':\n    ms.set_context(device_target='CPU')")
    assert (note["fixable"], condition in str(note)) == ("unsafe", True)


@pytest.mark.parametrize(
    ("ending", "before", "fixable"),
    [("return timed", "", "safe"), ("return timed", "train()", "unsafe"), ("return timed()", "", "unsafe")],
)
def test_a_decorator_runs_its_function_only_when_that_is_called(project, ending, before, fixable):
    (note,) = project.notes(f"""
        def timing(function):
            def timed():
                return function()
            {ending}
        @timing
        def train():
            ms.ops.ones(1)
        {before}
        ms.set_context(device_target="CPU")
    """)
    assert note["fixable"] == fixable
