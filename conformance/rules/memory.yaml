# The device's number and its memory sizes: the keys that freeze.

- id: locks.reading-freezes-a-key
  statement: Once device_id or a memory size has been read, another value raises TypeError. The same value is accepted.
  level: exact
  since: "1.10.1"
  source: &locks {tag: v2.4.0, file: mindspore/core/utils/ms_context.cc, symbol: CheckReadStatus}
  cases:
    device_id:
      steps:
        - call: set_context(device_id=1)
        - {call: get_context("device_id"), returns: 1}
        - {call: set_context(device_id=2), raises: TypeError}
        - call: set_context(device_id=1)
        - {call: get_context("device_id"), returns: 1}
    the-default-too:
      steps:
        - {call: get_context("device_id"), returns: 0}
        - {call: set_context(device_id=1), raises: TypeError}
        - call: set_context(device_id=0)
    the-range-is-checked-first:
      steps:
        - {call: get_context("device_id"), returns: 0}
        - {call: set_context(device_id=4096), raises: ValueError}
    max_device_memory:
      target: GPU
      steps:
        - call: set_context(max_device_memory="3.1GB")
        - {call: get_context("max_device_memory"), returns: 3.0999999046325684}
        - {call: set_context(max_device_memory="4GB"), raises: TypeError}
        - call: set_context(max_device_memory="3.10GB")
    mempool_block_size:
      target: GPU
      steps:
        - {call: set_context(mode=1), before: "2.0.0rc1"}
        - {call: get_context("mempool_block_size"), returns: 1.0}
        - {call: set_context(mempool_block_size="2GB"), raises: TypeError}
        - call: set_context(mempool_block_size="1GB")
    variable_memory_max_size:
      target: Ascend
      steps:
        - call: set_context(variable_memory_max_size="6GB")
        - {call: get_context("variable_memory_max_size"), returns: 6 * 1024 * 1024 * 1024}
        - {call: set_context(variable_memory_max_size="7GB"), raises: TypeError}
        - call: set_context(variable_memory_max_size="6GB")
    read-on-another-target:
      devices: [GPU]
      steps:
        - {call: get_context("max_device_memory"), returns: 1024.0, warns: [max_device_memory]}
        - {call: set_context(device_target="GPU"), warns: any}
        - {call: set_context(max_device_memory="4GB"), raises: TypeError}

- id: locks.unread-keys-can-change
  statement: Until it is read, a key can be set again. Reading one key freezes no other.
  since: "1.10.1"
  source: *locks
  cases:
    device_id:
      steps:
        - call: set_context(device_id=1)
        - call: set_context(device_id=2)
        - {call: get_context("device_id"), returns: 2}
    sizes:
      target: GPU
      steps:
        - {call: set_context(mode=1), before: "2.0.0rc1"}
        - call: set_context(max_device_memory="2GB", mempool_block_size="2GB")
        - {call: get_context("device_id"), returns: 0}
        - call: set_context(max_device_memory="4GB", mempool_block_size="3GB")
        - {call: get_context("max_device_memory"), returns: 4.0, level: exact}

- id: locks.other-keys-never-freeze
  statement: Every other key can be set again after it has been read.
  source: *locks
  cases:
    read-set-read:
      steps:
        - {call: get_context("max_call_depth"), returns: 1000}
        - {call: get_context("check_bprop"), returns: false}
        - call: set_context(max_call_depth=5, check_bprop=True)
        - {call: get_context("max_call_depth"), returns: 5}

- id: locks.set-once
  statement: In 1.10.0, device_id and each memory size can be named in one call only. Any later call raises TypeError.
  level: exact
  before: "1.10.1"
  source: {tag: v1.10.0, file: mindspore/python/mindspore/_checkparam.py, symbol: args_unreset_check}
  cases:
    even-with-the-same-value:
      steps:
        - call: set_context(device_id=1)
        - {call: 'set_context(max_call_depth=5, device_id=1)', raises: TypeError}
        - {call: get_context("max_call_depth"), returns: 1000}
    sizes:
      target: Ascend
      steps:
        - call: set_context(mode=1, max_device_memory="2GB", mempool_block_size="2GB", variable_memory_max_size="2GB")
        - {call: set_context(max_device_memory="2GB"), raises: TypeError}
        - {call: set_context(mempool_block_size="2GB"), raises: TypeError}
        - {call: set_context(variable_memory_max_size="2GB"), raises: TypeError}
    a-refused-call-spends-the-key:
      steps:
        - {call: set_context(device_id="1"), raises: TypeError}
        - {call: set_context(device_id=1), raises: TypeError}
    a-skipped-call-spends-the-key:
      steps:
        - {call: set_context(max_device_memory="2GB"), warns: [max_device_memory]}
        - {call: set_context(max_device_memory="2GB"), raises: TypeError}
    reading-freezes-nothing:
      steps:
        - {call: get_context("device_id"), returns: 0}
        - call: set_context(device_id=1)
        - {call: get_context("device_id"), returns: 1}

- id: mempool.skipped-in-graph-mode
  statement: >-
    Up to 2.6, graph mode skips mempool_block_size with a warning, before its value is checked. From 2.3 on, that holds
    unless the last jit_config has jit_level O0 or O1.
  level: exact
  before: "2.7.0"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_mempool_block_size}
  target: GPU
  cases:
    skipped:
      steps:
        - {call: 'set_context(mode=0, mempool_block_size="2GB")', warns: [mempool_block_size]}
        - {call: get_context("mempool_block_size"), returns: 1.0}
    value-is-not-checked:
      steps:
        - {call: 'set_context(mode=0, mempool_block_size="lots")', warns: [mempool_block_size]}
    order-in-the-call-matters:
      since: "2.0.0rc1"
      steps:
        - call: set_context(mempool_block_size="2GB", mode=0)
        - {call: get_context("mempool_block_size"), returns: 2.0}
    O2:
      since: "2.3.0"
      steps:
        - {call: 'set_context(mode=0, jit_config={"jit_level": "O2"}, mempool_block_size="2GB")', warns: [mempool_block_size]}
    O2-in-pynative-mode:
      since: "2.3.0"
      steps:
        - call: 'set_context(jit_config={"jit_level": "O2"}, mempool_block_size="2GB")'
        - {call: get_context("mempool_block_size"), returns: 2.0}
    the-flat-jit_level-does-not-count:
      since: "2.3.0"
      steps:
        - {call: 'set_context(mode=0, jit_level="O0", mempool_block_size="2GB")', warns: [mempool_block_size]}

- id: mempool.skipped-at-O2
  statement: From 2.7 on, only jit_level O2 in the last jit_config skips mempool_block_size, in either mode.
  level: exact
  since: "2.7.0"
  source: {build: "2.7.2", file: mindspore/context.py, symbol: set_mempool_block_size}
  target: GPU
  cases:
    O2:
      steps:
        - {call: 'set_context(jit_config={"jit_level": "O2"}, mempool_block_size="lots")', warns: [mempool_block_size]}
        - {call: get_context("mempool_block_size"), returns: 1.0}
    graph-mode:
      steps:
        - call: set_context(mode=0, mempool_block_size="2GB")
        - {call: get_context("mempool_block_size"), returns: 2.0}

- id: mempool.applies-at-O0-and-O1
  statement: With jit_level O0 or O1 in the last jit_config, mempool_block_size applies in graph mode too.
  since: "2.3.0"
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_mempool_block_size}
  target: GPU
  cases:
    O0:
      steps:
        - call: 'set_context(mode=0, jit_config={"jit_level": "O0"}, mempool_block_size="2GB")'
        - {call: get_context("mempool_block_size"), returns: 2.0}
    O1:
      steps:
        - call: 'set_context(mode=0, jit_config={"jit_level": "O1"}, mempool_block_size="2GB")'
        - {call: get_context("mempool_block_size"), returns: 2.0}

- id: memory.variable-size-refuses-decimals
  statement: variable_memory_max_size raises ValueError for a size with a decimal point.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_variable_memory_max_size}
  erratum: {kind: bug, documented: 'It has the format of the other sizes, which allows "3.5GB".'}
  cases:
    three-and-a-half:
      target: Ascend
      steps:
        - {call: set_context(variable_memory_max_size="3.5GB"), raises: ValueError, documented: {}}

- id: memory.smallest-block-needs-its-unit
  statement: mempool_block_size raises ValueError for "1G". The smallest size is written "1GB".
  before: "2.6.0"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_mempool_block_size}
  erratum: {kind: docs, documented: 'The smallest size is given as "1G".'}
  target: GPU
  cases:
    without-the-b:
      steps:
        - call: set_context(mode=1)
        - {call: set_context(mempool_block_size="1G"), raises: ValueError, documented: {}}

- id: memory.offload-and-level-are-independent
  statement: memory_offload and memory_optimize_level read back as set; a conflict is settled only at compile time.
  level: exact
  since: "2.0.0rc1"
  before: "2.7.1"
  source: {tag: v2.4.0, file: mindspore/core/utils/ms_context.cc, symbol: RefreshMemoryOffload}
  cases:
    both:
      steps:
        - call: set_context(memory_offload="ON", memory_optimize_level="O1")
        - {call: get_context("memory_offload"), returns: true}
        - {call: get_context("memory_optimize_level"), returns: 1}

- id: memory.level-follows-the-target
  statement: >-
    In 2.3, until memory_optimize_level is set, each selection of a target makes it O1 on Ascend and O0 elsewhere.
    In other releases the target leaves it alone.
  since: "2.0.0rc1"
  level: exact
  source: {tag: v2.3.0, file: mindspore/core/utils/ms_context.cc, symbol: SetDeviceTargetFromInner}
  cases:
    cpu:
      steps:
        - &level-0 {call: get_context("memory_optimize_level"), returns: 0}
    ascend-and-back:
      target: Ascend
      hooks: [native-device]
      steps:
        - {<<: *level-0, before: "2.3.0"}
        - {<<: *level-0, returns: 1, since: "2.3.0", before: "2.4.0"}
        - {<<: *level-0, since: "2.4.0"}
        - call: set_context(device_target="CPU")
        - *level-0
    a-chosen-level-stays:
      devices: [Ascend]
      hooks: [native-device]
      steps:
        - call: set_context(memory_optimize_level="O0")
        - {call: set_context(device_target="Ascend"), warns: any}
        - *level-0
