// Both the sequencer, which repeats the test file, and the reporter, which moves to the next variant.
/** @type {import('../variants.cjs')} */
// @ts-expect-error TDAD copies this file beside that one.
const variants = require('./variants.cjs');

module.exports = class {
  /** @param {unknown[]} files */
  sort(files) {
    return Array(variants.count).fill(files[0]);
  }

  cacheResults() {}

  onTestFileStart() {
    variants.applyNext();
  }

  /**
   * @param {unknown} _
   * @param {import('@jest/test-result').TestResult} result
   */
  onTestFileResult(_, { testResults, testExecError }) {
    variants.write({ tests: testResults.length, passed: !testExecError && testResults.every((test) => test.status === 'passed') });
  }

  onRunComplete() {
    variants.write({ strayErrors: 0 });
  }
};
