# set_device, get_current_device, set_deterministic and set_recursion_limit, and how they meet set_context.

- id: device.is-chosen-once
  statement: >-
    set_device can be repeated only with the same id, where no id counts as 0, and up to 2.8 only with the same target.
    A refused call does not count.
  since: "2.5.0"
  level: exact
  source: &set-device {tag: v2.6.0, file: mindspore/python/mindspore/device_manager.py, symbol: set_device}
  cases:
    same-choice:
      steps:
        - {call: 'set_device("CPU", 1)', returns: null}
        - {call: 'set_device("CPU", 1)', returns: null}
    another-id:
      steps:
        - call: set_device("CPU", 1)
        - {call: 'set_device("CPU", 2)', raises: RuntimeError}
        - {call: set_device("CPU"), raises: RuntimeError}
        - {call: get_context("device_id"), returns: 1}
    no-id-counts-as-zero:
      steps:
        - call: set_device("CPU")
        - call: set_device("CPU", 0)
        - {call: 'set_device("CPU", 1)', raises: RuntimeError}
    another-target:
      before: "2.9.0"
      devices: [GPU]
      hooks: [device-functions]
      steps:
        - {call: set_device("GPU"), warns: any}
        - {call: set_device("CPU"), raises: RuntimeError}
        - {call: get_context("device_target"), returns: GPU}
    refused-calls-do-not-count:
      steps:
        - {call: set_device("TPU"), raises: ValueError}
        - {call: 'set_device("CPU", -1)', raises: ValueError}
        - {call: 'set_device("CPU", 4294967296)', raises: TypeError}
        - call: set_device("CPU", 1)
    values-are-checked-before-the-repeat:
      steps:
        - call: set_device("CPU")
        - {call: set_device("TPU"), raises: ValueError}
        - {call: 'set_device("CPU", -1)', raises: ValueError}

- id: device.needs-a-target
  statement: set_device has no default target.
  since: "2.5.0"
  source: *set-device
  cases:
    only-an-id:
      steps:
        - {call: set_device(device_id=0), raises: TypeError}

- id: device.id-is-not-compared-with-the-machine
  statement: set_device stores an id that the machine has no device for.
  since: "2.5.0"
  source: *set-device
  erratum: {kind: docs, documented: The id is below the number of devices on the host.}
  cases:
    one-cpu:
      steps:
        - {call: device_context.cpu.device_count(), returns: 1}
        - {call: 'set_device("CPU", 4000)', documented: {raises: [ValueError, RuntimeError]}}
        - {call: get_context("device_id"), returns: 4000, level: exact}

- id: device.must-exist
  statement: set_device refuses a device that the machine lacks with RuntimeError, and can then be called again.
  since: "2.5.0"
  source: *set-device
  cases:
    ascend:
      absent: [Ascend]
      steps:
        - {call: 'set_device("Ascend", 1)', raises: RuntimeError, warns: any}
        - {call: get_context("device_target"), returns: CPU}
        - call: set_device("CPU")
    gpu:
      absent: [GPU]
      steps:
        - {call: set_device("GPU"), raises: RuntimeError, warns: any}
    the-id-is-checked-first:
      level: exact
      absent: [Ascend]
      steps:
        - {call: 'set_device("Ascend", -1)', raises: ValueError}

- id: device.is-chosen-before-it-starts
  statement: A first set_device is refused with RuntimeError once that device has started.
  since: "2.5.0"
  level: exact
  source: *set-device
  cases:
    too-late:
      steps:
        - hook: initialize-backend
        - {call: set_device("CPU"), raises: RuntimeError}
    a-repeat-is-not-late:
      steps:
        - call: set_device("CPU")
        - hook: initialize-backend
        - call: set_device("CPU")
    another-device-has-started:
      devices: [GPU]
      hooks: [device-functions]
      steps:
        - hook: initialize-backend
        - {call: set_device("GPU"), warns: any}
        - {call: get_context("device_target"), returns: GPU}
    an-accelerator-has-started:
      target: GPU
      hooks: [native-device]
      steps:
        - hook: initialize-backend
        - call: set_device("CPU")
    a-late-call-still-selects-the-target:
      devices: [GPU]
      hooks: [native-device]
      steps:
        - hook: initialize-backend
        - {call: set_context(device_target="GPU"), warns: any}
        - {call: set_device("CPU"), raises: RuntimeError}
        - {call: get_context("device_target"), returns: CPU}

- id: device.outranks-the-target-key
  statement: >-
    After set_device, set_context still checks device_target, but up to 2.8 the target stays as set_device chose it.
  since: "2.5.0"
  level: exact
  source: &priority {tag: v2.6.0, file: mindspore/core/include/utils/ms_context.h, symbol: get_param}
  cases:
    later-key-is-ignored:
      before: "2.9.0"
      devices: [GPU]
      hooks: [device-functions]
      steps:
        - {call: set_device("GPU"), warns: any}
        - call: set_context(device_target="CPU")
        - {call: get_context("device_target"), returns: GPU}
    earlier-key-is-replaced:
      level: core
      target: GPU
      hooks: [native-device]
      steps:
        - call: set_device("CPU")
        - {call: get_context("device_target"), returns: CPU}
    device-keys-follow-it:
      before: "2.9.0"
      devices: [Ascend]
      hooks: [device-functions]
      steps:
        - {call: set_device("Ascend"), warns: any}
        - call: set_context(device_target="CPU", max_device_memory="2GB")
        - {call: get_context("max_device_memory"), returns: 2.0}
    key-is-still-checked:
      absent: [GPU]
      steps:
        - call: set_device("CPU")
        - {call: set_context(device_target="TPU"), raises: ValueError}
        - {call: set_context(device_target="GPU"), raises: RuntimeError, warns: any}

- id: device.target-can-change-again
  statement: >-
    From 2.9 on a later set_context or set_device changes the target. set_device still refuses another id, but only
    after it has changed the target.
  since: "2.9.0"
  level: exact
  source: {build: "2.10.0", file: mindspore/include/mindspore/core/include/utils/device_manager_conf.h, symbol: SetDeviceType}
  devices: [GPU]
  hooks: [device-functions]
  cases:
    by-the-key:
      steps:
        - {call: set_device("GPU"), warns: any}
        - call: set_context(device_target="CPU")
        - {call: get_context("device_target"), returns: CPU}
    by-set-device:
      steps:
        - {call: set_device("GPU"), warns: any}
        - call: set_device("CPU")
        - {call: get_context("device_target"), returns: CPU}
    by-a-refused-call:
      steps:
        - {call: set_device("GPU"), warns: any}
        - {call: 'set_device("CPU", 1)', raises: RuntimeError}
        - {call: get_current_device(), returns: {$tuple: [CPU, 0]}}

- id: device.selects-the-backend
  statement: set_device selects the device's backend, as set_context does.
  since: "2.5.0"
  level: exact
  source: {tag: v2.6.0, file: mindspore/core/utils/ms_context.cc, symbol: SetDeviceTargetFromInner}
  cases:
    ascend:
      devices: [Ascend]
      hooks: [native-device]
      steps:
        - {call: set_device("Ascend"), warns: any}
        - {call: get_context("enable_ge"), returns: true}

- id: device.outranks-the-id-key
  statement: An id given to set_device outranks the key device_id. Without one, the key decides.
  since: "2.5.0"
  level: exact
  source: *priority
  cases:
    later-key-is-ignored:
      steps:
        - call: set_device("CPU", 0)
        - call: set_context(device_id=5)
        - {call: get_context("device_id"), returns: 0}
    replaces-a-frozen-key:
      steps:
        - call: set_context(device_id=5)
        - {call: get_context("device_id"), returns: 5}
        - call: set_device("CPU", 2)
        - {call: get_context("device_id"), returns: 2}
    reading-freezes-the-key-at-that-id:
      steps:
        - call: set_device("CPU", 2)
        - {call: get_context("device_id"), returns: 2}
        - call: set_context(device_id=2)
        - {call: set_context(device_id=0), raises: TypeError}
    no-id-leaves-it-to-the-key:
      steps:
        - call: set_device("CPU")
        - call: set_context(device_id=5)
        - {call: get_context("device_id"), returns: 5}
    a-repeat-adds-no-id:
      steps:
        - call: set_context(device_id=5)
        - call: set_device("CPU")
        - call: set_device("CPU", 0)
        - {call: get_context("device_id"), returns: 5}

- id: device.servers-get-the-cpu
  statement: In a server or scheduler process, set_device silently takes the CPU for Ascend.
  since: "2.5.0"
  source: *set-device
  cases:
    scheduler:
      level: exact  # ps.role-variable-acts-while-the-mode-is-off
      env: {MS_ROLE: MS_SCHED}
      steps:
        - call: set_device("Ascend", 1)
        - {call: get_context("device_target"), returns: CPU}
        - {call: 'set_device("CPU", 1)', level: exact}
    server:
      level: exact  # ps.role-variable-acts-while-the-mode-is-off
      env: {MS_ROLE: MS_PSERVER}
      steps:
        - call: set_device("Ascend")
        - {call: get_context("device_target"), returns: CPU}
    worker-keeps-ascend:
      env: {MS_ROLE: MS_WORKER}
      absent: [Ascend]
      steps:
        - {call: set_device("Ascend"), raises: RuntimeError, warns: any}
    gpu-is-kept:
      env: {MS_ROLE: MS_SCHED}
      absent: [GPU]
      steps:
        - {call: set_device("GPU"), raises: RuntimeError, warns: any}

- id: current-device.is-a-named-pair
  statement: get_current_device returns the target and id as a tuple with the attributes device_target and device_id.
  since: "2.6.0"
  source: &current {tag: v2.6.0, file: mindspore/python/mindspore/device_manager.py, symbol: get_current_device}
  cases:
    after-set-device:
      level: exact  # device.id-is-not-compared-with-the-machine
      steps:
        - call: set_device("CPU", 3)
        - {call: get_current_device(), returns: {$tuple: [CPU, 3]}}
        - {call: get_current_device().device_target, returns: CPU}
        - {call: get_current_device().device_id, returns: 3}
    the-only-cpu:
      steps:
        - call: set_device("CPU", 0)
        - {call: get_current_device().device_target, returns: CPU}
        - {call: get_current_device().device_id, returns: 0}
        - {call: get_current_device().__repr__(), returns: "('CPU', 0)"}
    second-card:
      devices: [Ascend]
      hooks: [device-functions]
      steps:
        - {call: 'set_device("Ascend", 1)', warns: any}
        - {call: get_current_device(), returns: {$tuple: [Ascend, 1]}}
        - {call: get_context("device_id"), returns: 1}
    before-set-device:
      steps:
        - {call: get_current_device(), returns: {$tuple: [CPU, 0]}}
    prints-as-a-tuple:
      level: exact  # device.id-is-not-compared-with-the-machine
      steps:
        - call: set_device("CPU", 1)
        - {call: get_current_device().__repr__(), returns: "('CPU', 1)"}
    follows-the-target-key:
      target: GPU
      hooks: [native-device]
      steps:
        - {call: get_current_device(), returns: {$tuple: [GPU, 0]}}
    target-key-after-set-device:
      level: exact
      devices: [Ascend]
      hooks: [device-functions]
      steps:
        - {call: 'set_device("Ascend", 1)', warns: any}
        - call: set_context(device_target="CPU")
        - {call: get_current_device(), returns: {$tuple: [Ascend, 1]}, before: "2.9.0"}
        - {call: get_current_device(), returns: {$tuple: [CPU, 1]}, since: "2.9.0"}

- id: current-device.ignores-the-id-key
  statement: get_current_device reports the id given to set_device, or else 0, whatever device_id and DEVICE_ID say.
  since: "2.6.0"
  source: *current
  erratum: {kind: docs, documented: It returns the id of the device in use.}
  cases:
    key:
      steps:
        - call: set_context(device_id=5)
        - {call: get_current_device().device_id, returns: 0, documented: {returns: 5}}
    variable:
      target: null
      env: {DEVICE_ID: "3", HCCL_CONNECT_TIMEOUT: "600", OMP_NUM_THREADS: "1", PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python}
      steps:
        - import: true
        - {call: get_current_device().device_id, returns: 0, documented: {returns: 3}}
    does-not-freeze-the-key:
      level: exact
      steps:
        - call: get_current_device()
        - call: set_context(device_id=5)

- id: determinism.is-chosen-once
  statement: A second set_deterministic raises RuntimeError, even with the same value, and changes nothing.
  since: "2.5.0"
  level: exact
  source: &deterministic {tag: v2.6.0, file: mindspore/python/mindspore/device_manager.py, symbol: set_deterministic}
  cases:
    same-value:
      steps:
        - {call: set_deterministic(False), returns: null}
        - {call: set_deterministic(False), raises: RuntimeError}
    another-value:
      steps:
        - {call: set_deterministic(True), env: &both-on {HCCL_DETERMINISTIC: "true", TE_PARALLEL_COMPILER: "1"}}
        - {call: set_deterministic(False), raises: RuntimeError}
        - {call: get_context("deterministic"), returns: "ON"}
    the-type-is-checked-first:
      steps:
        - {call: set_deterministic("ON"), raises: TypeError}
        - call: set_deterministic(False)
        - {call: set_deterministic("ON"), raises: TypeError}
    needs-a-value:
      steps:
        - {call: set_deterministic(), raises: TypeError}

- id: determinism.second-call-is-more-than-discouraged
  statement: A second set_deterministic raises RuntimeError.
  since: "2.7.0"
  source: {build: "2.7.2", file: mindspore/device_manager.py, symbol: set_deterministic}
  erratum: {kind: docs, documented: Setting it more than once is only advised against.}
  cases:
    same-value:
      steps:
        - call: set_deterministic(False)
        - {call: set_deterministic(False), raises: RuntimeError, documented: {}}

- id: determinism.sets-the-environment
  statement: set_deterministic changes HCCL_DETERMINISTIC and TE_PARALLEL_COMPILER as the key deterministic does.
  since: "2.5.0"
  source: *deterministic
  cases:
    on-overrides-both:
      env: &both-off {HCCL_DETERMINISTIC: "false", TE_PARALLEL_COMPILER: "0"}
      steps:
        - {call: set_deterministic(True), warns: &both [HCCL_DETERMINISTIC, TE_PARALLEL_COMPILER], env: *both-on}
    on-keeps-agreeing-values:
      env: *both-on
      steps:
        - call: set_deterministic(True)
    on-fills-empty-values:
      env: &both-empty {HCCL_DETERMINISTIC: "", TE_PARALLEL_COMPILER: ""}
      steps:
        - {call: set_deterministic(True), env: *both-on}
    on-and-strict:
      env: {HCCL_DETERMINISTIC: strict}
      steps:
        - {call: set_deterministic(True), before: "2.9.0", warns: [HCCL_DETERMINISTIC], env: *both-on}
        - {call: set_deterministic(True), since: "2.9.0", env: {TE_PARALLEL_COMPILER: "1"}}
    off-removes-both:
      env: *both-on
      steps:
        - {call: set_deterministic(False), warns: *both, env: &both-gone {HCCL_DETERMINISTIC: null, TE_PARALLEL_COMPILER: null}}
    off-keeps-agreeing-values:
      env: *both-off
      steps:
        - call: set_deterministic(False)
    off-keeps-empty-values:
      env: *both-empty
      steps:
        - call: set_deterministic(False)

- id: determinism.outranks-the-key
  statement: After set_deterministic the key deterministic reads as it chose, though setting the key still rewrites the variables.
  since: "2.5.0"
  level: exact
  source: *priority
  cases:
    later-key:
      steps:
        - call: set_deterministic(False)
        - {call: set_context(deterministic="ON"), env: *both-on}
        - {call: get_context("deterministic"), returns: "OFF"}
    earlier-key:
      steps:
        - {call: set_context(deterministic="ON"), env: *both-on}
        - {call: set_deterministic(False), warns: *both, env: *both-gone}
        - {call: get_context("deterministic"), returns: "OFF"}

- id: recursion-limit.leaves-the-key-alone
  statement: set_recursion_limit can be repeated, needs no argument, and does not change max_call_depth.
  since: "2.5.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/common/api.py, symbol: set_recursion_limit}
  cases:
    repeated:
      steps:
        - {call: set_recursion_limit(), returns: null}
        - call: set_recursion_limit(50)
        - {call: get_context("max_call_depth"), returns: 1000, level: exact}

- id: edges.successors-come-with-their-release
  statement: A function that a later release adds is missing in the one before.
  level: exact
  target: null
  source: {tag: v2.6.0, file: mindspore/python/mindspore/__init__.py}
  cases:
    device-manager:
      before: "2.5.0"
      steps:
        - {call: device_manager, missing: true}
    added-in-2.6:
      before: "2.6.0"
      steps:
        - {call: get_current_device, missing: true}
        - {call: runtime.set_kernel_launch_group, missing: true}
        - {call: device_context.ascend.op_debug.aclinit_config, missing: true}
    added-in-2.7:
      before: "2.7.0"
      steps:
        - {call: device_context.ascend.op_tuning.aclnn_cache, missing: true}

# The development build of 2.5 fixes the id here. This expects what its tag and the later builds do.
- id: fuzz.server-without-an-id-leaves-it-to-the-key
  statement: A parameter server that names Ascend and no id in set_device gets the CPU, and set_context can still choose the id.
  since: "2.5.0"
  level: exact
  source: {tag: v2.5.0, file: mindspore/python/mindspore/device_manager.py, symbol: set_device}
  cases:
    server:
      absent: [Ascend]
      env: {MS_ROLE: MS_SERVER}
      steps:
        - call: set_device("Ascend")
        - call: set_context(device_id=3)
        - {call: get_context("device_id"), returns: 3}

- id: current-device.follows-set-device
  statement: get_current_device reports the target and the id that set_device chose. Without an id it is 0, whatever the process's rank.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/device_manager.py, symbol: get_current_device}
  cases:
    ascend:
      devices: [Ascend]
      hooks: [device-functions]
      steps:
        - {call: 'set_device("Ascend", 1)', warns: any}
        - {call: get_current_device(), returns: {$tuple: [Ascend, 1]}}
        - {call: get_current_device().device_target, returns: Ascend}
        - {call: get_current_device().device_id, returns: 1}
    one-rank-of-eight:
      env: {RANK_SIZE: "8", RANK_ID: "3"}
      steps:
        - call: set_device("CPU")
        - {call: get_current_device().device_id, returns: 0}
        - {call: get_context("device_id"), returns: 0}

- id: recursion-limit.can-be-raised
  statement: set_recursion_limit takes ten times its default, and a deeper recursion then compiles.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/common/api.py, symbol: set_recursion_limit}
  cases:
    tenfold:
      steps:
        - call: set_recursion_limit(10000)
        - {job: recurse(499), returns: 499}

- id: recursion-limit.is-not-negative
  statement: set_recursion_limit raises ValueError for a negative limit.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/common/api.py, symbol: set_recursion_limit}
  cases:
    minus-one: {steps: [{call: set_recursion_limit(-1), raises: ValueError}]}

- id: edges.runtime-functions-come-with-their-release
  statement: A function of runtime is missing in the release before its own. The package of Ascend has its modules' new functions too.
  level: exact
  since: "2.5.0"
  target: null
  source: {build: "2.10.0", file: mindspore/runtime/__init__.py}
  cases:
    capture: {before: "2.7.0", steps: [{call: runtime.set_kernel_launch_capture, missing: true}]}
    limits: {before: "2.8.0", steps: [{call: runtime.get_device_limit, missing: true}]}
    aclinit_config: {since: "2.6.0", steps: [{call: device_context.ascend.aclinit_config(), raises: TypeError}]}
    aclnn_cache: {since: "2.7.0", steps: [{call: 'device_context.ascend.aclnn_cache(True, 1, 2)', raises: TypeError}]}
