const { readFileSync } = require('node:fs');
const report = require('./report.cjs');

/** @typedef {import('@jest/test-result').AssertionResult} AssertionResult */

/**
 * @param {AssertionResult} test
 * @returns {import('./report.cjs').Outcome}
 */
function judge(test) {
  if (test.status !== 'passed' && test.status !== 'failed') return 'skipped';
  if (test.failing) return 'expected-to-fail';
  return test.status === 'passed' && Number(test.invocations) > 1 ? 'flaky' : test.status;
}

/** @param {import('@jest/test-result').TestResult} result */
function addTests({ console: entries = [], testFilePath, testResults, testExecError, failureMessage }) {
  const output = entries.reduce((text, entry) => report.keepEnd(`${text}${entry.message}\n`), '');
  for (const test of testResults) {
    report.addTest({
      titles: [...test.ancestorTitles, test.title],
      outcome: judge(test),
      error: test.failureMessages.join('\n\n'),
      output,
      durationMs: test.duration ?? undefined,
      assertions: test.numPassingAsserts,
    });
  }
  if (testExecError && !testExecError.message?.includes('must contain at least one test')) {
    report.addError((failureMessage ?? report.describe(testExecError)).replace(/Jest encountered an unexpected token[^]*?Details:/, ''));
  }
  // Before version 30, Jest reports such a test as an ordinary pass.
  if (testResults.every((test) => test.failing === undefined) && /^\s*(it|test)(\.\w+)*\.failing\b/m.test(readFileSync(testFilePath, 'utf8'))) {
    report.addError('a test is marked as expected to fail');
  }
}

module.exports = class {
  /**
   * @param {unknown} _file
   * @param {import('@jest/test-result').TestResult} result
   */
  onTestResult(_file, result) {
    report.addFile(result.testFilePath, result.displayName?.name, () => addTests(result));
  }

  onRunComplete() {
    report.end();
  }
};
