# The variables of MindSpore's two logs: the Python one, which every warning goes to, and that of the native code.

- id: logging.is-set-up-at-import
  statement: >-
    The import reads the logging variables once. get_level and get_log_config tell what it found. The log goes to the
    screen from level 2, the warnings, unless they say otherwise.
  source: &setup {tag: v2.4.0, file: mindspore/python/mindspore/log.py, symbol: _get_logger}
  target: null
  env: &preset {HCCL_CONNECT_TIMEOUT: "600", OMP_NUM_THREADS: "1", PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python}
  cases:
    defaults:
      steps:
        - {call: get_level(), returns: "2"}
        - {call: get_log_config(), returns: &on-screen {GLOG_v: "2", GLOG_logtostderr: "1"}}
    later-changes-do-nothing:
      steps:
        - {call: get_level(), setenv: {GLOG_v: INFO, GLOG_logtostderr: "0", GLOG_log_dir: logs}, returns: "2"}
        - {call: get_log_config(), returns: *on-screen}
    the-screen-needs-no-folder:
      env: {GLOG_v: "4", GLOG_logtostderr: "1", GLOG_log_dir: logs}
      steps:
        - import: true
        - {call: get_log_config(), returns: {GLOG_v: "4", GLOG_logtostderr: "1"}}
    spaces-and-empty-values:
      level: exact
      env: {GLOG_v: " 1 ", GLOG_logtostderr: "", GLOG_stderrthreshold: "", logger_maxBytes: "-1"}
      steps:
        - import: true
        - {call: get_log_config(), returns: {GLOG_v: "1", GLOG_logtostderr: "1"}}

- id: logging.level-hides-warnings
  statement: With GLOG_v at 3 or 4, no call gives a warning or a deprecation notice.
  source: *setup
  env: *preset
  cases:
    errors-only:
      env: {GLOG_v: "3"}
      steps:
        - import: true
        - {call: get_level(), returns: "3"}
        - {call: get_context("enable_reduce_precision"), returns: true, warns: []}
        - {call: set_context(save_graphs=False), deprecates: []}

- id: logging.bad-values-stop-the-import
  statement: >-
    The import raises ValueError unless GLOG_v and GLOG_stderrthreshold are digits from 0 to 4, GLOG_logtostderr is 0 or
    1, and logger_maxBytes and logger_backupCount are whole numbers, from 0 if the log goes to files.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/log.py, symbol: _verify_config}
  target: null
  env: *preset
  cases:
    level-by-name: {env: {GLOG_v: INFO}, steps: &refused [{import: true, raises: ValueError}]}
    threshold-above-four: {env: {GLOG_stderrthreshold: "5"}, steps: *refused}
    destination: {env: {GLOG_logtostderr: "true"}, steps: *refused}
    size-with-a-unit: {env: {logger_maxBytes: 50MB}, steps: *refused}
    negative-count:
      env: {GLOG_logtostderr: "0", GLOG_log_dir: logs, logger_backupCount: "-1"}
      files: &folder {logs/rank_0/logs: null}
      steps:
        - {import: true, raises: ValueError, files: &whatever {"logs/*": any}}

- id: logging.size-must-be-a-number
  statement: >-
    Before 2.9.0 the process ends at import if GLOG_max_log_size does not start with a whole number. Later releases go on.
  level: exact
  source: &native {tag: v2.4.0, file: mindspore/core/utils/log_adapter.cc, symbol: common_log_init}
  target: null
  env: {<<: *preset, GLOG_max_log_size: big}
  cases:
    ends: {before: "2.9.0", steps: [{import: true, raises: SystemExit}]}
    goes-on: {since: "2.9.0", steps: [import: true]}

- id: logging.files-need-a-folder
  statement: >-
    With GLOG_logtostderr=0 and no GLOG_log_dir the import fails. It raises ValueError if the Python log starts first, which
    it does in 1.10, and from 2.6 on while PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION is unset. Otherwise the process ends.
  source: *native
  target: null
  env: {<<: *preset, GLOG_logtostderr: "0"}
  cases:
    fails:
      steps:
        - {import: true, raises: [ValueError, SystemExit]}
    python-first:
      level: exact
      since: "2.6.0"
      env: {PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: null}
      steps: *refused

- id: logging.goes-to-files
  statement: >-
    With GLOG_logtostderr=0 the import creates GLOG_log_dir/rank_0/logs, and in it mindspore.log.PID with mode 0600. Each
    warning is added to that file. get_log_config then also tells the folder and the settings of the files.
  source: &files {tag: v2.4.0, file: mindspore/python/mindspore/log.py, symbol: _setup_logger}
  target: null
  env: &to-files {<<: *preset, GLOG_logtostderr: "0", GLOG_log_dir: logs}
  cases:
    new-folder:
      steps:
        - import: true
          files:
            logs: &a-folder {$pattern: "dir .*"}
            logs/rank_0: *a-folder
            logs/rank_0/logs: *a-folder
            "logs/rank_0/logs/mindspore.log.*": file 0600
            "logs/rank_0/logs/*": any
        - call: get_log_config()
          returns:
            GLOG_v: "2"
            GLOG_logtostderr: "0"
            GLOG_log_dir: <cwd>/logs/rank_0/logs
            logger_maxBytes: 52428800
            logger_backupCount: 30
            GLOG_stderrthreshold: "2"
        - &on-the-cpu {call: set_context(device_target="CPU"), warns: any, files: *whatever}
        - &a-warning
          call: get_context("enable_reduce_precision")
          warns: any
          files: &python-file {"logs/rank_0/logs/mindspore.log.*": file 0600}

- id: logging.file-is-rotated
  statement: >-
    A warning that would take the file past logger_maxBytes goes to a new one. The old file gains the suffix .1 and mode
    0400, and logger_backupCount such files are kept.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/log.py, symbol: doRollover}
  target: null
  env: {<<: *to-files, logger_maxBytes: "1", logger_backupCount: "1", GLOG_stderrthreshold: "3", GLOG_max_log_size: "10"}
  files: *folder
  cases:
    one-backup:
      steps:
        - {import: true, files: *whatever}
        - call: get_log_config()
          returns:
            GLOG_v: "2"
            GLOG_logtostderr: "0"
            GLOG_log_dir: <cwd>/logs/rank_0/logs
            logger_maxBytes: 1
            logger_backupCount: 1
            GLOG_stderrthreshold: "3"
        - *on-the-cpu
        - {<<: *a-warning, files: *whatever}
        - &rotates
          <<: *a-warning
          files: {"logs/rank_0/logs/mindspore.log.*.1": file 0400, "logs/rank_0/logs/mindspore.log.*": file 0600}
        - *rotates

- id: logging.rank-names-the-folder
  statement: The rank in the folder's name is RANK_ID, else OMPI_COMM_WORLD_RANK, else from 2.1.0 on MS_NODE_ID, else 0.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/log.py, symbol: _get_rank_id}
  target: null
  env: {<<: *to-files, MS_NODE_ID: node7}
  files: {logs: null}
  cases:
    rank-id:
      env: {RANK_ID: "3"}
      steps:
        - {import: true, files: {logs/rank_3: *a-folder, "logs/rank_3/*": any}}
    open-mpi:
      level: exact
      env: {OMPI_COMM_WORLD_RANK: "5"}
      steps:
        - {import: true, env: {RANK_ID: "5"}, files: {logs/rank_5: *a-folder, "logs/rank_5/*": any}}
    node-id:
      since: "2.1.0"
      steps:
        - {import: true, files: {logs/rank_node7: *a-folder, "logs/rank_node7/*": any}}

- id: logging.folder-modes
  statement: >-
    New log folders have mode 0700. If the Python log creates GLOG_log_dir, it also leaves the umask at 077, which shows in
    every later folder. It does so before 2.3.0, and from 2.6 on while PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION is unset.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/log.py, symbol: _make_directory}
  erratum: {kind: bug, documented: "GLOG_log_dir only says where the log files go."}
  target: null
  env: {<<: *to-files, PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: null, GLOG_v: "4"}
  cases:
    and-the-umask:
      steps:
        - import: true
          env: {PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python}
          files: {logs: dir 0700, logs/rank_0: dir 0700, logs/rank_0/logs: dir 0700, "logs/rank_0/logs/*": any}
        - &save {call: set_context(save_graphs_path="a/b"), before: "2.3.0", files: &private {a: dir 0700, a/b: dir 0700}}
        - {<<: *save, since: "2.3.0", before: "2.4.0", files: {a: dir 0755, a/b: dir 0755}}
        - {<<: *save, since: "2.4.0", before: "2.6.0", files: {a: dir 0755, a/b: dir 0700}}
        - {call: set_context(save_graphs_path="a/b"), since: "2.6.0", files: *private}

- id: logging.folder-has-a-plain-name
  statement: >-
    Where the Python log creates GLOG_log_dir, the import raises ValueError if the full path has anything but ASCII letters,
    digits and / \ _ - . : and from 2.0 on @.
  level: exact
  source: {tag: v2.6.0, file: mindspore/python/mindspore/log.py, symbol: _check_directory_by_regular}
  target: null
  env: {<<: *to-files, PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: null, GLOG_log_dir: my logs}
  cases:
    a-space: {since: "2.6.0", steps: *refused}

- id: logging.native-code-only-warns
  statement: >-
    A bad MS_SUBMODULE_LOG_v, VLOG_v, MS_CACHE_PORT, DEVICE_ID or CUDA_HOME gets a warning in the native log, and the
    import goes on. That log's files are named mindspore.HOST.USER.log.LEVEL.TIME.PID, with mode 0640.
  level: exact
  source: {tag: v2.4.0, file: mindspore/core/utils/log_adapter.cc, symbol: InitSubModulesLogLevel}
  target: null
  absent: [GPU, Ascend]  # they have warnings of their own
  env: {<<: *to-files, RANK_ID: "0"}
  files: *folder
  cases:
    good-values:
      env: {MS_SUBMODULE_LOG_v: "{PARSER:3, ANALYZER:2}", VLOG_v: "(90000,)", MS_CACHE_PORT: "50052", DEVICE_ID: "1"}
      steps:
        - {import: true, files: *python-file}
    module-levels:
      env: {MS_SUBMODULE_LOG_v: "PARSER:1"}
      steps: &warned
        - {import: true, files: {"logs/rank_0/logs/mindspore.*.log.WARNING.*": file 0640, "logs/*": any}}
    verbose-levels: {since: "2.3.0", env: {VLOG_v: abc}, steps: *warned}
    largest-verbose-level:
      since: "2.3.0"
      env: {VLOG_v: "2147483647"}
      steps:
        - {import: true, files: *python-file}
    verbose-level-beyond-an-int: {since: "2.3.0", env: {VLOG_v: "2147483648"}, steps: *warned}
    verbose-range-beyond-an-int: {since: "2.3.0", env: {VLOG_v: "(90000,2147483648)"}, steps: *warned}
    verbose-range-with-a-space: {since: "2.3.0", env: {VLOG_v: "(90000, 90001)"}, steps: *warned}
    cache-port: {env: {MS_CACHE_PORT: 80a}, steps: *warned}
    device-id: {since: "2.0.0rc1", env: {DEVICE_ID: npu3}, steps: *warned}
    cuda-home: {since: "2.0.0rc1", env: {CUDA_HOME: nowhere}, steps: *warned}

- id: logging.verbose-level-cannot-be-zero
  statement: VLOG_v=0 gets the warning for a bad value.
  level: exact
  since: "2.3.0"
  source: {tag: v2.6.0, file: mindspore/core/utils/log_adapter.cc, symbol: ParseVerboseLogLevel}
  erratum: {kind: docs, documented: A verbose level is any whole number from 0.}
  target: null
  absent: [GPU, Ascend]
  env: {<<: *to-files, RANK_ID: "0", VLOG_v: "0"}
  files: *folder
  cases:
    zero: {steps: *warned}

- id: logging.file-mode-is-decimal
  statement: GLOG_logfile_mode is read as a decimal number, so 0600 gives the native log files mode 0110. For 0600, write 384.
  level: exact
  source: *native
  erratum: {kind: docs, documented: "GLOG_logfile_mode is an octal number, as chmod takes it."}
  target: null
  env: {<<: *to-files, RANK_ID: "0", MS_SUBMODULE_LOG_v: "PARSER:1", GLOG_logfile_mode: "0600"}
  files: *folder
  cases:
    as-documented:
      steps:
        - import: true
          files: {"logs/rank_0/logs/mindspore.*.log.WARNING.*": file 0110, "logs/*": any}
          documented: {files: {"logs/rank_0/logs/mindspore.*.log.WARNING.*": file 0600, "logs/*": any}}

- id: logging.folder-can-be-absolute
  statement: GLOG_log_dir can be an absolute path.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/log.py, symbol: _setup_logger}
  target: null
  env:
    HCCL_CONNECT_TIMEOUT: "600"
    OMP_NUM_THREADS: "1"
    PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python
    GLOG_logtostderr: "0"
    GLOG_log_dir: <cwd>/logs
  files: {logs/rank_0/logs: null}
  cases:
    python-file:
      steps:
        - {import: true, files: {"logs/rank_0/logs/mindspore.log.*": file 0600, "logs/*": any}}

- id: logging.level-is-reported
  statement: get_level gives the digit that GLOG_v had at the import, as a string.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/log.py, symbol: get_level}
  target: null
  cases:
    debug: {env: {GLOG_v: "0"}, steps: [&any-import {import: true, effects: any}, {call: get_level(), returns: "0"}]}
    info: {env: {GLOG_v: "1"}, steps: [*any-import, {call: get_level(), returns: "1"}]}
    critical: {env: {GLOG_v: "4"}, steps: [*any-import, {call: get_level(), returns: "4"}]}

- id: logging.examples-come-too-late
  statement: >-
    From 2.2 on the example of get_log_config sets its variables after the import, which is too late. In 2.2 so does that of
    get_level.
  source: {tag: v2.2.14, file: mindspore/python/mindspore/log.py, symbol: get_log_config}
  erratum: {kind: docs, documented: Both functions report what was set after the import.}
  since: "2.2.0"
  level: exact
  target: null
  cases:
    level:
      before: "2.3.0"
      steps: [{call: get_level(), setenv: {GLOG_v: "0"}, returns: "2"}]
    config:
      steps:
        - call: get_log_config()
          setenv:
            GLOG_v: "1"
            GLOG_logtostderr: "0"
            GLOG_log_dir: <cwd>/logs
            logger_maxBytes: "5242880"
            logger_backupCount: "10"
            GLOG_stderrthreshold: "2"
          returns: {GLOG_v: "2", GLOG_logtostderr: "1"}

- id: logging.config-has-numbers
  statement: get_log_config gives the size and the count of the files as numbers, and the folder with rank_0/logs added.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/log.py, symbol: get_log_config}
  erratum: {kind: docs, documented: Its example shows each variable's text as it was given.}
  level: exact
  target: null
  env:
    GLOG_v: "1"
    GLOG_logtostderr: "0"
    GLOG_log_dir: <cwd>/logs
    logger_maxBytes: "5242880"
    logger_backupCount: "10"
    GLOG_stderrthreshold: "2"
  cases:
    set-before-the-import:
      steps:
        - *any-import
        - call: get_log_config()
          returns:
            GLOG_v: "1"
            GLOG_logtostderr: "0"
            GLOG_log_dir: <cwd>/logs/rank_0/logs
            logger_maxBytes: 5242880
            logger_backupCount: 10
            GLOG_stderrthreshold: "2"

- id: logging.verbose-levels-are-listed
  statement: With VLOG_v=20000 the import lists the verbose levels in the native log. A negative level is a bad value.
  level: exact
  since: "2.3.0"
  source: {tag: v2.3.0, file: mindspore/core/utils/log_adapter.cc, symbol: DispVerboseLogTags}
  target: null
  absent: [GPU, Ascend]
  env:
    HCCL_CONNECT_TIMEOUT: "600"
    OMP_NUM_THREADS: "1"
    PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python
    GLOG_logtostderr: "0"
    GLOG_log_dir: logs
    RANK_ID: "0"
  files: {logs/rank_0/logs: null}
  cases:
    by-its-level:
      env: {VLOG_v: "20000"}
      steps: &listed [{import: true, files: {"logs/rank_0/logs/mindspore.*.log.INFO.*": file 0640, "logs/*": any}}]
    by-an-open-range: {env: {VLOG_v: "(1,)"}, steps: *listed}
    by-both-ends-of-a-range: {env: {VLOG_v: "(20000,20000)"}, steps: *listed}
    the-next-level:
      env: {VLOG_v: "20001"}
      steps: [{import: true, files: {"logs/rank_0/logs/mindspore.log.*": file 0600}}]
    a-negative-level:
      env: {VLOG_v: "-1"}
      steps: [{import: true, files: {"logs/rank_0/logs/mindspore.*.log.WARNING.*": file 0640, "logs/*": any}}]

- id: logging.folder-takes-only-plain-marks
  statement: A new GLOG_log_dir may have letters of both cases, digits, - and _ and /. With a + or a letter beyond ASCII the import raises ValueError.
  level: exact
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/log.py, symbol: _check_directory_by_regular}
  target: null
  env: {HCCL_CONNECT_TIMEOUT: "600", OMP_NUM_THREADS: "1", PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: null, GLOG_logtostderr: "0"}
  cases:
    every-kind:
      env: {GLOG_log_dir: logs/Run-1_a}
      steps: [{import: true, effects: any}]
    a-plus:
      env: {GLOG_log_dir: a+b}
      steps: [{import: true, raises: ValueError, effects: any}]
    an-accent:
      env: {GLOG_log_dir: "caf\u00e9"}
      steps: [{import: true, raises: ValueError, effects: any}]

- id: logging.file-names-have-their-parts
  statement: A native log's name has two parts before log.LEVEL, and the date, the time and a number after it. The Python log's ends in a number.
  level: exact
  source: {tag: v2.4.0, file: mindspore/core/utils/log_adapter.cc, symbol: InitSubModulesLogLevel}
  target: null
  absent: [GPU, Ascend]
  env:
    HCCL_CONNECT_TIMEOUT: "600"
    OMP_NUM_THREADS: "1"
    PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python
    GLOG_logtostderr: "0"
    GLOG_log_dir: logs
    RANK_ID: "0"
    MS_SUBMODULE_LOG_v: "PARSER:1"
  files: {logs/rank_0/logs: null}
  cases:
    both-logs:
      steps:
        - import: true
          files:
            "logs/rank_0/logs/mindspore.*.*.log.WARNING.????????-??????.[0-9]*": file 0640
            "logs/rank_0/logs/mindspore.log.[0-9]*": file 0600
            "logs/*": any

- id: edges.which-log-starts-first
  statement: >-
    In 1.10 the Python log starts first, and refuses a missing folder with ValueError. Later the native log does and ends
    the process, unless from 2.6 on PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION is unset or cpp.
  level: exact
  source: *native
  target: null
  env: {<<: *preset, GLOG_logtostderr: "0"}
  cases:
    the-python-backend:
      steps:
        - {import: true, before: "2.0.0rc1", raises: ValueError}
        - {import: true, since: "2.0.0rc1", raises: SystemExit}
    the-cpp-backend: {since: "2.6.0", env: {PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: cpp}, steps: *refused}

- id: edges.folders-of-the-python-log
  statement: >-
    Below a GLOG_log_dir that exists, the Python log makes folders by the umask, and from 2.4 on the last with mode 0700. A
    new one can have an @ from 2.0 on. MS_NODE_ID names no rank before 2.1.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/log.py, symbol: _create_logfile_dir}
  target: null
  env: {<<: *to-files, PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: null, GLOG_v: "4"}
  cases:
    by-the-umask:
      before: "2.3.0"
      files: {logs: null}
      steps:
        - &by-the-umask
          import: true
          env: {PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python}
          files: {logs/rank_0: dir 0755, logs/rank_0/logs: dir 0755, "logs/rank_0/logs/*": any}
    the-last-is-private:
      since: "2.6.0"
      files: {logs: null}
      steps:
        - {<<: *by-the-umask, files: {logs/rank_0: dir 0755, logs/rank_0/logs: dir 0700, "logs/rank_0/logs/*": any}}
    an-at-sign:
      env: {GLOG_log_dir: a@b}
      steps:
        - {import: true, before: "2.0.0rc1", raises: ValueError, effects: any}
        - {import: true, since: "2.0.0rc1", effects: any}
    node-id: {before: "2.1.0", env: {MS_NODE_ID: node7}, files: {logs: null}, steps: [*by-the-umask]}

- id: edges.native-log-stays-empty
  statement: >-
    The native log gets no warning at GLOG_v 3 and 4, nor for a variable that the release does not read. It lists the
    verbose levels only if VLOG_v takes in 20000.
  level: exact
  source: *native
  target: null
  absent: [GPU, Ascend]
  env: {<<: *to-files, RANK_ID: "0"}
  files: *folder
  cases:
    errors-only: {env: {GLOG_v: "3", MS_CACHE_PORT: 80a}, steps: &empty [{import: true, files: *python-file}]}
    critical-only: {env: {GLOG_v: "4", MS_CACHE_PORT: 80a}, steps: *empty}
    cuda-home: {before: "2.0.0rc1", env: {CUDA_HOME: nowhere}, steps: *empty}
    verbose-levels: {before: "2.3.0", env: {VLOG_v: "20000"}, steps: *empty}
    the-level-before: {env: {VLOG_v: "19999"}, steps: *empty}

- id: edges.warnings-pass-the-threshold
  statement: With files, a warning is still given if GLOG_stderrthreshold is 2 or less.
  level: exact
  since: "2.5.0"
  source: {<<: *files, tag: v2.5.0}
  target: null
  env: *to-files
  files: *folder
  cases:
    the-default:
      steps: &still-given
        - {import: true, files: *whatever}
        - {call: set_context(max_call_depth=5), deprecates: [max_call_depth], files: *whatever}
    threshold-1: {env: {GLOG_stderrthreshold: "1"}, steps: *still-given}

- id: edges.large-numbers-in-native-variables
  statement: A VLOG_v far beyond an int gets the warning for a bad value. MS_CACHE_PORT gets none for its size.
  level: exact
  since: "2.3.0"
  source: *native
  target: null
  absent: [GPU, Ascend]
  env: {<<: *to-files, RANK_ID: "0"}
  files: *folder
  cases:
    verbose-level: {env: {VLOG_v: "3000000000"}, steps: *warned}
    cache-port: {env: {MS_CACHE_PORT: "2147483648"}, steps: *empty}

- id: edges.file-mode-keeps-every-bit
  statement: GLOG_logfile_mode can give the native log files every permission that the umask allows.
  level: exact
  source: *native
  target: null
  env: {<<: *to-files, RANK_ID: "0", MS_SUBMODULE_LOG_v: "PARSER:1", GLOG_logfile_mode: "511"}
  files: *folder
  cases:
    all-bits:
      steps:
        - {import: true, files: {"logs/rank_0/logs/mindspore.*.log.WARNING.*": file 0755, "logs/*": any}}
