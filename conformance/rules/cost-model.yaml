# The algorithm parameters and the cost model, which steer the search for a parallel strategy.

- id: algo.reset-restores-each-key
  statement: >-
    reset_algo_parameters gives each of the six keys its default, which for fully_use_devices is True up to 2.3.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/algo_parameter_config.py, symbol: reset_algo_parameters}
  cases:
    every-key:
      steps:
        - {call: set_algo_parameters(fully_use_devices=False), before: "2.4.0"}
        - {call: set_algo_parameters(fully_use_devices=True), since: "2.4.0"}
        - call: set_algo_parameters(elementwise_op_strategy_follow=True, enable_algo_approxi=True, algo_approxi_epsilon=0.5)
        - call: set_algo_parameters(tensor_slice_align_enable=True, tensor_slice_align_size=32)
        - {call: reset_algo_parameters(), returns: null}
        - {call: get_algo_parameters("fully_use_devices"), returns: true, before: "2.4.0"}
        - {call: get_algo_parameters("fully_use_devices"), returns: false, since: "2.4.0"}
        - {call: get_algo_parameters("elementwise_op_strategy_follow"), returns: false}
        - {call: get_algo_parameters("enable_algo_approxi"), returns: false}
        - {call: get_algo_parameters("algo_approxi_epsilon"), returns: 0.10000000149011612, level: exact}
        - {call: get_algo_parameters("tensor_slice_align_enable"), returns: false}
        - {call: get_algo_parameters("tensor_slice_align_size"), returns: 16}

- id: algo.default-epsilon-is-single-precision
  statement: algo_approxi_epsilon starts as the float32 nearest to 0.1. A value that is set keeps its precision.
  source: {tag: v2.4.0, file: mindspore/ccsrc/frontend/parallel/costmodel_context.h, symbol: DEFAULT_DP_ALGO_APPROX_EPSILON}
  erratum: {kind: docs, documented: algo_approxi_epsilon defaults to 0.1.}
  cases:
    default:
      steps:
        - {call: get_algo_parameters("algo_approxi_epsilon"), returns: 0.10000000149011612, documented: {returns: 0.1}}
        - call: set_algo_parameters(algo_approxi_epsilon=0.1)
        - {call: get_algo_parameters("algo_approxi_epsilon"), returns: 0.1}

- id: algo.calls-apply-in-order
  statement: Types are checked before anything is stored. Then keys apply in the call's order until the first error.
  source: &algo {tag: v2.4.0, file: mindspore/python/mindspore/parallel/algo_parameter_config.py, symbol: set_algo_parameters}
  cases:
    several-keys:
      steps:
        - {call: 'set_algo_parameters(enable_algo_approxi=True, tensor_slice_align_size=32)', returns: null}
        - call: set_algo_parameters()
        - {call: get_algo_parameters("enable_algo_approxi"), returns: true}
        - {call: get_algo_parameters("tensor_slice_align_size"), returns: 32}
        - {call: get_algo_parameters("tensor_slice_align_enable"), returns: false}
        - {call: get_algo_parameters("elementwise_op_strategy_follow"), returns: false}
    wrong-type:
      level: exact
      steps:
        - {call: 'set_algo_parameters(tensor_slice_align_size=32, fully_use_devices=1)', raises: TypeError}
        - {call: 'set_algo_parameters(tensor_slice_align_size=32, algo_approxi_epsilon=1)', raises: TypeError}
        - {call: get_algo_parameters("tensor_slice_align_size"), returns: 16}
    unknown-key:
      level: exact
      steps:
        - {call: 'set_algo_parameters(tensor_slice_align_size=32, no_such_key=1, enable_algo_approxi=True)', raises: ValueError}
        - {call: get_algo_parameters("tensor_slice_align_size"), returns: 32}
        - {call: get_algo_parameters("enable_algo_approxi"), returns: false}
    none-fails-in-its-turn:
      level: exact
      steps:
        - {call: 'set_algo_parameters(enable_algo_approxi=True, tensor_slice_align_size=None)', raises: TypeError}
        - {call: get_algo_parameters("enable_algo_approxi"), returns: true}

- id: algo.is-also-in-the-parallel-package
  statement: The three functions are the same in the parallel package as at the top level.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/__init__.py}
  cases:
    one-state:
      steps:
        - call: parallel.set_algo_parameters(tensor_slice_align_size=32)
        - {call: get_algo_parameters("tensor_slice_align_size"), returns: 32}
        - call: parallel.reset_algo_parameters()
        - {call: parallel.get_algo_parameters(attr_key="tensor_slice_align_size"), returns: 16}

- id: algo.unknown-key-is-not-read
  statement: get_algo_parameters raises ValueError for any key but its six, and TypeError for one that cannot be hashed.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/algo_parameter_config.py, symbol: get_algo_parameters}
  cases:
    key-of-the-cost-model:
      steps:
        - {call: get_algo_parameters("run_phase"), raises: ValueError}
        - {call: set_algo_parameters(run_phase=0), raises: ValueError}
    not-text:
      level: exact
      steps:
        - {call: get_algo_parameters(None), raises: ValueError}
        - {call: 'get_algo_parameters(["fully_use_devices"])', raises: TypeError}

- id: cost-model.reset-restores-each-key
  statement: reset_cost_model_context gives each key its default, and undoes _set_multi_subgraphs.
  source: &reset {tag: v2.4.0, file: mindspore/ccsrc/frontend/parallel/costmodel_context.cc, symbol: ResetCostModel}
  cases:
    the-phase:
      steps:
        - call: parallel._cost_model_context.set_cost_model_context(run_phase=1)
        - {call: parallel._cost_model_context.reset_cost_model_context(), returns: null}
        - {call: parallel._cost_model_context.get_cost_model_context("run_phase"), returns: 0}
    every-key:
      level: exact
      steps:
        - call: >-
            parallel._cost_model_context.set_cost_model_context(
            device_memory_capacity=1.5, costmodel_alpha=2.5, costmodel_beta=3.5, costmodel_gamma=0.5,
            costmodel_communi_threshold=4.5, costmodel_communi_const=5.5, costmodel_communi_bias=6.5,
            run_phase=1, costmodel_allreduce_fusion_algorithm=2, costmodel_allreduce_fusion_times=3,
            costmodel_allreduce_fusion_tail_percent=0.2, costmodel_allreduce_fusion_tail_time=0.3,
            costmodel_allreduce_fusion_allreduce_inherent_time=0.4, costmodel_allreduce_fusion_allreduce_bandwidth=0.6,
            costmodel_allreduce_fusion_computation_time_parameter=0.7)
        - call: parallel._cost_model_context.reset_cost_model_context()
        - {call: parallel._cost_model_context.get_cost_model_context("device_memory_capacity"), returns: 17179869184.0}
        - {call: parallel._cost_model_context.get_cost_model_context("costmodel_alpha"), returns: 1.0}
        - {call: parallel._cost_model_context.get_cost_model_context("costmodel_beta"), returns: 400.0}
        - {call: parallel._cost_model_context.get_cost_model_context("costmodel_gamma"), returns: 0.0010000000474974513}
        - {call: parallel._cost_model_context.get_cost_model_context("costmodel_communi_threshold"), returns: 2048.0}
        - {call: parallel._cost_model_context.get_cost_model_context("costmodel_communi_const"), returns: 3072.0}
        - {call: parallel._cost_model_context.get_cost_model_context("costmodel_communi_bias"), returns: 1024.0}
        - {call: parallel._cost_model_context.get_cost_model_context("run_phase"), returns: 0}
        - call: parallel._cost_model_context.get_cost_model_context("costmodel_allreduce_fusion_algorithm")
          returns: 0
        - {call: parallel._cost_model_context.get_cost_model_context("costmodel_allreduce_fusion_times"), returns: 0}
        - call: parallel._cost_model_context.get_cost_model_context("costmodel_allreduce_fusion_tail_percent")
          returns: 0.1
        - call: parallel._cost_model_context.get_cost_model_context("costmodel_allreduce_fusion_tail_time")
          returns: 0.1
        - call: parallel._cost_model_context.get_cost_model_context("costmodel_allreduce_fusion_allreduce_inherent_time")
          returns: 0.1
        - call: parallel._cost_model_context.get_cost_model_context("costmodel_allreduce_fusion_allreduce_bandwidth")
          returns: 0.1
        - call: parallel._cost_model_context.get_cost_model_context("costmodel_allreduce_fusion_computation_time_parameter")
          returns: 0.1
    several-graphs:
      level: exact
      steps:
        - {call: parallel._cost_model_context._set_multi_subgraphs(), returns: null}
        - {call: parallel._cost_model_context._get_multi_subgraphs(), returns: true}
        - call: parallel._cost_model_context.reset_cost_model_context()
        - {call: parallel._cost_model_context._get_multi_subgraphs(), returns: false}

- id: cost-model.resets-are-separate
  statement: The cost model, the algorithm parameters and the auto-parallel context each have a reset that leaves the others alone.
  source: *reset
  cases:
    the-cost-model-stays:
      steps:
        - call: parallel._cost_model_context.set_cost_model_context(run_phase=1)
        - {call: parallel._cost_model_context._set_multi_subgraphs(), level: exact}
        - call: reset_algo_parameters()
        - call: reset_auto_parallel_context()
        - {call: parallel._cost_model_context.get_cost_model_context("run_phase"), returns: 1}
        - {call: parallel._cost_model_context._get_multi_subgraphs(), returns: true, level: exact}
    the-algorithm-parameters-stay:
      steps:
        - call: set_algo_parameters(tensor_slice_align_size=32)
        - call: parallel._cost_model_context.reset_cost_model_context()
        - call: reset_auto_parallel_context()
        - {call: get_algo_parameters("tensor_slice_align_size"), returns: 32}
    the-auto-parallel-context-stays:
      steps:
        - call: set_auto_parallel_context(device_num=8)
        - call: parallel._cost_model_context.reset_cost_model_context()
        - call: reset_algo_parameters()
        - {call: get_auto_parallel_context("device_num"), returns: 8}

- id: cost-model.calls-apply-in-order
  statement: Types are checked before anything is stored. Then keys apply in the call's order until the first error.
  level: exact
  source: &cost {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_cost_model_context.py, symbol: set_cost_model_context}
  cases:
    wrong-type:
      steps:
        - {call: 'parallel._cost_model_context.set_cost_model_context(run_phase=1, costmodel_alpha=2)', raises: TypeError}
        - {call: parallel._cost_model_context.get_cost_model_context("run_phase"), returns: 0}
    bad-value:
      steps:
        - call: parallel._cost_model_context.set_cost_model_context(run_phase=1, costmodel_gamma=2.0, costmodel_alpha=2.0)
          raises: RuntimeError
        - {call: parallel._cost_model_context.get_cost_model_context("run_phase"), returns: 1}
        - {call: parallel._cost_model_context.get_cost_model_context("costmodel_alpha"), returns: 1.0}
    a-bool-phase-fails-in-its-turn:
      steps:
        - {call: 'parallel._cost_model_context.set_cost_model_context(costmodel_alpha=2.0, run_phase=True)', raises: TypeError}
        - {call: parallel._cost_model_context.get_cost_model_context("costmodel_alpha"), returns: 2.0}

- id: cost-model.unknown-key-is-not-read
  statement: get_cost_model_context raises ValueError for any key that the setter lacks, and TypeError for one that cannot be hashed.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_cost_model_context.py, symbol: get_cost_model_context}
  cases:
    an-algorithm-parameter:
      steps:
        - {call: parallel._cost_model_context.get_cost_model_context(attr_key="fully_use_devices"), raises: ValueError}
        - {call: parallel._cost_model_context.set_cost_model_context(fully_use_devices=True), raises: ValueError}
    not-text:
      level: exact
      steps:
        - {call: parallel._cost_model_context.get_cost_model_context(None), raises: ValueError}
        - {call: 'parallel._cost_model_context.get_cost_model_context(["run_phase"])', raises: TypeError}

- id: cost-model.multi-subgraphs-is-no-key
  statement: The setter checks the type of multi_subgraphs and then refuses it as unknown. Only _set_multi_subgraphs sets it.
  level: exact
  source: *cost
  cases:
    refused:
      steps:
        - {call: parallel._cost_model_context.set_cost_model_context(multi_subgraphs=1), raises: TypeError}
        - {call: parallel._cost_model_context.set_cost_model_context(multi_subgraphs=True), raises: ValueError}
        - {call: parallel._cost_model_context.get_cost_model_context("multi_subgraphs"), raises: ValueError}
        - {call: parallel._cost_model_context._get_multi_subgraphs(), returns: false}

- id: cost-model.any-fusion-algorithm-is-stored
  statement: costmodel_allreduce_fusion_algorithm takes any integer.
  source: *cost
  erratum: {kind: docs, documented: 'The algorithms are 0, 1 and 2.'}
  cases:
    three:
      steps:
        - call: parallel._cost_model_context.set_cost_model_context(costmodel_allreduce_fusion_algorithm=3)
          documented: {raises: [ValueError, RuntimeError]}

- id: cost-model.gpu-lowers-beta
  statement: >-
    Selecting the GPU sets costmodel_beta to 50.0, over any value that it had. Selecting another target changes
    nothing, and a reset gives 400.0 even on the GPU.
  level: exact
  source: {tag: v2.4.0, file: mindspore/ccsrc/frontend/parallel/costmodel_context.cc, symbol: set_costmodel_context_for_device}
  cases:
    without-a-gpu:
      absent: [GPU]
      steps:
        - {call: parallel._cost_model_context.get_cost_model_context("costmodel_beta"), returns: 400.0}
    each-selection:
      target: GPU
      hooks: [native-device]
      steps:
        - &fifty {call: parallel._cost_model_context.get_cost_model_context("costmodel_beta"), returns: 50.0}
        - &set-seven {call: parallel._cost_model_context.set_cost_model_context(costmodel_beta=7.0)}
        - &seven {call: parallel._cost_model_context.get_cost_model_context("costmodel_beta"), returns: 7.0}
        - {call: set_context(device_target="GPU"), warns: any}
        - *fifty
        - call: set_context(device_target="CPU")
        - *fifty
    by-set-device:
      since: "2.5.0"
      devices: [GPU]
      hooks: [native-device]
      steps:
        - *set-seven
        - {call: set_device("GPU"), warns: any}
        - *fifty
    reset:
      target: GPU
      hooks: [native-device]
      steps:
        - call: parallel._cost_model_context.reset_cost_model_context()
        - {call: parallel._cost_model_context.get_cost_model_context("costmodel_beta"), returns: 400.0}
    not-the-cpu:
      steps:
        - *set-seven
        - call: set_context(device_target="CPU")
        - *seven
    not-ascend:
      devices: [Ascend]
      hooks: [native-device]
      steps:
        - *set-seven
        - {call: set_context(device_target="Ascend"), warns: any}
        - *seven

- id: edges.costs-cannot-be-negative
  statement: A cost that must be positive raises RuntimeError below zero, as it does at zero.
  level: exact
  source: {tag: v2.4.0, file: mindspore/ccsrc/frontend/parallel/costmodel_context.cc, symbol: set_costmodel_alpha}
  cases:
    alpha:
      steps:
        - {call: parallel._cost_model_context.set_cost_model_context(costmodel_alpha=-1.0), raises: RuntimeError}

- id: fuzz.algorithm-functions-are-top-level
  statement: The three functions of the algorithm parameters can be called from the top level of the package.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/__init__.py}
  cases:
    without-arguments:
      steps:
        - {call: set_algo_parameters(), returns: null}
        - {call: reset_algo_parameters(), returns: null}
        - {call: get_algo_parameters("enable_algo_approxi"), returns: false}

- id: cost-model.single-loop-is-private
  statement: >-
    Whether the search runs a single loop is a bool with a private setter and getter. It starts off, and the cost
    model's reset turns it off.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_cost_model_context.py, symbol: _get_algo_single_loop}
  cases:
    on-and-reset:
      steps:
        - {call: parallel._cost_model_context._get_algo_single_loop(), returns: false}
        - call: parallel._cost_model_context._set_algo_single_loop()
        - {call: parallel._cost_model_context._set_algo_single_loop(single_loop=0), raises: TypeError}
        - call: reset_algo_parameters()
        - {call: parallel._cost_model_context._get_algo_single_loop(), returns: true}
        - call: parallel._cost_model_context.reset_cost_model_context()
        - {call: parallel._cost_model_context._get_algo_single_loop(), returns: false}

- id: cost-model.memory-weight-is-private
  statement: The weight of a matrix product's memory is a number above 0 with a private setter and getter.
  level: exact
  since: "2.1.1"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_cost_model_context.py, symbol: _set_rp_matmul_mem_coef}
  cases:
    set-and-reset:
      steps:
        - call: parallel._cost_model_context._set_rp_matmul_mem_coef(coef=2)
        - {call: parallel._cost_model_context._set_rp_matmul_mem_coef(0.0), raises: RuntimeError}
        - {call: parallel._cost_model_context._get_rp_matmul_mem_coef(), returns: 2.0}
        - call: parallel._cost_model_context.reset_cost_model_context()
        - {call: parallel._cost_model_context._get_rp_matmul_mem_coef(), returns: 0.25, before: "2.3.0"}
        - {call: parallel._cost_model_context._get_rp_matmul_mem_coef(), returns: 0.10000000149011612, since: "2.3.0"}

- id: algo.example-shows-the-old-default
  statement: From 2.4 on fully_use_devices starts as False.
  since: "2.4.0"
  before: "2.5.0"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/algo_parameter_config.py, symbol: get_algo_parameters}
  erratum: {kind: docs, documented: The example of get_algo_parameters shows True for it.}
  cases:
    the-example:
      steps:
        - {call: get_algo_parameters("fully_use_devices"), returns: false}

- id: algo.functions-take-any-mode
  statement: The algorithm parameters can be set, read and reset under any parallel_mode.
  source: {build: "2.7.2", file: mindspore/parallel/algo_parameter_config.py}
  erratum: {kind: docs, documented: The three functions work in the mode auto_parallel alone.}
  cases:
    data-parallel:
      steps:
        - call: set_auto_parallel_context(parallel_mode="data_parallel")
        - call: set_algo_parameters(tensor_slice_align_size=8)
        - {call: get_algo_parameters("tensor_slice_align_size"), returns: 8}
        - call: reset_algo_parameters()
        - {call: get_algo_parameters("tensor_slice_align_size"), returns: 16}

- id: algo.getter-needs-a-key
  statement: get_algo_parameters raises TypeError without a key.
  source: {build: "2.7.2", file: mindspore/parallel/algo_parameter_config.py, symbol: get_algo_parameters}
  cases:
    left-out:
      steps:
        - {call: get_algo_parameters(), raises: TypeError}
