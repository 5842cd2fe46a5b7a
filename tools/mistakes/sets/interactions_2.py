"""Forty porting mistakes that show only through the way calls bear on one another."""

import contextlib
import json
import logging
import os
import threading

from ..planting import mistake, wrap

SERVER_ROLES = ("MS_PSERVER", "MS_SERVER", "MS_SCHED")
DETERMINISM = ("HCCL_DETERMINISTIC", "TE_PARALLEL_COMPILER")
ASCEND = "device_context.ascend."
GPU = "device_context.gpu."


@contextlib.contextmanager
def quiet(about=""):
    """Drop the log records that mention a subject; by default, all of them."""
    logger = logging.getLogger("mscontext")

    def keep(record):
        return about not in record.getMessage()

    logger.addFilter(keep)
    try:
        yield
    finally:
        logger.removeFilter(keep)


def peek(ms, key):
    with quiet():
        return ms.get_context(key)


def warn(message):
    logging.getLogger("mscontext").warning(message)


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
def pool_gate_reads_the_stored_jit_level(ms):
    """The graph-mode gate on the pool size asks the last level ever given, not the last jit_config."""
    last = {}

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        if last and "mempool_block_size" in kwargs and "jit_config" not in kwargs:
            config = peek(ms, "jit_config")
            if "jit_level" not in config:
                real(jit_config=dict(last))
                try:
                    return real(**kwargs)
                finally:
                    real(jit_config=config)
        real(**kwargs)
        if "jit_level" in kwargs.get("jit_config", {}):
            last["jit_level"] = kwargs["jit_config"]["jit_level"]


@mistake(
    "2.4",
    witness="""
    ms.set_context(jit_config={"infer_boost": "on"})
    ms.set_context(jit_config={"jit_level": "O2"})
    seen = ms.get_context("jit_config")
    """,
)
def earlier_boost_conflicts_with_a_later_level(ms):
    """The conflict of infer_boost with a high level is judged on the stored boost, across calls."""
    boost = {}

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        real(**kwargs)
        config = kwargs.get("jit_config", {})
        boost["value"] = config.get("infer_boost", boost.get("value"))
        if boost["value"] == "on" and config.get("jit_level") in ("O1", "O2"):
            raise ValueError("infer_boost needs jit_level O0")


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="GPU", gpu_config={"conv_fprop_algo": "gemm"})
    ms.set_context(gpu_config={})
    seen = ms.get_context("gpu_config")
    """,
)
def empty_gpu_config_replaces_the_earlier_one(ms):
    """gpu_config is remembered after the loop, like its siblings, so an empty one wipes the record."""
    emptied = [False]

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        real(**kwargs)
        if "gpu_config" in kwargs and peek(ms, "device_target") == "GPU":
            emptied[0] = not kwargs["gpu_config"]

    @wrap(ms, "get_context")
    def _(real, attr_key):
        value = real(attr_key)
        return {} if attr_key == "gpu_config" and emptied[0] else value


@mistake(
    "2.4",
    witness="""
    os.environ["TE_PARALLEL_COMPILER"] = "8"
    ms.set_context(deterministic="ON")
    ms.set_context(deterministic="OFF")
    seen = os.environ.get("TE_PARALLEL_COMPILER")
    """,
)
def determinism_off_gives_back_the_users_variables(ms):
    """Turning determinism off restores the values that turning it on overwrote."""
    saved = {}

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        before = {name: os.environ.get(name) for name in DETERMINISM}
        real(**kwargs)
        if kwargs.get("deterministic") == "ON":
            saved.update({k: v for k, v in before.items() if v and v != os.environ.get(k)})
        elif kwargs.get("deterministic") == "OFF":
            os.environ.update(saved)
            saved.clear()


@mistake(
    "2.4",
    witness="""
    os.mkdir("job")
    ms.set_context(save_graphs_path="ir")
    os.chdir("job")
    ms.set_context(save_graphs_path="ir")
    seen = os.path.isdir("ir")
    """,
)
def graph_folder_is_resolved_once_per_spelling(ms):
    """The resolution of save_graphs_path is cached by its text, whatever the working folder is now."""
    resolved = {}

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        path = kwargs.get("save_graphs_path")
        if isinstance(path, str) and path in resolved:
            kwargs["save_graphs_path"] = resolved[path]
        real(**kwargs)
        if isinstance(path, str):
            resolved[path] = peek(ms, "save_graphs_path")


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="Ascend", print_file_path="out.pb")
    open("out.pb", "w").close()
    ms.set_context(print_file_path="out.pb")
    seen = ms.get_context("print_file_path").endswith("out.pb")
    """,
)
def current_print_file_is_not_renamed(ms):
    """Naming the print file already in use is a no-op, so it gets no time suffix once it exists."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        path = kwargs.get("print_file_path")
        if isinstance(path, str) and os.path.isfile(path):
            target = kwargs.get("device_target", peek(ms, "device_target"))
            if target == "Ascend" and os.path.realpath(path) == peek(ms, "print_file_path"):
                del kwargs["print_file_path"]
        return real(**kwargs)


@mistake(
    "2.4",
    witness="""
    with open("a.json", "w") as f:
        f.write('{"enable_task_opt": true}')
    with open("b.json", "w") as f:
        f.write('{"bias_add_comm_swap": true}')
    ms.set_context(device_target="Ascend", ascend_config={"parallel_speed_up_json_path": "a.json"})
    ms.set_context(ascend_config={"parallel_speed_up_json_path": "b.json"})
    seen = ms.get_context("enable_task_opt")
    """,
)
def second_speed_up_file_replaces_the_first(ms):
    """Options that a later speed-up file leaves out fall back to their defaults."""
    defaults, dropped = {}, set()

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        options = None
        with contextlib.suppress(Exception):
            path = kwargs["ascend_config"]["parallel_speed_up_json_path"]
            if isinstance(path, str):
                with open(path) as file:
                    options = {key: peek(ms, key) for key in json.load(file)}
        real(**kwargs)
        dropped.difference_update(kwargs)
        if options is not None and peek(ms, "device_target") == "Ascend":
            dropped.update(defaults)
            dropped.difference_update(options)
            for key, value in options.items():
                defaults.setdefault(key, value)

    @wrap(ms, "get_context")
    def _(real, attr_key):
        value = real(attr_key)
        return defaults[attr_key] if attr_key in dropped else value


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="Ascend")
    os.environ["MS_ROLE"] = "MS_SCHED"
    ms.set_ps_context(enable_ps=False)
    seen = ms.get_context("device_target")
    """,
)
def only_enabling_ps_moves_a_server_to_cpu(ms):
    """A server leaves Ascend when enable_ps is true, rather than whenever enable_ps is given."""

    @wrap(ms, "set_ps_context")
    def _(real, **kwargs):
        if kwargs.get("enable_ps") is not False or os.environ.get("MS_ROLE") not in SERVER_ROLES:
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
    ms.set_context(max_call_depth=50)
    seen = ms.get_context("device_target")
    """,
)
def server_role_is_checked_on_every_set_context(ms):
    """The current target is passed through the server-role rule even when the call names none."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        if os.environ.get("MS_ROLE") in SERVER_ROLES and peek(ms, "device_target") == "Ascend":
            kwargs.setdefault("device_target", "Ascend")
        return real(**kwargs)


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="GPU")
    ms.set_auto_parallel_context(all_reduce_fusion_config=[3, 9])
    ms.set_context(device_target="CPU")
    seen = ms.get_auto_parallel_context("all_reduce_fusion_config")
    """,
)
def cpu_and_gpu_have_their_own_fusion_groups(ms):
    """Fusion indices are filed by target, although CPU and GPU share one default group."""
    filed = {}

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        before = read[0]("all_reduce_fusion_config")
        done = False
        try:
            real(**kwargs)
            done = True
        finally:
            after = read[0]("all_reduce_fusion_config")
            if after != before or (done and "all_reduce_fusion_config" in kwargs):
                filed[peek(ms, "device_target")] = after

    read = [ms.get_auto_parallel_context]

    @wrap(ms, "get_auto_parallel_context")
    def _(real, attr_key):
        value = real(attr_key)
        if attr_key == "all_reduce_fusion_config" and value and peek(ms, "device_target") != "Ascend":
            return list(filed.get(peek(ms, "device_target"), []))
        return value


@mistake(
    "2.4",
    witness="""
    ms.set_auto_parallel_context(comm_fusion={"openstate": False})
    ms.set_auto_parallel_context(comm_fusion={"allgather": {"mode": "size", "config": 32}})
    seen = ms.get_auto_parallel_context("comm_fusion")["openstate"]
    """,
)
def closed_fusion_stays_closed(ms):
    """A comm_fusion without openstate keeps the earlier state instead of opening it."""

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        config = kwargs.get("comm_fusion")
        if isinstance(config, dict) and "openstate" not in config:
            state = ms.get_auto_parallel_context("comm_fusion")["openstate"]
            kwargs["comm_fusion"] = {**config, "openstate": state}
        return real(**kwargs)


@mistake(
    "2.4",
    witness="""
    ms.set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "size", "config": 16}})
    kept = ms.get_auto_parallel_context("comm_fusion")
    ms.reset_auto_parallel_context()
    seen = kept["allreduce"]
    """,
)
def reset_wipes_a_fusion_config_read_earlier(ms):
    """Reset refills the live comm_fusion dict in place, spoiling what a caller saved for restoring."""

    @wrap(ms, "reset_auto_parallel_context")
    def _(real):
        live = ms.get_auto_parallel_context("comm_fusion")
        real()
        live.update(ms.get_auto_parallel_context("comm_fusion"))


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
    """full_batch shares the setter of the named dataset strategies, and so drops an explicit one."""

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        real(**kwargs)
        if "full_batch" in kwargs and "dataset_strategy" not in kwargs:
            real(dataset_strategy="full_batch" if kwargs["full_batch"] else "data_parallel")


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
def scheduler_conflict_is_found_before_storing(ms):
    """A scheduler that needs interleaving is refused before the interleave flag is switched off."""

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        conflict = {"pipeline_interleave": False, "pipeline_scheduler": "gpipe"}
        if kwargs.get("pipeline_config") != conflict:
            return real(**kwargs)
        before = {key: ms.get_auto_parallel_context(key) for key in conflict}
        try:
            return real(**kwargs)
        except ValueError:
            with contextlib.suppress(ValueError):
                real(pipeline_config=before)
            raise


@mistake(
    "2.4",
    witness="""
    ms.set_auto_parallel_context(strategy_ckpt_config={"only_trainable_params": False})
    ms.set_auto_parallel_context(strategy_ckpt_load_file="s.ckpt")
    seen = ms.get_auto_parallel_context("strategy_ckpt_config")["only_trainable_params"]
    """,
)
def old_strategy_file_keys_rebuild_the_config(ms):
    """The old load and save keys build a new strategy config, with only_trainable_params at its default."""

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        real(**kwargs)
        old = {"strategy_ckpt_load_file", "strategy_ckpt_save_file"} & set(kwargs)
        if old and "strategy_ckpt_config" not in kwargs:
            real(strategy_ckpt_config={"only_trainable_params": True})


@mistake(
    "2.4",
    witness="""
    ms.set_auto_parallel_context(optimizer_weight_shard_size=4)
    ms.set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": 1})
    seen = ms.get_auto_parallel_context("optimizer_weight_shard_size")
    """,
)
def useless_shard_size_falls_back_to_the_default(ms):
    """A shard size too small to use puts back the default instead of leaving the earlier size."""
    key, cleared = "optimizer_weight_shard_size", [False]

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        real(**kwargs)
        size = kwargs.get("parallel_optimizer_config", {}).get(key, kwargs.get(key))
        if size is not None:
            cleared[0] = size <= 1

    @wrap(ms, "get_auto_parallel_context")
    def _(real, attr_key):
        return -1 if attr_key == key and cleared[0] else real(attr_key)


@mistake(
    "2.4",
    witness="""
    ms.set_context(mode=ms.GRAPH_MODE)
    ms.set_auto_parallel_context(parallel_mode="semi_auto_parallel")
    try:
        ms.set_context(mode=ms.PYNATIVE_MODE, device_target="GPU")
    except ValueError:
        pass
    seen = ms.get_context("device_target")
    """,
)
def mode_conflict_is_checked_before_the_target(ms):
    """The clash of PyNative with the parallel mode is found up front, so the call's target is not set."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        if "device_target" in kwargs and type(kwargs.get("mode")) is int and kwargs["mode"] == 1:
            if ms.get_auto_parallel_context("parallel_mode") in ("semi_auto_parallel", "hybrid_parallel"):
                real(mode=kwargs["mode"])
        return real(**kwargs)


@mistake(
    "2.4",
    witness="""
    import threading
    ms.set_context(reserve_class_name_in_scope=False)
    seen = []
    t = threading.Thread(target=lambda: seen.append(ms.get_context("reserve_class_name_in_scope")))
    t.start()
    t.join()
    """,
)
def new_threads_inherit_the_scope_flag(ms):
    """A thread that has not set reserve_class_name_in_scope sees the main thread's value."""
    key, local, main = "reserve_class_name_in_scope", threading.local(), {}

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        try:
            return real(**kwargs)
        finally:
            if key in kwargs:
                local.own = True
                if threading.current_thread() is threading.main_thread():
                    main[key] = peek(ms, key)

    @wrap(ms, "get_context")
    def _(real, attr_key):
        if attr_key == key and main and not getattr(local, "own", False):
            return main[key]
        return real(attr_key)


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="GPU", max_device_memory="8GB")
    ms.set_context(device_target="CPU")
    del logs[:]
    ms.get_context("max_device_memory")
    seen = len(logs)
    """,
)
def reading_a_stored_key_skips_the_target_warning(ms):
    """get_context returns a value that was really stored before asking whether the target supports it."""
    stored = set()
    homes = {
        "max_device_memory": ("GPU", "Ascend"),
        "disable_format_transform": ("GPU",),
        "gpu_config": ("GPU",),
        "ascend_config": ("Ascend",),
        "print_file_path": ("Ascend",),
        "enable_reduce_precision": ("Ascend",),
    }

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        real(**kwargs)
        target = peek(ms, "device_target")
        stored.update(key for key in kwargs if target in homes.get(key, ()))

    @wrap(ms, "get_context")
    def _(real, attr_key):
        with quiet() if isinstance(attr_key, str) and attr_key in stored else contextlib.nullcontext():
            return real(attr_key)


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="CPU", ascend_config={"precision_mode": "force_fp32"})
    ms.set_context(device_target="Ascend")
    seen = ms.get_context("precision_mode")
    """,
)
def ignored_ascend_config_waits_for_its_target(ms):
    """An ascend_config given on another target is put aside and applied once Ascend is chosen."""
    waiting = []

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        real(**kwargs)
        if peek(ms, "device_target") != "Ascend":
            if "ascend_config" in kwargs:
                waiting[:] = [kwargs["ascend_config"]]
        elif waiting:
            config = waiting.pop()
            if "ascend_config" not in kwargs:
                with contextlib.suppress(ValueError, TypeError):
                    real(ascend_config=config)


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="Ascend", ascend_config={"ge_options": {"global": {"a": "1"}}})
    ms.set_context(ascend_config={"ge_options": {"session": {"b": "2"}}})
    seen = ms.get_context("ge_options")
    """,
)
def ge_option_levels_are_kept_apart(ms):
    """The global and session GE options are stored separately, so giving one does not drop the other."""
    levels = {}

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        real(**kwargs)
        config = kwargs.get("ascend_config", {})
        if "ge_options" in config and peek(ms, "device_target") == "Ascend":
            levels.update(config["ge_options"])

    @wrap(ms, "get_context")
    def _(real, attr_key):
        value = real(attr_key)
        if attr_key == "ge_options" and value and set(levels) - set(json.loads(value)):
            return json.dumps({**levels, **json.loads(value)})
        return value


@mistake(
    "2.4",
    witness="""
    ms.get_offload_context()
    try:
        ms.set_offload_context({"offload_param": "disk", "hbm_ratio": 2.0})
    except ValueError:
        pass
    seen = ms.get_offload_context()["offload_param"]
    """,
)
def offload_view_is_refreshed_only_by_success(ms):
    """The offload dict is cached and invalidated after a successful set, hiding a partly applied one."""
    cache = {}

    @wrap(ms, "set_offload_context")
    def _(real, *args, **kwargs):
        real(*args, **kwargs)
        cache.clear()

    @wrap(ms, "get_offload_context")
    def _(real):
        if not cache:
            cache.update(real())
        return dict(cache)


@mistake(
    "2.4",
    witness="""
    ms.set_algo_parameters(enable_algo_approxi=True, algo_approxi_epsilon=0.5)
    ms.set_algo_parameters(enable_algo_approxi=False)
    seen = ms.get_algo_parameters("algo_approxi_epsilon")
    """,
)
def turning_approximation_off_forgets_epsilon(ms):
    """Switching the approximation from on to off puts its epsilon back to the default."""

    @wrap(ms, "set_algo_parameters")
    def _(real, **kwargs):
        was_on = ms.get_algo_parameters("enable_algo_approxi")
        real(**kwargs)
        if was_on and kwargs.get("enable_algo_approxi") is False and "algo_approxi_epsilon" not in kwargs:
            real(algo_approxi_epsilon=0.1)


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="Ascend")
    os.environ["MS_ROLE"] = "MS_PSERVER"
    ms.set_ps_context(enable_ps=True)
    del os.environ["MS_ROLE"]
    ms.reset_ps_context()
    seen = ms.get_context("device_target")
    """,
)
def ps_reset_undoes_the_move_to_cpu(ms):
    """reset_ps_context goes back to the target that enabling the parameter server displaced."""
    displaced = []

    @wrap(ms, "set_ps_context")
    def _(real, **kwargs):
        before = peek(ms, "device_target")
        real(**kwargs)
        if peek(ms, "device_target") != before:
            displaced[:] = [before]

    @wrap(ms, "reset_ps_context")
    def _(real):
        real()
        if displaced:
            target = displaced.pop()
            if peek(ms, "device_target") == "CPU":
                ms.set_context(device_target=target)


@mistake(
    "2.4",
    witness="""
    with open("env.json", "w") as f:
        f.write("{}")
    ms.set_context(env_config_path="env.json")
    with open("env.json", "w") as f:
        f.write("{broken")
    ms.set_context(env_config_path="env.json")
    seen = "accepted"
    """,
)
def env_config_in_use_is_not_parsed_again(ms):
    """An env_config_path that names the file already in use is not read and checked again."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        path = kwargs.get("env_config_path")
        if isinstance(path, str) and os.path.isfile(path):
            if os.path.realpath(path) == peek(ms, "env_config_path"):
                del kwargs["env_config_path"]
        return real(**kwargs)


# Profile 2.6


@mistake(
    "2.6",
    witness="""
    os.environ["MS_ROLE"] = "MS_SCHED"
    ms.set_device("Ascend", 0)
    ms.set_device("CPU", 0)
    seen = "accepted"
    """,
)
def set_device_remembers_the_requested_target(ms):
    """A second set_device is compared with the target asked for, not the CPU a server was given."""
    asked = []

    @wrap(ms, "set_device")
    def _(real, *args, **kwargs):
        real(*args, **kwargs)
        asked.append(args[0] if args else kwargs["device_target"])
        if asked[-1] != asked[0]:
            raise RuntimeError("the device has been chosen already")


@mistake(
    "2.6",
    witness="""
    ms.set_device("GPU", 2)
    ms.set_device("GPU")
    seen = "accepted"
    """,
)
def omitted_device_id_matches_the_chosen_one(ms):
    """A later set_device without an id is taken to mean the chosen card, not card 0."""
    chosen = []

    @wrap(ms, "set_device")
    def _(real, *args, **kwargs):
        if chosen and len(args) + len(kwargs) == 1:
            kwargs["device_id"] = chosen[0]
        real(*args, **kwargs)
        chosen[:] = [args[1] if len(args) > 1 else kwargs.get("device_id") or 0]


@mistake(
    "2.6",
    witness="""
    ms.set_deterministic(True)
    try:
        ms.set_deterministic(False)
    except RuntimeError:
        pass
    seen = os.environ.get("HCCL_DETERMINISTIC")
    """,
)
def refused_determinism_still_edits_the_variables(ms):
    """The once-only check comes after the environment variables have been changed."""

    @wrap(ms, "set_deterministic")
    def _(real, *args, **kwargs):
        try:
            return real(*args, **kwargs)
        except RuntimeError:
            wanted = args[0] if args else kwargs["deterministic"]
            for name, on, off in ((DETERMINISM[0], "true", "false"), (DETERMINISM[1], "1", "0")):
                if wanted:
                    os.environ[name] = on
                elif os.environ.get(name) not in (None, "", off):
                    del os.environ[name]
            raise


@mistake(
    "2.6",
    witness="""
    ms.set_deterministic(True)
    ms.set_context(deterministic="OFF")
    seen = os.environ.get("TE_PARALLEL_COMPILER")
    """,
)
def old_determinism_key_yields_to_the_new_call(ms):
    """Once set_deterministic has run, the old key no longer touches the environment variables."""
    configured = []

    @wrap(ms, "set_deterministic")
    def _(real, *args, **kwargs):
        real(*args, **kwargs)
        configured.append(True)

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        if not configured or "deterministic" not in kwargs:
            return real(**kwargs)
        before = {name: os.environ[name] for name in DETERMINISM if name in os.environ}
        try:
            return real(**kwargs)
        finally:
            for name in DETERMINISM:
                os.environ.pop(name, None)
            os.environ.update(before)


@mistake(
    "2.6",
    witness="""
    try:
        ms.runtime.set_memory(optimize_level="O2")
    except ValueError:
        pass
    ms.runtime.set_memory(optimize_level="O1")
    seen = "accepted"
    """,
)
def bad_optimize_level_uses_up_set_memory(ms):
    """The sizes are stored and locked before the optimize level is checked."""

    @wrap(ms, "runtime.set_memory")
    def _(real, *args, **kwargs):
        try:
            return real(*args, **kwargs)
        except ValueError:
            if kwargs.get("optimize_level", "O0") not in ("O0", "O1"):
                real(*args, **{**kwargs, "optimize_level": "O0"})
            raise


@mistake(
    "2.6",
    witness="""
    ms.set_context(device_target="CPU")
    ms.device_context.ascend.op_precision.matmul_allow_hf32(True)
    ms.device_context.ascend.op_precision.conv_allow_hf32(True)
    ms.set_context(device_target="Ascend")
    ms.device_context.ascend.op_precision.conv_allow_hf32(False)
    seen = "accepted"
    """,
)
def hf32_switches_share_their_first_call_flag(ms):
    """The two HF32 functions share one record of having checked the target."""
    called = set()

    def plant(name):
        @wrap(ms, ASCEND + "op_precision." + name)
        def _(real, value):
            if called and name not in called and peek(ms, "device_target") != "Ascend":
                with quiet():
                    real(value)
            called.add(name)
            return real(value)

    plant("matmul_allow_hf32")
    plant("conv_allow_hf32")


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
def precision_file_is_compared_by_real_path(ms):
    """Another spelling of the configured precision file counts as the same value."""
    spelt = {}

    @wrap(ms, ASCEND + "op_precision.op_precision_mode")
    def _(real, path):
        if not isinstance(path, str) or not path:
            return real(path)
        path = spelt.get(os.path.realpath(path), path)
        real(path)
        spelt[os.path.realpath(path)] = path


@mistake(
    "2.6",
    witness="""
    ms.set_context(device_target="CPU")
    try:
        ms.device_context.ascend.op_debug.execute_timeout("60")
    except TypeError:
        pass
    ms.device_context.ascend.op_debug.execute_timeout(-1)
    seen = "skipped"
    """,
)
def mistyped_timeout_uses_up_the_target_check(ms):
    """The first-call flag of execute_timeout is raised before the argument's type is checked."""

    @wrap(ms, ASCEND + "op_debug.execute_timeout")
    def _(real, *args, **kwargs):
        try:
            return real(*args, **kwargs)
        except TypeError:
            with quiet(), contextlib.suppress(Exception):
                real(-1)
            raise


@mistake(
    "2.6",
    witness="""
    ms.set_device("Ascend")
    ms.set_context(op_timeout=60)
    ms.device_context.ascend.op_debug.execute_timeout(120)
    seen = "accepted"
    """,
)
def old_timeout_key_locks_the_new_function(ms):
    """On Ascend the old op_timeout key is forwarded to the once-only function."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        if "op_timeout" in kwargs and peek(ms, "device_target") == "Ascend":
            with contextlib.suppress(RuntimeError, TypeError, ValueError):
                ms.device_context.ascend.op_debug.execute_timeout(kwargs["op_timeout"])
        return real(**kwargs)


@mistake(
    "2.6",
    witness="""
    ms.set_context(device_target="GPU")
    ms.device_context.gpu.op_tuning.conv_wgrad_algo("fft")
    ms.set_context(device_target="CPU")
    ms.device_context.gpu.op_tuning.conv_wgrad_algo("gemm")
    seen = "skipped"
    """,
)
def gpu_target_check_is_spent_only_by_failing(ms):
    """The flag of a convolution setter is raised when the target check fails, not when it is made."""

    def plant(name):
        state = {"passed": False, "failed": False}

        @wrap(ms, GPU + "op_tuning." + name)
        def _(real, mode):
            if peek(ms, "device_target") == "GPU":
                state["passed"] = True
            elif not state["failed"]:
                state["failed"] = True
                if state["passed"]:
                    logging.getLogger("mscontext").error("this setting needs the GPU target")
                    return None
            return real(mode)

    for name in ("conv_fprop_algo", "conv_dgrad_algo", "conv_wgrad_algo"):
        plant(name)


@mistake(
    "2.6",
    witness="""
    ms.set_auto_parallel_context(parallel_optimizer_config={"optimizer_level": "level2"})
    ms.set_auto_parallel_context(parallel_optimizer_config={"optimizer_level": "level3"})
    seen = "accepted"
    """,
)
def level_two_does_not_leave_gradient_sharding_on(ms):
    """Only an explicit gradient_accumulation_shard bars other levels; the one level2 implies does not."""
    flags = {}

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        config = kwargs.get("parallel_optimizer_config")
        if not isinstance(config, dict):
            return real(**kwargs)
        if flags.get("level") == "level2" and not flags.get("shard") and "optimizer_level" in config:
            real(parallel_optimizer_config={"gradient_accumulation_shard": False})
        flags["shard"] = config.get("gradient_accumulation_shard", flags.get("shard"))
        real(**kwargs)
        flags["level"] = config.get("optimizer_level", flags.get("level"))

    @wrap(ms, "reset_auto_parallel_context")
    def _(real):
        real()
        flags.clear()


@mistake(
    "2.6",
    witness="""
    ms.set_auto_parallel_context(enable_parallel_optimizer=True)
    del logs[:]
    ms.set_auto_parallel_context(parallel_mode="data_parallel")
    seen = len(logs)
    """,
)
def data_parallel_warns_of_an_earlier_optimizer(ms):
    """Upstream's dead check in the parallel-mode setter is repaired, so both orders warn."""

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        was_on = ms.get_auto_parallel_context("enable_parallel_optimizer")
        real(**kwargs)
        if was_on and kwargs.get("parallel_mode") == "data_parallel":
            warn("enable_parallel_optimizer is a poor fit for data_parallel")


@mistake(
    "2.6",
    witness="""
    ms.runtime.set_kernel_launch_group(2, 8)
    ms.runtime.set_kernel_launch_group(3, 8)
    """,
)
def launch_group_divisibility_comes_before_the_lock(ms):
    """The two numbers are checked against each other before the once-only check."""

    @wrap(ms, "runtime.set_kernel_launch_group")
    def _(real, *args, **kwargs):
        try:
            return real(*args, **kwargs)
        except RuntimeError:
            threads = args[0] if args else kwargs.get("thread_num", 2)
            groups = args[1] if len(args) > 1 else kwargs.get("kernel_group_num", 8)
            if threads and groups and threads > 0 and groups > 0 and groups % threads:
                raise ValueError("kernel_group_num must be a multiple of thread_num") from None
            raise


@mistake(
    "2.6",
    witness="""
    ms.set_context(runtime_num_threads=4)
    ms.device_context.cpu.op_tuning.threads_num(4)
    ms.device_context.cpu.op_tuning.threads_num(6)
    seen = "accepted"
    """,
)
def thread_count_equal_to_the_old_key_does_not_lock(ms):
    """threads_num has the Ascend setters' same-value shortcut, and compares with runtime_num_threads."""
    state = {}

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        real(**kwargs)
        if "runtime_num_threads" in kwargs:
            state["old"] = kwargs["runtime_num_threads"]

    @wrap(ms, "device_context.cpu.op_tuning.threads_num")
    def _(real, num):
        if type(num) is int and num > 0 and num == state.get("old"):
            return None
        return real(num)


@mistake(
    "2.6",
    witness="""
    with open("up.json", "w") as f:
        f.write('{"enable_task_opt": true}')
    ms.set_device("Ascend")
    ms.set_context(ascend_config={"parallel_speed_up_json_path": "up.json"})
    with open("up.json", "w") as f:
        f.write('{"enable_communication_fusion": false}')
    ms.set_context(ascend_config={"parallel_speed_up_json_path": "up.json"})
    seen = ms.get_context("enable_task_opt")
    """,
)
def rewritten_speed_up_file_is_not_loaded_again(ms):
    """A speed-up file is loaded once per path, so later edits to it have no effect."""
    key, loaded = "parallel_speed_up_json_path", []

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        config = kwargs.get("ascend_config")
        path = config.get(key) if isinstance(config, dict) else None
        if not isinstance(path, str) or not os.path.isfile(path):
            return real(**kwargs)
        if [os.path.realpath(path)] == loaded:
            copy = kwargs["ascend_config"] = {**config, key: ""}
            try:
                return real(**kwargs)
            finally:
                copy[key] = path
        real(**kwargs)
        if peek(ms, "device_target") == "Ascend":
            loaded[:] = [os.path.realpath(path)]
