// Runs one test file again and again in one process, each time with other edits to the app's files.
// TDAD writes variants.json beside this file, and reads a line of variants.jsonl for each run.
// Once it has also written `skip`, the last variant is next.
const { appendFileSync, existsSync, readFileSync, writeFileSync } = require('node:fs');
const path = require('node:path');

/**
 * @typedef {object} Edit
 * @property {string} file Absolute.
 * @property {number} start In bytes. A variant's edits are in order.
 * @property {number} end
 * @property {string} text
 */

/** @type {Edit[][]} */
const variants = JSON.parse(readFileSync(path.join(__dirname, 'variants.json'), 'utf8')).variants;
/** @type {Map<string, Buffer>} The files that the present variant has edited, as they were. */
const originals = new Map();
let next = 0;
let beganAt = 0;

/** @param {object} event */
const write = (event) => appendFileSync(path.join(__dirname, 'variants.jsonl'), `${JSON.stringify({ ...event, isLast: next === variants.length, ms: Date.now() - beganAt })}\n`);

/** @returns {string[]} The files that have changed. */
function applyNext() {
  beganAt = Date.now();
  const restored = [...originals.keys()];
  originals.forEach((content, file) => writeFileSync(file, content));
  originals.clear();

  if (existsSync(path.join(__dirname, 'skip'))) next = Math.max(next, variants.length - 1);
  const edits = variants[next++] ?? [];
  for (const file of new Set(edits.map((edit) => edit.file))) {
    const content = readFileSync(file);
    const own = edits.filter((edit) => edit.file === file);
    const parts = own.flatMap((edit, i) => [content.subarray(own[i - 1]?.end ?? 0, edit.start), Buffer.from(edit.text)]);
    originals.set(file, content);
    writeFileSync(file, Buffer.concat([...parts, content.subarray(own[own.length - 1].end)]));
  }
  return [...restored, ...originals.keys()];
}

module.exports = { count: variants.length, files: [...new Set(variants.flat().map((edit) => edit.file))], applyNext, write };
