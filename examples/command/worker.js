// A worker in JavaScript, for four keys. The harness starts it anew for each case.
"use strict";
const readline = require("node:readline");

const values = { device_target: "CPU", mode: 1, max_call_depth: 1000, deterministic: "OFF" };
const accepts = {
  device_target: (value) => value === "CPU",
  mode: (value) => value === 0 || value === 1,
  max_call_depth: (value) => value > 0,
  deterministic: (value) => value === "ON" || value === "OFF",
};

function refuse(type, message) {
  throw Object.assign(new Error(message), { name: type });
}

const api = {
  get_context(args) {
    return Object.hasOwn(values, args[0]) ? values[args[0]] : refuse("ValueError", "unknown key");
  },
  set_context(args, kwargs) {
    for (const [key, value] of kwargs) {
      // A float arrives as {"float": "1.0"}, so every plain number is an integer.
      if (typeof value !== typeof api.get_context([key])) refuse("TypeError", `wrong type for ${key}`);
      if (!accepts[key](value)) refuse("ValueError", `wrong value for ${key}`);
      values[key] = value;
      if (key === "deterministic" && value === "ON") {
        Object.assign(process.env, { HCCL_DETERMINISTIC: "true", TE_PARALLEL_COMPILER: "1" });
      }
    }
    return null;
  },
};

function setEnvironment(changes = {}) {
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) delete process.env[name];
    else process.env[name] = value;
  }
}

function observe(step) {
  setEnvironment(step.setenv);
  if (!Object.hasOwn(api, step.function)) return { missing: step.function };
  if (!step.args) return { returned: { opaque: "function" } };
  const before = { ...process.env };
  let seen;
  try {
    seen = { returned: api[step.function](step.args, step.kwargs) };
  } catch (error) {
    seen = { raised: [error.name], message: error.message };
  }
  const changed = Object.keys({ ...before, ...process.env }).filter((name) => before[name] !== process.env[name]);
  return { ...seen, env: Object.fromEntries(changed.map((name) => [name, process.env[name] ?? null])) };
}

function answer(request) {
  if (request.op === "start") {
    const supports = ["look-up", "setenv", "env"];
    return { protocol: 1, name: "js-example", profile: "2.4", devices: ["CPU"], supports };
  }
  process.chdir(request.folder);
  setEnvironment(request.env);
  return { steps: request.steps.map(observe) };
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(JSON.stringify(answer(JSON.parse(line))));
});
