"""What the schemas say about late settings, against the reference, which does not read them."""

import itertools
import logging

import pytest

from msconform.contract import DEVICES, api, late
from msconform.standin import standin

#: A call with another value than the default, for each key that can come late, and two that cannot.
SETTINGS = {
    "device_id": 1,
    "max_device_memory": "2GB",
    "mempool_block_size": "2GB",
    "variable_memory_max_size": "2GB",
    "deterministic": "OFF",
    "ascend_config": {},
    "max_call_depth": 5,
    "mode": 0,
}


def outcomes(ms, call, caplog):
    logger = ms._startup.log.logger()
    logger.addHandler(caplog.handler)
    caplog.clear()
    found = set()
    try:
        call()
    except (TypeError, RuntimeError) as error:
        found.add(type(error).__name__)
    finally:
        logger.removeHandler(caplog.handler)
    warned = any(record.levelno == logging.WARNING and "already" in record.msg for record in caplog.records)
    return found | ({"warning"} if warned else set())


@pytest.mark.parametrize("profile", ["1.10", "2.2", "2.4", "2.7"])
@pytest.mark.parametrize("start", ["initialize_backend", "initialize_communication"])
def test_the_reference_does_what_the_schemas_say(profile, start, caplog):
    keys = api.keys(profile)
    for started, target in (*zip(DEVICES, DEVICES), ("CPU", "Ascend"), ("Ascend", "GPU")):
        with standin(profile) as ms:
            ms.set_context(device_target=started, mode=1)
            getattr(ms.machine, start)()
            ms.set_context(device_target=target)
            calls = {
                f"set_context.{name}": lambda name=name, value=value: ms.set_context(**{name: value})
                for name, value in SETTINGS.items()
            }
            calls["set_device"] = lambda target=target: ms.set_device(target)
            for name in [name for name in calls if name in keys]:
                expected = {
                    each.outcome
                    for each in late.consequences(keys[name])
                    if started in each.devices
                    and target in (keys[name].devices or DEVICES)
                    and (target == started or not each.same_device)
                    and (each.after_init or start == "initialize_backend")
                }
                assert outcomes(ms, calls[name], caplog) == expected, (name, started, target)


def test_every_late_key_is_tried_above_and_its_exceptions_exist():
    keys = api.keys("2.7")
    found = {name: late.consequences(key) for name, key in keys.items() if late.consequences(key)}
    assert {name.removeprefix("set_context.") for name in found} <= {*SETTINGS, "set_device"}
    assert {name for each in itertools.chain(*found.values()) for name in each.unless} <= keys.keys()


@pytest.mark.parametrize(
    ("table", "chosen", "expected"), [("", None, 3), ("ranks.json", None, 1), ("", 2, 2)]
)
def test_communication_gives_the_local_rank_as_the_id(table, chosen, expected, monkeypatch):
    monkeypatch.setenv("RANK_TABLE_FILE", table)
    with standin("2.7") as ms:
        ms.set_context(device_id=1)
        ms.set_device("Ascend", chosen)
        ms.machine.initialize_communication(local_rank=3)
        assert ms.get_context("device_id") == expected


@pytest.mark.parametrize(
    ("profile", "target", "warns"), [("2.2", "Ascend", False), ("2.4", "Ascend", True), ("2.4", "GPU", False)]
)
def test_communication_gives_the_size_and_warns_if_ascend_has_started(profile, target, warns, caplog):
    with standin(profile) as ms:
        ms.set_context(device_target=target)
        ms.set_auto_parallel_context(parallel_mode="data_parallel")
        assert outcomes(ms, lambda: ms.machine.initialize_communication(ranks=4), caplog) == set()
        assert ms.parallel._utils._get_device_num() == 4
        assert bool(outcomes(ms, ms.machine.initialize_communication, caplog)) == warns
