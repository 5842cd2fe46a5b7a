# Cases of msconform 0.1 whose expectations, level or needs were wrong, and have been corrected.
# Each entry is a pattern of case ids, and the reason.
set_context.aoe_config/*: &cpu The docs reserve the key for accelerators, so at level core the CPU may ignore it.
set_context.aoe_config.job_type/*: *cpu
set_context.aoe_tune_mode/*: *cpu
set_context.deterministic/*: *cpu
set_context.enable_graph_kernel/*: *cpu
set_context.exec_order/*: *cpu
set_context.graph_kernel_flags/*: *cpu
set_context.memory_offload/*: *cpu
set_context.op_timeout/*: *cpu
set_context.pynative_synchronize/*: *cpu
deterministic.off-clears-environment/*: *cpu
deterministic.on-sets-environment/*: *cpu
deterministic.variables-do-not-set-the-key/refused-value: *cpu
affinity.cores-are-checked/not-an-index: &docs At level core it demanded what the builds do, where an erratum lets an implementation follow the docs.
current-device.is-a-named-pair/after-set-device: *docs
device.servers-get-the-cpu/scheduler: *docs
device.servers-get-the-cpu/server: *docs
overflow.variable-picks-the-method/infnan: *docs
ps.enabling-loads-the-cluster/every-variable: *docs
set_context.gpu_config.conv_fprop_algo/str-precomp_gemm: *docs
set_context.mempool_block_size/str-1G: *docs
set_device.device_id/int-1: *docs
