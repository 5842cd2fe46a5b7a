"""The stand-in with placeholders for the rest of MindSpore."""

import abc
import copy
import importlib
import sys

import pytest

from msconform.contract import names
from msconform.standin import standin
from msconform.standin.placeholders import found_in


@pytest.fixture
def ms():
    with standin("2.7", ["Ascend"], placeholders=True, ranks=8) as module:
        yield module


def test_nested_packages_can_be_imported_in_every_way(ms):
    import mindspore.dataset.vision.c_transforms as transforms
    from mindspore import Tensor, float32, nn
    from mindspore.nn.layer import Dense
    from mindspore.parallel._utils import _get_parallel_mode, _to_full_shapes

    assert (transforms, Dense, float32) == (ms.dataset.vision.c_transforms, nn.layer.Dense, ms.float32)
    assert found_in(Tensor(1)) == "mindspore.Tensor()"
    assert (_get_parallel_mode(), bool(found_in(_to_full_shapes()))) == ("stand_alone", True)
    starred = {}
    exec("from mindspore import *\nfrom mindspore.nn import *\nused = Conv2d, set_context, len", starred)
    assert starred["used"][1:] == (ms.set_context, len)


def test_subclasses_and_decorated_functions_keep_their_own_code(ms):
    class Net(ms.nn.Cell, abc.ABC):
        def __init__(self):
            super().__init__(auto_prefix=False)
            ms.nn.Cell.__init__(self)
            self.depth = 3

        def set_train(self):
            super().set_train()
            return "mine"

    @ms.jit
    @ms.ops.constexpr(check=False)
    def double(number):
        return 2 * number

    net = Net()
    assert (net.depth, net.set_train(), double(4), isinstance(net, ms.nn.Cell)) == (3, "mine", 8, True)
    assert found_in(net.trainable_params())
    assert found_in(ms.dataset.MnistDataset().map(double).batch(8))
    assert not isinstance({}, ms.Tensor)
    with pytest.raises(ms.train.CheckpointError):
        raise ms.train.CheckpointError("a real exception")


def test_what_is_computed_from_a_placeholder_is_one(ms):
    tensor = ms.Tensor(1)
    batch, channels, *rest = tensor.shape
    with ms.SummaryRecord("folder") as record:
        results = [1 - tensor @ tensor, -tensor[0] < 3, f"{tensor:.2f}GB", [{"key": copy.deepcopy(tensor)}]]
    assert all(map(found_in, [*results, batch, channels, *rest, record, *tensor, str(tensor).upper()]))
    assert found_in(["58GB", {"depth": 1}]) is None


@pytest.mark.parametrize(
    "name", ["set_contxt", "set_offload_context", "GRAPH", "context.set_device", "runtime.set_mem"]
)
def test_the_context_api_has_no_placeholders(ms, name):
    module, _, attribute = f"mindspore.{name}".rpartition(".")
    assert not hasattr(importlib.import_module(module), attribute)
    with pytest.raises(ImportError):
        exec(f"from {module} import {attribute}", {})


@pytest.mark.parametrize("profile", ["1.10", "2.4", "2.10"])
def test_every_public_name_of_a_release_is_there(profile):
    with standin(profile, placeholders=True):
        for module in set(names.modules()) - {"context.ParallelMode"}:
            for name in names.members(module, profile):
                assert hasattr(importlib.import_module(f"mindspore.{module}".strip(".")), name)


def test_init_starts_the_backend(ms):
    from mindspore.communication import GlobalComm, get_group_size, get_rank, init

    assert (GlobalComm.INITED, get_group_size()) == (False, 1)
    with pytest.raises(RuntimeError, match="hccl"):
        init("nccl")
    init()
    assert (GlobalComm.INITED, get_rank(), get_group_size()) == (True, 0, 8)
    with pytest.raises(RuntimeError):
        ms.set_device("Ascend")


def test_older_releases_have_no_rank_before_init():
    with standin("2.4", placeholders=True) as ms, pytest.raises(RuntimeError, match="init"):
        ms.communication.get_rank()


def test_nothing_stays_behind(tmp_path, monkeypatch):
    (tmp_path / "layers.py").write_text("from mindspore.nn import Dense\n")
    monkeypatch.syspath_prepend(tmp_path)
    finders = sys.meta_path[:]
    with standin(placeholders=True):
        importlib.import_module("layers")
        with standin(), pytest.raises(ImportError):
            importlib.import_module("mindspore.nn")
    assert (sys.meta_path, {"layers", "mindspore.nn"} & sys.modules.keys()) == (finders, set())


@pytest.mark.parametrize("options", [{"ranks": 8}, {"ranks": 0, "placeholders": True}])
def test_bad_ranks(options):
    with pytest.raises(ValueError, match="ranks"), standin(**options):
        pass


@pytest.mark.parametrize("placeholders", [False, True])
@pytest.mark.parametrize(
    ("profile", "name"), [("2.7", "DEBUG"), ("2.4", "get_jit_config"), ("2.0", "set_offload_context")]
)
def test_a_name_that_is_only_in_context_is_not_at_the_top_level(profile, name, placeholders):
    with standin(profile, placeholders=placeholders) as ms:
        starred = {}
        exec("from mindspore import *", starred)
        assert (hasattr(ms.context, name), hasattr(ms, name), name in starred) == (True, False, False)
