"""How the branches of MindFormers differ, and which goes with a release of MindSpore."""

from __future__ import annotations

from typing import Any, NamedTuple

from ....contract.releases import position

MODES = {0: 0, 1: 1, "GRAPH_MODE": 0, "PYNATIVE_MODE": 1}
_NUMBERED = ("data_parallel", "semi_auto_parallel", "auto_parallel", "hybrid_parallel")
_PARALLEL_MODES: dict[Any, str] = {
    **dict(enumerate(_NUMBERED)),
    **{mode.upper(): mode for mode in (*_NUMBERED, "stand_alone")},
}
_RUN_MODES = ("train", "finetune", "eval", "predict")
_OWN_KEYS = (
    "affinity_cpu_list", "train_precision_sync", "infer_precision_sync", "seed", "output_dir",
    "load_checkpoint", "src_strategy_path_or_dir", "auto_trans_ckpt", "only_save_strategy", "run_mode",
    "use_legacy", "exclude_cann_cpu", "postprocess_use_numpy", "resume_training", "use_graceful_exit",
    "profile", "profile_level", "profile_start_step", "profile_stop_step",
)  # fmt: skip
_OWN_KEYS_OF_1_7 = (
    "balanced_load",
    "monitor_local_loss",
    "monitor_device_local_loss",
    "pretrained_model_dir",
)


class Branch(NamedTuple):
    name: str
    since: str  # the first release of MindSpore that it goes with
    parallel_modes: dict[Any, str] = _PARALLEL_MODES
    has_defaults: bool = False  # for mode and parallel_mode
    starts_early: bool = False  # it calls init() before it sets most of the context
    inference: str = ""  # it writes jit_config for inference: from the "flat" keys, or the "nested" ones too
    run_modes: tuple[str, ...] = ()  # if it validates run_mode
    own_keys: tuple[str, ...] = ()  # it takes these out of `context`
    switches: tuple[str, ...] = ()  # top-level keys that must be bools
    adjusts_parallel: bool = False  # it rewrites device_num, full_batch and dataset_strategy
    auto_pipeline: bool = True
    uses_setters: bool = (
        False  # it gives some keys of `context` to the newer functions, and drops most others
    )


_R1_5 = Branch(
    "r1.5.0",
    "2.5.0",
    has_defaults=True,
    inference="nested",
    run_modes=_RUN_MODES,
    own_keys=_OWN_KEYS,
    switches=("train_precision_sync",),
    adjusts_parallel=True,
)
_R1_6 = _R1_5._replace(
    name="r1.6.0",
    since="2.7.0",
    parallel_modes={**_PARALLEL_MODES, "MANUAL_PARALLEL": "stand_alone"},
    auto_pipeline=False,
)
_R1_8 = _R1_6._replace(
    name="r1.8.0",
    since="2.7.2",
    run_modes=(*_RUN_MODES, "predict_with_train_model"),
    own_keys=(*_OWN_KEYS, *_OWN_KEYS_OF_1_7, "use_legacy_format", "affinity_config"),
    switches=("train_precision_sync", "infer_precision_sync"),
)
BRANCHES = (
    Branch("r1.0", "1.10.0", starts_early=True),
    Branch("r1.2.0", "2.3.0"),
    Branch("r1.3.0", "2.4.0", has_defaults=True, inference="flat"),
    _R1_5,
    _R1_6,
    _R1_6._replace(
        name="r1.7.0", since="2.7.1", own_keys=(*_OWN_KEYS, *_OWN_KEYS_OF_1_7, "ckpt_use_legacy_format")
    ),
    _R1_8,
    _R1_8._replace(
        name="r1.9.0",
        since="2.9.0",
        own_keys=(*_R1_8.own_keys, "reshard_worker_num", "dataset_broadcast_opt_level"),
        uses_setters=True,
    ),
)
LATEST = BRANCHES[-1]


def for_release(profile: str) -> Branch:
    return [branch for branch in BRANCHES if position(branch.since) <= position(profile)][-1]
