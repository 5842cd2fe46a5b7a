format: 1
profile: "2.6"
level: exact
deviations:
  edges.shard-size-takes-a-float-minus-one/float:
    instead:
    - 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1.0}) raises TypeError'
    reason: This snapshot refuses a shard size of -1, which tag v2.6.0 accepts.
  optimizer.shard-size-cannot-return-to-its-default/minus-one:
    instead:
    - 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1}) raises ValueError'
    reason: This snapshot refuses a shard size of -1, which tag v2.6.0 accepts.
  optimizer.warns-in-data-parallel-mode/enabled:
    instead:
    - set_auto_parallel_context(enable_parallel_optimizer=True) gives no warning
    reason: This snapshot lacks the warning that tag v2.6.0 gives.
  parallel-utils.device-num-follows-the-mode/unset-with-rank-size:
    instead:
    - parallel._utils._get_device_num() returns 1
    reason: This snapshot ignores RANK_SIZE, which tag v2.6.0 reads.
  set_auto_parallel_context.parallel_optimizer_config.optimizer_weight_shard_size/int--1:
    instead:
    - 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1}) raises ValueError'
    reason: This snapshot refuses a shard size of -1, which tag v2.6.0 accepts.
