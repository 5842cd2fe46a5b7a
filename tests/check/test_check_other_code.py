"""Other files and wrappers give neither a false error nor a claim that all is checked."""

import pytest

MS = "import mindspore as ms\n"
ON_2_7 = "--profile", "2.7", "--device", "CPU"
TWICE = "ms.set_deterministic(True)\nwith careful():\n    ms.set_deterministic(False)"
CAREFUL = """
import contextlib
@contextlib.contextmanager
def careful():
    try:
        yield
    except RuntimeError:
        {}
"""


def kinds(checked):
    return [(each["severity"], each["code"]) for each in checked.document["findings"]]


@pytest.mark.parametrize(("handler", "severity"), [("pass", "note"), ("raise", "error")])
@pytest.mark.parametrize("is_imported", [False, True])
def test_a_context_manager_may_catch_the_error(script, write, handler, severity, is_imported):
    write("guards.py", CAREFUL.format(handler))
    start = "from guards import careful\n" if is_imported else CAREFUL.format(handler)
    assert kinds(script(start + TWICE, *ON_2_7)) == [(severity, "set-twice")]


def test_a_decorator_may_catch_the_error(script):
    code = """
        def best_effort(function):
            def attempt():
                try:
                    function()
                except Exception:
                    pass
            return attempt
        @best_effort
        def speed_up():
            ms.set_context(memory_offload="ON")
        speed_up()
    """
    assert kinds(script(code, *ON_2_7)) == [("note", "other-release")]


def test_a_method_that_replaces_itself_runs_once(script):
    code = """
        class Runtime:
            def prepare(self):
                ms.set_deterministic(True)
                self.prepare = lambda: None
        runtime = Runtime()
        runtime.prepare()
        runtime.prepare()
    """
    assert kinds(script(code, *ON_2_7)) == []


@pytest.mark.parametrize(
    ("shim", "severity"), [("ms.set_context = friendly", "note"), ("# ms.set_context = friendly", "error")]
)
def test_an_imported_file_may_replace_a_setter(script, write, shim, severity):
    write("shim.py", MS + shim)
    assert kinds(script("import shim\nms.set_context(mode='eager')", *ON_2_7)) == [(severity, "wrong-type")]


@pytest.mark.parametrize(("key", "severity"), [("load_compile_cache", "note"), ("max_call_dept", "error")])
def test_a_guarded_key_may_be_of_a_release_that_is_not_known(script, key, severity):
    checked = script(f"if ms.__version__ < '1.6':\n    ms.set_context({key}=1)", *ON_2_7)
    assert kinds(checked) == [(severity, "unknown-key")]


@pytest.mark.parametrize(
    ("common", "severity"), [("tidy() { GLOG_v=2; }", "note"), ("tidy() { :; }", "error")]
)
def test_a_sourced_file_may_change_a_variable(write, check, common, severity):
    write("scripts/common.sh", common)
    launcher = write("run.sh", 'export GLOG_v=WARNING\nsource "$HERE/scripts/common.sh"\ntidy\npython a.py\n')
    assert kinds(check(launcher)) == [(severity, "bad-variable")]


@pytest.mark.parametrize(
    ("imported", "call", "expected"),
    [
        ("ms.set_deterministic(True)", "set_deterministic(True)", [("note", "set-twice")]),
        ("MEAN = ms.Tensor([0.5]) * 255", "set_device('CPU')", [("note", "too-late")]),
        ("def set_up(): ms.set_deterministic(True)", "set_deterministic(True)", []),
    ],
)
def test_an_imported_file_may_come_first(script, write, imported, call, expected):
    write("library/__init__.py", MS + imported)
    write("library/models.py", "")
    checked = script(f"import library.models\nms.{call}", *ON_2_7)
    assert (kinds(checked), checked.document["summary"]["unchecked"]) == (expected, 1)


@pytest.mark.parametrize(
    ("code", "unchecked"),
    [
        ("def fold(n):\n    ms.set_deterministic(True)\npool.map(fold, range(3))", 1),
        ("def fold(n):\n    ms.set_deterministic(True)\nfold(1)", 0),
        ("import os\nfor name, value in table.items():\n    os.environ.setdefault(name, value)", 1),
        ("import os\nos.environ.update(table)", 1),
        ("import os\nos.environ.update(EPOCHS='1')", 0),
    ],
)
def test_what_the_file_does_not_show_is_counted(script, code, unchecked):
    assert script(code, *ON_2_7).document["summary"]["unchecked"] == unchecked
