# Edges of set_context: names one release too early or too late, and values just past a check.

- id: edges.flat-names-come-with-their-release
  statement: The flat name of a nested key cannot be read before the release that adds the key.
  level: exact
  source: &slots {tag: v2.0.0-rc1, file: mindspore/ccsrc/pybind_api/utils/ms_context_py.cc, symbol: RegMsContext}
  cases:
    jit-compile:
      until: "1.10"
      steps:
        - {call: get_context("jit_compile"), raises: ValueError}
    ascend-and-aoe:
      until: "2.0"
      steps:
        - {call: get_context("op_precision_mode"), raises: ValueError}
        - {call: get_context("aoe_job_type"), raises: ValueError}
    gpu:
      until: "2.0"
      steps:
        - {call: get_context("conv_fprop_algo"), raises: ValueError}
        - {call: get_context("conv_dgrad_algo"), raises: ValueError}
        - {call: get_context("conv_wgrad_algo"), raises: ValueError}
        - {call: get_context("conv_allow_tf32"), raises: ValueError}
        - {call: get_context("matmul_allow_tf32"), raises: ValueError}
    speed-up-file:
      until: "2.0"
      steps:
        - {call: get_context("recompute_comm_overlap"), raises: ValueError}
        - {call: get_context("matmul_grad_comm_overlap"), raises: ValueError}
        - {call: get_context("enable_task_opt"), raises: ValueError}
        - {call: get_context("enable_grad_comm_opt"), raises: ValueError}
        - {call: get_context("enable_opt_shard_comm_opt"), raises: ValueError}
        - {call: get_context("interleaved_matmul_comm"), raises: ValueError}
        - {call: get_context("interleaved_layernorm_comm"), raises: ValueError}

- id: edges.empty-configs-come-with-their-release
  statement: Before its release a config is an unknown key, even when it is empty.
  level: exact
  source: &set_context {tag: v2.2.14, file: mindspore/python/mindspore/context.py, symbol: set_context}
  cases:
    aoe:
      steps:
        - {call: 'set_context(aoe_config={})', raises: ValueError, until: "2.0"}
        - {call: 'set_context(aoe_config={})', since: "2.2"}
    jit:
      steps:
        - {call: 'set_context(jit_config={})', raises: ValueError, until: "2.2"}
        - {call: 'set_context(jit_config={})', since: "2.4"}

- id: edges.undocumented-slots-can-be-read
  statement: Three undocumented switches read as False. The name tune_mode exists in 1.10 alone.
  level: exact
  source: {tag: v2.4.0, file: mindspore/core/utils/ms_context.cc, symbol: InitBoolTypeDefaultValue}
  cases:
    switches:
      steps:
        - {call: get_context("enable_profiling"), returns: false}
        - {call: get_context("enable_parallel_split"), returns: false}
        - {call: get_context("enable_fused_cast_add_opt"), raises: ValueError, until: "2.2"}
        - {call: get_context("enable_fused_cast_add_opt"), returns: false, since: "2.4"}
    tune-mode:
      since: "2.0"
      steps:
        - {call: get_context("tune_mode"), raises: ValueError}

- id: edges.removed-keys-lose-their-notice
  statement: A deprecated key that a release removes is refused without a deprecation notice.
  level: exact
  source: {build: 2.10.0, file: mindspore/context.py, symbol: set_context}
  cases:
    memory-offload:
      since: "2.7"
      steps:
        - {call: set_context(memory_offload="ON"), raises: ValueError, deprecates: []}
    compilation:
      since: "2.10"
      steps:
        - {call: set_context(precompile_only=True), raises: ValueError, deprecates: []}
        - {call: set_context(grad_for_scalar=True), raises: ValueError, deprecates: []}

- id: edges.a-bool-is-a-mode
  statement: False and True have all the effects of GRAPH_MODE and PYNATIVE_MODE.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_mode}
  cases:
    true-is-refused-under-semi-auto-parallel:
      until: "2.6"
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

- id: edges.determinism-off-wants-the-exact-word
  statement: Turning determinism off keeps HCCL_DETERMINISTIC only if it is "false" in lower case.
  level: exact
  since: "2.4"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_deterministic}
  cases:
    capitalised:
      env: {HCCL_DETERMINISTIC: "False"}
      steps:
        - {call: set_context(deterministic="OFF"), warns: [HCCL_DETERMINISTIC], env: {HCCL_DETERMINISTIC: null}}

- id: edges.cpu-never-gets-the-graph-engine
  statement: From 2.0 on MS_ENABLE_GE=1 leaves the CPU's backend alone, even in a package for Ascend.
  level: exact
  since: "2.0"
  source: {tag: v2.0.0-rc1, file: mindspore/ccsrc/plugin/device/cpu/hal/hardware/cpu_device_context.cc, symbol: MSCONTEXT_REGISTER_INIT_FUNC}
  cases:
    cpu-beside-ascend:
      devices: [Ascend]
      env: {MS_ENABLE_GE: "1"}
      steps:
        - {call: get_context("enable_ge"), returns: false}

- id: edges.import-is-quiet
  statement: On a machine without an accelerator the import gives no warning, apart from deprecation notices.
  level: exact
  since: "2.5"
  source: {build: 2.7.2, file: mindspore/__init__.py}
  target: null
  absent: [GPU, Ascend]
  cases:
    cpu-only:
      env: {HCCL_CONNECT_TIMEOUT: "600", OMP_NUM_THREADS: "1", PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python}
      steps:
        - {import: true, warns: []}
