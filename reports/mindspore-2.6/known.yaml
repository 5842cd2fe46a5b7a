format: 2
profile: "2.6"
level: exact
causes:
  the size of the pool:
    reason: This snapshot starts the CPU's pool with 2 GB after any set_memory. The source of tag v2.6.0 follows init_size, as 2.7.2 does.
    cases:
      jobs.pool-has-its-first-size/given: jobs.pool_gigabytes() returns 2.0
      jobs.pool-is-not-limited-on-the-cpu/below-the-first-size: jobs.pool_gigabytes() returns 2.0
      jobs.pool-comes-in-gigabytes-on-the-cpu/given: jobs.pool_gigabytes(16) returns 2.0
      jobs.pool-comes-in-gigabytes-on-the-cpu/left-out: jobs.pool_gigabytes(16) returns 2.0
      edges.pool-grows-only-when-it-is-full/a-small-result: jobs.pool_gigabytes(16) returns 2.0
  RANK_SIZE:
    reason: This snapshot ignores RANK_SIZE, which tag v2.6.0 reads.
    cases:
      jobs.ranks-come-from-the-variables/in-turn:
      - jobs.rank_and_size() returns [0, 1]
      - jobs.rank_and_size() returns [0, 1]
      - jobs.rank_and_size() returns [0, 1]
      parallel-utils.device-num-follows-the-mode/unset-with-rank-size: parallel._utils._get_device_num() returns 1
      wrapper.mode-reaches-the-context/left-out:
      - get_auto_parallel_context("parallel_mode") returns "stand_alone"
      - get_auto_parallel_context("device_num") returns 1
      - get_auto_parallel_context("global_rank") returns 0
      wrapper.mode-reaches-the-context/each-mode:
      - get_auto_parallel_context("parallel_mode") returns "stand_alone"
      - get_auto_parallel_context("search_mode") returns "recursive_programming"
      - get_auto_parallel_context("parallel_mode") returns "stand_alone"
      - get_auto_parallel_context("parallel_mode") returns "stand_alone"
      wrapper.runs-its-network/several-cpus: jobs.run_wrapped() returns True
      wrapper.files-get-their-folders/saving: parallel.set_op_strategy_config("SAVE", "<cwd>/c/s.json") writes c (dir 0700)
      wrapper.files-get-their-folders/loading: parallel.set_op_strategy_config("SAVE", "<cwd>/c/s.json") writes c (dir 0700)
      parallel-utils.device-num-follows-the-mode/unset-with-rank-size-repeated: parallel._utils._get_device_num() returns 1
      parallel-utils.device-num-follows-the-mode/unset-with-rank-size-after-a-reset: parallel._utils._get_device_num() returns 1
      parallel-utils.device-num-follows-the-mode/unset-with-rank-size-after-a-change: parallel._utils._get_device_num() returns 1
  a shard size of -1:
    reason: This snapshot refuses a shard size of -1, which tag v2.6.0 accepts.
    cases:
      optimizer.shard-size-cannot-return-to-its-default/minus-one: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1}) raises ValueError'
      edges.shard-size-takes-a-float-minus-one/float: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1.0}) raises TypeError'
      set_auto_parallel_context.parallel_optimizer_config.optimizer_weight_shard_size/int--1: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1}) raises ValueError'
      set_auto_parallel_context.parallel_optimizer_config.optimizer_weight_shard_size/repeats-alike:
      - 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1}) raises ValueError'
      - 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1}) raises ValueError'
      optimizer.shard-size-cannot-return-to-its-default/minus-one-repeated:
      - 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1}) raises ValueError'
      - 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1}) raises ValueError'
      optimizer.shard-size-cannot-return-to-its-default/minus-one-after-other-values: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1}) raises ValueError'
      optimizer.shard-size-cannot-return-to-its-default/minus-one-after-a-reset: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1}) raises ValueError'
      optimizer.shard-size-cannot-return-to-its-default/minus-one-among-other-calls: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1}) raises ValueError'
      edges.shard-size-takes-a-float-minus-one/float-repeated:
      - 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1.0}) raises TypeError'
      - 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1.0}) raises TypeError'
      edges.shard-size-takes-a-float-minus-one/float-after-a-reset: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1.0}) raises TypeError'
  a missing warning:
    reason: This snapshot lacks the warning that tag v2.6.0 gives.
    cases:
      optimizer.warns-in-data-parallel-mode/enabled: set_auto_parallel_context(enable_parallel_optimizer=True) gives no warning
      optimizer.warns-in-data-parallel-mode/enabled-repeated:
      - set_auto_parallel_context(enable_parallel_optimizer=True) gives no warning
      - set_auto_parallel_context(enable_parallel_optimizer=True) gives no warning
      optimizer.warns-in-data-parallel-mode/enabled-after-other-values: set_auto_parallel_context(enable_parallel_optimizer=True) gives no warning
      optimizer.warns-in-data-parallel-mode/enabled-among-other-calls: set_auto_parallel_context(enable_parallel_optimizer=True) gives no warning
  a missing method:
    reason: This snapshot lacks AutoParallel.get_pipeline_stages, which tag v2.6.0 has.
    cases:
      wrapper.keeps-its-settings-to-itself/before-compiling: parallel.auto_parallel.AutoParallel(None).get_pipeline_stages() raises AttributeError
      wrapper.mode-is-unchecked-in-2.6/another-name: parallel.auto_parallel.AutoParallel(None, "data_parallel").get_pipeline_stages() raises AttributeError
      parallel.auto_parallel.AutoParallel.get_pipeline_stages/changes-nothing-else: parallel.auto_parallel.AutoParallel(None).get_pipeline_stages() raises AttributeError
      parallel.auto_parallel.AutoParallel.get_pipeline_stages/keeps-the-others: parallel.auto_parallel.AutoParallel(None).get_pipeline_stages() raises AttributeError
      parallel.auto_parallel.AutoParallel.get_pipeline_stages/leaves-the-process-alone: parallel.auto_parallel.AutoParallel(None).get_pipeline_stages() raises AttributeError
      parallel.auto_parallel.AutoParallel.get_pipeline_stages/unknown-key: parallel.auto_parallel.AutoParallel(None).get_pipeline_stages(no_such_key=1) raises AttributeError
      wrapper.keeps-its-settings-to-itself/before-compiling-repeated:
      - parallel.auto_parallel.AutoParallel(None).get_pipeline_stages() raises AttributeError
      - parallel.auto_parallel.AutoParallel(None).get_pipeline_stages() raises AttributeError
      wrapper.keeps-its-settings-to-itself/before-compiling-among-other-calls: parallel.auto_parallel.AutoParallel(None).get_pipeline_stages() raises AttributeError
      wrapper.keeps-its-settings-to-itself/before-compiling-after-a-change: parallel.auto_parallel.AutoParallel(None).get_pipeline_stages() raises AttributeError
      wrapper.mode-is-unchecked-in-2.6/another-name-repeated:
      - parallel.auto_parallel.AutoParallel(None, "data_parallel").get_pipeline_stages() raises AttributeError
      - parallel.auto_parallel.AutoParallel(None, "data_parallel").get_pipeline_stages() raises AttributeError
  all-to-all:
    reason: In this snapshot AutoParallel starts with all-to-all off, and in tag v2.6.0 with it on.
    cases:
      wrapper.switches-reach-the-context/unused: get_auto_parallel_context("enable_alltoall") returns False
