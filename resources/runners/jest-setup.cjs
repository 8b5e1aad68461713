// Runs in the context of each test file, after the project's own set-up.
const { afterAll, expect, jest: runtime } = require('@jest/globals');

const globals = /** @type {any} */ (globalThis);
globals[Symbol.for('tdad.requireActual')] = runtime.requireActual;

/** @type {typeof import('./canary.cjs')} The project may mock any module. */
const { Canary } = runtime.requireActual('./canary.cjs');
/** @type {import('node:fs')} */
const { readFileSync } = runtime.requireActual('node:fs');

const canary = new Canary(JSON.parse(readFileSync(`${__dirname}/plan.json`, 'utf8')), __dirname);

canary.watchExpect(() => globals.expect ?? expect);
canary.watchAssert(() => runtime.requireActual('node:assert'));
canary.watchTestFunctions(globals);
canary.watch(globals, ['expect']);
afterAll(() => canary.check());
