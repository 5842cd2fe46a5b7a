"""The checker reads the schemas, and the reference never does. Both must give the same verdict."""

import logging
import os

import pytest
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from tests.check.in_memory import errors

from msconform.contract import DEVICES, api, catalogue
from msconform.contract.dialect import BOUNDS
from msconform.contract.releases import SHORT_NAMES
from msconform.standin import standin

EXAMPLES = int(os.environ.get("MSCONFORM_CHECK_EXAMPLES", "100"))
ODD = [
    None,
    True,
    False,
    -1,
    0,
    1,
    2,
    3,
    4096,
    2**31,
    2**64,
    0.5,
    1.0,
    "",
    "x",
    "ON",
    "1GB",
    [],
    [1],
    (1,),
    {},
]
#: Their verdict depends on the machine's files, which the checker never looks at.
NEED_FILES = {"env_config_path", "op_precision_mode", "parallel_speed_up_json_path", "print_file_path"}
#: The reference only pretends to have these.
NOT_MODELLED = {"runtime.set_cpu_affinity"}


def values(key):
    schema = key.schema
    listed = [*schema.get("enum", ()), *schema.get("examples", ())]
    listed += [True, False] * (schema.get("type") == "boolean")
    edges = [schema[bound] + step for bound in BOUNDS if bound in schema for step in (-1, 0, 1)]
    edges += schema.get("x-case-refused", [])
    edges += [member for other in schema.get("x-elsewhere", ()) for member in other.get("enum", ())]
    likely = keywords(key) if key.children else st.sampled_from(listed or ODD)
    return st.one_of(likely, st.sampled_from(edges or listed or ODD), st.sampled_from(ODD))


def keywords(key):
    schemas = {**key.schema.get("x-absent", {}), **key.schema.get("properties", {}), "no_such_key": {}}
    names = [
        name for name, schema in schemas.items() if name not in NEED_FILES and not schema.get("x-left-out")
    ]
    chosen = st.lists(st.sampled_from(names), min_size=1, max_size=3, unique=True)
    return chosen.flatmap(
        lambda names: st.tuples(*(values(key.child(name, schemas[name])) for name in names)).map(
            lambda drawn: dict(zip(names, drawn))
        )
    )


@st.composite
def calls(draw, profile):
    functions = [name for name in api.functions(profile) if name not in NOT_MODELLED | NEED_FILES]
    functions = [name for name in functions if name.rpartition(".")[2] not in NEED_FILES]
    main = st.sampled_from([api.SET_CONTEXT, api.SET_PARALLEL])
    key = api.functions(profile)[draw(st.one_of(main, st.sampled_from(functions)))]
    arguments = ", ".join(f"{name}={value!r}" for name, value in draw(keywords(key)).items())
    return key.name, f"ms.{key.callee}({arguments})"


def raised(code, ms):
    try:
        eval(code, {"ms": ms})
    except Exception as error:
        return error
    return None


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    caplog.set_level(logging.ERROR, "mscontext")


@pytest.mark.parametrize("profile", SHORT_NAMES.values())
def test_generated_settings_get_the_same_verdict(profile):
    verdicts = set()

    @seed(20240)
    @settings(max_examples=EXAMPLES, database=None, deadline=None, suppress_health_check=list(HealthCheck))
    @given(calls(profile), st.sampled_from(DEVICES))
    def agree(call, device):
        function, code = call
        device = api.functions(profile)[function].inherited("x-target", device)
        ms.machine.reset()
        ms.set_context(device_target=device)
        # One call does not show the mode, so start from the one in which the checker's verdict holds.
        ms.set_context(mode=int(function == api.SET_CONTEXT))
        error = raised(code, ms)
        found = errors(code, profile, device)
        assert bool(found) == bool(error), (code, device, error, found)
        verdicts.add(bool(error))

    with standin(profile) as ms:
        agree()
    assert verdicts == {True, False}


@pytest.mark.parametrize("profile", SHORT_NAMES.values())
def test_no_key_that_a_getter_answers_is_refused(profile):
    names = {key.path[-1] for key in catalogue.every_key().values() if key.path}
    refused = 0
    with standin(profile) as ms:
        for getter in catalogue.getters():
            for name in sorted(names | {"enable_ge", "full_batch_is_set"}):
                if errors(code := f"ms.{getter}({name!r})", profile):
                    assert raised(code, ms), code
                    refused += 1
    assert refused > 100


@pytest.mark.parametrize("profile", SHORT_NAMES.values())
@pytest.mark.parametrize(
    "code",
    [
        "ms.set_context(mode=0, mempool_block_size='1G')",
        "ms.set_context(mempool_block_size='1G', mode=0)",
        "ms.set_context(mode=0, jit_config={'jit_level': 'O1'}, mempool_block_size='1G')",
        "ms.set_context(mode=1, jit_config={'jit_level': 'O2'}, mempool_block_size='1G')",
        "ms.set_auto_parallel_context(comm_fusion={'openstate': False, 'allreduce': 1})",
        "ms.set_auto_parallel_context(comm_fusion={'allreduce': 1, 'openstate': False})",
    ],
)
def test_values_that_an_earlier_key_hides(code, profile):
    with standin(profile, devices="Ascend") as ms:
        assert bool(errors(code, profile)) == bool(raised(code, ms))
