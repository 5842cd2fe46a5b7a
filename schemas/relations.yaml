# How settings bear on one another. relations.schema.json explains the fields.
# `check` reads this file, and cases are derived from it. Each `rule` has the source and the corner cases.

conflicts:
  - id: sharding-in-pynative-mode
    rule: parallel-mode.pynative-refuses-manual-sharding
    before: "2.7.0"
    refused: {key: set_auto_parallel_context.parallel_mode, is: [semi_auto_parallel, hybrid_parallel]}
    while: [{key: set_context.mode, is: [1]}]
    in-words: in PyNative mode
    raises: ValueError
    advice: set mode to 0 (GRAPH_MODE) first

  - id: pynative-mode-after-sharding
    rule: parallel-mode.pynative-refuses-manual-sharding
    before: "2.7.0"
    refused: {key: set_context.mode, is: [1], called: PyNative mode}
    while: [{key: set_auto_parallel_context.parallel_mode, is: [semi_auto_parallel, hybrid_parallel]}]
    in-words: with a sharded parallel_mode
    raises: ValueError
    advice: keep graph mode, or call reset_auto_parallel_context first

  - id: pynative-mode-after-auto-parallel
    rule: parallel-mode.pynative-takes-auto-parallel
    before: "2.0.0rc1"
    refused: {key: set_context.mode, is: [1], called: PyNative mode}
    while: [{key: set_auto_parallel_context.parallel_mode, is: [auto_parallel]}]
    in-words: with a sharded parallel_mode
    raises: ValueError
    advice: keep graph mode, or call reset_auto_parallel_context first

  - id: shapes-in-pynative-mode
    rule: dataset.tuple-needs-graph-mode
    since: "2.0.0rc1"
    before: "2.7.0"
    refused:
      key: set_auto_parallel_context.dataset_strategy
      is-like: ((1, 8),)
      called: a tuple as dataset_strategy
    while: [{key: set_context.mode, is: [1]}]
    in-words: in PyNative mode
    raises: ValueError
    advice: set mode to 0 (GRAPH_MODE) first

  - id: level-with-sharded-gradients
    rule: optimizer.level-follows-the-gradient-flag
    since: "2.6.0"
    refused: {key: set_auto_parallel_context.parallel_optimizer_config.optimizer_level, is: [level1, level3]}
    while:
      - {key: set_auto_parallel_context.parallel_optimizer_config.optimizer_level, is: [level2]}
      - {key: set_auto_parallel_context.parallel_optimizer_config.gradient_accumulation_shard, is: [true]}
    in-words: while gradient_accumulation_shard is on
    raises: ValueError
    advice: call reset_auto_parallel_context first

  - id: groups-with-capture
    rule: launch-capture.excludes-the-group
    since: "2.7.0"
    refused: {key: runtime.set_kernel_launch_group}
    while: [{key: runtime.set_kernel_launch_capture.enable_capture_graph, is: [true]}]
    in-words: while runtime.set_kernel_launch_capture is on
    raises: RuntimeError
    advice: keep one of the two

  - id: capture-after-groups
    rule: launch-capture.is-refused-after-the-group
    since: "2.7.0"
    refused: {key: runtime.set_kernel_launch_capture}
    while: [{key: runtime.set_kernel_launch_group}]
    in-words: after runtime.set_kernel_launch_group
    raises: RuntimeError
    advice: keep one of the two

multiples:
  - id: groups-per-thread
    rule: launch-group.threads-divide-the-groups
    function: runtime.set_kernel_launch_group
    multiple: kernel_group_num
    of: thread_num
    if-left-out: {thread_num: 2, kernel_group_num: 8}

skips:
  - id: skipped-in-graph-mode
    rule: mempool.skipped-in-graph-mode
    before: "2.7.0"
    key: set_context.mempool_block_size
    when:
      - {key: set_context.mode, is: [0]}
      - {key: set_context.jit_config.jit_level, is-not: [O0, O1]}

  - id: skipped-at-O2
    rule: mempool.skipped-at-O2
    since: "2.7.0"
    key: set_context.mempool_block_size
    when: [{key: set_context.jit_config.jit_level, is: [O2]}]

unchecked:
  - id: unchecked-when-closed
    rule: fusion.each-kind-has-a-switch
    since: "2.0.0rc1"
    before: "2.4.0"
    entries: [allreduce, allgather, reducescatter]
    after: {key: set_auto_parallel_context.comm_fusion.openstate, is: [false]}

other-target:
  - id: skipped-after-the-type
    rule: device-context.wrong-target-is-skipped
    checks-types: true
    functions:
      - device_context.ascend.op_debug.execute_timeout
      - device_context.ascend.op_precision.op_precision_mode
      - device_context.gpu.op_precision.matmul_allow_tf32
      - device_context.gpu.op_precision.conv_allow_tf32

  - id: skipped-unseen
    rule: device-context.wrong-target-is-skipped
    checks-types: false
    functions:
      - device_context.ascend.op_debug.debug_option
      - device_context.ascend.op_precision.precision_mode
      - device_context.ascend.op_precision.matmul_allow_hf32
      - device_context.ascend.op_precision.conv_allow_hf32
      - device_context.ascend.op_tuning.op_compile
      - device_context.ascend.op_tuning.aoe_tune_mode
      - device_context.ascend.op_tuning.aoe_job_type
      - device_context.ascend.op_tuning.aclnn_cache
      - device_context.gpu.op_tuning.conv_fprop_algo
      - device_context.gpu.op_tuning.conv_wgrad_algo
      - device_context.gpu.op_tuning.conv_dgrad_algo

outranks:
  - id: outranked-by-set_device
    rule: device.outranks-the-target-key
    since: "2.5.0"
    before: "2.9.0"
    winner: {key: set_device.device_target, is: [GPU]}
    loser: {key: set_context.device_target, is: [CPU]}
    needs: {devices: [GPU], hooks: [device-functions]}
