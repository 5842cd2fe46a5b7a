"""The jobs that show whether and how a function is compiled."""

from __future__ import annotations

import os

from .. import _release as release
from .. import _state as state
from ._shared import (
    at_import,
    cached_variable,
    is_switched_on,
    one_of_the_digits,
    only_simulates,
    start,
    start_in_graph_mode,
    variable,
)

__all__ = [
    "add",
    "boosts_inference",
    "cache_folder",
    "cache_is_loaded",
    "cell_collects_garbage",
    "cell_gives_a_notice",
    "compile_without_source",
    "copied_parameters",
    "declare_custom_operator",
    "export_and_load",
    "gradient_is_a_graph",
    "index_is_a_view",
    "is_compiled",
    "module_is_compiled",
    "recurse",
    "scalar_has_gradient",
    "take_gradient_of_sine",
    "take_wrong_gradient",
    "use_numpy",
]

_LAX = 2
#: From 2.6 on only the libraries on a list of upstream's are left to Python. These are some of them.
_KNOWN_LIBRARIES = ("jieba", "numpy", "pandas", "scipy")
_cache = state.tracked({"path": ""})


def is_compiled(how: str = "cell") -> bool:
    return start(how)


def add(how: str = "jit") -> bool | None:
    if not start(how):
        return True
    if state.context.get("precompile_only") or is_switched_on("MS_DEV_PRECOMPILE_ONLY", since="2.5.0"):
        return None
    return not only_simulates()


def recurse(depth: int) -> int:
    """Each level of the recursion takes two calls, and getting there takes four."""
    limit = state.unreadable.get("recursion_limit", state.context["max_call_depth"])
    if start() and 2 * depth + 4 > limit:
        raise RuntimeError(f"The calls nest deeper than {limit}.")
    return depth


def use_numpy(how: str = "cell", own_level: str | None = None) -> None:
    if not start(how):
        return
    level = state.context.get("jit_syntax_level", _LAX)
    # Rule: jobs.jit-ignores-the-syntax-key
    if own_level or (how == "jit" and release.since("2.6.0")):
        level = 0 if own_level == "STRICT" else _LAX
    if given := variable("MS_DEV_JIT_SYNTAX_LEVEL", since="2.1.0"):
        level = one_of_the_digits("MS_DEV_JIT_SYNTAX_LEVEL", given, "012")
    if level != _LAX:
        raise AttributeError("asnumpy is beyond the syntax that is compiled.")


def export_and_load(with_numpy: bool = False) -> None:
    """An export compiles strictly whatever jit_syntax_level says, unless the variable says otherwise."""
    start_in_graph_mode()
    if with_numpy and variable("MS_DEV_JIT_SYNTAX_LEVEL", since="2.1.0") == str(_LAX):
        raise RuntimeError("What is left to Python cannot be exported.")
    if with_numpy:
        raise AttributeError("asnumpy is beyond the syntax that is exported.")


def take_wrong_gradient(wrong: str) -> None:
    start("cell")
    if state.context["check_bprop"] and wrong in ("shape", "dtype"):
        raise (ValueError if wrong == "shape" else TypeError)(f"The gradient has the wrong {wrong}.")


def take_gradient_of_sine() -> None:
    if start() and "Sin" in cached_variable("MS_DEV_USE_PY_BPROP", since="2.1.0").split(","):
        raise RuntimeError("Sin has no gradient in Python.")


def scalar_has_gradient() -> bool:
    return start() and bool(state.context.get("grad_for_scalar"))


def _caches() -> bool:
    """Once it has been set, the key outranks the variable."""
    key = state.context["enable_compile_cache"]
    by_variable = is_switched_on("MS_COMPILER_CACHE_ENABLE")
    return bool(key or by_variable if key is None or release.within("2.1.0", "2.3.0") else key)


def cache_folder() -> str | None:
    if not (start() and _caches()):
        return None
    _cache["path"] = (
        _cache["path"] or state.context["compile_cache_path"] or variable("MS_COMPILER_CACHE_PATH") or "."
    )
    return os.path.relpath(os.path.join(_cache["path"], "rank_0", "graph_cache"))


def cache_is_loaded(edited: bool = False) -> bool:
    return _caches() and (not edited or is_switched_on("MS_DEV_FORCE_USE_COMPILE_CACHE", since="2.3.0"))


def compile_without_source() -> None:
    if start() and not (
        state.context["support_binary"] or is_switched_on("MS_SUPPORT_BINARY", since="2.7.0")
    ):
        raise OSError("The function has no source.")


def module_is_compiled(name: str, installed: bool = False) -> bool:
    top = name.partition(".")[0]
    if not start() or top in variable("MS_JIT_IGNORE_MODULES", since="2.1.0").split(","):
        return False
    is_library = installed and (top in _KNOWN_LIBRARIES or release.before("2.6.0"))
    return not is_library or top in variable("MS_JIT_MODULES", since="2.1.0").split(",")


def copied_parameters() -> list[str]:
    start()
    level = cached_variable("MS_DEV_SIDE_EFFECT_LOAD_ELIM", since="2.2.0") or "1"
    return ["read", "written"] if level == "0" else ["written"] if level in ("1", "2") else []


def boosts_inference() -> bool:
    start_in_graph_mode()
    return release.since("2.3.0") and variable("MS_DEV_BOOST_INFER") != "0"


def index_is_a_view() -> bool:
    return start() and is_switched_on("MS_DEV_TENSOR_INDEX_BOOST", since="2.7.0")


def gradient_is_a_graph() -> bool:
    start("cell")
    return at_import("MS_PYNATIVE_CONFIG_STATIC_SHAPE", since="2.4.0", before="2.7.0") == "1"


def declare_custom_operator(library: str | None = None) -> None:
    """The empty list stands for the working folder."""
    library = library or __file__
    allowed = os.environ.get("MS_CUSTOM_AOT_WHITE_LIST") if release.since("2.1.0") else None
    if allowed is not None and not os.path.abspath(library).startswith(
        os.path.join(os.path.abspath(allowed), "")
    ):
        raise TypeError(f"{library} is not in MS_CUSTOM_AOT_WHITE_LIST.")


def cell_collects_garbage() -> bool:
    return is_switched_on("GC_COLLECT_IN_CELL", before="2.6.0")


def cell_gives_a_notice() -> bool:
    return is_switched_on("GC_COLLECT_IN_CELL", since="2.5.0")
