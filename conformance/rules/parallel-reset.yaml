# What reset_auto_parallel_context restores, and what it leaves.

- id: parallel-reset.restores-the-defaults
  statement: A reset restores the default of every auto-parallel setting.
  source: {tag: v2.4.0, file: mindspore/ccsrc/utils/parallel_context.cc, symbol: Reset}
  cases:
    devices-and-gradients:
      steps:
        - call: set_auto_parallel_context(device_num=8, global_rank=3, parameter_broadcast=True, enable_alltoall=True)
        - call: set_auto_parallel_context(gradients_mean=True, gradient_fp32_sync=False, loss_repeated_mean=False)
        - {call: set_auto_parallel_context(force_fp32_communication=True), since: "2.3.0"}
        - {call: set_auto_parallel_context(grad_accumulation_step=2), before: "2.1.1"}
        - {call: reset_auto_parallel_context(), returns: null}
        - {call: get_auto_parallel_context("device_num"), returns: 1}
        - {call: get_auto_parallel_context("global_rank"), returns: 0}
        - {call: get_auto_parallel_context("parameter_broadcast"), returns: false}
        - {call: get_auto_parallel_context("enable_alltoall"), returns: false}
        - {call: get_auto_parallel_context("gradients_mean"), returns: false}
        - {call: get_auto_parallel_context("gradient_fp32_sync"), returns: true}
        - {call: get_auto_parallel_context("loss_repeated_mean"), returns: true}
        - {call: get_auto_parallel_context("force_fp32_communication"), returns: false, since: "2.3.0"}
        - {call: get_auto_parallel_context("grad_accumulation_step"), returns: 1, before: "2.1.1"}
    modes:
      steps:
        - call: set_auto_parallel_context(parallel_mode="data_parallel", search_mode="sharding_propagation", full_batch=True)
        - call: reset_auto_parallel_context()
        - {call: get_auto_parallel_context("parallel_mode"), returns: stand_alone}
        - {call: get_auto_parallel_context("search_mode"), returns: dynamic_programming, before: "2.2.0"}
        - {call: get_auto_parallel_context("search_mode"), returns: recursive_programming, since: "2.2.0"}
        - {call: get_auto_parallel_context("full_batch"), returns: false}
        - {call: get_auto_parallel_context("dataset_strategy"), returns: data_parallel}
        - {call: get_auto_parallel_context("full_batch_is_set"), returns: false, since: "2.0.0rc1", level: exact}
    files:
      steps:
        - call: set_auto_parallel_context(strategy_ckpt_load_file="old.ckpt", strategy_ckpt_save_file="new.ckpt")
        - {call: 'set_auto_parallel_context(strategy_ckpt_config={"only_trainable_params": False})', since: "2.0.0rc1"}
        - call: reset_auto_parallel_context()
        - {call: get_auto_parallel_context("strategy_ckpt_load_file"), returns: ""}
        - {call: get_auto_parallel_context("strategy_ckpt_save_file"), returns: ""}
        - call: get_auto_parallel_context("strategy_ckpt_config")["only_trainable_params"]
          returns: true
          since: "2.0.0rc1"
    pipeline:
      steps:
        - call: set_auto_parallel_context(pipeline_stages=2)
        - call: 'set_auto_parallel_context(pipeline_config={"pipeline_interleave": True, "pipeline_scheduler": "gpipe"})'
          since: "2.2.14"
        - {call: set_auto_parallel_context(pipeline_segments=2), since: "2.2.0", level: exact}
        - {call: 'set_auto_parallel_context(pipeline_result_broadcast=True, auto_pipeline=True)', since: "2.3.0"}
        - call: reset_auto_parallel_context()
        - {call: get_auto_parallel_context("pipeline_stages"), returns: 1}
        - {call: get_auto_parallel_context("pipeline_interleave"), returns: false, since: "2.2.14", level: exact}
        - {call: get_auto_parallel_context("pipeline_scheduler"), returns: 1f1b, since: "2.2.14", level: exact}
        - call: parallel._auto_parallel_context.auto_parallel_context().get_pipeline_segments()
          returns: 1
          since: "2.2.0"
          level: exact
        - {call: get_auto_parallel_context("pipeline_result_broadcast"), returns: false, since: "2.3.0"}
        - {call: get_auto_parallel_context("auto_pipeline"), returns: false, since: "2.3.0"}
    optimizer:
      steps:
        - call: set_auto_parallel_context(enable_parallel_optimizer=True)
        - call: reset_auto_parallel_context()
        - {call: get_auto_parallel_context("enable_parallel_optimizer"), returns: false}
    optimizer-details:
      level: exact
      steps:
        - call: set_auto_parallel_context(optimizer_weight_shard_size=4, optimizer_weight_shard_aggregated_save=True)
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"parallel_optimizer_threshold": 32})'
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"gradient_accumulation_shard": False})'
          before: "2.1.0"
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"gradient_accumulation_shard": True})'
          since: "2.1.0"
        - call: reset_auto_parallel_context()
        - {call: get_auto_parallel_context("optimizer_weight_shard_size"), returns: -1}
        - {call: get_auto_parallel_context("optimizer_weight_shard_aggregated_save"), returns: false}
        - call: parallel._auto_parallel_context.auto_parallel_context().get_parallel_optimizer_threshold()
          returns: -1
        - call: parallel._auto_parallel_context.auto_parallel_context().get_grad_accumulation_shard()
          returns: true
          before: "2.1.0"
        - call: parallel._auto_parallel_context.auto_parallel_context().get_grad_accumulation_shard()
          returns: false
          since: "2.1.0"
    dumps:
      since: "2.4.0"
      steps:
        - call: set_auto_parallel_context(dump_local_norm=True)
        - {call: 'set_auto_parallel_context(dump_local_norm_path="norms", dump_device_local_norm=True)', since: "2.5.0"}
        - call: reset_auto_parallel_context()
        - {call: get_auto_parallel_context("dump_local_norm"), returns: false}
        - {call: get_auto_parallel_context("dump_local_norm_path"), returns: "", since: "2.5.0"}
        - {call: get_auto_parallel_context("dump_device_local_norm"), returns: false, since: "2.4.10"}
    undocumented-keys:
      level: exact
      steps:
        - call: set_auto_parallel_context(communi_parallel_mode="no_group_parallel", sharding_propagation=True)
        - call: set_auto_parallel_context(auto_parallel_new_interface=True, init_param_in_compile=False)
          since: "2.6.0"
        - {call: reset_auto_parallel_context(), deprecates: []}
        - {call: get_auto_parallel_context("communi_parallel_mode"), returns: all_group_parallel}
        - {call: get_auto_parallel_context("sharding_propagation"), returns: false}
        - {call: get_auto_parallel_context("auto_parallel_new_interface"), returns: false, since: "2.6.0"}
        - {call: get_auto_parallel_context("init_param_in_compile"), returns: true, since: "2.6.0"}
    fusion:
      level: exact
      steps:
        - call: 'set_auto_parallel_context(all_reduce_fusion_config=[20], comm_fusion={"allreduce": {"mode": "size", "config": 8}})'
        - call: 'set_auto_parallel_context(comm_fusion={"allgather": {"mode": "size", "config": 16}})'
        - call: 'set_auto_parallel_context(comm_fusion={"reducescatter": {"mode": "size", "config": 32}})'
        - {call: 'set_auto_parallel_context(comm_fusion={"openstate": False})', since: "2.0.0rc1", before: "2.4.0"}
        - call: reset_auto_parallel_context()
        - {call: get_auto_parallel_context("all_reduce_fusion_config"), returns: []}
        - call: get_auto_parallel_context("comm_fusion")
          returns: {allreduce: {mode: auto, config: 64}}
          before: "2.0.0rc1"
        - call: get_auto_parallel_context("comm_fusion")
          returns: {openstate: true, allreduce: {mode: auto, config: null}, allgather: {mode: auto, config: null}, reducescatter: {mode: auto, config: null}}
          since: "2.0.0rc1"
        - {call: parallel._auto_parallel_context.auto_parallel_context().fusion_threshold_mb(), returns: 64}
        - {call: parallel._auto_parallel_context.auto_parallel_context().allgather_fusion_threshold_mb(), returns: 64}
        - call: parallel._auto_parallel_context.auto_parallel_context().reducescatter_fusion_threshold_mb()
          returns: 64
        - call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_reduce_fusion()
          returns: true
          before: "2.4.0"
        - call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_gather_fusion()
          returns: true
          before: "2.4.0"
        - call: parallel._auto_parallel_context.auto_parallel_context().get_enable_reduce_scatter_fusion()
          returns: true
          before: "2.4.0"
        - call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_reduce_fusion()
          returns: false
          since: "2.4.0"
        - call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_gather_fusion()
          returns: false
          since: "2.4.0"
        - call: parallel._auto_parallel_context.auto_parallel_context().get_enable_reduce_scatter_fusion()
          returns: false
          since: "2.4.0"
    indices-of-every-group:
      level: exact
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_all_reduce_fusion_split_indices([20], "group")
        - call: reset_auto_parallel_context()
        - call: parallel._auto_parallel_context.auto_parallel_context().get_all_reduce_fusion_split_indices("group")
          returns: []
    what-was-set-is-forgotten:
      level: exact
      steps:
        - call: set_auto_parallel_context(device_num=8, global_rank=3, parameter_broadcast=True)
        - call: reset_auto_parallel_context()
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_device_num_is_set(), returns: false}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_global_rank_is_set(), returns: false}
        - call: parallel._auto_parallel_context.auto_parallel_context().get_parameter_broadcast_is_set()
          returns: false

- id: parallel-reset.leaves-the-rest
  statement: A reset leaves the keys of set_context and the files on disk alone.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: reset_auto_parallel_context}
  cases:
    context:
      steps:
        - call: set_context(mode=0, max_call_depth=5)
        - call: reset_auto_parallel_context()
        - {call: get_context("mode"), returns: 0}
        - {call: get_context("max_call_depth"), returns: 5}
    files:
      files: {a/s.ckpt: old}
      steps:
        - call: set_auto_parallel_context(strategy_ckpt_save_file="a/s.ckpt")
        - call: reset_auto_parallel_context()

- id: parallel-reset.misses-a-tuple-strategy
  statement: >-
    After a tuple, a reset leaves dataset_strategy as an empty list until a name is set. From 2.0 to 2.6, reading it
    in PyNative mode then raises ValueError.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: reset}
  erratum: {kind: bug, documented: 'A reset restores the default, "data_parallel".'}
  cases:
    graph-mode:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(dataset_strategy=((1, 8),))
        - call: reset_auto_parallel_context()
        - {call: get_auto_parallel_context("dataset_strategy"), returns: [], documented: {returns: data_parallel}}
        - call: set_auto_parallel_context(dataset_strategy="data_parallel")
        - {call: get_auto_parallel_context("dataset_strategy"), returns: data_parallel}
    pynative-mode:
      since: "2.0.0rc1"
      before: "2.7.0"
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(dataset_strategy=((1, 8),))
        - call: reset_auto_parallel_context()
        - call: set_context(mode=1)
        - call: get_auto_parallel_context("dataset_strategy")
          raises: ValueError
          documented: {returns: data_parallel}

- id: parallel-reset.fusion-threshold-is-no-key
  statement: fusion_threshold cannot be read or set.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: reset_auto_parallel_context}
  erratum: {kind: docs, documented: A reset sets fusion_threshold to 64.}
  cases:
    read:
      steps:
        - call: reset_auto_parallel_context()
        - {call: get_auto_parallel_context("fusion_threshold"), raises: ValueError, documented: {returns: 64}}
    set:
      level: exact
      steps:
        - {call: set_auto_parallel_context(fusion_threshold=64), raises: ValueError}

- id: parallel-reset.restores-the-old-name
  statement: A reset restores the search mode under its old name too.
  source: {build: "2.7.2", file: mindspore/context.py, symbol: reset_auto_parallel_context}
  cases:
    search-mode:
      steps:
        - prepare: [set_auto_parallel_context(auto_parallel_search_mode="sharding_propagation")]
        - call: reset_auto_parallel_context()
        - {call: get_auto_parallel_context("auto_parallel_search_mode"), returns: dynamic_programming, warns: any, before: "2.2.0"}
        - {call: get_auto_parallel_context("auto_parallel_search_mode"), returns: recursive_programming, warns: any, since: "2.2.0"}
