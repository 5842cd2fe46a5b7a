"""What cases cannot see of the reference's logs: their content, and that nothing outlives the package."""

import logging
import os

import pytest

from msconform.standin import standin


def warn(mindspore):
    mindspore.get_context("enable_reduce_precision")


@pytest.fixture
def log_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("GLOG_logtostderr", "0")
    monkeypatch.setenv("GLOG_log_dir", str(tmp_path))
    return tmp_path / "rank_0" / "logs"


@pytest.mark.parametrize(("threshold", "on_screen"), [("2", 1), ("3", 0)])
def test_a_warning_goes_to_the_file_and_from_the_threshold_on_further(
    log_folder, monkeypatch, caplog, threshold, on_screen
):
    monkeypatch.setenv("GLOG_stderrthreshold", threshold)
    with standin() as mindspore:
        warn(mindspore)
    assert "enable_reduce_precision" in (log_folder / f"mindspore.log.{os.getpid()}").read_text()
    assert len(caplog.records) == on_screen


@pytest.mark.parametrize("level", ["2", "4"])
def test_the_next_stand_in_knows_nothing_of_the_last_ones_log(log_folder, monkeypatch, caplog, level):
    monkeypatch.setenv("GLOG_v", level)
    with standin() as mindspore:
        warn(mindspore)
    (file,) = log_folder.iterdir()
    written = file.read_text()
    for name in ("GLOG_v", "GLOG_logtostderr"):
        monkeypatch.delenv(name)
    caplog.clear()
    with standin() as mindspore:
        warn(mindspore)
    shared = logging.getLogger("mscontext")
    assert (shared.handlers, shared.level, len(caplog.records), file.read_text()) == ([], 0, 1, written)


@pytest.mark.parametrize(("level", "told"), [("2", True), ("3", False)])
def test_the_native_log_writes_to_stderr(monkeypatch, capsys, level, told):
    monkeypatch.setenv("GLOG_v", level)
    monkeypatch.setenv("MS_ENABLE_FORMAT_MODE", "1")
    with standin() as mindspore:
        mindspore.set_context(device_target="Ascend")
    assert ("MS_FORMAT_MODE" in capsys.readouterr().err) == told
