# Keys that name files and folders. Cases run under umask 022.

- id: graphs-path.creates-the-folder
  statement: >-
    save_graphs_path creates its folder and the parents. From 2.4 on the folder itself is private (0700);
    the parents always follow the umask.
  source: &make {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: _make_directory}
  cases:
    one-level:
      steps:
        - {call: set_context(save_graphs_path="graphs"), files: {graphs: dir 0755}, before: "2.4.0"}
        - {call: set_context(save_graphs_path="graphs"), files: {graphs: dir 0700}, since: "2.4.0"}
    with-parents:
      steps:
        - {call: set_context(save_graphs_path="a/b/c"), files: {a: dir 0755, a/b: dir 0755, a/b/c: dir 0755}, before: "2.4.0"}
        - {call: set_context(save_graphs_path="a/b/c"), files: {a: dir 0755, a/b: dir 0755, a/b/c: dir 0700}, since: "2.4.0"}
        - {call: get_context("save_graphs_path"), returns: <cwd>/a/b/c, level: exact}
    absolute:
      steps:
        - {call: set_context(save_graphs_path="<cwd>/graphs"), files: {graphs: dir 0755}, before: "2.4.0"}
        - {call: set_context(save_graphs_path="<cwd>/graphs"), files: {graphs: dir 0700}, since: "2.4.0"}
        - {call: get_context("save_graphs_path"), returns: <cwd>/graphs}
    an-existing-folder-is-untouched:
      files: {graphs/old.ir: text}
      steps:
        - call: set_context(save_graphs_path="graphs")
    saving-alone-creates-nothing:
      steps:
        - call: set_context(save_graphs=True)

- id: graphs-path.is-resolved
  statement: save_graphs_path is stored as a real path. An existing file passes for a folder; a file as a parent does not.
  level: exact
  source: *make
  cases:
    link:
      files: {real: null, link: {link: real}}
      steps:
        - call: set_context(save_graphs_path="./link/")
        - {call: get_context("save_graphs_path"), returns: <cwd>/real}
    a-file:
      files: {plain: text}
      steps:
        - call: set_context(save_graphs_path="plain")
        - {call: get_context("save_graphs_path"), returns: <cwd>/plain}
    below-a-file:
      files: {plain: text}
      steps:
        - {call: set_context(save_graphs_path="plain/graphs"), raises: OSError}

- id: print-path.avoids-an-existing-file
  statement: If the file of print_file_path exists, the stored path gains a dot and the Unix time. Nothing is written.
  source: &print {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_print_file_path}
  target: Ascend
  cases:
    suffix:
      files: {logs/print.pb: old}
      steps:
        - call: set_context(print_file_path="logs/print.pb")
        - {call: get_context("print_file_path"), returns: {$pattern: '(<cwd>/)?logs/print\.pb\.[0-9]{10}'}}
        - {call: get_context("print_file_path"), returns: {$pattern: '<cwd>/.*'}, level: exact}

- id: print-path.refuses-a-folder
  statement: print_file_path raises OSError for a folder, and an empty path means the working folder.
  level: exact
  source: *print
  target: Ascend
  cases:
    folder:
      files: {logs: null}
      steps:
        - {call: set_context(print_file_path="logs"), raises: OSError}
        - {call: get_context("print_file_path"), returns: ""}
    empty:
      steps:
        - {call: set_context(print_file_path=""), raises: OSError}

- id: config-path.needs-a-json-file
  statement: env_config_path raises ValueError unless it names a file that parses as JSON. The content is not checked.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_env_config_path}
  cases:
    missing:
      steps:
        - {call: set_context(env_config_path="config.json"), raises: ValueError}
    folder:
      files: {config.json: null}
      steps:
        - {call: set_context(env_config_path="config.json"), raises: ValueError}
    not-json:
      files: {config.json: "{rdr"}
      steps:
        - {call: set_context(env_config_path="config.json"), raises: ValueError}
        - {call: get_context("env_config_path"), returns: "", level: exact}
    an-object:
      files: {config.json: "{}"}
      steps:
        - call: set_context(env_config_path="config.json")
    any-json:
      level: exact
      files: {real.txt: "[1]", config.json: {link: real.txt}}
      steps:
        - call: set_context(env_config_path="config.json")
        - {call: get_context("env_config_path"), returns: <cwd>/real.txt}

- id: config-path.takes-a-relative-rdr-path
  statement: env_config_path is accepted although the file gives the recorder a relative path.
  before: "2.5.0"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_env_config_path}
  erratum: {kind: docs, documented: The path under rdr must be absolute.}
  cases:
    relative:
      files: {config.json: '{"rdr": {"enable": true, "mode": 1, "path": "records"}}'}
      steps:
        - {call: set_context(env_config_path="config.json"), documented: {raises: [ValueError, RuntimeError]}}

- id: precision-path.must-exist
  statement: ascend_config.op_precision_mode raises ValueError for a path that does not exist.
  since: "2.1.0"
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: _set_op_precision_mode}
  target: Ascend
  cases:
    missing:
      steps:
        - {call: 'set_context(ascend_config={"op_precision_mode": "precision.ini"})', raises: ValueError}
    empty-means-the-working-folder:
      level: exact
      steps:
        - call: 'set_context(ascend_config={"op_precision_mode": ""})'

- id: cache-path.creates-nothing
  statement: Setting compile_cache_path creates no folder; that is left to the first compilation.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/context.py, symbol: set_context}
  erratum: {kind: docs, documented: 'A missing folder is created, in the same words as for save_graphs_path.'}
  cases:
    missing-folder:
      steps:
        - call: set_context(enable_compile_cache=True, compile_cache_path="cache")
          documented: {files: {cache: {$pattern: "dir .*"}}}
