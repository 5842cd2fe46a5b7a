# AutoParallel, beyond the arguments that schemas/api/wrapper.json states. The job wrap_network makes one, calls the methods that
# it is given, and goes as far as the start of compiling, when the settings reach the auto-parallel context.

- id: wrapper.keeps-its-settings-to-itself
  statement: Making an AutoParallel and calling its methods leaves the auto-parallel context alone.
  since: "2.6.0"
  source: &class {tag: v2.6.0, file: mindspore/python/mindspore/parallel/auto_parallel.py, symbol: AutoParallel}
  env: &eight {RANK_SIZE: "8", RANK_ID: "3"}
  cases:
    before-compiling:
      steps:
        - call: parallel.auto_parallel.AutoParallel(None, "sharding_propagation").pipeline(stages=2)
        - {call: get_auto_parallel_context("pipeline_stages"), returns: 1}
        - {call: get_auto_parallel_context("parallel_mode"), returns: stand_alone}
        - {call: parallel.auto_parallel.AutoParallel(None).get_pipeline_stages(), returns: 1}

- id: wrapper.mode-is-unchecked-in-2.6
  statement: In 2.6 AutoParallel takes any parallel_mode, and treats one that it does not know as semi_auto.
  since: "2.6.0"
  before: "2.7.0"
  source: *class
  erratum: {kind: docs, documented: There are three modes.}
  cases:
    another-name:
      steps:
        - {call: 'parallel.auto_parallel.AutoParallel(None, "data_parallel").get_pipeline_stages()', documented: {raises: ValueError}}

- id: wrapper.mode-reaches-the-context
  statement: >-
    As compiling starts, the launcher's RANK_SIZE and RANK_ID become device_num and global_rank. semi_auto, the default,
    becomes semi_auto_parallel, and a search becomes auto_parallel with that search_mode. One device stays stand_alone.
  since: "2.6.0"
  source: &start {tag: v2.6.0, file: mindspore/python/mindspore/parallel/_utils.py, symbol: _init_auto_parallel_context}
  env: *eight
  cases:
    left-out:
      steps:
        - job: wrap_network()
        - &semi-auto {call: get_auto_parallel_context("parallel_mode"), returns: semi_auto_parallel}
        - {call: get_auto_parallel_context("device_num"), returns: 8}
        - {call: get_auto_parallel_context("global_rank"), returns: 3}
    each-mode:
      steps:
        - job: wrap_network("sharding_propagation")
        - &auto {call: get_auto_parallel_context("parallel_mode"), returns: auto_parallel}
        - {call: get_auto_parallel_context("search_mode"), returns: sharding_propagation}
        - job: wrap_network("recursive_programming")
        - *auto
        - {call: get_auto_parallel_context("search_mode"), returns: recursive_programming}
        - job: wrap_network("semi_auto")
        - *semi-auto
    one-device:
      level: exact
      env: {RANK_SIZE: null, RANK_ID: null}
      steps:
        - job: wrap_network("sharding_propagation")
        - {call: get_auto_parallel_context("parallel_mode"), returns: stand_alone}

- id: wrapper.switches-reach-the-context
  statement: As compiling starts, each switch of AutoParallel sets its key of the auto-parallel context. Unused, it sets the other value.
  since: "2.6.0"
  source: *start
  env: *eight
  cases:
    used:
      steps:
        - job: >-
            wrap_network(no_init_parameters_in_compile={}, enable_fp32_communication={}, print_local_norm={},
            enable_device_local_norm={}, enable_gradients_mean={}, disable_gradient_fp32_sync={}, disable_loss_repeated_mean={})
        - {call: get_auto_parallel_context("init_param_in_compile"), returns: false}
        - {call: get_auto_parallel_context("force_fp32_communication"), returns: true}
        - {call: get_auto_parallel_context("dump_local_norm"), returns: true}
        - {call: get_auto_parallel_context("dump_local_norm_path"), returns: ""}
        - {call: get_auto_parallel_context("dump_device_local_norm"), returns: true}
        - {call: get_auto_parallel_context("gradients_mean"), returns: true}
        - {call: get_auto_parallel_context("gradient_fp32_sync"), returns: false}
        - {call: get_auto_parallel_context("loss_repeated_mean"), returns: false}
    unused:
      steps:
        - prepare: ['set_auto_parallel_context(gradients_mean=True, loss_repeated_mean=False, dump_local_norm=True)']
        - job: wrap_network()
        - {call: get_auto_parallel_context("init_param_in_compile"), returns: true}
        - {call: get_auto_parallel_context("force_fp32_communication"), returns: false}
        - {call: get_auto_parallel_context("dump_local_norm"), returns: false}
        - {call: get_auto_parallel_context("dump_device_local_norm"), returns: false}
        - {call: get_auto_parallel_context("gradients_mean"), returns: false}
        - {call: get_auto_parallel_context("gradient_fp32_sync"), returns: true}
        - {call: get_auto_parallel_context("loss_repeated_mean"), returns: true}
        - {call: get_auto_parallel_context("enable_parallel_optimizer"), returns: false}
        - {call: get_auto_parallel_context("enable_alltoall"), returns: true, level: exact}

- id: wrapper.files-reach-the-context
  statement: As compiling starts, the files that AutoParallel was given become those of the auto-parallel context.
  since: "2.6.0"
  source: *start
  env: *eight
  cases:
    strategies:
      steps:
        - job: >-
            wrap_network(load_param_strategy_file={"file_path": "old.ckpt"}, save_param_strategy_file={"file_path": "new.ckpt"})
        - call: get_auto_parallel_context("strategy_ckpt_config")
          returns: {load_file: old.ckpt, save_file: new.ckpt, only_trainable_params: true}
        - job: wrap_network(disable_strategy_file_only_for_trainable_params={})
        - call: get_auto_parallel_context("strategy_ckpt_config")
          returns: {load_file: "", save_file: "", only_trainable_params: false}
    groups-and-norms:
      steps:
        - job: 'wrap_network(set_group_ckpt_save_file={"file_path": "groups.pb"}, dump_local_norm={"file_path": "norms"})'
        - {call: get_auto_parallel_context("dump_local_norm"), returns: true}
        - {call: get_auto_parallel_context("dump_local_norm_path"), returns: norms}

- id: wrapper.dataset-strategy-reaches-the-context
  statement: The strategy of the data is data_parallel, until dataset_strategy gives another.
  since: "2.6.0"
  source: *start
  env: *eight
  cases:
    in-turn:
      steps:
        - job: 'wrap_network(dataset_strategy={"config": "full_batch"})'
        - {call: get_auto_parallel_context("dataset_strategy"), returns: full_batch}
        - {call: get_auto_parallel_context("full_batch"), returns: true}
        - job: wrap_network()
        - &divided {call: get_auto_parallel_context("dataset_strategy"), returns: data_parallel}
        - job: 'wrap_network(dataset_strategy={"config": "data_parallel"})'
        - *divided
        - job: 'wrap_network(dataset_strategy={"config": ((1, 8), (1, 8))})'
        - {call: get_auto_parallel_context("dataset_strategy"), returns: [[1, 8], [1, 8]]}

- id: wrapper.optimizer-reaches-the-context
  statement: hsdp turns on the parallel optimizer, with a threshold of 64 KB, no limit on the shards and level1 unless it is told otherwise.
  since: "2.6.0"
  source: *start
  env: *eight
  cases:
    left-out:
      steps:
        - job: wrap_network(hsdp={})
        - {call: get_auto_parallel_context("enable_parallel_optimizer"), returns: true}
        - {call: &threshold parallel._auto_parallel_context.auto_parallel_context().get_parallel_optimizer_threshold(), returns: 64, level: exact}
        - {call: &shards parallel._auto_parallel_context.auto_parallel_context().get_optimizer_weight_shard_size(), returns: -1, level: exact}
        - {call: &gradients parallel._auto_parallel_context.auto_parallel_context().get_grad_accumulation_shard(), returns: false, level: exact}
    given:
      steps:
        - job: 'wrap_network(hsdp={"shard_size": 2, "threshold": 128, "optimizer_level": "level2"})'
        - {call: *threshold, returns: 128, level: exact}
        - {call: *shards, returns: 2, level: exact}
        - {call: *gradients, returns: true, level: exact}

- id: wrapper.pipeline-reaches-the-context
  statement: pipeline sets the stages, and with more than one also the broadcast of the result and the schedule.
  since: "2.6.0"
  source: *start
  env: *eight
  cases:
    left-out:
      steps:
        - {job: 'wrap_network(pipeline={})', returns: 1}
        - {job: 'wrap_network(pipeline={"stages": 2})', returns: 2}
        - {call: get_auto_parallel_context("pipeline_stages"), returns: 2}
        - {call: get_auto_parallel_context("pipeline_result_broadcast"), returns: false}
        - {call: get_auto_parallel_context("pipeline_interleave"), returns: false}
        - {call: get_auto_parallel_context("pipeline_scheduler"), returns: 1f1b}
    given:
      steps:
        - job: 'wrap_network(pipeline={"stages": 4, "output_broadcast": True, "interleave": True, "scheduler": "gpipe"})'
          returns: 4
        - {call: get_auto_parallel_context("pipeline_result_broadcast"), returns: true}
        - {call: get_auto_parallel_context("pipeline_interleave"), returns: true}
        - {call: get_auto_parallel_context("pipeline_scheduler"), returns: gpipe}

- id: wrapper.scheduler-needs-interleaving
  statement: pipeline takes another scheduler than 1f1b without interleave, and compiling then raises, if there are several stages.
  since: "2.6.0"
  level: exact
  source: *start
  env: *eight
  cases:
    gpipe:
      steps:
        - call: parallel.auto_parallel.AutoParallel(None).pipeline(2, scheduler="gpipe")
        - job: 'wrap_network(pipeline={"scheduler": "gpipe"})'
        - {job: &gpipe 'wrap_network(pipeline={"stages": 2, "scheduler": "gpipe"})', raises: ValueError, before: "2.7.0"}
        - {job: *gpipe, raises: TypeError, since: "2.7.0"}

- id: wrapper.fusion-is-checked-late
  statement: comm_fusion takes any dict. Its entries are checked and set as compiling starts, as the key comm_fusion has them.
  since: "2.6.0"
  source: *start
  env: *eight
  cases:
    each-kind:
      steps:
        - job: >-
            wrap_network(comm_fusion={"config": {"openstate": True, "allreduce": {"mode": "size", "config": 32},
            "allgather": {"mode": "size", "config": 16}, "reducescatter": {"mode": "size", "config": 8}}})
        - {call: &all-reduce parallel._auto_parallel_context.auto_parallel_context().fusion_threshold_mb(), returns: 32, level: exact}
        - {call: &all-gather parallel._auto_parallel_context.auto_parallel_context().allgather_fusion_threshold_mb(), returns: 16, level: exact}
        - {call: &scatter parallel._auto_parallel_context.auto_parallel_context().reducescatter_fusion_threshold_mb(), returns: 8, level: exact}
        - job: >-
            wrap_network(comm_fusion={"config": {"allreduce": {"mode": "auto", "config": None},
            "allgather": {"mode": "auto", "config": None}, "reducescatter": {"mode": "auto", "config": None}}})
        - {call: *all-reduce, returns: 64, level: exact}
        - {call: *all-gather, returns: 64, level: exact}
        - {call: *scatter, returns: 64, level: exact}
        - job: 'wrap_network(comm_fusion={"config": {"allreduce": {"mode": "index", "config": [20, 35]}}})'
        - {call: get_auto_parallel_context("all_reduce_fusion_config"), returns: [20, 35]}
    turned-off:
      steps:
        - job: 'wrap_network(comm_fusion={"config": {"allreduce": {"mode": "auto", "config": None}}})'
        - {call: &fuses parallel._auto_parallel_context.auto_parallel_context().get_enable_all_reduce_fusion(), returns: true, level: exact}
        - job: 'wrap_network(comm_fusion={"config": {"openstate": False}})'
        - {call: *fuses, returns: false, level: exact}
    bad-entries:
      steps:
        - {call: 'parallel.auto_parallel.AutoParallel(None).comm_fusion({"broadcast": {}})', level: exact}
        - {job: 'wrap_network(comm_fusion={"config": {"broadcast": {}}})', raises: KeyError}
        - {job: 'wrap_network(comm_fusion={"config": {"allreduce": {"mode": "auto"}}})', raises: KeyError}
        - {job: 'wrap_network(comm_fusion={"config": {"allgather": {"mode": "index", "config": [1]}}})', raises: KeyError}
        - {job: 'wrap_network(comm_fusion={"config": {"reducescatter": {"mode": "index", "config": [1]}}})', raises: KeyError}
        - {job: 'wrap_network(comm_fusion={"config": {"allreduce": {"mode": "size", "config": -1}}})', raises: ValueError}

- id: wrapper.speed-up-file-acts-at-once
  statement: transformer_opt sets the entries of the speed-up file at once, on any target. Each is off or 0 until then.
  since: "2.6.0"
  source: {<<: *class, symbol: transformer_opt}
  cases:
    switches:
      files:
        up.json: >-
          {"enable_communication_fusion": true, "grad_computation_allreduce_overlap": true, "computation_allgather_overlap": true,
          "grad_fa_allgather_overlap": true, "allreduce_and_biasadd_swap": true, "enable_allreduce_slice_to_reducescatter": true,
          "enable_interleave_split_concat_branch": true, "enable_interleave_parallel_branch": true,
          "computation_communication_fusion_level": 3, "dataset_broadcast_opt_level": 2}
      steps:
        - call: parallel.auto_parallel.AutoParallel(None).transformer_opt(None)
        - call: parallel.auto_parallel.AutoParallel(None).transformer_opt("")
        - {call: get_context("enable_task_opt"), returns: false}
        - call: &load parallel.auto_parallel.AutoParallel(None).transformer_opt("up.json")
        - {call: get_context("enable_task_opt"), returns: true}
        - {call: get_context("enable_grad_comm_opt"), returns: true}
        - {call: get_context("enable_opt_shard_comm_opt"), returns: true}
        - {call: get_context("recompute_allgather_overlap_fagrad"), returns: true}
        - {call: get_context("bias_add_comm_swap"), returns: true}
        - {call: get_context("enable_allreduce_slice_to_reducescatter"), returns: true}
        - {call: get_context("enable_interleave_split_concat_branch"), returns: true}
        - {call: get_context("enable_interleave_parallel_branch"), returns: true}
        - {call: get_context("compute_communicate_fusion_level"), returns: 3}
        - {call: get_context("dataset_broadcast_opt_level"), returns: 2}
    overlaps:
      files: {up.json: '{"recomputation_communication_overlap": true, "grad_matmul_communication_overlap": true}'}
      steps:
        - call: *load
        - {call: get_context("recompute_comm_overlap"), returns: true, before: "2.7.0"}
        - {call: get_context("matmul_grad_comm_overlap"), returns: true, before: "2.7.0"}
        - {call: get_context("recompute_comm_overlap"), returns: &every {$pattern: "AlltoAll,.*"}, since: "2.7.0"}
        - {call: get_context("matmul_grad_comm_overlap"), returns: *every, since: "2.7.0"}
    some-operators:
      since: "2.7.0"
      files: {up.json: '{"grad_matmul_communication_overlap": "AlltoAll,AlltoAllV"}'}
      steps:
        - call: *load
        - {call: get_context("matmul_grad_comm_overlap"), returns: "AlltoAll,AlltoAllV"}
    refused:
      files: {up.json: '{"enable_communication_fusion": 1}'}
      steps:
        - {call: *load, raises: ValueError}
        - {call: parallel.auto_parallel.AutoParallel(None).transformer_opt("missing.json"), raises: ValueError}

- id: wrapper.runs-its-network
  statement: AutoParallel wraps a cell or a function, and on one device runs it as it is. Several CPUs raise RuntimeError.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/parallel/auto_parallel.py, symbol: AutoParallel}
  cases:
    a-cell: {steps: [{job: run_wrapped("cell"), returns: true}]}
    a-function: {steps: [{job: run_wrapped("function"), returns: true}]}
    several-cpus:
      level: exact
      env: {RANK_SIZE: "8", RANK_ID: "3"}
      steps: [{job: run_wrapped(), raises: RuntimeError}]

- id: wrapper.one-device-initialises-the-weights
  statement: On one device, compiling initialises the weights even after no_init_parameters_in_compile.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/parallel/auto_parallel.py, symbol: no_init_parameters_in_compile}
  erratum: {kind: docs, documented: Compiling then leaves the weights uninitialised.}
  cases:
    one-layer: {steps: [{job: wrapper_initialises_weights(), returns: true, documented: {returns: false}}]}

- id: wrapper.two-arguments-have-no-default
  statement: dataset_strategy and transformer_opt raise TypeError without their argument.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/parallel/auto_parallel.py, symbol: AutoParallel}
  erratum: {kind: docs, documented: 'The arguments default to "data_parallel" and None.'}
  cases:
    dataset_strategy:
      steps: [{call: parallel.auto_parallel.AutoParallel(None).dataset_strategy(), raises: TypeError, documented: {}}]
    transformer_opt:
      steps: [{call: parallel.auto_parallel.AutoParallel(None).transformer_opt(), raises: TypeError, documented: {}}]

- id: wrapper.dataset-strategy-holds-tuples-of-ints
  statement: A tuple given to dataset_strategy raises TypeError if it holds a number or a list, or if a size in it is no int.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/parallel/auto_parallel.py, symbol: dataset_strategy}
  cases:
    items:
      steps:
        - {call: 'parallel.auto_parallel.AutoParallel(None).dataset_strategy((1, 8))', raises: TypeError}
        - {call: 'parallel.auto_parallel.AutoParallel(None).dataset_strategy(((1, 8), [1, 8]))', raises: TypeError}
    sizes:
      steps:
        - {call: 'parallel.auto_parallel.AutoParallel(None).dataset_strategy(((1, 8), (1, 8.0)))', raises: TypeError}
        - {call: 'parallel.auto_parallel.AutoParallel(None).dataset_strategy((("1", 8),))', raises: TypeError}

- id: wrapper.shard-size-is-not-compared
  statement: A shard_size above the number of devices is taken by hsdp, and reaches the auto-parallel context.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/parallel/auto_parallel.py, symbol: hsdp}
  erratum: {kind: docs, documented: It is at most the number of devices.}
  env: {RANK_SIZE: "8", RANK_ID: "3"}
  cases:
    sixteen-of-eight:
      steps:
        - {job: 'wrap_network(hsdp={"shard_size": 16})', documented: {raises: [ValueError, RuntimeError]}}
        - {call: get_auto_parallel_context("optimizer_weight_shard_size"), returns: 16, level: exact}

- id: wrapper.files-get-their-folders
  statement: >-
    As compiling starts, the folder of the groups' file is created. So are those of the operators' strategy files, but only in
    the mode sharding_propagation.
  since: "2.6.0"
  level: exact
  source: {tag: v2.6.0, file: mindspore/python/mindspore/parallel/_utils.py, symbol: _init_auto_parallel_context}
  env: {RANK_SIZE: "8", RANK_ID: "3"}
  cases:
    # A job's files are not watched, so a call that creates a missing folder shows whether it is there.
    groups:
      steps:
        - job: 'wrap_network(set_group_ckpt_save_file={"file_path": "a/groups.pb"})'
        - {call: 'parallel.set_op_strategy_config("SAVE", "<cwd>/a/s.json")', files: {}}
    saving:
      steps:
        - job: 'wrap_network("semi_auto", save_operator_strategy_file={"file_path": "<cwd>/a/s.json"})'
        - {call: 'parallel.set_op_strategy_config("SAVE", "<cwd>/a/s.json")', files: {a: dir 0700}}
        - job: 'wrap_network("recursive_programming", save_operator_strategy_file={"file_path": "<cwd>/b/s.json"})'
        - {call: 'parallel.set_op_strategy_config("SAVE", "<cwd>/b/s.json")', files: {b: dir 0700}}
        - job: 'wrap_network("sharding_propagation", save_operator_strategy_file={"file_path": "<cwd>/c/s.json"})'
        - {call: 'parallel.set_op_strategy_config("SAVE", "<cwd>/c/s.json")', files: {}}
    loading:
      steps:
        - job: 'wrap_network("semi_auto", load_operator_strategy_file={"file_path": "<cwd>/a/s.json"})'
        - {call: 'parallel.set_op_strategy_config("SAVE", "<cwd>/a/s.json")', files: {a: dir 0700}}
        - job: 'wrap_network("recursive_programming", load_operator_strategy_file={"file_path": "<cwd>/b/s.json"})'
        - {call: 'parallel.set_op_strategy_config("SAVE", "<cwd>/b/s.json")', files: {b: dir 0700}}
        - job: 'wrap_network("sharding_propagation", load_operator_strategy_file={"file_path": "<cwd>/c/s.json"})'
        - {call: 'parallel.set_op_strategy_config("SAVE", "<cwd>/c/s.json")', files: {}}

- id: wrapper.speed-up-entries-start-off
  statement: An entry that the file of transformer_opt leaves out is off or 0. An overlap can be turned off again.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/parallel/auto_parallel.py, symbol: transformer_opt}
  cases:
    left-out:
      files: {up.json: "{}"}
      steps:
        - call: parallel.auto_parallel.AutoParallel(None).transformer_opt("./up.json")
        - {call: get_context("enable_task_opt"), returns: false}
        - {call: get_context("enable_grad_comm_opt"), returns: false}
        - {call: get_context("enable_opt_shard_comm_opt"), returns: false}
        - {call: get_context("recompute_allgather_overlap_fagrad"), returns: false}
        - {call: get_context("bias_add_comm_swap"), returns: false}
        - {call: get_context("enable_allreduce_slice_to_reducescatter"), returns: false}
        - {call: get_context("enable_interleave_split_concat_branch"), returns: false}
        - {call: get_context("enable_interleave_parallel_branch"), returns: false}
        - {call: get_context("compute_communicate_fusion_level"), returns: 0}
        - {call: get_context("dataset_broadcast_opt_level"), returns: 0}
        - {call: get_context("recompute_comm_overlap"), returns: false, before: "2.7.0"}
        - {call: get_context("matmul_grad_comm_overlap"), returns: false, before: "2.7.0"}
        - {call: get_context("recompute_comm_overlap"), returns: "", since: "2.7.0"}
        - {call: get_context("matmul_grad_comm_overlap"), returns: "", since: "2.7.0"}
    turned-off:
      since: "2.7.0"
      files: {on.json: '{"grad_matmul_communication_overlap": true}', off.json: '{"grad_matmul_communication_overlap": false}'}
      steps:
        - call: parallel.auto_parallel.AutoParallel(None).transformer_opt("on.json")
        - call: parallel.auto_parallel.AutoParallel(None).transformer_opt("off.json")
        - {call: get_context("matmul_grad_comm_overlap"), returns: ""}

- id: wrapper.speed-up-entries-have-types
  statement: transformer_opt raises ValueError for a number in place of a switch, and for a float in place of a level.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/parallel/auto_parallel.py, symbol: transformer_opt}
  cases:
    allreduce_and_biasadd_swap:
      files: {up.json: '{"allreduce_and_biasadd_swap": 1}'}
      steps: &wrong-type [{call: parallel.auto_parallel.AutoParallel(None).transformer_opt("up.json"), raises: ValueError}]
    computation_allgather_overlap:
      files: {up.json: '{"computation_allgather_overlap": 1}'}
      steps: *wrong-type
    enable_allreduce_slice_to_reducescatter:
      files: {up.json: '{"enable_allreduce_slice_to_reducescatter": 1}'}
      steps: *wrong-type
    enable_communication_fusion:
      files: {up.json: '{"enable_communication_fusion": 1}'}
      steps: *wrong-type
    enable_interleave_parallel_branch:
      files: {up.json: '{"enable_interleave_parallel_branch": 1}'}
      steps: *wrong-type
    enable_interleave_split_concat_branch:
      files: {up.json: '{"enable_interleave_split_concat_branch": 1}'}
      steps: *wrong-type
    grad_computation_allreduce_overlap:
      files: {up.json: '{"grad_computation_allreduce_overlap": 1}'}
      steps: *wrong-type
    grad_fa_allgather_overlap:
      files: {up.json: '{"grad_fa_allgather_overlap": 1}'}
      steps: *wrong-type
    grad_matmul_communication_overlap:
      files: {up.json: '{"grad_matmul_communication_overlap": 1}'}
      steps: *wrong-type
    recomputation_communication_overlap:
      files: {up.json: '{"recomputation_communication_overlap": 1}'}
      steps: *wrong-type
    computation_communication_fusion_level:
      files: {up.json: '{"computation_communication_fusion_level": 1.0}'}
      steps: *wrong-type
    dataset_broadcast_opt_level:
      files: {up.json: '{"dataset_broadcast_opt_level": 1.0}'}
      steps: *wrong-type

- id: wrapper.fusion-needs-a-known-mode
  statement: As compiling starts, a kind of fusion with an unknown mode, or with none, raises KeyError.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/parallel/_utils.py, symbol: _init_auto_parallel_context}
  env: {RANK_SIZE: "8", RANK_ID: "3"}
  cases:
    allreduce:
      steps:
        - {job: 'wrap_network(comm_fusion={"config": {"allreduce": {"mode": "other", "config": 8}}})', raises: KeyError}
        - {job: 'wrap_network(comm_fusion={"config": {"allreduce": {"config": 8}}})', raises: KeyError}
    allgather:
      steps:
        - {job: 'wrap_network(comm_fusion={"config": {"allgather": {"mode": "other", "config": 8}}})', raises: KeyError}
        - {job: 'wrap_network(comm_fusion={"config": {"allgather": {"config": 8}}})', raises: KeyError}
    reducescatter:
      steps:
        - {job: 'wrap_network(comm_fusion={"config": {"reducescatter": {"mode": "other", "config": 8}}})', raises: KeyError}
        - {job: 'wrap_network(comm_fusion={"config": {"reducescatter": {"config": 8}}})', raises: KeyError}

- id: wrapper.pipeline-switches-are-separate
  statement: output_broadcast and interleave each set their own key of the auto-parallel context.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/parallel/_utils.py, symbol: _init_auto_parallel_context}
  env: {RANK_SIZE: "8", RANK_ID: "3"}
  cases:
    only-interleave:
      steps:
        - job: 'wrap_network(pipeline={"stages": 2, "interleave": True})'
        - {call: get_auto_parallel_context("pipeline_interleave"), returns: true}
        - {call: get_auto_parallel_context("pipeline_result_broadcast"), returns: false}

- id: wrapper.stages-are-not-negative
  statement: pipeline raises ValueError for a negative number of stages.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/parallel/auto_parallel.py, symbol: pipeline}
  cases:
    minus-one: {steps: [{call: parallel.auto_parallel.AutoParallel(None).pipeline(stages=-1), raises: ValueError}]}

- id: edges.wrapper-overwrites-earlier-settings
  statement: As compiling starts, what AutoParallel was not told goes back to its own default, whatever the context held.
  since: "2.6.0"
  level: exact
  source: *start
  env: *eight
  cases:
    switches:
      steps:
        - prepare:
            - set_auto_parallel_context(init_param_in_compile=False, force_fp32_communication=True, dump_device_local_norm=True)
            - set_auto_parallel_context(gradient_fp32_sync=False, enable_parallel_optimizer=True, parameter_broadcast=True)
        - job: wrap_network()
        - {call: get_auto_parallel_context("auto_parallel_new_interface"), returns: true}
        - {call: get_auto_parallel_context("init_param_in_compile"), returns: true}
        - {call: get_auto_parallel_context("force_fp32_communication"), returns: false}
        - {call: get_auto_parallel_context("dump_device_local_norm"), returns: false}
        - {call: get_auto_parallel_context("gradient_fp32_sync"), returns: true}
        - {call: get_auto_parallel_context("enable_parallel_optimizer"), returns: false}
        - {call: get_auto_parallel_context("parameter_broadcast"), returns: false}
    files:
      steps:
        - prepare:
            - set_auto_parallel_context(strategy_ckpt_save_file="old.ckpt", dump_local_norm_path="norms")
            - 'set_auto_parallel_context(strategy_ckpt_config={"save_file": "old.ckpt", "only_trainable_params": False})'
        - job: wrap_network()
        - {call: get_auto_parallel_context("dump_local_norm_path"), returns: ""}
        - call: get_auto_parallel_context("strategy_ckpt_config")
          returns: {load_file: "", save_file: "", only_trainable_params: true}
    dataset:
      steps:
        - prepare: ['set_auto_parallel_context(dataset_strategy=((1, 8), (1, 8)))']
        - job: wrap_network()
        - {call: get_auto_parallel_context("dataset_strategy"), returns: data_parallel}
    no-launcher:
      env: {RANK_ID: null}
      steps:
        - prepare: [set_auto_parallel_context(global_rank=2)]
        - job: wrap_network()
        - {call: get_auto_parallel_context("global_rank"), returns: 0}

- id: edges.wrapper-left-without-a-shard-size
  statement: hsdp() without a shard size takes -1, which keeps an earlier size.
  since: "2.6.0"
  level: exact
  source: *start
  env: *eight
  cases:
    shards:
      steps:
        - job: 'wrap_network(hsdp={"shard_size": 2})'
        - job: wrap_network(hsdp={})
        - {call: *shards, returns: 2}
    defaults:
      steps:
        - {job: 'defaults_of("parallel.auto_parallel.AutoParallel.hsdp")', returns: {shard_size: -1, threshold: 64, optimizer_level: level1}}
