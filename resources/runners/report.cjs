// The report that TDAD judges: a line of JSON for each event, so that what has finished survives a
// run that is cut short. TDAD copies this file for each run, and writes plan.json beside it.
const { appendFileSync, readFileSync, writeFileSync } = require('node:fs');
const path = require('node:path');
const { format, inspect } = require('node:util');

/**
 * @typedef {object} Plan
 * @property {string} root
 * @property {string} home The root, or the package whose own command would run the files.
 * @property {string | null} config The config file that that command names; absolute.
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
/** @type {Map<string, number>} How many of the runner's projects have yet to run a file, if several run it. */
const runsLeft = new Map();
/** @type {string[]} Put before each test's titles. */
let prefix = [];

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
 * @param {string} file
 * @param {number} count How many of the runner's projects run it.
 */
function expectRuns(file, count) {
  if (count > 1) runsLeft.set(file, count);
}

/**
 * Where files share the process, each has a report of its own, and the main one has only the errors
 * that belong to none.
 * @param {string} file
 * @param {string | undefined} project The name of the one that has run it.
 * @param {() => void} addTests
 */
function addFile(file, project, addTests) {
  const left = (runsLeft.get(file) ?? 1) - 1;
  prefix = runsLeft.has(file) && project ? [project] : [];
  if (runsLeft.has(file)) runsLeft.set(file, left);
  if (plan.files.length > 1) current = path.join(__dirname, `report-${plan.files.indexOf(file)}.jsonl`);
  if (!reports.has(current)) reports.set(current, []);
  addTests();
  if (current !== REPORT && left === 0) write({ event: 'end' });
  current = REPORT;
}

/** @param {Test} test */
function addTest({ titles, error, output, ...rest }) {
  write({
    event: 'test',
    title: keepStart([...prefix, ...titles].join(' › ')),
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

module.exports = { plan, addError, addFile, addTest, captureConsole, describe, end, escapeGlob, expectRuns, keepEnd };
