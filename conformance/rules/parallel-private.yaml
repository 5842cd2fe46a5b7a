# The private accessors that real programs and upstream's tests call.

- id: parallel-utils.read-the-settings
  statement: >-
    _get_parallel_mode and _get_gradients_mean read their keys. _is_sharding_propagation is true if either the
    search mode or the old switch asks for it.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_utils.py, symbol: _get_parallel_mode}
  cases:
    parallel-mode:
      steps:
        - {call: parallel._utils._get_parallel_mode(), returns: stand_alone}
        - call: set_auto_parallel_context(parallel_mode="data_parallel")
        - {call: parallel._utils._get_parallel_mode(), returns: data_parallel}
    gradients-mean:
      steps:
        - {call: parallel._utils._get_gradients_mean(), returns: false}
        - call: set_auto_parallel_context(gradients_mean=True)
        - {call: parallel._utils._get_gradients_mean(), returns: true}
    propagation-by-mode:
      steps:
        - {call: parallel._utils._is_sharding_propagation(), returns: false, deprecates: []}
        - call: set_auto_parallel_context(search_mode="sharding_propagation")
        - {call: parallel._utils._is_sharding_propagation(), returns: true}
    propagation-by-switch:
      steps:
        - call: set_auto_parallel_context(sharding_propagation=True)
        - {call: parallel._utils._is_sharding_propagation(), returns: true}

- id: parallel-utils.device-num-follows-the-mode
  statement: >-
    _get_device_num is 1 in stand_alone mode, and otherwise device_num if that was set. If not, it asks for the size
    of the cluster. Without one that raises RuntimeError up to 2.5, and from 2.6 on gives RANK_SIZE or 1.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_utils.py, symbol: _get_device_num}
  cases:
    stand-alone:
      steps:
        - call: set_auto_parallel_context(device_num=8)
        - {call: parallel._utils._get_device_num(), returns: 1}
    set:
      env: {RANK_SIZE: "4"}
      steps:
        - call: set_auto_parallel_context(parallel_mode="data_parallel", device_num=8)
        - {call: parallel._utils._get_device_num(), returns: 8}
    unset:
      steps:
        - call: set_auto_parallel_context(parallel_mode="data_parallel")
        - {call: parallel._utils._get_device_num(), raises: RuntimeError, before: "2.6.0"}
        - {call: parallel._utils._get_device_num(), returns: 1, since: "2.6.0"}
    unset-with-rank-size:
      since: "2.6.0"
      env: {RANK_SIZE: "4"}
      steps:
        - call: set_auto_parallel_context(parallel_mode="data_parallel")
        - {call: parallel._utils._get_device_num(), returns: 4}

- id: parallel-object.knows-what-was-set
  statement: >-
    The context object tells whether device_num, global_rank and parameter_broadcast were set, even to their
    defaults. A refused value does not count.
  level: exact
  source:
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: get_device_num_is_set
  cases:
    device-num:
      steps:
        - {call: set_auto_parallel_context(device_num=0), raises: ValueError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_device_num_is_set(), returns: false}
        - call: set_auto_parallel_context(device_num=1)
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_device_num_is_set(), returns: true}
    global-rank:
      steps:
        - call: set_auto_parallel_context(device_num=8)
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_global_rank_is_set(), returns: false}
        - call: set_auto_parallel_context(global_rank=0)
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_global_rank_is_set(), returns: true}
    parameter-broadcast:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().get_parameter_broadcast_is_set()
          returns: false
        - call: set_auto_parallel_context(parameter_broadcast=False)
        - call: parallel._auto_parallel_context.auto_parallel_context().get_parameter_broadcast_is_set()
          returns: true

- id: parallel-object.shares-the-settings
  statement: >-
    The methods of the context object set and read the same settings as the public functions, with the same checks
    of values.
  level: exact
  source:
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: _AutoParallelContext
  cases:
    getters:
      steps:
        - call: set_auto_parallel_context(device_num=8, global_rank=3, gradients_mean=True, gradient_fp32_sync=False)
        - call: set_auto_parallel_context(pipeline_stages=2, optimizer_weight_shard_aggregated_save=True)
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_device_num(), returns: 8}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_global_rank(), returns: 3}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_gradients_mean(), returns: true}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_gradient_fp32_sync(), returns: false}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_pipeline_stages(), returns: 2}
        - call: parallel._auto_parallel_context.auto_parallel_context().get_optimizer_weight_shard_aggregated_save()
          returns: true
    pipeline-config:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().get_pipeline_interleave()
          raises: AttributeError
          before: "2.2.14"
        - call: parallel._auto_parallel_context.auto_parallel_context().get_pipeline_scheduler()
          raises: AttributeError
          before: "2.2.14"
        - call: 'set_auto_parallel_context(pipeline_config={"pipeline_interleave": True, "pipeline_scheduler": "gpipe"})'
          since: "2.2.14"
        - call: parallel._auto_parallel_context.auto_parallel_context().get_pipeline_interleave()
          returns: true
          since: "2.2.14"
        - call: parallel._auto_parallel_context.auto_parallel_context().get_pipeline_scheduler()
          returns: gpipe
          since: "2.2.14"
    comm-fusion:
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "size", "config": 8}})'
        - call: parallel._auto_parallel_context.auto_parallel_context().get_comm_fusion()["allreduce"]
          returns: {mode: size, config: 8}
    setters:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_device_num(8)
        - call: parallel._auto_parallel_context.auto_parallel_context().set_global_rank(3)
        - call: parallel._auto_parallel_context.auto_parallel_context().set_gradients_mean(True)
        - call: parallel._auto_parallel_context.auto_parallel_context().set_gradient_fp32_sync(False)
        - call: parallel._auto_parallel_context.auto_parallel_context().set_optimizer_weight_shard_aggregated_save(True)
        - {call: get_auto_parallel_context("device_num"), returns: 8}
        - {call: get_auto_parallel_context("global_rank"), returns: 3}
        - {call: get_auto_parallel_context("gradients_mean"), returns: true}
        - {call: get_auto_parallel_context("gradient_fp32_sync"), returns: false}
        - {call: get_auto_parallel_context("optimizer_weight_shard_aggregated_save"), returns: true}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_device_num_is_set(), returns: true}
    refusals:
      steps:
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_device_num(0), raises: ValueError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().set_global_rank(4096), raises: ValueError}
        - call: parallel._auto_parallel_context.auto_parallel_context().set_optimizer_weight_shard_aggregated_save(1)
          raises: TypeError

- id: parallel-object.switches-allreduce-fusion
  statement: set_enable_all_reduce_fusion takes a bool and nothing else.
  level: exact
  source:
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: set_enable_all_reduce_fusion
  cases:
    off-and-on:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_enable_all_reduce_fusion(False)
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_reduce_fusion(), returns: false}
        - call: parallel._auto_parallel_context.auto_parallel_context().set_enable_all_reduce_fusion(enable_all_reduce_fusion=True)
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_reduce_fusion(), returns: true}
    other-types:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_enable_all_reduce_fusion("fusion")
          raises: TypeError
        - call: parallel._auto_parallel_context.auto_parallel_context().set_enable_all_reduce_fusion(1)
          raises: TypeError
        - call: parallel._auto_parallel_context.auto_parallel_context().set_enable_all_reduce_fusion(None)
          raises: TypeError

- id: parallel-object.keeps-indices-per-group
  statement: >-
    Fusion indices are kept for each group, named in at most 127 characters. The default group, which
    all_reduce_fusion_config uses, is hccl_world_groupsum1 on Ascend and nccl_world_groupsum1 elsewhere.
  level: exact
  source:
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: set_all_reduce_fusion_split_indices
  cases:
    default-group:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_all_reduce_fusion_split_indices([20, 35])
        - {call: get_auto_parallel_context("all_reduce_fusion_config"), returns: [20, 35]}
        - call: parallel._auto_parallel_context.auto_parallel_context().get_all_reduce_fusion_split_indices()
          returns: [20, 35]
        - call: parallel._auto_parallel_context.auto_parallel_context().get_all_reduce_fusion_split_indices("nccl_world_groupsum1")
          returns: [20, 35]
    default-group-on-ascend:
      devices: [Ascend]
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_all_reduce_fusion_split_indices([20], "hccl_world_groupsum1")
        - {call: set_context(device_target="Ascend"), warns: any}
        - {call: get_auto_parallel_context("all_reduce_fusion_config"), returns: [20]}
    another-group:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_all_reduce_fusion_split_indices(indices=[20], group="other")
        - call: parallel._auto_parallel_context.auto_parallel_context().get_all_reduce_fusion_split_indices(group="other")
          returns: [20]
        - {call: get_auto_parallel_context("all_reduce_fusion_config"), returns: []}
    bad-indices:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_all_reduce_fusion_split_indices([])
          raises: ValueError
        - call: parallel._auto_parallel_context.auto_parallel_context().set_all_reduce_fusion_split_indices((20, 35))
          raises: TypeError
    group-that-is-no-text:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_all_reduce_fusion_split_indices([20], 1)
          raises: TypeError
        - call: parallel._auto_parallel_context.auto_parallel_context().get_all_reduce_fusion_split_indices(None)
          raises: TypeError
    longest-name:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().get_all_reduce_fusion_split_indices("ggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggg")
          returns: []
        - call: parallel._auto_parallel_context.auto_parallel_context().get_all_reduce_fusion_split_indices("gggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggggg")
          raises: ValueError

- id: edges.hidden-defaults-change-with-the-release
  statement: >-
    Gradient accumulation is sharded by default up to 2.0, and all-reduce fusion is on by default up to 2.3. Pipeline
    segments come with 2.2.
  level: exact
  source: {tag: v2.4.0, file: mindspore/ccsrc/utils/parallel_context.cc, symbol: Reset}
  cases:
    accumulation-shard:
      steps:
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_grad_accumulation_shard(), returns: true, before: "2.1.0"}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_grad_accumulation_shard(), returns: false, since: "2.1.0"}
    fusion:
      steps:
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_reduce_fusion(), returns: true, before: "2.4.0"}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_reduce_fusion(), returns: false, since: "2.4.0"}
    segments:
      steps:
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_pipeline_segments(), raises: AttributeError, before: "2.2.0"}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_pipeline_segments(), returns: 1, since: "2.2.0"}

- id: edges.stand-alone-has-one-device
  statement: Once stand_alone is chosen by name, the private device count is 1 whatever device_num says.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_utils.py, symbol: _get_device_num}
  cases:
    chosen:
      steps:
        - call: set_auto_parallel_context(device_num=4, parallel_mode="stand_alone")
        - {call: parallel._utils._get_device_num(), returns: 1}

- id: parallel-utils.tell-the-mode
  statement: >-
    _is_in_auto_parallel_mode is true in the two modes that shard. From 2.0 on data_parallel and hybrid_parallel have
    such a function too.
  level: exact
  source: &utils {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_utils.py, symbol: _is_in_data_parallel_mode}
  cases:
    data_parallel:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(parallel_mode="data_parallel")
        - {call: parallel._utils._is_in_auto_parallel_mode(), returns: false}
        - {call: parallel._utils._is_in_data_parallel_mode(), returns: true, since: "2.0.0rc1"}
        - {call: parallel._utils._is_in_hybrid_parallel_mode(), returns: false, since: "2.0.0rc1"}
    hybrid_parallel:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(parallel_mode="hybrid_parallel")
        - {call: parallel._utils._is_in_auto_parallel_mode(), returns: false}
        - {call: parallel._utils._is_in_data_parallel_mode(), returns: false, since: "2.0.0rc1"}
        - {call: parallel._utils._is_in_hybrid_parallel_mode(), returns: true, since: "2.0.0rc1"}
    semi_auto_parallel:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(parallel_mode="semi_auto_parallel")
        - {call: parallel._utils._is_in_auto_parallel_mode(), returns: true}
        - {call: parallel._utils._is_in_data_parallel_mode(), returns: false, since: "2.0.0rc1"}
        - {call: parallel._utils._is_in_hybrid_parallel_mode(), returns: false, since: "2.0.0rc1"}
    auto_parallel:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(parallel_mode="auto_parallel")
        - {call: parallel._utils._is_in_auto_parallel_mode(), returns: true}
        - {call: parallel._utils._is_in_data_parallel_mode(), returns: false, since: "2.0.0rc1"}
        - {call: parallel._utils._is_in_hybrid_parallel_mode(), returns: false, since: "2.0.0rc1"}

- id: parallel-utils.read-four-more-settings
  statement: full_batch, pipeline_stages, enable_parallel_optimizer and gradient_accumulation_shard have private readers.
  level: exact
  source: *utils
  cases:
    each:
      steps:
        - call: set_auto_parallel_context(full_batch=True, pipeline_stages=2)
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"gradient_accumulation_shard": True})'
        - {call: parallel._utils._get_full_batch(), returns: true}
        - {call: parallel._utils._get_pipeline_stages(), returns: 2}
        - {call: parallel._utils._get_enable_parallel_optimizer(), returns: false}
        - {call: parallel._utils._get_grad_accumulation_shard(), returns: true}

- id: edges.private-functions-come-with-their-release
  statement: A private function is missing in the release before its own.
  level: exact
  target: null
  source: {tag: v2.1.0, file: mindspore/python/mindspore/parallel}
  cases:
    modes: {before: "2.0.0rc1", steps: [{call: parallel._utils._is_in_data_parallel_mode, missing: true}]}
    memory-weight:
      steps:
        - {call: parallel._cost_model_context._set_rp_matmul_mem_coef, before: "2.1.0", missing: true}
        - {call: parallel._cost_model_context._set_rp_matmul_mem_coef(0.5), since: "2.1.0"}
    folded-pipeline:
      before: "2.2.0"
      steps: [{call: parallel._auto_parallel_context.auto_parallel_context().get_enable_fold_pipeline(), raises: AttributeError}]

- id: edges.arguments-of-private-setters
  statement: A private setter takes its value once. Each argument of set_ops_strategy_json_config must be a text.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: _AutoParallelContext}
  cases:
    twice:
      steps: [{call: 'parallel._auto_parallel_context.auto_parallel_context().set_device_num(2, device_num=2)', raises: TypeError}]
    no-texts:
      since: "2.2.0"
      before: "2.5.0"
      steps:
        - {call: 'parallel._auto_parallel_context.auto_parallel_context().set_ops_strategy_json_config(1, "a.json", "all")', raises: TypeError}
        - {call: 'parallel._auto_parallel_context.auto_parallel_context().set_ops_strategy_json_config("SAVE", 1, "all")', raises: TypeError}
