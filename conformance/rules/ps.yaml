# The parameter-server context. No case opens a connection: these calls only store settings.

- id: ps.calls-apply-in-order
  statement: Keys apply in the call's order until the first error. Only the type of enable_ps is checked beforehand.
  source: &setter {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_ps_context.py, symbol: _set_ps_context}
  cases:
    several-keys:
      steps:
        - {call: 'set_ps_context(enable_ps=True, enable_ssl=True, client_password="a", server_password="b")', returns: null}
        - {call: set_ps_context(), returns: null}
        - {call: get_ps_context("enable_ps"), returns: true}
        - {call: get_ps_context("enable_ssl"), returns: true}
        - {call: get_ps_context("client_password"), returns: a, before: "2.7.0"}
        - {call: get_ps_context("server_password"), returns: b, before: "2.7.0"}
    unknown-key:
      level: exact
      steps:
        - {call: 'set_ps_context(enable_ssl=True, no_such_key=1, worker_num=2)', raises: ValueError}
        - {call: get_ps_context("enable_ssl"), returns: true}
        - {call: get_ps_context("worker_num"), returns: 0}
    type-of-enable-ps:
      level: exact
      steps:
        - {call: 'set_ps_context(enable_ssl=True, enable_ps=1)', raises: TypeError}
        - {call: get_ps_context("enable_ssl"), returns: false}
    type-of-another-key:
      level: exact
      steps:
        - {call: 'set_ps_context(enable_ssl=True, worker_num="2")', raises: TypeError}
        - {call: get_ps_context("enable_ssl"), returns: true}
    shared-by-threads:
      level: exact
      steps:
        - {call: set_ps_context(enable_ps=True), thread: true}
        - {call: get_ps_context("enable_ps"), returns: true}

- id: ps.takes-pynative-mode
  statement: The parameter-server mode can be turned on in PyNative mode.
  since: "2.0.0rc1"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_ps_context}
  erratum: {kind: docs, documented: It goes with graph mode alone.}
  cases:
    enabled:
      steps:
        - call: set_context(mode=1)
        - {call: set_ps_context(enable_ps=True), documented: {raises: [ValueError, RuntimeError]}}
        - {call: get_ps_context("enable_ps"), returns: true, level: exact}

- id: ps.enabling-loads-the-cluster
  statement: >-
    Each enable_ps=True overwrites the numbers of workers and servers and the scheduler's host and ports from the
    environment, with 0 or "" for an absent variable, and sets server_mode. Keys given before it are lost.
  source: &enable {tag: v2.4.0, file: mindspore/ccsrc/ps/ps_context.cc, symbol: SetPSEnable}
  cases:
    every-variable:
      env: &cluster
        MS_ROLE: MS_WORKER
        MS_WORKER_NUM: "8"
        MS_SERVER_NUM: "2"
        MS_SCHED_HOST: 127.0.0.1
        MS_SCHED_PORT: "8118"
        MS_SCHED_MANAGE_PORT: "8119"
        MS_NODE_ID: worker-0
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("worker_num"), returns: 8}
        - {call: get_ps_context("server_num"), returns: 2}
        - {call: get_ps_context("scheduler_ip"), returns: 127.0.0.1}
        - {call: get_ps_context("scheduler_port"), returns: 8118}
        - {call: get_ps_context("scheduler_manage_port"), returns: 8119, before: "2.7.0", level: exact}
        - {call: get_ps_context("server_mode"), returns: PARAMETER_SERVER, level: exact}
    another-host:
      env: {<<: *cluster, MS_SCHED_HOST: 127.0.0.2}
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("scheduler_ip"), returns: 127.0.0.2}
    not-while-it-is-off:
      env: *cluster
      steps:
        - call: set_ps_context(enable_ps=False)
        - {call: get_ps_context("scheduler_manage_port"), returns: 11202, before: "2.7.0"}
        - {call: get_ps_context("ms_role"), returns: MS_NOT_PS}
        - {call: get_ps_context("worker_num"), returns: 0}
        - {call: get_ps_context("scheduler_port"), returns: 6667, level: exact}
        - {call: get_ps_context("server_mode"), returns: "", level: exact}
    earlier-keys-are-lost:
      level: exact
      steps:
        - call: set_ps_context(worker_num=8, server_num=2, enable_ssl=True, config_file_path="config.json")
        - call: set_ps_context(scheduler_ip="127.0.0.1", scheduler_port=8118, enable_ps=True)
        - {call: get_ps_context("worker_num"), returns: 0}
        - {call: get_ps_context("server_num"), returns: 0}
        - {call: get_ps_context("scheduler_ip"), returns: ""}
        - {call: get_ps_context("scheduler_port"), returns: 0}
        - {call: get_ps_context("enable_ssl"), returns: true}
        - {call: get_ps_context("config_file_path"), returns: config.json}
    later-keys-stay:
      level: exact
      env: *cluster
      steps:
        - call: set_ps_context(enable_ps=True, worker_num=3)
        - {call: get_ps_context("worker_num"), returns: 3}
    read-at-each-call:
      level: exact
      env: {MS_WORKER_NUM: "8"}
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("worker_num"), setenv: {MS_WORKER_NUM: "4"}, returns: 8}
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("worker_num"), returns: 4}

- id: ps.enabling-clears-the-manage-port
  statement: Without MS_SCHED_MANAGE_PORT, enable_ps=True sets scheduler_manage_port to 0.
  before: "2.7.0"
  source: *enable
  erratum: {kind: docs, documented: scheduler_manage_port is 11202 unless it is given. The variable is not mentioned.}
  cases:
    the-default:
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("scheduler_manage_port"), returns: 0, documented: {returns: 11202}}
    given-before:
      steps:
        - call: set_ps_context(scheduler_manage_port=8119, enable_ps=True)
        - {call: get_ps_context("scheduler_manage_port"), returns: 0, documented: {returns: 8119}}
    given-after:
      steps:
        - call: set_ps_context(enable_ps=True, scheduler_manage_port=8119)
        - {call: get_ps_context("scheduler_manage_port"), returns: 8119}

- id: ps.numbers-are-read-loosely
  statement: A variable counts for its leading decimal number, or 0 without one. A count wraps round at 32 bits.
  level: exact
  source: *enable
  cases:
    text-after-the-number:
      env: {MS_WORKER_NUM: "8 workers", MS_SERVER_NUM: "2.9", MS_SCHED_PORT: "81_18"}
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("worker_num"), returns: 8}
        - {call: get_ps_context("server_num"), returns: 2}
        - {call: get_ps_context("scheduler_port"), returns: 81}
    text-before-the-number:
      env: {MS_WORKER_NUM: " 8", MS_SERVER_NUM: "+2", MS_SCHED_PORT: "010"}
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("worker_num"), returns: 8}
        - {call: get_ps_context("server_num"), returns: 2}
        - {call: get_ps_context("scheduler_port"), returns: 10}
    no-number:
      env: {MS_WORKER_NUM: "eight", MS_SERVER_NUM: "", MS_SCHED_PORT: "0x10"}
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("worker_num"), returns: 0}
        - {call: get_ps_context("server_num"), returns: 0}
        - {call: get_ps_context("scheduler_port"), returns: 0}
    out-of-range:
      env: {MS_WORKER_NUM: "4294967299", MS_SERVER_NUM: "-2", MS_SCHED_PORT: "-1"}
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("worker_num"), returns: 3}
        - {call: get_ps_context("server_num"), returns: 4294967294}
        - {call: get_ps_context("scheduler_port"), returns: 65535}
    beyond-64-bits:
      env: {MS_WORKER_NUM: "9223372036854775809", MS_SERVER_NUM: "-9223372036854775810", MS_SCHED_PORT: "65535"}
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("worker_num"), returns: 4294967295}
        - {call: get_ps_context("server_num"), returns: 0}
        - {call: get_ps_context("scheduler_port"), returns: 65535}

- id: ps.large-ports-wrap-round
  statement: A port above 65535 in the environment is taken modulo 65536.
  level: exact
  source: *enable
  erratum: {kind: bug, documented: 'Such a port is meant to be refused, but it is cut to 16 bits before the check.'}
  cases:
    scheduler:
      env: {MS_SCHED_PORT: "65537"}
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("scheduler_port"), returns: 1}
    management:
      before: "2.7.0"
      env: {MS_SCHED_MANAGE_PORT: "65538"}
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("scheduler_manage_port"), returns: 2}

- id: ps.long-names-are-refused
  statement: >-
    enable_ps=True raises RuntimeError if MS_SCHED_HOST or MS_NODE_ID is longer than 100 bytes. The mode stays on,
    with what was loaded up to that variable.
  source: *enable
  cases:
    100-bytes:
      env:
        MS_SCHED_HOST: &100-bytes "????????????????????????????????????????????????????????????????????????????????????????????????????"
        MS_NODE_ID: *100-bytes
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("scheduler_ip"), returns: *100-bytes}
    host:
      level: exact
      env:
        <<: *cluster
        MS_SCHED_HOST: &101-bytes "?????????????????????????????????????????????????????????????????????????????????????????????????????"
      steps:
        - {call: set_ps_context(enable_ps=True), raises: RuntimeError}
        - {call: get_ps_context("enable_ps"), returns: true}
        - {call: get_ps_context("ms_role"), returns: MS_WORKER}
        - {call: get_ps_context("server_num"), returns: 2}
        - {call: get_ps_context("scheduler_ip"), returns: *101-bytes}
        - {call: get_ps_context("scheduler_port"), returns: 6667}
    node-id:
      level: exact
      env: {<<: *cluster, MS_NODE_ID: *101-bytes}
      steps:
        - {call: set_ps_context(enable_ps=True), raises: RuntimeError}
        - {call: get_ps_context("scheduler_port"), returns: 8118}
        - {call: get_ps_context("scheduler_manage_port"), returns: 8119, before: "2.7.0"}
        - {call: get_ps_context("server_mode"), returns: ""}
    not-while-it-is-off:
      env: {MS_SCHED_HOST: *101-bytes, MS_NODE_ID: *101-bytes}
      steps:
        - call: set_ps_context(enable_ps=False)

- id: ps.enabling-loads-the-role
  statement: enable_ps=True takes the role from MS_ROLE. Both names of a server read as MS_PSERVER, and other text is no role.
  source: *enable
  cases:
    worker:
      env: {MS_ROLE: MS_WORKER}
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("ms_role"), returns: MS_WORKER}
    parameter-server:
      env: {MS_ROLE: MS_PSERVER}
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("ms_role"), returns: MS_PSERVER}
    server:
      level: exact
      env: {MS_ROLE: MS_SERVER}
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("ms_role"), returns: MS_PSERVER}
    scheduler:
      env: {MS_ROLE: MS_SCHED}
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("ms_role"), returns: MS_SCHED}
    other-text:
      level: exact
      env: {MS_ROLE: ms_worker}
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("ms_role"), returns: MS_NOT_PS}
    absent:
      level: exact
      env: {MS_ROLE: null}
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("ms_role"), returns: MS_NOT_PS}

- id: ps.roles-accumulate
  statement: Each enable_ps=True adds a role until the mode is turned off. A worker is reported before a server, and a server before a scheduler.
  level: exact
  source: {tag: v2.4.0, file: mindspore/ccsrc/ps/ps_context.cc, symbol: ms_role}
  cases:
    rising:
      steps:
        - &as-scheduler {call: set_ps_context(enable_ps=True), setenv: {MS_ROLE: MS_SCHED}}
        - &as-server {call: set_ps_context(enable_ps=True), setenv: {MS_ROLE: MS_PSERVER}}
        - {call: get_ps_context("ms_role"), returns: MS_PSERVER}
        - &as-worker {call: set_ps_context(enable_ps=True), setenv: {MS_ROLE: MS_WORKER}}
        - {call: get_ps_context("ms_role"), returns: MS_WORKER}
    falling:
      steps:
        - *as-worker
        - *as-server
        - *as-scheduler
        - {call: set_ps_context(enable_ps=True), setenv: {MS_ROLE: null}}
        - {call: get_ps_context("ms_role"), returns: MS_WORKER}
    turning-off-forgets-them:
      steps:
        - *as-worker
        - *as-server
        - call: set_ps_context(enable_ps=False)
        - *as-scheduler
        - {call: get_ps_context("ms_role"), returns: MS_SCHED}

- id: ps.role-key-is-not-read-back
  statement: The key ms_role changes neither what the getter reports nor the role that enable_ps loads.
  level: exact
  source: {tag: v2.4.0, file: mindspore/ccsrc/ps/ps_context.cc, symbol: set_ms_role}
  erratum: {kind: bug, documented: ms_role is meant to read back as it was set.}
  cases:
    without-the-variable:
      steps:
        - call: set_ps_context(ms_role="MS_WORKER", enable_ps=True)
        - {call: get_ps_context("ms_role"), returns: MS_NOT_PS}
    against-the-variable:
      env: {MS_ROLE: MS_SCHED}
      steps:
        - call: set_ps_context(enable_ps=True, ms_role="MS_WORKER")
        - {call: get_ps_context("ms_role"), returns: MS_SCHED}

- id: ps.reset-turns-the-mode-off
  statement: reset_ps_context and enable_ps=False turn the mode off and forget the role. What was loaded from the environment stays.
  source: &reset {tag: v2.4.0, file: mindspore/ccsrc/ps/ps_context.cc, symbol: Reset}
  env: *cluster
  cases:
    reset:
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: reset_ps_context(), returns: null}
        - {call: get_ps_context("enable_ps"), returns: false}
    every-role:
      level: exact
      steps:
        - *as-worker
        - *as-server
        - *as-scheduler
        - call: reset_ps_context()
        - {call: get_ps_context("ms_role"), returns: MS_NOT_PS}
    the-cluster-stays:
      level: exact
      steps:
        - call: set_ps_context(enable_ps=True)
        - call: reset_ps_context()
        - {call: get_ps_context("worker_num"), returns: 8}
        - {call: get_ps_context("server_num"), returns: 2}
        - {call: get_ps_context("scheduler_ip"), returns: 127.0.0.1}
        - {call: get_ps_context("scheduler_port"), returns: 8118}
        - {call: get_ps_context("server_mode"), returns: PARAMETER_SERVER}
    by-the-key:
      level: exact
      steps:
        - *as-scheduler
        - call: set_ps_context(enable_ps=False)
        - {call: get_ps_context("ms_role"), returns: MS_NOT_PS}
        - {call: get_ps_context("worker_num"), returns: 8}
        - {call: get_ps_context("server_mode"), returns: PARAMETER_SERVER}
    other-resets-do-not:
      steps:
        - call: set_ps_context(enable_ps=True)
        - call: reset_auto_parallel_context()
        - call: reset_algo_parameters()
        - {call: get_ps_context("enable_ps"), returns: true}

- id: ps.reset-keeps-the-other-keys
  statement: reset_ps_context leaves every key but enable_ps as it was, the passwords included.
  source: *reset
  erratum: {kind: docs, documented: Every key returns to its default. Up to 2.2 the docs go on to list only enable_ps.}
  cases:
    ssl-and-path:
      steps:
        - call: set_ps_context(enable_ssl=True, config_file_path="config.json")
        - call: reset_ps_context()
        - {call: get_ps_context("enable_ssl"), returns: true, documented: {returns: false}}
        - {call: get_ps_context("config_file_path"), returns: config.json, documented: {returns: ""}}
    port-and-passwords:
      before: "2.7.0"
      steps:
        - call: set_ps_context(scheduler_manage_port=8119, client_password="a", server_password="b")
        - call: reset_ps_context()
        - {call: get_ps_context("scheduler_manage_port"), returns: 8119, documented: {returns: 11202}}
        - {call: get_ps_context("client_password"), returns: a, documented: {returns: ""}}
        - {call: get_ps_context("server_password"), returns: b, documented: {returns: ""}}

- id: ps.passwords-keep-their-tails
  statement: A new password overwrites only as many bytes as it has, so the end of a longer old one stays.
  before: "2.7.0"
  source: &password {tag: v2.4.0, file: mindspore/ccsrc/ps/ps_context.cc, symbol: set_client_password}
  erratum: {kind: bug, documented: A new password is meant to replace the old one.}
  cases:
    shorter:
      steps:
        - call: set_ps_context(client_password="abcdef", server_password="uvwxyz")
        - call: set_ps_context(client_password="12", server_password="")
        - {call: get_ps_context("client_password"), returns: 12cdef, documented: {returns: "12"}}
        - {call: get_ps_context("server_password"), returns: uvwxyz, documented: {returns: ""}}
    longer:
      steps:
        - call: set_ps_context(server_password="ab")
        - call: set_ps_context(server_password="wxyz")
        - {call: get_ps_context("server_password"), returns: wxyz}
    counted-in-bytes:
      level: exact
      steps:
        - call: set_ps_context(client_password="abcdef")
        - call: set_ps_context(client_password="€")
        - {call: get_ps_context("client_password"), returns: €def}

- id: ps.password-limit-is-in-bytes
  statement: A password of 1024 bytes in UTF-8 raises RuntimeError, however few characters it has.
  level: exact
  source: *password
  cases:
    342-characters:
      steps:
        - raises: RuntimeError
          call: >-
            set_ps_context(client_password=
            "€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€"
            "€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€"
            "€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€"
            "€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€€x")

- id: ps.servers-do-not-take-ascend
  statement: >-
    A server or scheduler that has enabled the mode gets the CPU in place of Ascend, with no warning, whichever of
    the two is set first. A worker keeps Ascend, and every role keeps the GPU.
  source: &demote
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_ps_context.py
    symbol: _need_reset_device_target_for_ps
  devices: [Ascend]
  cases:
    parameter-server:
      env: {MS_ROLE: MS_PSERVER}
      steps: &gets-the-cpu
        - call: set_ps_context(enable_ps=True)
        - call: set_context(device_target="Ascend")
        - {call: get_context("device_target"), returns: CPU}
    server: {env: {MS_ROLE: MS_SERVER}, steps: *gets-the-cpu}
    scheduler: {env: {MS_ROLE: MS_SCHED}, steps: *gets-the-cpu}
    on-a-machine-without-ascend: {env: {MS_ROLE: MS_SCHED}, devices: [], absent: [Ascend], steps: *gets-the-cpu}
    by-its-old-name:
      level: exact
      env: {MS_ROLE: MS_SCHED}
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: set_context(device_target="Davinci"), warns: any}
        - {call: get_context("device_target"), returns: CPU}
    by-set-device:
      since: "2.5.0"
      env: {MS_ROLE: MS_SCHED}
      steps:
        - call: set_ps_context(enable_ps=True)
        - call: set_device("Ascend")
        - {call: get_context("device_target"), returns: CPU}
    target-first:
      target: Ascend
      steps:
        - *as-server
        - {call: get_context("device_target"), returns: CPU}
    a-reset-does-not-bring-ascend-back:
      target: Ascend
      steps:
        - *as-server
        - {call: reset_ps_context(), setenv: {MS_ROLE: MS_WORKER}}
        - {call: get_context("device_target"), returns: CPU}
    target-first-brings-its-notice:
      level: exact
      target: Ascend
      steps:
        - {<<: *as-scheduler, deprecates: [], before: "2.5.0"}
        - {<<: *as-scheduler, deprecates: [device_target], since: "2.5.0"}
    worker:
      target: Ascend
      steps:
        - *as-worker
        - {call: get_context("device_target"), returns: Ascend}
        - {call: set_context(device_target="Ascend"), warns: any}
        - {call: get_context("device_target"), returns: Ascend}
    gpu:
      target: GPU
      devices: []
      steps:
        - *as-server
        - {call: get_context("device_target"), returns: GPU}
        - {call: set_context(device_target="GPU"), warns: any}
        - {call: get_context("device_target"), returns: GPU}

- id: ps.role-variable-acts-while-the-mode-is-off
  statement: >-
    From 2.0 on it is MS_ROLE itself, as it is at the call, that turns Ascend into the CPU, even with the mode off.
    In 1.10 it is the role that enable_ps loaded.
  source: *demote
  erratum: {kind: docs, documented: The variables take effect only once enable_ps is True.}
  devices: [Ascend]
  cases:
    selecting-ascend:
      env: {MS_ROLE: MS_SERVER}
      steps:
        - {call: set_context(device_target="Ascend"), warns: any}
        - {call: get_context("device_target"), returns: Ascend, before: "2.0.0rc1"}
        - {call: get_context("device_target"), returns: CPU, documented: {returns: Ascend}, since: "2.0.0rc1"}
    turning-the-mode-off:
      target: Ascend
      steps:
        - {call: set_ps_context(enable_ps=False), setenv: {MS_ROLE: MS_SCHED}}
        - {call: get_context("device_target"), returns: Ascend, before: "2.0.0rc1"}
        - {call: get_context("device_target"), returns: CPU, documented: {returns: Ascend}, since: "2.0.0rc1"}
    other-calls-leave-the-target:
      target: Ascend
      steps:
        - {call: set_ps_context(enable_ssl=True), setenv: {MS_ROLE: MS_SCHED}}
        - call: reset_ps_context()
        - {call: get_context("device_target"), returns: Ascend}
    the-variable-is-gone:
      level: exact
      steps:
        - *as-server
        - {call: set_context(device_target="Ascend"), setenv: {MS_ROLE: null}, warns: any}
        - {call: get_context("device_target"), returns: CPU, before: "2.0.0rc1"}
        - {call: get_context("device_target"), returns: Ascend, since: "2.0.0rc1"}

- id: ps.servers-hide-full-batch
  statement: Up to 2.7, full_batch reads False while the process has the role of a server. The stored value is kept.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: get_full_batch}
  cases:
    server:
      steps:
        - call: set_auto_parallel_context(full_batch=True)
        - *as-server
        - {call: get_auto_parallel_context("full_batch"), returns: false, before: "2.8.0"}
        - {call: get_auto_parallel_context("full_batch"), returns: true, since: "2.8.0"}
        - {call: get_auto_parallel_context("dataset_strategy"), returns: full_batch}
        - call: reset_ps_context()
        - {call: get_auto_parallel_context("full_batch"), returns: true}
    server-and-worker:
      before: "2.8.0"
      steps:
        - call: set_auto_parallel_context(full_batch=True)
        - *as-server
        - *as-worker
        - {call: get_auto_parallel_context("full_batch"), returns: false}
    other-roles:
      steps:
        - call: set_auto_parallel_context(full_batch=True)
        - *as-scheduler
        - *as-worker
        - {call: get_auto_parallel_context("full_batch"), returns: true}
    the-variable-alone:
      env: {MS_ROLE: MS_PSERVER}
      steps:
        - call: set_auto_parallel_context(full_batch=True)
        - {call: get_auto_parallel_context("full_batch"), returns: true}

- id: ps.servers-hide-the-parallel-mode
  statement: In 1.10 parallel_mode reads stand_alone while the process has the role of a server. The stored value is kept.
  level: exact
  source: {tag: v1.10.0, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: get_parallel_mode}
  cases:
    server:
      steps:
        - call: set_auto_parallel_context(parallel_mode="data_parallel")
        - *as-server
        - {call: get_auto_parallel_context("parallel_mode"), returns: stand_alone, before: "2.0.0rc1"}
        - {call: get_auto_parallel_context("parallel_mode"), returns: data_parallel, since: "2.0.0rc1"}
        - call: reset_ps_context()
        - {call: get_auto_parallel_context("parallel_mode"), returns: data_parallel}
    other-roles:
      steps:
        - call: set_auto_parallel_context(parallel_mode="data_parallel")
        - *as-scheduler
        - *as-worker
        - {call: get_auto_parallel_context("parallel_mode"), returns: data_parallel}
    so-pynative-mode-is-allowed:
      before: "2.0.0rc1"
      steps:
        - call: set_auto_parallel_context(parallel_mode="semi_auto_parallel")
        - *as-server
        - call: set_context(mode=1)

- id: edges.ps-ports-have-sixteen-bits
  statement: A port is an unsigned number of 16 bits, whether it is set or read from a variable.
  level: exact
  source: {tag: v2.4.0, file: mindspore/ccsrc/ps/ps_context.cc, symbol: SetPSEnable}
  cases:
    negative:
      steps:
        - {call: set_ps_context(scheduler_port=-1), raises: TypeError}
    high-manage-port:
      before: "2.7.0"
      env: {MS_SCHED_MANAGE_PORT: "40000"}
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("scheduler_manage_port"), returns: 40000}

- id: edges.ps-counts-saturate-before-they-wrap
  statement: A count in a variable is held within a signed 64 bits, and then cut to its low 32.
  level: exact
  source: {tag: v2.4.0, file: mindspore/ccsrc/ps/ps_context.cc, symbol: SetPSEnable}
  cases:
    within-64-bits:
      env: {MS_WORKER_NUM: "4611686018427387909", MS_SERVER_NUM: "-4611686018427387909"}
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("worker_num"), returns: 5}
        - {call: get_ps_context("server_num"), returns: 4294967291}

- id: edges.ps-passwords
  statement: A password above the limit is refused like one at it. From 2.7 on no password can be read.
  level: exact
  source: {tag: v2.4.0, file: mindspore/ccsrc/ps/ps_context.cc, symbol: set_client_password}
  cases:
    one-past-the-limit:
      steps:
        - call: set_ps_context(client_password="ppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppppp")
          raises: RuntimeError
    not-readable:
      since: "2.7.0"
      steps:
        - {call: get_ps_context("client_password"), raises: ValueError}

- id: ps.ssl-takes-empty-passwords
  statement: The mode and SSL can be turned on beside empty passwords.
  source: {build: "2.7.2", file: mindspore/context.py, symbol: set_ps_context}
  cases:
    one-call:
      steps:
        - call: set_ps_context(enable_ps=True, enable_ssl=True, client_password="", server_password="")
        - {call: get_ps_context("enable_ps"), returns: true}
        - {call: get_ps_context("enable_ssl"), returns: true}
