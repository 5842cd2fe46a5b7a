# The private recovery context and MPI config, which releases up to 2.6 have.

- id: recovery.starts-off
  statement: Without MS_ENABLE_RECOVERY, recovery is off and no checkpoint is known.
  before: "2.7.1"
  level: exact
  source: &getter {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_recovery_context.py, symbol: _get_recovery_context}
  cases:
    defaults:
      steps:
        - {call: parallel._recovery_context._get_recovery_context("enable_recovery"), returns: false}
        - {call: parallel._recovery_context._get_recovery_context("recovery_path"), returns: ""}
        - {call: parallel._recovery_context._get_recovery_context("need_reset"), returns: false}
        - {call: parallel._recovery_context._get_recovery_context("latest_ckpt_file"), returns: ""}
        - {call: parallel._recovery_context._get_recovery_context("latest_ckpt_epoch"), returns: -1}
        - {call: parallel._recovery_context._get_recovery_context(attr_key="latest_ckpt_step"), returns: -1}

- id: recovery.unknown-keys-are-refused
  statement: An unknown key raises ValueError, and so does setting one that can only be read. Earlier keys of the call stay set.
  before: "2.7.1"
  level: exact
  source: &setter {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_recovery_context.py, symbol: _set_recovery_context}
  cases:
    unknown:
      steps:
        - {call: parallel._recovery_context._get_recovery_context("no_such_key"), raises: ValueError}
        - {call: 'parallel._recovery_context._set_recovery_context(need_reset=True, no_such_key=1)', raises: ValueError}
        - {call: parallel._recovery_context._get_recovery_context("need_reset"), returns: true}
    read-only:
      steps:
        - {call: parallel._recovery_context._set_recovery_context(enable_recovery=True), raises: ValueError}
        - {call: parallel._recovery_context._set_recovery_context(recovery_path="state"), raises: ValueError}
        - {call: parallel._recovery_context._set_recovery_context(latest_ckpt_file="net-1_1.ckpt"), raises: ValueError}
        - {call: parallel._recovery_context._set_recovery_context(latest_ckpt_epoch=1), raises: ValueError}
        - {call: parallel._recovery_context._set_recovery_context(latest_ckpt_step=1), raises: ValueError}
        - {call: parallel._recovery_context._set_recovery_context(enable_repeat_register=True), raises: ValueError}

- id: recovery.need-reset-is-a-bool
  statement: need_reset takes a bool and nothing else, None included.
  before: "2.7.1"
  level: exact
  source: *setter
  cases:
    on-and-off:
      steps:
        - {call: parallel._recovery_context._set_recovery_context(need_reset=True), returns: null}
        - {call: parallel._recovery_context._get_recovery_context("need_reset"), returns: true}
        - call: parallel._recovery_context._set_recovery_context(need_reset=False)
        - {call: parallel._recovery_context._get_recovery_context("need_reset"), returns: false}
    other-types:
      steps:
        - {call: parallel._recovery_context._set_recovery_context(need_reset=1), raises: TypeError}
        - {call: parallel._recovery_context._set_recovery_context(need_reset=None), raises: TypeError}

- id: recovery.reboot-flags
  statement: >-
    Release 2.6 adds is_arf, is_reboot_node, which cannot be read, and enable_repeat_register, which cannot be set.
    The first two take None and numbers as bools.
  before: "2.7.1"
  level: exact
  source: {tag: v2.6.0, file: mindspore/python/mindspore/parallel/_recovery_context.py, symbol: _set_recovery_context}
  cases:
    arf:
      since: "2.6.0"
      steps:
        - {call: parallel._recovery_context._get_recovery_context("is_arf"), returns: false}
        - call: parallel._recovery_context._set_recovery_context(is_arf=2)
        - {call: parallel._recovery_context._get_recovery_context("is_arf"), returns: true}
        - call: parallel._recovery_context._set_recovery_context(is_arf=None)
        - {call: parallel._recovery_context._get_recovery_context("is_arf"), returns: false}
        - {call: parallel._recovery_context._set_recovery_context(is_arf="yes"), raises: TypeError}
    reboot-node:
      since: "2.6.0"
      steps:
        - call: parallel._recovery_context._set_recovery_context(is_reboot_node=True)
        - {call: parallel._recovery_context._set_recovery_context(is_reboot_node="yes"), raises: TypeError}
        - {call: parallel._recovery_context._get_recovery_context("is_reboot_node"), raises: ValueError}
    repeat-register:
      steps:
        - {call: parallel._recovery_context._get_recovery_context("enable_repeat_register"), raises: ValueError, before: "2.6.0"}
        - {call: parallel._recovery_context._get_recovery_context("enable_repeat_register"), returns: false, since: "2.6.0"}
    before-2.6:
      before: "2.6.0"
      steps:
        - {call: parallel._recovery_context._set_recovery_context(is_arf=True), raises: ValueError}
        - {call: parallel._recovery_context._set_recovery_context(is_reboot_node=True), raises: ValueError}
        - {call: parallel._recovery_context._get_recovery_context("is_arf"), raises: ValueError}

- id: recovery.checkpoint-path-needs-recovery
  statement: >-
    While recovery is off, reading ckpt_path raises RuntimeError. Up to 2.5 so does setting it, after creating the
    folder; from 2.6 on the call is ignored.
  before: "2.7.1"
  level: exact
  source: &checkpoints {tag: v2.4.0, file: mindspore/ccsrc/distributed/recovery/recovery_context.cc, symbol: SetCkptPath}
  cases:
    read:
      steps:
        - {call: parallel._recovery_context._get_recovery_context("ckpt_path"), raises: RuntimeError}
    set:
      steps:
        - call: parallel._recovery_context._set_recovery_context(ckpt_path="a/b")
          before: "2.2.0"
          raises: RuntimeError
          files: {a: dir 0777, a/b: dir 0777}
        - call: parallel._recovery_context._set_recovery_context(ckpt_path="a/b")
          since: "2.2.0"
          before: "2.6.0"
          raises: RuntimeError
          files: {a: dir 0700, a/b: dir 0700}
        - {call: parallel._recovery_context._set_recovery_context(ckpt_path="a/b"), since: "2.6.0"}
    not-text:
      steps:
        - {call: parallel._recovery_context._set_recovery_context(ckpt_path=None), raises: TypeError}

- id: recovery.is-enabled-at-import
  statement: >-
    MS_ENABLE_RECOVERY=1 at import turns recovery on, creates MS_RECOVERY_PATH with a config.json in it, and makes that
    file the config_file_path of the parameter-server context. From 2.6 on this needs the GPU as the default target.
  before: "2.7.1"
  level: exact
  source: {tag: v2.4.0, file: mindspore/ccsrc/distributed/recovery/recovery_context.cc, symbol: Initialize}
  target: null
  env: &recovering
    MS_ENABLE_RECOVERY: "1"
    MS_RECOVERY_PATH: state
    MS_ROLE: MS_WORKER
    # What the import would otherwise set.
    HCCL_CONNECT_TIMEOUT: "600"
    OMP_NUM_THREADS: "1"
    PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python
  cases:
    creates-its-folder:
      before: "2.6.0"
      steps:
        - {import: true, files: {state: dir 0777, state/config.json: file 0644}, before: "2.2.0"}
        - {import: true, files: {state: dir 0700, state/config.json: file 0600}, since: "2.2.0"}
        - &enabled {call: parallel._recovery_context._get_recovery_context("enable_recovery"), returns: true}
        - {call: parallel._recovery_context._get_recovery_context("recovery_path"), returns: <cwd>/state}
        - {call: get_ps_context("config_file_path"), returns: <cwd>/state/config.json}
    needs-a-path:
      before: "2.6.0"
      env: {MS_RECOVERY_PATH: ""}
      steps:
        - {import: true, raises: RuntimeError}
    needs-a-role:
      before: "2.6.0"
      env: {MS_ROLE: MS_NOBODY}
      steps:
        - {import: true, raises: RuntimeError}
    on-the-gpu:
      since: "2.6.0"
      devices: [GPU]
      absent: [Ascend]
      hooks: [native-device]
      steps:
        - {import: true, files: {state: dir 0700, state/config.json: file 0600}}
        - *enabled
    without-a-gpu:
      since: "2.6.0"
      absent: [GPU]
      steps:
        - import: true
        - {call: parallel._recovery_context._get_recovery_context("enable_repeat_register"), returns: true}
        - &disabled {call: parallel._recovery_context._get_recovery_context("enable_recovery"), returns: false}
        - {call: parallel._recovery_context._get_recovery_context("recovery_path"), returns: ""}
        - {call: get_ps_context("config_file_path"), returns: ""}
    another-value:
      env: {MS_ENABLE_RECOVERY: "true"}
      steps:
        - import: true
        - *disabled
    too-late:
      steps:
        - *disabled

- id: recovery.checkpoint-path-is-kept-on-disk
  statement: >-
    With recovery on, ckpt_path is kept as a real path in a file named after the role. The latest checkpoint in it,
    by epoch and then step, is found when its name is first read. A scheduler keeps no path.
  before: "2.6.0"
  level: exact
  source: *checkpoints
  target: null
  env: *recovering
  files: {state/config.json: "{}", saved/net-9_20.ckpt: "", saved/net-10_3.ckpt: "", saved/net-10_12.ckpt: "", saved/notes.txt: ""}
  cases:
    worker:
      steps:
        - import: true
        - call: parallel._recovery_context._set_recovery_context(ckpt_path="saved")
          before: "2.2.0"
          files: {state/MS_WORKER_0_persistent.json: file 0777}
        - call: parallel._recovery_context._set_recovery_context(ckpt_path="saved")
          since: "2.2.0"
          files: {state/MS_WORKER_0_persistent.json: file 0600}
        - {call: parallel._recovery_context._get_recovery_context("ckpt_path"), returns: <cwd>/saved}
        - {call: parallel._recovery_context._get_recovery_context("latest_ckpt_epoch"), returns: -1}
        - {call: parallel._recovery_context._get_recovery_context("latest_ckpt_file"), returns: <cwd>/saved/net-10_12.ckpt}
        - {call: parallel._recovery_context._get_recovery_context("latest_ckpt_epoch"), returns: 10}
        - {call: parallel._recovery_context._get_recovery_context("latest_ckpt_step"), returns: 12}
    scheduler:
      env: {MS_ROLE: MS_SCHED}
      steps:
        - import: true
        - call: parallel._recovery_context._set_recovery_context(ckpt_path="new")
        - {call: parallel._recovery_context._get_recovery_context("ckpt_path"), returns: ""}

- id: recovery.is-gone
  statement: From 2.7.1 on there is neither a recovery context nor an MPI config.
  since: "2.7.1"
  level: exact
  source: {build: 2.7.2, file: mindspore/parallel/__init__.py}
  target: null
  cases:
    recovery-context:
      steps:
        - {call: parallel._recovery_context._set_recovery_context, missing: true}
        - {call: parallel._recovery_context._get_recovery_context, missing: true}
    mpi-config:
      steps:
        - {call: parallel.mpi._mpi_config._set_mpi_config, missing: true}
        - {call: parallel.mpi._mpi_config._get_mpi_config, missing: true}

- id: mpi.has-one-flag
  statement: The MPI config has one key, enable_mpi, which starts False and takes a bool, or None for False.
  before: "2.7.1"
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/mpi/_mpi_config.py, symbol: _set_mpi_config}
  cases:
    on-and-off:
      steps:
        - &mpi-off {call: parallel.mpi._mpi_config._get_mpi_config("enable_mpi"), returns: false}
        - {call: parallel.mpi._mpi_config._set_mpi_config(enable_mpi=True), returns: null}
        - &mpi-on {call: parallel.mpi._mpi_config._get_mpi_config(attr_key="enable_mpi"), returns: true}
        - call: parallel.mpi._mpi_config._set_mpi_config(enable_mpi=False)
        - *mpi-off
    none:
      steps:
        - call: parallel.mpi._mpi_config._set_mpi_config(enable_mpi=True)
        - call: parallel.mpi._mpi_config._set_mpi_config(enable_mpi=None)
        - *mpi-off
    the-type-is-checked-first:
      steps:
        - {call: 'parallel.mpi._mpi_config._set_mpi_config(no_such_key=1, enable_mpi=1)', raises: TypeError}
        - *mpi-off
    unknown-key:
      steps:
        - {call: parallel.mpi._mpi_config._get_mpi_config("no_such_key"), raises: ValueError}
        - {call: 'parallel.mpi._mpi_config._set_mpi_config(enable_mpi=True, no_such_key=1)', raises: ValueError}
        - *mpi-on

- id: edges.recovery-roles
  statement: Recovery takes both names of a server as MS_ROLE, and from 2.6 on no role at all. A scheduler reads an empty ckpt_path.
  before: "2.7.1"
  level: exact
  source: {tag: v2.6.0, file: mindspore/ccsrc/distributed/recovery/recovery_context.cc, symbol: Initialize}
  target: null
  absent: [GPU]
  files: {state/config.json: "{}"}
  env:
    MS_ENABLE_RECOVERY: "1"
    MS_RECOVERY_PATH: state
    # What the import would otherwise set.
    HCCL_CONNECT_TIMEOUT: "600"
    OMP_NUM_THREADS: "1"
    PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python
  cases:
    pserver:
      env: {MS_ROLE: MS_PSERVER}
      steps:
        - import: true
    server:
      env: {MS_ROLE: MS_SERVER}
      steps:
        - import: true
    no-role:
      steps:
        - {import: true, raises: RuntimeError, before: "2.6.0"}
        - {import: true, since: "2.6.0"}
    scheduler-with-a-record:
      before: "2.6.0"
      env: {MS_ROLE: MS_SCHED}
      files: {state/MS_SCHED_0_persistent.json: '{"ckpt_path": "saved"}'}
      steps:
        - import: true
        - {call: parallel._recovery_context._get_recovery_context("ckpt_path"), returns: ""}
    checkpoint-without-numbers:
      before: "2.6.0"
      env: {MS_ROLE: MS_WORKER}
      files: {state/MS_WORKER_0_persistent.json: '{"ckpt_path": "saved"}', saved/net.ckpt: ""}
      steps:
        - import: true
        - {call: parallel._recovery_context._get_recovery_context("latest_ckpt_file"), raises: RuntimeError}

- id: recovery.zero-leaves-it-off
  statement: MS_ENABLE_RECOVERY=0 at import leaves recovery off, and creates no folder.
  before: "2.7.1"
  level: exact
  source: {tag: v2.4.0, file: mindspore/ccsrc/distributed/recovery/recovery_context.cc, symbol: Initialize}
  target: null
  env:
    MS_ENABLE_RECOVERY: "0"
    MS_RECOVERY_PATH: state
    MS_ROLE: MS_WORKER
    # What the import would otherwise set.
    HCCL_CONNECT_TIMEOUT: "600"
    OMP_NUM_THREADS: "1"
    PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python
  cases:
    at-import:
      steps:
        - import: true
        - {call: parallel._recovery_context._get_recovery_context("enable_recovery"), returns: false}
        - {call: parallel._recovery_context._get_recovery_context("enable_repeat_register"), returns: false, since: "2.6.0"}

- id: edges.recovery-names-its-stores
  statement: The config.json that recovery creates names two stores beside it, on one line with sorted keys.
  before: "2.6.0"
  level: exact
  source: {tag: v2.5.0, file: mindspore/ccsrc/distributed/recovery/recovery_context.cc, symbol: CreateConfigFile}
  target: null
  env: *recovering
  cases:
    text:
      steps:
        - {import: true, effects: any}
        - job: recovery_config()
          returns: >-
            {"recovery":{"scheduler_storage_file_path":"<cwd>/state/scheduler_storage_file_path.json","storage_file_path":"<cwd>/state/storage_file_path.json","storage_type":1}}
