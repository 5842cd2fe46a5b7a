'use strict';
// JSON as Python's json module treats it: 1 and 1.0 differ, order is kept, NaN and Infinity are numbers.

const { ValueError } = require('./errors');

const TOKEN = /"(?:[^"\\]|\\.)*"|[-+.\w]+|[^ \t\r\n]/g;
const INTEGER = /^-?(0|[1-9]\d*)$/;
const NON_FINITE = /^(NaN|-?Infinity)$/;

function scalar(token) {
  if (INTEGER.test(token)) return BigInt(token);
  if (NON_FINITE.test(token)) return Number(token);
  try {
    return JSON.parse(token);
  } catch {
    throw new ValueError(`Not JSON: found ${token} in place of a value.`);
  }
}

/** Python's json.loads(). */
function loads(text) {
  const tokens = text.match(TOKEN) ?? [];
  let position = 0;

  function accept(token) {
    if (tokens[position] !== token) return false;
    position += 1;
    return true;
  }

  function expect(token) {
    if (!accept(token)) throw new ValueError(`Not JSON: expected ${token}.`);
  }

  function sequence(parseItem, closer) {
    const items = [];
    while (!accept(closer)) {
      if (items.length > 0) expect(',');
      items.push(parseItem());
    }
    return items;
  }

  function member() {
    const name = value();
    if (typeof name !== 'string') throw new ValueError('Not JSON: a name must be in double quotes.');
    expect(':');
    return [name, value()];
  }

  function value() {
    if (accept('[')) return sequence(value, ']');
    if (accept('{')) return new Map(sequence(member, '}'));
    return scalar(tokens[position++] ?? 'the end');
  }

  const result = value();
  if (position < tokens.length) throw new ValueError('Not JSON: there is more after the value.');
  return result;
}

/** Python's json.dumps(), for texts and dicts of them. */
function dumps(value) {
  if (value instanceof Map) {
    return `{${Array.from(value, ([name, item]) => `${dumps(name)}: ${dumps(item)}`).join(', ')}}`;
  }
  const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[^ -~]/g, escape);
}

module.exports = { dumps, loads };
