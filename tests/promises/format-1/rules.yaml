- id: team.mode
  statement: A rule as format 1 spells it.
  source: {url: "https://example.org/spec"}
  since: "2.4"
  cases:
    passes:
      env: {HCCL_DETERMINISTIC: "false"}
      files: {data/config.json: "{}"}
      steps:
        - {call: set_context(mode=0), warns: any, documented: {raises: [ValueError, TypeError]}}
        - {call: get_context("mode"), thread: true, returns: {$between: [0, 1]}}
    is-known:
      steps:
        - {call: set_context(mode=2), env: {MODE: {$pattern: "[0-9]"}}, files: {logs: dir 0700}, warns: [mode]}
    fails:
      steps:
        - {call: get_context("mode"), returns: {$tuple: [1]}}
    needs-a-device:
      target: Ascend
      steps:
        - hook: initialize-backend
