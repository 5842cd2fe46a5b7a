# Made from the tables of keys by `python -m tools.stubs`. It has every key that any release has.

from typing import Any, Literal, TypedDict

__all__ = [
    "COMPATIBLE",
    "DEBUG",
    "GRAPH_MODE",
    "LAX",
    "PYNATIVE_MODE",
    "RELEASE",
    "STRICT",
    "ParallelMode",
    "get_auto_parallel_context",
    "get_context",
    "get_jit_config",
    "get_offload_context",
    "get_ps_context",
    "reset_auto_parallel_context",
    "reset_ps_context",
    "set_auto_parallel_context",
    "set_context",
    "set_offload_context",
    "set_ps_context",
]
COMPATIBLE: int
DEBUG: int
GRAPH_MODE: int
LAX: int
PYNATIVE_MODE: int

class ParallelMode:
    STAND_ALONE: str
    DATA_PARALLEL: str
    HYBRID_PARALLEL: str
    SEMI_AUTO_PARALLEL: str
    AUTO_PARALLEL: str
    MODE_LIST: list[str]

RELEASE: int
STRICT: int

def get_jit_config() -> Any: ...
def get_offload_context() -> dict[str, Any]: ...
def reset_auto_parallel_context() -> None: ...
def reset_ps_context() -> None: ...
def set_offload_context(offload_config: dict[str, Any]) -> None: ...

class _AoeConfig(TypedDict, total=False):
    job_type: Literal["1", "2"] | str

class _AscendConfig(TypedDict, total=False):
    atomic_clean_policy: Any
    conv_allow_hf32: Any
    cur_step_num: int
    exception_dump: Literal["0", "1", "2"] | str
    ge_options: Any
    hccl_watchdog: bool
    host_scheduling_max_threshold: int
    jit_compile: Any
    last_triggered_step: int
    matmul_allow_hf32: Any
    need_ckpt: bool
    op_debug_option: str
    op_precision_mode: str
    parallel_speed_up_json_path: Any
    precision_mode: (
        Literal[
            "allow_fp32_to_bf16",
            "allow_fp32_to_fp16",
            "allow_fp32_to_lowprecision",
            "allow_mix_precision",
            "allow_mix_precision_bf16",
            "allow_mix_precision_fp16",
            "force_fp16",
            "force_fp32",
            "force_lowerprecision",
            "must_keep_origin_dtype",
        ]
        | str
    )
    save_checkpoint_steps: int
    topo_order: Any

class _GpuConfig(TypedDict, total=False):
    conv_allow_tf32: Any
    conv_dgrad_algo: (
        Literal[
            "algo_0", "algo_1", "fft", "fft_tiling", "normal", "performance", "winograd", "winograd_nonfused"
        ]
        | str
    )
    conv_fprop_algo: (
        Literal[
            "direct",
            "fft",
            "fft_tiling",
            "gemm",
            "implicit_gemm",
            "normal",
            "performance",
            "precomp_gemm",
            "winograd",
            "winograd_nonfused",
        ]
        | str
    )
    conv_wgrad_algo: (
        Literal[
            "algo_0", "algo_1", "algo_3", "fft", "fft_tiling", "normal", "performance", "winograd_nonfused"
        ]
        | str
    )
    matmul_allow_tf32: Any

class _JitConfig(TypedDict, total=False):
    infer_boost: Literal["off", "on"] | str
    jit_level: Literal["O0", "O1", "O2"] | str

def set_context(
    *,
    aoe_config: _AoeConfig | dict[str, Any] = ...,
    aoe_job_type: str = ...,
    aoe_tune_mode: Literal["offline", "online"] | str = ...,
    ascend_config: _AscendConfig | dict[str, Any] = ...,
    auto_tune_mode: Literal["GA", "GA,RL", "NO_TUNE", "RL", "RL,GA"] | str = ...,
    bias_add_comm_swap: bool = ...,
    check_bprop: bool = ...,
    compile_cache_path: str = ...,
    compute_communicate_fusion_level: Any = ...,
    conv_allow_tf32: bool = ...,
    conv_dgrad_algo: str = ...,
    conv_fprop_algo: str = ...,
    conv_wgrad_algo: str = ...,
    cur_step_num: Any = ...,
    dataset_broadcast_opt_level: Any = ...,
    debug_level: int = ...,
    deterministic: Literal["OFF", "ON"] | str = ...,
    device_id: int = ...,
    device_target: Literal["Ascend", "CPU", "Davinci", "GPU"] | str = ...,
    disable_format_transform: bool = ...,
    enable_allreduce_slice_to_reducescatter: bool = ...,
    enable_auto_mixed_precision: bool = ...,
    enable_begin_end_inline_opt: bool = ...,
    enable_compile_cache: Any = ...,
    enable_concat_eliminate_opt: bool = ...,
    enable_debug_runtime: Any = ...,
    enable_dump: bool = ...,
    enable_flash_attention_load_balance: bool = ...,
    enable_fused_cast_add_opt: bool = ...,
    enable_ge: Any = ...,
    enable_grad_comm_opt: bool = ...,
    enable_graph_kernel: bool = ...,
    enable_interleave_parallel_branch: bool = ...,
    enable_interleave_split_concat_branch: bool = ...,
    enable_offloading_packed_experts: bool = ...,
    enable_opt_shard_comm_opt: bool = ...,
    enable_parallel_split: bool = ...,
    enable_profiling: bool = ...,
    enable_reduce_precision: bool = ...,
    enable_sparse: Any = ...,
    enable_task_opt: bool = ...,
    env_config_path: str = ...,
    exception_dump: str = ...,
    exec_order: Literal["bfs", "dfs", "gpto"] | str = ...,
    gpu_config: _GpuConfig | dict[str, Any] = ...,
    grad_for_scalar: bool = ...,
    graph_kernel_flags: str = ...,
    hccl_watchdog: bool = ...,
    infer_boost: str = ...,
    inter_op_parallel_num: int = ...,
    interleaved_layernorm_comm: bool = ...,
    interleaved_matmul_comm: bool = ...,
    jit_config: _JitConfig | dict[str, Any] = ...,
    jit_level: str = ...,
    jit_syntax_level: int = ...,
    last_triggered_step: Any = ...,
    matmul_allow_tf32: bool = ...,
    matmul_grad_comm_overlap: bool | str = ...,
    max_call_depth: int = ...,
    max_device_memory: str = ...,
    memory_offload: Any = ...,
    memory_optimize_level: Any = ...,
    mempool_block_size: str = ...,
    mode: int = ...,
    need_ckpt: bool = ...,
    op_timeout: int = ...,
    pp_1f1b_overlap: str = ...,
    precompile_only: bool = ...,
    print_file_path: str = ...,
    profiling_options: str = ...,
    pynative_synchronize: bool = ...,
    recompute_allgather_overlap_fagrad: bool = ...,
    recompute_comm_overlap: bool | str = ...,
    reserve_class_name_in_scope: bool = ...,
    runtime_num_threads: int = ...,
    save_checkpoint_steps: Any = ...,
    save_dump_path: str = ...,
    save_graphs: bool | int = ...,
    save_graphs_path: str = ...,
    support_binary: bool = ...,
    topo_order: str = ...,
    tune_mode: str = ...,
    variable_memory_max_size: str = ...,
) -> None: ...
def get_context(
    attr_key: Literal[
        "aoe_config",
        "aoe_job_type",
        "aoe_tune_mode",
        "ascend_config",
        "atomic_clean_policy",
        "auto_tune_mode",
        "bias_add_comm_swap",
        "check_bprop",
        "compile_cache_path",
        "compute_communicate_fusion_level",
        "conv_allow_hf32",
        "conv_allow_tf32",
        "conv_dgrad_algo",
        "conv_fprop_algo",
        "conv_wgrad_algo",
        "cur_step_num",
        "dataset_broadcast_opt_level",
        "debug_level",
        "deterministic",
        "device_id",
        "device_target",
        "disable_format_transform",
        "enable_allreduce_slice_to_reducescatter",
        "enable_begin_end_inline_opt",
        "enable_compile_cache",
        "enable_concat_eliminate_opt",
        "enable_debug_runtime",
        "enable_dump",
        "enable_flash_attention_load_balance",
        "enable_fused_cast_add_opt",
        "enable_ge",
        "enable_grad_comm_opt",
        "enable_graph_kernel",
        "enable_interleave_parallel_branch",
        "enable_interleave_split_concat_branch",
        "enable_offloading_packed_experts",
        "enable_opt_shard_comm_opt",
        "enable_parallel_split",
        "enable_profiling",
        "enable_reduce_precision",
        "enable_task_opt",
        "env_config_path",
        "exception_dump",
        "exec_order",
        "ge_options",
        "gpu_config",
        "grad_for_scalar",
        "graph_kernel_flags",
        "hccl_watchdog",
        "host_scheduling_max_threshold",
        "infer_boost",
        "inter_op_parallel_num",
        "interleaved_layernorm_comm",
        "interleaved_matmul_comm",
        "jit_compile",
        "jit_config",
        "jit_level",
        "jit_syntax_level",
        "last_triggered_step",
        "matmul_allow_hf32",
        "matmul_allow_tf32",
        "matmul_grad_comm_overlap",
        "max_call_depth",
        "max_device_memory",
        "memory_offload",
        "memory_optimize_level",
        "mempool_block_size",
        "mode",
        "need_ckpt",
        "op_debug_option",
        "op_precision_mode",
        "op_timeout",
        "pp_1f1b_overlap",
        "precision_mode",
        "precompile_only",
        "print_file_path",
        "profiling_options",
        "pynative_synchronize",
        "recompute_allgather_overlap_fagrad",
        "recompute_comm_overlap",
        "reserve_class_name_in_scope",
        "runtime_num_threads",
        "save_checkpoint_steps",
        "save_dump_path",
        "save_graphs",
        "save_graphs_path",
        "support_binary",
        "topo_order",
        "tune_mode",
        "variable_memory_max_size",
    ]
    | str,
) -> Any: ...

class _ParallelOptimizerConfig(TypedDict, total=False):
    gradient_accumulation_shard: bool
    optimizer_level: Literal["level1", "level2", "level3"] | str
    optimizer_weight_shard_size: Any
    parallel_optimizer_threshold: Any

class _PipelineConfig(TypedDict, total=False):
    pipeline_interleave: bool
    pipeline_scheduler: Literal["1f1b", "gpipe", "seqpipe", "seqsmartvpp", "seqvpp", "zero_bubble_v"] | str

class _StrategyCkptConfig(TypedDict, total=False):
    load_file: str
    only_trainable_params: bool
    save_file: str

def set_auto_parallel_context(
    *,
    all_reduce_fusion_config: list[Any] = ...,
    auto_parallel_new_interface: Any = ...,
    auto_parallel_search_mode: str = ...,
    auto_pipeline: bool = ...,
    comm_fusion: dict[str, Any] = ...,
    communi_parallel_mode: str = ...,
    dataset_strategy: Any = ...,
    device_num: int = ...,
    dump_device_local_norm: Any = ...,
    dump_local_norm: Any = ...,
    dump_local_norm_path: str = ...,
    enable_alltoall: bool = ...,
    enable_parallel_optimizer: bool = ...,
    force_fp32_communication: bool = ...,
    full_batch: bool = ...,
    global_rank: int = ...,
    grad_accumulation_step: int = ...,
    gradient_fp32_sync: bool = ...,
    gradients_mean: bool = ...,
    group_ckpt_save_file: str = ...,
    init_param_in_compile: Any = ...,
    loss_repeated_mean: bool = ...,
    optimizer_weight_shard_aggregated_save: bool = ...,
    optimizer_weight_shard_size: int = ...,
    parallel_mode: str = ...,
    parallel_optimizer_config: _ParallelOptimizerConfig | dict[str, Any] = ...,
    parameter_broadcast: bool = ...,
    pipeline_config: _PipelineConfig | dict[str, Any] = ...,
    pipeline_result_broadcast: bool = ...,
    pipeline_segments: int = ...,
    pipeline_stages: int = ...,
    search_mode: str = ...,
    sharding_propagation: bool = ...,
    strategy_ckpt_config: _StrategyCkptConfig | dict[str, Any] = ...,
    strategy_ckpt_load_file: str = ...,
    strategy_ckpt_save_file: str = ...,
) -> None: ...
def get_auto_parallel_context(
    attr_key: Literal[
        "all_reduce_fusion_config",
        "auto_parallel_new_interface",
        "auto_parallel_search_mode",
        "auto_pipeline",
        "comm_fusion",
        "communi_parallel_mode",
        "dataset_strategy",
        "device_num",
        "dump_device_local_norm",
        "dump_local_norm",
        "dump_local_norm_path",
        "enable_alltoall",
        "enable_parallel_optimizer",
        "force_fp32_communication",
        "full_batch",
        "full_batch_is_set",
        "global_rank",
        "grad_accumulation_step",
        "gradient_fp32_sync",
        "gradients_mean",
        "init_param_in_compile",
        "loss_repeated_mean",
        "optimizer_weight_shard_aggregated_save",
        "optimizer_weight_shard_size",
        "parallel_mode",
        "parameter_broadcast",
        "pipeline_interleave",
        "pipeline_result_broadcast",
        "pipeline_scheduler",
        "pipeline_stages",
        "search_mode",
        "sharding_propagation",
        "strategy_ckpt_config",
        "strategy_ckpt_load_file",
        "strategy_ckpt_save_file",
    ]
    | str,
) -> Any: ...
def set_ps_context(
    *,
    client_password: Any = ...,
    config_file_path: str = ...,
    enable_ps: bool = ...,
    enable_ssl: Any = ...,
    ms_role: str = ...,
    scheduler_ip: str = ...,
    scheduler_manage_port: Any = ...,
    scheduler_port: Any = ...,
    server_mode: str = ...,
    server_num: Any = ...,
    server_password: Any = ...,
    worker_num: Any = ...,
) -> None: ...
def get_ps_context(
    attr_key: Literal[
        "client_password",
        "config_file_path",
        "enable_ps",
        "enable_ssl",
        "ms_role",
        "scheduler_ip",
        "scheduler_manage_port",
        "scheduler_port",
        "server_mode",
        "server_num",
        "server_password",
        "worker_num",
    ]
    | str,
) -> Any: ...
