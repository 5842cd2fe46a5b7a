'use strict';
// Serves context.js over msconform's protocol: a JSON request on each line of stdin, a reply on stdout.

const readline = require('node:readline');
const { IndexError, KeyError, typeNames } = require('./errors');
const observe = require('./observe');
const { decode, encode, show, typeOf } = require('./values');

// Not "thread", since Node's threads share no objects, nor "subclasses": texts and numbers are primitives.
const FEATURES = [
  'look-up', 'then', 'setenv', 'import', 'warnings', 'env', 'files', 'arguments', 'results', 'process',
];

/** Thrown for a name that the implementation does not have. */
class Missing extends Error {}

/** The values of a Python function's parameters, each of which may come by position or by keyword. */
function bind(parameters, args, kwargs) {
  const byKeyword = parameters.slice(args.length);
  if (args.length + kwargs.size !== parameters.length || !byKeyword.every((name) => kwargs.has(name))) {
    throw new TypeError(`Expected the arguments (${parameters.join(', ')}).`);
  }
  return [...args, ...byKeyword.map((name) => kwargs.get(name))];
}

/** The API under its Python names. A function takes an array of arguments and a map of keywords. */
function namespaceOf(context, constants) {
  return {
    ...constants,
    set_context(args, kwargs) {
      if (args.length > 0) throw new TypeError('set_context takes keywords only.');
      return context.set(Object.fromEntries(kwargs));
    },
    get_context: (args, kwargs) => context.get(...bind(['attr_key'], args, kwargs)),
    get_jit_config: (args, kwargs) => context.getJitConfig(...bind([], args, kwargs)),
  };
}

function attributeOf(owner, name) {
  if (typeOf(owner) !== 'object' || !Object.hasOwn(owner, name)) throw new Missing(name);
  return owner[name];
}

function itemOf(container, index) {
  if (container instanceof Map) {
    if (!container.has(index)) throw new KeyError(show(index));
    return container.get(index);
  }
  if (!Array.isArray(container) || typeOf(index) !== 'int') {
    throw new TypeError(`A ${typeOf(container)} has no item ${show(index)}.`);
  }
  const item = container.at(Number(index));
  if (item === undefined) throw new IndexError(show(index));
  return item;
}

function argumentsOf({ args = [], kwargs = [] }) {
  return [args.map(decode), new Map(kwargs.map(([name, value]) => [name, decode(value)]))];
}

/** Applies one operation of a step's "then". */
function follow(value, operation) {
  if ('attribute' in operation) return attributeOf(value, operation.attribute);
  if ('item' in operation) return itemOf(value, decode(operation.item));
  return value(...argumentsOf(operation));
}

function applyVariables(variables = {}) {
  for (const [name, value] of Object.entries(variables)) {
    if (value === null) delete process.env[name];
    else process.env[name] = value;
  }
}

/** Calls `action`, and returns its outcome along with the variables and files that it changed. */
function observed(folder, action) {
  const variables = observe.environment();
  const files = observe.files(folder);
  let outcome;
  try {
    outcome = { returned: encode(action()) };
  } catch (error) {
    outcome = error instanceof Missing
      ? { missing: error.message }
      : { raised: typeNames(error), message: error.message };
  }
  return {
    ...outcome,
    env: observe.changes(variables, observe.environment()),
    files: observe.changes(files, observe.files(folder), (file) => file.label),
  };
}

/** The steps of one request, on a context of their own. */
class Run {
  #folder;
  #context;
  #namespace;
  #warnings = [];
  #watcher = new observe.Watcher();

  constructor({ CONSTANTS, Context }, { folder, simulate }) {
    this.#folder = folder;
    this.#context = new Context({ accelerators: simulate, warn: (text) => this.#warnings.push({ text }) });
    this.#namespace = namespaceOf(this.#context, CONSTANTS);
  }

  /** Performs a step, and returns its observation. */
  perform(step) {
    const watch = step.watch ?? [];
    const [args, kwargs] = argumentsOf(step);
    const passed = [...args.entries(), ...kwargs];
    if (watch.includes('arguments')) {
      for (const [name, value] of passed) this.#watcher.add(String(name), value);
    }
    applyVariables(step.setenv);

    const state = observe.processState();
    const observation = observed(this.#folder, () => {
      const result = this.#evaluate(step, args, kwargs);
      if (watch.includes('results')) this.#watcher.add(`the result of ${step.function}`, result);
      return result;
    });
    observation.warnings = this.#warnings.splice(0);
    if (watch.includes('process')) {
      observation.process = Object.keys(observe.changes(state, observe.processState()));
    }
    if (watch.includes('arguments') || watch.includes('results') || step.empty) {
      observation.arguments = this.#watcher.takeChanges();
    }
    if (step.empty) {
      for (const [, value] of passed) observe.empty(value);
      this.#watcher.takeChanges(); // These changes are the worker's, not the implementation's.
    }
    return observation;
  }

  #evaluate(step, args, kwargs) {
    if (step.hook === 'initialize-backend') return this.#context.startDevice();
    const name = step.function ?? step.hook;
    if (!Object.hasOwn(this.#namespace, name)) throw new Missing(name);
    const member = this.#namespace[name];
    return (step.then ?? []).reduce(follow, 'args' in step ? member(args, kwargs) : member);
  }
}

let implementation;

function start({ folder }) {
  process.chdir(folder);
  const loading = observed(folder, () => {
    implementation = require('./context');
  });
  return {
    protocol: 1,
    name: 'mindspore-context-js',
    runtime: `Node.js ${process.versions.node}`,
    profile: '2.4',
    devices: ['CPU'],
    simulated: implementation?.ACCELERATORS ?? [],
    hooks: ['initialize-backend', 'native-device'],
    supports: FEATURES,
    reusable: true,
    import: { ...loading, warnings: [] },
  };
}

function run(request) {
  const variables = observe.environment();
  process.chdir(request.folder);
  applyVariables(request.env);
  try {
    const current = new Run(implementation, request);
    return { steps: request.steps.map((step) => current.perform(step)) };
  } finally {
    applyVariables(observe.changes(observe.environment(), variables));
  }
}

const OPERATIONS = { start, run };

readline.createInterface({ input: process.stdin }).on('line', (line) => {
  const request = JSON.parse(line);
  process.stdout.write(`${JSON.stringify(OPERATIONS[request.op](request))}\n`);
});
