"""The variables of the Python log. They are read once, at import."""

from __future__ import annotations

import os

from .. import _release as release
from .._checks import refusal
from .._environment import whole_number
from . import log
from .native_log import rank_folder

_PATH_MARKS = "/\\_-.:@" if release.since("2.0.0rc1") else "/\\_-.:"
#: What get_log_config tells besides the level.
_config: dict[str, str | int] = {"GLOG_logtostderr": "1"}


def _read(variable: str, default: str) -> str:
    return (os.environ.get(variable) or default).strip()


# Rule: logging.bad-values-stop-the-import
def _digit(variable: str, default: str, choices: str) -> str:
    value = _read(variable, default)
    if value not in list(choices):
        raise refusal(ValueError, variable, f"one of {', '.join(choices)}", value)
    return value


def _count(variable: str, default: str, to_files: bool) -> int:
    value = _read(variable, default)
    if to_files and not value.isdigit():
        raise refusal(ValueError, variable, "a whole number from 0", value)
    return whole_number(variable, value)


# Rules: logging.files-need-a-folder, logging.folder-modes, logging.folder-has-a-plain-name
def _make_top_folder() -> str:
    if not (given := _read("GLOG_log_dir", "")):
        raise ValueError("GLOG_logtostderr=0 sends the log to files, so GLOG_log_dir must be set.")
    path = os.path.realpath(given)
    if not os.path.exists(path):
        if not all(mark in _PATH_MARKS or (mark.isascii() and mark.isalnum()) for mark in path):
            raise refusal(
                ValueError, "GLOG_log_dir", f"a path of ASCII letters, digits and {_PATH_MARKS}", path
            )
        os.umask(0o077)  # and it is never put back
        os.makedirs(path, exist_ok=True)
    return path


def start() -> None:
    log.level = int(_digit("GLOG_v", "2", "01234"))
    log.screen_level = int(_digit("GLOG_stderrthreshold", "2", "01234"))
    to_files = _digit("GLOG_logtostderr", "1", "01") == "0"
    top = _make_top_folder() if to_files else ""
    size, backups = (
        _count("logger_maxBytes", "52428800", to_files),
        _count("logger_backupCount", "30", to_files),
    )
    if to_files:
        from .log_file import LogFile

        folder = rank_folder(top)
        os.makedirs(folder, mode=0o700 if release.since("2.4.0") else 0o777, exist_ok=True)
        log.file_handler = LogFile(os.path.join(folder, f"mindspore.log.{os.getpid()}"), size, backups)
        _config.update(
            GLOG_logtostderr="0",
            GLOG_log_dir=folder,
            logger_maxBytes=size,
            logger_backupCount=backups,
            GLOG_stderrthreshold=str(log.screen_level),
        )


def get_level() -> str:
    """The lowest level that is logged, from "0" for debug to "4" for critical."""
    return str(log.level)


def get_log_config() -> dict[str, str | int]:
    """The logging variables in effect. Those about files are there only while the log goes to files."""
    return {"GLOG_v": get_level(), **_config}
