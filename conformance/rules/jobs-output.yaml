# What settings and variables make a job save, print and log. docs/jobs.md says what each job returns.

- id: jobs.graphs-are-saved
  statement: >-
    save_graphs saves the graph after each stage at level 1, the backend's graphs too at level 2 and for True, and the
    frontend's passes and drawings too at level 3. They go to save_graphs_path, or to the working folder.
  source: &can-dump {tag: v2.4.0, file: mindspore/core/utils/ms_context.cc, symbol: CanDump}
  cases:
    off-and-on:
      steps:
        - &none {job: saved_graphs(), returns: null}
        - prepare: ['set_context(save_graphs=True, save_graphs_path="a/b")']
        - {job: saved_graphs(), returns: {folder: a/b, kinds: [stages, backend], step: 1}}
        - prepare: [set_context(save_graphs=False)]
        - *none
    levels:
      since: "2.0.0rc1"
      steps:
        - &save-1 {prepare: [set_context(save_graphs=1)]}
        - {job: saved_graphs(), returns: &level-1 {folder: ., kinds: [stages], step: 1}}
        - prepare: [set_context(save_graphs=2)]
        - {job: saved_graphs(), returns: &level-2 {<<: *level-1, kinds: [stages, backend]}}
        - &save-3 {prepare: [set_context(save_graphs=3)]}
        - job: saved_graphs()
          returns: &level-3 {<<: *level-1, kinds: [stages, backend, frontend, renormalize, drawings]}
        - prepare: [set_context(save_graphs=0)]
        - *none

- id: jobs.graphs-are-saved-by-variables
  statement: >-
    MS_DEV_SAVE_GRAPHS and MS_DEV_SAVE_GRAPHS_PATH act as the two keys, and outrank them; before 2.2 the higher level
    wins. A level that is no digit from 0 to 3 raises RuntimeError. The first compilation reads the level for good.
  since: "2.0.0rc1"
  source: {tag: v2.6.0, file: mindspore/core/utils/ms_context.cc, symbol: GetSaveGraphsLevel}
  cases:
    level-0: {env: {MS_DEV_SAVE_GRAPHS: "0"}, steps: [*none]}
    level-1:
      env: {MS_DEV_SAVE_GRAPHS: "1", MS_DEV_SAVE_GRAPHS_PATH: a/b}
      steps: [{job: saved_graphs(), returns: {<<: *level-1, folder: a/b}}]
    level-2: {env: {MS_DEV_SAVE_GRAPHS: "2"}, steps: [{job: saved_graphs(), returns: *level-2}]}
    level-3: {env: {MS_DEV_SAVE_GRAPHS: "3"}, steps: [{job: saved_graphs(), returns: *level-3}]}
    no-level:
      level: exact
      env: {MS_DEV_SAVE_GRAPHS: "True"}
      steps: &refused [{job: saved_graphs(), raises: RuntimeError}]
    the-variables-outrank-the-keys:
      level: exact
      since: "2.2.0"
      env: {MS_DEV_SAVE_GRAPHS: "1", MS_DEV_SAVE_GRAPHS_PATH: variable}
      steps:
        - prepare: ['set_context(save_graphs=3, save_graphs_path="key")']
        - {job: saved_graphs(), returns: {<<: *level-1, folder: variable}}
        - job: saved_graphs()
          setenv: {MS_DEV_SAVE_GRAPHS: "2", MS_DEV_SAVE_GRAPHS_PATH: null}
          returns: {<<: *level-1, folder: key}

- id: jobs.saved-graphs-are-thinned-out
  statement: >-
    MS_DEV_DUMP_IR_INTERVAL saves one graph in so many. MS_DEV_DUMP_IR_PASSES saves only the passes whose names hold one
    of its words, and outranks the interval.
  since: "2.2.12"
  source: &passes {tag: v2.6.0, file: mindspore/ccsrc/common/debug/common.cc, symbol: CheckIfPrintIrPass}
  env: {MS_DEV_SAVE_GRAPHS: "1"}
  cases:
    every-one: {env: {MS_DEV_DUMP_IR_INTERVAL: "1"}, steps: [{job: saved_graphs(), returns: *level-1}]}
    every-third:
      env: {MS_DEV_DUMP_IR_INTERVAL: "3"}
      steps: [{job: saved_graphs(), returns: {<<: *level-1, step: 3}}]
    no-interval: {level: exact, env: {MS_DEV_DUMP_IR_INTERVAL: "0"}, steps: *refused}
    passes:
      env: {MS_DEV_DUMP_IR_PASSES: "renorm,validate", MS_DEV_DUMP_IR_INTERVAL: "3"}
      steps: [{job: saved_graphs(), returns: {<<: *level-1, kinds: [stages, renormalize]}}]

- id: jobs.passes-need-a-level
  statement: MS_DEV_DUMP_IR_PASSES saves nothing while the saving of graphs is off.
  since: "2.2.12"
  source: *passes
  erratum: {kind: docs, documented: The passes are saved whatever MS_DEV_SAVE_GRAPHS is.}
  cases:
    level-0:
      env: {MS_DEV_SAVE_GRAPHS: "0", MS_DEV_DUMP_IR_PASSES: renormalize}
      steps: [{<<: *none, documented: {returns: {<<: *level-1, kinds: [renormalize]}}}]

- id: jobs.saved-nodes-show-less
  statement: >-
    A saved node shows its types, its source and its full name, with the cell's class if reserve_class_name_in_scope is
    on. MS_DEV_DUMP_IR_FORMAT=1 leaves only the types, and 0 nothing. MS_DEV_SAVE_GRAPHS_SORT_MODE=1 picks another printer.
  since: "2.1.0"
  source: {tag: v2.6.0, file: mindspore/ccsrc/common/debug/anf_ir_dump.cc, symbol: GetDumpFormatLevel}
  cases:
    the-class:
      steps:
        - &whole {job: saved_node(), returns: [types, source, name, class]}
        - prepare: [set_context(reserve_class_name_in_scope=False)]
        - {job: saved_node(), returns: [types, source, name]}
    format-2: {env: {MS_DEV_DUMP_IR_FORMAT: "2", MS_DEV_SAVE_GRAPHS_SORT_MODE: "0"}, steps: [*whole]}
    format-1: {since: "2.2.12", env: {MS_DEV_DUMP_IR_FORMAT: "1"}, steps: [{job: saved_node(), returns: [types]}]}
    format-0: {since: "2.2.12", env: {MS_DEV_DUMP_IR_FORMAT: "0"}, steps: [{job: saved_node(), returns: []}]}
    no-format:
      since: "2.2.12"
      level: exact
      env: {MS_DEV_DUMP_IR_FORMAT: "3"}
      steps: [{job: saved_node(), raises: RuntimeError}]
    deep-sorting:
      level: exact
      env: {MS_DEV_SAVE_GRAPHS_SORT_MODE: "1"}
      steps: [{job: saved_node(), returns: [types, source, class]}]

- id: jobs.gradients-are-dumped
  statement: MS_DEV_DUMP_BPROP=on saves the graphs of gradients in bprop, below save_graphs_path.
  since: "2.0.0rc1"
  source: {tag: v2.6.0, file: mindspore/ccsrc/frontend/expander/bprop/bprop.cc, symbol: ExpandBpropInGraphMode}
  erratum: {kind: docs, documented: They are saved in the working folder.}
  cases:
    another-value: {env: {MS_DEV_DUMP_BPROP: "1"}, steps: [&no-dumps {job: dumps(), returns: {}}]}
    elsewhere:
      env: {MS_DEV_DUMP_BPROP: "on"}
      steps:
        - prepare: [set_context(save_graphs_path="a")]
        - {job: dumps(), returns: {gradients: a/bprop}, documented: {returns: {gradients: bprop}}}

- id: jobs.tensors-are-dumped
  statement: >-
    MINDSPORE_DUMP_CONFIG names the config of a dump of tensors. They go to its path, or else to debug_dump below
    MS_DIAGNOSTIC_DATA_PATH. A missing config or a relative path raises RuntimeError.
  source: {tag: v2.6.0, file: mindspore/ccsrc/debug/data_dump/dump_json_parser.cc, symbol: ParseDumpPath}
  env: {MINDSPORE_DUMP_CONFIG: dump.json, MS_DIAGNOSTIC_DATA_PATH: <cwd>/diagnosis}
  files:
    dump.json: >-
      {"e2e_dump_settings": {"enable": true, "trans_flag": true}, "common_dump_settings": {"path": "", "dump_mode": 0,
      "net_name": "net", "iteration": "all", "input_output": 0, "kernels": [], "support_device": [0], "op_debug_mode": 0}}
  cases:
    own-path:
      env: {MINDSPORE_DUMP_CONFIG: <cwd>/dump.json}
      files:
        dump.json: >-
          {"e2e_dump_settings": {"enable": true, "trans_flag": true}, "common_dump_settings": {"path": "<cwd>/data",
          "dump_mode": 0, "net_name": "net", "iteration": "all", "input_output": 0, "kernels": [], "support_device": [0],
          "op_debug_mode": 0}}
      steps: [{job: dumps(), returns: {tensors: data/rank_0}}]
    no-path: {steps: [{job: dumps(), returns: {tensors: diagnosis/debug_dump/rank_0}}]}
    a-relative-path: {env: {MS_DIAGNOSTIC_DATA_PATH: diagnosis}, steps: &stopped [{job: dumps(), raises: RuntimeError}]}
    a-missing-config: {level: exact, env: {MINDSPORE_DUMP_CONFIG: missing.json}, steps: *stopped}
    no-config: {env: {MINDSPORE_DUMP_CONFIG: null}, steps: [*no-dumps]}

- id: jobs.recorder-saves-its-data
  statement: >-
    With MS_RDR_ENABLE=1 and MS_RDR_MODE=2, a job that ends well leaves the recorder's data in rank_0/rdr, below
    MS_RDR_PATH if that is absolute. The file that env_config_path names outranks the variables.
  before: "2.7.0"
  source: {tag: v2.6.0, file: mindspore/ccsrc/common/debug/env_config_parser.cc, symbol: Parse}
  env: &recording {MS_RDR_ENABLE: "1", MS_RDR_MODE: "2", MS_RDR_PATH: <cwd>/a}
  cases:
    always: {steps: [{job: dumps(), returns: {recorder: a/rank_0/rdr}}]}
    a-relative-path: {env: {MS_RDR_PATH: a}, steps: [{job: dumps(), returns: {recorder: rank_0/rdr}}]}
    only-after-an-error: {env: {MS_RDR_MODE: "1"}, steps: [*no-dumps]}
    default-mode: {env: {MS_RDR_MODE: null}, steps: [*no-dumps]}
    turned-off: {env: {MS_RDR_ENABLE: "0"}, steps: [*no-dumps]}
    by-a-file:
      env: {MS_RDR_ENABLE: "0", MS_RDR_MODE: "1"}
      files: {env.json: '{"rdr": {"enable": true, "mode": 2, "path": "<cwd>/b"}}'}
      steps:
        - &from-the-file {prepare: [set_context(env_config_path="env.json")]}
        - {job: dumps(), returns: {recorder: b/rank_0/rdr}}
    turned-off-by-a-file:
      files: {env.json: '{"rdr": {"enable": false, "mode": 2, "path": "<cwd>/b"}}'}
      steps: [*from-the-file, *no-dumps]

- id: jobs.recorder-is-gone
  statement: From 2.7 on the recorder saves nothing, whatever MS_RDR_ENABLE and its two companions say.
  since: "2.7.1"
  source: {build: "2.7.2", file: mindspore/lib/libmindspore_common.so}
  erratum: {kind: docs, documented: "In mode 2 its data is saved when a job ends, as in earlier releases."}
  env: *recording
  cases:
    always: {steps: [{<<: *no-dumps, documented: {returns: {recorder: a/rank_0/rdr}}}]}

- id: jobs.failed-graph-is-saved
  statement: >-
    A graph that fails to compile is saved in rank_0/om, below MS_OM_PATH or the working folder. From 2.7 on RANK_ID
    names the rank. The error has a part for MindSpore's developers unless MS_EXCEPTION_DISPLAY_LEVEL is 1.
  source: {tag: v2.6.0, file: mindspore/ccsrc/pipeline/jit/ps/debug/trace.cc, symbol: GetEvalFailDatPath}
  cases:
    in-turn:
      steps:
        - {job: fail_to_compile(), returns: {folder: rank_0/om, for_developers: true}}
        - job: fail_to_compile()
          setenv: {MS_OM_PATH: a/b, MS_EXCEPTION_DISPLAY_LEVEL: "1"}
          returns: {folder: a/b/rank_0/om, for_developers: false}
        - job: fail_to_compile()
          setenv: {MS_OM_PATH: <cwd>/c, MS_EXCEPTION_DISPLAY_LEVEL: "0"}
          returns: {folder: c/rank_0/om, for_developers: true}
        - job: fail_to_compile()
          since: "2.7.0"
          setenv: {RANK_ID: "3"}
          returns: {folder: c/rank_3/om, for_developers: true}

- id: jobs.compiling-can-be-watched
  statement: >-
    MS_JIT_DISPLAY_PROGRESS=1 prints the progress of compiling, MS_DEV_FALLBACK_DUMP_NODE=1 what is left to Python, and
    compile_statistics:true in MS_DEV_RUNTIME_CONF how long each part took.
  source: {tag: v2.6.0, file: mindspore/ccsrc/pipeline/jit/ps/event_message_print.cc, symbol: PrintCompileStatusMessage}
  since: "2.1.0"
  cases:
    unset: {steps: [&silent {job: printed(), returns: []}]}
    other-values:
      env: {MS_JIT_DISPLAY_PROGRESS: "true", MS_DEV_FALLBACK_DUMP_NODE: "2", MS_DEV_RUNTIME_CONF: "compile_statistics:false"}
      steps: [*silent]
    progress: {since: "2.2.14", env: {MS_JIT_DISPLAY_PROGRESS: "1"}, steps: [{job: printed(), returns: [progress]}]}
    fallback: {env: {MS_DEV_FALLBACK_DUMP_NODE: "1"}, steps: [{job: printed(), returns: [fallback]}]}
    timings:
      since: "2.3.0"
      env: {MS_DEV_RUNTIME_CONF: "inline:true,compile_statistics:true"}
      steps: [{job: printed(), returns: [timings]}]

- id: jobs.bytecode-is-logged
  statement: MS_JIT_BYTECODE_LOGS lists what the compiler of bytecode logs.
  since: "2.7.0"
  source: {build: "2.7.2", file: mindspore/lib/libmindspore_frontend.so}
  cases:
    unset: {steps: [{job: bytecode_logs(), returns: []}]}
    all: {env: {MS_JIT_BYTECODE_LOGS: all}, steps: [{job: bytecode_logs(), returns: [bytecode, guard, graph_break]}]}
    one: {env: {MS_JIT_BYTECODE_LOGS: graph_break}, steps: [{job: bytecode_logs(), returns: [graph_break]}]}
    two: {env: {MS_JIT_BYTECODE_LOGS: "bytecode,guard"}, steps: [{job: bytecode_logs(), returns: [bytecode, guard]}]}

- id: jobs.log-shows-its-levels
  statement: >-
    Both logs show the records from the level GLOG_v on. MS_SUBMODULE_LOG_v gives parts of the native code a level of
    their own. With files, the screen shows Python's records from GLOG_stderrthreshold on.
  target: null
  source: &log {tag: v2.6.0, file: mindspore/core/utils/log_adapter.cc, symbol: InitSubModulesLogLevel}
  cases:
    default: {steps: [{job: logged(), returns: &warnings [python_warning, python_error, python_critical]}]}
    level-0:
      env: {GLOG_v: "0", MS_SUBMODULE_LOG_v: "{PARSER:3,PIPELINE:1}"}
      steps:
        - &import {import: true, effects: any}
        - {job: logged(), returns: [python_debug, python_info, python_warning, python_error, python_critical, pipeline_info]}
    level-1:
      env: {GLOG_v: "1", MS_SUBMODULE_LOG_v: "{PARSER:2,ANALYZER:2}"}
      steps:
        - *import
        - {job: logged(), returns: [python_info, python_warning, python_error, python_critical, pipeline_info]}
    level-3:
      env: {GLOG_v: "3", MS_SUBMODULE_LOG_v: "{PARSER:0}"}
      steps:
        - *import
        - {job: logged(), returns: [python_error, python_critical, parser_debug, parser_info]}
    level-4:
      since: "2.0.0rc1"
      env: {GLOG_v: "4", MS_SUBMODULE_LOG_v: "{PARSER:1}"}
      steps:
        - *import
        - {job: logged(), returns: [python_critical, parser_info]}
    default-threshold:
      env: &to-files {GLOG_v: "1", GLOG_logtostderr: "0", GLOG_log_dir: logs}
      steps: [*import, {job: logged(), returns: *warnings}]
    threshold-3:
      env: {<<: *to-files, GLOG_stderrthreshold: "3"}
      steps: [*import, {job: logged(), returns: [python_error, python_critical]}]
    threshold-4:
      since: "2.0.0rc1"
      env: {<<: *to-files, GLOG_stderrthreshold: "4"}
      steps: [*import, {job: logged(), returns: [python_critical]}]

- id: jobs.threshold-misses-the-native-log
  statement: A GLOG_stderrthreshold below 2 brings more of Python's records to the screen, and none of the native code's.
  source: {<<: *log, symbol: GetThresholdLevel}
  erratum: {kind: docs, documented: The threshold holds for the whole log.}
  target: null
  cases:
    threshold-1:
      env: {<<: *to-files, GLOG_v: "0", GLOG_stderrthreshold: "1"}
      steps:
        - *import
        - job: logged()
          returns: [python_info, python_warning, python_error, python_critical]
          documented: {returns: [python_info, python_warning, python_error, python_critical, parser_info, pipeline_info]}

- id: jobs.verbose-levels-are-chosen
  statement: VLOG_v at the import picks one verbose level, or a range of them whose ends may be open.
  since: "2.5.0"
  source: {<<: *log, symbol: ParseVerboseLogLevel}
  env: {GLOG_v: "4"}
  cases:
    one-level: {env: {VLOG_v: "1"}, steps: &first [*import, {job: logged(), returns: [python_critical, verbose_1]}]}
    up-to-a-level: {env: {VLOG_v: "(,1)"}, steps: *first}
    from-a-level:
      env: {VLOG_v: "(1,)"}
      steps: [*import, {job: logged(), returns: [python_critical, verbose_1, verbose_above_1]}]
    a-range:
      env: {VLOG_v: "(2,19999)"}
      steps: [*import, {job: logged(), returns: [python_critical, verbose_above_1]}]
    too-late:
      env: {GLOG_v: null}
      steps: [{job: logged(), setenv: {VLOG_v: "1"}, returns: *warnings}]

- id: jobs.native-log-rolls-over
  statement: The native log goes on in a new file after GLOG_max_log_size megabytes.
  source: &native-files {<<: *log, symbol: common_log_init}
  target: null
  env: {<<: *to-files, GLOG_v: "0"}
  cases:
    one-megabyte: {env: {GLOG_max_log_size: "1"}, steps: [*import, {job: native_log_files(), returns: 2}]}

- id: jobs.log-max-is-not-read
  statement: GLOG_log_max does not limit the native log's files. The variable that does is GLOG_max_log_size.
  source: *native-files
  erratum: {kind: docs, documented: "Up to 2.2, GLOG_log_max is their size in megabytes."}
  target: null
  env: {<<: *to-files, GLOG_v: "0", GLOG_log_max: "1"}
  level: exact
  cases:
    one-megabyte: {steps: [*import, {job: native_log_files(), returns: 1}]}

- id: jobs.kernels-are-ordered
  statement: exec_order says whether a graph's kernels are sorted breadth first, which is the default, or depth first.
  since: "2.4.0"
  source: {tag: v2.6.0, file: mindspore/ccsrc/backend/common/session/exec_order_builder.cc, symbol: Build}
  env: {MS_SUBMODULE_LOG_v: "{SESSION:1}"}
  cases:
    both-orders:
      core-since: "2.5.0"  # target.some-device-keys-are-stored-anywhere
      steps:
        - *import
        - {job: kernel_order(), returns: [bfs]}
        - prepare: [set_context(exec_order="dfs")]
        - {job: kernel_order(), returns: [dfs]}
        - prepare: [set_context(exec_order="bfs")]
        - {job: kernel_order(), returns: [bfs]}

- id: jobs.profiler-takes-its-options
  statement: The profiler that MS_PROFILER_OPTIONS starts takes the activities, the metrics and the level from it.
  since: "2.6.0"
  source: {build: "2.7.2", file: mindspore/profiler/envprofiler.py, symbol: _convert_options_to_profiler_params}
  cases:
    defaults:
      env: {MS_PROFILER_OPTIONS: '{"start": true, "output_path": "<cwd>/profile"}'}
      steps:
        - *import
        - {job: profiler_options(), returns: {activities: [CPU, NPU], aic_metrics: "None", profiler_level: Level0}}
    given:
      env:
        MS_PROFILER_OPTIONS: >-
          {"start": true, "output_path": "<cwd>/profile", "activities": ["CPU"], "aic_metrics": "Memory",
          "profiler_level": "Level1"}
      steps:
        - *import
        - {job: profiler_options(), returns: {activities: [CPU], aic_metrics: Memory, profiler_level: Level1}}

- id: jobs.scopes-follow-the-cells
  statement: A cell's scope is its parent's and its own name, with its class if reserve_class_name_in_scope is on.
  source: {tag: v1.10.0, file: mindspore/python/mindspore/nn/cell.py, symbol: _children_scope_recursive}
  cases:
    on-and-off:
      steps:
        - {job: inner_scope(), returns: Default/net-Middle/net-Inner}
        - prepare: [set_context(reserve_class_name_in_scope=False)]
        - {job: inner_scope(), returns: Default/net/net}

- id: jobs.recorder-takes-its-mode-from-the-file
  statement: If the file of env_config_path gives the recorder the mode 1, or no mode, a job that ends well leaves no data.
  before: "2.7.0"
  source: {tag: v2.6.0, file: mindspore/ccsrc/common/debug/env_config_parser.cc, symbol: Parse}
  cases:
    mode-1:
      files: {env.json: '{"rdr": {"enable": true, "mode": 1, "path": "<cwd>/a"}}'}
      steps: &nothing-recorded
        - prepare: [set_context(env_config_path="env.json")]
        - {job: dumps(), returns: {}}
    no-mode:
      files: {env.json: '{"rdr": {"enable": true, "path": "<cwd>/a"}}'}
      steps: *nothing-recorded

- id: jobs.graphs-go-to-the-working-folder
  statement: Without save_graphs_path, the graphs are saved in the working folder.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_context}
  cases:
    no-path:
      steps:
        - prepare: [set_context(save_graphs=True)]
        - {job: 'saved_graphs()["folder"]', returns: "."}

- id: jobs.level-holds-for-both-logs
  statement: GLOG_v is the level of the native log too. With GLOG_logtostderr=1 the records reach the screen, folder or not.
  source: {tag: v2.6.0, file: mindspore/core/utils/log_adapter.cc, symbol: common_log_init}
  target: null
  cases:
    level-1:
      env: {GLOG_v: "1", GLOG_logtostderr: "1", GLOG_log_dir: logs}
      steps:
        - &load {import: true, effects: any}
        - job: logged()
          returns: [python_info, python_warning, python_error, python_critical, parser_info, pipeline_info]
    level-2:
      env: {GLOG_v: "2"}
      steps: [*load, {job: logged(), returns: [python_warning, python_error, python_critical]}]

- id: jobs.threshold-names-a-level
  statement: With files, Python's records reach the screen from debug on at GLOG_stderrthreshold=0, and from warnings on at 2.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/log.py, symbol: _setup_logger}
  target: null
  env: &everything-to-files {GLOG_v: "0", GLOG_logtostderr: "0", GLOG_log_dir: logs}
  cases:
    threshold-0:
      env: {GLOG_stderrthreshold: "0", MS_SUBMODULE_LOG_v: "{PARSER:2,PIPELINE:2}"}
      steps: [*load, {job: logged(), returns: [python_debug, python_info, python_warning, python_error, python_critical]}]
    threshold-2:
      env: {GLOG_stderrthreshold: "2"}
      steps: [*load, {job: logged(), returns: [python_warning, python_error, python_critical]}]

- id: jobs.module-level-hides-warnings
  statement: In MS_SUBMODULE_LOG_v, level 2 lets a module's warnings through and level 3 hides them.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/core/utils/log_adapter.cc, symbol: InitSubModulesLogLevel}
  level: exact
  cases:
    level-2:
      env: {GLOG_v: "3", MS_SUBMODULE_LOG_v: "{ME:2}"}
      steps:
        - &any-import {import: true, effects: any}
        - &crowded {prepare: ['set_context(inter_op_parallel_num=5000, runtime_num_threads=1)']}
        - {job: printed(), returns: [too_many_threads]}
    level-3:
      env: {MS_SUBMODULE_LOG_v: "{ME:3}"}
      steps: [*any-import, *crowded, {job: printed(), returns: []}]

- id: jobs.recorder-saves-after-an-error
  statement: With MS_RDR_ENABLE=1, a kernel that fails leaves the recorder's data in either mode.
  before: "2.7.0"
  source: {tag: v2.6.0, file: mindspore/ccsrc/common/debug/env_config_parser.cc, symbol: Parse}
  env: {MS_RDR_ENABLE: "1", MS_RDR_PATH: <cwd>/a}
  cases:
    default-mode: {steps: &recorded [{job: recorder_after_an_error(), returns: a/rank_0/rdr}]}
    mode-1: {env: {MS_RDR_MODE: "1"}, steps: *recorded}
    mode-2: {env: {MS_RDR_MODE: "2"}, steps: *recorded}
    turned-off: {env: {MS_RDR_ENABLE: "0", MS_RDR_MODE: "1"}, steps: [{job: recorder_after_an_error(), returns: null}]}

- id: jobs.protobuf-runs-in-python
  statement: Protobuf uses its Python backend if PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION is python, or is unset at the import.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/run_check/_check_version.py, symbol: _set_pb_env}
  cases:
    chosen:
      env: {PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python}
      steps: &in-python [*any-import, {job: protobuf_backend(), returns: python}]
    unset: {env: {PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: null}, steps: *in-python}

- id: jobs.profiler-takes-every-value
  statement: MS_PROFILER_OPTIONS takes each of the activities, metrics and levels by its name.
  since: "2.6.0"
  source: {build: "2.7.2", file: mindspore/profiler/envprofiler.py, symbol: _convert_options_to_profiler_params}
  cases:
    arithmetic:
      env:
        MS_PROFILER_OPTIONS: >-
          {"start": true, "output_path": "<cwd>/profile",
          "activities": ["NPU"], "aic_metrics": "ArithmeticUtilization", "profiler_level": "Level2"}
      steps:
        - *any-import
        - {job: profiler_options(), returns: {activities: [NPU], aic_metrics: ArithmeticUtilization, profiler_level: Level2}}
    pipes:
      env:
        MS_PROFILER_OPTIONS: >-
          {"start": true, "output_path": "<cwd>/profile",
          "activities": ["CPU", "NPU"], "aic_metrics": "PipeUtilization", "profiler_level": "Level1"}
      steps:
        - *any-import
        - {job: profiler_options(), returns: {activities: [CPU, NPU], aic_metrics: PipeUtilization, profiler_level: Level1}}
    memory-l0:
      env:
        MS_PROFILER_OPTIONS: >-
          {"start": true, "output_path": "<cwd>/profile",
          "aic_metrics": "MemoryL0", "profiler_level": "Level1"}
      steps:
        - *any-import
        - {job: profiler_options(), returns: {activities: [CPU, NPU], aic_metrics: MemoryL0, profiler_level: Level1}}
    conflicts:
      env:
        MS_PROFILER_OPTIONS: >-
          {"start": true, "output_path": "<cwd>/profile",
          "aic_metrics": "ResourceConflictRatio", "profiler_level": "Level1"}
      steps:
        - *any-import
        - {job: profiler_options(), returns: {activities: [CPU, NPU], aic_metrics: ResourceConflictRatio, profiler_level: Level1}}
    memory-ub:
      env:
        MS_PROFILER_OPTIONS: >-
          {"start": true, "output_path": "<cwd>/profile",
          "aic_metrics": "MemoryUB", "profiler_level": "Level1"}
      steps:
        - *any-import
        - {job: profiler_options(), returns: {activities: [CPU, NPU], aic_metrics: MemoryUB, profiler_level: Level1}}
    l2-cache:
      env:
        MS_PROFILER_OPTIONS: >-
          {"start": true, "output_path": "<cwd>/profile",
          "aic_metrics": "L2Cache", "profiler_level": "Level1"}
      steps:
        - *any-import
        - {job: profiler_options(), returns: {activities: [CPU, NPU], aic_metrics: L2Cache, profiler_level: Level1}}
    memory-access:
      env:
        MS_PROFILER_OPTIONS: >-
          {"start": true, "output_path": "<cwd>/profile",
          "aic_metrics": "MemoryAccess", "profiler_level": "Level1"}
      steps:
        - *any-import
        - {job: profiler_options(), returns: {activities: [CPU, NPU], aic_metrics: MemoryAccess, profiler_level: Level1}}
    no-metrics:
      env:
        MS_PROFILER_OPTIONS: >-
          {"start": true, "output_path": "<cwd>/profile", "aic_metrics": "AicoreNone", "profiler_level": "Level0"}
      steps:
        - *any-import
        - {job: profiler_options(), returns: {activities: [CPU, NPU], aic_metrics: "None", profiler_level: Level0}}

- id: jobs.file-lets-the-recorder-save-after-an-error
  statement: If the file of env_config_path turns the recorder on, a kernel that fails leaves its data in either mode.
  before: "2.7.0"
  source: {tag: v2.6.0, file: mindspore/ccsrc/common/debug/env_config_parser.cc, symbol: Parse}
  cases:
    mode-1:
      files: {env.json: '{"rdr": {"enable": true, "mode": 1, "path": "<cwd>/a"}}'}
      steps: &recorded-after-an-error
        - prepare: [set_context(env_config_path="env.json")]
        - {job: recorder_after_an_error(), returns: a/rank_0/rdr}
    mode-2:
      files: {env.json: '{"rdr": {"enable": true, "mode": 2, "path": "<cwd>/a"}}'}
      steps: *recorded-after-an-error
    no-mode:
      files: {env.json: '{"rdr": {"enable": true, "path": "<cwd>/a"}}'}
      steps: *recorded-after-an-error
    turned-off:
      files: {env.json: '{"rdr": {"enable": false, "mode": 1, "path": "<cwd>/a"}}'}
      steps:
        - prepare: [set_context(env_config_path="env.json")]
        - {job: recorder_after_an_error(), returns: null}

- id: jobs.graphs-follow-the-path
  statement: At each level of save_graphs, the graphs are saved in save_graphs_path.
  since: "2.0.0rc1"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_context}
  cases:
    each-level:
      steps:
        - prepare: ['set_context(save_graphs=1, save_graphs_path="./model.ms")']
        - &in-the-path {job: 'saved_graphs()["folder"]', returns: model.ms}
        - prepare: [set_context(save_graphs=2)]
        - *in-the-path
        - prepare: [set_context(save_graphs=3)]
        - *in-the-path

- id: jobs.verbose-range-has-two-ends
  statement: A range in VLOG_v leaves out the levels above its end, and an open one those below its start.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/core/utils/log_adapter.cc, symbol: ParseVerboseLogLevel}
  env: {GLOG_v: "4"}
  cases:
    the-end:
      env: {VLOG_v: "(1,1)"}
      steps: [{import: true, effects: any}, {job: logged(), returns: [python_critical, verbose_1]}]
    the-start:
      env: {VLOG_v: "(2,)"}
      steps: [{import: true, effects: any}, {job: logged(), returns: [python_critical, verbose_above_1]}]

- id: jobs.profiler-drops-unknown-values
  statement: In MS_PROFILER_OPTIONS an unknown activity, metric or level gives way to the default.
  since: "2.6.0"
  level: exact
  source: {build: "2.7.2", file: mindspore/profiler/envprofiler.py, symbol: _convert_options_to_profiler_params}
  cases:
    all-three:
      env: {MS_PROFILER_OPTIONS: '{"start": true, "output_path": "<cwd>/profile", "activities": ["TPU"], "aic_metrics": "Other", "profiler_level": "Level3"}'}
      steps:
        - {import: true, effects: any}
        - {job: profiler_options(), returns: {activities: [CPU, NPU], aic_metrics: "None", profiler_level: Level0}}

- id: jobs.zero-stops-the-saving-of-graphs
  statement: With MS_DEV_SAVE_GRAPHS=0 no graph is saved, even if save_graphs asks for it.
  since: "2.2.0"
  source: {tag: v2.6.0, file: mindspore/core/utils/ms_context.cc, symbol: GetSaveGraphsLevel}
  cases:
    against-the-key:
      env: {MS_DEV_SAVE_GRAPHS: "0"}
      steps: [{prepare: [set_context(save_graphs=2)]}, {job: saved_graphs(), returns: null}]

- id: edges.later-variables-save-and-print-nothing
  statement: A variable that only later releases read has no bearing on what is saved, printed or logged.
  level: exact
  source: {tag: v2.6.0, file: mindspore/ccsrc/common/debug}
  cases:
    level-of-graphs: {before: "2.0.0rc1", env: {MS_DEV_SAVE_GRAPHS: "1"}, steps: [*none]}
    folder-of-graphs:
      before: "2.0.0rc1"
      env: {MS_DEV_SAVE_GRAPHS_PATH: variable}
      steps: [{prepare: [set_context(save_graphs=True)]}, {job: 'saved_graphs()["folder"]', returns: "."}]
    gradients: {before: "2.0.0rc1", env: {MS_DEV_DUMP_BPROP: "on"}, steps: [*no-dumps]}
    fallback: {before: "2.1.0", env: {MS_DEV_FALLBACK_DUMP_NODE: "1"}, steps: [*silent]}
    thinning-out:
      since: "2.0.0rc1"
      before: "2.2.12"
      env: {MS_DEV_SAVE_GRAPHS: "1", MS_DEV_DUMP_IR_PASSES: renormalize, MS_DEV_DUMP_IR_INTERVAL: "3"}
      steps: [{job: saved_graphs(), returns: *level-1}]
    format: {since: "2.1.0", before: "2.2.12", env: {MS_DEV_DUMP_IR_FORMAT: "0"}, steps: [*whole]}
    progress: {before: "2.2.14", env: {MS_JIT_DISPLAY_PROGRESS: "1"}, steps: [*silent]}
    timings: {before: "2.3.0", env: {MS_DEV_RUNTIME_CONF: "compile_statistics:true"}, steps: [*silent]}
    verbose-levels: {before: "2.3.0", env: {VLOG_v: "(1,)"}, steps: [*import, {job: logged(), returns: *warnings}]}
    rank-of-a-failed-graph:
      before: "2.7.0"
      env: {RANK_ID: "3"}
      steps: [{job: 'fail_to_compile()["folder"]', returns: rank_0/om}]
    bytecode: {since: "2.6.0", before: "2.7.0", env: {MS_JIT_BYTECODE_LOGS: all}, steps: [{job: bytecode_logs(), returns: []}]}

- id: edges.higher-level-of-graphs-wins
  statement: In 2.0 and 2.1, of save_graphs and MS_DEV_SAVE_GRAPHS the higher level counts.
  since: "2.0.0rc1"
  before: "2.2.0"
  level: exact
  source: {<<: *can-dump, tag: v2.1.1}
  env: {MS_DEV_SAVE_GRAPHS: "2"}
  cases:
    the-key: {steps: [*save-3, {job: saved_graphs(), returns: *level-3}]}
    the-variable: {steps: [*save-1, {job: saved_graphs(), returns: *level-2}]}

- id: edges.switches-of-output-take-one-spelling
  statement: These switches act only at their documented value. An option in MS_DEV_RUNTIME_CONF also takes True for true.
  since: "2.5.0"
  level: exact
  source: {tag: v2.6.0, file: mindspore/ccsrc/common/debug}
  cases:
    sorting: {env: {MS_DEV_SAVE_GRAPHS_SORT_MODE: "true"}, steps: [*whole]}
    gradients: {env: {MS_DEV_DUMP_BPROP: "true"}, steps: [*no-dumps]}
    recorder: {env: {<<: *recording, MS_RDR_ENABLE: "true"}, steps: [*no-dumps]}
    errors:
      env: {MS_EXCEPTION_DISPLAY_LEVEL: "2"}
      steps: [{job: 'fail_to_compile()["for_developers"]', returns: true}]
    timings: {env: {MS_DEV_RUNTIME_CONF: "compile_statistics:True"}, steps: [{job: printed(), returns: [timings]}]}

- id: edges.lower-levels-show-the-higher-ones
  statement: A module shows its records from its own level on, and none below it. Its warnings reach the screen beside files too.
  since: "2.5.0"
  level: exact
  source: *log
  cases:
    a-warning:
      env: {MS_SUBMODULE_LOG_v: "{ME:1}"}
      steps: &warned [*import, *crowded, {job: printed(), returns: [too_many_threads]}]
    a-warning-beside-files: {target: null, env: *to-files, steps: *warned}
    information:
      env: {GLOG_v: "4", MS_SUBMODULE_LOG_v: "{PIPELINE:0}"}
      steps: [*import, {job: logged(), returns: [python_critical, pipeline_info]}]
    the-order-at-level-0: {env: {MS_SUBMODULE_LOG_v: "{SESSION:0}"}, steps: [*import, {job: kernel_order(), returns: [bfs]}]}
    the-order-at-level-2: {steps: [{job: kernel_order(), returns: []}]}

- id: edges.threads-warn-from-another-module
  statement: In 2.5 the level of the module ME does not hide the warning about too many threads.
  since: "2.5.0"
  before: "2.6.0"
  level: exact
  source: {tag: v2.5.0, file: mindspore/ccsrc/kernel/common_utils.cc, symbol: ComputeThreadNums}
  cases:
    level-3: {env: {MS_SUBMODULE_LOG_v: "{ME:3}"}, steps: *warned}

- id: edges.native-files-need-a-low-level
  statement: Without a warning, the native log fills a file only from level 0 or 1. One file is enough below its size.
  level: exact
  source: *native-files
  target: null
  env: *to-files
  cases:
    on-the-screen: {env: {GLOG_logtostderr: "1"}, steps: &no-file [*import, {job: native_log_files(), returns: 0}]}
    level-2: {since: "2.7.0", env: {GLOG_v: "2"}, steps: *no-file}  # the builds before it warn in this job
    level-3: {env: {GLOG_v: "3"}, steps: *no-file}
    level-1: {env: {GLOG_max_log_size: "1"}, steps: &one-file [*import, {job: native_log_files(), returns: 1}]}
    a-large-size: {env: {GLOG_v: "0", GLOG_max_log_size: "50"}, steps: *one-file}

- id: edges.protobuf-can-be-native
  statement: From 2.10 on protobuf uses upb if PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION says so.
  since: "2.10.0"
  level: exact
  source: {build: "2.10.0", file: mindspore/run_check/_check_version.py, symbol: _set_pb_env}
  cases:
    upb:
      env: {PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: upb}
      steps: [*import, {job: protobuf_backend(), returns: upb}]

- id: edges.profiler-needs-a-level
  statement: In MS_PROFILER_OPTIONS the level LevelNone gives way to the default, unless mstx is on.
  since: "2.6.0"
  level: exact
  source: {build: "2.7.2", file: mindspore/profiler/envprofiler.py, symbol: _convert_options_to_profiler_params}
  cases:
    none:
      env: {MS_PROFILER_OPTIONS: '{"start": true, "output_path": "<cwd>/profile", "profiler_level": "LevelNone"}'}
      steps: [*import, {job: 'profiler_options()["profiler_level"]', returns: Level0}]
    beside-mstx:
      env: {MS_PROFILER_OPTIONS: '{"start": true, "output_path": "<cwd>/profile", "profiler_level": "LevelNone", "mstx": true}'}
      steps: [*import, {job: 'profiler_options()["profiler_level"]', returns: LevelNone}]

- id: edges.verbose-range-must-be-valid
  statement: A range in VLOG_v can end at the largest int. One that ends beyond it, or starts at 0, picks no level.
  since: "2.5.0"
  level: exact
  source: {<<: *log, symbol: ParseVerboseLogLevel}
  env: {GLOG_v: "4"}
  cases:
    the-largest-end:
      env: {VLOG_v: "(1,2147483647)"}
      steps: [*import, {job: logged(), returns: [python_critical, verbose_1, verbose_above_1]}]
    one-beyond: {env: {VLOG_v: "(1,2147483648)"}, steps: &no-level [*import, {job: logged(), returns: [python_critical]}]}
    far-beyond: {env: {VLOG_v: "(1,3000000000)"}, steps: *no-level}
    from-zero: {env: {VLOG_v: "(0,1)"}, steps: *no-level}
    between-the-flow-and-the-modules: {env: {VLOG_v: "(5000,9999)"}, steps: *no-level}

- id: edges.graphs-have-one-level-in-1.10
  statement: In 1.10 save_graphs saves the backend's graphs too.
  before: "2.0.0rc1"
  level: exact
  source: {tag: v1.10.1, file: mindspore/ccsrc/backend/common/optimizer/pass_manager.cc, symbol: DumpPassIR}
  cases:
    turned-on: {steps: [{prepare: [set_context(save_graphs=True)]}, {job: 'saved_graphs()["kinds"]', returns: [stages, backend]}]}
