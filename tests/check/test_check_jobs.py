"""A job as a whole: its launcher, ranks, rank table and sizes. Each wrong one has a right one beside it."""

import json

import pytest

STARTS = "import mindspore as ms\nfrom mindspore.communication import get_group_size, init\n"
TRAIN = STARTS + 'ms.set_context(mode=0, device_target="Ascend")\ninit()\n'
MSRUN = "msrun --worker_num=8 --local_worker_num=8"


def table(*servers):
    ranks = iter(range(sum(servers)))
    listed = [
        {
            "server_id": f"10.0.0.{number}",
            "device": [{"device_id": str(card), "rank_id": str(next(ranks))} for card in range(cards)],
        }
        for number, cards in enumerate(servers)
    ]
    return {"version": "1.0", "status": "completed", "server_count": str(len(servers)), "server_list": listed}


def loop(body="python train.py &", head="for ((i = 0; i < RANK_SIZE; i++))", card="$i", size=8):
    return (
        f"export RANK_SIZE={size}\nexport RANK_TABLE_FILE=hccl.json\n"
        f"{head}; do\n  export RANK_ID=$i DEVICE_ID={card}\n  {body}\ndone\n"
    )


def verdicts(outcome):
    return [f"{each['severity']} {each['code']}" for each in outcome.document["findings"]]


@pytest.fixture
def job(write, check):
    def job(launcher, script=TRAIN, *options):
        write("hccl.json", json.dumps(table(8)))
        write("train.py", script)
        return check(write("run.sh", launcher + "\n"), "--ignore", "unchecked", *options)

    return job


@pytest.mark.parametrize(
    "launcher",
    [
        "CUDA_VISIBLE_DEVICES=0,1,2,3 mpirun -n {} python train.py",
        "export CUDA_VISIBLE_DEVICES='0,1,2,3'\nN={}\nmpirun -np $N --output-filename log python train.py",
        "export CUDA_VISIBLE_DEVICES=0,1,2,3\nnohup mpiexec -n $(({} * 1)) python3 -u train.py > log 2>&1 &",
        'N={}\nOPTIONS="--worker_num=$N --local_worker_num=$N"\n'
        "ASCEND_RT_VISIBLE_DEVICES=0,1,2,3 msrun $OPTIONS train.py",
        'if [ "$1" ]; then\n N=2\nelse\n N={}\n CUDA_VISIBLE_DEVICES=4,5,6,7 mpirun -n $N train.py\nfi',
        "CUDA_VISIBLE_DEVICES=0,1,2,3 mpirun -H a:{0},b:{0} -n 16 python train.py",
    ],
)
def test_more_ranks_than_visible_cards(job, launcher):
    assert verdicts(job(launcher.format(8), STARTS + "init()\n")) == ["error bad-ranks"]
    assert verdicts(job(launcher.format(4), STARTS + "init()\n")) == []


@pytest.mark.parametrize(
    "launcher",
    [
        "mpirun -n 8 --hostfile hosts python train.py",
        "#SBATCH -N 2\nmpirun -n 8 python train.py",
        "mpirun -n 8 python train.py --device_target=CPU",
        'N=8\nif [ "$1" ]; then N=4; fi\nmpirun -n $N python train.py',
        "N=8\nsource site.sh\nmpirun -n $N python train.py",
        "N=8\nsmall() { N=4; }\nsmall\nmpirun -n $N python train.py",
        "run() { mpirun -n 8 python train.py; }\nexport CUDA_VISIBLE_DEVICES=0,1,2,3,4,5,6,7\nrun",
        "unset CUDA_VISIBLE_DEVICES\nmpirun -n 8 python train.py",
        "echo mpirun -n 8 python train.py",
    ],
)
def test_what_may_fit_the_cards_is_no_error(job, launcher):
    assert job("export CUDA_VISIBLE_DEVICES=0,1,2,3\n" + launcher, STARTS + "init()\n").errors == []


def test_an_unknown_number_of_ranks_is_counted_and_can_be_given(job):
    launcher, script = "CUDA_VISIBLE_DEVICES=0,1,2,3 mpirun -n $1 python train.py", STARTS + "init()\n"
    assert job(launcher, script).summary["unchecked"] == 1
    assert verdicts(job(launcher, script, "--ranks", "8")) == ["error bad-ranks"]
    assert job(launcher, script, "--ranks", "4").summary["unchecked"] == 0


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--worker_nmu=8", "did you mean --worker_num?"),
        ("--worker_num=eight", "a whole number"),
        ("--join=true", "True or False"),
        ("--sim_level 3", "0 or 1"),
        ("--master=a", "--master_addr"),
        ("--tail_worker_log=0", "it came in 2.5.0"),
        ("--worker_num=4", "--local_worker_num=4"),
    ],
)
def test_msrun_refuses(job, options, words):
    (error,) = job(f"msrun {options} train.py").errors
    assert words in error


@pytest.mark.parametrize(
    "options",
    ["", "--worker_num 16 --node_rank=1", "--worker=8 --join=True", "--worker_num=$1 --bind_core True"],
)
def test_msrun_takes(job, options):
    assert verdicts(job(f"msrun {options} train.py")) == []


def test_msrun_is_missing_only_from_a_release_that_is_meant(job, installed):
    assert verdicts(job(f"{MSRUN} train.py", TRAIN, "--profile", "2.2")) == ["error bad-launch"]
    installed(None)
    assert verdicts(job(f"{MSRUN} train.py")) == []


@pytest.mark.parametrize(
    "head", ["for ((i = 0; i < RANK_SIZE; i++))", "for i in $(seq 0 $((RANK_SIZE - 1)))", "for i in {0..7}"]
)
def test_a_loop_and_its_rank_table(job, head):
    assert verdicts(job(loop(head=head))) == []
    (error,) = job(loop(head=head, size=4)).errors
    assert "4 (RANK_SIZE) ranks, and hccl.json has 8 cards" in error


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda it: it.update(server_count="3"), "server_count is 3"),
        (lambda it: it["server_list"][1]["device"][0].update(rank_id="0"), "rank_id 0 twice"),
        (lambda it: it["server_list"][0]["device"][1].update(device_id="0"), "device_id 0 twice"),
        (lambda it: it["server_list"][1]["device"][1].update(rank_id="9"), "rank_id 9"),
        (lambda it: it["server_list"][0]["device"][0].pop("rank_id"), "malformed"),
    ],
)
def test_a_table_that_contradicts_itself(write, check, change, words):
    data = table(2, 2)
    right = check(write("hccl.json", json.dumps(data, indent=1)))
    assert (verdicts(right), right.summary["checked"], right.summary["unchecked"]) == ([], 1, 0)
    change(data)
    write("hccl.json", json.dumps(data, indent=1))
    (error,) = check(".").errors
    assert words in error


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("python train.py", ["error bad-ranks"]),
        ("python train.py &\n  wait", ["error bad-ranks"]),
        ("python train.py > log 2>&1 &", []),
        ("(cd . && python train.py) &", []),
        ("if [ $i -eq 7 ]; then python train.py; else python train.py & fi", []),
    ],
)
def test_a_loop_that_waits_for_each_rank(job, body, expected):
    assert verdicts(job(loop(body))) == expected


@pytest.mark.parametrize("path", ["./hccl.json", "$(pwd)/hccl.json", '"$(realpath hccl.json)"'])
def test_a_rank_table_is_found(job, path):
    assert verdicts(job(loop(size=4).replace("hccl.json", path))) == ["error rank-table"]


def test_a_loop_over_seeds_is_no_group(job):
    assert verdicts(job("for seed in 1 2 3; do\n  DEVICE_ID=0 python train.py\ndone")) == []


def test_workers_that_never_call_init(job, write):
    alone = "import mindspore as ms\nms.set_context(mode=0)  # no init() here\n"
    assert verdicts(job(f"{MSRUN} train.py", alone)) == ["note bad-ranks"]
    sharded = alone + 'ms.set_auto_parallel_context(parallel_mode="data_parallel")\n'
    assert verdicts(job(f"{MSRUN} train.py", sharded)) == ["error bad-ranks"]
    write("helper.py", "from mindspore.communication import init\ninit()\n")
    assert verdicts(job(f"{MSRUN} train.py", "import helper\n" + sharded)) == []
    assert verdicts(job(f"{MSRUN} train.py", "import mindformers\n" + sharded)) == []


def test_one_card_for_all_ranks(job):
    assert verdicts(job(loop(card="0"))) == ["error bad-ranks"]
    assert verdicts(job(loop(card="0").replace("export RANK_TABLE_FILE=hccl.json", ""))) == ["note bad-ranks"]
    fixed = STARTS + 'ms.set_device("Ascend", 0)\ninit()\n'
    assert verdicts(job(f"{MSRUN} train.py", fixed, "--profile", "2.6")) == ["error bad-ranks"]
    assert verdicts(job(f"{MSRUN} train.py", fixed.replace(", 0", ""), "--profile", "2.6")) == []
    replaced_by_init = STARTS + "ms.set_context(device_id=0)\ninit()\n"
    assert verdicts(job(f"{MSRUN} train.py", replaced_by_init)) == ["note bad-ranks"]


def test_kernel_by_kernel_with_a_rank_table(job):
    launcher = "export GRAPH_OP_RUN=1\n" + loop()
    assert verdicts(job(launcher, TRAIN, "--profile", "2.2.10")) == ["error rank-table"]
    assert verdicts(job(launcher, TRAIN.replace("mode=0", "mode=1"), "--profile", "2.2.10")) == []
    assert (
        verdicts(job("export GRAPH_OP_RUN=1\nmpirun -n 8 python train.py", TRAIN, "--profile", "2.2.10"))
        == []
    )


@pytest.mark.parametrize(
    ("wrong", "right", "words"),
    [
        (
            "device_num=16, pipeline_stages=2",
            "device_num=8, pipeline_stages=2",
            "device_num=16 is not the job's 8",
        ),
        (
            "device_num=get_group_size(), pipeline_stages=3",
            "pipeline_stages=4",
            "pipeline_stages=3 does not divide",
        ),
        ("global_rank=8", "global_rank=7", "global_rank=8 is not below"),
        (
            'parallel_optimizer_config={"optimizer_weight_shard_size": 16}',
            'parallel_optimizer_config={"optimizer_weight_shard_size": 4}',
            "optimizer_weight_shard_size=16 is above",
        ),
    ],
)
def test_sizes_and_ranks(job, check, wrong, right, words):
    script = TRAIN + 'ms.set_auto_parallel_context(parallel_mode="semi_auto_parallel", {})\n'
    (error,) = job(f"{MSRUN} train.py", script.format(wrong)).errors
    assert "train.py:5" in error
    assert words in error
    assert words in check("train.py", "--ranks", "8").errors[0]
    assert verdicts(job(f"{MSRUN} train.py", script.format(right))) == []
    assert verdicts(check("train.py", "--ranks", "8")) == []


def test_sizes_that_fit_no_number_of_ranks(script):
    (error,) = script("ms.set_auto_parallel_context(device_num=16, pipeline_stages=3)").errors
    assert "pipeline_stages=3 does not divide device_num=16" in error
    corrected = "ms.set_auto_parallel_context(device_num=16, pipeline_stages=3)\n"
    corrected += "ms.set_auto_parallel_context(pipeline_stages=4)"
    assert script(corrected).errors == []


def test_a_launcher_outranks_the_option(job, check):
    job(f"{MSRUN} train.py", TRAIN + "ms.set_auto_parallel_context(device_num=8, pipeline_stages=2)\n")
    assert check("train.py", "run.sh", "--ranks", "4").errors == []


PARSER = """
import argparse
def options():
    parser = argparse.ArgumentParser()
    parser.add_argument("--epochs", type=int)
    parser.add_argument_group("device").add_argument("--device_target", choices=["GPU", "Ascend"])
    return parser.parse_args()
if __name__ == "__main__":
    args = options()
"""


@pytest.mark.parametrize("flags", ["--epoch_size 5", "--lr=$1", "--epochs five", "--device_target=gpu"])
def test_a_flag_that_the_script_refuses(job, flags):
    assert verdicts(job(f"python train.py {flags}", PARSER)) == ["error unknown-flag"]


@pytest.mark.parametrize("flags", ["--epochs 5", "--epoch=-5", '--epochs "$1" "$@"', "--device GPU --$1"])
def test_a_flag_that_the_script_takes(job, flags):
    outcome = job(f"python train.py {flags}", PARSER)
    assert (verdicts(outcome), outcome.summary["unchecked"]) == ([], 0)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("parse_args()", "parse_known_args()"),
        ("    return", "    add_more(parser)\n    return"),
        ("    return", "    parser.add_argument(name)\n    return"),
        ("    args = options()", "    pass"),
    ],
)
def test_a_parser_that_is_not_plain_is_unchecked(job, old, new):
    outcome = job("python train.py --lr 1", PARSER.replace(old, new))
    assert (verdicts(outcome), outcome.summary["unchecked"]) == ([], 1)


@pytest.mark.parametrize(
    ("call", "profile"),
    [
        ('ms.runtime.set_memory(max_size="30GB")', "2.7"),
        ("ms.set_deterministic(True)", "2.7"),
        ("ms.set_context(op_timeout=100)", "2.4"),
    ],
)
def test_a_setting_that_comes_too_late_to_act(script, call, profile):
    options = "--profile", profile, "--select", "too-late"
    assert verdicts(script(f"ms.communication.init()\n{call}", *options)) == ["note too-late"]
    assert verdicts(script(f"{call}\nms.communication.init()", *options)) == []
    assert verdicts(script(f"ms.communication.init()\n{call}", *options, "--device", "CPU")) == []


@pytest.mark.parametrize(
    ("flags", "notes"),
    [("opt_level=2", 1), ("--opt_level 2", 1), ("--opt_level=2 --dump_as_text", 0), ("", 0)],
)
def test_graph_kernel_flags(script, flags, notes):
    assert verdicts(script(f"ms.set_context(graph_kernel_flags={flags!r})")) == ["note ignored"] * notes
