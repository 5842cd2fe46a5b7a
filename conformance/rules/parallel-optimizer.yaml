# The parallel optimizer. Only the private context object shows most of its settings.

- id: optimizer.applies-in-a-fixed-order
  statement: >-
    parallel_optimizer_config refuses unknown keys first. Then the gradient flag, the threshold, the shard size and
    the level apply in that order, whatever the dict's, until one fails. Keys that are left out keep their values.
  level: exact
  source: &set
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: set_parallel_optimizer_config
  cases:
    unknown-key:
      steps:
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"parallel_optimizer_threshold": 32, "no_such_key": 1})'
          raises: ValueError
        - call: parallel._auto_parallel_context.auto_parallel_context().get_parallel_optimizer_threshold()
          returns: -1
    flag-before-threshold:
      steps:
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"parallel_optimizer_threshold": 32, "gradient_accumulation_shard": 1})'
          raises: TypeError
        - call: parallel._auto_parallel_context.auto_parallel_context().get_parallel_optimizer_threshold()
          returns: -1
    threshold-before-size:
      since: "2.2.0"
      steps:
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": 0, "parallel_optimizer_threshold": 32})'
          raises: ValueError
        - call: parallel._auto_parallel_context.auto_parallel_context().get_parallel_optimizer_threshold()
          returns: 32
    size-before-level:
      since: "2.6.0"
      steps:
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_level": "level4", "optimizer_weight_shard_size": 4})'
          raises: ValueError
        - {call: get_auto_parallel_context("optimizer_weight_shard_size"), returns: 4}
    merges:
      steps:
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"parallel_optimizer_threshold": 32})'
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"gradient_accumulation_shard": True})'
        - call: parallel._auto_parallel_context.auto_parallel_context().get_parallel_optimizer_threshold()
          returns: 32

- id: optimizer.threshold-starts-unset
  statement: parallel_optimizer_threshold starts at -1, a value that cannot be set.
  level: exact
  source: {tag: v2.4.0, file: mindspore/ccsrc/utils/parallel_context.cc, symbol: Reset}
  erratum: {kind: docs, documented: The default is 64.}
  cases:
    read:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().get_parallel_optimizer_threshold()
          returns: -1
          documented: {returns: 64}

- id: optimizer.shard-size-has-two-spellings
  statement: >-
    optimizer_weight_shard_size is one setting, at the top level or in parallel_optimizer_config. An ignored value
    leaves the earlier one in place.
  level: exact
  source:
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: set_optimizer_weight_shard_size
  cases:
    the-later-wins:
      since: "2.2.0"
      steps:
        - call: 'set_auto_parallel_context(optimizer_weight_shard_size=2, parallel_optimizer_config={"optimizer_weight_shard_size": 4})'
        - {call: get_auto_parallel_context("optimizer_weight_shard_size"), returns: 4}
    ignored:
      steps:
        - call: set_auto_parallel_context(optimizer_weight_shard_size=4)
        - {call: set_auto_parallel_context(optimizer_weight_shard_size=-1), warns: [optimizer_weight_shard_size]}
        - {call: get_auto_parallel_context("optimizer_weight_shard_size"), returns: 4}

- id: optimizer.shard-size-is-not-compared
  statement: A shard size above device_num, or above the devices of one pipeline stage, is stored.
  since: "2.2.0"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: set_optimizer_weight_shard_size}
  erratum: {kind: docs, documented: "The shard size is at most device_num, divided by the stages if there is a pipeline."}
  cases:
    at-device-num:
      steps:
        - call: set_auto_parallel_context(device_num=8)
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": 8})'
    above-device-num:
      steps:
        - call: set_auto_parallel_context(device_num=8)
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": 9})'
          documented: {raises: [ValueError, RuntimeError]}
        - {call: get_auto_parallel_context("optimizer_weight_shard_size"), returns: 9, level: exact}
    above-one-stage:
      steps:
        - call: set_auto_parallel_context(device_num=8, pipeline_stages=2)
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": 8})'
          documented: {raises: [ValueError, RuntimeError]}
        - {call: get_auto_parallel_context("optimizer_weight_shard_size"), returns: 8, level: exact}

- id: optimizer.config-is-stored-while-it-is-off
  statement: parallel_optimizer_config acts only with enable_parallel_optimizer. Without it, it is stored in silence.
  level: exact
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: set_parallel_optimizer_config}
  cases:
    threshold:
      steps:
        - call: set_auto_parallel_context(enable_parallel_optimizer=False)
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"parallel_optimizer_threshold": 8})'
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_parallel_optimizer_threshold(), returns: 8}
        - {call: get_auto_parallel_context("enable_parallel_optimizer"), returns: false}

- id: optimizer.shard-size-cannot-return-to-its-default
  statement: >-
    In parallel_optimizer_config, a shard size of -1 raises ValueError up to 2.5. From 2.6 on it is accepted and the
    earlier size stays. A size of 1 is ignored with a warning.
  since: "2.2.0"
  source: *set
  erratum: {kind: docs, documented: 'The size is -1, the default, or any number from 1 to device_num.'}
  cases:
    minus-one:
      steps:
        - call: 'set_auto_parallel_context(device_num=8, parallel_optimizer_config={"optimizer_weight_shard_size": 4})'
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1})'
          raises: ValueError
          documented: {returns: null}
          before: "2.6.0"
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1})'
          since: "2.6.0"
        - call: get_auto_parallel_context("optimizer_weight_shard_size")
          returns: 4
          documented: {returns: -1}
          level: exact
    one:
      steps:
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": 1})'
          warns: [optimizer_weight_shard_size]
          documented: {warns: []}
        - call: get_auto_parallel_context("optimizer_weight_shard_size")
          returns: -1
          documented: {returns: 1}
          level: exact

- id: optimizer.level-follows-the-gradient-flag
  statement: >-
    level2 turns gradient_accumulation_shard on, and the other levels leave it off. While it is on they raise
    ValueError, until it is turned off or the context is reset.
  level: exact
  since: "2.6.0"
  source: &level
    tag: v2.6.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: set_parallel_optimizer_config
  cases:
    flag:
      steps:
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_level": "level1"})'
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_grad_accumulation_shard(), returns: false}
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_level": "level3"})'
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_grad_accumulation_shard(), returns: false}
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_level": "level2"})'
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_grad_accumulation_shard(), returns: true}
    level2-blocks-the-others:
      steps:
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_level": "level2"})'
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_level": "level1"})'
          raises: ValueError
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_level": "level3"})'
          raises: ValueError
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_level": "level2"})'
    the-flag-blocks-and-unblocks:
      steps:
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"gradient_accumulation_shard": True})'
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_level": "level3"})'
          raises: ValueError
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"gradient_accumulation_shard": False})'
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_level": "level3"})'
    a-reset-unblocks:
      steps:
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_level": "level2"})'
        - call: reset_auto_parallel_context()
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_level": "level3"})'

- id: optimizer.flag-goes-with-level2-alone
  statement: >-
    Naming gradient_accumulation_shard beside any level but level2 raises ValueError, after the flag is stored and
    before the other keys are. Beside level2, the flag ends up on.
  level: exact
  since: "2.6.0"
  source: *level
  cases:
    another-level:
      steps:
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"parallel_optimizer_threshold": 32, "optimizer_level": "level1", "gradient_accumulation_shard": True})'
          raises: ValueError
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_grad_accumulation_shard(), returns: true}
        - call: parallel._auto_parallel_context.auto_parallel_context().get_parallel_optimizer_threshold()
          returns: -1
    level2:
      steps:
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_level": "level2", "gradient_accumulation_shard": False})'
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_grad_accumulation_shard(), returns: true}

- id: optimizer.warns-in-data-parallel-mode
  statement: From 2.6 on, enabling the parallel optimizer in data_parallel mode warns, and is stored.
  level: exact
  source:
    tag: v2.6.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: set_enable_parallel_optimizer
  cases:
    enabled:
      steps:
        - call: set_auto_parallel_context(parallel_mode="data_parallel")
        - {call: set_auto_parallel_context(enable_parallel_optimizer=True), before: "2.6.0"}
        - call: set_auto_parallel_context(enable_parallel_optimizer=True)
          warns: [enable_parallel_optimizer]
          since: "2.6.0"
        - {call: get_auto_parallel_context("enable_parallel_optimizer"), returns: true}
    the-mode-second:
      steps:
        - call: set_auto_parallel_context(enable_parallel_optimizer=True)
        - call: set_auto_parallel_context(parallel_mode="data_parallel")
    disabled:
      steps:
        - call: set_auto_parallel_context(parallel_mode="data_parallel", enable_parallel_optimizer=False)
    another-mode:
      steps:
        - call: set_auto_parallel_context(parallel_mode="auto_parallel", enable_parallel_optimizer=True)

- id: optimizer.warning-depends-on-the-order
  statement: Choosing data_parallel after enabling the parallel optimizer does not warn.
  level: exact
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: set_parallel_mode}
  erratum:
    kind: bug
    documented: The code has a warning for this order too, but its test looks at the execution mode.
  cases:
    optimizer-first:
      steps:
        - call: set_auto_parallel_context(enable_parallel_optimizer=True, parallel_mode="data_parallel")
          documented: {warns: [enable_parallel_optimizer]}

- id: edges.shard-size-takes-a-float-minus-one
  statement: From 2.6 on the nested optimizer_weight_shard_size skips its checks for anything that equals -1.
  level: exact
  since: "2.2.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: set_parallel_optimizer_config}
  cases:
    float:
      steps:
        - {call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1.0})', raises: TypeError, before: "2.6.0"}
        - {call: 'set_auto_parallel_context(parallel_optimizer_config={"optimizer_weight_shard_size": -1.0})', since: "2.6.0"}

- id: optimizer.example-is-refused
  statement: gradient_accumulation_shard beside the optimizer_level level3 raises ValueError.
  since: "2.6.0"
  source: {tag: v2.6.0, file: mindspore/python/mindspore/context.py, symbol: set_auto_parallel_context}
  erratum: {kind: docs, documented: The example of set_auto_parallel_context passes the two together.}
  cases:
    the-example:
      steps:
        - call: 'set_auto_parallel_context(parallel_optimizer_config={"gradient_accumulation_shard": True, "parallel_optimizer_threshold": 24, "optimizer_weight_shard_size": 2, "optimizer_level": "level3"}, enable_parallel_optimizer=True)'
          raises: ValueError
          documented: {}
