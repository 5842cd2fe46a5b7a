# What the derived cases about second calls need to know. variants.schema.json explains the fields.

spellings:
  - id: Davinci
    rule: target.davinci-is-deprecated
    texts: {'set_context(device_target="Ascend"': 'set_context(device_target="Davinci"'}

  - id: auto_parallel_search_mode
    rule: search-mode.has-an-old-name
    texts:
      "_context(search_mode=": "_context(auto_parallel_search_mode="
      ", search_mode=": ", auto_parallel_search_mode="

  - id: enable_communication_fusion
    rule: speed-up.applies-in-file-order
    since: "2.6.0"
    texts:
      '"enable_task_opt":': '"enable_communication_fusion":'
      '"compute_communicate_fusion_level":': '"computation_communication_fusion_level":'

exceptions:
  - rule: device-context.target-is-checked-only-once
    cases:
      - device-context.target-is-checked-only-once/*-repeated
      - device-context.wrong-target-is-skipped/*-repeated

  - rule: device-context.aclnn-cache-is-set-once
    cases: [device-context.aclnn-cache-is-set-once/refused-values-repeated]

  - rule: offload.zero-means-what-is-free
    cases: [offload.zero-means-what-is-free/disk-is-measured-*-after-a-change]

  - rule: optimizer.level-follows-the-gradient-flag
    cases: ["*.optimizer_level/in-every-order-with-gradient_accumulation_shard"]

  - rule: backend.follows-the-target
    cases:
      - backend.follows-the-target/debug-runtime-follows-the-mode-among-other-calls
      - edges.a-bool-is-a-mode/false-selects-the-graph-engine-among-other-calls

  - rule: mempool.skipped-in-graph-mode
    cases: [mempool.skipped-in-graph-mode/order-in-the-call-matters-repeated]

  - rule: optimizer.warning-depends-on-the-order
    cases: [optimizer.warning-depends-on-the-order/optimizer-first-repeated]

  - rule: parallel-object.knows-what-was-set
    cases: [parallel-object.knows-what-was-set/*-after-other-values]

  - rule: pipeline.config-needs-both-keys
    cases: ["*.pipeline_scheduler/refusals-never-come-back"]

  - rule: ps.roles-accumulate
    cases: [ps.enabling-loads-the-role/*-after-a-change]

  - rule: ps.servers-do-not-take-ascend
    cases:
      - ps.servers-do-not-take-ascend/target-first-brings-its-notice-repeated
      - ps.servers-do-not-take-ascend/target-first-brings-its-notice-after-a-change
      - ps.servers-do-not-take-ascend/worker-after-a-change

  - rule: locks.set-once
    before: "1.10.1"
    cases:
      - calls.several-keys/all-apply-repeated
      - late.nothing-is-locked-in-1.10.0/device_id-repeated
      - locks.set-once/*-repeated
      - mempool.skipped-in-graph-mode/*-repeated
      - target.general-keys-apply-everywhere/*-repeated
      - target.skipped-keys-are-not-validated/bad-size-repeated
      - memory.smallest-block-needs-its-unit/without-the-b-repeated
      - memory.variable-size-refuses-decimals/three-and-a-half-repeated

  - rule: configs.bad-entry-keeps-earlier-ones
    before: "2.4.0"
    cases: [set_context.jit_config.infer_boost/refusals-never-come-back]

  - rule: fusion.kinds-share-one-mode
    before: "2.0.0rc1"
    cases: ["*.comm_fusion.allreduce.config/refusals-never-come-back"]

  - rule: optimizer.applies-in-a-fixed-order
    cases: ["*.parallel_optimizer_config/around-*"]

  - rule: offload.errors-keep-earlier-entries
    before: "2.1.0"
    cases: [set_offload_context.offload_config/around-*]

  - rule: affinity.lists-are-checked-first
    since: "2.7.0"
    before: "2.9.0"
    cases: [runtime.set_cpu_affinity.*/set-again-to-*]
