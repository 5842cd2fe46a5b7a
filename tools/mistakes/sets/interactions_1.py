"""Forty porting mistakes that show only in how calls, devices, variables and files bear on one another."""

import contextlib
import json
import logging
import os
import tempfile

from ..planting import mistake, wrap

LOG = logging.getLogger("mscontext")
SERVER_ROLES = ("MS_PSERVER", "MS_SERVER", "MS_SCHED")


@contextlib.contextmanager
def quietly():
    """Keep a mistake's own bookkeeping calls out of the log."""
    before = logging.root.manager.disable
    logging.disable(logging.CRITICAL)
    try:
        yield
    finally:
        logging.disable(before)


def target(ms):
    return ms.get_context("device_target")


def without(mapping, *keys):
    return {key: value for key, value in mapping.items() if key not in keys}


def only(args, kwargs):
    """The argument of a call that takes one, however it was passed."""
    return next(iter([*args, *kwargs.values()]), None)


# Profile 2.4


@mistake(
    "2.4",
    witness="""
    ms.set_context(mode=ms.GRAPH_MODE)
    ms.set_auto_parallel_context(parallel_mode="semi_auto_parallel")
    ms.reset_auto_parallel_context()
    ms.set_context(mode=ms.PYNATIVE_MODE)
    seen = ms.get_context("mode")
    """,
)
def the_graph_only_flag_outlives_the_parallel_reset(ms):
    """The mode setter consults a flag that the parallel mode's setter keeps and the reset forgets."""
    graph_only = [False]

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        try:
            return real(**kwargs)
        finally:
            if "parallel_mode" in kwargs:
                now = ms.get_auto_parallel_context("parallel_mode")
                graph_only[0] = now in ("semi_auto_parallel", "hybrid_parallel")

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        stale = graph_only[0] and ms.get_auto_parallel_context("parallel_mode") == "stand_alone"
        if stale and kwargs.get("mode") == ms.PYNATIVE_MODE:
            raise ValueError("this parallel mode needs graph mode")
        return real(**kwargs)


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="GPU", mode=ms.GRAPH_MODE, jit_config={"jit_level": "O1"})
    ms.set_context(jit_config={"infer_boost": "off"})
    ms.set_context(mempool_block_size="4GB")
    seen = ms.get_context("mempool_block_size")
    """,
)
def the_pool_size_gate_reads_the_lasting_jit_level(ms):
    """In graph mode the pool size is let through by the stored level, not by the latest jit_config."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        if "mempool_block_size" not in kwargs or "jit_config" in kwargs:
            return real(**kwargs)
        latest, level = ms.get_context("jit_config"), ms.get_context("jit_level")
        if level not in ("O0", "O1") or "jit_level" in latest:
            return real(**kwargs)
        real(jit_config={"jit_level": level})
        try:
            return real(**kwargs)
        finally:
            with contextlib.suppress(ValueError):
                real(jit_config=latest)


@mistake(
    "2.4",
    witness="""
    ms.set_context(jit_config={"infer_boost": "on"})
    ms.set_context(jit_config={"jit_level": "O2"})
    seen = ms.get_context("jit_level")
    """,
)
def an_earlier_infer_boost_clashes_with_a_later_level(ms):
    """The clash of infer_boost with O1 and O2 is judged on the stored boost, not within one dictionary."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        real(**kwargs)
        level = kwargs.get("jit_config", {}).get("jit_level")
        if level in ("O1", "O2") and ms.get_context("infer_boost") == "on":
            raise ValueError("infer_boost needs level O0")


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="GPU", gpu_config={"conv_fprop_algo": "gemm"})
    ms.set_context(gpu_config={})
    seen = ms.get_context("gpu_config")
    """,
)
def an_empty_gpu_config_replaces_the_recorded_one(ms):
    """gpu_config is recorded after its loop, like its siblings, so an empty one wipes the earlier record."""
    emptied = [False]

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        real(**kwargs)
        if "gpu_config" in kwargs and target(ms) == "GPU":
            emptied[0] = not kwargs["gpu_config"]

    @wrap(ms, "get_context")
    def _(real, attr_key):
        value = real(attr_key)
        return {} if attr_key == "gpu_config" and emptied[0] else value


@mistake(
    "2.4",
    witness="""
    os.environ["MS_ROLE"] = "MS_SCHED"
    ms.set_context(device_target="Ascend", max_device_memory="8GB")
    seen = ms.get_context("device_target"), ms.get_context("max_device_memory")
    """,
)
def a_server_judges_keys_by_the_target_it_asked_for(ms):
    """A server sent from Ascend to CPU still takes the Ascend-only keys of the same call."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        if kwargs.get("device_target") != "Ascend" or os.getenv("MS_ROLE") not in SERVER_ROLES:
            return real(**kwargs)
        role = os.environ.pop("MS_ROLE")
        try:
            return real(**kwargs)
        finally:
            os.environ["MS_ROLE"] = role
            if target(ms) == "Ascend":
                real(device_target="CPU")


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="Ascend")
    os.environ["MS_ROLE"] = "MS_PSERVER"
    ms.set_ps_context(enable_ps=False)
    seen = ms.get_context("device_target")
    """,
)
def only_enabling_ps_moves_a_server_to_cpu(ms):
    """The server's move from Ascend to CPU is made only when enable_ps is true."""

    @wrap(ms, "set_ps_context")
    def _(real, **kwargs):
        hide = kwargs.get("enable_ps") is False and os.getenv("MS_ROLE") in SERVER_ROLES
        if not hide or target(ms) != "Ascend":
            return real(**kwargs)
        role = os.environ.pop("MS_ROLE")
        try:
            return real(**kwargs)
        finally:
            os.environ["MS_ROLE"] = role


@mistake(
    "2.4",
    witness="""
    os.environ["MS_ROLE"] = "MS_PSERVER"
    ms.set_ps_context(enable_ps=True)
    ms.set_auto_parallel_context(dataset_strategy="full_batch")
    seen = ms.get_auto_parallel_context("dataset_strategy")
    """,
)
def the_dataset_strategy_is_read_through_the_servers_mask(ms):
    """dataset_strategy is derived from the full_batch getter, which says False on a parameter server."""

    @wrap(ms, "get_auto_parallel_context")
    def _(real, attr_key):
        value = real(attr_key)
        if attr_key == "dataset_strategy" and value == "full_batch" and not real("full_batch"):
            return "data_parallel"
        return value


@mistake(
    "2.4",
    witness="""
    ms.set_context(mode=ms.GRAPH_MODE)
    ms.set_auto_parallel_context(dataset_strategy="full_batch")
    ms.set_auto_parallel_context(dataset_strategy=((2, 1), (2,)))
    seen = ms.get_auto_parallel_context("full_batch")
    """,
)
def a_tuple_strategy_turns_full_batch_off(ms):
    """full_batch is treated as one form of the dataset strategy, so a tuple strategy displaces it."""

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        real(**kwargs)
        displaced = isinstance(kwargs.get("dataset_strategy"), tuple) and "full_batch" not in kwargs
        if displaced and ms.get_auto_parallel_context("full_batch"):
            real(full_batch=False)


@mistake(
    "2.4",
    witness="""
    ms.set_auto_parallel_context(strategy_ckpt_config={"only_trainable_params": False})
    ms.set_auto_parallel_context(strategy_ckpt_load_file="old.ckpt")
    seen = ms.get_auto_parallel_context("strategy_ckpt_config")
    """,
)
def the_flat_checkpoint_keys_restore_the_trainable_default(ms):
    """The flat file keys rebuild the checkpoint record from the two paths and lose only_trainable_params."""

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        real(**kwargs)
        flat = kwargs.keys() & {"strategy_ckpt_load_file", "strategy_ckpt_save_file"}
        if flat and "strategy_ckpt_config" not in kwargs:
            real(strategy_ckpt_config={"only_trainable_params": True})


@mistake(
    "2.4",
    witness="""
    ms.set_auto_parallel_context(comm_fusion={"openstate": False})
    ms.set_auto_parallel_context(comm_fusion={"allgather": {"mode": "size", "config": 32}})
    seen = ms.get_auto_parallel_context("comm_fusion")["openstate"]
    """,
)
def an_omitted_openstate_keeps_its_last_value(ms):
    """comm_fusion is merged like any partial update, so leaving out openstate does not reopen fusion."""

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        given = kwargs.get("comm_fusion")
        if isinstance(given, dict) and "openstate" not in given:
            last = ms.get_auto_parallel_context("comm_fusion")["openstate"]
            kwargs["comm_fusion"] = {**given, "openstate": last}
        return real(**kwargs)


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="CPU")
    ms.set_auto_parallel_context(all_reduce_fusion_config=[10, 20])
    ms.set_context(device_target="GPU")
    seen = ms.get_auto_parallel_context("all_reduce_fusion_config")
    """,
)
def cpu_and_gpu_keep_separate_fusion_indices(ms):
    """Split indices are filed by target, though CPU and GPU share one default group."""
    filed, read = {}, ms.get_auto_parallel_context

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        real(**kwargs)
        by_index = kwargs.get("comm_fusion", {}).get("allreduce", {}).get("mode") == "index"
        if by_index or "all_reduce_fusion_config" in kwargs:
            filed[target(ms)] = list(read("all_reduce_fusion_config"))

    @wrap(ms, "get_auto_parallel_context")
    def _(real, attr_key):
        value = real(attr_key)
        if attr_key == "all_reduce_fusion_config" and value and filed:
            return list(filed.get(target(ms), []))
        return value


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
def a_refused_scheduler_leaves_interleaving_alone(ms):
    """pipeline_config is checked whole before anything is stored, so a refusal keeps the old interleave."""

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        if next(iter(kwargs), None) != "pipeline_config":
            return real(**kwargs)
        old = {k: ms.get_auto_parallel_context(k) for k in ("pipeline_interleave", "pipeline_scheduler")}
        try:
            real(pipeline_config=kwargs["pipeline_config"])
        except ValueError:
            with contextlib.suppress(ValueError):
                real(pipeline_config=old)
            raise
        return real(**kwargs)


@mistake(
    "2.4",
    witness="""
    ms.set_auto_parallel_context(optimizer_weight_shard_size=4)
    ms.set_auto_parallel_context(parallel_optimizer_config={"parallel_optimizer_threshold": 32})
    seen = ms.get_auto_parallel_context("optimizer_weight_shard_size")
    """,
)
def an_optimizer_config_without_a_shard_size_clears_it(ms):
    """parallel_optimizer_config fills in the default shard size, undoing what the flat key had set."""
    cleared = [False]

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        real(**kwargs)
        name = "optimizer_weight_shard_size"
        for key, value in kwargs.items():
            if key == "parallel_optimizer_config":
                cleared[0] = name not in value or (cleared[0] and value[name] <= 1)
            elif key == name and value > 1:
                cleared[0] = False

    @wrap(ms, "get_auto_parallel_context")
    def _(real, attr_key):
        return -1 if attr_key == "optimizer_weight_shard_size" and cleared[0] else real(attr_key)


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="Ascend", print_file_path="out.pb")
    open("out.pb", "w").close()
    ms.set_context(print_file_path="out.pb")
    seen = os.path.basename(ms.get_context("print_file_path")) == "out.pb"
    """,
)
def the_current_print_file_gets_no_time_stamp(ms):
    """Setting the print file to its current value is skipped, so a file written meanwhile is reused."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        path = kwargs.get("print_file_path")
        if isinstance(path, str) and kwargs.get("device_target", "Ascend") == target(ms) == "Ascend":
            if os.path.realpath(path) == ms.get_context("print_file_path"):
                del kwargs["print_file_path"]
        return real(**kwargs)


@mistake(
    "2.4",
    witness="""
    ms.set_context(save_graphs_path="graphs")
    os.mkdir("second_run")
    os.chdir("second_run")
    ms.set_context(save_graphs_path="graphs")
    seen = os.path.isdir("graphs")
    os.chdir("..")
    """,
)
def a_relative_graph_folder_is_resolved_only_once(ms):
    """Graph folders are memoised by their spelling, so a change of working folder is missed."""
    resolved = {}

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        path = kwargs.get("save_graphs_path")
        if isinstance(path, str) and path.strip():
            kwargs["save_graphs_path"] = resolved.setdefault(path, os.path.realpath(path))
        return real(**kwargs)


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="Ascend")
    for text in ('{"enable_task_opt": true}', '{"enable_task_opt": false}'):
        with open("speed.json", "w") as file:
            file.write(text)
        ms.set_context(ascend_config={"parallel_speed_up_json_path": "speed.json"})
    seen = ms.get_context("enable_task_opt")
    """,
)
def a_speed_up_file_is_parsed_only_once(ms):
    """The parsed speed-up file is cached by path, so edits made before setting it again are not seen."""
    key, parsed = "parallel_speed_up_json_path", {}

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        config = kwargs.get("ascend_config")
        path = config.get(key) if isinstance(config, dict) else None
        if not isinstance(path, str) or not os.path.isfile(path):
            return real(**kwargs)
        path = os.path.realpath(path)
        if path not in parsed:
            real(**kwargs)
            if target(ms) == "Ascend":
                with open(path) as file:
                    parsed[path] = json.load(file)
            return None
        with tempfile.NamedTemporaryFile("w", suffix=".json") as old:
            json.dump(parsed[path], old)
            old.flush()
            stale = {**config, key: old.name}
            real(**{**kwargs, "ascend_config": stale})
            stale[key] = config[key]
        return None


@mistake(
    "2.4",
    witness="""
    os.environ["TE_PARALLEL_COMPILER"] = "8"
    ms.set_context(deterministic="ON")
    ms.set_context(deterministic="OFF")
    seen = os.getenv("TE_PARALLEL_COMPILER")
    """,
)
def determinism_off_puts_back_the_users_variables(ms):
    """Turning determinism off restores the variables that turning it on had overwritten."""
    saved = {}

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        ours = {"HCCL_DETERMINISTIC": "true", "TE_PARALLEL_COMPILER": "1"}
        theirs = {name: os.environ[name] for name in ours if os.getenv(name, ours[name]) != ours[name]}
        real(**kwargs)
        if kwargs.get("deterministic") == "ON":
            saved.update(theirs)
        elif kwargs.get("deterministic") == "OFF":
            os.environ.update(saved)
            saved.clear()


@mistake(
    "2.4",
    witness="""
    import threading
    worker = threading.Thread(target=lambda: ms.set_context(reserve_class_name_in_scope=False))
    worker.start()
    worker.join()
    seen = ms.get_context("reserve_class_name_in_scope")
    """,
)
def the_scope_flag_is_shared_between_threads(ms):
    """reserve_class_name_in_scope is kept with the process-wide settings, not per thread."""
    key, shared = "reserve_class_name_in_scope", {}

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        real(**kwargs)
        if key in kwargs:
            shared[key] = kwargs[key]

    @wrap(ms, "get_context")
    def _(real, attr_key):
        value = real(attr_key)
        return shared.get(attr_key, value)


@mistake(
    "2.4",
    witness="""
    before = ms.get_offload_context()
    ms.set_offload_context({"aio_queue_depth": 64})
    seen = before["aio_queue_depth"]
    """,
)
def earlier_offload_reads_follow_later_writes(ms):
    """get_offload_context hands out its live table, so a snapshot changes under the caller."""
    live = {}

    @wrap(ms, "get_offload_context")
    def _(real):
        live.update(real())
        return live

    @wrap(ms, "set_offload_context")
    def _(real, *args, **kwargs):
        try:
            return real(*args, **kwargs)
        finally:
            ms.get_offload_context()


@mistake(
    "2.4",
    witness="""
    ms.set_algo_parameters(tensor_slice_align_size=64)
    ms.machine.reset_cost_model_context()
    seen = ms.get_algo_parameters("tensor_slice_align_size")
    """,
)
def the_cost_model_reset_takes_the_slice_alignment_along(ms):
    """The alignment settings are filed with the cost model, whose store they share, and reset with it."""

    @wrap(ms, "machine.reset_cost_model_context")
    def _(real):
        real()
        ms.set_algo_parameters(tensor_slice_align_enable=False, tensor_slice_align_size=16)


@mistake(
    "2.4",
    witness="""
    ms.set_algo_parameters(enable_algo_approxi=True, algo_approxi_epsilon=0.5)
    ms.set_algo_parameters(enable_algo_approxi=False)
    ms.set_algo_parameters(enable_algo_approxi=True)
    seen = ms.get_algo_parameters("algo_approxi_epsilon")
    """,
)
def switching_approximation_off_forgets_its_epsilon(ms):
    """The switch and its epsilon are one optional record, which is dropped when the switch goes off."""

    @wrap(ms, "set_algo_parameters")
    def _(real, **kwargs):
        was_on = ms.get_algo_parameters("enable_algo_approxi")
        real(**kwargs)
        if was_on and kwargs.get("enable_algo_approxi") is False and "algo_approxi_epsilon" not in kwargs:
            real(algo_approxi_epsilon=0.1)


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="GPU", max_device_memory="6GB")
    ms.set_context(device_target="Ascend")
    seen = ms.get_context("max_device_memory")
    """,
)
def the_memory_limit_is_kept_per_device(ms):
    """max_device_memory lives in each accelerator's own record, so it does not follow a change of target."""
    key, limits = "max_device_memory", {}

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        real(**kwargs)
        if key in kwargs and target(ms) != "CPU":
            limits[target(ms)] = float(kwargs[key][:-2])

    @wrap(ms, "get_context")
    def _(real, attr_key):
        value = real(attr_key)
        if attr_key == key and limits and real("device_target") != "CPU":
            return limits.get(real("device_target"), 1024.0)
        return value


@mistake(
    "2.4",
    witness="""
    ms.set_context(device_target="Ascend")
    ms.machine.initialize_backend()
    ms.set_context(device_target="CPU")
    del logs[:]
    ms.set_context(device_target="Ascend", deterministic="ON")
    seen = len(logs)
    """,
)
def the_too_late_warning_looks_at_the_previous_target(ms):
    """The check for a running Ascend backend comes before the call's own device_target is applied."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        if kwargs.get("device_target") != "Ascend" or target(ms) == "Ascend":
            return real(**kwargs)

        def keep(record):
            text = record.getMessage().lower()
            return not any(word in text for word in ("initiali", "already", "too late"))

        LOG.addFilter(keep)
        try:
            return real(**kwargs)
        finally:
            LOG.removeFilter(keep)


@mistake(
    "2.4",
    witness="""
    ms.set_ps_context(enable_ps=True, enable_ssl=True, config_file_path="ps.json")
    ms.set_ps_context(enable_ps=False)
    seen = ms.get_ps_context("enable_ssl"), ms.get_ps_context("config_file_path")
    """,
)
def disabling_ps_drops_its_security_settings(ms):
    """Turning a running parameter-server mode off starts a fresh record, losing SSL and the config file."""

    @wrap(ms, "set_ps_context")
    def _(real, **kwargs):
        was_on = ms.get_ps_context("enable_ps")
        real(**kwargs)
        if was_on and kwargs.get("enable_ps") is False:
            real(**without({"enable_ssl": False, "config_file_path": ""}, *kwargs))


@mistake(
    "2.4",
    witness="""
    ms.set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "size", "config": 32}})
    saved = ms.get_auto_parallel_context("comm_fusion")
    ms.reset_auto_parallel_context()
    ms.set_auto_parallel_context(comm_fusion=saved)
    seen = ms.get_auto_parallel_context("comm_fusion")["allreduce"]
    """,
)
def the_reset_rewrites_a_saved_fusion_table(ms):
    """The reset refills the fusion table in place, spoiling one that a caller saved to restore later."""

    @wrap(ms, "reset_auto_parallel_context")
    def _(real):
        old = ms.get_auto_parallel_context("comm_fusion")
        real()
        old.update(ms.get_auto_parallel_context("comm_fusion"))


# Profile 2.6


@mistake(
    "2.6",
    witness="""
    ms.set_device("Ascend", 2)
    ms.set_device("Ascend")
    seen = tuple(ms.get_current_device())
    """,
)
def an_omitted_device_id_means_the_one_already_chosen(ms):
    """A repeated set_device without an id is compared by target alone, not as asking for device 0."""
    chosen = [None]

    @wrap(ms, "set_device")
    def _(real, device_target, device_id=None):
        if device_id is None and chosen[0] is None:
            return real(device_target)
        real(device_target, chosen[0] if device_id is None else device_id)
        chosen[0] = ms.get_current_device()[1]
        return None


@mistake(
    "2.6",
    witness="""
    os.environ["MS_ROLE"] = "MS_PSERVER"
    ms.set_device("Ascend", 0)
    ms.set_device("Ascend", 0)
    seen = tuple(ms.get_current_device())
    """,
)
def a_server_cannot_repeat_its_ascend_request(ms):
    """A repeated set_device is compared with the stored CPU before the server's move to CPU is made."""
    done = [False]

    @wrap(ms, "set_device")
    def _(real, *args, **kwargs):
        real(*args, **kwargs)
        asked = args[0] if args else kwargs["device_target"]
        if done[0] and asked == "Ascend" and os.getenv("MS_ROLE") in SERVER_ROLES:
            raise RuntimeError("another device has been chosen")
        done[0] = True


@mistake(
    "2.6",
    witness="""
    ms.set_deterministic(True)
    try:
        ms.set_deterministic(False)
    except RuntimeError:
        pass
    seen = os.getenv("HCCL_DETERMINISTIC"), os.getenv("TE_PARALLEL_COMPILER")
    """,
)
def a_refused_second_determinism_call_still_edits_the_environment(ms):
    """The variables are adjusted before the set-once check refuses the call."""

    @wrap(ms, "set_deterministic")
    def _(real, *args, **kwargs):
        try:
            return real(*args, **kwargs)
        except RuntimeError:
            names = {"HCCL_DETERMINISTIC": ("true", "false"), "TE_PARALLEL_COMPILER": ("1", "0")}
            for name, (on, off) in names.items():
                if only(args, kwargs):
                    os.environ[name] = on
                elif os.getenv(name) not in (None, "", off):
                    del os.environ[name]
            raise


@mistake(
    "2.6",
    witness="""
    ms.set_context(device_target="GPU")
    ms.device_context.gpu.op_tuning.conv_wgrad_algo("fft")
    ms.set_context(device_target="CPU")
    del logs[:]
    ms.device_context.gpu.op_tuning.conv_dgrad_algo("normal")
    seen = len(logs)
    """,
)
def the_gradient_algorithms_share_one_first_call_flag(ms):
    """conv_dgrad_algo uses conv_wgrad_algo's first-call flag, so after that one it checks no target."""
    used = [False]

    @wrap(ms, "device_context.gpu.op_tuning.conv_wgrad_algo")
    def _(real, mode):
        used[0] = True
        return real(mode)

    @wrap(ms, "device_context.gpu.op_tuning.conv_dgrad_algo")
    def _(real, mode):
        if used[0] and target(ms) != "GPU":
            with quietly():
                real(mode)
        return real(mode)


@mistake(
    "2.6",
    witness="""
    ms.set_context(device_target="Ascend")
    ms.device_context.ascend.op_precision.conv_allow_hf32(True)
    ms.set_context(device_target="CPU")
    ms.device_context.ascend.op_precision.conv_allow_hf32(False)
    seen = "accepted"
    """,
)
def the_target_check_is_spent_only_by_failing(ms):
    """conv_allow_hf32 marks its one target check as made only when it fails, not on the first call."""
    called, spent = [False], [False]

    @wrap(ms, "device_context.ascend.op_precision.conv_allow_hf32")
    def _(real, value):
        again, called[0] = called[0], True
        if not spent[0] and target(ms) != "Ascend":
            spent[0] = True
            if again:
                LOG.error("conv_allow_hf32 does nothing on %s", target(ms))
                return None
        return real(value)


@mistake(
    "2.6",
    witness="""
    ms.set_context(device_target="CPU")
    try:
        ms.device_context.ascend.op_debug.execute_timeout("60")
    except TypeError:
        pass
    ms.device_context.ascend.op_debug.execute_timeout(60)
    ms.set_context(device_target="Ascend")
    ms.device_context.ascend.op_debug.execute_timeout(120)
    seen = "accepted"
    """,
)
def a_mistyped_timeout_spends_the_target_check(ms):
    """execute_timeout notes its first call before the type check, so a mistyped call counts as that."""
    called = [False]

    @wrap(ms, "device_context.ascend.op_debug.execute_timeout")
    def _(real, *args, **kwargs):
        again, called[0] = called[0], True
        try:
            return real(*args, **kwargs)
        except TypeError:
            if not again and target(ms) != "Ascend":
                with quietly():
                    real(0)
            raise


@mistake(
    "2.6",
    witness="""
    ms.set_context(device_target="Ascend")
    open("precision.ini", "w").close()
    ms.device_context.ascend.op_precision.op_precision_mode("precision.ini")
    ms.device_context.ascend.op_precision.op_precision_mode(os.path.abspath("precision.ini"))
    seen = "accepted"
    """,
)
def another_spelling_of_the_precision_file_counts_as_the_same(ms):
    """op_precision_mode compares resolved paths when it decides whether a second call changes anything."""
    spelling = {}

    @wrap(ms, "device_context.ascend.op_precision.op_precision_mode")
    def _(real, path):
        if not isinstance(path, str) or not path:
            return real(path)
        where = os.path.realpath(path)
        real(spelling.get(where, path))
        spelling.setdefault(where, path)
        return None


@mistake(
    "2.6",
    witness="""
    ms.set_context(device_target="Ascend")
    ms.device_context.ascend.op_tuning.aoe_tune_mode("online")
    ms.set_context(aoe_tune_mode="offline")
    seen = ms.get_context("aoe_tune_mode")
    """,
)
def the_old_tuning_key_obeys_the_new_functions_lock(ms):
    """set_context(aoe_tune_mode=...) is refused once the new function has fixed another mode."""
    fixed = []

    @wrap(ms, "device_context.ascend.op_tuning.aoe_tune_mode")
    def _(real, tune_mode):
        real(tune_mode)
        if target(ms) == "Ascend" and tune_mode in ("online", "offline"):
            fixed.append(tune_mode)

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        if fixed and kwargs.get("aoe_tune_mode") in ("online", "offline"):
            if kwargs["aoe_tune_mode"] != fixed[0]:
                raise RuntimeError("the tuning mode is fixed")
        return real(**kwargs)


@mistake(
    "2.6",
    witness="""
    try:
        ms.runtime.set_memory(max_size="16GB", optimize_level="O2")
    except ValueError:
        pass
    ms.runtime.set_memory(max_size="16GB", optimize_level="O1")
    seen = "accepted"
    """,
)
def a_refused_optimize_level_uses_up_set_memory(ms):
    """set_memory stores its sizes, and so locks, before it looks at the optimisation level."""

    @wrap(ms, "runtime.set_memory")
    def _(real, *args, **kwargs):
        level = args[3] if len(args) > 3 else kwargs.get("optimize_level", "O0")
        if isinstance(level, str) and level not in ("O0", "O1"):
            real(*args[:3], **without(kwargs, "optimize_level"))
            raise ValueError("optimize_level is O0 or O1")
        return real(*args, **kwargs)


@mistake(
    "2.6",
    witness="""
    ms.runtime.set_kernel_launch_group(2, 8)
    ms.runtime.set_kernel_launch_group(3, 8)
    seen = "accepted"
    """,
)
def launch_groups_are_divided_before_the_lock_is_checked(ms):
    """A second set_kernel_launch_group whose numbers do not divide is refused for that, not as a repeat."""

    @wrap(ms, "runtime.set_kernel_launch_group")
    def _(real, thread_num=2, kernel_group_num=8):
        numbers = (thread_num, kernel_group_num)
        if all(type(n) is int and n > 0 for n in numbers) and kernel_group_num % thread_num:
            raise ValueError("the groups must divide evenly among the threads")
        return real(thread_num, kernel_group_num)


@mistake(
    "2.6",
    witness="""
    ms.set_context(runtime_num_threads=8)
    ms.device_context.cpu.op_tuning.threads_num(4)
    seen = "accepted"
    """,
)
def the_old_thread_count_uses_up_the_new_function(ms):
    """runtime_num_threads is stored through threads_num's own setter, which marks it as configured."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        real(**kwargs)
        if kwargs.get("runtime_num_threads"):
            with contextlib.suppress(RuntimeError, TypeError, ValueError):
                ms.device_context.cpu.op_tuning.threads_num(kwargs["runtime_num_threads"])


@mistake(
    "2.6",
    witness="""
    ms.set_auto_parallel_context(parallel_optimizer_config={"optimizer_level": "level2"})
    ms.set_auto_parallel_context(parallel_optimizer_config={"gradient_accumulation_shard": False})
    ms.set_auto_parallel_context(parallel_optimizer_config={"optimizer_level": "level3"})
    seen = "accepted"
    """,
)
def level_two_is_remembered_apart_from_gradient_sharding(ms):
    """level2 is kept as a level of its own, so turning gradient sharding off does not free the others."""
    second = [False]

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        config = kwargs.get("parallel_optimizer_config")
        level = config.get("optimizer_level") if isinstance(config, dict) else None
        if second[0] and level in ("level1", "level3"):
            raise ValueError("gradients are sharded, which needs level2")
        real(**kwargs)
        second[0] = second[0] or level == "level2"

    @wrap(ms, "reset_auto_parallel_context")
    def _(real):
        second[0] = False
        return real()


@mistake(
    "2.6",
    witness="""
    ms.set_auto_parallel_context(enable_parallel_optimizer=True)
    del logs[:]
    ms.set_auto_parallel_context(parallel_mode="data_parallel")
    seen = len(logs)
    """,
)
def data_parallel_warns_of_an_optimizer_enabled_earlier(ms):
    """The advice against a parallel optimizer in data-parallel mode is given in either order of setting."""

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        enabled = ms.get_auto_parallel_context("enable_parallel_optimizer")
        real(**kwargs)
        for key, value in kwargs.items():
            if key == "enable_parallel_optimizer":
                enabled = value
            elif key == "parallel_mode" and value == "data_parallel" and enabled:
                LOG.warning("enable_parallel_optimizer is a poor fit for data_parallel")


@mistake(
    "2.6",
    witness="""
    ms.set_context(device_target="Ascend")
    try:
        ms.set_context(ascend_config={"precision_mode": "force_fp32", "exception_dump": "1"})
    except ValueError:
        pass
    seen = ms.get_context("precision_mode")
    """,
)
def the_removed_ascend_key_is_refused_ahead_of_its_neighbours(ms):
    """ascend_config is searched for the removed key first, so the entries before it never take effect."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        config = kwargs.get("ascend_config")
        if isinstance(config, dict) and "exception_dump" in config:
            kwargs["ascend_config"] = {"exception_dump": config["exception_dump"], **config}
        return real(**kwargs)


@mistake(
    "2.6",
    witness="""
    ms.set_context(device_target="GPU")
    ms.machine.initialize_backend()
    ms.set_device("CPU")
    seen = tuple(ms.get_current_device())
    """,
)
def any_running_backend_blocks_set_device(ms):
    """One flag stands for all backends, so a running one blocks the first choice of another device too."""
    running, chosen = [False], [False]

    @wrap(ms, "machine.initialize_backend")
    def _(real, *args, **kwargs):
        result = real(*args, **kwargs)
        running[0] = True
        return result

    @wrap(ms, "set_device")
    def _(real, *args, **kwargs):
        asked = args[0] if args else kwargs.get("device_target")
        if running[0] and not chosen[0] and asked in ("CPU", "GPU", "Ascend"):
            raise RuntimeError("a backend is running")
        real(*args, **kwargs)
        chosen[0] = True
