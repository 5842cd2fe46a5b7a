# The strategy and group files. Cases run under umask 022.

- id: strategy-file.creates-the-folder
  statement: >-
    strategy_ckpt_save_file creates the file's folder and its parents, and not the file. From 2.4 on the folder
    itself is private (0700). The path is stored as it is given.
  source:
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: set_strategy_ckpt_save_file
  cases:
    with-parents:
      steps:
        - call: set_auto_parallel_context(strategy_ckpt_save_file="a/b/s.ckpt")
          files: {a: dir 0755, a/b: dir 0755}
          before: "2.4.0"
        - call: set_auto_parallel_context(strategy_ckpt_save_file="a/b/s.ckpt")
          files: {a: dir 0755, a/b: dir 0700}
          since: "2.4.0"
        - {call: get_auto_parallel_context("strategy_ckpt_save_file"), returns: a/b/s.ckpt}
    absolute:
      steps:
        - call: set_auto_parallel_context(strategy_ckpt_save_file="<cwd>/a/s.ckpt")
          files: {a: dir 0755}
          before: "2.4.0"
        - call: set_auto_parallel_context(strategy_ckpt_save_file="<cwd>/a/s.ckpt")
          files: {a: dir 0700}
          since: "2.4.0"
        - {call: get_auto_parallel_context("strategy_ckpt_save_file"), returns: <cwd>/a/s.ckpt}
    what-exists-is-untouched:
      files: {a/s.ckpt: old}
      steps:
        - call: set_auto_parallel_context(strategy_ckpt_save_file="a/s.ckpt")
    a-file-passes-for-the-folder:
      level: exact
      files: {plain: text}
      steps:
        - call: set_auto_parallel_context(strategy_ckpt_save_file="plain/s.ckpt")
        - {call: get_auto_parallel_context("strategy_ckpt_save_file"), returns: plain/s.ckpt}
    below-a-file:
      level: exact
      files: {plain: text}
      steps:
        - {call: set_auto_parallel_context(strategy_ckpt_save_file="plain/a/s.ckpt"), raises: OSError}
        - {call: get_auto_parallel_context("strategy_ckpt_save_file"), returns: ""}

- id: group-file.creates-the-folder
  statement: >-
    group_ckpt_save_file creates the file's folder just as strategy_ckpt_save_file does, and is another setting.
  source:
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: set_group_ckpt_save_file
  cases:
    with-parents:
      steps:
        - call: set_auto_parallel_context(group_ckpt_save_file="a/b/g.pb")
          files: {a: dir 0755, a/b: dir 0755}
          before: "2.4.0"
        - call: set_auto_parallel_context(group_ckpt_save_file="a/b/g.pb")
          files: {a: dir 0755, a/b: dir 0700}
          since: "2.4.0"
        - {call: get_auto_parallel_context("strategy_ckpt_save_file"), returns: ""}
    what-exists-is-untouched:
      files: {a/g.pb: old}
      steps:
        - call: set_auto_parallel_context(group_ckpt_save_file="a/g.pb")
    below-a-file:
      level: exact
      files: {plain: text}
      steps:
        - {call: set_auto_parallel_context(group_ckpt_save_file="plain/a/g.pb"), raises: OSError}

- id: strategy-file.loading-creates-nothing
  statement: The file to load is not looked for when it is set, and its folder is not created.
  source:
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: set_strategy_ckpt_load_file
  cases:
    missing-folder:
      steps:
        - call: set_auto_parallel_context(strategy_ckpt_load_file="a/s.ckpt")
        - {call: 'set_auto_parallel_context(strategy_ckpt_config={"load_file": "b/s.ckpt"})', since: "2.0.0rc1"}

- id: strategy-config.creates-no-folder
  statement: save_file in strategy_ckpt_config does not create the file's folder.
  since: "2.0.0rc1"
  source: &config
    tag: v2.4.0
    file: mindspore/python/mindspore/parallel/_auto_parallel_context.py
    symbol: set_strategy_ckpt_config
  erratum: {kind: docs, documented: 'save_file does the work of strategy_ckpt_save_file, which creates the folder.'}
  cases:
    missing-folder:
      steps:
        - call: 'set_auto_parallel_context(strategy_ckpt_config={"save_file": "a/s.ckpt"})'
          documented: {files: {a: {$pattern: "dir .*"}}}

- id: strategy-config.shares-the-old-keys
  statement: >-
    load_file and save_file are the same settings as strategy_ckpt_load_file and strategy_ckpt_save_file. Keys that
    the dict leaves out keep their values.
  since: "2.0.0rc1"
  source: *config
  cases:
    dict-to-keys:
      steps:
        - call: 'set_auto_parallel_context(strategy_ckpt_config={"load_file": "old.ckpt", "save_file": "new.ckpt"})'
        - {call: get_auto_parallel_context("strategy_ckpt_load_file"), returns: old.ckpt}
        - {call: get_auto_parallel_context("strategy_ckpt_save_file"), returns: new.ckpt}
    keys-to-dict:
      steps:
        - call: set_auto_parallel_context(strategy_ckpt_load_file="old.ckpt", strategy_ckpt_save_file="new.ckpt")
        - call: get_auto_parallel_context("strategy_ckpt_config")
          returns: {load_file: old.ckpt, save_file: new.ckpt, only_trainable_params: true}
    merges:
      level: exact
      steps:
        - call: 'set_auto_parallel_context(strategy_ckpt_config={"load_file": "old.ckpt", "only_trainable_params": False})'
        - call: 'set_auto_parallel_context(strategy_ckpt_config={"save_file": "new.ckpt"})'
        - call: set_auto_parallel_context(strategy_ckpt_config={})
        - call: get_auto_parallel_context("strategy_ckpt_config")
          returns: {load_file: old.ckpt, save_file: new.ckpt, only_trainable_params: false}
    reading-gives-a-copy:
      level: exact
      steps:
        - call: get_auto_parallel_context("strategy_ckpt_config").update(load_file="old.ckpt")
        - {call: 'get_auto_parallel_context("strategy_ckpt_config")["load_file"]', returns: ""}

- id: op-strategy.needs-an-absolute-json-path
  statement: set_op_strategy_config raises KeyError unless its path is absolute and ends in .json, so its default will not do.
  since: "2.5.0"
  source: &op-strategy {tag: v2.6.0, file: mindspore/python/mindspore/parallel/checkpoint_transform.py, symbol: set_op_strategy_config}
  cases:
    relative:
      steps:
        - {call: 'parallel.set_op_strategy_config("SAVE", "a/s.json")', raises: KeyError}
    another-suffix:
      steps:
        - {call: 'parallel.set_op_strategy_config("SAVE", "<cwd>/a/s.ckpt")', raises: KeyError}
    left-out:
      steps:
        - {call: parallel.set_op_strategy_config(), raises: KeyError}

- id: op-strategy.creates-the-folder
  statement: set_op_strategy_config creates the file's folder (0700) and its parents in either mode, before it checks the mode.
  since: "2.5.0"
  source: *op-strategy
  cases:
    saving:
      steps:
        - {call: 'parallel.set_op_strategy_config(path="<cwd>/a/b/s.json")', returns: null, files: {a: dir 0755, a/b: dir 0700}}
    loading:
      level: exact
      steps:
        - {call: 'parallel.set_op_strategy_config("LOAD", "<cwd>/a/s.json")', files: {a: dir 0700}}
    a-bad-mode:
      level: exact
      steps:
        - {call: 'parallel.set_op_strategy_config("save", "<cwd>/a/s.json")', raises: KeyError, files: {a: dir 0700}}

- id: strategy-config.applies-in-a-fixed-order
  statement: >-
    Unknown keys are refused first. Then load_file, save_file and only_trainable_params apply in that order,
    whatever the dict's, until one fails.
  level: exact
  since: "2.0.0rc1"
  source: *config
  cases:
    unknown-key:
      steps:
        - call: 'set_auto_parallel_context(strategy_ckpt_config={"load_file": "old.ckpt", "no_such_key": 1})'
          raises: ValueError
        - {call: get_auto_parallel_context("strategy_ckpt_load_file"), returns: ""}
    bad-save-file:
      steps:
        - call: 'set_auto_parallel_context(strategy_ckpt_config={"only_trainable_params": False, "save_file": 1, "load_file": "old.ckpt"})'
          raises: TypeError
        - call: get_auto_parallel_context("strategy_ckpt_config")
          returns: {load_file: old.ckpt, save_file: "", only_trainable_params: true}
