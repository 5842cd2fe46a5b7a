"""The tiny jobs on an installed MindSpore. docs/jobs.md says what each returns.

Most take a fraction of a second on a CPU, and leave their files in the working folder. They are in one
file because MindSpore compiles a function from its module's source, which the adapter loads by its path.
"""

from __future__ import annotations

import atexit
import contextlib
import ctypes
import functools
import gc
import importlib
import importlib.util
import inspect
import math
import os
import py_compile
import pydoc
import re
import sys
import tempfile
from pathlib import Path
from typing import Any, Callable, Iterator

ms: Any = importlib.import_module("mindspore")
np: Any = importlib.import_module("numpy")
nn: Any = ms.nn
ops: Any = ms.ops


def _tensor(*values: float) -> Any:
    return ms.Tensor(list(values), ms.float32)


def _wrapped(function: Any, how: str) -> Any:
    """A jit function, or a cell of a new class, so that each job compiles anew."""

    class Net(nn.Cell):
        def construct(self, x: Any) -> Any:
            return function(x)

    return Net() if how == "cell" else ms.jit(function)


def _in_graph_mode(function: Any, *arguments: Any) -> Any:
    ms.set_context(mode=ms.GRAPH_MODE)
    return _wrapped(function, "cell")(*arguments)


def _write(name: str, text: str, folder: str = ".") -> str:
    os.makedirs(folder, exist_ok=True)
    path = Path(tempfile.mkdtemp(dir=folder), name).resolve()
    path.write_text(text)
    return str(path)


def _load(name: str, path: str) -> Any:
    spec: Any = importlib.util.spec_from_file_location(name, path)
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _files() -> set[str]:
    return {os.path.relpath(os.path.join(top, name)) for top, _, names in os.walk(".") for name in names}


def _new_files(action: Callable[[], object]) -> str:
    """Their paths, one to a line."""
    before = _files()
    action()
    return "\n".join(sorted(_files() - before))


def _screen(*actions: Callable[[], object]) -> str:
    """What Python and native code write to stdout and stderr meanwhile."""
    saved = {number: os.dup(number) for number in (1, 2)}
    with tempfile.TemporaryFile() as sink:
        try:
            for number in saved:
                os.dup2(sink.fileno(), number)
            for action in actions:
                action()
        finally:
            sys.stdout.flush()
            ctypes.CDLL(None).fflush(None)
            for number, copy in saved.items():
                os.dup2(copy, number)
                os.close(copy)
        sink.seek(0)
        return sink.read().decode(errors="replace")


def _found(text: str, **patterns: str) -> list[str]:
    return [word for word, pattern in patterns.items() if re.search(pattern, text, re.MULTILINE)]


def _graphs(action: Callable[[], object]) -> dict[str, str]:
    """The text of each graph that an action compiles, by the name of the file that it is saved in."""
    folder = Path(tempfile.mkdtemp(dir="."))
    ms.set_context(save_graphs=2, save_graphs_path=str(folder))
    try:
        action()
    finally:
        ms.set_context(save_graphs=0)
    return {path.name: path.read_text() for path in folder.rglob("*.ir")}


def _stage(graphs: dict[str, str], name: str) -> str:
    return "".join(text for file, text in graphs.items() if name in file)


# Compiling


def add(how: str = "jit") -> Any:
    def double(x: Any) -> Any:
        return x + x

    result = _wrapped(double, how)(_tensor(1234.5))
    return result if result is None else result.asnumpy().tolist() == [2469.0]


def is_compiled(how: str = "cell") -> bool:
    def double(x: Any) -> Any:
        return x + x

    events: list[str] = []
    sys.setprofile(lambda frame, event, _: events.append(event) if frame.f_code is double.__code__ else None)
    try:
        _wrapped(double, how)(_tensor(1)).asnumpy()
    finally:
        sys.setprofile(None)
    return not events


def recurse(depth: int) -> int:
    def down(n: Any) -> Any:
        return 0 if n == 0 else down(n - 1) + 1

    def start(x: Any) -> Any:
        return x + down(depth)

    return int(ms.jit(start)(_tensor(0)).asnumpy()[0])


def use_numpy(how: str = "cell", own_level: str | None = None) -> None:
    def through_numpy(x: Any) -> Any:
        return ms.Tensor(x.asnumpy())

    net = _wrapped(through_numpy, how)
    if own_level and how == "cell":
        net.set_jit_config(ms.JitConfig(jit_syntax_level=own_level))
    elif own_level:
        net = ms.jit(through_numpy, fullgraph=own_level == "STRICT")
    net(_tensor(1)).asnumpy()


def export_and_load(with_numpy: bool = False) -> None:
    def double(x: Any) -> Any:
        return x + x

    def through_numpy(x: Any) -> Any:
        return ms.Tensor(x.asnumpy()) + x

    ms.set_context(mode=ms.GRAPH_MODE)
    net = _wrapped(through_numpy if with_numpy else double, "cell")
    ms.export(net, _tensor(1), file_name="net", file_format="MINDIR")
    nn.GraphCell(ms.load("net.mindir"))(_tensor(1)).asnumpy()


def take_wrong_gradient(wrong: str) -> None:
    gradient = ms.Tensor([1, 1] if wrong == "shape" else [1], ms.int32 if wrong == "dtype" else ms.float32)

    class Net(nn.Cell):
        def construct(self, x: Any) -> Any:
            return x + x

        def bprop(self, x: Any, out: Any, dout: Any) -> Any:
            return (gradient,)

    ms.grad(Net())(_tensor(1)).asnumpy()


def take_gradient_of_sine() -> None:
    sine = ops.Sin()

    def gradient(x: Any) -> Any:
        return ms.grad(lambda y: sine(y))(x)

    ms.jit(gradient)(_tensor(0)).asnumpy()


def scalar_has_gradient() -> bool:
    def times(x: Any, y: Any) -> Any:
        return x * y

    def gradients(x: Any, y: Any) -> Any:
        return ops.GradOperation(get_all=True)(times)(x, y)

    return len(ms.jit(gradients)(_tensor(1), 3.0)) == 2


def cache_folder() -> str | None:
    add()
    return next((os.path.dirname(name) for name in sorted(_files()) if name.endswith(".mindir")), None)


def cache_is_loaded(edited: bool = False) -> bool:
    """Two forks compile a function with different constants. A spoilt hash stands for an edited script."""

    def result_in_a_fork(number: int) -> int:
        def plus(x: Any) -> Any:
            return x + number

        child, result = os.fork(), 0
        if not child:
            try:
                result = int(ms.jit(plus)(_tensor(0)).asnumpy()[0])
            finally:
                os._exit(result)
        return os.WEXITSTATUS(os.waitpid(child, 0)[1])

    first = result_in_a_fork(1)
    for path in Path().rglob("*.hash") if edited else ():
        path.write_text("0")
    return {(1, 1): True, (1, 2): False}[first, result_in_a_fork(2)]


def compile_without_source() -> None:
    path = _write("binary.py", "def double(x):\n    return x + x\n")
    ms.jit(_load("binary", path).double)(_tensor(1))
    py_compile.compile(path, path + "c", dfile=path + ".gone")
    os.remove(path)
    ms.jit(_load("binary", path + "c").double)(_tensor(1)).asnumpy()


def module_is_compiled(name: str, installed: bool = False) -> bool:
    source = "import sys\ndef where(x):\n    return sys._getframe().f_code.co_name\n"
    module = _load(name, _write("m.py", source, "site-packages" if installed else "."))

    def call(x: Any) -> Any:
        return module.where(x)

    return bool(ms.jit(call)(_tensor(1)) != "where")


def copied_parameters() -> list[str]:
    read, written = ms.Parameter(_tensor(1), "read"), ms.Parameter(_tensor(1), "written")

    def use(x: Any) -> Any:
        before = read * written
        ops.assign(written, x)
        return before * written

    text = _stage(_graphs(lambda: ms.jit(use)(_tensor(5))), "validate")
    loads = re.findall(r"(%\d+)\S* = Load\(%para\d+_(\w+)", text)
    return sorted({name for node, name in loads if f"TensorMove({node})" in text})


def boosts_inference() -> bool:
    ms.set_context(mode=ms.GRAPH_MODE)
    return bool(_stage(_graphs(lambda: add("cell")), "_bootstrap_"))


def index_is_a_view() -> bool:
    def first(x: Any) -> Any:
        return x[0]

    def run() -> None:
        with contextlib.suppress(RuntimeError):  # 2.7 has no CPU kernel for the view
            ms.jit(first)(_tensor(1, 2))

    return "View(" in _stage(_graphs(run), "validate")


def gradient_is_a_graph() -> bool:
    return bool(
        _stage(_graphs(lambda: ms.grad(_wrapped(ops.sin, "cell"))(_tensor(0)).asnumpy()), "graph_build")
    )


def fusion() -> dict[str, Any]:
    """Fusion takes both operators out again, so that no kernel has to be built."""

    def shapes(x: Any) -> Any:
        return ops.expand_dims(x, 0), ops.reshape(x, (2, 1))

    graphs = _graphs(lambda: _in_graph_mode(shapes, _tensor(1, 2)))
    passes = {
        "cluster": "stage.*kernel_cluster",
        "simplify": "stage.*arithmetic_simplify",
        "combine": "stage.*combine.*spread",
    }
    fused = {name: rf"GraphKernel\w*_{name}" for name in ("ExpandDims", "Reshape")}
    return {
        "passes": _found("\n".join(graphs), **passes),
        "fused": _found(_stage(graphs, "kernel_cluster"), **fused),
        "dumped": any(Path().glob("graph_kernel_dump/*.txt")),
    }


def fused_kernels() -> list[str]:
    """It starts the builder of kernels, which may fail, so that no other job can follow."""

    def compute(x: Any) -> Any:
        return ops.mul(ops.neg(x), x), ops.Sigmoid()(x), ops.Sin()(x)

    def run() -> None:
        with contextlib.suppress(RuntimeError):
            _in_graph_mode(compute, _tensor(1, 2))

    kernels = {name: f"GraphKernel_{name}" for name in ("Neg_Mul", "Sigmoid", "Sin")}
    return _found(_stage(_graphs(run), "kernel_splitter"), **kernels)


def declare_custom_operator(library: str | None = None) -> None:
    """By default it names a library of MindSpore's own, which is outside the working folder."""
    ops.Custom(f"{library or ms._c_expression.__file__}:Op", (1,), ms.float32, "aot")


def cell_collects_garbage() -> bool:
    phases: list[str] = []
    gc.disable()
    gc.callbacks.append(lambda phase, _: phases.append(phase))
    try:
        nn.Cell()
    finally:
        gc.callbacks.pop()
        gc.enable()
    return bool(phases)


def cell_gives_a_notice() -> bool:
    return bool(re.search("GC_COLLECT_IN_CELL.*deprecated", _screen(nn.Cell)))


# What is saved and printed


def _multiply(size: int = 2, by_gradient: bool = False) -> None:
    """Run a cell inside another in graph mode. A size other than 2 makes the compilation fail."""

    class Square(nn.Cell):
        def construct(self, x: Any, y: Any) -> Any:
            return x * y

    class Outer(nn.Cell):
        def __init__(self) -> None:
            super().__init__()
            self.net = Square()

        def construct(self, x: Any, y: Any) -> Any:
            return ops.GradOperation()(self.net)(x, y) if by_gradient else self.net(x, y) + x

    ms.set_context(mode=ms.GRAPH_MODE)
    Outer()(_tensor(1, 2), _tensor(*[1] * size)).asnumpy()


def saved_graphs() -> dict[str, Any] | None:
    files = [name for name in _new_files(_multiply).splitlines() if name.endswith((".ir", ".dot"))]
    numbers = [int(number) for number in re.findall(r"_(\d{4})\.ir$", "\n".join(files), re.MULTILINE)]
    if not numbers:
        return None
    kinds = _found(
        "\n".join(files),
        stages=r"(^|/)\d\d_\w+\.ir",
        backend="verbose_ir_files/",
        frontend=r"opt_substep_(?!.*renormalize)",
        renormalize="renormalize",
        drawings=r"\.dot$",
    )
    step = functools.reduce(math.gcd, [number - numbers[0] for number in numbers])
    return {"folder": os.path.commonpath(files) or ".", "kinds": kinds, "step": step}


def saved_node() -> list[str]:
    node = re.search(r"Mul\(.*\n( {4}.*\n)*", _stage(_graphs(_multiply), "_validate_"))
    patterns = {"types": "Float32", "source": "In file", "name": "Fullname", "class": "Default/net-Square"}
    return _found(node.group() if node else "", **patterns)


def inner_scope() -> str:
    class Middle(nn.Cell):
        pass

    class Inner(nn.Cell):
        pass

    outer = nn.Cell()
    outer.net = Middle()
    outer.net.net = Inner()
    outer.generate_scope()
    return str(outer.net.net.get_scope())


def dumps() -> dict[str, str]:
    files = "\n".join([_new_files(_multiply), _new_files(lambda: _multiply(by_gradient=True))])
    kinds = {
        "tensors": r"^(.*rank_\d+)/.*\.npy$",
        "gradients": r"^(.*bprop)/.*\.ir$",
        "recorder": r"^(.*/rdr)/",
    }
    folders = {kind: re.search(pattern, files, re.MULTILINE) for kind, pattern in kinds.items()}
    return {kind: found.group(1) for kind, found in folders.items() if found}


def recorder_after_an_error() -> str | None:
    def beyond_the_end(x: Any) -> Any:
        return ops.gather(x, ops.cast(x, ms.int32), 0)

    with contextlib.suppress(RuntimeError):
        _in_graph_mode(beyond_the_end, _tensor(7, 7)).asnumpy()
    return next((os.path.dirname(name) for name in _files() if "/rdr/" in name), None)


def recovery_config() -> str:
    return Path(ms.get_ps_context("config_file_path")).read_text(encoding="utf-8")


def fail_to_compile() -> dict[str, Any]:
    errors: list[str] = []

    def fail() -> None:
        try:
            _multiply(size=3)
        except ValueError as error:
            errors.append(str(error))

    reports = [name for name in _new_files(fail).splitlines() if "analyze_fail" in name]
    return {"folder": os.path.dirname(reports[0]), "for_developers": "developers" in errors[0]}


def printed() -> list[str]:
    def through_numpy(x: Any) -> Any:
        return ms.Tensor(x.asnumpy()) + x

    text = _screen(lambda: _in_graph_mode(through_numpy, _tensor(1)).asnumpy())
    return _found(
        text,
        progress=r"^[\d:.-]+: .*compiling",
        fallback=r"^\[ERROR\].*[Ff]all",
        timings=r"\[PROF\]",
        too_many_threads="ComputeThreadNums",
    )


def wants_a_pipeline() -> bool:
    """A runtime that would work as a pipeline warns if it has only one thread."""
    ms.set_context(runtime_num_threads=1)
    return "pipelined" in _screen(add)


def logged() -> list[str]:
    levels = ("debug", "info", "warning", "error", "critical")
    text = _screen(
        _multiply, *(functools.partial(getattr(ms.log, level), f"mark-{level}") for level in levels)
    )
    return _found(
        text,
        **{f"python_{level}": f"mark-{level}" for level in levels},
        parser_debug=r"^\[DEBUG\] PARSER",
        parser_info=r"^\[INFO\] PARSER",
        pipeline_info=r"^\[INFO\] PIPELINE",
        verbose_1=r"^\[V1\]",
        verbose_above_1=r"^\[V(?!1\])\d",
    )


def native_log_files() -> int:
    _multiply()
    return min(2, sum(".log.INFO." in name for name in _files()))


def kernel_order() -> list[str]:
    return _found(_screen(_multiply), bfs="by bfs", dfs="by dfs")


def bytecode_logs() -> list[str]:
    def broken(x: Any) -> Any:
        y = x + x
        os.getpid()
        return y * y

    text = _screen(lambda: ms.jit(broken, capture_mode="bytecode")(_tensor(1, 2)).asnumpy())
    return _found(text, bytecode="(?i)bytecode of", guard=r"guard \[", graph_break="UD analyze|Graph break")


def protobuf_backend() -> str:
    return str(importlib.import_module("google.protobuf.internal.api_implementation").Type())


def profiler_options() -> dict[str, Any]:
    given = (
        importlib.import_module("mindspore.profiler.common.profiler_context")
        .ProfilerContext()
        .original_params
    )
    return {
        "activities": sorted(given["activities"]),
        "aic_metrics": given["aic_metrics"],
        "profiler_level": given["profiler_level"],
    }


# Running


def error_comes_at() -> str | None:
    place = "call"
    try:
        result = ops.gather(_tensor(1, 1), ms.Tensor([5]), 0)
        place = "read"
        result.asnumpy()
    except RuntimeError:
        return place
    return None


def kernels_run() -> list[str]:
    added, subtracted = ms.Parameter(_tensor(0), "added"), ms.Parameter(_tensor(0), "subtracted")

    def change(x: Any) -> Any:
        ops.AssignAdd()(added, x)
        ops.AssignSub()(subtracted, x)
        return x

    ms.jit(change)(_tensor(1)).asnumpy()
    return [name for name, each in (("AssignAdd", added), ("AssignSub", subtracted)) if each.asnumpy()[0]]


def plans_memory() -> bool:
    return "somas" in _new_files(lambda: _graphs(add))


def pool_gigabytes(megabytes: int = 0) -> float:
    """The largest span that the first graph and a result of this size map, to a quarter of a GB."""

    def repeat(x: Any) -> Any:
        return ops.tile(x, (megabytes * 2**18,))

    def spans() -> set[str]:
        return {line.split()[0] for line in Path("/proc/self/maps").read_text().splitlines() if " rw" in line}

    before = spans()
    add()
    if megabytes:
        ms.jit(repeat)(_tensor(1)).asnumpy()
    ends = ([int(end, 16) for end in span.split("-")] for span in spans() - before)
    return round(max(last - first for first, last in ends) / 2**28) / 4


def at_exit() -> dict[str, Any]:
    """It runs the handlers that the end of a script would, so that no other job can follow."""
    text = _screen(add, atexit._run_exitfuncs)
    return {"files": sorted(_files()), "statistics": bool(re.search(r"mem:\d+M", text))}


def _in_a_pipeline(probe: Callable[[], Any]) -> Any:
    def source() -> Iterator[Any]:
        yield (np.array(probe()),)

    rows = ms.dataset.GeneratorDataset(source, ["x"], shuffle=False)
    return [row[0].tolist() for row in rows.create_tuple_iterator(num_epochs=1, output_numpy=True)].pop()


def bound_cores(module: str) -> list[int] | None:
    def cores() -> list[int]:
        return sorted(os.sched_getaffinity(thread))

    thread = 0
    before = cores()
    add()
    if module == "pynative":
        (_tensor(1) + _tensor(1)).asnumpy()
        names = Path("/proc/self/task").glob("*/comm")
        thread = next(int(name.parent.name) for name in names if "frontend" in name.read_text())
    after: list[int] = _in_a_pipeline(cores) if module == "minddata" else cores()
    return None if after == before else after


def pipeline_has_its_own_process() -> bool:
    return bool(_in_a_pipeline(os.getpid) != os.getpid())


def pipeline_with(feature: str) -> None:
    """Nothing runs, so the cache's server is never asked."""
    data = ms.dataset
    rows = data.GeneratorDataset([(np.zeros(1),)], ["x"])
    {
        "autotune": lambda: data.config.set_enable_autotune(True),
        "offload": lambda: rows.map(abs, offload=True),
        "cache": lambda: rows.map(abs, cache=data.DatasetCache.__new__(data.DatasetCache)),
        "callback": lambda: rows.map(abs, callbacks=data.DSCallback()),
    }[feature]()


def binds_a_numa_node() -> bool:
    return "BindNumaNode" in _screen(add)


def first_shard(by_indices: bool = False) -> list[int]:
    writer = importlib.import_module("mindspore.mindrecord").FileWriter("rows.mindrecord", overwrite=True)
    writer.add_schema({"x": {"type": "int32"}})
    writer.write_raw_data([{"x": x} for x in range(4)])
    writer.commit()
    by_rank = {"shuffle": False, "num_shards": 2, "shard_id": 0}
    choice = {"sampler": ms.dataset.SubsetSampler([0, 2])} if by_indices else by_rank
    shard = ms.dataset.MindDataset("rows.mindrecord", num_parallel_workers=1, **choice)
    return [int(row[0]) for row in shard.create_tuple_iterator(num_epochs=1, output_numpy=True)]


def pipeline_uses_numa() -> bool:
    """The private call is the first thing that starting a pipeline does. The rest would need the device."""
    ms.dataset.config._init_device_info()
    return bool(ms.dataset.config.get_numa_enable())


def fuses_decoding() -> bool:
    """The error for a broken image names the step that read it."""
    vision, rows = ms.dataset.vision, ms.dataset.GeneratorDataset([(np.zeros(9, np.uint8),)], ["x"])
    try:
        list(rows.map([vision.Decode(), vision.RandomResizedCrop(2)]).create_tuple_iterator(num_epochs=1))
    except RuntimeError as error:
        return "RandomCropDecodeResize" in str(error)
    raise AssertionError("the broken image was decoded")


def save_checkpoint() -> None:
    ms.save_checkpoint([{"name": "w", "data": _tensor(1)}], "w.ckpt")


def _training_step() -> Any:
    net = nn.Dense(1, 1)
    return nn.TrainOneStepCell(net, nn.SGD(net.trainable_params()))


def optimizer_is_sharded(name: str) -> bool:
    rate = None if name == "AdaFactor" else 0.1
    return bool(getattr(nn, name)(nn.Dense(1, 1).trainable_params(), learning_rate=rate).use_parallel)


def change_mode_after_initializer(parallel_mode: str) -> None:
    weight = ms.Parameter(ms.common.initializer.initializer("ones", [2]))
    ms.set_auto_parallel_context(parallel_mode=parallel_mode)
    weight.init_data()


def fused_gradients() -> list[int]:
    """How many of four gradients go into each group that the fusion indices make."""
    net = nn.SequentialCell(nn.Dense(1, 1), nn.Dense(1, 1))
    groups = [
        op.fusion for op in nn.TrainOneStepCell(net, nn.SGD(net.trainable_params())).grad_reducer.op_list
    ]
    return [groups.count(group) for group in sorted(set(groups))]


def gradient_reduction() -> dict[str, Any] | None:
    step = _training_step()
    return {"mean": step.mean, "devices": step.degree} if step.reducer_flag else None


def exits_on_request() -> bool:
    request = _write("exit.json", '{"GracefulExit": 1}')
    steps: list[object] = []
    callbacks = [
        ms.train.LambdaCallback(on_train_step_end=steps.append),
        ms.train.OnRequestExit(False, False, config_file=request),
    ]
    net, rows = (
        nn.Dense(1, 1),
        ms.dataset.GeneratorDataset([(np.ones((1, 1), np.float32),) * 2] * 2, ["x", "y"]),
    )
    ms.Model(net, nn.MSELoss(), nn.SGD(net.trainable_params())).train(1, rows, callbacks, False)
    return len(steps) == 1


def tolerates_faults() -> bool:
    """Once it is past the switch, the wrapper refuses the CPU."""
    try:
        nn.OptTFTWrapper(_training_step().optimizer)
    except ValueError as error:
        return "MS_ENABLE_TFT" not in str(error)
    return True


def wrap_optimizer() -> None:
    nn.OptTFTWrapper(_training_step().optimizer)


def starts_checksums() -> bool:
    return "CheckSum start" in _screen(importlib.import_module("mindspore.tools").sdc_detect_start)


def rank_and_size() -> list[int]:
    return [ms.communication.get_rank(), ms.communication.get_group_size()]


def _auto_parallel(*arguments: Any) -> Any:
    ms.set_context(mode=ms.GRAPH_MODE)
    return importlib.import_module("mindspore.parallel.auto_parallel").AutoParallel(*arguments)


def wrap_network(parallel_mode: str = "semi_auto", **methods: dict[str, Any]) -> Any:
    """The private call is the first thing that compiling does. The rest would need a cluster."""
    net = _auto_parallel(None, parallel_mode)
    for name, arguments in methods.items():
        getattr(net, name)(**arguments)
    ms.parallel._utils._init_auto_parallel_context(net)
    return net.get_pipeline_stages() if hasattr(net, "get_pipeline_stages") else net._pipeline_stages


def run_wrapped(how: str = "cell") -> bool:
    def double(x: Any) -> Any:
        return x + x

    net = _auto_parallel(_wrapped(double, how) if how == "cell" else double)
    return bool(net(_tensor(2)).asnumpy().tolist() == [4.0])


def wrapper_initialises_weights() -> bool:
    """Whether compiling does so although the wrapper was told not to."""
    with nn.no_init_parameters():
        dense = nn.Dense(1, 1)
    net = _auto_parallel(dense)
    net.no_init_parameters_in_compile()
    was_pending = dense.weight.has_init
    net.compile(_tensor(1))
    return bool(was_pending and not dense.weight.has_init)


def defaults_of(function: str) -> dict[str, Any]:
    found: Any = pydoc.locate(f"mindspore.{function}")
    parameters = inspect.signature(found).parameters.values()
    return {each.name: each.default for each in parameters if each.default is not each.empty}
