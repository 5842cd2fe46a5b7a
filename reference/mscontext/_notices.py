"""The keys of set_context that log a deprecation notice from 2.5 on, and what replaces each."""

from __future__ import annotations

from . import _release as release

_ASCEND = "device_context.ascend"
_GPU = "device_context.gpu"

REPLACEMENTS = dict(
    release.only(
        ("device_target", "set_device()"),
        ("device_id", "set_device()"),
        ("deterministic", "set_deterministic()"),
        ("max_call_depth", "set_recursion_limit()"),
        ("max_device_memory", "runtime.set_memory()"),
        ("variable_memory_max_size", "runtime.set_memory()"),
        ("mempool_block_size", "runtime.set_memory()"),
        ("memory_optimize_level", "runtime.set_memory()"),
        ("inter_op_parallel_num", "runtime.dispatch_threads_num()"),
        ("pynative_synchronize", "runtime.launch_blocking()"),
        ("runtime_num_threads", "device_context.cpu.op_tuning.threads_num()"),
        ("op_timeout", f"{_ASCEND}.op_debug.execute_timeout()"),
        ("op_debug_option", f"{_ASCEND}.op_debug.debug_option()"),  # and is then refused
        ("aoe_tune_mode", f"{_ASCEND}.op_tuning.aoe_tune_mode()"),
        ("aoe_config", f"{_ASCEND}.op_tuning.aoe_job_type()"),
        (
            "ascend_config",
            f"{_ASCEND}.op_precision.precision_mode(), op_precision_mode(), matmul_allow_hf32() and "
            f"conv_allow_hf32(), or {_ASCEND}.op_tuning.op_compile()",
        ),
        (
            "gpu_config",
            f"{_GPU}.op_precision.conv_allow_tf32() and matmul_allow_tf32(), or "
            f"{_GPU}.op_tuning.conv_fprop_algo(), conv_wgrad_algo() and conv_dgrad_algo()",
        ),
        ("save_graphs", "MS_DEV_SAVE_GRAPHS"),
        ("save_graphs_path", "MS_DEV_SAVE_GRAPHS_PATH"),
        ("enable_compile_cache", "MS_COMPILER_CACHE_ENABLE"),
        # Rule: values.cache-path-notice-is-misspelt
        ("enable_cache_path", "MS_COMPILER_CACHE_PATH"),  # no key: upstream's slip for compile_cache_path
        ("graph_kernel_flags", "MS_DEV_GRAPH_KERNEL_FLAGS"),
        ("enable_graph_kernel", "jit_config={'jit_level': 'O1'}"),
        ("check_bprop", ""),
        ("debug_level", ""),
        ("print_file_path", ""),
        ("env_config_path", ""),
        ("reserve_class_name_in_scope", ""),
        *release.only(("memory_offload", "the device argument of Parameter"), before="2.7.1"),
        *release.only(("precompile_only", "MS_DEV_PRECOMPILE_ONLY"), before="2.10.0"),
        *release.only(("grad_for_scalar", "the derivative with respect to a tensor"), before="2.10.0"),
        since="2.5.0",
    )
)
