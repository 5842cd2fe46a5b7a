# The setters of mindspore.runtime. No case here lets set_cpu_affinity get as far as the machine's cores.

- id: runtime.memory-is-set-once
  statement: A second set_memory raises RuntimeError, after the types are checked and before the values are. A refused call does not count.
  since: "2.5.0"
  level: exact
  source: &memory {tag: v2.6.0, file: mindspore/python/mindspore/runtime/memory.py, symbol: set_memory}
  cases:
    same-values:
      steps:
        - {call: runtime.set_memory(), returns: null}
        - {call: runtime.set_memory(), raises: RuntimeError}
    order-of-checks:
      steps:
        - {call: runtime.set_memory(optimize_level="O2"), raises: ValueError}
        - call: runtime.set_memory()
        - {call: runtime.set_memory(max_size="1G"), raises: RuntimeError}
        - {call: runtime.set_memory(max_size=1), raises: TypeError}
        - {call: runtime.set_memory(optimize_level=1), raises: TypeError}
    by-its-top-level-name:
      level: exact
      steps:
        - call: set_memory()
        - {call: runtime.set_memory(), raises: RuntimeError}

- id: runtime.memory-takes-positions
  statement: set_memory takes its three sizes, the level and, from 2.6 on, the huge-page size in that order.
  since: "2.5.0"
  source: *memory
  cases:
    all-of-them:
      steps:
        - {call: 'runtime.set_memory("10GB", "2GB", "60GB", "O1")', before: "2.6.0"}
        - {call: 'runtime.set_memory("10GB", "2GB", "60GB", "O1", "0GB")', since: "2.6.0"}

- id: runtime.memory-changes-one-key
  statement: From 2.6 on set_memory overwrites memory_optimize_level, which can be set again. It changes no other key.
  since: "2.5.0"
  level: exact
  source: {tag: v2.6.0, file: mindspore/ccsrc/include/common/runtime_conf/runtime_conf.h, symbol: set_memory}
  cases:
    level:
      steps:
        - call: runtime.set_memory(optimize_level="O1")
        - {call: get_context("memory_optimize_level"), returns: 0, before: "2.6.0"}
        - {call: get_context("memory_optimize_level"), returns: 1, since: "2.6.0"}
    default-level-overwrites-the-key:
      since: "2.6.0"
      steps:
        - call: set_context(memory_optimize_level="O1")
        - call: runtime.set_memory()
        - {call: get_context("memory_optimize_level"), returns: 0}
    later-key-wins:
      steps:
        - call: runtime.set_memory()
        - call: set_context(memory_optimize_level="O1")
        - {call: get_context("memory_optimize_level"), returns: 1}
    sizes:
      target: Ascend
      steps:
        - call: runtime.set_memory("4GB", "4GB", "8GB")
        - {call: get_context("max_device_memory"), returns: 1024.0}
        - {call: get_context("mempool_block_size"), returns: 1.0}

- id: runtime.memory-can-be-zero
  statement: set_memory accepts a size of zero such as "0.00GB" or "0.GB". It refuses "0.0GB" only from 2.6 on.
  since: "2.5.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/runtime/memory.py, symbol: _check_memory_conf_valid}
  erratum: {kind: bug, documented: A size of zero is refused.}
  cases:
    other-spellings:
      steps:
        - {call: 'runtime.set_memory("0.00GB", "0.GB", "0.00GB")', documented: {raises: ValueError}}
    one-decimal:
      steps:
        - {call: 'runtime.set_memory("0.0GB", "0.0GB", "0.0GB")', before: "2.6.0", documented: {raises: ValueError}}
        - {call: runtime.set_memory(init_size="0.0GB"), since: "2.6.0", raises: ValueError}
        - {call: runtime.set_memory(increase_size="0.0GB"), since: "2.6.0", raises: ValueError}
        - {call: runtime.set_memory(max_size="0.0GB"), since: "2.6.0", raises: ValueError}

- id: runtime.dispatch-threads-are-set-once
  statement: A second dispatch_threads_num raises RuntimeError, and a refused call does not count. No key changes.
  since: "2.5.0"
  level: exact
  source: {tag: v2.6.0, file: mindspore/python/mindspore/runtime/executor.py, symbol: dispatch_threads_num}
  cases:
    same-value:
      steps:
        - {call: runtime.dispatch_threads_num(6), returns: null}
        - {call: runtime.dispatch_threads_num(6), raises: RuntimeError}
        - {call: get_context("inter_op_parallel_num"), returns: 0}
    order-of-checks:
      steps:
        - {call: runtime.dispatch_threads_num(), raises: TypeError}
        - {call: runtime.dispatch_threads_num(0), raises: ValueError}
        - call: runtime.dispatch_threads_num(6)
        - {call: runtime.dispatch_threads_num(0), raises: RuntimeError}
        - {call: runtime.dispatch_threads_num("6"), raises: TypeError}

- id: runtime.blocking-leaves-the-key-alone
  statement: launch_blocking takes no argument, can be repeated, and does not change pynative_synchronize.
  since: "2.5.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/runtime/executor.py, symbol: launch_blocking}
  cases:
    repeated:
      steps:
        - {call: runtime.launch_blocking(), returns: null}
        - call: runtime.launch_blocking()
        - {call: get_context("pynative_synchronize"), returns: false, level: exact}
    no-argument:
      steps:
        - {call: runtime.launch_blocking(True), raises: TypeError}

- id: runtime.setters-are-independent
  statement: Using up one once-only setter leaves the others free.
  since: "2.5.0"
  source: {tag: v2.6.0, file: mindspore/ccsrc/include/common/runtime_conf/runtime_conf.h, symbol: RuntimeConf}
  cases:
    each-once:
      steps:
        - call: set_device("CPU")
        - call: set_deterministic(False)
        - call: runtime.set_memory()
        - call: runtime.dispatch_threads_num(2)
        - call: device_context.cpu.op_tuning.threads_num(2)
        - call: runtime.set_cpu_affinity(False)
        - {call: runtime.set_kernel_launch_group(), since: "2.6.0"}

- id: launch-group.threads-divide-the-groups
  statement: kernel_group_num must be a multiple of thread_num. They are 8 and 2 if they are left out.
  since: "2.6.0"
  source: &group {tag: v2.6.0, file: mindspore/python/mindspore/runtime/executor.py, symbol: set_kernel_launch_group}
  cases:
    a-multiple:
      steps:
        - call: runtime.set_kernel_launch_group(3, 9)
    not-a-multiple:
      steps:
        - {call: 'runtime.set_kernel_launch_group(3, 10)', raises: ValueError}
        - {call: 'runtime.set_kernel_launch_group(4, 2)', raises: ValueError}
    eight-groups-by-default:
      steps:
        - {call: runtime.set_kernel_launch_group(thread_num=16), raises: ValueError}
        - {call: runtime.set_kernel_launch_group(thread_num=3), raises: ValueError}
        - call: runtime.set_kernel_launch_group(thread_num=8)
    two-threads-by-default:
      steps:
        - {call: runtime.set_kernel_launch_group(kernel_group_num=3), raises: ValueError}
        - call: runtime.set_kernel_launch_group(kernel_group_num=2)

- id: launch-group.is-set-once
  statement: A second set_kernel_launch_group raises RuntimeError, after the types are checked and before the values are.
  since: "2.6.0"
  level: exact
  source: *group
  cases:
    repeated:
      steps:
        - {call: runtime.set_kernel_launch_group(), returns: null}
        - {call: runtime.set_kernel_launch_group(), raises: RuntimeError}
        - {call: runtime.set_kernel_launch_group(0), raises: RuntimeError}
        - {call: runtime.set_kernel_launch_group("2"), raises: TypeError}

- id: launch-capture.excludes-the-group
  statement: >-
    set_kernel_launch_group raises RuntimeError while capture is on, after its types are checked and before its values
    are. That call does not count.
  since: "2.7.0"
  level: exact
  source: {build: "2.7.2", file: mindspore/runtime/executor.py, symbol: set_kernel_launch_group}
  cases:
    capture-first:
      steps:
        - call: runtime.set_kernel_launch_capture(True)
        - {call: runtime.set_kernel_launch_group(), raises: RuntimeError}
    order-of-checks:
      steps:
        - call: runtime.set_kernel_launch_capture(True)
        - {call: runtime.set_kernel_launch_group("2"), raises: TypeError}
        - {call: runtime.set_kernel_launch_group(0), raises: RuntimeError}
    capture-is-off-again:
      steps:
        - call: runtime.set_kernel_launch_capture(True)
        - {call: runtime.set_kernel_launch_group(), raises: RuntimeError}
        - call: runtime.set_kernel_launch_capture(False)
        - call: runtime.set_kernel_launch_group()
    a-refused-capture-does-not-count:
      since: "2.7.1"
      steps:
        - {call: 'runtime.set_kernel_launch_capture(True, [1])', raises: TypeError}
        - call: runtime.set_kernel_launch_group()

- id: launch-capture.is-refused-after-the-group
  statement: After set_kernel_launch_group, set_kernel_launch_capture raises RuntimeError, even to turn capture off.
  since: "2.7.0"
  source: &capture {build: "2.7.2", file: mindspore/runtime/executor.py, symbol: set_kernel_launch_capture}
  erratum: {kind: docs, documented: Capture can be turned on or off anywhere in a script.}
  cases:
    turned-on:
      steps:
        - call: runtime.set_kernel_launch_group()
        - {call: runtime.set_kernel_launch_capture(True), raises: RuntimeError, documented: {}}
    turned-off:
      steps:
        - call: runtime.set_kernel_launch_group()
        - {call: runtime.set_kernel_launch_capture(False), raises: RuntimeError, documented: {}}
    order-of-checks:
      level: exact
      steps:
        - call: runtime.set_kernel_launch_group()
        - {call: runtime.set_kernel_launch_capture(1), raises: TypeError}
        - {call: 'runtime.set_kernel_launch_capture(True, "add")', raises: RuntimeError, since: "2.7.1"}
    a-refused-group-does-not-count:
      level: exact
      steps:
        - {call: runtime.set_kernel_launch_group(3), raises: ValueError}
        - call: runtime.set_kernel_launch_capture(True)

- id: launch-capture.can-be-repeated
  statement: Capture can be turned on and off any number of times, also after the backend has started.
  since: "2.7.0"
  source: *capture
  cases:
    on-off-on:
      steps:
        - {call: runtime.set_kernel_launch_capture(True), returns: null}
        - call: runtime.set_kernel_launch_capture(False)
        - call: runtime.set_kernel_launch_capture(True)
    after-the-start:
      steps:
        - hook: initialize-backend
        - call: runtime.set_kernel_launch_capture(True)

- id: device-limit.is-read-back
  statement: On Ascend, get_device_limit gives the cores that set_device_limit has allowed. -1 leaves a number as it was.
  since: "2.8.0"
  source: &limit {build: "2.10.0", file: mindspore/runtime/device_limit.py, symbol: set_device_limit}
  target: Ascend
  hooks: [native-device]
  cases:
    both-then-one:
      steps:
        - {call: 'runtime.set_device_limit(0, 4, 8)', returns: null}
        - {call: runtime.get_device_limit(0), returns: {cube_core_num: 4, vector_core_num: 8}}
        - call: runtime.set_device_limit(0, vector_num=6)
        - {call: runtime.get_device_limit(0), returns: {cube_core_num: 4, vector_core_num: 6}}
        - call: runtime.set_device_limit(0, cube_num=2)
        - {call: runtime.get_device_limit(0), returns: {cube_core_num: 2, vector_core_num: 6}}

- id: device-limit.takes-any-target-and-mode
  statement: The device limits can be set and read on the CPU and in graph mode. What is read on the CPU is never initialised.
  since: "2.8.0"
  source: *limit
  erratum: {kind: docs, documented: They are for Ascend in PyNative mode.}
  cases:
    cpu:
      steps:
        - {call: 'runtime.set_device_limit(0, 8, 8)', documented: {raises: [ValueError, RuntimeError]}}
        - {call: runtime.get_device_limit(0), level: exact}
    graph-mode:
      steps:
        - call: set_context(mode=0)
        - {call: 'runtime.set_device_limit(0, 8, 8)', documented: {raises: [ValueError, RuntimeError]}}

- id: device-limit.starts-the-device
  statement: Setting or reading a limit starts the target's device, so that set_device comes too late. No key is locked.
  since: "2.8.0"
  level: exact
  source: *limit
  cases:
    setting:
      steps:
        - call: runtime.set_device_limit(0)
        - {call: set_device("CPU"), raises: RuntimeError}
        - call: set_context(device_id=1)
    reading:
      steps:
        - call: runtime.get_device_limit(0)
        - {call: set_device("CPU"), raises: RuntimeError}
    a-refused-call-does-not:
      steps:
        - {call: 'runtime.set_device_limit(0, "8")', raises: TypeError}
        - {call: runtime.get_device_limit("0"), raises: TypeError}
        - call: set_device("CPU")

- id: affinity.is-set-once
  statement: A second set_cpu_affinity raises RuntimeError, even if the first one turned binding off.
  since: "2.5.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/runtime/executor.py, symbol: set_cpu_affinity}
  cases:
    repeated:
      steps:
        - {call: runtime.set_cpu_affinity(False), returns: null}
        - {call: runtime.set_cpu_affinity(False), raises: RuntimeError}
    needs-the-switch:
      steps:
        - {call: runtime.set_cpu_affinity(), raises: TypeError}
        - call: runtime.set_cpu_affinity(False)
    order-of-checks:
      level: exact
      steps:
        - call: runtime.set_cpu_affinity(False)
        - {call: 'runtime.set_cpu_affinity(False, "0-7")', raises: TypeError, before: "2.9.0"}
        - {call: 'runtime.set_cpu_affinity(False, "0-7")', raises: RuntimeError, since: "2.9.0"}

- id: affinity.off-skips-the-checks
  statement: With binding off, 2.5 and 2.6 check only the outer type of the cores, and from 2.9 on nothing is checked.
  since: "2.5.0"
  level: exact
  source: &affinity-2-10 {build: "2.10.0", file: mindspore/runtime/executor.py, symbol: set_cpu_affinity}
  cases:
    bad-names:
      before: "2.7.0"
      steps:
        - call: 'runtime.set_cpu_affinity(False, {"npu": 3})'
    bad-types:
      since: "2.9.0"
      steps:
        - call: runtime.set_cpu_affinity(False, "0-7", 3, 4)

- id: affinity.switch-is-not-checked
  statement: From 2.7 on enable_affinity can be of any type.
  since: "2.7.0"
  source: &affinity-2-7 {build: "2.7.2", file: mindspore/runtime/executor.py, symbol: set_cpu_affinity}
  erratum: {kind: docs, documented: A value that is not a bool raises TypeError.}
  cases:
    zero:
      steps:
        - {call: runtime.set_cpu_affinity(0), documented: {raises: TypeError}}
    empty-text:
      steps:
        - {call: runtime.set_cpu_affinity(""), documented: {raises: TypeError}}

- id: affinity.cores-are-checked
  statement: >-
    From 2.7 on the cores are a list of ranges, and each module gets a list of indices. From 2.9 on single cores and
    commas are taken too.
  since: "2.7.0"
  source: &checks {build: "2.7.2", file: mindspore/runtime/thread_bind_core.py, symbol: _validate_affinity_cpu_list}
  cases:
    not-a-list:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, "0-7")', raises: TypeError}
        - {call: 'runtime.set_cpu_affinity(True, ("0-7",))', raises: TypeError}
    not-a-range:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, ["0-3", "4-"])', raises: ValueError}
        - {call: 'runtime.set_cpu_affinity(True, ["0-3,"])', raises: ValueError}
    not-a-dict:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, None, [0])', raises: TypeError}
    not-an-index:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, None, {"main": [0, -1]})', raises: ValueError}
        - {call: 'runtime.set_cpu_affinity(True, None, {"main": ["0"]})', raises: ValueError, level: exact}
    single-cores-get-past-the-first-check:
      level: exact
      steps:
        - {call: 'runtime.set_cpu_affinity(True, ["3", "0,12-13"], [0])', raises: ValueError, before: "2.9.0"}
        - {call: 'runtime.set_cpu_affinity(True, ["3", "0,12-13"], [0])', raises: TypeError, since: "2.9.0"}
    a-refused-call-does-not-count:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, ["all"])', raises: ValueError}
        - call: runtime.set_cpu_affinity(False)

- id: affinity.lists-are-checked-first
  statement: In 2.7 and 2.8 a second call with a bad list of cores raises ValueError, and not RuntimeError.
  since: "2.7.0"
  before: "2.9.0"
  level: exact
  source: *affinity-2-7
  cases:
    second-call:
      steps:
        - call: runtime.set_cpu_affinity(False)
        - {call: 'runtime.set_cpu_affinity(False, ["3"])', raises: ValueError}

- id: affinity.cores-must-exist
  statement: A core that the machine lacks raises RuntimeError, and the call does not count.
  since: "2.5.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/runtime/thread_bind_core.py, symbol: _customize_generate_policy}
  hooks: [binds-cores]
  cases:
    far-beyond:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, {"device0": ["9000-9100"]})', raises: RuntimeError, before: "2.7.0"}
        - {call: 'runtime.set_cpu_affinity(True, ["9000-9100"])', raises: RuntimeError, since: "2.7.0"}
        - {call: 'runtime.set_cpu_affinity(True, ["0-0", "1-9000"])', raises: RuntimeError, since: "2.7.0"}
        - call: runtime.set_cpu_affinity(False)

- id: affinity.device-needs-seven-cores
  statement: Up to 2.6, fewer than seven cores for the current device raise RuntimeError. A core counts as often as it is listed.
  since: "2.5.0"
  before: "2.7.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/runtime/thread_bind_core.py, symbol: _customize_generate_policy}
  hooks: [binds-cores]
  cases:
    six-and-seven:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, {"device0": ["0-1", "0-1", "0-1"]})', raises: RuntimeError}
        - {call: 'runtime.set_cpu_affinity(True, {"device0": ["0-1", "0-1", "0-1", "0-0"]})', warns: any, level: exact}

- id: affinity.inner-types-raise-value-error
  statement: A range that is not text, or a module's entry that is not a list, raises ValueError. A module's name is not checked.
  since: "2.7.0"
  source: *checks
  erratum: {kind: docs, documented: "These raise TypeError, as does a module's name that is not text."}
  cases:
    range:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, [3])', raises: ValueError, documented: {raises: TypeError}}
    entry:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, None, {"main": (0,)})', raises: ValueError, documented: {raises: TypeError}}
    name:
      before: "2.9.0"
      steps:
        - {call: 'runtime.set_cpu_affinity(False, None, {1: [0]})', documented: {raises: TypeError}}

- id: affinity.dict-is-still-taken
  statement: >-
    From 2.7 on a dict of cores stands for its entry for the current device_id. Without that entry the call does nothing
    and does not count; from 2.9 on it warns.
  since: "2.7.0"
  source: *affinity-2-7
  erratum: {kind: docs, documented: An affinity_cpu_list that is neither a list nor None raises TypeError.}
  cases:
    entry-is-checked:
      steps:
        - call: set_context(device_id=1)
        - {call: 'runtime.set_cpu_affinity(True, {"device1": ["all"]})', raises: ValueError, documented: {raises: TypeError}}
    no-entry:
      steps:
        - {call: 'runtime.set_cpu_affinity(False, {"device1": ["all"]})', before: "2.9.0", documented: {raises: TypeError}}
        - call: 'runtime.set_cpu_affinity(False, {"device1": ["all"]})'
          since: "2.9.0"
          warns: [affinity_cpu_list]
          documented: {raises: TypeError, warns: []}
        - call: runtime.set_cpu_affinity(False)
    freezes-the-id:
      level: exact
      steps:
        - call: 'runtime.set_cpu_affinity(False, {"device0": ["0-7"]})'
        - {call: set_context(device_id=1), raises: TypeError}

- id: affinity.bind-file-is-read
  statement: >-
    bind_file must name a JSON object, and replaces the other arguments. If it gives no cores for this device,
    the call warns, binds nothing and counts.
  since: "2.9.0"
  level: exact
  source: {build: "2.10.0", file: mindspore/runtime/thread_bind_core.py, symbol: _extract_affinity_from_bind_file}
  cases:
    not-a-path:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, bind_file=1)', raises: TypeError}
    not-a-json-object:
      files: {broken.json: "{", list.json: "[]", folder: null}
      steps:
        - {call: 'runtime.set_cpu_affinity(True, bind_file="missing.json")', raises: ValueError}
        - {call: 'runtime.set_cpu_affinity(True, bind_file="folder")', raises: ValueError}
        - {call: 'runtime.set_cpu_affinity(True, bind_file="broken.json")', raises: ValueError}
        - {call: 'runtime.set_cpu_affinity(True, bind_file="list.json")', raises: ValueError}
    no-cores:
      files: {bind.json: "{}"}
      steps:
        - {call: 'runtime.set_cpu_affinity(True, ["all"], [0], "bind.json")', warns: [bind_file]}
        - {call: runtime.set_cpu_affinity(False), raises: RuntimeError}

- id: affinity.bind-file-is-the-launchers
  statement: bind_file must be the file that msrun named in MSRUN_BIND_FILE, with the SHA-256 in MSRUN_BIND_FILE_HASH.
  since: "2.9.0"
  source: *affinity-2-10
  files: {bind.json: "{}"}
  cases:
    another-path:
      env: {MSRUN_BIND_FILE: other.json}
      steps:
        - {call: 'runtime.set_cpu_affinity(True, bind_file="bind.json")', raises: ValueError}
    another-content:
      env: {MSRUN_BIND_FILE_HASH: "0"}
      steps:
        - {call: 'runtime.set_cpu_affinity(True, bind_file="bind.json")', raises: ValueError}
    the-same:
      level: exact
      env:
        MSRUN_BIND_FILE: ./bind.json
        MSRUN_BIND_FILE_HASH: 44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a
      steps:
        - {call: 'runtime.set_cpu_affinity(True, bind_file="bind.json")', warns: [bind_file]}

- id: edges.memory-types-come-before-the-once-only-rule
  statement: A huge_page_reserve_size that is not text raises TypeError even in a second call.
  level: exact
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/runtime/memory.py, symbol: set_memory}
  cases:
    second-call:
      steps:
        - call: runtime.set_memory()
        - {call: runtime.set_memory(huge_page_reserve_size=1), raises: TypeError}

- id: edges.affinity-dict-is-checked
  statement: Up to 2.6 each entry of affinity_cpu_list is a list of ranges under a name such as device0, or ValueError is raised.
  level: exact
  since: "2.5.0"
  before: "2.7.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/runtime/thread_bind_core.py, symbol: _validate_affinity_cpu_list}
  cases:
    name:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, {"cpu0": ["0-1"]})', raises: ValueError}
    entry:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, {"device0": "0-1"})', raises: ValueError}

- id: edges.affinity-cores
  statement: A single core is no range before 2.9. Only False itself stands for "no entry", so 0 is a wrong type.
  level: exact
  since: "2.7.0"
  source: {build: 2.7.2, file: mindspore/runtime/thread_bind_core.py, symbol: _validate_affinity_cpu_list}
  cases:
    single-core:
      before: "2.9.0"
      steps:
        - {call: 'runtime.set_cpu_affinity(False, ["3"])', raises: ValueError}
    zero:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, 0)', raises: TypeError}

- id: edges.bind-file-differs-either-way
  statement: A bind_file is refused if its path or hash differs from the launcher's, whichever sorts first.
  level: exact
  since: "2.9.0"
  source: {build: 2.10.0, file: mindspore/runtime/executor.py, symbol: set_cpu_affinity}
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

- id: affinity.dict-holds-ranges-as-text
  statement: Up to 2.6 the names and the ranges in affinity_cpu_list are text, and a range has two ends. An empty dict is taken too.
  since: "2.5.0"
  before: "2.7.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/runtime/thread_bind_core.py, symbol: _validate_affinity_cpu_list}
  cases:
    name: {steps: [{call: 'runtime.set_cpu_affinity(True, {0: ["0-7"]})', raises: ValueError}]}
    range: {steps: [{call: 'runtime.set_cpu_affinity(True, {"device0": [3]})', raises: ValueError}]}
    one-end:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, {"device0": ["3"]})', raises: ValueError}
        - {call: 'runtime.set_cpu_affinity(True, {"device0": ["0-7", "8-"]})', raises: ValueError}
    empty: {steps: [{call: 'runtime.set_cpu_affinity(True, {})', warns: any}]}
    left-out: {steps: [{call: runtime.set_cpu_affinity(True), warns: any}]}

- id: launch-group.ignores-the-dispatching-threads
  statement: The threads of set_kernel_launch_group and those of dispatch_threads_num do not limit each other.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/runtime/executor.py, symbol: set_kernel_launch_group}
  cases:
    dispatch-first: {steps: [call: runtime.dispatch_threads_num(3), call: 'runtime.set_kernel_launch_group(4, 8)']}
    group-first: {steps: [call: 'runtime.set_kernel_launch_group(thread_num=2, kernel_group_num=8)', call: runtime.dispatch_threads_num(7)]}

- id: affinity.form-is-checked-before-use
  statement: Cores in the wrong form raise ValueError even if numbers could be read from them.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/runtime/thread_bind_core.py, symbol: _validate_affinity_cpu_list}
  cases:
    a-tuple-for-a-device:
      before: "2.7.0"
      steps: [{call: 'runtime.set_cpu_affinity(True, {"device0": ("0-1",)})', raises: ValueError}]
    three-ends:
      since: "2.7.0"
      steps:
        - {call: 'runtime.set_cpu_affinity(True, ["0-0-1"])', raises: ValueError}
        - {call: 'runtime.set_cpu_affinity(True, ["+0-1"])', raises: ValueError}

- id: runtime.memory-is-for-the-gpu-too
  statement: set_memory acts with the target GPU as with the others.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/runtime/memory.py, symbol: set_memory}
  target: GPU
  cases:
    level:
      steps:
        - call: runtime.set_memory(optimize_level="O1")
        - {call: get_context("memory_optimize_level"), returns: 1, level: exact}

- id: edges.device-limits-left-unchanged
  statement: A limit of -1 stays as it was, and one that was never set is the chip's own number.
  since: "2.8.0"
  level: exact
  source: *limit
  target: Ascend
  hooks: [native-device]
  cases:
    minus-one:
      steps:
        - {call: runtime.get_device_limit(0), returns: {cube_core_num: &any-cores {$between: [1, 1024]}, vector_core_num: *any-cores}}
        - call: runtime.set_device_limit(0, 1, 2)
        - call: runtime.set_device_limit(0, -1, -1)
        - {call: runtime.get_device_limit(0), returns: {cube_core_num: 1, vector_core_num: 2}}
