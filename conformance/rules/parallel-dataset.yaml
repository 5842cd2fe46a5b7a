# dataset_strategy and full_batch.

- id: dataset.names-share-the-full-batch-flag
  statement: The two names of dataset_strategy and full_batch are one setting, in either execution mode.
  source: &set
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: set_dataset_strategy
  cases:
    default:
      steps:
        - {call: get_auto_parallel_context("dataset_strategy"), returns: data_parallel}
    name-to-flag:
      steps:
        - call: set_context(mode=1)
        - call: set_auto_parallel_context(dataset_strategy="full_batch")
        - {call: get_auto_parallel_context("full_batch"), returns: true}
        - call: set_auto_parallel_context(dataset_strategy="data_parallel")
        - {call: get_auto_parallel_context("full_batch"), returns: false}
    flag-to-name:
      steps:
        - call: set_context(mode=1)
        - call: set_auto_parallel_context(full_batch=True)
        - {call: get_auto_parallel_context("dataset_strategy"), returns: full_batch}
        - call: set_auto_parallel_context(full_batch=False)
        - {call: get_auto_parallel_context("dataset_strategy"), returns: data_parallel}

- id: dataset.tuple-has-its-own-slot
  statement: A tuple leaves full_batch alone, and is what dataset_strategy reads until a name is set.
  level: exact
  source: *set
  cases:
    keeps-the-flag:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(full_batch=True, dataset_strategy=((1, 8),))
        - {call: get_auto_parallel_context("full_batch"), returns: true}
    the-flag-does-not-replace-it:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(dataset_strategy=((1, 8),), full_batch=True)
        - {call: get_auto_parallel_context("dataset_strategy"), returns: [[1, 8]]}
    a-name-replaces-it:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(dataset_strategy=((1, 8),))
        - call: set_auto_parallel_context(dataset_strategy="full_batch")
        - {call: get_auto_parallel_context("dataset_strategy"), returns: full_batch}
    a-bad-name-does-not:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(dataset_strategy=((1, 8),))
        - {call: set_auto_parallel_context(dataset_strategy="no_such_value"), raises: ValueError}
        - {call: get_auto_parallel_context("dataset_strategy"), returns: [[1, 8]]}
    reading-gives-a-copy:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(dataset_strategy=((1, 8),))
        - call: get_auto_parallel_context("dataset_strategy")[0].clear()
        - {call: get_auto_parallel_context("dataset_strategy"), returns: [[1, 8]]}

- id: dataset.tuple-holds-tuples-of-ints
  statement: Anything but a tuple of tuples of int raises TypeError. The lengths and signs are not checked.
  source: *set
  cases:
    flat:
      steps:
        - call: set_context(mode=0)
        - {call: 'set_auto_parallel_context(dataset_strategy=(1, 8))', raises: TypeError}
        - {call: get_auto_parallel_context("dataset_strategy"), returns: data_parallel}
    text-inside:
      steps:
        - call: set_context(mode=0)
        - {call: 'set_auto_parallel_context(dataset_strategy=((1, 8), (1, "8")))', raises: TypeError}
        - {call: get_auto_parallel_context("dataset_strategy"), returns: data_parallel}
    close-relatives:
      level: exact
      steps:
        - call: set_context(mode=0)
        - {call: 'set_auto_parallel_context(dataset_strategy=((1, 8), [1, 8]))', raises: TypeError}
        - {call: 'set_auto_parallel_context(dataset_strategy=((1, 8.0),))', raises: TypeError}
        - {call: get_auto_parallel_context("dataset_strategy"), returns: data_parallel}
    empty:
      level: exact
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(dataset_strategy=())
        - {call: get_auto_parallel_context("dataset_strategy"), returns: []}
    any-ints:
      level: exact
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(dataset_strategy=((), (0, -1, True)))
        - {call: get_auto_parallel_context("dataset_strategy"), returns: [[], [0, -1, 1]]}
    too-wide-still-hides-the-name:
      level: exact
      steps:
        - call: set_context(mode=0)
        - {call: 'set_auto_parallel_context(dataset_strategy=((9223372036854775808,),))', raises: TypeError}
        - {call: get_auto_parallel_context("dataset_strategy"), returns: []}

- id: dataset.tuple-needs-graph-mode
  statement: From 2.0 to 2.6, setting a tuple in PyNative mode raises ValueError, and so does reading one there.
  level: exact
  source: *set
  cases:
    setting:
      steps:
        - call: set_context(mode=1)
        - {call: 'set_auto_parallel_context(dataset_strategy=((1, 8),))', before: "2.0.0rc1"}
        - {call: get_auto_parallel_context("dataset_strategy"), returns: [[1, 8]], before: "2.0.0rc1"}
        - call: set_auto_parallel_context(dataset_strategy=((1, 8),))
          raises: ValueError
          since: "2.0.0rc1"
          before: "2.7.0"
        - {call: get_auto_parallel_context("dataset_strategy"), returns: data_parallel, since: "2.0.0rc1", before: "2.7.0"}
        - {call: 'set_auto_parallel_context(dataset_strategy=((1, 8),))', since: "2.7.0"}
        - {call: get_auto_parallel_context("dataset_strategy"), returns: [[1, 8]], since: "2.7.0"}
    reading:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(dataset_strategy=((1, 8),))
        - call: set_context(mode=1)
        - {call: get_auto_parallel_context("dataset_strategy"), returns: [[1, 8]], before: "2.0.0rc1"}
        - {call: get_auto_parallel_context("dataset_strategy"), raises: ValueError, since: "2.0.0rc1", before: "2.7.0"}
        - {call: get_auto_parallel_context("dataset_strategy"), returns: [[1, 8]], since: "2.7.0"}
    types-come-first:
      steps:
        - call: set_context(mode=1)
        - {call: 'set_auto_parallel_context(dataset_strategy=((1, "8"),))', raises: TypeError}

- id: dataset.full-batch-is-set
  statement: full_batch_is_set turns true when full_batch or a name is set, to any value. A tuple does not count.
  level: exact
  since: "2.0.0rc1"
  source: {tag: v2.4.0, file: mindspore/ccsrc/utils/parallel_context.cc, symbol: set_full_batch}
  cases:
    flag:
      steps:
        - {call: get_auto_parallel_context("full_batch_is_set"), returns: false}
        - call: set_auto_parallel_context(full_batch=False)
        - {call: get_auto_parallel_context("full_batch_is_set"), returns: true}
    name:
      steps:
        - call: set_auto_parallel_context(dataset_strategy="data_parallel")
        - {call: get_auto_parallel_context("full_batch_is_set"), returns: true}
    tuple:
      steps:
        - call: set_context(mode=0)
        - call: set_auto_parallel_context(dataset_strategy=((1, 8),))
        - {call: get_auto_parallel_context("full_batch_is_set"), returns: false}

- id: dataset.strategy-ignores-the-parallel-mode
  statement: dataset_strategy is stored under any parallel_mode, and stays when the mode changes.
  source: {build: "2.7.2", file: mindspore/parallel/_auto_parallel_context.py, symbol: set_dataset_strategy}
  cases:
    modes-in-turn:
      steps:
        - prepare: [set_context(mode=0), set_auto_parallel_context(parallel_mode="data_parallel")]
        - call: set_auto_parallel_context(dataset_strategy=((1, 8),))
        - {call: get_auto_parallel_context("dataset_strategy"), returns: [[1, 8]]}
        - call: set_auto_parallel_context(parallel_mode="semi_auto_parallel")
        - {call: get_auto_parallel_context("dataset_strategy"), returns: [[1, 8]]}
        - call: set_auto_parallel_context(dataset_strategy="full_batch", parallel_mode="auto_parallel")
        - {call: get_auto_parallel_context("dataset_strategy"), returns: full_batch}
        - call: set_auto_parallel_context(parallel_mode="hybrid_parallel")
        - {call: get_auto_parallel_context("dataset_strategy"), returns: full_batch}
        - call: set_auto_parallel_context(parallel_mode="stand_alone")
        - {call: get_auto_parallel_context("dataset_strategy"), returns: full_batch}

- id: dataset.strategy-is-set-in-each-mode
  statement: Under each parallel_mode, dataset_strategy starts as data_parallel, and stores a name or a tuple.
  source: {build: "2.7.2", file: mindspore/context.py, symbol: set_auto_parallel_context}
  cases:
    stand-alone:
      steps:
        - prepare: [set_context(mode=0), set_auto_parallel_context(parallel_mode="stand_alone")]
        - {call: get_auto_parallel_context("dataset_strategy"), returns: data_parallel}
        - call: set_auto_parallel_context(dataset_strategy="full_batch")
        - {call: get_auto_parallel_context("dataset_strategy"), returns: full_batch}
        - call: set_auto_parallel_context(dataset_strategy=((1, 8),))
        - {call: get_auto_parallel_context("dataset_strategy"), returns: [[1, 8]]}
    data-parallel:
      steps:
        - prepare: [set_context(mode=0), set_auto_parallel_context(parallel_mode="data_parallel")]
        - {call: get_auto_parallel_context("dataset_strategy"), returns: data_parallel}
        - call: set_auto_parallel_context(dataset_strategy="full_batch")
        - {call: get_auto_parallel_context("dataset_strategy"), returns: full_batch}
        - call: set_auto_parallel_context(dataset_strategy=((1, 8),))
        - {call: get_auto_parallel_context("dataset_strategy"), returns: [[1, 8]]}
    hybrid-parallel:
      steps:
        - prepare: [set_context(mode=0), set_auto_parallel_context(parallel_mode="hybrid_parallel")]
        - {call: get_auto_parallel_context("dataset_strategy"), returns: data_parallel}
        - call: set_auto_parallel_context(dataset_strategy="full_batch")
        - {call: get_auto_parallel_context("dataset_strategy"), returns: full_batch}
        - call: set_auto_parallel_context(dataset_strategy=((1, 8),))
        - {call: get_auto_parallel_context("dataset_strategy"), returns: [[1, 8]]}
    semi-auto-parallel:
      steps:
        - prepare: [set_context(mode=0), set_auto_parallel_context(parallel_mode="semi_auto_parallel")]
        - {call: get_auto_parallel_context("dataset_strategy"), returns: data_parallel}
        - call: set_auto_parallel_context(dataset_strategy="full_batch")
        - {call: get_auto_parallel_context("dataset_strategy"), returns: full_batch}
        - call: set_auto_parallel_context(dataset_strategy=((1, 8),))
        - {call: get_auto_parallel_context("dataset_strategy"), returns: [[1, 8]]}
    auto-parallel:
      steps:
        - prepare: [set_context(mode=0), set_auto_parallel_context(parallel_mode="auto_parallel")]
        - {call: get_auto_parallel_context("dataset_strategy"), returns: data_parallel}
        - call: set_auto_parallel_context(dataset_strategy="full_batch")
        - {call: get_auto_parallel_context("dataset_strategy"), returns: full_batch}
        - call: set_auto_parallel_context(dataset_strategy=((1, 8),))
        - {call: get_auto_parallel_context("dataset_strategy"), returns: [[1, 8]]}
