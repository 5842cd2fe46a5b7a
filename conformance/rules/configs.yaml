# The dict-valued keys of set_context, and the speed-up file.

- id: jit-config.has-a-getter
  statement: get_jit_config returns the last jit_config, which starts empty.
  since: "2.3.0"
  source: &jit {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_jit_config}
  cases:
    default:
      steps:
        - {call: get_jit_config(), returns: {}}
    after-a-set:
      steps:
        - call: 'set_context(jit_config={"jit_level": "O1"})'
        - {call: get_jit_config(), returns: {jit_level: O1}}
    the-flat-key-does-not-show:
      level: exact
      steps:
        - call: set_context(jit_level="O1", infer_boost="on")
        - {call: get_jit_config(), returns: {}}

- id: jit-config.boost-needs-O0
  statement: infer_boost "on" beside jit_level O1 or O2 raises ValueError.
  since: "2.3.0"
  source: *jit
  cases:
    O1:
      steps:
        - {call: 'set_context(jit_config={"jit_level": "O1", "infer_boost": "on"})', raises: ValueError}
    O2:
      steps:
        - {call: 'set_context(jit_config={"infer_boost": "on", "jit_level": "O2"})', raises: ValueError}

- id: jit-config.boost-needs-a-level
  statement: In 2.3, infer_boost "on" raises KeyError unless jit_level stands beside it. It is stored all the same.
  since: "2.3.0"
  before: "2.4.0"
  source: {tag: v2.3.0, file: mindspore/python/mindspore/context.py, symbol: set_jit_config}
  erratum: {kind: bug, documented: jit_level has a default and need not be given.}
  cases:
    alone:
      steps:
        - {call: 'set_context(jit_config={"infer_boost": "on"})', raises: KeyError, documented: {}}
        - {call: get_jit_config(), returns: {infer_boost: "on"}}
    after-a-level:
      steps:
        - call: 'set_context(jit_config={"jit_level": "O0"})'
        - {call: 'set_context(jit_config={"infer_boost": "on"})', raises: KeyError, documented: {}}

- id: jit-config.is-kept-entry-by-entry
  statement: In 2.3.0 jit_config is recorded whole after each good entry, and only get_jit_config reads it.
  since: "2.3.0"
  before: "2.3.1"
  level: exact
  source: {tag: v2.3.0, file: mindspore/python/mindspore/context.py, symbol: set_jit_config}
  cases:
    a-bad-entry-is-recorded:
      steps:
        - {call: 'set_context(jit_config={"jit_level": "O1", "x": 1})', raises: ValueError}
        - {call: get_jit_config(), returns: {jit_level: O1, x: 1}}
    an-empty-dict-replaces-nothing:
      steps:
        - call: 'set_context(jit_config={"jit_level": "O1"})'
        - call: set_context(jit_config={})
        - {call: get_jit_config(), returns: {jit_level: O1}}
    no-key-reads-it:
      steps:
        - {call: get_context("jit_config"), raises: ValueError}

- id: jit-config.boost-check-is-porous
  statement: >-
    The refused pair of infer_boost and jit_level is stored all the same, and from 2.4 on passes when it comes in two
    calls.
  since: "2.3.0"
  source: *jit
  erratum: {kind: bug, documented: Boosted inference works only at jit_level O0.}
  cases:
    stored-despite-the-error:
      steps:
        - {call: 'set_context(jit_config={"jit_level": "O1", "infer_boost": "on"})', raises: ValueError}
        - {call: get_jit_config(), returns: {jit_level: O1, infer_boost: "on"}, documented: {returns: {}}}
        - {call: get_context("infer_boost"), returns: "on", level: exact}
    two-calls:
      since: "2.4.0"
      steps:
        - call: 'set_context(jit_config={"jit_level": "O2"})'
        - {call: 'set_context(jit_config={"infer_boost": "on"})', documented: {raises: ValueError}}

- id: configs.dict-is-replaced-and-slots-accumulate
  statement: A config reads back as the last dict alone, while the flat names keep what every call has set.
  level: exact
  since: "2.3.1"
  source: &ascend {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_ascend_config}
  cases:
    jit_config:
      steps:
        - call: 'set_context(jit_config={"jit_level": "O1"})'
        - call: 'set_context(jit_config={"infer_boost": "off"})'
        - {call: get_context("jit_config"), returns: {infer_boost: "off"}}
        - call: set_context(jit_config={})
        - {call: get_jit_config(), returns: {}}
        - {call: get_context("jit_level"), returns: O1}
    ascend_config:
      target: Ascend
      steps:
        - call: 'set_context(ascend_config={"precision_mode": "force_fp32"})'
        - call: 'set_context(ascend_config={"jit_compile": True})'
        - {call: get_context("ascend_config"), returns: {jit_compile: true}}
        - {call: get_context("precision_mode"), returns: force_fp32}
    ge_options-are-replaced-whole:
      target: Ascend
      steps:
        - call: 'set_context(ascend_config={"ge_options": {"global": {"a": "1"}}})'
        - call: 'set_context(ascend_config={"ge_options": {"session": {"b": "2"}}})'
        - {call: get_context("ge_options"), returns: '{"session": {"b": "2"}}'}
    an-empty-gpu_config-replaces-nothing:
      target: GPU
      steps:
        - call: 'set_context(gpu_config={"conv_fprop_algo": "fft"})'
        - call: set_context(gpu_config={})
        - {call: get_context("gpu_config"), returns: {conv_fprop_algo: fft}}

- id: configs.dict-is-live
  statement: Reading a config gives the stored dict itself, so changes to it show later, unchecked.
  level: exact
  since: "2.3.1"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: get_jit_config}
  cases:
    jit_config:
      steps:
        - call: 'set_context(jit_config={"jit_level": "O1"})'
        - call: get_jit_config().update(jit_level="O9")
        - {call: get_context("jit_config"), returns: {jit_level: O9}}
        - {call: get_context("jit_level"), returns: O1}

- id: configs.cannot-be-read-before-2.4
  statement: Up to 2.3.0 get_context cannot read the configs, and up to 2.2 there is no get_jit_config.
  level: exact
  before: "2.3.1"
  source: {tag: v2.2.14, file: mindspore/python/mindspore/context.py, symbol: get_context}
  cases:
    ascend:
      target: Ascend
      steps:
        - {call: get_context("ascend_config"), raises: ValueError}
        - {call: get_context("aoe_config"), raises: ValueError}
    gpu:
      target: GPU
      steps:
        - {call: get_context("gpu_config"), raises: ValueError}
    jit:
      before: "2.3.0"
      steps:
        - {call: get_jit_config, missing: true}

- id: configs.bad-entry-keeps-earlier-ones
  statement: >-
    Entries apply in order until one is refused. The earlier dict stays, except for gpu_config,
    which is recorded whole after its first good entry.
  level: exact
  source: *ascend
  cases:
    ascend_config:
      since: "2.0.0rc1"
      target: Ascend
      steps:
        - {call: 'set_context(ascend_config={"precision_mode": "force_fp32", "x": 1, "jit_compile": True})', raises: ValueError}
        - {call: get_context("precision_mode"), returns: force_fp32}
        - {call: get_context("jit_compile"), returns: ""}
        - {call: get_context("ascend_config"), returns: {}, since: "2.3.1"}
    jit_config:
      since: "2.3.1"
      steps:
        - {call: 'set_context(jit_config={"jit_level": "O1", "infer_boost": True})', raises: ValueError}
        - {call: get_context("jit_level"), returns: O1}
        - {call: get_jit_config(), returns: {}}
    aoe_config:
      since: "2.2.0"
      steps:
        - {call: 'set_context(aoe_config={"job_type": "1", "x": 1})', raises: ValueError}
        - {call: get_context("aoe_job_type"), returns: "1"}
        - {call: get_context("aoe_config"), returns: {}, since: "2.3.1"}
    gpu_config:
      since: "2.1.0"
      target: GPU
      steps:
        - {call: 'set_context(gpu_config={"x": 1, "conv_fprop_algo": "gemm"})', raises: ValueError}
        - {call: get_context("gpu_config"), returns: {}, since: "2.3.1"}
        - {call: 'set_context(gpu_config={"conv_fprop_algo": "fft", "x": 1})', raises: ValueError}
        - {call: get_context("conv_fprop_algo"), returns: fft}
        - {call: get_context("gpu_config"), returns: {conv_fprop_algo: fft, x: 1}, since: "2.3.1"}

- id: configs.names-must-be-text
  statement: A name in ge_options or topo_order that is not text raises TypeError.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: _set_ge_options}
  target: Ascend
  cases:
    ge_options:
      since: "2.3.0"
      steps:
        - {call: 'set_context(ascend_config={"ge_options": {"global": {1: "1"}}})', raises: TypeError}
    topo_order:
      since: "2.2.14"
      steps:
        - {call: 'set_context(ascend_config={"topo_order": {1: "dfs"}})', raises: TypeError}

- id: configs.ascend-keys-are-refused-at-top-level
  statement: The documented keys of ascend_config raise ValueError when they are passed to set_context directly.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: _check_key}
  target: Ascend
  cases:
    precision:
      steps:
        - {call: set_context(precision_mode="force_fp16"), raises: ValueError}
        - {call: set_context(op_precision_mode="."), raises: ValueError}
        - {call: set_context(matmul_allow_hf32="1"), raises: ValueError}
        - {call: set_context(conv_allow_hf32="1"), raises: ValueError}
    compilation:
      steps:
        - {call: set_context(jit_compile="1"), raises: ValueError}
        - {call: set_context(atomic_clean_policy="1"), raises: ValueError}
        - {call: set_context(host_scheduling_max_threshold="1"), raises: ValueError}
        - {call: 'set_context(ge_options="{}")', raises: ValueError}
        - {call: set_context(op_debug_option="oom"), raises: ValueError}
    notice-for-op_debug_option:
      level: exact
      steps:
        - {call: set_context(op_debug_option="oom"), raises: ValueError, deprecates: [], before: "2.5.0"}
        - {call: set_context(op_debug_option="oom"), raises: ValueError, deprecates: [debug_option], since: "2.5.0"}

- id: speed-up.needs-a-json-object
  statement: The speed-up file must exist and hold JSON, or ValueError is raised.
  since: "2.0.0"
  source: &speed {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: _set_speedup_config_path}
  target: Ascend
  cases:
    missing:
      steps:
        - {call: &load 'set_context(ascend_config={"parallel_speed_up_json_path": "up.json"})', raises: ValueError}
    not-json:
      files: {up.json: "{enable_task_opt: true}"}
      steps:
        - {call: *load, raises: ValueError}
    empty-object:
      files: {up.json: "{}"}
      steps:
        - call: *load
    a-folder:
      level: exact
      files: {up.json: null}
      steps:
        - {call: *load, raises: OSError}
    a-list:
      level: exact
      files: {up.json: "[]"}
      steps:
        - {call: *load, raises: AttributeError}

- id: speed-up.applies-in-file-order
  statement: The entries of the speed-up file apply in order, and those before a refused one stay.
  level: exact
  since: "2.0.0"
  source: *speed
  target: Ascend
  cases:
    bad-entry:
      files: {up.json: '{"enable_task_opt": true, "x": true, "interleaved_matmul_comm": true}'}
      steps:
        - {call: *load, raises: ValueError}
        - {call: get_context("enable_task_opt"), returns: true}
        - {call: get_context("interleaved_matmul_comm"), returns: false}
    the-later-of-two-names-wins:
      since: "2.6.0"
      files: {up.json: '{"enable_communication_fusion": false, "enable_task_opt": true}'}
      steps:
        - call: *load
        - {call: get_context("enable_task_opt"), returns: true}
    new-names-cannot-be-read:
      since: "2.6.0"
      steps:
        - {call: get_context("enable_communication_fusion"), raises: ValueError}

- id: speed-up.path-follows-links
  statement: >-
    From 2.4 on, a link in the path of the speed-up file is followed before a ".." after it is applied. Earlier
    releases drop the two together.
  level: exact
  since: "2.0.0"
  source: *speed
  target: Ascend
  cases:
    up-from-a-link:
      files:
        a/b: null
        link: {link: a/b}
        a/up.json: '{"enable_task_opt": true}'
        up.json: '{"interleaved_matmul_comm": true}'
      steps:
        - call: 'set_context(ascend_config={"parallel_speed_up_json_path": "link/../up.json"})'
        - {call: get_context("enable_task_opt"), returns: true, since: "2.4.0"}
        - {call: get_context("interleaved_matmul_comm"), returns: true, before: "2.4.0"}

- id: speed-up.none-is-refused
  statement: parallel_speed_up_json_path=None raises TypeError.
  since: "2.0.0"
  source: *speed
  erratum: {kind: docs, documented: None is allowed and does nothing.}
  target: Ascend
  cases:
    none:
      steps:
        - {call: 'set_context(ascend_config={"parallel_speed_up_json_path": None})', raises: TypeError, documented: {}}

- id: speed-up.empty-path-ends-the-dict
  statement: In 2.0.0 an empty parallel_speed_up_json_path makes ascend_config skip the entries after it, unchecked.
  since: "2.0.0"
  before: "2.1.0"
  source: {tag: v2.0.0, file: mindspore/python/mindspore/context.py, symbol: set_ascend_config}
  erratum: {kind: bug, documented: An empty path does nothing.}
  target: Ascend
  cases:
    later-entry:
      steps:
        - call: 'set_context(ascend_config={"parallel_speed_up_json_path": "", "precision_mode": "force_fp32"})'
        - {call: get_context("precision_mode"), returns: "", documented: {returns: force_fp32}}
    another-first-entry:
      steps:
        - call: 'set_context(ascend_config={"jit_compile": True, "precision_mode": "force_fp32"})'
        - {call: get_context("precision_mode"), returns: force_fp32}

- id: speed-up.levels-have-no-range
  statement: The two levels of the speed-up file take any integer.
  since: "2.3.0"
  source: *speed
  erratum: {kind: docs, documented: Each level is from 0 to 3.}
  target: Ascend
  cases:
    fusion:
      files: {up.json: '{"compute_communicate_fusion_level": 4}'}
      steps:
        - {call: *load, documented: {raises: ValueError}}
    broadcast:
      since: "2.4.0"
      files: {up.json: '{"dataset_broadcast_opt_level": -1}'}
      steps:
        - {call: *load, documented: {raises: ValueError}}

- id: edges.flat-names-come-with-their-release
  statement: The flat name of a nested key cannot be read before the release that adds the key.
  level: exact
  source: {tag: v2.0.0-rc1, file: mindspore/ccsrc/pybind_api/utils/ms_context_py.cc, symbol: RegMsContext}
  cases:
    jit-compile:
      before: "2.0.0rc1"
      steps:
        - {call: get_context("jit_compile"), raises: ValueError}
    ascend-and-aoe:
      before: "2.2.0"
      steps:
        - {call: get_context("op_precision_mode"), raises: ValueError, before: "2.1.0"}
        - {call: get_context("aoe_job_type"), raises: ValueError}
    gpu:
      before: "2.2.0"
      steps:
        - {call: get_context("conv_fprop_algo"), raises: ValueError, before: "2.1.0"}
        - {call: get_context("conv_dgrad_algo"), raises: ValueError, before: "2.1.0"}
        - {call: get_context("conv_wgrad_algo"), raises: ValueError, before: "2.1.0"}
        - {call: get_context("conv_allow_tf32"), raises: ValueError}
        - {call: get_context("matmul_allow_tf32"), raises: ValueError}
    speed-up-file:
      before: "2.2.10"
      steps:
        - {call: get_context("recompute_comm_overlap"), raises: ValueError, before: "2.0.0"}
        - {call: get_context("matmul_grad_comm_overlap"), raises: ValueError, before: "2.0.0"}
        - {call: get_context("enable_task_opt"), raises: ValueError, before: "2.0.0"}
        - {call: get_context("enable_grad_comm_opt"), raises: ValueError, before: "2.1.1"}
        - {call: get_context("enable_opt_shard_comm_opt"), raises: ValueError}
        - {call: get_context("interleaved_matmul_comm"), raises: ValueError, before: "2.0.0"}
        - {call: get_context("interleaved_layernorm_comm"), raises: ValueError, before: "2.0.0"}

- id: edges.empty-configs-come-with-their-release
  statement: Before its release a config is an unknown key, even when it is empty.
  level: exact
  source: {tag: v2.2.14, file: mindspore/python/mindspore/context.py, symbol: set_context}
  cases:
    aoe:
      steps:
        - {call: 'set_context(aoe_config={})', raises: ValueError, before: "2.2.0"}
        - {call: 'set_context(aoe_config={})', since: "2.2.0"}
    jit:
      steps:
        - {call: 'set_context(jit_config={})', raises: ValueError, before: "2.3.0"}
        - {call: 'set_context(jit_config={})', since: "2.3.0"}

- id: configs.each-entry-gets-the-notice
  statement: From 2.5 on, ascend_config and gpu_config give their deprecation notice whichever entry they hold.
  since: "2.5.0"
  level: exact
  source: {tag: v2.6.0, file: mindspore/python/mindspore/context.py, symbol: _check_context_deprecated}
  cases:
    ascend_config:
      target: Ascend
      steps:
        - {call: 'set_context(ascend_config={"precision_mode": "force_fp16"})', deprecates: [ascend_config]}
        - {call: 'set_context(ascend_config={"jit_compile": True})', deprecates: [ascend_config]}
        - {call: 'set_context(ascend_config={"atomic_clean_policy": 0})', deprecates: [ascend_config]}
        - {call: 'set_context(ascend_config={"conv_allow_hf32": False})', deprecates: [ascend_config]}
        - {call: 'set_context(ascend_config={"matmul_allow_hf32": True})', deprecates: [ascend_config]}
        - {call: 'set_context(ascend_config={"ge_options": {"global": {"a": "1"}}})', deprecates: [ascend_config]}
        - {call: 'set_context(ascend_config={"hccl_watchdog": False})', deprecates: [ascend_config]}
        - {call: 'set_context(ascend_config={"host_scheduling_max_threshold": 7})', deprecates: [ascend_config]}
        - {call: 'set_context(ascend_config={"op_debug_option": "oom"})', deprecates: [ascend_config]}
        - {call: 'set_context(ascend_config={"op_precision_mode": "."})', deprecates: [ascend_config]}
        - {call: 'set_context(ascend_config={"parallel_speed_up_json_path": ""})', deprecates: [ascend_config]}
    gpu_config:
      target: GPU
      steps:
        - {call: 'set_context(gpu_config={"conv_allow_tf32": False})', deprecates: [gpu_config]}
        - {call: 'set_context(gpu_config={"matmul_allow_tf32": True})', deprecates: [gpu_config]}
        - {call: 'set_context(gpu_config={"conv_fprop_algo": "fft"})', deprecates: [gpu_config]}
        - {call: 'set_context(gpu_config={"conv_dgrad_algo": "fft"})', deprecates: [gpu_config]}
        - {call: 'set_context(gpu_config={"conv_wgrad_algo": "fft"})', deprecates: [gpu_config]}

- id: configs.exception-dump-is-gone
  statement: From 2.6 on exception_dump can be neither set nor read.
  since: "2.6.0"
  level: exact
  source: {tag: v2.6.0, file: mindspore/python/mindspore/context.py, symbol: set_ascend_config}
  erratum: {kind: docs, documented: 'The entry that calls it removed still gives it a type, an effect and the default "2".'}
  target: Ascend
  cases:
    set-and-read:
      steps:
        - {call: 'set_context(ascend_config={"exception_dump": "2"})', raises: ValueError}
        - {call: get_context("exception_dump"), raises: ValueError}

- id: configs.ge-options-can-repeat-an-entry
  statement: ge_options can name an option that another entry of ascend_config sets too. Both are stored.
  since: "2.3.0"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: _set_ge_options}
  target: Ascend
  cases:
    precision:
      steps:
        - call: 'set_context(ascend_config={"precision_mode": "force_fp16", "ge_options": {"global": {"ge.exec.precision_mode": "force_fp32"}}})'
        - {call: get_context("precision_mode"), returns: force_fp16, level: exact}
        - {call: get_context("ge_options"), returns: '{"global": {"ge.exec.precision_mode": "force_fp32"}}', level: exact}

- id: configs.gpu-config-takes-five-entries
  statement: One gpu_config can hold the three convolution algorithms and the two TF32 switches.
  since: "2.2.0"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_gpu_config}
  target: GPU
  cases:
    all:
      steps:
        - call: >-
            set_context(gpu_config={"conv_fprop_algo": "gemm", "conv_dgrad_algo": "algo_1", "conv_wgrad_algo": "algo_3",
            "conv_allow_tf32": False, "matmul_allow_tf32": True})

- id: configs.entries-combine
  statement: One dict can hold entries of every kind, and each of them is stored.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_ascend_config}
  level: exact
  cases:
    two-for-ascend:
      since: "2.0.0rc1"
      target: Ascend
      steps:
        - call: 'set_context(ascend_config={"precision_mode": "force_fp16", "jit_compile": True})'
        - &combined-fp16 {call: get_context("precision_mode"), returns: force_fp16}
        - &combined-compile {call: get_context("jit_compile"), returns: "1"}
    four-for-ascend:
      since: "2.2.0"
      target: Ascend
      files: {modes: ""}
      steps:
        - call: >-
            set_context(ascend_config={"precision_mode": "force_fp16", "jit_compile": True, "atomic_clean_policy": 1,
            "op_precision_mode": "./modes"})
        - *combined-fp16
        - *combined-compile
        - &combined-policy {call: get_context("atomic_clean_policy"), returns: "1"}
        - &combined-modes {call: get_context("op_precision_mode"), returns: ./modes}
    six-for-ascend:
      since: "2.4.0"
      target: Ascend
      files: {modes: ""}
      steps:
        - call: >-
            set_context(ascend_config={"precision_mode": "force_fp16", "jit_compile": True, "atomic_clean_policy": 1,
            "op_precision_mode": "./modes", "op_debug_option": "oom",
            "ge_options": {"global": {"ge.a": "high"}, "session": {"ge.b": "0"}}})
        - *combined-fp16
        - *combined-compile
        - *combined-policy
        - *combined-modes
        - {call: get_context("op_debug_option"), returns: oom}
        - {call: get_context("ge_options"), returns: '{"global": {"ge.a": "high"}, "session": {"ge.b": "0"}}'}
    three-for-the-gpu:
      since: "2.2.0"
      target: GPU
      steps:
        - call: 'set_context(gpu_config={"conv_fprop_algo": "performance", "conv_allow_tf32": True, "matmul_allow_tf32": True})'
        - {call: get_context("conv_fprop_algo"), returns: performance}
        - {call: get_context("conv_allow_tf32"), returns: true}
        - {call: get_context("matmul_allow_tf32"), returns: true}

- id: speed-up.path-has-no-default
  statement: Before a speed-up file is given, get_context has no path to return and raises ValueError.
  since: "2.2.14"
  level: exact
  target: Ascend
  source: {tag: v2.4.10, file: mindspore/python/mindspore/context.py, symbol: get_context}
  cases:
    read:
      steps:
        - {call: get_context("parallel_speed_up_json_path"), raises: ValueError}

- id: edges.empty-path-no-longer-ends-the-dict
  statement: In 2.1 the entries after an empty parallel_speed_up_json_path are set.
  since: "2.1.0"
  before: "2.2.0"
  level: exact
  source: {tag: v2.1.0, file: mindspore/python/mindspore/context.py, symbol: set_ascend_config}
  target: Ascend
  cases:
    later-entry:
      steps:
        - call: 'set_context(ascend_config={"parallel_speed_up_json_path": "", "precision_mode": "force_fp32"})'
        - {call: get_context("precision_mode"), returns: force_fp32}

- id: edges.speed-up-names-came-with-2.6
  statement: In 2.5 the speed-up file does not know the longer names that 2.6 gives its entries.
  since: "2.5.0"
  before: "2.6.0"
  level: exact
  source: {tag: v2.5.0, file: mindspore/python/mindspore/context.py, symbol: _set_speedup_config_path}
  target: Ascend
  cases:
    a-later-name:
      files: {up.json: '{"grad_matmul_communication_overlap": true}'}
      steps: [{call: 'set_context(ascend_config={"parallel_speed_up_json_path": "up.json"})', raises: ValueError, warns: any}]
