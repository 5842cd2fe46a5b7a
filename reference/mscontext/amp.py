"""How mixed-precision training looks for overflow: the decision alone, with no tensors."""

from __future__ import annotations

import os

from . import _release as release
from . import _state as state
from ._checks import one_of

__all__ = ["overflow_check"]

#: The chips that offer both methods, and let MS_ASCEND_CHECK_OVERFLOW_MODE choose.
_DUAL_CHIPS = (
    *release.only("ascend910b", since="2.2.0"),
    *release.only("ascend910c", since="2.3.0", before="2.4.0"),
    *release.only("ascend910_93", since="2.4.0"),
    *release.only("ascend950", since="2.9.0"),
)


def overflow_check(caller: str, chip: str = "ascend910b", toolkit_ok: bool = True) -> tuple[str, bool]:
    """Return the method, "saturation" or "infnan", and whether the AllFinite kernel carries it out.

    `caller` is "all_finite", "loss_scale_cell" or "boost_cell". `chip` is the SoC version that MindSpore
    would report, and `toolkit_ok` whether the Ascend toolkit matches the one that it was built with.
    """
    one_of("all_finite", "loss_scale_cell", "boost_cell")("caller", caller)
    on_gpu = state.runs_on("GPU")
    toolkit_ok = toolkit_ok or release.before("2.4.0")  # earlier releases do not check it
    if caller == "all_finite":
        saturation, kernel = _function_saturates(chip), _function_kernel(toolkit_ok)
    elif caller == "boost_cell" and release.before("2.5.0"):
        saturation, kernel = not on_gpu, False
    else:
        # The cells never ask for Ascend: CPU is treated as one, with whatever chip is reported.
        saturation = not on_gpu and (chip not in _DUAL_CHIPS or _saturation_chosen())
        kernel = _kernel_chosen() and not _rank_table() and toolkit_ok and not on_gpu
    return ("saturation", False) if saturation else ("infnan", kernel)


def _saturation_chosen() -> bool:
    mode = os.environ.get("MS_ASCEND_CHECK_OVERFLOW_MODE")
    return mode == "SATURATION_MODE" if release.since("2.3.0") else mode != "INFNAN_MODE"


# Rule: overflow.chip-without-its-target
def _function_saturates(chip: str) -> bool:
    if release.before("2.2.0"):
        return state.runs_on("Ascend")
    by_chip = chip == "ascend910" or (chip in _DUAL_CHIPS and _saturation_chosen())
    return by_chip and (state.runs_on("Ascend") or release.before("2.3.0"))  # 2.2.x goes by the chip alone


def _function_kernel(toolkit_ok: bool) -> bool:
    usable = toolkit_ok if state.runs_on("Ascend") else release.before("2.5.0")
    return usable and not _rank_table() and _kernel_chosen()


def _rank_table() -> bool:
    return release.since("2.5.0") and "RANK_TABLE_FILE" in os.environ


def _kernel_chosen() -> bool:
    if release.before("2.3.0"):
        return False
    options = os.environ.get("MS_DEV_RUNTIME_CONF", "")
    if "all_finite:True" in options or "all_finite:true" in options:
        return True
    if "all_finite:False" in options or "all_finite:false" in options:
        return False
    if config := state.context.get("jit_config"):
        # Rule: overflow.config-without-a-level-fails
        return config["jit_level"] in ("O0", "O1")  # KeyError for a dict that holds infer_boost alone
    return release.since("2.5.0")
