# The offload context, which releases 2.0 to 2.6 have.

- id: offload.is-read-as-one-dict
  statement: get_offload_context returns every setting in a new dict, which a caller may change freely.
  since: "2.0.0rc1"
  before: "2.7.1"
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_offload_context.py, symbol: offload_config}
  cases:
    ten-keys:
      before: "2.1.0"
      steps:
        - call: get_offload_context()
          returns:
            enable_offload: false
            offload_param: ""
            offload_path: ./offload
            offload_checkpoint: ""
            offload_ddr_size: 0
            offload_disk_size: 0
            enable_aio: true
            aio_block_size: 0
            aio_queue_depth: 0
            enable_pinned_mem: false
    thirteen-keys:
      since: "2.2.0"
      steps:
        - call: 'set_offload_context({"auto_offload": True, "offload_cpu_size": "1GB"})'
        - call: get_offload_context()
          returns:
            offload_param: ""
            offload_path: ./offload/
            offload_checkpoint: ""
            offload_cpu_size: 858993456
            offload_disk_size: 0
            enable_aio: true
            aio_block_size: 1048576
            aio_queue_depth: 1024
            enable_pinned_mem: true
            auto_offload: true
            host_mem_block_size: 1073741824
            cpu_ratio: 1.0
            hbm_ratio: 1.0
    a-copy:
      steps:
        - call: get_offload_context().update(offload_param="disk")
        - {call: 'get_offload_context()["offload_param"]', returns: ""}
    takes-no-key:
      steps:
        - {call: get_offload_context("offload_param"), raises: TypeError}
    twelve-keys:
      since: "2.1.0"
      before: "2.2.0"
      level: exact
      steps:
        - call: 'set_offload_context({"offload_cpu_size": "1GB"})'
        - call: get_offload_context()
          returns:
            offload_param: ""
            offload_path: ./offload/
            offload_cpu_size: 858993456
            offload_disk_size: 0
            enable_aio: true
            aio_block_size: 1048576
            aio_queue_depth: 1024
            enable_pinned_mem: true
            auto_offload: true
            host_mem_block_size: 1073741824
            cpu_ratio: 1.0
            hbm_ratio: 1.0

- id: offload.calls-accumulate
  statement: set_offload_context needs a dict, changes the keys in it and keeps the others.
  since: "2.0.0rc1"
  before: "2.7.1"
  source: &setter {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_offload_context.py, symbol: set_offload_config}
  cases:
    two-calls:
      steps:
        - {call: 'set_offload_context({"offload_param": "cpu", "offload_path": "swap"})', returns: null}
        - call: 'set_offload_context({"offload_param": "disk", "aio_queue_depth": 8})'
        - call: set_offload_context({})
        - {call: 'get_offload_context()["offload_param"]', returns: disk}
        - {call: 'get_offload_context()["offload_path"]', returns: swap}
        - {call: 'get_offload_context()["aio_queue_depth"]', returns: 8}
    no-dict:
      steps:
        - {call: set_offload_context(), raises: TypeError}
    a-key-that-is-not-text:
      steps:
        - {call: 'set_offload_context({1: "cpu"})', raises: ValueError}
    shared-by-threads:
      level: exact
      steps:
        - {call: 'set_offload_context({"offload_param": "cpu"})', thread: true}
        - {call: 'get_offload_context()["offload_param"]', returns: cpu}

- id: offload.errors-keep-earlier-entries
  statement: >-
    From 2.1 on, entries apply in the dict's order until the first error. Release 2.0 looks for unknown keys before it
    stores anything, and then applies the entries in an order of its own.
  since: "2.0.0rc1"
  before: "2.7.1"
  level: exact
  source: *setter
  cases:
    unknown-key:
      steps:
        - {call: 'set_offload_context({"offload_param": "cpu", "no_such_key": 1, "enable_aio": False})', raises: ValueError}
        - {call: 'get_offload_context()["offload_param"]', returns: "", before: "2.1.0"}
        - {call: 'get_offload_context()["offload_param"]', returns: cpu, since: "2.1.0"}
        - {call: 'get_offload_context()["enable_aio"]', returns: true}
    bad-value:
      steps:
        - {call: 'set_offload_context({"enable_aio": False, "offload_path": 1, "offload_param": "cpu"})', raises: TypeError}
        - {call: 'get_offload_context()["enable_aio"]', returns: true, before: "2.1.0"}
        - {call: 'get_offload_context()["offload_param"]', returns: cpu, before: "2.1.0"}
        - {call: 'get_offload_context()["enable_aio"]', returns: false, since: "2.1.0"}
        - {call: 'get_offload_context()["offload_param"]', returns: "", since: "2.1.0"}
    bad-value-before-an-unknown-key:
      steps:
        - {call: 'set_offload_context({"enable_aio": 1, "no_such_key": 1})', raises: ValueError, before: "2.1.0"}
        - {call: 'set_offload_context({"enable_aio": 1, "no_such_key": 1})', raises: TypeError, since: "2.1.0"}
    the-fixed-order:
      before: "2.1.0"
      steps:
        - {call: 'set_offload_context({"offload_param": "x", "enable_offload": 1})', raises: TypeError}
        - {call: 'set_offload_context({"offload_path": 1, "offload_param": "x"})', raises: ValueError}
        - {call: 'set_offload_context({"offload_checkpoint": "x", "offload_path": 1})', raises: TypeError}
        - {call: 'set_offload_context({"offload_ddr_size": "x", "offload_checkpoint": "x"})', raises: ValueError}
        - {call: 'set_offload_context({"offload_disk_size": 0, "offload_ddr_size": "x"})', raises: TypeError}
        - {call: 'set_offload_context({"enable_aio": 1, "offload_disk_size": 0})', raises: ValueError}
        - {call: 'set_offload_context({"aio_block_size": 0, "enable_aio": 1})', raises: TypeError}
        - {call: 'set_offload_context({"aio_queue_depth": "x", "aio_block_size": 0})', raises: ValueError}
        - {call: 'set_offload_context({"enable_pinned_mem": 1, "aio_queue_depth": 0})', raises: ValueError}

- id: offload.stands-alone
  statement: The offload settings are stored on any target, neither depend on memory_offload nor change it, and have no reset.
  since: "2.0.0rc1"
  before: "2.7.1"
  level: exact
  source: *setter
  cases:
    gpu: &stored
      target: GPU
      steps:
        - call: 'set_offload_context({"offload_param": "cpu"})'
        - {call: 'get_offload_context()["offload_param"]', returns: cpu}
    ascend: {<<: *stored, target: Ascend}
    memory-offload:
      steps:
        - call: 'set_offload_context({"offload_param": "cpu"})'
        - {call: 'set_offload_context({"enable_offload": True})', before: "2.1.0"}
        - {call: get_context("memory_offload"), returns: false}
        - call: set_context(memory_offload="OFF")
        - {call: 'get_offload_context()["offload_param"]', returns: cpu}
    other-resets:
      steps:
        - call: 'set_offload_context({"offload_param": "cpu"})'
        - call: reset_auto_parallel_context()
        - call: reset_ps_context()
        - call: reset_algo_parameters()
        - {call: 'get_offload_context()["offload_param"]', returns: cpu}

- id: offload.zero-means-what-is-free
  statement: >-
    A CPU or disk size of zero is replaced at the next read by the free memory, or from 2.2 on by the free space at
    offload_path, and that figure is kept. While the folder is missing the disk size stays zero. A block size of zero is
    kept.
  since: "2.1.0"
  before: "2.7.1"
  level: exact
  source: {tag: v2.4.0, file: mindspore/ccsrc/utils/offload_context.cc, symbol: offload_disk_size}
  cases:
    memory:
      steps:
        - call: 'set_offload_context({"offload_cpu_size": "0.0GB"})'
        - {call: 'get_offload_context()["offload_cpu_size"]', returns: {$between: [1048576, 1125899906842624]}}
    disk-at-the-default-path:
      since: "2.2.0"
      files: {offload: null}
      steps:
        - &some-space {call: 'get_offload_context()["offload_disk_size"]', returns: {$between: [1048576, 18446744073709551615]}}
    disk-is-measured-until-the-folder-exists:
      since: "2.2.0"
      files: {swap: null}
      steps:
        - {call: 'get_offload_context()["offload_disk_size"]', returns: 0}
        - call: 'set_offload_context({"offload_path": "swap"})'
        - *some-space
        - call: 'set_offload_context({"offload_path": "missing"})'
        - *some-space
        - call: 'set_offload_context({"offload_disk_size": "0.GB"})'
        - {call: 'get_offload_context()["offload_disk_size"]', returns: 0}
    a-given-disk-size-is-kept:
      files: {offload: null}
      steps:
        - call: 'set_offload_context({"offload_disk_size": "0.000000001GB"})'
        - {call: 'get_offload_context()["offload_disk_size"]', returns: 1}
    block-sizes:
      steps:
        - call: 'set_offload_context({"aio_block_size": "0.0GB", "host_mem_block_size": "0.GB"})'
        - {call: 'get_offload_context()["aio_block_size"]', returns: 0}
        - {call: 'get_offload_context()["host_mem_block_size"]', returns: 0}
    disk-is-not-measured:
      before: "2.2.0"
      files: {offload: null}
      steps:
        - {call: 'get_offload_context()["offload_disk_size"]', returns: 0}

- id: offload.sizes-are-whole-bytes
  statement: A size must fit 64 bits as bytes, or it raises TypeError. Reading the CPU size again takes no second fifth off.
  since: "2.1.0"
  before: "2.7.1"
  level: exact
  source: {tag: v2.4.0, file: mindspore/ccsrc/utils/offload_context.cc, symbol: offload_cpu_size}
  cases:
    the-largest:
      steps:
        - call: 'set_offload_context({"offload_disk_size": "17179869183GB"})'
        - {call: 'set_offload_context({"offload_disk_size": "17179869184GB"})', raises: TypeError}
        - {call: 'get_offload_context()["offload_disk_size"]', returns: 18446744072635809792}
    read-twice:
      steps:
        - call: 'set_offload_context({"offload_cpu_size": "2GB"})'
        - {call: 'get_offload_context()["offload_cpu_size"]', returns: 1717986912}
        - {call: 'get_offload_context()["offload_cpu_size"]', returns: 1717986912}

- id: offload.a-fifth-is-held-back
  statement: offload_cpu_size reads back a fifth smaller than it was set. In 2.1 no more than 1 GiB is held back.
  since: "2.1.0"
  before: "2.7.1"
  level: exact
  source: {tag: v2.1.0, file: mindspore/ccsrc/utils/offload_context.cc, symbol: offload_cpu_size}
  cases:
    ten-gigabytes:
      steps:
        - call: 'set_offload_context({"offload_cpu_size": "10GB"})'
        - {call: 'get_offload_context()["offload_cpu_size"]', returns: 9663676416, before: "2.2.0"}
        - {call: 'get_offload_context()["offload_cpu_size"]', returns: 8589934592, since: "2.2.0"}

- id: offload.ascend-turns-aio-off
  statement: >-
    From 2.1 on, reading the settings on Ascend while enable_pinned_mem is true sets enable_aio to False until it is set
    again. Both start true, so the first read there reports False.
  since: "2.0.0rc1"
  before: "2.7.1"
  source: {tag: v2.4.0, file: mindspore/ccsrc/utils/offload_context.cc, symbol: enable_aio}
  erratum: {kind: docs, documented: enable_aio defaults to True on every device.}
  target: Ascend
  hooks: [native-device]
  cases:
    default:
      since: "2.1.0"
      steps:
        - {call: 'get_offload_context()["enable_aio"]', returns: false, documented: {returns: true}}
    before-2.2:
      before: "2.1.0"
      steps:
        - call: 'set_offload_context({"enable_pinned_mem": True})'
        - {call: 'get_offload_context()["enable_aio"]', returns: true}
    without-pinned-memory:
      steps:
        - call: 'set_offload_context({"enable_pinned_mem": False})'
        - {call: 'get_offload_context()["enable_aio"]', returns: true}
    stays-off:
      since: "2.1.0"
      level: exact
      steps:
        - call: get_offload_context()
        - call: 'set_offload_context({"enable_pinned_mem": False})'
        - {call: 'get_offload_context()["enable_aio"]', returns: false}
        - call: 'set_offload_context({"enable_aio": True})'
        - {call: 'get_offload_context()["enable_aio"]', returns: true}
    setting-alone-does-not:
      level: exact
      steps:
        - call: 'set_offload_context({"enable_aio": True, "enable_pinned_mem": True})'
        - call: set_context(device_target="CPU")
        - {call: 'get_offload_context()["enable_aio"]', returns: true}
    not-on-the-gpu:
      target: GPU
      steps:
        - {call: 'get_offload_context()["enable_aio"]', returns: true}

- id: offload.auto-offload-starts-off
  statement: From 2.4 on auto_offload starts False.
  since: "2.4.0"
  before: "2.7.1"
  source: &defaults {tag: v2.4.0, file: mindspore/ccsrc/utils/offload_context.cc, symbol: OffloadContext}
  erratum: {kind: docs, documented: auto_offload defaults to True.}
  cases:
    default:
      steps:
        - {call: 'get_offload_context()["auto_offload"]', returns: false, documented: {returns: true}}

- id: offload.default-path-ends-in-a-slash
  statement: From 2.2 on offload_path starts as "./offload/".
  since: "2.2.0"
  before: "2.7.1"
  source: *defaults
  erratum: {kind: docs, documented: 'offload_path defaults to "./offload".'}
  cases:
    default:
      steps:
        - {call: 'get_offload_context()["offload_path"]', returns: ./offload/, documented: {returns: ./offload}}

- id: offload.example-needs-a-colon
  statement: The example in the docs of 2.0 and 2.1 works once its dict is written with a colon.
  since: "2.0.0rc1"
  before: "2.2.0"
  source: {tag: v2.0.0-rc1, file: mindspore/python/mindspore/context.py, symbol: set_offload_context}
  erratum: {kind: docs, documented: 'The example puts "=" between the key and the value of a dict, which is not Python.'}
  cases:
    corrected:
      steps:
        - call: 'context.set_offload_context(offload_config={"offload_param": "cpu"})'
        - {call: 'context.get_offload_context()["offload_param"]', returns: cpu}

- id: edges.offload-ratios-end-at-one
  statement: cpu_ratio and hbm_ratio raise ValueError above 1.
  since: "2.1.0"
  before: "2.7.1"
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_offload_context.py, symbol: set_cpu_ratio}
  cases:
    just-above:
      steps:
        - {call: 'set_offload_context({"cpu_ratio": 1.01})', raises: ValueError}
        - {call: 'set_offload_context({"hbm_ratio": 1.01})', raises: ValueError}

- id: edges.offload-memory-starts-measured
  statement: offload_cpu_size starts as a share of the free memory, in bytes. The case takes 128 MiB of that for granted.
  since: "2.1.0"
  before: "2.7.1"
  level: exact
  source: {tag: v2.4.0, file: mindspore/ccsrc/utils/offload_context.cc, symbol: offload_cpu_size}
  cases:
    default:
      steps:
        - {call: 'get_offload_context()["offload_cpu_size"]', returns: {$between: [100000000, 1125899906842624]}}

- id: edges.offload-module-has-its-releases
  statement: The private module behind the offload functions exists from 2.0 to 2.7.0.
  level: exact
  target: null
  source: {tag: v2.0.0-rc1, file: mindspore/python/mindspore/parallel/_offload_context.py}
  cases:
    lookup:
      steps:
        - {call: parallel._offload_context, missing: true, before: "2.0.0rc1"}
        - {call: parallel._offload_context, since: "2.0.0rc1", before: "2.7.1"}
        - {call: parallel._offload_context, missing: true, since: "2.7.1"}

- id: offload.is-also-in-the-context-module
  statement: The two functions work when they are called through the module context, as in the docs' examples.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_offload_context}
  since: "2.0.0rc1"
  before: "2.7.1"
  cases:
    set-and-read:
      steps:
        - {call: 'context.get_offload_context()["offload_param"]', returns: ""}
        - call: 'context.set_offload_context(offload_config={"offload_param": "cpu"})'
        - {call: 'context.get_offload_context()["offload_param"]', returns: cpu}
