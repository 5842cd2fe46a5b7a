"""The suite inside pytest: `items` runs the cases, and `summary` gathers them, also from xdist's workers."""

from __future__ import annotations

import contextlib
from pathlib import Path

import pytest

from ..commands import common_options, signals
from ..commands.outputs import Outputs
from ..errors import MsconformError
from .items import Cases, give_up
from .summary import Summary


def register(config: pytest.Config) -> None:
    prefix = "msconform_"
    values = {
        name[len(prefix) :]: value for name, value in vars(config.option).items() if name.startswith(prefix)
    }
    if values["self_check"] and not any(values.get(name) for name in ("adapter", "module", "command")):
        values["level"] = values.get("level") or "exact"
    try:
        runs = common_options.each_profile(values)
        paths = (values.get(name) and Path(values[name]).absolute() for name in ("report", "write_known"))
        outputs = Outputs(next(paths), next(paths), common_options.profiles_of(runs))
        outputs.check()
    except MsconformError as error:
        give_up(error)
    alone = config.args_source != pytest.Config.ArgsSource.ARGS
    in_worker = hasattr(config, "workerinput")
    stack = contextlib.ExitStack()
    config.add_cleanup(stack.close)
    stack.enter_context(signals.as_ctrl_c())
    config.pluginmanager.register(cases := Cases(runs, outputs, alone, in_worker))
    if not in_worker:
        config.pluginmanager.register(Summary(outputs, alone, cases))
