'use strict';
// Snapshots of what a call might change, and the differences between them.

const fs = require('node:fs');
const path = require('node:path');
const { show, typeOf } = require('./values');

function environment() {
  return new Map(Object.entries(process.env));
}

function processState() {
  return new Map([['cwd', process.cwd()], ['umask', process.umask()]]);
}

/** Everything below a folder, by relative path: a label such as "dir 0755", and a stamp of its content. */
function files(root, folder = '', found = new Map()) {
  for (const name of fs.readdirSync(path.join(root, folder))) {
    const relative = path.join(folder, name);
    const stat = fs.lstatSync(path.join(root, relative));
    const kind = stat.isDirectory() ? 'dir' : stat.isSymbolicLink() ? 'link' : 'file';
    const mode = (stat.mode & 0o7777).toString(8).padStart(4, '0');
    const stamp = kind === 'dir' ? '' : `${stat.size} ${stat.mtimeMs}`;
    found.set(relative, { label: `${kind} ${mode}`, stamp });
    if (kind === 'dir') files(root, relative, found);
  }
  return found;
}

/** What differs between two snapshots, by name: the new value as `describe` gives it, or null. */
function changes(before, after, describe = (value) => value) {
  const changed = [...new Set([...before.keys(), ...after.keys()])]
    .filter((name) => JSON.stringify(before.get(name)) !== JSON.stringify(after.get(name)))
    .map((name) => [name, after.has(name) ? describe(after.get(name)) : null]);
  return Object.fromEntries(changed);
}

/** Remembers values, in order to tell later which of them have been changed in place. */
class Watcher {
  #watched = [];

  add(name, value) {
    this.#watched.push({ name, value, text: show(value) });
  }

  /** The names of the values that have changed since the last time this was asked. */
  takeChanges() {
    const changed = this.#watched.filter(({ value, text }) => show(value) !== text);
    for (const entry of changed) entry.text = show(entry.value);
    return [...new Set(changed.map(({ name }) => name))];
  }
}

/** Empties each list and dict in a value, at any depth. */
function empty(value) {
  const type = typeOf(value);
  if (['list', 'tuple', 'dict'].includes(type)) value.forEach((item) => empty(item));
  if (type === 'list') value.length = 0;
  if (type === 'dict') value.clear();
}

module.exports = { Watcher, changes, empty, environment, files, processState };
