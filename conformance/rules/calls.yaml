# How a call of set_context or get_context proceeds: order, errors and threads.

- id: calls.several-keys
  statement: One call can set several keys, and leaves the others as they were.
  source: &set_context {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_context}
  cases:
    all-apply:
      steps:
        - call: set_context(check_bprop=True)
        - call: set_context(mode=0, max_call_depth=77, device_id=3)
        - {call: get_context("mode"), returns: 0}
        - {call: get_context("max_call_depth"), returns: 77}
        - {call: get_context("device_id"), returns: 3}
        - {call: get_context("check_bprop"), returns: true}
    none-is-fine:
      steps:
        - {call: set_context(), returns: null}
    the-last-value-wins:
      steps:
        - {call: set_context(max_call_depth=10), returns: null}
        - call: set_context(max_call_depth=20)
        - {call: get_context("max_call_depth"), returns: 20}

- id: calls.constants
  statement: The modes and levels have names.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: GRAPH_MODE}
  target: null
  cases:
    modes:
      steps:
        - {call: GRAPH_MODE, returns: 0}
        - {call: PYNATIVE_MODE, returns: 1}
    syntax-levels:
      since: "2.1.0"
      steps:
        - {call: STRICT, returns: 0}
        - {call: COMPATIBLE, returns: 1, level: exact}
        - {call: LAX, returns: 2}
    no-syntax-levels:
      level: exact
      before: "2.1.0"
      steps:
        - {call: STRICT, missing: true}
        - {call: COMPATIBLE, missing: true}
        - {call: LAX, missing: true}
    debug-levels:
      since: "2.3.0"
      steps:
        - {call: RELEASE, returns: 0}
        - {call: DEBUG, returns: 1}
    no-debug-levels:
      level: exact
      before: "2.3.0"
      steps:
        - {call: RELEASE, missing: true}
        - {call: DEBUG, missing: true}

- id: calls.unknown-key-is-not-read
  statement: Reading a key that does not exist raises ValueError.
  source: &get_context {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: get_context}
  cases:
    misspelt:
      steps:
        - {call: get_context("device_taget"), raises: ValueError}
    another-letter-case:
      steps:
        - {call: get_context("MODE"), raises: ValueError}
    private-slot:
      level: exact
      steps:
        - {call: get_context("_graph_memory_max_size"), raises: ValueError}
        - {call: set_context(_graph_memory_max_size="1"), raises: ValueError}
    not-text:
      level: exact
      steps:
        - {call: get_context(1), raises: TypeError}
        - {call: get_context(None), raises: TypeError}
        - {call: 'get_context(["mode"])', raises: TypeError}
    keys-that-do-nothing:
      level: exact
      steps:
        - {call: get_context("enable_sparse"), raises: ValueError}
        - {call: get_context("enable_auto_mixed_precision"), raises: ValueError}
        - {call: get_context("auto_tune_mode"), raises: ValueError, since: "2.4.0"}
        - {call: get_context("enable_dump"), raises: ValueError, since: "2.5.0"}
        - {call: get_context("save_dump_path"), raises: ValueError, since: "2.5.0"}
    keys-of-other-releases:
      level: exact
      steps:
        - {call: get_context("deterministic"), raises: ValueError, before: "2.0.0rc1"}
        - {call: get_context("precision_mode"), raises: ValueError, before: "2.0.0rc1"}
        - {call: get_context("jit_syntax_level"), raises: ValueError, before: "2.1.0"}
        - {call: get_context("exec_order"), raises: ValueError, before: "2.4.0"}
        - {call: get_context("exception_dump"), raises: ValueError, since: "2.6.0"}
        - {call: get_context("memory_offload"), raises: ValueError, since: "2.7.1"}

- id: calls.key-is-named-attr-key
  statement: The parameter of get_context is called attr_key.
  source: *get_context
  cases:
    by-keyword:
      steps:
        - {call: get_context(attr_key="max_call_depth"), returns: 1000}

- id: calls.types-are-checked-first
  statement: A wrong type anywhere in a call is found before any key is stored, even the target.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/_checkparam.py, symbol: args_type_check}
  cases:
    earlier-key-is-not-stored:
      steps:
        - {call: 'set_context(max_call_depth=5, check_bprop="yes")', raises: TypeError}
        - {call: get_context("max_call_depth"), returns: 1000}
    target-is-not-stored:
      devices: [GPU]
      steps:
        - {call: 'set_context(device_target="GPU", mode="0")', raises: TypeError}
        - {call: get_context("device_target"), returns: CPU}
    type-outranks-an-earlier-bad-value:
      steps:
        - {call: 'set_context(mode=9, max_call_depth="5")', raises: TypeError}
    none-passes-this-check:
      steps:
        - {call: 'set_context(max_call_depth=5, check_bprop=None)', raises: RuntimeError}
        - {call: get_context("max_call_depth"), returns: 5}
    undeclared-types-are-checked-in-turn:
      steps:
        - {call: 'set_context(max_call_depth=5, support_binary=1)', raises: TypeError}
        - {call: get_context("max_call_depth"), returns: 5}

- id: calls.no-rollback
  statement: Keys apply in the order of the call. The first error stops it, and the earlier keys stay.
  level: exact
  source: *set_context
  cases:
    bad-value:
      steps:
        - {call: 'set_context(max_call_depth=5, mode=9, check_bprop=True)', raises: ValueError}
        - {call: get_context("max_call_depth"), returns: 5}
        - {call: get_context("check_bprop"), returns: false}
    unknown-key:
      steps:
        - {call: 'set_context(max_call_depth=5, no_such_key=1, check_bprop=True)', raises: ValueError}
        - {call: get_context("max_call_depth"), returns: 5}
        - {call: get_context("check_bprop"), returns: false}

- id: calls.skipped-key-does-not-stop-the-call
  statement: After a key that does nothing, or that is meant for another device, the rest of the call applies.
  source: *set_context
  cases:
    other-device:
      steps:
        - {call: 'set_context(print_file_path="p.pb", max_call_depth=5)', warns: [print_file_path]}
        - {call: get_context("max_call_depth"), returns: 5}
    does-nothing:
      level: exact
      steps:
        - call: set_context(enable_sparse=True, enable_auto_mixed_precision=True, max_call_depth=5)
        - {call: get_context("max_call_depth"), returns: 5}

- id: calls.typed-keys-without-a-slot
  statement: Some old keys still have their type checked, and are then refused as unknown.
  level: exact
  source: *set_context
  cases:
    save_compile_cache:
      steps:
        - {call: set_context(save_compile_cache=True), raises: ValueError}
        - {call: set_context(save_compile_cache=1), raises: TypeError}
    load_compile_cache:
      steps:
        - {call: set_context(load_compile_cache=True), raises: ValueError}
        - {call: set_context(load_compile_cache=1), raises: TypeError}
    jit_enable_inplace_ops:
      steps:
        - {call: set_context(jit_enable_inplace_ops=True), raises: ValueError}
        - {call: set_context(jit_enable_inplace_ops=1), raises: ValueError, before: "2.1.0"}
        - {call: set_context(jit_enable_inplace_ops=1), raises: TypeError, since: "2.1.0"}

- id: calls.none-is-stored-before-it-is-refused
  statement: enable_compile_cache=None raises TypeError after it has replaced the earlier value.
  level: exact
  since: "2.3.0"
  source: *set_context
  cases:
    after-true:
      steps:
        - call: set_context(enable_compile_cache=True)
        - {call: set_context(enable_compile_cache=None), raises: TypeError}
        - {call: get_context("enable_compile_cache"), returns: null}

- id: threads.settings-are-shared
  statement: A setting holds for every thread of the process.
  source: *set_context
  cases:
    seen-by-a-new-thread:
      steps:
        - call: set_context(max_call_depth=5, support_binary=True)
        - {call: get_context("max_call_depth"), thread: true, returns: 5}
        - {call: get_context("support_binary"), thread: true, returns: true}
    set-by-another-thread:
      steps:
        - {call: set_context(mode=0), thread: true}
        - {call: get_context("mode"), returns: 0}

- id: threads.two-keys-are-per-thread
  statement: Each thread has its own reserve_class_name_in_scope and enable_debug_runtime, starting from the defaults.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: _ThreadLocalInfo}
  cases:
    a-new-thread-sees-the-defaults:
      steps:
        - call: set_context(reserve_class_name_in_scope=False, enable_debug_runtime=True)
        - {call: get_context("reserve_class_name_in_scope"), thread: true, returns: true}
        - {call: get_context("enable_debug_runtime"), thread: true, returns: false}
    another-thread-changes-nothing-here:
      steps:
        - {call: 'set_context(reserve_class_name_in_scope=False, enable_debug_runtime=True)', thread: true}
        - {call: get_context("reserve_class_name_in_scope"), returns: true}
        - {call: get_context("enable_debug_runtime"), returns: false}

- id: fuzz.tuple-is-no-key
  statement: >-
    These getters raise TypeError for a tuple as the key, since they format their message with it.
    A tuple of one item fits the format, and gets the usual ValueError.
  level: exact
  source: {build: "2.7.2", file: mindspore/parallel/_auto_parallel_context.py, symbol: _get_auto_parallel_context}
  cases:
    auto-parallel:
      steps:
        - {call: get_auto_parallel_context(()), raises: TypeError}
        - {call: 'get_auto_parallel_context((1,))', raises: ValueError}
        - {call: 'get_auto_parallel_context((1, 2))', raises: TypeError}
    parameter-server:
      steps:
        - {call: get_ps_context(()), raises: TypeError}
    algorithm:
      steps:
        - {call: get_algo_parameters(()), raises: TypeError}
    cost-model:
      steps:
        - {call: parallel._cost_model_context.get_cost_model_context(()), raises: TypeError}

- id: exports.star-import-of-context
  statement: >-
    A star import of context brings the modes, the syntax levels, ParallelMode and the setters, getters and resets. It
    never brings get_jit_config, RELEASE or DEBUG, and from 2.7.1 on not reset_ps_context.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: __all__}
  target: null
  cases:
    names:
      steps:
        - call: context.__all__
          before: "2.0.0rc1"
          returns: [GRAPH_MODE, PYNATIVE_MODE, set_context, get_context, set_auto_parallel_context,
            get_auto_parallel_context, reset_auto_parallel_context, ParallelMode, set_ps_context, get_ps_context,
            reset_ps_context]
        - call: context.__all__
          since: "2.0.0rc1"
          before: "2.1.0"
          returns: [GRAPH_MODE, PYNATIVE_MODE, set_context, get_context, set_auto_parallel_context,
            get_auto_parallel_context, reset_auto_parallel_context, ParallelMode, set_ps_context, get_ps_context,
            reset_ps_context, set_offload_context, get_offload_context]
        - call: context.__all__
          since: "2.1.0"
          before: "2.7.1"
          returns: [GRAPH_MODE, PYNATIVE_MODE, STRICT, COMPATIBLE, LAX, set_context, get_context, set_auto_parallel_context,
            get_auto_parallel_context, reset_auto_parallel_context, ParallelMode, set_ps_context, get_ps_context,
            reset_ps_context, set_offload_context, get_offload_context]
        - call: context.__all__
          since: "2.7.1"
          returns: [GRAPH_MODE, PYNATIVE_MODE, STRICT, COMPATIBLE, LAX, set_context, get_context, set_auto_parallel_context,
            get_auto_parallel_context, reset_auto_parallel_context, ParallelMode, set_ps_context, get_ps_context]
