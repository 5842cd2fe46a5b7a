import json
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest
from tests.support import msconform

from msconform.files import formats


@dataclass
class Project:
    """A folder with a repository's marker, so that no search for importers leaves it."""

    root: Path

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode()
        path.write_bytes(text)
        return path

    def check(self, *arguments):
        profile = () if "--profile" in arguments else ("--profile", "2.7")
        document = json.loads(msconform("check", "--format", "json", *profile, *arguments).out)
        assert formats.violation("findings", document) is None
        assert document["unreadable"] == []
        return document

    def notes(self, code, *options):
        """Of a script whose first line is line 2."""
        self.write("train.py", "import mindspore as ms\n" + textwrap.dedent(code).lstrip("\n"))
        return [each for each in self.check("train.py", *options)["findings"] if each["code"] == "deprecated"]

    def fixed(self, content, *options, name="train.py"):
        """The file after --fix, which a second run leaves as it is."""
        path = self.write(name, content)
        self.check(name, "--fix", *options)
        once = path.read_bytes()
        assert "fixed" not in self.check(name, "--fix", *options)["summary"]
        assert path.read_bytes() == once
        return once if isinstance(content, bytes) else once.decode()


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".git").mkdir()
    return Project(tmp_path)
