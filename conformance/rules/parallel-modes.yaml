# parallel_mode, and how it and the execution mode restrict each other.

- id: parallel-mode.constants
  statement: ParallelMode names the five modes and lists them.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: ParallelMode}
  cases:
    names:
      steps:
        - {call: ParallelMode.STAND_ALONE, returns: stand_alone}
        - {call: ParallelMode.DATA_PARALLEL, returns: data_parallel}
        - {call: ParallelMode.HYBRID_PARALLEL, returns: hybrid_parallel}
        - {call: ParallelMode.SEMI_AUTO_PARALLEL, returns: semi_auto_parallel}
        - {call: ParallelMode.AUTO_PARALLEL, returns: auto_parallel}
    list:
      steps:
        - call: ParallelMode.MODE_LIST
          returns: [stand_alone, data_parallel, hybrid_parallel, semi_auto_parallel, auto_parallel]

- id: parallel-mode.pynative-takes-the-plain-modes
  statement: stand_alone and data_parallel go with PyNative mode, whichever is set first.
  source: &set
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: set_parallel_mode
  cases:
    pynative-first:
      steps:
        - call: set_context(mode=1)
        - call: set_auto_parallel_context(parallel_mode="data_parallel")
        - {call: get_auto_parallel_context("parallel_mode"), returns: data_parallel}
        - call: set_auto_parallel_context(parallel_mode="stand_alone")
        - {call: get_auto_parallel_context("parallel_mode"), returns: stand_alone}
    pynative-last:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(parallel_mode="data_parallel")
        - call: set_context(mode=1)
        - {call: get_context("mode"), returns: 1}
        - {call: get_auto_parallel_context("parallel_mode"), returns: data_parallel}

- id: parallel-mode.pynative-refuses-manual-sharding
  statement: >-
    Up to 2.6, semi_auto_parallel and hybrid_parallel raise ValueError in PyNative mode, and so does entering
    PyNative mode under them. From 2.0 on PyNative mode is the default, so they need graph mode first.
  before: "2.7.0"
  source: *set
  cases:
    pynative-first:
      steps:
        - call: set_context(mode=1)
        - {call: set_auto_parallel_context(parallel_mode="semi_auto_parallel"), raises: ValueError}
        - {call: set_auto_parallel_context(parallel_mode="hybrid_parallel"), raises: ValueError}
        - {call: get_auto_parallel_context("parallel_mode"), returns: stand_alone}
    semi-auto-first:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(parallel_mode="semi_auto_parallel")
        - {call: set_context(mode=1), raises: ValueError}
        - {call: get_context("mode"), returns: 0}
    hybrid-first:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(parallel_mode="hybrid_parallel")
        - {call: set_context(mode=1), raises: ValueError}
        - {call: get_context("mode"), returns: 0}
    default-mode:
      steps:
        - {call: set_auto_parallel_context(parallel_mode="semi_auto_parallel"), before: "2.0.0rc1"}
        - {call: set_auto_parallel_context(parallel_mode="semi_auto_parallel"), raises: ValueError, since: "2.0.0rc1"}
    graph-mode-can-be-repeated:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(parallel_mode="semi_auto_parallel")
        - call: set_context(mode=0)
    a-reset-lifts-the-block:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(parallel_mode="semi_auto_parallel")
        - call: reset_auto_parallel_context()
        - call: set_context(mode=1)

- id: parallel-mode.pynative-takes-auto-parallel
  statement: >-
    auto_parallel is accepted in PyNative mode. In 1.10 the mode must be set first, and cannot be set again
    afterwards.
  source: *set
  erratum: {kind: docs, documented: PyNative mode goes with stand_alone and data_parallel alone.}
  cases:
    pynative-first:
      steps:
        - call: set_context(mode=1)
        - {call: set_auto_parallel_context(parallel_mode="auto_parallel"), documented: {raises: ValueError}}
        - {call: get_auto_parallel_context("parallel_mode"), returns: auto_parallel, documented: {returns: stand_alone}}
    pynative-last:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(parallel_mode="auto_parallel")
        - {call: set_context(mode=1), raises: ValueError, before: "2.0.0rc1"}
        - {call: set_context(mode=1), documented: {raises: ValueError}, since: "2.0.0rc1"}
    pynative-again:
      level: exact
      steps:
        - call: set_context(mode=1)
        - call: set_auto_parallel_context(parallel_mode="auto_parallel")
        - {call: set_context(mode=1), raises: ValueError, before: "2.0.0rc1"}
        - {call: set_context(mode=1), since: "2.0.0rc1"}

- id: parallel-mode.pynative-takes-every-mode
  statement: From 2.7 on, PyNative mode and parallel_mode do not restrict each other.
  since: "2.7.0"
  source: {build: 2.7.2, file: mindspore/parallel/_auto_parallel_context.py, symbol: set_parallel_mode}
  erratum: {kind: docs, documented: PyNative mode goes with stand_alone and data_parallel alone.}
  cases:
    pynative-first:
      steps:
        - call: set_context(mode=1)
        - {call: set_auto_parallel_context(parallel_mode="hybrid_parallel"), documented: {raises: ValueError}}
        - {call: set_auto_parallel_context(parallel_mode="semi_auto_parallel"), documented: {raises: ValueError}}
        - call: get_auto_parallel_context("parallel_mode")
          returns: semi_auto_parallel
          documented: {returns: stand_alone}
    pynative-last:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(parallel_mode="semi_auto_parallel")
        - {call: set_context(mode=1), documented: {raises: ValueError}}
        - {call: get_context("mode"), returns: 1, documented: {returns: 0}}

- id: parallel-mode.cpu-takes-every-mode
  statement: With the CPU as the target, the modes that shard a model are stored too.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: set_parallel_mode}
  erratum: {kind: docs, documented: A CPU supports only data parallelism.}
  cases:
    semi_auto_parallel:
      steps:
        - call: set_context(mode=0)
        - {call: set_auto_parallel_context(parallel_mode="semi_auto_parallel"), documented: {raises: [ValueError, RuntimeError]}}
        - {call: get_auto_parallel_context("parallel_mode"), returns: semi_auto_parallel, level: exact}
    auto_parallel:
      steps:
        - call: set_context(mode=0)
        - {call: set_auto_parallel_context(parallel_mode="auto_parallel"), documented: {raises: [ValueError, RuntimeError]}}
        - {call: get_auto_parallel_context("parallel_mode"), returns: auto_parallel, level: exact}
    hybrid_parallel:
      steps:
        - call: set_context(mode=0)
        - {call: set_auto_parallel_context(parallel_mode="hybrid_parallel"), documented: {raises: [ValueError, RuntimeError]}}
        - {call: get_auto_parallel_context("parallel_mode"), returns: hybrid_parallel, level: exact}

- id: parallel-mode.gradient-flags-take-any-mode
  statement: gradients_mean and gradient_fp32_sync are stored under any parallel_mode.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: set_gradients_mean}
  erratum:
    kind: docs
    documented: stand_alone has no gradients_mean, and only the two automatic modes have gradient_fp32_sync.
  cases:
    mean-in-stand-alone:
      steps:
        - call: set_auto_parallel_context(parallel_mode="stand_alone")
        - {call: set_auto_parallel_context(gradients_mean=True), documented: {raises: [ValueError, RuntimeError]}}
        - {call: get_auto_parallel_context("gradients_mean"), returns: true, level: exact}
    fp32-sync-in-data-parallel:
      steps:
        - call: set_auto_parallel_context(parallel_mode="data_parallel")
        - {call: set_auto_parallel_context(gradient_fp32_sync=False), documented: {raises: [ValueError, RuntimeError]}}
        - {call: get_auto_parallel_context("gradient_fp32_sync"), returns: false, level: exact}

- id: parallel-mode.other-modes-keys-are-stored
  statement: A setting that acts only in the automatic modes is stored in silence in any other.
  level: exact
  source: {tag: v2.6.0, file: mindspore/python/mindspore/context.py, symbol: set_auto_parallel_context}
  cases:
    search_mode:
      steps:
        - call: set_auto_parallel_context(parallel_mode="data_parallel", search_mode="sharding_propagation")
        - {call: get_auto_parallel_context("search_mode"), returns: sharding_propagation}
    dump_local_norm:
      since: "2.4.0"
      steps:
        - call: set_auto_parallel_context(parallel_mode="data_parallel", dump_local_norm=True)
        - {call: get_auto_parallel_context("dump_local_norm"), returns: true}
    algorithm-parameters:
      steps:
        - call: set_auto_parallel_context(parallel_mode="data_parallel")
        - call: set_algo_parameters(tensor_slice_align_size=32)
        - {call: get_algo_parameters("tensor_slice_align_size"), returns: 32}

- id: parallel-mode.pynative-check-comes-first
  statement: >-
    Up to 2.6, None as parallel_mode raises AttributeError in PyNative mode, where graph mode raises TypeError. An
    unknown name raises ValueError in both.
  level: exact
  source: *set
  cases:
    none:
      steps:
        - call: set_context(mode=1)
        - {call: set_auto_parallel_context(parallel_mode=None), raises: AttributeError, before: "2.7.0"}
        - {call: set_auto_parallel_context(parallel_mode=None), raises: TypeError, since: "2.7.0"}
    unknown-name:
      steps:
        - call: set_context(mode=1)
        - {call: set_auto_parallel_context(parallel_mode="no_such_value"), raises: ValueError}
