'use strict';
// Python's values in JavaScript, and their form on the wire.
//
//   None: null    bool: boolean    int: bigint     float: number
//   str: string   list: Array      tuple: Tuple    dict: Map

class Tuple extends Array {}

/** A value that the protocol describes in words only. */
class Opaque {
  constructor(words) {
    this.words = words;
  }
}

const PRIMITIVES = { boolean: 'bool', bigint: 'int', number: 'float', string: 'str', function: 'function' };
const NON_FINITE = new Map([['inf', Infinity], ['-inf', -Infinity], ['nan', NaN]]);

/** The name of a value's Python type. */
function typeOf(value) {
  if (value === null || value === undefined) return 'None';
  if (value instanceof Tuple) return 'tuple';
  if (value instanceof Array) return 'list';
  if (value instanceof Map) return 'dict';
  return PRIMITIVES[typeof value] ?? 'object';
}

/** A float as Python's repr() writes it. */
function floatText(number) {
  for (const [text, special] of NON_FINITE) {
    if (Object.is(number, special)) return text;
  }
  if (Object.is(number, -0)) return '-0.0';
  const size = Math.abs(number);
  if (size !== 0 && (size < 1e-4 || size >= 1e16)) {
    return number.toExponential().replace(/e([+-])(\d)$/, 'e$10$2');
  }
  return Number.isInteger(number) ? `${number}.0` : String(number);
}

/** From the wire to a value. */
function decode(wire) {
  if (typeof wire === 'number') return BigInt(wire);
  if (wire === null || typeof wire !== 'object') return wire;
  if (Array.isArray(wire)) return wire.map(decode);
  if ('int' in wire) return BigInt(wire.int);
  if ('float' in wire) return NON_FINITE.get(wire.float) ?? Number(wire.float);
  if ('tuple' in wire) return Tuple.from(wire.tuple, decode);
  if ('dict' in wire) return new Map(wire.dict.map((pair) => pair.map(decode)));
  return new Opaque(wire.opaque);
}

/** From a value to the wire. */
function encode(value) {
  const type = typeOf(value);
  switch (type) {
    case 'None':
      return null;
    case 'bool':
    case 'str':
      return value;
    case 'int':
      return Number.isSafeInteger(Number(value)) ? Number(value) : { int: String(value) };
    case 'float':
      return { float: floatText(value) };
    case 'list':
      return value.map(encode);
    case 'tuple':
      return { tuple: Array.from(value, encode) };
    case 'dict':
      return { dict: Array.from(value, (pair) => pair.map(encode)) };
    default:
      return { opaque: value instanceof Opaque ? value.words : type };
  }
}

/** A value as text, for messages and for telling whether it has changed. */
function show(value) {
  return JSON.stringify(encode(value));
}

module.exports = { Tuple, decode, encode, show, typeOf };
