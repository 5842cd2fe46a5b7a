# comm_fusion and all_reduce_fusion_config. Only the private context object shows the thresholds and switches.

- id: fusion.by-index
  statement: Mode index of allreduce takes the same list as all_reduce_fusion_config, and sets it.
  source: &allreduce
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: _set_allreduce_comm_fusion
  cases:
    indices:
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "index", "config": [20, 35]}})'
        - {call: 'get_auto_parallel_context("comm_fusion")["allreduce"]', returns: {mode: index, config: [20, 35]}}
        - {call: get_auto_parallel_context("all_reduce_fusion_config"), returns: [20, 35]}
    not-a-list:
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "index", "config": 20}})'
          raises: TypeError
    bad-lists:
      level: exact
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "index", "config": None}})'
          raises: ValueError
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "index", "config": []}})'
          raises: ValueError
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "index", "config": [35, 20]}})'
          raises: ValueError
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "index", "config": (20, 35)}})'
          raises: TypeError
        - {call: get_auto_parallel_context("all_reduce_fusion_config"), returns: []}
    the-other-key-leaves-the-mode-alone:
      level: exact
      steps:
        - call: set_auto_parallel_context(all_reduce_fusion_config=[20, 35])
        - {call: 'get_auto_parallel_context("comm_fusion")["allreduce"]["mode"]', returns: auto}
    another-mode-keeps-the-indices:
      level: exact
      steps:
        - call: 'set_auto_parallel_context(all_reduce_fusion_config=[20, 35], comm_fusion={"allreduce": {"mode": "size", "config": 32}})'
        - {call: get_auto_parallel_context("all_reduce_fusion_config"), returns: [20, 35]}

- id: fusion.indices-are-checked-in-order
  statement: >-
    The indices are checked for their type, then their order, then their width. A refused list leaves the earlier
    one, and reading gives a copy.
  level: exact
  source:
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: set_all_reduce_fusion_split_indices
  cases:
    refused:
      steps:
        - call: set_auto_parallel_context(all_reduce_fusion_config=[20])
        - {call: 'set_auto_parallel_context(all_reduce_fusion_config=[2, 1, 3.0])', raises: TypeError}
        - {call: 'set_auto_parallel_context(all_reduce_fusion_config=[2, -1])', raises: ValueError}
        - {call: get_auto_parallel_context("all_reduce_fusion_config"), returns: [20]}
    copy:
      steps:
        - call: set_auto_parallel_context(all_reduce_fusion_config=[20])
        - call: get_auto_parallel_context("all_reduce_fusion_config").clear()
        - {call: get_auto_parallel_context("all_reduce_fusion_config"), returns: [20]}

- id: fusion.indices-are-kept-per-target
  statement: >-
    Ascend has one list of indices and the other targets share another, so a change of target changes what is read.
  level: exact
  source:
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: _check_and_default_group
  cases:
    ascend-has-its-own:
      devices: [Ascend]
      steps:
        - call: set_auto_parallel_context(all_reduce_fusion_config=[20, 35])
        - {call: set_context(device_target="Ascend"), warns: any}
        - {call: get_auto_parallel_context("all_reduce_fusion_config"), returns: []}
        - {call: set_context(device_target="CPU"), warns: any}
        - {call: get_auto_parallel_context("all_reduce_fusion_config"), returns: [20, 35]}
    gpu-shares-with-cpu:
      devices: [GPU]
      steps:
        - call: set_auto_parallel_context(all_reduce_fusion_config=[20, 35])
        - {call: set_context(device_target="GPU"), warns: any}
        - {call: get_auto_parallel_context("all_reduce_fusion_config"), returns: [20, 35]}

- id: fusion.each-kind-has-a-threshold
  statement: >-
    Each kind has its own threshold. It starts at 64, mode size sets it, mode auto restores it, and mode index
    leaves it alone.
  level: exact
  source:
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: set_fusion_threshold_mb
  cases:
    defaults:
      steps:
        - {call: parallel._auto_parallel_context.auto_parallel_context().fusion_threshold_mb(), returns: 64}
        - {call: parallel._auto_parallel_context.auto_parallel_context().allgather_fusion_threshold_mb(), returns: 64}
        - call: parallel._auto_parallel_context.auto_parallel_context().reducescatter_fusion_threshold_mb()
          returns: 64
    size-then-auto:
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "size", "config": 8}})'
        - call: 'set_auto_parallel_context(comm_fusion={"allgather": {"mode": "size", "config": 16}})'
        - call: 'set_auto_parallel_context(comm_fusion={"reducescatter": {"mode": "size", "config": 32}})'
        - {call: parallel._auto_parallel_context.auto_parallel_context().fusion_threshold_mb(), returns: 8}
        - {call: parallel._auto_parallel_context.auto_parallel_context().allgather_fusion_threshold_mb(), returns: 16}
        - call: parallel._auto_parallel_context.auto_parallel_context().reducescatter_fusion_threshold_mb()
          returns: 32
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "auto", "config": 8}})'
        - call: 'set_auto_parallel_context(comm_fusion={"allgather": {"mode": "auto", "config": "ignored"}})'
        - call: 'set_auto_parallel_context(comm_fusion={"reducescatter": {"mode": "auto", "config": -1}})'
        - {call: parallel._auto_parallel_context.auto_parallel_context().fusion_threshold_mb(), returns: 64}
        - {call: parallel._auto_parallel_context.auto_parallel_context().allgather_fusion_threshold_mb(), returns: 64}
        - call: parallel._auto_parallel_context.auto_parallel_context().reducescatter_fusion_threshold_mb()
          returns: 64
    index:
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "size", "config": 8}})'
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "index", "config": [20]}})'
        - {call: parallel._auto_parallel_context.auto_parallel_context().fusion_threshold_mb(), returns: 8}

- id: fusion.size-can-be-zero
  statement: A size of 0 is accepted for every kind.
  source:
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: set_fusion_threshold_mb
  erratum: {kind: docs, documented: The size must be above 0.}
  cases:
    zero:
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "size", "config": 0}})'
          documented: {raises: ValueError}
        - call: 'set_auto_parallel_context(comm_fusion={"allgather": {"mode": "size", "config": 0}})'
          documented: {raises: ValueError}
        - call: 'set_auto_parallel_context(comm_fusion={"reducescatter": {"mode": "size", "config": 0}})'
          documented: {raises: ValueError}

- id: fusion.kinds-share-one-mode
  statement: >-
    In 1.10 the three kinds share one mode, which is stored before the size is checked. The getter builds a new dict
    with that mode and the threshold or indices of allreduce.
  level: exact
  before: "2.0.0rc1"
  source: {tag: v1.10.0, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: get_comm_fusion}
  cases:
    allgather-changes-it:
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"allgather": {"mode": "size", "config": 16}})'
        - {call: get_auto_parallel_context("comm_fusion"), returns: {allreduce: {mode: size, config: 64}}}
    reducescatter-changes-it:
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "size", "config": 8}})'
        - call: 'set_auto_parallel_context(comm_fusion={"reducescatter": {"mode": "auto", "config": None}})'
        - {call: get_auto_parallel_context("comm_fusion"), returns: {allreduce: {mode: auto, config: 8}}}
    a-bad-size-changes-it:
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "size", "config": -1}})'
          raises: ValueError
        - {call: get_auto_parallel_context("comm_fusion"), returns: {allreduce: {mode: size, config: 64}}}
    later-indices-show:
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "index", "config": [20]}}, all_reduce_fusion_config=[35])'
        - {call: get_auto_parallel_context("comm_fusion"), returns: {allreduce: {mode: index, config: [35]}}}
    reading-gives-a-copy:
      steps:
        - call: get_auto_parallel_context("comm_fusion")["allreduce"].clear()
        - {call: get_auto_parallel_context("comm_fusion"), returns: {allreduce: {mode: auto, config: 64}}}

- id: fusion.entries-are-recorded-as-given
  statement: >-
    From 2.0 on, each entry that passes is recorded as it was given, and the others keep their values. openstate is
    recorded as True whenever a call leaves it out.
  level: exact
  since: "2.0.0rc1"
  source: &set
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: set_comm_fusion
  cases:
    merges:
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "size", "config": 8}})'
        - call: 'set_auto_parallel_context(comm_fusion={"allgather": {"mode": "auto", "config": 16}})'
        - call: get_auto_parallel_context("comm_fusion")
          returns: {openstate: true, allreduce: {mode: size, config: 8}, allgather: {mode: auto, config: 16}, reducescatter: {mode: auto, config: null}}
    extra-entries:
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "auto", "config": (1,), "note": 1}})'
        - call: get_auto_parallel_context("comm_fusion")["allreduce"]
          returns: {mode: auto, config: {$tuple: [1]}, note: 1}
    later-indices-do-not-show:
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "index", "config": [20]}}, all_reduce_fusion_config=[35])'
        - {call: 'get_auto_parallel_context("comm_fusion")["allreduce"]', returns: {mode: index, config: [20]}}
    openstate-left-out:
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"openstate": False})'
        - call: set_auto_parallel_context(comm_fusion={})
        - {call: 'get_auto_parallel_context("comm_fusion")["openstate"]', returns: true}
    openstate-left-out-comes-last:
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"openstate": False})'
        - {call: 'set_auto_parallel_context(comm_fusion={"no_such_key": 1})', raises: KeyError}
        - {call: 'get_auto_parallel_context("comm_fusion")["openstate"]', returns: false}

- id: fusion.record-is-live
  statement: From 2.0 on the getter returns the record itself. Changes to it show in later reads, until a reset.
  level: exact
  since: "2.0.0rc1"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: get_comm_fusion}
  cases:
    changed:
      steps:
        - call: get_auto_parallel_context("comm_fusion")["allreduce"].update(mode="size", config=8)
        - {call: 'get_auto_parallel_context("comm_fusion")["allreduce"]', returns: {mode: size, config: 8}}
        - {call: 'get_auto_parallel_context("comm_fusion")["allgather"]', returns: {mode: auto, config: null}}
        - {call: parallel._auto_parallel_context.auto_parallel_context().fusion_threshold_mb(), returns: 64}
        - call: reset_auto_parallel_context()
        - {call: 'get_auto_parallel_context("comm_fusion")["allreduce"]', returns: {mode: auto, config: null}}

- id: fusion.no-rollback
  statement: The entries of comm_fusion apply in the dict's order, and those before an error stay.
  level: exact
  source: *set
  cases:
    unknown-key:
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "size", "config": 8}, "no_such_key": 1})'
          raises: KeyError
        - {call: 'get_auto_parallel_context("comm_fusion")["allreduce"]', returns: {mode: size, config: 8}}
    bad-entry-first:
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"allgather": 1, "allreduce": {"mode": "size", "config": 8}})'
          raises: TypeError
        - {call: 'get_auto_parallel_context("comm_fusion")["allreduce"]["mode"]', returns: auto}

- id: fusion.each-kind-has-a-switch
  statement: >-
    Each kind has a switch, and openstate False turns all three off. Up to 2.3 they start on, and a kind that is off is
    neither checked nor applied. From 2.4 on they start off, and naming a kind turns it on, even if its entry is
    refused.
  level: exact
  source: *allreduce
  cases:
    start-on:
      before: "2.4.0"
      steps:
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_reduce_fusion(), returns: true}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_gather_fusion(), returns: true}
        - call: parallel._auto_parallel_context.auto_parallel_context().get_enable_reduce_scatter_fusion()
          returns: true
    closing:
      since: "2.0.0rc1"
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "auto", "config": None}})'
        - call: 'set_auto_parallel_context(comm_fusion={"allgather": {"mode": "auto", "config": None}})'
        - call: 'set_auto_parallel_context(comm_fusion={"reducescatter": {"mode": "auto", "config": None}, "openstate": False})'
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_reduce_fusion(), returns: false}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_gather_fusion(), returns: false}
        - call: parallel._auto_parallel_context.auto_parallel_context().get_enable_reduce_scatter_fusion()
          returns: false
    naming-turns-on:
      since: "2.4.0"
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "auto", "config": None}})'
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_reduce_fusion(), returns: true}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_gather_fusion(), returns: false}
        - call: 'set_auto_parallel_context(comm_fusion={"allgather": {"mode": "auto", "config": None}})'
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_gather_fusion(), returns: true}
        - call: parallel._auto_parallel_context.auto_parallel_context().get_enable_reduce_scatter_fusion()
          returns: false
        - call: 'set_auto_parallel_context(comm_fusion={"reducescatter": {"mode": "auto", "config": None}})'
        - call: parallel._auto_parallel_context.auto_parallel_context().get_enable_reduce_scatter_fusion()
          returns: true
    named-after-closing:
      since: "2.0.0rc1"
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"openstate": False, "allgather": {"mode": "size", "config": 16}})'
        - {call: 'get_auto_parallel_context("comm_fusion")["allgather"]', returns: {mode: size, config: 16}}
        - call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_gather_fusion()
          returns: false
          before: "2.4.0"
        - call: parallel._auto_parallel_context.auto_parallel_context().allgather_fusion_threshold_mb()
          returns: 64
          before: "2.4.0"
        - call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_gather_fusion()
          returns: true
          since: "2.4.0"
        - call: parallel._auto_parallel_context.auto_parallel_context().allgather_fusion_threshold_mb()
          returns: 16
          since: "2.4.0"
    off-is-not-checked:
      since: "2.0.0rc1"
      before: "2.4.0"
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"openstate": False, "allreduce": 1, "allgather": 2, "reducescatter": 3})'
        - call: get_auto_parallel_context("comm_fusion")
          returns: {openstate: false, allreduce: 1, allgather: 2, reducescatter: 3}
    a-refused-entry-turns-on:
      since: "2.4.0"
      steps:
        - {call: 'set_auto_parallel_context(comm_fusion={"openstate": False, "allreduce": 1})', raises: TypeError}
        - {call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_reduce_fusion(), returns: true}
    turned-off-privately:
      before: "2.0.0rc1"
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_enable_all_reduce_fusion(False)
        - call: 'set_auto_parallel_context(comm_fusion={"allreduce": {"mode": "size", "config": 8}})'
        - {call: get_auto_parallel_context("comm_fusion"), returns: {allreduce: {mode: auto, config: 64}}}

- id: fusion.openstate-turns-nothing-on
  statement: >-
    openstate True changes no switch. From 2.4 on every kind of fusion starts off, although openstate reads True.
  level: exact
  since: "2.0.0rc1"
  source:
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: _set_openstate_comm_fusion
  erratum: {kind: docs, documented: 'openstate True, the default, turns fusion on.'}
  cases:
    reopening:
      steps:
        - call: 'set_auto_parallel_context(comm_fusion={"openstate": False})'
        - call: 'set_auto_parallel_context(comm_fusion={"openstate": True})'
        - call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_reduce_fusion()
          returns: false
          documented: {returns: true}
        - call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_gather_fusion()
          returns: false
          documented: {returns: true}
        - call: parallel._auto_parallel_context.auto_parallel_context().get_enable_reduce_scatter_fusion()
          returns: false
          documented: {returns: true}
    start-off:
      since: "2.4.0"
      steps:
        - {call: 'get_auto_parallel_context("comm_fusion")["openstate"]', returns: true}
        - call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_reduce_fusion()
          returns: false
          documented: {returns: true}
        - call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_gather_fusion()
          returns: false
          documented: {returns: true}
        - call: parallel._auto_parallel_context.auto_parallel_context().get_enable_reduce_scatter_fusion()
          returns: false
          documented: {returns: true}

- id: fusion.indices-turn-allreduce-on
  statement: From 2.5 on, all_reduce_fusion_config turns the switch of allreduce on.
  level: exact
  source: {tag: v2.5.0, file: mindspore/ccsrc/utils/parallel_context.cc, symbol: SetAllReduceFusionSplitIndices}
  cases:
    after-closing:
      steps:
        - call: parallel._auto_parallel_context.auto_parallel_context().set_enable_all_reduce_fusion(False)
        - call: set_auto_parallel_context(all_reduce_fusion_config=[20])
        - call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_reduce_fusion()
          returns: false
          before: "2.5.0"
        - call: parallel._auto_parallel_context.auto_parallel_context().get_enable_all_reduce_fusion()
          returns: true
          since: "2.5.0"

- id: edges.fusion-indices-cannot-repeat
  statement: A repeated fusion index raises ValueError, wherever it stands.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/parallel/_auto_parallel_context.py, symbol: set_all_reduce_fusion_split_indices}
  level: exact
  cases:
    before-a-larger-one:
      steps:
        - {call: 'set_auto_parallel_context(all_reduce_fusion_config=[1, 1, 2])', raises: ValueError}
