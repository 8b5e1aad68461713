// Sets the canary up in each worker, before any test loads. See ../runners/canary.cjs.
const { createRequire } = require('node:module');
const path = require('node:path');
const plan = require('./plan.cjs');

if (process.env.TEST_WORKER_INDEX !== undefined) {
  /** @type {typeof import('../runners/canary.cjs')} TDAD copies it beside this file. */
  const { Canary } = require(path.join(__dirname, 'canary.cjs'));
  const canary = new Canary(plan, plan.folder);
  const playwright = createRequire(require.main?.filename ?? __filename)('playwright/test');
  const { expect } = playwright;

  // Newer versions keep the project's matchers on `expect` itself, and prefer them to their own.
  for (const symbol of Object.getOwnPropertySymbols(expect)) {
    canary.watch(expect[symbol]?.userMatchers, Object.keys(expect(0)).filter((key) => /^to[A-Z]/.test(key)), 'expect().');
  }
  canary.watchExpect(() => playwright.expect);
  canary.watchAssert(() => require('node:assert'));
  canary.watch(playwright, ['expect', 'test']);
  canary.watch(expect, ['poll', 'configure'], 'expect.');
  // Within a test, each assertion would be a step in its report.
  process.on('exit', () => canary.check());
}
