"""The private disaster-recovery context. Its variables are read once, as the package loads."""

from __future__ import annotations

import json
import os
import re
from typing import Any

from .. import _release as release
from .. import _state as state
from .._checks import flag, text, truth
from .._paths import load_json
from .._table import NO_DEFAULT, Key, Table
from ._ps_context import PS

release.require(__name__, before="2.7.1")

_REQUESTED = os.environ.get("MS_ENABLE_RECOVERY") == "1"
_ENABLED = _REQUESTED and (release.before("2.6.0") or state.runs_on("GPU"))
_ROLE = os.environ.get("MS_ROLE", "") if _REQUESTED else ""


def _folder(path: str) -> str:
    """Unlike the other keys, this gives its mode to every new parent too, whatever the umask."""
    path = os.path.realpath(path)
    if not os.path.exists(path):
        _folder(os.path.dirname(path))
        os.mkdir(path)
        os.chmod(path, 0o700 if release.since("2.2.0") else 0o777)
    return path


def _write(path: str, content: object, mode_until_2_0: int) -> None:
    with open(path, "w", encoding="utf-8") as file:
        os.chmod(path, 0o600 if release.since("2.2.0") else mode_until_2_0)
        json.dump(content, file, separators=(",", ":"), sort_keys=True)


def _start() -> str:
    """Check the variables, and return the recovery folder if recovery is on."""
    path = os.environ.get("MS_RECOVERY_PATH", "")
    if _ENABLED and not path:
        raise RuntimeError("MS_ENABLE_RECOVERY=1 needs MS_RECOVERY_PATH.")
    roles = ("MS_WORKER", "MS_PSERVER", "MS_SERVER", "MS_SCHED", *release.only("", since="2.6.0"))
    if _REQUESTED and _ROLE not in roles:
        raise RuntimeError(f"MS_ENABLE_RECOVERY=1 needs a valid MS_ROLE, not {_ROLE!r}.")
    if not _ENABLED:
        return ""
    folder = _folder(path)
    config = PS.values["config_file_path"] = f"{folder}/config.json"
    if not os.path.exists(config):
        stores = {
            name: f"{folder}/{name}.json" for name in ("storage_file_path", "scheduler_storage_file_path")
        }
        _write(config, {"recovery": {"storage_type": 1, **stores}}, 0o644)
    return folder


_FOLDER = _start()


def _record() -> str:
    """The file that keeps ckpt_path across restarts."""
    if not _ENABLED:
        raise RuntimeError("ckpt_path needs recovery to be on: see MS_ENABLE_RECOVERY.")
    return f"{_FOLDER}/{_ROLE}_0_persistent.json"


def _set_ckpt_path(key: str, path: str) -> None:
    """A scheduler keeps none, nor from 2.6 does a process without a role."""
    if _ROLE not in ("MS_SCHED", *release.only("", since="2.6.0")):
        folder = _folder(path)  # even if recovery then turns out to be off
        _write(_record(), {key: folder}, 0o777)


def _read_ckpt_path(key: str) -> Any:
    if _ROLE == "MS_SCHED" or not os.path.exists(_record()):
        return ""
    return load_json(key, _record()).get(key, "")


def _epoch_and_step(name: str) -> tuple[int, int]:
    match = re.search(r"-(\d+)_(\d+)\.ckpt$", name)
    if not match:
        raise RuntimeError(f"The checkpoint {name!r} is not named PREFIX-EPOCH_STEP.ckpt.")
    return int(match[1]), int(match[2])


def _read_latest(key: str) -> Any:
    """Only a read of the file's name looks for a checkpoint, and none does once one has been found."""
    values = _RECOVERY.values
    folder = _ENABLED and not values[key] and _read_ckpt_path("ckpt_path")
    if folder and (names := [name for name in os.listdir(folder) if name.endswith(".ckpt")]):
        latest = max(names, key=_epoch_and_step)
        values[key] = f"{folder}/{latest}"
        values["latest_ckpt_epoch"], values["latest_ckpt_step"] = _epoch_and_step(latest)
    return values[key]


_RECOVERY: Table = Table(
    "The recovery context",
    {},
    Key("enable_recovery", object, _ENABLED),
    Key("enable_repeat_register", object, _REQUESTED, since="2.6.0"),
    Key("recovery_path", object, _FOLDER),
    Key("ckpt_path", object, NO_DEFAULT, text, _set_ckpt_path, read=_read_ckpt_path),
    Key("need_reset", object, False, flag),
    Key("is_arf", object, False, truth, since="2.6.0"),
    Key("is_reboot_node", object, NO_DEFAULT, truth, since="2.6.0"),
    Key("latest_ckpt_file", object, "", read=_read_latest),
    Key("latest_ckpt_epoch", object, -1),
    Key("latest_ckpt_step", object, -1),
)


def _set_recovery_context(**kwargs: Any) -> None:
    _RECOVERY.update(kwargs)


def _get_recovery_context(attr_key: str) -> Any:
    return _RECOVERY.read(attr_key)
