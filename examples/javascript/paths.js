'use strict';
// What the keys that name files and folders ask of the file system.

const fs = require('node:fs');
const path = require('node:path');
const { OSError, ValueError } = require('./errors');
const json = require('./json');

/** The absolute path, with links resolved as far as it exists. */
function realPath(text) {
  if (text.includes('\0')) throw new ValueError('A path cannot hold a null character.');
  let resolved = path.isAbsolute(text) ? path.sep : process.cwd();
  for (const part of text.split(path.sep)) {
    resolved = path.join(resolved, part);
    if (fs.existsSync(resolved)) resolved = fs.realpathSync(resolved);
  }
  return resolved;
}

/** Makes a private folder unless the path exists, and returns its real path. Parents follow the umask. */
function makeFolder(text) {
  const folder = realPath(text);
  if (fs.existsSync(folder)) return folder;
  try {
    fs.mkdirSync(path.dirname(folder), { recursive: true });
    fs.mkdirSync(folder, { mode: 0o700 });
  } catch (cause) {
    throw new OSError(`Cannot make the folder ${folder}: ${cause.code}.`, { cause });
  }
  return folder;
}

/** The real path of a file to be written, with the time appended if the name is taken. */
function unusedFile(text) {
  const file = realPath(text);
  if (!fs.existsSync(file)) return file;
  if (fs.statSync(file).isDirectory()) throw new OSError(`${file} is a folder, not a file.`);
  return `${file}.${Math.floor(Date.now() / 1000)}`;
}

function requireExisting(text) {
  if (!fs.existsSync(realPath(text))) throw new ValueError(`${text} does not exist.`);
}

function readJson(text) {
  try {
    return json.loads(fs.readFileSync(realPath(text), 'utf8'));
  } catch (cause) {
    throw new ValueError(`${text} is not a readable JSON file. ${cause.message}`, { cause });
  }
}

module.exports = { makeFolder, readJson, realPath, requireExisting, unusedFile };
