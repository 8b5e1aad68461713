// Writes the report that TDAD judges: a line of JSON for each event, so that what has finished
// survives a run that is cut short. Playwright's own JSON comes only at the end, repeats the
// config with its secrets, and does not count assertions.
const { appendFileSync, readFileSync, writeFileSync } = require('node:fs');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { explainRefusal } = require('./addresses.cjs');
const { blame, findPlace } = require('./blame.cjs');
const { keepEnd, plain } = require('./bounds.cjs');
const { clearCoverage, gather, gatherOfPass, maskTraces, mergeCoverage } = require('./evidence.cjs');
const { Sources } = require('./executed.cjs');
const { Mask } = require('./mask.cjs');
const plan = require('./plan.cjs');

/**
 * @typedef {import('@playwright/test/reporter').TestCase} TestCase
 * @typedef {import('@playwright/test/reporter').TestError} TestError
 * @typedef {import('@playwright/test/reporter').TestStep} TestStep
 */

const REPORT = path.join(plan.folder, 'report.jsonl');
const MAX_PART_LENGTH = 4000;
const MAX_ERRORS = 3;
const MAX_SERVER_OUTPUT = 2 ** 16;
// Past this, failures go without evidence, so that the report stays one that TDAD will read.
const MAX_REPORT_LENGTH = 2 ** 22;

const mask = new Mask(plan.root, plan.files);
const sources = new Sources(plan.root);

/** @param {string} text */
const clip = (text) => (text.length > MAX_PART_LENGTH ? `${text.slice(0, MAX_PART_LENGTH)}…` : text);

/**
 * Playwright quotes no code where the project's path has brackets in it.
 * @param {string} stack
 */
function quoteCode(stack) {
  const [frame] = sources.listFrames(stack);
  const lines = (frame && sources.files.read(frame.file)?.split(/\r?\n/)) || [];
  return lines.map((text, index) => `${index + 1 === frame.line ? '>' : ' '} ${String(index + 1).padStart(4)} | ${text}`)
    .slice(Math.max(frame?.line - 3, 0), frame?.line + 2).join('\n');
}

/** @param {TestError} error */
function describe(error) {
  const frames = sources.mendStack(error.stack ?? '').split('\n').filter((line) => /^\s+at /.test(line) && !line.includes(__dirname)).join('\n');
  const parts = [error.message ?? error.value ?? '', error.snippet ?? quoteCode(frames), frames];
  return parts.filter(Boolean)
    .map((part) => mask.text(plain(part.slice(0, 4 * MAX_PART_LENGTH))))
    .map((part) => clip(part.replaceAll(`${pathToFileURL(plan.root)}/`, '').replaceAll(plan.root + path.sep, '').trimEnd()))
    .join('\n\n');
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
  /** @type {Map<string, TestCase[]>} Each test, once for each project that runs it. */
  copies = new Map();
  /** @type {Map<TestCase, string>} What the config's `webServer` has printed during each running test. */
  serverOutput = new Map();
  /** @type {Map<string, boolean>} By the test's id. */
  hasPassed = new Map();
  /** @type {import('@playwright/test/reporter').TestResult[]} */
  results = [];
  length = 0;

  /** @param {object} event */
  write(event) {
    this.lines.push(`${JSON.stringify(event)}\n`);
    this.length += this.lines[this.lines.length - 1].length;
    appendFileSync(REPORT, this.lines[this.lines.length - 1]);
  }

  /** @param {TestCase} test */
  writeTest(test) {
    const [result] = test.results;
    const assertions = findAssertions(result?.steps ?? []);
    const copies = this.copies.get(findFile(test) + titleOf(test)) ?? [test];
    this.write({
      event: 'test',
      id: test.id,
      file: findFile(test),
      title: clip(copies.length > 1 ? `${titleOf(test)} (${test.parent.project()?.name})` : titleOf(test)),
      isRepeat: copies[0].id !== test.id || undefined,
      outcome: judge(test),
      error: result?.errors.slice(0, MAX_ERRORS).map(describe).join('\n\n') || undefined,
      durationMs: result?.duration,
      assertions: assertions.length,
      // An action may catch one on purpose, to report that the app refused.
      failedAssertions: assertions.filter((step) => step.error && step.location?.file.endsWith(path.basename(String(findFile(test))))).length,
      ...(judge(test) === 'failed' ? explainRefusal(test) : {}),
      ...(result && result.status !== 'passed' && this.length < MAX_REPORT_LENGTH ? gather(result, this.serverOutput.get(test) ?? '', mask, sources) : {}),
      ...(result?.status === 'passed' ? gatherOfPass(result) : {}),
    });
  }

  /**
   * @param {import('@playwright/test/reporter').FullConfig} config
   * @param {import('@playwright/test/reporter').Suite} suite
   */
  onBegin(config, suite) {
    this.setupFiles = [config.globalSetup ?? [], config.globalTeardown ?? []].flat();
    if (!plan.standIn) clearCoverage();
    this.earlyErrors.forEach((error) => this.onError(error));
    for (const test of suite.allTests()) {
      const key = findFile(test) + titleOf(test);
      this.copies.set(key, [...this.copies.get(key) ?? [], test]);
    }
    suite.allTests().forEach((test) => this.writeTest(test));
  }

  /** @param {TestCase} test */
  onTestBegin(test) {
    if (!this.serverOutput.has(test)) this.serverOutput.set(test, '');
  }

  /** @type {(chunk: string | Buffer, source?: TestCase) => void} */
  onStdOut(chunk, source) {
    if (source || !plan.hasWebServer) return;
    const text = plain(String(chunk)).replace(/^\[[^\]\n]*\] /gm, '');
    for (const [test, before] of this.serverOutput) {
      if (!this.hasPassed.has(test.id)) this.serverOutput.set(test, keepEnd(before + text, MAX_SERVER_OUTPUT));
    }
  }

  /** @type {Reporter['onStdOut']} */
  onStdErr(chunk, source) {
    this.onStdOut(chunk, source);
  }

  /** @type {(test: TestCase, result: import('@playwright/test/reporter').TestResult) => void} */
  onTestEnd(test, result) {
    this.results.push(result);
    this.hasPassed.set(test.id, judge(test) === 'passed');
    this.writeTest(test);
    if (judge(test) === 'passed') this.serverOutput.delete(test);
    // Playwright's own account of the failure, which its output points to.
    const context = result.attachments.find(({ name }) => name === 'error-context')?.path;
    if (context) writeFileSync(context, mask.text(readFileSync(context, 'utf8')));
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

  /** Passing tests matter only as the contrast to failing ones, so each line of theirs goes once. */
  writeCoverage() {
    const tests = Object.entries(plan.standIn ? {} : mergeCoverage());
    const seen = new Set();
    if (!plan.listsExecuted && [...this.hasPassed.values()].every(Boolean)) return;
    for (const [id, { executed }] of tests) {
      const isNews = (/** @type {{file: string, lines: string}} */ { file, lines }) => seen.size < seen.add(`${file} ${lines}`).size;
      if (this.length < 2 * MAX_REPORT_LENGTH) this.write({ event: 'executed', id, executed: this.hasPassed.get(id) ? executed.filter(isNews) : executed });
    }
  }

  onEnd() {
    maskTraces(this.results);
    this.writeCoverage();
    this.lines.push(`${JSON.stringify({ event: 'end' })}\n`);
    // Whole, over anything that the code under test may have written there.
    writeFileSync(REPORT, this.lines.join(''));
  }

  printsToStdio() {
    return false;
  }
}

module.exports = Reporter;
