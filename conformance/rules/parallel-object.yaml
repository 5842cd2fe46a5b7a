# The methods of the private object that auto_parallel_context() returns.

- id: parallel-object.has-a-setter-for-each-key
  statement: >-
    Each auto-parallel key has a setter on the context object, which checks and stores as the key does. A few setters
    and parameters have names of their own.
  level: exact
  source: &object
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: _AutoParallelContext
  cases:
    loss_repeated_mean:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_loss_repeated_mean(loss_repeated_mean=False)
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_loss_repeated_mean(1), raises: TypeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_loss_repeated_mean(), returns: false}
        - {call: get_auto_parallel_context("loss_repeated_mean"), returns: false}
    parallel_mode:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_parallel_mode(parallel_mode="data_parallel")
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_parallel_mode("x"), raises: ValueError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_parallel_mode(), returns: data_parallel}
        - {call: get_auto_parallel_context("parallel_mode"), returns: data_parallel}
    strategy_search_mode:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_strategy_search_mode(search_mode="sharding_propagation")
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_strategy_search_mode("x"), raises: ValueError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_strategy_search_mode(), returns: sharding_propagation}
        - {call: get_auto_parallel_context("search_mode"), returns: sharding_propagation}
    auto_parallel_search_mode:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_auto_parallel_search_mode(search_mode="sharding_propagation")
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_auto_parallel_search_mode("x"), raises: ValueError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_auto_parallel_search_mode(), returns: sharding_propagation}
        - {call: get_auto_parallel_context("auto_parallel_search_mode"), returns: sharding_propagation}
    sharding_propagation:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_sharding_propagation(sharding_propagation=True)
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_sharding_propagation(1), raises: TypeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_sharding_propagation(), returns: true}
        - {call: get_auto_parallel_context("sharding_propagation"), returns: true}
    parameter_broadcast:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_parameter_broadcast(parameter_broadcast=True)
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_parameter_broadcast("x"), raises: TypeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_parameter_broadcast(), returns: true}
        - {call: get_auto_parallel_context("parameter_broadcast"), returns: true}
    strategy_ckpt_load_file:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_strategy_ckpt_load_file(strategy_ckpt_load_file="a.ckpt")
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_strategy_ckpt_load_file(1), raises: TypeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_strategy_ckpt_load_file(), returns: a.ckpt}
        - {call: get_auto_parallel_context("strategy_ckpt_load_file"), returns: a.ckpt}
    strategy_ckpt_save_file:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_strategy_ckpt_save_file(strategy_ckpt_save_file="a.ckpt")
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_strategy_ckpt_save_file(1), raises: TypeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_strategy_ckpt_save_file(), returns: a.ckpt}
        - {call: get_auto_parallel_context("strategy_ckpt_save_file"), returns: a.ckpt}
    strategy_ckpt_config:
      since: "2.0.0rc1"
      steps:
        - call: 'parallel._auto_parallel_context.auto_parallel_context().set_strategy_ckpt_config(strategy_ckpt_config={"load_file": "a"})'
        - {call: 'parallel._auto_parallel_context.auto_parallel_context().set_strategy_ckpt_config({"x": 1})', raises: ValueError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_strategy_ckpt_config(), returns: {load_file: a, save_file: "", only_trainable_params: true}}
        - {call: get_auto_parallel_context("strategy_ckpt_config"), returns: {load_file: a, save_file: "", only_trainable_params: true}}
    full_batch:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_full_batch(full_batch=True)
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_full_batch("x"), raises: TypeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_full_batch(), returns: true}
        - {call: get_auto_parallel_context("full_batch"), returns: true}
    dataset_strategy:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_dataset_strategy(dataset_strategy="full_batch")
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_dataset_strategy("x"), raises: ValueError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_dataset_strategy(), returns: full_batch}
        - {call: get_auto_parallel_context("dataset_strategy"), returns: full_batch}
    grad_accumulation_step:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_grad_accumulation_step(grad_accumulation_step=1)
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_grad_accumulation_step(0), raises: ValueError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_grad_accumulation_step(), returns: 1}
        - {call: get_auto_parallel_context("grad_accumulation_step"), returns: 1}
    enable_parallel_optimizer:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_enable_parallel_optimizer(enable_parallel_optimizer=True)
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_enable_parallel_optimizer(1), raises: TypeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_enable_parallel_optimizer(), returns: true}
        - {call: get_auto_parallel_context("enable_parallel_optimizer"), returns: true}
    optimizer_weight_shard_size:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_optimizer_weight_shard_size(optimizer_weight_shard_size=4)
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_optimizer_weight_shard_size(True), raises: TypeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_optimizer_weight_shard_size(), returns: 4}
        - {call: get_auto_parallel_context("optimizer_weight_shard_size"), returns: 4}
    communi_parallel_mode:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_communi_parallel_mode(communi_parallel_mode="no_group_parallel")
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_communi_parallel_mode("x"), raises: ValueError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_communi_parallel_mode(), returns: no_group_parallel}
        - {call: get_auto_parallel_context("communi_parallel_mode"), returns: no_group_parallel}
    enable_alltoall:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_enable_alltoall(enable_a2a=True)
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_enable_alltoall(1), raises: TypeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_enable_alltoall(), returns: true}
        - {call: get_auto_parallel_context("enable_alltoall"), returns: true}
    pipeline_stages:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_pipeline_stages(stages=2)
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_pipeline_stages(0), raises: ValueError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_pipeline_stages(), returns: 2}
        - {call: get_auto_parallel_context("pipeline_stages"), returns: 2}
    pipeline_segments:
      since: "2.2.0"
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_pipeline_segments(segments=2)
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_pipeline_segments(0), raises: ValueError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_pipeline_segments(), returns: 2}
    pipeline_result_broadcast:
      since: "2.3.0"
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_pipeline_result_broadcast(pipeline_result_broadcast=True)
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_pipeline_result_broadcast(1), raises: TypeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_pipeline_result_broadcast(), returns: true}
        - {call: get_auto_parallel_context("pipeline_result_broadcast"), returns: true}
    auto_pipeline:
      since: "2.3.0"
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_auto_pipeline(auto_pipeline=True)
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_auto_pipeline(1), raises: TypeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_auto_pipeline(), returns: true}
        - {call: get_auto_parallel_context("auto_pipeline"), returns: true}
    force_fp32_communication:
      since: "2.3.0"
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_force_fp32_communication(force_fp32_communication=True)
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_force_fp32_communication(1), raises: TypeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_force_fp32_communication(), returns: true}
        - {call: get_auto_parallel_context("force_fp32_communication"), returns: true}
    dump_local_norm:
      since: "2.4.0"
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_dump_local_norm(dump_local_norm=True)
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_dump_local_norm("x"), raises: TypeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_dump_local_norm(), returns: true}
        - {call: get_auto_parallel_context("dump_local_norm"), returns: true}
    dump_device_local_norm:
      since: "2.4.10"
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_dump_device_local_norm(dump_device_local_norm=True)
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_dump_device_local_norm("x"), raises: TypeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_dump_device_local_norm(), returns: true}
        - {call: get_auto_parallel_context("dump_device_local_norm"), returns: true}
    dump_local_norm_path:
      since: "2.5.0"
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_dump_local_norm_path(dump_local_norm_path="norms")
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_dump_local_norm_path(1), raises: TypeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_dump_local_norm_path(), returns: norms}
        - {call: get_auto_parallel_context("dump_local_norm_path"), returns: norms}
    auto_parallel_new_interface:
      since: "2.6.0"
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_auto_parallel_new_interface(auto_parallel_new_interface=True)
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_auto_parallel_new_interface("x"), raises: TypeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_auto_parallel_new_interface(), returns: true}
        - {call: get_auto_parallel_context("auto_parallel_new_interface"), returns: true}
    init_param_in_compile:
      since: "2.6.0"
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_init_param_in_compile(init_param_in_compile=False)
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_init_param_in_compile("x"), raises: TypeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_init_param_in_compile(), returns: false}
        - {call: get_auto_parallel_context("init_param_in_compile"), returns: false}
    dicts:
      steps:
        - call: 'parallel._auto_parallel_context.auto_parallel_context().set_comm_fusion(config={"allgather": {"mode": "size", "config": 8}})'
        - {call: parallel._auto_parallel_context.auto_parallel_context().allgather_fusion_threshold_mb(), returns: 8}
        - call: 'parallel._auto_parallel_context.auto_parallel_context().set_parallel_optimizer_config(parallel_optimizer_config={"parallel_optimizer_threshold": 24})'
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_parallel_optimizer_threshold(), returns: 24}
        - {call: 'parallel._auto_parallel_context.auto_parallel_context().set_pipeline_config(pipeline_config={"pipeline_interleave": True, "pipeline_scheduler": "gpipe"})', since: "2.2.14"}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_pipeline_scheduler(), returns: gpipe, since: "2.2.14"}
    group_ckpt_save_file:
      steps:
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_group_ckpt_save_file("a/groups.pb"), files: {a: {$pattern: "dir .*"}}}
    wrong-arguments:
      steps:
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_device_num(), raises: TypeError}
        - {call: 'parallel._auto_parallel_context.auto_parallel_context().set_device_num(2, 2)', raises: TypeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_pipeline_stages(pipeline_stages=2), raises: TypeError}
    no-declared-types:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_gradients_mean(1)
        - {call: get_auto_parallel_context("gradients_mean"), returns: true}

- id: parallel-object.lacks-three-getters
  statement: The context object has no get_search_mode, get_all_reduce_fusion_config or get_only_trainable_params.
  level: exact
  source: *object
  cases:
    each:
      steps:
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_search_mode(), raises: AttributeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_all_reduce_fusion_config(), raises: AttributeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_only_trainable_params(), raises: AttributeError}

- id: parallel-object.resets
  statement: The object's reset does what reset_auto_parallel_context does.
  level: exact
  source: *object
  cases:
    keys-and-sizes:
      steps:
        - call: set_auto_parallel_context(device_num=8)
        - call: parallel._auto_parallel_context.auto_parallel_context().set_all_reduce_fusion_split_sizes([3, 1])
        - {call: parallel._auto_parallel_context.auto_parallel_context().reset(), returns: null}
        - {call: get_auto_parallel_context("device_num"), returns: 1}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_all_reduce_fusion_split_sizes(), returns: []}

- id: parallel-object.keeps-sizes-per-group
  statement: Fusion sizes are a list of ints from 0, in any order, and are kept for each group.
  level: exact
  source: *object
  cases:
    two-groups:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_all_reduce_fusion_split_sizes(sizes=[3, 1], group="other")
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_all_reduce_fusion_split_sizes(group="other"), returns: [3, 1]}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_all_reduce_fusion_split_sizes(), returns: []}
    refusals:
      steps:
        - {call: 'parallel._auto_parallel_context.auto_parallel_context().set_all_reduce_fusion_split_sizes((3, 1))', raises: TypeError}
        - {call: 'parallel._auto_parallel_context.auto_parallel_context().set_all_reduce_fusion_split_sizes([True])', raises: TypeError}
        - {call: 'parallel._auto_parallel_context.auto_parallel_context().set_all_reduce_fusion_split_sizes([-1])', raises: TypeError}

- id: parallel-object.sets-fusion-by-kind
  statement: >-
    Each kind of fusion has a switch and a threshold, which is 64 if it is left out. The threshold of an unknown kind is
    dropped.
  level: exact
  source: *object
  cases:
    thresholds:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_fusion_threshold_mb(8)
        - call: parallel._auto_parallel_context.auto_parallel_context().set_fusion_threshold_mb(fusion_threshold=9, comm_type="reducescatter")
        - call: parallel._auto_parallel_context.auto_parallel_context().set_fusion_threshold_mb(5, "other")
        - {call: 'parallel._auto_parallel_context.auto_parallel_context().set_fusion_threshold_mb(-1, "other")', raises: ValueError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().fusion_threshold_mb(), returns: 8}
        - {call: parallel._auto_parallel_context.auto_parallel_context().reducescatter_fusion_threshold_mb(), returns: 9}
        - call: parallel._auto_parallel_context.auto_parallel_context().set_fusion_threshold_mb()
        - {call: parallel._auto_parallel_context.auto_parallel_context().fusion_threshold_mb(), returns: 64}
    switches:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_enable_all_gather_fusion(True)
        - call: parallel._auto_parallel_context.auto_parallel_context().set_enable_reduce_scatter_fusion(False)
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_enable_reduce_scatter_fusion(1), raises: TypeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_gather_fusion(), returns: true}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_enable_reduce_scatter_fusion(), returns: false}

- id: parallel-object.has-three-more-methods
  statement: >-
    check_context_handle does nothing. From 2.2 on get_enable_fold_pipeline answers False, and up to 2.4
    set_ops_strategy_json_config takes three texts.
  level: exact
  source: *object
  cases:
    each:
      steps:
        - {call: parallel._auto_parallel_context.auto_parallel_context().check_context_handle(), returns: null}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_enable_fold_pipeline(), returns: false, since: "2.2.0"}
        - {call: 'parallel._auto_parallel_context.auto_parallel_context().set_ops_strategy_json_config("SAVE", "a.json", "all")', since: "2.2.0", before: "2.5.0"}
        - {call: 'parallel._auto_parallel_context.auto_parallel_context().set_ops_strategy_json_config("SAVE", "a.json", 1)', raises: TypeError, since: "2.2.0", before: "2.5.0"}
        - {call: 'parallel._auto_parallel_context.auto_parallel_context().set_ops_strategy_json_config("SAVE", "a.json", "all")', raises: AttributeError, since: "2.5.0"}
