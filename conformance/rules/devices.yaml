# Choosing a target, and what the target decides.

- id: target.default
  statement: The default target is the machine's accelerator, or the CPU where there is none.
  source: {tag: v2.4.0, file: mindspore/core/utils/ms_context.cc, symbol: SetDefaultDeviceTarget}
  target: null
  cases:
    cpu-only:
      absent: [GPU, Ascend]
      steps:
        - {call: get_context("device_target"), returns: CPU}
    gpu:
      devices: [GPU]
      absent: [Ascend]
      hooks: [native-device]
      steps:
        - {call: get_context("device_target"), returns: GPU}
    ascend:
      devices: [Ascend]
      absent: [GPU]
      hooks: [native-device]
      steps:
        - {call: get_context("device_target"), returns: Ascend}
    two-accelerators-mean-the-cpu:
      level: exact
      since: "2.0.0rc1"
      devices: [GPU, Ascend]
      steps:
        - {call: get_context("device_target"), returns: CPU}

- id: target.missing-device-is-refused
  statement: Selecting a device that the machine lacks raises RuntimeError and changes nothing.
  since: "2.0.0rc1"
  source: {tag: v2.4.0, file: mindspore/core/utils/ms_context.cc, symbol: SetDeviceTargetFromUser}
  cases:
    gpu:
      absent: [GPU]
      steps:
        - {call: set_context(device_target="GPU"), raises: RuntimeError, warns: any}
        - {call: get_context("device_target"), returns: CPU}
    ascend:
      absent: [Ascend]
      steps:
        - {call: 'set_context(max_call_depth=5, device_target="Ascend")', raises: RuntimeError, warns: any}
        - {call: get_context("device_target"), returns: CPU}
        - {call: get_context("max_call_depth"), returns: 1000, level: exact}

- id: target.missing-device-is-stored
  statement: In 1.10 a device that the package lacks raises ValueError, but only after it has become the target.
  before: "2.0.0rc1"
  source: {tag: v1.10.0, file: mindspore/python/mindspore/context.py, symbol: set_context}
  erratum: {kind: bug, documented: A refused target is not selected.}
  cases:
    gpu:
      absent: [GPU]
      steps:
        - {call: set_context(device_target="GPU"), raises: ValueError}
        - {call: get_context("device_target"), returns: GPU, documented: {returns: CPU}}

- id: target.is-applied-first
  statement: The target is applied before the other keys, wherever it stands in the call.
  source: &set_context {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_context}
  cases:
    a-key-before-it-sees-the-new-target:
      devices: [GPU]
      steps:
        - {call: 'set_context(disable_format_transform=True, device_target="GPU")', warns: any}
        - {call: get_context("disable_format_transform"), returns: true}
    leaving-the-device:
      target: GPU
      steps:
        - {call: 'set_context(disable_format_transform=True, device_target="CPU")', warns: [disable_format_transform]}
        - {call: set_context(device_target="GPU"), warns: any}
        - {call: get_context("disable_format_transform"), returns: false}
    it-stays-after-an-earlier-key-fails:
      level: exact
      devices: [GPU]
      steps:
        - {call: 'set_context(mode=9, device_target="GPU")', raises: ValueError, warns: any}
        - {call: get_context("device_target"), returns: GPU}
    a-bad-target-stops-earlier-keys:
      level: exact
      steps:
        - {call: 'set_context(max_call_depth=5, device_target="TPU")', raises: ValueError}
        - {call: get_context("max_call_depth"), returns: 1000}

- id: target.davinci-is-deprecated
  statement: The old name Davinci selects Ascend, with a deprecation notice.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_device_target}
  cases:
    notice:
      devices: [Ascend]
      steps:
        - {call: set_context(device_target="Davinci"), deprecates: [Davinci], warns: any}
        - {call: get_context("device_target"), returns: Ascend}

- id: target.skipped-keys-are-not-validated
  statement: A key meant for another device has its outer type checked, and its value ignored.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: _check_target_specific_cfgs}
  cases:
    bad-size:
      steps:
        - {call: set_context(max_device_memory="lots"), warns: [max_device_memory]}
    bad-nested-key:
      since: "2.0.0rc1"
      steps:
        - {call: 'set_context(ascend_config={"no_such_key": 1})', warns: [ascend_config]}
    none:
      steps:
        - {call: set_context(enable_reduce_precision=None), warns: [enable_reduce_precision]}
    wrong-outer-type:
      steps:
        - {call: set_context(max_device_memory=30), raises: TypeError}

- id: target.change-keeps-settings
  statement: Changing the target keeps what was set for the earlier one. Reading it elsewhere warns, and answers.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: get_context}
  cases:
    ascend-to-cpu:
      target: Ascend
      steps:
        - call: set_context(enable_reduce_precision=False)
        - call: set_context(device_target="CPU")
        - {call: get_context("enable_reduce_precision"), returns: false, warns: [enable_reduce_precision]}

- id: target.some-device-keys-are-stored-anywhere
  statement: Several keys that the docs reserve for accelerators are checked and stored on the CPU too.
  before: "2.5.0"
  source: *set_context
  erratum: {kind: docs, documented: 'The table of keys limits op_timeout, deterministic, aoe_tune_mode and others to some devices.'}
  cases:
    op_timeout:
      steps:
        - {call: set_context(op_timeout=5), documented: {warns: any}}
        - {call: get_context("op_timeout"), returns: 5, documented: {warns: any}}

- id: backend.follows-the-target
  statement: >-
    enable_ge tells whether the graph engine is the backend, which from 2.3 on it is for Ascend. It cannot be set.
  level: exact
  source: {tag: v2.4.0, file: mindspore/core/utils/ms_context.cc, symbol: SetDeviceTargetFromInner}
  cases:
    cpu:
      steps:
        - {call: get_context("enable_ge"), returns: false}
        - {call: set_context(enable_ge=True), raises: AttributeError}
    ascend:
      target: Ascend
      hooks: [native-device]
      steps:
        - {call: get_context("enable_ge"), returns: false, before: "2.3.0"}
        - {call: get_context("enable_ge"), returns: true, since: "2.3.0"}
        - call: set_context(device_target="CPU")
        - {call: get_context("enable_ge"), returns: false}
    debug-runtime-follows-the-mode:
      steps:
        - call: set_context(enable_debug_runtime=True, mode=0)
        - {call: get_context("enable_ge"), returns: true}
        - call: set_context(mode=1)
        - {call: get_context("enable_ge"), returns: false}
    debug-runtime-leaves-it-on-the-cpu:
      steps:
        - call: set_context(enable_debug_runtime=True, mode=0)
        - call: set_context(device_target="CPU")
        - {call: get_context("enable_ge"), returns: false}
    the-mode-alone-does-not-change-it:
      steps:
        - call: set_context(mode=0)
        - {call: get_context("enable_ge"), returns: false}

- id: backend.variable-selects-the-graph-engine
  statement: Up to 2.2, MS_ENABLE_GE=1 makes the graph engine the backend of Ascend, and in 1.10 of the whole package.
  before: "2.3.0"
  source: {tag: v1.10.0, file: mindspore/core/utils/ms_context.cc, symbol: set_backend_policy}
  target: Ascend
  hooks: [native-device]
  # With these present, the import writes nothing.
  env: {HCCL_CONNECT_TIMEOUT: "600", OMP_NUM_THREADS: "1", PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python}
  cases:
    one:
      env: {MS_ENABLE_GE: "1"}
      steps:
        - import: true
        - {call: get_context("enable_ge"), returns: true}
    another-value:
      env: {MS_ENABLE_GE: "true"}
      steps:
        - import: true
        - {call: get_context("enable_ge"), returns: false}
    on-the-cpu:
      level: exact
      env: {MS_ENABLE_GE: "1"}
      steps:
        - import: true
        - call: set_context(device_target="CPU")
        - {call: get_context("enable_ge"), returns: true, before: "2.0.0rc1"}
        - {call: get_context("enable_ge"), returns: false, since: "2.0.0rc1"}

- id: edges.cpu-never-gets-the-graph-engine
  statement: From 2.0 on MS_ENABLE_GE=1 leaves the CPU's backend alone, even in a package for Ascend.
  level: exact
  since: "2.0.0rc1"
  source: {tag: v2.0.0-rc1, file: mindspore/ccsrc/plugin/device/cpu/hal/hardware/cpu_device_context.cc, symbol: MSCONTEXT_REGISTER_INIT_FUNC}
  cases:
    cpu-beside-ascend:
      devices: [Ascend]
      env: {MS_ENABLE_GE: "1"}
      steps:
        - {call: get_context("enable_ge"), returns: false}

- id: target.general-keys-apply-everywhere
  statement: The keys that are meant for every device are stored on each target, without a warning.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: _check_target_specific_cfgs}
  files: {folder: null, env.json: "{}"}
  cases:
    cpu:
      steps: &general-keys
        - {call: set_context(mode=0)}
        - {call: get_context("mode"), returns: 0}
        - {call: set_context(mode=1)}
        - {call: get_context("mode"), returns: 1}
        - {call: set_context(device_id=1)}
        - {call: get_context("device_id"), returns: 1}
        - {call: set_context(check_bprop=True)}
        - {call: get_context("check_bprop"), returns: true}
        - {call: set_context(enable_compile_cache=True)}
        - {call: get_context("enable_compile_cache"), returns: true}
        - {call: set_context(compile_cache_path="folder")}
        - {call: get_context("compile_cache_path"), returns: folder}
        - {call: set_context(debug_level=1), since: "2.3.0"}
        - {call: get_context("debug_level"), returns: 1, since: "2.3.0"}
        - {call: set_context(env_config_path="env.json")}
        - {call: get_context("env_config_path"), returns: <cwd>/env.json}
        - {call: set_context(grad_for_scalar=True), before: "2.10.0"}
        - {call: get_context("grad_for_scalar"), returns: true, before: "2.10.0"}
        - {call: set_context(precompile_only=True), before: "2.10.0"}
        - {call: get_context("precompile_only"), returns: true, before: "2.10.0"}
        - {call: set_context(inter_op_parallel_num=4), since: "2.0.0rc1"}
        - {call: get_context("inter_op_parallel_num"), returns: 4, since: "2.0.0rc1"}
        - {call: set_context(runtime_num_threads=64)}
        - {call: get_context("runtime_num_threads"), returns: 64}
        - {call: set_context(jit_syntax_level=0), since: "2.1.0"}
        - {call: get_context("jit_syntax_level"), returns: 0, since: "2.1.0"}
        - {call: set_context(jit_syntax_level=2), since: "2.1.0"}
        - {call: get_context("jit_syntax_level"), returns: 2, since: "2.1.0"}
        - {call: set_context(max_call_depth=80)}
        - {call: get_context("max_call_depth"), returns: 80}
        - {call: set_context(memory_optimize_level="O1"), since: "2.0.0rc1"}
        - {call: get_context("memory_optimize_level"), returns: 1, since: "2.0.0rc1"}
        - {call: set_context(pynative_synchronize=True)}
        - {call: get_context("pynative_synchronize"), returns: true}
        - {call: set_context(reserve_class_name_in_scope=False)}
        - {call: get_context("reserve_class_name_in_scope"), returns: false}
        - {call: set_context(save_graphs_path="folder")}
        - {call: get_context("save_graphs_path"), returns: <cwd>/folder}
        - {call: set_context(save_graphs=True), before: "2.0.0rc1"}
        - {call: get_context("save_graphs"), returns: true, before: "2.0.0rc1"}
        - {call: set_context(save_graphs=1), since: "2.0.0rc1"}
        - {call: get_context("save_graphs"), returns: 1, since: "2.0.0rc1"}
        - {call: set_context(support_binary=True)}
        - {call: get_context("support_binary"), returns: true}
        - {call: 'set_context(jit_config={"jit_level": "O1"})', since: "2.3.0"}
        - {call: get_jit_config(), returns: {jit_level: O1}, since: "2.3.0"}
    gpu:
      target: GPU
      steps: *general-keys
    ascend:
      target: Ascend
      steps: *general-keys

- id: backend.graph-engine-starts-off
  statement: Up to 2.2, Ascend does not get the graph engine while MS_ENABLE_GE is 0 or unset.
  before: "2.3.0"
  source: {tag: v1.10.0, file: mindspore/core/utils/ms_context.cc, symbol: set_backend_policy}
  target: Ascend
  hooks: [native-device]
  # With these present, the import writes nothing.
  env: {HCCL_CONNECT_TIMEOUT: "600", OMP_NUM_THREADS: "1", PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python}
  cases:
    zero:
      env: {MS_ENABLE_GE: "0"}
      steps: &no-engine [{import: true}, {call: get_context("enable_ge"), returns: false}]
    unset: {env: {MS_ENABLE_GE: null}, steps: *no-engine}
