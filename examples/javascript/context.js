'use strict';
// MindSpore 2.4's set_context and get_context. Values are Python's, as values.js represents them.
//
//   const context = new Context({ accelerators: ['GPU'] });
//   context.set({ mode: CONSTANTS.GRAPH_MODE, jit_config: new Map([['jit_level', 'O1']]) });
//   context.get('jit_level');  // 'O1'

const { rowOf, validate } = require('./checks');
const { RuntimeError, ValueError } = require('./errors');
const { CONSTANTS, KEYS, SLOTS } = require('./keys');

const ACCELERATORS = ['Ascend', 'GPU'];
const ROLES_WITHOUT_ASCEND = ['MS_SCHED', 'MS_SERVER', 'MS_PSERVER'];
const DETERMINISM_VARIABLES = {
  HCCL_DETERMINISTIC: { ON: 'true', OFF: 'false' },
  TE_PARALLEL_COMPILER: { ON: '1', OFF: '0' },
};

// Loading the module reads one variable, and sets another.
const FIRST_DEVICE_ID = BigInt(/^\s*\+?(\d+)/.exec(process.env.DEVICE_ID ?? '')?.[1] ?? 0);
process.env.HCCL_CONNECT_TIMEOUT ??= '600';

class Context {
  #devices;
  #warn;
  #values = new Map(Object.entries(SLOTS).map(([name, key]) => [name, structuredClone(key.initial)]));
  #locked = new Set();
  #started = new Set();

  /**
   * @param {string[]} [options.accelerators] The devices that exist beside the CPU.
   * @param {(text: string) => void} [options.warn] Receives warnings and deprecation notices.
   */
  constructor({ accelerators = [], warn = console.warn } = {}) {
    this.#devices = [...ACCELERATORS.filter((device) => accelerators.includes(device)), 'CPU'];
    this.#warn = warn;
    this.#values.set('device_target', this.#devices[0]);
    this.#values.set('device_id', FIRST_DEVICE_ID);
  }

  /** set_context: checks all types, then applies the target, then the other keys in their order. */
  set(settings = {}) {
    for (const [name, value] of Object.entries(settings)) {
      if (value !== null && Object.hasOwn(KEYS, name)) KEYS[name].type(value, name);
    }
    const { device_target: target, ...others } = settings;
    if (target !== undefined) this.#selectTarget(validate(KEYS.device_target, target, 'device_target'));
    for (const [name, value] of Object.entries(others)) this.#setKey(name, value);
  }

  /** get_context */
  get(name) {
    const key = rowOf(SLOTS, name, 'get_context');
    if (!this.#suitsTarget(key)) this.#warn(`${name} does not apply to ${this.#target}.`);
    if (key.locks) this.#locked.add(name);
    return this.#values.get(name);
  }

  /** get_jit_config */
  getJitConfig() {
    return this.#values.get('jit_config');
  }

  /** Starts the selected device, as its first operator would. That locks the settings which it reads. */
  startDevice() {
    this.#started.add(this.#target);
    this.#locked.add('device_id');
    if (this.#target !== 'CPU') this.#locked.add('max_device_memory').add('mempool_block_size');
    const hasNoLimit = this.#values.get('max_device_memory') === KEYS.max_device_memory.initial;
    if (this.#target === 'Ascend' && hasNoLimit) this.#locked.add('variable_memory_max_size');
  }

  get #target() {
    return this.#values.get('device_target');
  }

  #suitsTarget(key) {
    return key.devices?.includes(this.#target) ?? true;
  }

  #selectTarget(requested) {
    let target = requested;
    if (target === 'Davinci') {
      this.#warn('The device_target Davinci is deprecated. Use Ascend.');
      target = 'Ascend';
    }
    if (target === 'Ascend' && ROLES_WITHOUT_ASCEND.includes(process.env.MS_ROLE)) target = 'CPU';
    if (!this.#devices.includes(target)) throw new RuntimeError(`This machine has no ${target} device.`);
    if (target === 'Ascend' && process.env.MS_ENABLE_FORMAT_MODE) {
      process.env.MS_FORMAT_MODE = process.env.MS_ENABLE_FORMAT_MODE;
    }
    this.#values.set('device_target', target);
  }

  #setKey(name, value) {
    const key = rowOf(KEYS, name, 'set_context');
    const obstacle = this.#reasonToSkip(name, key);
    if (obstacle) {
      this.#warn(`${name} is skipped: ${obstacle}.`);
      return;
    }
    if (key.deprecated) this.#warn(`${name} is deprecated. ${key.deprecated}`);
    if (key.ignored) return;
    if (key.early && this.#target === 'Ascend' && this.#started.has('Ascend')) {
      this.#warn(`${name} should be set before Ascend starts.`);
    }
    this.#store(name, key, value);
    if (name === 'deterministic') this.#exportDeterminism(value);
    if (name === 'jit_config') requireBoostAtO0(value);
  }

  #reasonToSkip(name, key) {
    if (!this.#suitsTarget(key)) return `it does not apply to ${this.#target}`;
    if (name === 'mempool_block_size' && this.#runsWholeGraphs()) return 'graph mode needs O0 or O1 for it';
    return null;
  }

  #runsWholeGraphs() {
    const isGraphMode = this.#values.get('mode') === CONSTANTS.GRAPH_MODE;
    return isGraphMode && !['O0', 'O1'].includes(this.getJitConfig().get('jit_level'));
  }

  /** Checks and stores a value. The entries of a dict go first, each to a slot of its own. */
  #store(name, key, given) {
    const value = validate(key, given, name);
    if (key.entries) {
      for (const [entry, item] of key.load?.(value) ?? value) {
        this.#store(entry, rowOf(key.entries, entry, name), item);
      }
    }
    if (key.load) return;
    const slot = key.slot ?? name;
    const stored = key.entries ? structuredClone(value) : key.store?.(value) ?? value;
    if (this.#locked.has(slot) && stored !== this.#values.get(slot)) {
      throw new TypeError(`${name} cannot change once it has been read.`);
    }
    this.#values.set(slot, stored);
  }

  /** Makes the variables agree with the key deterministic, and warns about each one that did not. */
  #exportDeterminism(state) {
    for (const [variable, values] of Object.entries(DETERMINISM_VARIABLES)) {
      const current = process.env[variable];
      if (current && current !== values[state]) {
        this.#warn(`${variable}=${current} conflicts with determinism being ${state}, and is dropped.`);
        delete process.env[variable];
      }
      if (state === 'ON') process.env[variable] = values.ON;
    }
  }
}

/** MindSpore makes this check only within one dict, and only after it has stored that dict. */
function requireBoostAtO0(jitConfig) {
  if (jitConfig.get('infer_boost') === 'on' && ['O1', 'O2'].includes(jitConfig.get('jit_level'))) {
    throw new ValueError('infer_boost "on" needs jit_level "O0".');
  }
}

module.exports = { ACCELERATORS, CONSTANTS, Context };
