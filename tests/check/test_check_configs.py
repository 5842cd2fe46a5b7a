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
        "context: {mode: 0}\nparallel: False\nparallel_context: ~\nmode: sink\ndevice_target: None",
        "context: {check_bprop: on, deterministic: 'ON', device_id: 0x10}",
        "context:\n  device_id: ${oc.env:ID}\n  mode: !env MODE\n  max_call_depth: {{ depth }}",
        "parallel_context: {dataset_strategy: !!python/tuple [!!python/tuple [1, 8]]}",
        "context: {ascend_config: {parallel_speed_up_json_path: /nowhere/speed.json}}",
        "context: {mode: 7, mode: 0}",
        "context: {mode: 0}\n---\ncontext: {mode: 0 for graph mode}\n---\n[broken",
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
    assert "it was added in 2." in check("cfg", "--profile", "2.0").errors[0]


def test_a_speed_up_file_is_known_by_its_name(write, check):
    assert "has no key overlap" in check(write("parallel_speed_up.json", '{"overlap": true}')).errors[0]
