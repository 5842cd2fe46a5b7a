# Values and defaults of set_context on which upstream's docs and builds disagree.

- id: values.save-graphs-has-no-lower-bound
  statement: A negative save_graphs is stored.
  since: "2.0.0rc1"
  source: &set_context {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_context}
  erratum: {kind: docs, documented: The level is from 0 to 3.}
  cases:
    minus-one:
      steps:
        - {call: set_context(save_graphs=-1), documented: {raises: ValueError}}
        - {call: get_context("save_graphs"), returns: -1, documented: {returns: 0}}

- id: values.compatible-syntax-is-accepted
  statement: jit_syntax_level also takes COMPATIBLE (1).
  since: "2.1.0"
  before: "2.6.0"
  source: *set_context
  erratum: {kind: docs, documented: The level is STRICT or LAX.}
  cases:
    one:
      steps:
        - {call: set_context(jit_syntax_level=1), documented: {raises: ValueError}}

- id: values.support-binary-takes-any-parallel-mode
  statement: support_binary is stored under any parallel_mode.
  since: "2.5.0"
  before: "2.6.0"
  source: {tag: v2.5.0, file: mindspore/python/mindspore/context.py, symbol: set_context}
  erratum: {kind: docs, documented: It goes with stand_alone alone.}
  cases:
    data-parallel:
      steps:
        - call: set_auto_parallel_context(parallel_mode="data_parallel")
        - {call: set_context(support_binary=True), documented: {raises: [ValueError, RuntimeError]}}
        - {call: get_context("support_binary"), returns: true, level: exact}

- id: values.exec-order-takes-dfs
  statement: exec_order takes bfs, dfs and gpto.
  since: "2.4.0"
  before: "2.5.0"
  source: *set_context
  erratum: {kind: docs, documented: 'The text counts three orders and names two, bfs and gpto; the list below it has all three.'}
  cases:
    dfs:
      steps:
        - call: set_context(exec_order="dfs")

- id: values.precomp-gemm-is-spelt-shorter
  statement: gpu_config.conv_fprop_algo takes "precomp_gemm" and refuses "implicit_precomp_gemm".
  since: "2.1.0"
  before: "2.6.0"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_gpu_config}
  erratum: {kind: docs, documented: The algorithm is listed as implicit_precomp_gemm.}
  cases:
    the-documented-name:
      target: GPU
      steps:
        - {call: 'set_context(gpu_config={"conv_fprop_algo": "implicit_precomp_gemm"})', raises: ValueError, documented: {}}

- id: values.auto-tune-mode-cannot-be-read
  statement: In 1.10 reading auto_tune_mode raises ValueError. The value is found under tune_mode.
  before: "2.0.0rc1"
  source: {tag: v1.10.0, file: mindspore/python/mindspore/context.py, symbol: get_context}
  erratum: {kind: bug, documented: Every key that can be set can be read.}
  cases:
    read:
      target: Ascend
      steps:
        - call: set_context(auto_tune_mode="RL")
        - {call: get_context("auto_tune_mode"), raises: ValueError, documented: {returns: RL}}

- id: values.auto-tune-mode-always-fails
  statement: In 2.0.0 auto_tune_mode raises TypeError on Ascend, whatever its value. Other targets skip it as before.
  since: "2.0.0"
  before: "2.1.0"
  level: exact
  source: {tag: v2.0.0, file: mindspore/python/mindspore/context.py, symbol: set_auto_tune_mode}
  erratum: {kind: bug, documented: The code means to warn that the key no longer has an effect.}
  cases:
    ascend:
      target: Ascend
      steps:
        - {call: set_context(auto_tune_mode="GA"), raises: TypeError}
        - {call: get_context("auto_tune_mode"), returns: NO_TUNE}
    cpu:
      steps:
        - {call: set_context(auto_tune_mode="GA"), warns: [auto_tune_mode]}

- id: values.cache-path-notice-is-misspelt
  statement: The notice meant for compile_cache_path is given for enable_cache_path, which is then refused as unknown.
  level: exact
  since: "2.5.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/context.py, symbol: _check_context_deprecated}
  erratum: {kind: bug, documented: Setting compile_cache_path logs a deprecation notice.}
  cases:
    misspelt:
      steps:
        - {call: set_context(enable_cache_path="cache"), raises: ValueError, deprecates: [MS_COMPILER_CACHE_PATH]}

- id: deprecation.notice-comes-first
  statement: From 2.5 on a deprecated key gives its notice on every call, even if it is then skipped or refused. Reading gives none.
  level: exact
  since: "2.5.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/context.py, symbol: _check_context_deprecated}
  cases:
    every-call:
      steps:
        - {call: set_context(max_call_depth=5), deprecates: [max_call_depth]}
        - {call: set_context(max_call_depth=5), deprecates: [max_call_depth]}
        - {call: get_context("max_call_depth"), deprecates: []}
    refused-value:
      steps:
        - {call: set_context(max_call_depth=0), raises: ValueError, deprecates: [max_call_depth]}
    skipped-key:
      steps:
        - {call: set_context(max_device_memory="2GB"), warns: [max_device_memory], deprecates: [max_device_memory]}
    not-for-a-wrong-type:
      steps:
        - {call: set_context(max_call_depth="5"), raises: TypeError, deprecates: []}

- id: defaults.threads-follow-the-cores
  statement: runtime_num_threads starts at the number of cores (one less in 1.10), and at 30 at most.
  source: &native {tag: v2.4.0, file: mindspore/core/utils/ms_context.cc, symbol: MsContext}
  erratum: {kind: docs, documented: The default is 30.}
  cases:
    bounded:
      steps:
        - {call: get_context("runtime_num_threads"), returns: {$between: [0, 30]}}

- id: defaults.cache-path-is-empty
  statement: compile_cache_path starts as an empty text.
  source: *native
  erratum: {kind: docs, documented: The default is ".".}
  cases:
    read:
      steps:
        - {call: get_context("compile_cache_path"), returns: "", documented: {returns: "."}}

- id: defaults.compile-cache-is-none
  statement: enable_compile_cache starts as None, except in 2.1 and 2.2.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: _Context}
  erratum: {kind: docs, documented: The default is False.}
  cases:
    read:
      steps:
        - {call: get_context("enable_compile_cache"), returns: null, documented: {returns: false}, before: "2.1.0"}
        - {call: get_context("enable_compile_cache"), returns: null, documented: {returns: false}, since: "2.3.0"}

- id: defaults.timeout-is-900
  statement: In 2.2 op_timeout starts at 900.
  since: "2.2.0"
  before: "2.3.0"
  source: {tag: v2.2.14, file: mindspore/core/utils/ms_context.cc, symbol: MsContext}
  erratum: {kind: docs, documented: The default is 1900.}
  cases:
    read:
      steps:
        - {call: get_context("op_timeout"), returns: 900, documented: {returns: 1900}}

- id: defaults.memory-level-is-O0-on-ascend
  statement: memory_optimize_level starts at O0, read as 0, on every target.
  level: exact
  since: "2.4.0"
  before: "2.5.0"
  source: *native
  erratum: {kind: docs, documented: The default is O1 on Ascend.}
  cases:
    read:
      target: Ascend
      steps:
        - {call: get_context("memory_optimize_level"), returns: 0}

- id: defaults.ascend-slots-are-empty
  statement: The flat names of ascend_config read as an empty text until they are set.
  level: exact
  since: "2.1.0"
  source: *native
  erratum: {kind: docs, documented: 'They have defaults, such as force_fp16 for precision_mode and 1 for atomic_clean_policy.'}
  cases:
    read:
      target: Ascend
      steps:
        - {call: get_context("precision_mode"), returns: ""}
        - {call: get_context("atomic_clean_policy"), returns: ""}

- id: edges.undocumented-slots-can-be-read
  statement: Three undocumented switches read as False. The name tune_mode exists in 1.10 alone.
  level: exact
  source: {tag: v2.4.0, file: mindspore/core/utils/ms_context.cc, symbol: InitBoolTypeDefaultValue}
  cases:
    switches:
      steps:
        - {call: get_context("enable_profiling"), returns: false}
        - {call: get_context("enable_parallel_split"), returns: false}
        - {call: get_context("enable_fused_cast_add_opt"), raises: ValueError, before: "2.3.0"}
        - {call: get_context("enable_fused_cast_add_opt"), returns: false, since: "2.3.0"}
    tune-mode:
      since: "2.0.0rc1"
      steps:
        - {call: get_context("tune_mode"), raises: ValueError}

- id: edges.removed-keys-lose-their-notice
  statement: A deprecated key that a release removes is refused without a deprecation notice.
  level: exact
  source: {build: 2.10.0, file: mindspore/context.py, symbol: set_context}
  cases:
    memory-offload:
      since: "2.7.1"
      steps:
        - {call: set_context(memory_offload="ON"), raises: ValueError, deprecates: []}
    compilation:
      since: "2.10.0"
      steps:
        - {call: set_context(precompile_only=True), raises: ValueError, deprecates: []}
        - {call: set_context(grad_for_scalar=True), raises: ValueError, deprecates: []}

- id: edges.a-bool-is-a-mode
  statement: False and True have all the effects of GRAPH_MODE and PYNATIVE_MODE.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_mode}
  cases:
    true-is-refused-under-semi-auto-parallel:
      before: "2.7.0"
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(parallel_mode="semi_auto_parallel")
        - {call: set_context(mode=True), raises: ValueError}
    false-selects-the-graph-engine:
      steps:
        - call: set_context(enable_debug_runtime=True)
        - call: set_context(mode=False)
        - {call: get_context("enable_ge"), returns: true}

- id: edges.slots-refuse-far-larger-numbers
  statement: A number is refused however far it lies beyond its native slot.
  level: exact
  source: {tag: v2.4.0, file: mindspore/ccsrc/pybind_api/utils/ms_context_py.cc, symbol: MsCtxSetParameter}
  cases:
    call-depth:
      steps:
        - {call: set_context(max_call_depth=1099511627776), raises: RuntimeError}

- id: values.compile-cache-takes-any-type
  statement: Up to 2.0 enable_compile_cache stores a value of any type.
  before: "2.1.0"
  source: {tag: v1.10.0, file: mindspore/python/mindspore/context.py, symbol: set_context}
  erratum: {kind: docs, documented: It is a bool.}
  cases:
    text:
      steps:
        - {call: set_context(enable_compile_cache="yes"), documented: {raises: TypeError}}
