format: 2
profile: "2.5"
level: exact
causes:
  a device without an id:
    reason: In this snapshot set_device without an id pins device_id to 0; tag v2.5.0 leaves it alone.
    cases:
      device.outranks-the-id-key/no-id-leaves-it-to-the-key: get_context("device_id") returns 0
      device.outranks-the-id-key/a-repeat-adds-no-id: get_context("device_id") returns 0
      fuzz.server-without-an-id-leaves-it-to-the-key/server: get_context("device_id") returns 0
      set_device.device_target/keeps-the-others: 'after set_device(device_target="CPU"): get_context("device_id") now returns 0 (before, it returns 1)'
      set_device.device_target/keeps-the-others-str-GPU: 'after set_device(device_target="GPU"): get_context("device_id") now returns 0 (before, it returns 1)'
      set_device.device_target/keeps-the-others-str-Ascend: 'after set_device(device_target="Ascend"): get_context("device_id") now returns 0 (before, it returns 1)'
      device.outranks-the-id-key/no-id-leaves-it-to-the-key-repeated: get_context("device_id") returns 0
      device.outranks-the-id-key/no-id-leaves-it-to-the-key-among-other-calls: get_context("device_id") returns 0
      device.outranks-the-id-key/a-repeat-adds-no-id-repeated: get_context("device_id") returns 0
      device.outranks-the-id-key/a-repeat-adds-no-id-among-other-calls: get_context("device_id") returns 0
      fuzz.server-without-an-id-leaves-it-to-the-key/server-repeated: get_context("device_id") returns 0
      fuzz.server-without-an-id-leaves-it-to-the-key/server-among-other-calls: get_context("device_id") returns 0
  gpto:
    reason: This snapshot still accepts gpto, which tag v2.5.0 dropped.
    cases:
      set_context/keys-work-after-other-settings-on-CPU: set_context(exec_order="gpto") returns None
      set_context.exec_order/str-gpto:
      - set_context(exec_order="gpto") returns None
      - get_context("exec_order") returns "gpto"
      set_context.exec_order/survives-a-refusal: 'after other calls: get_context("exec_order") now returns "gpto" (before, it returns "dfs")'
      set_context.exec_order/refusals-never-come-back: 'after other calls: get_context("exec_order") now returns "gpto" (before, it returns "bfs")'
  a missing notice:
    reason: This snapshot lacks the notice for memory_offload that tag v2.5.0 has.
    cases:
      set_context.memory_offload/deprecation: set_context(memory_offload="ON") gives no deprecation notice
      set_context.memory_offload/replacement: set_context(memory_offload="ON") gives no deprecation notice
      set_context.memory_offload/repeats-alike:
      - set_context(memory_offload="ON") gives no deprecation notice
      - set_context(memory_offload="ON") gives no deprecation notice
