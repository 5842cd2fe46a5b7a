# Settings that come after the backend has started. The hook stands for a first operator.

- id: late.device-id-is-locked
  statement: A backend reads device_id as it starts, so another id then raises TypeError. The id in force is accepted.
  level: exact
  since: "1.10.1"
  source: {tag: v2.4.0, file: mindspore/core/utils/ms_context.cc, symbol: CheckReadStatus}
  cases:
    cpu:
      steps:
        - hook: initialize-backend
        - {call: set_context(device_id=1), raises: TypeError}
        - call: set_context(device_id=0)
    gpu:
      target: GPU
      steps:
        - hook: initialize-backend
        - {call: set_context(device_id=1), raises: TypeError}
    ascend:
      target: Ascend
      steps:
        - hook: initialize-backend
        - {call: set_context(device_id=1), raises: TypeError, before: "2.3.0"}
        - {call: set_context(device_id=1), raises: TypeError, warns: ["*"], since: "2.3.0"}
    an-id-that-was-set:
      steps:
        - call: set_context(device_id=1)
        - hook: initialize-backend
        - call: set_context(device_id=1)
        - {call: set_context(device_id=0), raises: TypeError}
        - {call: get_context("device_id"), returns: 1}

- id: late.sizes-are-locked
  statement: >-
    An accelerator reads max_device_memory and mempool_block_size as it starts, and Ascend falls back on
    variable_memory_max_size. Another size then raises TypeError.
  level: exact
  since: "1.10.1"
  source: {tag: v2.2.14, file: mindspore/ccsrc/plugin/device/ascend/hal/device/ascend_memory_adapter.cc, symbol: GetDeviceMemSizeFromContext}
  hooks: [native-device]
  cases:
    max_device_memory-on-Ascend:
      target: Ascend
      steps:
        - hook: initialize-backend
        - {call: set_context(max_device_memory="2GB"), raises: TypeError}
    max_device_memory-on-GPU:
      target: GPU
      steps:
        - hook: initialize-backend
        - {call: set_context(max_device_memory="2GB"), raises: TypeError}
    mempool_block_size-on-Ascend:
      target: Ascend
      steps:
        - {call: set_context(mode=1), before: "2.0.0rc1"}
        - hook: initialize-backend
        - {call: set_context(mempool_block_size="2GB"), raises: TypeError}
    mempool_block_size-on-GPU:
      target: GPU
      steps:
        - {call: set_context(mode=1), before: "2.0.0rc1"}
        - hook: initialize-backend
        - {call: set_context(mempool_block_size="2GB"), raises: TypeError}
    variable_memory_max_size-on-Ascend:
      target: Ascend
      steps:
        - hook: initialize-backend
        - {call: set_context(variable_memory_max_size="2GB"), raises: TypeError}
    the-size-in-force:
      target: GPU
      steps:
        - call: set_context(max_device_memory="2GB")
        - hook: initialize-backend
        - call: set_context(max_device_memory="2GB")

- id: late.cpu-locks-the-sizes
  statement: >-
    From 2.5 on the CPU reads max_device_memory and mempool_block_size too, so they are locked for an accelerator that
    is selected later. It never reads variable_memory_max_size.
  level: exact
  since: "1.10.1"
  source: {tag: v2.5.0, file: mindspore/ccsrc/plugin/device/cpu/hal/hardware/cpu_memory_pool.h, symbol: GetInstance}
  devices: [Ascend]
  cases:
    max_device_memory:
      steps:
        - hook: initialize-backend
        - {call: set_context(device_target="Ascend"), warns: any}
        - {call: set_context(max_device_memory="2GB"), before: "2.5.0"}
        - {call: set_context(max_device_memory="2GB"), raises: TypeError, since: "2.5.0"}
    mempool_block_size:
      steps:
        - {call: set_context(mode=1), before: "2.0.0rc1"}
        - hook: initialize-backend
        - {call: set_context(device_target="Ascend"), warns: any}
        - {call: set_context(mempool_block_size="2GB"), before: "2.5.0"}
        - {call: set_context(mempool_block_size="2GB"), raises: TypeError, since: "2.5.0"}
    variable_memory_max_size:
      steps:
        - hook: initialize-backend
        - {call: set_context(device_target="Ascend"), warns: any}
        - call: set_context(variable_memory_max_size="2GB")
    skipped-on-the-cpu:
      steps:
        - hook: initialize-backend
        - {call: set_context(max_device_memory="2GB"), warns: [max_device_memory]}

- id: late.set-memory-leaves-the-sizes-free
  statement: After set_memory a backend starts without reading the keys that it replaces. Called later, it unlocks nothing.
  level: exact
  since: "2.5.0"
  source: {tag: v2.6.0, file: mindspore/ccsrc/include/common/runtime_conf/runtime_conf.h, symbol: mem_max_size}
  devices: [GPU]
  cases:
    before-the-start:
      steps:
        - call: runtime.set_memory()
        - hook: initialize-backend
        - {call: set_context(device_target="GPU"), warns: any}
        - call: set_context(max_device_memory="2GB", mempool_block_size="2GB")
        - {call: set_context(device_id=1), raises: TypeError}
    after-the-start:
      steps:
        - hook: initialize-backend
        - call: runtime.set_memory()
        - {call: set_context(device_target="GPU"), warns: any}
        - {call: set_context(max_device_memory="2GB"), raises: TypeError}

- id: late.other-settings-are-silent
  statement: A started CPU takes every other setting in silence, including those that the docs want early.
  level: exact
  source: {tag: v2.6.0, file: mindspore/python/mindspore/context.py, symbol: set_context}
  cases:
    context:
      steps:
        - hook: initialize-backend
        - call: set_context(device_target="CPU", mode=0, runtime_num_threads=1)
        - {call: get_context("mode"), returns: 0}
    auto-parallel:
      steps:
        - hook: initialize-backend
        - call: set_auto_parallel_context(parallel_mode="data_parallel", device_num=2, global_rank=1)
        - {call: get_auto_parallel_context("device_num"), returns: 2}
    successors:
      since: "2.5.0"
      steps:
        - hook: initialize-backend
        - call: set_deterministic(False)
        - call: runtime.set_memory(max_size="30GB")
        - call: runtime.dispatch_threads_num(2)
        - call: runtime.set_cpu_affinity(False)
        - call: device_context.cpu.op_tuning.threads_num(2)

- id: late.nothing-is-locked-in-1.10.0
  statement: In 1.10.0 a first device_id is accepted after the backend has started.
  level: exact
  before: "1.10.1"
  source: {tag: v1.10.0, file: mindspore/core/utils/ms_context.h, symbol: set_param}
  cases:
    device_id:
      steps:
        - hook: initialize-backend
        - call: set_context(device_id=1)
        - {call: get_context("device_id"), returns: 1}

- id: backend.late-settings-warn
  statement: Once Ascend is initialised, a call that names a key which acts at start-up warns once, and still applies.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: _check_ascend_device_context_initialized}
  since: "2.3.0"
  target: Ascend
  cases:
    ascend_config:
      steps:
        - hook: initialize-backend
        - {call: 'set_context(ascend_config={"precision_mode": "force_fp32"})', warns: ["*"]}
        - {call: get_context("precision_mode"), returns: force_fp32}
    deterministic:
      steps:
        - hook: initialize-backend
        - {call: set_context(deterministic="OFF"), warns: ["*"]}
    device_id:
      steps:
        - hook: initialize-backend
        - {call: set_context(device_id=0), warns: ["*"]}
    once-for-several-keys:
      steps:
        - hook: initialize-backend
        - {call: 'set_context(max_call_depth=5, deterministic="OFF", ascend_config={})', warns: ["*"]}
    even-for-a-refused-key:
      steps:
        - hook: initialize-backend
        - {call: set_context(jit_compile=True), raises: ValueError, warns: ["*"]}
    exception_dump:
      steps:
        - hook: initialize-backend
        - {call: set_context(exception_dump="1"), warns: ["*"], before: "2.6.0"}
        - {call: set_context(exception_dump="1"), raises: ValueError, since: "2.6.0"}
    not-for-other-keys:
      steps:
        - hook: initialize-backend
        - call: set_context(max_call_depth=5, op_timeout=5)
    not-after-leaving-ascend:
      steps:
        - hook: initialize-backend
        - call: set_context(device_target="CPU", deterministic="OFF")
    not-on-a-gpu:
      target: GPU
      steps:
        - hook: initialize-backend
        - call: set_context(deterministic="OFF")

- id: backend.late-settings-are-silent
  statement: Up to 2.2 nothing warns about a setting that comes after Ascend was initialised.
  level: exact
  since: "2.0.0rc1"
  before: "2.3.0"
  source: {tag: v2.2.14, file: mindspore/python/mindspore/context.py, symbol: set_context}
  cases:
    deterministic:
      target: Ascend
      steps:
        - hook: initialize-backend
        - call: set_context(deterministic="OFF")

- id: edges.a-size-spares-the-fallback
  statement: Ascend falls back on variable_memory_max_size only if max_device_memory is more than the card has, which is 32 to 64GB.
  level: exact
  since: "1.10.1"
  source: {tag: v2.2.14, file: mindspore/ccsrc/plugin/device/ascend/hal/device/ascend_memory_adapter.cc, symbol: GetDeviceMemSizeFromContext}
  hooks: [native-device]
  target: Ascend
  cases:
    fits-every-card:
      steps:
        - call: set_context(max_device_memory="30GB")
        - hook: initialize-backend
        - call: set_context(variable_memory_max_size="2GB")
    fits-no-card:
      steps:
        - call: set_context(max_device_memory="65GB")
        - hook: initialize-backend
        - {call: set_context(variable_memory_max_size="2GB"), raises: TypeError}
