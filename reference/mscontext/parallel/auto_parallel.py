"""AutoParallel, which keeps the parallel settings of one network until that is compiled."""

from __future__ import annotations

import os
from typing import Any

from .. import _release as release
from .. import _speed_up
from .. import _state as state
from .._checks import at_least, declared, flag, instance, one_of, refusal, text
from .._environment import whole_number
from ._auto_parallel_keys import AUTO_PARALLEL
from ._op_strategy import absolute_json_path, set_op_strategy_config

release.require(__name__, since="2.6.0")

_SEARCHES = ("sharding_propagation", "recursive_programming")
_scheduler = one_of(
    "1f1b", "gpipe", *release.only("seqpipe", "seqvpp", "seqsmartvpp", "zero_bubble_v", since="2.7.0")
)


def _from_launcher(variable: str, default: int) -> int:
    return whole_number(variable, os.environ.get(variable, str(default)))


class AutoParallel:
    """It wraps any object, and runs none. Only `transformer_opt` acts on the process at once."""

    def __init__(self, network: Any, parallel_mode: str = "semi_auto") -> None:
        self.network = network
        # Rule: wrapper.mode-is-unchecked-in-2.6
        if release.since("2.7.0"):
            one_of("semi_auto", *_SEARCHES)("parallel_mode", parallel_mode)
        self._search = parallel_mode if parallel_mode in _SEARCHES else None
        self._strategy_files = {"load_file": "", "save_file": "", "only_trainable_params": True}
        self._operator_files: dict[str, str] = {}
        self._optimizer: dict[str, Any] = {}
        self._pipeline: dict[str, Any] = {}
        self._speed_up_file: str | None = None
        #: What the auto-parallel context is given, in this order.
        self._settings: dict[str, Any] = {
            "auto_parallel_new_interface": True,
            "init_param_in_compile": True,
            "global_rank": 0 if state.group else _from_launcher("RANK_ID", 0),
            "device_num": state.group.get("size") or _from_launcher("RANK_SIZE", 1),
            "comm_fusion": {},
            "strategy_ckpt_save_file": "",
            "dataset_strategy": "data_parallel",
            "full_batch": False,
            "force_fp32_communication": False,
            "enable_alltoall": True,
            "parameter_broadcast": False,
            "group_ckpt_save_file": "",
            "dump_local_norm": False,
            "dump_local_norm_path": "",
            "dump_device_local_norm": False,
            "gradients_mean": False,
            "gradient_fp32_sync": True,
            "loss_repeated_mean": True,
            "enable_parallel_optimizer": False,
            "pipeline_stages": 1,
        }

    def no_init_parameters_in_compile(self) -> None:
        self._settings["init_param_in_compile"] = False

    def load_param_strategy_file(self, file_path: str) -> None:
        self._strategy_files["load_file"] = text("file_path", file_path)

    def save_param_strategy_file(self, file_path: str) -> None:
        self._settings["strategy_ckpt_save_file"] = text("file_path", file_path)
        self._strategy_files["save_file"] = file_path

    def disable_strategy_file_only_for_trainable_params(self) -> None:
        self._strategy_files["only_trainable_params"] = False

    def load_operator_strategy_file(self, file_path: str) -> None:
        self._operator_files["LOAD"] = absolute_json_path("file_path", text("file_path", file_path))

    def save_operator_strategy_file(self, file_path: str) -> None:
        self._operator_files["SAVE"] = absolute_json_path("file_path", text("file_path", file_path))

    def dataset_strategy(self, config: Any) -> None:
        if config is None or isinstance(config, str):
            one_of("full_batch", "data_parallel")("config", config)
            self._settings["full_batch"] = config == "full_batch"
        else:
            for shape in instance(tuple)("config", config):
                for size in instance(tuple)("An item of config", shape):
                    instance(int)("A size in config", size)
        self._settings["dataset_strategy"] = config

    def hsdp(self, shard_size: int = -1, threshold: int = 64, optimizer_level: str = "level1") -> None:
        if instance(int, ValueError)("shard_size", shard_size) <= 0 and shard_size != -1:
            raise refusal(ValueError, "shard_size", "-1 or at least 1", shard_size)
        at_least(0)("threshold", instance(int, ValueError)("threshold", threshold))
        one_of("level1", "level2", "level3")("optimizer_level", optimizer_level)
        self._settings["enable_parallel_optimizer"] = True
        self._optimizer = {
            "parallel_optimizer_threshold": threshold,
            "optimizer_weight_shard_size": shard_size,
            "optimizer_level": optimizer_level,
        }

    def pipeline(
        self,
        stages: int = 1,
        output_broadcast: bool = False,
        interleave: bool = False,
        scheduler: str = "1f1b",
    ) -> None:
        at_least(1)("stages", instance(int)("stages", stages))
        flag("output_broadcast", output_broadcast)
        flag("interleave", interleave)
        _scheduler("scheduler", text("scheduler", scheduler))
        self._settings["pipeline_stages"] = stages
        self._pipeline = {
            "pipeline_result_broadcast": output_broadcast,
            "pipeline_config": {"pipeline_interleave": interleave, "pipeline_scheduler": scheduler},
        }

    def get_pipeline_stages(self) -> Any:
        return self._settings["pipeline_stages"]

    # Rule: wrapper.fusion-is-checked-late
    def comm_fusion(self, config: dict[str, Any]) -> None:
        declared("config", config, dict)
        self._settings["comm_fusion"] = config

    def enable_fp32_communication(self) -> None:
        self._settings["force_fp32_communication"] = True

    def set_group_ckpt_save_file(self, file_path: str) -> None:
        self._settings["group_ckpt_save_file"] = text("file_path", file_path)

    def print_local_norm(self) -> None:
        self._settings["dump_local_norm"] = True

    def dump_local_norm(self, file_path: str) -> None:
        self._settings.update(dump_local_norm_path=text("file_path", file_path), dump_local_norm=True)

    def enable_device_local_norm(self) -> None:
        self._settings["dump_device_local_norm"] = True

    def enable_gradients_mean(self) -> None:
        self._settings["gradients_mean"] = True

    def disable_gradient_fp32_sync(self) -> None:
        self._settings["gradient_fp32_sync"] = False

    def disable_loss_repeated_mean(self) -> None:
        self._settings["loss_repeated_mean"] = False

    # Rule: wrapper.speed-up-file-acts-at-once
    def transformer_opt(self, file_path: str | None) -> None:
        if file_path is not None:
            _speed_up.apply_file("file_path", file_path)
        self._speed_up_file = state.context["ascend_config"]["parallel_speed_up_json_path"] = file_path

    def _start_compiling(self) -> None:
        """Hand the settings to the auto-parallel context, which has checks of its own."""
        is_alone = self._settings["device_num"] == 1
        search = None if is_alone else self._search
        for mode in sorted(self._operator_files) if search == "sharding_propagation" else ():
            set_op_strategy_config(mode, self._operator_files[mode])
        AUTO_PARALLEL.update(
            {
                "parallel_mode": "stand_alone"
                if is_alone
                else "auto_parallel"
                if search
                else "semi_auto_parallel",
                "search_mode": search or "recursive_programming",
                **self._settings,
                "strategy_ckpt_config": self._strategy_files,
                **({"parallel_optimizer_config": self._optimizer} if self._optimizer else {}),
                **(self._pipeline if self._settings["pipeline_stages"] > 1 else {}),
            }
        )
        self.transformer_opt(self._speed_up_file)
