import gc
import importlib
import os
import shutil
import textwrap

import pytest

gc.set_threshold(50_000)  # suites, reports and syntax trees are very many objects, and few of them garbage


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for a time limit or for a browser."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """An empty folder to work in, as a user's. Calling it writes a file there."""
    folder = tmp_path / "project"
    folder.mkdir()
    monkeypatch.chdir(folder)

    def write(name, text):
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return path

    return write


@pytest.fixture
def installed(tmp_path_factory, monkeypatch):
    """Calling it makes a version of MindSpore, or with None none, seem installed, in child processes too."""
    folder = tmp_path_factory.mktemp("installed")
    metadata = folder / "mindspore-0.dist-info" / "METADATA"
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)

    def install(version):
        shutil.rmtree(metadata.parent, ignore_errors=True)
        if version:
            metadata.parent.mkdir()
            metadata.write_text(f"Name: mindspore\nVersion: {version}\n")
        importlib.invalidate_caches()

    return install
