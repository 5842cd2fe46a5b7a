'use strict';
// Python's exceptions. TypeError is JavaScript's own, which has the same name and meaning.

class PythonError extends Error {
  get name() {
    return this.constructor.name;
  }
}

class AttributeError extends PythonError {}
class LookupError extends PythonError {}
class IndexError extends LookupError {}
class KeyError extends LookupError {}
class OSError extends PythonError {}
class RuntimeError extends PythonError {}
class ValueError extends PythonError {}

/** The names of an error's class and of its bases, as Python would list them. */
function typeNames(error) {
  const names = [];
  for (let type = error.constructor; type !== PythonError && type !== Error;) {
    names.push(type.name);
    type = Object.getPrototypeOf(type);
  }
  return [...names, 'Exception', 'BaseException'];
}

module.exports = { AttributeError, IndexError, KeyError, OSError, RuntimeError, ValueError, typeNames };
