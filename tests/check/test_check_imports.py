"""Modules and names outside the context API that a release lacks."""

import json

import pytest

NEW = "--profile", "2.7"


@pytest.mark.parametrize(
    "code",
    [
        "from mindspore.common.api import ms_function",
        "from mindspore import (\n    nn,  # (layers)\n    ms_function as compiled,\n)",
        "import mindspore as m\n@m.ms_function\ndef f(): pass",
        "from mindspore.common import api\nclass A:\n    def f(self):\n        return api.ms_function(g)",
        "import mindspore.common\nx = mindspore.common.ms_function",
    ],
)
def test_a_name_that_went(write, check, code):
    write("net.py", code + "\n")
    (error,) = check(".", *NEW).errors
    assert "has no ms_function; it was removed in 2.6.0; use mindspore.jit" in error
    assert check(".", "--profile", "2.4").document["findings"] == []


@pytest.mark.parametrize(
    "code",
    [
        "import mindspore.nn.transformer",
        "from mindspore.nn.transformer import *",
        "from mindspore.nn.transformer.layers import a, b",
    ],
)
def test_a_module_that_went(write, check, code):
    (error,) = check(write("net.py", code), *NEW).errors
    assert "there is no module mindspore.nn.transformer" in error


def test_a_name_that_came_later(script):
    code = "class Net(ms.mint.nn.Linear): pass"
    assert "mindspore has no mint; it exists in 2.3.0" in script(code, "--profile", "2.2").errors[0]
    assert script(code, *NEW).errors == []


@pytest.mark.parametrize(
    "code",
    [
        "try:\n    from mindspore import ms_function\nexcept ImportError:\n    pass",
        "try:\n    from mindspore import jit\nexcept ImportError:\n    from mindspore import ms_function",
        'if ms.__version__ < "2":\n    from mindspore import ms_function',
        'f = ms.ms_function if hasattr(ms, "ms_function") else ms.jit',
        "ms.ms_function = ms.jit\nms.ms_function(f)",
    ],
)
def test_a_guard_makes_it_a_note(script, code):
    outcome = script(code, *NEW, "--select", "other-release")
    assert (len(outcome.errors), len(outcome.notes)) == (0, 1)


@pytest.mark.parametrize(
    "code",
    [
        "if TYPE_CHECKING:\n    from mindspore import ms_function",
        "from __future__ import annotations\ndef f(a: ms.ms_function): pass",
        "text = 'from mindspore import ms_function'  # ms.ms_function",
        "def f(ms): return ms.ms_function",
        "from mindspore.ops import no_release_has_this",
    ],
)
def test_what_never_runs_or_is_not_certain_is_left_alone(script, code):
    assert script(code, *NEW, "--select", "other-release").document["findings"] == []


def test_without_a_release_only_what_the_newest_lacks_is_a_note(write, check, installed):
    installed(None)
    write("net.py", "from mindspore import jit, ms_function\n")
    (note,) = check(".").notes
    assert "ms_function" in note
    assert "an error only on MindSpore 2.6.0" in note


def test_a_notebook(write, check):
    cell = {"cell_type": "code", "source": ["import os\n", "from mindspore import ms_function"]}
    write("a.ipynb", json.dumps({"cells": [cell], "nbformat": 4}))
    assert len(check(".", *NEW).errors) == 1
