// Written by TDAD, which replaces it before each run. Keep your own fixtures in another file.
// Playwright loads this syntax in CommonJS projects too.
import { inspect } from 'node:util';
import { test as base, expect } from '@playwright/test';

/**
 * @typedef {import('@playwright/test').APIRequestContext} Requests
 * @typedef {'get' | 'post' | 'put' | 'delete' | 'patch' | 'head' | 'fetch'} Method
 * @typedef {object} Trace
 * @property {(value: unknown) => void} setActionResult
 * @property {(entry: object) => void} addApiRequest
 * @property {(entry: object) => void} addConsoleLog
 * @property {(entry: object) => void} addPageError
 * @property {Pick<Requests, Method>} request
 */

/** @type {Method[]} */
const METHODS = ['get', 'post', 'put', 'delete', 'patch', 'head', 'fetch'];

/** @type {import('@playwright/test').Fixtures<{tdadTrace: Trace}, {}, import('@playwright/test').PlaywrightTestArgs>} */
const fixtures = {
  tdadTrace: async ({ page }, use, testInfo) => {
    /** @type {{actionResult?: unknown, apiRequests: object[], consoleLogs: object[], pageErrors: object[]}} */
    const trace = { apiRequests: [], consoleLogs: [], pageErrors: [] };

    /** @param {Method} method */
    const logged = (method) => async (/** @type {string} */ url, /** @type {object} */ options) => {
      const entry = { method: method.toUpperCase(), url, status: 0 };
      trace.apiRequests.push(entry);
      const response = await page.request[method](url, options);
      entry.status = response.status();
      return response;
    };

    await use({
      setActionResult: (value) => void (trace.actionResult = value),
      addApiRequest: (entry) => void trace.apiRequests.push(entry),
      addConsoleLog: (entry) => void trace.consoleLogs.push(entry),
      addPageError: (entry) => void trace.pageErrors.push(entry),
      request: /** @type {Trace['request']} */ (Object.fromEntries(METHODS.map((method) => [method, logged(method)]))),
    });

    if (testInfo.status !== testInfo.expectedStatus) {
      await testInfo.attach('tdad-trace', { body: inspect(trace, { depth: 6 }), contentType: 'application/octet-stream' });
    }
  },
};

export const test = base.extend(fixtures);
export { expect };
