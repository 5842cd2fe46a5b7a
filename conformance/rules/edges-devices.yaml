# Edges of the functions that succeed set_context's keys, and of the overflow check.

- id: edges.successors-come-with-their-release
  statement: A function that a later release adds is missing in the one before.
  level: exact
  target: null
  source: {tag: v2.6.0, file: mindspore/python/mindspore/__init__.py}
  cases:
    device-manager:
      until: "2.4"
      steps:
        - {call: device_manager, missing: true}
    added-in-2.6:
      until: "2.5"
      steps:
        - {call: get_current_device, missing: true}
        - {call: runtime.set_kernel_launch_group, missing: true}
        - {call: device_context.ascend.op_debug.aclinit_config, missing: true}
    added-in-2.7:
      until: "2.6"
      steps:
        - {call: device_context.ascend.op_tuning.aclnn_cache, missing: true}

- id: edges.memory-types-come-before-the-once-only-rule
  statement: A huge_page_reserve_size that is not text raises TypeError even in a second call.
  level: exact
  since: "2.6"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/runtime/memory.py, symbol: set_memory}
  cases:
    second-call:
      steps:
        - call: runtime.set_memory()
        - {call: runtime.set_memory(huge_page_reserve_size=1), raises: TypeError}

- id: edges.affinity-dict-is-checked
  statement: Up to 2.6 each entry of affinity_cpu_list is a list of ranges under a name such as device0, or ValueError is raised.
  level: exact
  since: "2.5"
  until: "2.6"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/runtime/thread_bind_core.py, symbol: _validate_affinity_cpu_list}
  cases:
    name:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, {"cpu0": ["0-1"]})', raises: ValueError}
    entry:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, {"device0": "0-1"})', raises: ValueError}

- id: edges.affinity-cores
  statement: A single core is no range before 2.10. Only False itself stands for "no entry", so 0 is a wrong type.
  level: exact
  since: "2.7"
  source: {build: 2.7.2, file: mindspore/runtime/thread_bind_core.py, symbol: set_cpu_affinity}
  cases:
    single-core:
      until: "2.7"
      steps:
        - {call: 'runtime.set_cpu_affinity(False, ["3"])', raises: ValueError}
    zero:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, 0)', raises: TypeError}

- id: edges.bind-file-differs-either-way
  statement: A bind_file is refused if its path or hash differs from the launcher's, whichever sorts first.
  level: exact
  since: "2.10"
  source: {build: 2.10.0, file: mindspore/runtime/thread_bind_core.py, symbol: set_cpu_affinity}
  files: {bind.json: "{}"}
  cases:
    path:
      env: {MSRUN_BIND_FILE: another.json}
      steps:
        - {call: 'runtime.set_cpu_affinity(True, bind_file="bind.json")', raises: ValueError}
    hash:
      env: {MSRUN_BIND_FILE_HASH: ff}
      steps:
        - {call: 'runtime.set_cpu_affinity(True, bind_file="bind.json")', raises: ValueError}

- id: edges.chips-come-with-their-release
  statement: A loss-scale cell lets the variable choose the inf/nan check on an ascend910b from 2.2 on, and on an ascend950 from 2.10 on.
  level: exact
  target: Ascend
  hooks: [overflow-check]
  env: {MS_ASCEND_CHECK_OVERFLOW_MODE: INFNAN_MODE}
  source: {build: 2.10.0, file: mindspore/nn/wrap/loss_scale.py, symbol: TrainOneStepWithLossScaleCell}
  cases:
    ascend910b:
      steps:
        - {call: 'amp.overflow_check("loss_scale_cell")[0]', returns: saturation, until: "2.0"}
        - {call: 'amp.overflow_check("loss_scale_cell")[0]', returns: infnan, since: "2.2"}
    ascend950:
      steps:
        - {call: 'amp.overflow_check("loss_scale_cell", "ascend950")[0]', returns: saturation, until: "2.7"}
        - {call: 'amp.overflow_check("loss_scale_cell", "ascend950")[0]', returns: infnan, since: "2.10"}
