// Written by TDAD, which replaces it before each run. Keep your own fixtures in another file.
// Playwright loads this syntax in CommonJS projects too.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { test as base, expect } from '@playwright/test';

// Each run of TDAD puts it there. Without it the tests work the same, and leave no evidence.
const RECORDER = '.tdad/state/node_modules/tdad/recorder.cjs';
const METHODS = /** @type {const} */ (['get', 'post', 'put', 'delete', 'patch', 'head', 'fetch']);

/**
 * @typedef {Pick<import('@playwright/test').APIRequestContext, typeof METHODS[number]>} Requests
 * @typedef {import('@playwright/test').PlaywrightTestArgs} TestArgs
 * @typedef {import('@playwright/test').PlaywrightWorkerArgs} WorkerArgs
 * @typedef {{actionResult?: unknown, apiRequests: object[], consoleLogs: object[], pageErrors: object[], pageRequests?: Requests}} Notes
 * @typedef {Record<string, (...parameters: unknown[]) => Promise<void>>} Recorder
 * @typedef {object} Trace
 * @property {(value: unknown) => void} setActionResult
 * @property {(entry: object) => void} addApiRequest
 * @property {(entry: object) => void} addConsoleLog
 * @property {(entry: object) => void} addPageError
 * @property {Requests} request
 */

/** @type {(folder: string) => string | undefined} */
function findRecorder(folder) {
  if (existsSync(join(folder, RECORDER))) return join(folder, RECORDER);
  return dirname(folder) === folder ? undefined : findRecorder(dirname(folder));
}

// Recording takes none of a test's time, and stays out of its report.
const ASIDE = { timeout: 0, box: true };

/** @type {import('@playwright/test').Fixtures<{tdadTrace: Trace, tdadNotes: Notes}, {tdadRecorder: Recorder | null}, TestArgs, WorkerArgs>} */
const fixtures = {
  tdadRecorder: [async ({ playwright }, use, workerInfo) => {
    const file = process.env.TDAD_CAPTURE !== 'off' && findRecorder(workerInfo.project.testDir);
    const recorder = file ? createRequire(file)(file).start(playwright, workerInfo) : null;
    await use(recorder);
    await recorder?.stop();
  }, { scope: 'worker', ...ASIDE }],

  tdadNotes: [async ({ tdadRecorder }, use, testInfo) => {
    const notes = { apiRequests: [], consoleLogs: [], pageErrors: [] };
    await tdadRecorder?.beginTest(testInfo);
    await use(notes);
    await tdadRecorder?.endTest(notes);
  }, { auto: true, ...ASIDE }],

  // Overriding these, unlike depending on them, starts no browser for a test that needs none.
  browser: [async ({ browser, tdadRecorder }, use) => {
    tdadRecorder?.watchBrowser(browser);
    await use(browser);
  }, { scope: 'worker', ...ASIDE }],

  context: [async ({ context, tdadRecorder, tdadNotes }, use) => {
    tdadNotes.pageRequests = context.request;
    await use(context);
    await tdadRecorder?.lookAtPages();
  }, { scope: 'test', ...ASIDE }],

  tdadTrace: async ({ request, tdadNotes: notes }, use) => {
    /** @param {typeof METHODS[number]} method */
    const delegate = (method) => (/** @type {string} */ url, /** @type {object} */ options) => (notes.pageRequests ?? request)[method](url, options);
    await use({
      setActionResult: (value) => void (notes.actionResult = value),
      addApiRequest: (entry) => void notes.apiRequests.push(entry),
      addConsoleLog: (entry) => void notes.consoleLogs.push(entry),
      addPageError: (entry) => void notes.pageErrors.push(entry),
      request: /** @type {Requests} */ (Object.fromEntries(METHODS.map((method) => [method, delegate(method)]))),
    });
  },
};

export const test = base.extend(fixtures);
export { expect };
