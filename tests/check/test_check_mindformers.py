import pytest

from msconform import cli

WRAPPED = """
    use_parallel: true
    run_mode: finetune
    context:
      mode: GRAPH_MODE
      affinity_cpu_list: None
      seed: 1
    parallel:
      parallel_mode: 1
      device_num: auto
      full_batch: false
      dataset_strategy: [[8, 1], [8, 1]]
"""


def test_mindformers_is_recognised_and_translated(config):
    assert config(WRAPPED, "--profile", "2.6").code == 0
    assert len(config(WRAPPED, "--dialect", "plain").errors) == 6


@pytest.mark.parametrize(
    "text",
    [
        "parallel: {parallel_mode: 2}",
        "parallel: {parallel_mode: MANUAL_PARALLEL}",
        "context: {mode: GRAPH_MODE}",
    ],
)
def test_a_fragment_shows_the_dialect(config, text):
    assert config(text, "--profile", "2.7").errors == []
    assert len(config(text, "--dialect", "plain").errors) == 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("parallel: {parallel_mode: data_parallel}", 'did you mean "DATA_PARALLEL"?'),
        ("parallel: {parallel_mode: 4}", "MindFormers does not take 4 as parallel_mode"),
        ("context: {mode: [0]}", "MindFormers does not take [0] as mode"),
        ("context: [mode]", "not a mapping"),
        ("context: {mode: 1}\nparallel: {parallel_mode: 1}", "refused in PyNative mode"),
        ("context: {mode: 1}\nparallel: {dataset_strategy: [[1]]}", "refused in PyNative mode"),
        ("parallel: {dataset_strategy: [[1, x]]}", "dataset_strategy"),
        ("parallel_config: {pipeline_stage: 2.5}", "pipeline_stages must be an int"),
        ("context: {jit_config: {jit_level: O1, infer_boost: 'on'}}", 'needs jit_level "O0"'),
        ("run_mode: predict\ncontext: {jit_level: O1}", 'refuses jit_level "O1" for inference'),
        ("run_mode: eval\ncontext: {jit_config: {jit_level: O2}}", "while infer_boost is on"),
        ("run_mode: predict\ncontext: {jit_level: O7}", 'cannot be "O7"'),
        ("run_mode: predict\ncontext: {jit_config: {infer_boost: off}}", 'quote it: "off"'),
    ],
)
def test_mindformers_mistakes(config, text, words):
    (error,) = config(text, "--dialect", "mindformers", "--profile", "2.6").errors
    assert words in error


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("use_parallel: false\nparallel: {enable_all_to_all: true}", "use_parallel is false"),
        ("use_parallel: Flase", "counts as true"),
        ("parallel: {parallel_mode: 0, full_batch: true}", "turns full_batch off"),
        ("parallel: {parallel_mode: 1, full_batch: true, dataset_strategy: [[x]]}", "only as a list"),
        ("use_parallel: true\nrun_mode: eval\ncontext: {jit_config: {level: O1}}", "drops"),
    ],
)
def test_mindformers_notes(config, text, words):
    outcome = config(text, "--profile", "2.6", "--ignore", "deprecated")
    (note,) = outcome.notes
    assert words in note
    assert outcome.code == 0


def test_use_parallel_does_not_excuse_the_context(config):
    assert config("use_parallel: false\ncontext: {device_id: -1}").code == 1


def test_bases_are_merged_as_mindformers_does(write, check):
    write("base/first.yaml", "context: {device_id: -1}\nparallel: {parallel_mode: 1, full_batch: 3}")
    write("base/second.yaml", "context:\n  mode: 9\n  jit_config: {jit_level: O2}\n  max_call_depth: 0")
    write(
        "task/run.yaml",
        """
        base_config: [../base/first.yaml, ../base/second.yaml]
        context: {mode: 0, jit_config: {infer_boost: "on"}}
        """,
    )
    found = [(each["path"], each["code"]) for each in check("task/run.yaml").document["findings"]]
    assert found == [
        ("base/first.yaml", "wrong-type"),
        ("base/second.yaml", "bad-value"),
        ("task/run.yaml", "conflict"),
    ]


def test_a_shared_base_is_reported_once(write, check):
    write("base.yaml", "context: {device_id: -1}")
    for name in ("a/run.yaml", "b/run.yaml"):
        write(name, "base_config: ../base.yaml")
    assert len(check(".", "./base.yaml").errors) == 1


@pytest.mark.parametrize(
    ("base", "words"), [("run.yaml", "includes itself"), ("gone.yaml", "gone.yaml: No such")]
)
def test_a_base_that_cannot_be_used(config, base, words):
    outcome = config(f"use_parallel: true\nbase_config: {base}")
    assert outcome.code == 2
    assert outcome.unreadable[0].startswith("run.yaml:2 ")
    assert words in outcome.unreadable[0]


BRANCHES = {"r1.0": "2.2", "r1.2.0": "2.3.0", "r1.3.0": "2.4", "r1.5.0": "2.6", "master": "2.7"}
ALL = list(BRANCHES)
PREDICT = "run_mode: predict\nmodel: {model_config: {use_past: true}}\n"


@pytest.mark.parametrize(
    ("text", "refused_by"),
    [
        ("run_mode: fintune", ALL[3:]),
        ("run_mode: predict_with_train_model", ["r1.5.0"]),
        ("use_parallel: false\nparallel: {parallel_mode: data_parallel}", ALL),
        ("parallel: {parallel_mode: MANUAL_PARALLEL}", ALL[:4]),
        ("context: {device_target: Ascend}", ALL[:2]),
        ("parallel: {full_batch: true}", ALL[:2]),
        ("context: {mode: null}", ALL),
        (PREDICT + "context: {mode: 0, jit_config: {jit_level: O1}}", ["r1.0", *ALL[3:]]),
        (PREDICT + "context: {mode: 0, jit_level: O1}", ["r1.0", *ALL[2:]]),
        ("run_mode: predict\ncontext: {mode: 0, jit_level: O1}", ["r1.0", *ALL[3:]]),
        ("use_parallel: true\nparallel: {parallel_mode: 1, auto_pipeline: true}", ["r1.0", "master"]),
        ("run_mode: predict\nmodel: {model_config: {use_past: false, use_flash_attention: true}}", ALL[3:]),
        ("train_precision_sync: 'True'", ALL[3:]),
        ("infer_precision_sync: 1", ["master"]),
        ("context: {mode: 0, affinity_cpu_list: None}", ALL[:3]),
        ("context: {mode: 0, affinity_config: {device_0: {}}}", ALL[:4]),
        ("context: {mode: 0, affinity_config: {device0: {}}}", ALL),
        ("context: {mode: 0, affinity_cpu_list: {device0: [x]}}", ALL[:4]),
        ("use_parallel: true\nparallel: {parallel_mode: 1, device_num: auto}", ALL[:3]),
        (
            "use_parallel: true\nparallel: {parallel_mode: 1, full_batch: false, dataset_strategy: [[8]]}",
            ALL[:3],
        ),
        ("use_parallel: true\nparallel_config: {pipeline_stage: '2'}", ALL),
        ("use_parallel: true\ncontext: {mode: 0, device_id: -1}", ALL[3:]),
        ("use_parallel: true\ncontext: {mode: 1}\nparallel: {gradients_mean: true}", ALL[:4]),
    ],
)
def test_the_branch_goes_with_the_release(config, text, refused_by):
    whole = f"trainer: {{}}\nrunner_config: {{}}\ncontext: {{mode: 0}}\n{text}"
    findings = config(whole, "--profile", ",".join(BRANCHES.values())).document["findings"]
    refusing = {profile for each in findings if each["severity"] == "error" for profile in each["profiles"]}
    assert [branch for branch, profile in BRANCHES.items() if profile in refusing] == refused_by


def test_a_part_of_a_config_may_leave_the_mode_to_another(config):
    outcome = config("use_parallel: false\ncontext: {device_id: 0}", "--profile", "2.2")
    assert (outcome.code, len(outcome.notes)) == (0, 1)


def test_a_config_with_no_section_is_found_in_a_folder(write, check):
    write("configs/run.yaml", "run_mode: fintune\nuse_parallel: true\ntrainer: {type: A}")
    assert 'did you mean "finetune"?' in check("configs", "--profile", "2.6").errors[0]


@pytest.mark.parametrize(
    ("text", "refused_on"),
    [
        ("run_mode: predict_with_train_model", ["2.7.0", "2.7.1"]),
        ("infer_precision_sync: 1", ["2.7", "2.8.0", "2.9.0"]),
        ("context: {mode: 0, affinity_config: {device_0: {}}}", ["2.7.0", "2.7.1"]),
        ("context: {mode: 0, balanced_load: true}", ["2.7.0"]),
        ("context: {mode: 0, ckpt_use_legacy_format: true}", ["2.7.0", "2.7", "2.8.0"]),
        ("context: {mode: 0, no_such_key: 1}", ["2.7.0", "2.7.1", "2.7", "2.8.0"]),
        (
            "context: {mode: 0, max_device_memory: 58G, device_target: Ascend}",
            ["2.7.0", "2.7.1", "2.7", "2.8.0", "2.9.0"],
        ),
        ("train_precision_sync: false\nrun_mode: train\ncontext: {mode: 0, deterministic: 1}", []),
    ],
)
def test_each_release_is_judged_by_the_branch_that_goes_with_it(config, text, refused_on):
    profiles = ["2.7.0", "2.7.1", "2.7", "2.8.0", "2.9.0"]
    codes = {each: config(f"use_parallel: false\n{text}", "--profile", each).code for each in profiles}
    assert [each for each in profiles if codes[each]] == refused_on


def test_what_only_mindformers_could_change_is_counted_and_not_listed(write, capsys):
    path = write("run.yaml", "use_parallel: true\ncontext: {mode: 0, device_target: Ascend, device_id: 0}")
    assert cli.main(["check", path, "--profile", "2.7", "--strict"]) == 0
    assert capsys.readouterr().out.startswith("not listed: 2 notes ")
    cli.main(["check", path, "--profile", "2.7", "--all-notes"])
    listed = capsys.readouterr().out
    assert (listed.count("[deprecated]"), "set_device" in listed, "not listed" in listed) == (2, False, False)
