import json

import pytest

from msconform import cli

IMPORT = "import mindspore as ms"


@pytest.fixture
def notebook(write):
    def notebook(*cells, outputs=()):
        listed = [{"cell_type": "markdown", "source": ["ms.set_context(mode=7)"]}]
        listed += [
            {"cell_type": "code", "source": text.splitlines(True), "outputs": outputs} for text in cells
        ]
        return write("book/train.ipynb", json.dumps({"cells": listed, "nbformat": 4}))

    return notebook


def places(outcome):
    return [
        (each["cell"], each["line"], each["column"], each["code"]) for each in outcome.document["findings"]
    ]


@pytest.mark.parametrize(
    "magic",
    [
        "%matplotlib inline",
        "!pip install \\\n  mindspore",
        "pip install mindspore",
        "files = !ls",
        'd["a"] = !ls',
        "self.a, b = %pwd",
        'print("a = %d" % 1)\n%pwd',
        "ms.Tensor?",
        "%%time",
        "if missing:\n  %pip install tqdm",
        "text = '''\n%d\n'''",
        "await start()",
    ],
)
def test_magics_are_skipped_and_places_stay(notebook, check, magic):
    notebook(IMPORT, f"{magic}\nms.set_context(mode=7)")
    assert places(check("book")) == [(3, magic.count("\n") + 2, 21, "bad-value")]


def test_an_indented_cell_is_read_as_ipython_reads_it(notebook, check):
    assert places(check(notebook(IMPORT, "  a = 1\n  ms.set_context(mode=7)"))) == [(3, 2, 23, "bad-value")]


def test_cells_share_their_names_and_their_order(notebook, capsys):
    path = notebook(f"{IMPORT}\nON = True", "ms.set_deterministic(ON)", "", "\nms.set_deterministic(ON)")
    assert cli.main(["check", path, "--profile", "2.7"]) == 1
    line = capsys.readouterr().out.splitlines()[0]
    assert line.startswith("book/train.ipynb:cell 5:2:1: error: ")
    assert "on cell 3, line 1" in line


@pytest.mark.parametrize(
    "cell", ["ms.set_context(mode=", "%%writefile a.py\nms.set_context(mode=7)", "%%bash\nexport GLOG_v=INFO"]
)
def test_a_cell_with_settings_that_cannot_be_read_is_noted(notebook, check, cell):
    outcome = check(notebook(IMPORT, "%%bash\nls", "not Python", cell, "ms.set_context(mode=7)"))
    assert [(place[0], place[3]) for place in places(outcome)] == [(5, "unchecked"), (6, "bad-value")]


def test_the_env_magic_sets_a_variable(notebook, check):
    notebook("%env GLOG_v=INFO", IMPORT)
    assert places(check("book")) == [(2, 1, 13, "bad-variable")]


def test_a_comment_silences_only_its_own_cell(notebook, check):
    path = notebook(IMPORT, "ms.set_context(mode=7)  # msconform: ignore", "ms.set_context(mode=7)")
    assert places(check(path)) == [(4, 1, 21, "bad-value")]


def test_large_outputs_do_not_hide_a_notebook(notebook, check):
    notebook(f"{IMPORT}\nms.set_context(mode=7)", outputs=["x" * (5 << 20)])
    assert len(check("book").errors) == 1


@pytest.mark.parametrize(
    "text", ["{", "[]", '{"worksheets": []}', '{"cells": [1]}', '{"cells": [{"source": 1}]}']
)
def test_a_broken_notebook_is_unreadable(write, check, text):
    assert check(write("train.ipynb", text)).code == 2


@pytest.mark.parametrize("magic", ["%env GLOG_v = 2", "%env GLOG_v 2", "%set_env GLOG_v =2"])
def test_the_env_magic_strips_its_parts(notebook, check, magic):
    outcome = check(notebook(magic, IMPORT))
    assert (places(outcome), outcome.summary["checked"]) == ([], 1)


@pytest.mark.parametrize("line", ['d["a"] = !ls', "this is not Python"])
def test_later_cells_are_checked_whatever_the_importing_cell_holds(notebook, check, line):
    assert places(check(notebook(f"{IMPORT}\n{line}", "ms.set_context(mode=7)"))) == [(3, 1, 21, "bad-value")]


def test_a_cell_that_cannot_be_read_is_counted(notebook, check):
    outcome = check(notebook(IMPORT, "ms.set_context(mode="), "--show-unchecked")
    assert (outcome.summary["unchecked"], len(outcome.notes)) == (1, 1)
