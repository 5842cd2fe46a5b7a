"""The log of upstream's native code, which `logging` never sees, and the variables that it warns about."""
# ruff: noqa: SIM112 (the names are not in capitals)

from __future__ import annotations

import contextlib
import functools
import os
import re
import sys
import time

from .. import _release as release
from .._environment import leading_int, leading_number

_MODULE_LEVEL = r"[ \t]*[A-Za-z]\w*[ \t]*:[ \t]*[0-4][ \t]*"
#: The variables whose bad values only earn a warning: the first release that reads each, and its form.
_FORMS = {
    "MS_CACHE_PORT": ("1.10.0", r"\s*[-+]?\d+"),
    "MS_SUBMODULE_LOG_v": ("1.10.0", rf"[ \t]*\{{{_MODULE_LEVEL}(,{_MODULE_LEVEL})*\}}.*"),
    "VLOG_v": ("2.3.0", r"N|\(N,(N)?\)|\(,N\)".replace("N", r"0*[1-9]\d*")),
}
_file = ""  # empty while the log goes to the screen
_file_mode = 0o640
_quiet = False


# Rule: logging.rank-names-the-folder
def rank_folder(top: str) -> str:
    sources = ("RANK_ID", "OMPI_COMM_WORLD_RANK", *release.only("MS_NODE_ID", since="2.1.0"))
    rank = next(filter(None, map(os.environ.get, sources)), "0")
    return os.path.join(top, f"rank_{rank}", "logs")


def warn(text: str) -> None:
    if _quiet:
        return
    if _file:
        opener = functools.partial(os.open, mode=_file_mode)
        with contextlib.suppress(OSError), open(_file, "a", opener=opener) as file:
            print(text, file=file)
    print(text, file=sys.stderr)


def verbose_levels(text: str) -> range:
    found = re.fullmatch(r"(\d+)|\((\d*),(\d*)\)", text)
    if not found:
        return range(0)
    low, high = int(found[1] or found[2] or 1), int(found[1] or found[3] or 2**31 - 1)
    return range(low, high + 1) if low and high < 2**31 else range(0)


# Rule: logging.verbose-levels-are-listed
def _list_verbose_levels() -> None:
    text = "Verbose levels start at 1 for the whole flow, at 10000 for modules and at 20000 for users."
    if not _file:
        print(text, file=sys.stderr)
        return
    with contextlib.suppress(OSError), open(_file.replace(".log.WARNING.", ".log.INFO."), "a") as file:
        os.fchmod(file.fileno(), _file_mode)
        print(text, file=file)


def _make_folders(path: str) -> None:
    if path and not os.path.isdir(path):
        _make_folders(os.path.dirname(path))
        os.mkdir(path, 0o700)


def _send_to_files() -> None:
    import platform

    global _file, _file_mode
    if not (top := os.environ.get("GLOG_log_dir")):
        raise SystemExit("GLOG_logtostderr=0 sends the log to files, so GLOG_log_dir must be set.")
    if release.since("2.3.0"):
        with contextlib.suppress(OSError):  # the Python log then meets the same error
            _make_folders(rank_folder(top))
    who, when = f"{platform.node()}.{os.environ.get('USER', 'user')}", time.strftime("%Y%m%d-%H%M%S")
    _file = os.path.abspath(f"{rank_folder(top)}/mindspore.{who}.log.WARNING.{when}.{os.getpid()}")
    # Rule: logging.file-mode-is-decimal
    if os.environ.get("GLOG_logfile_mode"):
        _file_mode = leading_int("GLOG_logfile_mode") & 0o777


# Rule: logging.native-code-only-warns
def _warn_of_bad_values() -> None:
    for variable, (since, form) in _FORMS.items():
        value = os.environ.get(variable)
        if not (value and release.since(since)):
            continue
        is_too_large = variable == "VLOG_v" and any(float(n) >= 2**31 for n in re.findall("[0-9]+", value))
        if is_too_large or not re.fullmatch(f"(?as){form}", value):
            warn(f"{variable}={value!r} is not valid, and is ignored.")
    if (device := os.environ.get("DEVICE_ID")) and leading_number(device) is None:
        warn(f"DEVICE_ID={device!r} is no number, so the device is 0.")
    cuda = os.environ.get("CUDA_HOME")
    if cuda and release.since("2.0.0rc1") and not os.path.exists(f"{cuda}/bin/nvcc"):
        warn(f"CUDA_HOME={cuda!r} has no bin/nvcc.")


def start() -> None:
    """Where upstream ends the process, this raises SystemExit."""
    global _quiet
    _quiet = os.environ.get("GLOG_v") in ("3", "4")
    # Rule: logging.size-must-be-a-number
    size = os.environ.get("GLOG_max_log_size")
    if size and release.before("2.9.0") and leading_number(size) is None:
        raise SystemExit(f"GLOG_max_log_size must be a whole number, not {size!r}.")
    if os.environ.get("GLOG_logtostderr") == "0":
        _send_to_files()
    _warn_of_bad_values()
    if release.since("2.3.0") and 20_000 in verbose_levels(os.environ.get("VLOG_v", "")):
        _list_verbose_levels()
