"""No command prints or stores a secret."""

import json

import pytest
from tests.support import msconform

SECRET = "s3cr3t-Pa55"
TOKEN = "hf_0123456789abcdef"


@pytest.mark.parametrize("form", ["text", "json"])
@pytest.mark.parametrize(
    "code",
    [
        f"os.environ['https_proxy'] = 'http://me:{SECRET}@proxy.invalid:80'",
        f"os.environ['MYSQL_PWD'] = '{SECRET}'; print(os.environ['MYSQL_PWD'])",
        f"os.environ['ANYTHING'] = '{SECRET}'",
        f"os.environ['MS_DEV_SAVE_GRAPHS_PATH'] = 's3://me:{SECRET}@bucket/graphs'",
        "os.environ['HEADER'] = 'Bearer ' + os.environ['INHERITED']",
        "os.system('curl -H ' + os.environ['INHERITED'])",
        "print('x' * 3990, os.environ['INHERITED'], 'x' * 3990)",
        "raise ValueError('x' * 480 + os.environ['INHERITED'])",
        "ms.set_context(device_target=os.environ['INHERITED'])",
        f"ms.set_ps_context(client_password='{SECRET}')",
        f"ms.set_ps_context(client_password=b'{SECRET}')",
    ],
)
def test_the_dry_run(workspace, monkeypatch, code, form):
    monkeypatch.setenv("INHERITED", TOKEN)
    workspace("train.py", f"import os\nimport mindspore as ms\n{code}\n")
    finished = msconform("dry-run", "--profile", "2.4", "--format", form, "train.py")
    shown = finished.out + finished.err
    assert "train.py" in shown
    assert not any(part in shown for part in (SECRET, TOKEN[:8], TOKEN[-8:]))


def test_the_dry_run_shows_the_values_of_mindspores_variables_alone(workspace):
    workspace(
        "train.py", "import os\nos.environ.update(GLOG_v='3', HCCL_CONNECT_TIMEOUT='90', EPOCHS='12')\n"
    )
    shown = json.loads(msconform("dry-run", "--profile", "2.4", "--format", "json", "train.py").out)
    values = {each["name"]: each["value"] for each in shown["variables"]}
    assert values == {"GLOG_v": "3", "HCCL_CONNECT_TIMEOUT": "90", "EPOCHS": "(hidden)"}


@pytest.mark.parametrize("form", ["text", "json", "github"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("train.py", "import mindspore as ms\nms.set_ps_context(client_password=20260101)\n"),
        ("train.py", "import mindspore as ms\nms.set_ps_context(server_password=['20260101'])\n"),
        ("run.sh", "export GLOG_v=http://me:20260101@proxy.invalid\n"),
    ],
)
def test_check(workspace, name, text, form):
    workspace(name, text)
    finished = msconform("check", "--profile", "2.4", "--format", form, name)
    assert (finished.code, "20260101" in finished.out + finished.err) == (1, False)
