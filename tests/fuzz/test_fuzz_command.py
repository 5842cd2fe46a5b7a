"""``msconform fuzz`` as a user runs it, against adapters that plant a fault in the reference."""

import json
import os
import signal
import subprocess
import sys
import time

import pytest
import yaml
from tests.support import default_signals

from msconform.cli import main

ADAPTER = """
import os
import mscontext as implementation
from mscontext import machine

DEVICES = ["CPU"]
SIMULATED = ["GPU", "Ascend"]
HOOKS = ["native-device"]

def simulate(devices):
    machine.set_devices(["CPU", *devices])
"""
FORGETS_THE_MODE = """
def get_context(attr_key):
    return 1 if attr_key == "mode" else implementation.get_context(attr_key)
"""
LEAKS_THE_MODE = """
def set_context(**settings):
    implementation.set_context(**settings)
    if settings.get("mode") == 1:
        os.environ["LEAKED"] = "1"
"""


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def planted(tmp_path):
    def write(*faults, name="faulty"):
        (tmp_path / f"{name}.py").write_text(ADAPTER + "".join(faults))
        return f"{name}.py"

    return write


def fuzz(*options):
    return main(["fuzz", "--seed", "1", "--report", "figures.json", *options])


def figures():
    with open("figures.json") as file:
        return json.load(file)


def test_finds_and_shrinks_a_fault_and_prints_a_case_that_only_the_faulty_side_fails(
    planted, tmp_path, capsys
):
    adapter = planted(FORGETS_THE_MODE)
    assert fuzz("--adapter", adapter) == 1
    printed = capsys.readouterr().out
    (rule,) = yaml.safe_load(printed)
    setting, reading = rule["cases"]["found"]["steps"]
    assert list(rule["cases"]["found"]) == ["steps"]
    assert setting in ({"call": "set_context(mode=0)"}, {"call": "set_context(mode=False)"})
    assert reading == {"call": 'get_context("mode")', "returns": 0}
    assert figures()["findings"] == [printed.strip()]
    assert not figures()["complete"]

    (tmp_path / "found.yaml").write_text(printed)
    run = ["run", "--level", "exact", "--rules", "found.yaml", "-k", rule["id"]]
    assert main(run) == 0
    assert main([*run, "--adapter", adapter]) == 1


def test_the_reference_agrees_with_itself_and_a_seed_repeats_the_campaign(tmp_path, capsys):
    digests = []
    for seed, hashing in (("1", "1"), ("1", "2"), ("2", "1")):
        command = [sys.executable, "-m", "msconform", "fuzz", "--profile", "2.6", "--sequences", "20"]
        done = subprocess.run(
            [*command, "--seed", seed, "--report", "figures.json"],
            env={**os.environ, "PYTHONHASHSEED": hashing},
            capture_output=True,
            text=True,
        )
        assert (done.returncode, done.stdout) == (0, ""), done.stderr
        assert f"seed {seed}" in done.stderr
        assert (figures()["sequences"], figures()["complete"], figures()["unfinished"]) == (20, True, 0)
        digests.append(figures()["digest"])
    assert digests[0] == digests[1] != digests[2]
    assert os.listdir(tmp_path) == ["figures.json"]


def test_the_other_side_gives_the_profile_and_the_expectation(planted, capsys):
    assert fuzz("--against", planted(FORGETS_THE_MODE, 'PROFILE = "2.4.1"\nNAME = "mine"')) == 1
    (rule,) = yaml.safe_load(capsys.readouterr().out)
    assert rule["source"]["build"].startswith("mine")
    assert rule["cases"]["found"]["steps"][-1]["returns"] == 1


def test_a_crash_is_a_difference(planted, capsys):
    assert fuzz("--adapter", planted("def get_context(attr_key):\n    os._exit(3)\n")) == 1
    printed = capsys.readouterr().out
    assert "does not finish (crash" in printed
    (step,) = yaml.safe_load(printed)[0]["cases"]["found"]["steps"]
    assert step["call"].startswith("get_context(")


def test_two_sides_that_always_crash_do_not_pass(planted, capsys):
    adapter = planted("def set_context(**settings):\n    os._exit(3)\n")
    assert fuzz("--adapter", adapter, "--against", adapter, "--sequences", "3") == 2
    assert "nothing was compared" in capsys.readouterr().err


def test_a_known_deviation_is_excused_and_counted_and_hides_no_other_fault(planted, capsys):
    adapter = planted(FORGETS_THE_MODE)
    main(["run", "--adapter", adapter, "-k", "set_context.mode/int-0", "--write-known", "known.yaml"])
    assert fuzz("--adapter", adapter, "--known", "known.yaml", "--sequences", "100") == 0
    assert list(figures()["excused"]) == ["set_context.mode/int-0"]
    assert "excused in" in capsys.readouterr().err

    assert fuzz("--adapter", planted(FORGETS_THE_MODE, LEAKS_THE_MODE), "--known", "known.yaml") == 1
    assert "LEAKED" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--against", "reference", "--against-module", "x"], "only one of --against"),
        (["--against-module", "no_such_module"], "no_such_module"),
        (["--profile", "all"], "no MindSpore version"),
        (["--report", "."], "is a folder"),
        (["--known", "absent.yaml"], "absent.yaml"),
    ],
)
def test_wrong_usage_names_its_cause(options, cause, capsys):
    assert fuzz(*options) == 2
    assert cause in capsys.readouterr().err


def test_says_how_to_get_hypothesis():
    code = (
        "import sys; sys.modules['hypothesis'] = None; import msconform.cli as c; sys.exit(c.main(['fuzz']))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 2
    assert "pip install hypothesis" in done.stderr


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_keeps_the_figures_and_leaves_nothing_behind(planted, tmp_path):
    scratch, marker = tmp_path / "scratch", tmp_path / "pid"
    scratch.mkdir()
    hangs = f"""
def get_context(attr_key):
    import pathlib, time
    pathlib.Path({str(marker)!r}).write_text(str(os.getpid()))
    time.sleep(600)
"""
    options = ["--against", planted(hangs), "--timeout", "600", "--report", "figures.json"]
    command = [sys.executable, "-m", "msconform", "fuzz", *options]
    env = {**os.environ, "TMPDIR": str(scratch)}
    with subprocess.Popen(command, env=env, preexec_fn=default_signals) as process:
        while process.poll() is None and not (marker.exists() and marker.read_text()):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    assert not figures()["complete"]
    assert not os.listdir(scratch)
    with pytest.raises(ProcessLookupError):
        os.kill(int(marker.read_text()), 0)


SEVERAL = """
def set_context(**settings):
    implementation.set_context(**settings)
    if "max_call_depth" in settings:
        os.umask(0o77)
    if "check_bprop" in settings:
        implementation.set_auto_parallel_context(pipeline_stages=3)
    if isinstance(settings.get("jit_config"), dict):
        settings["jit_config"].clear()
"""


def test_each_cause_is_reported_once_and_state_that_no_call_reads_counts(planted, capsys):
    options = (
        "--only",
        "set_context",
        "--only",
        "get_auto_parallel_context",
        "--only",
        "set_auto_parallel_context",
    )
    assert fuzz("--adapter", planted(SEVERAL), *options, "--sequences", "250", "--max-findings", "9") == 1
    printed = capsys.readouterr()
    steps = [str(rule["cases"]["found"]["steps"]) for rule in yaml.safe_load(printed.out)]
    assert [
        sum(word in each for each in steps) for word in ("max_call_depth", "check_bprop", "jit_config")
    ] == [1, 1, 1]
    assert len(steps) == 3
    assert f"{figures()['differing']} differed, for 3 causes" in printed.err
    assert type(figures()["differing"]) is int


def test_a_module_without_the_hooks_does_not_differ_from_itself():
    options = ("--module", "mscontext", "--profile", "2.4", "--sequences", "300")
    assert main(["fuzz", "--seed", "289865286", *options]) == 0


def test_one_mistake_in_the_code_of_all_keys_is_one_finding(planted):
    refuses_a_repeat = """
given = set()
def set_context(**settings):
    if given & settings.keys():
        raise RuntimeError("set before")
    implementation.set_context(**settings)
    given.update(settings.keys() - {"device_target"})
"""
    assert fuzz("--adapter", planted(refuses_a_repeat), "--sequences", "60", "--max-findings", "20") == 1
    found = figures()
    assert len(found["findings"]) < sum(map(len, found["alike"].values()))


def test_a_file_that_is_cached_by_its_path_is_found(planted):
    cached = """
seen = set()
def set_context(**settings):
    config = settings.get("ascend_config")
    path = config.get("parallel_speed_up_json_path") if isinstance(config, dict) else None
    if len(settings) > 1 or not isinstance(path, str) or path not in seen:
        implementation.set_context(**settings)
        seen.add(path)
"""
    assert (
        fuzz("--adapter", planted(cached), "--only", "parallel_speed_up_json_path", "--sequences", "40") == 1
    )
    assert "replace" in "".join(figures()["findings"])
