context:
  mode: 0
  max_device_memory: 58GB
  deterministic: "ON"
parallel_mode: data_parallel
