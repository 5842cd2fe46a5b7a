"""Forty porting mistakes that show only when calls, keys, devices, variables or files meet."""

import contextlib
import json
import logging
import os

from ..planting import mistake, wrap

SERVER_ROLES = ("MS_PSERVER", "MS_SERVER", "MS_SCHED")
DETERMINISM_VARIABLES = ("HCCL_DETERMINISTIC", "TE_PARALLEL_COMPILER")


@contextlib.contextmanager
def quiet():
    """Keep a mistake's own helper calls out of the log."""
    logger = logging.getLogger("mscontext")
    before, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = before


def part(kwargs, key):
    """The dictionary given for a key, or an empty one."""
    value = kwargs.get(key)
    return value if isinstance(value, dict) else {}


def speed_up_options(kwargs):
    """What the speed-up file named in a successful call holds, or None."""
    path = part(kwargs, "ascend_config").get("parallel_speed_up_json_path")
    if not isinstance(path, str) or not os.path.isfile(path):
        return None
    with open(path, encoding="utf-8") as file:
        return json.load(file)


# Profile 2.4


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="GPU", mode=ms.GRAPH_MODE, jit_config={"jit_level": "O1"})
    ms.set_context(jit_config={"infer_boost": "off"})
    ms.set_context(mempool_block_size="4GB")
    seen = ms.get_context("mempool_block_size")
    """,
)
def pool_size_gate_reads_the_level_in_force(ms):
    """Graph mode's gate on the pool size asks for the jit level in force, not the last jit_config."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        if "mempool_block_size" not in kwargs or "jit_config" in kwargs:
            return real(**kwargs)
        last, level = ms.get_context("jit_config"), ms.get_context("jit_level")
        if "jit_level" in last or level not in ("O0", "O1"):
            return real(**kwargs)
        real(jit_config={"jit_level": level})
        try:
            return real(**kwargs)
        finally:
            real(jit_config=last)


@mistake(
    "2.4",
    witness="""
    ms.set_context(jit_config={"infer_boost": "on"})
    ms.set_context(jit_config={"jit_level": "O2"})
    seen = ms.get_context("jit_level")
    """,
)
def boost_from_an_earlier_call_conflicts_with_a_level(ms):
    """The clash of infer_boost with a high jit level is judged on stored values, not on one dictionary."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        real(**kwargs)
        if part(kwargs, "jit_config").get("jit_level") in ("O1", "O2"):
            if ms.get_context("infer_boost") == "on":
                raise ValueError("infer_boost needs jit_level O0")


@mistake(
    "2.4",
    witness="""
    ms.set_context(save_graphs_path="graphs")
    os.mkdir("run2")
    os.chdir("run2")
    ms.set_context(save_graphs_path="graphs")
    seen = os.path.relpath(ms.get_context("save_graphs_path")), os.path.isdir("graphs")
    """,
)
def repeated_graphs_path_is_not_resolved_again(ms):
    """A save_graphs_path spelt like the last one is skipped, so it is neither resolved nor made again."""
    last = []

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        if "save_graphs_path" not in kwargs:
            return real(**kwargs)
        path = kwargs["save_graphs_path"]
        if last == [path]:
            del kwargs["save_graphs_path"]
        before = ms.get_context("save_graphs_path")
        try:
            return real(**kwargs)
        finally:
            if ms.get_context("save_graphs_path") != before:
                last[:] = [path]


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="Ascend", print_file_path="out.pb")
    ms.set_context(print_file_path="out.pb")
    seen = os.path.basename(ms.get_context("print_file_path")) == "out.pb"
    """,
)
def print_file_is_created_when_named(ms):
    """Naming a print file creates it to check access, so naming it again earns a time suffix."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        real(**kwargs)
        if "print_file_path" in kwargs and ms.get_context("device_target") == "Ascend":
            path = os.path.realpath(kwargs["print_file_path"])
            if ms.get_context("print_file_path") == path:
                with contextlib.suppress(OSError), open(path, "a", encoding="utf-8"):
                    pass


@mistake(
    "2.4",
    witness="""
    with open("env.json", "w") as f:
        f.write("{}")
    ms.set_context(env_config_path="env.json")
    with open("env.json", "w") as f:
        f.write("{")
    ms.set_context(env_config_path="env.json")
    seen = "accepted"
    """,
)
def current_env_config_is_not_parsed_again(ms):
    """The environment file already in force is not parsed again, though it may have been rewritten."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        path = kwargs.get("env_config_path")
        if isinstance(path, str) and os.path.isfile(path):
            if os.path.realpath(path) == ms.get_context("env_config_path"):
                del kwargs["env_config_path"]
        return real(**kwargs)


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="Ascend")
    for name, key in (("a.json", "recompute_comm_overlap"), ("b.json", "enable_task_opt")):
        with open(name, "w") as f:
            f.write('{"%s": true}' % key)
        ms.set_context(ascend_config={"parallel_speed_up_json_path": name})
    seen = ms.get_context("recompute_comm_overlap"), ms.get_context("enable_task_opt")
    """,
)
def second_speed_up_file_replaces_the_first(ms):
    """A later speed-up file switches off the flags of the earlier one that it does not mention."""
    earlier = {}

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        real(**kwargs)
        options = speed_up_options(kwargs) if ms.get_context("device_target") == "Ascend" else None
        if options is None:
            return
        for key, value in earlier.items():
            if value is True and key not in options:
                with quiet(), contextlib.suppress(ValueError):
                    real(**{key: False})
        earlier.clear()
        earlier.update(options)


@mistake(
    "2.4",
    witness="""
    import json
    ms.set_context(device_target="Ascend", ascend_config={"ge_options": {"global": {"a": "1"}}})
    ms.set_context(ascend_config={"ge_options": {"session": {"b": "2"}}})
    seen = sorted(json.loads(ms.get_context("ge_options")))
    """,
)
def ge_option_levels_outlive_each_other(ms):
    """Global and session ge_options are stored apart, so setting one level keeps the other."""
    levels = {}

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        real(**kwargs)
        given = part(part(kwargs, "ascend_config"), "ge_options")
        if given and ms.get_context("device_target") == "Ascend":
            levels.update(given)
            if levels.keys() != given.keys():
                with quiet():
                    real(ascend_config={"ge_options": dict(levels)})
                    shown = ms.get_context("ascend_config")
                    shown.clear()
                    shown.update(kwargs["ascend_config"])


@mistake(
    "2.4",
    witness="""
    os.environ["TE_PARALLEL_COMPILER"] = "8"
    ms.set_context(deterministic="ON")
    ms.set_context(deterministic="OFF")
    seen = os.environ.get("TE_PARALLEL_COMPILER")
    """,
)
def determinism_off_restores_the_users_variables(ms):
    """Switching determinism off puts back the variables that switching it on had overwritten."""
    saved = {}

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        was = ms.get_context("deterministic")
        before = {name: os.environ[name] for name in DETERMINISM_VARIABLES if name in os.environ}
        real(**kwargs)
        if kwargs.get("deterministic") == "ON" and was != "ON":
            saved.update(before)
        elif kwargs.get("deterministic") == "OFF":
            os.environ.update(saved)
            saved.clear()


@mistake(
    "2.4",
    witness="""
    os.environ["MS_ROLE"] = "MS_SCHED"
    ms.set_context(device_target="Davinci")
    seen = ms.get_context("device_target")
    """,
)
def old_name_of_ascend_escapes_the_server_redirect(ms):
    """The server roles' redirect to CPU is tested before Davinci has been renamed to Ascend."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        if kwargs.get("device_target") != "Davinci" or os.environ.get("MS_ROLE") not in SERVER_ROLES:
            return real(**kwargs)
        role = os.environ.pop("MS_ROLE")
        try:
            return real(**kwargs)
        finally:
            os.environ["MS_ROLE"] = role


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="Ascend")
    os.environ["MS_ROLE"] = "MS_PSERVER"
    ms.set_ps_context(enable_ssl=False)
    seen = ms.get_context("device_target")
    """,
)
def any_server_setting_moves_a_server_to_cpu(ms):
    """The move of a server from Ascend to CPU follows every set_ps_context, not only enable_ps."""

    @wrap(ms, "set_ps_context")
    def _(real, **kwargs):
        real(**kwargs)
        if os.environ.get("MS_ROLE") in SERVER_ROLES and ms.get_context("device_target") == "Ascend":
            ms.set_context(device_target="CPU")


@mistake(
    "2.4",
    witness="""
    ms.set_ps_context(config_file_path="ps.json")
    ms.set_ps_context(enable_ps=True)
    ms.set_ps_context(enable_ps=False)
    seen = ms.get_ps_context("config_file_path")
    """,
)
def leaving_server_mode_forgets_its_security_settings(ms):
    """Switching enable_ps from on to off also drops the configuration file and the SSL flag."""

    @wrap(ms, "set_ps_context")
    def _(real, **kwargs):
        was = ms.get_ps_context("enable_ps")
        real(**kwargs)
        if was and kwargs.get("enable_ps") is False:
            blank = {"config_file_path": "", "enable_ssl": False}
            real(**{key: value for key, value in blank.items() if key not in kwargs})


@mistake(
    "2.4",
    witness="""
    ms.set_algo_parameters(tensor_slice_align_size=64)
    ms.reset_auto_parallel_context()
    seen = ms.get_algo_parameters("tensor_slice_align_size")
    """,
)
def parallel_reset_takes_the_algorithm_parameters_along(ms):
    """Resetting the auto-parallel context resets the search algorithm's parameters too."""

    @wrap(ms, "reset_auto_parallel_context")
    def _(real):
        real()
        ms.reset_algo_parameters()


@mistake(
    "2.4",
    witness="""
    ms.set_context(mode=ms.GRAPH_MODE)
    ms.set_auto_parallel_context(dataset_strategy=((2, 1), (2,)))
    ms.set_auto_parallel_context(full_batch=True)
    seen = ms.get_auto_parallel_context("dataset_strategy")
    """,
)
def full_batch_displaces_a_tuple_strategy(ms):
    """full_batch is an alias of the named dataset strategies, so it displaces a strategy of tuples."""

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        real(**kwargs)
        if "full_batch" in kwargs and "dataset_strategy" not in kwargs:
            real(dataset_strategy="full_batch" if kwargs["full_batch"] else "data_parallel")


@mistake(
    "2.4",
    witness="""
    ms.set_auto_parallel_context(comm_fusion={"openstate": False})
    ms.set_auto_parallel_context(comm_fusion={"allgather": {"mode": "size", "config": 32}})
    seen = ms.get_auto_parallel_context("comm_fusion")["openstate"]
    """,
)
def closed_fusion_stays_closed(ms):
    """A comm_fusion without openstate keeps the earlier state instead of opening fusion again."""

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        given = kwargs.get("comm_fusion")
        if isinstance(given, dict) and "openstate" not in given:
            state = ms.get_auto_parallel_context("comm_fusion")["openstate"]
            kwargs["comm_fusion"] = {**given, "openstate": state}
        return real(**kwargs)


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="CPU")
    ms.set_auto_parallel_context(all_reduce_fusion_config=[3, 7])
    ms.set_context(device_target="GPU")
    seen = ms.get_auto_parallel_context("all_reduce_fusion_config")
    """,
)
def fusion_indices_are_kept_apart_for_cpu_and_gpu(ms):
    """Split indices are filed under the device target, though CPU and GPU share one group."""
    filed = {}

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        real(**kwargs)
        by_index = part(part(kwargs, "comm_fusion"), "allreduce").get("mode") == "index"
        if by_index or "all_reduce_fusion_config" in kwargs:
            target = ms.get_context("device_target")
            filed.pop(target, None)
            filed[target] = list(ms.get_auto_parallel_context("all_reduce_fusion_config"))

    @wrap(ms, "get_auto_parallel_context")
    def _(real, attr_key):
        value = real(attr_key)
        if attr_key == "all_reduce_fusion_config" and value:
            target = ms.get_context("device_target")
            if filed.get({"CPU": "GPU", "GPU": "CPU"}.get(target)) == value:
                return list(filed.get(target, []))
        return value

    @wrap(ms, "reset_auto_parallel_context")
    def _(real):
        real()
        filed.clear()


@mistake(
    "2.4",
    witness="""
    ms.set_auto_parallel_context(pipeline_config={"pipeline_interleave": True, "pipeline_scheduler": "gpipe"})
    try:
        ms.set_auto_parallel_context(
            pipeline_config={"pipeline_interleave": False, "pipeline_scheduler": "gpipe"})
    except ValueError:
        pass
    seen = ms.get_auto_parallel_context("pipeline_interleave")
    """,
)
def refused_scheduler_keeps_interleaving_on(ms):
    """The scheduler is checked against the interleave flag before the flag is stored, not after."""

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        for_check = {"pipeline_interleave": False, "pipeline_scheduler": "gpipe"}
        if part(kwargs, "pipeline_config") != for_check:
            return real(**kwargs)
        before = {key: ms.get_auto_parallel_context(key) for key in for_check}
        try:
            return real(**kwargs)
        except ValueError:
            if before["pipeline_interleave"]:
                real(pipeline_config=before)
            raise


@mistake(
    "2.4",
    witness="""
    ms.set_auto_parallel_context(optimizer_weight_shard_size=4)
    ms.set_auto_parallel_context(parallel_optimizer_config={"parallel_optimizer_threshold": 32})
    seen = ms.get_auto_parallel_context("optimizer_weight_shard_size")
    """,
)
def optimizer_config_without_a_shard_size_clears_it(ms):
    """parallel_optimizer_config fills in the default shard size when it is given none."""
    state = {"cleared": False}
    key = "optimizer_weight_shard_size"

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        real(**kwargs)
        for name, value in kwargs.items():
            if name == "parallel_optimizer_config" and key not in value:
                state["cleared"] = True
            elif (name == "parallel_optimizer_config" and value[key] > 1) or (name == key and value > 1):
                state["cleared"] = False

    @wrap(ms, "get_auto_parallel_context")
    def _(real, attr_key):
        value = real(attr_key)
        return -1 if attr_key == key and state["cleared"] else value


@mistake(
    "2.4",
    witness="""
    ms.set_auto_parallel_context(strategy_ckpt_config={"only_trainable_params": False})
    ms.set_auto_parallel_context(strategy_ckpt_save_file="s.ckpt")
    seen = ms.get_auto_parallel_context("strategy_ckpt_config")["only_trainable_params"]
    """,
)
def old_save_file_key_restores_only_trainable(ms):
    """The old save-file key is routed through a fresh strategy config, which resets its trainable flag."""

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        real(**kwargs)
        if "strategy_ckpt_save_file" in kwargs and "strategy_ckpt_config" not in kwargs:
            real(strategy_ckpt_config={"only_trainable_params": True})


@mistake(
    "2.4",
    witness="""
    ms.set_context(mode=ms.GRAPH_MODE)
    ms.set_auto_parallel_context(parallel_mode="hybrid_parallel")
    ms.set_context(mode=ms.PYNATIVE_MODE)
    seen = ms.get_context("mode")
    """,
)
def hybrid_parallel_does_not_bar_the_way_back_to_pynative(ms):
    """The switch to PyNative mode is refused under semi-automatic parallelism only, not under hybrid."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        hybrid = ms.get_auto_parallel_context("parallel_mode") == "hybrid_parallel"
        if not hybrid or kwargs.get("mode") != ms.PYNATIVE_MODE:
            return real(**kwargs)
        ms.set_auto_parallel_context(parallel_mode="stand_alone")
        try:
            return real(**kwargs)
        finally:
            kept.append("hybrid_parallel")

    kept = []

    @wrap(ms, "get_auto_parallel_context")
    def _(real, attr_key):
        return kept[-1] if kept and attr_key == "parallel_mode" else real(attr_key)

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        real(**kwargs)
        if "parallel_mode" in kwargs:
            kept.clear()

    @wrap(ms, "reset_auto_parallel_context")
    def _(real):
        real()
        kept.clear()


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="GPU")
    ms.set_context(mempool_block_size="3GB", mode=ms.GRAPH_MODE)
    seen = ms.get_context("mempool_block_size")
    """,
)
def mode_is_applied_ahead_of_its_turn(ms):
    """The mode is applied first, as the device target is, and so governs the keys written before it."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        if "mode" in kwargs:
            kwargs = {"mode": kwargs["mode"], **kwargs}
        return real(**kwargs)


@mistake(
    "2.4",
    witness="""
    import threading
    ms.set_context(reserve_class_name_in_scope=False)
    seen = []
    worker = threading.Thread(target=lambda: seen.append(ms.get_context("reserve_class_name_in_scope")))
    worker.start()
    worker.join()
    """,
)
def scope_naming_is_shared_by_threads(ms):
    """reserve_class_name_in_scope is one value for the process, not one for each thread."""
    key = "reserve_class_name_in_scope"
    shared = {}

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        try:
            return real(**kwargs)
        finally:
            if key in kwargs:
                shared.clear()
                shared[key] = ms.get_context(key)

    @wrap(ms, "get_context")
    def _(real, attr_key):
        value = real(attr_key)
        return shared.get(key, value) if attr_key == key else value


@mistake(
    "2.4",
    witness="""
    before = ms.get_offload_context()
    ms.set_offload_context({"aio_queue_depth": 64})
    after = ms.get_offload_context()
    seen = before["aio_queue_depth"], after["aio_queue_depth"]
    """,
)
def offload_reads_share_one_dictionary(ms):
    """Each read of the offload context refills the same dictionary, which spoils earlier snapshots."""
    shared = {}

    @wrap(ms, "get_offload_context")
    def _(real):
        shared.update(real())
        return shared


@mistake(
    "2.4",
    witness="""
    ms.set_offload_context({"offload_param": "disk"})
    ms.set_offload_context({"auto_offload": True})
    ms.set_offload_context({"offload_checkpoint": "cpu"})
    seen = ms.get_offload_context()["auto_offload"]
    """,
)
def explicit_offload_place_ends_automatic_offload(ms):
    """Choosing where parameters or checkpoints go switches off an earlier auto_offload."""

    @wrap(ms, "set_offload_context")
    def _(real, *args, **kwargs):
        real(*args, **kwargs)
        config = args[0] if args else kwargs["offload_config"]
        if "auto_offload" not in config and {"offload_param", "offload_checkpoint"} & set(config):
            real({"auto_offload": False})


@mistake(
    "2.4",
    witness="""
    ms.set_algo_parameters(algo_approxi_epsilon=0.5)
    try:
        ms.set_algo_parameters(algo_approxi_epsilon=0.25, tensor_slice_align_size=2048)
    except ValueError:
        pass
    seen = ms.get_algo_parameters("algo_approxi_epsilon")
    """,
)
def algorithm_keys_are_applied_in_table_order(ms):
    """Algorithm keys are applied in the order of their table, so a refusal leaves other ones stored."""
    order = [
        "fully_use_devices",
        "elementwise_op_strategy_follow",
        "tensor_slice_align_enable",
        "tensor_slice_align_size",
        "enable_algo_approxi",
        "algo_approxi_epsilon",
    ]

    @wrap(ms, "set_algo_parameters")
    def _(real, **kwargs):
        if set(kwargs) <= set(order):
            kwargs = {key: kwargs[key] for key in order if key in kwargs}
        return real(**kwargs)


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="CPU")
    ms.set_context(max_device_memory="6GB")
    ms.set_context(device_target="GPU")
    seen = ms.get_context("max_device_memory")
    """,
)
def memory_limit_ignored_on_cpu_wakes_on_a_device(ms):
    """A memory limit that CPU ignores is remembered, and takes effect once a device is chosen."""
    pending = {}

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        real(**kwargs)
        on_cpu = ms.get_context("device_target") == "CPU"
        if "max_device_memory" in kwargs:
            pending.clear()
            if on_cpu:
                pending["max_device_memory"] = kwargs["max_device_memory"]
        elif pending and not on_cpu:
            with quiet(), contextlib.suppress(ValueError):
                real(**pending)
            pending.clear()


# Profile 2.6


@mistake(
    "2.6",
    witness="""
    precision = ms.device_context.ascend.op_precision
    ms.set_context(device_target="CPU")
    precision.matmul_allow_hf32(True)
    precision.conv_allow_hf32(True)
    precision.conv_allow_hf32(False)
    seen = "accepted"
    """,
)
def hf32_switches_share_their_first_call_check(ms):
    """The two hf32 switches share one first-call flag, so only one of them is skipped off Ascend."""
    called = set()

    def share(name):
        @wrap(ms, f"device_context.ascend.op_precision.{name}")
        def _(real, value):
            if called and name not in called and ms.get_context("device_target") != "Ascend":
                with quiet():
                    real(value)
            called.add(name)
            return real(value)

    share("matmul_allow_hf32")
    share("conv_allow_hf32")


@mistake(
    "2.6",
    witness="""
    tuning = ms.device_context.gpu.op_tuning
    ms.set_context(device_target="GPU")
    tuning.conv_wgrad_algo("fft")
    ms.set_context(device_target="CPU")
    tuning.conv_wgrad_algo("winograd")
    seen = "accepted"
    """,
)
def gpu_support_is_checked_again_after_the_target_changes(ms):
    """The GPU algorithms' first-call check is remembered for each target, so a new target skips a call."""

    def per_target(name):
        checked = set()

        @wrap(ms, f"device_context.gpu.op_tuning.{name}")
        def _(real, mode):
            target = ms.get_context("device_target")
            skip = bool(checked) and target not in checked and target != "GPU"
            checked.add(target)
            if skip:
                logging.getLogger("mscontext").error("%s is for GPU, not for %s", name, target)
                return None
            return real(mode)

    for name in ("conv_fprop_algo", "conv_wgrad_algo", "conv_dgrad_algo"):
        per_target(name)


@mistake(
    "2.6",
    witness="""
    ms.set_device("Ascend")
    ms.device_context.ascend.op_tuning.op_compile(False)
    ms.device_context.ascend.op_tuning.op_compile(False)
    seen = "accepted"
    """,
)
def op_compile_may_be_repeated(ms):
    """op_compile lets the same value through again, as its neighbours do and upstream does not."""
    last = []

    @wrap(ms, "device_context.ascend.op_tuning.op_compile")
    def _(real, value):
        try:
            real(value)
        except RuntimeError:
            if last != [value]:
                raise
        last[:] = [value]


@mistake(
    "2.6",
    witness="""
    ms.set_device("Ascend")
    ms.device_context.ascend.op_debug.execute_timeout(900)
    ms.device_context.ascend.op_debug.execute_timeout(60)
    seen = "accepted"
    """,
)
def default_timeout_uses_up_the_one_setting(ms):
    """Giving the timeout the value it already has counts as its one setting."""
    first = []

    @wrap(ms, "device_context.ascend.op_debug.execute_timeout")
    def _(real, op_timeout):
        if first and type(op_timeout) is int and op_timeout != first[0]:
            raise RuntimeError("execute_timeout is already set")
        real(op_timeout)
        if not first and ms.get_context("device_target") == "Ascend":
            first.append(op_timeout)


@mistake(
    "2.6",
    witness="""
    try:
        ms.runtime.set_memory(max_size="8GB", optimize_level="O2")
    except ValueError:
        pass
    ms.runtime.set_memory(max_size="8GB", optimize_level="O1")
    seen = "accepted"
    """,
)
def bad_optimize_level_locks_the_memory_settings(ms):
    """The sizes are stored before the level is checked, so a bad level uses up set_memory."""

    @wrap(ms, "runtime.set_memory")
    def _(real, *args, **kwargs):
        try:
            return real(*args, **kwargs)
        except ValueError:
            if len(args) > 3:
                args = (*args[:3], "O0", *args[4:])
            else:
                kwargs["optimize_level"] = "O0"
            with contextlib.suppress(ValueError):
                real(*args, **kwargs)
            raise


@mistake(
    "2.6",
    witness="""
    ms.set_device("GPU", 1)
    ms.set_device("GPU")
    seen = "accepted"
    """,
)
def omitted_device_id_means_the_one_chosen_before(ms):
    """After a device is chosen, an omitted id stands for the chosen id rather than for zero."""
    chosen = []

    @wrap(ms, "set_device")
    def _(real, device_target, device_id=None):
        if device_id is None and chosen:
            device_id = chosen[0]
        if device_id is None:
            return real(device_target)
        real(device_target, device_id)
        chosen[:] = [device_id]
        return None


@mistake(
    "2.6",
    witness="""
    ms.set_deterministic(True)
    try:
        ms.set_deterministic(False)
    except RuntimeError:
        pass
    seen = os.environ.get("HCCL_DETERMINISTIC"), os.environ.get("TE_PARALLEL_COMPILER")
    """,
)
def refused_determinism_still_changes_the_variables(ms):
    """The variables are changed before a repeated set_deterministic is refused."""

    @wrap(ms, "set_deterministic")
    def _(real, deterministic):
        try:
            return real(deterministic)
        except RuntimeError:
            values = {"HCCL_DETERMINISTIC": ("true", "false"), "TE_PARALLEL_COMPILER": ("1", "0")}
            for name, (on, off) in values.items():
                if deterministic:
                    os.environ[name] = on
                elif os.environ.get(name) not in (None, "", off):
                    del os.environ[name]
            raise


@mistake(
    "2.6",
    witness="""
    ms.set_context(runtime_num_threads=8)
    ms.device_context.cpu.op_tuning.threads_num(4)
    seen = "accepted"
    """,
)
def old_thread_count_key_locks_its_successor(ms):
    """runtime_num_threads is forwarded to threads_num, and so uses up that function's one setting."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        real(**kwargs)
        if "runtime_num_threads" in kwargs:
            with quiet(), contextlib.suppress(RuntimeError, TypeError, ValueError):
                ms.device_context.cpu.op_tuning.threads_num(kwargs["runtime_num_threads"])


@mistake(
    "2.6",
    witness="""
    ms.runtime.set_kernel_launch_group(2, 8)
    try:
        ms.runtime.set_kernel_launch_group(3, 8)
    except Exception as error:
        seen = type(error).__name__
    """,
)
def launch_group_checks_its_numbers_before_its_lock(ms):
    """A second set_kernel_launch_group complains about uneven groups instead of about being repeated."""

    @wrap(ms, "runtime.set_kernel_launch_group")
    def _(real, thread_num=2, kernel_group_num=8):
        try:
            return real(thread_num, kernel_group_num)
        except RuntimeError:
            if type(thread_num) is int and type(kernel_group_num) is int:
                if min(thread_num, kernel_group_num) < 1 or kernel_group_num % thread_num:
                    raise ValueError("the groups do not divide among the threads") from None
            raise


@mistake(
    "2.6",
    witness="""
    ms.runtime.dispatch_threads_num(3)
    ms.runtime.set_kernel_launch_group(2, 8)
    seen = "accepted"
    """,
)
def dispatch_threads_and_launch_group_share_a_lock(ms):
    """The launch group's thread count is kept in the dispatch threads' slot, so either locks the other."""
    used = set()

    def share(name):
        @wrap(ms, f"runtime.{name}")
        def _(real, *args, **kwargs):
            if used - {name}:
                raise RuntimeError("the number of threads is already set")
            real(*args, **kwargs)
            used.add(name)

    share("dispatch_threads_num")
    share("set_kernel_launch_group")


@mistake(
    "2.6",
    witness="""
    os.environ["MS_ROLE"] = "MS_PSERVER"
    ms.set_device("Ascend")
    ms.set_device("Ascend")
    seen = tuple(ms.get_current_device())
    """,
)
def repeated_device_is_compared_before_the_server_redirect(ms):
    """A server that asks for Ascend again is refused, because the request is compared with the stored CPU."""
    done = []

    @wrap(ms, "set_device")
    def _(real, device_target, *args, **kwargs):
        real(device_target, *args, **kwargs)
        if done and device_target != ms.get_current_device()[0]:
            raise RuntimeError("the device is already chosen")
        done[:] = [True]


@mistake(
    "2.6",
    witness="""
    ms.set_device("Ascend")
    open("ops.ini", "w").close()
    ms.device_context.ascend.op_precision.op_precision_mode("ops.ini")
    ms.device_context.ascend.op_precision.op_precision_mode("./ops.ini")
    seen = "accepted"
    """,
)
def precision_file_is_remembered_by_its_real_path(ms):
    """The precision file is stored resolved, so another spelling of it passes for a harmless repeat."""

    @wrap(ms, "device_context.ascend.op_precision.op_precision_mode")
    def _(real, path):
        return real(os.path.realpath(path) if isinstance(path, str) and path else path)


@mistake(
    "2.6",
    witness="""
    ms.set_context(device_target="CPU")
    del logs[:]
    ms.set_context(max_call_depth=500, max_device_memory="2GB")
    seen = len(logs)
    """,
)
def key_for_another_device_gets_no_deprecation_notice(ms):
    """Keys that the target ignores are dropped before the deprecation notices, and so get none."""
    devices = {
        "max_device_memory": ("Ascend", "GPU"),
        "mempool_block_size": ("Ascend", "GPU"),
        "variable_memory_max_size": ("Ascend",),
        "ascend_config": ("Ascend",),
        "gpu_config": ("GPU",),
    }

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        keys = [key for key in kwargs if key in devices]
        if not keys:
            return real(**kwargs)
        dropped = set()

        def keep(record):
            target = ms.get_context("device_target")
            for key in keys:
                if key not in dropped and target not in devices[key] and key in record.getMessage():
                    dropped.add(key)
                    return False
            return True

        logger = logging.getLogger("mscontext")
        logger.addFilter(keep)
        try:
            return real(**kwargs)
        finally:
            logger.removeFilter(keep)


@mistake(
    "2.6",
    witness="""
    with open("speed.json", "w") as f:
        f.write('{"enable_communication_fusion": true, "enable_task_opt": false}')
    ms.set_context(device_target="Ascend", ascend_config={"parallel_speed_up_json_path": "speed.json"})
    seen = ms.get_context("enable_task_opt")
    """,
)
def new_speed_up_name_beats_the_old_one(ms):
    """When a speed-up file has both names of an option, the new name wins rather than the later one."""
    renamed = {
        "enable_task_opt": "enable_communication_fusion",
        "recompute_comm_overlap": "recomputation_communication_overlap",
        "matmul_grad_comm_overlap": "grad_matmul_communication_overlap",
        "enable_grad_comm_opt": "grad_computation_allreduce_overlap",
        "enable_opt_shard_comm_opt": "computation_allgather_overlap",
        "recompute_allgather_overlap_fagrad": "grad_fa_allgather_overlap",
        "bias_add_comm_swap": "allreduce_and_biasadd_swap",
    }

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        real(**kwargs)
        options = speed_up_options(kwargs) if ms.get_context("device_target") == "Ascend" else None
        for old, new in renamed.items():
            if options and old in options and new in options:
                with quiet():
                    real(**{old: options[new]})


@mistake(
    "2.6",
    witness="""
    tuning = ms.device_context.ascend.op_tuning
    ms.set_device("Ascend")
    tuning.aoe_tune_mode("online")
    tuning.aoe_job_type("1")
    seen = "accepted"
    """,
)
def aoe_mode_locks_the_job_type(ms):
    """The job type consults the tuning mode's lock, so it cannot be changed once the mode is set."""
    locked = []

    @wrap(ms, "device_context.ascend.op_tuning.aoe_tune_mode")
    def _(real, tune_mode):
        real(tune_mode)
        if tune_mode and ms.get_context("device_target") == "Ascend":
            locked[:] = [True]

    job = ["2"]

    @wrap(ms, "device_context.ascend.op_tuning.aoe_job_type")
    def _(real, config):
        if locked and [config] != job:
            raise RuntimeError("aoe_job_type is already set")
        real(config)
        job[:] = [config]
