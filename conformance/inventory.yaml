# The keys that MindSpore documents, by release: the list that the cases must cover.
# Model-compiled from the setters' docstrings in each release's tag or wheel, independently of the schemas, the rules
# and the reference. Files: context.py, device_manager.py, common/api.py (later graph/api.py), runtime/, device_context/,
# parallel/_cost_model_context.py and parallel/algo_parameter_config.py. The flags inside graph_kernel_flags and the
# contents of the env_config_path and bind_file files are parts of a value, not keys.
#
# A range is half-open and says where a key is documented, not where it works; {} means every release.
# The key "" stands for a function without parameters.
keys:
  set_context:
    aoe_config: {since: "2.2.0"}
    aoe_config.job_type: {since: "2.2.0", before: "2.6.0"}
    aoe_tune_mode: {since: "2.2.0"}
    ascend_config: {since: "2.0.0rc1"}
    ascend_config.atomic_clean_policy: {since: "2.1.0"}
    ascend_config.conv_allow_hf32: {since: "2.1.0"}
    ascend_config.exception_dump: {since: "2.2.10"}
    ascend_config.ge_options: {since: "2.3.0"}
    ascend_config.ge_options.global: {since: "2.3.0", before: "2.6.0"}
    ascend_config.ge_options.session: {since: "2.3.0", before: "2.6.0"}
    ascend_config.hccl_watchdog: {since: "2.6.0"}
    ascend_config.host_scheduling_max_threshold: {since: "2.3.0"}
    ascend_config.jit_compile: {since: "2.0.0rc1"}
    ascend_config.matmul_allow_hf32: {since: "2.1.0"}
    ascend_config.op_debug_option: {since: "2.3.0"}
    ascend_config.op_precision_mode: {since: "2.1.0"}
    ascend_config.parallel_speed_up_json_path: {since: "2.0.0"}
    ascend_config.parallel_speed_up_json_path.bias_add_comm_swap: {since: "2.3.0", before: "2.6.0"}
    ascend_config.parallel_speed_up_json_path.compute_communicate_fusion_level: {since: "2.3.0", before: "2.6.0"}
    ascend_config.parallel_speed_up_json_path.dataset_broadcast_opt_level: {since: "2.4.0", before: "2.6.0"}
    ascend_config.parallel_speed_up_json_path.enable_allreduce_slice_to_reducescatter: {since: "2.4.1", before: "2.6.0"}
    ascend_config.parallel_speed_up_json_path.enable_grad_comm_opt: {since: "2.3.0", before: "2.6.0"}
    ascend_config.parallel_speed_up_json_path.enable_interleave_parallel_branch: {since: "2.5.0", before: "2.6.0"}
    ascend_config.parallel_speed_up_json_path.enable_interleave_split_concat_branch: {since: "2.4.1", before: "2.6.0"}
    ascend_config.parallel_speed_up_json_path.enable_opt_shard_comm_opt: {since: "2.3.0", before: "2.6.0"}
    ascend_config.parallel_speed_up_json_path.enable_task_opt: {since: "2.0.0", before: "2.6.0"}
    ascend_config.parallel_speed_up_json_path.interleaved_layernorm_comm: {since: "2.0.0", before: "2.3.0"}
    ascend_config.parallel_speed_up_json_path.interleaved_matmul_comm: {since: "2.0.0", before: "2.3.0"}
    ascend_config.parallel_speed_up_json_path.matmul_grad_comm_overlap: {since: "2.0.0", before: "2.6.0"}
    ascend_config.parallel_speed_up_json_path.recompute_allgather_overlap_fagrad: {since: "2.3.0", before: "2.6.0"}
    ascend_config.parallel_speed_up_json_path.recompute_comm_overlap: {since: "2.0.0", before: "2.6.0"}
    ascend_config.precision_mode: {since: "2.0.0rc1"}
    auto_tune_mode: {before: "2.0.0"}
    check_bprop: {}
    compile_cache_path: {}
    debug_level: {since: "2.3.0"}
    deterministic: {since: "2.0.0rc1"}
    device_id: {}
    device_target: {}
    disable_format_transform: {}
    enable_compile_cache: {}
    enable_dump: {before: "2.5.0"}
    enable_graph_kernel: {before: "2.5.0"}
    enable_reduce_precision: {}
    env_config_path: {}
    exec_order: {since: "2.4.0"}
    gpu_config: {since: "2.1.0"}
    gpu_config.conv_allow_tf32: {since: "2.2.0"}
    gpu_config.conv_dgrad_algo: {since: "2.1.0"}
    gpu_config.conv_fprop_algo: {since: "2.1.0"}
    gpu_config.conv_wgrad_algo: {since: "2.1.0"}
    gpu_config.matmul_allow_tf32: {since: "2.2.0"}
    grad_for_scalar: {before: "2.10.0"}
    graph_kernel_flags: {before: "2.5.0"}
    inter_op_parallel_num: {since: "2.0.0rc1"}
    jit_config: {since: "2.3.0"}
    jit_config.infer_boost: {since: "2.3.0", before: "2.6.0"}
    jit_config.jit_level: {since: "2.3.0", before: "2.6.0"}
    jit_syntax_level: {since: "2.1.0"}
    max_call_depth: {}
    max_device_memory: {}
    memory_offload: {since: "2.0.0rc1", before: "2.7.1"}
    memory_optimize_level: {since: "2.0.0rc1"}
    mempool_block_size: {}
    mode: {}
    op_timeout: {}
    precompile_only: {before: "2.10.0"}
    print_file_path: {}
    pynative_synchronize: {}
    reserve_class_name_in_scope: {}
    runtime_num_threads: {}
    save_dump_path: {before: "2.5.0"}
    save_graphs: {}
    save_graphs_path: {}
    support_binary: {}
    variable_memory_max_size: {}
  set_auto_parallel_context:
    all_reduce_fusion_config: {}
    auto_parallel_search_mode: {}
    auto_pipeline: {since: "2.3.0"}
    comm_fusion: {}
    comm_fusion.allgather: {}
    comm_fusion.allgather.config: {}
    comm_fusion.allgather.mode: {}
    comm_fusion.allreduce: {}
    comm_fusion.allreduce.config: {}
    comm_fusion.allreduce.mode: {}
    comm_fusion.openstate: {since: "2.0.0rc1"}
    comm_fusion.reducescatter: {}
    comm_fusion.reducescatter.config: {}
    comm_fusion.reducescatter.mode: {}
    dataset_strategy: {}
    device_num: {}
    dump_device_local_norm: {since: "2.4.10"}
    dump_local_norm: {since: "2.4.0"}
    dump_local_norm_path: {since: "2.5.0"}
    enable_alltoall: {}
    enable_parallel_optimizer: {}
    force_fp32_communication: {since: "2.3.0"}
    full_batch: {}
    global_rank: {}
    grad_accumulation_step: {before: "2.2.0"}
    gradient_fp32_sync: {}
    gradients_mean: {}
    group_ckpt_save_file: {since: "2.3.0"}
    loss_repeated_mean: {}
    parallel_mode: {}
    parallel_optimizer_config: {}
    parallel_optimizer_config.gradient_accumulation_shard: {}
    parallel_optimizer_config.optimizer_level: {since: "2.6.0"}
    parallel_optimizer_config.optimizer_weight_shard_size: {since: "2.2.0"}
    parallel_optimizer_config.parallel_optimizer_threshold: {}
    parameter_broadcast: {}
    pipeline_config: {since: "2.2.14"}
    pipeline_config.pipeline_interleave: {since: "2.2.14"}
    pipeline_config.pipeline_scheduler: {since: "2.2.14"}
    pipeline_result_broadcast: {since: "2.3.0"}
    pipeline_stages: {}
    search_mode: {}
    strategy_ckpt_config: {since: "2.0.0rc1"}
    strategy_ckpt_config.load_file: {since: "2.0.0rc1"}
    strategy_ckpt_config.only_trainable_params: {since: "2.0.0rc1"}
    strategy_ckpt_config.save_file: {since: "2.0.0rc1"}
    strategy_ckpt_load_file: {}
    strategy_ckpt_save_file: {}
  set_offload_context:
    offload_config: {since: "2.0.0rc1", before: "2.7.1"}
    offload_config.aio_block_size: {since: "2.0.0rc1", before: "2.7.1"}
    offload_config.aio_queue_depth: {since: "2.0.0rc1", before: "2.7.1"}
    offload_config.auto_offload: {since: "2.1.0", before: "2.7.1"}
    offload_config.cpu_ratio: {since: "2.1.0", before: "2.7.1"}
    offload_config.enable_aio: {since: "2.0.0rc1", before: "2.7.1"}
    offload_config.enable_offload: {since: "2.0.0rc1", before: "2.1.0"}
    offload_config.enable_pinned_mem: {since: "2.0.0rc1", before: "2.7.1"}
    offload_config.hbm_ratio: {since: "2.1.0", before: "2.7.1"}
    offload_config.host_mem_block_size: {since: "2.1.0", before: "2.7.1"}
    offload_config.offload_checkpoint: [{since: "2.0.0rc1", before: "2.1.0"}, {since: "2.2.0", before: "2.7.1"}]
    offload_config.offload_cpu_size: {since: "2.1.0", before: "2.7.1"}
    offload_config.offload_ddr_size: {since: "2.0.0rc1", before: "2.1.0"}
    offload_config.offload_disk_size: {since: "2.0.0rc1", before: "2.7.1"}
    offload_config.offload_param: {since: "2.0.0rc1", before: "2.7.1"}
    offload_config.offload_path: {since: "2.0.0rc1", before: "2.7.1"}
  set_ps_context:
    client_password: {}
    config_file_path: {}
    enable_ps: {}
    enable_ssl: {}
    scheduler_manage_port: {before: "2.7.0"}
    server_password: {}
  set_cost_model_context:
    costmodel_allreduce_fusion_algorithm: {}
    costmodel_allreduce_fusion_allreduce_bandwidth: {}
    costmodel_allreduce_fusion_allreduce_inherent_time: {}
    costmodel_allreduce_fusion_computation_time_parameter: {}
    costmodel_allreduce_fusion_tail_percent: {}
    costmodel_allreduce_fusion_tail_time: {}
    costmodel_allreduce_fusion_times: {}
    costmodel_alpha: {}
    costmodel_beta: {}
    costmodel_communi_bias: {}
    costmodel_communi_const: {}
    costmodel_communi_threshold: {}
    costmodel_gamma: {}
    device_memory_capacity: {}
    run_phase: {}
  set_algo_parameters:
    algo_approxi_epsilon: {}
    elementwise_op_strategy_follow: {}
    enable_algo_approxi: {}
    fully_use_devices: {}
    tensor_slice_align_enable: {}
    tensor_slice_align_size: {}
  set_op_strategy_config:
    mode: {since: "2.5.0"}
    path: {since: "2.5.0"}
  set_device:
    device_id: {since: "2.5.0"}
    device_target: {since: "2.5.0"}
  get_current_device:
    "": {since: "2.6.0"}
  set_deterministic:
    deterministic: {since: "2.5.0"}
  set_recursion_limit:
    recursion_limit: {since: "2.5.0"}
  runtime.dispatch_threads_num:
    threads_num: {since: "2.5.0"}
  runtime.launch_blocking:
    "": {since: "2.5.0"}
  runtime.set_cpu_affinity:
    affinity_cpu_list: {since: "2.5.0"}
    bind_file: {since: "2.9.0"}
    enable_affinity: {since: "2.5.0"}
    module_to_cpu_dict: {since: "2.7.0"}
  runtime.get_device_limit:
    device: {since: "2.8.0"}
  runtime.set_device_limit:
    cube_num: {since: "2.8.0"}
    device: {since: "2.8.0"}
    vector_num: {since: "2.8.0"}
  runtime.set_kernel_launch_capture:
    enable_capture_graph: {since: "2.7.0"}
    op_capture_skip: {since: "2.7.1"}
  runtime.set_kernel_launch_group:
    kernel_group_num: {since: "2.6.0"}
    thread_num: {since: "2.6.0"}
  runtime.set_memory:
    huge_page_reserve_size: {since: "2.6.0"}
    increase_size: {since: "2.5.0"}
    init_size: {since: "2.5.0"}
    max_size: {since: "2.5.0"}
    optimize_level: {since: "2.5.0"}
  device_context.ascend.op_debug.aclinit_config:
    config: {since: "2.6.0"}
    config.dump: {since: "2.6.0"}
    config.err_msg_mode: {since: "2.6.0"}
    config.max_opqueue_num: {since: "2.6.0"}
  device_context.ascend.op_debug.debug_option:
    option_value: {since: "2.5.0"}
  device_context.ascend.op_debug.execute_timeout:
    op_timeout: {since: "2.5.0"}
  device_context.ascend.op_precision.conv_allow_hf32:
    value: {since: "2.5.0"}
  device_context.ascend.op_precision.matmul_allow_hf32:
    value: {since: "2.5.0"}
  device_context.ascend.op_precision.op_precision_mode:
    path: {since: "2.5.0"}
  device_context.ascend.op_precision.precision_mode:
    mode: {since: "2.5.0"}
  device_context.ascend.op_tuning.aclnn_cache:
    cache_queue_length: {since: "2.7.0"}
    enable_global_cache: {since: "2.7.0"}
  device_context.ascend.op_tuning.aoe_job_type:
    config: {since: "2.5.0"}
  device_context.ascend.op_tuning.aoe_tune_mode:
    tune_mode: {since: "2.5.0"}
  device_context.ascend.op_tuning.op_compile:
    value: {since: "2.5.0"}
  device_context.cpu.op_tuning.threads_num:
    num: {since: "2.5.0"}
  device_context.gpu.op_precision.conv_allow_tf32:
    value: {since: "2.5.0"}
  device_context.gpu.op_precision.matmul_allow_tf32:
    value: {since: "2.5.0"}
  device_context.gpu.op_tuning.conv_dgrad_algo:
    mode: {since: "2.5.0"}
  device_context.gpu.op_tuning.conv_fprop_algo:
    mode: {since: "2.5.0"}
  device_context.gpu.op_tuning.conv_wgrad_algo:
    mode: {since: "2.5.0"}
