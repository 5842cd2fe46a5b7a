import ast
import codecs
import importlib.util
import json
import os

import pytest
import yaml

SAMPLES = {
    "run.yaml": "# 训练配置\ncontext:\n  mode: 0  # 图模式\n  device_id: -1\n",
    "run.json": '{"名": 1,\n "context": {"mode": 0,\n  "device_id": -1}}\n',
    "run.py": "import mindspore as ms  # 训练\n\nms.set_context(device_id=-1)\n",
}
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16-no-mark": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "gbk": lambda text: text.encode("gbk"),
    "cp1252": lambda text: text.encode("ascii", "replace").replace(b"?", b"\x93"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
}


#: The saved forms that Python, a YAML parser and `json.loads` refuse.
REFUSED = {
    "run.py": {"utf-16", "utf-16-be", "utf-16-no-mark", "utf-32", "gbk", "cp1252"},
    "run.yaml": {"utf-16-no-mark", "utf-32", "gbk", "cp1252"},
    "run.json": {"gbk", "cp1252"},
}
CONSUMERS = {"run.py": ast.parse, "run.yaml": yaml.safe_load, "run.json": json.loads}


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_file_is_read_as_the_program_that_it_is_for_reads_it(write, check, name, form):
    clean = check(write(name, SAMPLES[name]))
    assert len(clean.errors) == 1
    write(name, SAVED[form](SAMPLES[name]))
    outcome = check(".")
    if form in REFUSED[name]:
        (problem,) = outcome.unreadable
        assert (outcome.code, "UTF-8" in problem) == (2, True), problem
    else:
        CONSUMERS[name](SAVED[form](SAMPLES[name]))
        assert outcome == clean


@pytest.mark.parametrize(
    ("name", "form"), [(name, form) for name in REFUSED for form in sorted(REFUSED[name])]
)
def test_the_refused_forms_are_those_that_their_programs_refuse(name, form):
    raw = SAVED[form](SAMPLES[name])
    with pytest.raises((SyntaxError, ValueError, yaml.YAMLError)):
        CONSUMERS[name](importlib.util.decode_source(raw) if name == "run.py" else raw)


def test_a_launcher_with_gbk_comments_runs_in_bash_and_is_checked(write, check):
    text = "# 日志级别\nexport GLOG_v=9\npython train.py\n"
    clean = check(write("run.sh", text))
    assert len(clean.errors) == 1
    assert check(write("run.sh", text.encode("gbk"))) == clean


@pytest.mark.parametrize(
    "text",
    [
        "---\n---\nname: first\n---\ncontext: {device_id: -1}\n...\n",
        "shared: &shared {device_id: -1, mode: 7}\ncontext: {<<: *shared, mode: 0}",
        "a: &a {device_id: -1}\nb: &b {device_id: 0}\ncontext: {<<: [*a, *b]}",
        "id: &id -1\ncontext: {device_id: *id}",
        "net: !!python/object:nets.Net {a: !include b}\nday: 2023-02-28\ncontext: {device_id: -1}",
        "loop: &loop [*loop]\n? [a, b]\n: c\n'context': {\"device_id\": -1}",
    ],
)
def test_yaml_features(write, check, text):
    write("run.yaml", text)
    (error,) = check(".").errors
    assert "device_id must be at least 0, not -1" in error


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30))
UNUSABLE = {
    "syntax.yaml": ("a: 1\ncontext: [", "syntax.yaml:3 not valid YAML"),
    "control.yaml": ("a: 1\nb: \x01", "control.yaml:2 not valid YAML"),
    "tab.yaml": ("context:\n\tmode: 0", "not with a tab"),
    "space.yaml": ("context:\n  mode:\xa00\n  device_id: 0", "no-break"),
    "colon.yaml": ("context:\n  mode\uff1a0\n  device_id: 0", "full-width colon"),
    "fence.yaml": ("```yaml\ncontext: {}\n```", "Markdown fence"),
    "alias.yaml": ("context: *gone", "has no anchor"),
    "bomb.yaml": (BOMB, "limit of 200000 values"),
    "deep.yaml": ("context: " + "[" * 50 + "]" * 50, "limit of 40 levels"),
    "deeper.yaml": ("context: " + "[" * 100_000, " nest"),
    "large.yaml": ("#" * (5 << 20), "limit of 4 MiB"),
    "syntax.json": ('{\n"context": {,}}', "syntax.json:2 not valid JSON"),
    "comment.json": ("// tuned\n{}", "no comments"),
    "deep.json": ("[" * 50 + "]" * 50, "limit of 40 levels"),
    "deeper.json": ("[" * 100_000 + "]" * 100_000, "limit of 40 levels"),
    "wide.json": (str([0] * 200_001), "limit of 200000 values"),
    "syntax.py": ("import mindspore\ndef (", "syntax.py:2 not valid Python"),
    "binary.py": ("ab\0\0\0", "not valid Python"),
    "notes.txt": ("context: {}", "this kind of file cannot be checked"),
}


@pytest.mark.parametrize("name", UNUSABLE)
def test_an_unusable_file_does_not_stop_the_rest(write, check, name):
    text, words = UNUSABLE[name]
    outcome = check(write(name, text), write("z.yaml", "context: {device_id: -1}"))
    (problem,) = outcome.unreadable
    assert words in problem
    assert (outcome.code, len(outcome.errors)) == (2, 1)


def test_nothing_to_check_is_no_pass(check, tmp_path):
    (tmp_path / "empty").mkdir()
    outcome = check("empty", "gone.yaml")
    assert (outcome.code, len(outcome.unreadable)) == (2, 2)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs pipes and links")
def test_a_folder_with_a_pipe_and_a_loop(write, check):
    write("src/run.yaml", "context: {device_id: -1}")
    os.mkfifo("src/pipe.yaml")
    os.symlink("..", "src/up")
    outcome = check("src")
    assert (len(outcome.errors), outcome.unreadable) == (1, ["src/pipe.yaml:None this is not a regular file"])


def test_a_folder_passes_over_what_is_not_the_users_or_not_mindspores(write, check):
    for name in (".git/a.yaml", "lib/site-packages/a.yaml", "env/a.yaml"):
        write(name, "context: {device_id: -1}")
    write("env/pyvenv.cfg", "")
    unrelated = [write("old.py", "print 'a'"), write("chart.yaml", "{{- if a }}\nspec:\n  context: b")]
    write("data.json", b" " * (5 << 20))
    outcome = check(".")
    assert (outcome.code, outcome.summary["files"], outcome.document["skipped"]) == (0, 2, ["data.json"])
    assert len(check(*unrelated).unreadable) == 2
    assert check("--skip-unrelated", *unrelated).code == 0


def test_a_broken_config_in_a_folder_is_reported(write, check):
    write("run.yaml", "context:\n\tmode: 0")
    assert check(".").code == 2


@pytest.mark.parametrize("start", ["# coding: shift_jis\n", "#!/bin/python\n# -*- coding: big5 -*-\n"])
def test_a_coding_comment_is_honoured(write, check, start):
    text = f"{start}import mindspore as ms\nms.set_context(device_target='表功')"
    (error,) = check(write("a.py", text.encode("big5" if "big5" in start else "shift_jis"))).errors
    assert '"表功"' in error


def test_a_coding_comment_that_python_refuses(write, check):
    assert "coding comment" in check(write("a.py", "# coding: klingon\nimport mindspore")).unreadable[0]


def test_a_line_separator_in_a_comment_does_not_move_places(config):
    assert config("a: 'x\u2028y'\ncontext: {device_id: -1}").errors[0].startswith("2:22 ")


@pytest.mark.parametrize(
    "line",
    ["a: 1\t", "a: 1\t# note", "a:\t1", "a: &x 1\nb: &x 2", "a: {b: why?}", "a: =", "a: 2023-02-30",
     "a: |#\n x", "a: '\t'", "a: 1  # \t", "a: {b:}", "a: why?", "a: 2023-02-28"],
)  # fmt: skip
def test_yaml_is_unreadable_exactly_where_safe_load_stops(write, check, line):
    text = f"{line}\ncontext: {{mode: 0}}\n"
    try:
        yaml.safe_load(text)
        expected = 0
    except (yaml.YAMLError, ValueError):
        expected = 2
    write("run.yaml", text.encode())
    assert check(".").code == expected


def test_a_large_folder_gives_the_same_result_on_all_cores(write, check, monkeypatch):
    for number in range(210):
        write(f"{number}.py", f"import mindspore as ms\nms.set_context(mode={number}, device_id=n)  # a\n")
    write("0.py", "import mindspore as ms\nms.set_context(mode=2)  # msconform: ignore\n")
    write("broken.py", "import mindspore as ms\nms.set_context(\n")
    shared = check(".")
    monkeypatch.setattr("msconform.check.run._MANY_FILES", 1000)
    assert shared == check(".")
    assert (len(shared.errors), shared.summary["silenced"], len(shared.unreadable)) == (208, 1, 1)
