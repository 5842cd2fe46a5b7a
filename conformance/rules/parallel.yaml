# Calls of set_auto_parallel_context and its getter: order, errors, aliases and bounds.

- id: parallel.several-keys
  statement: One call can set several keys, and leaves the others alone.
  source: &set
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: _set_auto_parallel_context
  cases:
    data-parallel-training:
      steps:
        - call: set_auto_parallel_context(parallel_mode="data_parallel", device_num=8, gradients_mean=True)
        - call: set_auto_parallel_context(global_rank=3)
        - {call: get_auto_parallel_context("parallel_mode"), returns: data_parallel}
        - {call: get_auto_parallel_context("device_num"), returns: 8}
        - {call: get_auto_parallel_context("gradients_mean"), returns: true}
        - {call: get_auto_parallel_context("global_rank"), returns: 3}
    none-at-all:
      steps:
        - call: set_auto_parallel_context(device_num=8)
        - {call: set_auto_parallel_context(), returns: null, deprecates: []}
        - {call: get_auto_parallel_context("device_num"), returns: 8, deprecates: []}

- id: parallel.types-are-checked-first
  statement: >-
    The outer types of most keys are checked before anything is stored. A few keys, and any None, are checked only
    when their turn comes.
  level: exact
  source: *set
  cases:
    early:
      steps:
        - {call: 'set_auto_parallel_context(enable_alltoall=True, device_num="1")', raises: TypeError}
        - {call: 'set_auto_parallel_context(device_num=8, global_rank="1")', raises: TypeError}
        - {call: 'set_auto_parallel_context(device_num=8, gradients_mean=1)', raises: TypeError}
        - {call: 'set_auto_parallel_context(device_num=8, gradient_fp32_sync=1)', raises: TypeError}
        - {call: 'set_auto_parallel_context(device_num=8, loss_repeated_mean=1)', raises: TypeError}
        - {call: 'set_auto_parallel_context(device_num=8, parallel_mode=1)', raises: TypeError}
        - {call: 'set_auto_parallel_context(device_num=8, search_mode=1)', raises: TypeError}
        - call: set_auto_parallel_context(device_num=8, auto_parallel_search_mode=1)
          raises: TypeError
          deprecates: []
        - {call: 'set_auto_parallel_context(device_num=8, sharding_propagation=1)', raises: TypeError, deprecates: []}
        - {call: 'set_auto_parallel_context(device_num=8, parameter_broadcast=1)', raises: TypeError}
        - {call: 'set_auto_parallel_context(device_num=8, strategy_ckpt_load_file=1)', raises: TypeError}
        - {call: 'set_auto_parallel_context(device_num=8, strategy_ckpt_save_file=1)', raises: TypeError}
        - {call: 'set_auto_parallel_context(device_num=8, strategy_ckpt_config=1)', raises: TypeError, since: "2.0.0rc1"}
        - {call: 'set_auto_parallel_context(device_num=8, group_ckpt_save_file=1)', raises: TypeError}
        - {call: 'set_auto_parallel_context(device_num=8, full_batch=1)', raises: TypeError}
        - {call: 'set_auto_parallel_context(device_num=8, enable_parallel_optimizer=1)', raises: TypeError}
        - {call: 'set_auto_parallel_context(device_num=8, parallel_optimizer_config=1)', raises: TypeError}
        - {call: 'set_auto_parallel_context(device_num=8, optimizer_weight_shard_size="1")', raises: TypeError}
        - {call: 'set_auto_parallel_context(device_num=8, optimizer_weight_shard_aggregated_save=1)', raises: TypeError}
        - {call: 'set_auto_parallel_context(device_num=8, force_fp32_communication=1)', raises: TypeError, since: "2.3.0"}
        - {call: 'set_auto_parallel_context(device_num=8, enable_alltoall=1)', raises: TypeError}
        - {call: 'set_auto_parallel_context(device_num=8, communi_parallel_mode=1)', raises: TypeError}
        - {call: 'set_auto_parallel_context(device_num=8, all_reduce_fusion_config=1)', raises: TypeError}
        - {call: 'set_auto_parallel_context(device_num=8, comm_fusion=1)', raises: TypeError}
        - {call: 'set_auto_parallel_context(device_num=8, pipeline_stages="1")', raises: TypeError}
        - {call: 'set_auto_parallel_context(device_num=8, pipeline_segments="1")', raises: TypeError, since: "2.2.0"}
        - {call: 'set_auto_parallel_context(device_num=8, pipeline_config=1)', raises: TypeError, since: "2.2.14"}
        - call: set_auto_parallel_context(device_num=8, pipeline_result_broadcast=1)
          raises: TypeError
          since: "2.3.0"
        - {call: 'set_auto_parallel_context(device_num=8, grad_accumulation_step="1")', raises: TypeError}
        - {call: get_auto_parallel_context("device_num"), returns: 1}
        - {call: get_auto_parallel_context("enable_alltoall"), returns: false}
    late:
      steps:
        - {call: 'set_auto_parallel_context(device_num=2, dataset_strategy=1)', raises: TypeError}
        - {call: get_auto_parallel_context("device_num"), returns: 2}
        - {call: 'set_auto_parallel_context(device_num=3, auto_pipeline=1)', raises: TypeError, since: "2.3.0"}
        - {call: get_auto_parallel_context("device_num"), returns: 3, since: "2.3.0"}
        - {call: 'set_auto_parallel_context(device_num=4, dump_local_norm="1")', raises: TypeError, since: "2.4.0"}
        - {call: get_auto_parallel_context("device_num"), returns: 4, since: "2.4.0"}
        - {call: 'set_auto_parallel_context(device_num=5, dump_local_norm_path=1)', raises: TypeError, since: "2.5.0"}
        - {call: get_auto_parallel_context("device_num"), returns: 5, since: "2.5.0"}
        - {call: 'set_auto_parallel_context(device_num=6, dump_device_local_norm="1")', raises: TypeError, since: "2.4.10"}
        - {call: get_auto_parallel_context("device_num"), returns: 6, since: "2.4.10"}
        - call: set_auto_parallel_context(device_num=7, auto_parallel_new_interface="1")
          raises: TypeError
          since: "2.6.0"
        - {call: get_auto_parallel_context("device_num"), returns: 7, since: "2.6.0"}
        - {call: 'set_auto_parallel_context(device_num=8, init_param_in_compile="1")', raises: TypeError, since: "2.6.0"}
        - {call: get_auto_parallel_context("device_num"), returns: 8, since: "2.6.0"}
    none-is-late:
      steps:
        - {call: 'set_auto_parallel_context(device_num=8, global_rank=None)', raises: TypeError}
        - {call: get_auto_parallel_context("device_num"), returns: 8}
    a-bool-for-an-int-is-late:
      steps:
        - {call: 'set_auto_parallel_context(device_num=8, pipeline_stages=True)', raises: TypeError}
        - {call: get_auto_parallel_context("device_num"), returns: 8}
    before-an-unknown-key:
      steps:
        - {call: 'set_auto_parallel_context(no_such_key=1, device_num="1")', raises: TypeError}
    a-key-of-a-later-release-has-no-type:
      before: "2.3.0"
      steps:
        - {call: set_auto_parallel_context(force_fp32_communication=1), raises: ValueError}

- id: parallel.no-rollback
  statement: Keys apply in the order of the call. The first error stops it, and the keys before it stay set.
  level: exact
  source: *set
  cases:
    bad-value:
      steps:
        - {call: 'set_auto_parallel_context(device_num=8, global_rank=-1, gradients_mean=True)', raises: ValueError}
        - {call: get_auto_parallel_context("device_num"), returns: 8}
        - {call: get_auto_parallel_context("gradients_mean"), returns: false}
    unknown-key:
      steps:
        - {call: 'set_auto_parallel_context(device_num=8, no_such_key=1, gradients_mean=True)', raises: ValueError}
        - {call: get_auto_parallel_context("device_num"), returns: 8}
        - {call: get_auto_parallel_context("gradients_mean"), returns: false}
    the-refused-key-keeps-its-value:
      steps:
        - call: set_auto_parallel_context(device_num=8)
        - {call: set_auto_parallel_context(device_num=0), raises: ValueError}
        - {call: get_auto_parallel_context("device_num"), returns: 8}
    an-ignored-value-does-not-stop-the-call:
      steps:
        - call: set_auto_parallel_context(optimizer_weight_shard_size=1, device_num=8)
          warns: [optimizer_weight_shard_size]
        - {call: get_auto_parallel_context("device_num"), returns: 8}

- id: parallel.one-way-keys
  statement: Some keys can be set and not read, and others read and not set. The wrong direction raises ValueError.
  level: exact
  source:
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: _get_auto_parallel_context
  cases:
    set-only:
      steps:
        - {call: get_auto_parallel_context("group_ckpt_save_file"), raises: ValueError}
        - {call: get_auto_parallel_context("parallel_optimizer_config"), raises: ValueError}
        - {call: get_auto_parallel_context("pipeline_config"), raises: ValueError}
        - {call: get_auto_parallel_context("pipeline_segments"), raises: ValueError}
    read-only:
      steps:
        - {call: set_auto_parallel_context(full_batch_is_set=True), raises: ValueError}
        - {call: set_auto_parallel_context(pipeline_interleave=True), raises: ValueError}
        - {call: set_auto_parallel_context(pipeline_scheduler="1f1b"), raises: ValueError}
    nested-names:
      steps:
        - {call: get_auto_parallel_context("gradient_accumulation_shard"), raises: ValueError}
        - {call: get_auto_parallel_context("parallel_optimizer_threshold"), raises: ValueError}
        - {call: get_auto_parallel_context("optimizer_level"), raises: ValueError}
        - {call: get_auto_parallel_context("only_trainable_params"), raises: ValueError}
        - {call: get_auto_parallel_context("openstate"), raises: ValueError}
    no-key:
      steps:
        - {call: get_auto_parallel_context(), raises: TypeError}

- id: parallel.state-is-shared
  statement: The settings belong to the process. They are the same in every thread and on every target.
  level: exact
  source: *set
  cases:
    threads:
      steps:
        - {call: set_auto_parallel_context(device_num=8), thread: true}
        - {call: get_auto_parallel_context("device_num"), returns: 8}
    targets:
      devices: [GPU]
      steps:
        - call: set_auto_parallel_context(device_num=8)
        - {call: set_context(device_target="GPU"), warns: any}
        - {call: get_auto_parallel_context("device_num"), returns: 8}

- id: parallel.counts-are-not-compared
  statement: global_rank and pipeline_stages may exceed device_num when they are set.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: set_global_rank}
  cases:
    above-device-num:
      steps:
        - call: set_auto_parallel_context(device_num=2, global_rank=5, pipeline_stages=3)
        - {call: get_auto_parallel_context("global_rank"), returns: 5}
        - {call: get_auto_parallel_context("pipeline_stages"), returns: 3}

- id: parallel.device-num-has-no-upper-bound
  statement: From 2.2.14 on, a device_num above 4096 is stored.
  since: "2.2.14"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: set_device_num}
  erratum: {kind: docs, documented: device_num is from 1 to 4096.}
  cases:
    one-too-many:
      steps:
        - {call: set_auto_parallel_context(device_num=4097), documented: {raises: ValueError}}
        - {call: get_auto_parallel_context("device_num"), returns: 4097, documented: {returns: 1}}

- id: parallel.none-turns-a-flag-off
  statement: Four flags take None for False, whatever they held.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: set_gradients_mean}
  cases:
    after-true:
      steps:
        - call: set_auto_parallel_context(gradients_mean=True, parameter_broadcast=True, full_batch=True)
        - call: set_auto_parallel_context(gradients_mean=None, parameter_broadcast=None, full_batch=None)
        - call: set_auto_parallel_context(gradient_fp32_sync=None)
        - {call: get_auto_parallel_context("gradients_mean"), returns: false}
        - {call: get_auto_parallel_context("parameter_broadcast"), returns: false}
        - {call: get_auto_parallel_context("full_batch"), returns: false}
        - {call: get_auto_parallel_context("gradient_fp32_sync"), returns: false}

- id: search-mode.has-an-old-name
  statement: >-
    auto_parallel_search_mode and search_mode are one setting. The old name logs a deprecation notice when it is
    set, even to a bad value, and when it is read.
  source:
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: set_auto_parallel_search_mode
  cases:
    old-to-new:
      steps:
        - call: set_auto_parallel_context(auto_parallel_search_mode="sharding_propagation")
        - {call: get_auto_parallel_context("search_mode"), returns: sharding_propagation}
    new-to-old:
      steps:
        - call: set_auto_parallel_context(search_mode="sharding_propagation")
        - {call: get_auto_parallel_context("auto_parallel_search_mode"), returns: sharding_propagation}
    the-later-name-wins:
      level: exact
      steps:
        - call: set_auto_parallel_context(auto_parallel_search_mode="recursive_programming", search_mode="sharding_propagation")
        - {call: get_auto_parallel_context("search_mode"), returns: sharding_propagation}
    notice-on-reading:
      level: exact
      steps:
        - call: get_auto_parallel_context("auto_parallel_search_mode")
          deprecates: [auto_parallel_search_mode, search_mode]
        - {call: get_auto_parallel_context("search_mode"), deprecates: []}
    notice-on-a-bad-value:
      level: exact
      steps:
        - call: set_auto_parallel_context(auto_parallel_search_mode="no_such_value")
          raises: ValueError
          deprecates: [auto_parallel_search_mode]

- id: search-mode.old-switch-is-separate
  statement: >-
    The sharding_propagation switch and search_mode leave each other alone. Only setting the switch logs a notice.
  level: exact
  source:
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: set_sharding_propagation
  cases:
    switch:
      steps:
        - call: set_auto_parallel_context(search_mode="recursive_programming", sharding_propagation=True)
        - {call: get_auto_parallel_context("search_mode"), returns: recursive_programming}
    mode:
      steps:
        - call: set_auto_parallel_context(search_mode="sharding_propagation")
        - {call: get_auto_parallel_context("sharding_propagation"), returns: false, deprecates: []}
    notice-on-none:
      steps:
        - call: set_auto_parallel_context(sharding_propagation=None)
          raises: TypeError
          deprecates: [sharding_propagation]

- id: edges.counts-end-at-64-bits
  statement: A negative count raises ValueError while it fits into 64 bits, and TypeError below that.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/_checkparam.py, symbol: _check_number}
  cases:
    threshold:
      steps:
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"parallel_optimizer_threshold": -9223372036854775808})'
          raises: ValueError
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"parallel_optimizer_threshold": -9223372036854775809})'
          raises: TypeError

- id: parallel.documented-calls-work
  statement: The combinations of keys that the docs show are accepted and stored.
  source: {build: "2.7.2", file: mindspore/context.py, symbol: set_auto_parallel_context}
  cases:
    mode-and-search:
      steps:
        - prepare: [set_context(mode=0)]
        - call: set_auto_parallel_context(parallel_mode="auto_parallel", search_mode="sharding_propagation")
        - {call: get_auto_parallel_context("parallel_mode"), returns: auto_parallel}
        - {call: get_auto_parallel_context("search_mode"), returns: sharding_propagation}
    stages-and-broadcast:
      since: "2.4.0"
      steps:
        - call: set_auto_parallel_context(pipeline_stages=2, pipeline_result_broadcast=True)
        - {call: get_auto_parallel_context("pipeline_stages"), returns: 2}
        - {call: get_auto_parallel_context("pipeline_result_broadcast"), returns: true}
    optimizer:
      steps:
        - call: >-
            set_auto_parallel_context(parallel_optimizer_config={"gradient_accumulation_shard": True,
            "parallel_optimizer_threshold": 24}, enable_parallel_optimizer=True)
        - {call: get_auto_parallel_context("enable_parallel_optimizer"), returns: true}
    optimizer-with-a-shard-size:
      since: "2.2.14"
      steps:
        - call: >-
            set_auto_parallel_context(parallel_optimizer_config={"gradient_accumulation_shard": True,
            "parallel_optimizer_threshold": 24, "optimizer_weight_shard_size": 2}, enable_parallel_optimizer=True)
        - {call: get_auto_parallel_context("enable_parallel_optimizer"), returns: true}
        - {call: get_auto_parallel_context("optimizer_weight_shard_size"), returns: 2}
    two-kinds-of-fusion:
      steps:
        - call: >-
            set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "size", "config": 32},
            "allgather": {"mode": "size", "config": 32}})
        - {call: 'get_auto_parallel_context("comm_fusion")["allreduce"]', returns: {mode: size, config: 32}}
        - {call: 'get_auto_parallel_context("comm_fusion")["allgather"]', returns: {mode: size, config: 32}, since: "2.0.0"}

- id: parallel.keys-go-with-their-modes
  statement: The common keys are accepted in the mode data_parallel, and the others in auto_parallel.
  source: {build: "2.7.2", file: mindspore/context.py, symbol: set_auto_parallel_context}
  cases:
    common:
      steps:
        - call: set_auto_parallel_context(parallel_mode="data_parallel", device_num=8, global_rank=1, gradients_mean=True)
        - call: set_auto_parallel_context(all_reduce_fusion_config=[20], enable_parallel_optimizer=False, enable_alltoall=True)
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"parallel_optimizer_threshold": 24})'
        - call: 'set_auto_parallel_context(pipeline_config={"pipeline_interleave": True, "pipeline_scheduler": "gpipe"})'
          since: "2.2.14"
        - {call: set_auto_parallel_context(force_fp32_communication=True), since: "2.4.0"}
    automatic:
      steps:
        - prepare: [set_context(mode=0), set_auto_parallel_context(parallel_mode="auto_parallel")]
        - call: set_auto_parallel_context(gradient_fp32_sync=False, loss_repeated_mean=False, parameter_broadcast=True)
        - call: set_auto_parallel_context(search_mode="recursive_programming", dataset_strategy="full_batch")
        - call: set_auto_parallel_context(strategy_ckpt_load_file="old.ckpt", strategy_ckpt_save_file="new.ckpt")
        - call: set_auto_parallel_context(pipeline_stages=2, comm_fusion={}, group_ckpt_save_file="groups.pb")
        - {call: set_auto_parallel_context(auto_parallel_search_mode="recursive_programming"), warns: any}
        - {call: set_auto_parallel_context(grad_accumulation_step=2), before: "2.1.0"}
        - {call: 'set_auto_parallel_context(strategy_ckpt_config={"load_file": "old.ckpt"})', since: "2.0.0"}
        - call: set_auto_parallel_context(pipeline_result_broadcast=True, auto_pipeline=True, dump_local_norm=True)
          since: "2.4.0"
        - {call: set_auto_parallel_context(dump_device_local_norm=True), since: "2.4.10"}
        - {call: set_auto_parallel_context(dump_local_norm_path="norms"), since: "2.6.0"}
