"""The parameter-server context. Nothing here opens a connection."""

from __future__ import annotations

import os
from typing import Any

from .. import _release as release
from .. import _state as state
from .. import _target
from .._checks import one_of, text, truth, uint16, uint32
from .._environment import leading_int
from .._settings import set_context
from .._table import NO_DEFAULT, Key, Table

_passwords = state.tracked({"client_password": b"", "server_password": b""})


def _check_length(variable: str) -> None:
    if len(os.fsencode(os.environ.get(variable, ""))) > 100:
        raise RuntimeError(f"{variable} is longer than 100 bytes.")


# Rules: ps.enabling-loads-the-cluster, ps.large-ports-wrap-round
def _load_cluster() -> None:
    """Overwrite the keys from the environment, with 0 or "" where a variable is absent."""
    role = os.environ.get("MS_ROLE", "")
    state.roles.add("MS_PSERVER" if role == "MS_SERVER" else role)
    PS.values["worker_num"] = leading_int("MS_WORKER_NUM") % 2**32
    PS.values["server_num"] = leading_int("MS_SERVER_NUM") % 2**32
    PS.values["scheduler_ip"] = os.environ.get("MS_SCHED_HOST", "")
    _check_length("MS_SCHED_HOST")
    # A port is cut to 16 bits before upstream checks its range, so none is ever refused.
    PS.values["scheduler_port"] = leading_int("MS_SCHED_PORT") % 2**16
    PS.values["scheduler_manage_port"] = leading_int("MS_SCHED_MANAGE_PORT") % 2**16
    _check_length("MS_NODE_ID")
    PS.values["server_mode"] = "PARAMETER_SERVER"


def _enable(key: str, on: bool) -> bool:
    if on:
        PS.values[key] = True  # this stays if the environment is refused
        _load_cluster()
    else:
        state.roles.clear()
    target = state.context["device_target"]
    if _target.for_role(target) != target:
        set_context(device_target="CPU")
    return on


# Rule: ps.passwords-keep-their-tails
def _password(key: str, value: Any) -> None:
    """The new bytes are copied over the old with no terminator, so a longer old password keeps its tail."""
    if value is None:
        raise RuntimeError(f"{key} cannot be None.")
    new = text(key, value).encode().partition(b"\0")[0]
    if len(new) >= 1024:
        raise RuntimeError(f"{key} must be shorter than 1024 bytes.")
    _passwords[key] = new + _passwords[key][len(new) :]


_read_password = (lambda key: _passwords[key].decode()) if release.before("2.7.0") else None
_role = one_of("MS_WORKER", "MS_PSERVER", "MS_SERVER", "MS_SCHED", error=RuntimeError)

PS = Table(
    "The parameter-server context",
    {},
    Key("enable_ps", bool, False, truth, _enable),
    Key("server_mode", object, "", text, one_of("PARAMETER_SERVER", error=RuntimeError)),
    # Rule: ps.role-key-is-not-read-back
    Key("ms_role", object, NO_DEFAULT, text, _role, read=lambda key: state.ps_role()),  # not what was set
    Key("worker_num", object, 0, uint32),
    Key("server_num", object, 0, uint32),
    Key("scheduler_ip", object, "127.0.0.1" if release.since("2.7.0") else "0.0.0.0", text),
    Key("scheduler_port", object, 6667, uint16),
    Key("scheduler_manage_port", object, 11202, uint16, before="2.7.0"),
    Key("config_file_path", object, "", text),
    Key("enable_ssl", object, False, truth),
    Key("client_password", object, NO_DEFAULT, _password, read=_read_password),
    Key("server_password", object, NO_DEFAULT, _password, read=_read_password),
)


def set_ps_context(**kwargs: Any) -> None:
    PS.update(kwargs)


def get_ps_context(attr_key: str) -> Any:
    return PS.read(attr_key)


# Rule: ps.reset-keeps-the-other-keys
def reset_ps_context() -> None:
    """Clear enable_ps and the role. Every other key keeps its value."""
    PS.values["enable_ps"] = False
    state.roles.clear()
