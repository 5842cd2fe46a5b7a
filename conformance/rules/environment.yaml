# Environment variables that the import or set_context reads and writes.

- id: deterministic.on-sets-environment
  statement: Turning determinism on forces both variables, and warns about each one that it overrides.
  since: "2.4.0"
  core-since: "2.5.0"  # target.some-device-keys-are-stored-anywhere
  source: &deterministic {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_deterministic}
  cases:
    overrides-a-conflicting-value:
      env: {HCCL_DETERMINISTIC: "false"}
      steps:
        - call: set_context(deterministic="ON")
          warns: [HCCL_DETERMINISTIC]
          env: &both-on {HCCL_DETERMINISTIC: "true", TE_PARALLEL_COMPILER: "1"}
        - {call: get_context("deterministic"), returns: "ON"}
    overrides-the-compiler-variable:
      env: {TE_PARALLEL_COMPILER: "8"}
      steps:
        - {call: set_context(deterministic="ON"), warns: [TE_PARALLEL_COMPILER], env: *both-on}
    overrides-both:
      env: {HCCL_DETERMINISTIC: "True", TE_PARALLEL_COMPILER: "0"}
      steps:
        - {call: set_context(deterministic="ON"), warns: [HCCL_DETERMINISTIC, TE_PARALLEL_COMPILER], env: *both-on}
    fills-empty-values-silently:
      env: {HCCL_DETERMINISTIC: "", TE_PARALLEL_COMPILER: ""}
      steps:
        - {call: set_context(deterministic="ON"), env: *both-on}
    keeps-agreeing-values-silently:
      core-since: "2.4.0"
      env: *both-on
      steps:
        - call: set_context(deterministic="ON")
    on-ascend:
      core-since: "2.4.0"
      target: Ascend
      steps:
        - {call: set_context(deterministic="ON"), env: *both-on}
    every-time:
      steps:
        - {call: set_context(deterministic="ON"), env: *both-on}
        - {call: set_context(deterministic="ON"), setenv: {HCCL_DETERMINISTIC: null}, env: {HCCL_DETERMINISTIC: "true"}}
    overrides-strict:
      before: "2.9.0"
      env: {HCCL_DETERMINISTIC: strict}
      steps:
        - {call: set_context(deterministic="ON"), warns: [HCCL_DETERMINISTIC], env: *both-on}

- id: deterministic.on-keeps-strict
  statement: From 2.9 on, turning determinism on keeps HCCL_DETERMINISTIC=strict.
  since: "2.9.0"
  source: {build: "2.10.0", file: mindspore/context.py, symbol: set_deterministic}
  env: {HCCL_DETERMINISTIC: strict}
  cases:
    kept:
      steps:
        - {call: set_context(deterministic="ON"), env: {TE_PARALLEL_COMPILER: "1"}}
    off-removes-it:
      steps:
        - {call: set_context(deterministic="OFF"), warns: [HCCL_DETERMINISTIC], env: {HCCL_DETERMINISTIC: null}}

- id: deterministic.off-clears-environment
  statement: Turning determinism off removes each variable that does not already say off, with a warning.
  since: "2.4.0"
  core-since: "2.5.0"  # target.some-device-keys-are-stored-anywhere
  source: *deterministic
  cases:
    removes-the-communication-variable:
      env: {HCCL_DETERMINISTIC: "true"}
      steps:
        - {call: set_context(deterministic="OFF"), warns: [HCCL_DETERMINISTIC], env: {HCCL_DETERMINISTIC: null}}
    removes-the-compiler-variable:
      env: {TE_PARALLEL_COMPILER: "8"}
      steps:
        - {call: set_context(deterministic="OFF"), warns: [TE_PARALLEL_COMPILER], env: {TE_PARALLEL_COMPILER: null}}
    keeps-agreeing-values:
      core-since: "2.4.0"
      env: {HCCL_DETERMINISTIC: "false", TE_PARALLEL_COMPILER: "0"}
      steps:
        - call: set_context(deterministic="OFF")
    keeps-empty-values:
      core-since: "2.4.0"
      env: {HCCL_DETERMINISTIC: "", TE_PARALLEL_COMPILER: ""}
      steps:
        - call: set_context(deterministic="OFF")
    does-not-restore-earlier-values:
      env: {HCCL_DETERMINISTIC: "false"}
      steps:
        - {call: set_context(deterministic="ON"), warns: [HCCL_DETERMINISTIC], env: *both-on}
        - call: set_context(deterministic="OFF")
          warns: [HCCL_DETERMINISTIC, TE_PARALLEL_COMPILER]
          env: {HCCL_DETERMINISTIC: null, TE_PARALLEL_COMPILER: null}
        - {call: get_context("deterministic"), returns: "OFF"}

- id: deterministic.variables-do-not-set-the-key
  statement: The variables follow the key and not the other way round. A refused value leaves them alone.
  since: "2.4.0"
  source: *deterministic
  env: *both-on
  cases:
    still-off:
      steps:
        - {call: get_context("deterministic"), returns: "OFF"}
    refused-value:
      core-since: "2.5.0"  # target.some-device-keys-are-stored-anywhere
      steps:
        - {call: set_context(deterministic="off"), raises: ValueError}

- id: deterministic.leaves-environment-alone
  statement: From 2.0 to 2.3 determinism is only stored.
  since: "2.0.0rc1"
  before: "2.4.0"
  source: {tag: v2.2.14, file: mindspore/python/mindspore/context.py, symbol: set_deterministic}
  cases:
    on-and-off:
      env: {HCCL_DETERMINISTIC: "false", TE_PARALLEL_COMPILER: "8"}
      steps:
        - call: set_context(deterministic="ON")
        - call: set_context(deterministic="OFF")

- id: import.sets-the-connect-timeout
  statement: The import sets HCCL_CONNECT_TIMEOUT to 600 unless it is present. In 1.10 only the Ascend package does.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: _init_parallel_env}
  target: null
  env: &others-preset {OMP_NUM_THREADS: "1", PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python}
  cases:
    absent:
      since: "2.0.0rc1"
      steps:
        - {import: true, env: {HCCL_CONNECT_TIMEOUT: "600"}}
    present:
      env: {HCCL_CONNECT_TIMEOUT: "120"}
      steps:
        - import: true
    empty:
      env: {HCCL_CONNECT_TIMEOUT: ""}
      steps:
        - import: true
    ascend-package:
      before: "2.0.0rc1"
      devices: [Ascend]
      hooks: [native-device]
      steps:
        - {import: true, env: {HCCL_CONNECT_TIMEOUT: "600"}}
    cpu-package:
      before: "2.0.0rc1"
      absent: [Ascend]
      steps:
        - import: true

- id: import.sets-library-variables
  statement: Where they are absent, the import limits OpenMP to between 1 and 16 threads and selects protobuf's Python backend.
  level: exact
  source: {tag: v2.4.0, file: mindspore/ccsrc/pipeline/jit/ps/init.cc, symbol: SetOMPThreadNum}
  target: null
  env: {HCCL_CONNECT_TIMEOUT: "600"}
  cases:
    absent:
      steps:
        - import: true
          env: {OMP_NUM_THREADS: {$pattern: "[1-9]|1[0-6]"}, PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python}
    present:
      env: {OMP_NUM_THREADS: "23", PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python}
      steps:
        - import: true

- id: import.reads-the-device-id
  statement: DEVICE_ID, as it is at import, gives device_id its first value. Only its leading number counts.
  source: {tag: v2.4.0, file: mindspore/core/utils/ms_context.cc, symbol: SetDeviceId}
  target: null
  env: {<<: *others-preset, HCCL_CONNECT_TIMEOUT: "600"}
  cases:
    a-number:
      env: {DEVICE_ID: "3"}
      steps:
        - import: true
        - {call: get_context("device_id"), returns: 3}
    the-key-outranks-it:
      env: {DEVICE_ID: "3"}
      steps:
        - import: true
        - call: set_context(device_id=5)
        - {call: get_context("device_id"), returns: 5}
    later-changes-do-nothing:
      steps:
        - {call: get_context("device_id"), setenv: {DEVICE_ID: "3"}, returns: 0}
    trailing-text-and-no-limit:
      level: exact
      env: {DEVICE_ID: " +5000,1"}
      steps:
        - import: true
        - {call: get_context("device_id"), returns: 5000}
    no-number:
      level: exact
      env: {DEVICE_ID: "npu3"}
      steps:
        - import: true
        - {call: get_context("device_id"), returns: 0}

- id: environment.replacements-do-not-show
  statement: The variables that outrank a key when a graph is compiled do not change what get_context returns.
  level: exact
  source: {tag: v2.4.0, file: mindspore/core/utils/ms_context.cc, symbol: GetSaveGraphsLevel}
  since: "2.0.0rc1"
  cases:
    saving-and-caching:
      env: {MS_DEV_SAVE_GRAPHS: "2", MS_DEV_SAVE_GRAPHS_PATH: graphs, MS_COMPILER_CACHE_PATH: cache}
      steps:
        - {call: get_context("save_graphs"), returns: 0}
        - {call: get_context("save_graphs_path"), returns: "."}
        - {call: get_context("compile_cache_path"), returns: ""}

- id: edges.determinism-off-wants-the-exact-word
  statement: Turning determinism off keeps HCCL_DETERMINISTIC only if it is "false" in lower case.
  level: exact
  since: "2.4.0"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_deterministic}
  cases:
    capitalised:
      env: {HCCL_DETERMINISTIC: "False"}
      steps:
        - {call: set_context(deterministic="OFF"), warns: [HCCL_DETERMINISTIC], env: {HCCL_DETERMINISTIC: null}}

- id: edges.import-is-quiet
  statement: On a machine without an accelerator the import gives no warning, apart from deprecation notices.
  level: exact
  since: "2.5.0"
  source: {build: 2.7.2, file: mindspore/__init__.py}
  target: null
  absent: [GPU, Ascend]
  cases:
    cpu-only:
      env: {HCCL_CONNECT_TIMEOUT: "600", OMP_NUM_THREADS: "1", PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python}
      steps:
        - {import: true, warns: []}

- id: environment.format-mode-was-renamed
  statement: From 2.3.0 on, selecting Ascend copies MS_ENABLE_FORMAT_MODE, unless it is empty, over MS_FORMAT_MODE.
  level: exact
  since: "2.3.0"
  source:
    tag: v2.4.0
    file: mindspore/ccsrc/plugin/device/ascend/hal/hardware/ge_device_context.cc
    symbol: MSCONTEXT_REGISTER_INIT_FUNC
  cases:
    copied:
      devices: [Ascend]
      hooks: [native-device]
      env: {MS_FORMAT_MODE: "1"}
      steps:
        - {call: set_context(device_target="Ascend"), setenv: {MS_ENABLE_FORMAT_MODE: ""}, warns: any}
        - {call: set_context(device_target="Ascend"), setenv: {MS_ENABLE_FORMAT_MODE: "0"}, warns: any, env: {MS_FORMAT_MODE: "0"}}
    not-for-the-cpu:
      env: {MS_ENABLE_FORMAT_MODE: "0"}
      target: null
      steps:
        - {call: set_context(device_target="CPU"), warns: any}

- id: edges.format-mode-is-not-copied-yet
  statement: Before 2.3.0 selecting Ascend leaves MS_FORMAT_MODE alone.
  level: exact
  before: "2.3.0"
  source: {tag: v2.2.14, file: mindspore/ccsrc/plugin/device/ascend/hal/common/ascend_utils.cc}
  devices: [Ascend]
  hooks: [native-device]
  cases:
    ascend: {env: {MS_ENABLE_FORMAT_MODE: "0"}, steps: [{call: set_context(device_target="Ascend"), warns: any}]}

- id: edges.threads-by-the-number-of-cores
  statement: >-
    runtime_num_threads starts at the number of cores (one less in 1.10), up to 30. Where OMP_NUM_THREADS is absent, the import
    sets it to an eighth of the cores, rounded down, from 1 to 16.
  level: exact
  source: {tag: v2.4.0, file: mindspore/core/utils/ms_context.cc, symbol: MsContext}
  target: null
  hooks: [pretends-cores]
  env: {HCCL_CONNECT_TIMEOUT: "600", PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python}
  cases:
    six:
      env: {PYTHON_CPU_COUNT: "6"}
      steps:
        - {import: true, env: {OMP_NUM_THREADS: "1"}}
        - {call: &threads get_context("runtime_num_threads"), returns: 5, before: "2.0.0rc1"}
        - {call: *threads, returns: 6, since: "2.0.0rc1"}
    seventy-nine:
      env: {PYTHON_CPU_COUNT: "79"}
      steps:
        - {import: true, env: {OMP_NUM_THREADS: "9"}}
        - {call: *threads, returns: 30}
    a-server:
      env: {PYTHON_CPU_COUNT: "192"}
      steps:
        - {import: true, env: {OMP_NUM_THREADS: "16"}}
        - {call: *threads, returns: 30}
