# The setters of mindspore.device_context. Those for Ascend and GPU keep their values in native classes that a
# CPU build lacks. A case that gets that far needs the hook device-functions, or native-device if such a class decides it.

- id: device-context.cpu-threads-are-set-once
  statement: A second threads_num raises RuntimeError, and a refused call does not count. It works on any target, and no key changes.
  since: "2.5.0"
  level: exact
  source: {tag: v2.6.0, file: mindspore/python/mindspore/device_context/cpu/op_tuning.py, symbol: threads_num}
  cases:
    same-value:
      steps:
        - call: set_context(runtime_num_threads=1)
        - {call: device_context.cpu.op_tuning.threads_num(2), returns: null}
        - {call: device_context.cpu.op_tuning.threads_num(2), raises: RuntimeError}
        - {call: get_context("runtime_num_threads"), returns: 1}
    the-value-of-the-key:
      steps:
        - call: set_context(runtime_num_threads=2)
        - call: device_context.cpu.op_tuning.threads_num(2)
        - {call: device_context.cpu.op_tuning.threads_num(1), raises: RuntimeError}
    order-of-checks:
      steps:
        - {call: device_context.cpu.op_tuning.threads_num(), raises: TypeError}
        - {call: device_context.cpu.op_tuning.threads_num(0), raises: ValueError}
        - call: device_context.cpu.op_tuning.threads_num(2)
        - {call: device_context.cpu.op_tuning.threads_num(0), raises: RuntimeError}
        - {call: device_context.cpu.op_tuning.threads_num("2"), raises: TypeError}
    on-ascend:
      target: Ascend
      steps:
        - call: device_context.cpu.op_tuning.threads_num(2)

- id: device-context.tells-what-is-there
  statement: >-
    is_available tells whether the machine has a device, whatever the target. device_count is 1 for the CPU, and raises
    RuntimeError for a device that is not there.
  since: "2.5.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/device_context/ascend/device.py, symbol: device_count}
  cases:
    cpu:
      steps:
        - {call: device_context.cpu.is_available(), returns: true}
        - {call: device_context.cpu.device_count(), returns: 1}
    gpu-is-there:
      devices: [GPU]
      hooks: [native-device]
      steps:
        - {call: device_context.gpu.is_available(), returns: true}
        - {call: device_context.gpu.device_count(), returns: {$between: [1, 4096]}}
    gpu-is-not-there:
      absent: [GPU]
      steps:
        - {call: device_context.gpu.is_available(), returns: false, warns: any}
        - {call: device_context.gpu.device_count(), raises: RuntimeError, level: exact}
    ascend-is-there:
      devices: [Ascend]
      hooks: [native-device]
      steps:
        - {call: device_context.ascend.is_available(), returns: true}
        - {call: device_context.ascend.device_count(), returns: {$between: [1, 4096]}}
    ascend-is-not-there:
      absent: [Ascend]
      steps:
        - {call: device_context.ascend.is_available(), returns: false, warns: any}
        - {call: device_context.ascend.device_count(), raises: RuntimeError, level: exact}
    asking-starts-nothing:
      level: exact
      steps:
        - call: device_context.cpu.is_available()
        - call: device_context.cpu.device_count()
        - call: set_context(device_id=1)
        - call: set_device("CPU")

- id: device-context.wrong-target-is-skipped
  statement: On another target, the first call of each setter logs an error and returns, with only a declared type checked.
  since: "2.5.0"
  level: exact
  source: &supported {tag: v2.6.0, file: mindspore/python/mindspore/device_context/ascend/device.py, symbol: _is_supported}
  cases:
    ascend-setters-on-the-cpu:
      steps:
        - {call: device_context.ascend.op_debug.execute_timeout(-1), warns: ["*"]}
        - {call: device_context.ascend.op_debug.debug_option("bad"), warns: ["*"]}
        - {call: device_context.ascend.op_precision.precision_mode("bad"), warns: ["*"]}
        - {call: device_context.ascend.op_precision.op_precision_mode("missing.ini"), warns: ["*"]}
        - {call: device_context.ascend.op_precision.matmul_allow_hf32("bad"), warns: ["*"]}
        - {call: device_context.ascend.op_precision.conv_allow_hf32("bad"), warns: ["*"]}
        - {call: device_context.ascend.op_tuning.op_compile("bad"), warns: ["*"]}
        - {call: device_context.ascend.op_tuning.aoe_tune_mode("bad"), warns: ["*"]}
        - {call: device_context.ascend.op_tuning.aoe_job_type("bad"), warns: ["*"]}
        - {call: device_context.ascend.op_tuning.aclnn_cache("bad"), warns: ["*"], since: "2.7.0"}
    gpu-setters-on-the-cpu:
      steps:
        - {call: device_context.gpu.op_precision.matmul_allow_tf32(True), warns: ["*"]}
        - {call: device_context.gpu.op_precision.conv_allow_tf32(True), warns: ["*"]}
        - {call: device_context.gpu.op_tuning.conv_fprop_algo("bad"), warns: ["*"]}
        - {call: device_context.gpu.op_tuning.conv_wgrad_algo("bad"), warns: ["*"]}
        - {call: device_context.gpu.op_tuning.conv_dgrad_algo("bad"), warns: ["*"]}
    ascend-setter-on-a-gpu:
      target: GPU
      steps:
        - {call: device_context.ascend.op_precision.precision_mode("force_fp16"), warns: ["*"], returns: null}
    gpu-setter-on-ascend:
      target: Ascend
      steps:
        - {call: device_context.gpu.op_tuning.conv_fprop_algo("normal"), warns: ["*"], returns: null}
    declared-types-come-first:
      steps:
        - {call: device_context.ascend.op_debug.execute_timeout("60"), raises: TypeError}
        - {call: device_context.ascend.op_precision.op_precision_mode(1), raises: TypeError}
        - {call: device_context.gpu.op_precision.matmul_allow_tf32(1), raises: TypeError}
        - {call: device_context.gpu.op_precision.conv_allow_tf32(1), raises: TypeError}
        - {call: device_context.ascend.op_debug.execute_timeout(60), warns: ["*"]}
    nothing-is-stored:
      devices: [Ascend]
      hooks: [device-functions]
      steps:
        - {call: device_context.ascend.op_precision.precision_mode("force_fp16"), warns: ["*"]}
        - {call: set_context(device_target="Ascend"), warns: any}
        - call: device_context.ascend.op_precision.precision_mode("force_fp32")

- id: device-context.target-is-checked-only-once
  statement: >-
    Only a setter's first call looks at the target. Later ones go on, and raise NameError where the build lacks
    that device.
  since: "2.5.0"
  source: *supported
  erratum: {kind: bug, documented: Every call on another target logs an error and returns.}
  cases:
    without-ascend:
      absent: [Ascend]
      steps:
        - {call: device_context.ascend.op_precision.precision_mode("force_fp16"), warns: ["*"]}
        - {call: device_context.ascend.op_precision.precision_mode("force_fp16"), raises: NameError, documented: &skipped {warns: ["*"]}}
    without-a-gpu:
      absent: [GPU]
      steps:
        - {call: device_context.gpu.op_precision.conv_allow_tf32(True), warns: ["*"]}
        - {call: device_context.gpu.op_precision.conv_allow_tf32(True), raises: NameError, documented: *skipped}
    value-is-checked:
      steps:
        - {call: device_context.gpu.op_tuning.conv_fprop_algo("bad"), warns: ["*"]}
        - {call: device_context.gpu.op_tuning.conv_fprop_algo("bad"), raises: ValueError, documented: *skipped}
    value-is-stored:
      devices: [Ascend]
      hooks: [device-functions]
      steps:
        - {call: device_context.ascend.op_debug.execute_timeout(60), warns: ["*"]}
        - {call: device_context.ascend.op_debug.execute_timeout(61), documented: *skipped}
        - {call: device_context.ascend.op_debug.execute_timeout(62), raises: RuntimeError, documented: *skipped}

- id: device-context.ascend-values-are-set-once
  statement: An Ascend setter ignores a repeat of its value, and raises RuntimeError for another. A refused call does not count.
  since: "2.5.0"
  level: exact
  target: Ascend
  hooks: [device-functions]
  files: {a.ini: ""}
  source: {tag: v2.6.0, file: mindspore/python/mindspore/device_context/ascend/op_precision.py, symbol: precision_mode}
  cases:
    execute-timeout:
      steps:
        - {call: device_context.ascend.op_debug.execute_timeout(60), returns: null}
        - call: device_context.ascend.op_debug.execute_timeout(60)
        - {call: device_context.ascend.op_debug.execute_timeout(61), raises: RuntimeError}
    debug-option:
      steps:
        - {call: device_context.ascend.op_debug.debug_option("oom"), returns: null}
        - call: device_context.ascend.op_debug.debug_option("oom")
        - {call: device_context.ascend.op_debug.debug_option("other"), raises: RuntimeError}
    precision-mode:
      steps:
        - {call: device_context.ascend.op_precision.precision_mode("force_fp16"), returns: null}
        - call: device_context.ascend.op_precision.precision_mode("force_fp16")
        - {call: device_context.ascend.op_precision.precision_mode("force_fp32"), raises: RuntimeError}
    op-precision-mode:
      steps:
        - {call: device_context.ascend.op_precision.op_precision_mode("a.ini"), returns: null}
        - call: device_context.ascend.op_precision.op_precision_mode("a.ini")
        - {call: device_context.ascend.op_precision.op_precision_mode("./a.ini"), raises: RuntimeError}
    matmul-allow-hf32:
      steps:
        - {call: device_context.ascend.op_precision.matmul_allow_hf32(True), returns: null}
        - call: device_context.ascend.op_precision.matmul_allow_hf32(True)
        - {call: device_context.ascend.op_precision.matmul_allow_hf32(False), raises: RuntimeError}
    conv-allow-hf32:
      steps:
        - {call: device_context.ascend.op_precision.conv_allow_hf32(False), returns: null}
        - call: device_context.ascend.op_precision.conv_allow_hf32(False)
        - {call: device_context.ascend.op_precision.conv_allow_hf32(True), raises: RuntimeError}
    aoe-tune-mode:
      steps:
        - {call: device_context.ascend.op_tuning.aoe_tune_mode("online"), returns: null}
        - call: device_context.ascend.op_tuning.aoe_tune_mode("online")
        - {call: device_context.ascend.op_tuning.aoe_tune_mode("offline"), raises: RuntimeError}
    aoe-job-type:
      steps:
        - {call: device_context.ascend.op_tuning.aoe_job_type("1"), returns: null}
        - call: device_context.ascend.op_tuning.aoe_job_type("1")
        - {call: device_context.ascend.op_tuning.aoe_job_type("2"), raises: RuntimeError}
    a-refused-call-does-not-count:
      steps:
        - {call: device_context.ascend.op_precision.op_precision_mode("missing.ini"), raises: ValueError}
        - call: device_context.ascend.op_precision.op_precision_mode("a.ini")
    the-repeat-is-checked-before-the-value:
      steps:
        - call: device_context.ascend.op_debug.execute_timeout(0)
        - {call: device_context.ascend.op_debug.execute_timeout(-1), raises: RuntimeError}
    a-switch-is-checked-before-the-repeat:
      steps:
        - call: device_context.ascend.op_precision.conv_allow_hf32(True)
        - {call: device_context.ascend.op_precision.conv_allow_hf32("bad"), raises: ValueError}

- id: device-context.op-compile-refuses-its-own-value
  statement: A second op_compile raises RuntimeError even with the same value, which it compares with the stored text "1" or "0".
  since: "2.5.0"
  target: Ascend
  hooks: [device-functions]
  source: {tag: v2.6.0, file: mindspore/python/mindspore/device_context/ascend/op_tuning.py, symbol: op_compile}
  erratum: {kind: bug, documented: "A repeat of the same value does nothing, as in the other Ascend setters."}
  cases:
    same-value:
      steps:
        - call: device_context.ascend.op_tuning.op_compile(True)
        - {call: device_context.ascend.op_tuning.op_compile(True), raises: RuntimeError, documented: {returns: null}}
    stored-text:
      level: exact
      steps:
        - call: device_context.ascend.op_tuning.op_compile(False)
        - call: device_context.ascend.op_tuning.op_compile("0")
        - {call: device_context.ascend.op_tuning.op_compile(True), raises: RuntimeError}

- id: device-context.precision-path-takes-any-character
  statement: op_precision_mode takes any path that exists, whatever its characters.
  since: "2.5.0"
  target: Ascend
  hooks: [device-functions]
  source: {tag: v2.6.0, file: mindspore/python/mindspore/device_context/ascend/op_precision.py, symbol: op_precision_mode}
  erratum: {kind: docs, documented: "The path has only letters, digits, underscores, hyphens and dots."}
  cases:
    space-and-plus:
      files: {a b+c.ini: ""}
      steps:
        - {call: device_context.ascend.op_precision.op_precision_mode("a b+c.ini"), documented: {raises: ValueError}}

- id: device-context.job-type-is-taken-without-tuning
  statement: aoe_job_type acts only together with aoe_tune_mode, and is accepted in silence before it.
  since: "2.5.0"
  level: exact
  target: Ascend
  hooks: [device-functions]
  source: {tag: v2.6.0, file: mindspore/python/mindspore/device_context/ascend/op_tuning.py, symbol: aoe_job_type}
  cases:
    type-first:
      steps:
        - call: device_context.ascend.op_tuning.aoe_job_type("1")
        - call: device_context.ascend.op_tuning.aoe_tune_mode("online")

- id: device-context.value-in-force-does-not-count
  statement: An Ascend setter that is given the value of the key it replaces does nothing, so it can be called again.
  since: "2.5.0"
  level: exact
  target: Ascend
  hooks: [native-device]
  source: &fallback {tag: v2.6.0, file: mindspore/ccsrc/plugin/res_manager/ascend/device_context_conf/op_precision_conf.cc, symbol: OpPrecisionConf}
  cases:
    defaults:
      steps:
        - call: device_context.ascend.op_debug.execute_timeout(900)
        - call: device_context.ascend.op_debug.execute_timeout(60)
        - call: device_context.ascend.op_tuning.aoe_job_type("2")
        - call: device_context.ascend.op_tuning.aoe_job_type("1")
    debugging-keys:
      steps:
        - call: 'set_context(op_timeout=5, ascend_config={"op_debug_option": "oom"})'
        - call: device_context.ascend.op_debug.execute_timeout(5)
        - call: device_context.ascend.op_debug.execute_timeout(900)
        - call: device_context.ascend.op_debug.debug_option("oom")
        - {call: device_context.ascend.op_debug.debug_option("bad"), raises: ValueError}
    precision-keys:
      files: {a.ini: "", b.ini: ""}
      steps:
        - call: 'set_context(ascend_config={"precision_mode": "force_fp32", "op_precision_mode": "a.ini"})'
        - call: device_context.ascend.op_precision.precision_mode("force_fp32")
        - call: device_context.ascend.op_precision.precision_mode("force_fp16")
        - call: device_context.ascend.op_precision.op_precision_mode("a.ini")
        - call: device_context.ascend.op_precision.op_precision_mode("b.ini")
    hf32-keys:
      steps:
        - call: 'set_context(ascend_config={"matmul_allow_hf32": True, "conv_allow_hf32": False})'
        - call: device_context.ascend.op_precision.matmul_allow_hf32(True)
        - call: device_context.ascend.op_precision.matmul_allow_hf32(False)
        - call: device_context.ascend.op_precision.conv_allow_hf32(False)
        - call: device_context.ascend.op_precision.conv_allow_hf32(True)
    tuning-keys:
      steps:
        - call: 'set_context(aoe_tune_mode="online", aoe_config={"job_type": "1"})'
        - call: device_context.ascend.op_tuning.aoe_tune_mode("online")
        - call: device_context.ascend.op_tuning.aoe_tune_mode("offline")
        - call: device_context.ascend.op_tuning.aoe_job_type("1")
        - call: device_context.ascend.op_tuning.aoe_job_type("2")

- id: device-context.keys-are-left-alone
  statement: The setters do not change what get_context returns, and a key that is set later does not replace their value.
  since: "2.5.0"
  level: exact
  hooks: [native-device]
  source: *fallback
  cases:
    ascend:
      target: Ascend
      steps:
        - call: device_context.ascend.op_debug.execute_timeout(60)
        - {call: get_context("op_timeout"), returns: 900}
        - call: set_context(op_timeout=5)
        - {call: device_context.ascend.op_debug.execute_timeout(5), raises: RuntimeError}
    gpu:
      target: GPU
      steps:
        - call: device_context.gpu.op_precision.matmul_allow_tf32(True)
        - {call: get_context("matmul_allow_tf32"), returns: false}

- id: device-context.gpu-values-can-change
  statement: The GPU setters can be called again with another value.
  since: "2.5.0"
  target: GPU
  hooks: [device-functions]
  source: {tag: v2.6.0, file: mindspore/python/mindspore/device_context/gpu/op_tuning.py, symbol: conv_fprop_algo}
  cases:
    each-twice:
      steps:
        - call: device_context.gpu.op_precision.matmul_allow_tf32(True)
        - call: device_context.gpu.op_precision.matmul_allow_tf32(False)
        - call: device_context.gpu.op_precision.conv_allow_tf32(True)
        - call: device_context.gpu.op_precision.conv_allow_tf32(False)
        - call: device_context.gpu.op_tuning.conv_fprop_algo("normal")
        - call: device_context.gpu.op_tuning.conv_fprop_algo("fft")
        - call: device_context.gpu.op_tuning.conv_wgrad_algo("normal")
        - call: device_context.gpu.op_tuning.conv_wgrad_algo("fft")
        - call: device_context.gpu.op_tuning.conv_dgrad_algo("normal")
        - call: device_context.gpu.op_tuning.conv_dgrad_algo("fft")

- id: device-context.aclinit-has-no-guard
  statement: aclinit_config can be repeated and ignores the target. Where the build lacks Ascend it raises NameError.
  since: "2.6.0"
  level: exact
  source: {tag: v2.6.0, file: mindspore/python/mindspore/device_context/ascend/op_debug.py, symbol: aclinit_config}
  cases:
    repeated-on-the-cpu:
      devices: [Ascend]
      hooks: [device-functions]
      steps:
        - call: 'device_context.ascend.op_debug.aclinit_config({"err_msg_mode": "0"})'
        - call: 'device_context.ascend.op_debug.aclinit_config({"err_msg_mode": "1"})'
        - {call: 'device_context.ascend.op_debug.aclinit_config({"err_msg_mode": "2"})', raises: ValueError}
    without-ascend:
      absent: [Ascend]
      steps:
        - {call: 'device_context.ascend.op_debug.aclinit_config({})', raises: NameError}

- id: device-context.aclnn-cache-is-set-once
  statement: A second aclnn_cache raises RuntimeError. A call counts even if its length is refused, but not if its switch is.
  since: "2.7.0"
  level: exact
  target: Ascend
  hooks: [device-functions]
  source: {build: "2.7.2", file: mindspore/device_context/ascend/op_tuning.py, symbol: aclnn_cache}
  cases:
    same-values:
      steps:
        - {call: device_context.ascend.op_tuning.aclnn_cache(), returns: null}
        - {call: device_context.ascend.op_tuning.aclnn_cache(), raises: RuntimeError}
    refused-values:
      hooks: [native-device]
      steps:
        - {call: device_context.ascend.op_tuning.aclnn_cache("bad"), raises: ValueError}
        - {call: 'device_context.ascend.op_tuning.aclnn_cache(True, -1)', raises: ValueError}
        - {call: 'device_context.ascend.op_tuning.aclnn_cache(True, 100)', raises: RuntimeError}

- id: device-context.notice-names-the-wrong-module
  statement: The notice for gpu_config places the convolution algorithms in op_precision, which does not have them.
  since: "2.5.0"
  level: exact
  source: {tag: v2.6.0, file: mindspore/python/mindspore/context.py, symbol: _check_context_deprecated}
  erratum: {kind: docs, documented: The notice names functions that exist. These three are in device_context.gpu.op_tuning.}
  cases:
    forward-algorithm:
      target: GPU
      steps:
        - {call: 'set_context(gpu_config={})', deprecates: [op_precision, conv_fprop_algo]}
        - {call: device_context.gpu.op_precision.conv_fprop_algo, missing: true}

- id: fuzz.aclnn-cache-is-turned-away
  statement: On another target than Ascend, a first aclnn_cache logs one record and returns.
  since: "2.7.0"
  level: exact
  source: {build: "2.7.2", file: mindspore/device_context/ascend/op_tuning.py, symbol: aclnn_cache}
  cases:
    without-arguments:
      absent: [Ascend]
      steps:
        - {call: device_context.ascend.op_tuning.aclnn_cache(), returns: null, warns: ["*"]}

- id: device-context.documented-calls-work
  statement: The calls in the docs' examples work as they are written, and precision_mode takes each of its eight modes.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/device_context/__init__.py}
  cases:
    aclinit-after-set-device:
      devices: [Ascend]
      hooks: [device-functions]
      steps:
        - call: 'set_device("Ascend", 0)'
        - call: 'device_context.ascend.op_debug.aclinit_config({"max_opqueue_num": "20000"})'
        - {call: get_context("device_target"), returns: Ascend}
    threads-after-set-device:
      devices: [Ascend]
      hooks: [device-functions]
      steps:
        - call: 'set_device("Ascend", 1)'
        - call: device_context.cpu.op_tuning.threads_num(10)
        - {call: get_context("device_id"), returns: 1}
    aclnn-cache-with-both-arguments:
      since: "2.7.0"
      target: Ascend
      hooks: [device-functions]
      steps:
        - call: 'device_context.ascend.op_tuning.aclnn_cache(True, 10000)'
    device-module-with-a-gpu:
      devices: [GPU]
      hooks: [native-device]
      steps:
        - {call: device_context.gpu.device.is_available(), returns: true}
        - {call: device_context.gpu.device.device_count(), returns: {$between: [1, 4096]}}
    device-module-without-a-gpu:
      absent: [GPU]
      steps:
        - {call: device_context.gpu.device.is_available(), returns: false, warns: any}
        - {call: device_context.gpu.device.device_count(), raises: RuntimeError, level: exact}
    each-precision-mode:
      target: Ascend
      hooks: [device-functions]
      steps:
        - call: device_context.ascend.op_precision.precision_mode("force_fp16")
        - restart: true
        - call: device_context.ascend.op_precision.precision_mode("force_fp32")
        - restart: true
        - call: device_context.ascend.op_precision.precision_mode("must_keep_origin_dtype")
        - restart: true
        - call: device_context.ascend.op_precision.precision_mode("allow_fp32_to_fp16")
        - restart: true
        - call: device_context.ascend.op_precision.precision_mode("allow_fp32_to_bf16")
        - restart: true
        - call: device_context.ascend.op_precision.precision_mode("allow_mix_precision")
        - restart: true
        - call: device_context.ascend.op_precision.precision_mode("allow_mix_precision_fp16")
        - restart: true
        - call: device_context.ascend.op_precision.precision_mode("allow_mix_precision_bf16")

- id: device-context.gpu-count-is-a-number
  statement: The GPU's device_count returns an int.
  since: "2.5.0"
  before: "2.9.0"
  level: exact
  source: {tag: v2.6.0, file: mindspore/python/mindspore/device_context/gpu/device.py, symbol: device_count}
  erratum: {kind: docs, documented: The count is a bool.}
  cases:
    count:
      devices: [GPU]
      hooks: [native-device]
      steps:
        - {call: device_context.gpu.device_count(), returns: {$between: [1, 4096]}}

- id: device-context.tuning-mode-is-below-ascend
  statement: aoe_tune_mode is in device_context.ascend.op_tuning. There is no device_context.op_tuning.
  since: "2.5.0"
  before: "2.9.0"
  level: exact
  source: {tag: v2.6.0, file: mindspore/python/mindspore/device_context/ascend/op_tuning.py, symbol: aoe_job_type}
  erratum: {kind: docs, documented: The page of aoe_job_type points to device_context.op_tuning.aoe_tune_mode.}
  cases:
    look-up:
      steps:
        - {call: device_context.op_tuning.aoe_tune_mode, missing: true}

- id: device-context.precision-file-needs-no-suffix
  statement: op_precision_mode takes a file whose name does not end in .ini, as in the docs' example.
  since: "2.6.0"
  target: Ascend
  hooks: [device-functions]
  source: {tag: v2.6.0, file: mindspore/python/mindspore/device_context/ascend/op_precision.py, symbol: op_precision_mode}
  cases:
    example:
      files: {op_precision_config_file: ""}
      steps:
        - call: device_context.ascend.op_precision.op_precision_mode("./op_precision_config_file")

- id: device-context.cpu-counts-once-on-any-target
  statement: The CPU is available and its count is 1, even if the target is an accelerator.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/device_context/cpu/device.py, symbol: device_count}
  cases:
    on-ascend:
      target: Ascend
      steps:
        - {call: device_context.cpu.is_available(), returns: true}
        - {call: device_context.cpu.device_count(), returns: 1}
