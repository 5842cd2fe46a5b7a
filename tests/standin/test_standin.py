import importlib
import os
import re
import subprocess
import sys
import textwrap
import types
from pathlib import Path

import pytest

from msconform.standin import standin


def in_a_child(name):
    code = f"import os; print(os.environ.get({name!r}))"
    return subprocess.check_output([sys.executable, "-S", "-c", code], text=True).strip()


def loaded():
    return {
        name: module for name, module in sys.modules.items() if name.startswith(("mindspore", "userland"))
    }


@pytest.fixture
def userland(tmp_path, monkeypatch):
    """A user's package, whose modules import MindSpore at the top."""
    package = tmp_path / "userland"
    package.mkdir()
    (package / "__init__.py").write_text("")
    (package / "main.py").write_text("from .setup import configure\n")
    (package / "setup.py").write_text(
        "import mindspore as ms\nfrom mindspore import context, set_context\n"
        "def configure():\n    set_context(device_id=3)\n    return context.get_context('device_id')\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    yield package
    for name in [name for name in sys.modules if name.startswith("userland")]:
        del sys.modules[name]


def test_every_import_spelling_reaches_one_reference():
    with standin("2.7.2", devices="ascend") as module:
        import mindspore as ms
        import mindspore.context as by_path
        from mindspore import context
        from mindspore.parallel._utils import _get_device_num

        context.set_auto_parallel_context(parallel_mode="data_parallel", device_num=8)
        assert (ms, by_path, ms.__version__) == (module, context, "2.7.2")
        assert (ms.get_context("device_target"), _get_device_num()) == ("Ascend", 8)
        with pytest.raises(RuntimeError):
            ms.set_context(device_target="GPU")


def test_each_is_new_whatever_the_variables_say(monkeypatch):
    monkeypatch.setenv("MSCONTEXT_PROFILE", "1.10")
    monkeypatch.setenv("MSCONTEXT_DEVICES", "GPU")
    with standin() as ms:
        ms.set_context(max_call_depth=5, device_target="Ascend")
    with standin(devices=[]) as ms:
        assert (ms.PROFILE, ms.get_context("max_call_depth"), ms.get_context("device_target")) == (
            "2.4",
            1000,
            "CPU",
        )
        assert os.environ["MSCONTEXT_PROFILE"] == "1.10"


def test_modules_and_variables_come_back_after_an_error(monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    os.unsetenv("OMP_NUM_THREADS")
    monkeypatch.setenv("HCCL_DETERMINISTIC", "false")
    before = dict(os.environ), loaded()

    def fail():
        with standin() as ms:
            ms.set_context(deterministic="ON")
            assert (in_a_child("HCCL_DETERMINISTIC"), in_a_child("OMP_NUM_THREADS").isdigit()) == (
                "true",
                True,
            )
            ms.set_context(mode=7)

    with pytest.raises(ValueError, match="mode"):
        fail()
    assert (dict(os.environ), loaded()) == before
    assert (in_a_child("HCCL_DETERMINISTIC"), in_a_child("OMP_NUM_THREADS")) == ("false", "None")


@pytest.mark.skipif(os.name == "nt", reason="Windows shows no C-level list of variables")
def test_a_variable_that_only_c_knew_comes_back(monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    os.putenv("OMP_NUM_THREADS", "77")
    try:
        with standin():
            assert in_a_child("OMP_NUM_THREADS") != "77"
        assert (in_a_child("OMP_NUM_THREADS"), os.environ.get("OMP_NUM_THREADS")) == ("77", None)
    finally:
        os.unsetenv("OMP_NUM_THREADS")


def test_code_imported_inside_is_imported_again_next_time(userland):
    package = importlib.import_module("userland")
    for profile in ("2.2", "2.7"):
        with standin(profile) as ms:
            from userland import main

            assert main.configure() == ms.get_context("device_id") == 3
        assert loaded() == {"userland": package}


def test_code_imported_earlier_follows_the_stand_in(userland):
    (userland / "new.py").write_text("from mindspore import set_device\n")
    with standin("2.7") as outer:
        from userland import new, setup

        with standin("2.4") as inner:
            assert setup.configure() == inner.get_context("device_id") == 3
            assert (setup.ms, hasattr(new, "set_device")) == (inner, False)
        assert (setup.ms, new.set_device, outer.get_context("device_id")) == (outer, outer.set_device, 0)


def test_an_imported_mindspore_is_hidden_and_left_untouched(userland, monkeypatch):
    real, context = types.ModuleType("mindspore"), types.ModuleType("mindspore.context")
    exec("def set_context(**keys): raise AssertionError('the real one was called')", vars(context))
    real.context, real.set_context = context, context.set_context
    for module in (real, context, types.ModuleType("mindspore.nn")):
        monkeypatch.setitem(sys.modules, module.__name__, module)
    from userland import setup

    before = loaded(), dict(vars(setup))
    with standin():
        assert setup.configure() == 3
        with pytest.raises(ImportError):
            from mindspore import nn  # noqa: F401
    assert (loaded(), vars(setup)) == before


@pytest.mark.parametrize(
    ("arguments", "words"),
    [((2.10,), "as a string"), (("new",), "no MindSpore version"), (("2.4", ["NPU"]), "'NPU' is no device")],
)
def test_bad_arguments(arguments, words):
    before = loaded()
    with pytest.raises(ValueError, match=words), standin(*arguments):
        pass
    assert loaded() == before


@pytest.fixture
def run_pytest(tmp_path):
    def run(test, *options, first=()):
        (tmp_path / "test_user.py").write_text(textwrap.dedent(test))
        command = [sys.executable, "-m", "pytest", "-q", *first, "-p", "msconform.standin", *options]
        variables = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        return subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)

    return run


def test_a_run_that_does_not_ask_gets_nothing(run_pytest):
    result = run_pytest("""
        import sys

        def test_it():
            watched = ("mindspore", "msco", "jsonschema", "yaml")
            ours = {name for name in sys.modules if name.startswith(watched)}
            light = {"msconform", "msconform.errors", "msconform.contract", "msconform.contract.releases"}
            assert {name for name in ours if not name.startswith("msconform.standin")} == light
    """)
    assert "1 passed" in result.stdout, result.stdout


@pytest.mark.parametrize(
    ("options", "words"), [((), "2 passed"), (("--msconform",), "needs pytest 8 or later")]
)
def test_an_old_pytest_runs_its_tests(run_pytest, tmp_path, options, words):
    (tmp_path / "as_in_6_2.py").write_text(
        "import pytest\npytest.__version__ = '6.2.5'\n"
        "del pytest.Config, pytest.Parser, pytest.Stash, pytest.StashKey, pytest.FixtureDef\n"
    )
    test = "def test_unrelated(tmp_path): pass\ndef test_ours(mindspore_standin): mindspore_standin('2.7')"
    result = run_pytest(test, "-p", "msconform.plugin", *options, first=("-p", "as_in_6_2"))
    assert words in result.stdout + result.stderr


def test_the_fixture(run_pytest):
    result = run_pytest("""
        import sys
        from unittest.mock import MagicMock

        def test_first(mindspore_standin):
            ms = mindspore_standin("2.2", devices=["GPU"])
            ms.nn = sys.modules["mindspore.nn"] = MagicMock()
            import mindspore.nn
            from mindspore import context
            assert (mindspore.PROFILE, context.get_context("device_target")) == ("2.2", "GPU")

        def test_afterwards():
            assert not [name for name in sys.modules if name.startswith("mindspore")]
    """)
    assert "2 passed" in result.stdout, result.stdout


@pytest.mark.parametrize(
    ("name", "text", "profile"),
    [
        ("pyproject.toml", '[tool.msconform]\nprofile = "2.7"', "2.7"),
        ("requirements.txt", "mindspore==2.2.14", "2.2"),
        ("requirements.txt", "mindspore>=2.3,<2.7", "2.6"),
        ("requirements.txt", "numpy", "2.4"),
    ],
)
def test_the_fixture_stands_in_for_the_projects_release(run_pytest, tmp_path, name, text, profile):
    (tmp_path / name).write_text(text)
    result = run_pytest(
        f"def test_it(mindspore_standin):\n    assert mindspore_standin().PROFILE == {profile!r}"
    )
    assert "1 passed" in result.stdout, result.stdout


def test_the_option_serves_imports_at_collection(run_pytest, tmp_path):
    (tmp_path / "conftest.py").write_text("import mindspore\n")
    test = """
        import pytest
        import mindspore as ms

        @pytest.mark.parametrize("target", ["GPU", "Ascend"])
        def test_it(mindspore_standin, target):
            mindspore_standin()
            ms.set_device(target)  # allowed once in a process
            assert ms.PROFILE == "2.7"
    """
    result = run_pytest(test, "--mindspore-standin=2.7")
    assert "2 passed" in result.stdout, result.stdout
    refused = run_pytest(test, "--mindspore-standin=new")
    assert (refused.returncode, "no MindSpore version" in refused.stderr) == (4, True)


def test_placeholders_at_collection_follow_each_tests_stand_in(run_pytest):
    test = """
        import pytest
        import mindspore as ms
        from mindspore import nn
        from mindspore.communication import get_group_size, init

        class Net(nn.Cell): pass

        @pytest.mark.parametrize("ranks", [2, 8])
        def test_it(mindspore_standin, ranks):
            mindspore_standin(ranks=ranks)
            ms.set_device("Ascend")
            init()
            assert (get_group_size(), isinstance(Net(), nn.Cell)) == (ranks, True)
    """
    result = run_pytest(test, "--mindspore-standin=2.7", "--mindspore-placeholders")
    assert "2 passed" in result.stdout, result.stdout


def test_nothing_is_left_whichever_order_the_fixtures_have(run_pytest):
    result = run_pytest("""
        import itertools, os, sys
        from unittest import mock
        import pytest

        BEFORE = dict(os.environ)

        @pytest.fixture
        def patched():
            with mock.patch.dict(os.environ, RANK_ID="1"):
                yield

        @pytest.fixture(autouse=True, scope="class")
        def nothing_is_left():
            yield
            assert {**os.environ, "PYTEST_CURRENT_TEST": ""} == {**BEFORE, "PYTEST_CURRENT_TEST": ""}
            assert not [name for name in sys.modules if name.startswith("mindspore")]

        def body(monkeypatch, mindspore_standin, patched):
            monkeypatch.setenv("DEVICE_ID", "3")
            monkeypatch.setitem(sys.modules, "mindspore.nn", None)
            ms = mindspore_standin()
            assert ms.get_context("device_id") == 3
            ms.set_context(deterministic="ON")
            monkeypatch.delenv("HCCL_DETERMINISTIC")
            monkeypatch.setitem(sys.modules, "mindspore.context", None)

        orders = itertools.permutations(["monkeypatch", "mindspore_standin", "patched"])
        for number, order in enumerate(orders):
            exec(f"def test_{number}({', '.join(order)}): body(monkeypatch, mindspore_standin, patched)")
    """)
    assert result.stdout.splitlines()[-1].startswith("6 passed in"), result.stdout


def test_the_manuals_examples(run_pytest):
    manual = (Path(__file__).resolve().parents[2] / "docs/stand-in.md").read_text(encoding="utf-8")
    result = run_pytest("\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)))
    assert "3 passed" in result.stdout, result.stdout
