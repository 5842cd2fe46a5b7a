"""Choosing what is reported, and the page that lists the codes."""

import pytest
from tools import codes

from msconform import cli

MIXED = "ms.set_context(mdoe=0, max_call_depth=5, device_id=-1)"


def found(outcome):
    return sorted({each["code"] for each in outcome.document["findings"]})


@pytest.mark.parametrize(
    ("options", "expected", "code"),
    [
        ([], ["bad-value", "deprecated", "unknown-key"], 1),
        (["--select", "deprecated"], ["deprecated"], 0),
        (["--select", "bad-value,unknown-key", "--ignore", "bad-value"], ["unknown-key"], 1),
        (["--ignore", "bad-value", "--ignore", "unknown-key"], ["deprecated"], 0),
        (["--quiet"], ["bad-value", "unknown-key"], 1),
        (["--quiet", "--strict", "--select", "deprecated"], ["deprecated"], 1),
    ],
)
def test_options(script, options, expected, code):
    outcome = script(MIXED, "--profile", "2.7", *options)
    assert (found(outcome), outcome.code) == (expected, code)


def test_an_unknown_code_is_refused(write, capsys):
    assert cli.main(["check", write("a.py", ""), "--ignore", "deprecation"]) == 2
    assert 'did you mean "deprecated"?' in capsys.readouterr().err


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("ignore", []),
        ("ignore (patched build)", []),
        ("ignore[deprecated]", ["bad-value", "unknown-key"]),
        ("ignore[bad-value, unknown-key]", ["deprecated"]),
        ("ignore[]", ["bad-value", "deprecated", "unknown-key"]),
        ("ignore[depreciated]", ["bad-value", "deprecated", "unchecked", "unknown-key"]),
    ],
)
@pytest.mark.parametrize("line", [0, 1, 2])
def test_a_comment_honours_its_codes_and_covers_its_statement(script, comment, expected, line):
    lines = ["ms.set_context(mdoe=0,", "  max_call_depth=5,", "  device_id=-1)"]
    lines[line] += f"  # msconform: {comment}"
    assert found(script("\n".join(lines), "--profile", "2.7")) == expected


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        ("a.py", "import mindspore as ms\nif a:  # msconform: ignore\n  ms.set_context(mode=7)", [3]),
        (
            "a.py",
            "import mindspore as ms\nms.set_context(mode=7, save_graphs_path='# msconform: ignore')",
            [2],
        ),
        ("a.sh", "GLOG_v=INFO \\\n  python a.py  # msconform: ignore[bad-variable]\nexport GLOG_v=INFO", [3]),
        ("a.yaml", "context:\n  jit_config:  # msconform: ignore\n\n    jit_level: x\n  mode: 7", [5]),
    ],
)
def test_how_far_a_comment_reaches(write, check, name, text, lines):
    assert [each["line"] for each in check(write(name, text)).document["findings"]] == lines


def test_the_page_of_codes_and_the_schema_are_current():
    for path, content in codes.generated().items():
        assert path.read_text(encoding="utf-8") == content, "run python -m tools.codes"
