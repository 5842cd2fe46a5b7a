# Differences that `msconform fuzz` found between the reference and a real build. Each expects what the build did.

- id: fuzz.tuple-is-no-key
  statement: >-
    These getters raise TypeError for a tuple as the key, since they format their message with it.
    A tuple of one item fits the format, and gets the usual ValueError.
  level: exact
  source: {build: "2.7.2", file: mindspore/parallel/_auto_parallel_context.py, symbol: _get_auto_parallel_context}
  cases:
    auto-parallel:
      steps:
        - {call: get_auto_parallel_context(()), raises: TypeError}
        - {call: 'get_auto_parallel_context((1,))', raises: ValueError}
        - {call: 'get_auto_parallel_context((1, 2))', raises: TypeError}
    parameter-server:
      steps:
        - {call: get_ps_context(()), raises: TypeError}
    algorithm:
      steps:
        - {call: get_algo_parameters(()), raises: TypeError}
    cost-model:
      steps:
        - {call: parallel._cost_model_context.get_cost_model_context(()), raises: TypeError}

- id: fuzz.algorithm-functions-are-top-level
  statement: The three functions of the algorithm parameters can be called from the top level of the package.
  source: {tag: v2.4.0, file: mindspore/python/mindspore/__init__.py}
  cases:
    without-arguments:
      steps:
        - {call: set_algo_parameters(), returns: null}
        - {call: reset_algo_parameters(), returns: null}
        - {call: get_algo_parameters("enable_algo_approxi"), returns: false}

- id: fuzz.aclnn-cache-is-turned-away
  statement: On another target than Ascend, a first aclnn_cache logs one record and returns.
  since: "2.7"
  level: exact
  source: {build: "2.7.2", file: mindspore/device_context/ascend/op_tuning.py, symbol: aclnn_cache}
  cases:
    without-arguments:
      absent: [Ascend]
      steps:
        - {call: device_context.ascend.op_tuning.aclnn_cache(), returns: null, warns: ["*"]}

# The development build of 2.5 fixes the id here. This expects what its tag and the later builds do.
- id: fuzz.server-without-an-id-leaves-it-to-the-key
  statement: A parameter server that names Ascend and no id in set_device gets the CPU, and set_context can still choose the id.
  since: "2.5"
  level: exact
  source: {tag: v2.5.0, file: mindspore/python/mindspore/device_manager.py, symbol: set_device}
  cases:
    server:
      absent: [Ascend]
      env: {MS_ROLE: MS_SERVER}
      steps:
        - call: set_device("Ascend")
        - call: set_context(device_id=3)
        - {call: get_context("device_id"), returns: 3}
