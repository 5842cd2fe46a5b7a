"""The sizes in a MindFormers config, by the rules of each branch."""

import copy

import pytest
import yaml

CONFIG = {
    "run_mode": "train",
    "use_parallel": True,
    "trainer": {"type": "CausalLanguageModelingTrainer"},
    "context": {"mode": 0},
    "parallel": {"parallel_mode": 1},
    "parallel_config": {"data_parallel": 2, "model_parallel": 2, "pipeline_stage": 2},
    "model": {"model_config": {"num_layers": 4, "num_heads": 2}},
}
MODEL, SIZES = "model.model_config", "parallel_config"


def changed(*changes):
    config = copy.deepcopy(CONFIG)
    for dotted, value in (item for each in changes for item in each.items()):
        *holders, key = dotted.split(".")
        holder = config
        for name in holders:
            holder = holder.setdefault(name, {})
        holder[key] = value
    return yaml.safe_dump(config)


@pytest.mark.parametrize(
    ("since", "before", "wrong", "mended"),
    [
        ("2.2", None, {f"{SIZES}.pipeline_stage": 8}, {f"{MODEL}.num_layers": 8}),
        ("2.2", "2.3", {"run_mode": "predict"}, {f"{SIZES}.pipeline_stage": 1}),
        ("2.7", None, {"run_mode": "eval"}, {f"{SIZES}.pipeline_stage": 1}),
        ("2.3", "2.2", {"recompute_config.recompute": [1, 1, 1]}, {"recompute_config.recompute": [1, 1]}),
        ("2.4", "2.3", {f"{SIZES}.context_parallel": 2}, {f"{MODEL}.use_flash_attention": True}),
        ("2.4", "2.3", {f"{MODEL}.fine_grain_interleave": 2}, {f"{SIZES}.use_seq_parallel": True}),
        (
            "2.5",
            "2.4",
            {
                f"{SIZES}.context_parallel": 2,
                f"{SIZES}.context_parallel_algo": "ulysses_cp",
                f"{MODEL}.use_flash_attention": True,
            },
            {f"{MODEL}.num_heads": 4},
        ),
        (
            "2.5",
            "2.4",
            {"parallel.pipeline_config.pipeline_scheduler": "seqvpp"},
            {f"{SIZES}.seq_split_num": 2},
        ),
        ("2.7.0", "2.6", {"moe_config.expert_num": 8}, {f"{SIZES}.use_seq_parallel": True}),
        ("2.7.2", "2.7.1", {"run_mode": "predict_with_train_model"}, {f"{SIZES}.data_parallel": 1}),
    ],
)
def test_a_rule_holds_in_its_branches(config, since, before, wrong, mended):
    def errors(profile, *changes):
        return len(config(changed(*changes), "--profile", profile, "--select", "parallel-sizes").errors)

    assert errors(since, wrong) == 1
    assert errors(since, wrong, mended) == 0
    assert not before or errors(before, wrong) == 0


def test_the_degrees_must_add_up_to_the_ranks(config):
    assert config(changed()).summary["unchecked"] == 1
    right = config(changed(), "--ranks", "8")
    assert (right.errors, right.summary["unchecked"]) == ([], 0)
    (error,) = config(changed(), "--ranks", "4").errors
    assert "is 8, and the job has 4" in error
    assert config(changed({"use_parallel": False}), "--ranks", "4").errors == []
    assert config(changed({"parallel.parallel_mode": 0}), "--ranks", "4").errors == []


@pytest.mark.parametrize(
    ("launcher", "errors"),
    [
        ("msrun --worker_num=4 --local_worker_num=4 run_mindformer.py --config a.yaml", 1),
        ("msrun --worker_num=8 --local_worker_num=8 run_mindformer.py --config a.yaml", 0),
        ('bash scripts/msrun_launcher.sh "run_mindformer.py \\\n --config a.yaml" 4', 1),
        ('bash scripts/msrun_launcher.sh "run_mindformer.py --config a.yaml"', 0),
        ('bash scripts/msrun_launcher.sh "run_mindformer.py --config a.yaml --use_parallel False" 4', 0),
        ("mpirun -n 4 python run_mindformer.py --config=a.yaml --parallel_config.data_parallel 1", 0),
        ("mpirun -n 8 python run_mindformer.py --config=a.yaml --options parallel_config.data_parallel=1", 1),
        ('mpirun -n 4 python run_mindformer.py --config a.yaml "$@"', 0),
    ],
)
def test_a_launcher_gives_the_ranks_and_may_change_the_config(write, check, launcher, errors):
    write("a.yaml", changed())
    write("run.sh", launcher + "\n")
    assert len(check("run.sh").errors) == len(check(".").errors) == errors
