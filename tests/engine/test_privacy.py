"""No inherited value reaches a report, and no verdict depends on one."""

import json
from pathlib import Path

import pytest
from tests.support import LIKE_REFERENCE, msconform

SECRET = "tok-Zq81xWé-93kLmPq7Rt"
CASE = ("--module", "mine", "-k", "set_context.mode/default")
LEAKS = {
    "in-a-message": "raise ValueError(secret)",
    "as-bytes": "raise ValueError(secret.encode())",
    "as-ascii": "raise ValueError(ascii(secret))",
    "across-the-cut-of-a-message": "raise ValueError('x' * 1985 + secret)",
    "across-the-cut-of-a-value": "return 'x' * 285 + secret",
    "across-the-cut-of-a-warning": "logging.warning('x' * 1985 + secret)",
    "across-the-cut-of-a-variable": "os.environ['COPY'] = 'x' * 1985 + secret",
    "across-stderrs-start": "os.write(2, (secret + 'x' * 1988).encode()); time.sleep(0.3); os._exit(1)",
    "in-a-file-name": "open(secret, 'w').close()",
}


def module(workspace, body):
    head = "import logging, time\ndef get_context(key):\n    secret = os.environ.get('MY_TOKEN', '')"
    workspace("mine.py", f"{LIKE_REFERENCE}{head}\n    {body}\n")


@pytest.mark.parametrize("leak", LEAKS)
def test_no_part_of_a_secret_is_kept(workspace, monkeypatch, leak):
    monkeypatch.setenv("MY_TOKEN", SECRET)
    module(workspace, LEAKS[leak])
    finished = msconform("run", *CASE, "--report", "out", "--write-known", "out/known.yaml")
    assert finished.code == 1
    assert "${MY_TOKEN}" in Path("out/report.json").read_text()
    for text in (finished.out, *(path.read_text() for path in Path("out").iterdir())):
        assert [part for part in ("Zq81", "LmPq") if part in text] == []


@pytest.mark.parametrize(
    ("value", "body"),
    [
        ("", "return 'https://me:Zq81xW93@proxy.invalid'"),
        ("https://me:Zq81xW93@proxy.invalid", "return secret.split(':')[2].split('@')[0]"),
        (
            "-----BEGIN KEY-----\nZq81xW93kLmPq7Rt\n-----END KEY-----",
            "raise ValueError(secret.splitlines()[1])",
        ),
    ],
)
def test_neither_a_login_nor_one_line_of_a_secret_is_kept(workspace, monkeypatch, value, body):
    monkeypatch.setenv("MY_TOKEN", value)
    module(workspace, body)
    finished = msconform("run", *CASE, "--report", "out", "--write-known", "out/known.yaml")
    texts = [finished.out, *(path.read_text() for path in Path("out").iterdir())]
    assert (finished.code, any("Zq81" in text for text in texts)) == (1, False)


def test_an_old_entry_with_a_login_still_matches(workspace):
    module(workspace, "return 'https://me:Zq81xW93@proxy.invalid'")
    entry = {"instead": ['get_context("mode") returns "https://me:Zq81xW93@proxy.invalid"'], "reason": "old"}
    workspace("known.yaml", json.dumps({"format": 1, "deviations": {CASE[-1]: entry}}))
    assert msconform("run", *CASE, "--known", "known.yaml").code == 0


@pytest.mark.parametrize(("written", "checked"), [("production", "test"), ("test", "production")])
def test_a_known_deviation_does_not_depend_on_an_unrelated_variable(workspace, monkeypatch, written, checked):
    module(workspace, "return 'production'")
    monkeypatch.setenv("NODE_ENV", written)
    msconform("run", *CASE, "--write-known", "known.yaml")
    assert 'returns "production"' in Path("known.yaml").read_text()
    monkeypatch.setenv("NODE_ENV", checked)
    assert msconform("run", *CASE, "--known", "known.yaml").code == 0


def test_a_deviation_that_returns_a_secret_matches_whatever_the_secret(workspace, monkeypatch):
    module(workspace, "return secret")
    monkeypatch.setenv("MY_TOKEN", SECRET)
    msconform("run", *CASE, "--write-known", "known.yaml")
    monkeypatch.setenv("MY_TOKEN", "another-token")
    assert msconform("run", *CASE, "--known", "known.yaml").code == 0


def test_an_old_entry_with_a_redacted_value_still_matches(workspace, monkeypatch):
    module(workspace, "return 'production'")
    monkeypatch.setenv("NODE_ENV", "production")
    entry = {"instead": ['get_context("mode") returns "${NODE_ENV}"'], "reason": "old"}
    workspace("known.yaml", json.dumps({"format": 1, "deviations": {CASE[-1]: entry}}))
    assert msconform("run", *CASE, "--known", "known.yaml").code == 0
