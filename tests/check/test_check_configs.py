import pytest


def test_each_section_goes_to_its_function(config):
    outcome = config("""
        context:
          max_device_memory: "58GB"
          device_id: 5000
        parallel:
          parallel_mode: data_parallel
          device_num: 0
        parallel_context:
          gradient_mean: true
    """)
    assert [error.split()[0] for error in outcome.errors] == ["3:14", "6:15", "8:3"]


@pytest.mark.parametrize(
    ("setting", "fix"),
    [
        ("deterministic: ON", 'YAML reads a bare ON as True; quote it: "ON"'),
        ("memory_offload: off", 'YAML reads a bare off as False; quote it: "OFF"'),
        ("jit_config: {infer_boost: on}", 'YAML reads a bare on as True; quote it: "on"'),
        ("aoe_config: {job_type: 1}", 'quote it: "1"'),
        ("save_graphs: 'False'", "write false, without quotes"),
        ("device_id: None", "YAML reads a bare None as text; remove the key"),
    ],
)
def test_quoting_mistakes(config, setting, fix):
    (error,) = config(f"context:\n  {setting}\n").errors
    assert error.endswith(fix)


@pytest.mark.parametrize(
    "text",
    [
        "context: {check_bprop: on, deterministic: 'ON', device_id: 0x10}",
        "context:\nparallel: {}\nparallel_context: ~",
        "parallel: False\nmode: sink\ndevice_target: None",
        "context:\n  device_id: ${oc.env:ID}\n  mode: !env MODE\n  max_call_depth: {{ depth }}",
        "parallel_context: {dataset_strategy: !!python/tuple [!!python/tuple [1, 8]]}",
        "context: {ascend_config: {parallel_speed_up_json_path: /nowhere/speed.json}}",
        "context: {mode: 7, mode: 0}",
        "context: {mode: 0}\n---\ncontext: {mode: 0 for graph mode}\n---\n[broken",
        "",
    ],
)
def test_no_alarm(config, text):
    outcome = config(text, "--strict")
    assert (outcome.code, outcome.document["findings"]) == (0, [])


def test_another_tools_section_is_left_alone(write, check):
    write("ci/job.yaml", "context: {mode: sink}\nparallel: {steps: 2, matrix: [a], device_num: two}")
    assert check("ci", "--strict").code == 0
    named = check("ci/job.yaml")
    assert (named.errors, len(named.notes)) == ([], 2)
    assert len(check("ci/job.yaml", "--dialect", "plain").errors) == 4


@pytest.mark.parametrize(("mode", "profile", "errors"), [(1, "2.6", 1), (1, "2.7", 0), (0, "2.6", 0)])
def test_pynative_mode_limits_the_parallel_mode(config, mode, profile, errors):
    text = f"context: {{mode: {mode}}}\nparallel: {{parallel_mode: semi_auto_parallel}}"
    assert len(config(text, "--profile", profile).errors) == errors


def test_json_has_places(write, check):
    write("run.json", '{\n\t"name": "a \\" [",\n\t"context": {"mode": 0, "device_id": 1e0}\n}')
    assert check("run.json").errors[0].startswith("3:38 device_id must be an int, not the float 1.0")


def test_a_speed_up_file_is_known_by_its_keys(write, check):
    write("cfg/tuning.json", '{"matmul_grad_comm_overlap": "AllGather", "enable_task_opt": true}')
    write("cfg/tokenizer.json", '{"vocab": {"context": 1}}')
    assert check("cfg", "--profile", "2.7").errors == []
    assert "it is accepted in 2.7.0 to 2.10" in check("cfg").errors[0]
    assert "it was added in 2.2" in check("cfg", "--profile", "2.0").errors[0]


def test_a_speed_up_file_is_known_by_its_name(write, check):
    assert "has no key overlap" in check(write("parallel_speed_up.json", '{"overlap": true}')).errors[0]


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
    assert config(WRAPPED, "--strict").code == 0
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
    assert config(text).errors == []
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
    (error,) = config(text, "--dialect", "mindformers").errors
    assert words in error


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("use_parallel: false\nparallel: {parallel_mode: 9}", "use_parallel is false"),
        ("use_parallel: false\nparallel: {enable_all_to_all: true}", "use_parallel is false"),
        ("use_parallel: Flase", "counts as true"),
        ("parallel: {parallel_mode: 0, full_batch: true}", "turns full_batch off"),
        ("parallel: {parallel_mode: 1, full_batch: true, dataset_strategy: [[x]]}", "only as a list"),
        ("use_parallel: true\nrun_mode: eval\ncontext: {jit_config: {level: O1}}", "drops"),
    ],
)
def test_mindformers_notes(config, text, words):
    outcome = config(text)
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
