"""What the ``check_rules`` of MindFormers demands of the sizes in a config, just before a model is built."""

from __future__ import annotations

import math
from collections.abc import Iterator

from ....analysis.nodes import UNKNOWN, Node
from ....contract.releases import Range
from ....launch.words import Count, Problem
from .branches import for_release

DEGREES = ("data_parallel", "model_parallel", "context_parallel", "pipeline_stage")
_HEADS = ("n_kv_heads", "multi_query_group_num", "num_heads", "num_attention_heads")  # the first one counts
_RECOMPUTED = ("recompute", "select_recompute", "select_comm_recompute")


def _number(node: Node | None) -> int | None:
    return node.value if node and type(node.value) is int and node.value > 0 else None


class Sizes:
    """Those of one config, in the branch that goes with a release."""

    def __init__(self, config: Node, profile: str) -> None:
        self._config, self._profile = config, profile
        self._branch = for_release(profile)
        self._run_mode = config.get("run_mode")
        self._model = config.at("model", "model_config") or config._replace(value={}, open=True)
        names = (name for name in DEGREES if name != "context_parallel" or self._since("2.3.0"))
        self.degrees = {name: node for name in names if (node := config.at("parallel_config", name))}

    def _since(self, release: str) -> bool:
        return self._profile in Range(since=release)

    def _degree(self, name: str) -> int:
        """1 if it is left out or not known."""
        return _number(self.degrees.get(name)) or 1

    def _is_off(self, *path: str) -> bool:
        """Whether a switch certainly is. A part of a config may get it from elsewhere."""
        if node := self._config.at(*path):
            return not node.value
        holders = (self._config.at(*path[:depth]) for depth in range(len(path)))
        return bool(self._config.at("trainer")) and not any(
            each and (each.open or each.value is UNKNOWN) for each in holders
        )

    def _is_in(self, *modes: str) -> bool:
        default = "SEMI_AUTO_PARALLEL" if self._branch.has_defaults and not self._config.open else None
        mode = self._config.at("parallel", "parallel_mode")
        written = mode.value if mode else default
        meant = [meaning for word, meaning in self._branch.parallel_modes.items() if word == written]
        return self._config.get("use_parallel") is True and bool(meant) and meant[0] in modes

    @property
    def need_ranks(self) -> bool:
        """Whether they must add up to the number of ranks."""
        return bool(self.degrees) and self._is_in("semi_auto_parallel")

    def on_ranks(self, ranks: Count) -> Iterator[Problem]:
        numbers = {name: number for name, node in self.degrees.items() if (number := _number(node))}
        is_whole = len(numbers) == len(self.degrees) and not self._config.entries["parallel_config"].open
        product = math.prod(numbers.values())
        if self.need_ranks and is_whole and not self._config.open and product != ranks.number:
            factors = " \N{MULTIPLICATION SIGN} ".join(f"{name} {number}" for name, number in numbers.items())
            cause = f"{factors} is {product}, and the job has {ranks} ranks"
            yield Problem(next(iter(self.degrees.values())).span, cause, "make them agree")

    def _sharding(self) -> Iterator[Problem]:
        _, model, context, stages = map(self._degree, DEGREES)
        layers = self._model.at("num_layers")
        if layers and (_number(layers) or stages) < stages:
            problem = Problem(
                layers.span, f"{layers.value} layers cannot fill {stages} stages", "use fewer stages"
            )
            yield problem.unless(
                "MindFormers does not test for it, and a stage stays empty" * self._since("2.5.0")
            )
        if (
            context > 1
            and self._since("2.4.0")
            and self._is_off("model", "model_config", "use_flash_attention")
        ):
            cause = f"context_parallel {context} needs use_flash_attention"
            yield Problem(self.degrees["context_parallel"].span, cause, "turn that on in model_config")
        heads = next((name for name in _HEADS if self._model.get(name)), "")
        is_ulysses = self._config.entries["parallel_config"].get("context_parallel_algo") == "ulysses_cp"
        count = _number(self._model.at(heads))
        if context > 1 and is_ulysses and self._since("2.5.0") and count and context * model > count:
            cause = f"ulysses_cp splits the heads {context * model} ways, and {heads} is {count}"
            yield Problem(
                self.degrees["context_parallel"].span, cause, "lower context_parallel or model_parallel"
            )
        experts = _number(self._config.at("moe_config", "expert_num")) or 1
        if (
            experts > 1
            and model > 1
            and self._since("2.7.0")
            and self._is_off("parallel_config", "use_seq_parallel")
        ):
            cause = f"{experts} experts with model_parallel {model} need use_seq_parallel"
            yield Problem(self.degrees["model_parallel"].span, cause, "turn that on")

    def _pipeline(self) -> Iterator[Problem]:
        stages, parallel = self._degree("pipeline_stage"), self._config.entries["parallel_config"]
        refusing = ("eval",) if self._since("2.3.0") else ("eval", "predict")
        if stages > 1 and self._run_mode in refusing:
            cause = f"{stages} stages are refused with run_mode {self._run_mode}"
            yield Problem(self.degrees["pipeline_stage"].span, cause, "set pipeline_stage to 1")
        scheduler = self._config.at("parallel", "pipeline_config", "pipeline_scheduler")
        is_unsplit = parallel.get("seq_split_num") == 1 or self._is_off("parallel_config", "seq_split_num")
        if scheduler and scheduler.value == "seqvpp" and self._since("2.5.0") and is_unsplit:
            yield Problem(scheduler.span, "seqvpp needs a seq_split_num above 1", "raise it, or use seqpipe")
        is_counted = _number(self.degrees.get("pipeline_stage")) and self._since("2.3.0")
        for name in _RECOMPUTED if is_counted and self._is_off("swap_config", "swap") else ():
            node = self._config.at("recompute_config", name)
            layers = node.plain() if node and isinstance(node.value, list) else []
            if node and len(layers) > stages and all(isinstance(each, int) for each in layers):
                cause = f"{name} has {len(layers)} numbers, and pipeline_stage is {stages}"
                yield Problem(node.span, cause, "give one for each stage")

    def _interleaving(self) -> Iterator[Problem]:
        node = self._model.at("fine_grain_interleave")
        context = self.degrees.get("context_parallel")
        is_unsplit = self._is_off("parallel_config", "use_seq_parallel") and (
            not context or context.value == 1
        )
        if node and (_number(node) or 1) > 1 and self._since("2.4.0") and is_unsplit:
            cause = f"fine_grain_interleave {node.value} needs use_seq_parallel or context_parallel"
            yield Problem(node.span, cause, "turn one on, or set this to 1")

    def _inference(self) -> Iterator[Problem]:
        data, batch = self._degree("data_parallel"), _number(self._model.at("batch_size"))
        trainer = self._config.at("trainer")
        generates = trainer and trainer.get("type") == "CausalLanguageModelingTrainer"
        if self._run_mode == "predict" and generates and batch and batch % data:
            cause = f"data_parallel {data} does not divide the model's batch_size {batch}"
            problem = Problem(self.degrees["data_parallel"].span, cause, "use a multiple as batch_size")
            yield problem.unless("an error unless the script gives another batch size")
        if self._run_mode == "predict_with_train_model" and self._since("2.7.2"):
            if data > 1:
                cause = f"data_parallel {data} is refused with run_mode {self._run_mode}"
                yield Problem(self.degrees["data_parallel"].span, cause, "set it to 1")
            if (whole := self._config.at("parallel", "full_batch")) and not whole.value:
                yield Problem(whole.span, f"run_mode {self._run_mode} needs full_batch", "turn it on")

    def on_their_own(self) -> Iterator[Problem]:
        """Outside the sharded modes, the trainer sets every degree to 1."""
        if self._is_in("semi_auto_parallel"):
            yield from self._sharding()
        if self._is_in("semi_auto_parallel", "auto_parallel"):
            yield from self._pipeline()
            yield from self._inference()
        yield from self._interleaving()
