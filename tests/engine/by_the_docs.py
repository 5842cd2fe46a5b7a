"""An adapter: the reference, changed from outside to follow MindSpore's docs where its builds do not.

Where the docs say that two settings do not go together, a default never counts as one of the two: the
docs' own examples set gradients_mean, auto_parallel and enable_ps before they choose any mode.
"""

import functools
import os
import re

import mscontext as implementation
from mscontext import _configs as configs
from mscontext import _paths as paths
from mscontext import _settings, _target, amp, jobs, machine
from mscontext import _state as state
from mscontext._checks import above, at_least, at_most, flag, gigabytes, instance, one_of, text
from mscontext._context_keys import CONTEXT
from mscontext._release import before, since, within
from mscontext._speed_up import _NEW_NAMES, SPEED_UP
from mscontext._startup import log
from mscontext._table import Key
from mscontext.jobs import _output, _shared
from mscontext.parallel import _auto_parallel_keys as parallel
from mscontext.parallel import _fusion, _ps_context
from mscontext.parallel._auto_parallel_keys import _CHECKPOINT, _OPTIMIZER, _PIPELINE, AUTO_PARALLEL
from mscontext.parallel._cost_model_context import COST_MODEL
from mscontext.parallel._ps_context import PS
from mscontext.parallel.algo_parameter_config import _ALGO

NAME = "by the docs"
VERSION = implementation.PROFILE
DEVICES = ["CPU"]
SIMULATED = ["GPU", "Ascend"]
HOOKS = ["native-device", "binds-cores", "pretends-cores"]

initialize_backend = machine.initialize_backend
reset = machine.reset


def simulate(devices):
    machine.set_devices([*DEVICES, *devices])


# The ways to change the reference. Each does nothing in a release that lacks the key or function.


def replaces(owner, name, when=True):
    """Decorate a function that stands in for another, which it gets as its first argument."""

    def install(function):
        if when and hasattr(owner, name):
            setattr(owner, name, functools.partial(function, getattr(owner, name)))
        return function

    return install


def sets(table, *keys, when=True):
    """Decorate a function (usual, value) that gives the value to store, as `usual` does in the reference."""

    def install(function):
        for row in (table.writable[key] for key in keys if when and key in table.writable):
            usual = functools.partial(checked, row.name, row.checks)
            row.checks = (lambda key, value, usual=usual: function(usual, value),)
        return function

    return install


def checked(key, checks, value):
    for check in checks:
        value = check(key, value)
    return value


def check_first(table, key, *checks):
    sets(table, key)(lambda usual, value: usual(checked(key, checks, value)))


def default(table, key, value):
    if key in table.rows:
        table.rows[key].default = table.values[key] = value


def require(condition, message):
    if not condition:
        raise ValueError(message)


def on_the_cpu():
    return state.context["device_target"] == "CPU"


# Defaults and ranges

# defaults.cache-path-is-empty, defaults.compile-cache-is-none. Until they are set, their variables count.
CONTEXT.rows["compile_cache_path"].read = lambda key: state.context[key] or "."
CONTEXT.rows["enable_compile_cache"].read = lambda key: state.context[key] or False
default(_ALGO, "algo_approxi_epsilon", 0.1)  # algo.default-epsilon-is-single-precision
# parallel-reset.fusion-threshold-is-no-key
AUTO_PARALLEL.readable["fusion_threshold"] = Key(
    "fusion_threshold", read=lambda key: _fusion.values["thresholds"]["allreduce"]
)

check_first(CONTEXT, "save_graphs", at_least(0))  # values.save-graphs-has-no-lower-bound
check_first(AUTO_PARALLEL, "device_num", at_most(4096))  # parallel.device-num-has-no-upper-bound
# cost-model.any-fusion-algorithm-is-stored
check_first(COST_MODEL, "costmodel_allreduce_fusion_algorithm", one_of(0, 1, 2))
# speed-up.levels-have-no-range
check_first(SPEED_UP, "compute_communicate_fusion_level", at_least(0), at_most(3))
check_first(SPEED_UP, "dataset_broadcast_opt_level", at_least(0), at_most(3))
check_first(_NEW_NAMES, "computation_communication_fusion_level", at_least(0), at_most(3))
check_first(_NEW_NAMES, "dataset_broadcast_opt_level", at_least(0), at_most(3))
if before("2.6.0"):  # values.compatible-syntax-is-accepted
    check_first(CONTEXT, "jit_syntax_level", one_of(0, 2))

# set_context

if before("2.5.0"):  # target.some-device-keys-are-stored-anywhere
    for name in ("op_timeout", "deterministic", "aoe_tune_mode", "aoe_config", "exec_order"):
        _settings._DEVICES[name] = ("Ascend",)
    for name in ("enable_graph_kernel", "graph_kernel_flags", "memory_offload"):
        _settings._DEVICES[name] = ("Ascend", "GPU")
if before("2.2.0"):
    _settings._DEVICES["pynative_synchronize"] = ("Ascend", "GPU")


@sets(CONTEXT, "variable_memory_max_size")  # memory.variable-size-refuses-decimals
def decimal_size(usual, size):
    whole = int(at_most(31)("The size", gigabytes("The size", size)))
    return usual(f"{max(whole, 1)}GB")  # nothing shows the fraction, since the size reads back as given


@sets(CONTEXT, "mempool_block_size", when=before("2.6.0"))  # memory.smallest-block-needs-its-unit
def size_without_the_b(usual, size):
    return usual(f"{size}B" if str(size).endswith("G") else size)


@sets(CONTEXT, "compile_cache_path")  # cache-path.creates-nothing
def cache_folder_is_created(usual, path):
    if usual(path):
        os.makedirs(path, exist_ok=True)
    return path


@sets(CONTEXT, "env_config_path", when=before("2.5.0"))  # config-path.takes-a-relative-rdr-path
def recorder_path_is_absolute(usual, path):
    config = paths.load_json("env_config_path", usual(path))
    recorder = config.get("rdr", {}) if isinstance(config, dict) else {}
    require(os.path.isabs(recorder.get("path", "/")), "The recorder's path must be absolute.")
    return usual(path)


@sets(CONTEXT, "jit_config")  # jit-config.boost-check-is-porous
def boost_needs_level_0(usual, config):
    merged = {**state.context, **(config or {})}
    require(merged["infer_boost"] != "on" or merged["jit_level"] not in ("O1", "O2"), "Boost needs O0.")
    return usual(config)


@sets(configs.ASCEND, "parallel_speed_up_json_path")  # speed-up.none-is-refused
def no_speed_up_file(usual, path):
    return None if path is None else usual(path)


@sets(configs.GPU, "conv_fprop_algo", when=before("2.6.0"))  # values.precomp-gemm-is-spelt-shorter
def long_algorithm_name(usual, name):
    require(name != "precomp_gemm", "The algorithm is called implicit_precomp_gemm.")
    return name if name == "implicit_precomp_gemm" else usual(name)


# Settings that do not go together

chosen = state.tracked({})  # the modes that the program has set


@sets(CONTEXT, "mode")  # parallel-mode.pynative-takes-auto-parallel, parallel-mode.pynative-takes-every-mode
def pynative_last(usual, mode):
    require(mode != 1 or is_unsharded(parallel.values["parallel_mode"]), "Sharding needs graph mode.")
    chosen["mode"] = usual(mode)
    return chosen["mode"]


@sets(AUTO_PARALLEL, "parallel_mode")  # the same two rules
def pynative_first(usual, mode):
    require(is_unsharded(usual(mode)) or chosen.get("mode") != 1, "Sharding needs graph mode.")
    chosen["parallel_mode"] = mode
    return mode


def is_unsharded(mode):
    return mode in ("stand_alone", "data_parallel")


def allows(*modes):
    return chosen.get("parallel_mode") in (None, *modes)


@sets(AUTO_PARALLEL, "gradients_mean")  # parallel-mode.gradient-flags-take-any-mode
def mean_needs_several_devices(usual, on):
    require(not on or chosen.get("parallel_mode") != "stand_alone", "stand_alone has no gradients_mean.")
    return usual(on)


@sets(AUTO_PARALLEL, "gradient_fp32_sync")  # parallel-mode.gradient-flags-take-any-mode
def sync_needs_an_automatic_mode(usual, on):
    require(on or allows("semi_auto_parallel", "auto_parallel"), "This mode has no gradient_fp32_sync.")
    return usual(on)


@sets(AUTO_PARALLEL, "auto_pipeline")  # pipeline.auto-pipeline-takes-any-mode
def auto_pipeline_needs_its_modes(usual, on):
    fits = allows("auto_parallel") and parallel.values["search_mode"] == "recursive_programming"
    require(not usual(on) or fits, "auto_pipeline needs auto_parallel and recursive_programming.")
    return on


@sets(_PIPELINE, "pipeline_scheduler")  # pipeline.seqsmartvpp-takes-odd-stages
def even_stages(usual, scheduler):
    stages = parallel.values["pipeline_stages"]
    require(scheduler != "seqsmartvpp" or stages == 1 or stages % 2 == 0, "The stages must be even.")
    return usual(scheduler)


# optimizer.shard-size-is-not-compared, optimizer.shard-size-cannot-return-to-its-default
@sets(_OPTIMIZER, "optimizer_weight_shard_size")
def shard_size(usual, size):
    if type(size) is int and size in (-1, 1):
        return size
    devices = parallel.values["device_num"] // parallel.values["pipeline_stages"]
    require(usual(size) <= devices or not parallel.values["device_num_is_set"], "Too few devices.")
    return size


@sets(PS, "enable_ps", when=since("2.0.0rc1"))  # ps.takes-pynative-mode
def servers_need_graph_mode(usual, on):
    require(not on or chosen.get("mode") != 1, "The parameter-server mode needs graph mode.")
    return usual(on)


# The rest of set_auto_parallel_context

check_first(_CHECKPOINT, "save_file", paths.file_in_created_folder)  # strategy-config.creates-no-folder


@replaces(_fusion, "set_threshold")  # fusion.size-can-be-zero
def positive_fusion_size(usual, key, size, kind):
    usual(key, above(0)(key, size), kind)


@sets(AUTO_PARALLEL, "parallel_optimizer_config", when=since("2.6.0"))  # optimizer.example-is-refused
def flag_beside_any_level(usual, config):
    if not {"gradient_accumulation_shard", "optimizer_level"} <= set(config or ()):
        return usual(config)
    usual({name: value for name, value in config.items() if name != "gradient_accumulation_shard"})
    return usual({"gradient_accumulation_shard": config["gradient_accumulation_shard"]})


@sets(AUTO_PARALLEL, "pipeline_config")  # pipeline.config-needs-both-keys
def optional_pipeline_keys(usual, config):
    return usual({**{name: parallel.values[name] for name in _PIPELINE.rows}, **config})


@replaces(AUTO_PARALLEL, "reset")  # parallel-reset.misses-a-tuple-strategy
def whole_parallel_reset(usual):
    usual()
    parallel.values["by_shape"] = False
    chosen.pop("parallel_mode", None)


# set_ps_context


@replaces(_ps_context, "_load_cluster", when=before("2.7.0"))  # ps.enabling-clears-the-manage-port
def manage_port_stays(usual):
    port = PS.values["scheduler_manage_port"]
    usual()
    PS.values["scheduler_manage_port"] = port


@replaces(implementation, "reset_ps_context")  # ps.reset-keeps-the-other-keys
def whole_ps_reset(usual):
    usual()
    PS.reset()
    _ps_context._passwords.update(client_password=b"", server_password=b"")


for name in ("client_password", "server_password"):

    @sets(PS, name)  # ps.passwords-keep-their-tails
    def password_is_replaced(usual, password, name=name):
        usual(password)
        _ps_context._passwords[name] = password.encode()


@replaces(_target, "for_role")  # ps.role-variable-acts-while-the-mode-is-off
def role_needs_the_mode(usual, target):
    return usual(target) if PS.values["enable_ps"] else target


# set_offload_context

if within("2.1.0", "2.7.1"):
    from mscontext.parallel._offload_context import _OFFLOAD

    _OFFLOAD.rows["enable_aio"].read = None  # offload.ascend-turns-aio-off
    default(_OFFLOAD, "auto_offload", True)  # offload.auto-offload-starts-off
    default(_OFFLOAD, "offload_path", "./offload")  # offload.default-path-ends-in-a-slash

# The successors of set_context

if since("2.5.0"):
    from mscontext import _launch, runtime
    from mscontext.device_context import _shared as devices
    from mscontext.device_context.ascend import op_precision, op_tuning

    class Forgetful(set):
        def add(self, item):
            pass

    devices._called = Forgetful()  # device-context.target-is-checked-only-once

    @replaces(op_tuning, "op_compile")  # device-context.op-compile-refuses-its-own-value
    def same_value_again(usual, value):
        is_repeat = isinstance(value, bool) and devices._chosen.get("jit_compile") == str(int(value))
        return None if is_repeat else usual(value)

    @replaces(op_precision, "op_precision_mode")  # device-context.precision-path-takes-any-character
    def plain_characters(usual, path):
        require(re.fullmatch(r"[\w./-]*", text("path", path), re.ASCII), "The path has other characters.")
        usual(path)

    @replaces(implementation, "set_device")  # device.id-is-not-compared-with-the-machine
    def id_of_a_device(usual, device_target, device_id=None):
        if isinstance(device_id, int) and device_target in list(state.devices):
            at_most(devices.how_many(device_target) - 1)("device_id", device_id)
        usual(device_target, device_id)

    @replaces(implementation, "get_current_device")  # current-device.ignores-the-id-key
    def id_in_use(usual):
        return usual()._replace(device_id=state.context["device_id"])

    # determinism.second-call-is-more-than-discouraged
    @replaces(implementation, "set_deterministic", when=since("2.7.0"))
    def deterministic_again(usual, deterministic):
        if isinstance(deterministic, bool):
            state.pinned.discard("deterministic")
        usual(deterministic)

    @replaces(runtime, "gigabytes")  # runtime.memory-can-be-zero
    def positive_memory(usual, key, size):
        return above(0)(key, usual(key, size))

    @replaces(_launch, "has_succeeded")  # launch-capture.is-refused-after-the-group
    def capture_anywhere(usual, function):
        return False

    # affinity.switch-is-not-checked, affinity.inner-types-raise-value-error, affinity.dict-is-still-taken
    @replaces(runtime, "set_cpu_affinity", when=within("2.7.0", "2.9.0"))
    def affinity_types(usual, enable_affinity, affinity_cpu_list=None, module_to_cpu_dict=None):
        flag("enable_affinity", enable_affinity)
        for cores in () if affinity_cpu_list is None else instance(list)("The list", affinity_cpu_list):
            text("A range", cores)
        modules = {} if module_to_cpu_dict is None else instance(dict)("The dict", module_to_cpu_dict)
        for module, indices in modules.items():
            for index in instance(list)(text("A module", module), indices):
                instance(int)("An index", index)
        usual(enable_affinity, affinity_cpu_list, modules or None)  # jobs.no-modules-bind-nothing


# The overflow check


# overflow.kernel-starts-off, overflow.option-works-at-O2, overflow.config-without-a-level-fails
@replaces(amp, "_kernel_chosen", when=since("2.3.0"))
def kernel_unless_turned_off(usual):
    is_off = re.search("all_finite:[Ff]alse", os.environ.get("MS_DEV_RUNTIME_CONF", ""))
    return not is_off and state.context["jit_level"] != "O2"


@replaces(amp, "_function_kernel")  # overflow.config-without-a-level-fails/gpu
def kernel_needs_ascend(usual, toolkit_ok):
    return state.runs_on("Ascend") and usual(toolkit_ok)


# Jobs


@replaces(_shared, "variable")  # jobs.jit-switch-is-0-or-1
def only_0_turns_jit_off(usual, name, since=None, before=None):
    value = usual(name, since, before)
    return "" if name == "MS_JIT" and value != "0" else value


@replaces(jobs, "use_numpy", when=since("2.6.0"))  # jobs.jit-ignores-the-syntax-key
def key_reaches_jit(usual, how="cell", own_level=None):
    usual(how, own_level or ("STRICT" if state.context["jit_syntax_level"] == 0 else None))


@replaces(jobs, "cache_folder", when=since("2.5.0"))  # jobs.cache-ignores-the-rank
def cache_of_the_rank(usual):
    folder = usual()
    return folder and folder.replace("rank_0", f"rank_{os.environ.get('RANK_ID', 0)}")


@replaces(jobs, "index_is_a_view")  # jobs.index-becomes-a-view
def views_need_ascend(usual):
    return usual() and state.context["device_target"] == "Ascend"


@replaces(jobs, "cell_collects_garbage")  # jobs.cells-no-longer-collect-garbage
def cells_collect(usual):
    return os.environ.get("GC_COLLECT_IN_CELL") == "1"


@replaces(jobs, "fused_kernels")
def no_kernels_on_the_cpu(usual):
    return [] if on_the_cpu() else usual()


@replaces(jobs, "fusion")  # jobs.kernels-are-fused
def no_fusion_on_the_cpu(usual):
    return {"passes": [], "fused": [], "dumped": False} if on_the_cpu() else usual()


@replaces(_output, "_save_level", when=since("2.2.12"))  # jobs.passes-need-a-level
def passes_at_any_level(usual):
    return usual() or int(bool(os.environ.get("MS_DEV_DUMP_IR_PASSES")))


@replaces(jobs, "dumps")  # jobs.gradients-are-dumped
def gradients_in_the_working_folder(usual):
    return {kind: "bprop" if kind == "gradients" else folder for kind, folder in usual().items()}


@replaces(_output, "_recorder_folder", when=since("2.7.1"))  # jobs.recorder-is-gone
def recorder_stays(usual):
    enable, mode, path = (os.environ.get(f"MS_RDR_{name}", "") for name in ("ENABLE", "MODE", "PATH"))
    folder = os.path.join(path if os.path.isabs(path) else ".", "rank_0", "rdr")
    return os.path.relpath(folder) if (enable, mode) == ("1", "2") else None


@replaces(_output, "_native_level")  # jobs.threshold-misses-the-native-log
def threshold_for_the_whole_log(usual, module):
    own = re.search(rf"\b{module}:(\d)", _shared.at_import("MS_SUBMODULE_LOG_v"))
    return max(int(own[1]) if own else log.level, log.screen_level) if log.file_handler else usual(module)


@replaces(jobs, "declare_custom_operator")  # jobs.empty-list-of-libraries-is-checked
def empty_list_checks_nothing(usual, library=None):
    return None if os.environ.get("MS_CUSTOM_AOT_WHITE_LIST") == "" else usual(library)


@replaces(jobs, "pipeline_uses_numa")  # jobs.numa-is-not-for-the-cpu
def numa_on_any_target(usual):
    return os.environ.get("DATASET_ENABLE_NUMA") == "True" if on_the_cpu() else usual()


@replaces(jobs, "binds_a_numa_node")  # jobs.numa-is-turned-on-by-1
def true_turns_numa_on(usual):
    return os.environ.get("MS_ENABLE_NUMA") == "True"


@replaces(jobs, "optimizer_is_sharded")  # jobs.data-parallel-shards-adafactor
def only_two_optimizers_shard(usual, name):
    return usual("SGD" if name == "AdaFactor" else name)


@replaces(jobs, "wrapper_initialises_weights")  # wrapper.one-device-initialises-the-weights
def weights_stay_uninitialised(usual):
    return not usual()


if since("2.6.0"):
    from mscontext.parallel.auto_parallel import AutoParallel

    # wrapper.two-arguments-have-no-default
    AutoParallel.dataset_strategy.__defaults__ = ("data_parallel",)
    AutoParallel.transformer_opt.__defaults__ = (None,)


# The derived cases: a value reads back as it was given, and a refusal has the usual exception

given = state.tracked({})  # by key: what the reference stores, and the value that led to it


def reads_as_given(table, key):
    row = table.rows[key]
    read = row.read or table.values.get

    @sets(table, key)
    def remember(usual, value):
        if (stored := usual(value)) != table.values[key]:  # a skipped key stays as it is
            given[key] = stored, value
        return stored

    def recall(key):
        converted = read(key)
        return given[key][1] if key in given and given[key][0] == table.values[key] else converted

    row.read = recall


for name in CONTEXT.rows.keys() & {
    *("max_device_memory", "mempool_block_size", "variable_memory_max_size"),
    *("memory_optimize_level", "memory_offload", "save_graphs_path", "env_config_path"),
}:
    reads_as_given(CONTEXT, name)
# This one keeps the suffix that the docs give to a file that exists.
sets(CONTEXT, "print_file_path")(lambda usual, path: path + usual(path).removeprefix(os.path.realpath(path)))
if within("2.1.0", "2.7.1"):
    for name in (name for name in _OFFLOAD.rows if name.endswith(("_size", "_ratio"))):
        reads_as_given(_OFFLOAD, name)

for table, check, names in (
    (CONTEXT, text, "memory_optimize_level memory_offload compile_cache_path exec_order"),
    (configs.AOE, text, "job_type"),
    (configs.JIT, text, "jit_level infer_boost"),
    (configs.ASCEND, text, "precision_mode exception_dump"),
    (configs.ASCEND, instance(int), "jit_compile atomic_clean_policy matmul_allow_hf32 conv_allow_hf32"),
    (configs.GPU, text, "conv_fprop_algo conv_dgrad_algo conv_wgrad_algo"),
    (configs.GPU, flag, "conv_allow_tf32 matmul_allow_tf32"),
    (_PIPELINE, text, "pipeline_scheduler"),
    (_OPTIMIZER, text, "optimizer_level"),
):
    for name in names.split():
        check_first(table, name, check)

state.save()  # reset() leads back to here
