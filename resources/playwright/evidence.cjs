// The reporter's side of the evidence: the part of a trace that TDAD keeps with the result, and the
// workers' coverage, merged. The form is that of src/runner/tdad-capture.c.
const { readFileSync, readdirSync, rmSync, writeFileSync } = require('node:fs');
const path = require('node:path');
const { keepEnd, keepLatest, keepStart, plain } = require('./bounds.cjs');
const plan = require('./plan.cjs');

/** @typedef {import('@playwright/test/reporter').TestResult} TestResult */

const COVERAGE = path.join(plan.root, '.tdad/coverage');
const MAX_CALLS = 50;
const MAX_MESSAGES = 20;
const MAX_ITEM = 1500;
const MAX_LOG = 12000;

/** @param {unknown} value */
const short = (value) => (value === undefined ? undefined : keepStart(typeof value === 'string' ? value : JSON.stringify(value), MAX_ITEM));

/** @param {{count?: number}} entry */
const repeats = ({ count }) => (count ? `[${count} times] ` : '');

/** @type {(file: string | undefined) => any} */
function readJson(file) {
  try {
    return file && JSON.parse(readFileSync(file, 'utf8'));
  } catch {
    return undefined;
  }
}

/** @param {import('./trace.cjs').Trace} trace */
function abridge({ apiRequests, consoleLogs, pageErrors, serverOutput, domSnapshot, actionResult, screenshotPath }) {
  /** @type {typeof apiRequests} */
  const calls = [];
  for (const call of apiRequests) keepLatest(calls, call, MAX_CALLS, ({ status }) => status === 0 || status >= 400);
  // It repeats a call, or is about the icon that a browser asks for by itself.
  const isNoise = (/** @type {typeof consoleLogs[number]} */ { text, location }) => text?.startsWith('Failed to load resource')
    && (location?.endsWith('/favicon.ico') || calls.some(({ url }) => url === location));
  return {
    apiCalls: calls.map((call) => ({ ...call, requestBody: short(call.requestBody), responseBody: short(call.responseBody) })),
    console: consoleLogs.filter((entry) => !isNoise(entry)).slice(-MAX_MESSAGES).map((entry) => ({ ...entry, text: repeats(entry) + short(entry.text) })),
    pageErrors: pageErrors.slice(-MAX_MESSAGES).map((entry) => {
      const { message = '', stack = '' } = entry;
      return repeats(entry) + short(stack.includes(message) ? stack : `${message}\n${stack}`);
    }),
    serverOutput: serverOutput && keepEnd(serverOutput, MAX_LOG),
    snapshot: domSnapshot && `# ${domSnapshot.url}\n${keepStart(domSnapshot.tree ?? domSnapshot.content ?? '', MAX_LOG)}`,
    actionResult: short(actionResult),
    screenshotFile: screenshotPath,
  };
}

/**
 * A test that does not use our fixtures has no trace, but still a stack and output.
 * @param {TestResult} result
 * @param {string} webServerOutput Of the server that Playwright started, during this test.
 * @param {import('./mask.cjs').Mask} mask
 * @param {import('./executed.cjs').Sources} sources
 */
function gather(result, webServerOutput, mask, sources) {
  const file = result.attachments.filter(({ name }) => name === 'tdad-trace').at(-1)?.path;
  /** @type {import('./trace.cjs').Trace | undefined} */
  const trace = readJson(file);
  const tidy = (/** @type {string} */ log) => keepEnd(mask.text(sources.translate(plain(keepEnd(log, 4 * MAX_LOG)))), MAX_LOG);
  const printed = [...result.stdout.slice(-1000), ...result.stderr.slice(-1000)].map((chunk) => String(chunk).slice(-4 * MAX_LOG));
  const framesOf = (/** @type {string} */ text) => sources.listFrames(plain(text)).slice(0, 40);

  return {
    ...(trace && file && { ...abridge(trace), traceFile: path.relative(plan.root, file) }),
    ...(webServerOutput && { serverOutput: tidy(webServerOutput) }),
    frames: [...framesOf(webServerOutput), ...(trace?.appStack ?? []), ...framesOf(result.errors.map(({ stack }) => stack).join('\n'))],
    output: tidy(printed.join('')),
  };
}

function listWorkerFiles() {
  try {
    return readdirSync(COVERAGE).filter((name) => name.startsWith('coverage-worker-')).map((name) => path.join(COVERAGE, name));
  } catch {
    return [];
  }
}

const clearCoverage = () => listWorkerFiles().forEach((file) => rmSync(file, { force: true }));

/** @returns {import('./recorder.cjs').WorkerCoverage['tests']} */
function mergeCoverage() {
  const files = listWorkerFiles();
  const tests = Object.assign({}, ...files.map((file) => readJson(file)?.tests));
  if (files.length > 0) writeFileSync(path.join(COVERAGE, 'coverage.json'), JSON.stringify({ tests }));
  return tests;
}

module.exports = { clearCoverage, gather, mergeCoverage };
