# Edges of the parallel, offload, parameter-server and recovery contexts.

- id: edges.counts-end-at-64-bits
  statement: A negative count raises ValueError while it fits into 64 bits, and TypeError below that.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/_checkparam.py, symbol: _check_number}
  cases:
    threshold:
      steps:
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"parallel_optimizer_threshold": -9223372036854775808})'
          raises: ValueError
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"parallel_optimizer_threshold": -9223372036854775809})'
          raises: TypeError

- id: edges.shard-size-takes-a-float-minus-one
  statement: From 2.6 on the nested optimizer_weight_shard_size skips its checks for anything that equals -1.
  level: exact
  since: "2.2"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: set_parallel_optimizer_config}
  cases:
    float:
      steps:
        - {call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1.0})', raises: TypeError, until: "2.5"}
        - {call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1.0})', since: "2.6"}

- id: edges.fusion-indices-cannot-repeat
  statement: A repeated fusion index raises ValueError, wherever it stands.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: set_all_reduce_fusion_split_indices}
  level: exact
  cases:
    before-a-larger-one:
      steps:
        - {call: 'set_auto_parallel_context(all_reduce_fusion_config=[1, 1, 2])', raises: ValueError}

- id: edges.hidden-defaults-change-with-the-release
  statement: >-
    Gradient accumulation is sharded by default up to 2.0, and all-reduce fusion is on by default up to 2.2.
    Pipeline segments come with 2.2.
  level: exact
  source: {tag: v2.4.0, file: mindspore/ccsrc/utils/parallel_context.cc, symbol: Reset}
  cases:
    accumulation-shard:
      steps:
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_grad_accumulation_shard(), returns: true, until: "2.0"}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_grad_accumulation_shard(), returns: false, since: "2.2"}
    fusion:
      steps:
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_reduce_fusion(), returns: true, until: "2.2"}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_reduce_fusion(), returns: false, since: "2.4"}
    segments:
      steps:
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_pipeline_segments(), raises: AttributeError, until: "2.0"}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_pipeline_segments(), returns: 1, since: "2.2"}

- id: edges.stand-alone-has-one-device
  statement: Once stand_alone is chosen by name, the private device count is 1 whatever device_num says.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_utils.py, symbol: _get_device_num}
  cases:
    chosen:
      steps:
        - call: set_auto_parallel_context(device_num=4, parallel_mode="stand_alone")
        - {call: parallel._utils._get_device_num(), returns: 1}

- id: edges.costs-cannot-be-negative
  statement: A cost that must be positive raises RuntimeError below zero, as it does at zero.
  level: exact
  source: {tag: v2.4.0, file: mindspore/ccsrc/frontend/parallel/costmodel_context.cc, symbol: set_costmodel_alpha}
  cases:
    alpha:
      steps:
        - {call: parallel._cost_model_context.set_cost_model_context(costmodel_alpha=-1.0), raises: RuntimeError}

- id: edges.offload-ratios-end-at-one
  statement: cpu_ratio and hbm_ratio raise ValueError above 1.
  since: "2.2"
  until: "2.6"
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_offload_context.py, symbol: set_cpu_ratio}
  cases:
    just-above:
      steps:
        - {call: 'set_offload_context({"cpu_ratio": 1.01})', raises: ValueError}
        - {call: 'set_offload_context({"hbm_ratio": 1.01})', raises: ValueError}

- id: edges.offload-memory-starts-measured
  statement: offload_cpu_size starts as a share of the free memory, in bytes. The case takes 128 MiB of that for granted.
  since: "2.2"
  until: "2.6"
  level: exact
  source: {tag: v2.4.0, file: mindspore/ccsrc/utils/offload_context.cc, symbol: offload_cpu_size}
  cases:
    default:
      steps:
        - {call: 'get_offload_context()["offload_cpu_size"]', returns: {$between: [100000000, 1125899906842624]}}

- id: edges.offload-module-has-its-releases
  statement: The private module behind the offload functions exists from 2.0 to 2.6.
  level: exact
  target: null
  source: {tag: v2.0.0-rc1, file: mindspore/python/mindspore/parallel/_offload_context.py}
  cases:
    lookup:
      steps:
        - {call: parallel._offload_context, missing: true, until: "1.10"}
        - {call: parallel._offload_context, since: "2.0", until: "2.6"}
        - {call: parallel._offload_context, missing: true, since: "2.7"}

- id: edges.ps-ports-have-sixteen-bits
  statement: A port is an unsigned number of 16 bits, whether it is set or read from a variable.
  level: exact
  source: &ps {tag: v2.4.0, file: mindspore/ccsrc/ps/ps_context.cc, symbol: SetPSEnable}
  cases:
    negative:
      steps:
        - {call: set_ps_context(scheduler_port=-1), raises: TypeError}
    high-manage-port:
      until: "2.6"
      env: {MS_SCHED_MANAGE_PORT: "40000"}
      steps:
        - call: set_ps_context(enable_ps=True)
        - {call: get_ps_context("scheduler_manage_port"), returns: 40000}

- id: edges.ps-counts-saturate-before-they-wrap
  statement: A count in a variable is held within a signed 64 bits, and then cut to its low 32.
  level: exact
  source: *ps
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
      since: "2.7"
      steps:
        - {call: get_ps_context("client_password"), raises: ValueError}

- id: edges.recovery-roles
  statement: Recovery takes both names of a server as MS_ROLE, and from 2.6 on no role at all. A scheduler reads an empty ckpt_path.
  until: "2.6"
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
        - {import: true, raises: RuntimeError, until: "2.5"}
        - {import: true, since: "2.6"}
    scheduler-with-a-record:
      until: "2.5"
      env: {MS_ROLE: MS_SCHED}
      files: {state/MS_SCHED_0_persistent.json: '{"ckpt_path": "saved"}'}
      steps:
        - import: true
        - {call: parallel._recovery_context._get_recovery_context("ckpt_path"), returns: ""}
    checkpoint-without-numbers:
      until: "2.5"
      env: {MS_ROLE: MS_WORKER}
      files: {state/MS_WORKER_0_persistent.json: '{"ckpt_path": "saved"}', saved/net.ckpt: ""}
      steps:
        - import: true
        - {call: parallel._recovery_context._get_recovery_context("latest_ckpt_file"), raises: RuntimeError}
