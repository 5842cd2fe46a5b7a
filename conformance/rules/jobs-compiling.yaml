# What settings and variables do when a function is compiled. docs/jobs.md says what each job returns.

- id: jobs.mode-decides-what-is-compiled
  statement: A cell is compiled in graph mode, and runs as Python in PyNative mode. A jit function is compiled in both.
  source: &cell {tag: v2.6.0, file: mindspore/python/mindspore/nn/cell.py, symbol: __call__}
  cases:
    both-modes:
      steps:
        - &graph-mode {prepare: [set_context(mode=0)]}
        - {job: is_compiled("cell"), returns: true}
        - {job: add("cell"), returns: true}
        - prepare: [set_context(mode=1)]
        - {job: is_compiled("cell"), returns: false}
        - {job: is_compiled("jit"), returns: true}
        - {job: add("cell"), returns: true}

- id: jobs.jit-can-be-turned-off
  statement: With MS_JIT=0 nothing is compiled, whatever the mode. It is read at each call.
  since: "2.0.0rc1"
  source: *cell
  cases:
    off-and-on:
      steps:
        - *graph-mode
        - {job: is_compiled("cell"), setenv: {MS_JIT: "0"}, returns: false}
        - {job: is_compiled("jit"), returns: false}
        - {job: is_compiled("cell"), setenv: {MS_JIT: "1"}, returns: true}
    another-value:
      before: "2.7.0"
      steps:
        - {job: is_compiled("jit"), setenv: {MS_JIT: "off"}, returns: true}

- id: jobs.jit-switch-is-0-or-1
  statement: From 2.7 on, running a network raises RuntimeError if MS_JIT is neither 0 nor 1.
  since: "2.7.0"
  source: &frontend {build: "2.7.2", file: mindspore/lib/libmindspore_frontend.so}
  erratum: {kind: docs, documented: Any value but 0 counts as unset.}
  cases:
    a-word:
      env: {MS_JIT: "off"}
      steps:
        - {job: is_compiled("jit"), raises: RuntimeError, documented: {returns: true}}

- id: jobs.depth-is-limited
  statement: >-
    Compiling raises RuntimeError if calls nest deeper than max_call_depth. Once set_recursion_limit has been called,
    its limit counts instead.
  source: {tag: v2.6.0, file: mindspore/ccsrc/pipeline/jit/ps/static_analysis/evaluator.cc, symbol: GetMaxCallDepth}
  cases:
    by-the-key:
      steps:
        - {job: recurse(20), returns: 20}
        - prepare: [set_context(max_call_depth=5)]
        - {job: recurse(20), raises: RuntimeError}
        - prepare: [set_context(max_call_depth=100)]
        - {job: recurse(20), returns: 20}
    by-the-function:
      since: "2.5.0"
      steps:
        - call: set_recursion_limit(5)
        - {job: recurse(20), raises: RuntimeError}
        - call: set_recursion_limit()
        - {job: recurse(20), returns: 20}
    the-default-limit:
      since: "2.5.0"
      level: exact
      steps:
        - call: set_recursion_limit()
        - {job: recurse(498), returns: 498}
        - {job: recurse(499), raises: RuntimeError}
    the-function-outranks-the-key:
      since: "2.5.0"
      level: exact
      steps:
        - call: set_recursion_limit(44)
        - prepare: [set_context(max_call_depth=5)]
        - {job: recurse(20), returns: 20}
        - call: set_recursion_limit(43)
        - prepare: [set_context(max_call_depth=100)]
        - {job: recurse(20), raises: RuntimeError}

- id: jobs.strict-syntax-refuses-numpy
  statement: >-
    At the syntax level STRICT, compiling a call of asnumpy raises AttributeError. MS_DEV_JIT_SYNTAX_LEVEL outranks a
    network's own level, which outranks jit_syntax_level.
  since: "2.1.0"
  source: {tag: v2.6.0, file: mindspore/ccsrc/common/fallback.cc, symbol: GetJitSyntaxLevel}
  cases:
    by-the-key:
      steps:
        - *graph-mode
        - &lax {job: use_numpy()}
        - &strict-key {prepare: [set_context(jit_syntax_level=0)]}
        - &strict {job: use_numpy(), raises: AttributeError}
        - prepare: [set_context(jit_syntax_level=2)]
        - *lax
    by-the-variable:
      steps:
        - *graph-mode
        - {<<: *strict, setenv: {MS_DEV_JIT_SYNTAX_LEVEL: "0"}}
        - {<<: *lax, setenv: {MS_DEV_JIT_SYNTAX_LEVEL: "2"}}
        - {job: use_numpy(), setenv: {MS_DEV_JIT_SYNTAX_LEVEL: STRICT}, raises: RuntimeError, since: "2.2.0", level: exact}
    own-level-outranks-the-key:
      since: "2.2.0"
      steps:
        - *graph-mode
        - {job: 'use_numpy("cell", "STRICT")', raises: AttributeError}
        - *strict-key
        - job: use_numpy("cell", "LAX")
    the-variable-outranks-both:
      level: exact
      steps:
        - *graph-mode
        - *strict-key
        - {<<: *lax, setenv: {MS_DEV_JIT_SYNTAX_LEVEL: "2"}}
        - {job: 'use_numpy("cell", "LAX")', setenv: {MS_DEV_JIT_SYNTAX_LEVEL: "0"}, raises: AttributeError, since: "2.2.0"}

- id: jobs.jit-ignores-the-syntax-key
  statement: From 2.6 on jit_syntax_level does not reach a jit function, which always has a level of its own.
  since: "2.6.0"
  source: &api {tag: v2.6.0, file: mindspore/python/mindspore/common/api.py, symbol: jit}
  erratum: {kind: docs, documented: jit_syntax_level sets the syntax level of graph compilation.}
  cases:
    strict:
      steps:
        - *strict-key
        - {job: use_numpy("jit"), documented: {raises: AttributeError}}
        - {job: 'use_numpy("jit", "STRICT")', raises: AttributeError}

- id: jobs.gradients-are-checked
  statement: With check_bprop, a gradient of the wrong shape raises ValueError, and one of the wrong dtype TypeError.
  source: {tag: v2.6.0, file: mindspore/ccsrc/frontend/optimizer/ad/kprim.cc, symbol: MS_CTX_CHECK_BPROP_FLAG}
  cases:
    off-and-on:
      steps:
        - job: take_wrong_gradient("shape")
        - job: take_wrong_gradient("dtype")
        - prepare: [set_context(check_bprop=True)]
        - {job: take_wrong_gradient("shape"), raises: ValueError}
        - {job: take_wrong_gradient("dtype"), raises: TypeError}
        - job: take_wrong_gradient("nothing")

- id: jobs.precompiling-runs-nothing
  statement: With precompile_only or MS_DEV_PRECOMPILE_ONLY=1, a compiled function returns None. Either one is enough.
  source: {<<: *api, symbol: __call__}
  cases:
    by-the-key:
      before: "2.10.0"
      steps:
        - *graph-mode
        - prepare: [set_context(precompile_only=True)]
        - {job: add("cell"), returns: null}
        - prepare: [set_context(precompile_only=False)]
        - {job: add("cell"), returns: true}
    by-the-variable:
      since: "2.5.0"
      steps:
        - {job: add(), returns: true}
        - {job: add(), setenv: {MS_DEV_PRECOMPILE_ONLY: "1"}, returns: null}
        - {job: add(), setenv: {MS_DEV_PRECOMPILE_ONLY: "true"}, returns: true}
    either-is-enough:
      since: "2.5.0"
      before: "2.10.0"
      level: exact
      steps:
        - prepare: [set_context(precompile_only=False)]
        - {job: add(), setenv: {MS_DEV_PRECOMPILE_ONLY: "1"}, returns: null}
        - prepare: [set_context(precompile_only=True)]
        - {job: add(), setenv: {MS_DEV_PRECOMPILE_ONLY: "0"}, returns: null}

- id: jobs.cache-is-written
  statement: >-
    With enable_compile_cache or MS_COMPILER_CACHE_ENABLE=1, compiling writes a MindIR file into rank_0/graph_cache, below
    compile_cache_path, MS_COMPILER_CACHE_PATH or the working folder. Each key outranks its variable.
  source: &cache {<<: *api, symbol: _set_compile_cache_dep_files}
  cases:
    by-the-key:
      steps:
        - &no-cache {job: cache_folder(), returns: null}
        - &cache-on {prepare: [set_context(enable_compile_cache=True)]}
        - {job: cache_folder(), returns: rank_0/graph_cache}
    by-the-variables:
      env: {MS_COMPILER_CACHE_PATH: a/b}
      steps:
        - {<<: *no-cache, setenv: {MS_COMPILER_CACHE_ENABLE: "0"}}
        - {job: cache_folder(), setenv: {MS_COMPILER_CACHE_ENABLE: "1"}, returns: a/b/rank_0/graph_cache}
    an-absolute-path:
      env: {MS_COMPILER_CACHE_PATH: <cwd>/a}
      steps:
        - *cache-on
        - {job: cache_folder(), returns: a/rank_0/graph_cache}
    the-keys-outrank-the-variables:
      env: {MS_COMPILER_CACHE_ENABLE: "0", MS_COMPILER_CACHE_PATH: variable}
      steps:
        - prepare: ['set_context(enable_compile_cache=True, compile_cache_path="a/b")']
        - {job: cache_folder(), returns: a/b/rank_0/graph_cache}
    the-key-turns-it-off:
      since: "2.3.0"
      env: {MS_COMPILER_CACHE_ENABLE: "1"}
      steps:
        - prepare: [set_context(enable_compile_cache=False)]
        - *no-cache

- id: jobs.cache-ignores-the-rank
  statement: Until communication has started, the cache goes to rank_0 whatever RANK_ID says.
  source: {tag: v2.6.0, file: mindspore/ccsrc/common/debug/common.cc, symbol: GetCompilerCachePath}
  since: "2.5.0"
  erratum: {kind: docs, documented: The folder is named after RANK_ID.}
  cases:
    rank-3:
      env: {RANK_ID: "3"}
      steps:
        - *cache-on
        - {job: cache_folder(), returns: rank_0/graph_cache, documented: {returns: rank_3/graph_cache}}

- id: jobs.cache-is-loaded
  statement: >-
    A later process loads the cache unless the script has changed. With MS_DEV_FORCE_USE_COMPILE_CACHE=1 it does not
    look for changes.
  source: {tag: v2.6.0, file: mindspore/ccsrc/pipeline/jit/ps/resource.cc, symbol: GetCompileCacheResource}
  cases:
    by-the-key:
      steps:
        - {job: cache_is_loaded(), returns: false}
        - *cache-on
        - {job: cache_is_loaded(), returns: true}
        - {job: cache_is_loaded(edited=True), returns: false}
    by-the-variable:
      env: {MS_COMPILER_CACHE_ENABLE: "1"}
      steps:
        - {job: cache_is_loaded(), returns: true}
        - {job: cache_is_loaded(edited=True), setenv: {MS_DEV_FORCE_USE_COMPILE_CACHE: "true"}, returns: false}
    forced:
      since: "2.3.0"
      env: {MS_COMPILER_CACHE_ENABLE: "1", MS_DEV_FORCE_USE_COMPILE_CACHE: "1"}
      steps: [{job: cache_is_loaded(edited=True), returns: true}]

- id: jobs.scalars-get-gradients
  statement: A scalar argument of a compiled function has a gradient only with grad_for_scalar.
  before: "2.10.0"
  source: *api
  cases:
    off-and-on:
      steps:
        - {job: scalar_has_gradient(), returns: false}
        - prepare: [set_context(grad_for_scalar=True)]
        - {job: scalar_has_gradient(), returns: true}

- id: jobs.bytecode-can-be-compiled
  statement: >-
    A function that is left only as bytecode raises OSError when it is compiled, unless support_binary or
    MS_SUPPORT_BINARY=1 was on when its source was compiled once.
  source: {tag: v2.6.0, file: mindspore/python/mindspore/_extends/parse/parser.py, symbol: parse}
  cases:
    by-the-key:
      steps:
        - &no-source {job: compile_without_source(), raises: OSError}
        - prepare: [set_context(support_binary=True)]
        - job: compile_without_source()
    by-the-variable:
      since: "2.7.0"
      steps:
        - {<<: *no-source, setenv: {MS_SUPPORT_BINARY: "true"}}
        - {job: compile_without_source(), setenv: {MS_SUPPORT_BINARY: "1"}}

- id: jobs.modules-are-compiled-or-interpreted
  statement: >-
    A module's functions are compiled unless it is a library. MS_JIT_MODULES and MS_JIT_IGNORE_MODULES list top-level
    modules that count as the one or the other, and the second list wins.
  since: "2.1.0"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/_extends/parse/parser.py, symbol: is_third_party_module}
  cases:
    ignored:
      steps:
        - {job: module_is_compiled("mine"), returns: true}
        - {job: module_is_compiled("mine"), setenv: {MS_JIT_IGNORE_MODULES: "other,mine"}, returns: false}
        - {job: module_is_compiled("mine.part"), returns: false}
        - {job: module_is_compiled("mine"), setenv: {MS_JIT_MODULES: mine}, returns: false}
    a-library:
      since: "2.6.0"
      steps:
        - {job: 'module_is_compiled("mindflow", installed=True)', returns: true}
        - {job: 'module_is_compiled("jieba", installed=True)', returns: false}
        - {job: 'module_is_compiled("jieba", installed=True)', setenv: {MS_JIT_MODULES: "other,jieba"}, returns: true}
        - {job: 'module_is_compiled("jieba.part", installed=True)', returns: true}

- id: jobs.copies-of-parameters
  statement: >-
    MS_DEV_SIDE_EFFECT_LOAD_ELIM says which parameters are copied before a write: all at 0, those that are written at 1,
    the default, and at 2, and none at 3.
  since: "2.2.0"
  source: {tag: v2.6.0, file: mindspore/ccsrc/pipeline/jit/ps/static_analysis/order_enforce.cc, symbol: GetNeedInsertLoads}
  cases:
    default: {steps: &written [{job: copied_parameters(), returns: [written]}]}
    level-0:
      env: {MS_DEV_SIDE_EFFECT_LOAD_ELIM: "0"}
      steps: [{job: copied_parameters(), returns: [read, written]}]
    level-1: {env: {MS_DEV_SIDE_EFFECT_LOAD_ELIM: "1"}, steps: *written}
    level-2: {env: {MS_DEV_SIDE_EFFECT_LOAD_ELIM: "2"}, steps: *written}
    level-3: {env: {MS_DEV_SIDE_EFFECT_LOAD_ELIM: "3"}, steps: [{job: copied_parameters(), returns: []}]}

- id: jobs.gradients-come-from-python
  statement: The operators in MS_DEV_USE_PY_BPROP take their gradient from Python, and raise RuntimeError if it has none.
  since: "2.1.0"
  source: {tag: v2.6.0, file: mindspore/ccsrc/frontend/expander/bprop/bprop.h, symbol: UsePyBprop}
  cases:
    another-operator: {env: {MS_DEV_USE_PY_BPROP: Cos}, steps: [job: take_gradient_of_sine()]}
    in-a-list:
      env: {MS_DEV_USE_PY_BPROP: "Cos,Sin"}
      steps: [{job: take_gradient_of_sine(), raises: RuntimeError}]

- id: jobs.inference-of-types-is-boosted
  statement: Compiling a cell starts with a pass that speeds up the inference of types, unless MS_DEV_BOOST_INFER is 0.
  since: "2.3.0"
  source: {tag: v2.6.0, file: mindspore/ccsrc/pipeline/jit/ps/action.cc, symbol: CommonPipeline}
  cases:
    on-and-off:
      steps:
        - {job: boosts_inference(), returns: true}
        - {job: boosts_inference(), setenv: {MS_DEV_BOOST_INFER: "0"}, returns: false}
        - {job: boosts_inference(), setenv: {MS_DEV_BOOST_INFER: "off"}, returns: true}

- id: jobs.index-becomes-a-view
  statement: With MS_DEV_TENSOR_INDEX_BOOST=1 an index is compiled into a view, on the CPU too.
  since: "2.7.0"
  source: {build: "2.7.2", file: mindspore/ops/composite/multitype_ops/getitem_impl.py}
  erratum: {kind: docs, documented: The variable acts only on Ascend.}
  cases:
    off-and-on:
      steps:
        - {job: index_is_a_view(), returns: false}
        - {job: index_is_a_view(), setenv: {MS_DEV_TENSOR_INDEX_BOOST: "true"}, returns: false}
        - {job: index_is_a_view(), setenv: {MS_DEV_TENSOR_INDEX_BOOST: "1"}, returns: true, documented: {returns: false}}

- id: jobs.gradient-runs-as-a-graph
  statement: If MS_PYNATIVE_CONFIG_STATIC_SHAPE is 1 at the import, a gradient in PyNative mode runs as a graph.
  since: "2.4.0"
  before: "2.7.0"
  source: {tag: v2.6.0, file: mindspore/ccsrc/pynative/grad/grad.cc, symbol: config_no_graph_}
  cases:
    unset: {steps: [{job: gradient_is_a_graph(), returns: false}]}
    set:
      env: {MS_PYNATIVE_CONFIG_STATIC_SHAPE: "1"}
      steps:
        - {import: true, effects: any}
        - {job: gradient_is_a_graph(), returns: true}

- id: jobs.libraries-must-be-listed
  statement: A custom operator whose library lies outside MS_CUSTOM_AOT_WHITE_LIST raises TypeError. Unset, it allows any.
  since: "2.1.0"
  source: &custom {tag: v2.6.0, file: mindspore/python/mindspore/ops/operations/custom_ops.py, symbol: Custom}
  files: {lib/op.so: ""}
  cases:
    inside-and-outside:
      steps:
        - job: declare_custom_operator("lib/op.so")
        - {job: declare_custom_operator("lib/op.so"), setenv: {MS_CUSTOM_AOT_WHITE_LIST: lib}}
        - {job: declare_custom_operator("lib/op.so"), setenv: {MS_CUSTOM_AOT_WHITE_LIST: other}, raises: TypeError}

- id: jobs.cells-collect-garbage
  statement: Up to 2.5, making a cell collects garbage if GC_COLLECT_IN_CELL is 1.
  before: "2.6.0"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/nn/cell.py, symbol: __init__}
  cases:
    off-and-on:
      steps:
        - {job: cell_collects_garbage(), returns: false}
        - {job: cell_collects_garbage(), setenv: {GC_COLLECT_IN_CELL: "true"}, returns: false}
        - {job: cell_collects_garbage(), setenv: {GC_COLLECT_IN_CELL: "1"}, returns: true}

- id: jobs.cells-no-longer-collect-garbage
  statement: From 2.6 on GC_COLLECT_IN_CELL collects nothing.
  since: "2.6.0"
  source: {<<: *cell, symbol: __init__}
  erratum: {kind: docs, documented: "With GC_COLLECT_IN_CELL=1, unused cells are collected."}
  cases:
    set:
      steps:
        - {job: cell_collects_garbage(), returns: false}
        - {job: cell_collects_garbage(), setenv: {GC_COLLECT_IN_CELL: "1"}, returns: false, documented: {returns: true}}

- id: jobs.kernels-are-fused
  statement: >-
    enable_graph_kernel turns on kernel fusion at level 2, on the CPU too. --opt_level in graph_kernel_flags picks another
    level, and each level adds passes. Without either nothing is fused.
  source: &flags
    {tag: v2.6.0, file: mindspore/ccsrc/backend/common/graph_kernel/graph_kernel_flags.cc, symbol: RegisterFlags}
  since: "2.5.0"
  erratum: {kind: docs, documented: Kernel fusion is for Ascend and GPU.}
  cases:
    off-and-on:
      steps:
        - &unfused {job: fusion(), returns: &nothing {passes: [], fused: [], dumped: false}}
        - prepare: [set_context(enable_graph_kernel=True)]
        - job: fusion()
          returns: &level-2 {passes: [cluster, simplify], fused: [ExpandDims, Reshape], dumped: false}
          documented: {returns: *nothing}
    levels:
      level: exact
      steps:
        - prepare: ['set_context(enable_graph_kernel=True, graph_kernel_flags="--opt_level=0")']
        - *unfused
        - prepare: [set_context(graph_kernel_flags="--opt_level=1")]
        - {job: fusion(), returns: &level-1 {<<: *level-2, passes: [cluster]}}
        - prepare: [set_context(graph_kernel_flags="--opt_level=2 --dump_as_text")]
        - {job: fusion(), returns: {<<: *level-2, dumped: true}}
        - prepare: [set_context(graph_kernel_flags="--opt_level=3 --dump_as_text")]
        - {job: fusion(), returns: {<<: *level-2, passes: [cluster, simplify, combine], dumped: true}}

- id: jobs.fusion-follows-its-flags
  statement: >-
    The flags in MS_DEV_GRAPH_KERNEL_FLAGS choose the operators and passes of kernel fusion, and replace
    graph_kernel_flags. A flag that ends in _only outranks the others of its kind, and from 2.6 on --path outranks all.
  since: "2.5.0"
  level: exact  # by the docs the CPU fuses nothing: jobs.kernels-are-fused
  source: *flags
  cases:
    operators:
      steps:
        - job: fusion()
          setenv: {MS_DEV_GRAPH_KERNEL_FLAGS: "--opt_level=2 --disable_expand_ops=Square,ExpandDims"}
          returns: &clustered {<<: *level-2, fused: [Reshape]}
        - job: fusion()
          setenv: {MS_DEV_GRAPH_KERNEL_FLAGS: --opt_level=2 --disable_cluster_ops=Reshape}
          returns: &expanded {<<: *level-2, fused: [ExpandDims]}
        - job: fusion()
          setenv: {MS_DEV_GRAPH_KERNEL_FLAGS: --opt_level=2 --enable_expand_ops_only=Square --enable_expand_ops=ExpandDims}
          returns: *clustered
        - job: fusion()
          setenv: {MS_DEV_GRAPH_KERNEL_FLAGS: --opt_level=2 --enable_cluster_ops_only=Add --enable_cluster_ops=Reshape}
          returns: *expanded
        - job: fusion()
          setenv:
            MS_DEV_GRAPH_KERNEL_FLAGS: >-
              --opt_level=2 --enable_expand_ops_only=ExpandDims --disable_expand_ops=ExpandDims
              --enable_cluster_ops_only=Add,Reshape --disable_cluster_ops=Reshape
          returns: *level-2
    passes:
      steps:
        - job: fusion()
          setenv: {MS_DEV_GRAPH_KERNEL_FLAGS: --opt_level=2 --disable_pass=highlevelopt1.arithmetic_simplify}
          returns: *level-1
        - job: fusion()
          setenv: {MS_DEV_GRAPH_KERNEL_FLAGS: --opt_level=1 --enable_pass=highlevelopt1.arithmetic_simplify --dump_as_text}
          returns: {<<: *level-2, dumped: true}
    a-file:
      since: "2.6.0"
      files: {flags.json: '{"opt_level": "1"}'}
      steps:
        - {job: fusion(), setenv: {MS_DEV_GRAPH_KERNEL_FLAGS: --opt_level=3 --path=flags.json}, returns: *level-1}
    the-variable-replaces-the-key:
      steps:
        - prepare: [set_context(graph_kernel_flags="--opt_level=3")]
        - {job: fusion(), setenv: {MS_DEV_GRAPH_KERNEL_FLAGS: --opt_level=1}, returns: *level-1}
        - {<<: *unfused, setenv: {MS_DEV_GRAPH_KERNEL_FLAGS: ""}}

- id: jobs.jit-has-a-syntax-level
  statement: >-
    Up to 2.5 a jit function follows jit_syntax_level. From 2.6 on fullgraph chooses its level, which is STRICT for True
    and LAX for False.
  since: "2.2.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/common/api.py, symbol: jit}
  cases:
    by-the-key:
      before: "2.6.0"
      steps:
        - job: use_numpy("jit")
        - prepare: [set_context(jit_syntax_level=0)]
        - {job: use_numpy("jit"), raises: AttributeError}
    by-fullgraph:
      since: "2.6.0"
      steps:
        - {job: 'use_numpy("jit", "STRICT")', raises: AttributeError}
        - job: 'use_numpy("jit", "LAX")'

- id: jobs.only-strict-syntax-is-exported
  statement: A network in the strict syntax can be exported as MindIR and loaded. One that needs the level LAX raises AttributeError.
  since: "2.2.0"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/train/serialization.py, symbol: export}
  cases:
    strict:
      steps:
        - prepare: [set_context(jit_syntax_level=0)]
        - job: export_and_load()
    lax:
      steps:
        - prepare: [set_context(jit_syntax_level=2)]
        - {job: export_and_load(with_numpy=True), raises: AttributeError}

- id: jobs.fusion-follows-the-keys
  statement: >-
    enable_graph_kernel runs the passes of fusion up to level 2, and --opt_level in graph_kernel_flags outranks it either
    way. Other flags there add or drop a pass, or dump text files.
  level: exact
  source: {tag: v2.4.0, file: mindspore/ccsrc/backend/common/graph_kernel/adapter/graph_kernel_optimization.cc}
  cases:
    the-switch:
      steps:
        - &no-passes {job: 'fusion()["passes"]', returns: []}
        - prepare: [set_context(enable_graph_kernel=True)]
        - &two-passes {job: 'fusion()["passes"]', returns: [cluster, simplify]}
        - prepare: [set_context(graph_kernel_flags="--opt_level=0")]
        - *no-passes
    levels:
      steps:
        - prepare: ['set_context(enable_graph_kernel=False, graph_kernel_flags="--opt_level=1")']
        - &one-pass {job: 'fusion()["passes"]', returns: [cluster]}
        - prepare: [set_context(graph_kernel_flags="--opt_level=2")]
        - *two-passes
        - prepare: [set_context(graph_kernel_flags="--opt_level=3")]
        - {job: 'fusion()["passes"]', returns: [cluster, simplify, combine]}
    text-files:
      steps:
        - prepare: [set_context(graph_kernel_flags="--opt_level=2")]
        - {job: 'fusion()["dumped"]', returns: false}
        - prepare: [set_context(graph_kernel_flags="--opt_level=2 --dump_as_text")]
        - {job: 'fusion()["dumped"]', returns: true}
    passes:
      since: "2.4.0"
      steps:
        - prepare: [set_context(graph_kernel_flags="--opt_level=2 --disable_pass=highlevelopt1.arithmetic_simplify")]
        - *one-pass
        - prepare: [set_context(graph_kernel_flags="--opt_level=1 --enable_pass=highlevelopt1.arithmetic_simplify")]
        - *two-passes

- id: jobs.lax-syntax-cannot-be-exported
  statement: >-
    With MS_DEV_JIT_SYNTAX_LEVEL=0 a network can be exported as MindIR and loaded again. At 2 the export raises
    RuntimeError if a part of the network is left to Python.
  since: "2.1.0"
  source: {tag: v2.6.0, file: mindspore/ccsrc/common/debug/mindir_exporter.cc}
  cases:
    strict:
      env: {MS_DEV_JIT_SYNTAX_LEVEL: "0"}
      steps: [job: export_and_load(), {job: export_and_load(with_numpy=True), raises: AttributeError}]
    lax:
      env: {MS_DEV_JIT_SYNTAX_LEVEL: "2"}
      steps: [{job: export_and_load(with_numpy=True), raises: RuntimeError}]

- id: jobs.variable-outranks-a-cache-that-is-off
  statement: In 2.1 and 2.2, MS_COMPILER_CACHE_ENABLE=1 turns the cache on even after enable_compile_cache=False.
  since: "2.1.0"
  before: "2.3.0"
  source: {tag: v2.2.14, file: mindspore/ccsrc/utils/compile_cache_context.cc, symbol: CompileCacheEnable}
  erratum: {kind: docs, documented: The key outranks the variable.}
  cases:
    off-by-the-key:
      env: {MS_COMPILER_CACHE_ENABLE: "1"}
      steps:
        - prepare: [set_context(enable_compile_cache=False)]
        - {job: cache_folder(), returns: rank_0/graph_cache, documented: {returns: null}}

- id: jobs.empty-list-of-libraries-is-checked
  statement: An empty MS_CUSTOM_AOT_WHITE_LIST stands for the working folder. Only an unset one allows every library.
  since: "2.1.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/ops/operations/custom_ops.py, symbol: Custom}
  erratum: {kind: docs, documented: "The empty text is the default, and with it no library is checked."}
  cases:
    a-library-elsewhere:
      steps:
        - job: declare_custom_operator()
        - {job: declare_custom_operator(), setenv: {MS_CUSTOM_AOT_WHITE_LIST: ""}, raises: TypeError, documented: {}}

- id: jobs.collecting-garbage-is-deprecated
  statement: From 2.5 on, making a cell gives a deprecation notice if GC_COLLECT_IN_CELL is 1.
  since: "2.5.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/nn/cell.py, symbol: __init__}
  cases:
    off-and-on:
      steps:
        - {job: cell_gives_a_notice(), setenv: {GC_COLLECT_IN_CELL: "true"}, returns: false}
        - {job: cell_gives_a_notice(), setenv: {GC_COLLECT_IN_CELL: "1"}, returns: true}

- id: jobs.fusion-takes-more-operators
  statement: --enable_expand_ops and --enable_cluster_ops add operators to those that kernel fusion takes by default.
  since: "2.5.0"
  level: exact
  source: {tag: v2.6.0, file: mindspore/ccsrc/backend/common/graph_kernel/graph_kernel_flags.cc, symbol: RegisterFlags}
  cases:
    expanded:
      env: {MS_DEV_GRAPH_KERNEL_FLAGS: --opt_level=2 --enable_expand_ops=Sigmoid}
      steps: [{job: fused_kernels(), returns: [Neg_Mul, Sigmoid]}]
    clustered:
      env: {MS_DEV_GRAPH_KERNEL_FLAGS: "--opt_level=2 --enable_cluster_ops=Erf,Sin"}
      steps: [{job: fused_kernels(), returns: [Neg_Mul, Sin]}]

- id: jobs.fusion-follows-its-patterns
  statement: >-
    --disable_fusion_pattern turns off patterns by which operators are joined into one kernel.
    --enable_fusion_pattern_only turns off all that it does not name, and outranks the other flag.
  since: "2.6.0"
  level: exact
  source: {tag: v2.6.0, file: mindspore/ccsrc/backend/common/graph_kernel/split_model/split_model.cc, symbol: AddPattern}
  cases:
    disabled:
      env: {MS_DEV_GRAPH_KERNEL_FLAGS: --opt_level=2 --disable_fusion_pattern=elemwise_broadcast --enable_cluster_ops=Sin}
      steps: [{job: fused_kernels(), returns: [Sin]}]
    only-another:
      env: {MS_DEV_GRAPH_KERNEL_FLAGS: --opt_level=2 --enable_fusion_pattern_only=isolate_reshape --enable_cluster_ops=Sin}
      steps: [{job: fused_kernels(), returns: [Sin]}]
    both-flags:
      env:
        MS_DEV_GRAPH_KERNEL_FLAGS: >-
          --opt_level=2 --enable_fusion_pattern_only=elemwise_broadcast --disable_fusion_pattern=elemwise_broadcast
      steps: [{job: fused_kernels(), returns: [Neg_Mul]}]

- id: jobs.static-shape-takes-only-1
  statement: With any value of MS_PYNATIVE_CONFIG_STATIC_SHAPE but 1, a gradient in PyNative mode does not run as a graph.
  since: "2.4.0"
  before: "2.7.0"
  source: {tag: v2.6.0, file: mindspore/ccsrc/pynative/grad/grad.cc, symbol: config_no_graph_}
  cases:
    a-word:
      env: {MS_PYNATIVE_CONFIG_STATIC_SHAPE: "true"}
      steps: [{import: true, effects: any}, {job: gradient_is_a_graph(), returns: false}]

- id: jobs.libraries-are-known
  statement: With neither list of modules set, NumPy and SciPy are left to Python, and the suite mindyolo is compiled.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/_extends/parse/jit_fallback_modules/check_utils.py}
  cases:
    by-default:
      steps:
        - {job: 'module_is_compiled("scipy.part", installed=True)', returns: false}
        - {job: 'module_is_compiled("numpy.part", installed=True)', returns: false}
        - {job: 'module_is_compiled("mindyolo", installed=True)', returns: true}

- id: jobs.key-adds-operators-to-fusion
  statement: --enable_cluster_ops in graph_kernel_flags adds an operator to those that kernel fusion takes by default.
  since: "2.4.0"
  level: exact
  source: {tag: v2.6.0, file: mindspore/ccsrc/backend/common/graph_kernel/graph_kernel_flags.cc, symbol: RegisterFlags}
  cases:
    clustered:
      steps:
        - prepare: [set_context(graph_kernel_flags="--opt_level=2 --enable_cluster_ops=Sin")]
        - {job: fused_kernels(), returns: [Neg_Mul, Sin]}

- id: jobs.file-of-flags-replaces-the-rest
  statement: Beside --path, a flag of fusion is ignored even if the file does not name it.
  since: "2.6.0"
  level: exact
  source: {tag: v2.6.0, file: mindspore/ccsrc/backend/common/graph_kernel/graph_kernel_flags.cc, symbol: GetGraphKernelConfig}
  cases:
    other-flags:
      files: {flags.json: '{"opt_level": "1"}'}
      env: {MS_DEV_GRAPH_KERNEL_FLAGS: --dump_as_text --disable_cluster_ops=Reshape --path=flags.json}
      steps: [{job: fusion(), returns: {passes: [cluster], fused: [ExpandDims, Reshape], dumped: false}}]

- id: jobs.cache-takes-only-1
  statement: MS_COMPILER_CACHE_ENABLE=true leaves the cache off.
  level: exact
  source: {tag: v2.6.0, file: mindspore/python/mindspore/common/api.py, symbol: _set_compile_cache_dep_files}
  cases:
    a-word: {env: {MS_COMPILER_CACHE_ENABLE: "true"}, steps: [{job: cache_folder(), returns: null}]}

- id: edges.later-variables-do-not-reach-the-compiler
  statement: A variable that only later releases read has no bearing on what is compiled, or how.
  level: exact
  source: {tag: v2.6.0, file: mindspore/ccsrc/pipeline/jit/ps}
  cases:
    jit:
      before: "2.0.0rc1"
      steps: [{job: is_compiled("jit"), setenv: {MS_JIT: "0"}, returns: true}]
    fusion-flags:
      before: "2.0.0rc1"
      env: {MS_DEV_GRAPH_KERNEL_FLAGS: --opt_level=1}
      steps: [*no-passes]
    python-gradients: {before: "2.1.0", env: {MS_DEV_USE_PY_BPROP: Sin}, steps: [job: take_gradient_of_sine()]}
    list-of-libraries:
      before: "2.1.0"
      files: {lib/op.so: ""}
      steps: [{job: declare_custom_operator("lib/op.so"), setenv: {MS_CUSTOM_AOT_WHITE_LIST: other}}]
    copies: {before: "2.2.0", env: {MS_DEV_SIDE_EFFECT_LOAD_ELIM: "3"}, steps: *written}
    forced-cache:
      before: "2.3.0"
      env: {MS_COMPILER_CACHE_ENABLE: "1", MS_DEV_FORCE_USE_COMPILE_CACHE: "1"}
      steps: [{job: cache_is_loaded(edited=True), returns: false}]
    boosted-inference: {before: "2.3.0", env: {MS_DEV_BOOST_INFER: "1"}, steps: [{job: boosts_inference(), returns: false}]}
    precompiling: {before: "2.5.0", env: {MS_DEV_PRECOMPILE_ONLY: "1"}, steps: [{job: add(), returns: true}]}
    bytecode: {before: "2.7.0", env: {MS_SUPPORT_BINARY: "1"}, steps: [*no-source]}
    views: {before: "2.7.0", env: {MS_DEV_TENSOR_INDEX_BOOST: "1"}, steps: [{job: index_is_a_view(), returns: false}]}

- id: edges.static-shape-is-gone
  statement: From 2.7 on MS_PYNATIVE_CONFIG_STATIC_SHAPE does nothing.
  since: "2.7.0"
  level: exact
  source: *frontend
  cases:
    set:
      env: {MS_PYNATIVE_CONFIG_STATIC_SHAPE: "1"}
      steps: [{import: true, effects: any}, {job: gradient_is_a_graph(), returns: false}]

- id: edges.collecting-garbage-has-no-notice
  statement: GC_COLLECT_IN_CELL gives no notice at 0, and none at all before 2.5.
  level: exact
  source: {<<: *cell, symbol: __init__}
  cases:
    zero: {env: {GC_COLLECT_IN_CELL: "0"}, steps: &no-notice [{job: cell_gives_a_notice(), returns: false}]}
    earlier: {before: "2.5.0", env: {GC_COLLECT_IN_CELL: "1"}, steps: *no-notice}

- id: edges.what-counts-as-a-library
  statement: Up to 2.5 every module in site-packages is a library, and from 2.6 on only those of a list, which has pandas on it.
  since: "2.1.0"
  level: exact
  source: {tag: v2.1.0, file: mindspore/python/mindspore/_extends/parse/parser.py, symbol: ThirdPartyLibraryChecker}
  cases:
    any-name:
      before: "2.6.0"
      steps:
        - {job: 'module_is_compiled("theirs", installed=True)', returns: false}
        - {job: module_is_compiled("mine"), returns: true}
    listed-to-be-compiled:
      env: {MS_JIT_MODULES: jieba}
      steps: [{import: true, effects: any}, {job: 'module_is_compiled("jieba", installed=True)', returns: true}]
    pandas: {steps: [{job: 'module_is_compiled("pandas.part", installed=True)', returns: false}]}

- id: edges.fusion-variable-came-with-2.0
  statement: From 2.0 on --opt_level in MS_DEV_GRAPH_KERNEL_FLAGS turns kernel fusion on.
  since: "2.0.0rc1"
  level: exact
  source: {tag: v2.0.0-rc1, file: mindspore/ccsrc/backend/common/graph_kernel/graph_kernel_flags.cc}
  cases:
    level-1: {env: {MS_DEV_GRAPH_KERNEL_FLAGS: --opt_level=1}, steps: [*one-pass]}

- id: edges.fusion-flags-came-with-2.6
  statement: In 2.5 the flags --path and --disable_fusion_pattern do nothing.
  since: "2.5.0"
  before: "2.6.0"
  level: exact
  source: {<<: *flags, tag: v2.5.0}
  cases:
    a-file:
      files: {flags.json: '{"opt_level": "2"}'}
      env: {MS_DEV_GRAPH_KERNEL_FLAGS: --opt_level=1 --path=flags.json}
      steps: [*one-pass]
    a-pattern:
      env: {MS_DEV_GRAPH_KERNEL_FLAGS: --opt_level=2 --disable_fusion_pattern=elemwise_broadcast}
      steps: &joined [{job: fused_kernels(), returns: [Neg_Mul]}]

- id: edges.two-operators-are-joined
  statement: Two operators become one kernel only if both are clustered. Any one of the four elementwise patterns joins them.
  since: "2.6.0"
  level: exact
  source: *flags
  cases:
    without-the-first:
      env: {MS_DEV_GRAPH_KERNEL_FLAGS: --opt_level=2 --disable_cluster_ops=Neg}
      steps: &apart [{job: fused_kernels(), returns: []}]
    without-the-second: {env: {MS_DEV_GRAPH_KERNEL_FLAGS: --opt_level=2 --disable_cluster_ops=Mul}, steps: *apart}
    forward-by-depth:
      env: {MS_DEV_GRAPH_KERNEL_FLAGS: --opt_level=2 --enable_fusion_pattern_only=elemwise_broadcast_fwd_depth}
      steps: *joined
    backward-by-width:
      env: {MS_DEV_GRAPH_KERNEL_FLAGS: --opt_level=2 --enable_fusion_pattern_only=elemwise_broadcast_bwd_width}
      steps: *joined
