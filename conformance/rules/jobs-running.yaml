# What settings and variables do to operators, data pipelines and training. docs/jobs.md says what each job returns.

- id: jobs.launches-can-block
  statement: >-
    In PyNative mode an operator's error comes when its result is read. With pynative_synchronize, launch_blocking(),
    MS_DEV_HOST_BLOCKING_RUN=1, or MS_DEV_LAUNCH_BLOCKING=1 at the import, it comes at the call. Any one is enough.
  since: "2.0.0rc1"
  source: {tag: v2.6.0, file: mindspore/ccsrc/runtime/pynative/op_executor.cc, symbol: NeedSync}
  cases:
    by-the-key:
      steps:
        - &later {job: error_comes_at(), returns: read}
        - prepare: [set_context(pynative_synchronize=True)]
        - &at-once {job: error_comes_at(), returns: call}
        - &key-off {prepare: [set_context(pynative_synchronize=False)]}
        - *later
    by-the-function:
      since: "2.5.0"
      steps:
        - *later
        - call: runtime.launch_blocking()
        - *at-once
        - {<<: *key-off, level: exact}
        - {<<: *at-once, level: exact}
    on-the-host: {since: "2.7.0", env: {MS_DEV_HOST_BLOCKING_RUN: "1"}, steps: [*key-off, *at-once]}
    at-the-import:
      since: "2.7.0"
      env: {MS_DEV_LAUNCH_BLOCKING: "1"}
      steps: [&import {import: true, effects: any}, *key-off, *at-once]
    other-values:
      since: "2.7.0"
      env: {MS_DEV_LAUNCH_BLOCKING: "true", MS_DEV_HOST_BLOCKING_RUN: "true"}
      steps: [*import, *later]
    after-the-import:
      level: exact
      steps: [{<<: *later, setenv: {MS_DEV_LAUNCH_BLOCKING: "1"}}]

- id: jobs.kernels-can-be-skipped
  statement: A graph skips the kernel that MS_KERNEL_LAUNCH_SKIP names, and all of them for ALL or all.
  since: "2.0.0rc1"
  source: &skip {tag: v2.4.0, file: mindspore/ccsrc/runtime/graph_scheduler/actor/actor_common.cc, symbol: IsSkippedLaunch}
  cases:
    unset: {steps: [{job: kernels_run(), returns: [AssignAdd, AssignSub]}]}
    one: {env: {MS_KERNEL_LAUNCH_SKIP: AssignAdd}, steps: [{job: kernels_run(), returns: [AssignSub]}]}
    all-in-capitals:
      env: {MS_KERNEL_LAUNCH_SKIP: ALL}
      steps: &nothing-runs
        - {job: kernels_run(), returns: [], before: "2.6.0"}
        - {job: kernels_run(), returns: [], since: "2.7.0"}
    all: {env: {MS_KERNEL_LAUNCH_SKIP: all}, steps: *nothing-runs}

- id: jobs.skipping-all-is-lost-in-2.6
  statement: In 2.6 MS_KERNEL_LAUNCH_SKIP=ALL skips nothing.
  since: "2.6.0"
  before: "2.7.0"
  source: {<<: *skip, tag: v2.6.0}
  erratum: {kind: bug, documented: It skips every kernel.}
  cases:
    all:
      env: {MS_KERNEL_LAUNCH_SKIP: ALL}
      steps: [{job: kernels_run(), returns: [AssignAdd, AssignSub], documented: {returns: []}}]

- id: jobs.simulation-computes-nothing
  statement: At MS_SIMULATION_LEVEL 1 and 2 a graph is compiled and computes nothing. At 3 it computes.
  since: "2.5.0"
  source: {tag: v2.6.0, file: mindspore/core/include/utils/ms_utils.h, symbol: IsCompileSimulation}
  cases:
    level-1: {env: {MS_SIMULATION_LEVEL: "1"}, steps: &no-result [{job: add(), returns: false}]}
    level-2: {env: {MS_SIMULATION_LEVEL: "2"}, steps: *no-result}
    level-3: {env: {MS_SIMULATION_LEVEL: "3"}, steps: &result [{job: add(), returns: true}]}
    unset: {steps: *result}

- id: jobs.simulation-skips-every-kernel
  statement: >-
    At MS_SIMULATION_LEVEL 1 and 2 no kernel is launched. Before 2.6, a kernel that MS_KERNEL_LAUNCH_SKIP names is then the
    only one that is skipped.
  since: "2.2.14"
  level: exact
  source: *skip
  cases:
    level-1: {env: {MS_SIMULATION_LEVEL: "1"}, steps: [&no-kernel {job: kernels_run(), returns: []}]}
    with-a-named-kernel:
      env: {MS_SIMULATION_LEVEL: "2", MS_KERNEL_LAUNCH_SKIP: AssignAdd}
      steps:
        - {job: kernels_run(), returns: [AssignSub], before: "2.6.0"}
        - {<<: *no-kernel, since: "2.6.0"}

- id: jobs.memory-is-planned
  statement: >-
    At the memory level O1 a graph's memory is planned before it runs. Once set_memory has been called, its level counts
    instead of memory_optimize_level.
  since: "2.0.0rc1"
  source: {tag: v2.6.0, file: mindspore/ccsrc/include/common/runtime_conf/runtime_conf.h, symbol: mem_optimize_level}
  cases:
    by-the-key:
      steps:
        - &unplanned {job: plans_memory(), returns: false}
        - &key-1 {prepare: [set_context(memory_optimize_level="O1")]}
        - &planned {job: plans_memory(), returns: true}
        - &key-0 {prepare: [set_context(memory_optimize_level="O0")]}
        - *unplanned
    by-the-function:
      since: "2.5.0"
      steps:
        - call: runtime.set_memory(optimize_level="O1")
        - *planned
        - {<<: *key-0, level: exact}
        - {<<: *planned, level: exact}
    the-default-of-the-function:
      since: "2.5.0"
      steps: [call: runtime.set_memory(), {<<: *key-1, level: exact}, *unplanned]

- id: jobs.pool-has-its-first-size
  statement: The memory pool starts with the init_size of set_memory, which is 2 GB if it is left out.
  since: "2.5.0"
  source: &pool {tag: v2.6.0, file: mindspore/ccsrc/plugin/res_manager/cpu/cpu_mem_manager/cpu_memory_pool.cc, symbol: GetInstance}
  cases:
    given: {steps: [call: runtime.set_memory(init_size="0.25GB"), {job: pool_gigabytes(), returns: 0.25}]}
    left-out: {steps: [call: runtime.set_memory(), {job: pool_gigabytes(), returns: 2.0}]}
    no-call: {level: exact, steps: [{job: pool_gigabytes(), returns: 1.0}]}

- id: jobs.pool-is-not-limited-on-the-cpu
  statement: On the CPU, the max_size of set_memory does not limit the pool.
  since: "2.5.0"
  level: exact
  source: *pool
  erratum: {kind: docs, documented: "max_size is the most that the pool takes, on the CPU too."}
  cases:
    below-the-first-size:
      steps: [call: 'runtime.set_memory(init_size="0.5GB", max_size="0.25GB")', {job: pool_gigabytes(), returns: 0.5}]

- id: jobs.memory-is-tracked
  statement: >-
    With memory_tracker:true in MS_ALLOC_CONF a process leaves a record of its memory as it ends. From 2.7 on
    memory_tracker_path does so in another folder, and simple_tracker leaves out the graph. With memory_statistics:true in
    MS_DEV_RUNTIME_CONF it prints the pool's figures.
  since: "2.5.0"
  source: {tag: v2.6.0, file: mindspore/ccsrc/memory/mem_pool/mem_tracker.cc, symbol: Dump}
  cases:
    unset: {steps: &no-record [{job: at_exit(), returns: {files: [], statistics: false}}]}
    turned-off:
      env: {MS_ALLOC_CONF: "memory_tracker:false,simple_tracker:true", MS_DEV_RUNTIME_CONF: "memory_statistics:false"}
      steps: *no-record
    tracker:
      env: {MS_ALLOC_CONF: "enable_vmm:true,memory_tracker:true"}
      steps: [{job: at_exit(), returns: {files: [memory_block.csv, task.csv, tracker_graph.ir], statistics: false}}]
    another-folder:
      since: "2.7.0"
      env: {MS_ALLOC_CONF: "memory_tracker_path:a"}
      steps: [{job: at_exit(), returns: {files: [a/memory_block.csv, a/task.csv, a/tracker_graph.ir], statistics: false}}]
    simple:
      since: "2.7.0"
      env: {MS_ALLOC_CONF: "memory_tracker:true,simple_tracker:true"}
      steps: [{job: at_exit(), returns: {files: [memory_block.csv, task.csv], statistics: false}}]
    statistics:
      env: {MS_DEV_RUNTIME_CONF: "memory_statistics:true"}
      steps: [{job: at_exit(), returns: {files: [], statistics: true}}]

- id: jobs.threads-reach-the-pool
  statement: >-
    The pool of threads warns if those that dispatch and those that compute outnumber the cores. Once dispatch_threads_num
    or threads_num has been called, its number counts instead of inter_op_parallel_num or runtime_num_threads.
  since: "2.0.0rc1"
  level: exact
  source: {tag: v2.6.0, file: mindspore/ccsrc/common/runtime_conf/runtime_conf.cc, symbol: ComputeThreadNums}
  cases:
    few:
      steps:
        - &few {prepare: ['set_context(inter_op_parallel_num=1, runtime_num_threads=1)']}
        - &fits {job: printed(), returns: []}
    many-that-dispatch:
      steps:
        - &many-dispatch {prepare: ['set_context(inter_op_parallel_num=5000, runtime_num_threads=1)']}
        - &too-many {job: printed(), returns: [too_many_threads]}
    many-that-compute:
      steps: [&many-compute {prepare: ['set_context(inter_op_parallel_num=1, runtime_num_threads=5000)']}, *too-many]
    more-that-dispatch: {since: "2.5.0", steps: [call: runtime.dispatch_threads_num(5000), *few, *too-many]}
    fewer-that-dispatch: {since: "2.5.0", steps: [call: runtime.dispatch_threads_num(1), *many-dispatch, *fits]}
    kernel-groups-do-not-count:
      since: "2.6.0"
      steps: [call: runtime.dispatch_threads_num(5000), call: 'runtime.set_kernel_launch_group(1, 1)', *few, *too-many]
    more-that-compute: {since: "2.5.0", steps: [call: device_context.cpu.op_tuning.threads_num(5000), *few, *too-many]}
    fewer-that-compute: {since: "2.5.0", steps: [call: device_context.cpu.op_tuning.threads_num(1), *many-compute, *fits]}

- id: jobs.affinity-binds-modules
  statement: >-
    set_cpu_affinity binds the process to the listed cores. With module_to_cpu_dict it binds each module to the cores at
    its indices in that list, and drops an index beyond the list.
  since: "2.7.0"
  source: &binding {build: "2.7.2", file: mindspore/runtime/thread_bind_core.py, symbol: _assign_cpu_to_module}
  hooks: [binds-cores]
  cases:
    turned-off:
      steps:
        - {call: 'runtime.set_cpu_affinity(False, ["1-1"])', warns: any}
        - &unbound {job: bound_cores("main"), returns: null}
    the-process:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, ["1-1"])', warns: any}
        - &second-core {job: bound_cores("main"), returns: [1]}
    by-index:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, ["1-1", "0-0"], {"main": [0, 7]})', warns: any}
        - *second-core
    the-data-pipeline:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, ["0-1"], {"minddata": [1]})', warns: any}
        - *unbound
        - {job: bound_cores("minddata"), returns: [1]}

- id: jobs.no-modules-bind-nothing
  statement: With an empty module_to_cpu_dict nothing is bound.
  since: "2.7.0"
  source: *binding
  erratum: {kind: docs, documented: "An empty dict is as good as None, which binds the process."}
  hooks: [binds-cores]
  cases:
    empty:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, ["1-1"], {})', warns: any}
        - {<<: *unbound, documented: {returns: [1]}}

- id: jobs.pipeline-gets-a-process
  statement: With MS_INDEPENDENT_DATASET=True a data pipeline runs in a process of its own.
  since: "2.3.0"
  source: &tree {tag: v2.6.0, file: mindspore/ccsrc/minddata/dataset/engine/tree_adapter.cc, symbol: TreeAdapter}
  cases:
    off-and-on:
      steps:
        - &here {job: pipeline_has_its_own_process(), returns: false}
        - {<<: *here, setenv: {MS_INDEPENDENT_DATASET: "False"}}
        - {job: pipeline_has_its_own_process(), setenv: {MS_INDEPENDENT_DATASET: "True"}, returns: true}

- id: jobs.pipeline-is-optimized
  statement: With OPTIMIZE=true a data pipeline fuses the decoding of an image with its cropping.
  source: *tree
  cases:
    off-and-on:
      steps:
        - {job: fuses_decoding(), setenv: {OPTIMIZE: "false"}, returns: false}
        - {job: fuses_decoding(), setenv: {OPTIMIZE: "true"}, returns: true}
        - {job: fuses_decoding(), setenv: {OPTIMIZE: null}, returns: false}

- id: jobs.records-are-sharded-by-block
  statement: A shard of a MindRecord file takes every nth row, or a block of rows with MS_DEV_MINDRECORD_SHARD_BY_BLOCK=True.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/ccsrc/minddata/mindrecord/meta/shard_sample.cc, symbol: ComputeDistributed}
  cases:
    off-and-on:
      steps:
        - &sliced {job: first_shard(), returns: [0, 2]}
        - {job: first_shard(), setenv: {MS_DEV_MINDRECORD_SHARD_BY_BLOCK: "True"}, returns: [0, 1]}
        - {<<: *sliced, setenv: {MS_DEV_MINDRECORD_SHARD_BY_BLOCK: "False"}}

- id: jobs.checkpoints-go-through-aiturbo
  statement: With AITURBO=1, saving a checkpoint needs the package aiturbo.
  since: "2.3.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/train/serialization.py, symbol: save_checkpoint}
  cases:
    off-and-on:
      steps:
        - job: save_checkpoint()
        - {job: save_checkpoint(), setenv: {AITURBO: "true"}}
        - {job: save_checkpoint(), setenv: {AITURBO: "1"}, raises: ModuleNotFoundError}

- id: jobs.training-ends-on-request
  statement: The callback OnRequestExit heeds a request in its file only with MS_ENABLE_GRACEFUL_EXIT=1.
  since: "2.4.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/train/callback/_on_request_exit.py, symbol: OnRequestExit}
  cases:
    off-and-on:
      steps:
        - {job: exits_on_request(), returns: false}
        - {job: exits_on_request(), setenv: {MS_ENABLE_GRACEFUL_EXIT: "true"}, returns: false}
        - {job: exits_on_request(), setenv: {MS_ENABLE_GRACEFUL_EXIT: "1"}, returns: true}

- id: jobs.fault-tolerance-is-switched-on
  statement: The optimizer's wrapper for fault tolerance needs TTP:1, UCE:1 or, from 2.6 on, ARF:1 in MS_ENABLE_TFT.
  since: "2.4.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/nn/optim/tft_wrapper.py, symbol: OptTFTWrapper}
  cases:
    each-feature:
      steps:
        - &intolerant {job: tolerates_faults(), returns: false}
        - {<<: *intolerant, setenv: {MS_ENABLE_TFT: "{TTP:0,UCE:0}"}}
        - &tolerant {job: tolerates_faults(), setenv: {MS_ENABLE_TFT: "{TTP:1}"}, returns: true}
        - {<<: *tolerant, setenv: {MS_ENABLE_TFT: "{TTP:0,UCE:1}"}}
        - {<<: *tolerant, setenv: {MS_ENABLE_TFT: "{ARF:1}"}, since: "2.6.0"}

- id: jobs.ranks-come-from-the-variables
  statement: From 2.6 on, get_rank and get_group_size give RANK_ID and RANK_SIZE until communication starts, however large.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/communication/_comm_helper.py, symbol: _get_rank_helper}
  erratum: {kind: docs, documented: "RANK_ID is at most 7, and RANK_SIZE at most 8."}
  cases:
    in-turn:
      steps:
        - {job: rank_and_size(), returns: [0, 1]}
        - {job: rank_and_size(), setenv: {RANK_ID: "3", RANK_SIZE: "8"}, returns: [3, 8]}
        - {job: rank_and_size(), setenv: {RANK_ID: "63", RANK_SIZE: "64"}, returns: [63, 64], level: exact}
        - {job: rank_and_size(), setenv: {RANK_ID: x}, raises: ValueError}

- id: jobs.gradients-are-reduced
  statement: >-
    In the modes data_parallel and hybrid_parallel a training step sums the gradients of device_num devices, or takes
    their mean with gradients_mean. In the mode stand_alone it does neither.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/nn/wrap/cell_wrapper.py, symbol: TrainOneStepCell}
  cases:
    by-mode:
      steps:
        - prepare: [set_context(mode=0), set_auto_parallel_context(device_num=2)]
        - {job: gradient_reduction(), returns: null}
        - prepare: [set_auto_parallel_context(parallel_mode="data_parallel")]
        - {job: gradient_reduction(), returns: {mean: false, devices: 2}}
        - prepare: ['set_auto_parallel_context(parallel_mode="hybrid_parallel", gradients_mean=True)']
        - {job: gradient_reduction(), returns: {mean: true, devices: 2}}

- id: jobs.optimizer-is-sharded-in-some-modes
  statement: With enable_parallel_optimizer, making an optimizer in the mode stand_alone raises RuntimeError.
  source: {tag: v2.6.0, file: mindspore/python/mindspore/nn/optim/optimizer.py, symbol: _use_parallel_optimizer}
  cases:
    stand-alone:
      steps:
        - prepare: [set_auto_parallel_context(enable_parallel_optimizer=True)]
        - {job: gradient_reduction(), raises: RuntimeError}

- id: jobs.cpu-cannot-shard
  statement: In graph mode, compiling raises RuntimeError on the CPU in the modes semi_auto_parallel and auto_parallel.
  level: exact
  source: {tag: v2.6.0, file: mindspore/ccsrc/frontend/parallel/step_parallel_utils.cc, symbol: GetCommInfo}
  cases:
    semi-auto:
      steps:
        - prepare: [set_context(mode=0), set_auto_parallel_context(parallel_mode="semi_auto_parallel")]
        - {job: add(), raises: RuntimeError}
    auto:
      steps:
        - prepare: [set_context(mode=0), set_auto_parallel_context(parallel_mode="auto_parallel")]
        - {job: add(), raises: RuntimeError}

- id: jobs.full-batch-needs-sharding
  statement: In graph mode, running a cell with full_batch raises RuntimeError in a parallel mode that shards nothing.
  source: {tag: v2.6.0, file: mindspore/python/mindspore/parallel/_utils.py, symbol: _check_full_batch}
  level: exact
  cases:
    stand-alone:
      steps:
        - prepare: [set_context(mode=0), set_auto_parallel_context(full_batch=True)]
        - {job: add("cell"), raises: RuntimeError}

- id: jobs.indices-split-the-gradients
  statement: >-
    In the mode data_parallel each fusion index ends a group of gradients that are reduced together, whichever key
    gives it. Without indices no such groups are made.
  since: "2.6.0"
  source: {build: "2.7.2", file: mindspore/nn/wrap/grad_reducer.py, symbol: DistributedGradReducer}
  cases:
    by-the-list:
      steps:
        - prepare: ['set_auto_parallel_context(parallel_mode="data_parallel", device_num=2)']
        - {job: fused_gradients(), returns: []}
        - prepare: ['set_auto_parallel_context(all_reduce_fusion_config=[1, 3])']
        - {job: fused_gradients(), returns: [2, 2]}
    by-comm-fusion:
      steps:
        - prepare:
            - set_auto_parallel_context(parallel_mode="data_parallel", device_num=2)
            - 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "index", "config": [2, 3]}})'
        - {job: fused_gradients(), returns: [3, 1]}

- id: jobs.data-parallel-shards-few-optimizers
  statement: >-
    With enable_parallel_optimizer in the mode data_parallel, Lamb and AdamWeightDecay shard themselves on Ascend.
    Making SGD there raises RuntimeError, and so does making any optimizer on another target. The automatic modes
    refuse none.
  source: {build: "2.7.2", file: mindspore/nn/optim/optimizer.py, symbol: _use_parallel_optimizer}
  cases:
    cpu:
      steps:
        - prepare: ['set_auto_parallel_context(parallel_mode="data_parallel", device_num=2)']
        - {job: optimizer_is_sharded("Lamb"), returns: false}
        - prepare: [set_auto_parallel_context(enable_parallel_optimizer=True)]
        - {job: optimizer_is_sharded("Lamb"), raises: RuntimeError}
    ascend:
      target: Ascend
      steps:
        - prepare:
            - set_auto_parallel_context(parallel_mode="data_parallel", device_num=2, global_rank=0)
            - set_auto_parallel_context(enable_parallel_optimizer=True)
        - {job: optimizer_is_sharded("Lamb"), returns: true}
        - {job: optimizer_is_sharded("AdamWeightDecay"), returns: true}
        - {job: optimizer_is_sharded("SGD"), raises: RuntimeError}
    automatic-modes-on-ascend:
      target: Ascend
      steps: &any-optimizer
        - prepare:
            - set_context(mode=0)
            - set_auto_parallel_context(parallel_mode="semi_auto_parallel", device_num=2, enable_parallel_optimizer=True)
        - {job: optimizer_is_sharded("SGD")}
        - prepare: [set_auto_parallel_context(parallel_mode="auto_parallel")]
        - {job: optimizer_is_sharded("SGD")}
    automatic-modes-on-the-gpu:
      target: GPU
      steps: *any-optimizer

- id: jobs.data-parallel-shards-adafactor
  statement: With enable_parallel_optimizer in the mode data_parallel, AdaFactor shards itself on Ascend too.
  source: {build: "2.7.2", file: mindspore/nn/optim/adafactor.py, symbol: AdaFactor}
  erratum: {kind: docs, documented: That mode takes no optimizer but Lamb and AdamWeightDecay.}
  target: Ascend
  cases:
    ascend:
      steps:
        - prepare:
            - set_auto_parallel_context(parallel_mode="data_parallel", device_num=2, global_rank=0)
            - set_auto_parallel_context(enable_parallel_optimizer=True)
        - {job: optimizer_is_sharded("AdaFactor"), returns: true, documented: {raises: RuntimeError}}

- id: jobs.mode-comes-before-initializers
  statement: >-
    Up to 2.5, filling a parameter from its initializer raises RuntimeError if an automatic mode has been entered
    since the parameter was made.
  before: "2.6.0"
  source: {tag: v2.5.0, file: mindspore/python/mindspore/common/parameter.py, symbol: init_data}
  cases:
    changed-late:
      steps:
        - prepare: [set_context(mode=0)]
        - {job: change_mode_after_initializer("data_parallel")}
        - {job: change_mode_after_initializer("semi_auto_parallel"), raises: RuntimeError}

- id: jobs.affinity-chooses-the-cores
  statement: Without a list of cores, or with an empty one, a lone process gets those of the machine, and the modules' indices count in them.
  since: "2.7.0"
  source: {build: "2.7.2", file: mindspore/runtime/thread_bind_core.py, symbol: _get_cpu_affinity_strategy}
  hooks: [binds-cores]
  cases:
    left-out:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, module_to_cpu_dict={"main": [1]})', warns: any}
        - {job: bound_cores("main"), returns: [1]}
    empty:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, [], {"main": [0]})', warns: any}
        - {job: bound_cores("main"), returns: [0]}
    only-the-switch:
      steps:
        - {call: runtime.set_cpu_affinity(True), warns: any}
        - {job: bound_cores("main"), returns: null}

- id: jobs.affinity-knows-its-modules
  statement: The module pynative is the thread that takes eager operators. A name that is no module binds nothing.
  since: "2.7.0"
  source: {build: "2.7.2", file: mindspore/runtime/thread_bind_core.py, symbol: _assign_cpu_to_module}
  hooks: [binds-cores]
  cases:
    eager-operators:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, ["0-1"], {"pynative": [1], "runtime": [0], "other": [0]})', warns: any}
        - {job: bound_cores("main"), returns: null}
        - {job: bound_cores("pynative"), returns: [1]}

- id: jobs.affinity-binds-by-device
  statement: In 2.6 set_cpu_affinity binds the process within the cores that are listed for its device.
  since: "2.6.0"
  before: "2.7.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/runtime/thread_bind_core.py, symbol: _customize_generate_policy}
  hooks: [binds-cores]
  cases:
    turned-on:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, {"device0": ["1-1", "1-1", "1-1", "1-1", "1-1", "1-1", "1-1"]})', warns: any}
        - {job: bound_cores("main"), returns: [1]}
    turned-off:
      steps:
        - call: 'runtime.set_cpu_affinity(False, {"device0": ["1-1", "1-1", "1-1", "1-1", "1-1", "1-1", "1-1"]})'
        - {job: bound_cores("main"), returns: null}

- id: jobs.affinity-follows-the-file
  statement: The cores that bind_file gives the modules of the current device are bound, whatever the other arguments say.
  since: "2.9.0"
  source: {build: "2.10.0", file: mindspore/runtime/thread_bind_core.py, symbol: _extract_affinity_from_bind_file}
  hooks: [binds-cores]
  files:
    bind.json: >-
      {"bind_config": {"bind_cpu_mode": "cpu", "bind_memory_mode": "numa", "actor_thread_fix_bind": true},
      "bind_cpu": {"scheduler": {"main": "0-1"}, "device0": {"main": "1-1", "minddata": "0-0"}, "device1": {"main": "0-0"}},
      "bind_memory": {"device0": 0, "device1": 1, "scheduler": 2}}
  cases:
    alone:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, bind_file="<cwd>/bind.json")', warns: any}
        - {job: bound_cores("main"), returns: [1]}
        - {job: bound_cores("minddata"), returns: [0]}
    beside-the-lists:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, ["0-0"], {"main": [0]}, "bind.json")', warns: any}
        - {job: bound_cores("main"), returns: [1]}
    another-device:
      steps:
        - call: set_context(device_id=1)
        - {call: 'runtime.set_cpu_affinity(True, bind_file="bind.json")', warns: any}
        - {job: bound_cores("main"), returns: [0]}

- id: jobs.affinity-needs-cat
  statement: Up to 2.8 set_cpu_affinity lists the machine's cores with the command cat, and binds nothing if that cannot be run.
  since: "2.6.0"
  before: "2.9.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/runtime/thread_bind_core.py, symbol: _get_cpu_available}
  hooks: [binds-cores]
  cases:
    empty-path:
      steps:
        - call: 'runtime.set_cpu_affinity(True, {"device0": ["1-1", "1-1", "1-1", "1-1", "1-1", "1-1", "1-1"]})'
          before: "2.7.0"
          setenv: {PATH: ""}
          warns: any
        - {call: 'runtime.set_cpu_affinity(True, ["1-1"])', since: "2.7.0", setenv: {PATH: ""}, warns: any}
        - {job: bound_cores("main"), returns: null}

- id: jobs.affinity-does-without-cat
  statement: From 2.9 on set_cpu_affinity reads the machine's cores itself, and binds even if cat cannot be run.
  since: "2.9.0"
  source: {build: "2.10.0", file: mindspore/runtime/thread_bind_core.py, symbol: _get_available_cpus}
  erratum: {kind: docs, documented: "It runs cat, and binds nothing if that fails."}
  hooks: [binds-cores]
  cases:
    empty-path:
      steps:
        - {call: 'runtime.set_cpu_affinity(True, ["1-1"])', setenv: {PATH: ""}, warns: any}
        - {job: bound_cores("main"), returns: [1], documented: {returns: null}}

- id: jobs.pool-comes-in-gigabytes-on-the-cpu
  statement: On the CPU a full pool grows by 1 GB, whatever increase_size is. Without set_memory it also starts with 1 GB.
  since: "2.6.0"
  level: exact
  source: {tag: v2.6.0, file: mindspore/ccsrc/plugin/res_manager/cpu/cpu_mem_manager/cpu_memory_pool.cc, symbol: GetInstance}
  erratum: {kind: docs, documented: "The pool grows by increase_size, on the CPU too. Both sizes are 2 GB by default."}
  cases:
    given: {steps: [call: 'runtime.set_memory("0.002GB", "0.25GB")', {job: pool_gigabytes(16), returns: 1.0}]}
    left-out: {steps: [call: runtime.set_memory("0.002GB"), {job: pool_gigabytes(16), returns: 1.0}]}
    no-call: {steps: [{job: pool_gigabytes(16), returns: 1.0}]}

- id: jobs.pipeline-uses-numa
  statement: With DATASET_ENABLE_NUMA=True a data pipeline uses NUMA on a GPU, and on Ascend as one of several ranks.
  source: &numa {tag: v2.4.0, file: mindspore/python/mindspore/dataset/core/config.py, symbol: _init_device_info}
  cases:
    on-a-gpu:
      target: GPU
      steps:
        - &no-numa {job: pipeline_uses_numa(), returns: false}
        - {<<: *no-numa, setenv: {DATASET_ENABLE_NUMA: "False"}}
        - {job: pipeline_uses_numa(), setenv: {DATASET_ENABLE_NUMA: "True"}, returns: true}
    on-ascend:
      target: Ascend
      env: {DATASET_ENABLE_NUMA: "True", RANK_ID: "0"}
      steps:
        - {<<: *no-numa, setenv: {RANK_SIZE: "1"}, level: exact}
        - {job: pipeline_uses_numa(), setenv: {RANK_SIZE: "2"}, returns: true}

- id: jobs.numa-is-not-for-the-cpu
  statement: On the CPU, DATASET_ENABLE_NUMA=True leaves NUMA off.
  source: *numa
  erratum: {kind: docs, documented: "True turns NUMA on, and no target is excepted."}
  cases:
    set:
      env: {DATASET_ENABLE_NUMA: "True"}
      steps: [{<<: *no-numa, documented: {returns: true}}]

- id: jobs.blocks-are-only-for-shards
  statement: MS_DEV_MINDRECORD_SHARD_BY_BLOCK does not change which rows a sampler of indices takes.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/ccsrc/minddata/mindrecord/meta/shard_sample.cc, symbol: ComputeDistributed}
  cases:
    a-subset:
      env: {MS_DEV_MINDRECORD_SHARD_BY_BLOCK: "True"}
      steps: [{job: first_shard(by_indices=True), returns: [0, 2]}]

- id: jobs.runtime-works-as-a-pipeline
  statement: >-
    The runtime works as a pipeline, and warns if one thread leaves no room for that. With pipeline:false in
    MS_DEV_RUNTIME_CONF it does neither.
  since: "2.7.0"
  level: exact
  source: {build: "2.7.2", file: mindspore/lib/libmindspore_ms_backend.so}
  cases:
    default: {steps: &pipelined [{job: wants_a_pipeline(), returns: true}]}
    turned-on: {env: {MS_DEV_RUNTIME_CONF: "pipeline:true"}, steps: *pipelined}
    turned-off:
      env: {MS_DEV_RUNTIME_CONF: "inline:false,pipeline:false"}
      steps: [{job: wants_a_pipeline(), returns: false}]

- id: jobs.own-process-rules-features-out
  statement: With MS_INDEPENDENT_DATASET=True, asking for autotuning, offloading, a cache or a callback raises RuntimeError.
  since: "2.4.0"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/dataset/core/validator_helpers.py, symbol: check_independent_mode}
  cases:
    turned-on:
      env: {MS_INDEPENDENT_DATASET: "True"}
      steps:
        - {job: pipeline_with("autotune"), raises: RuntimeError}
        - {job: pipeline_with("offload"), raises: RuntimeError}
        - {job: pipeline_with("cache"), raises: RuntimeError}
        - {job: pipeline_with("callback"), raises: RuntimeError}
    turned-off:
      env: {MS_INDEPENDENT_DATASET: "False"}
      steps:
        - job: pipeline_with("autotune")
        - job: pipeline_with("offload")
        - job: pipeline_with("cache")
        - job: pipeline_with("callback")

- id: jobs.numa-is-turned-on-by-1
  statement: The runtime binds itself to a NUMA node if MS_ENABLE_NUMA is 1. True does not do that.
  since: "2.5.0"
  source: {tag: v2.6.0, file: mindspore/ccsrc/runtime/graph_scheduler/graph_scheduler.cc, symbol: BindNumaNode}
  erratum: {kind: docs, documented: The value that turns NUMA on everywhere is True.}
  env: {MS_SUBMODULE_LOG_v: "{RUNTIME_FRAMEWORK:1}"}
  cases:
    unset: {steps: [&plain-import {import: true, effects: any}, {job: binds_a_numa_node(), returns: false}]}
    one: {level: exact, env: {MS_ENABLE_NUMA: "1"}, steps: [*plain-import, {job: binds_a_numa_node(), returns: true}]}
    the-word:
      env: {MS_ENABLE_NUMA: "True"}
      steps: [*plain-import, {job: binds_a_numa_node(), returns: false, documented: {returns: true}}]

- id: jobs.fault-tolerance-refuses-the-cpu
  statement: On the CPU the optimizer's wrapper for fault tolerance raises ValueError, even with its switch on.
  since: "2.4.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/nn/optim/tft_wrapper.py, symbol: OptTFTWrapper}
  cases:
    graph-mode:
      steps:
        - prepare: [set_context(mode=0)]
        - {job: tolerates_faults(), setenv: {MS_ENABLE_TFT: "{TTP:1,UCE:1}"}, returns: true}
        - {job: wrap_optimizer(), raises: ValueError}

- id: jobs.simulation-stops-before-the-kernels
  statement: At MS_SIMULATION_LEVEL 0 a graph gets no kernels, and calling it raises an error on the CPU.
  since: "2.5.0"
  level: exact
  source: {tag: v2.6.0, file: mindspore/core/include/utils/ms_utils.h, symbol: IsCompileSimulation}
  cases:
    level-0: {env: {MS_SIMULATION_LEVEL: "0"}, steps: [{job: add(), raises: [RuntimeError, AttributeError]}]}

- id: jobs.checksums-are-switched-on
  statement: The checksums that detect silent corruption of data start only with MS_SDC_DETECT_ENABLE=1.
  since: "2.7.1"
  source: {build: "2.7.2", file: mindspore/tools/sdc_detect.py, symbol: sdc_detect_start}
  cases:
    unset: {steps: &unchecked [{job: starts_checksums(), returns: false}]}
    zero: {env: {MS_SDC_DETECT_ENABLE: "0"}, steps: *unchecked}
    one: {env: {MS_SDC_DETECT_ENABLE: "1"}, steps: [{job: starts_checksums(), returns: true}]}

- id: jobs.signatures-have-their-defaults
  statement: Where no getter shows what a left-out argument means, the function's signature has the documented default.
  since: "2.5.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/parallel/checkpoint_transform.py, symbol: set_op_strategy_config}
  cases:
    set_op_strategy_config:
      steps: [{job: defaults_of("parallel.set_op_strategy_config"), returns: {mode: SAVE, path: ""}}]
    set_memory:
      steps: [{job: 'defaults_of("runtime.set_memory")["max_size"]', returns: 1024GB}]
    hsdp:
      since: "2.6.0"
      steps:
        - job: defaults_of("parallel.auto_parallel.AutoParallel.hsdp")
          returns: {shard_size: -1, threshold: 64, optimizer_level: level1}
    aclnn_cache:
      since: "2.7.0"
      steps:
        - job: defaults_of("device_context.ascend.op_tuning.aclnn_cache")
          returns: {enable_global_cache: false, cache_queue_length: 10000}

- id: jobs.automatic-modes-take-any-optimizer
  statement: With enable_parallel_optimizer in the two automatic modes, no optimizer is refused, and none shards itself.
  source: {build: "2.7.2", file: mindspore/nn/optim/optimizer.py, symbol: _use_parallel_optimizer}
  cases:
    ascend:
      target: Ascend
      steps: &four-optimizers
        - prepare:
            - set_context(mode=0)
            - set_auto_parallel_context(parallel_mode="semi_auto_parallel", device_num=2, enable_parallel_optimizer=True)
        - {job: optimizer_is_sharded("SGD"), returns: false}
        - {job: optimizer_is_sharded("Adam"), returns: false}
        - {job: optimizer_is_sharded("Lamb"), returns: false}
        - {job: optimizer_is_sharded("AdamWeightDecay"), returns: false}
        - prepare: [set_auto_parallel_context(parallel_mode="auto_parallel")]
        - {job: optimizer_is_sharded("SGD"), returns: false}
        - {job: optimizer_is_sharded("Adam"), returns: false}
        - {job: optimizer_is_sharded("Lamb"), returns: false}
        - {job: optimizer_is_sharded("AdamWeightDecay"), returns: false}
    gpu:
      target: GPU
      steps: *four-optimizers

- id: jobs.affinity-picks-its-device
  statement: In 2.6 set_cpu_affinity takes the cores of several devices, and binds within those of the current one.
  since: "2.6.0"
  before: "2.7.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/runtime/thread_bind_core.py, symbol: _customize_generate_policy}
  hooks: [binds-cores]
  cases:
    two-devices:
      steps:
        - call: >-
            runtime.set_cpu_affinity(True, {"device0": ["1-1", "1-1", "1-1", "1-1", "1-1", "1-1", "1-1"],
            "device1": ["0-1", "0-1", "0-1", "0-1"]})
          warns: any
        - {job: bound_cores("main"), returns: [1]}

- id: edges.later-variables-do-not-change-a-run
  statement: A variable or option that only later releases read has no bearing on operators, data pipelines and training.
  level: exact
  source: {tag: v2.6.0, file: mindspore/ccsrc/runtime}
  cases:
    skipping:
      before: "2.0.0rc1"
      env: {MS_KERNEL_LAUNCH_SKIP: AssignSub}
      steps: [{job: kernels_run(), returns: [AssignAdd, AssignSub]}]
    simulation: {before: "2.2.14", env: {MS_SIMULATION_LEVEL: "1"}, steps: *result}
    own-process: {before: "2.3.0", env: {MS_INDEPENDENT_DATASET: "True"}, steps: [*here]}
    aiturbo: {before: "2.3.0", env: {AITURBO: "1"}, steps: [job: save_checkpoint()]}
    features-of-a-pipeline: {before: "2.4.0", env: {MS_INDEPENDENT_DATASET: "True"}, steps: [job: pipeline_with("autotune")]}
    restarts: {since: "2.4.0", before: "2.6.0", env: {MS_ENABLE_TFT: "{ARF:1}"}, steps: [*intolerant]}
    blocking:
      since: "2.0.0rc1"
      before: "2.7.0"
      env: {MS_DEV_LAUNCH_BLOCKING: "1", MS_DEV_HOST_BLOCKING_RUN: "1"}
      steps: [*import, *later]
    pipelined-runtime:
      since: "2.5.0"
      before: "2.7.0"
      env: {MS_DEV_RUNTIME_CONF: "pipeline:true"}
      steps: &no-pipeline [{job: wants_a_pipeline(), returns: false}]
    options-of-the-tracker:
      since: "2.5.0"
      before: "2.7.0"
      env: {MS_ALLOC_CONF: "memory_tracker:true,simple_tracker:true,memory_tracker_path:a"}
      steps: [{job: 'at_exit()["files"]', returns: [memory_block.csv, task.csv, tracker_graph.ir]}]

- id: edges.simulation-came-with-2.2.14
  statement: From 2.2.14 on MS_SIMULATION_LEVEL=1 skips every kernel. An empty MS_KERNEL_LAUNCH_SKIP does not prevent that.
  since: "2.2.14"
  before: "2.5.0"
  level: exact
  source: {<<: *skip, tag: v2.2.14}
  cases:
    level-1: {env: {MS_SIMULATION_LEVEL: "1", MS_KERNEL_LAUNCH_SKIP: ""}, steps: *no-result}

- id: edges.tracker-saves-no-graph
  statement: In 2.4.10 the record of a process's memory has no graph.
  since: "2.4.10"
  before: "2.5.0"
  level: exact
  source: {tag: v2.4.10, file: mindspore/ccsrc/backend/common/mem_reuse/mem_tracker.cc, symbol: Dump}
  cases:
    tracker:
      env: {MS_ALLOC_CONF: "memory_tracker:true"}
      steps: [{job: 'at_exit()["files"]', returns: [memory_block.csv, task.csv]}]

- id: edges.spellings-of-switches-of-a-run
  statement: MS_INDEPENDENT_DATASET takes true too, and the option pipeline False. Other words for yes leave a switch off.
  since: "2.6.0"
  level: exact
  source: *tree
  cases:
    own-process:
      steps:
        - {<<: *here, setenv: {MS_INDEPENDENT_DATASET: "yes"}}
        - {job: pipeline_with("autotune"), setenv: {MS_INDEPENDENT_DATASET: "true"}, raises: RuntimeError}
    blocks: {env: {MS_DEV_MINDRECORD_SHARD_BY_BLOCK: "yes"}, steps: [*sliced]}
    decoding: {env: {OPTIMIZE: "yes"}, steps: [{job: fuses_decoding(), returns: false}]}
    numa: {target: GPU, env: {DATASET_ENABLE_NUMA: "true"}, steps: [*no-numa]}
    pipelined-runtime: {since: "2.7.0", env: {MS_DEV_RUNTIME_CONF: "pipeline:False"}, steps: *no-pipeline}
    checksums: {since: "2.7.1", env: {MS_SDC_DETECT_ENABLE: "true"}, steps: *unchecked}

- id: edges.numa-has-two-variables
  statement: >-
    MS_ENABLE_NUMA and DATASET_ENABLE_NUMA stand in for each other. The number of ranks counts only on Ascend, and only
    beside a RANK_ID.
  since: "2.5.0"
  level: exact
  source: {<<: *numa, tag: v2.5.0}
  cases:
    for-a-pipeline: {target: GPU, env: {MS_ENABLE_NUMA: "True"}, steps: [{job: pipeline_uses_numa(), returns: true}]}
    for-the-runtime:
      env: {DATASET_ENABLE_NUMA: "1", MS_SUBMODULE_LOG_v: "{RUNTIME_FRAMEWORK:1}"}
      steps: [*import, {job: binds_a_numa_node(), returns: true}]
    ranks-on-the-cpu: {env: {DATASET_ENABLE_NUMA: "True", RANK_SIZE: "2", RANK_ID: "0"}, steps: [*no-numa]}
    no-rank-on-ascend: {target: Ascend, env: {DATASET_ENABLE_NUMA: "True", RANK_SIZE: "2"}, steps: [*no-numa]}

- id: edges.graph-mode-blocks
  statement: In graph mode an operator's error comes at its call.
  since: "2.5.0"
  level: exact
  source: {tag: v2.6.0, file: mindspore/ccsrc/runtime/pynative/op_executor.cc, symbol: NeedSync}
  cases:
    one-operator: {steps: [{prepare: [set_context(mode=0)]}, *at-once]}

- id: edges.pool-grows-only-when-it-is-full
  statement: A result that fits into the pool leaves it at its first size.
  since: "2.5.0"
  level: exact
  source: *pool
  cases:
    a-small-result: {steps: [call: runtime.set_memory("0.25GB"), {job: pool_gigabytes(16), returns: 0.25}]}

- id: edges.records-were-sharded-by-block
  statement: In 2.5 a shard of a MindRecord file is always a block of rows.
  since: "2.5.0"
  before: "2.6.0"
  level: exact
  source: {tag: v2.5.0, file: mindspore/ccsrc/minddata/mindrecord/meta/shard_sample.cc, symbol: Execute}
  cases:
    unset: {steps: [{job: first_shard(), returns: [0, 1]}]}

- id: edges.ranks-need-communication
  statement: Up to 2.5 get_rank raises RuntimeError until communication has started, whatever RANK_ID says.
  before: "2.6.0"
  level: exact
  source: {tag: v1.10.1, file: mindspore/python/mindspore/communication/_comm_helper.py, symbol: check_parameter_available}
  cases:
    beside-the-variables: {env: {RANK_ID: "3", RANK_SIZE: "8"}, steps: [{job: rank_and_size(), raises: RuntimeError}]}

- id: edges.parallel-checks-of-a-jit-function
  statement: A jit function cannot be sharded on the CPU in PyNative mode either. full_batch is not checked for one.
  since: "2.5.0"
  level: exact
  source: {tag: v2.6.0, file: mindspore/python/mindspore/parallel/_utils.py, symbol: _check_full_batch}
  cases:
    pynative:
      steps:
        - prepare: [set_context(mode=1), set_auto_parallel_context(parallel_mode="auto_parallel")]
        - {job: add(), raises: RuntimeError}
    full-batch:
      steps:
        - prepare: [set_context(mode=0), set_auto_parallel_context(full_batch=True)]
        - {job: add(), returns: true}

- id: edges.only-data-parallel-shards-an-optimizer
  statement: With enable_parallel_optimizer, the modes stand_alone and hybrid_parallel refuse Lamb on Ascend too.
  level: exact
  source: {build: "2.7.2", file: mindspore/nn/optim/optimizer.py, symbol: _use_parallel_optimizer}
  target: Ascend
  cases:
    both-modes:
      steps:
        - prepare: [set_context(mode=0), set_auto_parallel_context(enable_parallel_optimizer=True)]
        - &refused-lamb {job: optimizer_is_sharded("Lamb"), raises: RuntimeError}
        - prepare: [set_auto_parallel_context(parallel_mode="hybrid_parallel")]
        - *refused-lamb

- id: edges.initializers-and-a-change-of-mode
  statement: Up to 2.5 leaving an automatic mode spoils a parameter's initializer as entering one does. From 2.6 on neither does.
  level: exact
  source: {tag: v2.6.0, file: mindspore/python/mindspore/common/parameter.py, symbol: init_data}
  cases:
    leaving:
      steps:
        - prepare: [set_context(mode=0), set_auto_parallel_context(parallel_mode="semi_auto_parallel")]
        - {job: change_mode_after_initializer("data_parallel"), before: "2.6.0", raises: RuntimeError}
        - {job: change_mode_after_initializer("data_parallel"), since: "2.6.0"}

- id: edges.index-beyond-the-gradients
  statement: A fusion index beyond the last gradient ends no group.
  since: "2.6.0"
  level: exact
  source: {build: "2.7.2", file: mindspore/nn/wrap/grad_reducer.py, symbol: DistributedGradReducer}
  cases:
    beyond:
      steps:
        - prepare: ['set_auto_parallel_context(parallel_mode="data_parallel", device_num=2, all_reduce_fusion_config=[1, 9])']
        - {job: fused_gradients(), returns: [2, 2]}

- id: edges.affinity-at-the-ends-of-its-lists
  statement: >-
    One core that the machine lacks is refused, but not in a range that runs backwards. An index just beyond the list is
    dropped. In 2.6 a device can have more than seven cores.
  since: "2.6.0"
  level: exact
  source: *binding
  hooks: [binds-cores]
  cases:
    one-core: {since: "2.7.0", steps: [{call: 'runtime.set_cpu_affinity(True, ["9000-9000"])', raises: RuntimeError}]}
    backwards:
      since: "2.7.0"
      before: "2.9.0"
      steps: [{call: 'runtime.set_cpu_affinity(True, ["1-1", "9001-9000"])', warns: any}, *second-core]
    just-beyond:
      since: "2.7.0"
      steps: [{call: 'runtime.set_cpu_affinity(True, ["1-1"], {"main": [0, 1]})', warns: any}, *second-core]
    eight-cores:
      before: "2.7.0"
      steps: [{call: 'runtime.set_cpu_affinity(True, {"device0": ["1-1", "0-1", "0-1", "0-1", "0-0"]})', warns: any}, *second-core]

- id: edges.bind-file-has-sections
  statement: A section of bind_file that is no object raises ValueError. With the mode none, or with cores that name no module, nothing is bound.
  since: "2.9.0"
  level: exact
  source: {build: "2.10.0", file: mindspore/runtime/thread_bind_core.py, symbol: _extract_affinity_from_bind_file}
  hooks: [binds-cores]
  cases:
    a-list:
      files: {bind.json: '{"bind_config": [1]}'}
      steps: [{call: 'runtime.set_cpu_affinity(True, bind_file="bind.json")', raises: ValueError}]
    no-binding:
      files: {bind.json: '{"bind_config": {"bind_cpu_mode": "none"}, "bind_cpu": {"device0": {"main": "1-1"}}}'}
      steps: [{call: 'runtime.set_cpu_affinity(True, bind_file="bind.json")', warns: any}, *unbound]
    cores-without-modules:
      files: {bind.json: '{"bind_config": {"bind_cpu_mode": "cpu"}, "bind_cpu": {"device0": "1-1"}}'}
      steps: [{call: 'runtime.set_cpu_affinity(True, bind_file="bind.json")', warns: any}, *unbound]

- id: edges.only-the-named-kernel-is-skipped
  statement: MS_KERNEL_LAUNCH_SKIP skips no kernel that comes before the one that it names.
  since: "2.0.0rc1"
  level: exact
  source: *skip
  cases:
    the-second: {env: {MS_KERNEL_LAUNCH_SKIP: AssignSub}, steps: [{job: kernels_run(), returns: [AssignAdd]}]}

- id: edges.threads-may-fill-the-cores
  statement: The pool of threads is silent while the two numbers add up to the cores at most. Each is cut to the cores first.
  since: "2.0.0rc1"
  level: exact
  source: {tag: v2.6.0, file: mindspore/ccsrc/common/runtime_conf/runtime_conf.cc, symbol: ComputeThreadNums}
  hooks: [pretends-cores]
  env: {PYTHON_CPU_COUNT: "6", HCCL_CONNECT_TIMEOUT: "600", OMP_NUM_THREADS: "1", PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION: python}
  cases:
    fewer: {steps: [import: true, prepare: ['set_context(inter_op_parallel_num=2, runtime_num_threads=3)'], *fits]}
    as-many: {steps: [import: true, prepare: ['set_context(inter_op_parallel_num=3, runtime_num_threads=3)'], *fits]}
    one-more: {steps: [import: true, prepare: ['set_context(inter_op_parallel_num=3, runtime_num_threads=4)'], *too-many]}
    twice-four: {steps: [import: true, prepare: ['set_context(inter_op_parallel_num=4, runtime_num_threads=4)'], *too-many]}
