import json
import textwrap
from dataclasses import dataclass

import pytest

from msconform import cli
from msconform.files import formats


@dataclass
class Outcome:
    code: int
    document: dict

    def of(self, severity):
        return [
            f"{each['line']}:{each['column']} {each['cause']}; {each['fix']}"
            for each in self.document["findings"]
            if each["severity"] == severity
        ]

    @property
    def errors(self):
        return self.of("error")

    @property
    def notes(self):
        return self.of("note")

    @property
    def summary(self):
        return self.document["summary"]

    @property
    def unreadable(self):
        return [f"{each['path']}:{each['line']} {each['cause']}" for each in self.document["unreadable"]]


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode()
        )
        return name

    return write


@pytest.fixture
def check(write, capsys):
    """Run the command, and hold its output to the published schema."""

    def check(*arguments):
        code = cli.main(["check", "--format", "json", *arguments])
        document = json.loads(capsys.readouterr().out)
        assert formats.violation("findings", document) is None
        return Outcome(code, document)

    return check


@pytest.fixture
def script(write, check):
    """Check Python code. Its first line is line 2, after the usual imports."""

    def script(code, *options):
        imports = "import mindspore as ms; from mindspore import context\n"
        return check(write("train.py", imports + textwrap.dedent(code).lstrip("\n")), *options)

    return script


@pytest.fixture
def config(write, check):
    return lambda text, *options: check(write("run.yaml", text), *options)


@pytest.fixture(autouse=True)
def usual_release(installed):
    """A test that names no release is judged by 2.4."""
    installed("2.4.0")
