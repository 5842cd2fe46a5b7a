"""The debugging of operators on Ascend."""

from __future__ import annotations

from typing import Any

from ... import _configs as configs
from ... import _release as release
from ..._checks import at_least, declared, instance, one_of, text, uint32
from ..._table import NO_DEFAULT, Key, Table
from .._shared import need, set_once_for_ascend


def execute_timeout(op_timeout: int) -> None:
    declared("op_timeout", op_timeout, int)
    set_once_for_ascend("execute_timeout", "op_timeout", op_timeout, at_least(0), uint32)


def debug_option(option_value: str) -> None:
    set_once_for_ascend("debug_option", "op_debug_option", option_value, text, configs.debug_option)


if release.since("2.6.0"):
    _dump = one_of({"dump_scene": "lite_exception"}, {"dump_scene": "lite_exception:disable"})
    _ACLINIT = Table(
        "aclinit_config",
        {},
        Key("max_opqueue_num", object, NO_DEFAULT, text),
        Key("err_msg_mode", object, NO_DEFAULT, one_of("0", "1")),
        Key("dump", object, NO_DEFAULT, _dump),
    )

    def aclinit_config(config: dict[str, Any]) -> None:
        """This one never looks at the target, and may be repeated."""
        need("Ascend", "aclinit_config")
        _ACLINIT.update(instance(dict, AttributeError)("config", config))
