import json
import os

import pytest
from tests.support import msconform

from msconform.files import formats


class Outcome(dict):
    """The JSON of a dry run, with shorter ways to its parts."""

    @property
    def code(self):
        return self["summary"]["exit_code"]

    @property
    def stop(self):
        return self["stop"]["reason"], self["stop"]["line"]

    def settings(self, status="effective"):
        return {each["name"]: each["value"] for each in self["settings"] if each["status"] == status}

    def lines(self, part):
        return [each["line"] for each in self[part]]


def contents(folder):
    found = {}
    for parent, folders, files in os.walk(folder):
        for path in (os.path.join(parent, name) for name in folders + files):
            info = os.lstat(path)
            with open(path if os.path.isfile(path) else os.devnull, "rb") as file:
                found[path] = info.st_mode, info.st_mtime_ns, file.read()
    return found


@pytest.fixture
def dry_run(workspace, tmp_path, monkeypatch):
    """Run a script, whose first line is `import mindspore as ms`. No run may change the test's folder."""
    for name in ("RANK_SIZE", "RANK_ID", "DEVICE_ID", "RANK_TABLE_FILE", "GLOG_v", "HCCL_DETERMINISTIC"):
        monkeypatch.delenv(name, raising=False)

    def run(text, *options, arguments=(), script="train.py", first="import mindspore as ms"):
        path = workspace(script, text)
        path.write_text(first + path.read_text())
        before = contents(tmp_path)
        finished = msconform("dry-run", "--format", "json", *options, script, *arguments)
        assert contents(tmp_path) == before
        outcome = Outcome(json.loads(finished.out))
        assert formats.violation("dry-run", dict(outcome)) is None
        assert finished.code == outcome.code
        return outcome

    return run


@pytest.fixture(autouse=True)
def usual_release(installed):
    """A test that names no release is judged by 2.4."""
    installed("2.4.0")
