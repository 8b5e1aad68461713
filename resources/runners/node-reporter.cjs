// Node gets this file twice: first through --require, then as a reporter. The test file runs in
// this very process, since `node --test` counts a child that exits early with 0 as a pass.
const { isMainThread } = require('node:worker_threads');
const { Canary } = require('./canary.cjs');
const report = require('./report.cjs');

/**
 * @typedef {object} Data
 * @property {string} name
 * @property {number} nesting
 * @property {unknown} [skip]
 * @property {unknown} [todo]
 * @property {unknown} [expectFailure]
 * @property {{ type?: string, duration_ms: number, error?: { cause?: unknown, failureType?: string } }} details
 */

const printed = report.captureConsole();
const canary = new Canary(report.plan, __dirname);
let isReporting = false;

if (isMainThread) {
  // Programs that the tests fork must not report.
  process.execArgv = process.execArgv.filter((option) => !option.includes(__filename) && !option.startsWith('--test-reporter'));
  canary.watchAssert(() => require('node:assert'));
  canary.watchTestFunctions(require('node:test'));
  let hasCrashed = false;
  let ranOut = false;
  process.on('uncaughtExceptionMonitor', () => { hasCrashed = true; });
  process.on('beforeExit', () => { ranOut = true; });
  process.on('exit', () => {
    if (isReporting) return;
    if (hasCrashed) report.addError();
    if (hasCrashed || ranOut) report.end();
  });
}

/**
 * @param {boolean} hasPassed
 * @param {Data} data
 * @returns {import('./report.cjs').Outcome}
 */
function judge(hasPassed, data) {
  if (![undefined, false].includes(/** @type {any} */ (data.skip ?? data.todo))) return 'skipped';
  if (data.expectFailure) return 'expected-to-fail';
  return hasPassed ? 'passed' : 'failed';
}

/** @param {AsyncIterable<{ type: string, data: Data }>} events */
// eslint-disable-next-line require-yield -- Node wants a generator, whose values it would print.
module.exports = async function* reporter(events) {
  /** @type {string[]} */
  const titles = [];
  /** @type {import('./report.cjs').Test[]} Their group's error, which says why, comes after them. */
  const cancelled = [];

  for await (const { type, data } of events) {
    if (type === 'test:start') titles.splice(data.nesting, Infinity, data.name);
    if (type !== 'test:pass' && type !== 'test:fail') continue;
    isReporting = true;
    const { error: failure, type: kind, duration_ms: durationMs } = data.details;
    const error = failure && report.describe(failure.cause ?? failure);
    const test = { titles: [...titles.slice(0, data.nesting), data.name], outcome: judge(type === 'test:pass', data), error, output: printed.text, durationMs };

    if (failure?.failureType === 'cancelledByParent') {
      if (kind !== 'suite') cancelled.push(test);
    } else if (kind !== 'suite' || test.outcome === 'skipped') {
      report.addTest(test);
    } else if (failure && failure.failureType !== 'subtestsFailed') {
      if (cancelled.length === 0) report.addError(error);
      cancelled.splice(0).forEach((each) => report.addTest({ ...each, error }));
    }
  }
  isReporting = true;
  cancelled.forEach(report.addTest);
  canary.check();
  report.end();
};
