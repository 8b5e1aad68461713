// The reporter's side of the evidence: the part of a trace that TDAD keeps with the result, and the
// workers' coverage, merged. The form is that of src/runner/tdad-capture-json.c.
const { readFileSync, readdirSync, rmSync, writeFileSync } = require('node:fs');
const path = require('node:path');
const { keepEnd, keepLatest, keepStart, plain } = require('./bounds.cjs');
const { hideValues } = require('./mask.cjs');
const plan = require('./plan.cjs');

/** @typedef {import('@playwright/test/reporter').TestResult} TestResult */

const COVERAGE = path.join(plan.root, '.tdad/coverage');
const MAX_CALLS = 50;
const MAX_MESSAGES = 20;
const MAX_ITEM = 1500;
const MAX_LOG = 12000;
// What a trace is known by stays as it is.
const NAMES = ['testTitle', 'testId', 'screenshotPath'];

/** @param {unknown} value */
const short = (value) => (value === undefined ? undefined : keepStart(typeof value === 'string' ? value : JSON.stringify(value), MAX_ITEM));

/** @param {{count?: number}} entry */
const repeats = ({ count = 1 }) => (count > 1 ? `[${count} times] ` : '');

/** @param {TestResult} result */
const findTraceFile = (result) => result.attachments.filter(({ name }) => name === 'tdad-trace').at(-1)?.path;

/** @type {(file: string | undefined) => any} */
function readJson(file) {
  try {
    return file && JSON.parse(readFileSync(file, 'utf8'));
  } catch {
    return undefined;
  }
}

/**
 * A framework fills a stack with its own frames, and may throw one error by several ways. Of those
 * frames only the innermost stays, if the error began there. The trace has them all.
 * @param {import('./trace.cjs').Trace['pageErrors']} errors
 */
function describePageErrors(errors) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { message = '', stack = '', count = 1 } of errors) {
    const lines = (stack.includes(message) ? stack : `${message}\n${stack}`).split('\n');
    const innermost = lines.findIndex((line) => /^\s+at /.test(line));
    const text = lines.filter((line, index) => index === innermost || !/^\s+at .*node_modules[/_]/.test(line)).join('\n');
    counts.set(text, count + (counts.get(text) ?? 0));
  }
  return [...counts].slice(-MAX_MESSAGES).map(([text, count]) => repeats({ count }) + short(text));
}

/** @param {import('./trace.cjs').Trace} trace */
function abridge({ apiRequests, consoleLogs, pageErrors, caughtErrors, serverOutput, domSnapshot, actionResult, screenshotPath }) {
  /** @type {typeof apiRequests} */
  const calls = [];
  for (const call of apiRequests) keepLatest(calls, call, MAX_CALLS, ({ status }) => status === 0 || status >= 400);
  // It repeats a call, or is about the icon that a browser asks for by itself.
  const isNoise = (/** @type {typeof consoleLogs[number]} */ { text, location }) => text?.startsWith('Failed to load resource')
    && (location?.endsWith('/favicon.ico') || calls.some(({ url }) => url === location));
  return {
    apiCalls: calls.map((call) => ({ ...call, requestBody: short(call.requestBody), responseBody: short(call.responseBody) })),
    console: consoleLogs.filter((entry) => !isNoise(entry)).slice(-MAX_MESSAGES).map((entry) => ({ ...entry, text: repeats(entry) + short(entry.text) })),
    pageErrors: describePageErrors(pageErrors),
    caughtErrors: caughtErrors.map(short).join('\n\n'),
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
  const file = findTraceFile(result);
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

/**
 * Of a test that passed, only the screenshot is kept, if one was asked for.
 * @param {TestResult} result
 */
function gatherOfPass(result) {
  return process.env.TDAD_SCREENSHOTS === 'on' ? { screenshotFile: readJson(findTraceFile(result))?.screenshotPath } : {};
}

/** What the workers have seen used as a password or token. */
function readSecrets() {
  try {
    return [...new Set(readFileSync(path.join(plan.serverFolder, 'secrets'), 'utf8').split('\n'))].filter(Boolean);
  } catch {
    return [];
  }
}

/**
 * A worker masks only what it has learned so far, but the servers' output holds every test's secrets.
 * @param {TestResult[]} results
 */
function maskTraces(results) {
  const secrets = readSecrets();
  for (const file of secrets.length > 0 ? results.map(findTraceFile) : []) {
    const trace = readJson(file);
    if (!file || !trace) continue;
    const clear = JSON.stringify(trace, null, 2);
    const found = secrets.filter((secret) => clear.includes(JSON.stringify(secret).slice(1, -1)));
    /** @type {(key: string, value: unknown) => unknown} */
    const hide = (key, value) => (typeof value === 'string' && !NAMES.includes(key) ? hideValues(value, found) : value);
    if (found.length > 0) writeFileSync(file, `${JSON.stringify(trace, hide, 2)}\n`);
  }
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

module.exports = { clearCoverage, gather, gatherOfPass, maskTraces, mergeCoverage };
