// Mocha gets this file twice: first through --require, to narrow the run, then as its reporter.
const { spawnSync } = require('node:child_process');
const { readFileSync } = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { Canary } = require('./canary.cjs');
const report = require('./report.cjs');

/**
 * @typedef {{ title: string, parent?: Suite }} Node
 * @typedef {Node & { eachTest(visit: (test: Test) => void): void }} Suite
 * @typedef {Node & { type: string, duration?: number, currentRetry(): number, titlePath(): string[] }} Test
 */

const requireFromTest = createRequire(report.plan.file);
const loaded = requireFromTest('mocha');
const Mocha = loaded.default ?? loaded;
const printed = report.captureConsole();
const canary = new Canary(report.plan, __dirname);

/**
 * Node names the file with an ES module's syntax error only when nothing catches that. It is found
 * before any code runs, so asking again is harmless.
 * @param {any} error
 */
function describeLoadError(error) {
  const isUnplaced = error instanceof SyntaxError && String(error.stack).startsWith('SyntaxError');
  const again = isUnplaced ? spawnSync(process.execPath, [report.plan.file], { encoding: 'utf8' }).stderr : '';
  return again.includes('SyntaxError') ? again : report.describe(error);
}

/** @param {NodeJS.EventEmitter} suite The root, on which Mocha announces each file. */
async function setUpCanary(suite) {
  canary.watchAssert(() => requireFromTest('node:assert'));
  canary.watch(Mocha.Runnable.prototype, ['run'], 'Runnable.');
  canary.watch(Mocha.Runner.prototype, ['fail', 'runTest'], 'Runner.');
  suite.on('pre-require', () => canary.watchTestFunctions(globalThis));
  if (/^\s*(import|const|let|var|\})[^'"\n]*['"]chai['"]/m.test(readFileSync(report.plan.file, 'utf8'))) {
    const chai = await import(pathToFileURL(requireFromTest.resolve('chai')).href);
    canary.watchChai(chai.default ?? chai);
  }
}

const loadFiles = Mocha.prototype.loadFilesAsync;
Mocha.prototype.loadFilesAsync = async function (/** @type {unknown[]} */ ...options) {
  // The config's `spec` adds to the command line's, and its `ignore` takes away.
  const first = [this.options.file ?? []].flat().map((file) => path.resolve(file));
  this.files = [...first.filter((file) => file !== report.plan.file), report.plan.file];
  Object.assign(this.options, { grep: undefined, invert: false, dryRun: false });
  try {
    await setUpCanary(this.suite);
    await loadFiles.apply(this, options);
  } catch (error) {
    report.addError(describeLoadError(error));
    report.end();
    throw error;
  }
};

/** @param {any} error */
function describe(error) {
  const diff = error?.showDiff ? `\n${Mocha.reporters.Base.generateDiff(Mocha.utils.stringify(error.actual), Mocha.utils.stringify(error.expected))}` : '';
  return report.describe(error) + diff;
}

/**
 * @param {NodeJS.EventEmitter & { suite: Suite }} runner
 * @param {unknown} options
 */
module.exports = function Reporter(runner, options) {
  /** @type {Set<Test>} */
  const reported = new Set();
  /** @type {(test: Test, outcome: import('./report.cjs').Outcome, error?: unknown) => void} */
  const add = (test, outcome, error) => {
    reported.add(test);
    report.addTest({ titles: test.titlePath(), outcome, error: outcome === 'failed' ? describe(error) : undefined, output: printed.text, durationMs: test.duration });
  };
  /** @type {(suite: Suite | undefined) => Test[]} */
  const listRest = (suite) => {
    /** @type {Test[]} */
    const rest = [];
    suite?.eachTest((test) => reported.has(test) || rest.push(test));
    return rest;
  };

  runner.on('test', () => { printed.text = ''; });
  // A retry runs a copy, which takes the place of the test.
  runner.on('retry', (test) => reported.add(test));
  runner.on('pass', (test) => add(test, test.currentRetry() > 0 ? 'flaky' : 'passed'));
  runner.on('pending', (test) => add(test, 'skipped'));
  runner.on('fail', (/** @type {Test} */ failed, error) => {
    const tests = failed.type === 'test' ? [failed].filter((test) => !reported.has(test)) : listRest(failed.parent);
    tests.forEach((test) => add(test, 'failed', error));
    if (tests.length === 0) report.addError(describe(error));
  });
  runner.on('end', () => {
    listRest(runner.suite).forEach((test) => add(test, 'unfinished'));
    canary.check();
    report.end();
  });
  return new Mocha.reporters.Spec(runner, options);
};
