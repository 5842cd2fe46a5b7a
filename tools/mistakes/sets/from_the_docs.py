"""Thirty porting mistakes, each applied to an imported module by wrapping its public functions."""

import copy
import logging
import os
import re
import struct
import sys
import threading

from ..planting import mistake, wrap


@mistake("2.4")
def device_num_upper_bound_exclusive(ms):
    """The largest legal device_num, 4096, is refused."""

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        if type(kwargs.get("device_num")) is int and kwargs["device_num"] == 4096:
            raise ValueError("device_num is out of range: 4096.")
        return real(**kwargs)


@mistake("2.4")
def rank_zero_taken_as_not_given(ms):
    """A truthiness test skips global_rank=0, so an earlier rank stays."""

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        if type(kwargs.get("global_rank")) is int and not kwargs["global_rank"]:
            del kwargs["global_rank"]
        return real(**kwargs)


@mistake("2.4")
def parallel_mode_ignores_case(ms):
    """The parallel_mode is lower-cased before validation, so wrongly cased names are accepted."""

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        if isinstance(kwargs.get("parallel_mode"), str):
            kwargs["parallel_mode"] = kwargs["parallel_mode"].lower()
        return real(**kwargs)


@mistake("2.4")
def wgrad_checked_against_dgrad_choices(ms):
    """The conv_wgrad_algo must also be a conv_dgrad_algo choice, so algo_3 is refused."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        config = kwargs.get("gpu_config")
        if isinstance(config, dict) and config.get("conv_wgrad_algo") == "algo_3":
            raise ValueError("conv_wgrad_algo cannot be 'algo_3'.")
        return real(**kwargs)


@mistake("2.4")
def unknown_ps_key_raises_key_error(ms):
    """Reading an unknown parameter-server key raises KeyError instead of ValueError."""

    @wrap(ms, "get_ps_context")
    def _(real, attr_key):
        try:
            return real(attr_key)
        except ValueError:
            raise KeyError(attr_key) from None


@mistake("2.4")
def save_graphs_true_is_level_one(ms):
    """Setting save_graphs=True stores int(True) instead of level 2."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        if kwargs.get("save_graphs") is True:
            kwargs["save_graphs"] = 1
        return real(**kwargs)


@mistake("2.4")
def offload_size_loses_fraction(ms):
    """A fractional offload_disk_size is cut to whole gigabytes before conversion to bytes."""

    @wrap(ms, "set_offload_context")
    def _(real, offload_config):
        if isinstance(offload_config, dict) and isinstance(offload_config.get("offload_disk_size"), str):
            size = re.sub(r"^([1-9]\d*)\.\d+GB\Z", r"\1GB", offload_config["offload_disk_size"])
            offload_config = {**offload_config, "offload_disk_size": size}
        return real(offload_config)


@mistake("2.4")
def epsilon_rounded_for_display(ms):
    """The algo_approxi_epsilon is read back rounded to four places to hide floating-point noise."""

    @wrap(ms, "get_algo_parameters")
    def _(real, attr_key):
        value = real(attr_key)
        return round(value, 4) if attr_key == "algo_approxi_epsilon" else value


@mistake("2.4")
def manage_port_stored_signed(ms):
    """The scheduler_manage_port is held in a signed 16-bit field, so high ports read back negative."""

    @wrap(ms, "get_ps_context")
    def _(real, attr_key):
        value = real(attr_key)
        if attr_key == "scheduler_manage_port" and 0 <= value <= 65535:
            return struct.unpack("h", struct.pack("H", value))[0]
        return value


@mistake("2.4")
def graphs_path_parents_not_created(ms):
    """Only the last folder of save_graphs_path is created, so a missing parent is an error."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        path = kwargs.get("save_graphs_path")
        if isinstance(path, str) and path.strip():
            if not os.path.exists(os.path.dirname(os.path.abspath(path))):
                raise FileNotFoundError(2, "No such file or directory", path)
        return real(**kwargs)


@mistake("2.4")
def print_file_probe_truncates(ms):
    """A check that print_file_path is writable empties a file that is already there."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        real(**kwargs)
        path = kwargs.get("print_file_path")
        if isinstance(path, str) and os.path.isfile(path):
            with open(path, "w"):
                pass


@mistake("2.4")
def deterministic_off_keeps_environment(ms):
    """Turning deterministic off leaves behind the environment variables that turning it on exported."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        names = ("HCCL_DETERMINISTIC", "TE_PARALLEL_COMPILER")
        before = {name: os.environ[name] for name in names if name in os.environ}
        real(**kwargs)
        if kwargs.get("deterministic") == "OFF":
            os.environ.update(before)


@mistake("2.4")
def call_depth_raises_python_limit(ms):
    """A large max_call_depth also raises the interpreter's own recursion limit."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        real(**kwargs)
        depth = kwargs.get("max_call_depth")
        if isinstance(depth, int) and sys.getrecursionlimit() < depth < 2**31:
            sys.setrecursionlimit(depth)


@mistake("2.4")
def deprecation_configures_root_logger(ms):
    """Using the old search-mode name installs a root log handler, disabling a later basicConfig."""

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        real(**kwargs)
        if "auto_parallel_search_mode" in kwargs:
            logging.basicConfig()


@mistake("2.4")
def passwords_exported_to_environment(ms):
    """The certificate passwords are copied to the environment, which child processes inherit."""

    @wrap(ms, "set_ps_context")
    def _(real, **kwargs):
        real(**kwargs)
        for key in ("client_password", "server_password"):
            if isinstance(kwargs.get(key), str):
                os.environ[f"MS_{key.upper()}"] = kwargs[key]


@mistake("2.4")
def device_config_before_target(ms):
    """An ascend_config written before device_target in one call is judged against the old target."""

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        keys = list(kwargs)
        if "ascend_config" in keys and "device_target" in keys[keys.index("ascend_config") :]:
            real(ascend_config=kwargs.pop("ascend_config"))
        return real(**kwargs)


@mistake("2.4")
def pipeline_config_consumed(ms):
    """The pipeline_config is parsed by popping keys, which empties the caller's dictionary."""

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        config = kwargs.get("pipeline_config")
        if not isinstance(config, dict):
            return real(**kwargs)
        real(**{**kwargs, "pipeline_config": dict(config)})
        config.clear()


@mistake("2.4")
def fusion_list_aliases_caller(ms):
    """The all_reduce_fusion_config list is kept without a copy, so the caller's later edits show."""
    held = {}
    key = "all_reduce_fusion_config"
    read = ms.get_auto_parallel_context

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        real(**copy.deepcopy(kwargs) if key in kwargs else kwargs)
        if isinstance(kwargs.get(key), list):
            held.update(given=kwargs[key], stored=list(read(key)))

    @wrap(ms, "get_auto_parallel_context")
    def _(real, attr_key):
        value = real(attr_key)
        if attr_key == key and held and value == held["stored"]:
            return list(held["given"])
        return value


@mistake("2.4")
def offload_result_dictionary_reused(ms):
    """Every get_offload_context call refills one dictionary, so earlier snapshots change."""
    shared = {}

    @wrap(ms, "get_offload_context")
    def _(real):
        shared.clear()
        shared.update(real())
        return shared


@mistake("2.4")
def comm_fusion_update_restores_defaults(ms):
    """A partial comm_fusion is merged over the defaults, losing an earlier allgather setting."""

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        config = kwargs.get("comm_fusion")
        if isinstance(config, dict) and config and "allgather" not in config:
            kwargs["comm_fusion"] = {**config, "allgather": {"mode": "auto", "config": None}}
        return real(**kwargs)


@mistake("2.4")
def reset_forgets_dump_local_norm(ms):
    """Resetting the auto-parallel context leaves dump_local_norm switched on."""
    read, write = ms.get_auto_parallel_context, ms.set_auto_parallel_context

    @wrap(ms, "reset_auto_parallel_context")
    def _(real):
        kept = read("dump_local_norm")
        real()
        if kept:
            write(dump_local_norm=kept)


@mistake("2.4")
def algo_reset_clears_search_mode(ms):
    """Resetting the algorithm parameters also resets the auto-parallel context's search_mode."""
    write = ms.set_auto_parallel_context

    @wrap(ms, "reset_algo_parameters")
    def _(real):
        real()
        write(search_mode="recursive_programming")


@mistake("2.4")
def mode_read_is_thread_local(ms):
    """The mode is reported per thread, so a thread that never set it reads the default."""
    local = threading.local()

    @wrap(ms, "set_context")
    def _(real, **kwargs):
        if "mode" in kwargs:
            local.has_set = True
        return real(**kwargs)

    @wrap(ms, "get_context")
    def _(real, attr_key):
        value = real(attr_key)
        if attr_key == "mode" and not getattr(local, "has_set", False):
            return ms.PYNATIVE_MODE
        return value


@mistake("2.4")
def data_parallel_strategy_keeps_full_batch(ms):
    """Going back to dataset_strategy="data_parallel" leaves full_batch reading True."""
    stale = []
    read = ms.get_auto_parallel_context

    @wrap(ms, "set_auto_parallel_context")
    def _(real, **kwargs):
        was_full = "dataset_strategy" in kwargs and (bool(stale) or read("full_batch"))
        real(**kwargs)
        if "full_batch" in kwargs:
            stale.clear()
        elif "dataset_strategy" in kwargs:
            stale[:] = [True] if was_full and kwargs["dataset_strategy"] == "data_parallel" else []

    @wrap(ms, "get_auto_parallel_context")
    def _(real, attr_key):
        return True if attr_key == "full_batch" and stale else real(attr_key)

    @wrap(ms, "reset_auto_parallel_context")
    def _(real):
        real()
        stale.clear()


@mistake("2.6")
def same_device_twice_refused(ms):
    """A second set_device call is refused even when it names the same device."""
    chosen = []

    @wrap(ms, "set_device")
    def _(real, *args, **kwargs):
        real(*args, **kwargs)
        if chosen:
            raise RuntimeError("set_device has already chosen a device.")
        chosen.append(True)


@mistake("2.6")
def omitted_device_id_overwrites(ms):
    """Calling set_device without an id writes 0 over the id that was configured earlier."""

    @wrap(ms, "set_device")
    def _(real, device_target, device_id=None):
        return real(device_target, 0 if device_id is None else device_id)


@mistake("2.6")
def refused_device_id_changes_target(ms):
    """The target is stored before set_device checks for a negative id, so the failed call changes it."""
    write = ms.set_context

    @wrap(ms, "set_device")
    def _(real, device_target, device_id=None):
        try:
            return real(device_target, device_id)
        except ValueError:
            if device_target in ("CPU", "GPU", "Ascend") and type(device_id) is int and device_id < 0:
                write(device_target=device_target)
            raise


@mistake("2.6")
def deterministic_coerced_to_bool(ms):
    """A string given to set_deterministic is passed through bool(), so "OFF" switches it on."""

    @wrap(ms, "set_deterministic")
    def _(real, deterministic):
        return real(bool(deterministic) if isinstance(deterministic, str) else deterministic)


@mistake("2.6")
def failed_set_memory_uses_the_only_call(ms):
    """The once-only flag of set_memory is raised before validation, so a corrected retry is refused."""
    failed = []

    @wrap(ms, "set_memory")
    def _(real, *args, **kwargs):
        if failed:
            raise RuntimeError("set_memory can be called only once in a process.")
        try:
            return real(*args, **kwargs)
        except ValueError:
            failed.append(True)
            raise


@mistake("2.6")
def set_memory_accepts_lower_case_unit(ms):
    """Sizes given to set_memory are matched without regard to case, so "10gb" is accepted."""

    def normal(value):
        return re.sub(r"(?i)gb\Z", "GB", value) if isinstance(value, str) else value

    @wrap(ms, "set_memory")
    def _(real, *args, **kwargs):
        return real(*map(normal, args), **{key: normal(value) for key, value in kwargs.items()})
