# Variables of launchers, libraries and other parts of MindSpore that act at import.

- id: import.takes-ranks-from-mpi
  statement: >-
    The import copies Open MPI's rank, rank on the host and number of processes over RANK_ID, DEVICE_ID and RANK_SIZE. From
    2.0 on the rank on the host must be a number, and becomes device_id. From 2.1.0 on, MS_ROLE beside a rank gets a warning.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/communication/management.py, symbol: _set_rank_from_mpi}
  target: null
  env: &preset {HCCL_CONNECT_TIMEOUT: "600", OMP_NUM_THREADS: "1", PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python}
  cases:
    all-three:
      env: {OMPI_COMM_WORLD_RANK: "11", OMPI_COMM_WORLD_LOCAL_RANK: "3", OMPI_COMM_WORLD_SIZE: "16", DEVICE_ID: "1"}
      steps:
        - {import: true, env: {RANK_ID: "11", DEVICE_ID: "3", RANK_SIZE: "16"}}
        - {call: get_context("device_id"), since: "2.0.0rc1", returns: 3}
        - {call: get_auto_parallel_context("device_num"), returns: 1}
    no-number:
      since: "2.0.0rc1"
      env: {OMPI_COMM_WORLD_LOCAL_RANK: first}
      steps:
        - {import: true, raises: ValueError, env: {DEVICE_ID: first}}
    beside-a-role:
      since: "2.1.0"
      env: {OMPI_COMM_WORLD_RANK: "0", MS_ROLE: MS_WORKER}
      steps:
        - {import: true, warns: ["*"], env: {RANK_ID: "0"}}

- id: import.device-id-is-unsigned
  statement: A DEVICE_ID below 0 or above 4294967295 stops the import. On the builds that were run, the process ends.
  level: exact
  since: "2.0.0rc1"
  source: {tag: v2.4.0, file: mindspore/core/utils/ms_context.cc, symbol: SetDeviceId}
  target: null
  env: *preset
  cases:
    minus-one:
      env: {DEVICE_ID: "-1"}
      steps:
        - {import: true, raises: [SystemExit, RuntimeError]}

- id: import.needs-a-protobuf-backend
  statement: >-
    With protobuf 4 or later, the import raises ValueError unless PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION is python, cpp or
    upb. Before 2.10 upb raises TypeError. Whether cpp works depends on how protobuf was built.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/run_check/_check_version.py, symbol: _set_pb_env}
  erratum: {kind: docs, documented: "Any value other than cpp selects the Python backend."}
  target: null
  env: *preset
  cases:
    empty:
      env: {PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: ""}
      steps:
        - {import: true, raises: ValueError, documented: {}}
    upb:
      env: {PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: upb}
      steps:
        - {import: true, before: "2.10.0", raises: TypeError, documented: {}}
        - {import: true, since: "2.10.0"}

- id: import.parses-the-fault-tolerance-switches
  statement: >-
    From 2.7.1 on the import reads MS_ENABLE_TFT and MS_ENABLE_THM as NAME:VALUE items, and raises IndexError for an item
    without a colon. ARF:1 gets a warning. Earlier releases do not look at them here.
  level: exact
  source: &switches {build: 2.7.2, file: mindspore/utils/utils.py, symbol: _parser_tft_and_thm_env}
  erratum: {kind: docs, documented: "Any other value of MS_ENABLE_TFT leaves the features off."}
  target: null
  env: *preset
  cases:
    a-bare-switch:
      env: {MS_ENABLE_TFT: "1"}
      steps:
        - {import: true, before: "2.7.1"}
        - {import: true, since: "2.7.1", raises: IndexError, documented: {}}
    a-bare-name:
      since: "2.7.1"
      env: {MS_ENABLE_THM: "{HCCL_WATCHDOG}"}
      steps:
        - {import: true, raises: IndexError}
    restarts:
      since: "2.7.1"
      env: {MS_ENABLE_TFT: "{UCE:1, ARF:1,}"}
      steps:
        - {import: true, warns: [hccl_watchdog]}

- id: import.exports-the-status-settings
  statement: >-
    HCCL_STATUS_SAVE:1 in MS_ENABLE_THM makes the import export that name, and the path and interval from the JSON file that
    HCCL_STATUS_SAVE_CONFIG names. A relative path becomes /tmp, with a warning. Without the file it raises TypeError.
  level: exact
  since: "2.7.1"
  source: *switches
  target: null
  env: *preset
  cases:
    from-the-file:
      env: {MS_ENABLE_THM: "{HCCL_STATUS_SAVE:1,HCCL_STATUS_SAVE_CONFIG:'status.json'}"}
      files: {status.json: '{"HCCL_STATUS_SAVE_PATH": "status", "HCCL_STATUS_SAVE_INTERVAL": 30000}'}
      steps:
        - import: true
          warns: [HCCL_STATUS_SAVE_PATH]
          env: {HCCL_STATUS_SAVE: "1", HCCL_STATUS_SAVE_PATH: /tmp, HCCL_STATUS_SAVE_INTERVAL: "30000"}
    no-file:
      env: {MS_ENABLE_THM: "{HCCL_STATUS_SAVE:1}"}
      steps:
        - {import: true, raises: TypeError, env: {HCCL_STATUS_SAVE: "1"}}

- id: import.starts-the-profiler
  statement: >-
    If "start" is true in MS_PROFILER_OPTIONS, the import starts a profiler, which creates the folder "output_path". Before
    2.5 the import records the options in MS_PROFILER_RUN_CONFIG, and does nothing if that is set already.
  level: exact
  since: "2.0.0rc1"
  source: &profiler {tag: v2.4.0, file: mindspore/python/mindspore/profiler/envprofiling.py, symbol: profiler_check_env}
  target: null
  absent: [GPU, Ascend]  # their profilers set variables of their own
  env: {<<: *preset, MS_PROFILER_OPTIONS: '{"start": true, "output_path": "<cwd>/profile"}'}
  cases:
    output-folder:
      steps:
        - import: true
          before: "2.5.0"
          env: {MS_PROFILER_RUN_CONFIG: {$pattern: '.*"start": true.*'}}
          files: &output {profile: {$pattern: "dir .*"}, "profile/*": any}
        - {import: true, since: "2.5.0", files: *output}
    in-a-child-process:
      before: "2.5.0"
      env: {MS_PROFILER_RUN_CONFIG: '{"start": false}'}
      steps:
        - import: true

- id: import.profiler-options-must-be-an-object
  statement: If MS_PROFILER_OPTIONS is not JSON, the import logs an error and goes on. If it is a JSON number, the import raises.
  level: exact
  since: "2.0.0rc1"
  source: *profiler
  target: null
  env: *preset
  cases:
    not-json:
      env: {MS_PROFILER_OPTIONS: "{start: true}"}
      steps:
        - import: true
          before: "2.5.0"
          warns: [MS_PROFILER_OPTIONS]
          env: {MS_PROFILER_RUN_CONFIG: {$pattern: '.*"start": false.*'}}
        - {import: true, since: "2.5.0", warns: [MS_PROFILER_OPTIONS]}
    a-number:
      env: {MS_PROFILER_OPTIONS: "1"}
      steps:
        - {import: true, before: "2.5.0", raises: AttributeError}
        - {import: true, since: "2.5.0", raises: TypeError}

- id: import.leaves-other-values-unchecked
  statement: >-
    The import takes any value of the variables that it only stores, and of those that are refused later. None of them shows
    in the context.
  level: exact
  source: {tag: v2.4.0, file: mindspore/core/utils/ms_context.cc, symbol: MsContext}
  env:
    <<: *preset
    MS_CACHE_HOST: "?"
    MS_DEV_DISABLE_AUTO_H2D: "?"
    MS_DEV_JIT_SYNTAX_LEVEL: "?"
    MS_DEV_LAUNCH_BLOCKING: "1"
    MS_DEV_SAVE_GRAPHS: "True"
    MS_EXCEPTION_DISPLAY_LEVEL: "?"
    MS_JIT: "off"
    MS_PYNATIVE_CONFIG_STATIC_SHAPE: "?"
    MS_RECOVERY_INTERVAL: "?"
    MS_SIMULATION_LEVEL: "?"
  cases:
    all-at-once:
      steps:
        - import: true
        - {call: get_context("pynative_synchronize"), returns: false}
        - {call: set_context(deterministic="OFF"), since: "2.0.0rc1"}
        - {call: set_context(max_call_depth=4294967296), raises: RuntimeError}

- id: edges.mpi-is-taken-silently
  statement: Open MPI's rank gets no warning by itself, nor beside MS_ROLE before 2.1. In 1.10 the rank on the host can be any text.
  level: exact
  source: {tag: v2.0.0, file: mindspore/python/mindspore/communication/management.py, symbol: _set_rank_from_mpi}
  target: null
  env: *preset
  cases:
    no-role: {env: {OMPI_COMM_WORLD_RANK: "0"}, steps: &silent [{import: true, warns: [], env: {RANK_ID: "0"}}]}
    beside-a-role: {before: "2.1.0", env: {OMPI_COMM_WORLD_RANK: "0", MS_ROLE: MS_WORKER}, steps: *silent}
    no-number:
      before: "2.0.0rc1"
      env: {OMPI_COMM_WORLD_LOCAL_RANK: first}
      steps: [{import: true, env: {DEVICE_ID: first}}]

- id: edges.profiler-options
  statement: >-
    1.10 does not read MS_PROFILER_OPTIONS. Up to 2.4 only true itself starts the profiler, and the record names the folder.
    From 2.5 on an empty object is logged as an error. The folder may exist already.
  level: exact
  source: *profiler
  target: null
  absent: [GPU, Ascend]
  env: {<<: *preset, MS_PROFILER_OPTIONS: '{"start": true, "output_path": "<cwd>/profile"}'}
  cases:
    not-read: {before: "2.0.0rc1", steps: [import: true]}
    a-number-to-start:
      since: "2.0.0rc1"
      before: "2.5.0"
      env: {MS_PROFILER_OPTIONS: '{"start": 1, "output_path": "<cwd>/profile"}'}
      steps:
        - {import: true, warns: any, env: {MS_PROFILER_RUN_CONFIG: {$pattern: '.*"start": false.*"output_path": ".*/profile".*'}}}
    an-empty-object:
      since: "2.5.0"
      env: {MS_PROFILER_OPTIONS: "{}"}
      steps: [{import: true, warns: [MS_PROFILER_OPTIONS]}]
    the-folder-exists: {since: "2.5.0", files: {profile: null}, steps: [{import: true, files: {"profile/*": any}}]}

- id: edges.switch-ends-at-a-second-colon
  statement: In an item of MS_ENABLE_TFT, whatever follows a second colon is dropped.
  level: exact
  since: "2.7.1"
  source: *switches
  target: null
  env: *preset
  cases:
    restarts:
      env: {MS_ENABLE_TFT: "{ARF:1:0}"}
      steps:
        - {import: true, warns: [hccl_watchdog]}
