format: 1
profile: "2.5"
level: exact
deviations:
  device.outranks-the-id-key/a-repeat-adds-no-id:
    instead:
    - get_context("device_id") returns 0
    reason: In this snapshot set_device without an id pins device_id to 0; tag v2.5.0 leaves it alone.
  device.outranks-the-id-key/no-id-leaves-it-to-the-key:
    instead:
    - get_context("device_id") returns 0
    reason: In this snapshot set_device without an id pins device_id to 0; tag v2.5.0 leaves it alone.
  fuzz.server-without-an-id-leaves-it-to-the-key/server:
    instead:
    - get_context("device_id") returns 0
    reason: In this snapshot set_device without an id pins device_id to 0; tag v2.5.0 leaves it alone.
  set_context.exec_order/str-gpto:
    instead:
    - set_context(exec_order="gpto") returns None
    - get_context("exec_order") returns "gpto"
    reason: This snapshot still accepts gpto, which tag v2.5.0 dropped.
  set_context.memory_offload/deprecation:
    instead:
    - set_context(memory_offload="ON") gives no deprecation notice
    reason: This snapshot lacks the notice for memory_offload that tag v2.5.0 has.
  set_context.memory_offload/replacement:
    instead:
    - set_context(memory_offload="ON") gives no deprecation notice
    reason: This snapshot lacks the notice for memory_offload that tag v2.5.0 has.
  set_context.exec_order/survives-a-refusal:
    instead:
    - 'after other calls: get_context("exec_order") now returns "gpto" (before, it returns "dfs")'
    reason: This snapshot still accepts gpto, which tag v2.5.0 dropped.
  set_device.device_target/keeps-the-others:
    instead:
    - 'after set_device(device_target="CPU"): get_context("device_id") now returns 0 (before, it returns 1)'
    reason: In this snapshot set_device without an id pins device_id to 0; tag v2.5.0 leaves it alone.
  set_device.device_target/keeps-the-others-str-Ascend:
    instead:
    - 'after set_device(device_target="Ascend"): get_context("device_id") now returns 0 (before, it returns 1)'
    reason: In this snapshot set_device without an id pins device_id to 0; tag v2.5.0 leaves it alone.
  set_device.device_target/keeps-the-others-str-GPU:
    instead:
    - 'after set_device(device_target="GPU"): get_context("device_id") now returns 0 (before, it returns 1)'
    reason: In this snapshot set_device without an id pins device_id to 0; tag v2.5.0 leaves it alone.
