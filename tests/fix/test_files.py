"""Everything but the edit keeps its bytes, and the file is replaced whole or not at all."""

import json
import os
import struct
import subprocess
import sys

import pytest
from tests.support import ROOT, msconform

OLD = '# 设备\nimport mindspore as ms\nif 1:\n\tms.set_context(mode=0, device_target="CPU")  # 图\n\x0c\na'
NEW = OLD.replace("\tms.set_context(mode=0, device_target=", "\tms.set_device(").replace(
    '"CPU")', '"CPU")\n\tms.set_context(mode=0)'
)
FIX = ("check", "--profile", "2.7", "--fix")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("head", "encoding"), [("", "utf-8"), ("", "utf-8-sig"), ("# coding: gbk\n", "gbk")])
def test_encoding_and_line_endings(project, head, encoding, ending):
    old, new = ((head + text).replace("\n", ending).encode(encoding) for text in (OLD, NEW))
    assert project.fixed(old) == new


def test_mixed_line_endings(project):
    old, new = (text.replace("\n", "\r\n", 2).encode() for text in (OLD, NEW))
    assert project.fixed(old) == new


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_bare_word_is_quoted(project, encoding):
    old = "context: {mode: 0, deterministic: on,\r\n  jit_config: {infer_boost: off}}  # 图\r\nother: on\r\n"
    new = old.replace(": on,", ': "ON",').replace("off", '"off"')
    assert project.fixed(old.encode(encoding), name="run.yaml") == new.encode(encoding)


@pytest.mark.parametrize("value", ["*flag", "&own ON"])
def test_a_word_that_others_may_share_is_not_quoted(project, value):
    text = f"flag: &flag ON\ncontext:\n  mode: 0\n  deterministic: {value}\n"
    assert project.fixed(text, "--unsafe-fixes", name="run.yaml") == text


def test_a_speed_up_gets_its_new_name(project):
    text = '{\n  "enable_task_opt": true,\n  "enable_grad_comm_opt" : false\n}'
    new = text.replace("enable_task_opt", "enable_communication_fusion")
    new = new.replace("enable_grad_comm_opt", "grad_computation_allreduce_overlap")
    assert project.fixed(text, name="parallel_speed_up.json") == new
    assert project.fixed(text, "--profile", "2.5,2.7", name="parallel_speed_up.json") == text


def notebook(imports, call, as_lines, **style):
    def cell(kind, text, **more):
        return {"cell_type": kind, **more, "source": text.splitlines(keepends=True) if as_lines else text}

    output = {"output_type": "stream", "text": ['set_context(device_target="CPU") 图 \\/']}
    cells = [cell("markdown", "# 图"), cell("code", imports), cell("code", call, outputs=[output])]
    return json.dumps({"cells": cells, "nbformat": 4}, **style).replace("\n", "\r\n").encode()


@pytest.mark.parametrize("as_lines", [True, False])
@pytest.mark.parametrize("style", [{"indent": 1, "ensure_ascii": False}, {"indent": 2}, {"separators": ",:"}])
def test_a_notebook_keeps_its_outputs_and_its_style(project, as_lines, style):
    imports, rest = "from mindspore import context", "context.set_context(mode=0{})  # 图\n"
    old = notebook(imports, "!ls\n" + rest.format(', device_target="CPU"'), as_lines, **style)
    call = '!ls\nms.set_device("CPU")\n' + rest.format("")
    new = notebook(f"import mindspore as ms\n{imports}", call, as_lines, **style)
    assert project.fixed(old, name="a.ipynb") == new


def test_a_cell_that_is_run_again_must_not_raise(project):
    old = notebook("import mindspore as ms", 'ms.set_context(deterministic="ON")', True)
    assert project.fixed(old, name="a.ipynb") == old


def test_the_mode_and_a_link_stay(project):
    target = project.write("real/train.py", OLD)
    target.chmod(0o750)
    (project.root / "link.py").symlink_to(target)
    assert msconform(*FIX, "link.py").code == 0
    assert (target.read_text(), target.stat().st_mode & 0o777) == (NEW, 0o750)
    assert (project.root / "link.py").is_symlink()
    assert os.listdir(target.parent) == ["train.py"]


def test_attributes_and_the_access_list_stay(project):
    path = project.write("train.py", OLD)
    # Besides the usual three entries, user 1234 may read and write.
    entries = (1, 6, -1), (2, 6, 1234), (4, 4, -1), (16, 6, -1), (32, 4, -1)
    access_list = struct.pack("<i", 2) + b"".join(struct.pack("<hhi", *each) for each in entries)
    attributes = {"user.origin": b"cluster", "system.posix_acl_access": access_list}
    for name, value in attributes.items():
        os.setxattr(path, name, value)
    assert msconform(*FIX, "train.py").code == 0
    assert (path.read_text(), {name: os.getxattr(path, name) for name in attributes}) == (NEW, attributes)


def test_a_hard_link_stays(project):
    path = project.write("a/train.py", OLD)
    os.link(path, project.root / "twin.txt")
    assert msconform(*FIX, "a").code == 0
    assert ((project.root / "twin.txt").read_text(), os.listdir(path.parent)) == (NEW, ["train.py"])


def test_a_notebook_with_large_outputs_is_fixed(project):
    def with_outputs(call):
        document = json.loads(notebook("import mindspore as ms", call, True))
        document["cells"][-1]["outputs"][0]["text"] = [f"step {number:020}\n" for number in range(250_000)]
        return json.dumps(document, indent=1).encode()

    old = with_outputs('ms.set_context(device_target="CPU")')
    assert len(old) > 8_000_000
    assert project.fixed(old, name="a.ipynb") == with_outputs('ms.set_device("CPU")')


def test_a_cell_magic_keeps_a_body(project):
    old = notebook("import mindspore as ms", "%%time\nms.set_context(save_graphs=False)", True)
    assert project.fixed(old, name="a.ipynb") == notebook("import mindspore as ms", "%%time\npass", True)


def test_an_interrupted_run_says_what_it_changed(project, monkeypatch):
    def replace_once(*paths, replace=os.replace):
        replace(*paths)
        raise KeyboardInterrupt

    first, second = project.write("a.py", OLD), project.write("b.py", OLD)
    monkeypatch.setattr(os, "replace", replace_once)
    finished = msconform(*FIX, "a.py", "b.py")
    assert (finished.code != 0, first.read_text(), second.read_text()) == (True, NEW, OLD)
    assert "stopped early, after fixing 1 file:\n  a.py\n" in finished.err


def test_a_read_only_file_is_reported_and_the_others_are_fixed(project):
    locked, free = project.write("a.py", OLD), project.write("b.py", OLD)
    locked.chmod(0o444)
    code, out, _ = msconform(*FIX, ".")
    assert (code, locked.read_text(), free.read_text()) == (2, OLD, NEW)
    assert "cannot be fixed: the file is read-only" in out
    assert "a.py:4:25: note: device_target is deprecated" in out


def test_a_failed_write_leaves_the_old_file_and_nothing_else(project, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    path = project.write("a/train.py", OLD)
    monkeypatch.setattr(os, "replace", full)
    code, out, _ = msconform(*FIX, "a")
    assert (code, path.read_text(), os.listdir(path.parent)) == (2, OLD, ["train.py"])
    assert "No space left on device" in out


def test_diff_prints_a_patch_and_writes_nothing(project):
    old, new = (f"# coding: gbk\n{text}".replace("\n", "\r\n").encode("gbk") for text in (OLD, NEW))
    path = project.write("train.py", old)
    done = subprocess.run([sys.executable, "-m", "msconform", *FIX, "--diff", "."], capture_output=True)
    assert (done.returncode, path.read_bytes()) == (1, old)
    assert done.stderr.startswith(b"would fix 1 finding in 1 file\n")
    subprocess.run(["git", "apply"], input=done.stdout, check=True, capture_output=True)
    assert path.read_bytes() == new
    assert msconform(*FIX, "--diff", ".")[:2] == (0, "")


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--unsafe-fixes"], "needs --fix or --diff"), (["--diff", "--format", "json"], "does not go with")],
)
def test_flags_that_do_not_go_together(project, options, cause):
    code, _, err = msconform("check", project.write("train.py", OLD), *options)
    assert (code, cause in err) == (2, True)


def test_the_manual_shows_real_output(project):
    page = (ROOT / "docs" / "fix.md").read_text(encoding="utf-8")
    script, session = (page.split(f"```{kind}\n")[1].split("```")[0] for kind in ("python", "console"))
    project.write("train.py", script)
    for command, _, shown in (each.partition("\n") for each in session.split("$ msconform ")[1:]):
        assert "".join(msconform(*command.split())[1:]) == shown
