# pipeline_config.

- id: pipeline.config-sets-two-keys
  statement: >-
    Each pipeline_config replaces both the interleaving flag and the scheduler, which are read by their own names.
  level: exact
  since: "2.2.14"
  source: &set
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: set_pipeline_config
  cases:
    replaced:
      steps:
        - call: 'set_auto_parallel_context(pipeline_config={"pipeline_scheduler": "gpipe", "pipeline_interleave": True})'
        - {call: get_auto_parallel_context("pipeline_interleave"), returns: true}
        - {call: get_auto_parallel_context("pipeline_scheduler"), returns: gpipe}
        - call: 'set_auto_parallel_context(pipeline_config={"pipeline_scheduler": "1f1b", "pipeline_interleave": False})'
        - {call: get_auto_parallel_context("pipeline_interleave"), returns: false}
        - {call: get_auto_parallel_context("pipeline_scheduler"), returns: 1f1b}

- id: pipeline.config-needs-both-keys
  statement: A pipeline_config without its scheduler raises KeyError, after the interleaving flag has been stored.
  since: "2.2.14"
  source: *set
  erratum: {kind: bug, documented: Neither key is described as required.}
  cases:
    flag-alone:
      steps:
        - call: 'set_auto_parallel_context(pipeline_config={"pipeline_interleave": True})'
          raises: KeyError
          documented: {returns: null}
        - {call: get_auto_parallel_context("pipeline_interleave"), returns: true, level: exact}

- id: pipeline.flag-is-stored-first
  statement: >-
    Unknown keys are refused first. Then the interleaving flag is checked and stored, and then the scheduler,
    whatever the dict's order.
  level: exact
  since: "2.2.14"
  source: *set
  cases:
    unknown-key:
      steps:
        - call: 'set_auto_parallel_context(pipeline_config={"pipeline_interleave": True, "no_such_key": 1})'
          raises: ValueError
        - {call: get_auto_parallel_context("pipeline_interleave"), returns: false}
    bad-scheduler:
      steps:
        - call: 'set_auto_parallel_context(pipeline_config={"pipeline_scheduler": "no_such_value", "pipeline_interleave": True})'
          raises: ValueError
        - {call: get_auto_parallel_context("pipeline_interleave"), returns: true}
    bad-flag:
      steps:
        - call: 'set_auto_parallel_context(pipeline_config={"pipeline_scheduler": "gpipe", "pipeline_interleave": 1})'
          raises: TypeError
        - {call: get_auto_parallel_context("pipeline_scheduler"), returns: 1f1b}

- id: pipeline.auto-pipeline-takes-any-mode
  statement: auto_pipeline is stored under any parallel_mode and search_mode.
  since: "2.3.0"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: set_auto_pipeline}
  erratum: {kind: docs, documented: It needs auto_parallel and recursive_programming.}
  cases:
    as-documented:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(parallel_mode="auto_parallel", search_mode="recursive_programming")
        - call: set_auto_parallel_context(auto_pipeline=True)
    another-parallel-mode:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(parallel_mode="semi_auto_parallel", search_mode="recursive_programming")
        - {call: set_auto_parallel_context(auto_pipeline=True), documented: {raises: [ValueError, RuntimeError]}}
        - {call: get_auto_parallel_context("auto_pipeline"), returns: true, level: exact}
    another-search-mode:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(parallel_mode="auto_parallel", search_mode="sharding_propagation")
        - {call: set_auto_parallel_context(auto_pipeline=True), documented: {raises: [ValueError, RuntimeError]}}
        - {call: get_auto_parallel_context("auto_pipeline"), returns: true, level: exact}

- id: pipeline.seqsmartvpp-takes-odd-stages
  statement: The scheduler seqsmartvpp is stored beside an odd number of stages.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: set_pipeline_config}
  erratum: {kind: docs, documented: It needs an even number of stages.}
  cases:
    three-stages:
      steps:
        - call: set_auto_parallel_context(device_num=6, pipeline_stages=3)
        - call: 'set_auto_parallel_context(pipeline_config={"pipeline_interleave": True, "pipeline_scheduler": "seqsmartvpp"})'
          documented: {raises: [ValueError, RuntimeError]}
        - {call: get_auto_parallel_context("pipeline_scheduler"), returns: seqsmartvpp, level: exact}

- id: pipeline.stages-take-any-mode
  statement: Up to 2.0, pipeline_stages is stored under any parallel_mode, as it is later.
  before: "2.1.0"
  source: {tag: v1.10.0, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: set_pipeline_stages}
  erratum: {kind: docs, documented: It goes with semi_auto_parallel alone.}
  cases:
    data-parallel:
      steps:
        - call: set_auto_parallel_context(parallel_mode="data_parallel", device_num=2)
        - {call: set_auto_parallel_context(pipeline_stages=2), documented: {raises: [ValueError, RuntimeError]}}
        - {call: get_auto_parallel_context("pipeline_stages"), returns: 2, level: exact}

- id: pipeline.schedulers-need-interleaving
  statement: >-
    Without interleaving, any scheduler but 1f1b raises ValueError, or from 2.7 on TypeError. The flag is turned off
    all the same, and the earlier scheduler stays.
  level: exact
  since: "2.2.14"
  source: *set
  cases:
    after-gpipe:
      steps:
        - call: 'set_auto_parallel_context(pipeline_config={"pipeline_interleave": True, "pipeline_scheduler": "gpipe"})'
        - call: 'set_auto_parallel_context(pipeline_config={"pipeline_interleave": False, "pipeline_scheduler": "gpipe"})'
          raises: ValueError
          before: "2.7.0"
        - call: 'set_auto_parallel_context(pipeline_config={"pipeline_interleave": False, "pipeline_scheduler": "gpipe"})'
          raises: TypeError
          since: "2.7.0"
        - {call: get_auto_parallel_context("pipeline_interleave"), returns: false}
        - {call: get_auto_parallel_context("pipeline_scheduler"), returns: gpipe}
    seqpipe:
      since: "2.4.1"
      steps:
        - call: 'set_auto_parallel_context(pipeline_config={"pipeline_interleave": False, "pipeline_scheduler": "seqpipe"})'
          raises: ValueError
          before: "2.7.0"
        - call: 'set_auto_parallel_context(pipeline_config={"pipeline_interleave": False, "pipeline_scheduler": "seqpipe"})'
          raises: TypeError
          since: "2.7.0"
        - {call: get_auto_parallel_context("pipeline_scheduler"), returns: 1f1b}
    an-unknown-scheduler-is-always-a-value-error:
      steps:
        - call: 'set_auto_parallel_context(pipeline_config={"pipeline_interleave": False, "pipeline_scheduler": "no_such_value"})'
          raises: ValueError

- id: pipeline.seqpipe-comes-before-its-docs
  statement: From 2.4.1 on the scheduler seqpipe is accepted.
  since: "2.4.1"
  until: "2.4"
  source: {tag: v2.4.10, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: set_pipeline_config}
  erratum: {kind: docs, documented: The only schedulers are gpipe and 1f1b.}
  cases:
    accepted:
      steps:
        - call: 'set_auto_parallel_context(pipeline_config={"pipeline_interleave": True, "pipeline_scheduler": "seqpipe"})'
          documented: {raises: ValueError}
        - {call: get_auto_parallel_context("pipeline_scheduler"), returns: seqpipe, level: exact}
