# A MindFormers config, with three mistakes.
use_parallel: true
context:
  mode: 0
  device_target: Ascend
  max_device_memory: 58G
  deterministic: ON
parallel:
  parallel_mode: 1
  search_mode: sharding_propogation
