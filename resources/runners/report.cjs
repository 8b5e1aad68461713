// The report that TDAD judges: a line of JSON for each event, so that what has finished survives a
// run that is cut short. TDAD copies this file for each run, and writes plan.json beside it.
const { appendFileSync, readFileSync, writeFileSync } = require('node:fs');
const path = require('node:path');
const { format, inspect } = require('node:util');

/**
 * @typedef {object} Plan
 * @property {string} root
 * @property {string} file The test file; absolute.
 * @property {string[]} files That one, and any that share the process, in order.
 * @property {string | null} coveredTests A pattern: run only these tests, and measure coverage.
 * @property {string | null} coverageProvider Vitest's.
 *
 * @typedef {'passed' | 'failed' | 'skipped' | 'flaky' | 'expected-to-fail' | 'unfinished'} Outcome
 *
 * @typedef {object} Test
 * @property {string[]} titles Its groups', then its own.
 * @property {Outcome} outcome
 * @property {string} [error]
 * @property {string} [output]
 * @property {number} [durationMs]
 * @property {number} [assertions]
 */

const REPORT = path.join(__dirname, 'report.jsonl');
const MAX_TEXT_LENGTH = 4000;
const MAX_FRAMES = 15;

/** @type {Plan} */
const plan = JSON.parse(readFileSync(path.join(__dirname, 'plan.json'), 'utf8'));
/** @type {Map<string, string[]>} The lines of each report, by its path. */
const reports = new Map([[REPORT, []]]);
let current = REPORT;

/** @param {string} text */
const keepStart = (text) => (text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text);

/**
 * From the start of a line where there is one, since half a secret could not be recognised.
 * @param {string} text
 */
const keepEnd = (text) => (text.length > MAX_TEXT_LENGTH ? `…\n${text.slice(-MAX_TEXT_LENGTH).replace(/^.*\r?\n(?=[^])/, '')}` : text);

/** @param {string} text */
const escapeGlob = (text) => text.replace(/[\\*?[\]{}()!+@]/g, '\\$&');

/**
 * A long message must not push the stack out, nor the runner's own frames the project's.
 * @param {string} text
 */
function shorten(text) {
  const all = text.split('\n');
  const isFrame = (/** @type {string} */ line) => /^\s+at /.test(line) && line.length < MAX_TEXT_LENGTH;
  const frames = all.filter((line) => isFrame(line) && !/node_modules\/|[( ]node:|<anonymous>\)$/.test(line));
  return [keepStart(all.filter((line) => !isFrame(line)).join('\n').trim()), ...frames.slice(0, MAX_FRAMES)].join('\n');
}

/** @param {any} error Anything can be thrown. */
function describe(error) {
  if (typeof error?.message !== 'string') return typeof error === 'string' ? error : inspect(error);
  const stack = String(error.stack ?? '');
  return stack.includes(error.message) ? stack : `${error.name ?? 'Error'}: ${error.message}\n${stack}`;
}

/** @param {object} event */
function write(event) {
  const line = `${JSON.stringify(event)}\n`;
  reports.get(current)?.push(line);
  appendFileSync(current, line);
}

/**
 * Where files share the process, each has a report of its own, and the main one has only the errors
 * that belong to none.
 * @param {string} file
 * @param {() => void} addTests
 */
function addFile(file, addTests) {
  const own = path.join(__dirname, `report-${plan.files.indexOf(file)}.jsonl`);
  if (plan.files.length === 1) {
    addTests();
  } else if (!reports.has(own)) {
    current = own;
    reports.set(own, []);
    addTests();
    write({ event: 'end' });
    current = REPORT;
  }
}

/** @param {Test} test */
function addTest({ titles, error, output, ...rest }) {
  write({
    event: 'test',
    title: keepStart(titles.join(' › ')),
    error: error ? shorten(error) : undefined,
    output: output && rest.outcome === 'failed' ? keepEnd(output) : undefined,
    ...rest,
  });
}

/** @param {string} [text] An error outside any test. Without text, the console has it. */
function addError(text) {
  write({ event: 'error', text: text && shorten(text) });
}

function end() {
  reports.get(REPORT)?.push(`${JSON.stringify({ event: 'end' })}\n`);
  // Whole, over anything that the code under test may have written there.
  reports.forEach((lines, file) => writeFileSync(file, lines.join('')));
}

/**
 * For runners that leave the console to the tests.
 * @returns {{ text: string }} The end of what was printed since `text` was last emptied.
 */
function captureConsole() {
  const captured = { text: '' };
  for (const level of /** @type {const} */ (['log', 'info', 'debug', 'warn', 'error'])) {
    const print = console[level];
    console[level] = (...values) => {
      captured.text = keepEnd(`${captured.text}${format(...values)}\n`);
      print(...values);
    };
  }
  return captured;
}

module.exports = { plan, addError, addFile, addTest, captureConsole, describe, end, escapeGlob, keepEnd };
