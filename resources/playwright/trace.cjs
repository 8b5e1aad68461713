// Writes a test's trace and screenshot under .tdad/debug/, masked, in the VS Code extension's form.
const { createHash } = require('node:crypto');
const { mkdirSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const path = require('node:path');
const { inspect, types: { isNativeError } } = require('node:util');
const { keepEnd, keepStart, plain } = require('./bounds.cjs');

/**
 * @typedef {import('./recording.cjs').Recording} Recording
 * @typedef {import('./executed.cjs').Sources} Sources
 * @typedef {ReturnType<typeof describe> & {screenshotPath?: string}} Trace
 */

const MAX_TEXT = 2 ** 14;
const MAX_LOG = 2 ** 16;
const MAX_FRAMES = 40;
// Chromium's error for each request that a navigation cuts off. Its stack leads to no fault.
const UNANSWERED_FETCH = 'TypeError: Failed to fetch\n';

/** @param {string} title */
const slugOf = (title) => title.toLowerCase().replace(/[\s/\\]/g, '-').replace(/[^a-z0-9-]/g, '').replace(/-+/g, '-').replace(/^-|-$/g, '').slice(0, 50);

/**
 * An action's result may be anything, even a page or something circular.
 * @param {unknown} value
 */
function textOf(value) {
  if (typeof value === 'string' || value === undefined) return value;
  try {
    return JSON.stringify(value) ?? String(value);
  } catch {
    return inspect(value, { depth: 2 });
  }
}

/** @param {string | undefined} text */
function parseIfJson(text) {
  try {
    return text && /^[[{]/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/**
 * A DOMException, as from a timeout, is no native error. An error of another realm is no instance.
 * @param {unknown} value
 * @returns {value is Error & {cause?: unknown}}
 */
const isError = (value) => isNativeError(value) || value instanceof Error;

/**
 * Their messages and their frames in the project, but for one that was thrown again and failed the test.
 * @type {(recording: Recording, sources: Sources) => string[]}
 */
function describeCaught({ caught, hasFailed, testInfo }, sources) {
  return (hasFailed ? caught : []).flatMap((thrown) => {
    if (!isError(thrown)) return [String(textOf(thrown))];
    if (thrown.message && testInfo.errors.some(({ message }) => message?.endsWith(thrown.message))) return [];
    const frames = sources.listFrames(plain(thrown.stack ?? '')).map(({ file, line }) => `\n    at ${file}:${line}`);
    // Node.js says only "fetch failed", and keeps the reason here.
    const cause = isError(thrown.cause) ? ` (${thrown.cause})` : '';
    return [String(thrown).trimEnd() + cause + frames.join('')];
  });
}

/**
 * @param {Recording} recording
 * @param {Sources} sources
 * @param {unknown} actionResult
 */
function describe(recording, sources, actionResult) {
  const { testInfo, mask, calls, messages, pageErrors, snapshot } = recording;
  const serverOutput = plain(recording.serverOutput);
  for (const { url, requestBody, responseBody } of calls) mask.learnFrom(`${url}\n${requestBody}\n${responseBody}`);

  /** Masked before it is cut, since half a secret could not be recognised. */
  const safe = (/** @type {string | undefined} */ text, length = MAX_TEXT) => text && plain(keepStart(mask.text(plain(text)), length));
  const located = (/** @type {string | undefined} */ text) => safe(text && sources.translate(text));

  // The app's own stacks come first, and a server's before the page's, which may only echo it.
  const stacks = [serverOutput, ...pageErrors.map(({ stack }) => stack), ...messages.filter(({ type }) => type === 'error').map(({ text }) => text)]
    .filter((stack) => !stack?.includes(UNANSWERED_FETCH));
  const framesOf = (/** @type {(string | undefined)[]} */ texts) => (recording.hasFailed ? sources.listFrames(plain(texts.join('\n'))).slice(0, MAX_FRAMES) : []);

  return {
    testTitle: testInfo.title,
    testId: `${testInfo.testId}-${testInfo.retry}`,
    timestamp: recording.start.toISOString(),
    status: testInfo.status,
    duration: Date.now() - recording.start.getTime(),
    errorMessage: safe(testInfo.errors[0]?.message ?? testInfo.errors[0]?.value),
    callStack: framesOf(testInfo.errors.map(({ stack }) => stack)),
    appStack: framesOf(stacks),
    apiRequests: calls.map((call) => ({
      ...call,
      url: safe(call.url, 2000),
      error: safe(call.error),
      requestBody: parseIfJson(safe(call.requestBody)),
      responseBody: parseIfJson(safe(call.responseBody)),
    })),
    consoleLogs: messages.map((message) => ({ ...message, text: located(message.text), location: located(message.location) })),
    pageErrors: pageErrors.map((error) => ({ ...error, message: safe(error.message), stack: located(error.stack) })),
    caughtErrors: describeCaught(recording, sources).map((text) => safe(text)),
    serverOutput: plain(keepEnd(mask.text(sources.translate(serverOutput)), MAX_LOG)) || undefined,
    actionResult: parseIfJson(safe(textOf(actionResult)?.slice(0, MAX_LOG))),
    domSnapshot: snapshot && {
      type: snapshot.type,
      url: safe(snapshot.url, 2000),
      tree: 'tree' in snapshot ? safe(snapshot.tree, MAX_LOG) : undefined,
      content: 'content' in snapshot ? safe(snapshot.content, MAX_LOG) : undefined,
    },
  };
}

/**
 * The first test to want a name gets it, in whichever worker. Others add a hash.
 * @type {(folder: string, trace: Trace) => string}
 */
function claimName(folder, { testTitle, testId }) {
  const slug = slugOf(testTitle) || 'test';
  const file = path.join(folder, `trace-${slug}.json`);
  mkdirSync(folder, { recursive: true });
  try {
    writeFileSync(file, '', { flag: 'wx' });
    return slug;
  } catch {
    return readFileSync(file, 'utf8').includes(`"${testId}"`) ? slug : `${slug}-${createHash('sha256').update(testId).digest('hex').slice(0, 8)}`;
  }
}

/**
 * @param {string} folder The feature's, under debug/.
 * @param {Recording} recording
 * @param {Sources} sources
 * @param {unknown} actionResult
 */
function writeTrace(folder, recording, sources, actionResult) {
  /** @type {Trace} */
  const trace = describe(recording, sources, actionResult);
  const name = claimName(path.join(folder, 'trace-files'), trace);
  const traceFile = path.join(folder, 'trace-files', `trace-${name}.json`);
  const picture = path.join(folder, 'screenshots', `${name}.png`);

  rmSync(picture, { force: true });
  if (recording.screenshot) {
    mkdirSync(path.dirname(picture), { recursive: true });
    writeFileSync(picture, recording.screenshot);
    trace.screenshotPath = path.relative(sources.files.root, picture);
  }
  writeFileSync(traceFile, `${JSON.stringify(trace, null, 2)}\n`);
  recording.testInfo.attachments.push({ name: 'tdad-trace', path: traceFile, contentType: 'application/json' });
}

module.exports = { textOf, writeTrace };
