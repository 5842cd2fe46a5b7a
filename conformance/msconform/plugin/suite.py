"""The suite inside pytest: `items` runs the cases, and `summary` gathers them, also from xdist's workers."""

from __future__ import annotations

from pathlib import Path

import pytest

from ..commands import arguments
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
        one_profile = values.get("known") or values.get("write_known")
        values["profile"] = values.get("profile") or (None if one_profile else "all")
    try:
        runs = arguments.each_profile(values)
    except MsconformError as error:
        give_up(error)
    report, write_known = (
        values.get(name) and Path(values[name]).absolute() for name in ("report", "write_known")
    )
    outputs = Outputs(report, write_known, several=len(runs) > 1)
    alone = config.args_source != pytest.Config.ArgsSource.ARGS
    in_worker = hasattr(config, "workerinput")
    config.pluginmanager.register(Cases(runs, outputs, alone, in_worker))
    if not in_worker:
        config.pluginmanager.register(Summary(outputs, alone))
