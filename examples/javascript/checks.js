'use strict';
// The words in which the table of keys states types and values.
//
// A type is a function (value, name) that returns the value, perhaps converted, or throws.
// A check is a function (value, name) that throws if it refuses the value.

const { RuntimeError, ValueError } = require('./errors');
const { show, typeOf } = require('./values');

/**
 * A type that takes the Python types in `accepted`. Any other is converted by its function in `convert`,
 * or else raises its exception in `raises`, or else `raises.other`, or else TypeError.
 */
function type(accepted, raises = {}, convert = {}) {
  return (value, name) => {
    const given = typeOf(value);
    if (accepted.includes(given)) return value;
    if (given in convert) return convert[given](value, name);
    const Refusal = raises[given] ?? raises.other ?? TypeError;
    throw new Refusal(`${name} must be ${accepted.join(' or ')}, not ${given}.`);
  };
}

/** A conversion of any kind of number to the candidate that it equals. */
function equalAmong(...candidates) {
  return (value, name) => {
    const equal = candidates.find((candidate) => Number(candidate) === Number(value));
    if (equal === undefined) throw new ValueError(`${name} cannot be ${show(value)}.`);
    return equal;
  };
}

const any = (value) => value;
const bool = (raises) => type(['bool'], raises);
const dict = (raises) => type(['dict'], raises);
const int = (raises) => type(['int'], raises, { bool: (value) => BigInt(value) });
const str = (raises) => type(['str'], raises);

function check(holds, demand, Refusal = ValueError) {
  return (value, name) => {
    if (!holds(value)) throw new Refusal(`${name} must be ${demand}, not ${show(value)}.`);
  };
}

const oneOf = (...listed) => check((value) => listed.includes(value), `one of ${listed.join(', ')}`);
const atLeast = (low) => check((value) => value >= low, `at least ${low}`);
const atMost = (high) => check((value) => value <= high, `at most ${high}`);
const matches = (pattern, demand) => check((value) => pattern.test(value), demand);
const avoids = (pattern, demand) => check((value) => !pattern.test(value), demand);
const fitsInt32 = check((value) => value >= -(2 ** 31) && value < 2 ** 31, 'an int32', RuntimeError);
const fitsUint32 = check((value) => value >= 0 && value < 2 ** 32, 'a uint32', RuntimeError);

/** Checks a value against a key's type and then its checks, and returns it as converted. */
function validate(key, given, name) {
  const value = key.type(given, name);
  for (const each of key.checks ?? []) each(value, name);
  return value;
}

/** The row of `table` for a name, which must be there. */
function rowOf(table, name, owner) {
  if (typeOf(name) === 'str' && Object.hasOwn(table, name)) return table[name];
  throw new ValueError(`${owner} has no key ${show(name)}.`);
}

/** A check of a dict whose names are texts, and whose values suit `key`. */
function eachEntry(key) {
  return (entries, owner) => {
    for (const [name, value] of entries) {
      str()(name, `A name in ${owner}`);
      validate(key, value, `${owner}.${name}`);
    }
  };
}

module.exports = {
  any, atLeast, atMost, avoids, bool, dict, eachEntry, equalAmong, fitsInt32, fitsUint32, int, matches,
  oneOf, rowOf, str, type, validate,
};
