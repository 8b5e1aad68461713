// Writes the report that TDAD judges: a line of JSON for each event, so that what has finished
// survives a run that is cut short. Playwright's own JSON comes only at the end, repeats the
// config with its secrets, and does not count assertions.
const { appendFileSync, writeFileSync } = require('node:fs');
const path = require('node:path');
const { explainRefusal } = require('./addresses.cjs');
const { blame, findPlace } = require('./blame.cjs');
const plan = require('./plan.cjs');

/**
 * @typedef {import('@playwright/test/reporter').TestCase} TestCase
 * @typedef {import('@playwright/test/reporter').TestError} TestError
 * @typedef {import('@playwright/test/reporter').TestStep} TestStep
 */

const REPORT = path.join(__dirname, 'report.jsonl');
const MAX_PART_LENGTH = 4000;
const MAX_ERRORS = 3;

/** @param {string} text */
const clip = (text) => (text.length > MAX_PART_LENGTH ? `${text.slice(0, MAX_PART_LENGTH)}…` : text);

/** @param {TestError} error */
function describe(error) {
  const frames = (error.stack ?? '').split('\n').filter((line) => /^\s+at /.test(line)).join('\n');
  const parts = [error.message ?? error.value ?? '', error.snippet ?? '', frames];
  return parts.filter(Boolean).map((part) => clip(part.replaceAll(plan.root + path.sep, '').trimEnd())).join('\n\n');
}

/** @param {TestCase} test */
function judge(test) {
  const [first, ...retries] = test.results.map((result) => result.status);
  if (first === undefined || first === 'interrupted') return 'unfinished';
  if (first === 'skipped') return 'skipped';
  if (test.expectedStatus !== 'passed') return 'expected-to-fail';
  if (first !== 'passed') return retries.includes('passed') ? 'flaky' : 'failed';
  return retries.every((status) => status === 'passed') ? 'passed' : 'flaky';
}

/**
 * Checks inside `toPass` or `poll` may fail on the way to passing, so only the outer one counts.
 * @param {TestStep[]} steps
 * @returns {TestStep[]}
 */
function findAssertions(steps) {
  return steps.flatMap((step) => {
    const isAssertion = step.category === 'expect' || /^expect[. "]+(soft |not )*(toPass|poll)/i.test(step.title);
    return isAssertion ? [step] : findAssertions(step.steps);
  });
}

/** @param {TestCase} test */
function findFile(test) {
  let suite = test.parent;
  while (suite.type !== 'file' && suite.parent) suite = suite.parent;
  return suite.location?.file;
}

/** @param {TestCase} test */
const titleOf = (test) => test.titlePath().slice(3).filter(Boolean).join(' › ');

class Reporter {
  /** @type {string[]} */
  lines = [];
  /** @type {TestError[]} */
  earlyErrors = [];
  /** @type {string[] | undefined} */
  setupFiles;
  /** @type {Map<string, number>} How many projects run each test. */
  copies = new Map();

  /** @param {object} event */
  write(event) {
    this.lines.push(`${JSON.stringify(event)}\n`);
    appendFileSync(REPORT, this.lines[this.lines.length - 1]);
  }

  /** @param {TestCase} test */
  writeTest(test) {
    const [result] = test.results;
    const assertions = findAssertions(result?.steps ?? []);
    const isRepeated = Number(this.copies.get(findFile(test) + titleOf(test))) > 1;
    this.write({
      event: 'test',
      id: test.id,
      file: findFile(test),
      title: clip(isRepeated ? `${titleOf(test)} (${test.parent.project()?.name})` : titleOf(test)),
      outcome: judge(test),
      error: result?.errors.slice(0, MAX_ERRORS).map(describe).join('\n\n') || undefined,
      durationMs: result?.duration,
      assertions: assertions.length,
      // An action may catch one on purpose, to report that the app refused.
      failedAssertions: assertions.filter((step) => step.error && step.location?.file.endsWith(path.basename(String(findFile(test))))).length,
      ...(judge(test) === 'failed' ? explainRefusal(test) : {}),
    });
  }

  /**
   * @param {import('@playwright/test/reporter').FullConfig} config
   * @param {import('@playwright/test/reporter').Suite} suite
   */
  onBegin(config, suite) {
    this.setupFiles = [config.globalSetup ?? [], config.globalTeardown ?? []].flat();
    this.earlyErrors.forEach((error) => this.onError(error));
    for (const test of suite.allTests()) {
      const key = findFile(test) + titleOf(test);
      this.copies.set(key, (this.copies.get(key) ?? 0) + 1);
    }
    suite.allTests().forEach((test) => this.writeTest(test));
  }

  /** @param {TestCase} test */
  onTestEnd(test) {
    this.writeTest(test);
    if (judge(test) === 'failed' && !plan.files.includes(String(findFile(test)))) {
      const text = `the set-up or teardown test “${titleOf(test)}” failed\n${test.results[0].errors.map(describe).join('\n')}`;
      this.write({ event: 'error', culprit: 'support', text: clip(text) });
    }
  }

  /** @param {TestError} error */
  onError(error) {
    if (!this.setupFiles) {
      this.earlyErrors.push(error);
      return;
    }
    const culprit = blame(error, this.setupFiles);
    const place = findPlace(error);
    const file = place && path.relative(plan.root, place);
    if (culprit !== 'nothing') this.write({ event: 'error', culprit, file, text: describe(error) });
  }

  onEnd() {
    this.lines.push(`${JSON.stringify({ event: 'end' })}\n`);
    // Whole, over anything that the code under test may have written there.
    writeFileSync(REPORT, this.lines.join(''));
  }

  printsToStdio() {
    return false;
  }
}

module.exports = Reporter;
