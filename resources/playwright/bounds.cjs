// Limits on time and size. Gathering evidence must never hang, fail or flood a test.
const { stripVTControlCharacters } = require('node:util');

const PATIENCE_MS = 5000;

/**
 * @template T
 * @param {() => Promise<T>} work
 * @returns {Promise<T | undefined>} Nothing if it fails or takes too long.
 */
function attempt(work, milliseconds = PATIENCE_MS) {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds, undefined);
    (async () => work())().then(resolve, () => resolve(undefined)).finally(() => clearTimeout(timer));
  });
}

/** @type {(text: string, length: number) => string} */
const keepStart = (text, length) => (text.length > length ? `${text.slice(0, length)}… [${text.length - length} more characters]` : text);

/**
 * From the start of a line where there is one, since half a secret could not be recognised.
 * @type {(text: string, length: number) => string}
 */
const keepEnd = (text, length) => (text.length > length ? `…\n${text.slice(-length).replace(/^.*\n(?=.)/, '')}` : text);

/**
 * Without colours, carriage returns and halves of characters.
 * @param {string} text
 */
const plain = (text) => Buffer.from(stripVTControlCharacters(text).replaceAll('\r\n', '\n')).toString();

/**
 * Adds to a list of at most `limit` items. The oldest that does not matter makes room.
 * @type {<T>(list: T[], item: T, limit: number, matters?: (item: T) => boolean) => void}
 */
function keepLatest(list, item, limit, matters = () => false) {
  if (list.length >= limit) list.splice(Math.max(list.slice(0, limit / 2).findIndex((each) => !matters(each)), 0), 1);
  list.push(item);
}

module.exports = { attempt, keepEnd, keepLatest, keepStart, plain };
