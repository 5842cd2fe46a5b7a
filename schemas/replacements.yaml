# What to write for a key that is deprecated, ignored or removed. replacements.schema.json explains the fields.
# The first entry that fits the release and the value counts. `python -m tools.replacements` tries them on a build.

# The device

set_context.device_target:
  - {value: Davinci, obsolete: true, since: 2.5.0, call: set_device, parameter: device_target, becomes: Ascend, still-read: true}
  - {since: 2.5.0, call: set_device, parameter: device_target, still-read: true}
set_context.device_id:
  - {since: 2.5.0, call: set_device, parameter: device_id, still-read: true}
set_context.deterministic:
  - {value: ON, since: 2.5.0, call: set_deterministic, parameter: deterministic, becomes: true, still-read: true}
  - {value: OFF, since: 2.5.0, call: set_deterministic, parameter: deterministic, becomes: false, still-read: true}

# Memory. Left to itself, set_memory would also double the size of a block.

set_context.max_device_memory:
  - &max-size
    since: 2.5.0
    call: runtime.set_memory
    parameter: max_size
    with: &one-block {increase_size: 1GB}
    targets: [Ascend, GPU]
    condition: &reserves the job can spare the 2GB that set_memory reserves at the start
set_context.variable_memory_max_size:
  - before: 2.5.0
    key: max_device_memory
    targets: [Ascend]
    condition: the size is meant for all of the device's memory
  - <<: *max-size
    targets: [Ascend]
    condition: the size is meant for all of the device's memory, and the job can spare the 2GB that set_memory reserves at the start
set_context.mempool_block_size:
  - {since: 2.5.0, call: runtime.set_memory, parameter: increase_size, targets: [Ascend, GPU], condition: *reserves}
set_context.memory_optimize_level:
  - {value: O0, since: 2.5.0, remove: true, still-read: true}
  - {since: 2.5.0, call: runtime.set_memory, parameter: optimize_level, with: *one-block, condition: *reserves}
set_context.memory_offload:
  - {value: OFF, remove: true, still-read: true}
  - {since: 2.5.0, by-hand: the device argument of Parameter}

# The runtime

set_context.pynative_synchronize:
  - {value: false, remove: true, still-read: true}
  # The GPU's operators look at the key alone.
  - {value: true, since: 2.5.0, call: runtime.launch_blocking, targets: [Ascend, CPU]}
set_context.inter_op_parallel_num:
  - {value: 0, remove: true, still-read: true}
  - {since: 2.5.0, call: runtime.dispatch_threads_num, parameter: threads_num}
set_context.runtime_num_threads:
  - {value: 0, keep: threads_num refuses 0}
  - {value: 1, keep: "at 1 this key also turns off the inlining of branches, and threads_num(1) does not"}
  - {since: 2.5.0, call: device_context.cpu.op_tuning.threads_num, parameter: num}
set_context.op_timeout:
  - since: 2.5.0
    call: device_context.ascend.op_debug.execute_timeout
    parameter: op_timeout
    targets: [Ascend]
    condition: the limit is not meant for the wait for data, which still follows the key

# The compiler

set_context.max_call_depth:
  - {since: 2.5.0, call: set_recursion_limit, parameter: recursion_limit}
set_context.save_graphs:
  - {value: false, remove: true, still-read: true}
  - {value: 0, remove: true, still-read: true}
  - {value: true, since: 2.5.0, variable: MS_DEV_SAVE_GRAPHS, becomes: "2"}
  - {value: 1, since: 2.5.0, variable: MS_DEV_SAVE_GRAPHS, becomes: "1"}
  - {value: 2, since: 2.5.0, variable: MS_DEV_SAVE_GRAPHS, becomes: "2"}
  - {value: 3, since: 2.5.0, variable: MS_DEV_SAVE_GRAPHS, becomes: "3"}
set_context.save_graphs_path:
  - {since: 2.5.0, variable: MS_DEV_SAVE_GRAPHS_PATH, condition: nothing needs the folder before a graph is saved there}
set_context.precompile_only:
  - {value: false, remove: true, still-read: true}
  - {value: true, since: 2.5.0, variable: MS_DEV_PRECOMPILE_ONLY, becomes: "1"}
set_context.enable_compile_cache:
  - {value: false, remove: true, condition: MS_COMPILER_CACHE_ENABLE is not set}
  - {value: true, since: 2.5.0, variable: MS_COMPILER_CACHE_ENABLE, becomes: "1"}
set_context.compile_cache_path:
  - {since: 2.5.0, variable: MS_COMPILER_CACHE_PATH}
set_context.enable_graph_kernel:
  - {value: false, since: 2.5.0, remove: true, still-read: true}
  # On a CPU that level fuses nothing.
  - {value: true, since: 2.5.0, by-hand: 'jit_config={"jit_level": "O1"}', targets: [Ascend]}
set_context.graph_kernel_flags:
  - {since: 2.5.0, variable: MS_DEV_GRAPH_KERNEL_FLAGS}
set_context.check_bprop:
  - {value: false, remove: true, still-read: true}
set_context.reserve_class_name_in_scope:
  - {value: true, remove: true, still-read: true}
set_context.debug_level:
  - {value: 0, since: 2.5.0, remove: true, still-read: true}
set_context.grad_for_scalar:
  - {value: false, remove: true, still-read: true}
  - {value: true, by-hand: tensors as the inputs of grad}

# The docs point from these to jit, which is no replacement.

set_context.jit_config:
  - keep: &one-function jit sets this for one function only, and the old call does not warn
set_context.jit_config.jit_level:
  - {value: O2, keep: "jit refuses O2, and the old call does not warn"}
  - keep: *one-function
set_context.jit_syntax_level:
  - keep: *one-function
set_context.exec_order:
  - keep: *one-function
set_context.disable_format_transform:
  - keep: *one-function
set_context.ascend_config.ge_options:
  - keep: jit sets this for one function only
set_context.ascend_config.atomic_clean_policy:
  - keep: &no-option jit, to which the docs point, has no such option
set_context.ascend_config.host_scheduling_max_threshold:
  - keep: *no-option

# Keys without an effect

set_context.enable_dump:
  - {remove: true}
set_context.save_dump_path:
  - {remove: true}
set_context.enable_sparse:
  - {remove: true}
set_context.enable_auto_mixed_precision:
  - {remove: true}
set_context.auto_tune_mode:
  - {since: 2.1.0, remove: true}

# Ascend

set_context.ascend_config:
  - since: 2.5.0
    by-hand: a setter for each of its keys, such as device_context.ascend.op_precision.precision_mode
set_context.ascend_config.precision_mode:
  - {since: 2.5.0, call: device_context.ascend.op_precision.precision_mode, parameter: mode, targets: [Ascend]}
set_context.ascend_config.op_precision_mode:
  - since: 2.5.0
    call: device_context.ascend.op_precision.op_precision_mode
    parameter: path
    targets: [Ascend]
    condition: &no-ge no graph runs on GE (jit_level O2), which looks at the key alone
set_context.ascend_config.matmul_allow_hf32:
  - {since: 2.5.0, call: device_context.ascend.op_precision.matmul_allow_hf32, parameter: value, targets: [Ascend], condition: *no-ge}
set_context.ascend_config.conv_allow_hf32:
  - {since: 2.5.0, call: device_context.ascend.op_precision.conv_allow_hf32, parameter: value, targets: [Ascend], condition: *no-ge}
set_context.ascend_config.jit_compile:
  - {since: 2.5.0, call: device_context.ascend.op_tuning.op_compile, parameter: value, targets: [Ascend], condition: *no-ge}
set_context.ascend_config.op_debug_option:
  - {since: 2.5.0, call: device_context.ascend.op_debug.debug_option, parameter: option_value, targets: [Ascend]}
set_context.ascend_config.exception_dump:
  - {value: "0", since: 2.6.0, by-hand: 'device_context.ascend.op_debug.aclinit_config({"dump": {"dump_scene": "lite_exception:disable"}})'}
  - {since: 2.6.0, by-hand: 'device_context.ascend.op_debug.aclinit_config({"dump": {"dump_scene": "lite_exception"}})'}
set_context.aoe_tune_mode:
  - {since: 2.5.0, call: device_context.ascend.op_tuning.aoe_tune_mode, parameter: tune_mode, targets: [Ascend]}
set_context.aoe_config:
  - {since: 2.5.0, by-hand: device_context.ascend.op_tuning.aoe_job_type for its job_type}
set_context.aoe_config.job_type:
  - {since: 2.5.0, call: device_context.ascend.op_tuning.aoe_job_type, parameter: config, targets: [Ascend]}

# The file of speed-ups

set_context.ascend_config.parallel_speed_up_json_path:
  - keep: only a network that is wrapped in AutoParallel has transformer_opt
set_context.ascend_config.parallel_speed_up_json_path.recompute_comm_overlap:
  - {since: 2.6.0, key: recomputation_communication_overlap, still-read: true}
set_context.ascend_config.parallel_speed_up_json_path.matmul_grad_comm_overlap:
  - {since: 2.6.0, key: grad_matmul_communication_overlap, still-read: true}
set_context.ascend_config.parallel_speed_up_json_path.enable_task_opt:
  - {since: 2.6.0, key: enable_communication_fusion, still-read: true}
set_context.ascend_config.parallel_speed_up_json_path.enable_grad_comm_opt:
  - {since: 2.6.0, key: grad_computation_allreduce_overlap, still-read: true}
set_context.ascend_config.parallel_speed_up_json_path.enable_opt_shard_comm_opt:
  - {since: 2.6.0, key: computation_allgather_overlap, still-read: true}
set_context.ascend_config.parallel_speed_up_json_path.recompute_allgather_overlap_fagrad:
  - {since: 2.6.0, key: grad_fa_allgather_overlap, still-read: true}
set_context.ascend_config.parallel_speed_up_json_path.bias_add_comm_swap:
  - {since: 2.6.0, key: allreduce_and_biasadd_swap, still-read: true}
set_context.ascend_config.parallel_speed_up_json_path.compute_communicate_fusion_level:
  - {since: 2.6.0, key: computation_communication_fusion_level, still-read: true}
set_context.ascend_config.parallel_speed_up_json_path.dataset_broadcast_opt_level:
  - keep: the warning names this very key as its successor

# GPU

set_context.gpu_config:
  - since: 2.5.0
    by-hand: a setter for each of its keys, such as device_context.gpu.op_tuning.conv_fprop_algo
set_context.gpu_config.conv_fprop_algo:
  - {since: 2.5.0, call: device_context.gpu.op_tuning.conv_fprop_algo, parameter: mode, targets: [GPU]}
set_context.gpu_config.conv_dgrad_algo:
  - {since: 2.5.0, call: device_context.gpu.op_tuning.conv_dgrad_algo, parameter: mode, targets: [GPU]}
set_context.gpu_config.conv_wgrad_algo:
  - {since: 2.5.0, call: device_context.gpu.op_tuning.conv_wgrad_algo, parameter: mode, targets: [GPU]}
set_context.gpu_config.conv_allow_tf32:
  - {since: 2.5.0, call: device_context.gpu.op_precision.conv_allow_tf32, parameter: value, targets: [GPU]}
set_context.gpu_config.matmul_allow_tf32:
  - {since: 2.5.0, call: device_context.gpu.op_precision.matmul_allow_tf32, parameter: value, targets: [GPU]}

# Parallelism. AutoParallel wraps one network and has other defaults, so it is no replacement.

set_auto_parallel_context:
  - keep: &shards AutoParallel is only for a network that is sharded, and the old call does not warn
reset_auto_parallel_context:
  - keep: *shards
set_auto_parallel_context.parallel_mode:
  - {value: data_parallel, keep: &refused "AutoParallel refuses this mode, and the old call does not warn"}
  - {value: stand_alone, keep: *refused}
  - {value: hybrid_parallel, keep: *refused}
  - value: semi_auto_parallel
    keep: 'the old call does not warn, and AutoParallel(net, parallel_mode="semi_auto") has other defaults'
  - value: auto_parallel
    keep: 'the old call does not warn, and AutoParallel(net, parallel_mode="recursive_programming") has other defaults'
set_auto_parallel_context.auto_parallel_search_mode:
  - {key: search_mode, still-read: true}
set_auto_parallel_context.sharding_propagation:
  - {value: false, remove: true, still-read: true}
  # The flag leaves search_mode as it is.
  - {value: true, by-hand: search_mode="sharding_propagation"}
set_auto_parallel_context.strategy_ckpt_load_file:
  - {since: 2.0.0rc1, by-hand: 'strategy_ckpt_config={"load_file": ...}'}
set_auto_parallel_context.strategy_ckpt_save_file:
  - {since: 2.0.0rc1, by-hand: 'strategy_ckpt_config={"save_file": ...}'}
set_auto_parallel_context.full_batch:
  - by-hand: dataset_strategy
set_auto_parallel_context.parallel_optimizer_config.gradient_accumulation_shard:
  - {since: 2.6.0, by-hand: optimizer_level "level2"}
set_auto_parallel_context.grad_accumulation_step:
  - {since: 2.1.1, by-hand: nn.GradAccumulationCell}

# Offloading

set_offload_context.offload_config.enable_offload:
  - by-hand: set_context(memory_offload="ON")
set_offload_context.offload_config.offload_ddr_size:
  - by-hand: offload_cpu_size
