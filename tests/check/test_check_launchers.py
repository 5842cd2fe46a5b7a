"""Environment variables, in shell scripts and through os.environ."""

import pytest
from tests.support import msconform

from msconform.check.readers.shell import words


@pytest.fixture
def judged(write, check):
    def judged(name, text, *options):
        write(f"job/{name}", text)
        found = check("job", *options).document["findings"]
        return [
            f"{each['line']} {each['severity']} {each['code']}"
            for each in found
            if each["code"] != "deprecated"
        ]

    return judged


@pytest.mark.parametrize(
    "text",
    [
        "export GLOG_v=INFO",
        "export A=1 GLOG_v='INFO' B=2",
        'export "GLOG_v=INFO"',
        "declare -x GLOG_v=IN'FO'",
        "GLOG_v=INFO python train.py > log 2>&1 &",
        "nohup env -u A GLOG_v=9 python train.py",
        "mpirun -n 8 -x GLOG_v=INFO python train.py",
        "docker run -e GLOG_v=INFO image",
        "GLOG_v=INFO; export GLOG_v",
        "set -a; GLOG_v=INFO",
        'LEVEL=INFO; export GLOG_v="${LEVEL}"',
        "export GLOG_v=${GLOG_v:-INFO}",
        "for i in 0 1; do [ -d a ] && export GLOG_v=INFO; done",
        "f() { case $1 in a) (export GLOG_v=INFO; python a.py);; esac; }",
        "if a; then b; elif c; then d; else export GLOG_v=INFO; fi",
        "export GLOG_v=INFO\r\npython train.py\r\n",
        "export GLOG_v=INFO; ./train; export GLOG_v=1; python eval.py",
        "export GLOG_v=INFO; env -u GLOG_v python a.py; python b.py",
        "export GLOG_v=INFO; if a; then unset GLOG_v; fi; python a.py",
        "set +a; set -ea; GLOG_v=INFO; set +a; python a.py",
    ],
)
def test_a_value_that_stops_the_import(judged, text):
    assert judged("run.sh", text) == ["1 error bad-variable"]


@pytest.mark.parametrize(
    "text",
    [
        "export GLOG_v=3 DEVICE_ID=$1 RANK_SIZE=$((2 * 4)) MS_ROLE=MS_WORKER",
        "export GLOG_v=3\r\nexport DEVICE_ID=0\r\n",
        "export GLOG_v=",
        "export GLOG_v=$(level) GLOG_v=`level`",
        "# export GLOG_v=INFO",
        "echo export GLOG_v=INFO; echo 'env GLOG_v=INFO'",
        "cat <<END\nexport GLOG_v=INFO\nEND",
        "GLOG_v=INFO\npython train.py",
        "A=1 GLOG_v=INFO\npython train.py",
        "python train.py GLOG_v=INFO",
        "LEVEL=INFO\nLEVEL=1\nexport GLOG_v=$LEVEL",
        "LEVEL=INFO\nread LEVEL\nexport GLOG_v=$LEVEL",
        'LEVEL=none\nif [ "$LEVEL" != none ]; then export GLOG_v=$LEVEL; fi',
        "export NCCL_DEBUG=INFO OPTIMIZE=fast ASCEND_GLOBAL_LOG_LEVEL=x",
        "export MS_SCHED_NUM=1 DEVICE_NUM=x GLOG_vmodule=a",
        "export GLOG_logtostderr=0 GLOG_log_dir=logs",
        "export GLOG_V=3\necho $GLOG_V",
        "D=-1; let D++; export DEVICE_ID=$D",
        'D=-1; let "D += 1"; export DEVICE_ID=$D',
        "D=-1; ((D++)); export DEVICE_ID=$D",
        "D=-1; : $((D += 1)); export DEVICE_ID=$D",
        "D=-1; printf -v D %d 0; export DEVICE_ID=$D",
        "D=-1; source cards.sh; export DEVICE_ID=$D",
        "D=-1 ./probe; export DEVICE_ID=$D",
        "declare -i L=1+1; export GLOG_v=$L",
        "export DEVICE_ID=-1; let DEVICE_ID++; python train.py",
        "export DEVICE_ID=-1; ((DEVICE_ID++)); python train.py",
        "export GLOG_v=INFO; export -n GLOG_v; python train.py",
        "GLOG_v=INFO; export -n GLOG_v; python train.py",
        "export GLOG_v=INFO; declare +x GLOG_v; python train.py",
        "export GLOG_v=INFO; echo a; unset GLOG_v; python train.py",
        "export GLOG_v=INFO; export GLOG_v=1; python train.py",
        "export GLOG_v=INFO; GLOG_v=1 python train.py",
        "set -a; A=1; set +a; GLOG_v=INFO; python train.py",
        "GLOG_v=INFO; set -o allexport; python train.py",
        "export GLOG_v=INFO; env -u GLOG_v python train.py",
        "export GLOG_v=INFO; /usr/bin/env --unset=GLOG_v python train.py",
        "export GLOG_v=INFO; env -i python train.py",
    ],
)
def test_no_alarm_in_a_launcher(judged, text):
    assert judged("run.sh", text) == []


@pytest.mark.parametrize(
    ("text", "profile", "words"),
    [
        ("export MS_ENABLE_FORMAT_MODE=1", "2.4", "use MS_FORMAT_MODE"),
        ("export GRAPH_OP_RUN=1", "2.4", "has no effect"),
        ("export MS_DEV_PRECOMPILE_ONLY=1", "2.0", "upgrade, or remove it"),
        ("export GLOG_V=3", "2.4", "did you mean GLOG_v?"),
        ("export MS_COMPILE_CACHE_PATH=cache", "2.4", "did you mean MS_COMPILER_CACHE_PATH?"),
        ("export MS_DEV_SAVE_GRAPHS=True", "2.7", "raises RuntimeError when"),
        ("export DEVICE_ID=0,1", "2.4", "not what the docs ask for"),
        ("export GLOG_logtostderr=0", "2.4", "unless GLOG_log_dir is set"),
    ],
)
def test_what_does_not_stop_the_import_is_a_note(write, check, text, profile, words):
    outcome = check(write("run.sh", text), "--profile", profile)
    (note,) = outcome.notes
    assert (outcome.code, words in note) == (0, True)


IMPORT = "import mindspore as ms"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"import os\nos.environ['GLOG_v'] = 'INFO'\n{IMPORT}", ["2 error bad-variable"]),
        ("from os import environ\nenviron.setdefault('GLOG_v', 'INFO')", ["2 error bad-variable"]),
        ("import os\nos.environ.update({'A': 'b', 'GLOG_v': 'INFO'})", ["2 error bad-variable"]),
        ("import os\nos.environ.update(GLOG_v='INFO')", ["2 error bad-variable"]),
        ("import os\nos.putenv('GLOG_v', 'INFO')", ["2 error bad-variable"]),
        (f"import os\nos.environ['GLOG_v'] = 3\n{IMPORT}", ["2 error bad-variable"]),
        (f"import os\nos.environ['GLOG_v'] = str(level)\n{IMPORT}", []),
        (f"import os\n{IMPORT}\nos.environ['GLOG_v'] = '3'", ["3 note late-variable"]),
        (f"import os\n{IMPORT}\ndef main():\n  os.environ['DEVICE_ID'] = '3'", ["4 note late-variable"]),
        (
            f"import os\n{IMPORT}\nos.environ['GLOG_v'] = 'INFO'",
            ["3 note late-variable", "3 note bad-variable"],
        ),
        (f"import os\ndef main():\n  {IMPORT}\nos.environ['GLOG_v'] = '3'\nmain()", []),
        (f"import os\n{IMPORT}\nos.environ['MS_DEV_SAVE_GRAPHS'] = '2'", []),
        (f"import os, subprocess\n{IMPORT}\nos.environ['DEVICE_ID'] = '3'", []),
        (f"import os\n{IMPORT}\nos.environ['DEVICE_ID'] = '3'\ncard = os.getenv('DEVICE_ID')", []),
        (f"import os\nos.environ['GLOG_v'] = 'INFO'\nos.environ['GLOG_v'] = '1'\n{IMPORT}", []),
        ("environ = {}\nenviron['GLOG_v'] = 'INFO'", []),
    ],
)
def test_variables_in_python(judged, text, expected):
    assert judged("train.py", text) == expected


CARDS = "export CUDA_VISIBLE_DEVICES=4,6\n"


@pytest.mark.parametrize(
    ("text", "device", "expected"),
    [
        (f"{CARDS}export DEVICE_ID=6\npython train.py", "GPU", ["2 error hidden-device"]),
        (f"export DEVICE_ID=6\n{CARDS}", "GPU", ["1 error hidden-device"]),
        (f"{CARDS}DEVICE_ID=2 python train.py --device_target=GPU", None, ["2 error hidden-device"]),
        (f"{CARDS}export DEVICE_ID=6\npython train.py", None, ["2 note hidden-device"]),
        (f"{CARDS}export DEVICE_ID=6\npython train.py", "Ascend", []),
        (f"{CARDS}export DEVICE_ID=1\npython train.py", "GPU", []),
        (f"{CARDS}export DEVICE_ID=6\nmpirun -n 2 python train.py", "GPU", []),
        (f"{CARDS}export DEVICE_ID=6\nunset CUDA_VISIBLE_DEVICES\npython train.py", "GPU", []),
        ("CUDA_VISIBLE_DEVICES=4 python a.py\nDEVICE_ID=6 python b.py", "GPU", []),
        (f"if [ $1 = GPU ]; then\n{CARDS}else\nexport DEVICE_ID=6\nfi\npython train.py", "GPU", []),
        (
            f"if [ $1 = GPU ]; then\n{CARDS}fi\nif [ $1 = NPU ]; then export DEVICE_ID=6; fi\npython a.py",
            "GPU",
            [],
        ),
        ("export DEVICE_ID=$1 CUDA_VISIBLE_DEVICES=$1\npython train.py", "GPU", ["1 note hidden-device"]),
        ("ASCEND_RT_VISIBLE_DEVICES=7 DEVICE_ID=7 python train.py", "Ascend", ["1 error hidden-device"]),
    ],
)
def test_the_id_counts_visible_cards(judged, text, device, expected):
    assert judged("run.sh", text, *(["--device", device] if device else [])) == expected


def test_the_id_counts_visible_cards_in_python(write, check):
    text = f"import os\nos.environ['CUDA_VISIBLE_DEVICES'] = '4,6'\n{IMPORT}\nms.set_device('GPU', 6)"
    (error,) = check(write("train.py", text), "--profile", "2.7").errors
    assert error.endswith("on line 2, so there is no 6; use 1 for card 6")


def test_a_script_that_is_not_read_whole_does_not_fail_a_folder(write, check):
    write("job/run.sh", "export DEVICE_ID=0\nrm -rf ./out/!(rank_*)\nif then (\n")
    outcome = check("job", "--strict")
    assert (outcome.code, outcome.unreadable, outcome.summary["checked"]) == (0, [], 1)
    assert "some variables may not be checked" in outcome.notes[0]


def test_columns_in_a_launcher_count_characters(write, check):
    assert check(write("run.sh", "echo 训练; export GLOG_v=INFO")).errors[0].startswith("1:24 ")


def test_a_parser_that_does_not_fit_its_grammar_gives_no_verdict(write, monkeypatch):
    def mismatch(grammar):
        raise ValueError("Incompatible Language version 15")

    monkeypatch.setattr("tree_sitter.Language", mismatch)
    monkeypatch.setattr(words, "_parser", words._parser.__wrapped__)
    finished = msconform("check", write("run.sh", "export GLOG_v=1\n"))
    assert (finished.code, "tree-sitter-bash do not go together" in finished.out + finished.err) == (2, True)
