'use strict';
// The keys of set_context. A row may have:
//
//   type, checks   what the key takes (see checks.js)
//   initial        what it reads as until it is set
//   store          turns a valid value into the form that is read back
//   slot           the name that it is read by, if that is not its own
//   devices        the targets that it applies to; on others it is skipped with a warning
//   locks          once it has been read, it takes no other value
//   early          it acts when Ascend starts, so a later call gets a warning
//   deprecated     the advice in its deprecation notice
//   ignored        the value is not stored
//   unreadable     it has no getter
//   entries        the rows for the entries of its dict
//   load           gets that dict from the value, in which case the value itself is not stored

const os = require('node:os');
const {
  any, atLeast, atMost, avoids, bool, dict, eachEntry, equalAmong, fitsInt32, fitsUint32, int, matches,
  oneOf, rowOf, str, type, validate,
} = require('./checks');
const { AttributeError, RuntimeError, ValueError } = require('./errors');
const json = require('./json');
const paths = require('./paths');

const CONSTANTS = Object.freeze({
  GRAPH_MODE: 0n, PYNATIVE_MODE: 1n, STRICT: 0n, COMPATIBLE: 1n, LAX: 2n, RELEASE: 0n, DEBUG: 1n,
});

const isSize = matches(/^([1-9][0-9]*(\.[0-9]*)?|0\.[0-9]*)GB$/, 'a size such as "3.5GB"');
// White space is as Python has it, which is not quite JavaScript's \s.
const isNotBlank = matches(/[^\p{White_Space}\x1c-\x1f]/u, 'more than white space');

const gigabytes = (size) => Math.fround(parseFloat(size));
const toBool = equalAmong(false, true);
const toBit = equalAmong(0n, 1n);

const flag = (initial) => ({ type: bool({ None: RuntimeError }), initial });
const count = (initial, least = 0) => ({ type: int(), checks: [atLeast(least), fitsUint32], initial });
const level = (initial, levels) => ({ type: int({ None: ValueError }), checks: [oneOf(...levels)], initial });
const word = (initial, words) => ({ type: str({ other: ValueError }), checks: [oneOf(...words)], initial });
const config = (entries) => ({ type: dict(), initial: new Map(), entries });
const retired = (row) => ({ ...row, ignored: true, deprecated: 'It does nothing.' });

const SPEED_UP_SWITCH = { type: bool({ other: ValueError }), initial: false };
const SPEED_UP_LEVEL = { type: int({ other: ValueError }), checks: [fitsInt32], initial: 0n };

const SPEED_UP_FILE = {
  bias_add_comm_swap: SPEED_UP_SWITCH,
  compute_communicate_fusion_level: SPEED_UP_LEVEL,
  dataset_broadcast_opt_level: SPEED_UP_LEVEL,
  enable_allreduce_slice_to_reducescatter: SPEED_UP_SWITCH,
  enable_begin_end_inline_opt: SPEED_UP_SWITCH,
  enable_concat_eliminate_opt: SPEED_UP_SWITCH,
  enable_flash_attention_load_balance: SPEED_UP_SWITCH,
  enable_grad_comm_opt: SPEED_UP_SWITCH,
  enable_interleave_split_concat_branch: SPEED_UP_SWITCH,
  enable_offloading_packed_experts: SPEED_UP_SWITCH,
  enable_opt_shard_comm_opt: SPEED_UP_SWITCH,
  enable_task_opt: SPEED_UP_SWITCH,
  interleaved_layernorm_comm: SPEED_UP_SWITCH,
  interleaved_matmul_comm: SPEED_UP_SWITCH,
  matmul_grad_comm_overlap: SPEED_UP_SWITCH,
  recompute_allgather_overlap_fagrad: SPEED_UP_SWITCH,
  recompute_comm_overlap: SPEED_UP_SWITCH,
};

const GE_SCOPE = { type: dict(), checks: [eachEntry({ type: str() })] };
const GE_SCOPES = { global: GE_SCOPE, session: GE_SCOPE };

function hasValidScopes(scopes, owner) {
  for (const [name, options] of scopes) validate(rowOf(GE_SCOPES, name, owner), options, `${owner}.${name}`);
}

const ASCEND_SWITCH = {
  type: type(['bool'], { other: ValueError }, { int: toBool, float: toBool }),
  initial: '',
  store: (on) => (on ? '1' : '0'),
};
const STEP_NUMBER = { type: int(), checks: [fitsInt32], initial: 0n };
const GRAPH_ORDER = {
  type: str({ list: TypeError, dict: TypeError, other: ValueError }),
  checks: [oneOf('dfs', 'bfs', 'rdfs')],
};

const ASCEND_CONFIG = {
  precision_mode: word('', [
    'force_fp16', 'allow_fp32_to_fp16', 'allow_mix_precision', 'must_keep_origin_dtype', 'force_fp32',
    'allow_fp32_to_bf16', 'allow_mix_precision_fp16', 'allow_mix_precision_bf16',
  ]),
  jit_compile: ASCEND_SWITCH,
  atomic_clean_policy: {
    type: type(['int'], { other: ValueError }, { bool: toBit, float: toBit }),
    checks: [oneOf(0n, 1n)],
    initial: '',
    store: String,
  },
  matmul_allow_hf32: ASCEND_SWITCH,
  conv_allow_hf32: ASCEND_SWITCH,
  exception_dump: word('2', ['0', '1', '2']),
  op_precision_mode: { type: str(), checks: [paths.requireExisting], initial: '' },
  op_debug_option: { type: str(), checks: [oneOf('oom')], initial: '' },
  ge_options: { type: dict(), checks: [hasValidScopes], initial: '', store: json.dumps },
  host_scheduling_max_threshold: { type: int(), initial: '', store: String },
  hccl_watchdog: { type: bool(), initial: true },
  need_ckpt: { type: bool(), initial: false },
  cur_step_num: STEP_NUMBER,
  save_checkpoint_steps: STEP_NUMBER,
  last_triggered_step: STEP_NUMBER,
  topo_order: { type: dict(), checks: [eachEntry(GRAPH_ORDER)], initial: '', store: json.dumps },
  parallel_speed_up_json_path: {
    type: str(),
    unreadable: true,
    entries: SPEED_UP_FILE,
    load: (file) => (file === '' ? new Map() : dict()(paths.readJson(file), `The content of ${file}`)),
  },
};

const TF32_SWITCH = bool({ int: RuntimeError, float: RuntimeError, other: ValueError });

const GPU_CONFIG = {
  conv_fprop_algo: word('normal', [
    'normal', 'performance', 'implicit_gemm', 'precomp_gemm', 'gemm', 'direct', 'fft', 'fft_tiling',
    'winograd', 'winograd_nonfused',
  ]),
  conv_dgrad_algo: word('normal', [
    'normal', 'performance', 'algo_0', 'algo_1', 'fft', 'fft_tiling', 'winograd', 'winograd_nonfused',
  ]),
  conv_wgrad_algo: word('normal', [
    'normal', 'performance', 'algo_0', 'algo_1', 'fft', 'algo_3', 'fft_tiling', 'winograd_nonfused',
  ]),
  conv_allow_tf32: { type: TF32_SWITCH, initial: true },
  matmul_allow_tf32: { type: TF32_SWITCH, initial: false },
};

const KEYS = {
  // Execution
  mode: level(CONSTANTS.PYNATIVE_MODE, [CONSTANTS.GRAPH_MODE, CONSTANTS.PYNATIVE_MODE]),
  device_target: { type: str({ None: ValueError }), checks: [oneOf('CPU', 'GPU', 'Ascend', 'Davinci')] },
  device_id: { type: int(), checks: [atLeast(0), atMost(4095)], locks: true, early: true },
  deterministic: {
    type: str({ None: ValueError }),
    checks: [oneOf('OFF', 'ON')],
    initial: 'OFF',
    early: true,
  },
  op_timeout: count(900n),
  inter_op_parallel_num: count(0n),
  runtime_num_threads: count(BigInt(Math.min(os.availableParallelism(), 30))),
  pynative_synchronize: flag(false),
  exec_order: word('bfs', ['bfs', 'dfs', 'gpto']),

  // Memory
  max_device_memory: {
    type: str(),
    checks: [isSize, avoids(/^0\.0*GB$/, 'above zero')],
    initial: 1024,
    store: gigabytes,
    devices: ['Ascend', 'GPU'],
    locks: true,
  },
  mempool_block_size: {
    type: str(),
    checks: [isSize, avoids(/^0/, 'at least 1GB')],
    initial: 1,
    store: gigabytes,
    devices: ['Ascend', 'GPU'],
    locks: true,
  },
  variable_memory_max_size: {
    type: str(),
    checks: [isSize, matches(/^([1-9]|[12][0-9]|3[01])GB$/, 'a whole size from "1GB" to "31GB"')],
    initial: '0',
    store: (size) => `${parseInt(size, 10)} * 1024 * 1024 * 1024`,
    devices: ['Ascend'],
    locks: true,
    deprecated: 'Use max_device_memory.',
  },
  memory_optimize_level: { ...word(0n, ['O0', 'O1']), store: (text) => (text === 'O1' ? 1n : 0n) },
  memory_offload: { ...word(false, ['ON', 'OFF']), store: (text) => text === 'ON' },

  // Debugging
  save_graphs: {
    type: type(['int'], {}, { bool: (on) => (on ? 2n : 0n) }),
    checks: [atMost(3), fitsInt32],
    initial: 0n,
  },
  save_graphs_path: {
    type: str({ None: ValueError }),
    checks: [isNotBlank],
    initial: '.',
    store: paths.makeFolder,
  },
  print_file_path: { type: str(), initial: '', store: paths.unusedFile, devices: ['Ascend'] },
  env_config_path: { type: str(), checks: [paths.readJson], initial: '', store: paths.realPath },
  debug_level: level(CONSTANTS.RELEASE, [CONSTANTS.RELEASE, CONSTANTS.DEBUG]),
  precompile_only: flag(false),
  check_bprop: flag(false),
  reserve_class_name_in_scope: { type: bool({ None: ValueError }), initial: true },
  profiling_options: { type: str(), initial: 'training_trace' },
  enable_debug_runtime: { type: any, initial: false },

  // Compilation
  enable_graph_kernel: flag(false),
  graph_kernel_flags: { type: str({ None: RuntimeError }), initial: '' },
  max_call_depth: count(1000n, 1),
  grad_for_scalar: flag(false),
  enable_compile_cache: { type: bool(), initial: null },
  compile_cache_path: { type: str({ other: RuntimeError }), initial: '' },
  support_binary: { type: bool(), initial: false },
  jit_syntax_level: level(CONSTANTS.LAX, [CONSTANTS.STRICT, CONSTANTS.COMPATIBLE, CONSTANTS.LAX]),
  jit_config: config({ jit_level: word('', ['O0', 'O1', 'O2']), infer_boost: word('off', ['on', 'off']) }),
  jit_level: { type: str({ other: RuntimeError }), initial: '' },
  infer_boost: { type: str({ other: RuntimeError }), initial: 'off' },

  // Accelerators
  enable_reduce_precision: { ...flag(true), devices: ['Ascend'] },
  aoe_tune_mode: { type: str({ None: ValueError }), checks: [oneOf('online', 'offline')], initial: '' },
  aoe_config: config({ job_type: { ...word('2', ['1', '2']), slot: 'aoe_job_type' } }),
  ascend_config: {
    ...config(ASCEND_CONFIG),
    type: dict({ None: AttributeError }),
    devices: ['Ascend'],
    early: true,
  },
  disable_format_transform: { ...flag(false), devices: ['GPU'] },
  gpu_config: { ...config(GPU_CONFIG), devices: ['GPU'] },

  // Keys that no longer do anything
  enable_dump: retired({ type: type(['bool', 'None']), initial: false }),
  save_dump_path: retired({ type: type(['str', 'None']), initial: '.' }),
  auto_tune_mode: retired({ type: any, unreadable: true }),
  enable_auto_mixed_precision: retired({ type: type(['bool', 'None']), unreadable: true }),
  enable_sparse: retired({ type: any, unreadable: true }),
};

function* readableRows(table) {
  for (const [name, key] of Object.entries(table)) {
    if (!key.unreadable) yield [key.slot ?? name, key];
    if (key.entries) yield* readableRows(key.entries);
  }
}

/** The rows of all that get_context reads, nested ones included, by the name that they are read by. */
const SLOTS = Object.fromEntries(readableRows(KEYS));

module.exports = { CONSTANTS, KEYS, SLOTS };
