// Runs in the context of each test file, after the project's own set-up.
import { afterAll, afterEach, chai, expect, vi } from 'vitest';

// Vitest counts a test's assertions, but does not tell its reporters.
afterEach(({ task }) => {
  // Concurrent tests share the counter.
  if (!task.concurrent) Object.assign(task.meta, { tdadAssertions: expect.getState().assertionCalls });
});

// In a browser, the canary has nowhere to write.
if (globalThis.process?.versions?.node) {
  /** @type {typeof import('node:module')} The project may mock any module. */
  const { createRequire } = await vi.importActual('node:module');
  const require = createRequire(import.meta.url);
  /** @type {typeof import('./canary.cjs')} */
  const { Canary } = require('./canary.cjs');
  const canary = new Canary(require('./plan.json'), require('node:path').dirname(require.resolve('./plan.json')));

  canary.watchExpect(() => expect, chai.Assertion.prototype);
  canary.watchChai(chai);
  canary.watchAssert(() => require('node:assert'));
  canary.watchTestFunctions(globalThis);
  if ('expect' in globalThis) canary.watch(globalThis, ['expect']);
  afterAll(() => canary.check());
}
